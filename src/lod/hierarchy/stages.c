/* Builds the hierarchy in stages. A stage divides its surface into blocks, and each block rises a few levels on its
 * own, with its border pinned (levels.c). What the blocks leave is the next stage's surface and reference, and is
 * divided afresh, so that the old borders fall inside the new blocks. */
#include "lod/cluster/split.h"
#include "lod/hierarchy/levels.h"

#include <string.h>

/* Each level costs time in proportion to its reference's size, and each change of reference loosens the next bounds.
 * So the first stage is short and the later, smaller ones are long, unless block borders would hold them back. */
typedef struct Schedule {
    uint32_t block_triangles;
    uint32_t levels, levels_alone; /* With several blocks, and with one. */
} Schedule;

static Schedule schedule_of(const BrnLodInput *input, const BrnStage *stage) {
    static const Schedule schedules[2][2] = {{{1 << 16, 2, 2}, {1 << 17, 3, 5}}, {{1 << 16, 3, 8}, {1 << 17, 3, 8}}};
    bool is_high = input->options.effort == BRN_EFFORT_HIGH;
    Schedule schedule = schedules[is_high][stage->level > 0];
    /* Smaller blocks stay in the cache, but their borders cost quality: only a long build makes that trade. */
    if (!is_high && stage->level == 0 && input->mesh.triangle_count >= 1 << 19)
        schedule.block_triangles /= 2;
    if (input->block_triangles)
        schedule.block_triangles = input->block_triangles;
    return schedule;
}

typedef struct Blocks {
    const BrnStage *stage;
    BrnBlockWork *work;
    uint32_t count;
    BrnRow *items;
    BrnSharing sharing;
} Blocks;

typedef struct Beginning {
    BrnStage *stage;
    BrnMeshData mesh;
    Blocks *blocks;
} Beginning;

/* Neither needs the other, and welding has one thread. */
static void split_or_weld(BrnWorker *worker, void *context, size_t index) {
    const Beginning *b = context;
    if (index) {
        b->stage->welded = brn_weld(worker, &b->mesh, NULL);
        return;
    }
    b->blocks->items = brn_triangle_items(worker, &b->mesh);
    brn_split(worker, b->blocks->items, b->mesh.triangle_count, b->blocks->count);
}

/* Also welds the mesh into the stage. */
static Blocks divide_triangles(BrnWorker *worker, BrnStage *stage, BrnMeshData mesh, uint32_t most) {
    uint32_t triangles = mesh.triangle_count, count = (triangles - 1) / most + 1;
    Blocks blocks = {stage, BRN_SCRATCH_ZERO(worker, BrnBlockWork, count), .count = count};
    Beginning beginning = {stage, mesh, &blocks};
    if (count > 1) {
        brn_parallel_for(worker, 2, split_or_weld, &beginning);
    } else {
        split_or_weld(worker, &beginning, 0);
        split_or_weld(worker, &beginning, 1);
    }
    for (uint32_t b = 0; b < count; b++) {
        size_t first = brn_split_start(triangles, count, b);
        blocks.work[b].items = blocks.items + first;
        blocks.work[b].count = (uint32_t)(brn_split_start(triangles, count, b + 1) - first);
    }
    return blocks;
}

static Blocks divide_clusters(BrnWorker *worker, const BrnStage *stage, uint32_t most) {
    uint32_t limit = most / BRN_CLUSTER_TRIANGLES > 4 ? most / BRN_CLUSTER_TRIANGLES : 4;
    BrnGrouping grouping = brn_group_clusters(worker, stage->clusters, stage->cluster_count, stage->welded.point_of,
                                              stage->welded.mesh.vertex_count, limit / 2, limit);
    Blocks blocks = {stage, BRN_SCRATCH_ZERO(worker, BrnBlockWork, grouping.count), .count = grouping.count};
    for (uint32_t b = 0; b < grouping.count; b++) {
        blocks.work[b].clusters = grouping.members + grouping.first[b];
        blocks.work[b].count = grouping.first[b + 1] - grouping.first[b];
    }
    return blocks;
}

static void use_points(BrnWorker *worker, void *context, size_t index) {
    (void)worker;
    const Blocks *blocks = context;
    const BrnStage *stage = blocks->stage;
    const BrnBlockWork *work = &blocks->work[index];
    for (uint32_t i = 0; i < work->count; i++) {
        const BrnCluster *cluster = stage->clusters ? &stage->clusters[work->clusters[i]] : NULL;
        const uint32_t *vertices =
            cluster ? cluster->wedges : stage->welded.mesh.indices + 3 * (size_t)brn_split_number(work->items[i]);
        for (uint32_t k = 0; k < (cluster ? cluster->record.vertex_count : 3); k++)
            brn_share_vertex(&blocks->sharing, vertices[k], (uint32_t)index);
    }
}

