/* Finds the pieces of two forms that are near, and gathers their points of contact in patches. */
#include "physics/colliders/touch.h"

#define SAME_PATCH 0.998 /* The cosine between normals. */

static int best_point(const BrnTouchPatch *patch, const double *scores) {
    int best = 0;
    for (int i = 1; i < patch->count; i++)
        best = scores[i] > scores[best] ? i : best;
    return best;
}

/* Keeps a deep point, the one furthest from it, and the one furthest to each side of the line between them. Each
 * measure is a little askew, or the choice would flicker between the corners of a regular face, and shake a stack. */
static void reduce(BrnTouchPatch *patch, bool flat) {
    const BrnTouchPoint *points = patch->points;
    BrnDVec3 normal = points[0].normal, slant = {0.0171, 0.0113, 0.0067};
    slant = brn_d3_step(slant, normal, -brn_d3_dot(slant, normal));
    double scores[BRN_PATCH_ROOM] = {0};
    int kept[BRN_PATCH_POINTS], count = 0;
    for (int i = 0; i < patch->count; i++)
        scores[i] = brn_d3_dot(brn_d3_sub(points[i].at, points[0].at), slant) - points[i].gap;
    kept[count++] = best_point(patch, scores);
    BrnDVec3 first = points[kept[0]].at;
    for (int i = 0; i < patch->count; i++)
        scores[i] = brn_d3_distance(points[i].at, first) + 3 * brn_d3_dot(brn_d3_sub(points[i].at, first), brn_d3_cross(normal, slant));
    kept[count++] = best_point(patch, scores);
    BrnDVec3 line = brn_d3_sub(points[kept[1]].at, first), aside = flat ? line : brn_d3_cross(normal, line);
    BrnDVec3 askew = brn_d3_step(aside, line, 0.13);
    for (int side = -1; side <= (flat ? -1 : 1); side += 2) {
        for (int i = 0; i < patch->count; i++)
            scores[i] = side * brn_d3_dot(brn_d3_sub(points[i].at, first), askew);
        int best = best_point(patch, scores);
        if (side * brn_d3_dot(brn_d3_sub(points[best].at, first), aside) > 1e-3 * brn_d3_dot(line, line))
            kept[count++] = best;
    }
    BrnTouchPoint chosen[BRN_PATCH_POINTS];
    for (int i = 0; i < count; i++)
        chosen[i] = points[kept[i]];
    for (patch->count = 0; patch->count < count; patch->count++)
        patch->points[patch->count] = chosen[patch->count];
}

static double least_gap(const BrnTouchPatch *patch) {
    double least = INFINITY;
    for (int i = 0; i < patch->count; i++)
        least = brn_min(least, patch->points[i].gap);
    return least;
}

/* When all are in use, the shallowest gives way to a deeper point. */
static BrnTouchPatch *patch_for(BrnTouchPatches *patches, const BrnTouchPoint *point) {
    for (int i = patches->count - 1; i >= 0; i--)
        if (brn_d3_dot(patches->items[i].points[0].normal, point->normal) > SAME_PATCH)
            return &patches->items[i];
    BrnTouchPatch *patch = patches->count < BRN_MAX_PATCHES ? &patches->items[patches->count++] : NULL;
    if (!patch) {
        double shallowest = point->gap;
        for (int i = 0; i < BRN_MAX_PATCHES; i++)
            if (least_gap(&patches->items[i]) > shallowest)
                patch = &patches->items[i], shallowest = least_gap(patch);
    }
    if (patch)
        patch->count = 0;
    return patch;
}

static BrnDVec3 travel_at(const BrnMovingShape *shape, BrnDVec3 point) {
    return brn_d3_add(shape->shift, brn_d3_cross(shape->turn, brn_d3_sub(point, shape->frame.translation)));
}

void brn_meeting_add(const BrnMeeting *meeting, BrnDVec3 at, BrnDVec3 normal, double gap) {
    if (!(gap <= meeting->reach && brn_d3_dot(normal, normal) > 0.5))
        return;
    BrnTouchPoint point = {at, normal, gap};
    if (meeting->swapped)
        point = (BrnTouchPoint){brn_d3_step(at, normal, gap), brn_d3_negated(normal), gap};
    if (gap > meeting->touching &&
        gap > brn_d3_dot(brn_d3_sub(travel_at(meeting->a, point.at), travel_at(meeting->b, point.at)), point.normal))
        return;
    BrnTouchPatch *patch = patch_for(meeting->patches, &point);
    if (!patch)
        return;
    for (BrnTouchPoint *same = patch->points; same < patch->points + patch->count; same++) {
        BrnDVec3 apart = brn_d3_sub(same->at, point.at);
        if (brn_d3_dot(apart, apart) <= meeting->same * meeting->same) {
            *same = gap < same->gap ? point : *same;
            return;
        }
    }
    if (patch->count == BRN_PATCH_ROOM)
        reduce(patch, meeting->flat);
    patch->points[patch->count++] = point;
}

