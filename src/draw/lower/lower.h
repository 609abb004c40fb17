/* Turns a recording into what a GPU draws at one resolution: marks, their words and paints, and the draws over them. */
#ifndef BRN_DRAW_LOWER_LOWER_H
#define BRN_DRAW_LOWER_LOWER_H

#include "draw/recording.h"
#include "draw/text/typesetter.h"

/* The least that WebGPU promises for one storage binding is 128 MiB. */
enum {
    BRN_MOST_WORDS = (128 << 20) / sizeof(BrnWord) - 65536,
    BRN_MOST_PAINTS = (128 << 20) / sizeof(BrnPaint) - 1,
    BRN_MOST_BACKDROPS = 16384
};

#define BRN_TOO_MANY_BACKDROPS "more than 16384 overlapping marks use a blend that reads the canvas"

/* Marks in a row that one pipeline can draw, or one batch, or one shot. */
typedef struct BrnDraw {
    BrnRange marks;
    uint32_t features; /* Every flag that any of the marks has. */
    BrnBlend blend;
    bool reads_canvas; /* Then none of its marks overlap, and they lie within the bounds. */
    uint32_t clip;     /* Its first word, or 0. */
    BrnBox2 bounds;    /* Nothing outside shows. */
    BrnPicture *picture;

    BrnRetained *batch;
    BrnAffine transform; /* From the batch's canvas to the list. */
    bool opaque;         /* The canvas under the batch. */

    const BrnShot *shot;
} BrnDraw;

/* Its coordinates are the canvas's, times the scale, less the origin. */
typedef struct BrnDrawList {
    BrnMarks marks;
    BrnWords words;
    BrnPaints paints;
    BRN_ARRAY(BrnDraw) draws;
    float scale;         /* The one asked for, unless there is no view and that would put paths out of reach. */
    const char *problem; /* Why something was left out, or NULL. */
} BrnDrawList;

typedef struct BrnLowering {
    float scale; /* A unit of the list must be at least a pixel when it is drawn. */
    float zoom;  /* And at most this many, for curves to stay smooth. */
    float tile_size;
    BrnBox2 view;
    bool opaque;    /* Whether the canvas is, at the start. Some blends are cheaper if so. */
    BrnVec2 origin; /* Taken from every place, after the scale. */
} BrnLowering;

/* Memory to work in, and the tiles of the glyphs seen so far. */
typedef struct BrnLowerer BrnLowerer;

BrnLowerer *brn_lowerer_create(const BrnOutlines *outlines); /* NULL if memory ran out. */
void brn_lowerer_destroy(BrnLowerer *lowerer);               /* Ignores NULL. */

/* Replaces what the list held, and reuses its memory. */
void brn_lower(BrnLowerer *lowerer, const BrnRecording *recording, const BrnLowering *lowering, BrnDrawList *list);
void brn_draw_list_free(BrnDrawList *list);

#endif
