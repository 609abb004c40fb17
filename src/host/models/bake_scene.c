/* A scene's tree, with its cameras, lamps, materials and images. */
#include "host/models/bake.h"

#include "compile/contents/materials.h"
#include "compile/handles.h"
#include "formats/common/resources.h"
#include "host/models/bakery.h"
#include "scene/normals.h"
#include "scene/tangents.h"

#include <string.h>

enum { ALIGNMENT = 8 };

BrnBakedArray brn_bakery_add(BrnBakery *bakery, const void *items, size_t count, size_t size) {
    if (!items || !count)
        return (BrnBakedArray){0};
    size_t bytes = count * size, padded = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    uint8_t *to = BRN_ADD(bakery->bytes, padded);
    if (!to)
        brn_format_fail(&bakery->job, BRN_NO_MEMORY,
                        "passes 1 GiB as a scene, or memory ran out; draw it with brn_model");
    memcpy(to, items, bytes);
    memset(to + bytes, 0, padded - bytes);
    return (BrnBakedArray){(uint32_t)(to - bakery->bytes.items), (uint32_t)count};
}

float *brn_bakery_floats(BrnBakery *bakery, const json_t *object, const char *where, const char *key, uint32_t width,
                         size_t *count) {
    BrnAccessor accessor = brn_accessor_dense(&bakery->job, object, where, key, width, width);
    float *floats = BRN_SCRATCH(bakery->job.worker, float, (size_t)accessor.count *width + 1);
    brn_accessor_floats(&accessor, NULL, *count = accessor.count, floats, width);
    for (size_t i = 0; i < *count * width; i++)
        if (!isfinite(floats[i]))
            brn_gltf_fail(&bakery->job, where, key, "is NaN or infinite");
    return floats;
}

BrnBakedArray brn_bakery_name(BrnBakery *bakery, const json_t *object) {
    const char *name = json_string_value(json_object_get(object, "name"));
    return brn_bakery_add(bakery, name ? name : "", name ? strlen(name) + 1 : 1, 1);
}

static BrnPose pose_from(const BrnGltfPose *pose) {
    const double *place = pose->translation, *scale = pose->scale, *turn = pose->rotation;
    return (BrnPose){
        {place[0], place[1], place[2]}, {scale[0], scale[1], scale[2]}, {turn[0], turn[1], turn[2], turn[3]}};
}

/* glTF allows a matrix no shear. Each row of the table is a multiple of the quaternion, and the largest is the most
 * exact. */
static BrnPose pose_of_matrix(const double m[16]) {
    BrnDVec3 x = {m[0], m[1], m[2]}, y = {m[4], m[5], m[6]}, z = {m[8], m[9], m[10]};
    double side = brn_d3_dot(x, brn_d3_cross(y, z)) < 0 ? -1 : 1;
    BrnPose pose = {{m[12], m[13], m[14]}, .scale = {side * brn_d3_length(x), brn_d3_length(y), brn_d3_length(z)}};
    x = brn_d3_scale(brn_d3_unit(x), side), y = brn_d3_unit(y), z = brn_d3_unit(z);
    x = pose.scale.x == 0 ? brn_d3_cross(y, z) : x, y = pose.scale.y == 0 ? brn_d3_cross(z, x) : y,
    z = pose.scale.z == 0 ? brn_d3_cross(x, y) : z;
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        pose.turn[i] = rows[best][i] / (2 * sqrt(rows[best][best]));
    return pose;
}

static BrnPose pose_of(BrnFormatJob *job, const json_t *node, const char *where) {
    double matrix[16];
    if (brn_gltf_numbers(job, node, where, "matrix", matrix, 16))
        return pose_of_matrix(matrix);
    BrnGltfPose pose = brn_gltf_pose(job, node, where);
    return pose_from(&pose);
}

static float number_in(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return (float)brn_min(brn_max(json_is_number(value) ? json_number_value(value) : otherwise, 0), 1e15);
}

