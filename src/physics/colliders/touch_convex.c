/* Contacts between convex pieces in a space. Each turns a face, a side or a point to the other, and one is clipped to
 * the other's outline. So a whole face bears from the first step, at the surface that is drawn. */
#include "physics/colliders/touch.h"

enum { RIM_POINTS = 12, FEATURE_POINTS = 32, CLIPPED_POINTS = 2 * FEATURE_POINTS + 2 };

typedef struct Feature {
    BrnDVec3 points[FEATURE_POINTS], normal; /* With three or more, they run counter-clockwise about the normal. */
    int count;
} Feature;

/* Of the faces at its furthest corner, the one that looks most that way. */
static void hull_feature(const BrnHull *hull, BrnDVec3 way, Feature *out) {
    const BrnDVec3 *corners = hull->corners.items;
    int top = 0;
    for (uint32_t i = 1; i < hull->corners.count; i++)
        top = brn_d3_dot(corners[i], way) > brn_d3_dot(corners[top], way) ? (int)i : top;
    const BrnHullFace *best = NULL;
    double most = 0;
    int start = 0;
    for (const BrnHullFace *face = hull->faces.items; face < hull->faces.items + hull->faces.count; face++) {
        double facing = brn_d3_dot(face->normal, way);
        for (int i = 0; facing > most && i < face->count; i++)
            if (hull->rings.items[face->first + i] == top || facing > 0.99999)
                best = face, most = facing, start = i;
    }
    out->points[0] = corners[top];
    out->count = !best ? 1 : best->count < FEATURE_POINTS ? best->count : FEATURE_POINTS;
    for (int i = 0; best && i < out->count; i++)
        out->points[i] = corners[hull->rings.items[best->first + (start + i * best->count / out->count) % best->count]];
    out->normal = best ? best->normal : way;
}

/* A cap is a fixed polygon, but for one corner, which moves to the lowest point of the rim. */
static void cap_feature(const BrnFormPiece *piece, int end, BrnDVec3 way, BrnDVec3 outward, Feature *out) {
    static const double cosines[RIM_POINTS] = {1,  0.8660254037844386,  0.5,  0, -0.5, -0.8660254037844386,
                                               -1, -0.8660254037844386, -0.5, 0, 0.5,  0.8660254037844386};
    out->normal = brn_d3_scale(piece->axis, end ? 1 : -1), out->count = RIM_POINTS;
    BrnDVec3 u = piece->frame.x, v = brn_d3_cross(out->normal, u);
    for (int i = 0; i < RIM_POINTS; i++) {
        BrnDVec3 spoke = brn_d3_step(brn_d3_scale(u, cosines[i]), v, cosines[(i + 9) % RIM_POINTS]);
        bool is_lowest = brn_d3_dot(spoke, outward) > 0.96592582628907 && brn_d3_dot(outward, way) > 1e-3;
        out->points[i] = brn_d3_step(piece->ends[end], is_lowest ? outward : spoke, piece->radii[end]);
    }
}

static void turned_feature(const BrnFormPiece *piece, BrnDVec3 way, Feature *out) {
    BrnDVec3 outward = way;
    if (piece->kind == BRN_PIECE_DRUM) {
        outward = brn_d3_unit(brn_d3_cross(brn_d3_cross(piece->axis, way), piece->axis));
        BrnDVec3 slope = brn_d3_unit(brn_xy(brn_piece_length(piece), piece->radii[0] - piece->radii[1]));
        double along = brn_d3_dot(piece->axis, way);
        int end = along > 0;
        if (piece->radii[end] > 0 && fabs(along) >= slope.x * brn_d3_dot(outward, way) + slope.y * along) {
            cap_feature(piece, end, way, outward, out);
            return;
        }
    }
    out->normal = way, out->count = brn_piece_is_ball(piece) ? 1 : 2;
    for (int end = 0; end < out->count; end++)
        out->points[end] = brn_d3_step(piece->ends[end], outward, piece->radii[end]);
}

static void feature_of(const BrnConvex *convex, BrnDVec3 direction, Feature *out) {
    const BrnFormPiece *piece = convex->piece;
    if (!piece) {
        bool is_front = brn_d3_dot(convex->face, direction) >= 0;
        out->normal = brn_d3_scale(convex->face, is_front ? 1 : -1), out->count = 3;
        for (int k = 0; k < 3; k++)
            out->points[k] = convex->corners[is_front ? k : 2 - k];
        return;
    }
    BrnDVec3 way = brn_matrix_along_axes(convex->frame, direction);
    if (piece->hull)
        hull_feature(piece->hull, way, out);
    else
        turned_feature(piece, way, out);
    for (int i = 0; i < out->count; i++)
        out->points[i] = brn_matrix_point(convex->frame, out->points[i]);
    out->normal = brn_matrix_direction(convex->frame, out->normal);
}

bool brn_convex_has_face(const BrnConvex *convex, BrnDVec3 normal) {
    if (convex->piece->kind == BRN_PIECE_ROUND)
        return false;
    Feature feature;
    feature_of(convex, normal, &feature);
    return feature.count > 2 && brn_d3_dot(feature.normal, normal) > 0.99999;
}

/* Keeps what is on the side that `inward` points to, of a point, a segment or a ring. */
static int clip(const BrnDVec3 *from, int count, BrnDVec3 origin, BrnDVec3 inward, BrnDVec3 *to) {
    int kept = 0;
    double before = count ? brn_d3_dot(brn_d3_sub(from[count - 1], origin), inward) : 0;
    for (int i = 0; i < count && kept + 2 <= CLIPPED_POINTS; i++) {
        double now = brn_d3_dot(brn_d3_sub(from[i], origin), inward);
        if ((before < 0) != (now < 0) && (count > 2 || i == 1))
            to[kept++] = brn_d3_lerp(from[i ? i - 1 : count - 1], from[i], before / (before - now));
        if (now >= 0)
            to[kept++] = from[i];
        before = now;
    }
    return kept;
}

