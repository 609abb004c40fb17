#include "compile/build/details.h"

#include "compile/cad.h"
#include "scene/arrays.h"

#include <string.h>

typedef struct Filer {
    BrnWorker *worker;
    BrnWork *work;
    BrnScene *scene;
    BrnDetails details;
    uint64_t bytes;
} Filer;

/* The bytes must last as long as the payload. */
static BrnBlob add_blob(Filer *filer, const void *bytes, size_t size, uint64_t digest) {
    BrnError error;
    if (size > BRN_BLOB_MAX_BYTES)
        brn_work_require(filer->worker, filer->work,
                         brn_fail(&error, BRN_UNSUPPORTED, "%s: one object's edges or properties pass 1 GiB; split it",
                                  filer->work->name),
                         &error);
    filer->details.pieces[filer->details.piece_count++] = (BrnSpooled){(uint8_t *)bytes, .bytes = (uint32_t)size};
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

static BrnBlob add_label(Filer *filer, uint32_t node) {
    json_t *label = brn_node_label(filer->scene, node);
    const char *text = brn_scene_json_text(filer->scene, label);
    json_decref(label);
    if (!text)
        brn_job_abandon(filer->worker);
    return add_blob(filer, text, strlen(text) + 1, brn_digest(text, strlen(text) + 1, 0));
}

static const json_t *properties_of(const json_t *nodes, size_t node) {
    return json_object_get(json_array_get(nodes, node), BRN_SCENE_PROPERTIES);
}

/* Repeated elements often have equal sets, which are stored once. */
static void add_properties(Filer *filer, const json_t *nodes) {
    uint32_t count = filer->details.node_count;
    size_t mark = brn_scratch_mark(filer->worker);
    uint64_t *digests = BRN_SCRATCH(filer->worker, uint64_t, count);
    uint32_t *ids = BRN_SCRATCH(filer->worker, uint32_t, count), *firsts = BRN_SCRATCH(filer->worker, uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        const json_t *text = properties_of(nodes, n);
        digests[n] = json_is_string(text) ? brn_digest(json_string_value(text), json_string_length(text) + 1, 0) : 0;
    }
    brn_number_records(filer->worker, digests, count, 2, ids, firsts);
    BrnNodeRecord *records = filer->details.nodes;
    for (uint32_t n = 0; n < count; n++) {
        const json_t *text = properties_of(nodes, n);
        if (firsts[ids[n]] != n && json_equal(text, properties_of(nodes, firsts[ids[n]])))
            records[n].properties = records[firsts[ids[n]]].properties;
        else if (json_is_string(text))
            records[n].properties = add_blob(filer, json_string_value(text), json_string_length(text) + 1, digests[n]);
    }
    brn_scratch_release(filer->worker, mark);
}

BrnDetails brn_build_details(BrnWorker *worker, BrnWork *work, BrnScene *scene) {
    const json_t *nodes = json_object_get(scene->document, "nodes");
    uint32_t count = (uint32_t)json_array_size(nodes);
    Filer filer = {worker, work, scene,
                   .details = {BRN_KEEP(worker, BrnCadMeshRecord, scene->mesh_count),
                               BRN_KEEP(worker, BrnNodeRecord, count), scene->mesh_count, count,
                               .pieces = BRN_KEEP(worker, BrnSpooled, scene->mesh_count + 2 * (size_t)count)}};
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        filer.details.meshes[m] = add_mesh(&filer, &scene->meshes[m].cad);
    for (uint32_t n = 0; n < count; n++)
        filer.details.nodes[n] = (BrnNodeRecord){add_label(&filer, n), .parent = BRN_PACKAGE_NONE};
    for (uint32_t n = 0; n < count; n++) {
        const json_t *children = json_object_get(json_array_get(nodes, n), "children");
        for (size_t c = 0; c < json_array_size(children); c++) {
            uint64_t child = (uint64_t)json_integer_value(json_array_get(children, c));
            if (child < count)
                filer.details.nodes[child].parent = n;
        }
    }
    add_properties(&filer, nodes);
    return filer.details;
}

static void place(BrnBlob *blob, uint64_t offset) { blob->offset += blob->bytes ? offset : 0; }

void brn_details_place(BrnDetails *details, uint64_t offset) {
    for (uint32_t m = 0; m < details->mesh_count; m++)
        place(&details->meshes[m].faces_and_edges, offset);
    for (uint32_t n = 0; n < details->node_count; n++) {
        place(&details->nodes[n].label, offset);
        place(&details->nodes[n].properties, offset);
    }
}
