#include "compile/build/details.h"

#include "compile/cad.h"
#include "compile/contents/materials.h"
#include "compile/contents/outline.h"
#include "scene/arrays.h"

#include <string.h>

typedef struct Filer {
    BrnWorker *worker;
    BrnWork *work;
    BrnScene *scene;
    BrnDetails details;
    BrnList pieces;
    uint64_t bytes;
} Filer;

static void refuse(Filer *filer, const char *why) {
    BrnError error;
    brn_work_require(filer->worker, filer->work, brn_fail(&error, BRN_UNSUPPORTED, "%s: %s", filer->work->name, why),
                     &error);
}

static void *add_table(Filer *filer, BrnTableKind kind, uint32_t count) {
    size_t size = brn_table_record_size(kind);
    filer->details.counts[kind] = count;
    return memset(brn_keep(filer->worker, NULL, count, size), 0, count * size);
}

/* The bytes must last as long as the payload. */
static BrnBlob add_blob(Filer *filer, const void *bytes, size_t size, uint64_t digest) {
    if (size > BRN_BLOB_MAX_BYTES)
        refuse(filer, "an image, the nodes' names, or one object's edges or properties pass 1 GiB; split it");
    *BRN_LIST_ADD(filer->worker, &filer->pieces, BrnSpooled, 1) =
        (BrnSpooled){(uint8_t *)bytes, .bytes = (uint32_t)size};
    filer->bytes += size;
    return (BrnBlob){filer->bytes - size, digest, .bytes = (uint32_t)size};
}

static BrnCadMeshRecord add_mesh(Filer *filer, const BrnCadMesh *cad) {
    if (cad->face_count == 0)
        return (BrnCadMeshRecord){0};
    size_t faces = cad->face_count * sizeof *cad->faces, ends = cad->edge_count * sizeof *cad->edge_ends;
    size_t size = faces + ends + brn_cad_edge_point_count(cad) * 3 * sizeof *cad->edge_points;
    uint8_t *bytes = memcpy(BRN_KEEP(filer->worker, uint8_t, size), cad->faces, faces);
    memcpy(bytes + faces, cad->edge_ends, ends);
    memcpy(bytes + faces + ends, cad->edge_points, size - faces - ends);
    return (BrnCadMeshRecord){add_blob(filer, bytes, size, brn_digest(bytes, size, 0)), cad->face_count,
                              cad->edge_count, cad->tolerance};
}

/* Takes the reference. */
static BrnBlob add_json(Filer *filer, json_t *object) {
    const char *text = brn_scene_json_text(filer->scene, object);
    json_decref(object);
    if (!text)
        brn_job_abandon(filer->worker);
    return add_blob(filer, text, strlen(text) + 1, brn_digest(text, strlen(text) + 1, 0));
}

static const json_t *properties_of(const json_t *nodes, size_t node) {
    return json_object_get(json_array_get(nodes, node), BRN_SCENE_PROPERTIES);
}

/* Repeated elements often have equal sets, which are stored once. */
static void add_properties(Filer *filer, const json_t *nodes) {
    uint32_t count = filer->details.counts[BRN_TABLE_NODES];
    size_t mark = brn_scratch_mark(filer->worker);
    uint64_t *digests = BRN_SCRATCH(filer->worker, uint64_t, count);
    uint32_t *ids = BRN_SCRATCH(filer->worker, uint32_t, count), *firsts = BRN_SCRATCH(filer->worker, uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        const json_t *text = properties_of(nodes, n);
        digests[n] = json_is_string(text) ? brn_digest(json_string_value(text), json_string_length(text) + 1, 0) : 0;
    }
    brn_number_records(filer->worker, digests, count, 2, ids, firsts);
    BrnNodeRecord *records = filer->details.directory.nodes;
    for (uint32_t n = 0; n < count; n++) {
        const json_t *text = properties_of(nodes, n);
        if (firsts[ids[n]] != n && json_equal(text, properties_of(nodes, firsts[ids[n]])))
            records[n].properties = records[firsts[ids[n]]].properties;
        else if (json_is_string(text))
            records[n].properties = add_blob(filer, json_string_value(text), json_string_length(text) + 1, digests[n]);
    }
    brn_scratch_release(filer->worker, mark);
}

static void add_cad(Filer *filer) {
    const BrnScene *scene = filer->scene;
    const json_t *nodes = json_object_get(scene->document, "nodes");
    uint32_t count = (uint32_t)json_array_size(nodes);
    BrnCadMeshRecord *meshes = filer->details.directory.cad_meshes =
        add_table(filer, BRN_TABLE_CAD_MESHES, scene->mesh_count);
    BrnNodeRecord *records = filer->details.directory.nodes = add_table(filer, BRN_TABLE_NODES, count);
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        meshes[m] = add_mesh(filer, &scene->meshes[m].cad);
    for (uint32_t n = 0; n < count; n++)
        records[n] = (BrnNodeRecord){add_json(filer, brn_node_label(scene, n)), .parent = BRN_PACKAGE_NONE};
    for (uint32_t n = 0; n < count; n++) {
        const json_t *children = json_object_get(json_array_get(nodes, n), "children");
        for (size_t c = 0; c < json_array_size(children); c++) {
            uint64_t child = (uint64_t)json_integer_value(json_array_get(children, c));
            if (child < count)
                records[child].parent = n;
        }
    }
    add_properties(filer, nodes);
}

