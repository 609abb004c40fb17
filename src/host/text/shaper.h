/* Turns a line of text into glyphs: FriBidi orders it, and HarfBuzz shapes each run of one direction, script and font.
 */
#ifndef BRN_HOST_TEXT_SHAPER_H
#define BRN_HOST_TEXT_SHAPER_H

#include "host/text/fonts.h"

#include <fribidi.h>

typedef struct BrnCharacter {
    uint32_t byte, face;
    hb_script_t script;
} BrnCharacter;

typedef struct BrnTextRun {
    uint32_t first, end;
    FriBidiLevel level;
} BrnTextRun;

/* The zero value is ready. */
typedef struct BrnShaper {
    BrnFonts fonts;
    hb_buffer_t *buffer;
    BRN_ARRAY(FriBidiChar) codes;
    BRN_ARRAY(FriBidiCharType) types;
    BRN_ARRAY(FriBidiBracketType) brackets;
    BRN_ARRAY(FriBidiLevel) levels;
    BRN_ARRAY(BrnCharacter) characters;
    BRN_ARRAY(BrnTextRun) runs;
    BRN_ARRAY(BrnShapedGlyph) glyphs;
} BrnShaper;

/* Bytes that are not UTF-8 become U+FFFD. False if memory ran out. */
bool brn_shape_line(BrnShaper *shaper, const BrnLineRequest *request, BrnShapedLine *out);
void brn_shaper_free(BrnShaper *shaper);

#endif
