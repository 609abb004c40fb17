/* Hands the file to IfcOpenShell in a form that it reads correctly, and turns its log into messages. */
#include "formats/modules/ifc/model.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

enum { LONGEST_PROBLEM = 200, MOST_DAMAGE_NAMED = 20 };

/* The library has one edition of each schema, and the others differ from it in few entities. Longer names come first.
 */
static const struct {
    const char *family, *edition;
} SCHEMAS[] = {{"IFC2X3", "IFC2X3"}, {"IFC4X3", "IFC4X3_ADD2"}, {"IFC4X1", "IFC4X1"}, {"IFC4", "IFC4"}};

static const char *find(const char *start, const char *end, const char *word) {
    return memmem(start, (size_t)(end - start), word, strlen(word));
}

static const char *edition_of(BrnIfcModel *model) {
    for (size_t i = 0; i < sizeof SCHEMAS / sizeof *SCHEMAS; i++) {
        size_t length = strlen(SCHEMAS[i].family);
        if (!strncasecmp(model->schema, SCHEMAS[i].family, length) && !isalnum((unsigned char)model->schema[length]))
            return SCHEMAS[i].edition;
    }
    brn_format_fail(model->job, BRN_UNSUPPORTED, "has the schema \"%s\"; export it as IFC2X3, IFC4 or IFC4X3",
                    model->schema);
}

/* The standard wants escapes for all but ASCII, but many programs write UTF-8 or Latin-1, which the library garbles.
 * Returns the length of the escaped text, and writes it unless `out` is NULL. */
static size_t escape(const char *at, const char *end, char *out) {
    size_t size = 0;
    while (at < end) {
        const char *plain = at;
        while (at < end && (unsigned char)*at < 0x80)
            at++;
        if (out)
            memcpy(out + size, plain, (size_t)(at - plain));
        size += (size_t)(at - plain);
        if (at == end)
            break;
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &character);
        char escaped[24];
        int added = snprintf(escaped, sizeof escaped, "\\X4\\%08X\\X0\\", length > 0 ? character : (unsigned char)*at);
        if (out)
            memcpy(out + size, escaped, (size_t)added);
        size += (size_t)added;
        at += length > 0 ? length : 1;
    }
    return size;
}

static bool starts_with(const char *text, const char *word) { return !strncmp(text, word, strlen(word)); }

/* An entry is "[Severity] [time] message", and may have the entity on a line of its own. Returns the next failure's
 * message, or NULL. Most warnings tell of a repair, but a few tell of a face that is left out. */
static const char *next_problem(BrnWorker *worker, const char **log) {
    while (**log) {
        const char *line = *log, *end = strchrnul(line, '\n'), *message = line;
        *log = end + (*end != 0);
        for (const char *close = NULL; *message == '[' && (close = find(message, end, "] "));)
            message = close + 2;
        if (!starts_with(line, "[Error]") &&
            !(starts_with(line, "[Warning]") &&
              (starts_with(message, "Failed to convert") || starts_with(message, "Face boundary loop not"))))
            continue;
        while (end > message && strchr(":. ", end[-1]))
            end--;
        char *problem = BRN_KEEP(worker, char, LONGEST_PROBLEM);
        int number = **log == '#' ? (int)strcspn(*log, "=\n") : 0;
        (void)snprintf(problem, LONGEST_PROBLEM, "%.*s%s%.*s", (int)(end - message), message, number ? " " : "", number,
                       *log);
        return problem;
    }
    return NULL;
}

const char *brn_ifc_take_problem(BrnWorker *worker) {
    const char *log = brn_ifc_take_log();
    return next_problem(worker, &log);
}

/* The library skips what it cannot parse, and so an element may be missing for it. */
static void report_damage(BrnIfcModel *model) {
    BrnFormatJob *job = model->job;
    const char *log = brn_ifc_take_log();
    size_t count = 0;
    for (const char *problem = NULL; (problem = next_problem(job->worker, &log)); count++) {
        if (!model->file)
            brn_format_fail(job, BRN_CORRUPT, "is damaged: %s; export it again", problem);
        if (count < MOST_DAMAGE_NAMED)
            brn_cad_add_failure(model->writer, brn_format_string(job, "a part of the file is damaged: %s", problem));
    }
    if (!model->file)
        brn_format_fail(job, BRN_CORRUPT, "is damaged: its header or data cannot be parsed; export it again");
    if (count > MOST_DAMAGE_NAMED)
        brn_cad_add_failure(
            model->writer, brn_format_string(job, "the file is damaged in %zu more places", count - MOST_DAMAGE_NAMED));
}

void brn_ifc_open(BrnIfcModel *model, BrnBytes text) {
    BrnFormatJob *job = model->job;
    const char *end = (const char *)text.data + text.size, *start = find((const char *)text.data, end, "ISO-10303-21");
    if (!start)
        brn_format_fail(job, BRN_CORRUPT,
                        "does not start with ISO-10303-21, as IFC does; unpack it if it is zipped, and export it "
                        "again if it is ifcXML or UTF-16");
    const char *keyword = find(start, end, "FILE_SCHEMA"), *name = keyword ? find(keyword, end, "'") : NULL;
    const char *after = name ? find(++name, end, "'") : NULL;
    if (!find(start, end, "END-ISO-10303-21"))
        brn_format_fail(job, BRN_CORRUPT, "is truncated: END-ISO-10303-21 is missing; copy or export it again");
    if (!after)
        brn_format_fail(job, BRN_CORRUPT, "has no FILE_SCHEMA in its header; export it again");
    model->schema = brn_format_string(job, "%.*s", (int)(after - name < 60 ? after - name : 60), name);

    /* The rest of the header is of no use here, and the library refuses a file for a slip in it. */
    const char *header = brn_format_string(job,
                                           "ISO-10303-21;HEADER;FILE_DESCRIPTION((''),'2;1');"
                                           "FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('%s'));",
                                           edition_of(model));
    const char *data = find(after, end, "ENDSEC");
    if (!data)
        brn_format_fail(job, BRN_CORRUPT, "is damaged: its header has no ENDSEC; export it again");
    size_t size = strlen(header) + escape(data, end, NULL);
    if (size > INT_MAX)
        brn_format_fail(job, BRN_UNSUPPORTED, "is over 2 GiB, the most that IfcOpenShell reads; export it in parts");
    char *buffer = brn_ifc_text_buffer(size + 1);
    escape(data, end, stpcpy(buffer, header));
    model->file = brn_ifc_parse(buffer, (int)size);
    report_damage(model);
}
