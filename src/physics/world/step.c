/* The fixed step. The simulation runs up to a step ahead of the clock, so that what is shown lies between two known
 * states, and is the latest of them whenever the clock lands on a step. */
#include "physics/bodies/moving.h"
#include "physics/soft/solver.h"
#include "physics/world/touches.h"

/* A clock in floats misses a step by less than this share of one. */
#define CLOCK_ERROR 1e-3

/* Forces become impulses that are paid over the coming steps, so that their effect is the same at any frame rate. */
static void owe_forces(BrnSimulation *sim, double seconds) {
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; sim->has_forces && i < things->count; i++) {
        BrnMatter *body = (BrnMatter *)things->items[i];
        if (!body->thing.kind->body)
            continue;
        body->owed_impulse = brn_d3_step(body->owed_impulse, body->force, seconds);
        body->owed_twist = brn_d3_step(body->owed_twist, body->torque, seconds);
        body->force = body->torque = (BrnDVec3){0};
    }
}

static void pay_forces(BrnSimulation *sim) {
    for (uint32_t i = 0; sim->has_forces && i < sim->things.count; i++) {
        BrnMatter *body = (BrnMatter *)sim->things.items[i];
        if (!body->thing.kind->body || (brn_d3_is_zero(body->owed_impulse) && brn_d3_is_zero(body->owed_twist)))
            continue;
        BrnDVec3 impulse = brn_d3_scale(body->owed_impulse, 1.0 / sim->steps_left);
        BrnDVec3 twist = brn_d3_scale(body->owed_twist, 1.0 / sim->steps_left);
        body->owed_impulse = brn_d3_sub(body->owed_impulse, impulse);
        body->owed_twist = brn_d3_sub(body->owed_twist, twist);
        body->thing.kind->body->push(sim, body, impulse, twist);
    }
    sim->has_forces &= sim->steps_left > 1;
}

static bool take_step(const char *call, BrnSimulation *sim) {
    pay_forces(sim);
    brn_journeys_aim(sim);
    brn_things_run(sim, BRN_PHASE_DRIVE);
    brn_things_run(sim, BRN_PHASE_JOIN);
    bool sound = brn_rigids_step(call, sim);
    brn_softs_step(sim);
    brn_things_run(sim, BRN_PHASE_SETTLE);
    sim->time += sim->h;
    sim->steps++;
    return BRN_HAD_MEMORY_IN(call, brn_touches_end_step(sim)) && sound;
}

bool brn_physics_advance(const char *call, BrnPhysics *world, double seconds) {
    BrnSimulation *sim = brn_simulation(call, world);
    if (!sim || !BRN_NEED_AMOUNT(call, seconds, 0, 3600) || !brn_simulation_describe(call, sim, world->desc))
        return false;
    double behind = seconds * sim->desc.rate - sim->lead;
    if (rint(behind) >= 1 && fabs(behind - rint(behind)) < CLOCK_ERROR)
        behind = rint(behind);
    else if (behind > 0 && behind < CLOCK_ERROR && sim->lead > 0)
        behind = 0;
    int steps = (int)brn_max(ceil(behind), 0);
    sim->lead = brn_min(steps - behind, 1 - 1e-9);
    brn_touches_begin_frame(sim);
    owe_forces(sim, seconds);
    brn_journeys_plan(sim, seconds);
    brn_softs_plan(sim, seconds);
    bool sound = true;
    for (sim->steps_left = steps; sim->steps_left > 0; sim->steps_left--)
        sound &= take_step(call, sim);
    world->time = sim->time, world->steps = sim->steps;
    return sound;
}

bool brn_physics_step(BrnPhysics *world, double seconds) { return brn_physics_advance(__func__, world, seconds); }
