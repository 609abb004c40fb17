/* Fills a type case. */
#ifndef BRN_HOST_TEXT_BAKING_H
#define BRN_HOST_TEXT_BAKING_H

#include "host/text/shaper.h"
#include "host/text/type_case.h"

/* The zero value is empty. */
typedef struct BrnBaking {
    BRN_ARRAY(BrnCaseLine) lines;
    BRN_ARRAY(BrnCaseFont) fonts;
    BRN_ARRAY(BrnShapedGlyph) glyphs;
} BrnBaking;

void brn_baking_add_line(BrnBaking *baking, const BrnLineRequest *request, const BrnShapedLine *line);
/* With Latin-1 and the kerning of ASCII, so that a page can set lines of its own in it. Ignores a name that it has. */
void brn_baking_add_font(BrnBaking *baking, BrnShaper *shaper, const char *name, BrnFace face);
/* The text whole, and each of its characters alone, in every font. */
void brn_baking_add_text(BrnBaking *baking, BrnShaper *shaper, const char *text);
/* The case, from malloc, or NULL. */
void *brn_baking_finish(BrnBaking *baking, BrnFonts *fonts, size_t *size);
void brn_baking_free(BrnBaking *baking);

#endif
