#include "lod/hierarchy/levels.h"

#include "lod/cluster/split.h"

#include <string.h>

enum { GROUP_SIZE = 24, GROUP_LIMIT = 48 }; /* Clusters. Groups come out at about 34. */

/* The block's triangles in cluster order. Each run is to be a cluster, or two if it has too many vertices. */
typedef struct Runs {
    uint32_t count, *ends, *triangles;
} Runs;

static Runs list_runs(BrnWorker *worker, const BrnStage *stage, const BrnBlockWork *work) {
    Runs runs = {.count =
                     work->items ? (work->count + BRN_CLUSTER_TRIANGLES - 1) / BRN_CLUSTER_TRIANGLES : work->count};
    runs.ends = BRN_SCRATCH(worker, uint32_t, runs.count);
    runs.triangles = BRN_SCRATCH(worker, uint32_t, (size_t)runs.count *BRN_CLUSTER_TRIANGLES);
    if (work->items)
        brn_split(worker, work->items, work->count, runs.count);
    for (uint32_t i = 0, t = 0; i < runs.count; runs.ends[i++] = t)
        if (work->items) {
            for (size_t end = brn_split_start(work->count, runs.count, i + 1); t < end; t++)
                runs.triangles[t] = brn_split_number(work->items[t]);
        } else {
            for (uint32_t k = 0; k < stage->clusters[work->clusters[i]].record.triangle_count; k++)
                runs.triangles[t++] = stage->first_triangles[work->clusters[i]] + k;
        }
    return runs;
}

static void make_clusters(BrnWorker *worker, const BrnStage *stage, const BrnBlockWork *work, const BrnBlock *block,
                          const Runs *runs, BrnLevel *level) {
    uint16_t *slots = BRN_SCRATCH_ONES(worker, uint16_t, block->wedges.count);
    level->clusters = BRN_KEEP(worker, BrnCluster, 2 * (size_t)runs->count);
    for (uint32_t i = 0, t = 0; i < runs->count; i++)
        while (t < runs->ends[i]) {
            BrnCluster *cluster = &level->clusters[level->cluster_count++];
            brn_cluster_fill(cluster, block->corners + 3 * (size_t)t, runs->ends[i] - t, slots);
            brn_cluster_measure(cluster, block->wedges.positions);
            t += cluster->record.triangle_count;
            const BrnCluster *given = work->items ? NULL : &stage->clusters[work->clusters[i]];
            const float *center = cluster->record.center;
            cluster->record.producer = given ? given->record.producer : BRN_LOD_NONE;
            cluster->record.leaf = given ? given->record.leaf : BRN_LOD_NONE;
            cluster->bounds = given ? given->bounds
                                    : (BrnLodBounds){.center = {center[0], center[1], center[2]},
                                                     .radius = cluster->record.radius,
                                                     .error = stage->source_error};
        }
}

/* To begin with, each triangle claims itself. */
static void open_accounts(BrnWorker *worker, BrnLevel *level, const BrnRadii *radii, uint32_t triangle_count) {
    BrnClaim *claims = BRN_SCRATCH(worker, BrnClaim, triangle_count);
    level->accounts = BRN_KEEP(worker, BrnAccount, level->cluster_count);
    for (uint32_t i = 0, t = 0; i < level->cluster_count; i++) {
        uint32_t count = level->clusters[i].record.triangle_count;
        level->accounts[i].claims = (BrnClaims){.whole = claims + t, .whole_count = count};
        for (uint32_t k = 0; k < count; k++, t++) {
            claims[t] = (BrnClaim){t, k};
            level->accounts[i].radii[k] = radii[t];
        }
    }
}

static void form_groups(BrnWorker *worker, const BrnBlock *block, BrnLevel *level) {
    BrnGrouping *grouping = &level->grouping;
    *grouping = brn_group_clusters(worker, level->clusters, level->cluster_count, block->wedges.points,
                                   block->point_count, GROUP_SIZE, GROUP_LIMIT);
    level->groups = BRN_SCRATCH(worker, BrnGroup, grouping->count);
    for (uint32_t g = 0; g < grouping->count; g++)
        level->groups[g] = (BrnGroup){.members = grouping->members + grouping->first[g],
                                      .member_count = grouping->first[g + 1] - grouping->first[g]};
}

/* Pins what the block pins, and every point that two groups have. */
static void pin_borders(BrnWorker *worker, const BrnBlock *block, const BrnLevel *level, uint8_t *pinned) {
    size_t mark = brn_scratch_mark(worker);
    uint32_t *users = BRN_SCRATCH_ONES(worker, uint32_t, block->point_count);
    memcpy(pinned, block->pinned, block->point_count);
    for (uint32_t i = 0; i < level->cluster_count; i++)
        for (uint32_t v = 0, group = level->grouping.group_of[i]; v < level->clusters[i].record.vertex_count; v++) {
            uint32_t point = block->wedges.points[level->clusters[i].wedges[v]];
            pinned[point] |= (users[point] != BRN_LOD_NONE) & (users[point] != group);
            users[point] = group;
        }
    brn_scratch_release(worker, mark);
}

static size_t triangles_of(const BrnLevel *level) {
    size_t count = 0;
    for (uint32_t i = 0; i < level->cluster_count; i++)
        count += level->clusters[i].record.triangle_count;
    return count;
}

