/* From the tree of nodes to the flat list of placements, without recursion: a chain may be 100,000 nodes deep. */
#include "formats/gltf/accessor.h"
#include "formats/gltf/gltf.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_PLACEMENTS = 1 << 24 };

static const BrnGltfPose REST = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

BrnGltfPose *brn_gltf_instances(BrnFormatJob *job, uint32_t node, uint32_t *count) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *instancing = brn_gltf_node_extension(job, job->scene->document, node, BRN_GLTF_INSTANCING);
    json_t *attributes = json_object_get(instancing, "attributes");
    if (json_object_size(attributes) == 0)
        return NULL;
    BrnJsonPath where = brn_json_path("nodes[%u].extensions." BRN_GLTF_INSTANCING ".attributes", node);
    const char *any = json_object_iter_key(json_object_iter(attributes));
    *count = brn_accessor_open(job, brn_gltf_optional_index(job, attributes, where.text, any, "accessors")).count;
    if (*count > MOST_PLACEMENTS)
        brn_format_fail(job, BRN_UNSUPPORTED, "%s has more than %d instances; split the scene", where.text,
                        MOST_PLACEMENTS);
    BrnGltfPose *poses = BRN_SCRATCH(job->worker, BrnGltfPose, *count);
    for (uint32_t i = 0; i < *count; i++)
        poses[i] = REST;
    for (int field = 0; field < 3; field++) {
        if (!json_object_get(attributes, names[field]))
            continue;
        uint32_t width = field == 1 ? 4 : 3;
        BrnAccessor accessor = brn_accessor_dense(job, attributes, where.text, names[field], width, width);
        if (accessor.count != *count)
            brn_gltf_fail(job, where.text, names[field], "does not have as many elements as the others");
        for (uint32_t i = 0; i < *count; i++) {
            float values[4];
            brn_accessor_floats(&accessor, &i, 1, values, width);
            double *fields[] = {poses[i].translation, poses[i].rotation, poses[i].scale};
            for (uint32_t k = 0; k < width; k++) {
                if (!isfinite(values[k]))
                    brn_gltf_fail(job, where.text, names[field], "is NaN or infinite");
                fields[field][k] = values[k];
            }
        }
    }
    return poses;
}

