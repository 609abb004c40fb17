/* A take: the seed, and each frame's clock, input and parameters. It is a line of JSON for the set-up and one for each
 * frame, with only what has changed, and is only ever appended to, so that a run which dies leaves all but a line. */
#ifndef BRN_HOST_SCRIPT_TAKE_H
#define BRN_HOST_SCRIPT_TAKE_H

#include "host/stage.h"

#include <jansson.h>
#include <limits.h>

typedef struct BrnTakeLine {
    size_t start, size;
    double time; /* Since the first frame. */
} BrnTakeLine;

/* The zero value is no take. */
typedef struct BrnTake {
    char *text;
    BRN_ARRAY(BrnTakeLine) lines; /* The set-up's, and then at least one frame's. */
    uint64_t seed;
    BrnVec2 first_size;
    uint32_t played;   /* Frames. */
    bool sets_size;    /* The canvas would follow the window's. */
    json_t *last_line; /* Which holds the path that was dropped. */
} BrnTake;

BrnStatus brn_take_open(BrnTake *take, const char *path, BrnError *err);
static inline uint32_t brn_take_frames(const BrnTake *take) { return take->lines.count ? take->lines.count - 1 : 0; }
static inline double brn_take_time(const BrnTake *take, uint32_t frame) { return take->lines.items[frame + 1].time; }
void brn_take_set_up(BrnTake *take, BrnStage *stage); /* As brn_stage_set_up, with or without a take. */
/* Puts the next frame's input and parameters in place, and returns its moment. There must be one. */
BrnMoment brn_take_next(BrnTake *take, BrnStage *stage);
void brn_take_close(BrnTake *take);

/* The zero value is not writing. */
typedef struct BrnTakeWriter {
    int descriptor;
    char path[PATH_MAX];
    uint32_t frames;
    BrnSketch expected; /* The input, if nothing happens. */
    json_t *params;     /* As they were last written. */
} BrnTakeWriter;

/* Straight after the set-up. */
BrnStatus brn_take_begin(BrnTakeWriter *writer, const BrnStage *stage, const char *path, BrnError *err);
/* After each frame's draw, and before its end. */
BrnStatus brn_take_add(BrnTakeWriter *writer, const BrnStage *stage, BrnError *err);
void brn_take_end(BrnTakeWriter *writer); /* One without frames leaves no file. */

#endif
