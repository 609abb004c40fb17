/* What the passes over solids share with their shaders, defined once. Everything is in the camera's coordinates, which
 * have x right and y up and look along -z. Depth is 1 at the nearest and 0 at the farthest. */
#ifndef BRN_RENDER_SPACE_SHARED_H
#define BRN_RENDER_SPACE_SHARED_H

#include "base/vector.h"
#include "draw/mark.h"

/* lens            Pixels to a unit at a distance of 1; 1 if it is orthographic; the pixel that the axis goes through.
 * depth           At a distance d, depth times w is x + y d. z is the near distance.
 * area            The corners of the pixels that are drawn.
 * former_*        The rows of the matrix to the camera that the pyramid was last made for, and that camera.
 * toward_sun      Its w is 0 for the default light.
 * first_item ...  The batch.
 * step            A PHASE_, or the pyramid's level. */
// clang-format off
#define BRN_SHOT_FIELDS(F) \
    F(vec4f, lens) F(vec4f, depth) F(vec4f, area) \
    F(vec4f, former_x) F(vec4f, former_y) F(vec4f, former_z) F(vec4f, former_lens) F(vec4f, former_depth) \
    F(vec4f, up) F(vec4f, toward_sun) F(vec4f, sun) F(vec4f, ambient) \
    F(vec2u, size) F(u32, first_item) F(u32, item_count) F(u32, first_call) F(u32, call_count) F(u32, step)

/* One page, in one place.
 * x, y, z, anchor  A point p is seen at these rows times (p - anchor, 1). The anchor is at the camera, so that floats
 *                  suffice however far both are from the origin. Its w is the width of lines, in pixels.
 * section          What it gives a positive distance is cut away.
 * vertices ...     Words of the pool. `offsets` has four bits for the stride, and four for each attribute's offset. */
#define BRN_PLACEMENT_FIELDS(F) \
    F(vec4f, x) F(vec4f, y) F(vec4f, z) F(vec4f, anchor) F(vec4f, section) \
    F(u32, vertices) F(u32, indices) F(u32, offsets) F(u32, unused)

/* Up to 128 triangles or segments of one material: what is culled.
 * range  The first of them, their number, a bit for each attribute that they have, and ITEM_ flags.
 * tint   sRGB, and how far the colour moves toward it. */
#define BRN_ITEM_FIELDS(F) F(vec4f, sphere) F(u32, placement) F(u32, surface) F(u32, range) F(u32, tint)

/* A material. `ink` is as a mark's fill, and multiplies the colour. `factors` are metallic, roughness, the normal map's
 * scale and the occlusion's strength, and emissive's w is the alpha cutoff. Each map has two words from `maps` on: its
 * transform, and then its UV set, or -1 for no map. */
#define BRN_SURFACE_FIELDS(F) \
    F(vec4f, color) F(vec4f, emissive) F(vec4f, factors) F(vec2u, ink) F(u32, unlit) F(u32, maps)

/* An indirect draw, which the GPU fills, of these items of its batch. The first of all only counts triangles. */
#define BRN_CALL_FIELDS(F) \
    F(u32, index_count) F(u32, instance_count) F(u32, first_index) F(u32, base_vertex) F(u32, first_instance) \
    F(u32, first_item) F(u32, end_item) F(u32, is_lines)

/* An index is an item's number in its batch, over a vertex's in its page.
 * A cell of the pyramid's first level is PYRAMID_STEP pixels wide, and each later one as many cells.
 * An item that is LATE hides nothing, so it waits for the last phase. PHASE_BLIND stands in for PHASE_GUESS when there
 * is no pyramid yet, and PHASE_ALL for both phases when there will be none. */
#define BRN_SPACE_CONSTANTS(C) \
    C(INDEX_VERTEX_BITS, 14) C(BATCH_ITEMS, 1 << 18) C(BLOCK_ITEMS, 64) C(ITEM_THREADS, 8) \
    C(PYRAMID_STEP, 4) C(PYRAMID_LEVELS, 5) C(PYRAMID_TILE, 8) \
    C(ITEM_COUNT_SHIFT, 13) C(ITEM_ATTRIBUTE_SHIFT, 21) \
    C(ITEM_MIRRORED, 1 << 27) C(ITEM_LINES, 1 << 28) C(ITEM_LATE, 1 << 29) \
    C(PHASE_ALL, 0) C(PHASE_BLIND, 1) C(PHASE_GUESS, 2) C(PHASE_REST, 3) \
    C(SOLID_TEXTURED, 1) C(SOLID_MASKED, 2) C(SOLID_BLENDED, 4) C(SOLID_CUT, 8)
// clang-format on

typedef struct BrnShotUniform {
    BRN_SHOT_FIELDS(BRN_SHARED_FIELD)
} BrnShotUniform;

typedef struct BrnGpuPlacement {
    BRN_PLACEMENT_FIELDS(BRN_SHARED_FIELD)
} BrnGpuPlacement;

typedef struct BrnGpuItem {
    BRN_ITEM_FIELDS(BRN_SHARED_FIELD)
} BrnGpuItem;

typedef struct BrnGpuSurface {
    BRN_SURFACE_FIELDS(BRN_SHARED_FIELD)
} BrnGpuSurface;

typedef struct BrnGpuCall {
    BRN_CALL_FIELDS(BRN_SHARED_FIELD)
} BrnGpuCall;

enum { BRN_SPACE_CONSTANTS(BRN_SHARED_CONSTANT) };

static inline void brn_store4(float out[4], BrnDVec3 xyz, double w) {
    out[0] = (float)xyz.x, out[1] = (float)xyz.y, out[2] = (float)xyz.z, out[3] = (float)w;
}

static inline BrnVec3 brn_item_centre(const BrnGpuPlacement *placement, const BrnGpuItem *item) {
    BrnVec3 at = brn_v3_sub(brn_v3_load(item->sphere), brn_v3_load(placement->anchor));
    return (BrnVec3){brn_v3_dot(brn_v3_load(placement->x), at) + placement->x[3],
                     brn_v3_dot(brn_v3_load(placement->y), at) + placement->y[3],
                     brn_v3_dot(brn_v3_load(placement->z), at) + placement->z[3]};
}

#endif
