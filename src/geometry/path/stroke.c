/* The outline runs along one side of the line and back along the other. It is the sum of a four-sided piece for each
 * step and a wedge for each corner, all wound the same way, so no overlap can cancel into a hole. */
#include "geometry/path/stroke.h"

typedef struct Side {
    const BrnStroke *stroke;
    BrnPolygons *out;
    float reach; /* From the line to either side, for a knot of width 1. */
    bool closed;
} Side;

static inline void put(const Side *side, BrnVec2 at, BrnVec2 direction, float distance) {
    BRN_PUSH(side->out->points, brn_v2_step(at, direction, distance));
}

static inline BrnVec2 left_of(BrnVec2 heading) { return (BrnVec2){heading.y, -heading.x}; }

/* The points strictly between two directions, clockwise and at most half a turn apart, by halving. */
static void put_round(const Side *side, BrnVec2 at, BrnVec2 from, BrnVec2 to, float radius, int depth) {
    BrnVec2 middle = brn_v2_unit(left_of(brn_v2_sub(to, from)), from);
    if (depth == 10 ||
        (radius * (1 - brn_v2_dot(middle, from)) <= side->stroke->tolerance && (depth || brn_v2_dot(from, to) > 0)))
        return;
    put_round(side, at, from, middle, radius, depth + 1);
    put(side, at, middle, radius);
    put_round(side, at, middle, to, radius, depth + 1);
}

/* `room` is how much of the shorter of the two steps this corner may use. */
static inline void put_corner(const Side *side, const BrnKnot *knot, BrnVec2 in, BrnVec2 out, float room) {
    const BrnStroke *stroke = side->stroke;
    float radius = side->reach * knot->width, turn = brn_v2_cross(in, out), sum = 1 + brn_v2_dot(in, out);
    BrnVec2 from = left_of(in), to = left_of(out), miter = brn_v2_add(from, to);
    bool inner = turn < 0 && sum > 1e-6F;
    BrnJoin join = knot->corner ? stroke->join : BRN_JOIN_ROUND;
    bool one_point = inner ? radius * -turn <= room * brn_minf(sum, 1)
                           : radius * (2 - sum) <= 2 * stroke->tolerance * sum && sum > 1.7F;
    if (one_point || (!inner && join == BRN_JOIN_MITER && sum * stroke->miter_limit * stroke->miter_limit >= 2)) {
        put(side, knot->at, miter, radius / sum);
        return;
    }
    put(side, knot->at, from, radius);
    if (inner)
        put(side, knot->at, from, 0);
    else if (join == BRN_JOIN_ROUND)
        put_round(side, knot->at, from, to, radius, 0);
    put(side, knot->at, to, radius);
}

/* From the left side round the end to the right side. */
static void put_cap(const Side *side, const BrnKnot *knot, BrnVec2 heading) {
    BrnVec2 left = left_of(heading), right = brn_v2_right(heading);
    float radius = side->reach * knot->width;
    BrnVec2 end = side->stroke->cap == BRN_CAP_SQUARE ? brn_v2_step(knot->at, heading, radius) : knot->at;
    put(side, end, left, radius);
    if (side->stroke->cap == BRN_CAP_ROUND)
        put_round(side, knot->at, left, right, radius, 0);
    put(side, end, right, radius);
}

static inline BrnVec2 reversed(BrnVec2 a) { return (BrnVec2){-a.x, -a.y}; }

/* The left side of the knots between the two ends, taken forward or backward, and then of a closed contour's seam. */
static void put_side(const Side *side, const BrnKnot *knots, uint32_t count, bool backward) {
    /* Were corners all round a loop to share their steps, their overlaps could cancel every coat at its middle. */
    float share = side->closed ? 0.5F : 1;
    for (uint32_t step = 1; step < count - !side->closed; step++) {
        uint32_t i = step == count - 1 ? step : backward ? count - 1 - step : step;
        const BrnKnot *knot = &knots[i], *next = i == count - 1 ? knots : knot;
        float room = share * brn_minf(knot->distance - knot[-1].distance, next[1].distance - next->distance);
        put_corner(side, knot, backward ? reversed(next->out) : knot->in, backward ? reversed(knot->in) : next->out,
                   room);
    }
}

/* A step that bends more tightly than the ink is wide would turn its piece inside out. It becomes a straight one. */
static void straighten_tight_steps(BrnKnot *knots, uint32_t count, float reach) {
    for (BrnKnot *from = knots, *to = knots + 1; to < knots + count; from++, to++) {
        if (brn_v2_equal(from->out, to->in))
            continue;
        BrnVec2 chord = brn_v2_sub(to->at, from->at);
        float length = brn_v2_length(chord);
        chord = brn_v2_unit(chord, from->out);
        float bend = brn_v2_length(brn_v2_sub(from->out, chord)) + brn_v2_length(brn_v2_sub(to->in, chord));
        if (bend * reach * brn_maxf(from->width, to->width) > length || bend > 1)
            from->out = to->in = chord;
    }
}

