/* The model handle: from files, from a package's finest level, or from the caller's arrays. */
#include "compile/package.h"

#include "base/status.h"
#include "compile/cad.h"
#include "compile/gather.h"
#include "formats/formats.h"
#include "scene/arrays.h"
#include "scene/merge.h"
#include "scene/normals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 1 << 16 };
static const char arrays_name[] = "the model";

/* Takes the scene, which is NULL if there was no memory for it. */
static BrnStatus wrap_scene(BrnScene *scene, const char *name, BrnModel **out, BrnError *err) {
    char *copy = scene ? brn_scene_alloc(scene, strlen(name) + 1, 1) : NULL;
    *out = copy ? brn_scene_alloc(scene, 1, sizeof **out) : NULL;
    if (!*out) {
        brn_scene_destroy(scene);
        return brn_fail_memory(name, err);
    }
    **out = (BrnModel){.scene = scene, .name = memcpy(copy, name, strlen(name) + 1), .references = 1};
    return BRN_OK;
}

static void destroy_scenes(BrnScene **scenes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        brn_scene_destroy(scenes[i]);
    free(scenes);
}

void brn_model_close(BrnModel *model) {
    if (!model || --model->references > 0)
        return;
    BrnModel closed = *model; /* It lies in its scene's memory. */
    brn_scene_destroy(closed.scene);
    destroy_scenes(closed.inputs, closed.input_count);
}

double brn_model_position_error(const BrnScene *scene) {
    double error = 0;
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        const BrnPlacement *placement = &scene->placements[i];
        error = brn_max(error, scene->meshes[placement->mesh].position_error * brn_matrix_stretch(&placement->matrix));
    }
    return error;
}

/* One origin cannot serve parts that lie far apart for their detail. Rounding shows from about 1% of an edge. */
static void note_coarse_rounding(BrnScene *scene, const char *path) {
    enum { SAMPLES = 256 };
    double worst = 0;
    for (const BrnSceneMesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        const BrnMeshData *data = &mesh->data;
        uint32_t seen = 0, disturbed = 0;
        for (size_t t = 0; mesh->position_error > worst && t < data->triangle_count;
             t += data->triangle_count / SAMPLES + 1, seen++) {
            BrnDVec3 corners[3];
            for (size_t k = 0; k < 3; k++)
                corners[k] = brn_d3_load(data->positions + 3 * (size_t)data->indices[3 * t + k]);
            disturbed += brn_max(brn_d3_distance(corners[0], corners[1]), brn_d3_distance(corners[0], corners[2])) <
                         100 * mesh->position_error;
        }
        worst = 4 * disturbed > seen ? mesh->position_error : worst;
    }
    if (worst > 0)
        brn_scene_note(scene,
                       "%s is too wide for its detail: rounding to floats moved vertices by up to %.3g; split it into "
                       "tiles to keep more",
                       path, worst);
}

BrnStatus brn_model_read(const char *path, const BrnOpenOptions *given, BrnModel **out, BrnError *err) {
    *out = NULL;
    BrnOpenOptions options = given ? *given : (BrnOpenOptions){0};
    BrnWork work = {.listener = &options.listener};
    BrnScene *scene = NULL;
    brn_work_progress(&work, "read", 0);
    BrnStatus status = brn_scene_read(
        path,
        &(BrnReadOptions){
            .root = options.root, .skip_normals = true, .tolerance = options.tolerance, .threads = options.threads},
        &scene, err);
    if (status == BRN_OK)
        status = wrap_scene(scene, path, out, err);
    if (status != BRN_OK)
        return status;
    note_coarse_rounding(scene, path);
    brn_work_progress(&work, "read", 1);
    brn_tell_notes(*out, &options.listener);
    return BRN_OK;
}

typedef struct Finest {
    BrnWork work;
    BrnPackage *package;
} Finest;

static void finest_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Finest *finest = context;
    BrnReader *reader = &finest->package->reader;
    BrnScene *scene = finest->package->model->scene;
    BrnResult cut =
        brn_gather_cut(worker, &finest->work, reader, scene, &(BrnSelectOptions){.scope = BRN_SELECT_INSTANCED});
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        if (!brn_scene_copy_mesh(scene, &cut.geometry.meshes[m], &scene->meshes[m].data))
            brn_job_abandon(worker);
        scene->meshes[m].position_error = reader->directory.meshes[m].finest_error;
    }
    scene->in_metres = reader->root.flags & BRN_ROOT_IN_METRES;
}

