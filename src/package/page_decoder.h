/* What the parts of the page decoder share: page_decode.c, and below it a file each for triangles, residuals and seams.
 */
#ifndef BRN_PACKAGE_PAGE_DECODER_H
#define BRN_PACKAGE_PAGE_DECODER_H

#include "package/page_seams.h"

/* A step for each triangle, and for each vertex a twin's code, 18 residuals and less than one level. */
enum { BRN_PAGE_NUMBERS = BRN_PAGE_TRIANGLES + 20 * BRN_PAGE_VERTICES };

/* For each unary number, at one level: a residual is the base plus a field of this width. */
typedef struct BrnResidualCode {
    uint32_t widths[BRN_UNARY_LIMIT], masks[BRN_UNARY_LIMIT], bases[BRN_UNARY_LIMIT];
} BrnResidualCode;

/* A step, taken apart ahead of the loop that runs it. */
typedef struct BrnStepPlan {
    const struct BrnStepPlan *next_row;
    BrnSide side;
    uint32_t new_vertices, names_vertex, grows_left, grows_right;
} BrnStepPlan;

typedef struct BrnPageDecoder {
    BrnBitReader bits;
    bool seamed, has_vertex_stencils;
    uint32_t triangle_count, vertex_count, twin_count, point_count;
    uint32_t known_codes; /* A bit for each level whose code has been filled in. */
    BrnResidualCode codes[BRN_LEVELS];
    uint8_t numbers[BRN_PAGE_NUMBERS + 8];
    BrnStepPlan plans[BRN_STEP_ROWS][BRN_UNARY_LIMIT];
    BrnBorder border;
    uint16_t twinned[BRN_PAGE_VERTICES]; /* The vertices that have a twin. */
    BrnQuad residuals[BRN_PAGE_VERTICES + 4], values[BRN_PAGE_VERTICES + 4];
    BrnGuidePoint points[BRN_PAGE_VERTICES];
    uint32_t indices[3 * BRN_PAGE_TRIANGLES], parts[BRN_PAGE_TRIANGLES], objects[BRN_PAGE_TRIANGLES];
    float floats[20 * BRN_PAGE_VERTICES + 4]; /* Every channel, and room for a whole quad at the last vertex. */

    /* For a seamed page. */
    uint8_t symbols[BRN_PAGE_VERTICES + BRN_SYMBOL_SLACK], widths[4 * BRN_PAGE_VERTICES + BRN_SYMBOL_SLACK];
    uint16_t missed_lanes[4 * BRN_PAGE_VERTICES + 4];
    BrnQuad copied_lanes[BRN_PAGE_VERTICES + 1];
    BrnRecent recent[BRN_PAGE_VERTICES + 1];
    uint16_t point_of[3 * BRN_PAGE_TRIANGLES + 1]; /* A damaged page can have a vertex for each corner. */
    uint16_t latest[BRN_PAGE_VERTICES + 1];
    BrnStencil vertex_stencils[BRN_PAGE_VERTICES + 2];
} BrnPageDecoder;

/* One of the first `known` vertices, or 0. */
static inline uint32_t brn_read_reference(BrnBitReader *bits, uint32_t known) {
    uint32_t width = brn_pick(brn_mask(brn_bits_get(bits, 1)), brn_bit_length(known), BRN_NEAR_BITS);
    uint32_t back = brn_bits_get(bits, width);
    return back < known ? known - back : 0;
}

/* Each is false if the page is damaged. */

/* Turns the whole unary stream into `numbers`, and points `bits` at them. */
bool brn_page_decode_unary(BrnPageDecoder *decoder, const uint8_t *stream, size_t size);
/* Fills indices, parts, objects, the counts and the border's stencils. In a seamed page, all over points. */
bool brn_page_decode_triangles(BrnPageDecoder *decoder, const BrnPage *page);
/* Fills `residuals`, still folded. Lanes past `width` are zero. */
bool brn_page_decode_residuals(BrnPageDecoder *decoder, uint32_t count, uint32_t width);

/* Turns the points of a seamed page's triangles into vertices, and fills point_of. */
bool brn_page_decode_vertices(BrnPageDecoder *decoder, const BrnPage *page);
/* Fills `values`, from 1. */
bool brn_page_decode_modes(BrnPageDecoder *decoder, const BrnStencil *stencils, uint32_t count, uint32_t width);
/* Writes unit normals, and up to 10 floats past them. */
bool brn_page_decode_fan_normals(BrnPageDecoder *decoder, const BrnNormalGuide *guide, float *out);

#endif