static uint8_t *find_shared_points(BrnWorker *worker, Blocks *blocks) {
    blocks->sharing = brn_sharing_start(worker, &blocks->stage->welded);
    brn_parallel_for(worker, blocks->count, use_points, blocks);
    brn_sharing_finish(worker, &blocks->sharing);
    return blocks->sharing.shared;
}

static void reduce_block(BrnWorker *worker, void *context, size_t index) {
    const Blocks *blocks = context;
    brn_block_reduce(worker, blocks->stage, &blocks->work[index]);
}

static void place_producer(BrnLodCluster *cluster, uint32_t first_group) {
    if (cluster->producer != BRN_LOD_NONE && cluster->producer & BRN_OWN_GROUP)
        cluster->producer = first_group + (cluster->producer & ~BRN_OWN_GROUP);
}

static void append_records(BrnWorker *worker, const Blocks *blocks, BrnLodHierarchy *out) {
    size_t groups = out->group_count, clusters = out->cluster_count;
    for (uint32_t b = 0; b < blocks->count; b++) {
        groups += blocks->work[b].groups.group_count;
        clusters += blocks->work[b].groups.cluster_count;
    }
    out->groups = brn_keep(worker, out->groups, groups, sizeof *out->groups);
    out->clusters = brn_keep(worker, out->clusters, clusters, sizeof *out->clusters);
    for (BrnBlockWork *work = blocks->work; work < blocks->work + blocks->count; work++) {
        uint32_t first_group = out->group_count;
        for (uint32_t g = 0; g < work->groups.group_count; g++) {
            out->groups[out->group_count] = work->groups.groups[g];
            out->groups[out->group_count++].first_cluster += out->cluster_count;
        }
        for (uint32_t c = 0; c < work->groups.cluster_count; c++) {
            out->clusters[out->cluster_count] = work->groups.clusters[c];
            place_producer(&out->clusters[out->cluster_count++], first_group);
        }
        for (uint32_t c = 0; c < work->top.cluster_count; c++)
            place_producer(&work->top.clusters[c].record, first_group);
        brn_drop(worker, work->groups.groups);
        brn_drop(worker, work->groups.clusters);
    }
}

static void allocate_clusters(BrnWorker *worker, BrnStage *stage, uint32_t clusters, size_t triangles) {
    stage->cluster_count = clusters;
    stage->clusters = BRN_SCRATCH(worker, BrnCluster, clusters);
    stage->first_triangles = BRN_SCRATCH(worker, uint32_t, clusters);
    stage->radii = BRN_SCRATCH(worker, BrnRadii, triangles);
}

/* Makes what the blocks left into the next stage's surface. Returns false if they left nothing. */
static bool join_blocks(BrnWorker *worker, const Blocks *blocks, BrnStage *stage) {
    uint32_t clusters = 0, vertex_count = 0, triangles = 0;
    for (const BrnBlockWork *work = blocks->work; work < blocks->work + blocks->count; work++) {
        clusters += work->top.cluster_count;
        vertex_count += work->wedges.count;
        stage->level = work->top.number > stage->level ? work->top.number : stage->level;
        for (uint32_t c = 0; c < work->top.cluster_count; c++)
            triangles += work->top.clusters[c].record.triangle_count;
    }
    stage->stalled = !brn_made_progress(stage->welded.mesh.triangle_count, triangles) && clusters > 1;
    allocate_clusters(worker, stage, clusters, triangles);
    BrnVertices vertices = brn_vertices_allocate(worker, brn_scratch, &stage->settings->layout, vertex_count);
    uint32_t *names = BRN_SCRATCH(worker, uint32_t, vertex_count), *parts = BRN_SCRATCH(worker, uint32_t, triangles);
    uint32_t *indices = BRN_SCRATCH(worker, uint32_t, 3 * (size_t)triangles), c = 0, v = 0, t = 0;
    for (const BrnBlockWork *work = blocks->work; work < blocks->work + blocks->count; work++) {
        for (uint32_t i = 0; i < work->top.cluster_count; i++, c++) {
            BrnCluster *cluster = &stage->clusters[c];
            *cluster = work->top.clusters[i];
            stage->first_triangles[c] = t;
            brn_vertices_write(&vertices, v, &stage->settings->layout, &work->wedges, cluster->wedges,
                               cluster->record.vertex_count);
            for (size_t k = 0; k < cluster->record.triangle_count; k++, t++) {
                stage->radii[t] = work->top.accounts[i].radii[k];
                parts[t] = work->wedges.parts[cluster->wedges[cluster->corners[3 * k]]];
                for (size_t corner = 0; corner < 3; corner++)
                    indices[3 * (size_t)t + corner] = v + cluster->corners[3 * k + corner];
            }
            for (uint32_t k = 0; k < cluster->record.vertex_count; k++, v++) {
                names[v] = work->wedges.points[cluster->wedges[k]];
                cluster->wedges[k] = v;
            }
        }
        brn_drop(worker, work->top.clusters);
        brn_drop(worker, work->top.accounts);
        brn_wedges_drop(worker, &work->wedges);
    }
    if (!clusters)
        return false;
    BrnMeshData mesh = brn_vertices_mesh(&vertices, vertex_count);
    mesh.triangle_count = triangles;
    mesh.indices = indices;
    mesh.parts = parts;
    stage->welded = brn_weld(worker, &mesh, names);
    return true;
}