BrnStatus brn_model_open(const char *path, const BrnOpenOptions *options, BrnModel **out, BrnError *err) {
    BrnStatus status = brn_model_read(path, options, out, err);
    if (status != BRN_OK || !(*out)->scene->package)
        return status;
    Finest finest = {.work = {.name = path}};
    status = brn_package_from_model(*out, &finest.package, err);
    if (status == BRN_OK)
        status = brn_package_restore_properties(finest.package, err);
    if (status == BRN_OK)
        status = brn_work_run(&finest.work, options ? options->threads : 0, finest_task, &finest, err);
    brn_package_close(finest.package);
    if (status != BRN_OK) {
        brn_model_close(*out);
        *out = NULL;
    }
    return status;
}

static BrnStatus open_one(const char *const *paths, uint32_t index, BrnOpenOptions options, const BrnPackage *like,
                          BrnModel **out, BrnError *err) {
    if (like)
        options.tolerance = brn_package_asked_tolerance(like, paths, index);
    return brn_model_open(paths[index], &options, out, err);
}

static BrnStatus open_federation(const char *const *paths, uint32_t count, BrnOpenOptions options,
                                 const BrnPackage *like, BrnModel **out, BrnError *err) {
    BrnScene **inputs = calloc(count, sizeof(BrnScene *)), *scene = NULL;
    if (!inputs)
        return brn_fail_memory(paths[0], err);
    BrnWork work = {.listener = &options.listener};
    BrnOpenOptions quiet = options; /* The merged scene has the notes, each with its file's name. */
    quiet.listener = (BrnListener){0};
    BrnStatus status = BRN_OK;
    for (uint32_t i = 0; i < count && status == BRN_OK; i++) {
        BrnModel *input = NULL;
        brn_work_progress(&work, "read", (double)i / count);
        status = open_one(paths, i, quiet, like, &input, err);
        inputs[i] = input ? input->scene : NULL;
    }
    if (status == BRN_OK)
        status = brn_scenes_align(inputs, paths, count, err);
    if (status == BRN_OK)
        status = brn_scene_merge(inputs, paths, count, &scene, err);
    char name[128];
    (void)snprintf(name, sizeof name, "%.100s and %u more", brn_path_name(paths[0]), count - 1);
    if (status == BRN_OK)
        status = wrap_scene(scene, name, out, err);
    if (status != BRN_OK) {
        destroy_scenes(inputs, count);
        return status;
    }
    (*out)->inputs = inputs;
    (*out)->input_count = count;
    brn_work_progress(&work, "read", 1);
    brn_tell_notes(*out, &options.listener);
    return BRN_OK;
}

