#include "host/stage.h"

#include "base/status.h"

#include <stdio.h>

static void report(void *context, const char *message) {
    const BrnSketchDesc *desc = &((BrnStage *)context)->desc;
    if (desc->report)
        desc->report(desc->report_context, message);
    else
        (void)fprintf(stderr, "burin: %s\n", message);
}

BrnStatus brn_stage_open(BrnStage *stage, const BrnSketchDesc *desc, bool patient, BrnError *err) {
    *stage = (BrnStage){0};
    if (!desc || desc->width < 0 || desc->height < 0 || desc->render_scale < 0 ||
        desc->render_scale > BRN_MAX_RENDER_SCALE)
        return brn_fail(err, BRN_BAD_ARGUMENT,
                        "a sketch needs a description, a size that is not negative, and a render scale of at most %d",
                        BRN_MAX_RENDER_SCALE);
    stage->desc = *desc;
    BrnPlatform platform = {.context = stage, .report = report, .patient = patient};
    stage->services = brn_services_open(&platform);
    stage->canvas = stage->services ? brn_canvas_create(&platform, desc->seed) : NULL;
    if (!stage->canvas)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to start the sketch");
    stage->canvas->sketch.user = desc->user;
    if (desc->setup)
        desc->setup(&stage->canvas->sketch);
    brn_canvas_end_frame(stage->canvas);
    return BRN_OK;
}

BrnStatus brn_stage_open_device(BrnStage *stage, BrnSurfaceMaker *make_surface, void *context, BrnError *err) {
    BrnStatus status = brn_device_open(&stage->device, make_surface, context, err);
    if (status != BRN_OK)
        return status;
    brn_renderer_open(&stage->renderer, stage->device.device, &stage->device.error,
                      &stage->canvas->typesetter.outlines);
    return brn_stage_status(stage, err);
}

void brn_stage_close(BrnStage *stage) {
    brn_device_poll(&stage->device, true);
    brn_canvas_destroy(stage->canvas);
    brn_renderer_close(&stage->renderer);
    brn_device_close(&stage->device);
    brn_services_close(stage->services);
}

BrnVec2 brn_stage_wanted_size(const BrnStage *stage) {
    const BrnSketch *s = &stage->canvas->sketch;
    BrnVec2 size = {(float)stage->desc.width, (float)stage->desc.height};
    float scale = size.x > 0 ? size.x / s->width : size.y > 0 ? size.y / s->height : 1;
    return (BrnVec2){size.x > 0 ? size.x : brn_maxf(rintf(s->width * scale), 1),
                     size.y > 0 ? size.y : brn_maxf(rintf(s->height * scale), 1)};
}

void brn_stage_fit(BrnStage *stage, uint32_t width, uint32_t height, float resizable_scale) {
    BrnSketch *s = &stage->canvas->sketch;
    if (stage->canvas->resizable) {
        s->width = (float)width / resizable_scale;
        s->height = (float)height / resizable_scale;
    }
    stage->view = brn_view_fitting(s->width, s->height, width, height,
                                   stage->desc.render_scale ? (uint32_t)stage->desc.render_scale : 1);
    s->pixel_scale = stage->view.scale;
}

BrnAffine brn_stage_to_canvas(const BrnStage *stage, float density) {
    BrnView view = stage->view;
    float units = density / view.scale;
    return (BrnAffine){units, 0, 0, units, -(float)view.x / view.scale, -(float)view.y / view.scale};
}

bool brn_stage_busy(const BrnStage *stage) {
    return brn_renderer_in_flight(&stage->renderer) >= (stage->device.software ? 1 : BRN_UPLOAD_SLOTS - 1);
}

bool brn_stage_has_drawn(const BrnStage *stage) {
    const BrnRecording *recording = &stage->canvas->recording;
    return recording->cleared || recording->marks.count || recording->shots.count || brn_recording_failed(recording);
}

void brn_stage_begin_frame(BrnStage *stage, double seconds) {
    BrnSketch *s = &stage->canvas->sketch;
    s->frame = stage->frames_begun++;
    s->dt = (float)(s->frame ? seconds - stage->last_seconds : BRN_FRAME_SECONDS);
    s->time = (float)(stage->last_seconds = seconds);
    if (stage->desc.draw)
        stage->desc.draw(s);
}

BrnStatus brn_stage_status(const BrnStage *stage, BrnError *err) {
    const BrnError *error = &stage->device.error;
    return error->status == BRN_OK ? BRN_OK : brn_fail(err, error->status, "%s", error->message);
}

BrnStatus brn_stage_render(BrnStage *stage, BrnFrame frame, BrnError *err) {
    BrnCanvas *canvas = stage->canvas;
    frame.view = stage->view;
    frame.recording = brn_stage_has_drawn(stage) ? &canvas->recording : NULL;
    frame.drawn_triangles = &canvas->space.drawn_triangles;
    frame.tone_map = canvas->tone_map;
    frame.exposure = canvas->exposure;
    const char *problem = brn_render(&stage->renderer, &frame);
    BrnStatus status = brn_stage_status(stage, err);
    if (problem && canvas->platform.patient) /* A window carries on, but a picture that is kept must be whole. */
        status = brn_fail(err, BRN_UNSUPPORTED, "frame %d cannot be drawn: %s", canvas->sketch.frame, problem);
    else if (problem)
        brn_report(canvas, "something was left out", problem);
    brn_canvas_taken(canvas); /* Last, since the problem may be the words of a model that only the recording holds. */
    return status;
}
