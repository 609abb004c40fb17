/* Builds targets' frames and boxes, and searches them. */
#include "lod/certify/frame.h"

typedef struct Corner {
    BrnLanes3 point, beyond; /* `beyond` is the far corner of the neighbour across the edge that starts here. */
    BrnInts neighbour;
} Corner;

static Corner corner_select(BrnInts mask, const Corner *yes, const Corner *no) {
    return (Corner){l3_select(mask, yes->point, no->point), l3_select(mask, yes->beyond, no->beyond),
                    ints_select(mask, yes->neighbour, no->neighbour)};
}

static void load_corners(const BrnFaces *triangles, const BrnAcross *across, uint32_t first, Corner corners[3]) {
    for (uint32_t k = 0; k < 3; k++) {
        const BrnRow *own[BRN_LANES], *beyond[BRN_LANES];
        int32_t neighbours[BRN_LANES];
        for (uint32_t lane = 0; lane < BRN_LANES; lane++) {
            uint32_t edge = 3 * (first + lane < triangles->count ? first + lane : triangles->count - 1) + k;
            own[lane] = &triangles->points[triangles->corners[edge]];
            beyond[lane] = &triangles->points[across[edge].point];
            neighbours[lane] = (int32_t)across[edge].triangle;
        }
        corners[k] = (Corner){lanes_gather(own, 0).xyz, lanes_gather(beyond, 0).xyz, (BrnInts)lanes_load(neighbours)};
    }
}

static BrnLanes distance2(BrnLanes3 a, BrnLanes3 b) { return l3_dot(l3_sub(a, b), l3_sub(a, b)); }

static void write_rows(BrnRow *rows, const Corner given[3], BrnLanes radius) {
    BrnLanes lengths[3], zero = lanes_all(0);
    for (int k = 0; k < 3; k++)
        lengths[k] = distance2(given[k].point, given[(k + 1) % 3].point);
    BrnInts first = (lengths[0] >= lengths[1]) & (lengths[0] >= lengths[2]), second = lengths[1] >= lengths[2];
    Corner c[3];
    for (int k = 0; k < 3; k++) {
        c[k] = corner_select(second, &given[(k + 1) % 3], &given[(k + 2) % 3]);
        c[k] = corner_select(first, &given[k], &c[k]);
    }
    BrnLanes3 base = l3_sub(c[1].point, c[0].point), apex = l3_sub(c[2].point, c[0].point);
    BrnLanes length = l3_length(base);
    BrnLanes3 x = l3_select(length > 1e-15F, l3_scale(base, 1 / length), l3_all((BrnRow){1, 0, 0, 0}));
    /* Found within a basis of x's normal plane, y is at right angles to x however thin the triangle is. */
    BrnLanes3 p = l3_perpendicular(x), q = l3_cross(x, p);
    BrnLanes along_p = l3_dot(apex, p), along_q = l3_dot(apex, q);
    BrnLanes height = lanes_sqrt(along_p * along_p + along_q * along_q);
    BrnLanes3 y = l3_select(height > 1e-15F, l3_unit(l3_add(l3_scale(p, along_p), l3_scale(q, along_q))), p);
    BrnColumns origin = {c[0].point, length}, x_row = {x, lanes_clamp(l3_dot(apex, x), zero, length)},
               y_row = {y, height};

    BrnFrame frame = frame_from(origin, x_row, y_row);
    BrnLanes leans[3], neighbours[3];
    for (int k = 0; k < 3; k++) {
        BrnSeen seen = frame_see(&frame, c[k].beyond);
        BrnLanes reach = lanes_sqrt(seen.inside[k] * seen.inside[k] + seen.height * seen.height);
        BrnLanes opening = reach - seen.inside[k];
        leans[k] = -seen.height / lanes_max(opening, lanes_all(1e-20F));
        neighbours[k] = (BrnLanes)(c[k].neighbour | (opening < 0.01F * reach));
    }
    lanes_scatter(rows + BRN_TARGET_ORIGIN, BRN_TARGET_ROWS, origin.xyz, origin.w);
    lanes_scatter(rows + BRN_TARGET_X, BRN_TARGET_ROWS, x_row.xyz, x_row.w);
    lanes_scatter(rows + BRN_TARGET_Y, BRN_TARGET_ROWS, y_row.xyz, y_row.w);
    lanes_scatter(rows + BRN_TARGET_LEAN, BRN_TARGET_ROWS, (BrnLanes3){leans[0], leans[1], leans[2]},
                  radius + BRN_FRAME_ROUNDING * length);
    lanes_scatter(rows + BRN_TARGET_NEIGHBOURS, BRN_TARGET_ROWS,
                  (BrnLanes3){neighbours[0], neighbours[1], neighbours[2]}, zero);
}

