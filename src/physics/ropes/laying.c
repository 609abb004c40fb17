/* From a description's line to a strand's particles and frames. */
#include "physics/ropes/rope.h"

#define SHORTEST 1e-6 /* Of a segment, in metres. */

static double length_of(const BrnDVec3 *points, int count) {
    double length = 0;
    for (int i = 1; i < count; i++)
        length += brn_d3_distance(points[i - 1], points[i]);
    return length;
}

static void divide_evenly(const BrnDVec3 *points, int count, BrnDVec3 *out, int segments) {
    double whole = length_of(points, count), passed = 0;
    for (int i = 0, from = 0; i < segments; i++) {
        double wanted = whole * i / segments, span = brn_d3_distance(points[from], points[from + 1]);
        while (from + 2 < count && passed + span < wanted) {
            passed += span, from++;
            span = brn_d3_distance(points[from], points[from + 1]);
        }
        out[i] = brn_d3_lerp(points[from], points[from + 1], span > 0 ? (wanted - passed) / span : 0);
    }
    out[segments] = points[count - 1];
}

static BrnDVec3 sagged(const BrnDVec3 *at, int i, int segments, BrnDVec3 sag) {
    double along = (double)i / segments;
    return brn_d3_step(at[i], sag, 4 * along * (1 - along));
}

/* A parabola, whose depth is found by halving. A line that is nearly upright bows sideways. */
static void slacken(const BrnSimulation *sim, BrnDVec3 *at, int segments, double slack) {
    BrnDVec3 chord = brn_d3_unit(brn_d3_sub(at[segments], at[0])), way = brn_d3_negated(sim->up);
    if (fabs(brn_d3_dot(chord, way)) > 0.95)
        way = sim->flat ? (BrnDVec3){-chord.y, chord.x, 0} : brn_d3_across(chord);
    double wanted = length_of(at, segments + 1) * (1 + slack), low = 0, high = 2 * wanted;
    for (int halving = 0; halving < 40; halving++) {
        BrnDVec3 sag = brn_d3_scale(way, (low + high) / 2);
        double length = 0;
        for (int i = 0; i < segments; i++)
            length += brn_d3_distance(sagged(at, i, segments, sag), sagged(at, i + 1, segments, sag));
        *(length < wanted ? &low : &high) = (low + high) / 2;
    }
    for (int i = 1; i < segments; i++)
        at[i] = sagged(at, i, segments, brn_d3_scale(way, low));
}

bool brn_strand_lay(const char *call, const BrnSimulation *sim, const BrnRopeDesc *desc, int strand, BrnDVec3 *out) {
    const BrnDVec3 *points = desc->points + (size_t)strand * (size_t)desc->count;
    for (int i = 0; i < desc->count; i++)
        if (!brn_vector_is_sound(call, sim, points[i], false, "one of points"))
            return false;
    int segments = desc->segments ? desc->segments : desc->count - 1;
    if (desc->segments)
        divide_evenly(points, desc->count, out, segments);
    for (int i = 0; !desc->segments && i < desc->count; i++)
        out[i] = points[i];
    if (desc->slack > 0)
        slacken(sim, out, segments, desc->slack);
    for (int i = 0; i < segments; i++)
        if (!BRN_NEED_IN(call, brn_d3_distance(out[i], out[i + 1]) >= SHORTEST * sim->meter,
                         "segment %d of strand %d has no length", i, strand))
            return false;
    return true;
}

BrnQuat brn_rod_along(BrnQuat frame, BrnDVec3 span, bool flat) {
    if (brn_d3_is_zero(span))
        return frame;
    BrnQuat turn = brn_quat_between(brn_quat_apply(frame, (BrnDVec3){0, 1, 0}), brn_d3_unit(span));
    if (flat && (turn.v.x != 0 || turn.v.y != 0)) /* It doubles back, which could be about any axis. */
        turn = (BrnQuat){{0, 0, 1}, 0};
    return brn_quat_unit(brn_quat_multiply(turn, frame));
}

void brn_rods_lay(BrnRod *rods, const BrnDVec3 *at, int segments, bool flat) {
    BrnQuat before = BRN_QUAT_IDENTITY;
    for (int i = 0; i < segments; i++) {
        BrnDVec3 span = brn_d3_sub(at[i + 1], at[i]);
        BrnQuat frame = brn_rod_along(before, span, flat);
        rods[i] = (BrnRod){frame, i ? brn_quat_multiply(brn_quat_inverse(before), frame) : BRN_QUAT_IDENTITY,
                           .length = brn_d3_length(span)};
        before = frame;
    }
}
