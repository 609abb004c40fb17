/* The clock of an export, and the pictures of its frames. */
#include "host/export/export.h"

#include "base/status.h"
#include "formats/movie/gif.h"
#include "host/native/services.h"
#include "host/script/recipe.h"

#include <string.h>

enum { USUAL_SECONDS = 5 };

/* Frames to a second of the sketch's own time. */
static double rate_of(const BrnExportOptions *options) { return options->fps * brn_max(options->slow_motion, 1); }

static BrnStatus count_frames(BrnExport *export, BrnError *err) {
    BrnExportOptions *options = &export->options;
    const BrnTake *take = &export->offscreen->take;
    bool moves = export->kind >= BRN_EXPORT_GIF, numbered = strchr(brn_path_name(options->path), '#');
    export->follows_take =
        take->text && options->fps == 0 && options->seconds == 0 && options->slow_motion < 2 && !moves;
    if (options->fps == 0)
        options->fps = export->kind == BRN_EXPORT_GIF ? BRN_GIF_MOST_FPS : 1 / BRN_FRAME_SECONDS;
    double most = !take->text ? INT32_MAX
                  : export->follows_take
                      ? brn_take_frames(take)
                      : floor(brn_take_time(take, brn_take_frames(take) - 1) * rate_of(options) + 0.5) + 1;
    double count = options->frames                     ? options->frames
                   : options->seconds > 0              ? brn_max(rint(options->seconds * options->fps), 1)
                   : take->text && (moves || numbered) ? brn_max(most - options->frame, 1)
                   : moves                             ? ceil(USUAL_SECONDS * options->fps)
                                                       : 1;
    if (options->frame + count > brn_min(most, INT32_MAX))
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s: has only %.0f frames",
                        take->text ? export->desc.replay : "an export", most);
    export->result.frames = options->frames = (int)count;
    return BRN_OK;
}

static BrnStatus check_size(BrnExport *export, BrnError *err) {
    BrnOffscreen *offscreen = export->offscreen;
    BrnView view = offscreen->stage.view;
    const BrnExportOptions *options = &export->options;
    if (view.picture_width > BRN_MAX_EXPORT_SIDE || view.picture_height > BRN_MAX_EXPORT_SIDE)
        return brn_fail(err, BRN_UNSUPPORTED, "%ux%u pixels are too many: an export has at most 131072 a side",
                        view.picture_width, view.picture_height);
    if (offscreen->piles || export->result.live)
        return BRN_OK;
    BrnStatus status = brn_offscreen_open_device(offscreen, err);
    if (status != BRN_OK)
        return status;
    status = brn_view_check(&offscreen->stage.renderer.gpu, view, err);
    offscreen->piles = export->tiled = (options->tile || status != BRN_OK) && export->kind <= BRN_EXPORT_EXR &&
                                       options->blur < 2 && !options->stereo && !options->seeds && !options->sweep &&
                                       !brn_export_prints(export);
    return export->tiled ? BRN_OK : status;
}

BrnStatus brn_export_open(BrnExport *export, BrnError *err) {
    BrnExportOptions *options = &export->options;
    BrnStatus status = brn_offscreen_prepare(&export->desc, &export->offscreen, err);
    if (status != BRN_OK)
        return status;
    BrnOffscreen *offscreen = export->offscreen;
    BrnStage *stage = &offscreen->stage;
    offscreen->piles = stage->canvas->keeps_letters = export->kind == BRN_EXPORT_SVG || export->kind == BRN_EXPORT_PDF;
    offscreen->eye_separation = !options->stereo ? 0 : options->eye_separation > 0 ? options->eye_separation : 0.01;
    stage->canvas->space.view_margin = (float)(10 * offscreen->eye_separation);
    stage->canvas->space.given_made_frames = options->made_frames ? options->slow_motion - 1 : 0;
    stage->canvas->never_stalls = !offscreen->take.text;
    stage->services->baking = export->baking;
    options->shutter = options->shutter > 0 ? options->shutter : 0.5;
    brn_take_set_up(&offscreen->take, stage);
    brn_offscreen_fit(offscreen);
    export->result.width = (int)stage->view.picture_width << options->stereo;
    export->result.height = (int)stage->view.picture_height;
    export->result.seed = stage->canvas->sketch.seed;
    status = brn_script_status(stage, err);
    if (status == BRN_OK)
        status = count_frames(export, err);
    BrnPaths *paths = &offscreen->paths;
    paths->moments = options->blur > 1 ? (uint32_t)options->blur : 1;
    paths->pictures = (double)options->frames * paths->moments * (1 + options->stereo);
    if (export->desc.path_tracing.enabled && !options->seeds && !options->sweep) /* One bar is enough. */
        paths->progress = options->progress, options->progress = NULL;
    return status == BRN_OK ? check_size(export, err) : status;
}

static BrnStatus step(BrnExport *export, const BrnMoment *moment, BrnError *err) {
    BrnStatus status = brn_offscreen_step(export->offscreen, moment, err);
    if (status == BRN_OK && export->hear && export->next_frame >= export->options.frame)
        export->hear(export->hearer, &export->offscreen->stage.mixer);
    return status;
}

