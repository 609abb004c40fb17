/* How a model's picture differs from that of its finest level. The tests and bench_likeness share it. */
#ifndef BRN_TEST_SKETCH_LIKENESS_H
#define BRN_TEST_SKETCH_LIKENESS_H

#include <burin/sketch.h>

enum { LIKENESS_DISTANCES = 3 };
/* As multiples of the one at which the model fits the picture. */
static const double likeness_distances[LIKENESS_DISTANCES] = {0.5, 1, 3};

/* Drawn pixels are those that either picture covers any of, over a grey as dark as the Studio's. Differences are in
 * 8-bit sRGB. */
typedef struct Likeness {
    uint64_t triangles, finest_triangles; /* After culling. */
    double bound_px;
    uint32_t drawn_pixels;
    double within_8; /* The share of them in which no channel differs by more. */
    double mean;     /* Over them and their channels. */
    double moved_px; /* The farthest that a half-covered pixel of either lies from a pixel that the other touches. */
    uint32_t picks, wrong_picks; /* On a grid, where the finest level has one object for 2 pixels around. */
} Likeness;

/* The canvas must be square. `pixels` is as in BrnModelStyle. `keep` is NULL, or a name to write NAME.ppm under: the
 * finest level, the other, and their difference. */
BrnStatus measure_likeness(BrnOffscreen *offscreen, BrnModelId model, double distance, double pixels, const char *keep,
                           Likeness *out, BrnError *err);

#endif
