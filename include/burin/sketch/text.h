/* Text is UTF-8, shaped and laid out in either direction, and drawn from its outlines in the fill's paint. */
#ifndef BURIN_SKETCH_TEXT_H
#define BURIN_SKETCH_TEXT_H

#include <burin/sketch/frame.h>
#include <burin/sketch/path.h>

enum { BRN_MAX_TEXT_BYTES = 1 << 20 };

/* A font file, or a system font such as "DejaVu Serif:bold" or "monospace". NULL: the default, which also stands in for
 * one that is missing. A font is opened once. Characters that it lacks come from other fonts. */
void brn_font(BrnSketch *s, const char *name);
/* The height of an em. At first 32. */
void brn_text_size(BrnSketch *s, float size);
/* From one baseline to the next, in ems. 0: what the font asks for. */
void brn_text_leading(BrnSketch *s, float ems);
/* Added between characters, in ems. Other than 0, it turns optional ligatures off. */
void brn_text_tracking(BrnSketch *s, float ems);
/* Lines break between words so as to fit this width. 0: only at newlines. */
void brn_text_wrap(BrnSketch *s, float width);

typedef enum BrnAlignX { BRN_LEFT, BRN_CENTER, BRN_RIGHT } BrnAlignX;
typedef enum BrnAlignY { BRN_BASELINE, BRN_TOP, BRN_MIDDLE, BRN_BOTTOM } BrnAlignY;
void brn_text_align(BrnSketch *s, BrnAlignX x, BrnAlignY y);

void brn_text(BrnSketch *s, const char *text, float x, float y);
#ifdef __GNUC__
__attribute__((format(printf, 4, 5)))
#endif
void brn_textf(BrnSketch *s, float x, float y, const char *format, ...);
/* Along the path's first contour, aligned on the point `distance` along it. Past an open end, glyphs are left out. */
void brn_text_on_path(BrnSketch *s, const char *text, const BrnPath *path, float distance);
/* Adds the outlines of what brn_text would draw, to stroke or change. */
void brn_text_path(BrnSketch *s, BrnPath *path, const char *text, float x, float y);

typedef struct BrnGlyph {
    uint32_t id;
    int byte;            /* Where its characters start in the text. */
    float x, y, advance; /* Its origin on the baseline, and its width. */
} BrnGlyph;

typedef struct BrnTextLayout {
    const BrnGlyph *glyphs; /* From left to right, line by line. Valid until text is next laid out or drawn. */
    int glyph_count, line_count;
    float x, y, width, height; /* The box of its lines, from ascent to descent. */
} BrnTextLayout;

/* Where brn_text would put everything. */
BrnTextLayout brn_text_layout(BrnSketch *s, const char *text, float x, float y);
/* Draws one glyph of a layout, at the current size, with its origin at x, y. It leaves the layout valid. */
void brn_glyph(BrnSketch *s, uint32_t id, float x, float y);

#endif
