/* What Bullet's shapes ask of a form. */
#include "physics/bullet/shapes.h"
#include "physics/colliders/pieces.h"

void brn_shape_box(const BrnForm *form, const BrnMatrix *frame, BrnDVec3 *low, BrnDVec3 *high) {
    BrnMatrix origin = brn_matrix_multiply(frame, &form->inside->origin);
    BrnBox3 box = brn_box3_placed(form->box, &origin);
    BrnBox3 ball = brn_box3_grow((BrnBox3){frame->translation, frame->translation}, form->reach);
    *low = brn_d3_max(box.low, ball.low), *high = brn_d3_min(box.high, ball.high);
}

double brn_shape_rounding(const BrnForm *form, int number) {
    const BrnFormPiece *piece = &form->inside->pieces.items[number];
    return piece->sheet ? -1 : piece->kind == BRN_PIECE_ROUND ? brn_min(piece->radii[0], piece->radii[1]) : 0;
}

BrnDVec3 brn_shape_support(const BrnForm *form, int number, BrnDVec3 direction) {
    const BrnFormInside *inside = form->inside;
    const BrnFormPiece *piece = &inside->pieces.items[number];
    BrnDVec3 way = brn_matrix_direction(&form->mass_frame, direction);
    double rounding = brn_shape_rounding(form, number), z = way.z;
    if (inside->flat)
        way.z = 0;
    BrnDVec3 point = brn_piece_support(piece, way);
    if (rounding > 0)
        point = brn_d3_step(point, brn_d3_unit(way), -rounding);
    /* A flat piece is a deep prism, so that the way out of one is always within the plane. */
    if (inside->flat)
        point.z = copysign(brn_box3_diagonal(piece->box), z);
    return brn_matrix_point(&inside->origin, point);
}

typedef struct Passing {
    const BrnFormSheet *sheet;
    BrnMatrix frame;
    BrnTriangleVisitor *visit;
    void *context;
} Passing;

static void pass_triangle(void *context, uint32_t triangle) {
    const Passing *passing = context;
    BrnDVec3 corners[3];
    brn_sheet_triangle(passing->sheet, triangle, corners);
    if (brn_d3_is_zero(brn_d3_face(corners[0], corners[1], corners[2])))
        return;
    for (int k = 0; k < 3; k++)
        corners[k] = brn_matrix_point(&passing->frame, corners[k]);
    passing->visit(passing->context, corners, (int)triangle);
}

void brn_shape_triangles(const BrnForm *form, int number, BrnDVec3 low, BrnDVec3 high, BrnDVec3 travel,
                         const double *share, BrnTriangleVisitor *visit, void *context) {
    const BrnFormPiece *piece = &form->inside->pieces.items[number];
    Passing passing = {piece->sheet, brn_matrix_multiply(&form->inside->origin, &piece->frame), visit, context};
    BrnMatrix back = brn_frame_inverse(&passing.frame);
    BrnBox3 box = brn_box3_grow(brn_box3_placed((BrnBox3){low, high}, &back), 1e-9 * form->reach);
    brn_box_tree_along(&piece->sheet->tree, box, brn_matrix_direction(&back, travel), share, pass_triangle, &passing);
}
