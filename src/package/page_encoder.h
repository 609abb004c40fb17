/* What the parts of the page encoder share: page_encode.c, and below it a file each for triangles, residuals and seams.
 */
#ifndef BRN_PACKAGE_PAGE_ENCODER_H
#define BRN_PACKAGE_PAGE_ENCODER_H

#include "package/page_seams.h"

enum { BRN_TWIN_SLOTS = 1 << 16 };

typedef struct BrnPageEncoder {
    BrnBitWriter fields, unary;
    bool seamed, has_vertex_stencils;
    uint32_t vertex_count, triangle_count;    /* Until its positions are written, a seamed page counts points. */
    uint32_t indices[3 * BRN_PAGE_TRIANGLES]; /* As the decoder will have them. */
    uint16_t sources[BRN_PAGE_VERTICES + 2];  /* Where in the source's arrays each vertex of the page is. */
    BrnBorder border;

    uint16_t numbers[BRN_PAGE_VERTICES]; /* Each wedge's vertex of the page, or 0 before its first use. */
    uint16_t twin_slots[BRN_TWIN_SLOTS], twinned[BRN_PAGE_VERTICES];
    uint16_t corner_of_edge[(BRN_PAGE_CLUSTER_VERTICES + 1) * (BRN_PAGE_CLUSTER_VERTICES + 1)];

    BrnQuad values[BRN_PAGE_VERTICES + 4], guided[BRN_PAGE_VERTICES + 3];
    BrnGuidePoint points[BRN_PAGE_VERTICES];
    float positions[3 * BRN_PAGE_VERTICES + 1];
    _Alignas(BrnQuad) uint32_t residuals[4][BRN_PAGE_VERTICES + BRN_BLOCK_VALUES];

    /* For a seamed page. */
    uint32_t source_points[BRN_PAGE_VERTICES];
    uint8_t point_corners[3 * BRN_PAGE_TRIANGLES];
    uint16_t corner_sources[3 * BRN_PAGE_TRIANGLES]; /* The source's vertex at each of `indices`. */
    uint32_t seamed_vertex_count;
    uint16_t vertex_sources[BRN_PAGE_VERTICES + 2], point_of[BRN_PAGE_VERTICES + 2];
    BrnRecent recent[BRN_PAGE_VERTICES + 1];
    BrnStencil vertex_stencils[BRN_PAGE_VERTICES + 2];
    uint8_t symbols[BRN_PAGE_VERTICES + 3], widths[4 * BRN_PAGE_VERTICES + 1];
    uint32_t missed[4 * BRN_PAGE_VERTICES + 1];

    /* A value takes at most 32 bits of either stream, and a vertex has 18 values. */
    uint8_t page[BRN_PAGE_MAX_BYTES], unary_bytes[BRN_PAGE_MAX_BYTES / 2];
} BrnPageEncoder;

/* Gives every wedge of the source the number 0. */
void brn_page_forget_wedges(BrnPageEncoder *encoder, const BrnPageSource *source);
/* Writes the triangles, and fills both counts, indices, sources and the border's stencils. A seamed page gives its
 * source over points and then the corners of the real one, for corner_sources. A plain page gives NULL. */
void brn_page_encode_triangles(BrnPageEncoder *encoder, const BrnPageSource *source, const uint8_t *vertex_corners);
/* Finds and writes the twins. `values` holds the bits of the positions. */
void brn_page_encode_twins(BrnPageEncoder *encoder);
/* Writes the first `count` folded residuals of each of `width` lanes. */
void brn_page_encode_residuals(BrnPageEncoder *encoder, uint32_t count, uint32_t width);

/* Whether the page should be seamed. If so, `over_points` is the source with a wedge for each point. */
bool brn_page_find_points(BrnPageEncoder *encoder, const BrnPageSource *source, BrnPageSource *over_points);
/* Writes each corner's vertex, turns `indices` from points to vertices, and fills vertex_sources and point_of. */
void brn_page_encode_vertices(BrnPageEncoder *encoder, const BrnPageSource *source);
/* Writes `values`. */
void brn_page_encode_modes(BrnPageEncoder *encoder, const BrnStencil *stencils, uint32_t width);
/* Writes the normals in `values`, from their guide's exponent on. Returns the bits in their residuals and distances. */
uint32_t brn_page_encode_fan_normals(BrnPageEncoder *encoder, uint32_t direction_bits);

static inline void brn_write_reference(BrnBitWriter *fields, uint32_t vertex, uint32_t known) {
    uint32_t back = known - vertex, far = back >> BRN_NEAR_BITS != 0;
    brn_bits_put(fields, back << 1 | far, 1 + (far ? brn_bit_length(known) : BRN_NEAR_BITS));
}

static inline uint32_t brn_position_slot(BrnQuad bits, uint32_t slot_bits) {
    uint64_t hash = (bits[0] | (uint64_t)bits[1] << 32) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((hash ^ hash >> 32 ^ bits[2]) * 0xd6e8feb86659fd93U >> (64 - slot_bits));
}

/* About 1024 times the binary logarithm of one more than a folded residual, from the bits of a float. */
static inline BrnQuad brn_scaled_logarithm(BrnQuad code) {
    BrnFloatQuad real = __builtin_convertvector((BrnSignedQuad)(code >> 1), BrnFloatQuad) * 2 +
                        __builtin_convertvector((BrnSignedQuad)(code & 1), BrnFloatQuad) + 1;
    return ((BrnQuad)real >> 13) - (127 << 10);
}

static inline uint32_t brn_quad_sum(BrnQuad quad) { return quad[0] + quad[1] + quad[2] + quad[3]; }

#endif
