/* A particle that is pinned to a dynamic body takes on part of its mass. It starts each tick at the two's common
 * centre, and whatever then moves it is passed to the body as an impulse. So a light rope's links and tethers feel the
 * weight on its end as heavy, and hold it. One soft body's pins on a body split its mass (Tonge, Benevolenski and
 * Voroshilov 2012). Different soft bodies take turns, and each finds the body as the last one left it. */
#include "physics/soft/solver.h"
#include "physics/soft/work.h"

static BrnRigid *body_of(const BrnSimulation *sim, const BrnSoftPin *pin) {
    return (BrnRigid *)brn_thing_at(sim, pin->body.slot, pin->body.generation);
}

/* As with a kinematic body, a pin that is being led is aimed ahead. The lesser of two frames' speeds ignores a jump. */
void brn_softs_plan(BrnSimulation *sim, double seconds) {
    const BrnThingList *busy = brn_busy_things(sim);
    for (uint32_t i = 0; seconds > 0 && i < busy->count; i++) {
        if (!brn_kind_is_soft(busy->items[i]->kind))
            continue;
        BrnSoft *soft = (BrnSoft *)busy->items[i];
        for (uint32_t p = 0; p < soft->pins.count; p++) {
            BrnSoftPin *pin = &soft->pins.items[p];
            BrnDVec3 travel = brn_d3_sub(pin->at, pin->last);
            double speed = brn_d3_length(travel) / seconds;
            pin->beyond = brn_d3_scale(brn_d3_unit(travel), brn_min(speed, pin->speed) * sim->lead * sim->h);
            pin->last = pin->at, pin->speed = speed;
        }
    }
}

void brn_pins_check(const BrnSimulation *sim, BrnSoft *soft) {
    for (uint32_t i = soft->pins.count; i-- > 0;) {
        const BrnSoftPin *pin = &soft->pins.items[i];
        const BrnRigid *body = pin->body.generation ? body_of(sim, pin) : NULL;
        if (pin->body.generation && (!body || body->matter.thing.kind != &brn_rigid_kind))
            brn_soft_free_pin(soft, pin->particle);
    }
}

/* No less than the give in any direction. */
static double most_give(const BrnSoftPartner *partner, BrnDVec3 arm) {
    BrnDVec3 shifts = partner->body->inverse_mass;
    double sum = brn_partner_give(partner, arm, (BrnDVec3){1, 0, 0}) +
                 brn_partner_give(partner, arm, (BrnDVec3){0, 1, 0}) +
                 brn_partner_give(partner, arm, (BrnDVec3){0, 0, 1});
    return sum - shifts.x - shifts.y - shifts.z + brn_max(shifts.x, brn_max(shifts.y, shifts.z));
}

static BrnDVec3 arm_of(const BrnSoftPartner *partner, const BrnTie *tie) {
    return brn_d3_sub(brn_matrix_point(&partner->origin, tie->local), partner->center);
}

void brn_ties_begin(BrnSoftSolver *solver, BrnSoft *soft) {
    const BrnSimulation *sim = solver->sim;
    BrnSoftWork *work = soft->work;
    BRN_EMPTY(work->ties);
    for (uint32_t i = 0; i < soft->pins.count; i++) {
        const BrnSoftPin *pin = &soft->pins.items[i];
        uint32_t particle = pin->particle;
        soft->inverse_mass[particle] = 0;
        if (!pin->body.generation) {
            double seconds = sim->h * brn_max(sim->steps_left, 1);
            soft->velocity[particle] =
                brn_d3_scale(brn_d3_sub(brn_d3_add(pin->at, pin->beyond), soft->at[particle]), 1 / seconds);
            continue;
        }
        uint32_t partner = brn_partner_of(solver, body_of(sim, pin));
        if (partner != BRN_NO_PARTNER)
            BRN_PUSH(work->ties, (BrnTie){.particle = particle, .partner = partner, .local = pin->at});
    }
    solver->starved |= work->ties.failed;
    BrnSoftPartner *partners = solver->partners.items;
    for (uint32_t i = 0; i < work->ties.count; i++)
        partners[work->ties.items[i].partner].ties++;
    for (uint32_t i = 0; i < work->ties.count; i++) {
        BrnTie *tie = &work->ties.items[i];
        BrnSoftPartner *partner = &partners[tie->partner];
        double give = partner->yields ? most_give(partner, arm_of(partner, tie)) * partner->ties : 0;
        if (give > 0) {
            partner->ring = 1;
            partner->grounded |= soft->coarse;
            tie->mass = 1 / give;
            soft->inverse_mass[tie->particle] = 1 / (soft->mass[tie->particle] + tie->mass);
        }
    }
    for (uint32_t i = 0; i < work->ties.count; i++)
        partners[work->ties.items[i].partner].ties = 0;
}

static BrnDVec3 place_of(const BrnSoftPartner *partner, const BrnTie *tie, BrnTick tick) {
    BrnDVec3 arm = arm_of(partner, tie);
    return brn_d3_add(brn_d3_add(partner->center, arm), brn_partner_travel(partner, arm, tick.since));
}

void brn_ties_predict(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    for (uint32_t i = 0; i < soft->work->ties.count; i++) {
        BrnTie *tie = &soft->work->ties.items[i];
        BrnDVec3 *at = &soft->at[tie->particle];
        tie->goal = place_of(&solver->partners.items[tie->partner], tie, tick);
        *at = brn_d3_lerp(tie->goal, *at, soft->mass[tie->particle] * soft->inverse_mass[tie->particle]);
    }
}

void brn_ties_pull(BrnSoftSolver *solver, const BrnSoft *soft, BrnTick tick) {
    for (uint32_t i = 0; i < soft->work->ties.count; i++) {
        BrnTie *tie = &soft->work->ties.items[i];
        BrnSoftPartner *partner = &solver->partners.items[tie->partner];
        if (tie->mass == 0)
            continue;
        BrnDVec3 impulse = brn_d3_scale(brn_d3_sub(soft->at[tie->particle], tie->goal), tie->mass / tick.dt);
        brn_partner_push(partner, arm_of(partner, tie), impulse, tick.since - tick.dt);
        tie->goal = soft->at[tie->particle];
    }
    for (uint32_t i = 0; i < soft->work->ties.count; i++) {
        BrnTie *tie = &soft->work->ties.items[i];
        if (tie->mass > 0)
            tie->left_at = place_of(&solver->partners.items[tie->partner], tie, tick);
    }
}

void brn_ties_follow(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    for (uint32_t i = 0; i < soft->work->ties.count; i++) {
        BrnTie *tie = &soft->work->ties.items[i];
        if (tie->mass == 0)
            continue;
        BrnDVec3 moved = brn_d3_sub(place_of(&solver->partners.items[tie->partner], tie, tick), tie->left_at);
        tie->goal = brn_d3_add(tie->goal, moved);
        soft->at[tie->particle] =
            brn_d3_step(soft->at[tie->particle], moved, tie->mass * soft->inverse_mass[tie->particle]);
    }
}
