/* Chooses collapses in rounds, without a heap. Each round takes the cheapest points, as many as there are collapses
 * still to make, evaluates again those whose fans have changed, and commits in order of cost those that are still cheap
 * and that no earlier commit of the round has touched. */
#include "lod/collapse/loose.h"

#include <float.h>
#include <string.h>

enum {
    BUCKETS = 512,
    COLLAPSES_AHEAD = 6,
    TILE = 1024,          /* A large round goes by runs of this many neighbouring points, which stay in the cache. */
    SPARE_CANDIDATES = 24 /* Without them, the last rounds commit a handful of collapses each. */
};

/* A part whose removal would cost this many times its next collapse wears down further first. */
static const float LONELY = 4;

/* Where sorted costs jump by this factor, as from flat faces to corners, the cheap points that had to wait go first. */
static const float COST_GAP = 3;

typedef struct Rounds {
    BrnPatch *patch;
    uint32_t *open, *chosen, *sorted; /* Points. The open ones are alive and not pinned. */
    uint16_t *buckets;                /* For each entry of `open`. */
    uint32_t open_count;
} Rounds;

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Sixteen to an octave, from 2^-24 up. The last holds infinity alone. */
static uint32_t bucket_of(float cost) {
    float clamped = brn_minf(brn_maxf(cost, 0x1p-24F), 0x1.efp7F);
    uint32_t bits = 0;
    memcpy(&bits, &clamped, sizeof bits);
    return (bits >> 19) - ((127 - 24) << 4) + (cost == INFINITY);
}

static bool is_large(const BrnPatch *p) { return p->desc.point_count > 8 * TILE; }

/* For a patch too large for the cache: fetches what evaluating and committing will read, one link of the chain from
 * point to fan to corners to wedges in each pass. */
static void prefetch_fans(const BrnPatch *p, const uint32_t *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(brn_fan(p, points[i]));
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 6; k += 2) {
            uint32_t c = brn_fan(p, points[i])[k < p->points[points[i]].count ? k : 0];
            __builtin_prefetch(&p->corners[c]);
            __builtin_prefetch(&p->slots[c]);
        }
}

/* The same for the collapses that come next, one link of the chain for each two that they are ahead. */
static void prefetch_collapses(const BrnPatch *p, const uint32_t *next) {
    const BrnPoint *far = &p->points[next[COLLAPSES_AHEAD]], *middle = &p->points[next[4]], *near = &p->points[next[2]];
    __builtin_prefetch(&p->points[far->target]);
    __builtin_prefetch(&p->places[far->target]);
    __builtin_prefetch(&p->places[next[COLLAPSES_AHEAD]]);
    __builtin_prefetch(brn_shape_quadric(p, far->target));
    __builtin_prefetch(brn_shape_quadric(p, far->target) + BRN_QUADRIC_HEADER - 1);
    __builtin_prefetch(brn_fan(p, middle->target));
    if (near->flags & BRN_POINT_STALE)
        return;
    const uint32_t *fan = p->fans + near->first;
    for (uint32_t i = 0; i < near->count && i < BRN_MAX_RING; i++) {
        __builtin_prefetch(&p->slots[fan[i]]);
        __builtin_prefetch(&p->points[brn_corner_point(p, brn_next_corner(fan[i]))]);
    }
    const BrnRow *quadric = brn_attribute_quadric(p, p->corners[fan[0]]);
    __builtin_prefetch(quadric);
    __builtin_prefetch(quadric + p->quadric_rows - 1);
    __builtin_prefetch(brn_shape_quadric(p, next[2]));
}

/* Fills `chosen` with about `wanted` of the cheapest points, and returns the bucket of the dearest. */
static uint32_t choose(Rounds *r, uint32_t wanted, uint32_t *chosen_count) {
    const BrnPatch *p = r->patch;
    uint32_t histogram[BUCKETS] = {0}, open = 0, last = 0, count = 0;
    for (uint32_t i = 0; i < r->open_count; i++) {
        r->open[open] = r->open[i];
        open += p->points[r->open[i]].count > 0;
    }
    r->open_count = open;
    for (uint32_t i = 0; i < open; i++) {
        uint32_t v = r->open[i], bucket = bucket_of(p->costs[v]);
        bucket = bucket == BUCKETS - 1 && p->points[v].flags & BRN_POINT_STALE ? 0 : bucket;
        bucket = p->costs[v] > p->cost_limit && p->costs[v] < INFINITY ? BUCKETS - 1 : bucket;
        r->buckets[i] = (uint16_t)bucket;
        histogram[bucket]++;
    }
    for (uint32_t total = histogram[0]; total < wanted && last < BUCKETS - 2;)
        total += histogram[++last];
    for (uint32_t i = 0; i < open; i++) {
        r->chosen[count] = r->open[i];
        count += r->buckets[i] <= last;
    }
    *chosen_count = count;
    return smaller(last, bucket_of(p->cost_limit));
}

