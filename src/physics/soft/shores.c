/* Particles against the outlines of blobs. Each particle that is near an island, or in it, is paired with the nearest
 * of its edges, and follows the ring from there as it slides. The side of that edge says whether it is inside, so an
 * overlap of any depth is undone. The rings of one island keep each other apart in the same way, from within, and
 * a hollow ring is kept off itself. */
#include "physics/soft/work.h"

enum { RUN_EDGES = 8, MOST_HOPS = 4 };

#define TANGLED_SHARE 0.1 /* Of the smaller island's particles. */

static double cross2(BrnDVec3 a, BrnDVec3 b) { return a.x * b.y - a.y * b.x; }
static BrnDVec3 outward(BrnDVec3 span) { return (BrnDVec3){span.y, -span.x, 0}; }
static uint32_t after(uint32_t grain, uint32_t first, uint32_t count) {
    return grain + 1 < first + count ? grain + 1 : first;
}
static uint32_t behind(uint32_t grain, uint32_t first, uint32_t count) {
    return grain > first ? grain - 1 : first + count - 1;
}

static void add_ring(BrnSoftSolver *solver, BrnShore *shore, uint32_t index, BrnBox3 *box) {
    const BrnSoft *soft = shore->soft;
    const BrnSoftRing *ring = &soft->rings.items[index];
    for (uint32_t first = ring->first, end = first + ring->count; first < end; first += RUN_EDGES) {
        BrnEdgeRun run = {BRN_BOX3_EMPTY, first, end - first < RUN_EDGES ? end - first : RUN_EDGES, index};
        for (uint32_t i = first; i < first + run.count; i++) {
            run.box = brn_box3_add(run.box, soft->at[i]);
            solver->grains.items[shore->first_grain + i].skin = shore->skin;
        }
        run.box = brn_box3_add(run.box, soft->at[after(first + run.count - 1, ring->first, ring->count)]);
        *box = brn_box3_join(*box, run.box);
        BRN_PUSH(solver->runs, run);
    }
    shore->run_count = solver->runs.count - shore->first_run;
}

static bool list_shores(BrnSoftSolver *solver) {
    BRN_EMPTY(solver->shores);
    BRN_EMPTY(solver->runs);
    BRN_EMPTY(solver->shore_grid.boxes);
    for (uint32_t grain = solver->loose_count; grain < solver->grains.count;) {
        BrnSoft *soft = solver->grains.items[grain].soft;
        for (uint32_t ring = 0; ring < soft->rings.count;) {
            BrnShore shore = {soft, solver->runs.count, 0, grain, 0.75 * soft->spacing};
            BrnBox3 box = BRN_BOX3_EMPTY;
            for (uint32_t end = brn_island_end(soft, ring); ring < end; ring++)
                add_ring(solver, &shore, ring, &box);
            BRN_PUSH(solver->shores, shore);
            BRN_PUSH(solver->shore_grid.boxes, brn_box3_grow(box, soft->radius[0] + shore.skin));
        }
        grain += soft->count;
    }
    return !solver->shores.failed && !solver->runs.failed && brn_box_grid_build(&solver->shore_grid);
}

static double squared_to(const BrnBox3 *box, BrnDVec3 point) {
    double x = brn_max(brn_max(box->low.x - point.x, point.x - box->high.x), 0);
    double y = brn_max(brn_max(box->low.y - point.y, point.y - box->high.y), 0);
    return x * x + y * y;
}

typedef struct Nearest {
    double squared;
    uint32_t edge, ring;
} Nearest;

static void search_run(const BrnSoft *soft, const BrnEdgeRun *run, BrnDVec3 point, Nearest *best) {
    const BrnSoftRing *ring = &soft->rings.items[run->ring];
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        BrnDVec3 a = soft->at[i], b = soft->at[after(i, ring->first, ring->count)];
        double x = b.x - a.x, y = b.y - a.y, px = point.x - a.x, py = point.y - a.y;
        double share = brn_clamped((px * x + py * y) / (x * x + y * y), 0, 1);
        double squared = (px - share * x) * (px - share * x) + (py - share * y) * (py - share * y);
        best->edge = squared < best->squared ? i : best->edge;
        best->ring = squared < best->squared ? run->ring : best->ring;
        best->squared = brn_min(squared, best->squared);
    }
}

