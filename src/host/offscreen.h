#ifndef BRN_HOST_OFFSCREEN_H
#define BRN_HOST_OFFSCREEN_H

#include "host/stage.h"

struct BrnOffscreen {
    BrnStage stage;
    BrnTexture picture;
    BrnBuffer readback;
    void *pixels;
    size_t pixel_bytes;
    uint64_t epoch_at_start; /* Of the last frame. */
    bool was_covered;
};

/* Ends the frame and submits it, without a picture, as soon as the ring has room. */
BrnStatus brn_offscreen_flush(BrnOffscreen *offscreen, BrnError *err);

#endif
