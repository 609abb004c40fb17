/* What the encoder and decoder of a seamed page must compute alike.
 *
 * Where hard edges repeat many positions, a region over vertices would stop at each of them. A seamed page grows its
 * regions over *points*, the distinct positions, and then says which of its point's vertices each corner has. Designed
 * surfaces mix exact repeats with long jumps, which suits no one Rice code, so their residuals go by symbols. */
#ifndef BRN_PACKAGE_PAGE_SEAMS_H
#define BRN_PACKAGE_PAGE_SEAMS_H

#include "package/page_model.h"
#include "package/page_symbols.h"

/* A point's latest vertices, the very latest first. A corner picks a slot, and an empty one makes a new vertex. */
enum { BRN_SLOTS = 4, BRN_EMPTY_SLOT = BRN_SLOTS - 1 };
typedef struct BrnRecent {
    uint16_t slots[BRN_SLOTS];
} BrnRecent;

/* A triangle's symbol has two bits of slot for each corner, and one more if any corner names its vertex instead. */
enum { BRN_NAMES_VERTICES = 64, BRN_SEAM_SYMBOLS = 128 };

/* Where the very latest vertex moves when a corner picks this slot. The last slot stays empty. */
static inline uint32_t brn_slot_after(uint32_t slot) { return slot - (slot == BRN_EMPTY_SLOT); }

static inline void brn_recent_use(BrnRecent *recent, size_t slot_after, uint32_t vertex) {
    recent->slots[slot_after] = recent->slots[0];
    recent->slots[0] = (uint16_t)vertex;
}

/* Makes the vertices' stencils from the points'. `points` gives each vertex's point; vertices count from 1 there, and
 * from 0 in `indices`; points from 0. `latest` has a zero for each point, and one more. */
void brn_page_vertex_stencils(const BrnStencil *of_points, const uint16_t *points, const uint32_t *indices,
                              uint32_t triangle_count, uint16_t *latest, BrnStencil *out);

/* A value is predicted as a + b - c, and each mode says which of the stencil's vertices those are: the parallelogram,
 * either end of the gate, or a step beyond either end, as along a row of quads or around a fan. */
enum { BRN_MODES = 5, BRN_MODE_SHIFT = 4, BRN_MODE_SYMBOLS = BRN_MODES << BRN_MODE_SHIFT };

/* A lane that the prediction misses has a width: that of its residual or, counted from BRN_FIRST_COPY, that of its
 * distance back to an equal lane. Planes, extrusions and symmetry repeat coordinates far apart. */
enum { BRN_FIRST_COPY = 33, BRN_WIDTH_SYMBOLS = BRN_FIRST_COPY + 14 };

static inline BrnQuad brn_predict_in_mode(const BrnQuad *values, const BrnStencil *stencil, size_t mode) {
    static const uint8_t terms[BRN_MODES][4] = {{0, 1, 2}, {0, 0, 0}, {1, 1, 1}, {0, 0, 2}, {1, 1, 2}};
    const uint16_t *vertices = (const void *)stencil;
    return values[vertices[terms[mode][0]]] + values[vertices[terms[mode][1]]] - values[vertices[terms[mode][2]]];
}

/* A normal's symbol has four bits for each lane: a width, or else that the lane itself is zero. Or the first four say
 * that it is a copy, as across a flat face, and the others are the width of its distance. */
enum { BRN_NORMAL_IS_COPY = 14, BRN_LANE_IS_ZERO = 15, BRN_NORMAL_SYMBOLS = 256 };
enum { BRN_FAN_DIRECTION_BITS_MOST = 13 }; /* With more, a residual could be too wide. */

/* Points are scaled to whole numbers below 2 to this power, so that no product overflows or is subnormal. */
enum { BRN_FAN_POINT_BITS = 26 };

/* Sums each vertex's triangles by their area and angle. `points` is room for each vertex, and `sums` for three more. */
void brn_page_sum_fans(BrnNormalGuide guide, BrnFloatQuad *points, BrnFloatQuad *sums);

enum { BRN_FOURS_AT_ONCE = 32 };

static inline size_t brn_fours_at_once(size_t left) {
    return left / 4 < BRN_FOURS_AT_ONCE ? left / 4 : BRN_FOURS_AT_ONCE;
}

/* Each normal is coded on an octahedron whose pole is the axis nearest to its prediction. No fold is then close, and
 * a normal that lies in a plane of the axes has a lane of zero. */
typedef struct BrnPoles {
    BrnSignedQuad on_x, on_z; /* Masks. With neither, the pole is on y. */
    BrnQuad sign;
    BrnFloatQuad first, second; /* The predicted lanes. */
} BrnPoles;

/* The two other axes in their order, and then the pole's. */
static inline BrnVectors brn_turn_to_poles(const BrnPoles *poles, BrnVectors v) {
    return (BrnVectors){brn_quad_pick(poles->on_x, v.y, v.x), brn_quad_pick(poles->on_z, v.y, v.z),
                        brn_quad_pick(poles->on_z, v.z, brn_quad_pick(poles->on_x, v.x, v.y))};
}

static inline BrnPoles brn_find_poles(const BrnFloatQuad sums[4], float limit) {
    BrnVectors sum = brn_vectors_of_rows(sums[0], sums[1], sums[2], sums[3]);
    BrnFloatQuad x = brn_quad_abs(sum.x), y = brn_quad_abs(sum.y), z = brn_quad_abs(sum.z);
    BrnPoles poles = {.on_z = (z >= x) & (z >= y)};
    poles.on_x = ~poles.on_z & (x >= y);
    BrnVectors turned = brn_turn_to_poles(&poles, sum);
    BrnFloatQuad scale = limit / (x + y + z + 0x1p-20F);
    poles.sign = brn_quad_sign(turned.z);
    poles.first = brn_quad_nearest(turned.x * scale);
    poles.second = brn_quad_nearest(turned.y * scale);
    return poles;
}

#endif