/* By the edges that cross a level ray. */
static bool is_inside(const BrnSoftSolver *solver, const BrnShore *shore, BrnDVec3 point) {
    const BrnSoft *soft = shore->soft;
    bool inside = false;
    for (const BrnEdgeRun *run = solver->runs.items + shore->first_run, *end = run + shore->run_count; run < end;
         run++) {
        if (point.y < run->box.low.y || point.y >= run->box.high.y || point.x > run->box.high.x)
            continue;
        const BrnSoftRing *ring = &soft->rings.items[run->ring];
        for (uint32_t i = run->first; i < run->first + run->count; i++) {
            BrnDVec3 a = brn_d3_sub(soft->at[i], point),
                     b = brn_d3_sub(soft->at[after(i, ring->first, ring->count)], point);
            inside ^= (a.y > 0) != (b.y > 0) && (cross2(a, b) > 0) == (b.y > 0);
        }
    }
    return inside;
}

static Nearest nearest_edge(const BrnSoftSolver *solver, const BrnShore *shore, BrnDVec3 point, double reach,
                            uint32_t skipped_ring) {
    Nearest best = {.squared = reach * reach, .edge = UINT32_MAX};
    for (const BrnEdgeRun *run = solver->runs.items + shore->first_run, *end = run + shore->run_count; run < end; run++)
        if (squared_to(&run->box, point) < best.squared && run->ring != skipped_ring)
            search_run(shore->soft, run, point, &best);
    return best;
}

/* With `own_ring`, the grain is of this island. False if no edge is near.  */
static bool pair_with(BrnSoftSolver *solver, uint32_t index, const BrnShore *shore, uint32_t own_ring) {
    const BrnGrain *grain = &solver->grains.items[index];
    const BrnSoft *soft = shore->soft;
    bool own = own_ring != UINT32_MAX;
    double radii = grain->radius + soft->radius[0];
    Nearest best = nearest_edge(solver, shore, *grain->at, radii + grain->skin + shore->skin, own_ring);
    if (best.edge == UINT32_MAX && !own && is_inside(solver, shore, *grain->at))
        best = nearest_edge(solver, shore, *grain->at, INFINITY, own_ring);
    if (best.edge == UINT32_MAX)
        return false;
    const BrnSoftRing *ring = &soft->rings.items[best.ring];
    BRN_PUSH(solver->edge_pairs,
             (BrnEdgePair){.grain = index,
                           .edge = shore->first_grain + best.edge,
                           .first = shore->first_grain + ring->first,
                           .count = ring->count,
                           .side = own ? -1 : 1,
                           .friction = own ? 0 : sqrt(grain->soft->matter.friction * soft->matter.friction)});
    return !solver->edge_pairs.failed;
}

static void pair_shores(BrnSoftSolver *solver, uint32_t first, uint32_t second) {
    const BrnShore *a = &solver->shores.items[first], *b = &solver->shores.items[second];
    BrnBox3 box = brn_box3_grow(solver->shore_grid.boxes.items[second], a->soft->radius[0] + a->skin);
    for (const BrnEdgeRun *run = solver->runs.items + a->first_run, *end = run + a->run_count; run < end; run++)
        for (uint32_t i = run->first; brn_box3_meets(run->box, box) && i < run->first + run->count; i++)
            if (squared_to(&box, a->soft->at[i]) == 0 &&
                pair_with(solver, a->first_grain + i, b, a == b ? run->ring : UINT32_MAX) && a != b) {
                const BrnSoftRing *ring = &a->soft->rings.items[run->ring];
                BRN_LAST(solver->edge_pairs).last = a->first_grain + behind(i, ring->first, ring->count);
                BRN_LAST(solver->edge_pairs).next = a->first_grain + after(i, ring->first, ring->count);
            }
}

/* Skins that touch face each other. These two overlap and face the same way. */
static bool is_tangled(const BrnGrain *grains, const BrnEdgePair *pair) {
    BrnDVec3 from = *grains[pair->edge].at;
    BrnDVec3 span = brn_d3_sub(*grains[after(pair->edge, pair->first, pair->count)].at, from);
    if (brn_d3_dot(span, brn_d3_sub(*grains[pair->next].at, *grains[pair->last].at)) <= 0)
        return false;
    return brn_d3_dot(brn_d3_sub(*grains[pair->grain].at, from), brn_d3_unit(outward(span))) <
           grains[pair->grain].radius + grains[pair->edge].radius;
}

