#include "formats/cad/cad.h"

#include "formats/common/draft.h"
#include "formats/common/text.h"
#include "scene/arrays.h"

#include <string.h>

/* A small file can hold a large surface, and the kernels' threads count too. */
static const uint64_t BASE_MEMORY_BYTES = 8ULL << 30, MEMORY_PER_INPUT_BYTE = 256;

typedef struct Kind {
    BrnModule module;
    double tolerance, angle; /* The defaults. */
} Kind;

static const Kind STEP = {{"burin_step", "STEP", "Open CASCADE 7.9", .slowness = 20}, 0.00015, 0.15};
static const Kind IFC = {{"burin_ifc", "IFC", "IfcOpenShell 0.8.3 and libzip", .slowness = 20}, 0.001, 0.5};

static const Kind *kind_of(const char *path) {
    const char *extension = brn_path_extension(path);
    BrnWord word = {extension, (int)strnlen(extension, 8)};
    if (brn_word_is(word, ".step") || brn_word_is(word, ".stp"))
        return &STEP;
    return brn_word_is(word, ".ifc") || brn_word_is(word, ".ifczip") ? &IFC : NULL;
}

bool brn_cad_reads(const char *path) { return kind_of(path) != NULL; }

const BrnModule *brn_cad_step_module(void) { return &STEP.module; }

uint64_t brn_cad_memory_bytes(size_t request_bytes) {
    return BASE_MEMORY_BYTES + MEMORY_PER_INPUT_BYTE * request_bytes;
}

static const void *take(const uint8_t **at, size_t count, size_t size) {
    const void *start = *at;
    *at += (count * size + 7) / 8 * 8;
    return start;
}

BrnCadReply brn_cad_next_mesh(const uint8_t **at) {
    const BrnCadRecord *record = take(at, 1, sizeof *record);
    BrnCadReply reply = {
        {.data = {.vertex_count = record->vertex_count, .triangle_count = record->triangle_count},
         .position_error = record->rounding,
         .part_count = record->part_count,
         .cad = {.face_count = record->face_count, .edge_count = record->edge_count, .tolerance = record->tolerance}},
        take(at, record->part_count, sizeof(uint32_t))};
    BrnSceneMesh *mesh = &reply.mesh;
    mesh->data.positions = take(at, record->vertex_count, 3 * sizeof(float));
    mesh->data.attributes[BRN_NORMAL] = take(at, record->vertex_count, 3 * sizeof(float));
    mesh->data.attributes[BRN_ROWS] = take(at, record->vertex_count, 2 * sizeof(float));
    mesh->data.indices = take(at, record->triangle_count, 3 * sizeof(uint32_t));
    mesh->data.parts = take(at, record->triangle_count, sizeof(uint32_t));
    mesh->cad.faces = take(at, record->face_count, sizeof(BrnCadFace));
    mesh->cad.edge_ends = take(at, record->edge_count, sizeof(uint32_t));
    mesh->cad.edge_points = take(at, brn_cad_edge_point_count(&mesh->cad), 3 * sizeof(float));
    mesh->shape = (BrnBytes){take(at, record->shape_bytes, 1), record->shape_bytes};
    mesh->shape_origin = (BrnDVec3){record->origin[0], record->origin[1], record->origin[2]};
    return reply;
}

static void *kept_copy(BrnWorker *worker, const void *items, size_t count, size_t size) {
    return memcpy(brn_keep(worker, NULL, count, size), items, count * size);
}

static bool needs_mending(BrnWorker *worker, const BrnMeshData *mesh) {
    if (mesh->triangle_count == 0 ||
        brn_attribute_find_faulty(BRN_NORMAL, mesh->attributes[BRN_NORMAL], mesh->vertex_count) < mesh->vertex_count)
        return true;
    BrnMeshData used = brn_mesh_without_unused_vertices(worker, mesh);
    brn_mesh_drop(worker, &used, mesh);
    return used.vertex_count < mesh->vertex_count;
}

static void copy_arrays(BrnWorker *worker, BrnMeshData *data) {
    data->positions = kept_copy(worker, data->positions, data->vertex_count, 3 * sizeof(float));
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        if (data->attributes[a])
            data->attributes[a] =
                kept_copy(worker, data->attributes[a], data->vertex_count, brn_attribute_width(a) * sizeof(float));
    data->indices = kept_copy(worker, data->indices, data->triangle_count, 3 * sizeof(uint32_t));
    data->parts = kept_copy(worker, data->parts, data->triangle_count, sizeof(uint32_t));
}

static void add_draft(BrnFormatJob *job, BrnCadReply reply) {
    BrnDraft *draft = brn_draft_add(job);
    BrnSceneMesh *mesh = &draft->mesh;
    reply.mesh.first_part = mesh->first_part;
    *mesh = reply.mesh;
    BrnMeshData *data = &mesh->data;
    draft->finished = !needs_mending(job->worker, data);
    if (!draft->finished)
        copy_arrays(job->worker, data);
    for (uint32_t p = 0; p < reply.mesh.part_count; p++)
        brn_draft_add_part(job, (BrnScenePart){reply.materials[p], brn_mesh_attribute_bits(data), NULL});
    mesh->part_count = reply.mesh.part_count;
}

void brn_cad_read(BrnFormatJob *job, BrnBytes file) {
    const Kind *kind = kind_of(job->path);
    BrnDistance asked = job->read.tolerance;
    BrnCadRequest request = {.tolerance = asked.value > 0 ? asked.value : kind->tolerance,
                             .angle = kind->angle,
                             .in_diagonals = asked.value > 0 && asked.unit == BRN_DIAGONALS,
                             .threads = (uint32_t)job->read.threads};
    BrnBytes buffer = {0};
    const json_t *result = brn_cad_ask(job, &kind->module, request, file, &buffer);
    BrnScene *scene = job->scene;
    json_decref(scene->document);
    scene->document = json_incref(json_object_get(result, "document"));
    json_object_del(scene->document, "buffers");
    scene->in_metres = true;
    const uint8_t *at = buffer.data;
    for (size_t m = brn_json_count(scene->document, "meshes"); m > 0; m--)
        add_draft(job, brn_cad_next_mesh(&at));
    const json_t *nodes = json_object_get(scene->document, "nodes");
    for (size_t n = 0; n < json_array_size(nodes); n++, at += strlen((const char *)at) + 1)
        if (*at)
            brn_json_set(job, json_array_get(nodes, n), BRN_SCENE_PROPERTIES, json_string_nocheck((const char *)at));
}
