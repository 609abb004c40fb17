/* UsdSkel. Each joint becomes a node below its skeleton's, in its rest pose. A point goes from the mesh to the world as
 * it was at binding, from there into a joint, and out with that joint, and the first two are glTF's inverse bind. */
#include "formats/usd/read/mesh.h"

/* The latest appearance of a skeleton. */
typedef struct Skeleton {
    size_t count;
    uint32_t *nodes;
    BrnMatrix *binds;
    const BrnUsdPrim *animation;
} Skeleton;

typedef struct Deformed {
    uint32_t node;
    bool has_skin;
    BrnMatrix bind;
    const BrnUsdPrim *prim, *skeleton, *animation;
    const BrnUsdTarget *targets;
    size_t target_count;
} Deformed;

static void **skeleton_slot(BrnUsdReader *r, const BrnUsdPrim *prim) {
    return brn_usd_slot(r->usd, &prim->opinions, "", 0);
}

/* The nearest ancestor in the joint's path that is an earlier joint. */
static uint32_t parent_joint(BrnUsd *usd, const BrnUsdValue *names, size_t joint) {
    const char *name = brn_usd_text_at(names, joint);
    for (size_t length = strlen(name); length-- > 0;) {
        uint32_t parent = name[length] == '/' ? brn_usd_index_of(usd, names, name, length) : BRN_SCENE_NONE;
        if (parent < joint)
            return parent;
    }
    return BRN_SCENE_NONE;
}

static BrnMatrix relative(const BrnMatrix *frame, BrnMatrix matrix) {
    return brn_matrix_determinant(frame) == 0 ? matrix : brn_matrix_relative(frame, matrix);
}

typedef struct JointMotion {
    BrnUsdAttribute attributes[3];
    size_t element;
    BrnGltfPose rest;
} JointMotion;

static void joint_pose_at(void *context, double time, double *out) {
    const JointMotion *motion = context;
    BrnGltfPose pose = motion->rest;
    brn_usd_element_at(motion->attributes[0], time, motion->element, 3, pose.translation);
    brn_usd_element_at(motion->attributes[1], time, motion->element, 4, pose.rotation);
    brn_usd_element_at(motion->attributes[2], time, motion->element, 3, pose.scale);
    memcpy(out, &pose, sizeof pose);
}

static uint32_t add_joint(BrnUsdReader *r, const BrnUsdPrim *animation, uint32_t parent, const char *path,
                          BrnMatrix rest) {
    const BrnUsdValue *moved = animation ? brn_usd_get_texts(r->stage, animation, "joints") : NULL;
    uint32_t element = moved ? brn_usd_index_of(r->usd, moved, path, strlen(path)) : BRN_SCENE_NONE;
    if (element == BRN_SCENE_NONE)
        return brn_usd_add_node(r, parent, brn_path_name(path), &rest);
    JointMotion motion = {{brn_usd_attribute(r->stage, animation, "translations"),
                           brn_usd_attribute(r->stage, animation, "rotations"),
                           brn_usd_attribute(r->stage, animation, "scales")},
                          .element = element};
    if (!brn_convert_pose(&rest, &motion.rest)) /* The animation replaces it, shear and all. */
        rest = brn_matrix_compose(motion.rest.translation, motion.rest.rotation, motion.rest.scale);
    uint32_t node = brn_usd_add_node(r, parent, brn_path_name(path), &rest);
    BrnUsdKeys keys = brn_usd_sample(r, &(BrnUsdCurve){joint_pose_at, &motion, BRN_USD_POSE_WIDTH, motion.attributes, 3,
                                                       .is_pose = true, .is_straight = true});
    brn_usd_animate_pose(r, node, &keys, &rest);
    return node;
}

void brn_usd_read_skeleton(BrnUsdReader *r, BrnUsdPlace *place) {
    const BrnUsdValue *names = brn_usd_get_texts(r->stage, place->prim, "joints");
    Skeleton *skeleton = *skeleton_slot(r, place->prim) = BRN_USD_NEW(r->usd, Skeleton, 1);
    size_t count = names ? names->count : 0;
    *skeleton = (Skeleton){count, BRN_USD_NEW(r->usd, uint32_t, count), BRN_USD_NEW(r->usd, BrnMatrix, count),
                           brn_usd_inherited_target(r, place, "skel:animationSource")};
    BrnUsdAttribute binds = brn_usd_attribute(r->stage, place->prim, "bindTransforms");
    BrnUsdAttribute rests = brn_usd_attribute(r->stage, place->prim, "restTransforms");
    for (size_t j = 0; j < count; j++) {
        uint32_t parent = parent_joint(r->usd, names, j);
        BrnMatrix above = parent == BRN_SCENE_NONE ? BRN_MATRIX_IDENTITY : skeleton->binds[parent];
        BrnMatrix rest = BRN_MATRIX_IDENTITY, *bind = &skeleton->binds[j];
        bool has_rest = brn_usd_matrix_at(rests, r->stage->start, j, &rest);
        if (!brn_usd_matrix_at(binds, r->stage->start, j, bind)) /* Either pose stands in for the other. */
            *bind = brn_matrix_multiply(&above, &rest);
        else if (!has_rest)
            rest = relative(&above, *bind);
        skeleton->nodes[j] = add_joint(r, skeleton->animation,
                                       parent == BRN_SCENE_NONE ? brn_usd_node(r, place) : skeleton->nodes[parent],
                                       brn_usd_text_at(names, j), rest);
    }
}

