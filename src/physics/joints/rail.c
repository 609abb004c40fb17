/* Each span is a cubic that leaves a point as the circle through it and its neighbours does, so points on a circle
 * give that circle however they are spaced. Marks along it hold the distance so far, and a normal that has been carried
 * from the start by the least turning, which does not flip where the rail stands on end. */
#include "physics/joints/rail.h"

enum { MARKS_IN_SPAN = 8, FOLLOWING_ROUNDS = 4 };

typedef struct BrnRailMark {
    double distance;
    BrnDVec3 at, along, normal;
} Mark;

typedef struct Cubic {
    BrnDVec3 c0, c1, c2, c3;
} Cubic;

static BrnDVec3 point_at(const BrnRail *rail, int index) {
    int count = (int)rail->points.count;
    return rail->points.items[(index + count) % count];
}

static BrnDVec3 chord(const BrnRail *rail, int span) {
    return brn_d3_sub(point_at(rail, span + 1), point_at(rail, span));
}

static BrnDVec3 inner_heading(const BrnRail *rail, int index) {
    BrnDVec3 before = chord(rail, index - 1), after = chord(rail, index);
    double ratio = brn_d3_dot(before, before) / brn_d3_dot(after, after);
    BrnDVec3 heading = brn_d3_step(before, after, ratio);
    return brn_d3_length(heading) > 1e-9 * brn_d3_length(before) ? brn_d3_unit(heading)
                                                                 : brn_d3_across(brn_d3_unit(before));
}

static BrnDVec3 heading_at(const BrnRail *rail, int index) {
    int last = (int)rail->points.count - 1;
    if (rail->closed || (index > 0 && index < last))
        return inner_heading(rail, index);
    BrnDVec3 straight = brn_d3_unit(chord(rail, index == 0 ? 0 : last - 1));
    if (last == 1)
        return straight;
    /* An end keeps to its neighbour's circle, unless a sharp corner would make that a great bulge. */
    BrnDVec3 inner = inner_heading(rail, index == 0 ? 1 : last - 1);
    double cosine = brn_d3_dot(inner, straight);
    return cosine > 0.7 ? brn_d3_step(brn_d3_negated(inner), straight, 2 * cosine) : straight;
}

static Cubic cubic_paced(BrnDVec3 start, BrnDVec3 end, BrnDVec3 leaving, BrnDVec3 arriving, double pace) {
    BrnDVec3 across = brn_d3_sub(end, start);
    BrnDVec3 first = brn_d3_scale(leaving, pace), both = brn_d3_step(first, arriving, pace);
    return (Cubic){start, first, brn_d3_sub(brn_d3_scale(across, 3), brn_d3_add(both, first)),
                   brn_d3_step(both, across, -2)};
}

/* The pace at its ends is what brings a cubic closest to an arc. */
static Cubic cubic_of(BrnDVec3 start, BrnDVec3 end, BrnDVec3 leaving, BrnDVec3 arriving) {
    double half_cosine = brn_d3_length(brn_d3_add(leaving, arriving)) / 2;
    return cubic_paced(start, end, leaving, arriving, 2 * brn_d3_distance(start, end) / (1 + half_cosine));
}

static BrnDVec3 cubic_point(const Cubic *c, double t) {
    return brn_d3_step(c->c0, brn_d3_step(c->c1, brn_d3_step(c->c2, c->c3, t), t), t);
}
static BrnDVec3 cubic_slope(const Cubic *c, double t) {
    return brn_d3_step(c->c1, brn_d3_step(c->c2, c->c3, 1.5 * t), 2 * t);
}

static double cubic_length(const Cubic *c, double from, double to) {
    double middle = (from + to) / 2, aside = (to - from) / 2 * sqrt(0.6); /* Gauss's three points. */
    return (to - from) / 18 *
           (8 * brn_d3_length(cubic_slope(c, middle)) +
            5 * (brn_d3_length(cubic_slope(c, middle - aside)) + brn_d3_length(cubic_slope(c, middle + aside))));
}

static BrnDVec3 carried_normal(const BrnRail *rail, const Mark *from, BrnDVec3 along) {
    if (rail->flat)
        return brn_d3_across(along);
    BrnDVec3 normal = brn_quat_apply(brn_quat_between(from->along, along), from->normal);
    return brn_d3_unit(brn_d3_step(normal, along, -brn_d3_dot(normal, along)));
}

