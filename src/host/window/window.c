/* The window's loop. It never waits for the GPU: while that is behind, refreshes are dropped and events are still
 * taken, so a slow sketch has a low frame rate and a window that answers. */
#include "base/clock.h"
#include "base/status.h"
#include "host/window/checkpoint.h"
#include "host/window/input.h"
#include "host/window/tools/tools.h"

#include <string.h>
#include <sys/random.h>

enum { USUAL_CHECKPOINT_SECONDS = 60, MOST_WAIT_MS = 100, MOST_WALL_SIDE = 64 };

typedef struct Loop {
    BrnSession *session;
    bool needs_showing;
    double next_frame_at, last_frame_at;
} Loop;

/* The canvas has what the panel leaves, or for a wall is fitted to all of its displays. */
static BrnStatus lay_out(BrnSession *session, BrnError *err) {
    BrnStage *stage = &session->stage;
    BrnScreen *screen = &session->screen;
    BrnStatus status = brn_screen_follow_size(screen, stage, err);
    uint32_t width = screen->surface.width, height = screen->surface.height;
    if (status != BRN_OK || !width)
        return status;
    BrnView before = stage->view;
    BrnWall wall = session->options.wall;
    float density = SDL_GetWindowDisplayScale(screen->window);
    if (wall.columns) {
        uint32_t bezel = (uint32_t)wall.bezel, across = width + bezel, down = height + bezel;
        brn_stage_fit(stage, across * (uint32_t)wall.columns - bezel, down * (uint32_t)wall.rows - bezel, density);
        stage->view =
            brn_view_part(stage->view, (BrnScissor){across * (uint32_t)(wall.cell % wall.columns),
                                                    down * (uint32_t)(wall.cell / wall.columns), width, height});
    } else {
        brn_stage_fit(stage, (uint32_t)brn_maxf((float)width - rintf(density * brn_tools_width(session->tools)), 1),
                      height, density);
        stage->view.picture_width = width;
    }
    screen->out_of_date |= before.x != stage->view.x || before.scale != stage->view.scale;
    session->to_canvas = brn_stage_to_canvas(stage, SDL_GetWindowPixelDensity(screen->window));
    return brn_view_check(&stage->renderer.gpu, stage->view, err);
}

static void take_events(BrnSession *session, int wait_ms) {
    BrnSketch *s = &session->stage.canvas->sketch;
    SDL_Event event;
    for (bool some = SDL_WaitEventTimeout(&event, wait_ms); some; some = SDL_PollEvent(&event)) {
        session->closing |= event.type == SDL_EVENT_QUIT ||
                            (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_Q &&
                             event.key.mod & SDL_KMOD_CTRL && (session->options.full_screen || session->options.span));
        session->screen.out_of_date |= event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST;
        if ((session->tools && brn_tools_take(session, &event)) || session->take.text)
            continue;
        if (event.type == SDL_EVENT_DROP_FILE && !s->dropped) {
            SDL_free(session->dropped);
            s->dropped = session->dropped = SDL_strdup(event.drop.data);
        }
        brn_input_take(s, &event, session->to_canvas);
    }
}

static BrnStatus show(Loop *loop, BrnOutlet kept, BrnError *err) {
    BrnSession *session = loop->session;
    loop->needs_showing = false;
    return brn_screen_show(&session->screen, &session->stage,
                           (BrnFrame){.kept = kept, .overlay = brn_tools_overlay(session->tools)}, err);
}

static BrnStatus render(Loop *loop, double now, BrnError *err) {
    BrnSession *session = loop->session;
    BrnStage *stage = &session->stage;
    BrnOutlet kept = brn_session_outlet(session, true, now);
    /* A software driver's present returns only when the frame is finished, so there it comes after that. */
    loop->needs_showing = stage->device.software;
    BrnStatus status = loop->needs_showing
                           ? brn_stage_render(stage, (BrnFrame){.shown.view = stage->view, .kept = kept}, err)
                           : show(loop, kept, err);
    if (status == BRN_OK && kept.picture)
        brn_grab_submitted(&stage->grab);
    return status;
}