void brn_usd_await_skeleton(BrnUsdReader *r, BrnUsdPlace *place, const BrnUsdMesh *mesh, BrnUsdPrim *skeleton) {
    Deformed deformed = {brn_usd_node(r, place),
                         mesh->skin.names != NULL,
                         BRN_MATRIX_IDENTITY,
                         mesh->prim,
                         skeleton,
                         brn_usd_inherited_target(r, place, "skel:animationSource"),
                         brn_usd_copy(r->usd, mesh->targets.items, mesh->targets.count * sizeof(BrnUsdTarget)),
                         mesh->targets.count};
    BrnUsdPrimvar bind = brn_usd_primvar(r, place, "skel:geomBindTransform", 16);
    brn_usd_matrix_at((BrnUsdAttribute){(BrnUsdValue *)bind.values, NULL}, 0, 0, &deformed.bind);
    *BRN_LIST_ADD(r->job->worker, &r->deformed, Deformed, 1) = deformed;
}

static uint32_t add_skin(BrnUsdReader *r, const Skeleton *skeleton, const BrnMatrix *bind) {
    BrnFormatJob *job = r->job;
    size_t mark = brn_scratch_mark(job->worker);
    brn_usd_spend(r->usd, skeleton->count, 64);
    float *inverses = BRN_SCRATCH_ZERO(job->worker, float, 16 * skeleton->count);
    json_t *skin = json_object();
    uint32_t index = brn_json_add(job, r->out.document, "skins", skin);
    for (size_t j = 0; j < skeleton->count; j++) {
        BrnMatrix m = relative(&skeleton->binds[j], *bind);
        const BrnDVec3 columns[] = {m.x, m.y, m.z, m.translation};
        for (int i = 0; i < 12; i++)
            brn_usd_store(BRN_FLOAT32, brn_along(columns[i / 3], i % 3), &inverses[16 * j + (size_t)(i + i / 3)]);
        inverses[16 * j + 15] = 1;
        brn_json_add(job, skin, "joints", json_integer(skeleton->nodes[j]));
    }
    brn_json_set(job, skin, "inverseBindMatrices",
                 json_integer(brn_convert_accessor(&r->out, inverses, skeleton->count, BRN_FLOAT32, 16)));
    brn_scratch_release(job->worker, mark);
    return index;
}

static double weight_of(const BrnUsdTarget *target, double driver) {
    bool is_below = isnan(target->above) || (driver <= target->peak && !isnan(target->below));
    double neighbour = is_below ? target->below : target->above;
    double weight = isnan(neighbour) ? 1 : (driver - neighbour) / (target->peak - neighbour);
    return weight > 0 || neighbour == target->least || neighbour == target->most ? weight : 0;
}

typedef struct Morphing {
    const Deformed *deformed;
    BrnUsdAttribute drivers;
    const uint32_t *elements; /* Of `drivers`, for each target. */
} Morphing;

static void weights_at(void *context, double time, double *out) {
    const Morphing *m = context;
    for (size_t t = 0; t < m->deformed->target_count; t++) {
        const BrnUsdTarget *target = &m->deformed->targets[t];
        double driver = target->driver ? 0 : brn_min(brn_max(time, target->least), target->most);
        if (target->driver)
            brn_usd_element_at(m->drivers, time, m->elements[t], 1, &driver);
        out[t] = weight_of(target, driver);
    }
}

static void add_weights(BrnUsdReader *r, const Deformed *deformed, const BrnUsdPrim *animation) {
    uint32_t *elements = BRN_USD_NEW(r->usd, uint32_t, deformed->target_count);
    Morphing m = {deformed, .elements = elements};
    const BrnUsdValue *names = animation ? brn_usd_get_texts(r->stage, animation, "blendShapes") : NULL;
    if (!deformed->targets->driver)
        m.drivers = brn_usd_attribute(r->stage, deformed->prim, "points");
    else if (names)
        m.drivers = brn_usd_attribute(r->stage, animation, "blendShapeWeights");
    for (size_t t = 0; names && deformed->targets->driver && t < deformed->target_count; t++)
        elements[t] = brn_usd_index_of(r->usd, names, deformed->targets[t].driver, strlen(deformed->targets[t].driver));
    BrnUsdKeys keys = brn_usd_sample(r, &(BrnUsdCurve){weights_at, &m, deformed->target_count, &m.drivers, 1,
                                                       .is_straight = !deformed->targets->driver});
    brn_usd_animate_weights(r, deformed->node, &keys);
}

void brn_usd_deform(BrnUsdReader *r, size_t first, bool is_last_chance) {
    Deformed *all = r->deformed.items;
    size_t waiting = first;
    for (size_t i = first; i < r->deformed.count; i++) {
        const Deformed *d = &all[i];
        const Skeleton *skeleton = d->skeleton ? *skeleton_slot(r, d->skeleton) : NULL;
        if (d->has_skin && !skeleton) {
            if (is_last_chance)
                brn_usd_fail(r->usd, d->prim->path, "its skel:skeleton is no Skeleton on the stage; correct it");
            all[waiting++] = *d;
            continue;
        }
        if (d->has_skin) {
            uint32_t *skin = brn_usd_index_slot(r->usd, skeleton, &d->bind, sizeof d->bind);
            *skin = *skin == BRN_SCENE_NONE ? add_skin(r, skeleton, &d->bind) : *skin;
            brn_json_set(r->job, brn_usd_node_json(r, d->node), "skin", json_integer(*skin));
        }
        if (d->target_count)
            add_weights(r, d, skeleton && skeleton->animation ? skeleton->animation : d->animation);
    }
    r->deformed.count = waiting;
}
