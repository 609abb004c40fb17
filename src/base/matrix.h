/* Affine transforms in doubles. */
#ifndef BRN_BASE_MATRIX_H
#define BRN_BASE_MATRIX_H

#include "base/vector.h"

#define BRN_MATRIX_IDENTITY ((BrnMatrix){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}})

static inline BrnMatrix brn_matrix_of(const double m[12]) {
    return (BrnMatrix){{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
}

static inline BrnDVec3 brn_matrix_direction(const BrnMatrix *m, BrnDVec3 v) {
    return brn_d3_add(brn_d3_add(brn_d3_scale(m->x, v.x), brn_d3_scale(m->y, v.y)), brn_d3_scale(m->z, v.z));
}

static inline BrnDVec3 brn_matrix_point(const BrnMatrix *m, BrnDVec3 p) {
    return brn_d3_add(brn_matrix_direction(m, p), m->translation);
}

/* How far the direction goes along each axis. It undoes a matrix that only turns. */
static inline BrnDVec3 brn_matrix_along_axes(const BrnMatrix *m, BrnDVec3 v) {
    return (BrnDVec3){brn_d3_dot(m->x, v), brn_d3_dot(m->y, v), brn_d3_dot(m->z, v)};
}

/* Negative for a mirror. */
static inline double brn_matrix_determinant(const BrnMatrix *m) { return brn_d3_dot(m->x, brn_d3_cross(m->y, m->z)); }

/* Applies `inner`, then `outer`. */
BrnMatrix brn_matrix_multiply(const BrnMatrix *outer, const BrnMatrix *inner);
/* What, applied before `frame`, gives the matrix. The frame's determinant must not be zero. */
BrnMatrix brn_matrix_relative(const BrnMatrix *frame, BrnMatrix matrix);
/* Scales, rotates by the quaternion (x, y, z, w), which need not be of unit length, then translates. */
BrnMatrix brn_matrix_compose(const double translation[3], const double rotation[4], const double scale[3]);
/* Counter-clockwise, with the axis toward you. The identity if the axis is zero. */
BrnMatrix brn_matrix_turning(BrnDVec3 axis, double radians);
/* Replaces a box with the one around it once it is transformed. */
void brn_matrix_box(const BrnMatrix *m, BrnDVec3 *low, BrnDVec3 *high);
/* A camera's frame: x is right, y is up, and z points back from the target. */
BrnMatrix brn_matrix_looking(BrnDVec3 eye, BrnDVec3 target, BrnDVec3 up);
/* Takes normals to the transformed surface's, up to their length: a positive multiple of the inverse transpose. */
BrnMatrix brn_matrix_for_normals(const BrnMatrix *m);
/* A tight upper bound on how much the matrix lengthens any distance. Multiply a mesh's error by it. */
double brn_matrix_stretch(const BrnMatrix *m);

#endif
