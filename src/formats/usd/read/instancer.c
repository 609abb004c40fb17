/* A PointInstancer. Each mesh of each prototype becomes one node with EXT_mesh_gpu_instancing. */
#include "formats/usd/read/reader.h"

/* Its pose, and its placement, which is held twice. */
enum { INSTANCE_BYTES = 256 };

typedef struct Instancer {
    BrnUsdReader *r;
    BrnUsdPlace *place;
    const BrnUsdValue *prototypes; /* Of each instance. */
    const BrnUsdValue *positions, *orientations, *scales;
} Instancer;

static const BrnUsdValue *read_array(const Instancer *in, const char *name, uint32_t width) {
    const BrnUsdPrim *prim = in->place->prim;
    if (brn_usd_sample_count(brn_usd_attribute(in->r->stage, prim, name)) > 1)
        brn_usd_note(in->r->usd, prim->path, "a PointInstancer is animated, and was read at the start");
    const BrnUsdValue *array = brn_usd_get_array(in->r->stage, prim, name, width);
    if (array && in->prototypes && array->count != in->prototypes->count)
        brn_usd_fail(in->r->usd, prim->path, "it has %zu %s for %zu protoIndices; export the file again", array->count,
                     name, in->prototypes->count);
    return array;
}

static void read_element(const BrnUsdValue *array, size_t index, double *out) {
    for (size_t k = 0; array && k < array->width; k++)
        out[k] = brn_usd_number_at(array, index * array->width + k);
}

static BrnMatrix instance_matrix(const Instancer *in, size_t index) {
    BrnGltfPose pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    read_element(in->positions, index, pose.translation);
    read_element(in->orientations, index, pose.rotation);
    read_element(in->scales, index, pose.scale);
    return brn_matrix_compose(pose.translation, pose.rotation, pose.scale);
}

/* Each instance's prototype, or `count` for one that is hidden. */
static uint32_t *choose_prototypes(const Instancer *in, size_t count) {
    BrnUsd *usd = in->r->usd;
    const BrnUsdPrim *prim = in->place->prim;
    const BrnUsdValue *ids = read_array(in, "ids", 1),
                      *invisible = brn_usd_get_array(in->r->stage, prim, "invisibleIds", 1);
    if (brn_usd_metadata(in->r->stage, prim, NULL, "inactiveIds"))
        brn_usd_note(usd, prim->path, "inactiveIds are not read, so those instances are there");
    uint32_t *chosen = BRN_USD_NEW(usd, uint32_t, in->prototypes->count + 1);
    for (size_t i = 0; invisible && i < invisible->count; i++)
        *brn_usd_slot(usd, chosen, &(double){brn_usd_number_at(invisible, i)}, sizeof(double)) = usd;
    for (size_t i = 0; i < in->prototypes->count; i++) {
        double prototype = brn_usd_number_at(in->prototypes, i), id = ids ? brn_usd_number_at(ids, i) : (double)i;
        if (!(prototype >= 0 && prototype < (double)count))
            brn_usd_fail(usd, prim->path,
                         "protoIndices[%zu] is %.0f, but there are %zu prototypes; export the file again", i, prototype,
                         count);
        chosen[i] = invisible && brn_usd_find(usd, chosen, &id, sizeof id) ? (uint32_t)count : (uint32_t)prototype;
    }
    return chosen;
}

static void add_instanced_node(BrnUsdReader *r, uint32_t parent, const char *name, uint32_t mesh, float *const poses[3],
                               size_t count) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    json_t *node = brn_usd_node_json(r, brn_usd_add_node(r, parent, name, &BRN_MATRIX_IDENTITY));
    brn_json_set(r->job, node, "mesh", json_integer(mesh));
    json_t *instancing = brn_convert_extension(&r->out, node, BRN_GLTF_INSTANCING, json_pack("{s{}}", "attributes"));
    for (int a = 0; a < 3; a++)
        brn_json_set(r->job, json_object_get(instancing, "attributes"), names[a],
                     json_integer(brn_convert_accessor(&r->out, poses[a], count, BRN_FLOAT32, a == 1 ? 4 : 3)));
}

