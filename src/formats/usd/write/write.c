/* The tree, and the file. */
#include "formats/gltf/document.h"
#include "formats/usd/usd.h"
#include "formats/usd/write/writer.h"

/* Below this, nodes become siblings, so that what is written can be read. */
enum { DEEPEST = BRN_USD_DEEPEST - 16 };

/* Geometry that placements have in common. */
typedef struct Shared {
    uint32_t uses;
    const BrnUsdPath *prototype;
} Shared;

typedef struct Tree {
    BrnUsdWriter *w;
    Shared **shared;  /* For each placement. NULL if it has no triangles. */
    uint32_t *firsts; /* For each node, its first placement. The others follow. */
    BrnUsdNewPrim prototypes;
} Tree;

static void find_shared(Tree *t) {
    BrnFormatJob *job = t->w->job;
    const BrnScene *scene = job->scene;
    t->shared = BRN_USD_NEW(t->w->usd, Shared *, scene->placement_count);
    t->firsts = BRN_SCRATCH_ONES(job->worker, uint32_t, brn_json_count(scene->document, "nodes"));
    for (uint32_t i = scene->placement_count; i-- > 0;) {
        const BrnMeshData *data = brn_scene_placed_mesh(scene, job->write.geometry, i);
        t->firsts[scene->placements[i].node] = i;
        if (data->triangle_count == 0)
            continue;
        void **slot = brn_usd_slot(t->w->usd, &scene->meshes[scene->placements[i].mesh], data, sizeof *data);
        t->shared[i] = *slot = *slot ? *slot : BRN_USD_NEW(t->w->usd, Shared, 1);
        t->shared[i]->uses++;
    }
}

static BrnUsdNewPrim add_placed(BrnUsd *usd, BrnUsdNewPrim parent, const char *type, const char *name,
                                const BrnMatrix *m) {
    static const char *const order[] = {"xformOp:transform"};
    BrnUsdNewPrim prim = brn_usd_define(usd, parent, type, name);
    const double rows[] = {m->x.x, m->x.y, m->x.z, 0, m->y.x,           m->y.y,           m->y.z,           0,
                           m->z.x, m->z.y, m->z.z, 0, m->translation.x, m->translation.y, m->translation.z, 1};
    bool moves = false;
    for (int i = 0; i < 16; i++)
        moves |= rows[i] != (i % 5 == 0);
    if (moves) {
        brn_usd_set_numbers(usd, prim, "matrix4d", *order, rows);
        brn_usd_set_array(usd, prim, "uniform token[]", "xformOpOrder", (const void *)order, 1);
    }
    return prim;
}

static void add_object(Tree *t, BrnUsdNewPrim parent, uint32_t placement, const BrnMatrix *matrix) {
    BrnUsdWriter *w = t->w;
    const BrnScene *scene = w->job->scene;
    Shared *shared = t->shared[placement];
    if (!shared)
        return;
    uint32_t index = scene->placements[placement].mesh;
    const BrnMeshData *data = brn_scene_placed_mesh(scene, w->job->write.geometry, placement);
    BrnUsdNewPrim prim = add_placed(w->usd, parent, shared->uses > 1 ? "Xform" : "Mesh",
                                    brn_scene_object_name(scene, placement), matrix);
    if (shared->uses == 1) {
        brn_usd_write_mesh(w, prim, &scene->meshes[index], data);
        return;
    }
    if (!shared->prototype) {
        const char *name = json_string_value(json_object_get(brn_json_item(scene->document, "meshes", index), "name"));
        if (!t->prototypes.spec)
            t->prototypes = brn_usd_define(w->usd, w->model, "class Scope", "Prototypes");
        BrnUsdNewPrim prototype = brn_usd_define(w->usd, t->prototypes, "Xform", name);
        brn_usd_write_mesh(w, brn_usd_define(w->usd, prototype, "Mesh", name), &scene->meshes[index], data);
        shared->prototype = prototype.path;
    }
    brn_usd_make_instance(w->usd, prim, shared->prototype);
}

typedef struct Visit {
    size_t node;
    BrnUsdNewPrim parent;
    BrnMatrix frame; /* Of the ancestors that lie between. */
} Visit;

static void push_visits(BrnFormatJob *job, BrnList *stack, const json_t *nodes, Visit visit) {
    for (size_t i = json_array_size(nodes); i-- > 0;) {
        visit.node = (size_t)json_number_value(json_array_get(nodes, i));
        *BRN_LIST_ADD(job->worker, stack, Visit, 1) = visit;
    }
}

