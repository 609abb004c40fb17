#include "compile/reduced/sections.h"

/* A vertex within this share of the largest coordinate is on the plane, and counts as above it. Otherwise rounding
 * would decide where a face that lies in the plane is cut. */
static const double ON_PLANE = 0x1p-22;

typedef struct Plane {
    int axis;
    double offset, thickness;
} Plane;

/* Fills in the corners' heights, and returns whether the plane parts them. */
static bool crosses(const Plane *plane, const BrnMeshData *mesh, size_t triangle, double heights[3]) {
    int below = 0;
    for (size_t k = 0; k < 3; k++) {
        double height = brn_corner_position(mesh, 3 * triangle + k)[plane->axis] - plane->offset;
        heights[k] = fabs(height) <= plane->thickness ? 0 : height;
        below += heights[k] < 0;
    }
    return below == 1 || below == 2;
}

BrnCrossSection brn_section_of(BrnWorker *worker, const BrnMeshData *mesh, const BrnExtent *box, int axis) {
    Plane plane = {axis, (box->low[axis] + box->high[axis]) / 2, ON_PLANE * brn_max(-box->low[axis], box->high[axis])};
    uint32_t *triangles = BRN_SCRATCH(worker, uint32_t, mesh->triangle_count), count = 0;
    double heights[3];
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        triangles[count] = t;
        count += crosses(&plane, mesh, t, heights);
    }
    BrnDVec3 *ends = BRN_SCRATCH(worker, BrnDVec3, 2 * (size_t)count), *end = ends;
    uint32_t *indices = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)count);
    for (size_t s = 0; s < count; s++) {
        size_t first = 3 * (size_t)triangles[s];
        crosses(&plane, mesh, triangles[s], heights);
        for (size_t k = 0, previous = 2; k < 3; previous = k++) {
            indices[3 * s + k] = (uint32_t)(2 * s + (k > 0));
            if ((heights[k] < 0) != (heights[previous] < 0))
                *end++ = brn_d3_lerp(brn_d3_load(brn_corner_position(mesh, first + k)),
                                     brn_d3_load(brn_corner_position(mesh, first + previous)),
                                     heights[k] / (heights[k] - heights[previous]));
        }
    }
    BrnCrossSection section = {{.exact = ends, .indices = indices, .triangle_count = count}, NULL, triangles};
    section.tree = count > 0 ? brn_distance_tree(worker, &section.segments) : NULL;
    return section;
}

/* For each segment of `from`, a bound on its distance from `to`. In the worker's scratch. */
static const double *bound_each(BrnWorker *worker, const BrnCrossSection *from, const BrnCrossSection *to,
                                double limit) {
    uint32_t count = from->segments.triangle_count;
    double *highs = BRN_SCRATCH(worker, double, count);
    for (uint32_t s = 0; s < count; s++)
        highs[s] = INFINITY;
    if (from->tree && to->tree)
        brn_distance_each_within(worker, &from->segments, to->tree, limit, highs, BRN_SCRATCH(worker, uint32_t, count));
    return highs;
}

void brn_blame_section(BrnWorker *worker, const BrnCrossSection *source, const BrnCrossSection *own,
                       const BrnMeshData *candidate, double limit, bool *faulty) {
    size_t mark = brn_scratch_mark(worker);
    const double *strays = bound_each(worker, own, source, limit), *misses = bound_each(worker, source, own, limit);
    for (uint32_t s = 0; s < own->segments.triangle_count; s++)
        faulty[own->triangles[s]] |= strays[s] == INFINITY;
    /* What should have given a missing stretch is the surface beside it, which the plane may not cut at all. */
    BrnTriangles surface = brn_triangles_of(candidate);
    const BrnDistanceTree *tree = NULL;
    for (size_t s = 0; s < source->segments.triangle_count; s++) {
        if (misses[s] < INFINITY)
            continue;
        tree = tree ? tree : brn_distance_tree(worker, &surface);
        BrnDVec3 middle = brn_d3_lerp(source->segments.exact[2 * s], source->segments.exact[2 * s + 1], 0.5);
        faulty[brn_distance_nearest(tree, middle, (BrnDVec3){0}, 0).triangle] = true;
    }
    brn_scratch_release(worker, mark);
}
