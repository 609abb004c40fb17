/* Cuts a form's parts to pieces. */
#include "physics/colliders/pieces.h"

BrnFormPiece *brn_piece_add(const char *call, BrnFormInside *inside, uint32_t part, BrnPieceKind kind) {
    if (!BRN_NEED_IN(call, inside->pieces.count < BRN_MAX_FORM_PIECES,
                     "a collider would have over 262,144 convex pieces; simplify it"))
        return NULL;
    BRN_PUSH(inside->pieces, (BrnFormPiece){.kind = kind, .part = part, .frame = inside->parts.items[part].frame});
    return BRN_HAD_MEMORY_IN(call, !inside->pieces.failed) ? &BRN_LAST(inside->pieces) : NULL;
}

static BrnFormPiece *add_ends(const char *call, BrnFormInside *inside, uint32_t part, BrnPieceKind kind,
                              const BrnDVec3 ends[2], const double radii[2]) {
    BrnFormPiece *piece = brn_piece_add(call, inside, part, kind);
    if (!piece)
        return NULL;
    for (int end = 0; end < 2; end++)
        piece->ends[end] = brn_matrix_point(&piece->frame, ends[end]), piece->radii[end] = radii[end];
    piece->axis = brn_d3_unit(brn_matrix_direction(&piece->frame, brn_d3_sub(ends[1], ends[0])));
    piece->center = brn_d3_lerp(piece->ends[0], piece->ends[1], 0.5);
    return piece;
}

bool brn_round_add(const char *call, BrnFormInside *inside, uint32_t part, const BrnDVec3 ends[2],
                   const double radii[2]) {
    if (brn_d3_distance(ends[0], ends[1]) > fabs(radii[0] - radii[1]) * (1 + 1e-9))
        return add_ends(call, inside, part, BRN_PIECE_ROUND, ends, radii);
    int big = radii[1] > radii[0]; /* It swallows the other. */
    return add_ends(call, inside, part, BRN_PIECE_ROUND, (BrnDVec3[]){ends[big], ends[big]},
                    (double[]){radii[big], radii[big]});
}

static bool add_trapezium(const char *call, BrnFormInside *inside, uint32_t part, double top, double bottom,
                          double half) {
    BrnDVec3 corners[4];
    int count = 0;
    corners[count++] = brn_xy(-top, -half);
    if (top > 0)
        corners[count++] = brn_xy(top, -half);
    corners[count++] = brn_xy(bottom, half);
    if (bottom > 0)
        corners[count++] = brn_xy(-bottom, half);
    return brn_polygon_add(call, inside, part, corners, count);
}

static bool cut_part(const char *call, BrnFormInside *inside, uint32_t number) {
    const BrnFormPart *part = &inside->parts.items[number];
    double half = part->size.y / 2, top = inside->flat ? -half : half, radii[] = {part->radius, part->top_radius};
    BrnDVec3 ends[] = {{0, -top, 0}, {0, top, 0}};
    switch (part->kind) {
    case BRN_COLLIDER_SPHERE:
    case BRN_COLLIDER_CAPSULE:
        return brn_round_add(call, inside, number, ends, radii);
    case BRN_COLLIDER_CYLINDER:
    case BRN_COLLIDER_CONE:
        if (inside->flat)
            return add_trapezium(call, inside, number, part->top_radius, part->radius, half);
        return add_ends(call, inside, number, BRN_PIECE_DRUM, ends, radii);
    case BRN_COLLIDER_BOX:
        if (inside->flat)
            return add_trapezium(call, inside, number, part->size.x / 2, part->size.x / 2, half);
        return brn_hull_add(call, inside, number);
    case BRN_COLLIDER_HULL:
        return brn_hull_add(call, inside, number);
    case BRN_COLLIDER_REGION:
        return brn_region_add(call, inside, number);
    case BRN_COLLIDER_CHAIN:
        return brn_chain_add(call, inside, number);
    default:
        return brn_sheet_add(call, inside, number);
    }
}

BrnDVec3 brn_piece_support(const BrnFormPiece *piece, BrnDVec3 direction) {
    if (piece->kind == BRN_PIECE_HULL)
        return brn_furthest_point(piece->hull->corners.items, piece->hull->corners.count, direction);
    if (piece->kind == BRN_PIECE_POLYGON) {
        BrnDVec3 best = piece->corners[0].at;
        for (int i = 1; i < piece->corner_count; i++)
            if (brn_d3_dot(brn_d3_sub(piece->corners[i].at, best), direction) > 0)
                best = piece->corners[i].at;
        return best;
    }
    return brn_ends_support(piece, piece->ends, piece->radii, direction);
}

static BrnBox3 box_around(const BrnFormPiece *piece, bool flat) {
    if (piece->kind == BRN_PIECE_SHEET)
        return brn_box3_placed(piece->sheet->tree.nodes.items[0].box, &piece->frame);
    BrnBox3 box = BRN_BOX3_EMPTY;
    for (int side = 0; side < (flat ? 4 : 6); side++)
        box = brn_box3_add(box, brn_piece_support(piece, brn_with_along((BrnDVec3){0}, side / 2, side % 2 ? -1 : 1)));
    return box;
}

static BrnBox3 box_of_piece(const void *pieces, uint32_t piece) { return ((const BrnFormPiece *)pieces)[piece].box; }

bool brn_form_pieces_cut(const char *call, BrnFormInside *inside) {
    for (uint32_t i = 0; i < inside->parts.count; i++)
        if (!cut_part(call, inside, i))
            return false;
    for (uint32_t i = 0; i < inside->pieces.count; i++) {
        BrnFormPiece *piece = &inside->pieces.items[i];
        piece->box = box_around(piece, inside->flat);
        if (piece->kind == BRN_PIECE_DRUM)
            piece->margin = brn_piece_margin(inside, -brn_piece_gap(piece, piece->center, 0).distance);
    }
    return BRN_HAD_MEMORY_IN(
        call, brn_box_tree_build(&inside->tree, inside->pieces.count, 1, box_of_piece, inside->pieces.items));
}

void brn_form_pieces_free(BrnFormInside *inside) {
    for (uint32_t i = 0; i < inside->pieces.count; i++) {
        BrnFormPiece *piece = &inside->pieces.items[i];
        free(piece->corners);
        brn_hull_free(piece->hull);
        brn_sheet_free(piece->sheet);
    }
    free(inside->pieces.items);
    brn_box_tree_free(&inside->tree);
}
