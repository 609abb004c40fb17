#include "host/window/session.h"

#include "base/clock.h"
#include "base/status.h"
#include "base/text.h"
#include "host/native/services.h"
#include "host/offscreen.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static const double FILE_POLL_SECONDS = 0.05, MOST_CATCHING_UP_SECONDS = 0.05;

void brn_session_say(BrnSession *session, const char *format, ...) {
    char message[sizeof(BrnError) + 128];
    va_list arguments;
    va_start(arguments, format);
    brn_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    brn_copy_text(session->news, sizeof session->news, message);
    brn_desc_report(&session->stage.desc, message);
}

static void say_failure(BrnSession *session) {
    if (session->stage.failure.status != BRN_OK && session->live && session->live->watches)
        brn_session_say(session, "%s", session->stage.failure.message);
}

static void run_frame(BrnSession *session, BrnMoment moment, double now) {
    BrnStage *stage = &session->stage;
    uint64_t epoch = stage->canvas->epoch;
    double start = brn_clock_seconds();
    brn_stage_begin_frame(stage, moment);
    session->stats.draw_seconds += 0.1 * (brn_clock_seconds() - start - session->stats.draw_seconds);
    session->stats.marks = stage->canvas->recording.marks.count;
    session->accumulates = !stage->canvas->recording.cleared || stage->canvas->epoch == epoch;
    brn_session_keep_frame(session, !stage->is_live, now);
    brn_stage_end_frame(stage);
    session->frames_drawn += session->frames_drawn < INT32_MAX;
    say_failure(session);
}

/* For a frame that another follows before the window is shown. */
static void pass_frame(BrnSession *session) {
    BrnStage *stage = &session->stage;
    if (!stage->sampled_since && !brn_stage_is_full(stage))
        return;
    brn_device_poll(&stage->device, true);
    brn_session_take_pictures(session, NULL);
    BrnFrame frame = {.shown.view = stage->view, .kept = brn_session_outlet(session, false, 0)};
    if (stage->sampled_since)
        brn_stage_read(stage, &stage->grab, frame, (BrnGrabbed){frame.kept.view, .format = BRN_GRAB_OVER_BLACK}, NULL);
    else
        brn_stage_submit(stage, frame, NULL);
    brn_canvas_taken(stage->canvas);
    brn_device_poll(&stage->device, true);
}

static bool is_due(const BrnSession *session) {
    const BrnTake *take = &session->take;
    return take->played < brn_take_frames(take) && session->stage.failure.status == BRN_OK &&
           (take->played < session->sought ||
            (!session->paused && brn_take_time(take, take->played) <= session->seconds));
}

static bool advance_take(BrnSession *session, double now) {
    BrnTake *take = &session->take;
    BrnStage *stage = &session->stage;
    bool drew = false;
    while (is_due(session) && brn_clock_seconds() < now + MOST_CATCHING_UP_SECONDS) {
        if (drew)
            pass_frame(session);
        stage->is_live = take->played >= session->sought;
        run_frame(session, brn_take_next(take, stage), now);
        drew = true;
    }
    if (take->played && (is_due(session) || session->paused)) /* The sketch is slower than when it was recorded. */
        session->seconds = brn_take_time(take, take->played - 1);
    if (!drew && take->played == brn_take_frames(take)) {
        session->closing |= session->options.frames > 0;
        session->paused |= session->options.tools || !brn_session_can_restart(session);
        if (!session->paused && !session->closing)
            brn_session_restart(session, stage->canvas->sketch.seed);
    }
    return drew;
}

static double unix_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool brn_session_advance(BrnSession *session, double now) {
    BrnStage *stage = &session->stage;
    bool sound = stage->failure.status == BRN_OK, redraws = session->redraws || !stage->frames_begun;
    if (sound && !session->paused && session->ticked_at > 0)
        session->seconds += now - session->ticked_at;
    if (session->options.start > 0 && !session->take.text)
        session->seconds = unix_seconds() - session->options.start;
    session->ticked_at = now;
    session->redraws = false;
    if (session->take.text)
        return advance_take(session, now);
    if (!sound || (session->paused && !redraws))
        return false;
    stage->is_live = true;
    run_frame(session, brn_stage_tick(stage, session->seconds), now);
    return true;
}

