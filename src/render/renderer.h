/* Recordings in, pictures out. The canvas is multisampled linear light, and lasts from frame to frame. */
#ifndef BRN_RENDER_RENDERER_H
#define BRN_RENDER_RENDERER_H

#include "render/marks/painter.h"

/* Where a canvas lies in a picture. */
typedef struct BrnView {
    uint32_t picture_width, picture_height;
    uint32_t x, y, width, height;
    float scale; /* The picture's pixels to one unit of the canvas. */
    uint32_t render_scale;
} BrnView;

/* The largest that fits, in the middle. */
BrnView brn_view_fitting(float canvas_width, float canvas_height, uint32_t picture_width, uint32_t picture_height,
                         uint32_t render_scale);
/* Fails if the GPU could not hold it. */
BrnStatus brn_view_check(const BrnGpu *gpu, BrnView view, BrnError *err);

typedef struct BrnFrame {
    BrnView view;                  /* May change: what the canvas holds is kept. */
    const BrnRecording *recording; /* May be NULL. */
    /* Of the picture's size, or NULL to present nothing. BRN_LIGHT_FORMAT takes the light as it is, and any other gets
     * tone-mapped sRGB. Only its desc and view need be set, unless it is to be read back. */
    const BrnTexture *picture;
    BrnToneMap tone_map;
    float exposure;
    bool over_black;     /* For a picture that has no use for alpha. */
    WGPUBuffer readback; /* Or NULL. Gets the picture, with rows of `row_bytes`. */
    uint32_t row_bytes;
    uint64_t *drawn_triangles; /* Or NULL. Set when the GPU has finished, so it must last as long as the renderer. */
} BrnFrame;

/* Must not move while it is open. */
typedef struct BrnRenderer {
    BrnGpu gpu;
    BrnGraph graph;
    BrnUploads uploads;
    BrnShots shots;
    BrnPainter painter;
    BrnTexture canvas;
    float scale; /* Its pixels to one unit. */
    BrnWord background;
    bool opaque;
} BrnRenderer;

/* Failures, now and later, are left in *error. */
void brn_renderer_open(BrnRenderer *renderer, WGPUDevice device, BrnError *error, const BrnOutlines *outlines);
/* Only when no frame is in flight. Ignores the zero value. */
void brn_renderer_close(BrnRenderer *renderer);

static inline uint32_t brn_renderer_in_flight(const BrnRenderer *renderer) {
    return brn_uploads_in_flight(&renderer->uploads);
}

/* Submits a frame, when fewer than BRN_UPLOAD_SLOTS are in flight. Returns why something was left out of it, or NULL.
 */
const char *brn_render(BrnRenderer *renderer, const BrnFrame *frame);

#endif
