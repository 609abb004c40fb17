/* Extended position-based dynamics (Macklin, Müller and Chentanez 2016), with many small steps and one pass over the
 * constraints in each (Macklin and others, "Small Steps in Physics Simulation", 2019). The substep is about the same at
 * any rate of the world's, so a setting is too. */
#include "physics/soft/solver.h"

#include "base/powers.h"
#include "physics/soft/mechanisms.h"

#define HAND_PACE (2 * M_PI * 3) /* Its spring's radians a second. */
#define HAND_GRAVITIES 12.0      /* The most that it pulls by. */
#define WILD_SPEED 1e5           /* Metres a second, at which a body has blown up. */

static int fineness_of(const BrnSoft *soft) {
    return soft->fineness < 1 || soft->coarse || soft->kind->loose || soft->kind->outlined ? 1
           : soft->fineness < BRN_MOST_FINENESS                                            ? soft->fineness
                                                                                           : BRN_MOST_FINENESS;
}

static BrnTick tick_of(const BrnSoftSolver *solver, const BrnSoft *soft, int part) {
    double dt = soft->coarse ? solver->sim->h : solver->dt / fineness_of(soft);
    return (BrnTick){dt, dt * (part + 1), solver->sim->h * (1 - solver->share) - dt * part};
}

static double share_after(const BrnSoftSolver *solver, BrnTick tick) {
    return brn_min(solver->share + tick.since / solver->sim->h, 1);
}

static void begin(BrnSoftSolver *solver, BrnSoft *soft) {
    BrnSimulation *sim = solver->sim;
    const BrnTraits *traits = &soft->matter.traits;
    BrnTick tick = tick_of(solver, soft, 0);
    for (uint32_t i = 0; i < soft->count; i++)
        soft->previous[i] = soft->before[i] = soft->at[i];
    brn_pins_check(sim, soft);
    if (soft->repinned && soft->kind->repinned)
        soft->kind->repinned(sim, soft);
    soft->repinned = false;
    soft->work->gravity = brn_d3_scale(sim->desc.gravity, 1 - traits->lift);
    soft->work->kept = traits->drag > 0 ? brn_exp(-traits->drag * tick.dt) : 1;
    if (soft->held)
        soft->work->held_mass =
            soft->kind->loose && !soft->links.count ? soft->mass[soft->held - 1] : brn_soft_mass(soft);
    if (soft->kind->begin)
        soft->kind->begin(sim, soft);
    brn_ties_begin(solver, soft);
    if (soft->damping > 0)
        brn_soft_damp(soft, sim->h);
    solver->starved |= !brn_soft_soak(sim, soft);
    solver->finest = fineness_of(soft) > solver->finest ? fineness_of(soft) : solver->finest;
    brn_neighbors_find(solver, soft, tick);
}

/* A critically damped spring, as stiff as the whole body needs, taken implicitly. */
static void pull_by_hand(const BrnSimulation *sim, BrnSoft *soft, double dt) {
    uint32_t held = soft->held - 1;
    BrnDVec3 stretch = brn_d3_sub(brn_d3_add(sim->hand.target, soft->grip), soft->at[held]);
    double weight = soft->work->held_mass * soft->inverse_mass[held], pace = HAND_PACE * dt;
    BrnDVec3 move =
        brn_d3_step(brn_d3_scale(stretch, pace * pace), brn_d3_sub(soft->at[held], soft->before[held]), -2 * pace);
    move = brn_d3_scale(move, weight / (1 + weight * pace * (pace + 2)));
    double length = brn_d3_length(move), most = weight * HAND_GRAVITIES * sim->pull * dt * dt;
    soft->at[held] = brn_d3_step(soft->at[held], move, length > most ? most / length : 1);
}

static void solve_links(BrnSoft *soft, const BrnSoftLinks *links, double dt, bool only_pull) {
    BrnSoft local = {.at = soft->at, .inverse_mass = soft->inverse_mass}; /* No store can then alias its pointers. */
    const BrnSoftLink *items = links->items;
    for (uint32_t i = 0, count = links->count; i < count; i++)
        brn_soft_solve_link(&local, &items[i], 1 / (dt * dt), only_pull);
}

