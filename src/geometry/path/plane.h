/* Vectors, boxes and affine maps in two dimensions. */
#ifndef BRN_GEOMETRY_PATH_PLANE_H
#define BRN_GEOMETRY_PATH_PLANE_H

#include "base/trig.h"
#include "base/vector.h"

#include <burin/sketch/path.h>

static inline BrnVec2 brn_v2_add(BrnVec2 a, BrnVec2 b) { return (BrnVec2){a.x + b.x, a.y + b.y}; }
static inline BrnVec2 brn_v2_sub(BrnVec2 a, BrnVec2 b) { return (BrnVec2){a.x - b.x, a.y - b.y}; }
static inline BrnVec2 brn_v2_scale(BrnVec2 a, float s) { return (BrnVec2){a.x * s, a.y * s}; }
static inline BrnVec2 brn_v2_step(BrnVec2 a, BrnVec2 b, float s) { return (BrnVec2){a.x + b.x * s, a.y + b.y * s}; }
static inline BrnVec2 brn_v2_lerp(BrnVec2 a, BrnVec2 b, float t) { return brn_v2_step(a, brn_v2_sub(b, a), t); }
static inline float brn_v2_dot(BrnVec2 a, BrnVec2 b) { return a.x * b.x + a.y * b.y; }
static inline float brn_v2_cross(BrnVec2 a, BrnVec2 b) { return a.x * b.y - a.y * b.x; }
static inline float brn_v2_length(BrnVec2 a) { return sqrtf(brn_v2_dot(a, a)); }
static inline bool brn_v2_equal(BrnVec2 a, BrnVec2 b) { return a.x == b.x && a.y == b.y; }
/* A quarter turn from +x toward +y: clockwise on the canvas. */
static inline BrnVec2 brn_v2_right(BrnVec2 a) { return (BrnVec2){-a.y, a.x}; }
/* Turned by the angle of the unit vector `by`. */
static inline BrnVec2 brn_v2_turn(BrnVec2 a, BrnVec2 by) {
    return brn_v2_step(brn_v2_scale(a, by.x), brn_v2_right(a), by.y);
}

/* `otherwise` for a vector without a direction. */
static inline BrnVec2 brn_v2_unit(BrnVec2 a, BrnVec2 otherwise) {
    float length = brn_v2_length(a);
    return length > 0 ? (BrnVec2){a.x / length, a.y / length} : otherwise;
}

static inline BrnVec2 brn_v2_at_turns(double turns) {
    return (BrnVec2){(float)brn_cos_turns(turns), (float)brn_sin_turns(turns)};
}

/* Turns of a sketch's own float for a turn, so that its quarters are exact. */
static inline double brn_turns(float radians) { return (double)radians / (float)(2 * M_PI); }

typedef struct BrnBox2 {
    BrnVec2 low, high;
} BrnBox2;

#define BRN_BOX2_EMPTY ((BrnBox2){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define BRN_BOX2_ALL ((BrnBox2){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline BrnBox2 brn_box2_join(BrnBox2 a, BrnBox2 b) {
    return (BrnBox2){{brn_minf(a.low.x, b.low.x), brn_minf(a.low.y, b.low.y)},
                     {brn_maxf(a.high.x, b.high.x), brn_maxf(a.high.y, b.high.y)}};
}
static inline BrnBox2 brn_box2_meet(BrnBox2 a, BrnBox2 b) {
    return (BrnBox2){{brn_maxf(a.low.x, b.low.x), brn_maxf(a.low.y, b.low.y)},
                     {brn_minf(a.high.x, b.high.x), brn_minf(a.high.y, b.high.y)}};
}
static inline BrnBox2 brn_box2_add(BrnBox2 box, BrnVec2 p) { return brn_box2_join(box, (BrnBox2){p, p}); }
static inline BrnBox2 brn_box2_grow(BrnBox2 box, float by) {
    return (BrnBox2){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}
static inline bool brn_box2_has_area(BrnBox2 box) { return box.low.x < box.high.x && box.low.y < box.high.y; }

#define BRN_AFFINE_IDENTITY ((BrnAffine){.a = 1, .d = 1})

static inline BrnVec2 brn_affine_apply(BrnAffine m, BrnVec2 p) {
    return (BrnVec2){m.a * p.x + m.c * p.y + m.tx, m.b * p.x + m.d * p.y + m.ty};
}

/* Applies `inner` first. */
static inline BrnAffine brn_affine_compose(BrnAffine outer, BrnAffine inner) {
    BrnVec2 origin = brn_affine_apply(outer, (BrnVec2){inner.tx, inner.ty});
    return (BrnAffine){outer.a * inner.a + outer.c * inner.b,
                       outer.b * inner.a + outer.d * inner.b,
                       outer.a * inner.c + outer.c * inner.d,
                       outer.b * inner.c + outer.d * inner.d,
                       origin.x,
                       origin.y};
}

/* Takes the origin to `origin` and +x to `axis`, without changing shapes. */
static inline BrnAffine brn_affine_frame(BrnVec2 origin, BrnVec2 axis) {
    return (BrnAffine){axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}

static inline BrnAffine brn_affine_scaled(BrnAffine m, float s) {
    return (BrnAffine){m.a * s, m.b * s, m.c * s, m.d * s, m.tx * s, m.ty * s};
}

/* All zero for a map that has no inverse. */
static inline BrnAffine brn_affine_inverse(BrnAffine m) {
    double determinant = (double)m.a * m.d - (double)m.b * m.c, s = determinant != 0 ? 1 / determinant : 0;
    return (BrnAffine){(float)(m.d * s),
                       (float)(-m.b * s),
                       (float)(-m.c * s),
                       (float)(m.a * s),
                       (float)(((double)m.c * m.ty - (double)m.d * m.tx) * s),
                       (float)(((double)m.b * m.tx - (double)m.a * m.ty) * s)};
}

/* The least (x) and the most (y) by which the map stretches any direction. */
static inline BrnVec2 brn_affine_stretch(BrnAffine m) {
    float turning = brn_v2_length((BrnVec2){m.a + m.d, m.b - m.c}) / 2;
    float mirroring = brn_v2_length((BrnVec2){m.a - m.d, m.b + m.c}) / 2;
    return (BrnVec2){fabsf(turning - mirroring), turning + mirroring};
}

/* A box without bounds stays so. */
static inline BrnBox2 brn_affine_box(BrnAffine m, BrnBox2 box) {
    if (!isfinite(box.high.x - box.low.x + box.high.y - box.low.y))
        return box;
    BrnBox2 out = BRN_BOX2_EMPTY;
    for (int i = 0; i < 4; i++)
        out = brn_box2_add(
            out, brn_affine_apply(m, (BrnVec2){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y}));
    return out;
}

#endif
