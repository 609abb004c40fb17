#include "compile/result.h"

#include "formats/formats.h"
#include "scene/flatten.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Floats are used where they add no more than this share to the error. */
#define ROUNDING_SHARE (1.0 / 256)

uint64_t brn_result_triangles(const BrnScene *scene, const BrnResult *result) {
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < scene->placement_count; i++)
        triangles += brn_scene_placed_mesh(scene, result->geometry, i)->triangle_count;
    return triangles;
}

static bool is_identity(const BrnMatrix *m) {
    const BrnMatrix identity = BRN_MATRIX_IDENTITY;
    return brn_d3_distance(m->x, identity.x) + brn_d3_distance(m->y, identity.y) + brn_d3_distance(m->z, identity.z) +
               brn_d3_length(m->translation) ==
           0;
}

double brn_float_rounding(double limit, const BrnScene *scene, const BrnScale *scale, const char *path) {
    bool moves = false;
    for (uint32_t i = 0; i < scene->placement_count; i++)
        moves |= !is_identity(&scene->placements[i].matrix);
    if (!moves || (path && brn_format_of(path) != BRN_FORMAT_STL))
        return 0;
    BrnDVec3 farthest = brn_d3_max(scale->high, brn_d3_scale(scale->low, -1));
    return (brn_d3_length(farthest) + limit) * 0x1p-23;
}

double brn_error_before_rounding(double limit, const BrnScene *scene, const BrnScale *scale, const char *path) {
    return brn_max(limit - brn_float_rounding(limit, scene, scale, path), limit / 2);
}

BrnCutReport brn_cut_report(const BrnScene *scene, uint64_t triangles, double error, uint64_t bytes) {
    double tolerance = brn_scene_cad_tolerance(scene);
    return (BrnCutReport){triangles, error, bytes, tolerance > 0 ? error + tolerance : 0};
}

BrnCutReport brn_result_write(BrnWorker *worker, BrnWork *work, BrnScene *scene, const BrnResult *result,
                              const char *path) {
    double limit = result->error_limit;
    BrnWriteOptions options = {.geometry = result->geometry,
                               .error = result->error,
                               .tolerance = result->error * ROUNDING_SHARE,
                               .pending = result->pending};
    if (limit < INFINITY && limit >= result->error)
        options.tolerance = brn_min(limit * ROUNDING_SHARE, (limit - result->error) / 2);
    BrnPlacement *own = scene->placements;
    scene->placements = result->placements ? result->placements : own;
    BrnWriteResult written;
    BrnError error;
    BrnStatus status = brn_scene_write(scene, path, &options, &written, &error);
    scene->placements = own;
    brn_work_require(worker, work, status, &error);
    return brn_cut_report(scene, written.triangles, result->error + written.rounding, written.bytes);
}

static const void *append(uint8_t **end, const void *words, size_t count) {
    if (!words)
        return NULL;
    *end += 4 * count;
    return memcpy(*end - 4 * count, words, 4 * count);
}

void *brn_export_mesh(BrnWorker *worker, BrnMeshData *mesh, const void *head, size_t head_bytes) {
    size_t vertices = mesh->vertex_count, triangles = mesh->triangle_count, words = 3 * vertices + 4 * triangles;
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        words += mesh->attributes[a] ? vertices * brn_attribute_width(a) : 0;
    uint8_t *block = malloc(head_bytes + 4 * words + 1), *end = block;
    if (!block)
        brn_job_abandon(worker);
    append(&end, head, head_bytes / 4);
    mesh->positions = append(&end, mesh->positions, 3 * vertices);
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        mesh->attributes[a] = append(&end, mesh->attributes[a], vertices * brn_attribute_width(a));
    mesh->indices = append(&end, mesh->indices, 3 * triangles);
    mesh->parts = append(&end, mesh->parts, triangles);
    return block;
}

BrnSurface brn_result_surface(BrnWorker *worker, BrnWork *work, const BrnScene *scene, const BrnResult *result) {
    BrnScene view = {.meshes = scene->meshes,
                     .parts = scene->parts,
                     .placements = result->placements ? result->placements : scene->placements,
                     .mesh_count = scene->mesh_count,
                     .part_count = scene->part_count,
                     .placement_count = scene->placement_count};
    BrnFlatMesh flat;
    BrnError error;
    brn_work_require(
        worker, work,
        brn_scene_flatten(worker, &view, &(BrnFlattenOptions){.geometry = result->geometry}, &flat, &error), &error);
    uint32_t *objects = BRN_SCRATCH(worker, uint32_t, flat.data.triangle_count), *object = objects;
    for (uint32_t i = 0; i < scene->placement_count; i++)
        for (uint32_t t = brn_scene_placed_mesh(scene, result->geometry, i)->triangle_count; t > 0; t--)
            *object++ = i;
    BrnSurface surface = {.mesh = flat.data,
                          .origin = {flat.origin.x, flat.origin.y, flat.origin.z},
                          .error = result->error + flat.rounding};
    surface.objects = surface.memory =
        brn_export_mesh(worker, &surface.mesh, objects, flat.data.triangle_count * sizeof *objects);
    return surface;
}

void brn_surface_free(BrnSurface *surface) {
    free(surface->memory);
    *surface = (BrnSurface){0};
}

void brn_tell_missed_goal(const BrnListener *listener, BrnCutReport got, uint64_t triangle_limit, double error_limit) {
    if (got.triangles > triangle_limit)
        brn_tell(listener, "%" PRIu64 " triangles were asked for, but the nearest result has %" PRIu64, triangle_limit,
                 got.triangles);
    if (got.error > error_limit && error_limit > 0)
        brn_tell(listener, "an error of %g was asked for, but rounding, welding or snapping leaves %g", error_limit,
                 got.error);
}