BrnStatus brn_model_open_like(const char *const *paths, uint32_t count, BrnOpenOptions options, const BrnPackage *like,
                              BrnModel **out, BrnError *err) {
    *out = NULL;
    if (!paths || count == 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a model needs at least one file");
    return count > 1 ? open_federation(paths, count, options, like, out, err)
                     : open_one(paths, 0, options, like, out, err);
}

BrnStatus brn_model_open_files(const char *const *paths, uint32_t count, const BrnOpenOptions *options, BrnModel **out,
                               BrnError *err) {
    return brn_model_open_like(paths, count, options ? *options : (BrnOpenOptions){0}, NULL, out, err);
}

BrnStatus brn_model_open_to_reduce(const char *const *paths, uint32_t count, const BrnBuildOptions *options,
                                   BrnModel **out, BrnError *err) {
    BrnOpenOptions open = {0};
    if (options)
        open = (BrnOpenOptions){.root = options->root,
                                .threads = options->threads,
                                .listener = options->listener,
                                .tolerance = options->tolerance};
    return brn_model_open_files(paths, count, &open, out, err);
}

/* Meshes often share a vertex buffer, and each must then cost only what it uses. */
static bool has_larger_buffer(const BrnMeshData *mesh) { return mesh->vertex_count > 3 * (size_t)mesh->triangle_count; }

/* A vertex with a value that is not finite, or UINT32_MAX. */
static uint32_t find_not_finite(const BrnMeshData *mesh, const float *values, size_t width) {
    const uint32_t *which = has_larger_buffer(mesh) ? mesh->indices : NULL;
    uint32_t count = which ? 3 * mesh->triangle_count : mesh->vertex_count;
    for (uint32_t i = 0; values && i < count; i++) {
        uint32_t vertex = which ? which[i] : i;
        for (size_t k = 0; k < width; k++)
            if (!isfinite(values[vertex * width + k]))
                return vertex;
    }
    return UINT32_MAX;
}

static BrnStatus check_mesh(const BrnMeshData *mesh, uint32_t number, uint32_t *part_count, BrnError *err) {
    static const char *const names[] = {"normal", "tangent", "colour", "UV0", "UV1", "row", "position"};
    if (mesh->triangle_count == 0 || !mesh->positions || !mesh->indices)
        return brn_fail(err, BRN_BAD_ARGUMENT, "mesh %u needs positions, indices and at least one triangle", number);
    if (mesh->triangle_count > UINT32_MAX / 3)
        return brn_fail(err, BRN_BAD_ARGUMENT, "mesh %u has more than 2^32 corners; split it", number);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return brn_fail(err, BRN_BAD_ARGUMENT, "mesh %u: triangle %zu names vertex %u, but there are only %u",
                            number, i / 3, mesh->indices[i], mesh->vertex_count);
    for (int a = 0; a <= BRN_ATTRIBUTE_COUNT; a++) {
        const float *values = a < BRN_ATTRIBUTE_COUNT ? mesh->attributes[a] : mesh->positions;
        uint32_t bad = find_not_finite(mesh, values, a < BRN_ATTRIBUTE_COUNT ? brn_attribute_width(a) : 3);
        if (bad != UINT32_MAX)
            return brn_fail(err, BRN_BAD_ARGUMENT, "mesh %u: the %s of vertex %u is not finite", number, names[a], bad);
    }
    *part_count = 1;
    for (uint32_t t = 0; mesh->parts && t < mesh->triangle_count; t++) {
        if (mesh->parts[t] >= MAX_PARTS)
            return brn_fail(err, BRN_BAD_ARGUMENT, "mesh %u: triangle %u has part %u; number parts below %d", number, t,
                            mesh->parts[t], MAX_PARTS);
        *part_count = mesh->parts[t] >= *part_count ? mesh->parts[t] + 1 : *part_count;
    }
    return BRN_OK;
}

static BrnStatus add_meshes(BrnScene *scene, const BrnModelDesc *desc, BrnError *err) {
    scene->meshes = brn_scene_alloc(scene, desc->mesh_count, sizeof *scene->meshes);
    if (!scene->meshes)
        return brn_fail_memory(arrays_name, err);
    uint64_t parts = 0;
    for (uint32_t m = 0; m < desc->mesh_count; parts += scene->meshes[m++].part_count) {
        scene->meshes[m] = (BrnSceneMesh){.data = desc->meshes[m], .first_part = (uint32_t)parts};
        BrnStatus status = check_mesh(&desc->meshes[m], m, &scene->meshes[m].part_count, err);
        if (status != BRN_OK)
            return status;
        if (json_array_append_new(json_object_get(scene->document, "meshes"), json_pack("{s[]}", "primitives")))
            return brn_fail_memory(arrays_name, err);
    }
    scene->mesh_count = desc->mesh_count;
    scene->parts = parts < UINT32_MAX ? brn_scene_alloc(scene, parts, sizeof *scene->parts) : NULL;
    if (!scene->parts)
        return brn_fail_memory(arrays_name, err);
    for (uint32_t m = 0; m < desc->mesh_count; m++)
        for (uint32_t p = 0; p < scene->meshes[m].part_count; p++)
            scene->parts[scene->part_count++] =
                (BrnScenePart){BRN_SCENE_NONE, brn_mesh_attribute_bits(&desc->meshes[m]), NULL};
    return BRN_OK;
}

static BrnStatus add_instance(BrnScene *scene, const BrnInstance *instance, BrnError *err) {
    const double *m = instance->matrix;
    uint32_t index = scene->placement_count;
    double size = 0;
    for (int k = 0; k < 12; k++)
        size += fabs(m[k]);
    if (instance->mesh >= scene->mesh_count || !isfinite(size))
        return brn_fail(err, BRN_BAD_ARGUMENT, "instance %u needs one of the %u meshes, and a finite matrix", index,
                        scene->mesh_count);
    BrnPlacement placement = {BRN_MATRIX_IDENTITY, instance->mesh, index, BRN_SCENE_NONE, false};
    json_t *node = json_pack("{sI}", "mesh", (json_int_t)instance->mesh);
    bool failed = false;
    if (size > 0) {
        memcpy(&placement.matrix, m, sizeof placement.matrix);
        failed = json_object_set_new(node, "matrix",
                                     json_pack("[fffifffifffifffi]", m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6],
                                               m[7], m[8], 0, m[9], m[10], m[11], 1));
    }
    json_t *roots = json_object_get(json_array_get(json_object_get(scene->document, "scenes"), 0), "nodes");
    failed |= json_array_append_new(json_object_get(scene->document, "nodes"), node) != 0;
    if (failed || json_array_append_new(roots, json_integer(index)))
        return brn_fail_memory(arrays_name, err);
    scene->placements[scene->placement_count++] = placement;
    return BRN_OK;
}