static void outline(BrnFlatContour *contour, const BrnStroke *stroke, BrnPolygons *out) {
    BrnKnot *knots = contour->knots.items;
    uint32_t count = contour->knots.count;
    if (!count)
        return;
    Side side = {stroke, out, stroke->width / 2, contour->closed};
    straighten_tight_steps(knots, count, side.reach);
    put_side(&side, knots, count, false);
    if (contour->closed)
        brn_polygons_close(out);
    else
        put_cap(&side, &knots[count - 1], knots[count - 1].in);
    put_side(&side, knots, count, true);
    if (!contour->closed)
        put_cap(&side, knots, reversed(knots->out));
    brn_polygons_close(out);
}

/* Multiplies the widths by the profile, with a knot wherever the profile has a value. */
static bool apply_profile(BrnFlatContour *contour, const BrnStroke *stroke, BrnFlatContour *spare) {
    const BrnKnot *knots = contour->knots.items;
    uint32_t last = stroke->profile_count - 1, next = 1;
    float spacing = BRN_LAST(contour->knots).distance / (float)last;
    BRN_EMPTY(spare->knots);
    for (uint32_t i = 0; i < contour->knots.count; i++) {
        for (; i && next < last && (float)next * spacing <= knots[i].distance; next++) {
            float distance = (float)next * spacing;
            if (brn_minf(distance - knots[i - 1].distance, knots[i].distance - distance) > spacing / 64)
                BRN_PUSH(spare->knots, brn_knot_between(&knots[i - 1], distance));
        }
        BRN_PUSH(spare->knots, knots[i]);
    }
    for (uint32_t i = 0; i < spare->knots.count; i++) {
        float place = spacing > 0 ? spare->knots.items[i].distance / spacing : 0;
        uint32_t k = (uint32_t)brn_minf(place, (float)(last - 1));
        spare->knots.items[i].width *=
            stroke->profile[k] + (stroke->profile[k + 1] - stroke->profile[k]) * (place - (float)k);
    }
    BrnFlatContour plain = *contour;
    contour->knots = spare->knots;
    spare->knots = plain.knots;
    return !contour->knots.failed;
}

/* Adds the contour's knots between two distances, moved on by `lap`. *at is a knot that is not past `from`. */
static void add_stretch(BrnFlatContour *dash, const BrnFlatContour *contour, uint32_t *at, float from, float to,
                        float lap) {
    const BrnKnot *knots = contour->knots.items;
    uint32_t last_step = contour->knots.count - 2, start = dash->knots.count;
    while (*at < last_step && knots[*at + 1].distance <= from)
        ++*at;
    BrnKnot first = brn_knot_between(&knots[*at], from);
    if (start) { /* It carries on over a closed contour's seam. */
        BRN_LAST(dash->knots).out = first.out;
        BRN_LAST(dash->knots).corner = true;
    } else {
        BRN_PUSH(dash->knots, first);
    }
    for (; *at < last_step && knots[*at + 1].distance < to; ++*at)
        BRN_PUSH(dash->knots, knots[*at + 1]);
    if (to > from)
        BRN_PUSH(dash->knots, brn_knot_between(&knots[*at], to));
    for (uint32_t i = start; i < dash->knots.count; i++)
        dash->knots.items[i].distance += lap;
}

static bool outline_dashes(BrnFlatContour *dash, BrnFlatContour *contour, const BrnStroke *stroke, BrnPolygons *out) {
    double period = 0, length = BRN_LAST(contour->knots).distance;
    for (uint32_t i = 0; i < stroke->dash_count; i++)
        period += stroke->dashes[i];
    if (length / period * stroke->dash_count > 2.0 * BRN_MOST_DASHES_IN_CONTOUR)
        return false;
    double start = -(stroke->dash_offset - period * floor(stroke->dash_offset / period));
    float opening = 0; /* The end of a dash that covers a closed contour's start. It waits to be joined to the last. */
    uint32_t at = 0;
    BRN_EMPTY(dash->knots);
    for (uint32_t i = 0; start < length; i = (i + 2) % stroke->dash_count) {
        double end = start + stroke->dashes[i];
        if (start <= 0 && end >= length) {
            outline(contour, stroke, out);
            return true;
        }
        if (contour->closed && start <= 0 && end > 0) {
            opening = (float)end;
        } else if (end > 0 || start == 0) {
            add_stretch(dash, contour, &at, (float)brn_max(start, 0), (float)brn_min(end, length), 0);
            if (end >= length)
                break;
            outline(dash, stroke, out);
            dash->knots.count = 0;
        }
        start = end + stroke->dashes[i + 1];
    }
    at = 0;
    if (opening > 0)
        add_stretch(dash, contour, &at, 0, opening, (float)length);
    outline(dash, stroke, out);
    return !dash->knots.failed;
}

bool brn_stroke_contour(BrnStroker *stroker, BrnFlatContour *contour, const BrnStroke *stroke, BrnPolygons *out) {
    if (!contour->knots.count || contour->knots.failed)
        return !contour->knots.failed;
    if (stroke->profile_count && !apply_profile(contour, stroke, &stroker->profiled))
        return false;
    if (stroke->dash_count && contour->knots.count > 1)
        return outline_dashes(&stroker->dash, contour, stroke, out);
    outline(contour, stroke, out);
    return true;
}

void brn_stroker_free(BrnStroker *stroker) {
    free(stroker->dash.knots.items);
    free(stroker->profiled.knots.items);
}
