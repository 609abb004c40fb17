/* Loose particles against each other. Pairs that are near are listed, and the list serves until some particle has gone
 * far enough to meet another (Verlet 1967). Friction is as in Macklin, Müller, Chentanez and Kim, "Unified Particle
 * Physics for Real-Time Applications", 2014. */
#include "physics/soft/work.h"

#include <string.h>

enum { BATCHES = 16, BLOCK = 512 };
enum { MOST_PAIRS = 128 }; /* For one particle. Only a crowd at one place has more. */

/* The share of a slide that one contact takes back. With all of it, the contacts of a deep pile overshoot and it boils.
 */
#define GRIP 0.5

static void add_grains(BrnSoftSolver *solver, BrnSoft *soft) {
    BrnGrain *grains = BRN_ADD(solver->grains, soft->count);
    for (uint32_t i = 0; grains && i < soft->count; i++)
        grains[i] = (BrnGrain){.soft = soft,
                               .particle = i,
                               .at = &soft->at[i],
                               .before = &soft->before[i],
                               .give = soft->inverse_mass[i],
                               .radius = soft->radius[i],
                               .skin = soft->radius[i]};
}

static bool may_meet(const BrnSimulation *sim, const BrnSoft *a, const BrnSoft *b) {
    return a == b ? !a->mingles : brn_may_touch(sim, &a->matter, &b->matter);
}

static void add_pair(BrnSoftSolver *solver, uint32_t first, uint32_t second) {
    const BrnGrain *a = &solver->grains.items[first], *b = &solver->grains.items[second];
    BrnDVec3 apart = brn_d3_sub(*b->at, *a->at);
    double squared = brn_d3_squared(apart), radii = a->radius + b->radius, reach = radii + 0.5 * (a->skin + b->skin);
    if (squared > reach * reach || !may_meet(solver->sim, a->soft, b->soft))
        return;
    BRN_PUSH(solver->grain_pairs, first < second ? (BrnGrainPair){first, second} : (BrnGrainPair){second, first});
    if (a->soft != b->soft && sqrt(squared) < radii + BRN_TOUCH_GAP * solver->sim->meter)
        brn_softs_touch(solver, a->soft, b->soft, brn_d3_step(*a->at, apart, a->radius / radii), brn_d3_unit(apart), 0);
}

static uint32_t batch_of(BrnGrainPair pair) {
    return pair.a / BLOCK * BATCHES + ((pair.a * 0x9E3779B1U + pair.b * 0x85EBCA77U) >> 16) % BATCHES;
}

/* A pile rests on the overlaps that one pass leaves, and those depend on the order, so that must not change as the grid
 * shifts. Two counting sorts deal the pairs into batches, in which neighbours seldom share a particle and so overlap in
 * the processor. Each block of particles has its own, to stay in the cache. */
static void sort_pairs(BrnSoftSolver *solver) {
    uint32_t count = solver->grain_pairs.count, keys = solver->loose_count + BATCHES;
    solver->found.count = 0;
    if (!BRN_RESERVE(solver->grain_pairs, count + 1) || !BRN_RESERVE(solver->found, keys + 1))
        return;
    uint32_t *starts = solver->found.items;
    BrnGrainPair *pairs = solver->grain_pairs.items;
    for (int pass = 0; pass < 2; pass++) {
        BrnGrainPair *from = pass ? pairs + count : pairs, *to = pass ? pairs : pairs + count;
        memset(starts, 0, (keys + 1) * sizeof *starts);
        for (uint32_t i = 0; i < count; i++)
            starts[(pass ? batch_of(from[i]) : from[i].a) + 1]++;
        for (uint32_t i = 0; i < keys; i++)
            starts[i + 1] += starts[i];
        for (uint32_t i = 0; i < count; i++)
            to[starts[pass ? batch_of(from[i]) : from[i].a]++] = from[i];
    }
}

static void find_pairs(BrnSoftSolver *solver) {
    BrnBoxGrid *grid = &solver->grain_grid;
    BRN_EMPTY(grid->boxes);
    BRN_EMPTY(solver->grain_pairs);
    if (!solver->loose_count)
        return;
    const BrnSoft *first = solver->grains.items[0].soft;
    if (first->mingles && first->count == solver->loose_count)
        return;
    for (uint32_t i = 0; i < solver->loose_count; i++) {
        const BrnGrain *grain = &solver->grains.items[i];
        BRN_PUSH(grid->boxes, brn_ball_box(*grain->at, grain->radius + 0.5 * grain->skin));
    }
    solver->starved |= !brn_box_grid_build(grid);
    for (uint32_t i = 0; i < grid->entries.count; i++) {
        brn_box_grid_pairs(grid, i, &solver->found);
        for (uint32_t k = 0, most = solver->grain_pairs.count + MOST_PAIRS;
             k < solver->found.count && solver->grain_pairs.count < most; k++)
            add_pair(solver, grid->entries.items[i].number, solver->found.items[k]);
    }
    sort_pairs(solver);
    solver->starved |= solver->grain_pairs.failed || solver->found.failed;
}

