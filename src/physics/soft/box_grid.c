/* Boxes are sorted into levels, each for sizes up to four times the last's. A level is a hashed grid of cells as wide
 * as its widest box, which holds each box by its low corner. The cells of a row have neighbouring buckets. */
#include "physics/soft/box_grid.h"

#include <string.h>

enum { FEW = 12 }; /* So few are quicker to look through than to look up. */

static double width_of(BrnBox3 box) {
    BrnDVec3 size = brn_d3_sub(box.high, box.low);
    return brn_max(size.x, brn_max(size.y, size.z));
}

static int level_of(const BrnBoxGrid *grid, double width) {
    int level = 0;
    double limit = 3 * grid->narrowest;
    for (; width > limit && level < BRN_GRID_LEVELS - 1; level++)
        limit *= 4;
    return level;
}

/* NaN is in cell 0. */
static int32_t cell_of(double offset, double per_cell) { return (int32_t)brn_clamped(offset * per_cell, 0, 1e9); }

static uint32_t bucket_of(const BrnGridLevel *level, int32_t x, int32_t y, int32_t z) {
    uint32_t row = ((uint32_t)y * 0x9E3779B1U + (uint32_t)z * 0x85EBCA77U) >> 8;
    return (row + (uint32_t)x) & level->mask;
}

static BrnGridEntry entry_of(const BrnBoxGrid *grid, uint32_t number, uint32_t *bucket) {
    BrnBox3 box = grid->boxes.items[number];
    int index = level_of(grid, width_of(box));
    const BrnGridLevel *level = &grid->levels[index];
    BrnDVec3 offset = brn_d3_sub(box.low, level->box.low);
    BrnGridEntry entry = {box,
                          cell_of(offset.x, level->per_cell),
                          cell_of(offset.y, level->per_cell),
                          cell_of(offset.z, level->per_cell),
                          index,
                          number};
    *bucket = level->first_bucket + bucket_of(level, entry.x, entry.y, entry.z);
    return entry;
}

/* Gives the number of buckets. */
static uint32_t measure_levels(BrnBoxGrid *grid) {
    grid->narrowest = INFINITY;
    for (uint32_t i = 0; i < grid->boxes.count; i++)
        grid->narrowest = brn_min(width_of(grid->boxes.items[i]), grid->narrowest);
    for (int i = 0; i < BRN_GRID_LEVELS; i++)
        grid->levels[i] = (BrnGridLevel){.box = BRN_BOX3_EMPTY};
    for (uint32_t i = 0; i < grid->boxes.count; i++) {
        double width = width_of(grid->boxes.items[i]);
        BrnGridLevel *level = &grid->levels[level_of(grid, width)];
        level->box = brn_box3_join(grid->boxes.items[i], level->box);
        level->widest = brn_max(width, level->widest);
        level->count++;
    }
    uint32_t buckets = 0;
    for (int i = 0; i < BRN_GRID_LEVELS; i++) {
        BrnGridLevel *level = &grid->levels[i];
        level->per_cell = level->widest > 0 ? 1 / level->widest : 0;
        level->first_bucket = buckets;
        while (level->count > FEW && level->mask < 2 * level->count)
            level->mask = 2 * level->mask + 1;
        buckets += level->mask + 1;
        grid->level_count = level->count ? i + 1 : grid->level_count;
    }
    return buckets;
}

bool brn_box_grid_build(BrnBoxGrid *grid) {
    grid->level_count = 0;
    uint32_t buckets = measure_levels(grid), count = grid->boxes.count, bucket = 0;
    BRN_EMPTY(grid->entries);
    BRN_EMPTY(grid->starts);
    uint32_t *starts = BRN_ADD(grid->starts, buckets + 1);
    if (grid->boxes.failed || !starts || !BRN_RESERVE(grid->entries, count + 1)) {
        grid->level_count = 0;
        return false;
    }
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        entry_of(grid, i, &bucket);
        starts[bucket]++;
    }
    for (uint32_t i = 1; i <= buckets; i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = count; i-- > 0;) {
        BrnGridEntry entry = entry_of(grid, i, &bucket);
        grid->entries.items[--starts[bucket]] = entry;
    }
    grid->entries.count = count;
    return true;
}

static inline bool meets(const BrnBox3 *a, const BrnBox3 *b) {
    BrnDVec3 over = brn_d3_sub(brn_d3_min(a->high, b->high), brn_d3_max(a->low, b->low));
    return brn_min(over.x, brn_min(over.y, over.z)) >= 0;
}

/* Among the entries from `least` on. Those it passes over are written too, which saves a branch that is hard to guess.
 */
static void find_in_level(const BrnBoxGrid *grid, const BrnGridLevel *level, const BrnBox3 *box, uint32_t least,
                          BrnNumbers *found) {
    if (!level->count || !brn_box3_meets(*box, level->box) || !BRN_RESERVE(*found, level->count + 1))
        return;
    const uint32_t *starts = grid->starts.items + level->first_bucket;
    const BrnGridEntry *entries = grid->entries.items;
    BrnDVec3 low = brn_d3_sub(box->low, level->box.low), high = brn_d3_sub(box->high, level->box.low);
    double per_cell = level->per_cell, back = level->widest;
    int32_t x0 = cell_of(low.x - back, per_cell), x1 = cell_of(high.x, per_cell);
    int32_t y0 = cell_of(low.y - back, per_cell), y1 = cell_of(high.y, per_cell);
    int32_t z0 = cell_of(low.z - back, per_cell), z1 = cell_of(high.z, per_cell);
    uint32_t *out = found->items, count = found->count;
    if (level->count <= FEW || (x1 - x0 + 1.0) * (y1 - y0 + 1.0) * (z1 - z0 + 1.0) > level->count) {
        for (uint32_t i = starts[0] > least ? starts[0] : least; i < starts[level->mask + 1]; i++) {
            out[count] = entries[i].number;
            count += meets(box, &entries[i].box);
        }
        found->count = count;
        return;
    }
    for (int32_t z = z0; z <= z1; z++)
        for (int32_t y = y0; y <= y1; y++) {
            uint32_t first = bucket_of(level, x0, y, z), left = (uint32_t)(x1 - x0 + 1);
            while (left) { /* Twice if the row runs off the table's end. */
                uint32_t run = left < level->mask + 1 - first ? left : level->mask + 1 - first;
                for (uint32_t i = starts[first] > least ? starts[first] : least; i < starts[first + run]; i++) {
                    out[count] = entries[i].number;
                    count += (entries[i].y == y) & (entries[i].z == z) & meets(box, &entries[i].box);
                }
                left -= run;
                first = 0;
            }
        }
    found->count = count;
}

void brn_box_grid_find(const BrnBoxGrid *grid, BrnBox3 box, BrnNumbers *found) {
    found->count = 0;
    for (int i = 0; i < grid->level_count; i++)
        find_in_level(grid, &grid->levels[i], &box, 0, found);
}

void brn_box_grid_pairs(const BrnBoxGrid *grid, uint32_t entry, BrnNumbers *found) {
    const BrnGridEntry *own = &grid->entries.items[entry];
    found->count = 0;
    for (int i = own->level; i < grid->level_count; i++)
        find_in_level(grid, &grid->levels[i], &own->box, entry + 1, found);
}

void brn_box_grid_free(BrnBoxGrid *grid) {
    free(grid->boxes.items);
    free(grid->entries.items);
    free(grid->starts.items);
}
