/* Signed distances from a point to a form. */
#include "physics/colliders/pieces.h"

static BrnFormGap gap_from(BrnDVec3 near, BrnDVec3 point, BrnDVec3 otherwise) {
    BrnDVec3 offset = brn_d3_sub(point, near);
    double distance = brn_d3_length(offset);
    return (BrnFormGap){distance,
                        distance > 1e-13 * brn_d3_length(point) ? brn_d3_scale(offset, 1 / distance) : otherwise};
}

/* The point as (distance from the axis, height above the first end), and the unit vector away from the axis. */
static BrnDVec3 in_profile(const BrnFormPiece *piece, BrnDVec3 point, BrnDVec3 *outward) {
    BrnDVec3 offset = brn_d3_sub(point, piece->ends[0]);
    BrnDVec3 aside = brn_d3_cross(brn_d3_cross(piece->axis, offset), piece->axis);
    double radius = brn_d3_length(aside);
    *outward = radius > 0 ? brn_d3_scale(aside, 1 / radius) : brn_d3_across(piece->axis);
    return brn_xy(radius, brn_d3_dot(offset, piece->axis));
}

static BrnFormGap round_gap(const BrnFormPiece *piece, BrnDVec3 point) {
    int end = 0;
    BrnDVec3 normal = {0, 1, 0};
    if (!brn_piece_is_ball(piece)) {
        BrnDVec3 outward, at = in_profile(piece, point, &outward);
        double length = brn_piece_length(piece), sine = (piece->radii[0] - piece->radii[1]) / length;
        double cosine = sqrt(brn_max(1 - sine * sine, 0)), along = at.y * cosine - at.x * sine;
        normal = brn_d3_step(brn_d3_scale(outward, cosine), piece->axis, sine);
        if (along >= 0 && along <= length * cosine)
            return (BrnFormGap){at.x * cosine + at.y * sine - piece->radii[0], normal};
        end = along > 0;
    }
    BrnFormGap gap = gap_from(piece->ends[end], point, normal);
    gap.distance -= piece->radii[end];
    return gap;
}

static BrnFormGap drum_gap(const BrnFormPiece *piece, BrnDVec3 point) {
    BrnDVec3 outward, at = in_profile(piece, point, &outward);
    double height = brn_piece_length(piece);
    BrnDVec3 rims[] = {{piece->radii[0], 0, 0}, {piece->radii[1], height, 0}};
    BrnDVec3 slope = brn_d3_unit(brn_xy(height, piece->radii[0] - piece->radii[1]));
    BrnFormGap gap = {brn_d3_dot(brn_d3_sub(at, rims[0]), slope), slope};
    bool is_beside = gap.distance > 0;
    int end = at.y > height / 2;
    BrnFormGap cap = {end ? at.y - height : -at.y, {0, end ? 1 : -1, 0}};
    if (cap.distance > 0 ? at.x <= piece->radii[end] : !is_beside && cap.distance > gap.distance)
        gap = cap;
    else if (is_beside || cap.distance > 0)
        gap = gap_from(brn_segment_nearest(rims[0], rims[1], at), at, slope);
    return (BrnFormGap){gap.distance, brn_d3_step(brn_d3_scale(outward, gap.normal.x), piece->axis, gap.normal.y)};
}

static BrnFormGap box_gap(const BrnFormPiece *piece, BrnDVec3 point) {
    BrnDVec3 at = brn_frame_local(&piece->frame, point);
    BrnDVec3 beyond = brn_d3_sub((BrnDVec3){fabs(at.x), fabs(at.y), fabs(at.z)}, piece->half);
    int axis = beyond.x >= beyond.y && beyond.x >= beyond.z ? 0 : beyond.y >= beyond.z ? 1 : 2;
    BrnFormGap gap = {brn_along(beyond, axis), brn_with_along((BrnDVec3){0}, axis, 1)};
    if (gap.distance > 0) {
        beyond = brn_d3_max(beyond, (BrnDVec3){0});
        gap = gap_from((BrnDVec3){0}, beyond, gap.normal);
    }
    BrnDVec3 normal = {copysign(gap.normal.x, at.x), copysign(gap.normal.y, at.y), copysign(gap.normal.z, at.z)};
    return (BrnFormGap){gap.distance, brn_matrix_direction(&piece->frame, normal)};
}

static BrnFormGap hull_gap(const BrnHull *hull, BrnDVec3 point, double reach) {
    const BrnHullFace *faces = hull->faces.items, *end = faces + hull->faces.count;
    BrnFormGap plane = {.distance = -INFINITY}, best = {.distance = INFINITY};
    for (const BrnHullFace *face = faces; face < end && plane.distance <= brn_max(reach, 0); face++)
        if (brn_d3_dot(face->normal, point) - face->offset > plane.distance)
            plane = (BrnFormGap){brn_d3_dot(face->normal, point) - face->offset, face->normal};
    if (plane.distance <= 0 || plane.distance > reach)
        return plane;
    for (const BrnHullFace *face = faces; face < end; face++) {
        double height = brn_d3_dot(face->normal, point) - face->offset;
        const int *ring = hull->rings.items + face->first;
        bool is_over = height > 0;
        for (int i = 0, before = face->count - 1; height > 0 && i < face->count; before = i++) {
            BrnDVec3 a = hull->corners.items[ring[before]], b = hull->corners.items[ring[i]];
            if (brn_d3_dot(brn_d3_face(a, b, point), face->normal) >= 0)
                continue;
            BrnFormGap gap = gap_from(brn_segment_nearest(a, b, point), point, face->normal);
            is_over = false, best = gap.distance < best.distance ? gap : best;
        }
        if (is_over)
            return (BrnFormGap){height, face->normal};
    }
    return best;
}

