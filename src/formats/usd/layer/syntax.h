/* The words and values of USD's text. Line ends count as blanks, so a statement ends where the next can be told. */
#ifndef BRN_FORMATS_USD_LAYER_SYNTAX_H
#define BRN_FORMATS_USD_LAYER_SYNTAX_H

#include "formats/common/text.h"
#include "formats/usd/layer/layer.h"

typedef struct BrnUsdText {
    BrnText text;
    BrnUsd *usd;
    const BrnUsdPath *prim; /* What a relative path starts from. */
} BrnUsdText;

/* Skips blanks and comments, and returns the next character: 0 at the end. */
char brn_usd_peek(BrnUsdText *t);
bool brn_usd_accept(BrnUsdText *t, char mark);
void brn_usd_expect(BrnUsdText *t, char mark);
/* For the elements of a bracket: true until `closing`, which it takes. A comma or semicolon may come between them. */
bool brn_usd_more(BrnUsdText *t, char closing);

/* An identifier, with any colons in it. */
BrnWord brn_usd_word(BrnUsdText *t, const char *expected);
static inline bool brn_usd_word_is(BrnWord word, const char *known) {
    return (size_t)word.length == strlen(known) && !memcmp(word.start, known, (size_t)word.length);
}
/* Takes the word, if it comes next. */
bool brn_usd_accept_word(BrnUsdText *t, const char *known);

const char *brn_usd_string(BrnUsdText *t);
const char *brn_usd_asset_name(BrnUsdText *t);
const BrnUsdPath *brn_usd_path(BrnUsdText *t); /* NULL for <>. */
double brn_usd_number(BrnUsdText *t);
bool brn_usd_at_number(BrnUsdText *t);
/* None, an unknown type and an array's edits give BRN_USD_NOTHING. */
BrnUsdValue brn_usd_value(BrnUsdText *t, BrnUsdType type, bool is_array);
void brn_usd_skip_value(BrnUsdText *t);

#endif
