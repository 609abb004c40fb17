/* Hands the file to IfcOpenShell in a form that it reads correctly, and turns its log into messages. */
#include "formats/modules/ifc/model.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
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

static bool starts_with(const char *text, const char *word) { return !strncmp(text, word, strlen(word)); }

/* Text that is only measured once its buffer is full. */
typedef struct Text {
    char *bytes;
    size_t room, size;
} Text;

static void put(Text *text, const char *bytes, size_t size) {
    if (text->size + size <= text->room)
        memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
}

static void put_character(Text *text, unsigned long character) {
    char escaped[32];
    put(text, escaped, (size_t)snprintf(escaped, sizeof escaped, "\\X4\\%08lX\\X0\\", character));
}

static unsigned long code_unit(const char *digits) {
    return strtoul((char[]){digits[0], digits[1], digits[2], digits[3], 0}, NULL, 16);
}

/* Puts an escape of 16-bit units that has surrogate pairs, and returns its end. Otherwise returns `at`. */
static const char *put_surrogates(Text *text, const char *at, const char *end) {
    if (end - at < 4 || !starts_with(at, "\\X2\\"))
        return at;
    const char *last = at + 4;
    bool has_pair = false;
    for (; end - last >= 8 && isxdigit((unsigned char)*last); last += 4)
        has_pair |= code_unit(last) >> 10 == 0x36;
    if (!has_pair || !starts_with(last, "\\X0\\"))
        return at;
    for (at += 4; at < last; at += 4) {
        unsigned long character = code_unit(at);
        if (character >> 10 == 0x36)
            character = 0x10000 + ((character & 0x3ff) << 10) + (code_unit(at + 4) & 0x3ff);
        if (character >> 10 != 0x37)
            put_character(text, character);
    }
    return last + 4;
}

enum {
    RUN = 64
}; /* Few bytes need a change, so they are looked for in runs of this many, which compilers vectorise. */

static bool needs_escape(char c) { return ((unsigned char)c >= 0x80) | (c == '\\'); }

static const char *skip_plain(const char *at, const char *end) {
    for (uint8_t any = 0; end - at >= RUN && !any; at += any ? 0 : RUN)
        for (int i = 0; i < RUN; i++)
            any |= needs_escape(at[i]);
    while (at < end && !needs_escape(*at))
        at++;
    return at;
}

/* The standard has no raw UTF-8 or Latin-1, and no surrogate pairs. Programs write all three, and the library garbles
 * them, so they are put as the standard has it. */
static void put_escaped(Text *text, const char *at, const char *end) {
    while (at < end) {
        const char *plain = at;
        at = skip_plain(at, end);
        put(text, plain, (size_t)(at - plain));
        const char *after = put_surrogates(text, at, end);
        if (after != at || at == end) {
            at = after;
        } else if (*at == '\\') {
            put(text, at++, 1);
        } else {
            utf8proc_int32_t character = 0;
            utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &character);
            put_character(text, length > 0 ? (unsigned long)character : (unsigned char)*at);
            at += length > 0 ? length : 1;
        }
    }
}

/* The last character of the string or comment that starts here, `at` if none does, or NULL if it has no end. */
static const char *skip_text(const char *at, const char *end) {
    if (*at == '/' && end - at > 1 && at[1] == '*')
        return find(at + 2, end, "*/");
    if (*at != '\'')
        return at;
    for (at++; at < end && *at != '\''; at++)
        if (*at == '\\' && end - at > 3) /* The character after \S\ may be an apostrophe. */
            at += at[1] == '\\' ? 1 : starts_with(at, "\\S\\") && at[-1] != '0' ? 3 : 0;
    return at < end ? at : NULL;
}

enum { LARGE_DIGITS = 10, LONGEST_REAL = 15 };

static bool is_digit(char c) { return (uint8_t)(c - '0') < 10; }

static bool starts_large_number(const char *at) {
    uint8_t starts = !is_digit(at[-1]) & (at[-1] != '.');
#pragma GCC unroll 10
    for (int i = 0; i < LARGE_DIGITS; i++)
        starts &= is_digit(at[i]);
    return starts;
}

/* The first digit of the next such number, even in a string, or NULL. */
static const char *find_large_number(const char *at, const char *end) {
    for (uint8_t any = 0; end - at >= RUN + LARGE_DIGITS && !any; at += any ? 0 : RUN)
        for (int i = 0; i < RUN; i++)
            any |= starts_large_number(at + i);
    for (; end - at > LARGE_DIGITS; at++)
        if (starts_large_number(at))
            return at;
    return NULL;
}

/* The library wraps an integer at 32 bits. A larger one is put as a real, or as a string if that would round it. */
static void put_data(Text *text, const char *start, const char *end) {
    const char *outside = start; /* Of strings and comments. */
    for (const char *digits = NULL, *after = start + 2; outside && (digits = find_large_number(after, end));) {
        for (after = digits; after < end && is_digit(*after);)
            after++;
        const char *at = digits - (digits[-1] == '-' || digits[-1] == '+');
        if (after == end || !strchr("(, \t\r\n", at[-1]) || !strchr("), \t\r\n", *after) ||
            strtoull(digits, NULL, 10) <= INT_MAX)
            continue;
        while (outside && outside < at) {
            const char *last = skip_text(outside, end);
            outside = last ? last + 1 : NULL;
        }
        if (outside != at)
            continue;
        bool quoted = after - digits > LONGEST_REAL;
        put_escaped(text, start, at);
        put(text, "'", quoted);
        put(text, at, (size_t)(after - at));
        put(text, quoted ? "'" : ".", 1);
        start = after;
    }
    put_escaped(text, start, end);
}

