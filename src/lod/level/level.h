/* The two ways to one level: the whole mesh as one patch, or a large one in blocks. */
#ifndef BRN_LOD_LEVEL_H
#define BRN_LOD_LEVEL_H

#include "lod/block.h"

typedef struct BrnLevelGoal {
    BrnLodTarget target;
    float cost_limit; /* No dearer collapse is made. A length, or INFINITY. */
    float source_error;
    float *prices; /* Optional, with a finite cost_limit: see brn_patch_record_prices. */
} BrnLevelGoal;

/* Reorders items for brn_split so that neighbours lie together, which the search for nearby triangles and the caches
 * both rely on, and lists their numbers. */
void brn_order_triangles(BrnWorker *worker, BrnRow *items, uint32_t count, uint32_t *triangles);

/* The block as one patch, certified against the block as it came. Changes the block's wedges. The mesh has parts. */
BrnLodLevel brn_block_simplify(BrnWorker *worker, BrnBlock *block, BrnLevelGoal goal);

/* False, with nothing kept, if blocks cannot meet the goal's count about as cheaply as one patch would. */
bool brn_simplify_in_blocks(BrnWorker *worker, const BrnPatchSettings *settings, const BrnWelded *welded,
                            BrnLevelGoal goal, uint32_t block_triangles, BrnLodLevel *out);

#endif