/* Stores a mesh that was made from `given`, and may share some of its arrays. */
static void store_mesh(BrnWorker *worker, BrnScene *scene, BrnMeshData made, BrnMeshData given, BrnMeshData *out) {
    if (!brn_scene_copy_mesh(scene, &made, out))
        brn_job_abandon(worker);
    brn_mesh_drop(worker, &made, &given);
}

/* As the readers do, but in a copy, and only if a value needs it. A normal of no length is made from the faces. */
static void mend_attribute(BrnWorker *worker, BrnScene *scene, BrnMeshData *mesh, int attribute) {
    size_t width = brn_attribute_width(attribute), bytes = width * sizeof(float);
    const float *given = mesh->attributes[attribute];
    size_t first = given ? brn_attribute_find_faulty(attribute, given, mesh->vertex_count) : 0;
    if (!given || first == mesh->vertex_count)
        return;
    float *mended = brn_scene_alloc(scene, mesh->vertex_count, bytes);
    if (!mended)
        brn_job_abandon(worker);
    mesh->attributes[attribute] = memcpy(mended, given, mesh->vertex_count * bytes);
    bool *unshaded = NULL;
    for (size_t v = first; v < mesh->vertex_count; v++) {
        bool usable = brn_attribute_repair(attribute, mended + v * width);
        if (!usable && attribute == BRN_NORMAL) {
            unshaded = unshaded ? unshaded : BRN_SCRATCH_ZERO(worker, bool, mesh->vertex_count);
            unshaded[v] = true;
        }
    }
    if (unshaded)
        store_mesh(worker, scene, brn_mesh_fill_normals(worker, mesh, unshaded, 0), *mesh, mesh);
}

static void tidy_meshes(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    BrnScene *scene = context;
    for (BrnSceneMesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        size_t mark = brn_scratch_mark(worker);
        BrnMeshData used = brn_mesh_without_unused_vertices(worker, &mesh->data); /* Others must not widen its box. */
        if (used.vertex_count < mesh->data.vertex_count)
            store_mesh(worker, scene, used, mesh->data, &mesh->data);
        mend_attribute(worker, scene, &mesh->data, BRN_NORMAL);
        mend_attribute(worker, scene, &mesh->data, BRN_TANGENT);
        mend_attribute(worker, scene, &mesh->data, BRN_COLOR);
        brn_scratch_release(worker, mark);
    }
}

BrnStatus brn_model_create(const BrnModelDesc *desc, BrnModel **out, BrnError *err) {
    *out = NULL;
    uint32_t instances = desc->instances ? desc->instance_count : desc->mesh_count;
    if (!desc->meshes || desc->mesh_count == 0 || instances == 0)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a model needs at least one mesh, and one instance");
    BrnScene *scene = brn_scene_create();
    if (scene)
        scene->placements = brn_scene_alloc(scene, instances, sizeof *scene->placements);
    BrnStatus status = scene && scene->placements ? add_meshes(scene, desc, err) : brn_fail_memory(arrays_name, err);
    for (uint32_t i = 0; i < instances && status == BRN_OK; i++)
        status = add_instance(scene, desc->instances ? &desc->instances[i] : &(BrnInstance){.mesh = i}, err);
    if (status == BRN_OK && desc->motions)
        status = brn_model_add_motions(scene, desc->motions, err);
    if (status == BRN_OK && !brn_job_run(1, tidy_meshes, scene))
        status = brn_fail_memory(arrays_name, err);
    if (status == BRN_OK)
        return wrap_scene(scene, arrays_name, out, err);
    brn_scene_destroy(scene);
    return status;
}

BrnStatus brn_model_from_mesh(const BrnMeshData *mesh, BrnModel **out, BrnError *err) {
    return brn_model_create(&(BrnModelDesc){.meshes = mesh, .mesh_count = 1}, out, err);
}

BrnStatus brn_model_save(BrnModel *model, const char *path, BrnError *err) {
    return brn_scene_write(model->scene, path, &(BrnWriteOptions){.error = brn_model_position_error(model->scene)},
                           NULL, err);
}

typedef struct Export {
    BrnWork work;
    const BrnScene *scene;
    BrnSurface surface;
} Export;

static void export_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Export *job = context;
    BrnResult own = {.error = brn_model_position_error(job->scene)};
    job->surface = brn_result_surface(worker, &job->work, job->scene, &own);
}

BrnStatus brn_model_surface(const BrnModel *model, BrnSurface *out, BrnError *err) {
    Export job = {.work = {.name = model->name}, .scene = model->scene};
    BrnStatus status = brn_work_run(&job.work, 1, export_task, &job, err);
    *out = job.surface;
    return status;
}
