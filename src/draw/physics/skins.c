/* A scene's skins as one BrnSkin. Its joints are the nodes that any of them names, in the scene's order, and each has
 * the inverse bind of the first that does. */
#include "physics/skins/skins.h"

#include "base/temps.h"
#include "draw/space/scenes/posed.h"
#include "physics/ragdolls/ragdoll.h"

#include <burin/sketch/skins.h>

/* One block, which a scene keeps from its first use so that a frame allocates nothing. */
typedef struct BrnSceneRig {
    BrnSkin skeleton;
    int *joint_of; /* By node, or -1. */
} BrnSceneRig;

static BrnBakedArray skin_at(const BrnPosed *posed, uint32_t skin) {
    return *BRN_BAKED_AT(posed->baked, BrnBakedArray, posed->baked->skins, skin);
}

static BrnSceneRig *make_rig(const BrnPosed *posed) {
    size_t nodes = posed->node_count;
    BrnSceneRig *rig = calloc(1, sizeof *rig + nodes * (sizeof(BrnSkinJoint) + 2 * sizeof(int)));
    if (!rig)
        return NULL;
    BrnSkinJoint *joints = rig->skeleton.joints = (BrnSkinJoint *)(rig + 1);
    rig->joint_of = (int *)(joints + nodes);
    int *nearest = rig->joint_of + nodes; /* By node: the joint that it is, or is under. */
    for (uint32_t skin = 0; skin < posed->baked->skins.count; skin++)
        for (uint32_t i = 0; i < skin_at(posed, skin).count; i++) {
            const BrnBakedJoint *joint = BRN_BAKED_AT(posed->baked, BrnBakedJoint, skin_at(posed, skin), i);
            if (joint->node != BRN_BAKED_NONE && !joints[joint->node].name)
                joints[joint->node] =
                    (BrnSkinJoint){.name = (const char *)posed->baked + posed->nodes[joint->node].name.at,
                                   .inverse_bind = joint->inverse_bind};
        }
    for (size_t node = 0; node < nodes; node++) { /* Closes the gaps. */
        BrnSkinJoint joint = joints[node];
        joint.parent = posed->nodes[node].parent == BRN_BAKED_NONE ? -1 : nearest[posed->nodes[node].parent];
        rig->joint_of[node] = joint.name ? rig->skeleton.joint_count++ : -1;
        nearest[node] = joint.name ? rig->joint_of[node] : joint.parent;
        if (joint.name)
            joints[rig->joint_of[node]] = joint;
    }
    return rig;
}

/* With its rig as it is posed, or NULL once that has been reported. */
static BrnPosed *find_rigged(BrnSketch *s, const char *call, BrnSceneId scene) {
    BrnPosed *posed = brn_find_posed(brn_canvas(s), call, scene);
    if (posed && !posed->rig)
        posed->rig = make_rig(posed);
    if (!posed || !BRN_HAD_MEMORY_IN(call, posed->rig) ||
        !BRN_NEED_IN(call, posed->rig->skeleton.joint_count > 0, "the scene has no skin") ||
        !BRN_NEED_IN(call, posed->rig->skeleton.joint_count <= BRN_MAX_SKIN_JOINTS, "the scene has too many joints"))
        return NULL;
    brn_posed_place(posed);
    for (uint32_t node = 0; node < posed->node_count; node++)
        if (posed->rig->joint_of[node] >= 0)
            posed->rig->skeleton.joints[posed->rig->joint_of[node]].world =
                brn_matrix_multiply(&brn_canvas(s)->pen.space->transform, &posed->placed[node].world);
    return posed;
}

typedef struct Vertices {
    BrnVec3 *positions; /* NULL: they are only counted. */
    uint16_t *joints;
    float *weights;
    size_t count, influences;
} Vertices;