/* To the nearest side that is not a seam, if that is nearer than the best so far. */
static void try_outline(const BrnFormPiece *piece, BrnDVec3 point, BrnFormGap *best) {
    for (int i = 0, before = piece->corner_count - 1; i < piece->corner_count; before = i++) {
        const BrnPolygonCorner *side = &piece->corners[before];
        if (side->is_seam)
            continue;
        BrnDVec3 near = brn_segment_nearest(side->at, piece->corners[i].at, point);
        BrnFormGap gap = gap_from(point, near, side->normal);
        *best = gap.distance < best->distance ? gap : *best;
    }
}

static BrnFormGap polygon_gap(const BrnFormPiece *piece, BrnDVec3 point, double reach) {
    BrnFormGap plane = {.distance = -INFINITY}, best = {.distance = INFINITY};
    for (const BrnPolygonCorner *side = piece->corners; side < piece->corners + piece->corner_count; side++)
        if (brn_d3_dot(side->normal, brn_d3_sub(point, side->at)) > plane.distance)
            plane = (BrnFormGap){brn_d3_dot(side->normal, brn_d3_sub(point, side->at)), side->normal};
    if (plane.distance <= 0 || plane.distance > reach)
        return plane;
    for (int i = 0, before = piece->corner_count - 1; i < piece->corner_count; before = i++) {
        const BrnPolygonCorner *side = &piece->corners[before];
        if (brn_d3_dot(side->normal, brn_d3_sub(point, side->at)) <= 0)
            continue;
        BrnFormGap gap = gap_from(brn_segment_nearest(side->at, piece->corners[i].at, point), point, side->normal);
        best = gap.distance < best.distance ? gap : best;
    }
    return best;
}

BrnFormGap brn_piece_gap(const BrnFormPiece *piece, BrnDVec3 point, double reach) {
    switch (piece->kind) {
    case BRN_PIECE_ROUND:
        return round_gap(piece, point);
    case BRN_PIECE_DRUM:
        return drum_gap(piece, point);
    case BRN_PIECE_POLYGON:
        return polygon_gap(piece, point, reach);
    default:
        return brn_piece_is_box(piece) ? box_gap(piece, point) : hull_gap(piece->hull, point, reach);
    }
}

typedef struct Search {
    const BrnFormInside *inside;
    BrnDVec3 point;
    double reach; /* Never below 0, since any piece that holds the point may hold it deeper. */
    BrnFormGap gap;
    const BrnFormPiece *piece;
} Search;

static void try_piece(void *context, uint32_t number) {
    Search *search = context;
    const BrnFormPiece *piece = &search->inside->pieces.items[number];
    BrnFormGap gap;
    if (piece->kind != BRN_PIECE_SHEET)
        gap = brn_piece_gap(piece, search->point, search->reach);
    else if (brn_sheet_nearest(piece->sheet, brn_frame_local(&piece->frame, search->point), search->reach, &gap))
        gap.normal = brn_matrix_direction(&piece->frame, gap.normal);
    else
        return;
    if (gap.distance <= search->gap.distance)
        search->gap = gap, search->piece = piece, search->reach = brn_max(gap.distance, 0);
}

static void try_region(void *context, uint32_t number) {
    Search *search = context;
    const BrnFormPiece *piece = &search->inside->pieces.items[number];
    if (piece->part == search->piece->part)
        try_outline(piece, search->point, &search->gap);
}

bool brn_form_nearest(const BrnForm *form, BrnDVec3 point, double reach, BrnFormGap *out) {
    const BrnFormInside *inside = form->inside;
    Search search = {inside, point, brn_max(reach, 0), {.distance = brn_max(reach, 0)}, NULL};
    if (inside->pieces.count == 1)
        try_piece(&search, 0);
    else
        brn_box_tree_near(&inside->tree, point, &search.reach, try_piece, &search);
    if (!search.piece)
        return false;
    /* The way out of a region is through its outline, and not into the next piece. */
    if (inside->parts.items[search.piece->part].kind == BRN_COLLIDER_REGION && inside->pieces.count > 1 &&
        search.gap.distance <= 1e-12 * form->reach) {
        search.gap.distance = INFINITY;
        brn_box_tree_near(&inside->tree, point, &search.gap.distance, try_region, &search);
        search.gap.distance = -search.gap.distance;
    }
    *out = search.gap;
    return out->distance <= reach;
}

static void try_holding(void *context, uint32_t number) {
    Search *search = context;
    const BrnFormPiece *piece = &search->inside->pieces.items[number];
    if (piece->kind == BRN_PIECE_SHEET ? brn_sheet_contains(piece->sheet, brn_frame_local(&piece->frame, search->point))
                                       : brn_piece_gap(piece, search->point, 0).distance <= 0)
        search->piece = piece;
}

bool brn_form_contains(const BrnForm *form, BrnDVec3 point) {
    Search search = {.inside = form->inside, .point = point};
    if (form->inside->pieces.count == 1)
        try_holding(&search, 0);
    else
        brn_box_tree_in(&form->inside->tree, (BrnBox3){point, point}, try_holding, &search);
    return search.piece;
}