/* A node with just a mesh is one prim. A skin's joints place it, and not its node. */
static void add_node(Tree *t, BrnList *stack, const Visit *visit) {
    BrnFormatJob *job = t->w->job;
    const BrnScene *scene = job->scene;
    const json_t *node = brn_json_item(scene->document, "nodes", visit->node);
    BrnMatrix local = brn_gltf_local_matrix(job, node, "nodes[]"), matrix = brn_matrix_multiply(&visit->frame, &local);
    uint32_t first = t->firsts[visit->node], count = 0;
    size_t mark = brn_scratch_mark(job->worker);
    const BrnGltfPose *poses = first == BRN_SCENE_NONE ? NULL : brn_gltf_instances(job, (uint32_t)visit->node, &count);
    bool is_single = first != BRN_SCENE_NONE && !poses;
    bool is_skinned = is_single && json_object_get(node, "skin") &&
                      scene->meshes[scene->placements[first].mesh].carried.motion.influences;
    if (is_single && !brn_json_count(node, "children")) {
        add_object(t, is_skinned ? t->w->model : visit->parent, first,
                   is_skinned ? &scene->placements[first].matrix : &matrix);
        return;
    }
    BrnUsdNewPrim prim =
        add_placed(t->w->usd, visit->parent, "Xform", json_string_value(json_object_get(node, "name")), &matrix);
    if (is_single)
        add_object(t, is_skinned ? t->w->model : prim, first,
                   is_skinned ? &scene->placements[first].matrix : &BRN_MATRIX_IDENTITY);
    for (uint32_t i = 0; i < count; i++) {
        BrnMatrix pose = brn_matrix_compose(poses[i].translation, poses[i].rotation, poses[i].scale);
        add_object(t, prim, first + i, &pose);
    }
    brn_scratch_release(job->worker, mark);
    push_visits(job, stack, json_object_get(node, "children"),
                prim.path->depth < DEEPEST ? (Visit){0, prim, BRN_MATRIX_IDENTITY} : (Visit){0, visit->parent, matrix});
}

static void note_losses(BrnScene *scene) {
    const json_t *document = scene->document;
    if (brn_json_count(document, "animations") || brn_json_count(document, "cameras") ||
        brn_gltf_extension(document, "KHR_lights_punctual") ||
        json_object_get(json_object_get(document, "extras"), "burin_dome"))
        brn_scene_note(scene, "Burin's USD holds no animation, cameras or lights; write .glb to keep them");
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (brn_json_count(brn_json_item(document, "meshes", m), "primitives"))
            brn_scene_note(scene, "primitives that pass through are not in the USD; write .glb to keep them");
}

static BrnUsdSpec *make_layer(BrnUsdWriter *w) {
    BrnUsd *usd = w->usd;
    const json_t *document = w->job->scene->document;
    BrnUsdSpec *root = BRN_USD_NEW(usd, BrnUsdSpec, 1);
    brn_usd_set_field(usd, root, "defaultPrim", brn_usd_text(usd, BRN_USD_TOKEN, "Model"));
    brn_usd_set_field(usd, root, "metersPerUnit", brn_usd_numbers(usd, BRN_USD_DOUBLE, &(double){1}));
    brn_usd_set_field(usd, root, "upAxis", brn_usd_text(usd, BRN_USD_TOKEN, "Y"));
    w->model = brn_usd_define(usd, (BrnUsdNewPrim){root, &usd->root}, "Xform", "Model");
    brn_usd_set_field(usd, w->model.spec, "kind", brn_usd_text(usd, BRN_USD_TOKEN, "component"));
    Tree tree = {.w = w};
    find_shared(&tree);
    const json_t *chosen =
        brn_json_item(document, "scenes", (size_t)json_number_value(json_object_get(document, "scene")));
    BrnList stack = {0};
    push_visits(w->job, &stack, json_object_get(chosen, "nodes"), (Visit){0, w->model, BRN_MATRIX_IDENTITY});
    while (stack.count) {
        Visit visit = ((const Visit *)stack.items)[--stack.count];
        add_node(&tree, &stack, &visit);
    }
    return root;
}

void brn_usd_write(BrnFormatJob *job) {
    BrnFormat format = brn_format_of(job->path);
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < job->scene->placement_count; i++)
        triangles += brn_scene_placed_mesh(job->scene, job->write.geometry, i)->triangle_count;
    if (triangles == 0)
        brn_format_fail(job, BRN_UNSUPPORTED,
                        "the scene has no triangles, and Burin's USD holds nothing else; write .glb");
    BrnOutput *output = brn_format_output(job, job->path);
    BrnUsd usd = brn_usd_begin(job);
    BrnList entries = {0};
    BRN_LIST_ADD(job->worker, &entries, BrnUsdPackageEntry, 1); /* The layer must come first. */
    const BrnUsdSpec *root =
        make_layer(&(BrnUsdWriter){job, &usd, .entries = format == BRN_FORMAT_USDZ ? &entries : NULL});
    note_losses(job->scene);
    if (format == BRN_FORMAT_USDA) {
        brn_usd_print_text(&usd, root, output);
        return;
    }
    BrnList pieces = brn_usd_pack_crate(&usd, root);
    *(BrnUsdPackageEntry *)entries.items = (BrnUsdPackageEntry){"model.usdc", pieces.items, pieces.count};
    if (format == BRN_FORMAT_USDZ)
        brn_usd_package_write(&usd, entries.items, entries.count, output);
    for (size_t i = 0; format != BRN_FORMAT_USDZ && i < pieces.count; i++)
        brn_output_write(output, ((const BrnBytes *)pieces.items)[i].data, ((const BrnBytes *)pieces.items)[i].size);
}