/* Where two lie nearly on each other, the nearest ways out cancel, so all their particles are given one way. */
static void pair_islands(BrnSoftSolver *solver, uint32_t a, uint32_t b) {
    uint32_t first = solver->edge_pairs.count, tangled = 0;
    pair_shores(solver, a, b);
    uint32_t second = solver->edge_pairs.count;
    pair_shores(solver, b, a);
    BrnEdgePair *pairs = solver->edge_pairs.items;
    for (uint32_t i = first; i < solver->edge_pairs.count; i++)
        tangled += is_tangled(solver->grains.items, &pairs[i]);
    uint32_t runs_a = solver->shores.items[a].run_count, runs_b = solver->shores.items[b].run_count;
    if (tangled < TANGLED_SHARE * RUN_EDGES * (runs_a < runs_b ? runs_a : runs_b))
        return;
    const BrnBox3 *box = &solver->shore_grid.boxes.items[a], *other = &solver->shore_grid.boxes.items[b];
    BrnDVec3 size = brn_d3_sub(box->high, box->low);
    BrnDVec3 away = brn_d3_sub(brn_d3_add(box->low, box->high), brn_d3_add(other->low, other->high));
    away = brn_d3_unit(
        brn_d3_add(away, size.x < size.y ? (BrnDVec3){1e-6 * size.x, 0, 0} : (BrnDVec3){0, 1e-6 * size.y, 0}));
    for (uint32_t i = first; i < solver->edge_pairs.count; i++) {
        pairs[i].away = i < second ? away : brn_d3_negated(away);
        pairs[i].friction = 0;
    }
}

/* Whether it turns inward enough that it could meet itself. */
static bool is_hollow(const BrnSoft *soft, const BrnSoftRing *ring) {
    double inward = 0;
    for (uint32_t i = ring->first; i < ring->first + ring->count; i++) {
        BrnDVec3 from = soft->at[behind(i, ring->first, ring->count)],
                 to = soft->at[after(i, ring->first, ring->count)];
        inward -= brn_min(brn_d3_face(from, soft->at[i], to).z, 0);
    }
    return inward > 1.2 * soft->spacing * soft->spacing;
}

/* With the nearest edge of its own ring that faces it from outside. */
static void pair_with_own(BrnSoftSolver *solver, const BrnShore *shore, uint32_t particle, uint32_t index) {
    const BrnSoft *soft = shore->soft;
    const BrnSoftRing *ring = &soft->rings.items[index];
    uint32_t first = ring->first, count = ring->count, next = after(particle, first, count),
             last = behind(particle, first, count);
    BrnDVec3 point = soft->at[particle], way = brn_d3_sub(soft->at[next], soft->at[last]);
    double radii = 2 * soft->radius[0], reach = radii + 2 * shore->skin;
    Nearest best = {.squared = reach * reach, .edge = UINT32_MAX};
    for (const BrnEdgeRun *run = solver->runs.items + shore->first_run, *end = run + shore->run_count; run < end;
         run++) {
        if (run->ring != index || squared_to(&run->box, point) >= best.squared)
            continue;
        for (uint32_t i = run->first; i < run->first + run->count; i++) {
            BrnDVec3 a = soft->at[i], b = soft->at[after(i, first, count)], span = brn_d3_sub(b, a);
            if (brn_d3_dot(span, way) >= 0 || i == particle || i == last)
                continue;
            double squared = brn_d3_squared(brn_d3_sub(brn_d3_lerp(a, b, brn_share_nearest(a, b, point)), point));
            if (squared < best.squared && (cross2(span, brn_d3_sub(point, a)) < 0 || squared < radii * radii))
                best = (Nearest){squared, i, index};
        }
    }
    if (best.edge != UINT32_MAX)
        BRN_PUSH(solver->edge_pairs, (BrnEdgePair){shore->first_grain + particle, shore->first_grain + best.edge,
                                                   shore->first_grain + first, count, .side = 1});
}

static void pair_within(BrnSoftSolver *solver, uint32_t own) {
    const BrnShore *shore = &solver->shores.items[own];
    uint32_t first = solver->runs.items[shore->first_run].ring, end = brn_island_end(shore->soft, first);
    if (end - first > 1)
        pair_shores(solver, own, own);
    for (uint32_t index = first; index < end; index++) {
        const BrnSoftRing *ring = &shore->soft->rings.items[index];
        for (uint32_t i = 0, count = is_hollow(shore->soft, ring) ? ring->count : 0; i < count; i++)
            pair_with_own(solver, shore, ring->first + i, index);
    }
}

void brn_shores_find(BrnSoftSolver *solver) {
    BRN_EMPTY(solver->edge_pairs);
    if (solver->loose_count == solver->grains.count)
        return;
    if (!list_shores(solver)) {
        solver->starved = true;
        return;
    }
    const BrnBoxGrid *grid = &solver->shore_grid;
    BrnNumbers *found = &solver->found;
    for (uint32_t i = 0; i < grid->entries.count; i++) {
        uint32_t own = grid->entries.items[i].number;
        const BrnShore *shore = &solver->shores.items[own];
        pair_within(solver, own);
        brn_box_grid_pairs(grid, i, found);
        for (uint32_t k = 0; k < found->count; k++) {
            const BrnSoft *other = solver->shores.items[found->items[k]].soft;
            if (other == shore->soft || brn_may_touch(solver->sim, &shore->soft->matter, &other->matter))
                pair_islands(solver, own, found->items[k]);
        }
    }
    for (uint32_t i = 0; i < solver->loose_count; i++) {
        const BrnGrain *grain = &solver->grains.items[i];
        brn_box_grid_find(grid, brn_ball_box(*grain->at, grain->radius + grain->skin), found);
        for (uint32_t k = 0; k < found->count; k++) {
            const BrnShore *shore = &solver->shores.items[found->items[k]];
            if (brn_may_touch(solver->sim, &grain->soft->matter, &shore->soft->matter))
                pair_with(solver, i, shore, UINT32_MAX);
        }
    }
    solver->starved |= solver->edge_pairs.failed || found->failed;
}