static BrnStatus refresh(Loop *loop, double now, BrnError *err) {
    BrnSession *session = loop->session;
    BrnStage *stage = &session->stage;
    /* Where presenting does not hold the loop to the display's rate, this does. It runs a little fast so as never to be
     * the one that holds it back. */
    loop->next_frame_at = brn_max(loop->next_frame_at + 0.98 * brn_screen_refresh_seconds(&session->screen), now);
    BrnToneMap tone_map = stage->canvas->tone_map;
    float exposure = stage->canvas->exposure;
    BrnStatus status = lay_out(session, err);
    if (status == BRN_OK && session->tools)
        status = brn_tools_update(session, now, err);
    brn_session_follow_edits(session, now);
    if (status == BRN_OK)
        status = lay_out(session, err);
    if (status != BRN_OK)
        return status;
    stage->canvas->shows_guides = !brn_session_wants_pictures(session);
    if (!brn_session_advance(session, now))
        brn_session_keep_frame(session, true, now);
    else if (loop->last_frame_at > 0)
        session->stats.intervals[session->stats.count++ % BRN_TIMED_FRAMES] = (float)(now - loop->last_frame_at);
    loop->last_frame_at = now;
    if (!session->live || !session->live->watches)
        status = brn_script_status(stage, err);
    status = status == BRN_OK ? lay_out(session, err) : status;
    bool changed = session->screen.out_of_date || brn_stage_has_drawn(stage) || tone_map != stage->canvas->tone_map ||
                   exposure != stage->canvas->exposure || brn_session_wants_pictures(session);
    return status != BRN_OK ? status : changed ? render(loop, now, err) : brn_stage_status(stage, err);
}

static bool is_over(const Loop *loop) {
    const BrnSession *session = loop->session;
    const BrnRunOptions *options = &session->options;
    return session->closing || (options->goes_on && !options->goes_on(options->context)) ||
           (!loop->needs_showing &&
            (session->stage.canvas->quitting || (options->frames && session->frames_drawn >= options->frames)));
}

static BrnStatus run_loop(BrnSession *session, BrnError *err) {
    BrnStage *stage = &session->stage;
    const BrnRunOptions *options = &session->options;
    Loop loop = {.session = session};
    double period = options->checkpoint_seconds > 0 ? options->checkpoint_seconds : USUAL_CHECKPOINT_SECONDS;
    double checkpoint_at = brn_clock_seconds() + period;
    BrnStatus status = lay_out(session, err);
    for (int wait_ms = 0; status == BRN_OK;) {
        take_events(session, wait_ms);
        brn_device_poll(&stage->device, false);
        status = brn_session_take_pictures(session, err);
        double now = brn_clock_seconds(), early = loop.needs_showing ? 0 : loop.next_frame_at - now;
        wait_ms = early > 0.002 ? (int)brn_min(1000 * early, MOST_WAIT_MS) : brn_stage_busy(stage) || early > 0;
        if (stage->device.software && session->live && brn_live_needs_cores(session->live, now) &&
            !brn_session_wants_pictures(session))
            wait_ms = 1;
        if (status != BRN_OK || is_over(&loop))
            break;
        if (wait_ms && brn_space_keep_streaming(stage->canvas))
            wait_ms = 1;
        if (wait_ms) {
            status = brn_stage_status(stage, err);
        } else if (loop.needs_showing && !(session->live && session->live->latest)) { /* An edit outdates it. */
            status = show(&loop, brn_session_outlet(session, false, now), err);
        } else if (options->checkpoint && now > checkpoint_at && stage->failure.status == BRN_OK) {
            checkpoint_at = now + period;
            brn_session_checkpoint(session);
        } else {
            status = refresh(&loop, now, err);
        }
    }
    if (status == BRN_OK && options->checkpoint && session->frames_drawn && stage->failure.status == BRN_OK)
        brn_session_checkpoint(session);
    return status;
}

