#include "physics/skins/skins.h"

#include "base/array.h"
#include "base/problem.h"
#include "physics/world/frames.h"

#include <string.h>

static bool is_finite(BrnDVec3 v) { return fabs(v.x) + fabs(v.y) + fabs(v.z) < 1e15; }
static bool matrix_is_finite(const BrnMatrix *m) {
    return is_finite(m->x) && is_finite(m->y) && is_finite(m->z) && is_finite(m->translation);
}

bool brn_skeleton_is_sound(const char *call, const BrnSkin *skin) {
    if (!BRN_NEED_IN(call, skin && skin->joints && skin->joint_count > 0 && skin->joint_count <= BRN_MAX_SKIN_JOINTS,
                     "the skin needs from 1 to %d joints", BRN_MAX_SKIN_JOINTS))
        return false;
    for (int i = 0; i < skin->joint_count; i++) {
        const BrnSkinJoint *joint = &skin->joints[i];
        if (!BRN_NEED_IN(call, joint->parent >= -1 && joint->parent < i,
                         "the parent of the skin's joint %d must be an earlier joint, or -1", i) ||
            !BRN_NEED_IN(call, matrix_is_finite(&joint->world) && matrix_is_finite(&joint->inverse_bind),
                         "a matrix of the skin's joint %d is NaN, infinite or beyond 1e15", i))
            return false;
    }
    return true;
}

bool brn_skin_is_sound(const char *call, const BrnSkin *skin) {
    if (!brn_skeleton_is_sound(call, skin) ||
        !brn_points_are_sound(call, (const float *)skin->positions, skin->vertex_count, sizeof *skin->positions))
        return false;
    if (!skin->vertex_count)
        return true;
    if (!BRN_NEED_IN(call,
                     skin->vertex_joints && skin->weights && skin->influences > 0 &&
                         skin->influences <= BRN_MAX_SKIN_INFLUENCES,
                     "the skin's vertices need joints and weights, from 1 to %d each", BRN_MAX_SKIN_INFLUENCES))
        return false;
    size_t influences = (size_t)skin->influences;
    for (size_t i = 0; i < (size_t)skin->vertex_count * influences; i++)
        if (!BRN_NEED_IN(call, skin->weights[i] >= 0 && skin->weights[i] < 1e15F,
                         "a weight of the skin's vertex %zu is negative, NaN or infinite", i / influences) ||
            !BRN_NEED_IN(call, skin->weights[i] == 0 || skin->vertex_joints[i] < skin->joint_count,
                         "the skin's vertex %zu names a joint that it does not have", i / influences))
            return false;
    return true;
}

BrnMatrix brn_matrix_unscaled(const BrnMatrix *matrix) {
    BrnDVec3 x = brn_d3_unit(matrix->x), z = brn_d3_unit(brn_d3_cross(x, matrix->y));
    return (BrnMatrix){x, brn_d3_cross(z, x), z, matrix->translation};
}

static void *append(char **end, const void *from, size_t bytes) {
    void *copy = bytes ? memcpy(*end, from, bytes) : NULL;
    *end += bytes;
    return copy;
}

bool brn_skin_copy(BrnSkin *out, const BrnSkin *skin) {
    if (!BRN_NEED(out, "out is NULL") || !brn_skin_is_sound(__func__, skin))
        return false;
    size_t joints = (size_t)skin->joint_count * sizeof *skin->joints,
           positions = (size_t)skin->vertex_count * sizeof *skin->positions,
           pairs = (size_t)skin->vertex_count * (size_t)skin->influences, names = 0;
    for (int i = 0; i < skin->joint_count; i++)
        names += skin->joints[i].name ? strlen(skin->joints[i].name) + 1 : 0;
    BrnSkin copy = *skin;
    char *end = copy.storage = malloc(joints + positions + pairs * (sizeof(float) + sizeof(uint16_t)) + names);
    if (!BRN_HAD_MEMORY(end))
        return false;
    copy.joints = memcpy(end, skin->joints, joints), end += joints; /* The most aligned come first. */
    copy.positions = append(&end, skin->positions, positions);
    copy.weights = append(&end, skin->weights, pairs * sizeof(float));
    copy.vertex_joints = append(&end, skin->vertex_joints, pairs * sizeof(uint16_t));
    for (int i = 0; i < skin->joint_count; i++)
        if (skin->joints[i].name)
            copy.joints[i].name = append(&end, skin->joints[i].name, strlen(skin->joints[i].name) + 1);
    free(out->storage);
    *out = copy;
    return true;
}

