/* Finds the boxes that meet a box. They may be of any sizes, and anywhere. */
#ifndef BRN_PHYSICS_SOFT_BOX_GRID_H
#define BRN_PHYSICS_SOFT_BOX_GRID_H

#include "base/array.h"
#include "physics/world/frames.h"

enum { BRN_GRID_LEVELS = 8 };

typedef BRN_ARRAY(uint32_t) BrnNumbers;

typedef struct BrnGridEntry {
    BrnBox3 box;
    int32_t x, y, z, level;
    uint32_t number;
} BrnGridEntry;

typedef struct BrnGridLevel {
    BrnBox3 box;
    double widest, per_cell;
    uint32_t first_bucket, mask, count;
} BrnGridLevel;

/* The zero value is empty. Fill `boxes`, and then build it. */
typedef struct BrnBoxGrid {
    BRN_ARRAY(BrnBox3) boxes;
    BRN_ARRAY(BrnGridEntry) entries;
    BrnNumbers starts;
    BrnGridLevel levels[BRN_GRID_LEVELS];
    double narrowest;
    int level_count;
} BrnBoxGrid;

bool brn_box_grid_build(BrnBoxGrid *grid); /* False, and it finds nothing, if memory ran out. */
/* These empty `found` first. The order depends on the boxes alone. */
void brn_box_grid_find(const BrnBoxGrid *grid, BrnBox3 box, BrnNumbers *found);
/* For one of its `entries`. Asked for all of them, it gives each pair once. */
void brn_box_grid_pairs(const BrnBoxGrid *grid, uint32_t entry, BrnNumbers *found);
void brn_box_grid_free(BrnBoxGrid *grid);

#endif
