#include "host/window/session.h"

#include "base/status.h"
#include "formats/image/image.h"
#include "host/offscreen.h"
#include "host/script/recipe.h"
#include "host/window/checkpoint.h"

#include <unistd.h>

static void choose_kept_size(BrnSession *session, bool even) {
    BrnVec2 size = brn_stage_wanted_size(&session->stage);
    if (session->video.courier || session->pipe.courier)
        return;
    session->kept_width = ((uint32_t)size.x + even) & ~(uint32_t)even;
    session->kept_height = ((uint32_t)size.y + even) & ~(uint32_t)even;
}

static BrnView kept_view(const BrnSession *session) {
    const BrnStage *stage = &session->stage;
    const BrnSketch *s = &stage->canvas->sketch;
    return brn_view_fitting(s->width, s->height, session->kept_width, session->kept_height,
                            stage->desc.render_scale ? (uint32_t)stage->desc.render_scale : 1);
}

BrnStatus brn_session_start_video(BrnSession *session, const char *path, BrnError *err) {
    choose_kept_size(session, true);
    BrnStatus status = brn_view_check(&session->stage.renderer.gpu, kept_view(session), err);
    return status == BRN_OK ? brn_feed_open_video(&session->video, path, err) : status;
}

BrnStatus brn_session_open_outputs(BrnSession *session, BrnError *err) {
    const BrnRunOptions *options = &session->options;
    BrnStatus status = options->microphone ? brn_desk_listen(&session->desk, err) : BRN_OK;
    choose_kept_size(session, options->pipe);
    if (status == BRN_OK && options->video)
        status = brn_session_start_video(session, options->video, err);
    if (status == BRN_OK && options->pipe)
        status = brn_feed_open_pipe(&session->pipe, options->pipe, err);
    if (status == BRN_OK && options->take)
        status = brn_take_begin(&session->taking, &session->stage, options->take, err);
    return status;
}

BrnStatus brn_session_stop_video(BrnSession *session, BrnError *err) {
    BrnFeed *video = &session->video;
    if (!video->courier)
        return BRN_OK;
    BrnStatus status = brn_feed_close(video, err);
    if (status == BRN_OK && video->frames)
        brn_session_say(session, "%s: %.1f s are recorded, with %d frames and %d left out", video->path,
                        (double)video->pairs_sent / BRN_SAMPLE_RATE, video->frames, video->dropped);
    return status;
}

void brn_session_end_take(BrnSession *session) {
    BrnTakeWriter *taking = &session->taking;
    if (taking->descriptor && taking->frames)
        brn_session_say(session, "%s: the take ends here, with %u frames", taking->path, taking->frames);
    brn_take_end(taking);
}

void brn_session_save_picture(BrnSession *session, const char *path) {
    BrnStage *stage = &session->stage;
    BrnGrab grab = {0};
    BrnOutput *output = NULL;
    BrnError err;
    char chosen[PATH_MAX];
    int reserved = -1;
    BrnView view =
        brn_view_part(stage->view, (BrnScissor){stage->view.x, stage->view.y, stage->view.width, stage->view.height});
    BrnStatus status =
        brn_stage_read(stage, &grab, (BrnFrame){.shown.view = stage->view}, (BrnGrabbed){.view = view}, &err);
    brn_canvas_taken(stage->canvas);
    status = status == BRN_OK ? brn_file_create_new(path, chosen, &reserved, &err) : status;
    status = status == BRN_OK ? brn_output_open(chosen, &output, &err) : status;
    if (status == BRN_OK) {
        BrnPixels pixels = grab.last.pixels;
        char *note = brn_recipe_note(stage, stage->canvas->sketch.frame);
        status = brn_image_write(output, &(BrnImageDesc){pixels.width, pixels.height, .note = note}, pixels.data, &err);
        free(note);
    }
    if (status == BRN_OK)
        status = brn_output_commit(&output, 1, &err);
    else
        brn_output_discard(output);
    if (reserved >= 0 && (close(reserved), status != BRN_OK))
        unlink(chosen);
    brn_session_say(session, "%s%s", status == BRN_OK ? chosen : err.message,
                    status == BRN_OK ? ": the picture is saved" : "");
    brn_grab_free(&grab);
}