/* Outside comments and strings. */
static const char *find_keyword(const char *at, const char *end, const char *keyword) {
    for (size_t length = strlen(keyword); at && (size_t)(end - at) >= length; at = at ? at + 1 : NULL) {
        if (starts_with(at, keyword))
            return at;
        at = skip_text(at, end);
    }
    return NULL;
}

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
        if (starts_with(message, "Type held at index")) {
            message = "A required attribute is unset or has the wrong type";
            end = strchr(message, 0);
        }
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

const char *brn_ifc_title(BrnIfcModel *model, const BrnIfcEntity *product) {
    const char *id = brn_ifc_text(product, "GlobalId"), *name = brn_ifc_text(product, "Name");
    return brn_format_string(model->job, "%s %.60s \"%.200s\"", brn_ifc_class(product), id ? id : "", name ? name : "");
}

/* The product that refers to a missing entity, if that is the problem. */
static const char *damaged_part(BrnIfcModel *model, const char *problem) {
    const char *user = strstr(problem, "used by instance #");
    BrnIfcValue products = user ? brn_ifc_all(model->file, "IfcProduct") : (BrnIfcValue){0};
    unsigned long number = user ? strtoul(strchr(user, '#') + 1, NULL, 10) : 0;
    for (size_t i = 0; i < products.count; i++) {
        const BrnIfcEntity *product = brn_ifc_item(products, i).entity;
        if (brn_ifc_number(product) == number)
            return brn_ifc_title(model, product);
    }
    return "a part of the file";
}

/* The library skips what it cannot parse, and so an element may be missing for it. Returns the first such place. */
static const char *report_damage(BrnIfcModel *model) {
    BrnFormatJob *job = model->job;
    const char *log = brn_ifc_take_log();
    const char *first = NULL;
    size_t count = 0;
    for (const char *problem = NULL; (problem = next_problem(job->worker, &log)); count++) {
        first = first ? first : problem;
        if (!model->file)
            brn_format_fail(job, BRN_CORRUPT, "is damaged: %s; export it again", problem);
        if (count < MOST_DAMAGE_NAMED)
            brn_cad_add_failure(model->writer,
                                brn_format_string(job, "%s is damaged: %s", damaged_part(model, problem), problem));
    }
    if (!model->file)
        brn_format_fail(job, BRN_CORRUPT, "is damaged: its header or data cannot be parsed; export it again");
    if (count > MOST_DAMAGE_NAMED)
        brn_cad_add_failure(
            model->writer, brn_format_string(job, "the file is damaged in %zu more places", count - MOST_DAMAGE_NAMED));
    return first;
}

static void find_unit(BrnIfcModel *model, const char *damage) {
    BrnFormatJob *job = model->job;
    size_t projects = brn_ifc_all(model->file, "IfcProject").count;
    if (projects != 1)
        brn_format_fail(job, BRN_CORRUPT, "has %zu IfcProjects, and needs one to give its units%s%s; export it again",
                        projects, damage ? ": " : "", damage ? damage : "");
    const BrnIfcEntity *unit = brn_ifc_project_unit(model, "LENGTHUNIT");
    model->metres = brn_ifc_metres_in(unit);
    if (!(model->metres > 0) || (!unit && damage))
        brn_format_fail(job, BRN_CORRUPT, "has no valid unit of length%s%s; export it again", damage ? ": " : "",
                        damage ? damage : "");
    if (!unit)
        brn_scene_note(job->scene, "it states no unit of length, and was taken to be in metres");
}

void brn_ifc_open(BrnIfcModel *model, BrnBytes text) {
    BrnFormatJob *job = model->job;
    const char *end = (const char *)text.data + text.size, *start = find((const char *)text.data, end, "ISO-10303-21");
    if (!start)
        brn_format_fail(job, BRN_CORRUPT,
                        "does not start with ISO-10303-21, as IFC does; export it again if it is ifcXML or UTF-16");
    const char *keyword = find_keyword(start, end, "FILE_SCHEMA");
    if (!keyword) /* A stray apostrophe in an author's name would hide it. */
        keyword = find(start, end, "FILE_SCHEMA");
    const char *name = keyword ? find(keyword, end, "'") : NULL;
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
    const char *data = find_keyword(after + 1, end, "ENDSEC");
    if (!data)
        brn_format_fail(job, BRN_CORRUPT, "is damaged: its header has no ENDSEC; export it again");
    size_t unchanged = strlen(header) + (size_t)(end - data);
    Text copy = {.size = unchanged};
    for (size_t spare = unchanged / 8; copy.size > copy.room; spare = 0) { /* Spare room is never touched. */
        if (copy.size > INT_MAX)
            brn_format_fail(job, BRN_UNSUPPORTED,
                            "is over 2 GiB, the most that IfcOpenShell reads; export it in parts");
        size_t room = copy.size + spare < INT_MAX ? copy.size + spare : INT_MAX;
        copy = (Text){brn_ifc_text_buffer(copy.bytes, room), room, 0};
        put(&copy, header, strlen(header));
        put_data(&copy, data, end);
    }
    model->file = brn_ifc_parse(copy.bytes, (int)copy.size);
    find_unit(model, report_damage(model));
}