/* One that has shear, which a pose lacks, gets nodes of its own. */
static void place_part(const Instancer *in, const char *name, const BrnUsdGathered *part, const uint32_t *instances,
                       size_t count) {
    BrnUsdReader *r = in->r;
    BrnWorker *worker = r->job->worker;
    brn_usd_spend(r->usd, count, INSTANCE_BYTES);
    size_t mark = brn_scratch_mark(worker), posed = 0;
    float *poses[] = {BRN_SCRATCH(worker, float, 3 * count), BRN_SCRATCH(worker, float, 4 * count),
                      BRN_SCRATCH(worker, float, 3 * count)};
    for (size_t i = 0; i < count; i++) {
        BrnMatrix instance = instance_matrix(in, instances[i]), matrix = brn_matrix_multiply(&instance, &part->matrix);
        BrnGltfPose pose;
        if (in->place->gathered) {
            *BRN_LIST_ADD(worker, in->place->gathered, BrnUsdGathered, 1) =
                (BrnUsdGathered){brn_matrix_multiply(&in->place->world, &matrix), part->mesh};
        } else if (brn_convert_pose(&matrix, &pose)) {
            const double *fields[] = {pose.translation, pose.rotation, pose.scale};
            for (size_t a = 0, width = 3; a < 3; width = ++a == 1 ? 4 : 3)
                for (size_t k = 0; k < width; k++)
                    brn_usd_store(BRN_FLOAT32, fields[a][k], &poses[a][posed * width + k]);
            posed++;
        } else {
            uint32_t node = brn_usd_add_node(r, brn_usd_node(r, in->place), name, &matrix);
            brn_json_set(r->job, brn_usd_node_json(r, node), "mesh", json_integer(part->mesh));
        }
    }
    if (posed)
        add_instanced_node(r, brn_usd_node(r, in->place), name, part->mesh, poses, posed);
    brn_scratch_release(worker, mark);
}

/* A prototype keeps its own transform, and none of its ancestors'. */
static void place_prototype(const Instancer *in, BrnUsdPrim *prototype, const uint32_t *instances, size_t count) {
    BrnList parts = {0};
    BrnUsdPlace origin = *in->place;
    origin.parent = in->place;
    origin.world = BRN_MATRIX_IDENTITY;
    origin.gathered = &parts;
    brn_usd_visit(in->r, &origin, prototype);
    for (size_t p = 0; p < parts.count; p++)
        place_part(in, prototype->path->name, (const BrnUsdGathered *)parts.items + p, instances, count);
    brn_drop(in->r->job->worker, parts.items);
}

void brn_usd_read_instancer(BrnUsdReader *r, BrnUsdPlace *place) {
    Instancer in = {r, .place = place};
    in.prototypes = read_array(&in, "protoIndices", 1);
    if (!in.prototypes)
        return;
    in.positions = read_array(&in, "positions", 3);
    in.orientations = read_array(&in, "orientationsf", 4);
    in.orientations = in.orientations ? in.orientations : read_array(&in, "orientations", 4);
    in.scales = read_array(&in, "scales", 3);
    BrnUsdList prototypes = brn_usd_targets(r->stage, place->prim, "prototypes");
    size_t mark = brn_scratch_mark(r->job->worker);
    BrnMeshData instances = {.parts = choose_prototypes(&in, prototypes.count),
                             .triangle_count = (uint32_t)in.prototypes->count};
    BrnPartOrder order = brn_mesh_order_by_part(r->job->worker, &instances, (uint32_t)prototypes.count + 1);
    for (size_t p = 0; p < prototypes.count; p++) {
        BrnUsdPrim *prototype = brn_usd_prim_at(r->stage, prototypes.entries[p].item.path);
        if (!prototype)
            brn_usd_note(r->usd, place->prim->path, "a prototype is not on the stage, and its instances were left out");
        else if (order.starts[p + 1] > order.starts[p])
            place_prototype(&in, prototype, order.triangles + order.starts[p], order.starts[p + 1] - order.starts[p]);
    }
    brn_scratch_release(r->job->worker, mark);
}