static BrnMatrix matrix_from(const double m[16]) {
    return (BrnMatrix){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

BrnGltfPose brn_gltf_pose(BrnFormatJob *job, const json_t *node, const char *where) {
    BrnGltfPose pose = REST;
    brn_gltf_numbers(job, node, where, "translation", pose.translation, 3);
    brn_gltf_numbers(job, node, where, "rotation", pose.rotation, 4);
    brn_gltf_numbers(job, node, where, "scale", pose.scale, 3);
    return pose;
}

BrnMatrix brn_gltf_local_matrix(BrnFormatJob *job, const json_t *node, const char *where) {
    double m[16];
    if (brn_gltf_numbers(job, node, where, "matrix", m, 16))
        return matrix_from(m);
    BrnGltfPose pose = brn_gltf_pose(job, node, where);
    return brn_matrix_compose(pose.translation, pose.rotation, pose.scale);
}

/* Each node's parent, once the nodes are known to form trees. */
static uint32_t *find_parents(BrnFormatJob *job) {
    const json_t *nodes = json_object_get(job->scene->document, "nodes");
    uint32_t count = (uint32_t)json_array_size(nodes);
    uint32_t *parents = BRN_SCRATCH_ONES(job->worker, uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        const json_t *node = json_array_get(nodes, n);
        BrnJsonPath where = brn_json_element_path("", "nodes", n);
        brn_gltf_optional_index(job, node, where.text, "mesh", "meshes");
        for (size_t c = 0; c < brn_json_count(node, "children"); c++) {
            uint32_t child = brn_gltf_index(job, brn_json_item(node, "children", c), where.text, "children[]", "nodes");
            if (parents[child] != BRN_SCENE_NONE)
                brn_gltf_fail(job, where.text, "children",
                              brn_format_string(job, "gives node %u a second parent, or makes a cycle", child));
            parents[child] = n;
        }
    }
    uint32_t *climbed_from = BRN_SCRATCH_ONES(job->worker, uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t above = n;
        for (; above != BRN_SCENE_NONE && climbed_from[above] == BRN_SCENE_NONE; above = parents[above])
            climbed_from[above] = n;
        if (above != BRN_SCENE_NONE && climbed_from[above] == n)
            brn_gltf_fail(job, brn_json_element_path("", "nodes", above).text, "",
                          "is its own ancestor, in a cycle of children");
    }
    return parents;
}

/* The node whose transform a channel drives. Out of range if there is none. */
static size_t moved_node(const json_t *target) {
    const char *pointer =
        json_string_value(json_object_get(brn_gltf_extension(target, "KHR_animation_pointer"), "pointer"));
    const char *path = json_string_value(json_object_get(target, "path"));
    const json_t *index = json_object_get(target, "node");
    double number = json_is_number(index) ? json_number_value(index) : -1;
    size_t node = number >= 0 && number < BRN_SCENE_NONE ? (size_t)number : SIZE_MAX;
    if (pointer && !strncmp(pointer, "/nodes/", 7)) {
        char *end = NULL;
        node = strtoul(pointer + 7, &end, 10);
        path = end + (*end == '/');
    }
    bool moves = path && (!strcmp(path, "translation") || !strcmp(path, "rotation") || !strcmp(path, "scale"));
    return moves ? node : SIZE_MAX;
}

static bool *find_animated(BrnFormatJob *job) {
    const json_t *document = job->scene->document;
    bool *animated = BRN_SCRATCH_ZERO(job->worker, bool, brn_json_count(document, "nodes"));
    for (size_t a = 0; a < brn_json_count(document, "animations"); a++) {
        const json_t *animation = brn_json_item(document, "animations", a);
        for (size_t c = 0; c < brn_json_count(animation, "channels"); c++) {
            size_t node = moved_node(json_object_get(brn_json_item(animation, "channels", c), "target"));
            if (node < brn_json_count(document, "nodes"))
                animated[node] = true;
        }
    }
    return animated;
}

/* A file with no scene is a library, and what its user wants is everything in it. */
static void add_missing_scene(BrnFormatJob *job) {
    json_t *document = job->scene->document;
    bool has_nodes = brn_json_count(document, "nodes") > 0;
    for (size_t m = 0; !has_nodes && m < brn_json_count(document, "meshes"); m++)
        brn_json_add(job, document, "nodes", json_pack("{sI}", "mesh", (json_int_t)m));
    const uint32_t *parents = find_parents(job);
    brn_json_add(job, document, "scenes", json_object());
    brn_json_set(job, document, "scene", json_integer(0));
    for (size_t n = 0; n < brn_json_count(document, "nodes"); n++)
        if (parents[n] == BRN_SCENE_NONE)
            brn_json_add(job, brn_json_item(document, "scenes", 0), "nodes", json_integer((json_int_t)n));
}

static void check_reach(BrnFormatJob *job, const BrnMatrix *m, const char *where) {
    if (!(brn_d3_length(m->x) + brn_d3_length(m->y) + brn_d3_length(m->z) + brn_d3_length(m->translation) <= FLT_MAX))
        brn_gltf_fail(job, where, "", "has a transform that, with its ancestors', reaches past 3e38");
}

static void place_mesh(BrnFormatJob *job, BrnList *placements, BrnPlacement placement, const char *where) {
    size_t mark = brn_scratch_mark(job->worker);
    uint32_t count = 1;
    const BrnGltfPose *poses = brn_gltf_instances(job, placement.node, &count);
    if (placements->count + count > MOST_PLACEMENTS)
        brn_format_fail(job, BRN_UNSUPPORTED, "%s takes the scene past %d placed meshes; split it", where,
                        MOST_PLACEMENTS);
    BrnPlacement *out = BRN_LIST_ADD(job->worker, placements, BrnPlacement, count);
    for (uint32_t i = 0; i < count; i++) {
        out[i] = placement;
        if (poses) {
            BrnMatrix local = brn_matrix_compose(poses[i].translation, poses[i].rotation, poses[i].scale);
            out[i].matrix = brn_matrix_multiply(&placement.matrix, &local);
            out[i].instance = i;
        }
        check_reach(job, &out[i].matrix, where);
    }
    brn_scratch_release(job->worker, mark);
}

/* Last first, so that they come off the stack in order. Each holds its parent's matrix until it does. */
static void push_nodes(BrnFormatJob *job, BrnList *stack, const json_t *indices, const char *where,
                       BrnPlacement parent) {
    for (size_t i = json_array_size(indices); i-- > 0;) {
        parent.node = brn_gltf_index(job, json_array_get(indices, i), where, "nodes[]", "nodes");
        *BRN_LIST_ADD(job->worker, stack, BrnPlacement, 1) = parent;
    }
}

/* glTF places a skinned mesh by its joints and not by its node. In the bind pose every joint gives the same matrix. */
static BrnMatrix bind_pose_matrix(BrnFormatJob *job, uint32_t index, const BrnMatrix *worlds) {
    const json_t *skin = brn_json_item(job->scene->document, "skins", index);
    BrnJsonPath where = brn_json_element_path("", "skins", index);
    const BrnMatrix *joint =
        &worlds[brn_gltf_index(job, brn_json_item(skin, "joints", 0), where.text, "joints[0]", "nodes")];
    if (!json_object_get(skin, "inverseBindMatrices"))
        return *joint;
    size_t mark = brn_scratch_mark(job->worker);
    BrnAccessor accessor = brn_accessor_dense(job, skin, where.text, "inverseBindMatrices", 16, 16);
    if (accessor.count == 0)
        brn_gltf_fail(job, where.text, "inverseBindMatrices", "is empty");
    float narrow[16];
    double wide[16];
    brn_accessor_floats(&accessor, NULL, 1, narrow, 16);
    for (int i = 0; i < 16; i++)
        wide[i] = narrow[i];
    brn_scratch_release(job->worker, mark);
    BrnMatrix inverse_bind = matrix_from(wide);
    return brn_matrix_multiply(joint, &inverse_bind);
}

static void place_skins(BrnFormatJob *job, const BrnMatrix *worlds) {
    BrnScene *scene = job->scene;
    for (BrnPlacement *placed = scene->placements; placed < scene->placements + scene->placement_count; placed++) {
        if (!scene->meshes[placed->mesh].carried.motion.influences || placed->instance != BRN_SCENE_NONE)
            continue;
        BrnJsonPath where = brn_json_element_path("", "nodes", placed->node);
        const json_t *node = brn_json_item(scene->document, "nodes", placed->node);
        uint32_t skin = brn_gltf_optional_index(job, node, where.text, "skin", "skins");
        if (skin != BRN_SCENE_NONE)
            placed->matrix = bind_pose_matrix(job, skin, worlds);
        check_reach(job, &placed->matrix, where.text);
    }
}

void brn_gltf_place(BrnFormatJob *job) {
    BrnScene *scene = job->scene;
    if (brn_json_count(scene->document, "scenes") == 0)
        add_missing_scene(job);
    find_parents(job);
    const bool *animated = find_animated(job);
    bool *visited = BRN_SCRATCH_ZERO(job->worker, bool, brn_json_count(scene->document, "nodes"));
    uint32_t chosen = brn_gltf_optional_index(job, scene->document, "", "scene", "scenes");
    chosen = chosen == BRN_SCENE_NONE ? 0 : chosen;
    BrnJsonPath scene_path = brn_json_element_path("", "scenes", chosen);
    size_t posed = brn_json_count(scene->document, "skins") ? brn_json_count(scene->document, "nodes") : 0;
    BrnMatrix *worlds = BRN_SCRATCH(job->worker, BrnMatrix, posed);
    for (size_t n = 0; n < posed; n++)
        worlds[n] = BRN_MATRIX_IDENTITY;
    BrnList stack = {0};
    BrnList placements = {0};
    push_nodes(job, &stack, json_object_get(brn_json_item(scene->document, "scenes", chosen), "nodes"), scene_path.text,
               (BrnPlacement){.matrix = BRN_MATRIX_IDENTITY, .instance = BRN_SCENE_NONE});
    while (stack.count) {
        BrnPlacement placement = ((BrnPlacement *)stack.items)[--stack.count];
        if (visited[placement.node])
            brn_gltf_fail(job, scene_path.text, "nodes",
                          brn_format_string(job, "reaches node %u twice", placement.node));
        visited[placement.node] = true;
        const json_t *node = brn_json_item(scene->document, "nodes", placement.node);
        BrnJsonPath where = brn_json_element_path("", "nodes", placement.node);
        BrnMatrix local = brn_gltf_local_matrix(job, node, where.text);
        placement.matrix = brn_matrix_multiply(&placement.matrix, &local);
        if (posed)
            worlds[placement.node] = placement.matrix;
        placement.animated |= animated[placement.node];
        placement.mesh = brn_gltf_optional_index(job, node, where.text, "mesh", "meshes");
        if (placement.mesh != BRN_SCENE_NONE && scene->meshes[placement.mesh].data.triangle_count)
            place_mesh(job, &placements, placement, where.text);
        push_nodes(job, &stack, json_object_get(node, "children"), where.text, placement);
    }
    scene->placements = brn_format_scene_alloc(job, placements.count, sizeof(BrnPlacement));
    scene->placement_count = (uint32_t)placements.count;
    if (placements.count)
        memcpy(scene->placements, placements.items, placements.count * sizeof(BrnPlacement));
    place_skins(job, worlds);
}