/* Adds the other's points that lie over the base, which is a face or a side. Gives the least of their gaps. */
static double add_clipped(const BrnMeeting *meeting, const Feature *base, const Feature *other, BrnDVec3 normal) {
    BrnDVec3 lists[2][CLIPPED_POINTS], facing = base->normal;
    const BrnDVec3 *points = other->points;
    int count = other->count;
    for (int i = 0; i < base->count; i++) {
        BrnDVec3 run = brn_d3_sub(base->points[(i + 1) % base->count], base->points[i]);
        BrnDVec3 inward = brn_d3_cross(normal, run);
        if (base->count == 2)
            facing = brn_d3_cross(run, inward), inward = brn_d3_cross(inward, normal);
        count = clip(points, count, base->points[i], inward, lists[i & 1]), points = lists[i & 1];
    }
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double gap = brn_d3_dot(brn_d3_sub(points[i], base->points[0]), facing) / brn_d3_dot(normal, facing);
        brn_meeting_add(meeting, brn_d3_step(points[i], normal, -gap), normal, gap);
        least = brn_min(least, gap);
    }
    return least;
}

static double gap_along(const BrnConvex *a, const BrnConvex *b, BrnDVec3 normal) {
    return brn_d3_dot(brn_d3_sub(brn_convex_support(b, brn_d3_negated(normal)), brn_convex_support(a, normal)), normal);
}

static bool lie_alongside(const Feature *a, const Feature *b, BrnDVec3 normal) {
    if (a->count != 2 || b->count != 2)
        return false;
    BrnDVec3 u = brn_d3_unit(brn_d3_sub(a->points[1], a->points[0]));
    BrnDVec3 v = brn_d3_unit(brn_d3_sub(b->points[1], b->points[0]));
    return fabs(brn_d3_dot(u, v)) > 0.999 && fabs(brn_d3_dot(u, normal)) < 0.05;
}

void brn_convex_clip(const BrnMeeting *meeting, const BrnConvex *a, const BrnConvex *b, BrnDVec3 normal,
                     const BrnTouchPoint *nearest) {
    double gap = gap_along(a, b, normal), least = INFINITY, slop = 0.02 * brn_max(a->margin, b->margin);
    if (gap > meeting->reach)
        return;
    Feature first, second;
    feature_of(a, normal, &first), feature_of(b, brn_d3_negated(normal), &second);
    double facing_a = first.count > 2 ? brn_d3_dot(first.normal, normal) : 0;
    double facing_b = second.count > 2 ? -brn_d3_dot(second.normal, normal) : 0;
    bool on_b = facing_b > facing_a + 1e-9;
    if (brn_max(facing_a, facing_b) > 0.5) {
        /* A face's own normal is exact, so it is taken if it parts them about as well. */
        BrnDVec3 own = on_b ? brn_d3_negated(second.normal) : first.normal;
        bool takes_own = brn_max(facing_a, facing_b) > 1 - 1e-12 || gap_along(a, b, own) >= gap - 0.05 * slop;
        BrnDVec3 used = takes_own && (a->piece || !on_b) ? own : normal;
        BrnMeeting swapped = brn_meeting_swapped(*meeting);
        least = on_b ? add_clipped(&swapped, &second, &first, brn_d3_negated(used))
                     : add_clipped(meeting, &first, &second, used);
    } else if (lie_alongside(&first, &second, normal)) {
        least = add_clipped(meeting, &first, &second, normal);
    }
    if (nearest && brn_max(nearest->gap, gap) < least - brn_min(slop, 0.1 * meeting->touching))
        brn_meeting_add(meeting, nearest->at, normal, brn_max(nearest->gap, gap));
}

static void touch_ball(const BrnMeeting *meeting, BrnPlacedPiece other, BrnPlacedPiece ball) {
    BrnDVec3 center = brn_matrix_point(ball.frame, ball.piece->center);
    double radius = ball.piece->radii[0];
    BrnFormGap gap = brn_piece_gap(other.piece, brn_frame_local(other.frame, center), radius + meeting->reach);
    BrnDVec3 normal = brn_matrix_direction(other.frame, gap.normal);
    brn_meeting_add(meeting, brn_d3_step(center, normal, -gap.distance), normal, gap.distance - radius);
}

void brn_convex_pieces_touch(const BrnMeeting *meeting, BrnPlacedPiece a, BrnPlacedPiece b) {
    BrnMeeting swapped = brn_meeting_swapped(*meeting);
    if (brn_piece_is_ball(b.piece)) {
        touch_ball(meeting, a, b);
    } else if (brn_piece_is_ball(a.piece)) {
        touch_ball(&swapped, b, a);
    } else {
        /* The second's form is the larger, and its faces are preferred. */
        /* A capsule's radius keeps the cores apart, so the other's edges need no rounding. */
        bool exact = meeting->exact || a.piece->kind == BRN_PIECE_ROUND || b.piece->kind == BRN_PIECE_ROUND;
        BrnConvex large = brn_convex_of(b, exact), small = brn_convex_of(a, exact);
        BrnApproach approach;
        if (brn_convex_approach(&large, &small, meeting->reach, &approach))
            brn_convex_clip(&swapped, &large, &small, approach.point.normal, &approach.point);
    }
}