void brn_skin_free(BrnSkin *skin) {
    if (skin)
        free(skin->storage), *skin = (BrnSkin){0};
}

int brn_skin_find(const BrnSkin *skin, const char *name) {
    for (int i = 0; skin && skin->joints && name && i < skin->joint_count; i++)
        if (skin->joints[i].name && !strcmp(skin->joints[i].name, name))
            return i;
    return -1;
}

bool brn_skin_bind(BrnSkin *skin) {
    if (!brn_skeleton_is_sound(__func__, skin))
        return false;
    for (int i = 0; i < skin->joint_count; i++)
        if (!BRN_NEED(fabs(brn_matrix_determinant(&skin->joints[i].world)) > 1e-45,
                      "the world matrix of the skin's joint %d has no size", i))
            return false;
    for (int i = 0; i < skin->joint_count; i++)
        skin->joints[i].inverse_bind = brn_matrix_relative(&skin->joints[i].world, BRN_MATRIX_IDENTITY);
    return true;
}

bool brn_skin_turn(BrnSkin *skin, int joint, BrnDVec3 turn) {
    if (!brn_skeleton_is_sound(__func__, skin) || !BRN_NEED_COUNT(joint, 0, skin->joint_count - 1) ||
        !BRN_NEED(is_finite(turn), "turn is NaN, infinite or beyond 1e15"))
        return false;
    BrnDVec3 pivot = skin->joints[joint].world.translation;
    BrnMatrix about = brn_frame_at(pivot, turn);
    about.translation = brn_matrix_point(&about, brn_d3_negated(pivot));
    uint8_t moved[BRN_MAX_SKIN_JOINTS / 8];
    memset(moved, 0, (size_t)(skin->joint_count + 7) / 8);
    for (int i = joint; i < skin->joint_count; i++) {
        int parent = skin->joints[i].parent;
        if (i != joint && (parent < 0 || !(moved[parent / 8] >> parent % 8 & 1)))
            continue;
        moved[i / 8] |= (uint8_t)(1 << i % 8);
        skin->joints[i].world = brn_matrix_multiply(&about, &skin->joints[i].world);
    }
    return true;
}

bool brn_skin_points(BrnPoints3 *out, const BrnSkin *skin) {
    if (!BRN_NEED(out, "out is NULL") || !brn_skin_is_sound(__func__, skin))
        return false;
    BRN_EMPTY(*out);
    if (!BRN_HAD_MEMORY(BRN_RESERVE(*out, skin->vertex_count)))
        return false;
    for (size_t v = 0, i = 0; v < (size_t)skin->vertex_count; v++) {
        BrnDVec3 bound = brn_d3_from(skin->positions[v]), sum = {0};
        double total = 0;
        for (int k = 0; k < skin->influences; k++, i++) {
            if (skin->weights[i] == 0)
                continue;
            const BrnSkinJoint *joint = &skin->joints[skin->vertex_joints[i]];
            sum = brn_d3_step(sum, brn_matrix_point(&joint->world, brn_matrix_point(&joint->inverse_bind, bound)),
                              skin->weights[i]);
            total += skin->weights[i];
        }
        out->items[v] = brn_v3_from(total > 0 ? brn_d3_scale(sum, 1 / total) : bound);
    }
    out->count = skin->vertex_count;
    return true;
}