/* Another skin may bind the same joints in another space. Its heaviest joint takes a vertex to the common one. */
static void add_vertex(const BrnPosed *posed, BrnBakedArray skin, const BrnBakedMesh *mesh, size_t vertex,
                       Vertices *out) {
    const uint16_t *joints = BRN_BAKED_AT(posed->baked, uint16_t, mesh->joints, vertex * mesh->influences);
    const float *weights = BRN_BAKED_AT(posed->baked, float, mesh->weights, vertex * mesh->influences);
    const BrnBakedJoint *heaviest = NULL;
    float most = 0;
    for (size_t i = 0, slot = out->count * out->influences; i < mesh->influences; i++, slot++) {
        const BrnBakedJoint *joint =
            joints[i] < skin.count ? BRN_BAKED_AT(posed->baked, BrnBakedJoint, skin, joints[i]) : NULL;
        if (!joint || joint->node == BRN_BAKED_NONE || !(weights[i] > 0))
            continue;
        out->joints[slot] = (uint16_t)posed->rig->joint_of[joint->node], out->weights[slot] = weights[i];
        if (weights[i] > most)
            most = weights[i], heaviest = joint;
    }
    BrnDVec3 position = brn_d3_load(BRN_BAKED_AT(posed->baked, float, mesh->positions, 3 * vertex));
    const BrnMatrix *common =
        heaviest ? &posed->rig->skeleton.joints[posed->rig->joint_of[heaviest->node]].inverse_bind : NULL;
    if (common && brn_matrix_determinant(common) != 0) {
        BrnMatrix rebind = brn_matrix_relative(common, heaviest->inverse_bind);
        position = brn_matrix_point(&rebind, position);
    }
    out->positions[out->count++] = brn_v3_from(position);
}

static void add_vertices(const BrnPosed *posed, Vertices *out) {
    out->count = 0;
    for (const BrnBakedNode *node = posed->nodes; node < posed->nodes + posed->node_count; node++)
        for (uint32_t index = node->skin == BRN_BAKED_NONE ? BRN_BAKED_NONE : node->mesh; index != BRN_BAKED_NONE;) {
            const BrnBakedMesh *mesh = BRN_BAKED_AT(posed->baked, BrnBakedMesh, posed->baked->meshes, index);
            size_t count = mesh->influences ? mesh->vertex_count : 0;
            for (size_t vertex = 0; out->positions && vertex < count; vertex++)
                add_vertex(posed, skin_at(posed, node->skin), mesh, vertex, out);
            if (!out->positions)
                out->count += count,
                    out->influences = mesh->influences > out->influences ? mesh->influences : out->influences;
            index = mesh->next;
        }
}

/* A view of the whole skin, whose vertices are in `temps`. */
static bool view_skin(const char *call, const BrnPosed *posed, BrnTemps *temps, BrnSkin *out) {
    Vertices vertices = {0};
    add_vertices(posed, &vertices);
    if (!BRN_NEED_IN(call, vertices.count <= BRN_MAX_ITEMS && vertices.influences <= BRN_MAX_SKIN_INFLUENCES,
                     "the scene's skin has too many vertices, or too many joints at each"))
        return false;
    vertices.positions = BRN_TEMP(temps, BrnVec3, vertices.count + 1);
    vertices.joints = BRN_TEMP(temps, uint16_t, vertices.count *vertices.influences + 1);
    vertices.weights = BRN_TEMP(temps, float, vertices.count *vertices.influences + 1);
    if (!BRN_HAD_MEMORY_IN(call, !temps->failed))
        return false;
    add_vertices(posed, &vertices);
    *out = posed->rig->skeleton;
    out->positions = vertices.positions, out->vertex_joints = vertices.joints, out->weights = vertices.weights;
    out->vertex_count = (int)vertices.count, out->influences = (int)vertices.influences;
    return brn_skin_is_sound(call, out);
}

bool brn_scene_skin(BrnSketch *s, BrnSceneId scene, BrnSkin *out) {
    const BrnPosed *posed = BRN_NEED(out, "out is NULL") ? find_rigged(s, __func__, scene) : NULL;
    BrnTemps temps = {0};
    BrnSkin view;
    bool filled = posed && view_skin(__func__, posed, &temps, &view) && brn_skin_copy(out, &view);
    brn_temps_free(&temps);
    return filled;
}

static bool is_of_scene(const char *call, const BrnPosed *posed, const BrnSkin *skin) {
    return posed && brn_skeleton_is_sound(call, skin) &&
           BRN_NEED_IN(call, skin->joint_count == posed->rig->skeleton.joint_count,
                       "the skin has %d joints, and the scene %d", skin->joint_count, posed->rig->skeleton.joint_count);
}

