/* Single certified levels. Every level of a chain is simplified from the source, so errors do not add up. */
#include "base/status.h"
#include "compile/budget.h"
#include "compile/package.h"
#include "compile/reduced/checks.h"
#include "compile/reduced/reduced.h"
#include "compile/result.h"
#include "scene/arrays.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A mesh that stalls above its share overdraws a triangle budget. The others then give up the difference, unless that
 * would strip them bare. */
enum { BUDGET_ATTEMPTS = 4 };
enum { CHANGED_LOOK = 16 }; /* Times the error. */

typedef struct Simplifier {
    BrnWork work;
    BrnReduction reduction;
    const BrnSimplifyOptions *options;
    const char *output; /* NULL for arrays. */
    BrnOutputSet files; /* Of every level, so that a chain appears whole. */
    BrnSurface *surfaces;
    BrnSimplifyReport report;
    double error_limits[BRN_CHAIN_LEVELS];
    uint64_t triangle_limits[BRN_CHAIN_LEVELS];
    BrnReduced reduced[BRN_CHAIN_LEVELS]; /* With checks. */

    /* The level in hand, mesh by mesh. */
    BrnLodTarget *targets;
    BrnMeshData *meshes;
    BrnLodStall *stalls;
    float *errors;
    _Atomic uint64_t meshes_done;
    atomic_bool lost_colours;
} Simplifier;

static void simplify_mesh(BrnWorker *worker, void *context, size_t index) {
    Simplifier *simplifier = context;
    BrnLodInput input = brn_reduction_input(&simplifier->reduction, (uint32_t)index);
    if (input.mesh.triangle_count > 0) {
        brn_mesh_drop(worker, &simplifier->meshes[index], NULL);
        simplifier->targets[index].cross_uv_seams = simplifier->options->cross_uv_seams != 0;
        BrnLodLevel level = brn_lod_simplify(worker, &input, simplifier->targets[index]);
        simplifier->meshes[index] = level.mesh;
        simplifier->errors[index] = level.error;
        if (level.appearance > CHANGED_LOOK * simplifier->targets[index].error && level.mesh.attributes[BRN_COLOR])
            simplifier->lost_colours = true;
        simplifier->stalls[index] = level.stall;
    }
    double all = (double)simplifier->report.level_count * simplifier->reduction.scene->mesh_count;
    brn_work_progress(&simplifier->work, "simplify", brn_min((double)++simplifier->meshes_done / all, 0.99));
}

static BrnResult simplify_level(BrnWorker *worker, Simplifier *simplifier, const BrnCurve *curves, uint32_t level) {
    const BrnReduction *reduction = &simplifier->reduction;
    const BrnScene *scene = reduction->scene;
    simplifier->meshes = BRN_SCRATCH_ZERO(worker, BrnMeshData, scene->mesh_count);
    BrnResult result = {.geometry = {.meshes = simplifier->meshes}, .error_limit = simplifier->error_limits[level]};
    if (simplifier->options->goal == BRN_SIMPLIFY_TO_ERROR) {
        double error = brn_error_before_rounding(result.error_limit, scene, &reduction->scale, simplifier->output);
        for (uint32_t m = 0; m < scene->mesh_count; m++)
            simplifier->targets[m] = (BrnLodTarget){.error = brn_reduction_length(reduction, m, error)};
        brn_parallel_for(worker, scene->mesh_count, simplify_mesh, simplifier);
        brn_reduction_note_stalls(reduction, simplifier->stalls, "what its error allows");
        if (simplifier->lost_colours)
            brn_scene_note(
                reduction->scene,
                "--error limits distance alone, and vertex colours changed far more; --ratio, or a cut for a camera, keeps them");
    } else {
        uint64_t limit = simplifier->triangle_limits[level], budget = limit, triangles = UINT64_MAX;
        for (int attempt = 0; attempt < BUDGET_ATTEMPTS && triangles > limit; attempt++) {
            bool can_give = brn_budget_share(reduction, curves, budget, simplifier->targets);
            brn_parallel_for(worker, scene->mesh_count, simplify_mesh, simplifier);
            triangles = brn_result_triangles(scene, &result);
            if (!can_give || triangles - limit > limit / 2)
                break;
            budget -= triangles - limit < budget >> attempt ? (triangles - limit) << attempt : budget;
        }
        if (triangles > limit)
            brn_reduction_note_stalls(reduction, simplifier->stalls, "its triangle count");
    }
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        if (reduction->uses[m].instance_count > 0)
            result.error = brn_max(result.error, (double)simplifier->errors[m] * reduction->uses[m].stretch);
    return result;
}

