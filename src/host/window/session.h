/* A sketch in a window, with all that is recorded of it. */
#ifndef BRN_HOST_WINDOW_SESSION_H
#define BRN_HOST_WINDOW_SESSION_H

#include "host/live/live.h"
#include "host/script/script.h"
#include "host/sound/desk.h"
#include "host/window/feed.h"
#include "host/window/screen.h"

enum { BRN_TIMED_FRAMES = 120 };

typedef struct BrnStats {
    float intervals[BRN_TIMED_FRAMES]; /* Between the last frames, in a ring. */
    uint32_t count;
    double draw_seconds, compile_seconds;
    uint32_t marks;
} BrnStats;

typedef struct BrnSession {
    BrnStage stage;
    BrnRunOptions options;
    BrnLive *live; /* NULL unless the sketch was compiled here. */
    BrnScreen screen;
    struct BrnTools *tools; /* Or NULL. */
    BrnAffine to_canvas;
    char *dropped; /* The sketch's, until the next is. */

    /* The clock: the sketch's seconds, or in a replay the take's, and the wall's when it last moved. */
    double seconds, ticked_at;
    bool paused, redraws; /* The second asks for one frame while it is paused. */
    uint32_t sought;      /* A replay runs to this many frames without waiting. */
    uint32_t edits_seen;
    int frames_drawn;
    bool closing, accumulates;
    char *problem; /* The compiler's, while the code that runs is older than its files. From malloc. */
    char news[256];
    BrnStats stats;

    BrnTake take;
    BrnTakeWriter taking;
    BrnDesk desk;
    BrnFeed video, pipe;
    uint32_t kept_width, kept_height; /* Of the pictures that those get. */
    BrnError lost;                    /* Why something that was to be kept is not. */
    double heard_at, files_checked_at;
    uint64_t files_change;
    BrnCourier *checkpoints;
} BrnSession;

/* As brn_run_with. */
BrnStatus brn_session_run(const BrnSketchDesc *desc, const BrnRunOptions *options, BrnLive *live, BrnError *err);

/* transport.c: what the sketch is doing. */

/* On the terminal, and in the panel. */
__attribute__((format(printf, 2, 3))) void brn_session_say(BrnSession *session, const char *format, ...);
/* Runs the frames that are due. False if there was none. */
bool brn_session_advance(BrnSession *session, double now);
/* Takes in saved code, changed files, and parameters that the set-up uses. */
void brn_session_follow_edits(BrnSession *session, double now);
static inline bool brn_session_can_restart(const BrnSession *session) { return session->stage.desc.reset; }
void brn_session_restart(BrnSession *session, uint64_t seed);
void brn_session_seek(BrnSession *session, double seconds);

/* outputs.c: what is kept of it. A failure of any but those that open is said, and the sketch goes on. */

BrnStatus brn_session_open_outputs(BrnSession *session, BrnError *err);
BrnStatus brn_session_start_video(BrnSession *session, const char *path, BrnError *err);
BrnStatus brn_session_stop_video(BrnSession *session, BrnError *err);
void brn_session_end_take(BrnSession *session);
void brn_session_save_picture(BrnSession *session, const char *path);
/* After a frame's draw, or with `silent` for a refresh without one. */
void brn_session_keep_frame(BrnSession *session, bool silent, double now);
/* The frame's `kept`. It has a picture only if `grabs`, which brn_grab_submitted must then follow. */
BrnOutlet brn_session_outlet(BrnSession *session, bool grabs, double now);
bool brn_session_wants_pictures(const BrnSession *session);
BrnStatus brn_session_take_pictures(BrnSession *session, BrnError *err);
void brn_session_checkpoint(BrnSession *session);
BrnStatus brn_session_close_outputs(BrnSession *session, BrnError *err);

#endif
