/* Finds the pieces of two forms that are near, and gathers their points of contact in patches. */
#include "physics/colliders/touch.h"

#define SAME_PATCH 0.998 /* The cosine between normals. */
#define HOVERING 30 /* How much of its spread a point must give for each unit that it is clear of the other form. */

/* The point that lies furthest along the vector, with those that do not yet touch held back. */
static int best_point(const BrnTouchPatch *patch, BrnDVec3 from, BrnDVec3 way, double spread, double depth) {
    int best = 0;
    double most = -INFINITY;
    for (int i = 0; i < patch->count; i++) {
        const BrnTouchPoint *point = &patch->points[i];
        BrnDVec3 offset = brn_d3_sub(point->at, from);
        double score = brn_d3_dot(offset, way) + spread * brn_d3_length(offset) - depth * point->gap -
                       HOVERING * brn_max(point->gap, 0);
        if (score > most)
            most = score, best = i;
    }
    return best;
}

static void keep_point(BrnTouchPatch *patch, int point, BrnTouchPoint *kept) {
    *kept = patch->points[point];
    patch->points[point] = patch->points[--patch->count];
}

/* Keeps a deep point, the one furthest from it, and the one furthest to each side of the line between them, or in a
 * plane, along it. Each measure is a little askew, or the choice would flicker between the corners of a regular face,
 * and shake a stack. */
static void reduce(BrnTouchPatch *patch, bool flat) {
    BrnDVec3 normal = patch->points[0].normal, slant = {0.794, 0.524, flat ? 0 : 0.311};
    slant = brn_d3_step(slant, normal, -brn_d3_dot(slant, normal));
    BrnTouchPoint kept[BRN_PATCH_POINTS];
    keep_point(patch, best_point(patch, patch->points[0].at, slant, 0, 100), &kept[0]);
    keep_point(patch, best_point(patch, kept[0].at, brn_d3_scale(brn_d3_cross(normal, slant), 0.07), 1, 0), &kept[1]);
    BrnDVec3 line = brn_d3_unit(brn_d3_sub(kept[1].at, kept[0].at));
    BrnDVec3 aside = flat ? line : brn_d3_step(brn_d3_cross(normal, line), line, 0.13);
    keep_point(patch, best_point(patch, kept[0].at, brn_d3_negated(aside), 0, 0), &kept[2]);
    keep_point(patch, best_point(patch, kept[0].at, flat ? (BrnDVec3){0} : aside, 0, flat), &kept[3]);
    for (patch->count = 0; patch->count < BRN_PATCH_POINTS; patch->count++)
        patch->points[patch->count] = kept[patch->count];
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

/* Otherwise a form sinks as far as it moves in a step, and thin limbs pass into each other and stay tangled. */
static double look_ahead(const BrnMovingShape *small, const BrnMovingShape *large) {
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
    Pairing pairing = {
        .meeting = {out, a, b, touching, reach, 0.002 * outer->reach, outer->inside->flat, exact, swapped},
        .outer = outer->inside,
        .inner = inner->inside};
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
        if (out->items[i].count > BRN_PATCH_POINTS)
            reduce(&out->items[i], pairing.meeting.flat);
}
