/* Font files through FreeType, found by name through Fontconfig, which starts only when a name or a fallback is needed.
 */
#ifndef BRN_HOST_TEXT_FONTS_H
#define BRN_HOST_TEXT_FONTS_H

#include "base/array.h"
#include "draw/platform.h"

#include <fontconfig/fontconfig.h>
#include <hb-ft.h>

typedef struct BrnFontFile {
    char *path;
    long index;
    FT_Face face;
    bool has_ascii;    /* All of it that prints. */
    hb_font_t *shaper; /* In the font's own units. */
} BrnFontFile;

/* The zero value is ready. A face's id is its place among the files. */
typedef struct BrnFonts {
    FT_Library library;
    BRN_ARRAY(BrnFontFile) files;
    uint32_t default_face; /* One more than its id, once it is open. */
    FcConfig *config;
    FcFontSet *fallbacks;
} BrnFonts;

/* A path, a Fontconfig pattern, or NULL for the default. */
BrnStatus brn_fonts_open(BrnFonts *fonts, const char *name, BrnFace *out, BrnError *err);
bool brn_fonts_has(const BrnFonts *fonts, uint32_t face, uint32_t character);
/* `face` if it has the character. Otherwise the default font if that does, or else the best of the system's. */
uint32_t brn_fonts_covering(BrnFonts *fonts, uint32_t face, uint32_t character);
void brn_fonts_outline(BrnFonts *fonts, uint32_t face, uint32_t glyph, BrnPath *path);
void brn_fonts_free(BrnFonts *fonts);

#endif
