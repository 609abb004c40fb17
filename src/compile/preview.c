#include "compile/preview.h"

#include "compile/cad.h"
#include "compile/contents/materials.h"
#include "compile/gather.h"
#include "compile/reduced/reduced.h"
#include "scene/arrays.h"

#include <string.h>

/* The preview gets this share of the file, at about this many bytes a triangle. To be recognised it gets more of a
 * small file: up to the second share for PREVIEW_FAIR triangles, and whatever PREVIEW_LEAST take. */
#define PREVIEW_SHARE 0.03
#define PREVIEW_FAIR_SHARE 0.1
enum { PREVIEW_TRIANGLE_BYTES = 24, PREVIEW_LEAST = 1024, PREVIEW_FAIR = 2048 };
enum { PREVIEW_PER_MESH = 64, PREVIEW_MOST = 1 << 19 };

/* The reduced level's error: the larger of this many metres and this share of the diagonal. */
#define REDUCED_ERROR 0.001
#define REDUCED_SHARE 0.001

/* On CAD parts with this many vertices to a position, flat shading added 1 to 3 degrees to the mean normal error. */
enum { FACETED_VERTICES_TO_A_POINT = 2 };

/* Drops the normals of a simplified mesh that has no other attribute and is mostly hard edges, and joins its vertices.
 * glTF readers then shade it by its faces, which looks much the same in a third of the bytes. */
static void drop_facet_normals(BrnWorker *worker, const BrnReader *reader, uint32_t index, BrnMeshData *mesh) {
    /* A reader from before seamed pages would take the pages to have no normals either. */
    if (!(reader->root.required & BRN_REQUIRES_SEAMED_PAGES) || brn_mesh_attribute_bits(mesh) != 1U << BRN_NORMAL ||
        mesh->triangle_count == reader->directory.meshes[index].triangle_count)
        return;
    size_t mark = brn_scratch_mark(worker);
    uint32_t *points = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t *firsts = BRN_SCRATCH(worker, uint32_t, mesh->vertex_count);
    uint32_t point_count = brn_number_records(worker, mesh->positions, mesh->vertex_count, 3, points, firsts);
    if (mesh->vertex_count / FACETED_VERTICES_TO_A_POINT >= point_count) {
        const uint32_t (*bits)[3] = (const void *)mesh->positions; /* -0 stays apart from +0. */
        uint32_t *indices = BRN_KEEP(worker, uint32_t, 3 * (size_t)mesh->triangle_count);
        for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++) {
            uint32_t own = mesh->indices[c], first = firsts[points[own]];
            indices[c] = memcmp(bits[own], bits[first], sizeof *bits) ? own : first;
        }
        mesh->indices = indices;
        mesh->attributes[BRN_NORMAL] = NULL;
    }
    brn_scratch_release(worker, mark);
}

/* The payload, and the images if it lacks them. A glTF source's other views are mostly its triangles, which are not
 * written again. */
static double file_bytes_before_preview(const BrnPackage *package) {
    const BrnScene *scene = package->model->scene;
    double bytes = (double)package->reader.root.payload_bytes;
    const json_t *images = json_object_get(scene->document, "images");
    for (uint32_t i = 0; brn_root_is_bare(&package->reader.root) && i < json_array_size(images); i++)
        bytes += (double)scene->views[brn_scene_image_view(scene, i)].size;
    return bytes;
}

static uint64_t preview_budget(const BrnScene *scene, double bytes) {
    double fair = brn_min(bytes * PREVIEW_FAIR_SHARE / PREVIEW_TRIANGLE_BYTES, PREVIEW_FAIR);
    double least = brn_max(fair, PREVIEW_LEAST) + (double)PREVIEW_PER_MESH * (scene->mesh_count - 1.0);
    return (uint64_t)brn_max(least, brn_min(bytes * PREVIEW_SHARE / PREVIEW_TRIANGLE_BYTES, PREVIEW_MOST));
}

