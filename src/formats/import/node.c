/* From any affine matrix to the translations, rotations and scales that glTF allows. A matrix is U S V', where U and V
 * are rotations and S is a scale; V is found by one-sided Jacobi rotations, and is the identity without shear. */
#include "formats/import/conversion.h"

#include <float.h>

/* The cosine between two axes below which it is put down to rounding. Collada files often have only six digits. */
#define LEAST_SHEAR 1e-5

static bool are_askew(BrnDVec3 a, BrnDVec3 b, double cosine) {
    return fabs(brn_d3_dot(a, b)) > cosine * brn_d3_length(a) * brn_d3_length(b);
}

static bool has_shear(const BrnMatrix *m) {
    return are_askew(m->x, m->y, LEAST_SHEAR) || are_askew(m->y, m->z, LEAST_SHEAR) ||
           are_askew(m->z, m->x, LEAST_SHEAR);
}

static void turn(BrnDVec3 *a, BrnDVec3 *b, double cosine, double sine) {
    BrnDVec3 first = *a;
    *a = brn_d3_sub(brn_d3_scale(first, cosine), brn_d3_scale(*b, sine));
    *b = brn_d3_add(brn_d3_scale(first, sine), brn_d3_scale(*b, cosine));
}

/* Makes the axes square to each other, and turns `v` alike. */
static void remove_shear(BrnDVec3 axes[3], BrnDVec3 v[3]) {
    enum { STEPS = 3 * 12 };
    for (int step = 0; step < STEPS; step++) {
        int p = step % 3, q = (step + 1) % 3;
        if (!are_askew(axes[p], axes[q], 1e-15))
            continue;
        double ratio =
            (brn_d3_dot(axes[q], axes[q]) - brn_d3_dot(axes[p], axes[p])) / (2 * brn_d3_dot(axes[p], axes[q]));
        double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
        double cosine = 1 / sqrt(1 + tangent * tangent);
        turn(&axes[p], &axes[q], cosine, cosine * tangent);
        turn(&v[p], &v[q], cosine, cosine * tangent);
    }
}

/* Leaves a right-handed frame of unit axes. The two longest keep their directions, so a mirror is a negative scale of
 * the shortest, and an axis of no length is given a direction. */
static void take_scale(BrnDVec3 axes[3], double scale[3]) {
    double lengths[3] = {brn_d3_length(axes[0]), brn_d3_length(axes[1]), brn_d3_length(axes[2])};
    int last = 0;
    for (int k = 1; k < 3; k++)
        last = lengths[k] < lengths[last] * (1 - LEAST_SHEAR) ? k : last;
    int a = (last + 1) % 3, b = (last + 2) % 3;
    int first = lengths[a] >= lengths[b] ? a : b, second = a + b - first;
    BrnDVec3 frame[3];
    frame[first] = lengths[first] > 0 ? brn_d3_unit(axes[first]) : (BrnDVec3){first == 0, first == 1, first == 2};
    BrnDVec3 toward = axes[second];
    if (!(lengths[second] > 1e-12 * lengths[first]))
        toward = fabs(frame[first].z) < 0.5 ? (BrnDVec3){0, 0, 1} : (BrnDVec3){1, 0, 0};
    frame[second] = brn_d3_unit(brn_d3_sub(toward, brn_d3_scale(frame[first], brn_d3_dot(toward, frame[first]))));
    frame[last] = brn_d3_cross(frame[a], frame[b]);
    for (int k = 0; k < 3; k++) {
        scale[k] = brn_d3_dot(axes[k], frame[k]);
        axes[k] = frame[k];
    }
}

/* Each row is the quaternion times four times one of its components. The longest is the most accurate. */
static void quaternion_of(const BrnDVec3 frame[3], double out[4]) {
    BrnDVec3 x = frame[0], y = frame[1], z = frame[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int k = 0; k < 3; k++)
        best = rows[k][k] > rows[best][best] ? k : best;
    for (int k = 0; k < 4; k++)
        out[k] = brn_min(brn_max(rows[best][k] / (2 * sqrt(rows[best][best])), -1), 1);
}

bool brn_convert_pose(const BrnMatrix *matrix, BrnGltfPose *out) {
    BrnDVec3 axes[3] = {matrix->x, matrix->y, matrix->z}, t = matrix->translation;
    *out = (BrnGltfPose){.translation = {t.x, t.y, t.z}};
    take_scale(axes, out->scale);
    quaternion_of(axes, out->rotation);
    return !has_shear(matrix);
}

static uint32_t add_node(BrnConversion *c, uint32_t parent, const BrnDVec3 axes[3], BrnDVec3 t) {
    BrnFormatJob *job = c->job;
    BrnGltfPose pose;
    brn_convert_pose(&(BrnMatrix){axes[0], axes[1], axes[2], t}, &pose);
    const double *s = pose.scale, *r = pose.rotation;
    json_t *node = json_object();
    uint32_t index = brn_json_add(job, c->document, "nodes", node);
    if (t.x != 0 || t.y != 0 || t.z != 0)
        brn_json_set(job, node, "translation", json_pack("[fff]", t.x, t.y, t.z));
    if (r[0] != 0 || r[1] != 0 || r[2] != 0)
        brn_json_set(job, node, "rotation", json_pack("[ffff]", r[0], r[1], r[2], r[3]));
    if (s[0] != 1 || s[1] != 1 || s[2] != 1)
        brn_json_set(job, node, "scale", json_pack("[fff]", s[0], s[1], s[2]));
    if (parent == BRN_SCENE_NONE)
        brn_json_add(job, brn_json_item(c->document, "scenes", 0), "nodes", json_integer(index));
    else
        brn_json_add(job, brn_json_item(c->document, "nodes", parent), "children", json_integer(index));
    return index;
}

uint32_t brn_convert_node(BrnConversion *c, uint32_t parent, const char *name, const BrnMatrix *matrix) {
    BrnDVec3 axes[3] = {matrix->x, matrix->y, matrix->z};
    BrnDVec3 translation = matrix->translation;
    if (!(brn_d3_length(axes[0]) + brn_d3_length(axes[1]) + brn_d3_length(axes[2]) + brn_d3_length(translation) <=
          FLT_MAX))
        brn_format_fail(c->job, BRN_CORRUPT, "the transform of \"%.200s\" is NaN or past 3e38; correct it",
                        name ? name : "");
    if (has_shear(matrix)) {
        BrnDVec3 v[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        remove_shear(axes, v);
        parent = add_node(c, parent, axes, translation);
        axes[0] = (BrnDVec3){v[0].x, v[1].x, v[2].x};
        axes[1] = (BrnDVec3){v[0].y, v[1].y, v[2].y};
        axes[2] = (BrnDVec3){v[0].z, v[1].z, v[2].z};
        translation = (BrnDVec3){0};
    }
    uint32_t index = add_node(c, parent, axes, translation);
    brn_convert_name(c, brn_json_item(c->document, "nodes", index), name);
    return index;
}
