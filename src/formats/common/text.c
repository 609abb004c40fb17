#include "formats/common/text.h"

#include "base/status.h"
#include "formats/common/bytes.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_WORD = 1 << 14, LONGEST_SKIPPED_LINE = 1 << 24, HOLE_STEP = 256 };

static BrnText text_over(BrnFormatJob *job, const char *path, BrnBytes bytes) {
    const char *start = bytes.size ? (const char *)bytes.data : "";
    return (BrnText){.job = job, .path = path, .start = start, .at = start, .end = start + bytes.size};
}

BrnBytes brn_text_decode(BrnFormatJob *job, const char *path, BrnBytes bytes) {
    if (brn_bytes_match(bytes, 0, "\xef\xbb\xbf"))
        return (BrnBytes){bytes.data + 3, bytes.size - 3};
    if (!brn_bytes_are_utf16(bytes))
        return bytes;
    size_t room = bytes.size / 2 * 3, left = bytes.size - 2;
    char *start = BRN_KEEP(job->worker, char, room), *out = start, *in = (char *)bytes.data + 2;
    iconv_t converter = iconv_open("UTF-8", bytes.data[0] == 0xff ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &in, &left, &out, &room);
        (void)iconv_close(converter);
    }
    bytes = (BrnBytes){(const uint8_t *)start, (size_t)(out - start)};
    BrnText text = text_over(job, path, bytes);
    text.at = text.end;
    if (left)
        brn_text_fail(&text, "the UTF-16 text is damaged or cut short; copy it again, or save it as UTF-8");
    return bytes;
}

BrnText brn_text_open(BrnFormatJob *job, const char *path, BrnBytes bytes) {
    BrnText text = text_over(job, path, brn_text_decode(job, path, bytes));
    if (text.end - text.start >= 2 && (!text.start[0] || !text.start[1]))
        brn_text_fail(&text, "the file is not text, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8");
    return text;
}

typedef struct Loading {
    BrnFormatJob job; /* First, since the task is given this. */
    BrnBytes file;
    char *text;
    size_t size;
} Loading;

static void load(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Loading *loading = context;
    loading->job.worker = worker;
    BrnText text = brn_text_open(&loading->job, loading->job.path, loading->file);
    loading->size = (size_t)(text.end - text.start);
    loading->text = calloc(loading->size + 1, 1);
    if (!loading->text)
        brn_job_abandon(worker);
    memcpy(loading->text, text.start, loading->size);
}

BrnStatus brn_text_load(const char *path, char **text, size_t *size, BrnError *err) {
    Loading loading = {.job = {.path = path, .scene = &(BrnScene){0}, .read.threads = 1}};
    BrnStatus status = brn_file_map(path, &loading.file, err);
    if (status == BRN_OK)
        status = brn_format_run(&loading.job, load, err);
    brn_file_unmap(loading.file);
    *text = loading.text, *size = loading.size;
    return status;
}

/* A disk's smallest block has 512 bytes, so it covers one of these steps wherever it starts. */
void brn_text_check_whole(const BrnText *text) {
    static const char hole[HOLE_STEP];
    BrnText cursor = *text;
    for (; cursor.end - cursor.at >= HOLE_STEP; cursor.at += HOLE_STEP)
        if (!*cursor.at && !memcmp(cursor.at, hole, HOLE_STEP))
            brn_text_fail(&cursor, "a block of the file is zero bytes; copy or export it again");
}

size_t brn_text_line(const BrnText *text) {
    size_t line = 1;
    for (const char *c = text->start; c < text->at; c++)
        line += *c == '\n' || (*c == '\r' && (c + 1 == text->end || c[1] != '\n'));
    return line;
}