bool brn_rail_lay(BrnRail *rail, bool flat) {
    int spans = (int)rail->points.count - !rail->closed;
    rail->flat = flat;
    rail->mark_count = spans * MARKS_IN_SPAN + 1;
    rail->marks = malloc((size_t)rail->mark_count * sizeof(Mark));
    if (!rail->marks)
        return false;
    Mark *mark = rail->marks;
    BrnDVec3 leaving = heading_at(rail, 0);
    *mark = (Mark){.at = point_at(rail, 0), .along = leaving, .normal = brn_d3_across(leaving)};
    for (int span = 0; span < spans; span++) {
        BrnDVec3 arriving = heading_at(rail, span + 1);
        Cubic cubic = cubic_of(point_at(rail, span), point_at(rail, span + 1), leaving, arriving);
        for (int i = 1; i <= MARKS_IN_SPAN; i++, mark++) {
            double from = (i - 1.0) / MARKS_IN_SPAN, to = (double)i / MARKS_IN_SPAN;
            BrnDVec3 slope = cubic_slope(&cubic, to), along = brn_d3_is_zero(slope) ? mark->along : brn_d3_unit(slope);
            mark[1] = (Mark){.distance = mark->distance + cubic_length(&cubic, from, to),
                             .at = cubic_point(&cubic, to),
                             .along = along,
                             .normal = carried_normal(rail, mark, along)};
        }
        leaving = arriving;
    }
    rail->length = mark->distance;
    if (rail->closed && !flat) {
        BrnDVec3 first = rail->marks->normal;
        double sine = brn_d3_dot(brn_d3_cross(mark->normal, first), mark->along);
        rail->roll = brn_angle_of(sine, brn_d3_dot(mark->normal, first)) / rail->length;
    }
    return true;
}

void brn_rail_free(BrnRail *rail) {
    free(rail->points.items);
    free(rail->marks);
}

static const Mark *mark_before(const BrnRail *rail, double distance) {
    int low = 0, high = rail->mark_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(rail->marks[middle].distance <= distance ? &low : &high) = middle;
    }
    return &rail->marks[low];
}

BrnRailPlace brn_rail_at(const BrnRail *rail, double distance) {
    if (rail->closed)
        distance -= rail->length * floor(distance / rail->length);
    double inside = brn_clamped(distance, 0, rail->length);
    const Mark *mark = mark_before(rail, inside);
    /* Between marks a cubic that leaves and arrives at unit pace keeps that pace closely. */
    double gap = brn_max(mark[1].distance - mark->distance, 1e-300), t = (inside - mark->distance) / gap;
    Cubic cubic = cubic_paced(mark->at, mark[1].at, mark->along, mark[1].along, gap);
    BrnDVec3 slope = cubic_slope(&cubic, t);
    double pace = brn_d3_length(slope);
    BrnDVec3 along = pace > 0 ? brn_d3_scale(slope, 1 / pace) : mark->along, turning = {0};
    if (distance == inside && pace > 0)
        turning = brn_d3_scale(brn_d3_cross(along, brn_d3_step(cubic.c2, cubic.c3, 3 * t)), 2 / (pace * pace));
    BrnDVec3 normal = carried_normal(rail, mark, along);
    if (rail->roll != 0)
        normal = brn_quat_apply(brn_quat_of_turn(brn_d3_scale(along, rail->roll * inside)), normal);
    BrnDVec3 at = brn_d3_step(cubic_point(&cubic, t), along, distance - inside);
    return (BrnRailPlace){{along, normal, brn_d3_cross(along, normal), at}, brn_d3_step(turning, along, rail->roll)};
}

BrnRailPlace brn_rail_follow(const BrnRail *rail, BrnDVec3 point, double *distance) {
    for (int round = 0;; round++) {
        BrnRailPlace place = brn_rail_at(rail, *distance);
        BrnDVec3 off = brn_d3_sub(point, place.frame.translation);
        double ahead = brn_d3_dot(off, place.frame.x);
        if (round == FOLLOWING_ROUNDS || fabs(ahead) < 1e-9 * rail->length)
            return place;
        /* Newton's step, which far outside a bend would otherwise overshoot. */
        *distance += ahead / brn_max(1 - brn_d3_dot(off, brn_d3_cross(place.turning, place.frame.x)), 1);
    }
}

double brn_rail_nearest(const BrnRail *rail, BrnDVec3 point) {
    double distance = 0, least = INFINITY;
    for (const Mark *mark = rail->marks; mark < rail->marks + rail->mark_count - 1; mark++) {
        BrnDVec3 piece = brn_d3_sub(mark[1].at, mark->at), off = brn_d3_sub(point, mark->at);
        double share = brn_clamped(brn_d3_dot(off, piece) / brn_d3_dot(piece, piece), 0, 1);
        double away = brn_d3_distance(off, brn_d3_scale(piece, share));
        if (away < least - 1e-9 * rail->length)
            least = away, distance = mark->distance + share * (mark[1].distance - mark->distance);
    }
    brn_rail_follow(rail, point, &distance);
    return rail->closed ? distance : brn_clamped(distance, 0, rail->length);
}
