/* A shallow reduction of a large mesh, in blocks that fit the cache and share the threads. Each is simplified with its
 * border pinned and certified against itself.
 *
 * The error is least if all the blocks stop at one cost, so the work is to find the cost that leaves the right count.
 * A small sample of each block predicts it. The blocks then go in waves, each of which corrects the prediction for the
 * rest, and a few are done again to make the count exact. If that goes badly, the work is thrown away. */
#include "lod/level/level.h"

#include "base/sort.h"
#include "lod/cluster/split.h"
#include "scene/arrays.h"

#include <string.h>

enum { SAMPLE_SHARE = 32, WAVES = 6, BISECTIONS = 32 };
enum { DEAR_ONE_IN = 12 }; /* Borders withhold about one collapse in 30. */
static const float NEARLY = 0.6F;

/* A block may go this far past the common cost. One that is done again may change its count by this share. */
static const float SPARE_COST = 1.2F, MOST_CHANGE = 0.25F;

typedef struct Share {
    BrnRow *items;
    uint32_t *triangles, count;
    float *prices; /* Of each triangle that its sample lost, rising. */
    uint32_t sample_count, price_count;
    float *paid; /* For each triangle that the whole block lost, and then zeros. */
    BrnLevelGoal goal;
    BrnLodLevel level;
} Share;

typedef struct Division {
    const BrnPatchSettings *settings;
    const BrnWelded *welded;
    BrnSharing sharing;
    Share *shares; /* In an order that scatters any run of them over the mesh. */
    uint32_t count, first_in_hand;
    double kept; /* The share of the triangles that is to remain. */
} Division;

static void survey(BrnWorker *worker, void *context, size_t index) {
    const Division *division = context;
    Share *share = &division->shares[index];
    brn_order_triangles(worker, share->items, share->count, share->triangles);
    for (size_t c = 0; c < 3 * (size_t)share->count; c++)
        brn_share_vertex(&division->sharing,
                         division->welded->mesh.indices[3 * (size_t)share->triangles[c / 3] + c % 3], (uint32_t)index);

    uint32_t count = share->sample_count;
    const uint32_t *sample = share->triangles + brn_split_start(share->count, SAMPLE_SHARE, index * 11 % SAMPLE_SHARE);
    BrnBlock block = brn_block_load(worker, division->settings, division->welded, NULL, sample, count);
    BrnPatchDesc desc = {division->settings,
                         block.wedges,
                         block.point_count,
                         count,
                         block.corners,
                         block.pinned,
                         BRN_SCRATCH_ZERO(worker, float, count)};
    BrnPatch *patch = brn_patch_create(worker, &desc);
    brn_patch_record_prices(patch, share->prices);
    brn_patch_reduce(patch, (uint32_t)(count * division->kept / 3));
    share->price_count = count - brn_patch_finish(patch, NULL).triangle_count;
    brn_sort_floats(share->prices, share->price_count);
}

/* How many triangles the samples say that these shares lose up to a cost. */
static double predict_loss(const Share *shares, const Share *end, float cost) {
    double loss = 0;
    for (const Share *share = shares; share < end; share++) {
        uint32_t low = 0;
        for (uint32_t high = share->price_count; low < high;)
            if (share->prices[(low + high) / 2] <= cost)
                low = (low + high) / 2 + 1;
            else
                high = (low + high) / 2;
        loss += (double)low * share->count / share->sample_count;
    }
    return loss;
}

/* The least cost at which they are predicted to lose so many, or else the dearest that a sample met. */
static float cost_of_loss(const Share *shares, const Share *end, double loss) {
    float low = 0, high = 0;
    for (const Share *share = shares; share < end; share++)
        high = share->price_count ? brn_maxf(high, share->prices[share->price_count - 1]) : high;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = low / 2 + high / 2;
        *(predict_loss(shares, end, middle) >= loss ? &high : &low) = middle;
    }
    return high;
}

static void simplify_share(BrnWorker *worker, void *context, size_t index) {
    const Division *division = context;
    Share *share = &division->shares[division->first_in_hand + index];
    brn_mesh_drop(worker, &share->level.mesh, NULL);
    BrnBlock block = brn_block_load(worker, division->settings, division->welded, division->sharing.shared,
                                    share->triangles, share->count);
    share->level = brn_block_simplify(worker, &block, share->goal);
}

