/* Remembers fonts, glyph outlines and shaped lines, so that text which was drawn before costs one lookup. */
#ifndef BRN_DRAW_TEXT_TYPESETTER_H
#define BRN_DRAW_TEXT_TYPESETTER_H

#include "draw/platform.h"
#include "draw/recording.h"
#include "geometry/path/flatten.h"

typedef struct BrnTextStyle {
    BrnFace face;
    bool has_face; /* The default is opened when it is first needed. */
    uint8_t align_x, align_y;
    float size, leading, tracking, wrap;
} BrnTextStyle;

/* A glyph's id is its place among these. Outlines are in ems, and never go away. */
typedef struct BrnOutlines {
    BRN_ARRAY(BrnRange) glyphs;
    BrnPath segments;
} BrnOutlines;

static inline BrnSegments brn_glyph_segments(const BrnOutlines *outlines, uint32_t id) {
    BrnRange range = outlines->glyphs.items[id];
    return (BrnSegments){range.count ? outlines->segments.items + range.first : NULL, range.count};
}

typedef struct BrnSetLine {
    uint64_t hash[2]; /* Of the request. */
    BrnRange glyphs;  /* In ems, from the start of the line. */
    float width;
    BrnDirection direction;
    bool lacks_glyphs;
} BrnSetLine;

typedef struct BrnNamedFace {
    char *name; /* Empty for the default. */
    BrnFace face;
    bool opened;
} BrnNamedFace;

typedef BRN_ARRAY(uint32_t) BrnGlyphIds; /* By index in a face: one more than the id, or 0. */

typedef struct BrnTypesetter {
    BRN_ARRAY(BrnNamedFace) faces;
    BRN_ARRAY(BrnGlyphIds) ids; /* By face. */
    BrnOutlines outlines;

    uint32_t *table; /* One more than a line's index, or 0. */
    BRN_ARRAY(BrnSetLine) lines;
    BRN_ARRAY(BrnGlyph) line_glyphs;

    /* Memory for the layout to work in. */
    BRN_ARRAY(BrnGlyph) placed;
    BRN_ARRAY(float) byte_advances;
    BRN_ARRAY(char) formatted;
    BrnFlatContour guide;

    /* Where letters are kept: the text that `placed` is from, and whether a cluster or a line starts at each byte. */
    BRN_ARRAY(char) text;
    BRN_ARRAY(bool) starts;
    uint32_t next_glyph; /* After the one that was last drawn alone. */
} BrnTypesetter;

/* A font that fails is remembered too, and fails again with err->message empty. */
BrnStatus brn_typesetter_face(BrnTypesetter *typesetter, const BrnPlatform *platform, const char *name, BrnFace *out,
                              BrnError *err);
/* NULL if memory ran out. Valid, with its glyphs, until the next call. */
const BrnSetLine *brn_typesetter_line(BrnTypesetter *typesetter, const BrnPlatform *platform,
                                      const BrnLineRequest *request);
uint64_t brn_line_key(const BrnLineRequest *request);
void brn_typesetter_free(BrnTypesetter *typesetter);

#endif
