/* Frames that move and turn but do not scale, and rotations as quaternions. */
#ifndef BRN_PHYSICS_WORLD_FRAMES_H
#define BRN_PHYSICS_WORLD_FRAMES_H

#include "base/matrix.h"
#include "base/trig.h"

#include <stdbool.h>

typedef struct BrnQuat {
    BrnDVec3 v;
    double w;
} BrnQuat;

#define BRN_QUAT_IDENTITY ((BrnQuat){.w = 1})

static inline double brn_clamped(double value, double low, double high) { return brn_min(brn_max(value, low), high); }
static inline double brn_angle_of(double y, double x) { return 2 * M_PI * brn_atan2_turns(y, x); }
static inline double brn_sine_of(double angle) { return brn_sin_turns(angle / (2 * M_PI)); }
static inline double brn_cosine_of(double angle) { return brn_cos_turns(angle / (2 * M_PI)); }

static inline BrnDVec3 brn_d3_step(BrnDVec3 a, BrnDVec3 b, double s) { return brn_d3_add(a, brn_d3_scale(b, s)); }
static inline BrnDVec3 brn_d3_times(BrnDVec3 a, BrnDVec3 b) { return (BrnDVec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline BrnDVec3 brn_d3_negated(BrnDVec3 a) { return brn_d3_scale(a, -1); }
static inline bool brn_d3_is_zero(BrnDVec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }

/* Applies `inner` first. */
static inline BrnQuat brn_quat_multiply(BrnQuat outer, BrnQuat inner) {
    return (BrnQuat){brn_d3_step(brn_d3_step(brn_d3_cross(outer.v, inner.v), inner.v, outer.w), outer.v, inner.w),
                     outer.w * inner.w - brn_d3_dot(outer.v, inner.v)};
}
static inline BrnQuat brn_quat_inverse(BrnQuat q) { return (BrnQuat){brn_d3_negated(q.v), q.w}; }
static inline BrnQuat brn_quat_unit(BrnQuat q) {
    double scale = 1 / sqrt(brn_d3_dot(q.v, q.v) + q.w * q.w);
    return (BrnQuat){brn_d3_scale(q.v, scale), q.w * scale};
}
static inline BrnDVec3 brn_quat_apply(BrnQuat q, BrnDVec3 p) {
    BrnDVec3 twice = brn_d3_scale(brn_d3_cross(q.v, p), 2);
    return brn_d3_add(brn_d3_step(p, twice, q.w), brn_d3_cross(q.v, twice));
}

BrnQuat brn_quat_of_turn(BrnDVec3 turn);
BrnDVec3 brn_quat_turn(BrnQuat q); /* By the shorter way. */
BrnQuat brn_quat_of_frame(const BrnMatrix *frame);
BrnQuat brn_quat_between(BrnDVec3 from, BrnDVec3 to); /* The least that takes one unit vector to the other. */
BrnDVec3 brn_d3_across(BrnDVec3 unit);                /* A unit vector at right angles to it. */

BrnMatrix brn_frame_of_quat(BrnDVec3 at, BrnQuat q);
static inline BrnMatrix brn_frame_at(BrnDVec3 at, BrnDVec3 turn) {
    return brn_frame_of_quat(at, brn_quat_of_turn(turn));
}
static inline BrnDVec3 brn_frame_local(const BrnMatrix *frame, BrnDVec3 point) {
    return brn_matrix_along_axes(frame, brn_d3_sub(point, frame->translation));
}
static inline bool brn_frames_are_equal(const BrnMatrix *a, const BrnMatrix *b) {
    return brn_d3_is_zero(brn_d3_sub(a->translation, b->translation)) && brn_d3_is_zero(brn_d3_sub(a->x, b->x)) &&
           brn_d3_is_zero(brn_d3_sub(a->y, b->y)) && brn_d3_is_zero(brn_d3_sub(a->z, b->z));
}
BrnMatrix brn_frame_inverse(const BrnMatrix *frame);
/* The turn, about the world's axes, that takes the first to the second. */
BrnDVec3 brn_frame_turn_to(const BrnMatrix *from, const BrnMatrix *to);
BrnMatrix brn_frame_moved(const BrnMatrix *frame, BrnDVec3 shift, BrnDVec3 turn); /* It turns about its own origin. */
BrnMatrix brn_frame_blend(const BrnMatrix *from, const BrnMatrix *to, double share);

typedef struct BrnBox3 {
    BrnDVec3 low, high;
} BrnBox3;

#define BRN_BOX3_EMPTY ((BrnBox3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline BrnBox3 brn_box3_add(BrnBox3 box, BrnDVec3 p) {
    return (BrnBox3){brn_d3_min(box.low, p), brn_d3_max(box.high, p)};
}
static inline BrnBox3 brn_box3_join(BrnBox3 a, BrnBox3 b) {
    return (BrnBox3){brn_d3_min(a.low, b.low), brn_d3_max(a.high, b.high)};
}
static inline BrnBox3 brn_box3_grow(BrnBox3 box, double by) {
    return (BrnBox3){brn_d3_sub(box.low, (BrnDVec3){by, by, by}), brn_d3_add(box.high, (BrnDVec3){by, by, by})};
}
static inline bool brn_box3_meets(BrnBox3 a, BrnBox3 b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}
static inline BrnBox3 brn_box3_placed(BrnBox3 box, const BrnMatrix *frame) {
    brn_matrix_box(frame, &box.low, &box.high);
    return box;
}

#endif