/* Returns how many triangles they then have. */
static int64_t simplify_shares(BrnWorker *worker, Division *division, uint32_t first, uint32_t end) {
    division->first_in_hand = first;
    brn_parallel_for(worker, end - first, simplify_share, division);
    int64_t total = 0;
    for (uint32_t i = first; i < end; i++)
        total += division->shares[i].level.mesh.triangle_count;
    return total;
}

/* Returns the triangles that are left, or 0 if the waves are too far apart in cost to go on, and in *common the cost
 * that would best have served every block. */
static int64_t run_waves(BrnWorker *worker, Division *division, BrnLevelGoal goal, float *common) {
    Share *shares = division->shares, *all_end = shares + division->count;
    double to_lose = division->welded->mesh.triangle_count - goal.target.triangles, predicted = 0, lost = 0;
    int64_t total = 0;
    goal.target.triangles = 0;
    for (uint32_t wave = 0, first = 0, end = 0; end < division->count; wave++, first = end) {
        /* The early waves have seen too little to be trusted in full. */
        double doubt = to_lose / WAVES / 2, bias = (predicted + doubt) / (lost + doubt);
        *common = cost_of_loss(shares, all_end, to_lose * bias);
        goal.cost_limit =
            brn_minf(cost_of_loss(shares + first, all_end, (to_lose - lost) * bias), SPARE_COST * *common);
        if (first > 0 && brn_minf(goal.cost_limit, shares->goal.cost_limit) <
                             NEARLY * brn_maxf(goal.cost_limit, shares->goal.cost_limit))
            return 0;
        end = wave + 1 == WAVES ? division->count : first + (division->count - first + 2) / 3;
        for (uint32_t i = first; i < end; i++) {
            shares[i].goal = goal;
            shares[i].goal.prices = shares[i].paid;
            lost += shares[i].count;
        }
        int64_t left = simplify_shares(worker, division, first, end);
        predicted += predict_loss(shares + first, shares + end, goal.cost_limit);
        lost -= (double)left;
        total += left;
    }
    return total;
}

static uint32_t batch_size(const Division *division) { return 2 + division->count / 64; }

/* A collapse takes a few triangles at once, so each block of the last batch may end a little short. */
static bool is_settled(const Division *division, int64_t excess) {
    return excess <= 0 && excess >= -4 * (int64_t)batch_size(division);
}

/* Returns how many triangles too many there still are. */
static int64_t settle_count(BrnWorker *worker, Division *division, int64_t excess, float cost) {
    uint32_t batch = batch_size(division);
    for (uint32_t first = 0; first < division->count && !is_settled(division, excess); first += batch) {
        uint32_t end = first + batch < division->count ? first + batch : division->count;
        int64_t unassigned = excess;
        for (uint32_t i = first; i < end; i++) {
            Share *share = &division->shares[i];
            int64_t own = share->level.mesh.triangle_count, most = (int64_t)(MOST_CHANGE * (float)own);
            int64_t change = unassigned / (end - i);
            change = change > most ? most : change < -most ? -most : change;
            share->goal.target.triangles = (uint32_t)(own - change);
            share->goal.cost_limit = brn_maxf(share->goal.cost_limit, SPARE_COST * cost);
            unassigned -= change;
            excess -= own;
        }
        excess += simplify_shares(worker, division, first, end);
    }
    return excess;
}

/* Borders withhold a few of the cheap collapses, and samples can misjudge a block. Where costs rise gently, that is
 * paid for with slightly dearer ones. At a cliff, as from flat ground to detail, it is paid for with the detail. So
 * every block must have gone nearly as far as the dearest collapse, and many collapses must have cost nearly as much.
 */
static bool paid_fairly(const Division *division, uint32_t lost) {
    const Share *end = division->shares + division->count;
    float dearest = 0, least_limit = INFINITY;
    for (const Share *share = division->shares; share < end; share++) {
        least_limit = brn_minf(least_limit, share->goal.cost_limit);
        for (uint32_t t = 0; t < share->count; t++)
            dearest = brn_maxf(dearest, share->paid[t]);
    }
    uint64_t dear = 0;
    for (const Share *share = division->shares; share < end; share++)
        for (uint32_t t = 0; t < share->count; t++)
            dear += share->paid[t] >= NEARLY * dearest;
    return least_limit >= NEARLY * dearest && dear >= lost / DEAR_ONE_IN;
}

