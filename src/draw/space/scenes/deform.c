/* Morph targets and then the skin, as glTF has them. */
#include "draw/space/scenes/posed.h"

#include <string.h>

static void add_targets(float *values, size_t count, const float *offsets, const float *weights, uint32_t targets) {
    for (size_t target = 0; offsets && target < targets; target++)
        for (size_t i = 0; weights[target] != 0 && i < count; i++)
            values[i] += weights[target] * offsets[target * count + i];
}

static void store(float *to, BrnDVec3 value) { to[0] = (float)value.x, to[1] = (float)value.y, to[2] = (float)value.z; }

static void add_skin(const BrnPosed *posed, const BrnBakedMesh *mesh, float *normals, float *tangents) {
    const uint16_t *joint = (const uint16_t *)((const char *)posed->baked + mesh->joints.at);
    const float *weight = (const float *)((const char *)posed->baked + mesh->weights.at);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        BrnMatrix sum = {0};
        for (uint32_t k = 0; k < mesh->influences; k++, joint++, weight++) {
            if (*weight == 0 || *joint >= posed->joints.count)
                continue;
            const BrnMatrix *m = &posed->joints.items[*joint];
            sum = (BrnMatrix){brn_d3_add(sum.x, brn_d3_scale(m->x, *weight)),
                              brn_d3_add(sum.y, brn_d3_scale(m->y, *weight)),
                              brn_d3_add(sum.z, brn_d3_scale(m->z, *weight)),
                              brn_d3_add(sum.translation, brn_d3_scale(m->translation, *weight))};
        }
        float *position = posed->positions.items + 3 * v;
        store(position, brn_matrix_point(&sum, brn_d3_load(position)));
        if (tangents)
            store(tangents + 4 * v, brn_d3_unit(brn_matrix_direction(&sum, brn_d3_load(tangents + 4 * v))));
        sum = normals ? brn_matrix_for_normals(&sum) : sum;
        if (normals)
            store(normals + 3 * v, brn_d3_unit(brn_matrix_direction(&sum, brn_d3_load(normals + 3 * v))));
    }
}

/* Relative to the first, so that the vertices stay small and a mirror stays in the matrix. */
static bool place_joints(BrnPosed *posed, BrnBakedArray skin, BrnMatrix *matrix) {
    const BrnBakedJoint *joints = BRN_BAKED(posed->baked, BrnBakedJoint, skin);
    BRN_EMPTY(posed->joints);
    for (uint32_t i = 0; joints && i < skin.count; i++) {
        BrnMatrix own = joints[i].node == BRN_BAKED_NONE
                            ? joints[i].inverse_bind
                            : brn_matrix_multiply(&posed->placed[joints[i].node].world, &joints[i].inverse_bind);
        if (!i)
            *matrix = brn_matrix_determinant(&own) != 0 ? own : BRN_MATRIX_IDENTITY;
        BRN_PUSH(posed->joints, brn_matrix_relative(matrix, own));
    }
    return !posed->joints.failed;
}

/* NULL if there is nothing to copy, or no room. */
#define COPY(array, from, count)                                                                                       \
    (BRN_EMPTY(array),                                                                                                 \
     (from) && BRN_RESERVE(array, count) ? memcpy((array).items, from, (count) * sizeof(float)) : NULL)

bool brn_posed_deform(BrnPosed *posed, uint32_t node, const BrnBakedMesh *mesh, BrnMeshData *data, BrnMatrix *matrix) {
    const BrnBakedNode *baked = &posed->nodes[node];
    size_t count = mesh->vertex_count;
    float *positions = COPY(posed->positions, data->positions, 3 * count),
          *normals = COPY(posed->normals, data->attributes[BRN_NORMAL], 3 * count);
    float *tangents = COPY(posed->tangents, data->attributes[BRN_TANGENT], 4 * count);
    bool has_skin = mesh->influences && baked->skin != BRN_BAKED_NONE;
    if (!positions ||
        (has_skin &&
         !place_joints(posed, *BRN_BAKED_AT(posed->baked, BrnBakedArray, posed->baked->skins, baked->skin), matrix)))
        return false;
    const float *weights = posed->stance.weights + baked->first_weight;
    uint32_t targets = mesh->target_count < baked->weight_count ? mesh->target_count : baked->weight_count;
    add_targets(positions, 3 * count, BRN_BAKED(posed->baked, float, mesh->offsets), weights, targets);
    if (normals)
        add_targets(normals, 3 * count, BRN_BAKED(posed->baked, float, mesh->normal_offsets), weights, targets);
    if (has_skin)
        add_skin(posed, mesh, normals, tangents);
    data->positions = positions, data->attributes[BRN_NORMAL] = normals, data->attributes[BRN_TANGENT] = tangents;
    return true;
}
