#include "host/web/page.h"

#include "host/web/input.h"

/* The canvas's next texture, after giving it that size in pixels. */
BRN_FROM_PAGE(picture) WGPUTexture brn_web_picture(uint32_t width, uint32_t height);
BRN_FROM_PAGE(picture_format) WGPUTextureFormat brn_web_picture_format(void);
BRN_FROM_PAGE(sound) void brn_web_sound(const float *samples, uint32_t count);
BRN_FROM_PAGE(note) void brn_web_note(const char *message);

/* A module is one sketch, and the scripts call it without a context. */
static struct {
    BrnStage stage;
    BrnRestTest *at_rest;
    BrnWebInput input;
    float density; /* Pixels to one of the page's. */
    double first_frame_at;
    bool resting;
} page;

BrnWebInput *brn_web_input(void) { return &page.input; }

void brn_web_keep_streaming(void) { brn_space_keep_streaming(page.stage.canvas); }

static void note(void *context, const char *message) {
    (void)context;
    brn_web_note(message);
}

static bool passes(BrnStatus status, const BrnError *err) {
    if (status != BRN_OK)
        brn_web_fail(err->message);
    return status == BRN_OK;
}

BrnStage *brn_web_open(const BrnSketchDesc *desc) {
    BrnSketchDesc reporting = *desc;
    reporting.report = desc->report ? desc->report : note;
    BrnError err;
    return passes(brn_stage_open(&page.stage, &reporting, false, &err), &err) ? &page.stage : NULL;
}

void brn_web_run(BrnRestTest *at_rest) {
    BrnError err;
    page.at_rest = at_rest;
    brn_stage_set_up(&page.stage);
    if (passes(brn_stage_open_device(&page.stage, NULL, NULL, &err), &err))
        page.input = (BrnWebInput){&page.stage.canvas->sketch, BRN_AFFINE_IDENTITY};
}

static BrnStatus resize(uint32_t width, uint32_t height, float density, BrnError *err) {
    page.density = density;
    brn_stage_fit(&page.stage, width, height, density);
    page.input.to_canvas = brn_stage_to_canvas(&page.stage, density);
    return brn_view_check(&page.stage.renderer.gpu, page.stage.view, err);
}

static BrnStatus show(BrnError *err) {
    BrnTextureDesc desc = {page.stage.view.picture_width, page.stage.view.picture_height, brn_web_picture_format(), 1};
    BrnTexture picture = {.desc = desc, .texture = brn_web_picture(desc.width, desc.height)};
    picture.view = wgpuTextureCreateView(picture.texture, NULL);
    BrnStage *stage = &page.stage;
    BrnFrame frame = {.shown = {stage->view, &picture, .over_black = true}};
    if (stage->sampled_since)
        frame.kept = brn_grab_outlet(&stage->grab, &stage->renderer.gpu,
                                     (BrnGrabbed){stage->view, .format = BRN_GRAB_OVER_BLACK});
    BrnStatus status = brn_stage_render(stage, frame, err);
    if (status == BRN_OK && frame.kept.picture)
        brn_grab_submitted(&stage->grab);
    brn_texture_release(&picture);
    return status;
}

/* Returns whether it wants the next refresh too. While the GPU is behind, refreshes are dropped and input adds up. */
BRN_TO_PAGE(frame) bool brn_web_frame(double seconds, uint32_t width, uint32_t height, float density) {
    BrnStage *stage = &page.stage;
    BrnError err;
    if (brn_grab_ready(&stage->grab) && !passes(brn_grab_take(&stage->grab, &err), &err))
        return false;
    if (stage->canvas->quitting || brn_stage_busy(stage))
        return !stage->canvas->quitting;
    bool resized =
        width != stage->view.picture_width || height != stage->view.picture_height || density != page.density;
    if (resized && !passes(resize(width, height, density, &err), &err))
        return false;
    if (!stage->frames_begun)
        page.first_frame_at = seconds;
    if (page.resting) /* Or the first step of a motion would be as long as the rest. */
        stage->last_seconds = seconds - page.first_frame_at - BRN_FRAME_SECONDS;
    brn_stage_begin_frame(stage, brn_stage_tick(stage, seconds - page.first_frame_at));
    brn_stage_end_frame(stage);
    if (stage->mixer.sounding && stage->mixer.count)
        brn_web_sound(stage->mixer.samples.items, stage->mixer.count);
    if ((resized || stage->sampled_since || brn_stage_has_drawn(stage)) && !passes(show(&err), &err))
        return false;
    page.resting = page.at_rest && page.at_rest(stage->desc.user);
    return !page.resting;
}
