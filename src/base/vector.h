/* Three-component vectors: BrnVec3 in floats (brn_v3_*) and BrnDVec3 in doubles (brn_d3_*). */
#ifndef BRN_BASE_VECTOR_H
#define BRN_BASE_VECTOR_H

#include <burin/vector.h>

#include <math.h>

/* min and max are comparisons, which compile to one instruction where fmin and fmax are calls. */
#define BRN_DEFINE_VECTOR(Vec, Real, name, suffix)                                                                     \
    static inline Real brn_min##suffix(Real a, Real b) { return a < b ? a : b; }                                       \
    static inline Real brn_max##suffix(Real a, Real b) { return a > b ? a : b; }                                       \
    static inline Vec name##_load(const float *p) { return (Vec){p[0], p[1], p[2]}; }                                  \
    static inline Vec name##_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }                      \
    static inline Vec name##_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }                      \
    static inline Vec name##_scale(Vec a, Real s) { return (Vec){a.x * s, a.y * s, a.z * s}; }                         \
    static inline Real name##_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }                          \
    static inline Real name##_length(Vec a) { return sqrt##suffix(name##_dot(a, a)); }                                 \
    static inline Real name##_distance(Vec a, Vec b) { return name##_length(name##_sub(a, b)); }                       \
    static inline Vec name##_lerp(Vec a, Vec b, Real t) { return name##_add(a, name##_scale(name##_sub(b, a), t)); }   \
    static inline Vec name##_cross(Vec a, Vec b) {                                                                     \
        return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};                             \
    }                                                                                                                  \
    /* Twice the area, along the normal. */                                                                            \
    static inline Vec name##_face(Vec a, Vec b, Vec c) { return name##_cross(name##_sub(b, a), name##_sub(c, a)); }    \
    /* Zero stays zero. */                                                                                             \
    static inline Vec name##_unit(Vec a) {                                                                             \
        Real length = name##_length(a);                                                                                \
        return length > 0 ? name##_scale(a, 1 / length) : a;                                                           \
    }                                                                                                                  \
    static inline Vec name##_min(Vec a, Vec b) {                                                                       \
        return (Vec){brn_min##suffix(a.x, b.x), brn_min##suffix(a.y, b.y), brn_min##suffix(a.z, b.z)};                 \
    }                                                                                                                  \
    static inline Vec name##_max(Vec a, Vec b) {                                                                       \
        return (Vec){brn_max##suffix(a.x, b.x), brn_max##suffix(a.y, b.y), brn_max##suffix(a.z, b.z)};                 \
    }

BRN_DEFINE_VECTOR(BrnVec3, float, brn_v3, f)
BRN_DEFINE_VECTOR(BrnDVec3, double, brn_d3, )

static inline double brn_along(BrnDVec3 point, int axis) { return axis == 0 ? point.x : axis == 1 ? point.y : point.z; }
static inline BrnDVec3 brn_with_along(BrnDVec3 point, int axis, double value) {
    return (BrnDVec3){axis == 0 ? value : point.x, axis == 1 ? value : point.y, axis == 2 ? value : point.z};
}

static inline BrnDVec3 brn_d3_from(BrnVec3 a) { return (BrnDVec3){a.x, a.y, a.z}; }
static inline BrnVec3 brn_v3_from(BrnDVec3 a) { return (BrnVec3){(float)a.x, (float)a.y, (float)a.z}; }

/* The least float that is not below x. Bounds are narrowed with this. */
static inline float brn_round_up(double x) {
    float near = (float)x;
    return (double)near < x ? nextafterf(near, INFINITY) : near;
}

#endif
