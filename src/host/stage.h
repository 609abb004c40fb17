/* A sketch with everything that it needs to be drawn, whether to a window, a page or memory. */
#ifndef BRN_HOST_STAGE_H
#define BRN_HOST_STAGE_H

#include "draw/canvas.h"
#include "host/device.h"
#include "host/services.h"
#include "render/renderer.h"

#include <burin/sketch/host.h>

#define BRN_FRAME_SECONDS (1.0 / 60)

/* Must not move while it is open. */
typedef struct BrnStage {
    BrnSketchDesc desc;
    BrnCanvas *canvas;
    BrnServices *services;
    BrnDevice device;
    BrnRenderer renderer;
    BrnView view;
    int frames_begun;
    double last_seconds;
} BrnStage;

/* Runs the sketch's set-up. `patient` is as in BrnPlatform. The stage is to be closed even if this fails. */
BrnStatus brn_stage_open(BrnStage *stage, const BrnSketchDesc *desc, bool patient, BrnError *err);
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
/* Runs the sketch's draw. brn_canvas_end_frame ends the frame. */
void brn_stage_begin_frame(BrnStage *stage, double seconds);
/* Submits what has been recorded, and whatever `frame` says of a picture. A slot of the ring must be free. */
BrnStatus brn_stage_render(BrnStage *stage, BrnFrame frame, BrnError *err);
/* The failure of the device or the renderer, if there has been one. */
BrnStatus brn_stage_status(const BrnStage *stage, BrnError *err);

#endif
