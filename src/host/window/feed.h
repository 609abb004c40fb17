/* A window's picture and sound as they happen, sent to ffmpeg or down a pipe. The window never waits for a feed: a
 * picture that it has no room for is left out, and the one before lasts longer. */
#ifndef BRN_HOST_WINDOW_FEED_H
#define BRN_HOST_WINDOW_FEED_H

#include "host/courier.h"
#include "host/ffmpeg.h"

#include <burin/sketch/host.h>

#include <limits.h>

/* The zero value is closed. Must not move while it is open. Its times are the wall's. */
typedef struct BrnFeed {
    BrnCourier *courier;
    BrnFfmpeg ffmpeg;
    int descriptor;
    char path[PATH_MAX];
    _Atomic bool closing;

    double began;           /* 0 until its first frame. */
    BRN_ARRAY(float) sound; /* That has not been sent. */
    uint64_t pairs_sent;
    int frames, dropped;
} BrnFeed;

BrnStatus brn_feed_open_video(BrnFeed *feed, const char *path, BrnError *err);
BrnStatus brn_feed_open_pipe(BrnFeed *feed, int descriptor, BrnError *err);
/* The sound of the frame that is drawn now. */
void brn_feed_sound(BrnFeed *feed, const float *samples, uint32_t count, double now);
/* All are of one size. `drawn_at` is when its sound was given. */
BrnStatus brn_feed_picture(BrnFeed *feed, BrnPixels pixels, double drawn_at, BrnError *err);
BrnStatus brn_feed_close(BrnFeed *feed, BrnError *err);

#endif
