/* All that a link restores, and its text. docs/studio.md gives the format. */
#ifndef BRN_STUDIO_STATE_H
#define BRN_STUDIO_STATE_H

#include "studio/runs.h"

#include <burin/sketch.h>

#define BRN_DEGREE (3.14159265358979323846 / 180)

enum { BRN_LEAST_PIXELS_SHARE = 64, BRN_MOST_PIXELS = 4096 }; /* The error to aim for is from 1/64 of a pixel. */

typedef struct BrnCutting {
    bool on;
    bool flipped; /* What is below the position is cut away, instead of what is above. */
    int axis;
    double position;
} BrnCutting;

typedef struct BrnSelection {
    uint32_t first, count; /* Objects. */
    uint32_t face, node;   /* Each may be UINT32_MAX. */
} BrnSelection;

#define BRN_NO_SELECTION ((BrnSelection){0, 0, UINT32_MAX, UINT32_MAX})

typedef struct BrnViewState {
    BrnOrbit orbit;
    BrnCutting section;
    BrnSelection selection;
    BrnRuns hidden;
    bool edges, grid;
    BrnColoring coloring;
    double pixels; /* Above 0, or BRN_FINEST. */
} BrnViewState;

/* `size` is at least 512. False if the last of the hidden runs did not fit. */
bool brn_view_state_write(const BrnViewState *view, char *text, size_t size);
/* Changes what the text has a sound part for, in a model of that many objects. */
void brn_view_state_read(BrnViewState *view, const char *text, uint32_t object_count);

#endif