static void add_tree(Filer *filer) {
    BrnDirectory *directory = &filer->details.directory;
    BrnOutline outline = brn_scene_outline(filer->worker, filer->scene, directory->nodes);
    if (outline.objects != filer->scene->placement_count)
        refuse(filer, "its objects are not in the order of its nodes, which is a fault in Burin");
    BrnBytes bytes = brn_outline_encode(filer->worker, outline);
    directory->tree = add_table(filer, BRN_TABLE_TREE, 1);
    directory->tree->node_count = outline.count;
    if (bytes.size)
        directory->tree->nodes = add_blob(filer, bytes.data, bytes.size, brn_digest(bytes.data, bytes.size, 0));

    uint32_t count = 0;
    for (uint32_t i = 0; i < outline.count; i++)
        count += outline.nodes[i].has_extras;
    BrnBlob *next = directory->extras = add_table(filer, BRN_TABLE_EXTRAS, count);
    for (uint32_t i = 0; i < outline.count; i++)
        if (outline.nodes[i].has_extras)
            *next++ = add_json(filer, brn_node_extras(filer->scene, outline.nodes[i].gltf_node));
    brn_drop(filer->worker, outline.nodes);
}

static void add_materials(Filer *filer) {
    uint32_t count = (uint32_t)json_array_size(json_object_get(filer->scene->document, "materials"));
    BrnMaterialRecord *records = filer->details.directory.materials = add_table(filer, BRN_TABLE_MATERIALS, count);
    bool has_lobes = false;
    for (uint32_t i = 0; i < count; i++) {
        records[i].material = brn_scene_material(filer->scene, i);
        has_lobes |= brn_scene_lobes(filer->scene, i).present;
    }
    filer->details.directory.lobes = has_lobes ? add_table(filer, BRN_TABLE_LOBES, count) : NULL;
    for (uint32_t i = 0; has_lobes && i < count; i++)
        filer->details.directory.lobes[i] = brn_scene_lobes(filer->scene, i);
}

/* Equal files, such as those of a model that is federated twice, are stored once. */
static void add_images(Filer *filer) {
    static const uint8_t padding[BRN_DETAILS_ALIGNMENT];
    const BrnScene *scene = filer->scene;
    uint32_t count = (uint32_t)json_array_size(json_object_get(scene->document, "images"));
    BrnBlob *records = filer->details.directory.images = add_table(filer, BRN_TABLE_IMAGES, count);
    size_t mark = brn_scratch_mark(filer->worker);
    uint64_t *of_view = BRN_SCRATCH_ZERO(filer->worker, uint64_t, count ? scene->view_count : 0);
    uint64_t *digests = BRN_SCRATCH(filer->worker, uint64_t, count);
    uint32_t *ids = BRN_SCRATCH(filer->worker, uint32_t, count), *firsts = BRN_SCRATCH(filer->worker, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t view = brn_scene_image_view(scene, i);
        digests[i] = of_view[view] =
            of_view[view] ? of_view[view] : brn_digest(scene->views[view].data, scene->views[view].size, 0);
    }
    brn_number_records(filer->worker, digests, count, 2, ids, firsts);
    for (uint32_t i = 0; i < count; i++) {
        BrnBytes own = scene->views[brn_scene_image_view(scene, i)];
        BrnBytes first = scene->views[brn_scene_image_view(scene, firsts[ids[i]])];
        if (firsts[ids[i]] != i && own.size == first.size &&
            (own.data == first.data || !memcmp(own.data, first.data, own.size))) {
            records[i] = records[firsts[ids[i]]];
            continue;
        }
        if (filer->bytes % sizeof padding) /* An extension may share the view, and read words from it. */
            add_blob(filer, padding, -filer->bytes % sizeof padding, 0);
        records[i] = add_blob(filer, own.data, own.size, digests[i]);
    }
    brn_scratch_release(filer->worker, mark);
}

BrnDetails brn_build_details(BrnWorker *worker, BrnWork *work, BrnScene *scene) {
    Filer filer = {worker, work, .scene = scene};
    if (brn_scene_has_cad(scene))
        add_cad(&filer);
    add_tree(&filer);
    add_materials(&filer);
    add_images(&filer);
    filer.details.pieces = filer.pieces.items;
    filer.details.piece_count = filer.pieces.count;
    return filer.details;
}

static void place(BrnBlob *blob, void *offset) { blob->offset += blob->bytes ? *(uint64_t *)offset : 0; }

void brn_details_place(BrnDetails *details, uint64_t offset) {
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++)
        brn_visit_blobs(&details->directory, (BrnTableKind)kind, details->counts[kind], place, &offset);
}