static void read_light(const json_t *object, float amount, float light[3]) {
    for (size_t i = 0; i < 3; i++) {
        const json_t *channel = json_array_get(json_object_get(object, "color"), i);
        light[i] = amount * (float)(json_is_number(channel) ? brn_min(brn_max(json_number_value(channel), 0), 1e6) : 1);
    }
}

static bool says(const json_t *object, const char *key, const char *word) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && !strcmp(value, word);
}

static BrnBakedLamp lamp_of(const json_t *json, uint32_t node) {
    const json_t *area = json_object_get(json_object_get(json, "extras"), "burin_area"),
                 *spot = json_object_get(json, "spot");
    BrnBakedLamp lamp = {node,
                         says(json, "type", "directional") ? BRN_SUN_LAMP
                         : says(json, "type", "spot")      ? BRN_SPOT_LAMP
                                                           : BRN_POINT_LAMP,
                         .cone = brn_minf(number_in(spot, "outerConeAngle", M_PI / 4), (float)M_PI / 2),
                         .range = number_in(json, "range", 0)};
    lamp.inner_cone = brn_minf(number_in(spot, "innerConeAngle", 0), lamp.cone);
    read_light(json, number_in(area ? area : json, area ? "radiance" : "intensity", 1), lamp.light);
    if (!area)
        return lamp;
    lamp.kind = says(area, "shape", "rect")   ? BRN_RECT_LAMP
                : says(area, "shape", "disk") ? BRN_DISK_LAMP
                : says(area, "shape", "tube") ? BRN_TUBE_LAMP
                                              : BRN_BALL_LAMP;
    lamp.width = number_in(area, lamp.kind == BRN_TUBE_LAMP ? "length" : "width", 0),
    lamp.height = number_in(area, "height", 0);
    lamp.radius = lamp.kind == BRN_RECT_LAMP ? 0 : number_in(area, "radius", 0);
    return lamp;
}

typedef struct Tree {
    BrnList waiting, weights, cameras, lamps;
} Tree;

typedef struct Waiting {
    uint32_t node, parent;
} Waiting;

static void add_fittings(BrnBakery *bakery, Tree *tree, const json_t *node, const char *where, uint32_t number) {
    BrnFormatJob *job = &bakery->job;
    const json_t *document = job->scene->document,
                 *light = json_object_get(brn_gltf_extension(node, "KHR_lights_punctual"), "light");
    const json_t *camera =
        brn_json_item(document, "cameras", brn_gltf_optional_index(job, node, where, "camera", "cameras"));
    const json_t *lens = json_object_get(camera, "perspective");
    if (camera)
        *BRN_LIST_ADD(job->worker, &tree->cameras, BrnBakedCamera, 1) = (BrnBakedCamera){
            number, brn_minf(number_in(lens, "yfov", 0), 3.1F),
            2 * number_in(json_object_get(camera, "orthographic"), "ymag", 0), number_in(lens, "znear", 0)};
    light = json_is_integer(light) ? brn_json_item(brn_gltf_extension(document, "KHR_lights_punctual"), "lights",
                                                   (size_t)json_integer_value(light))
                                   : NULL;
    if (light)
        *BRN_LIST_ADD(job->worker, &tree->lamps, BrnBakedLamp, 1) = lamp_of(light, number);
}

static void wait_for(BrnBakery *bakery, Tree *tree, const json_t *indices, uint32_t parent) {
    for (size_t i = json_array_size(indices); i-- > 0;)
        *BRN_LIST_ADD(bakery->job.worker, &tree->waiting, Waiting, 1) =
            (Waiting){brn_gltf_index(&bakery->job, json_array_get(indices, i), "", "nodes[]", "nodes"), parent};
}