/* Moves the pair's edge to the nearest one round about. Gives how far along it the grain is, and if that is at a corner
 * which it shares with the last edge tried, adds that one's direction to `out`. */
static double follow_ring(const BrnGrain *grains, BrnEdgePair *pair, BrnDVec3 point, BrnDVec3 *out) {
    int way = 0;
    BrnDVec3 last = {0};
    for (int hop = 0;; hop++) {
        uint32_t next = after(pair->edge, pair->first, pair->count);
        BrnDVec3 a = *grains[pair->edge].at, span = brn_d3_sub(*grains[next].at, a);
        double along = (point.x - a.x) * span.x + (point.y - a.y) * span.y, squared = span.x * span.x + span.y * span.y;
        *out = outward(span);
        if (along > 0 && along < squared)
            return along / squared;
        int wanted = along > 0 ? 1 : -1;
        if (way == -wanted || hop == MOST_HOPS) {
            *out = brn_d3_add(*out, last);
            return wanted > 0;
        }
        way = wanted;
        last = *out;
        pair->edge = way > 0 ? next : behind(pair->edge, pair->first, pair->count);
    }
}

static void keep_off_edge(BrnSoftSolver *solver, BrnEdgePair *pair) {
    const BrnGrain *grains = solver->grains.items, *grain = &grains[pair->grain];
    BrnDVec3 out;
    double share = follow_ring(grains, pair, *grain->at, &out);
    const BrnGrain *a = &grains[pair->edge], *b = &grains[after(pair->edge, pair->first, pair->count)];
    BrnDVec3 point = brn_d3_lerp(*a->at, *b->at, share), apart = brn_d3_sub(*grain->at, point);
    double radii = grain->radius + a->radius, touching = radii + BRN_TOUCH_GAP * solver->sim->meter;
    double squared = brn_d3_squared(apart), side = brn_d3_dot(apart, out) * pair->side;
    if ((side >= 0 && squared > touching * touching) || grain == a || grain == b)
        return;
    bool own_ring = pair->grain - pair->first < pair->count;
    if (own_ring && side < 0 && squared > 4 * radii * radii) /* That is the far side of a limb. */
        return;
    double distance = copysign(sqrt(squared), side);
    BrnDVec3 normal =
        fabs(distance) > 1e-6 * radii ? brn_d3_scale(apart, 1 / distance) : brn_d3_scale(brn_d3_unit(out), pair->side);
    if (!brn_d3_is_zero(pair->away)) {
        normal = pair->away;
    } else if (-distance > a->skin && pair->last != pair->next) {
        /* Past the middle of the other, the nearest way out would pull the two onto each other. It backs out instead.
         */
        BrnDVec3 back = outward(brn_d3_sub(*grains[pair->last].at, *grains[pair->next].at));
        normal = brn_d3_dot(back, normal) < 0 ? brn_d3_unit(back) : normal;
    }
    BrnDVec3 travel = brn_d3_sub(brn_d3_sub(*grain->at, *grain->before),
                                 brn_d3_sub(point, brn_d3_lerp(*a->before, *b->before, share)));
    double approach = -brn_d3_dot(travel, normal);
    double depth = brn_overlap_undone(solver->sim, radii - distance, approach, solver->dt);
    double give = grain->give + (1 - share) * (1 - share) * a->give + share * share * b->give;
    brn_softs_touch(solver, a->soft, grain->soft, point, normal, approach / solver->dt);
    if (!(depth > 0 && give > 0))
        return;
    BrnDVec3 push =
        brn_d3_scale(brn_d3_step(brn_slide_undone(travel, normal, pair->friction * depth), normal, depth), 1 / give);
    *grain->at = brn_d3_step(*grain->at, push, grain->give);
    *a->at = brn_d3_step(*a->at, push, (share - 1) * a->give);
    *b->at = brn_d3_step(*b->at, push, -share * b->give);
}

void brn_shores_solve(BrnSoftSolver *solver) {
    for (uint32_t i = 0; i < solver->edge_pairs.count; i++)
        keep_off_edge(solver, &solver->edge_pairs.items[i]);
}
