/* The box around a mesh's triangles, by axis number. */
#ifndef BRN_COMPILE_REDUCED_EXTENT_H
#define BRN_COMPILE_REDUCED_EXTENT_H

#include "base/vector.h"

#include <burin/mesh.h>

typedef struct BrnExtent {
    double low[3], high[3];
} BrnExtent;

#define BRN_NO_EXTENT ((BrnExtent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline const float *brn_corner_position(const BrnMeshData *mesh, size_t corner) {
    return mesh->positions + 3 * (size_t)mesh->indices[corner];
}

static inline BrnExtent brn_extent_with(BrnExtent extent, const BrnMeshData *mesh) {
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++)
        for (int axis = 0; axis < 3; axis++) {
            extent.low[axis] = brn_min(extent.low[axis], brn_corner_position(mesh, c)[axis]);
            extent.high[axis] = brn_max(extent.high[axis], brn_corner_position(mesh, c)[axis]);
        }
    return extent;
}

/* The axis counts on past z to x. */
static inline double brn_extent_side(const BrnExtent *extent, int axis) {
    return extent->high[axis % 3] - extent->low[axis % 3];
}

#endif
