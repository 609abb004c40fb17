#include "compile/reduced/reduced.h"

#include "base/sort.h"
#include "compile/reduced/checks.h"
#include "compile/reduced/search.h"
#include "formats/formats.h"
#include "scene/arrays.h"

/* What the CAD kernel is asked for: a share of the error, though never less than it gave before, and an angle. */
static const struct {
    double share, angle;
} REMESHES[] = {{0.9, 1.2}, {0.5, 0.8}, {0.2, 0.6}, {0.1, 0.3}};
enum { REMESH_COUNT = sizeof REMESHES / sizeof *REMESHES };

typedef struct Reducer {
    BrnWork *work;
    const BrnReduction *reduction;
    double error;
    BrnReducedEffort effort;
    uint64_t *order; /* Each mesh's number, below its triangle count. */
    uint64_t triangles;
    _Atomic uint64_t triangles_done;
    const BrnRemesh **remeshes; /* For each mesh: REMESH_COUNT of them, or NULL. */
    BrnReduced out;
} Reducer;

static bool is_worth_remeshing(const BrnSceneMesh *mesh) {
    for (uint32_t f = 0; f < mesh->cad.face_count && mesh->shape.size > 0; f++)
        if (mesh->cad.faces[f].kind != BRN_FACE_PLANE)
            return true;
    return false;
}

/* One run of the kernel serves every mesh. If it fails, collapses are still left. */
static void remesh(BrnWorker *worker, Reducer *reducer) {
    BrnScene *scene = reducer->reduction->scene;
    BrnList list = {0};
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        double limit = brn_reduction_length(reducer->reduction, m, reducer->error);
        if (limit <= 0 || !is_worth_remeshing(&scene->meshes[m]))
            continue;
        for (int i = 0; i < REMESH_COUNT; i++)
            *BRN_LIST_ADD(worker, &list, BrnRetessellation, 1) = (BrnRetessellation){
                m, brn_max(REMESHES[i].share * limit, scene->meshes[m].cad.tolerance), REMESHES[i].angle};
    }
    const BrnRetessellation *asks = list.items;
    BrnSceneMesh *meshes = BRN_SCRATCH(worker, BrnSceneMesh, list.count);
    BrnRemesh *remeshes = BRN_SCRATCH(worker, BrnRemesh, list.count);
    BrnError error;
    BrnStatus status = brn_scene_retessellate(scene, reducer->work->name, asks, (uint32_t)list.count,
                                              brn_job_threads(worker), meshes, &error);
    if (status == BRN_NO_MEMORY)
        brn_work_require(worker, reducer->work, status, &error);
    if (status != BRN_OK)
        brn_scene_note(scene, "no prototype was tessellated again: %s", error.message);
    for (size_t i = 0; i < list.count && status == BRN_OK; i++) {
        remeshes[i] = (BrnRemesh){meshes[i].data, asks[i].tolerance, asks[i].angle};
        reducer->remeshes[asks[i].mesh] = remeshes + i - i % REMESH_COUNT;
    }
    brn_drop(worker, list.items);
}

static void scale_checks(BrnCheckResult *checks, double stretch, double limit) {
    for (int check = 0; check < BRN_CHECK_COUNT; check++)
        if (brn_check_is_length(check) && checks[check].verdict != BRN_VERDICT_NONE) {
            checks[check].value *= checks[check].value < INFINITY ? stretch : 1;
            checks[check].limit = limit;
        }
}

static double largest_placed_error(const BrnReduction *reduction, const BrnPrototypeReport *records) {
    double largest = 0;
    for (uint32_t m = 0; m < reduction->scene->mesh_count; m++)
        if (reduction->uses[m].instance_count > 0)
            largest = brn_max(largest, records[m].error);
    return largest;
}

static void reduce_mesh(BrnWorker *worker, void *context, size_t index) {
    Reducer *reducer = context;
    const BrnReduction *reduction = reducer->reduction;
    uint32_t m = (uint32_t)reducer->order[index];
    const BrnSceneMesh *source = &reduction->scene->meshes[m];
    BrnPrototypeReport *record = &reducer->out.records[m];
    BrnSearchDesc desc = {source,
                          brn_reduction_input(reduction, m),
                          brn_reduction_length(reduction, m, reducer->error),
                          reducer->effort,
                          reducer->remeshes[m],
                          reducer->remeshes[m] ? REMESH_COUNT : 0};
    reducer->out.meshes[m] = source->data.triangle_count ? brn_search_prototype(worker, &desc, record) : source->data;
    record->triangles = reducer->out.meshes[m].triangle_count;
    double stretch = reduction->uses[m].stretch;
    record->error *= stretch;
    record->error_to_cad = source->cad.tolerance > 0 ? source->cad.tolerance * stretch + record->error : 0;
    scale_checks(record->checks, stretch, reducer->error);
    double done = (double)(reducer->triangles_done += record->source_triangles);
    if (reducer->effort == BRN_REDUCED_THOROUGH && done > 0)
        brn_work_progress(reducer->work, "simplify", brn_min(done / (double)reducer->triangles, 0.99));
}

BrnReduced brn_reduce_checked(BrnWorker *worker, BrnWork *work, const BrnReduction *reduction, double error,
                              BrnReducedEffort effort) {
    const BrnScene *scene = reduction->scene;
    size_t mark = brn_scratch_mark(worker);
    Reducer reducer = {work, reduction, error, effort, .order = BRN_SCRATCH(worker, uint64_t, scene->mesh_count)};
    BrnReduced *out = &reducer.out;
    out->meshes = BRN_KEEP(worker, BrnMeshData, scene->mesh_count);
    out->records = BRN_KEEP(worker, BrnPrototypeReport, scene->mesh_count);
    const json_t *meshes = json_object_get(scene->document, "meshes");
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        const char *name = json_string_value(json_object_get(json_array_get(meshes, m), "name"));
        uint32_t count = scene->meshes[m].data.triangle_count;
        out->records[m] = (BrnPrototypeReport){.name = name ? name : "", .mesh = m, .source_triangles = count};
        reducer.order[m] = (uint64_t)count << 32 | m;
        reducer.triangles += count;
    }
    reducer.remeshes = BRN_SCRATCH_ZERO(worker, const BrnRemesh *, scene->mesh_count);
    if (effort == BRN_REDUCED_THOROUGH)
        remesh(worker, &reducer);
    /* The largest first, so that no thread is left with one at the end. */
    brn_sort_keys_falling(reducer.order, scene->mesh_count);
    brn_parallel_for(worker, scene->mesh_count, reduce_mesh, &reducer);
    out->error = largest_placed_error(reduction, out->records);
    brn_scratch_release(worker, mark);
    return *out;
}

void brn_reduced_inherit(BrnReduced *level, const BrnReduced *before, const BrnReduction *reduction, double error) {
    for (uint32_t m = 0; m < reduction->scene->mesh_count; m++)
        if (before->records[m].triangles < level->records[m].triangles) {
            level->meshes[m] = before->meshes[m];
            level->records[m] = before->records[m];
            scale_checks(level->records[m].checks, 1, error);
        }
    level->error = largest_placed_error(reduction, level->records);
}
