/* Where a ray meets spheres and triangles. They are given less the ray's origin, so that a far site loses nothing. */
#ifndef BRN_STREAM_RAY_H
#define BRN_STREAM_RAY_H

#include "base/vector.h"

#include <burin/package.h>

#include <stdbool.h>

typedef struct BrnRayFrame {
    BrnDVec3 origin, direction, across, up; /* The last three are unit vectors at right angles. */
} BrnRayFrame;

static inline BrnRayFrame brn_ray_frame(const BrnRay *ray) {
    const double *way = ray->direction;
    double length = hypot(hypot(way[0], way[1]), way[2]);
    BrnDVec3 direction = {way[0] / length, way[1] / length, way[2] / length};
    BrnDVec3 across =
        brn_d3_unit(brn_d3_cross(direction, fabs(direction.z) < 0.5 ? (BrnDVec3){0, 0, 1} : (BrnDVec3){1, 0, 0}));
    return (BrnRayFrame){
        {ray->origin[0], ray->origin[1], ray->origin[2]}, direction, across, brn_d3_cross(direction, across)};
}

static inline BrnDVec3 brn_ray_at(const BrnRayFrame *ray, double distance) {
    return brn_d3_add(ray->origin, brn_d3_scale(ray->direction, distance));
}

/* Infinite if it misses, and negative if it starts inside. The margin is for the rounding here. */
static inline double brn_ray_enters(const BrnRayFrame *ray, BrnDVec3 center, double radius) {
    double along = brn_d3_dot(center, ray->direction), reach = radius * (1 + 0x1p-20) + fabs(along) * 0x1p-40;
    double x = brn_d3_dot(center, ray->across), y = brn_d3_dot(center, ray->up), inside = reach * reach - x * x - y * y;
    return inside >= 0 && along + sqrt(inside) >= 0 ? along - sqrt(inside) : INFINITY;
}

static inline bool brn_is_to_one_side(const double x[3]) {
    return (x[0] > 0 && x[1] > 0 && x[2] > 0) || (x[0] < 0 && x[1] < 0 && x[2] < 0);
}

/* Infinite if it misses. Seen along the ray, two triangles on one edge get exactly opposite numbers for it, so no ray
 * slips between them. */
static inline double brn_ray_meets(const BrnRayFrame *ray, const BrnDVec3 corners[3]) {
    double x[3], y[3], weights[3], sum = 0, distance = 0;
    for (int k = 0; k < 3; k++) {
        x[k] = brn_d3_dot(corners[k], ray->across);
        y[k] = brn_d3_dot(corners[k], ray->up);
    }
    if (brn_is_to_one_side(x) || brn_is_to_one_side(y)) /* Seen on edge, its weights would be rounding alone. */
        return INFINITY;
    for (int k = 0; k < 3; k++) {
        sum += weights[k] = x[(k + 1) % 3] * y[(k + 2) % 3] - x[(k + 2) % 3] * y[(k + 1) % 3];
        distance += weights[k] * brn_d3_dot(corners[k], ray->direction);
    }
    if (sum == 0 || weights[0] / sum < 0 || weights[1] / sum < 0 || weights[2] / sum < 0)
        return INFINITY;
    return distance / sum >= 0 ? distance / sum : INFINITY;
}

#endif
