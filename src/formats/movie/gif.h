/* A looping GIF, written a frame at a time. Each frame holds only the box in which it differs from the last. */
#ifndef BRN_FORMATS_MOVIE_GIF_H
#define BRN_FORMATS_MOVIE_GIF_H

#include "base/file.h"

/* A frame lasts whole hundredths of a second, and browsers slow down one that lasts a single one. */
enum { BRN_GIF_MOST_FPS = 50, BRN_GIF_MOST_SIDE = 65535 };

typedef struct BrnGifDesc {
    int width, height;
    double fps;
    bool transparent;       /* Pixels with less than half alpha show through. Every frame is then whole. */
    bool palette_per_frame; /* Otherwise frames keep the last palette for as long as it suits them. */
    const char *comment;    /* Or NULL. */
} BrnGifDesc;

typedef struct BrnGif BrnGif;

BrnGif *brn_gif_open(BrnOutput *output, const BrnGifDesc *desc); /* NULL if memory ran out. */
bool brn_gif_add(BrnGif *gif, const uint8_t *rgba);              /* These two are false if it did. */
bool brn_gif_close(BrnGif *gif);                                 /* Ignores NULL. */

#endif