void brn_session_keep_frame(BrnSession *session, bool silent, double now) {
    const BrnMixer *mixer = &session->stage.mixer;
    BrnError err;
    if (!silent && brn_desk_play(&session->desk, mixer, &err) != BRN_OK)
        brn_session_say(session, "%s", err.message);
    if (!silent && session->taking.descriptor && brn_take_add(&session->taking, &session->stage, &err) != BRN_OK) {
        brn_session_say(session, "%s", err.message);
        brn_session_end_take(session);
    }
    if (!session->video.courier && !session->pipe.courier) {
        brn_desk_skip(&session->desk);
        return;
    }
    uint32_t count = silent ? (uint32_t)(brn_min(now - session->heard_at, 1) * BRN_SAMPLE_RATE) : mixer->count;
    const float *samples =
        brn_desk_mix(&session->desk, !silent && mixer->sounding ? mixer->samples.items : NULL, count);
    session->heard_at = now;
    if (session->video.courier)
        brn_feed_sound(&session->video, samples, count, now);
    if (session->pipe.courier)
        brn_feed_sound(&session->pipe, samples, count, now);
}

bool brn_session_wants_pictures(const BrnSession *session) {
    return session->video.courier || session->pipe.courier || session->options.on_frame || session->stage.sampled_since;
}

BrnOutlet brn_session_outlet(BrnSession *session, bool grabs, double now) {
    BrnStage *stage = &session->stage;
    if (!brn_session_wants_pictures(session))
        return (BrnOutlet){0};
    BrnGrabbed wanted = {session->options.wall.columns ? stage->view : kept_view(session), BRN_GRAB_OVER_BLACK,
                         .seconds = now};
    return grabs ? brn_grab_outlet(&stage->grab, &stage->renderer.gpu, wanted) : (BrnOutlet){.view = wanted.view};
}

BrnStatus brn_session_take_pictures(BrnSession *session, BrnError *err) {
    BrnGrab *grab = &session->stage.grab;
    BrnError own;
    while (brn_grab_ready(grab)) {
        BrnStatus status = brn_grab_take(grab, err);
        if (status != BRN_OK)
            return status;
        BrnGrabbed last = grab->last;
        if (session->options.on_frame)
            session->options.on_frame(session->options.context, last.pixels);
        if (session->video.courier && brn_feed_picture(&session->video, last.pixels, last.seconds, &own) != BRN_OK &&
            brn_feed_close(&session->video, &session->lost) != BRN_OK)
            brn_session_say(session, "%s", session->lost.message);
        if (session->pipe.courier && brn_feed_picture(&session->pipe, last.pixels, last.seconds, &own) != BRN_OK) {
            brn_feed_close(&session->pipe, NULL);
            brn_session_say(session, "%s", own.message);
        }
    }
    return BRN_OK;
}

void brn_session_checkpoint(BrnSession *session) {
    BrnError err;
    if (!session->checkpoints)
        session->checkpoints = brn_courier_open(1, 1, brn_checkpoint_write, (void *)session->options.checkpoint);
    if (brn_checkpoint_send(&session->stage, session->accumulates, session->checkpoints, &err) == BRN_OK)
        return;
    brn_session_say(session, "%s", err.message);
    brn_courier_close(session->checkpoints, NULL); /* A new one tries again. */
    session->checkpoints = NULL;
}

BrnStatus brn_session_close_outputs(BrnSession *session, BrnError *err) {
    brn_device_poll(&session->stage.device, true);
    brn_session_take_pictures(session, NULL);
    brn_session_end_take(session);
    brn_feed_close(&session->pipe, NULL);
    brn_desk_close(&session->desk);
    brn_session_stop_video(session, &session->lost);
    brn_courier_close(session->checkpoints, &session->lost);
    return session->lost.status == BRN_OK ? BRN_OK : brn_fail(err, session->lost.status, "%s", session->lost.message);
}