void BRN_LANES_NAME(brn_frame_targets)(BrnTargets *targets, const BrnFaces *triangles, const BrnAcross *across,
                                       const float *radii, uint32_t first, uint32_t count) {
    for (uint32_t run = first; run < first + count; run += BRN_BRANCHES) {
        float run_radii[BRN_BRANCHES], least_radius = INFINITY;
        BrnBox box = brn_box_empty();
        for (uint32_t i = 0; i < BRN_BRANCHES; i++) {
            size_t t = run + i < triangles->count ? run + i : triangles->count - 1;
            run_radii[i] = radii ? radii[t] : 0;
            least_radius = brn_minf(least_radius, run_radii[i]);
            for (size_t k = 0; k < 3; k++)
                box = brn_box_add(box, triangles->points[triangles->corners[3 * t + k]]);
        }
        BrnBoxes *node = &targets->tree[0][run / BRN_BRANCHES / BRN_BRANCHES];
        uint32_t slot = run / BRN_BRANCHES % BRN_BRANCHES;
        for (int axis = 0; axis < 3; axis++) {
            node->low[axis][slot] = box.low[axis];
            node->high[axis][slot] = box.high[axis];
        }
        node->least_radius[slot] = least_radius;
        for (uint32_t i = 0; i < BRN_BRANCHES; i += BRN_LANES) {
            Corner corners[3];
            load_corners(triangles, across, run + i, corners);
            write_rows(targets->rows + (size_t)(run + i) * BRN_TARGET_ROWS, corners, lanes_load(run_radii + i));
        }
    }
}

typedef struct Search {
    BrnLanes3 point;
    const BrnTargets *targets;
    uint32_t target;
    float distance;
    uint32_t runs_left;
} Search;

/* The first of the least of the branches whose bit is set. */
static uint32_t least(const float *values, uint32_t bits) {
    uint32_t best = (uint32_t)__builtin_ctz(bits);
    for (; bits; bits &= bits - 1)
        best = values[__builtin_ctz(bits)] < values[best] ? (uint32_t)__builtin_ctz(bits) : best;
    return best;
}

static uint32_t bits_below(const float *values, float limit) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < BRN_BRANCHES; i += BRN_LANES)
        bits |= mask_bits(lanes_load(values + i) < limit) << i;
    return bits;
}

/* The last run is padded with copies of the last triangle, which lose ties to it. */
static void search_run(Search *s, uint32_t first) {
    float distances[BRN_BRANCHES];
    s->runs_left--;
    for (uint32_t i = 0; i < BRN_BRANCHES; i += BRN_LANES) {
        const BrnRow *at[BRN_LANES];
        for (uint32_t lane = 0; lane < BRN_LANES; lane++)
            at[lane] = s->targets->rows + (size_t)(first + i + lane) * BRN_TARGET_ROWS;
        BrnFrame frame = frame_gather(at);
        lanes_store(distances + i,
                    lanes_sqrt(frame_see(&frame, s->point).distance2) + lanes_gather(at, BRN_TARGET_LEAN).w);
    }
    uint32_t nearer = bits_below(distances, s->distance);
    if (nearer) {
        s->target = first + least(distances, nearer);
        s->distance = distances[s->target - first];
    }
}

static BrnLanes gap(const BrnBoxes *node, int axis, uint32_t i, BrnLanes x) {
    return lanes_max(lanes_max(lanes_load(node->low[axis] + i) - x, x - lanes_load(node->high[axis] + i)),
                     lanes_all(0));
}

static void search_node(Search *s, uint32_t level, uint32_t index) {
    const BrnBoxes *node = &s->targets->tree[level][index];
    float gaps[BRN_BRANCHES];
    for (uint32_t i = 0; i < BRN_BRANCHES; i += BRN_LANES) {
        BrnLanes3 offset = {gap(node, 0, i, s->point.x), gap(node, 1, i, s->point.y), gap(node, 2, i, s->point.z)};
        lanes_store(gaps + i, l3_length(offset) + lanes_load(node->least_radius + i));
    }
    for (uint32_t open = bits_below(gaps, s->distance); open && s->runs_left; open &= bits_below(gaps, s->distance)) {
        uint32_t branch = least(gaps, open), child = index * BRN_BRANCHES + branch;
        open ^= 1U << branch;
        if (level == 0)
            search_run(s, child * BRN_BRANCHES);
        else
            search_node(s, level - 1, child);
    }
}

void BRN_LANES_NAME(brn_nearest_target)(const BrnTargets *targets, BrnRow point, BrnNearestTarget *nearest) {
    Search search = {l3_all(point), targets, nearest->target, nearest->distance, nearest->runs_left};
    search_node(&search, targets->depth - 1, 0);
    *nearest = (BrnNearestTarget){search.target, search.distance, search.runs_left};
}