static void add_node(BrnBakery *bakery, Tree *tree, Waiting next) {
    BrnFormatJob *job = &bakery->job;
    const json_t *document = job->scene->document, *json = brn_json_item(document, "nodes", next.node);
    BrnJsonPath where = brn_json_element_path("", "nodes", next.node);
    uint32_t number = bakery->numbers[next.node] = (uint32_t)bakery->nodes.count,
             mesh = brn_gltf_optional_index(job, json, where.text, "mesh", "meshes"), copies = 0;
    BrnBakedNode node = {pose_of(job, json, where.text),
                         brn_bakery_name(bakery, json),
                         next.parent,
                         mesh,
                         brn_gltf_optional_index(job, json, where.text, "skin", "skins"),
                         (uint32_t)tree->weights.count,
                         mesh == BRN_SCENE_NONE ? 0 : job->scene->meshes[mesh].carried.motion.target_count,
                         json_is_false(json_object_get(brn_gltf_extension(json, "KHR_node_visibility"), "visible"))};
    const json_t *weighted = json_object_get(json, "weights") ? json : brn_json_item(document, "meshes", mesh);
    for (uint32_t i = 0; i < node.weight_count; i++)
        *BRN_LIST_ADD(job->worker, &tree->weights, float, 1) =
            (float)json_number_value(brn_json_item(weighted, "weights", i));
    const BrnGltfPose *poses = brn_gltf_instances(job, next.node, &copies);
    BrnBakedNode *added = BRN_LIST_ADD(job->worker, &bakery->nodes, BrnBakedNode, 1 + copies);
    added[0] = node, added->mesh = poses ? BRN_BAKED_NONE : mesh;
    for (uint32_t i = 0; poses && i < copies; i++)
        added[1 + i] = node, added[1 + i].pose = pose_from(&poses[i]), added[1 + i].parent = number,
                  added[1 + i].hidden = false;
    add_fittings(bakery, tree, json, where.text, number);
    wait_for(bakery, tree, json_object_get(json, "children"), number);
}

/* Reading it has shown that the nodes are trees. */
static void bake_tree(BrnBakery *bakery) {
    const json_t *document = bakery->job.scene->document;
    Tree tree = {0};
    bakery->numbers = BRN_SCRATCH_ONES(bakery->job.worker, uint32_t, brn_json_count(document, "nodes"));
    const json_t *shown = brn_json_item(document, "scenes", brn_gltf_integer(&bakery->job, document, "", "scene", 0));
    for (wait_for(bakery, &tree, json_object_get(shown, "nodes"), BRN_BAKED_NONE); tree.waiting.count;)
        add_node(bakery, &tree, ((Waiting *)tree.waiting.items)[--tree.waiting.count]);
    bakery->scene.nodes = brn_bakery_add(bakery, bakery->nodes.items, bakery->nodes.count, sizeof(BrnBakedNode));
    bakery->scene.weights = brn_bakery_add(bakery, tree.weights.items, tree.weights.count, sizeof(float));
    bakery->scene.cameras = brn_bakery_add(bakery, tree.cameras.items, tree.cameras.count, sizeof(BrnBakedCamera));
    bakery->scene.lamps = brn_bakery_add(bakery, tree.lamps.items, tree.lamps.count, sizeof(BrnBakedLamp));
}

/* A texture that cannot be read leaves the even light. */
static void bake_dome(BrnBakery *bakery) {
    BrnFormatJob *job = &bakery->job;
    BrnBakedScene *scene = &bakery->scene;
    const json_t *dome = json_object_get(json_object_get(job->scene->document, "extras"), "burin_dome");
    read_light(dome, dome ? number_in(dome, "radiance", 1) : 0, scene->dome);
    const char *name = json_string_value(json_object_get(dome, "file"));
    if (!name)
        return;
    const char *path = brn_resource_find(job, job->path, name);
    float tint[3];
    read_light(dome, 1, tint);
    size_t size = 0;
    scene->lacks_panorama =
        !path || brn_bake_light(BRN_BAKED_PANORAMA, path, tint, &bakery->panorama, &size, NULL) != BRN_OK;
    scene->panorama = brn_bakery_add(bakery, bakery->panorama, size, 1);
    scene->dome_turn = (float)json_number_value(json_object_get(dome, "turn"));
}

