/* Bullet's step knows nothing of what soft bodies will put on a joint. So a mechanism that they load takes the step
 * again from its start, and its joints are written and solved in every substep. Of Bullet's step it keeps only what the
 * joints did not do: gravity, drag, contacts, tyres and the hand, spread evenly. Locks, limits, springs and motors thus
 * bear a rope's load as they would a rigid one, and report it.
 *
 * Solving Bullet's own rows again would be cheaper, but they point as they did when the step began, and a force that
 * lags feeds a swing. */
#include "physics/soft/mechanisms.h"

#include "physics/joints/substeps.h"

enum { MOST_PASSES = 4 };

typedef struct Member {
    uint32_t partner;
    BrnLever gain;        /* Of speed in a substep, from all but its joints. */
    BrnLever drift;       /* Bullet moved it this much faster than its speed, to undo overlaps. */
    BrnLever speed;       /* At the end of the last substep. */
    BrnRigidState stored; /* Its `now`, while joints look at that. */
} Member;

typedef struct BrnSoftMechanisms {
    BRN_ARRAY(Member) members; /* With the bodies that hold them and do not yield. */
    BRN_ARRAY(BrnLinkSubsteps) links;
    BRN_ARRAY(BrnMover) movers; /* One for each member. */
    BRN_ARRAY(BrnTieTask) tasks;
    BrnTieSolver *rows;
    bool solving;
} BrnSoftMechanisms;

static BrnLever speed_of(const BrnSoftPartner *partner) { return (BrnLever){partner->velocity, partner->spin}; }

static void set_speed(BrnSoftPartner *partner, BrnLever speed) {
    partner->velocity = speed.shift, partner->spin = speed.turn;
}

static BrnSoftPartner *partner_in(const BrnSoftSolver *solver, uint32_t member) {
    return &solver->partners.items[solver->mechanisms->members.items[member].partner];
}

/* Gathering */

/* -1 if there is no body, or memory ran out. */
static int member_of(BrnSoftSolver *solver, BrnRigid *body) {
    BrnSoftMechanisms *all = solver->mechanisms;
    uint32_t index = body ? brn_partner_of(solver, body) : BRN_NO_PARTNER;
    if (index == BRN_NO_PARTNER)
        return -1;
    BrnSoftPartner *partner = &solver->partners.items[index];
    if (!partner->member && BRN_RESERVE(all->members, 1)) {
        BRN_PUSH(all->members, (Member){.partner = index});
        partner->member = all->members.count;
    }
    return (int)partner->member - 1;
}

/* With the gears that it drives. */
static void add_link(BrnSoftSolver *solver, BrnThing *thing) {
    BrnSoftMechanisms *all = solver->mechanisms;
    if (!BRN_RESERVE(all->links, 1) || !brn_link_enter_substeps(thing, &all->links.items[all->links.count]))
        return;
    const BrnLinkSubsteps *steps = &all->links.items[all->links.count++];
    for (int end = 0; end < BRN_TIE_ENDS; end++)
        member_of(solver, steps->bodies[end]);
    for (uint32_t i = 0; i < thing->needed_by.count; i++)
        add_link(solver, thing->needed_by.items[i]);
}

static int by_age(const void *a, const void *b) {
    uint32_t first = ((const BrnLinkSubsteps *)a)->link->thing.generation;
    uint32_t second = ((const BrnLinkSubsteps *)b)->link->thing.generation;
    return (first > second) - (first < second);
}

/* Takes what the joint gave in Bullet's step off its bodies' gains, and notes how fast they began. */
static void undo_link(BrnSoftSolver *solver, BrnLinkSubsteps *steps) {
    for (int end = 0; end < BRN_TIE_ENDS; end++) {
        int index = member_of(solver, steps->bodies[end]);
        if (index < 0 || !partner_in(solver, (uint32_t)index)->yields)
            continue;
        Member *member = &solver->mechanisms->members.items[index];
        BrnRigid before = {.now.frame = steps->bodies[end]->previous,
                           .inverse_inertia = steps->bodies[end]->inverse_inertia,
                           .turn_freedom = steps->bodies[end]->turn_freedom};
        BrnLever gave = brn_link_gave(steps->link, end);
        gave = (BrnLever){brn_d3_times(gave.shift, steps->bodies[end]->inverse_mass),
                          brn_rigid_spin_from(&before, gave.turn)};
        brn_lever_step(&member->gain, &gave, -1);
        if (end < 2)
            member->speed = steps->link->speeds[end == 0 ? BRN_BODY_END : BRN_BASE_END];
    }
    brn_link_begin_substeps(steps, solver->share, solver->dt / solver->sim->h);
}