static void start_over(BrnSession *session) {
    session->seconds = session->ticked_at = 0;
    session->sought = 1;
    session->stage.view = (BrnView){0};
    say_failure(session);
}

void brn_session_restart(BrnSession *session, uint64_t seed) {
    brn_session_end_take(session);
    brn_script_restart(&session->stage, &session->take, seed);
    start_over(session);
}

/* A sketch's state is its own, so the way back through a take is from its start. */
void brn_session_seek(BrnSession *session, double seconds) {
    BrnTake *take = &session->take;
    seconds = brn_max(seconds, 0);
    uint32_t frames = 1;
    while (frames < brn_take_frames(take) && brn_take_time(take, frames) <= seconds)
        frames++;
    if (take->text && frames < take->played) {
        if (!brn_session_can_restart(session))
            return;
        brn_session_restart(session, session->stage.canvas->sketch.seed);
    }
    session->sought = frames;
    session->seconds = session->stage.last_seconds = seconds;
    session->redraws = true;
}

/* Takes the code, or without any, resets what is in use. A replay is run again up to where it was. */
static void swap(BrnSession *session, BrnCode code) {
    BrnStage *stage = &session->stage;
    uint32_t played = session->take.played > session->sought ? session->take.played : session->sought;
    double seconds = session->seconds;
    brn_session_end_take(session);
    brn_stage_strike(stage);
    if (code.library)
        brn_code_use(code);
    else
        stage->desc.reset(stage->desc.user);
    session->redraws = true;
    if (!session->take.text && !session->options.restarts) {
        brn_stage_reload(stage, code.library);
        stage->view = (BrnView){0};
        say_failure(session);
        return;
    }
    brn_stage_rewind(stage, stage->canvas->sketch.seed, code.library);
    brn_take_set_up(&session->take, stage);
    start_over(session);
    if (session->take.text)
        session->sought = played, session->seconds = seconds;
}

static void take_edit(BrnSession *session, BrnEdit *edit) {
    const char *messages = edit->messages ? edit->messages : "";
    if (!edit->is_rebuild) {
        (void)fputs(messages, stderr);
        free(session->problem);
        session->problem = NULL;
        session->stats.compile_seconds = edit->seconds;
    }
    if (!edit->code.library) {
        const char *first = strstr(messages, "error");
        while (first && first > messages && first[-1] != '\n')
            first--;
        session->problem = strdup(first ? first : edit->error.message);
        brn_desc_report(&session->stage.desc, edit->error.message);
    } else if (!edit->is_rebuild || !session->taking.descriptor) { /* Speed is no reason to end a take. */
        swap(session, edit->code);
        edit->code = (BrnCode){0};
    }
    brn_edit_free(edit);
}

static bool files_have_changed(BrnSession *session, double now) {
    if (now < session->files_checked_at + FILE_POLL_SECONDS)
        return false;
    uint64_t before = session->files_change;
    session->files_checked_at = now;
    session->files_change = brn_watch_change(&session->stage.services->files);
    return before && before == session->files_change;
}

void brn_session_follow_edits(BrnSession *session, double now) {
    BrnStage *stage = &session->stage;
    bool watches = session->live && session->live->watches, tuned = stage->params.edits != session->edits_seen;
    BrnEdit *edit = watches ? brn_live_take(session->live) : NULL;
    session->edits_seen = stage->params.edits;
    session->redraws |= tuned;
    if (edit)
        take_edit(session, edit);
    if (watches && files_have_changed(session, now)) {
        brn_watch_free(&stage->services->files);
        brn_canvas_forget_files(stage->canvas);
        brn_mixer_forget_files(&stage->mixer);
        swap(session, (BrnCode){0});
    } else if (tuned && brn_session_can_restart(session) &&
               (stage->params.stale_setup || stage->failure.status != BRN_OK ||
                (session->take.text && session->paused))) {
        swap(session, (BrnCode){0});
    }
}
