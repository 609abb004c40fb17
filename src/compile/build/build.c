/* The build driver: hierarchies, scene levels, payload, and then a file or a package in memory. */
#include "compile/build/builder.h"

#include "base/clock.h"
#include "compile/package.h"
#include "compile/preview.h"

#include <stdlib.h>

typedef struct Build {
    BrnWork work;
    BrnBuilder builder;
    BrnPackage *package;
    const char *output; /* NULL: in memory. */
    const BrnWorker *leader;
    atomic_bool taken[2]; /* See build_half. */
    double hierarchy_end, encoding_seconds;
} Build;

static void keep_in_memory(BrnWorker *worker, Build *build, BrnByteSource source) {
    BrnPackage *package = build->package;
    BrnError error;
    package->owned_payload = malloc(source.size);
    if (!package->owned_payload)
        brn_job_abandon(worker);
    brn_work_require(worker, &build->work, source.read(source.context, 0, source.size, package->owned_payload, &error),
                     &error);
    brn_work_require(worker, &build->work,
                     brn_package_attach(package, (BrnBytes){package->owned_payload, source.size}, &error), &error);
}

static void build_hierarchies(BrnWorker *worker, Build *build) {
    brn_build_meshes(worker, &build->builder);
    brn_build_scene_levels(worker, &build->builder);
    brn_work_progress(&build->work, "build", 1);
    build->hierarchy_end = brn_clock_seconds();
    /* The threads shared the encoding. If some stood idle, too little of it is counted as writing, never too much. */
    build->encoding_seconds = 1e-9 * (double)build->builder.encoding_nanoseconds / brn_job_threads(worker);
}

/* What CAD adds needs no hierarchy, so it can have the threads that one part, or a scene's serial steps, leave idle.
 * The leader takes the hierarchies, which last longer, because it cannot help another thread while it waits. */
static void build_half(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Build *build = context;
    bool is_leader = worker == build->leader;
    if (is_leader != atomic_exchange(&build->taken[is_leader], true)) {
        build_hierarchies(worker, build);
        return;
    }
    brn_preview_reduce_cad(worker, &build->work, build->builder.reduction, build->package);
    build->builder.details = brn_build_details(worker, &build->work, build->builder.reduction->scene);
}

static void build_task(BrnWorker *worker, void *context, size_t index) {
    (void)index;
    Build *build = context;
    build->leader = worker;
    bool has_cad = brn_scene_has_cad(build->builder.reduction->scene);
    brn_parallel_for(worker, has_cad ? 2 : 1, build_half, build);
    if (!has_cad)
        build->builder.details = brn_build_details(worker, &build->work, build->builder.reduction->scene);
    BrnPayload payload = brn_build_payload(worker, &build->builder);
    BrnByteSource source = brn_payload_source(&payload, build->work.name);
    BrnError error;
    if (build->output) {
        brn_work_require(worker, &build->work, brn_reader_open(&build->package->reader, source, &error), &error);
        brn_work_require(worker, &build->work, brn_reader_fetch_all(&build->package->reader, &error), &error);
    } else {
        keep_in_memory(worker, build, source);
    }
    brn_package_finish(worker, &build->work, build->package, build->output);
}

/* Takes either `output` or `out`. */
static BrnStatus run_build(BrnModel *model, const char *output, const BrnBuildOptions *given, BrnPackage **out,
                           BrnBuildReport *report, BrnError *err) {
    double start = brn_clock_seconds();
    BrnBuildOptions options = given ? *given : (BrnBuildOptions){0};
    BrnReduction reduction = {0};
    Build build = {.work = {.name = model->name, .listener = &options.listener}, .output = output};
    build.builder = (BrnBuilder){.work = &build.work, .reduction = &reduction};
    BrnStatus status = output ? brn_check_output(model->scene, output, true, err) : BRN_OK;
    if (status == BRN_OK)
        status = brn_package_create(model, &build.package, err);
    if (status == BRN_OK)
        status = brn_spool_open(&build.builder.spool, output, err);
    if (status == BRN_OK) {
        brn_work_progress(&build.work, "build", 0);
        status = brn_reduction_prepare(&build.work, model->scene, &options, &reduction, err);
    }
    if (status == BRN_OK)
        status = brn_work_run(&build.work, options.threads, build_task, &build, err);
    brn_spool_close(&build.builder.spool);
    brn_reduction_free(&reduction);
    brn_tell_notes(model, &options.listener);

    if (report)
        *report = (BrnBuildReport){0};
    if (status == BRN_OK && report) {
        status = brn_package_info(build.package, &report->package, err);
        report->seconds.hierarchy = build.hierarchy_end - start - build.encoding_seconds;
        report->seconds.write = brn_clock_seconds() - start - report->seconds.hierarchy;
    }
    if (status != BRN_OK || !out)
        brn_package_close(build.package);
    else
        *out = build.package;
    return status;
}

BrnStatus brn_build(BrnModel *model, const BrnBuildOptions *options, BrnPackage **out, BrnBuildReport *report,
                    BrnError *err) {
    *out = NULL;
    return run_build(model, NULL, options, out, report, err);
}

BrnStatus brn_build_to_file(BrnModel *model, const char *output, const BrnBuildOptions *options, BrnBuildReport *report,
                            BrnError *err) {
    return run_build(model, output, options, NULL, report, err);
}

BrnStatus brn_build_files(const char *const *inputs, uint32_t count, const char *output, const BrnBuildOptions *options,
                          BrnBuildReport *report, BrnError *err) {
    double start = brn_clock_seconds();
    BrnModel *model = NULL;
    BrnStatus status = brn_model_open_to_reduce(inputs, count, options, &model, err);
    double read = brn_clock_seconds() - start;
    if (status == BRN_OK)
        status = brn_build_to_file(model, output, options, report, err);
    if (status == BRN_OK && report)
        report->seconds.read = read;
    brn_model_close(model);
    return status;
}

BrnStatus brn_build_file(const char *input, const char *output, const BrnBuildOptions *options, BrnBuildReport *report,
                         BrnError *err) {
    return brn_build_files(&input, 1, output, options, report, err);
}