static BrnLevel collect_outputs(BrnWorker *worker, const BrnLevel *level, uint32_t first_group) {
    BrnLevel next = {.number = level->number + 1};
    for (BrnGroup *group = level->groups; group < level->groups + level->grouping.count; group++) {
        group->first_output = next.cluster_count;
        next.cluster_count += group->output_count;
    }
    next.clusters = BRN_KEEP(worker, BrnCluster, next.cluster_count);
    next.accounts = BRN_KEEP(worker, BrnAccount, next.cluster_count);
    for (uint32_t g = 0; g < level->grouping.count; g++) {
        BrnGroup *group = &level->groups[g];
        for (uint32_t i = 0; i < group->output_count; i++) {
            group->outputs[i].record.producer = BRN_OWN_GROUP | (first_group + g);
            group->outputs[i].record.leaf = BRN_LOD_NONE;
        }
        memcpy(next.clusters + group->first_output, group->outputs, group->output_count * sizeof(BrnCluster));
        brn_drop(worker, group->outputs);
    }
    return next;
}

/* Adds the level's records to the block's, and frees its clusters. */
static void retire(BrnWorker *worker, const BrnLevel *level, BrnLodHierarchy *out) {
    out->groups = brn_keep(worker, out->groups, out->group_count + level->grouping.count, sizeof *out->groups);
    out->clusters = brn_keep(worker, out->clusters, out->cluster_count + level->cluster_count, sizeof *out->clusters);
    for (const BrnGroup *group = level->groups; group < level->groups + level->grouping.count; group++) {
        out->groups[out->group_count++] =
            (BrnLodGroup){group->bounds, level->number, out->cluster_count, group->member_count, group->ticket};
        for (uint32_t i = 0; i < group->member_count; i++)
            out->clusters[out->cluster_count++] = level->clusters[group->members[i]].record;
    }
    brn_drop(worker, level->clusters);
    brn_drop(worker, level->accounts);
}

static void drop_claims(BrnWorker *worker, const BrnLevel *level) {
    for (uint32_t g = 0; g < level->grouping.count; g++) {
        brn_drop(worker, level->groups[g].claims.whole);
        brn_drop(worker, level->groups[g].claims.fragments);
    }
}

/* Replaces *level with the top one. Returns whether the last made progress. */
static bool climb(BrnWorker *worker, BrnLevelWork work, uint32_t levels, const BrnRadii *radii, BrnLodHierarchy *out) {
    BrnLevel *level = work.level, below = {0}, next;
    BrnFaces loaded = brn_block_prepare(worker, work.block);
    BrnReference reference = brn_reference_build(worker, work.block->settings->isa, &loaded, radii);
    uint8_t *pinned = BRN_SCRATCH(worker, uint8_t, work.block->point_count);
    work.reference = &reference;
    work.pinned = pinned;
    work.next = &next;
    form_groups(worker, work.block, level);
    bool progress = true;
    for (uint32_t built = 1; level->groups; built++) {
        pin_borders(worker, work.block, level, pinned);
        brn_parallel_for(worker, level->grouping.count, brn_group_simplify, &work);
        next = collect_outputs(worker, level, out->group_count);
        progress = next.cluster_count == 1 || brn_made_progress(triangles_of(level), triangles_of(&next));
        if (built < levels && next.cluster_count > 1 && progress)
            form_groups(worker, work.block, &next);
        brn_parallel_for(worker, level->grouping.count, brn_group_certify, &work);
        retire(worker, level, out);
        drop_claims(worker, &below);
        below = *level;
        *level = next;
    }
    drop_claims(worker, &below);
    return progress;
}

static void hand_over(BrnWorker *worker, const BrnBlock *block, BrnBlockWork *work) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->top.cluster_count; i++)
        count += work->top.clusters[i].record.vertex_count;
    work->wedges = brn_wedges_allocate(worker, brn_keep_new, &block->settings->layout, count);
    for (uint32_t i = 0, at = 0; i < work->top.cluster_count; i++)
        for (uint32_t v = 0; v < work->top.clusters[i].record.vertex_count; v++, at++) {
            uint32_t *wedge = &work->top.clusters[i].wedges[v];
            brn_wedge_copy(&work->wedges, at, &block->wedges, *wedge, block->settings->layout.channels);
            work->wedges.points[at] = block->mesh_points[work->wedges.points[at]];
            *wedge = at;
        }
}

void brn_block_reduce(BrnWorker *worker, const BrnStage *stage, BrnBlockWork *work) {
    Runs runs = list_runs(worker, stage, work);
    uint32_t count = runs.ends[runs.count - 1];
    BrnBlock block = brn_block_load(worker, stage->settings, &stage->welded, stage->shared, runs.triangles, count);
    BrnRadii *radii = BRN_SCRATCH(worker, BrnRadii, count);
    for (uint32_t t = 0; t < count; t++)
        radii[t] =
            stage->radii ? stage->radii[runs.triangles[t]] : (BrnRadii){stage->source_error, stage->source_error};
    BrnLevel *level = &work->top;
    level->number = stage->level;
    make_clusters(worker, stage, work, &block, &runs, level);
    open_accounts(worker, level, radii, count);

    BrnLevelWork level_work = {
        .block = &block, .sink = stage->sink, .sink_context = stage->sink_context, .level = level};
    bool stalled = stage->stalled;
    if (level->cluster_count > 1 && !stalled)
        stalled = !climb(worker, level_work, stage->levels, radii, &work->groups) && !stage->shared;
    if (stalled || (level->cluster_count == 1 && !stage->shared)) {
        form_groups(worker, &block, level);
        brn_parallel_for(worker, level->grouping.count, brn_group_simplify, &level_work);
        retire(worker, level, &work->groups);
        *level = (BrnLevel){.number = level->number};
    }
    hand_over(worker, &block, work);
}
