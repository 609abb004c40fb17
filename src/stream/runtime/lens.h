/* What a view sees of a sphere, and how large a length within it can look. */
#ifndef BRN_STREAM_RUNTIME_LENS_H
#define BRN_STREAM_RUNTIME_LENS_H

#include "base/vector.h"
#include "package/format.h"

#include <burin/stream.h>

typedef struct BrnLens {
    BrnDVec3 eye, axes[3]; /* Right, up and forward. */
    bool orthographic;
    double half[2];   /* Of the picture's width and height: at unit depth, or for an orthographic view, at any. */
    double secant[2]; /* Of the angles to its sides. */
    double corner;    /* The tangent of the angle to its corner. */
    double pixels;    /* To a unit of `half`. */
    double near, box_distance;
    double admit_px, replace_px;
} BrnLens;

BrnStatus brn_lens_make(const BrnStreamView *view, const BrnRoot *root, BrnLens *out, BrnError *err);

/* From an object's coordinates to the lens's. */
typedef struct BrnPose {
    BrnDVec3 rows[3], origin;
    double stretch;
} BrnPose;

BrnPose brn_lens_pose(const BrnLens *lens, const double matrix[12], double stretch);

static inline BrnDVec3 brn_pose_centre(const BrnPose *pose, const BrnClusterBounds *bounds) {
    BrnDVec3 at = brn_d3_load(bounds->center);
    return brn_d3_add(pose->origin, (BrnDVec3){brn_d3_dot(pose->rows[0], at), brn_d3_dot(pose->rows[1], at),
                                               brn_d3_dot(pose->rows[2], at)});
}

/* The most pixels that a unit of the object's length covers anywhere in view within the sphere. 0 if none of it is in
 * view. `error` is the finite one of what is drawn there. */
static inline double brn_lens_magnifies(const BrnLens *lens, const BrnPose *pose, const BrnClusterBounds *bounds,
                                        double error) {
    BrnDVec3 at = brn_pose_centre(pose, bounds);
    double radius = bounds->radius * pose->stretch, depth = lens->orthographic ? 1 : at.z;
    if (fabs(at.x) - lens->half[0] * depth > radius * lens->secant[0] ||
        fabs(at.y) - lens->half[1] * depth > radius * lens->secant[1])
        return 0;
    if (lens->orthographic)
        return lens->pixels * pose->stretch;
    if (at.z + radius < lens->near)
        return 0;
    /* At depth z and an angle a from the axis, a length grows by 1 / (z cos a). Both terms bound that over the sphere.
     */
    double aside = sqrt(at.x * at.x + at.y * at.y), nearest_depth = brn_max(at.z - radius, lens->near);
    double tangent = brn_min((aside + radius) / nearest_depth, lens->corner), secant_squared = 1 + tangent * tangent;
    /* Nested spheres outgrow the model near the root. No surface is nearer than the model's box, less its error. */
    double distance = brn_max(sqrt(aside * aside + at.z * at.z) - radius, lens->box_distance - error * pose->stretch);
    return lens->pixels * pose->stretch *
           brn_min(sqrt(secant_squared) / nearest_depth, secant_squared / brn_max(distance, lens->near));
}

#endif