void brn_text_fail(const BrnText *text, const char *format, ...) {
    char message[sizeof text->job->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    brn_error_set(&text->job->error, BRN_CORRUPT, "%s: line %zu: %s", text->path, brn_text_line(text), message);
    brn_job_abandon(text->job->worker);
}

void brn_text_too_many(const BrnText *text, int most, const char *what) {
    brn_error_set(&text->job->error, BRN_UNSUPPORTED,
                  "%s: line %zu: more than %d %s; split it, or check that the file is what its name says", text->path,
                  brn_text_line(text), most, what);
    brn_job_abandon(text->job->worker);
}

static const char *remedy_for(BrnWord word) {
    for (int i = 0; i < word.length; i++)
        if ((unsigned char)word.start[i] >= 0x80)
            return "replace what is not ASCII, such as a no-break space, a long minus or a byte-order mark";
    if (memchr(word.start, ',', (size_t)word.length))
        return "write numbers with a decimal point, and spaces between them";
    return "correct it or export the file again";
}

void brn_text_unexpected(const BrnText *text, const char *expected) {
    BrnText rest = *text;
    BrnWord found = brn_text_word(&rest);
    if (rest.at == rest.end && !found.length)
        brn_text_fail(text, "expected %s, but the file ends; copy or export it again", expected);
    if (!found.length)
        brn_text_fail(text, "expected %s, but the line ends; correct it or export the file again", expected);
    brn_text_fail(text, "expected %s, but found \"%.*s\"; %s", expected, found.length < 40 ? found.length : 40,
                  found.start, remedy_for(found));
}

/* Where a scan for something of at most that length can stop. */
static const char *reach(const BrnText *text, int most) {
    return text->end - text->at > most ? text->at + most + 1 : text->end;
}

void brn_text_end_line(BrnText *text) {
    const char *c = text->at;
    for (const char *end = reach(text, LONGEST_SKIPPED_LINE); c < end && !brn_is_line_end(*c);)
        c++;
    if (c - text->at > LONGEST_SKIPPED_LINE)
        brn_text_too_many(text, LONGEST_SKIPPED_LINE, "bytes in a comment or an unknown line");
    if (c + 1 < text->end && c[0] == '\r' && c[1] == '\n')
        c++;
    text->at = c + (c < text->end);
}

bool brn_text_skip_continuation(BrnText *text) {
    const char *c = text->at + 1;
    while (c < text->end && (*c == ' ' || *c == '\t'))
        c++;
    if (c < text->end && !brn_is_line_end(*c))
        return false;
    brn_text_end_line(text);
    return true;
}

bool brn_text_seek(BrnText *text) {
    while (!brn_text_more(text) && text->at < text->end)
        brn_text_end_line(text);
    return text->at < text->end;
}

static BrnWord word_between(const BrnText *text, const char *start, const char *end) {
    if (text->at - start > LONGEST_WORD)
        brn_text_too_many(text, LONGEST_WORD, "bytes in a word or name");
    return (BrnWord){start, (int)(end - start)};
}

BrnWord brn_text_word(BrnText *text) {
    bool more = brn_text_more(text);
    const char *start = text->at, *c = start;
    for (const char *end = more ? reach(text, LONGEST_WORD) : start; c < end && !brn_is_space(*c);)
        c++;
    text->at = c;
    return word_between(text, start, c);
}

BrnWord brn_text_rest(BrnText *text) {
    (void)brn_text_more(text); /* A name may begin with #, or hold one. */
    const char *start = text->at;
    const char *end = start;
    for (const char *last = reach(text, LONGEST_WORD); text->at < last && !brn_is_line_end(*text->at); text->at++) {
        if (*text->at == '#' && end > start && end < text->at &&
            (text->at + 1 == text->end || brn_is_space(text->at[1])))
            break;
        if (!brn_is_space(*text->at))
            end = text->at + 1;
    }
    bool quoted = end - start >= 2 && *start == '"' && end[-1] == '"';
    BrnWord rest = word_between(text, start, end);
    return (BrnWord){rest.start + quoted, rest.length - 2 * quoted};
}

bool brn_word_is(BrnWord word, const char *lower_case) {
    for (int i = 0; i < word.length; i++) {
        char c = word.start[i];
        if (!lower_case[i] || (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower_case[i])
            return false;
    }
    return !lower_case[word.length];
}