/* The scene's own box knows only of triangles. */
static void find_box(BrnBakery *bakery) {
    BrnDVec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY}, own_low, own_high;
    if (brn_scene_bounds(bakery->job.scene, &own_low, &own_high))
        low = own_low, high = own_high;
    const BrnBakedNode *nodes = bakery->nodes.items;
    const BrnBakedMesh *meshes = bakery->meshes.items;
    BrnMatrix *worlds = BRN_SCRATCH(bakery->job.worker, BrnMatrix, bakery->nodes.count + 1);
    for (size_t i = 0; i < bakery->nodes.count; i++) {
        worlds[i] = brn_pose_matrix(&nodes[i].pose);
        if (nodes[i].parent != BRN_BAKED_NONE)
            worlds[i] = brn_matrix_multiply(&worlds[nodes[i].parent], &worlds[i]);
        for (uint32_t mesh = nodes[i].mesh; mesh != BRN_BAKED_NONE; mesh = meshes[mesh].next)
            for (size_t v = 0; meshes[mesh].is_wire && v < meshes[mesh].vertex_count; v++) {
                const float *positions = (const float *)(bakery->bytes.items + meshes[mesh].positions.at);
                BrnDVec3 point = brn_matrix_point(&worlds[i], brn_d3_load(positions + 3 * v));
                low = brn_d3_min(low, point), high = brn_d3_max(high, point);
            }
    }
    bakery->scene.low = low.x <= high.x ? low : brn_xyz(-1, -1, -1);
    bakery->scene.high = low.x <= high.x ? high : brn_xyz(1, 1, 1);
}

static void bake_wardrobe(BrnBakery *bakery) {
    const BrnScene *scene = bakery->job.scene;
    size_t material_count = brn_json_count(scene->document, "materials"),
           image_count = brn_json_count(scene->document, "images");
    BrnBakedMaterial *materials = BRN_SCRATCH(bakery->job.worker, BrnBakedMaterial, material_count);
    BrnBakedArray *images = BRN_SCRATCH(bakery->job.worker, BrnBakedArray, image_count);
    for (uint32_t i = 0; i < material_count; i++)
        materials[i] = (BrnBakedMaterial){brn_scene_material(scene, i), brn_scene_lobes(scene, i)};
    for (uint32_t i = 0; i < image_count; i++) {
        BrnBytes file = scene->views[brn_scene_image_view(scene, i)];
        images[i] = brn_bakery_add(bakery, file.data, file.size, 1);
    }
    bakery->scene.materials = brn_bakery_add(bakery, materials, material_count, sizeof *materials);
    bakery->scene.images = brn_bakery_add(bakery, images, image_count, sizeof *images);
}

static void bake(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnBakery *bakery = context;
    bakery->job.worker = worker;
    brn_bakery_add(bakery, &bakery->scene, 1, sizeof bakery->scene);
    brn_bake_meshes(bakery);
    bake_tree(bakery);
    bake_dome(bakery);
    find_box(bakery);
    brn_bake_skins_and_animations(bakery);
    bake_wardrobe(bakery);
    memcpy(bakery->bytes.items, &bakery->scene, sizeof bakery->scene);
}

BrnStatus brn_bake_scene(const char *path, void **bytes, size_t *size, BrnError *err) {
    BrnModel *model = NULL;
    BrnStatus status = brn_model_open(path, NULL, &model, err);
    BrnBakery bakery = {.job = {.scene = model ? model->scene : NULL, .path = path}};
    if (status == BRN_OK)
        status = brn_scene_add_normals(bakery.job.scene, 0, 0, err);
    if (status == BRN_OK)
        status = brn_scene_add_tangents(bakery.job.scene, 0, err);
    if (status == BRN_OK)
        status = brn_format_run(&bakery.job, bake, err);
    brn_model_close(model);
    free(bakery.panorama);
    if (status != BRN_OK)
        free(bakery.bytes.items);
    *bytes = status == BRN_OK ? bakery.bytes.items : NULL, *size = bakery.bytes.count;
    return status;
}