typedef struct Pairing {
    BrnMeeting meeting;
    const BrnFormInside *outer, *inner; /* Each piece of the first looks for its neighbours in the second. */
    BrnMatrix outer_frame, inner_frame, outer_in_inner;
    const BrnFormPiece *piece;
} Pairing;

static void meet_pieces(void *context, uint32_t number) {
    const Pairing *pairing = context;
    BrnPlacedPiece a = {pairing->piece, &pairing->outer_frame};
    BrnPlacedPiece b = {&pairing->inner->pieces.items[number], &pairing->inner_frame};
    BrnMeeting swapped = brn_meeting_swapped(pairing->meeting);
    if (pairing->meeting.flat)
        brn_flat_pieces_touch(&pairing->meeting, a, b);
    else if (a.piece->sheet && b.piece->sheet)
        brn_sheets_touch(&pairing->meeting, a, b);
    else if (a.piece->sheet)
        brn_sheet_touch(&pairing->meeting, a, b);
    else if (b.piece->sheet)
        brn_sheet_touch(&swapped, b, a);
    else
        brn_convex_pieces_touch(&pairing->meeting, a, b);
}

static void meet_neighbors(void *context, uint32_t number) {
    Pairing *pairing = context;
    pairing->piece = &pairing->outer->pieces.items[number];
    BrnBox3 box = brn_box3_placed(pairing->piece->box, &pairing->outer_in_inner);
    brn_box_tree_in(&pairing->inner->tree, brn_box3_grow(box, pairing->meeting.reach), meet_pieces, pairing);
}

/* Small things are given more, since gravity takes them further in a step for their size. */
static double contact_reach(double size, double meter) {
    return brn_clamped(0.02 * size, brn_min(0.2 * size, 0.001 * meter), 0.04 * meter);
}

static bool is_hollow(const BrnForm *form) { return form->inside->pieces.count > 1 || form->is_scenery; }

/* Forms with thin limbs would pass into each other within a step and stay tangled, so they look ahead. */
static double look_ahead(const BrnMovingShape *small, const BrnMovingShape *large) {
    if (!is_hollow(small->form) && !(small->form->inside->flat && is_hollow(large->form)))
        return 0;
    return brn_min(brn_d3_distance(small->shift, large->shift) + brn_d3_length(small->turn) * small->form->reach +
                       brn_d3_length(large->turn) * large->form->reach,
                   small->form->reach);
}

void brn_shapes_touch(const BrnMovingShape *a, const BrnMovingShape *b, double reach, BrnTouchPatches *out) {
    bool exact = reach >= 0, swapped = a->form->reach > b->form->reach;
    const BrnMovingShape *small = swapped ? b : a, *large = swapped ? a : b;
    const BrnForm *outer = small->form, *inner = large->form;
    double touching = exact ? reach : contact_reach(outer->reach, outer->inside->meter);
    reach = touching + look_ahead(small, large);
    out->count = 0;
    if (!(brn_d3_distance(a->frame.translation, b->frame.translation) <= outer->reach + inner->reach + reach))
        return;
    Pairing pairing = {.meeting = {out, a, b, touching, reach, 0.002 * outer->reach, outer->inside->flat, exact, swapped}, .outer = outer->inside, .inner = inner->inside};
    pairing.outer_frame = brn_matrix_multiply(&small->frame, &outer->inside->origin);
    pairing.inner_frame = brn_matrix_multiply(&large->frame, &inner->inside->origin);
    if (outer->inside->pieces.count == 1 && inner->inside->pieces.count == 1) {
        pairing.piece = outer->inside->pieces.items;
        meet_pieces(&pairing, 0);
    } else {
        BrnMatrix back = brn_frame_inverse(&pairing.inner_frame);
        pairing.outer_in_inner = brn_matrix_multiply(&back, &pairing.outer_frame);
        BrnMatrix inner_in_outer = brn_frame_inverse(&pairing.outer_in_inner);
        brn_box_tree_in(&outer->inside->tree, brn_box3_grow(brn_box3_placed(inner->box, &inner_in_outer), reach),
                        meet_neighbors, &pairing);
    }
    for (int i = 0; i < out->count; i++)
        if (out->items[i].count > (pairing.meeting.flat ? 2 : BRN_PATCH_POINTS))
            reduce(&out->items[i], pairing.meeting.flat);
}
