/* For a program with a main of its own: show a sketch in a window, export it, or draw into memory. */
#ifndef BURIN_SKETCH_HOST_H
#define BURIN_SKETCH_HOST_H

#include <burin/sketch/frame.h>
#include <burin/status.h>

#include <stddef.h>

enum { BRN_MAX_RENDER_SCALE = 4 };

typedef struct BrnSketchDesc {
    void (*setup)(BrnSketch *s); /* Either may be NULL. */
    void (*draw)(BrnSketch *s);
    void *user; /* Becomes s->user. */
    uint64_t seed;
    int width, height;  /* Of the picture in pixels, or of the window in points. 0: the canvas's. */
    int render_scale;   /* Draws this many times larger each way, and averages. 0: 1. */
    const char *title;  /* Of the window. */
    const char *assets; /* A folder in which images and fonts are looked for before the working one. */
    /* Told once of each bad drawing call and missing file. NULL: they go to standard error. */
    void (*report)(void *context, const char *message);
    void *report_context;
} BrnSketchDesc;

/* Shows the sketch until its window is closed, or for that many frames if it is not 0. Main thread only. */
BrnStatus brn_run(const BrnSketchDesc *desc, int frames, BrnError *err);

typedef struct BrnExportResult {
    int width, height;
    char device[128]; /* The GPU or the software driver that drew it. */
} BrnExportResult;

/* Runs the frames up to `frame`, at 60 a second, and writes that one as .png or .exr, whole or not at all. `result` may
 * be NULL. */
BrnStatus brn_export(const BrnSketchDesc *desc, int frame, const char *path, BrnExportResult *result, BrnError *err);

/* What a sketch without a main runs: the command line of `burin run` and `burin export`, less the sketch's file. */
int brn_sketch_main(int argc, char **argv, void (*setup)(BrnSketch *s), void (*draw)(BrnSketch *s));

typedef struct BrnOffscreen BrnOffscreen;

typedef enum BrnPixelFormat {
    BRN_PIXELS_SRGB8,  /* Four bytes: tone-mapped sRGB with straight alpha. */
    BRN_PIXELS_LINEAR, /* Four floats: premultiplied linear light. */
} BrnPixelFormat;

typedef struct BrnPixels {
    int width, height;
    const void *data; /* Rows from the top, without gaps. Valid until the next read. */
} BrnPixels;

/* Runs the set-up. On failure *out is NULL. */
BrnStatus brn_offscreen_open(const BrnSketchDesc *desc, BrnOffscreen **out, BrnError *err);
/* Starts the next frame, a sixtieth of a second on, and runs desc's draw. The caller may draw more into *s. */
BrnStatus brn_offscreen_frame(BrnOffscreen *offscreen, BrnSketch **s, BrnError *err);
/* Ends the frame, renders what has been drawn and waits for it. */
BrnStatus brn_offscreen_read(BrnOffscreen *offscreen, BrnPixelFormat format, BrnPixels *out, BrnError *err);
void brn_offscreen_close(BrnOffscreen *offscreen); /* Ignores NULL. */

#endif
