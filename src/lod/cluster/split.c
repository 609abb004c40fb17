#include "lod/cluster/split.h"

#include <string.h>

enum { BINS = 256, SORTED = 12, PARALLEL = 1 << 15, TOUCHED = 1 << 17 };

typedef struct Split {
    BrnRow *items, *spare;
    size_t count, pieces;
} Split;

typedef struct Range {
    const Split *split;
    size_t first_piece, end_piece;
    bool in_spare;
} Range;

static BrnBox box_of(const BrnRow *items, size_t count) {
    BrnBox even = brn_box_empty(), odd = even;
    for (size_t i = 0; i < count; i += 2) {
        even = brn_box_add(even, items[i]);
        odd = brn_box_add(odd, items[i + (i + 1 < count)]);
    }
    return (BrnBox){brn_row_min(even.low, odd.low), brn_row_max(even.high, odd.high)};
}

static void insertion_sort(const BrnRow *from, BrnRow *to, size_t count, int axis) {
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && to[at - 1][axis] > from[i][axis]; at--)
            to[at] = to[at - 1];
        to[at] = from[i];
    }
}

static uint32_t bin_of(const BrnRow *item, int axis, float low, float scale) {
    return (uint32_t)(int32_t)brn_minf(((*item)[axis] - low) * scale, BINS - 1);
}

/* Moves `from` to `to` with the `rank` lowest first. Ties go by the longest axis of the tied items, then by order. */
static void select_lowest(BrnRow *from, BrnRow *to, size_t count, size_t rank, int axis) {
    BrnBox box = box_of(from, count);
    BrnVec3 size = brn_v3_sub(brn_row_xyz(box.high), brn_row_xyz(box.low));
    if (axis < 0 || box.high[axis] == box.low[axis])
        axis = size.x >= size.y && size.x >= size.z ? 0 : 1 + (size.z > size.y);
    float low = box.low[axis], scale = BINS / (box.high[axis] - low);
    if (count <= SORTED) {
        insertion_sort(from, to, count, axis);
        return;
    }
    if (!(scale > 0 && scale < INFINITY)) {
        memcpy(to, from, count * sizeof *to);
        return;
    }
    uint32_t histogram[BINS] = {0}, middle = 0;
    for (size_t i = 0; i < count; i++)
        histogram[bin_of(&from[i], axis, low, scale)]++;
    size_t below = 0;
    while (below + histogram[middle] <= rank)
        below += histogram[middle++];
    size_t left = 0, tied = 0, right = below + histogram[middle];
    for (size_t i = 0; i < count; i++) {
        uint32_t bin = bin_of(&from[i], axis, low, scale);
        if (bin == middle) {
            from[tied++] = from[i];
            continue;
        }
        size_t is_left = bin < middle;
        to[right + ((left - right) & -is_left)] = from[i];
        left += is_left;
        right += 1 - is_left;
    }
    select_lowest(from, to + below, tied, rank - below, axis);
}

static void split_range(BrnWorker *worker, void *context, size_t index) {
    Range range = ((const Range *)context)[index];
    const Split *split = range.split;
    size_t first = brn_split_start(split->count, split->pieces, range.first_piece);
    size_t count = brn_split_start(split->count, split->pieces, range.end_piece) - first;
    BrnRow *from = (range.in_spare ? split->spare : split->items) + first;
    BrnRow *to = (range.in_spare ? split->items : split->spare) + first;
    if (range.end_piece - range.first_piece == 1) {
        if (range.in_spare)
            memcpy(to, from, count * sizeof *to);
        return;
    }
    size_t middle = (range.first_piece + range.end_piece) / 2;
    select_lowest(from, to, count, brn_split_start(split->count, split->pieces, middle) - first, -1);
    Range halves[2] = {{split, range.first_piece, middle, !range.in_spare},
                       {split, middle, range.end_piece, !range.in_spare}};
    if (count >= PARALLEL) {
        brn_parallel_for(worker, 2, split_range, halves);
    } else {
        split_range(worker, halves, 0);
        split_range(worker, halves, 1);
    }
}

/* The first selection has one thread, and would spend most of its time waiting for the system to clear new pages. */
static void touch_spare(BrnWorker *worker, void *context, size_t index) {
    (void)worker;
    const Split *split = context;
    for (size_t i = index * TOUCHED; i < (index + 1) * TOUCHED && i < split->count; i += 4096 / sizeof(BrnRow))
        split->spare[i] = brn_row_all(0);
}

void brn_split(BrnWorker *worker, BrnRow *items, size_t count, size_t pieces) {
    size_t mark = brn_scratch_mark(worker);
    Split split = {items, BRN_SCRATCH(worker, BrnRow, count), count, pieces};
    if (count > TOUCHED)
        brn_parallel_for(worker, (count - 1) / TOUCHED + 1, touch_spare, &split);
    split_range(worker, &(Range){&split, 0, pieces, false}, 0);
    brn_scratch_release(worker, mark);
}