bool brn_scene_to_skin(BrnSketch *s, BrnSceneId scene, BrnSkin *skin) {
    const BrnPosed *posed = find_rigged(s, __func__, scene);
    if (!is_of_scene(__func__, posed, skin))
        return false;
    for (int i = 0; i < skin->joint_count; i++)
        skin->joints[i].world = posed->rig->skeleton.joints[i].world;
    return true;
}

/* It keeps the axes along which it was mirrored, as far as it can. A shear is lost. */
static BrnPose pose_of(BrnMatrix local, BrnDVec3 old_scale) {
    BrnDVec3 scale = {copysign(brn_d3_length(local.x), old_scale.x), copysign(brn_d3_length(local.y), old_scale.y),
                      brn_d3_length(local.z)};
    scale.z = copysign(scale.z, brn_matrix_determinant(&local) * scale.x * scale.y);
    local.x = brn_d3_scale(local.x, copysign(1, scale.x)), local.y = brn_d3_scale(local.y, copysign(1, scale.y));
    local = brn_matrix_unscaled(&local);
    BrnQuat turn = brn_quat_of_frame(&local);
    return (BrnPose){local.translation, scale, {turn.v.x, turn.v.y, turn.v.z, turn.w}};
}

/* From the top down, so that each joint is placed within its parent as that now stands. */
static bool pose_scene(BrnSketch *s, const char *call, BrnPosed *posed, const BrnSkin *skin) {
    const BrnMatrix *outer = &brn_canvas(s)->pen.space->transform;
    if (!BRN_NEED_IN(call, brn_matrix_determinant(outer) != 0, "the 3D transform has no size"))
        return false;
    for (uint32_t node = 0; node < posed->node_count; node++) {
        uint32_t parent = posed->nodes[node].parent;
        BrnMatrix above = parent == BRN_BAKED_NONE ? BRN_MATRIX_IDENTITY : posed->placed[parent].world;
        BrnPose *pose = &posed->stance.nodes[node].pose;
        int joint = posed->rig->joint_of[node];
        if (joint >= 0 && brn_matrix_determinant(&above) != 0)
            *pose = pose_of(brn_matrix_relative(&above, brn_matrix_relative(outer, skin->joints[joint].world)),
                            pose->scale);
        BrnMatrix own = brn_pose_matrix(pose);
        posed->placed[node].world = brn_matrix_multiply(&above, &own);
    }
    return true;
}

bool brn_scene_from_skin(BrnSketch *s, BrnSceneId scene, const BrnSkin *skin) {
    BrnPosed *posed = find_rigged(s, __func__, scene);
    return is_of_scene(__func__, posed, skin) && pose_scene(s, __func__, posed, skin);
}

BrnRagdollId brn_scene_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollDesc desc) {
    const BrnPosed *posed = find_rigged(s, __func__, scene);
    BrnTemps temps = {0};
    BrnSkin view;
    desc.skin = &view;
    BrnRagdollId ragdoll = posed && view_skin(__func__, posed, &temps, &view)
                               ? brn_ragdoll_add_in(__func__, world, desc)
                               : (BrnRagdollId){0};
    brn_temps_free(&temps);
    return ragdoll;
}

bool brn_scene_lead_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollId ragdoll) {
    const BrnPosed *posed = find_rigged(s, __func__, scene);
    return posed && brn_ragdoll_follow_in(__func__, world, ragdoll, &posed->rig->skeleton, false);
}

bool brn_scene_reset_ragdoll(BrnSketch *s, BrnSceneId scene, BrnPhysics *world, BrnRagdollId ragdoll) {
    const BrnPosed *posed = find_rigged(s, __func__, scene);
    return posed && brn_ragdoll_follow_in(__func__, world, ragdoll, &posed->rig->skeleton, true);
}

bool brn_scene_from_ragdoll(BrnSketch *s, BrnSceneId scene, const BrnPhysics *world, BrnRagdollId ragdoll) {
    BrnPosed *posed = find_rigged(s, __func__, scene);
    return posed && brn_ragdoll_pose_in(__func__, &posed->rig->skeleton, world, ragdoll) &&
           pose_scene(s, __func__, posed, &posed->rig->skeleton);
}