static BrnStatus run_take(BrnExport *export, BrnError *err) {
    const BrnTake *take = &export->offscreen->take;
    if (export->follows_take)
        return step(export, NULL, err);
    BrnStatus status = BRN_OK;
    while (status == BRN_OK && take->played < brn_take_frames(take) &&
           brn_take_time(take, take->played) < (export->next_frame + 0.5) / rate_of(&export->options))
        status = step(export, NULL, err);
    return status;
}

/* Each moment of a frame draws with the same random numbers, so that only what moves is blurred. The last is left for
 * whoever takes the picture. */
static BrnStatus run_moments(BrnExport *export, bool is_wanted, BrnError *err) {
    const BrnExportOptions *options = &export->options;
    BrnStage *stage = &export->offscreen->stage;
    BrnRandom random = stage->canvas->random;
    int count = options->blur > 1 ? options->blur : 1;
    BrnStatus status = BRN_OK;
    for (int i = 0; status == BRN_OK && i < count; i++) {
        if (i && is_wanted)
            status = brn_offscreen_render(export->offscreen, (BrnFrame){.moment = (uint32_t)i}, NULL, err);
        BrnMoment moment =
            brn_stage_tick(stage, (export->next_frame + options->shutter * i / count) / rate_of(options));
        moment.frame = export->next_frame, moment.is_later = i > 0;
        moment.dt = stage->frames_begun ? moment.dt : (float)(1 / rate_of(options));
        stage->canvas->random = random;
        status = status == BRN_OK ? step(export, &moment, err) : status;
    }
    return status;
}

static BrnStatus settle(BrnExport *export, BrnError *err) {
    BrnOffscreen *offscreen = export->offscreen;
    const BrnSketch *s = &offscreen->stage.canvas->sketch;
    BrnStatus status = BRN_OK;
    for (int i = 0; status == BRN_OK && i < export->options.settle; i++) {
        brn_stage_end_frame(&offscreen->stage);
        status = offscreen->piles ? BRN_OK : brn_offscreen_flush(offscreen, err);
        status = status == BRN_OK ? step(export, &(BrnMoment){s->frame, .time = s->time}, err) : status;
    }
    return status;
}

BrnStatus brn_export_reach(BrnExport *export, int frame, BrnError *err) {
    const BrnExportOptions *options = &export->options;
    BrnStage *stage = &export->offscreen->stage;
    BrnStatus status = BRN_OK;
    for (; status == BRN_OK && export->next_frame <= frame; export->next_frame++)
        status = export->offscreen->take.text ? run_take(export, err)
                                              : run_moments(export, export->next_frame == frame, err);
    if (status == BRN_OK && frame == options->frame)
        status = settle(export, err);
    if (options->progress && options->frames > 1)
        options->progress(export->desc.report_context, "draw", (double)(frame - options->frame) / options->frames);
    if (status == BRN_OK && frame == options->frame + options->frames - 1)
        return brn_script_check_names(stage, err);
    const BrnParam *unclaimed = frame == options->frame ? brn_params_unclaimed(&stage->params, BRN_BY_SETTING) : NULL;
    if (status == BRN_OK && unclaimed)
        brn_stage_note(stage, "the sketch has not asked for a parameter \"%s\" yet; if it never does, the export fails",
                       unclaimed->name);
    return status;
}

BrnGrabFormat brn_export_still_format(const BrnExport *export) {
    if (export->kind != BRN_EXPORT_PNG)
        return export->kind == BRN_EXPORT_EXR ? BRN_GRAB_FLOATS : BRN_GRAB_SHOWN;
    return brn_export_colors(export) >= BRN_OUTPUT_WIDE ? BRN_GRAB_P3 : BRN_GRAB_SRGB8;
}

BrnStatus brn_export_take(BrnExport *export, BrnGrabFormat format, BrnTaken **out, BrnError *err) {
    BrnOffscreen *offscreen = export->offscreen;
    int frame = export->next_frame - 1, eyes = export->options.stereo ? 2 : 1;
    BrnView view = offscreen->stage.view;
    *out = NULL;
    BrnStatus status = brn_offscreen_render(
        offscreen, (BrnFrame){.moment = export->options.blur > 1 ? (uint32_t)export->options.blur : 0},
        &(BrnGrabbed){view, .format = format}, err);
    if (status != BRN_OK)
        return status;
    size_t row_bytes = (size_t)view.picture_width * brn_grab_pixel_bytes(format),
           size = (size_t)eyes * row_bytes * view.picture_height;
    char *note = brn_recipe_note(&offscreen->stage, frame);
    BrnTaken *taken = *out = note ? malloc(sizeof *taken + size + strlen(note) + 1) : NULL;
    if (taken) {
        *taken = (BrnTaken){frame, eyes * (int)view.picture_width, (int)view.picture_height,
                            memcpy(taken->pixels + size, note, strlen(note) + 1)};
        for (size_t row = 0; row < (size_t)eyes * view.picture_height; row++)
            memcpy(taken->pixels + row * row_bytes,
                   (const uint8_t *)offscreen->grabs[row % (size_t)eyes].last.pixels.data +
                       row / (size_t)eyes * row_bytes,
                   row_bytes);
    }
    free(note);
    return taken ? BRN_OK
                 : brn_fail(err, BRN_NO_MEMORY, "not enough memory for a picture of %ux%u", view.picture_width,
                            view.picture_height);
}
