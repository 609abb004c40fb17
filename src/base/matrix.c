#include "base/matrix.h"

#include "base/trig.h"

BrnMatrix brn_matrix_multiply(const BrnMatrix *outer, const BrnMatrix *inner) {
    return (BrnMatrix){brn_matrix_direction(outer, inner->x), brn_matrix_direction(outer, inner->y),
                       brn_matrix_direction(outer, inner->z), brn_matrix_point(outer, inner->translation)};
}

BrnMatrix brn_matrix_relative(const BrnMatrix *frame, BrnMatrix matrix) {
    double scale = 1 / brn_matrix_determinant(frame);
    BrnDVec3 a = brn_d3_scale(brn_d3_cross(frame->y, frame->z), scale);
    BrnDVec3 b = brn_d3_scale(brn_d3_cross(frame->z, frame->x), scale);
    BrnDVec3 c = brn_d3_scale(brn_d3_cross(frame->x, frame->y), scale);
    BrnMatrix inverse = {.x = {a.x, b.x, c.x}, .y = {a.y, b.y, c.y}, .z = {a.z, b.z, c.z}};
    matrix.translation = brn_d3_sub(matrix.translation, frame->translation); /* While both have all their digits. */
    return brn_matrix_multiply(&inverse, &matrix);
}

BrnMatrix brn_matrix_compose(const double translation[3], const double rotation[4], const double scale[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double squared = x * x + y * y + z * z + w * w;
    double s = squared > 0 ? 2 / squared : 0;
    BrnDVec3 x_axis = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    BrnDVec3 y_axis = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    BrnDVec3 z_axis = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    return (BrnMatrix){brn_d3_scale(x_axis, scale[0]),
                       brn_d3_scale(y_axis, scale[1]),
                       brn_d3_scale(z_axis, scale[2]),
                       {translation[0], translation[1], translation[2]}};
}

BrnMatrix brn_matrix_looking(BrnDVec3 eye, BrnDVec3 target, BrnDVec3 up) {
    BrnDVec3 back = brn_d3_unit(brn_d3_sub(eye, target));
    BrnDVec3 right = brn_d3_cross(brn_d3_length(up) > 0 ? brn_d3_unit(up) : (BrnDVec3){0, 1, 0}, back);
    if (brn_d3_length(right) < 1e-9) /* Straight up or down, where any turn will do. */
        right = brn_d3_cross(fabs(back.z) < 0.5 ? (BrnDVec3){0, 0, -1} : (BrnDVec3){0, 1, 0}, back);
    right = brn_d3_unit(right);
    return (BrnMatrix){right, brn_d3_cross(back, right), back, eye};
}

BrnMatrix brn_matrix_for_normals(const BrnMatrix *m) {
    double sign = brn_matrix_determinant(m) < 0 ? -1 : 1;
    return (BrnMatrix){.x = brn_d3_scale(brn_d3_cross(m->y, m->z), sign),
                       .y = brn_d3_scale(brn_d3_cross(m->z, m->x), sign),
                       .z = brn_d3_scale(brn_d3_cross(m->x, m->y), sign)};
}

static double absolute_sum(BrnDVec3 v) { return fabs(v.x) + fabs(v.y) + fabs(v.z); }

static double largest_column_sum(const BrnMatrix *m) {
    return brn_max(absolute_sum(m->x), brn_max(absolute_sum(m->y), absolute_sum(m->z)));
}

/* The stretch is the root of the largest eigenvalue of G = M'M. Any norm of G^n bounds that eigenvalue's n-th power,
 * and the column-sum norm is within a factor of sqrt 3 of it, so ten squarings leave less than 0.03% of slack. */
double brn_matrix_stretch(const BrnMatrix *m) {
    enum { SQUARINGS = 10 };
    BrnMatrix transposed = {
        .x = {m->x.x, m->y.x, m->z.x}, .y = {m->x.y, m->y.y, m->z.y}, .z = {m->x.z, m->y.z, m->z.z}};
    BrnMatrix power = brn_matrix_multiply(&transposed, m);
    power.translation = (BrnDVec3){0};
    if (power.x.y == 0 && power.x.z == 0 && power.y.z == 0)
        return sqrt(largest_column_sum(&power));
    double norms[SQUARINGS + 1];
    for (int i = 0; i <= SQUARINGS; i++) {
        norms[i] = largest_column_sum(&power);
        double s = 1 / norms[i];
        BrnMatrix unit = {.x = brn_d3_scale(power.x, s), .y = brn_d3_scale(power.y, s), .z = brn_d3_scale(power.z, s)};
        power = brn_matrix_multiply(&unit, &unit);
    }
    double bound = 1;
    for (int i = SQUARINGS; i >= 0; i--)
        bound = sqrt(bound * norms[i]);
    return bound * (1 + 1e-14);
}

BrnMatrix brn_matrix_turning(BrnDVec3 axis, double radians) {
    double half_turns = brn_d3_length(axis) > 0 ? radians / (4 * M_PI) : 0;
    BrnDVec3 part = brn_d3_scale(brn_d3_unit(axis), brn_sin_turns(half_turns));
    return brn_matrix_compose((double[3]){0}, (double[]){part.x, part.y, part.z, brn_cos_turns(half_turns)},
                              (double[]){1, 1, 1});
}

void brn_matrix_box(const BrnMatrix *m, BrnDVec3 *low, BrnDVec3 *high) {
    BrnDVec3 half = brn_d3_scale(brn_d3_sub(*high, *low), 0.5), middle = brn_matrix_point(m, brn_d3_add(*low, half));
    BrnDVec3 reach = {fabs(m->x.x * half.x) + fabs(m->y.x * half.y) + fabs(m->z.x * half.z),
                      fabs(m->x.y * half.x) + fabs(m->y.y * half.y) + fabs(m->z.y * half.z),
                      fabs(m->x.z * half.x) + fabs(m->y.z * half.y) + fabs(m->z.z * half.z)};
    *low = brn_d3_sub(middle, reach), *high = brn_d3_add(middle, reach);
}