static void gather(BrnSoftSolver *solver) {
    for (uint32_t i = 0; i < solver->grains.count; i++)
        solver->grains.items[i].gathered = *solver->grains.items[i].at;
    find_pairs(solver);
    brn_shores_find(solver);
}

void brn_pairs_begin(BrnSoftSolver *solver) {
    BRN_EMPTY(solver->grains);
    for (uint32_t i = 0; i < solver->softs.count; i++)
        if (solver->softs.items[i]->kind->loose)
            add_grains(solver, solver->softs.items[i]);
    solver->loose_count = solver->grains.count;
    for (uint32_t i = 0; i < solver->softs.count; i++)
        if (solver->softs.items[i]->kind->outlined)
            add_grains(solver, solver->softs.items[i]);
    solver->starved |= solver->grains.failed;
    solver->noted[0] = solver->noted[1] = NULL;
    gather(solver);
}

static void separate(BrnSoftSolver *solver, const BrnGrain *a, const BrnGrain *b, BrnDVec3 apart, double squared) {
    const BrnSimulation *sim = solver->sim;
    double distance = sqrt(squared), give = a->give + b->give;
    /* Two at one place part in a direction of their own, or a heap of such would spread along a line. */
    BrnDVec3 normal = distance > 0 ? brn_d3_scale(apart, 1 / distance)
                                   : brn_d3_unit((BrnDVec3){a->particle % 7 - 3.5, b->particle % 5 - 2.5,
                                                            sim->flat ? 0 : (a->particle + b->particle) % 3 - 1.0});
    BrnDVec3 travel = brn_d3_sub(brn_d3_sub(*a->at, *a->before), brn_d3_sub(*b->at, *b->before));
    double depth = brn_overlap_undone(sim, a->radius + b->radius - distance, -brn_d3_dot(travel, normal), solver->dt);
    if (!(depth > 0 && give > 0))
        return;
    const BrnMatter *first = &a->soft->matter, *second = &b->soft->matter;
    double friction = first == second ? first->friction : sqrt(first->friction * second->friction), scale = 1 / give;
    BrnDVec3 push = brn_d3_step(brn_slide_undone(brn_d3_scale(travel, GRIP), normal, friction * depth), normal, depth);
    *a->at = brn_d3_step(*a->at, push, a->give * scale);
    *b->at = brn_d3_step(*b->at, push, -b->give * scale);
    double bounce = brn_max(first->traits.bounce, second->traits.bounce);
    if (bounce == 0 && first == second)
        return;
    BrnDVec3 *velocity = &a->soft->velocity[a->particle], *other = &b->soft->velocity[b->particle];
    double speed = brn_d3_dot(brn_d3_sub(*other, *velocity), normal);
    brn_softs_touch(solver, b->soft, a->soft, brn_d3_step(*b->at, normal, b->radius), normal, speed);
    if (bounce > 0 && speed > BRN_BOUNCE_SPEED * sim->meter)
        BRN_PUSH(solver->rebounds, (BrnRebound){.velocity = velocity,
                                                .other_velocity = other,
                                                .give = a->give,
                                                .other_give = b->give,
                                                .normal = normal,
                                                .speed = bounce * speed});
}

void brn_pairs_solve(BrnSoftSolver *solver) {
    const BrnGrain *grains = solver->grains.items;
    for (uint32_t i = 0; i < solver->grains.count; i++)
        if (brn_d3_squared(brn_d3_sub(*grains[i].at, grains[i].gathered)) > grains[i].skin * grains[i].skin) {
            gather(solver);
            break;
        }
    for (uint32_t i = 0; i < solver->grain_pairs.count; i++) {
        const BrnGrain *a = &grains[solver->grain_pairs.items[i].a], *b = &grains[solver->grain_pairs.items[i].b];
        BrnDVec3 apart = brn_d3_sub(*a->at, *b->at);
        double squared = brn_d3_squared(apart), radii = a->radius + b->radius;
        if (squared < radii * radii)
            separate(solver, a, b, apart, squared);
    }
    brn_shores_solve(solver);
}
