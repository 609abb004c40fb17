/* One page of vector drawing, with only what both SVG and PDF can say. Colours are sRGB, and are blended as such. */
#ifndef BRN_FORMATS_VECTOR_DOCUMENT_H
#define BRN_FORMATS_VECTOR_DOCUMENT_H

#include "base/file.h"
#include "geometry/path/path.h"

#include <burin/sketch/style.h>

typedef struct BrnSlice {
    uint32_t first, count;
} BrnSlice;

typedef enum BrnDyeKind { BRN_DYE_COLOR, BRN_DYE_LINEAR, BRN_DYE_RADIAL, BRN_DYE_TILES } BrnDyeKind;

/* What a figure is painted with. A gradient runs from the origin to 1, and an image is the unit square. */
typedef struct BrnDye {
    BrnDyeKind kind;
    BrnColor color;
    BrnAffine to_page;
    BrnSpread spread;
    BrnSlice stops;
    uint32_t image;
} BrnDye;

typedef struct BrnPageImage {
    int width, height;
    uint8_t *rgba; /* Straight alpha. */
    bool pixelated;
} BrnPageImage;

typedef struct BrnPageGlyph {
    uint32_t outline;
    float x, y, advance; /* The last is in ems. */
    BrnSlice letters;    /* The UTF-8 that it stands for. Glyphs of one cluster have the same. */
} BrnPageGlyph;

typedef enum BrnFigureKind { BRN_FIGURE_PATH, BRN_FIGURE_CIRCLE, BRN_FIGURE_TEXT, BRN_FIGURE_IMAGE } BrnFigureKind;

typedef struct BrnFigure {
    BrnAffine to_page;
    BrnSlice parts; /* A path's segments, none of them a conic, or a text's glyphs. */
    float size;     /* A circle's radius, or a text's em. */
    uint32_t dye;   /* An image takes only the image from it. */
    uint32_t clip;  /* From 1. */
    uint8_t kind, blend;
    bool even_odd;

    uint8_t join, cap;
    float width; /* Above 0: it is stroked, and not filled. */
    float miter_limit, dash_offset;
    BrnSlice dashes;
} BrnFigure;

/* What its parent leaves, within any of its members or else outside all of them. The members of the second kind are
 * fills that are the same under the even-odd rule. */
typedef struct BrnPageClip {
    uint32_t parent;
    BrnSlice members;
    bool outside;
} BrnPageClip;

typedef BRN_ARRAY(BrnFigure) BrnFigures;

typedef struct BrnDocument {
    float width, height;
    BrnColor background;
    const char *title, *note; /* Either may be NULL. The note is ASCII without markup's characters. */
    BrnFigures figures, members;
    BRN_ARRAY(BrnPageClip) clips;
    BRN_ARRAY(BrnDye) dyes;
    BRN_ARRAY(BrnStop) stops;
    BRN_ARRAY(BrnPageImage) images;
    BRN_ARRAY(BrnPageGlyph) glyphs;
    BRN_ARRAY(BrnSlice) outlines; /* In ems. */
    BRN_ARRAY(char) letters;
    BRN_ARRAY(float) dashes;
    BrnPath segments;
} BrnDocument;

/* Adds a path, with cubics in place of its conics. */
BrnSlice brn_document_add_path(BrnDocument *document, BrnSegments path);
bool brn_document_failed(const BrnDocument *document);
void brn_document_free(BrnDocument *document);

/* Whether a clip is one filled shape. Others take a mask. */
bool brn_clip_is_plain(const BrnDocument *document, const BrnPageClip *clip);

/* Valid UTF-8 that XML allows, from malloc, or NULL. Controls become spaces, and what is no character U+FFFD. */
char *brn_printable_text(const char *text, size_t length);
/* The same as the text of an element or an attribute, in XML or HTML. */
void brn_write_escaped(BrnOutput *output, const char *text, size_t length);

BrnStatus brn_svg_write(BrnOutput *output, const BrnDocument *document, BrnError *err);
BrnStatus brn_pdf_write(BrnOutput *output, const BrnDocument *document, BrnError *err);

#endif
