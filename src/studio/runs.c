#include "studio/runs.h"

#include <stdlib.h>
#include <string.h>

uint32_t brn_count_below(const uint32_t *rising, uint32_t count, uint64_t limit) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (rising[middle] < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* It is odd just if the object is in. */
static uint32_t bounds_up_to(const BrnRuns *runs, uint32_t object) {
    return brn_count_below(runs->bounds, runs->count, (uint64_t)object + 1);
}

bool brn_runs_set(BrnRuns *runs, uint32_t first, uint32_t end, bool in) {
    if (first >= end)
        return true;
    if (runs->count + 2 > runs->capacity) {
        uint32_t *grown = realloc(runs->bounds, (2 * (size_t)runs->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        runs->bounds = grown;
        runs->capacity = 2 * runs->capacity + 16;
    }
    uint32_t before = first ? bounds_up_to(runs, first - 1) : 0, after = bounds_up_to(runs, end);
    bool starts = before % 2 != in, ends = after % 2 != in;
    memmove(runs->bounds + before + starts + ends, runs->bounds + after, (runs->count - after) * sizeof *runs->bounds);
    runs->count = before + starts + ends + runs->count - after;
    if (starts)
        runs->bounds[before] = first;
    if (ends)
        runs->bounds[before + starts] = end;
    runs->members = 0;
    for (uint32_t i = 0; i < runs->count; i += 2)
        runs->members += runs->bounds[i + 1] - runs->bounds[i];
    return true;
}

bool brn_runs_hold(const BrnRuns *runs, uint32_t first, uint32_t end) {
    uint32_t next = bounds_up_to(runs, first);
    return first < end && next % 2 && end <= runs->bounds[next];
}