static BrnResult checked_level(BrnWorker *worker, Simplifier *simplifier, uint32_t level) {
    const BrnReduction *reduction = &simplifier->reduction;
    double limit = simplifier->error_limits[level];
    double error = brn_error_before_rounding(limit, reduction->scene, &reduction->scale, simplifier->output);
    BrnReduced reduced = brn_reduce_checked(worker, &simplifier->work, reduction, error, BRN_REDUCED_THOROUGH);
    if (level > 0)
        brn_reduced_inherit(&reduced, &simplifier->reduced[level - 1], reduction, error);
    simplifier->reduced[level] = reduced;
    return (BrnResult){.geometry = {.meshes = reduced.meshes}, .error = reduced.error, .error_limit = limit};
}

/* The checks are made before the output rounds, so their lengths take in what was held back for that. */
static void add_rounding(BrnPrototypeReport *record, double rounding) {
    record->error += rounding;
    record->error_to_cad += record->error_to_cad > 0 ? rounding : 0;
    for (int check = 0; check < BRN_CHECK_COUNT; check++)
        if (brn_check_is_length(check)) {
            record->checks[check].value += record->checks[check].verdict == BRN_VERDICT_NOT_APPLICABLE ? 0 : rounding;
            record->checks[check].limit += rounding;
        }
}

static double output_rounding(const Simplifier *simplifier, uint32_t level) {
    const BrnReduction *reduction = &simplifier->reduction;
    double limit = simplifier->error_limits[level];
    return limit > 0 ? brn_float_rounding(limit, reduction->scene, &reduction->scale, simplifier->output) : 0;
}

/* Copies a level's records, and after them their names, to one block that the report owns. */
static void report_prototypes(BrnWorker *worker, Simplifier *simplifier, uint32_t level) {
    const BrnPrototypeReport *records = simplifier->reduced[level].records;
    uint32_t mesh_count = simplifier->reduction.scene->mesh_count, count = 0;
    size_t name_bytes = 1;
    for (uint32_t m = 0; m < mesh_count; m++)
        name_bytes += strlen(records[m].name) + 1;
    BrnPrototypeReport *copies = simplifier->report.prototypes[level] =
        malloc(mesh_count * sizeof *copies + name_bytes);
    if (!copies)
        brn_job_abandon(worker);
    char *names = (char *)(copies + mesh_count);
    double rounding = output_rounding(simplifier, level);
    for (uint32_t m = 0; m < mesh_count; m++)
        if (records[m].source_triangles > 0) {
            copies[count] = records[m];
            add_rounding(&copies[count], rounding);
            copies[count++].name = names;
            names = stpcpy(names, records[m].name) + 1;
        }
    simplifier->report.prototype_count = count;
}

