/* A cursor over the text of an OBJ, MTL, PLY, STL or USD file. Lines end in LF, CRLF or CR, a backslash at the end
 * joins a line to the next, and numbers do not depend on the locale. */
#ifndef BRN_FORMATS_COMMON_TEXT_H
#define BRN_FORMATS_COMMON_TEXT_H

#include "formats/common/job.h"

typedef struct BrnText {
    BrnFormatJob *job;
    const char *path;
    const char *start, *at, *end;
    bool has_decimal_commas; /* Known to. */
} BrnText;

/* Part of the text, with no NUL after it. */
typedef struct BrnWord {
    const char *start;
    int length;
} BrnWord;

/* The bytes without their byte-order mark. If that says UTF-16, they become UTF-8 in the job's memory. */
BrnBytes brn_text_decode(BrnFormatJob *job, const char *path, BrnBytes bytes);
BrnText brn_text_open(BrnFormatJob *job, const char *path, BrnBytes bytes);
/* Fails at a block of zero bytes, which an unfinished download or a crash leaves, and which would pass for blanks. */
void brn_text_check_whole(const BrnText *text);
size_t brn_text_line(const BrnText *text); /* Counts from the start, so it is for messages only. */
/* The message follows the file and the cursor's line. */
__attribute__((format(printf, 2, 3))) _Noreturn void brn_text_fail(const BrnText *text, const char *format, ...);
/* For a limit that the text has passed at the cursor: "more than MOST WHAT". */
_Noreturn void brn_text_too_many(const BrnText *text, int most, const char *what);
/* Fails with what was expected and what is at the cursor. */
_Noreturn void brn_text_unexpected(const BrnText *text, const char *expected);

static inline bool brn_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool brn_is_line_end(char c) { return c == '\n' || c == '\r'; }
static inline bool brn_is_space(char c) { return (unsigned char)c <= ' '; }
bool brn_text_skip_continuation(BrnText *text);

/* Skips blanks, and says whether the line has more on it than a comment. */
static inline bool brn_text_more(BrnText *text) {
    do {
        while (text->at < text->end && brn_is_space(*text->at) && !brn_is_line_end(*text->at))
            text->at++;
        if (text->at == text->end)
            return false;
    } while (*text->at == '\\' && brn_text_skip_continuation(text));
    return !brn_is_line_end(*text->at) && *text->at != '#';
}

/* Whether a word may end at the cursor. */
static inline bool brn_text_at_gap(const BrnText *text) {
    return text->at == text->end || brn_is_space(*text->at) || *text->at == '#' || *text->at == '\\';
}

void brn_text_end_line(BrnText *text); /* Leaves the cursor at the start of the next. */
/* Moves to the next word on any line. False at the end of the file. */
bool brn_text_seek(BrnText *text);

BrnWord brn_text_word(BrnText *text); /* Empty at the end of the line. */
BrnWord brn_text_rest(BrnText *text); /* The rest of the line, trimmed, and without quotes around it. */
bool brn_word_is(BrnWord word, const char *lower_case); /* In any case. */

/* Reads a number on this line, which may be infinite or NaN, and may have a decimal comma. False, and the cursor stays,
 * if there is something else. */
bool brn_text_try_number(BrnText *text, double *value);
/* The same for digits that start at the cursor, where a comma or a bracket may follow at once. */
bool brn_text_try_decimal(BrnText *text, double *value);
double brn_text_number(BrnText *text);
/* A number that is finite as a float. */
double brn_text_coordinate(BrnText *text);

#endif
