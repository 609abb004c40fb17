#include "lod/level/level.h"

#include "lod/cluster/split.h"

enum { BLOCK_TRIANGLES = 1 << 15, LEAST_BLOCKS = 8 };

/* Blocks keep their borders, which hold 3% of the triangles. That is too many when less than this share remains. */
static const double DEEPEST_IN_BLOCKS = 0.4;

void brn_order_triangles(BrnWorker *worker, BrnRow *items, uint32_t count, uint32_t *triangles) {
    brn_split(worker, items, count, (count - 1) / (2 * BRN_BRANCHES) + 1);
    for (uint32_t t = 0; t < count; t++)
        triangles[t] = brn_split_number(items[t]);
}

static BrnBlock load_whole(BrnWorker *worker, const BrnPatchSettings *settings, const BrnWelded *welded) {
    uint32_t count = welded->mesh.triangle_count, *triangles = BRN_SCRATCH(worker, uint32_t, count);
    BrnRow *items = brn_triangle_items(worker, &welded->mesh);
    brn_order_triangles(worker, items, count, triangles);
    brn_drop(worker, items);
    return brn_block_load(worker, settings, welded, NULL, triangles, count);
}

BrnLodLevel brn_lod_simplify(BrnWorker *worker, const BrnLodInput *input, BrnLodTarget target) {
    size_t mark = brn_scratch_mark(worker);
    BrnSnapped snapped = brn_snap(worker, input);
    BrnPatchSettings settings = brn_patch_settings(worker, input, snapped.grid);
    BrnWelded welded = brn_weld(worker, &snapped.mesh, NULL);
    BrnLevelGoal goal = {target, INFINITY, brn_round_up(snapped.error), NULL};
    uint32_t count = input->mesh.triangle_count,
             most = input->block_triangles ? input->block_triangles : BLOCK_TRIANGLES;
    bool shallow =
        target.error == INFINITY && target.triangles < count && target.triangles + 1 >= DEEPEST_IN_BLOCKS * count;
    BrnLodLevel level;
    bool done = shallow && input->options.effort == BRN_EFFORT_FAST && count / most >= LEAST_BLOCKS &&
                brn_simplify_in_blocks(worker, &settings, &welded, goal, most, &level);
    BrnBlock whole = done ? (BrnBlock){0} : load_whole(worker, &settings, &welded);
    brn_drop(worker, welded.point_of);
    brn_drop(worker, welded.wedge_of);
    if (!done)
        level = brn_block_simplify(worker, &whole, goal);
    if (!input->mesh.parts) {
        brn_drop(worker, (void *)level.mesh.parts);
        level.mesh.parts = NULL;
    }
    brn_scratch_release(worker, mark);
    return level;
}