static void simplify_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Simplifier *simplifier = context;
    BrnScene *scene = simplifier->reduction.scene;
    BrnSimplifyReport *report = &simplifier->report;
    simplifier->targets = BRN_SCRATCH(worker, BrnLodTarget, scene->mesh_count);
    simplifier->stalls = BRN_SCRATCH_ZERO(worker, BrnLodStall, scene->mesh_count);
    simplifier->errors = BRN_SCRATCH_ZERO(worker, float, scene->mesh_count);
    const BrnCurve *curves =
        simplifier->options->goal == BRN_SIMPLIFY_TO_ERROR ? NULL : brn_budget_curves(worker, &simplifier->reduction);
    BrnResult results[BRN_CHAIN_LEVELS];
    for (uint32_t level = 0; level < report->level_count; level++)
        results[level] = simplifier->options->checks ? checked_level(worker, simplifier, level)
                                                     : simplify_level(worker, simplifier, curves, level);
    brn_work_progress(&simplifier->work, "simplify", 1);

    for (uint32_t level = 0; level < report->level_count; level++) {
        if (simplifier->output) {
            char path[PATH_MAX];
            (void)brn_simplify_level_path(simplifier->output, level, path, sizeof path);
            results[level].pending = &simplifier->files;
            if (simplifier->options->checks) {
                report_prototypes(worker, simplifier, level);
                if (!brn_declare_representations(scene, simplifier->reduced[level].records))
                    brn_job_abandon(worker);
            }
            report->levels[level] = brn_result_write(worker, &simplifier->work, scene, &results[level], path);
        } else {
            BrnSurface *surface = &simplifier->surfaces[level];
            *surface = brn_result_surface(worker, &simplifier->work, scene, &results[level]);
            report->levels[level] = (BrnCutReport){.triangles = surface->mesh.triangle_count, .error = surface->error};
        }
    }
}

static BrnStatus check_goal(const BrnSimplifyOptions *options, BrnError *err) {
    if (!options || options->goal > BRN_SIMPLIFY_TO_TRIANGLES)
        return brn_fail(err, BRN_BAD_ARGUMENT, "simplifying needs options with a BrnSimplifyGoal");
    if (options->goal == BRN_SIMPLIFY_TO_RATIO && !(options->ratio > 0 && options->ratio <= 1))
        return brn_fail(err, BRN_BAD_ARGUMENT, "the ratio must be above 0 and at most 1");
    if (options->checks > BRN_CHECKS_CAD)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the checks must be a BrnChecks");
    if (options->checks && options->goal != BRN_SIMPLIFY_TO_ERROR)
        return brn_fail(
            err, BRN_BAD_ARGUMENT,
            "--checks cad measures against an error, so it cannot meet a ratio or a triangle count; give --error instead");
    if (options->levels > BRN_CHAIN_LEVELS)
        return brn_fail(err, BRN_BAD_ARGUMENT, "a chain has at most %d levels", BRN_CHAIN_LEVELS);
    return BRN_OK;
}

static BrnStatus check_outputs(const Simplifier *simplifier, const BrnScene *scene, BrnError *err) {
    BrnStatus status = BRN_OK;
    for (uint32_t level = 0; simplifier->output && level < simplifier->report.level_count && status == BRN_OK;
         level++) {
        char path[PATH_MAX];
        if (brn_simplify_level_path(simplifier->output, level, path, sizeof path) >= PATH_MAX)
            return brn_fail(err, BRN_BAD_ARGUMENT, "the output's path is too long; choose a shorter one");
        status = brn_check_output(scene, path, false, err);
        BrnOutput *trial = NULL; /* To fail before the long work. */
        if (status == BRN_OK)
            status = brn_output_open(path, &trial, err);
        brn_output_discard(trial);
    }
    return status;
}

static BrnStatus set_limits(Simplifier *simplifier, BrnError *err) {
    const BrnSimplifyOptions *options = simplifier->options;
    uint64_t source = simplifier->report.source_triangles = brn_scene_placed_triangles(simplifier->reduction.scene);
    uint64_t triangles = options->triangles < source ? options->triangles : source;
    double error = INFINITY;
    BrnStatus status = BRN_OK;
    if (options->goal == BRN_SIMPLIFY_TO_RATIO)
        triangles = (uint64_t)(options->ratio * (double)source * (1 + 0x1p-50)); /* 0.29 * 100 is 29. */
    else if (options->goal == BRN_SIMPLIFY_TO_ERROR)
        status =
            brn_distance_resolve(&simplifier->work, options->error, "error", &simplifier->reduction.scale, &error, err);
    for (uint32_t level = 0; level < BRN_CHAIN_LEVELS; level++) {
        simplifier->error_limits[level] = ldexp(error, (int)level);
        simplifier->triangle_limits[level] = options->goal == BRN_SIMPLIFY_TO_ERROR ? UINT64_MAX : triangles >> level;
    }
    if (status == BRN_OK && options->checks && simplifier->output && output_rounding(simplifier, 0) > error / 2)
        return brn_fail(err, BRN_UNSUPPORTED,
                        "%s: so far from the origin, STL's floats move a point by up to %.2g, and the checks would not "
                        "hold; write .glb, .ply or .obj",
                        simplifier->output, output_rounding(simplifier, 0));
    return status;
}

