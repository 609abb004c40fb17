/* The time of each pass of a frame, from a renderer that waits for the device after every one. */
#ifndef BRN_BENCH_SUPPORT_PASSES_H
#define BRN_BENCH_SUPPORT_PASSES_H

#include "base/clock.h"
#include "host/offscreen.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LABELS = 48 };

typedef struct PassTimes {
    BrnOffscreen *offscreen;
    double since;
    int count;
    struct {
        char label[48];
        double milliseconds;
    } rows[MOST_LABELS];
} PassTimes;

static inline void note_pass(void *context, const char *label) {
    PassTimes *times = context;
    brn_device_poll(&times->offscreen->stage.device, true);
    int row = 0;
    while (label && row < times->count && strcmp(times->rows[row].label, label) != 0)
        row++;
    if (label && row < MOST_LABELS) {
        (void)snprintf(times->rows[row].label, sizeof times->rows[row].label, "%s", label);
        times->rows[row].milliseconds += 1e3 * (brn_clock_seconds() - times->since);
        times->count += row == times->count;
    }
    times->since = brn_clock_seconds();
}

/* Renders the frame that has been drawn, and prints its passes. Those of one label are summed. */
static inline BrnStatus print_passes(BrnOffscreen *offscreen, BrnError *err) {
    PassTimes times = {.offscreen = offscreen};
    BrnGraph *graph = &offscreen->stage.renderer.graph;
    graph->watcher = (BrnPassWatcher){note_pass, &times};
    BrnStatus status = brn_offscreen_flush(offscreen, err);
    graph->watcher = (BrnPassWatcher){0};
    for (int row = 0; row < times.count; row++)
        printf("    %-32s %7.1f\n", times.rows[row].label, times.rows[row].milliseconds);
    return status;
}

#endif