static BrnResult light_cut(BrnWorker *worker, BrnWork *work, BrnPackage *package) {
    const BrnScene *scene = package->model->scene;
    double bytes = file_bytes_before_preview(package);
    BrnSelectOptions select = {
        .scope = BRN_SELECT_STORED, .goal = BRN_CUT_BY_TRIANGLES, .triangles = preview_budget(scene, bytes)};
    BrnResult cut = brn_gather_cut(worker, work, &package->reader, scene, &select);
    bool past_its_share = (double)select.triangles * PREVIEW_TRIANGLE_BYTES > bytes * PREVIEW_SHARE;
    for (uint32_t m = 0; past_its_share && m < scene->mesh_count; m++)
        drop_facet_normals(worker, &package->reader, m, (BrnMeshData *)&cut.geometry.meshes[m]);
    return cut;
}

BrnResult brn_preview_choose(BrnWorker *worker, BrnWork *work, BrnPackage *package) {
    uint32_t count = package->model->scene->mesh_count, reduced = 0;
    for (uint32_t m = 0; m < count; m++)
        reduced += brn_package_preview_record(package, m) != NULL;
    BrnResult preview = {.geometry.meshes = package->reduced, .error_limit = INFINITY};
    if (reduced < count)
        preview = light_cut(worker, work, package);
    for (uint32_t m = 0; m < count && reduced; m++) {
        const json_t *record = brn_package_preview_record(package, m);
        if (record && reduced < count)
            ((BrnMeshData *)preview.geometry.meshes)[m] = package->reduced[m];
        preview.error = brn_max(preview.error, json_number_value(json_object_get(record, "error")));
    }
    return preview;
}

void brn_preview_reduce_cad(BrnWorker *worker, BrnWork *work, const BrnReduction *reduction, BrnPackage *package) {
    BrnScene *scene = reduction->scene;
    BrnScene cad = {.meshes = BRN_SCRATCH_ZERO(worker, BrnSceneMesh, scene->mesh_count),
                    .mesh_count = scene->mesh_count,
                    .document = scene->document};
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (scene->meshes[m].cad.face_count)
            cad.meshes[m] = scene->meshes[m];
    double error = brn_max(REDUCED_ERROR, REDUCED_SHARE * brn_d3_distance(reduction->scale.low, reduction->scale.high));
    BrnReduced reduced = brn_reduce_checked(
        worker, work, &(BrnReduction){&cad, reduction->scale, .uses = reduction->uses}, error, BRN_REDUCED_PREVIEW);
    BrnMeshData *meshes = brn_scene_alloc(scene, scene->mesh_count, sizeof *meshes);
    package->prototypes = json_array();
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        BrnPrototypeReport *record = &reduced.records[m];
        bool kept = record->method == BRN_METHOD_NONE;
        json_t *json = record->source_triangles ? brn_representation_json(record) : json_null();
        if (json_array_append_new(package->prototypes, json) || !meshes ||
            (!kept && !brn_scene_copy_mesh(scene, &reduced.meshes[m], &meshes[m])))
            brn_job_abandon(worker);
        if (kept)
            meshes[m] = reduced.meshes[m];
    }
    package->reduced = meshes;
}

BrnStatus brn_preview_restore_reduced(BrnPackage *package, BrnError *err) {
    BrnScene *scene = package->model->scene;
    json_t *prototypes = json_object_get(json_object_get(scene->package, "preview"), "prototypes");
    if (!prototypes)
        return BRN_OK;
    BrnMeshData *meshes = brn_scene_alloc(scene, scene->mesh_count, sizeof *meshes);
    if (!meshes)
        return brn_fail_memory(package->model->name, err);
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        meshes[m] = scene->meshes[m].data;
    package->reduced = meshes;
    package->prototypes = json_incref(prototypes);
    return BRN_OK;
}

BrnStatus brn_preview_restore_normals(BrnReader *reader, BrnScene *scene, BrnError *err) {
    if (!(reader->root.required & BRN_REQUIRES_SEAMED_PAGES) ||
        brn_reader_count(reader, BRN_TABLE_PARTS) != scene->part_count)
        return BRN_OK;
    BrnStatus status = brn_reader_fetch(reader, BRN_TABLE_PARTS, 0, scene->part_count, err);
    for (uint32_t p = 0; status == BRN_OK && p < scene->part_count; p++)
        scene->parts[p].attributes |= reader->directory.parts[p].attributes & 1U << BRN_NORMAL;
    return status;
}