/* Moves the points that cost no more than the bucket to `sorted`, cheapest first. */
static uint32_t sort_cheap(Rounds *r, const uint32_t *points, uint32_t count, uint32_t last) {
    uint32_t starts[BUCKETS + 1] = {0}, first = last;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bucket = bucket_of(r->patch->costs[points[i]]);
        r->buckets[i] = (uint16_t)(bucket = brn_pick(bucket <= last, bucket, last + 1));
        first = bucket < first ? bucket : first;
        starts[bucket + 1]++;
    }
    for (uint32_t bucket = first + 1; bucket <= last + 1; bucket++)
        starts[bucket] += starts[bucket - 1];
    for (uint32_t i = 0; i < count; i++)
        r->sorted[starts[r->buckets[i]]++] = points[i];
    return starts[last];
}

/* Once UVs hold it back from a count, the collapses that are left would ruin the shape instead. */
static bool goes_on(const BrnPatch *p, uint32_t triangles) {
    return p->live_triangles > triangles && !(p->held_by_uvs && p->distance_limit == INFINITY);
}

/* The dearest cost in a bucket. */
static float top_of(uint32_t bucket) {
    uint32_t bits = ((bucket + 1 + ((127 - 24) << 4)) << 19) - 1;
    float cost = 0;
    memcpy(&cost, &bits, sizeof cost);
    return bucket < BUCKETS - 2 ? cost : FLT_MAX;
}

/* If the point's collapse would spoil a loose part, removes the part instead, or gives the point the cost of that. */
static bool takes_part_whole(BrnPatch *p, uint32_t v, uint32_t last) {
    float enough = brn_minf(brn_minf(top_of(last), p->cost_limit), p->distance_limit);
    BrnCollapse collapse = {v, p->points[v].target};
    uint32_t triangle = brn_spoiled_part(p, collapse, false);
    float distance = triangle == BRN_LOD_NONE ? INFINITY : brn_part_removal_distance(p, triangle, enough);
    if (distance == INFINITY) /* The last part has to wear down. */
        return false;
    if (distance > LONELY * p->points[v].distance && brn_spoiled_part(p, collapse, true) == BRN_LOD_NONE)
        return false;
    p->costs[v] = distance <= p->distance_limit ? distance : INFINITY;
    if (distance <= enough)
        brn_remove_part(p, triangle, distance);
    return true;
}

static float counted_trespass(BrnPatch *p, BrnCollapse collapse) {
    return p->allowance.area < INFINITY ? brn_uv_trespass(p, collapse) : 0;
}

static void try_point(BrnPatch *p, uint32_t v, uint32_t last) {
    if (p->crowd && takes_part_whole(p, v, last))
        return;
    if (p->points[v].flags & BRN_POINT_REMOVES) {
        brn_evaluate_general(p, v, true);
        if (bucket_of(p->costs[v]) > last || p->costs[v] > p->cost_limit)
            return;
    }
    BrnCollapse collapse = {v, p->points[v].target};
    if (brn_breaks_rules(p, collapse)) { /* The fan kernel does not ask, as most of its choices are never tried. */
        brn_evaluate_general(p, v, false);
        return;
    }
    float trespass = counted_trespass(p, collapse);
    bool trespasses = trespass > brn_max(p->allowance.area, 0);
    p->held_by_uvs |= trespasses;
    if (trespasses || brn_flattens_last_solid(p, collapse))
        p->costs[v] = INFINITY;
    else
        brn_commit(p, collapse, trespass);
}

/* Commits those of the points that are still cheap. Leaves at the front those that had to wait, and counts them. */
static uint32_t commit_cheap(Rounds *r, uint32_t *points, uint32_t count, uint32_t last, uint32_t triangles) {
    BrnPatch *p = r->patch;
    uint32_t waiting = 0;
    float reached = 0;
    brn_evaluate(p, points, count);
    count = sort_cheap(r, points, count, last);
    for (uint32_t i = 0; i < count && goes_on(p, triangles); i++) {
        uint32_t v = r->sorted[i];
        BrnPoint *point = &p->points[v];
        if (is_large(p) && i + COLLAPSES_AHEAD < count)
            prefetch_collapses(p, r->sorted + i);
        if (waiting > 0 && p->costs[v] > COST_GAP * reached)
            break;
        reached = p->costs[v];
        if (point->flags & BRN_POINT_STALE) {
            points[waiting] = v;
            waiting += point->count > 0;
            continue;
        }
        uint32_t dead = p->desc.triangle_count - p->live_triangles;
        if (p->costs[v] <= p->cost_limit)
            try_point(p, v, last);
        for (; p->prices && dead < p->desc.triangle_count - p->live_triangles; dead++)
            p->prices[dead] = p->costs[v] / p->scale;
    }
    return waiting;
}