static void move_freely(BrnSoft *soft, double dt) {
    double kept = soft->work->kept;
    BrnDVec3 gain = brn_d3_scale(soft->work->gravity, dt);
    BrnDVec3 *restrict at = soft->at, *restrict before = soft->before, *restrict velocity = soft->velocity;
    for (uint32_t i = 0; i < soft->count; i++) {
        if (soft->inverse_mass[i] > 0)
            velocity[i] = brn_d3_step(gain, velocity[i], kept);
        before[i] = at[i];
        at[i] = brn_d3_step(at[i], velocity[i], dt);
    }
    for (uint32_t i = 0; i < soft->work->buoyed.count; i++) {
        velocity[i] = brn_d3_step(velocity[i], soft->work->buoyed.items[i], dt);
        at[i] = brn_d3_step(at[i], soft->work->buoyed.items[i], dt * dt);
    }
}

static void solve_within(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    double share = share_after(solver, tick);
    move_freely(soft, tick.dt);
    brn_ties_predict(solver, soft, tick);
    if (soft->kind->predict)
        soft->kind->predict(soft, tick.dt, share);
    solve_links(soft, &soft->links, tick.dt, false);
    if (soft->kind->solve)
        soft->kind->solve(soft, tick.dt, share);
    solve_links(soft, &soft->tethers, tick.dt, true);
    if (soft->held)
        pull_by_hand(solver->sim, soft, tick.dt);
    brn_ties_pull(solver, soft, tick);
}

static void solve_without(BrnSoftSolver *solver, BrnSoft *soft, BrnTick tick) {
    brn_ties_follow(solver, soft, tick);
    brn_neighbors_solve(solver, soft, tick);
    brn_ties_pull(solver, soft, tick);
    double per_second = 1 / tick.dt;
    for (uint32_t i = 0; i < soft->count; i++)
        soft->velocity[i] = brn_d3_scale(brn_d3_sub(soft->at[i], soft->before[i]), per_second);
    if (soft->kind->derive)
        soft->kind->derive(soft, tick.dt, share_after(solver, tick));
}

static void rebound(BrnSoftSolver *solver, const BrnRebound *hit) {
    BrnSoftPartner *partners = solver->partners.items;
    BrnDVec3 other =
        hit->other_velocity ? *hit->other_velocity : brn_partner_velocity(&partners[hit->partner], hit->arm);
    double lacking = hit->speed - brn_d3_dot(brn_d3_sub(*hit->velocity, other), hit->normal);
    if (lacking <= 0)
        return;
    BrnDVec3 impulse = brn_d3_scale(hit->normal, lacking / (hit->give + hit->other_give));
    *hit->velocity = brn_d3_step(*hit->velocity, impulse, hit->give);
    if (hit->other_velocity)
        *hit->other_velocity = brn_d3_step(other, impulse, -hit->other_give);
    else
        brn_partner_push(&partners[hit->partner], hit->arm, brn_d3_negated(impulse), solver->dt);
}

/* In order of time, since they may share a rigid body. */
static void solve_later_parts(BrnSoftSolver *solver) {
    for (int round = 1; round < solver->finest; round++)
        for (uint32_t i = 0; i < solver->softs.count; i++) {
            BrnSoft *soft = solver->softs.items[i];
            int parts = fineness_of(soft), part = round * parts / solver->finest;
            if (part == (round - 1) * parts / solver->finest)
                continue;
            solve_within(solver, soft, tick_of(solver, soft, part));
            solve_without(solver, soft, tick_of(solver, soft, part));
        }
}

static bool is_due(const BrnSoftSolver *solver, const BrnSoft *soft) { return !soft->coarse || solver->share == 0; }

static void substep(BrnSoftSolver *solver) {
    BrnSoft **softs = solver->softs.items;
    BRN_EMPTY(solver->rebounds);
    brn_partners_fall(solver);
    for (uint32_t i = 0; i < solver->softs.count; i++)
        if (is_due(solver, softs[i]))
            solve_within(solver, softs[i], tick_of(solver, softs[i], 0));
    brn_pairs_solve(solver);
    for (uint32_t i = 0; i < solver->softs.count; i++)
        if (is_due(solver, softs[i]))
            solve_without(solver, softs[i], tick_of(solver, softs[i], 0));
    solve_later_parts(solver);
    for (uint32_t i = 0; i < solver->rebounds.count; i++)
        rebound(solver, &solver->rebounds.items[i]);
    brn_partners_move(solver);
}

