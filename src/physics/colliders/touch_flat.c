/* Contacts in a plane, by separating axes. A piece is a ring of discs, which for a polygon have no radius. An axis that
 * the whole outline could not have as a normal comes from a seam, and is passed over, so nothing catches on one. */
#include "physics/colliders/touch.h"

typedef struct Ring {
    BrnPolygonCorner corners[BRN_MAX_POLYGON_CORNERS];
    double radii[2]; /* Of the even and the odd corners. */
    int count;
    bool is_round;
} Ring;

static double dot(BrnDVec3 a, BrnDVec3 b) { return a.x * b.x + a.y * b.y; }
static BrnDVec3 turned(const BrnMatrix *frame, BrnDVec3 v) {
    return brn_xy(frame->x.x * v.x + frame->y.x * v.y, frame->x.y * v.x + frame->y.y * v.y);
}
static BrnDVec3 placed_at(const BrnMatrix *frame, BrnDVec3 point) {
    return brn_d3_add(turned(frame, point), brn_xy(frame->translation.x, frame->translation.y));
}

static void place(Ring *ring, BrnPlacedPiece placed) {
    const BrnFormPiece *piece = placed.piece;
    const BrnMatrix *frame = placed.frame;
    ring->radii[0] = piece->radii[0], ring->radii[1] = piece->radii[1];
    ring->is_round = piece->kind == BRN_PIECE_ROUND;
    ring->count = !ring->is_round ? piece->corner_count : brn_piece_is_ball(piece) ? 1 : 2;
    for (int i = 0; i < piece->corner_count; i++) {
        const BrnPolygonCorner *from = &piece->corners[i];
        ring->corners[i] = (BrnPolygonCorner){placed_at(frame, from->at),
                                              turned(frame, from->normal),
                                              {turned(frame, from->onward[0]), turned(frame, from->onward[1])},
                                              from->is_seam};
    }
    if (!ring->is_round)
        return;
    double sine =
        piece->radii[0] != piece->radii[1] ? (piece->radii[0] - piece->radii[1]) / brn_piece_length(piece) : 0;
    BrnDVec3 axis = turned(frame, piece->axis);
    for (int end = 0; end < ring->count; end++) {
        double cosine = (end ? -1 : 1) * sqrt(brn_max(1 - sine * sine, 0));
        ring->corners[end] = (BrnPolygonCorner){placed_at(frame, piece->ends[end]),
                                                brn_d3_step(brn_d3_scale(axis, sine), brn_xy(axis.y, -axis.x), cosine),
                                                {turned(frame, piece->onward[end])},
                                                false};
    }
}

static BrnDVec3 rim(const Ring *ring, int corner, BrnDVec3 way) {
    return brn_d3_step(ring->corners[corner].at, way, ring->radii[corner & 1]);
}

static int furthest(const Ring *ring, BrnDVec3 way, double *extent) {
    int best = 0;
    *extent = -INFINITY;
    for (int i = 0; i < ring->count; i++) {
        double along = dot(ring->corners[i].at, way) + ring->radii[i & 1];
        if (along > *extent)
            *extent = along, best = i;
    }
    return best;
}

static bool may_face(const Ring *ring, int corner, BrnDVec3 way) {
    return dot(ring->corners[corner].onward[0], way) < 0.005 && dot(ring->corners[corner].onward[1], way) < 0.005;
}

typedef struct Axis {
    const Ring *own, *other; /* It leaves the first, */
    int corner, met;         /* from this corner or side, toward that corner. */
    bool is_side;
    BrnDVec3 normal;
    double gap;
} Axis;

typedef struct Search {
    Axis best;
    double widest; /* Of all the axes, those of seams included. */
    double bias;
    bool takes_seams;
} Search;

static void try_axis(Search *search, const Ring *own, const Ring *other, int corner, BrnDVec3 normal, bool is_side) {
    double extent = dot(own->corners[corner].at, normal) + own->radii[corner & 1], other_extent = 0;
    if (!is_side)
        corner = furthest(own, normal, &extent);
    int met = furthest(other, brn_d3_negated(normal), &other_extent);
    double gap = -other_extent - extent;
    search->widest = brn_max(search->widest, gap);
    if (gap > search->best.gap + (search->best.own != own || !is_side ? search->bias : 0) &&
        (search->takes_seams || ((is_side ? !own->corners[corner].is_seam : may_face(own, corner, normal)) &&
                                 may_face(other, met, brn_d3_negated(normal)))))
        search->best = (Axis){own, other, corner, met, is_side, normal, gap};
}

static void try_sides(Search *search, const Ring *own, const Ring *other, double reach) {
    for (int i = 0; own->count > 1 && i < own->count && search->widest <= reach; i++)
        try_axis(search, own, other, i, own->corners[i].normal, true);
}