/* It keeps whatever has pushed it so far. */
static void rewind_member(const BrnSoftSolver *solver, Member *member, int ring) {
    BrnSoftPartner *partner = &solver->partners.items[member->partner];
    if (!partner->yields) {
        member->speed = speed_of(partner);
        return;
    }
    BrnLever last = {partner->body->now.velocity, partner->body->now.spin}, change = last;
    BrnLever own = {partner->own_velocity, partner->own_spin}, speed = speed_of(partner);
    brn_lever_step(&change, &member->speed, -1);
    brn_lever_step(&member->gain, &change, 1);
    member->gain = brn_lever_scale(&member->gain, solver->dt / solver->sim->h);
    member->drift = own;
    brn_lever_step(&member->drift, &last, -1);
    brn_lever_step(&member->speed, &change, solver->share);
    brn_lever_step(&speed, &own, -1);
    brn_lever_step(&speed, &member->speed, 1);
    set_speed(partner, speed);
    partner->pushed = true;
    partner->ring = partner->ring && partner->ring < ring ? partner->ring : ring;
}

static void gather_from(BrnSoftSolver *solver, BrnRigid *seed, int ring) {
    BrnSoftMechanisms *all = solver->mechanisms;
    uint32_t first_member = all->members.count, first_link = all->links.count;
    member_of(solver, seed);
    for (uint32_t i = first_member; i < all->members.count; i++) {
        const BrnThingList *joints = &partner_in(solver, i)->body->matter.thing.needed_by;
        for (uint32_t k = 0; partner_in(solver, i)->yields && k < joints->count; k++)
            add_link(solver, joints->items[k]);
    }
    if (all->links.count > first_link)
        qsort(all->links.items + first_link, all->links.count - first_link, sizeof *all->links.items, by_age);
    for (uint32_t i = first_link; i < all->links.count; i++)
        undo_link(solver, &all->links.items[i]);
    for (uint32_t i = first_member; i < all->members.count; i++)
        rewind_member(solver, &all->members.items[i], ring);
    solver->starved |= all->members.failed || all->links.failed;
}

static bool is_jointed(const BrnRigid *body) {
    const BrnThingList *things = &body->matter.thing.needed_by;
    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i]->kind == &brn_joint_kind && !((const BrnLink *)things->items[i])->broken)
            return true;
    return false;
}

static bool is_ready(BrnSoftSolver *solver) {
    if (!solver->mechanisms)
        solver->mechanisms = calloc(1, sizeof *solver->mechanisms);
    if (solver->mechanisms && !solver->mechanisms->rows)
        solver->mechanisms->rows = brn_tie_solver_create();
    bool ready = solver->mechanisms && solver->mechanisms->rows;
    solver->starved |= !ready;
    return ready;
}

bool brn_mechanisms_gather(BrnSoftSolver *solver) {
    bool any = false;
    for (uint32_t i = 0; i < solver->partners.count; i++) {
        const BrnSoftPartner *partner = &solver->partners.items[i];
        if ((partner->loaded || partner->pushed) && partner->yields && !partner->member &&
            partner->ring <= BRN_SUPPORT_RINGS && is_jointed(partner->body) && is_ready(solver)) {
            gather_from(solver, partner->body, partner->ring ? partner->ring : 1);
            any = true;
        }
    }
    return any;
}

/* A substep */

/* Joints read their bodies' `now`, so for a moment that is the start of the substep. */
static void pose_member(BrnSoftPartner *partner, Member *member) {
    BrnRigid *body = partner->body;
    member->stored = body->now;
    if (partner->moves) {
        body->now.frame = brn_matrix_multiply(&partner->origin, &body->form->mass_frame);
        body->now.velocity = member->speed.shift, body->now.spin = member->speed.turn;
    }
    if (partner->yields)
        partner->inverse_inertia = brn_partner_inverse_inertia(body);
}

static BrnMover mover_for(const BrnSoftPartner *partner) {
    const BrnMatrix *turns = &partner->inverse_inertia;
    BrnDVec3 loose = partner->body->inverse_inertia;
    return (BrnMover){.inverse_mass = partner->body->inverse_mass,
                      .inverse_inertia = {turns->x, turns->y, turns->z},
                      .loose_mass = partner->yields ? 1 / partner->body->mass : 0,
                      .loose_inertia = brn_max(loose.x, brn_max(loose.y, loose.z))};
}