static BrnStatus run_simplifier(Simplifier *simplifier, BrnModel *model, BrnError *err) {
    const BrnBuildOptions *build = &simplifier->options->build;
    simplifier->work = (BrnWork){.name = model->name, .listener = &build->listener};
    simplifier->report.level_count = simplifier->options->levels ? simplifier->options->levels : 1;
    brn_work_progress(&simplifier->work, "simplify", 0);
    BrnStatus status = check_outputs(simplifier, model->scene, err);
    if (status == BRN_OK)
        status = brn_reduction_prepare(&simplifier->work, model->scene, build, &simplifier->reduction, err);
    if (status == BRN_OK)
        status = set_limits(simplifier, err);
    if (status == BRN_OK)
        status = brn_work_run(&simplifier->work, build->threads, simplify_task, simplifier, err);
    status = brn_output_set_finish(&simplifier->files, status, err);
    brn_reduction_free(&simplifier->reduction);
    brn_tell_notes(model, &build->listener);
    for (uint32_t level = 0; status == BRN_OK && level < simplifier->report.level_count; level++)
        brn_tell_missed_goal(&build->listener, simplifier->report.levels[level], simplifier->triangle_limits[level],
                             simplifier->error_limits[level]);
    return status;
}

BrnStatus brn_simplify(BrnModel *model, const BrnSimplifyOptions *options, BrnSurface *levels, BrnError *err) {
    BrnSurface surfaces[BRN_CHAIN_LEVELS] = {0};
    Simplifier simplifier = {.options = options, .surfaces = surfaces};
    BrnStatus status = check_goal(options, err);
    if (status == BRN_OK)
        status = run_simplifier(&simplifier, model, err);
    uint32_t count = options && options->levels > 0 && options->levels <= BRN_CHAIN_LEVELS ? options->levels : 1;
    for (uint32_t level = 0; level < count; level++) {
        if (status != BRN_OK)
            brn_surface_free(&surfaces[level]);
        levels[level] = surfaces[level];
    }
    return status;
}

BrnStatus brn_simplify_file(const char *input, const char *output, const BrnSimplifyOptions *options,
                            BrnSimplifyReport *report, BrnError *err) {
    Simplifier simplifier = {.options = options, .output = output};
    BrnModel *model = NULL;
    BrnStatus status = check_goal(options, err);
    if (status == BRN_OK)
        status = brn_model_open_to_reduce(&input, 1, &options->build, &model, err);
    if (status == BRN_OK)
        status = run_simplifier(&simplifier, model, err);
    brn_model_close(model);
    if (status != BRN_OK || !report)
        brn_simplify_report_free(&simplifier.report);
    if (report)
        *report = simplifier.report;
    return status;
}

void brn_simplify_report_free(BrnSimplifyReport *report) {
    for (uint32_t level = 0; level < BRN_CHAIN_LEVELS; level++)
        free(report->prototypes[level]);
    *report = (BrnSimplifyReport){0};
}

int brn_simplify_level_path(const char *output, uint32_t index, char *path, size_t size) {
    const char *extension = brn_path_extension(output);
    if (index == 0 || !*extension)
        return snprintf(path, size, "%s", output);
    return snprintf(path, size, "%.*s_LOD%u%s", (int)(extension - output), output, index + 1, extension);
}
