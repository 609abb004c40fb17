/* A set of objects, as the runs that they form. */
#ifndef BRN_STUDIO_RUNS_H
#define BRN_STUDIO_RUNS_H

#include <stdbool.h>
#include <stdint.h>

/* The zero value is empty. */
typedef struct BrnRuns {
    uint32_t *bounds; /* Rising: where a run starts, where it ends, where the next starts, and so on. */
    uint32_t count, capacity;
    uint32_t members;
} BrnRuns;

/* Puts those from `first` and before `end` in or out. False, with nothing changed, if memory ran out. */
bool brn_runs_set(BrnRuns *runs, uint32_t first, uint32_t end, bool in);
/* True if there are some, and all are in. */
bool brn_runs_hold(const BrnRuns *runs, uint32_t first, uint32_t end);

uint32_t brn_count_below(const uint32_t *rising, uint32_t count, uint64_t limit);

#endif