static BrnTieTask task_for(BrnSoftSolver *solver, const BrnLinkSubsteps *steps) {
    BrnTieTask task = brn_link_substep(solver->sim, steps->link, solver->dt);
    for (int end = 0; end < BRN_TIE_ENDS; end++) {
        int index = member_of(solver, steps->bodies[end]);
        task.movers[end] = index >= 0 && partner_in(solver, (uint32_t)index)->yields ? index : -1;
        if (index >= 0)
            task.speeds[end] = solver->mechanisms->members.items[index].speed;
    }
    return task;
}

static void take_passes(const BrnSoftSolver *solver) {
    BrnSoftMechanisms *all = solver->mechanisms;
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (!brn_tie_solver_pass(all->rows))
            break;
    for (uint32_t i = 0; i < all->members.count; i++)
        set_speed(partner_in(solver, i), all->movers.items[i].speed);
}

void brn_mechanisms_solve(BrnSoftSolver *solver) {
    BrnSoftMechanisms *all = solver->mechanisms;
    if (!all || !all->links.count || solver->starved)
        return;
    BRN_EMPTY(all->movers), BRN_EMPTY(all->tasks);
    for (uint32_t i = 0; i < all->members.count; i++) {
        BrnSoftPartner *partner = partner_in(solver, i);
        Member *member = &all->members.items[i];
        pose_member(partner, member);
        partner->shift = brn_d3_step(partner->shift, member->drift.shift, solver->dt);
        partner->turn = brn_d3_step(partner->turn, member->drift.turn, solver->dt);
        BrnMover mover = mover_for(partner);
        mover.speed = speed_of(partner);
        brn_lever_step(&mover.speed, &member->gain, 1);
        BRN_PUSH(all->movers, mover);
    }
    for (uint32_t i = 0; i < all->links.count; i++)
        BRN_PUSH(all->tasks, task_for(solver, &all->links.items[i]));
    for (uint32_t i = 0; i < all->members.count; i++)
        partner_in(solver, i)->body->now = all->members.items[i].stored;
    all->solving = !all->movers.failed && !all->tasks.failed &&
                   brn_tie_solver_begin(all->rows, all->movers.items, (int)all->movers.count, all->tasks.items,
                                        (int)all->tasks.count);
    solver->starved |= !all->solving;
    if (all->solving)
        take_passes(solver);
}

void brn_mechanisms_settle(BrnSoftSolver *solver) {
    BrnSoftMechanisms *all = solver->mechanisms;
    if (!all || !all->solving)
        return;
    for (uint32_t i = 0; i < all->members.count; i++) {
        const BrnSoftPartner *partner = partner_in(solver, i);
        all->movers.items[i].speed = speed_of(partner);
        all->movers.items[i].shove = (BrnLever){partner->shift, partner->turn};
    }
    if (solver->supports.count)
        take_passes(solver);
    brn_tie_solver_end(all->rows);
    for (uint32_t i = 0; i < all->members.count; i++) {
        BrnSoftPartner *partner = partner_in(solver, i);
        partner->shift = all->movers.items[i].shove.shift, partner->turn = all->movers.items[i].shove.turn;
        all->members.items[i].speed = speed_of(partner);
    }
    for (uint32_t i = 0; i < all->links.count; i++)
        brn_link_end_substep(&all->links.items[i]);
    all->solving = false;
}

void brn_mechanisms_end(BrnSoftSolver *solver) {
    BrnSoftMechanisms *all = solver->mechanisms;
    if (!all)
        return;
    for (uint32_t i = 0; i < all->links.count; i++)
        brn_link_leave_substeps(&all->links.items[i]);
    for (uint32_t i = 0; i < all->members.count; i++) { /* Its speed has no drift in it to take off. */
        BrnSoftPartner *partner = partner_in(solver, i);
        partner->own_velocity = partner->body->now.velocity, partner->own_spin = partner->body->now.spin;
    }
    BRN_EMPTY(all->links), BRN_EMPTY(all->members);
}

void brn_mechanisms_free(BrnSoftSolver *solver) {
    BrnSoftMechanisms *all = solver->mechanisms;
    if (!all)
        return;
    brn_tie_solver_free(all->rows);
    free(all->members.items), free(all->links.items), free(all->movers.items), free(all->tasks.items);
    free(all);
}