/* The blocks' meshes as one, in which the vertices that they have in common are shared again. */
static BrnLodLevel join_shares(BrnWorker *worker, const Division *division) {
    BrnLodLevel level = {0};
    size_t vertex_count = 0, triangle_count = 0;
    for (const Share *share = division->shares; share < division->shares + division->count; share++) {
        vertex_count += share->level.mesh.vertex_count;
        triangle_count += share->level.mesh.triangle_count;
        level.error = brn_maxf(level.error, share->level.error);
        level.appearance = brn_maxf(level.appearance, share->level.appearance);
    }
    BrnVertices vertices = brn_vertices_allocate(worker, brn_keep_new, &division->settings->layout, vertex_count);
    BrnMeshData all = brn_vertices_mesh(&vertices, 0);
    uint32_t *indices = BRN_KEEP(worker, uint32_t, 3 * triangle_count),
             *parts = BRN_KEEP(worker, uint32_t, triangle_count);
    all.indices = indices;
    all.parts = parts;
    for (const Share *share = division->shares; share < division->shares + division->count; share++) {
        const BrnMeshData *mesh = &share->level.mesh;
        memcpy(vertices.positions + 3 * (size_t)all.vertex_count, mesh->positions,
               3 * sizeof(float) * mesh->vertex_count);
        for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
            if (mesh->attributes[a])
                memcpy(vertices.attributes[a] + brn_attribute_width(a) * (size_t)all.vertex_count, mesh->attributes[a],
                       brn_attribute_width(a) * sizeof(float) * mesh->vertex_count);
        for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++)
            indices[3 * (size_t)all.triangle_count + c] = all.vertex_count + mesh->indices[c];
        memcpy(parts + all.triangle_count, mesh->parts, mesh->triangle_count * sizeof *parts);
        all.vertex_count += mesh->vertex_count;
        all.triangle_count += mesh->triangle_count;
        brn_mesh_drop(worker, mesh, NULL);
    }
    BrnWelded welded = brn_weld(worker, &all, NULL);
    for (size_t c = 0; c < 3 * triangle_count; c++)
        indices[c] = welded.wedge_of[indices[c]];
    brn_drop(worker, welded.point_of);
    brn_drop(worker, welded.wedge_of);
    level.mesh = brn_mesh_without_unused_vertices(worker, &all);
    brn_mesh_drop(worker, &all, &level.mesh);
    return level;
}

static void divide(BrnWorker *worker, Division *division) {
    uint32_t triangles = division->welded->mesh.triangle_count, count = division->count;
    uint32_t *list = BRN_SCRATCH(worker, uint32_t, triangles);
    division->shares = BRN_SCRATCH(worker, Share, count);
    BrnRow *items = brn_triangle_items(worker, &division->welded->mesh);
    brn_split(worker, items, triangles, count);
    const uint64_t scatter = 2654435761; /* A prime, so every block has a turn. */
    for (uint32_t i = 0; i < count; i++) {
        size_t block = i * scatter % count, first = brn_split_start(triangles, count, block);
        uint32_t own = (uint32_t)(brn_split_start(triangles, count, block + 1) - first);
        division->shares[i] = (Share){items + first,
                                      list + first,
                                      own,
                                      BRN_SCRATCH(worker, float, own / SAMPLE_SHARE),
                                      .sample_count = own / SAMPLE_SHARE,
                                      .paid = BRN_SCRATCH(worker, float, own)};
    }
    division->sharing = brn_sharing_start(worker, division->welded);
    brn_parallel_for(worker, count, survey, division);
    brn_sharing_finish(worker, &division->sharing);
    brn_drop(worker, items);
}

bool brn_simplify_in_blocks(BrnWorker *worker, const BrnPatchSettings *settings, const BrnWelded *welded,
                            BrnLevelGoal goal, uint32_t block_triangles, BrnLodLevel *out) {
    size_t mark = brn_scratch_mark(worker);
    uint32_t triangles = welded->mesh.triangle_count;
    Division division = {settings, welded, .count = (triangles - 1) / block_triangles + 1,
                         .kept = (double)goal.target.triangles / triangles};
    divide(worker, &division);
    float common = 0;
    int64_t left = run_waves(worker, &division, goal, &common), excess = left - goal.target.triangles;
    bool met = left > 0 && is_settled(&division, settle_count(worker, &division, excess, common)) &&
               paid_fairly(&division, triangles - goal.target.triangles);
    if (met)
        *out = join_shares(worker, &division);
    for (uint32_t i = 0; i < division.count && !met; i++)
        brn_mesh_drop(worker, &division.shares[i].level.mesh, NULL);
    brn_scratch_release(worker, mark);
    return met;
}