static const char *fault_of(const BrnSketchDesc *desc, const BrnRunOptions *options) {
    BrnWall wall = options->wall;
    if (options->frames < 0 || options->display < 0 || options->pipe < 0 || !(options->start >= 0) ||
        !(options->checkpoint_seconds >= 0))
        return "a count, a display or a time is negative";
    if (wall.columns &&
        (wall.columns < 0 || wall.rows < 1 || wall.columns > MOST_WALL_SIDE || wall.rows > MOST_WALL_SIDE ||
         wall.cell < 0 || wall.cell >= wall.columns * wall.rows || wall.bezel < 0 || wall.bezel > UINT16_MAX))
        return "a wall has 1 to 64 columns and rows, one of whose cells is shown, and a bezel up to 65535";
    if (wall.columns && (options->video || options->pipe || options->tools))
        return "a cell of a wall has no tools, and is not recorded";
    if (options->checkpoint && (options->take || (desc && desc->replay)))
        return "a take starts from the beginning, so it does not go with a checkpoint";
    return options->take && desc && desc->replay ? "a take is either recorded or replayed" : NULL;
}

static BrnStatus open_session(BrnSession *session, const BrnSketchDesc *desc, BrnError *err) {
    BrnStage *stage = &session->stage;
    const BrnRunOptions *options = &session->options;
    BrnCheckpoint checkpoint = {0};
    BrnStatus status = brn_script_open(stage, &session->take, desc, false, err);
    if (status == BRN_OK && options->checkpoint)
        status = brn_checkpoint_open(&checkpoint, stage, options->checkpoint, err);
    if (status == BRN_OK) {
        (void)!getrandom(stage->identity, sizeof stage->identity, GRND_NONBLOCK);
        brn_take_set_up(&session->take, stage);
        status = session->live && session->live->watches ? BRN_OK : brn_script_status(stage, err);
    }
    if (status == BRN_OK && stage->failure.status != BRN_OK)
        brn_session_say(session, "%s", stage->failure.message);
    if (status == BRN_OK && options->tools)
        status = brn_tools_open(session, err);
    if (status == BRN_OK)
        status = brn_screen_open(&session->screen, stage, options, brn_tools_width(session->tools), err);
    if (status == BRN_OK)
        brn_checkpoint_resume(&checkpoint, stage);
    brn_checkpoint_close(&checkpoint);
    session->seconds = stage->last_seconds;
    session->sought = 1;
    return status == BRN_OK ? brn_session_open_outputs(session, err) : status;
}

BrnStatus brn_session_run(const BrnSketchDesc *desc, const BrnRunOptions *options, BrnLive *live, BrnError *err) {
    const char *fault = options ? fault_of(desc, options) : "a window needs options";
    if (fault)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s", fault);
    BrnSession *session = calloc(1, sizeof *session);
    if (!session)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to start the sketch");
    session->options = *options;
    session->live = live;
    BrnStatus status = open_session(session, desc, err);
    if (status == BRN_OK)
        status = run_loop(session, err);
    if (status == BRN_OK) /* A crash that was never mended. */
        status = brn_script_status(&session->stage, err);
    if (session->screen.window)
        SDL_HideWindow(session->screen.window); /* At once, though the GPU may have a long frame to finish. */
    BrnStatus kept = brn_session_close_outputs(session, status == BRN_OK ? err : NULL);
    brn_tools_close(session);
    brn_stage_close(&session->stage);
    brn_screen_close(&session->screen);
    brn_take_close(&session->take);
    SDL_free(session->dropped);
    free(session->problem);
    free(session);
    return status == BRN_OK ? kept : status;
}

BrnStatus brn_run_with(const BrnSketchDesc *desc, const BrnRunOptions *options, BrnError *err) {
    return brn_session_run(desc, options, NULL, err);
}

BrnStatus brn_run(const BrnSketchDesc *desc, int frames, BrnError *err) {
    return brn_run_with(desc, &(BrnRunOptions){.frames = frames}, err);
}
