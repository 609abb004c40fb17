/* A sketch with everything that it needs to be drawn, whether to a window, a page or memory. */
#ifndef BRN_HOST_STAGE_H
#define BRN_HOST_STAGE_H

#include "draw/canvas.h"
#include "host/device.h"
#include "host/grab.h"
#include "host/params/params.h"
#include "host/services.h"
#include "host/sound/mixer.h"
#include "host/state.h"
#include "render/renderer.h"

#include <burin/sketch/host.h>

#define BRN_FRAME_SECONDS (1.0 / 60)

/* Must not move while it is open. */
struct BrnStage {
    BrnSketchDesc desc;
    BrnCanvas *canvas;
    BrnServices *services;
    BrnDevice device;
    BrnRenderer renderer;
    BrnView view;
    int frames_begun;
    double last_seconds;

    BrnParams params;
    BrnStates states;
    BrnMixer mixer;
    BrnGrab grab;           /* Its last picture is the one that the sketch samples. */
    uint64_t sampled_since; /* The parameters' frame in which it first did, or 0. */
    bool is_live;           /* The frame is seen as it is drawn, so it may reach outside. */
    uint64_t identity[2];   /* Of this run, to others on a network. */

    bool is_set_up;
    uint64_t setup_digest, epoch_at_start;
    bool showed_post, was_covered;
    BrnError failure; /* Why the sketch cannot go on. */
};

static inline BrnStage *brn_stage_of(BrnSketch *s) { return brn_canvas(s)->platform.context; }

/* `patient` is as in BrnPlatform. The stage is to be closed even if this fails. */
BrnStatus brn_stage_open(BrnStage *stage, const BrnSketchDesc *desc, bool patient, BrnError *err);
void brn_stage_set_up(BrnStage *stage);
/* Runs the sketch's clean-up if it is due, so that its code can be changed. One of the next two follows. */
void brn_stage_strike(BrnStage *stage);
/* Readies the stage for a set-up as at the first. Only what was given for the parameters stays. */
void brn_stage_rewind(BrnStage *stage, uint64_t seed, bool is_new_code);
/* Runs the set-up again, and then goes on with the same clock, random numbers and state. The canvas keeps its picture
 * too, unless the set-up draws something else than it did. */
void brn_stage_reload(BrnStage *stage, bool is_new_code);
void brn_stage_fail(BrnStage *stage, BrnStatus status, const char *message); /* The first stands. */
void brn_desc_report(const BrnSketchDesc *desc, const char *message);
__attribute__((format(printf, 2, 3))) void brn_stage_note(BrnStage *stage, const char *format, ...);
BrnStatus brn_stage_open_device(BrnStage *stage, BrnSurfaceMaker *make_surface, void *context, BrnError *err);
void brn_stage_close(BrnStage *stage);

/* The size that the desc asks for. A side that it leaves out keeps the canvas's proportions. */
BrnVec2 brn_stage_wanted_size(const BrnStage *stage);
/* Places the canvas in a picture. A resizable one takes the picture's shape, at that many pixels to a unit. */
void brn_stage_fit(BrnStage *stage, uint32_t width, uint32_t height, float resizable_scale);

/* From a window's or a page's coordinates, which have `density` pixels to a unit. */
BrnAffine brn_stage_to_canvas(const BrnStage *stage, float density);

/* Whether the GPU is so far behind that a frame which is to be shown should wait. */
bool brn_stage_busy(const BrnStage *stage);
/* Whether anything has been recorded since the last render. */
bool brn_stage_has_drawn(const BrnStage *stage);

typedef struct BrnMoment {
    int frame;
    float time, dt;
    bool is_later; /* Not the first of a blurred frame. */
} BrnMoment;

/* The next frame's, if it is at that time. */
BrnMoment brn_stage_tick(BrnStage *stage, double seconds);
/* Runs the sketch's draw. */
void brn_stage_begin_frame(BrnStage *stage, BrnMoment moment);
void brn_stage_end_frame(BrnStage *stage);
/* Frames that are not looked at add up in the recording. Asked once after each, this says when it must be rendered. */
bool brn_stage_is_full(BrnStage *stage);

/* Submits a frame. One without a recording gets the canvas's, and one without views the stage's. A slot of the ring
 * must be free. */
BrnStatus brn_stage_submit(BrnStage *stage, BrnFrame frame, BrnError *err);
/* The same, and empties the canvas's recording. */
BrnStatus brn_stage_render(BrnStage *stage, BrnFrame frame, BrnError *err);
/* The failure of the device or the renderer, if there has been one. */
BrnStatus brn_stage_status(const BrnStage *stage, BrnError *err);

#endif
