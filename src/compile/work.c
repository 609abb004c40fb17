#include "compile/work.h"

#include "base/status.h"
#include "formats/formats.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

BrnStatus brn_work_run(BrnWork *work, int threads, BrnTask *task, void *context, BrnError *err) {
    if (brn_job_run(threads, task, context))
        return BRN_OK;
    if (!work->failed)
        return brn_fail_memory(work->name, err);
    if (err)
        *err = work->error;
    return work->error.status;
}

void brn_work_require(BrnWorker *worker, BrnWork *work, BrnStatus status, const BrnError *error) {
    if (status == BRN_OK)
        return;
    if (!atomic_exchange(&work->failed, true))
        work->error = *error;
    brn_job_abandon(worker);
}

void brn_work_progress(BrnWork *work, const char *stage, double done) {
    if (!work->listener || !work->listener->progress)
        return;
#pragma omp critical(brn_progress)
    if (done == 0 || done >= brn_min(work->progress_told + 0.005, 1)) {
        work->progress_told = done;
        work->listener->progress(work->listener->context, stage, done);
    }
}

void brn_tell(const BrnListener *listener, const char *format, ...) {
    if (!listener || !listener->note)
        return;
    char sentence[512];
    va_list arguments;
    va_start(arguments, format);
    brn_vformat(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    listener->note(listener->context, sentence);
}

void brn_tell_notes(BrnModel *model, const BrnListener *listener) {
    for (; listener && listener->note && brn_scene_note_at(model->scene, model->notes_told); model->notes_told++)
        listener->note(listener->context, brn_scene_note_at(model->scene, model->notes_told));
}

BrnStatus brn_distance_resolve(BrnWork *work, BrnDistance distance, const char *what, const BrnScale *scale,
                               double *out, BrnError *err) {
    if (!(distance.value >= 0 && isfinite(distance.value)) || distance.unit > BRN_DIAGONALS)
        return brn_fail(err, BRN_BAD_ARGUMENT, "the %s must be a finite distance, not below zero", what);
    if (distance.unit == BRN_METRES && distance.value > 0 && !scale->in_metres)
        brn_tell(work->listener, "%s states no unit, so the %s was applied as if it were in metres", work->name, what);
    *out = distance.value * (distance.unit == BRN_DIAGONALS ? brn_d3_distance(scale->low, scale->high) : 1);
    return BRN_OK;
}

BrnStatus brn_check_output(const BrnScene *scene, const char *path, bool is_package, BrnError *err) {
    BrnFormat format = brn_format_of(path);
    if (is_package && format != BRN_FORMAT_GLB && format != BRN_FORMAT_GLTF)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: a package's name must end in .glb or .gltf", path);
    if (format == BRN_FORMAT_UNKNOWN)
        return brn_fail(err, BRN_BAD_ARGUMENT,
                        "%s: the name must end in .glb, .gltf, .usdz, .usdc, .usda, .usd, .ply, .obj or .stl", path);
    for (size_t i = 0; i < json_array_size(scene->sources); i++)
        if (brn_file_same(path, json_string_value(json_array_get(scene->sources, i))))
            return brn_fail(err, BRN_BAD_ARGUMENT,
                            "%s: this is an input, which is never overwritten; choose another name", path);
    return BRN_OK;
}
