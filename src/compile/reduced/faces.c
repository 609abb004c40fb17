#include "compile/reduced/faces.h"

#include "compile/reduced/extent.h"

uint32_t brn_triangle_face(const BrnCadMesh *cad, const BrnMeshData *mesh, size_t triangle) {
    const float *rows = mesh->attributes[BRN_ROWS];
    if (!rows)
        return BRN_SCENE_NONE;
    const uint32_t *corners = mesh->indices + 3 * triangle;
    float face = rows[2 * (size_t)corners[0] + 1];
    bool agree = face == rows[2 * (size_t)corners[1] + 1] && face == rows[2 * (size_t)corners[2] + 1];
    return agree && face >= 0 && face < (float)cad->face_count && face == (float)(uint32_t)face ? (uint32_t)face
                                                                                                : BRN_SCENE_NONE;
}

static double segment_to_zero(BrnDVec3 a, BrnDVec3 b) {
    BrnDVec3 along = brn_d3_sub(b, a);
    double squared = brn_d3_dot(along, along), share = squared > 0 ? -brn_d3_dot(a, along) / squared : 0;
    return brn_d3_length(brn_d3_lerp(a, b, brn_min(brn_max(share, 0), 1)));
}

static double triangle_to_zero(const BrnDVec3 corners[3]) {
    BrnDVec3 face = brn_d3_face(corners[0], corners[1], corners[2]);
    /* Seen along a cylinder's axis, a triangle is often a line, whose normal is only rounding. */
    bool over = brn_d3_length(face) > 0x1p-40 * brn_d3_dot(corners[0], corners[0]);
    double nearest = INFINITY;
    for (int k = 0; k < 3; k++) {
        over &= brn_d3_dot(brn_d3_cross(corners[k], corners[(k + 1) % 3]), face) > 0;
        nearest = brn_min(nearest, segment_to_zero(corners[k], corners[(k + 1) % 3]));
    }
    return over ? fabs(brn_d3_dot(corners[0], brn_d3_unit(face))) : nearest;
}

/* The distance from a centre or an axis is convex, so it is largest at a corner, and least at the nearest point. */
double brn_analytic_distance(const BrnCadMesh *cad, const BrnMeshData *mesh, size_t triangle) {
    uint32_t number = brn_triangle_face(cad, mesh, triangle);
    if (number == BRN_SCENE_NONE || cad->faces[number].kind == BRN_FACE_OTHER)
        return 0;
    const BrnCadFace *face = &cad->faces[number];
    BrnDVec3 corners[3], axis = face->kind == BRN_FACE_SPHERE ? (BrnDVec3){0} : brn_d3_unit(brn_d3_load(face->axis));
    double farthest = 0;
    for (size_t k = 0; k < 3; k++) {
        BrnDVec3 offset =
            brn_d3_sub(brn_d3_load(brn_corner_position(mesh, 3 * triangle + k)), brn_d3_load(face->origin));
        double along = brn_d3_dot(offset, axis);
        corners[k] = brn_d3_sub(offset, brn_d3_scale(axis, along));
        farthest = brn_max(farthest, face->kind == BRN_FACE_PLANE ? fabs(along) : brn_d3_length(corners[k]));
    }
    if (face->kind == BRN_FACE_PLANE)
        return farthest;
    return brn_max(farthest - face->radius, face->radius - triangle_to_zero(corners));
}