static void recover(BrnSoft *soft) {
    for (uint32_t i = 0; i < soft->count; i++) {
        soft->at[i] = soft->previous[i];
        soft->velocity[i] = (BrnDVec3){0};
    }
    if (soft->kind->recover)
        soft->kind->recover(soft);
    brn_problem_set(BRN_BAD_ARGUMENT, "brn_physics_step",
                    "a soft body (%s) went past %g metres a second, and was stopped",
                    soft->matter.traits.name ? soft->matter.traits.name : soft->matter.thing.kind->name, WILD_SPEED);
}

static void end(BrnSoftSolver *solver, BrnSoft *soft) {
    BrnSimulation *sim = solver->sim;
    double wild = WILD_SPEED * sim->meter;
    bool sound = true;
    if (soft->kind->outlined && soft->damping > 0)
        brn_soft_damp_loads(solver, soft);
    brn_neighbors_note(solver, soft);
    for (uint32_t i = 0; i < soft->count; i++)
        sound &= brn_d3_squared(soft->velocity[i]) < wild * wild || soft->inverse_mass[i] == 0;
    if (!sound)
        recover(soft);
    for (uint32_t i = 0; i < soft->pins.count && sim->steps_left <= 1; i++)
        if (!soft->pins.items[i].body.generation)
            soft->at[soft->pins.items[i].particle] = brn_d3_add(soft->pins.items[i].at, soft->pins.items[i].beyond);
    if (soft->kind->end)
        soft->kind->end(sim, soft);
    brn_soft_tire(solver, soft);
}

static void list_bodies(BrnSoftSolver *solver) {
    const BrnThingList *busy = brn_busy_things(solver->sim), *things = &solver->sim->things;
    double far = 0.05 * solver->sim->meter;
    BRN_EMPTY(solver->all);
    BRN_EMPTY(solver->softs);
    BRN_EMPTY(solver->darting);
    for (uint32_t i = 0; i < busy->count; i++)
        if (brn_kind_is_soft(busy->items[i]->kind) && ((BrnSoft *)busy->items[i])->count)
            BRN_PUSH(solver->all, (BrnSoft *)busy->items[i]);
    for (uint32_t i = 0; i < things->count && solver->all.count; i++) {
        BrnRigid *body = brn_as_rigid(things->items[i]);
        if (body && brn_d3_squared(brn_rigid_travel(body)) > far * far)
            BRN_PUSH(solver->darting, body);
    }
    solver->starved = solver->all.failed || solver->darting.failed;
    brn_softs_survey(solver);
    for (uint32_t i = 0; i < solver->all.count; i++)
        if (!brn_soft_sleeps(solver, solver->all.items[i]))
            BRN_PUSH(solver->softs, solver->all.items[i]);
    solver->starved |= solver->softs.failed;
}

void brn_softs_step(BrnSimulation *sim) {
    BrnSoftSolver *solver = sim->softs;
    if (!solver)
        return;
    int substeps = (int)ceil(sim->h * BRN_SUBSTEP_RATE - 1e-9);
    solver->sim = sim;
    solver->dt = sim->h / substeps;
    solver->share = 0;
    solver->finest = 1;
    list_bodies(solver);
    for (uint32_t i = 0; i < solver->softs.count; i++)
        begin(solver, solver->softs.items[i]);
    brn_partners_begin(solver);
    brn_pairs_begin(solver);
    for (int i = 0; i < substeps && solver->softs.count; i++) {
        solver->share = (double)i / substeps;
        substep(solver);
    }
    for (uint32_t i = 0; i < solver->softs.count; i++)
        end(solver, solver->softs.items[i]);
    brn_partners_end(solver);
    (void)BRN_HAD_MEMORY_IN("brn_physics_step", !solver->starved);
}

void brn_softs_free(BrnSimulation *sim) {
    BrnSoftSolver *solver = sim->softs;
    if (!solver)
        return;
    void *arrays[] = {solver->all.items,        solver->softs.items,       solver->found.items,
                      solver->keys.items,       solver->rebounds.items,    solver->partners.items,
                      solver->partner_of.items, solver->darting.items,     solver->contacts.items,
                      solver->supports.items,   solver->grains.items,      solver->runs.items,
                      solver->shores.items,     solver->grain_pairs.items, solver->edge_pairs.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    brn_mechanisms_free(solver);
    brn_box_grid_free(&solver->grain_grid);
    brn_box_grid_free(&solver->shore_grid);
    free(solver);
    sim->softs = NULL;
}
