/* Levers as vectors of six numbers. */
#ifndef BRN_PHYSICS_JOINTS_LEVERS_H
#define BRN_PHYSICS_JOINTS_LEVERS_H

#include "physics/bullet/rows.h"
#include "physics/world/frames.h"

static inline double brn_lever_dot(const BrnLever *a, const BrnLever *b) {
    return brn_d3_dot(a->shift, b->shift) + brn_d3_dot(a->turn, b->turn);
}
static inline BrnLever brn_lever_scale(const BrnLever *a, double s) {
    return (BrnLever){brn_d3_scale(a->shift, s), brn_d3_scale(a->turn, s)};
}
static inline void brn_lever_step(BrnLever *a, const BrnLever *b, double s) {
    *a = (BrnLever){brn_d3_step(a->shift, b->shift, s), brn_d3_step(a->turn, b->turn, s)};
}

#endif