/* From each end of a round piece to the other's nearest corner. */
static void try_corners(Search *search, const Ring *round, const Ring *other) {
    for (int end = 0; end < round->count; end++) {
        BrnDVec3 best = {INFINITY, 0, 0};
        for (int i = 0; i < other->count; i++) {
            BrnDVec3 offset = brn_d3_sub(other->corners[i].at, round->corners[end].at);
            best = dot(offset, offset) < dot(best, best) ? offset : best;
        }
        try_axis(search, round, other, end, dot(best, best) > 0 ? brn_d3_unit(best) : brn_xy(0, 1), false);
    }
}

/* The other's side that faces the axis, cut to the length of the side that the axis leaves. That runs on a little into
 * a hollow corner, or a tip that was pressed in there would be beside neither of its sides. */
static void add_side(const BrnMeeting *meeting, const Axis *axis, double overrun) {
    const Ring *own = axis->own, *other = axis->other;
    BrnDVec3 normal = axis->normal, back = brn_d3_negated(normal), along = brn_xy(-normal.y, normal.x);
    BrnDVec3 start = rim(own, axis->corner, normal);
    int next = (axis->corner + 1) % own->count;
    double low = may_face(own, axis->corner, normal) ? 0 : -overrun;
    double high = dot(brn_d3_sub(rim(own, next, normal), start), along) + (may_face(own, next, normal) ? 0 : overrun);
    int before = (axis->met + other->count - 1) % other->count, after = (axis->met + 1) % other->count;
    bool is_before = dot(other->corners[before].normal, normal) < dot(other->corners[axis->met].normal, normal);
    BrnDVec3 ends[] = {rim(other, axis->met, back), rim(other, is_before ? before : after, back)};
    double from = dot(brn_d3_sub(ends[0], start), along), to = dot(brn_d3_sub(ends[1], start), along);
    if (brn_max(from, to) < low || brn_min(from, to) > high) {
        if (own->is_round || other->is_round)
            brn_meeting_add(meeting, brn_d3_step(ends[0], back, axis->gap), normal, axis->gap);
        return;
    }
    for (int end = 0; end < (from != to ? 2 : 1); end++) {
        double at = brn_clamped(end ? to : from, low, high);
        BrnDVec3 point = from != to ? brn_d3_lerp(ends[0], ends[1], (at - from) / (to - from)) : ends[0];
        brn_meeting_add(meeting, brn_d3_step(start, along, at), normal, dot(brn_d3_sub(point, start), normal));
    }
}

void brn_flat_pieces_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b) {
    Ring first, second;
    place(&first, a), place(&second, b);
    Search search = {.best.gap = -INFINITY, .widest = -INFINITY};
    double size = brn_min(brn_box3_diagonal(a.piece->box), brn_box3_diagonal(b.piece->box));
    search.bias = 1e-5 * size;
    try_sides(&search, &second, &first, meeting->reach); /* Its form is the larger, so it is more often the ground. */
    try_sides(&search, &first, &second, meeting->reach);
    if (search.widest > meeting->reach)
        return;
    if (first.is_round || second.is_round) {
        search.bias *= 1e-3;
        try_corners(&search, first.is_round ? &first : &second, first.is_round ? &second : &first);
    }
    /* Where only a seam tells how little they overlap, the next piece has the contact. */
    const Axis *axis = &search.best;
    double leeway = brn_max(brn_min(meeting->touching, 0.05 * size), -2 * search.widest);
    if (search.widest > meeting->reach || !axis->own || axis->gap < search.widest - leeway)
        return;
    BrnMeeting from_own = axis->own == &first ? *meeting : brn_meeting_swapped(*meeting);
    if (axis->is_side)
        add_side(&from_own, axis, leeway);
    else
        brn_meeting_add(&from_own, rim(axis->own, axis->corner, axis->normal), axis->normal, axis->gap);
}

/* Along the axis that parts them most. Two polygons that are corner to corner are further apart than this says. */
BrnTouchPoint brn_flat_gap(BrnPlacedPiece a, BrnPlacedPiece b) {
    Ring first, second;
    place(&first, a), place(&second, b);
    Search search = {.best.gap = -INFINITY, .widest = -INFINITY, .takes_seams = true};
    try_sides(&search, &first, &second, INFINITY), try_sides(&search, &second, &first, INFINITY);
    if (first.is_round || second.is_round)
        try_corners(&search, first.is_round ? &first : &second, first.is_round ? &second : &first);
    const Axis *axis = &search.best;
    if (!axis->own)
        return (BrnTouchPoint){.gap = INFINITY};
    BrnDVec3 normal = axis->normal, at = rim(axis->own, axis->corner, normal);
    if (axis->is_side)
        at = brn_segment_nearest(at, rim(axis->own, (axis->corner + 1) % axis->own->count, normal),
                                 rim(axis->other, axis->met, brn_d3_negated(normal)));
    return axis->own == &first ? (BrnTouchPoint){at, normal, axis->gap}
                               : (BrnTouchPoint){brn_d3_step(at, normal, axis->gap), brn_d3_negated(normal), axis->gap};
}
