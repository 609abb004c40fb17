/* Rays and sweeps. The gap between two convex sets is a convex function of the way travelled, so Newton's steps come up
 * to its first zero and never pass it. */
#include "physics/colliders/touch.h"
#include "physics/world/matter.h"

/* All is in the target's own coordinates. */
typedef struct Cast {
    const BrnForm *target;
    BrnMatrix start;
    BrnDVec3 travel;
    const BrnFormPiece *moved, *sheet; /* The first is NULL for a point. */
    BrnBox3 box;                       /* Around it, at the start. */
    double tolerance;
    BrnStrike strike;
    bool has_struck;
} Cast;

/* False if they are surely further apart than the reach. One of `piece` and `triangle` is NULL. */
static bool measure(const Cast *cast, const BrnFormPiece *piece, const BrnConvex *triangle, double share, double reach,
                    BrnTouchPoint *out) {
    const BrnFormPiece *moved = cast->moved;
    BrnMatrix frame = cast->start, still = BRN_MATRIX_IDENTITY;
    frame.translation = brn_d3_step(frame.translation, cast->travel, share);
    if (piece && (!moved || brn_piece_is_ball(moved))) {
        BrnDVec3 center = moved ? brn_matrix_point(&frame, moved->center) : frame.translation;
        BrnFormGap gap = brn_piece_gap(piece, center, INFINITY);
        *out = (BrnTouchPoint){brn_d3_step(center, gap.normal, -gap.distance), gap.normal,
                               gap.distance - (moved ? moved->radii[0] : 0)};
        return true;
    }
    if (piece && cast->target->inside->flat) {
        *out = brn_flat_gap((BrnPlacedPiece){piece, &still}, (BrnPlacedPiece){moved, &frame});
        return true;
    }
    BrnConvex a = piece ? brn_convex_of((BrnPlacedPiece){piece, &still}, true) : *triangle;
    BrnConvex b = brn_convex_of((BrnPlacedPiece){moved, &frame}, true);
    BrnApproach approach;
    if (!brn_convex_approach(&a, &b, reach, &approach))
        return false;
    *out = approach.point;
    return true;
}

static void advance(Cast *cast, const BrnFormPiece *piece, const BrnConvex *triangle) {
    double share = 0, length = brn_d3_length(cast->travel);
    BrnTouchPoint now, before = {0};
    for (int round = 0; round < 64; round++) {
        if (!measure(cast, piece, triangle, share, (cast->strike.share - share) * length + cast->tolerance, &now))
            return;
        if (round && now.gap < cast->tolerance / 4) /* So near, rounding decides the normal. */
            now.normal = cast->moved ? before.normal : now.normal;
        double closing = -brn_d3_dot(now.normal, cast->travel);
        if (closing <= 1e-6 * length || (!cast->moved && !round && now.gap < -cast->tolerance))
            return;
        if (now.gap <= cast->tolerance)
            break;
        share += (now.gap - cast->tolerance / 2) / closing, before = now;
        if (share > cast->strike.share)
            return;
    }
    /* A ray that starts inside a form would meet the seams between its pieces. */
    BrnFormGap gap;
    if (!cast->moved && cast->target->inside->pieces.count > 1 &&
        brn_form_nearest(cast->target, now.at, -1e-9 * cast->target->reach, &gap))
        return;
    if (!cast->has_struck || share < cast->strike.share)
        cast->strike = (BrnStrike){share, now.at, now.normal}, cast->has_struck = true;
}

static void cast_at_triangle(void *context, uint32_t number) {
    Cast *cast = context;
    BrnConvex triangle = {0};
    BrnDVec3 *c = triangle.corners;
    brn_sheet_triangle(cast->sheet->sheet, number, c);
    for (int k = 0; k < 3; k++)
        c[k] = brn_matrix_point(&cast->sheet->frame, c[k]);
    double share = cast->moved ? 0 : brn_triangle_ray(c, cast->start.translation, cast->travel);
    if (share > cast->strike.share)
        return;
    triangle.face = brn_d3_unit(brn_d3_face(c[0], c[1], c[2])), triangle.center = c[0];
    bool is_behind = brn_d3_dot(triangle.face, cast->travel) > 0;
    if (cast->moved && !brn_d3_is_zero(triangle.face)) {
        advance(cast, NULL, &triangle);
    } else if (!cast->moved && !(is_behind && brn_sheet_is_solid(cast->sheet->sheet))) {
        cast->strike = (BrnStrike){share, brn_d3_step(cast->start.translation, cast->travel, share),
                                   brn_d3_scale(triangle.face, is_behind ? -1 : 1)};
        cast->has_struck = true;
    }
}

static void cast_at_piece(void *context, uint32_t number) {
    Cast *cast = context;
    const BrnFormPiece *piece = &cast->target->inside->pieces.items[number];
    if (!piece->sheet) {
        advance(cast, piece, NULL);
        return;
    }
    BrnMatrix back = brn_frame_inverse(&piece->frame);
    cast->sheet = piece;
    brn_box_tree_along(&piece->sheet->tree, brn_box3_placed(cast->box, &back),
                       brn_matrix_direction(&back, cast->travel), &cast->strike.share, cast_at_triangle, cast);
}

static void carry(Cast *cast, BrnBox3 box) {
    cast->box = brn_box3_grow(brn_box3_placed(box, &cast->start), cast->tolerance);
    brn_box_tree_along(&cast->target->inside->tree, cast->box, cast->travel, &cast->strike.share, cast_at_piece, cast);
}

bool brn_form_cast(const BrnForm *form, const BrnMatrix *origin, const BrnProbe *probe, BrnStrike *out) {
    BrnMatrix back = brn_frame_inverse(origin);
    Cast cast = {.target = form, .start = brn_matrix_multiply(&back, &probe->start), .strike.share = 1};
    cast.travel = brn_matrix_direction(&back, probe->travel);
    double rounding = 1e-13 * (brn_d3_length(cast.start.translation) + brn_d3_length(cast.travel) + form->reach);
    cast.tolerance = rounding + (probe->form ? 2e-5 * brn_min(probe->form->reach, form->reach) : 0);
    if (brn_d3_is_zero(cast.travel))
        return false;
    if (!probe->form)
        carry(&cast, (BrnBox3){0});
    for (uint32_t i = 0; probe->form && i < probe->form->inside->pieces.count; i++) {
        cast.moved = &probe->form->inside->pieces.items[i];
        if (!cast.moved->sheet)
            carry(&cast, cast.moved->box);
    }
    if (cast.has_struck)
        *out = (BrnStrike){cast.strike.share, brn_matrix_point(origin, cast.strike.point),
                           brn_matrix_direction(origin, cast.strike.normal)};
    return cast.has_struck;
}