/* Returns whether there was anything left to try. */
static bool run_round(Rounds *r, uint32_t triangles) {
    BrnPatch *p = r->patch;
    bool careful = p->desc.settings->options.effort == BRN_EFFORT_HIGH;
    uint32_t wanted = smaller((p->live_triangles - triangles) / 2, p->live_triangles / 4), count = 0;
    wanted = 1 + (careful ? wanted / 4 : wanted + smaller(p->live_triangles / 64, SPARE_CANDIDATES));
    uint32_t last = choose(r, wanted, &count);
    if (count == 0)
        return false;
    if (careful)
        brn_evaluate(p, r->open, r->open_count);
    uint32_t tile = is_large(p) ? TILE : count;
    for (uint32_t first = 0; first < count; first += tile) {
        uint32_t waiting = smaller(count - first, tile);
        if (count > tile)
            prefetch_fans(p, r->chosen + first, waiting);
        do
            waiting = commit_cheap(r, r->chosen + first, waiting, last, triangles);
        while (waiting > tile / 16 && count > tile && !careful);
    }
    return true;
}

static void run_rounds(Rounds *r, uint32_t triangles) {
    BrnPatch *p = r->patch;
    r->open_count = 0;
    for (uint32_t v = 0; v < p->desc.point_count; v++) {
        p->points[v].flags |= BRN_POINT_STALE;
        r->open[r->open_count] = v;
        r->open_count += p->points[v].count > 0 && !(p->points[v].flags & BRN_POINT_PINNED);
    }
    brn_evaluate(p, r->open, r->open_count);
    while (goes_on(p, triangles) && run_round(r, triangles)) {
    }
}

BrnLodStall brn_patch_reduce(BrnPatch *p, uint32_t triangles) {
    size_t points = (size_t)p->desc.point_count + 1;
    Rounds *r = BRN_SCRATCH_ZERO(p->worker, Rounds, 1);
    r->patch = p;
    r->open = BRN_SCRATCH(p->worker, uint32_t, points);
    r->chosen = BRN_SCRATCH(p->worker, uint32_t, points);
    r->sorted = BRN_SCRATCH(p->worker, uint32_t, points);
    r->buckets = BRN_SCRATCH(p->worker, uint16_t, points);
    run_rounds(r, triangles);
    bool is_short = p->live_triangles > triangles && p->cost_limit == INFINITY;
    if ((is_short || p->history_count == 0) && !p->desc.settings->rules)
        brn_thin_copies(p);
    if (is_short && p->live_triangles > triangles && p->distance_limit == INFINITY && !p->held_by_uvs) {
        p->least_cosine = 0.01F; /* Steep turns, though still no flips, rather than stop short. */
        run_rounds(r, triangles);
    }
    if (p->live_triangles > triangles && p->held_by_uvs)
        return BRN_LOD_HELD_BY_UVS;
    if (p->live_triangles <= triangles || p->distance_limit < INFINITY)
        return BRN_LOD_REACHED;
    return memchr(p->desc.pinned, 1, p->desc.point_count) ? BRN_LOD_HELD_BY_BORDER : BRN_LOD_HELD_BY_SHAPE;
}

void brn_patch_replay(BrnPatch *p, const BrnCollapse *history, uint32_t count) {
    for (uint32_t v = 0; v < p->desc.point_count; v++)
        if (p->points[v].count && p->desc.settings->options.effort == BRN_EFFORT_HIGH)
            brn_constrain(p, v); /* The planes hold it when vertices are placed. */
    for (uint32_t i = 0; i < count; i++)
        if (history[i].to == BRN_WHOLE_PART) {
            if (brn_triangle_lives(p, history[i].from) &&
                brn_part_removal_distance(p, history[i].from, INFINITY) < INFINITY)
                brn_remove_part(p, history[i].from, 0);
        } else if (history[i].to != BRN_LOD_NONE && brn_collapse_is_legal(p, history[i])) {
            brn_commit(p, history[i], counted_trespass(p, history[i]));
        }
}