/* Makes the caller's leaves the stage's clusters. Returns each vertex's leaf. */
static uint32_t *adopt_leaves(BrnWorker *worker, const BrnLodInput *input, BrnStage *stage) {
    const BrnMeshData *mesh = &input->mesh;
    allocate_clusters(worker, stage, input->leaf_count, mesh->triangle_count);
    uint32_t *leaves = BRN_SCRATCH_ZERO(worker, uint32_t, mesh->vertex_count);
    uint16_t *slots = BRN_SCRATCH_ONES(worker, uint16_t, mesh->vertex_count);
    for (uint32_t i = 0, t = 0; i < input->leaf_count; i++) {
        const BrnLodLeaf *leaf = &input->leaves[i];
        BrnCluster *cluster = &stage->clusters[i];
        brn_cluster_fill(cluster, mesh->indices + 3 * (size_t)t, leaf->triangle_count, slots);
        cluster->record = (BrnLodCluster){BRN_LOD_NONE,
                                          i,
                                          cluster->record.vertex_count,
                                          leaf->triangle_count,
                                          {leaf->bounds.center[0], leaf->bounds.center[1], leaf->bounds.center[2]},
                                          leaf->bounds.radius};
        cluster->bounds = leaf->bounds;
        cluster->bounds.error = brn_round_up((double)leaf->bounds.error + stage->source_error);
        stage->first_triangles[i] = t;
        for (uint32_t k = 0; k < leaf->triangle_count; k++)
            stage->radii[t++] = (BrnRadii){cluster->bounds.error, cluster->bounds.error};
        for (uint32_t v = 0; v < cluster->record.vertex_count; v++)
            leaves[cluster->wedges[v]] = i;
    }
    return leaves;
}

BrnLodHierarchy brn_lod_build_hierarchy(BrnWorker *worker, const BrnLodInput *input, BrnLodSink *sink, void *context) {
    size_t mark = brn_scratch_mark(worker);
    BrnSnapped snapped = brn_snap(worker, input);
    BrnPatchSettings settings = brn_patch_settings(worker, input, snapped.grid);
    BrnLodHierarchy hierarchy = {.finest_error = brn_round_up(snapped.error), .grid = snapped.grid};
    BrnStage stage = {
        .settings = &settings, .sink = sink, .sink_context = context, .source_error = hierarchy.finest_error};
    if (input->leaf_count)
        stage.welded = brn_weld(worker, &snapped.mesh, adopt_leaves(worker, input, &stage));
    for (bool more = true; more;) {
        Schedule schedule = schedule_of(input, &stage);
        uint32_t most = schedule.block_triangles;
        Blocks blocks = stage.clusters ? divide_clusters(worker, &stage, most)
                                       : divide_triangles(worker, &stage, snapped.mesh, most);
        stage.levels = blocks.count > 1 ? schedule.levels : schedule.levels_alone;
        stage.shared = blocks.count > 1 ? find_shared_points(worker, &blocks) : NULL;
        brn_parallel_for(worker, blocks.count, reduce_block, &blocks);
        brn_drop(worker, blocks.items);
        brn_drop(worker, stage.welded.point_of);
        brn_drop(worker, stage.welded.wedge_of);
        append_records(worker, &blocks, &hierarchy);
        more = join_blocks(worker, &blocks, &stage);
    }
    hierarchy.level_count = stage.level + 1;
    const BrnLodGroup *last = &hierarchy.groups[hierarchy.group_count - 1];
    if (last->cluster_count > 1 || (hierarchy.group_count > 1 && last[-1].bounds.error == INFINITY))
        hierarchy.stall = input->options.lock_border ? BRN_LOD_HELD_BY_BORDER : BRN_LOD_HELD_BY_SHAPE;
    brn_scratch_release(worker, mark);
    return hierarchy;
}
