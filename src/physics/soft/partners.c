/* Bullet has taken its step by now. A rigid body near a soft one takes it again, substep by substep, as a partner: it
 * follows Bullet's path, plus whatever impulses add. Each impulse is equal and opposite, so momentum is kept.
 *
 * Bullet's contacts are solved again for the added motion alone. Without that, a heavy blob would push a light plank
 * into the floor for a whole step before the floor could answer. Jointed bodies are in mechanisms.c. */
#include "physics/soft/mechanisms.h"

static uint32_t known_partner(const BrnSoftSolver *solver, const BrnRigid *body) {
    uint32_t slot = body->matter.thing.slot;
    return (slot < solver->partner_of.count ? solver->partner_of.items[slot] : 0) - 1;
}

BrnMatrix brn_partner_inverse_inertia(const BrnRigid *body) {
    return (BrnMatrix){.x = brn_rigid_spin_from(body, (BrnDVec3){1, 0, 0}),
                       .y = brn_rigid_spin_from(body, (BrnDVec3){0, 1, 0}),
                       .z = brn_rigid_spin_from(body, (BrnDVec3){0, 0, 1})};
}

static BrnSoftPartner partner_for(const BrnSoftSolver *solver, BrnRigid *body) {
    const BrnMatrix *from = &body->previous, *to = &body->now.frame;
    BrnSoftPartner partner = {.body = body, .yields = body->mobility == BRN_BODY_DYNAMIC};
    BrnMatrix frame = *to, unmass = brn_frame_inverse(&body->form->mass_frame);
    if (body->mobility != BRN_BODY_STATIC) {
        partner.own_velocity = brn_d3_scale(brn_d3_sub(to->translation, from->translation), 1 / solver->sim->h);
        partner.own_spin = brn_d3_scale(brn_frame_turn_to(from, to), 1 / solver->sim->h);
        frame = solver->share > 0 ? brn_frame_blend(from, to, solver->share) : *from;
    }
    partner.moves = partner.yields || !brn_d3_is_zero(partner.own_velocity) || brn_d3_squared(partner.own_spin) > 1e-20;
    partner.velocity = partner.own_velocity;
    partner.spin = partner.own_spin;
    partner.center = frame.translation;
    partner.origin = brn_matrix_multiply(&frame, &unmass);
    if (partner.yields)
        partner.inverse_inertia = brn_partner_inverse_inertia(body);
    return partner;
}

uint32_t brn_partner_of(BrnSoftSolver *solver, BrnRigid *body) {
    uint32_t known = known_partner(solver, body), slot = body->matter.thing.slot;
    if (known != BRN_NO_PARTNER)
        return known;
    while (solver->partner_of.count <= slot && BRN_RESERVE(solver->partner_of, 1))
        BRN_PUSH(solver->partner_of, 0);
    if (solver->partner_of.count <= slot || !BRN_RESERVE(solver->partners, 1)) {
        solver->starved = true;
        return BRN_NO_PARTNER;
    }
    BRN_PUSH(solver->partners, partner_for(solver, body));
    solver->partner_of.items[slot] = solver->partners.count;
    return solver->partners.count - 1;
}

static void keep_contact(void *context, const BrnBulletSupport *contact) {
    BrnSoftSolver *solver = context;
    BRN_PUSH(solver->contacts, *contact);
}

static bool is_in_ring(const BrnSoftSolver *solver, const BrnRigid *body, int ring) {
    uint32_t known = known_partner(solver, body);
    return known != BRN_NO_PARTNER && solver->partners.items[known].ring == ring;
}

static BrnDVec3 own_velocity_at(const BrnSoftPartner *partner, BrnDVec3 arm) {
    return brn_d3_add(partner->own_velocity, brn_d3_cross(partner->own_spin, arm));
}

static void add_support(BrnSoftSolver *solver, const BrnBulletSupport *contact, int ring) {
    uint32_t first = brn_partner_of(solver, contact->a), second = brn_partner_of(solver, contact->b);
    if (first == BRN_NO_PARTNER || second == BRN_NO_PARTNER)
        return;
    BrnSoftPartner *a = &solver->partners.items[first], *b = &solver->partners.items[second];
    a->ring = a->yields && !a->ring ? ring + 1 : a->ring;
    b->ring = b->yields && !b->ring ? ring + 1 : b->ring;
    double h = solver->sim->h, part = solver->dt / h;
    BrnSupport support = {.a = first,
                          .b = second,
                          .arm_a = brn_d3_sub(contact->point, a->center),
                          .arm_b = brn_d3_sub(contact->point, b->center),
                          .normal = contact->normal,
                          .friction = contact->friction,
                          .pressed = contact->pressed * part,
                          .rubbed = contact->rubbed * part};
    BrnDVec3 parting = brn_d3_sub(own_velocity_at(a, support.arm_a), own_velocity_at(b, support.arm_b));
    support.slack = brn_max(contact->gap + brn_d3_dot(parting, support.normal) * h, 0);
    BRN_PUSH(solver->supports, support);
}

static void find_supports(BrnSoftSolver *solver) {
    for (int ring = 1; ring <= BRN_SUPPORT_RINGS; ring++)
        for (uint32_t i = 0; i < solver->contacts.count; i++) {
            BrnBulletSupport *contact = &solver->contacts.items[i];
            if (contact->a && (is_in_ring(solver, contact->a, ring) || is_in_ring(solver, contact->b, ring))) {
                add_support(solver, contact, ring);
                contact->a = NULL;
            }
        }
    solver->starved |= solver->contacts.failed || solver->supports.failed;
}

/* Bullet gives a step's gravity all at its start. A body that only soft ones hold up would then have to end each step
 * moving upward to stay in place, so its gravity is spread over the substeps as theirs is. */
static void spread_gravity(BrnSoftSolver *solver) {
    BrnSoftPartner *partners = solver->partners.items;
    for (uint32_t i = 0; i < solver->partners.count; i++)
        partners[i].grounded |= !partners[i].yields || partners[i].ring != 1 || !partners[i].body->now.awake ||
                                partners[i].body->matter.thing.needed_by.count;
    for (int round = 0; round < BRN_SUPPORT_RINGS; round++)
        for (uint32_t i = 0; i < solver->supports.count; i++) {
            BrnSoftPartner *a = &partners[solver->supports.items[i].a], *b = &partners[solver->supports.items[i].b];
            a->grounded = b->grounded = a->grounded || b->grounded;
        }
    for (uint32_t i = 0; i < solver->partners.count; i++) {
        BrnSoftPartner *partner = &partners[i];
        if (partner->grounded)
            continue;
        const BrnRigid *body = partner->body;
        partner->fall = brn_d3_times(
            brn_d3_scale(solver->sim->desc.gravity, (1 - body->matter.traits.lift) * body->mass), body->inverse_mass);
        partner->velocity = partner->own_velocity = brn_d3_step(partner->velocity, partner->fall, -solver->sim->h);
    }
}

static void mark_loaded(BrnSoftSolver *solver) {
    BrnSoftPartner *partners = solver->partners.items;
    for (uint32_t i = 0; i < solver->softs.count; i++) {
        const BrnSoftWork *work = solver->softs.items[i]->work;
        for (uint32_t k = 0; k < work->ties.count; k++)
            partners[work->ties.items[k].partner].loaded = true;
        for (uint32_t k = 0; k < work->neighbors.count; k++) {
            BrnSoftPartner *partner = &partners[work->neighbors.items[k].partner];
            partner->loaded |= work->neighbors.items[k].touched && partner->ring == 1;
        }
    }
    for (int round = 0; round < BRN_SUPPORT_RINGS; round++)
        for (uint32_t i = 0; i < solver->supports.count; i++) {
            BrnSoftPartner *a = &partners[solver->supports.items[i].a], *b = &partners[solver->supports.items[i].b];
            if (a->yields && b->yields && solver->supports.items[i].pressed > 0)
                a->loaded = b->loaded = a->loaded || b->loaded;
        }
}

void brn_partners_begin(BrnSoftSolver *solver) {
    BRN_EMPTY(solver->supports);
    BRN_EMPTY(solver->contacts);
    bool any = false;
    for (uint32_t i = 0; i < solver->partners.count; i++)
        any |= solver->partners.items[i].ring == 1;
    if (any) {
        brn_bullet_supports(solver->sim->bullet, keep_contact, solver);
        find_supports(solver);
        mark_loaded(solver);
        if (brn_mechanisms_gather(solver))
            find_supports(solver);
        spread_gravity(solver);
    }
}

void brn_partners_fall(BrnSoftSolver *solver) {
    for (uint32_t i = 0; i < solver->partners.count; i++) {
        BrnSoftPartner *partner = &solver->partners.items[i];
        partner->velocity = brn_d3_step(partner->velocity, partner->fall, solver->dt);
        partner->own_velocity = brn_d3_step(partner->own_velocity, partner->fall, solver->dt);
    }
}

static BrnDVec3 added_travel(const BrnSoftPartner *partner, BrnDVec3 arm, double dt) {
    return brn_d3_step(brn_partner_travel(partner, arm, dt), own_velocity_at(partner, arm), -dt);
}

static double support_opening(const BrnSoftSolver *solver, const BrnSupport *support) {
    const BrnSoftPartner *a = &solver->partners.items[support->a], *b = &solver->partners.items[support->b];
    return brn_d3_dot(support->normal, brn_d3_sub(added_travel(a, support->arm_a, solver->dt),
                                                  added_travel(b, support->arm_b, solver->dt)));
}

static double support_give(const BrnSoftPartner *a, const BrnSoftPartner *b, const BrnSupport *support,
                           BrnDVec3 along) {
    return brn_partner_give(a, support->arm_a, along) + brn_partner_give(b, support->arm_b, along);
}

static void push_support(BrnSoftPartner *a, BrnSoftPartner *b, const BrnSupport *support, BrnDVec3 impulse) {
    brn_partner_push(a, support->arm_a, impulse, 0);
    brn_partner_push(b, support->arm_b, brn_d3_negated(impulse), 0);
}

/* It may take back what Bullet pressed, as when a rope bears part of a crate's weight. */
static void solve_support(BrnSoftSolver *solver, const BrnSupport *support) {
    BrnSoftPartner *a = &solver->partners.items[support->a], *b = &solver->partners.items[support->b];
    if (!a->pushed && !b->pushed)
        return;
    double dt = solver->dt, give = support_give(a, b, support, support->normal);
    if (!(give > 0))
        return;
    double press = brn_max(-(support->slack + support_opening(solver, support)) / (give * dt), -support->pressed);
    if (press == 0 && support->pressed == 0)
        return;
    push_support(a, b, support, brn_d3_scale(support->normal, press));
    BrnDVec3 slide = brn_d3_sub(brn_partner_velocity(a, support->arm_a), brn_partner_velocity(b, support->arm_b));
    slide = brn_d3_step(slide, support->normal, -brn_d3_dot(slide, support->normal));
    double speed = brn_d3_length(slide), most = support->friction * (support->pressed + press) - support->rubbed;
    BrnDVec3 along = brn_d3_unit(slide);
    give = support_give(a, b, support, along);
    if (most > 0 && give > 0)
        push_support(a, b, support, brn_d3_scale(along, -brn_min(speed / give, most)));
}

void brn_partners_move(BrnSoftSolver *solver) {
    if (brn_mechanisms_gather(solver))
        find_supports(solver);
    brn_mechanisms_solve(solver);
    for (uint32_t i = 0; i < solver->supports.count; i++)
        solve_support(solver, &solver->supports.items[i]);
    brn_mechanisms_settle(solver);
    for (uint32_t i = 0; i < solver->supports.count; i++)
        solver->supports.items[i].slack += support_opening(solver, &solver->supports.items[i]);
    for (uint32_t i = 0; i < solver->partners.count; i++) {
        BrnSoftPartner *partner = &solver->partners.items[i];
        if (!partner->moves)
            continue;
        BrnDVec3 turn = brn_d3_step(partner->turn, partner->spin, solver->dt);
        BrnDVec3 offset = brn_d3_sub(partner->origin.translation, partner->center);
        partner->center = brn_d3_add(partner->center, brn_d3_step(partner->shift, partner->velocity, solver->dt));
        if (!brn_d3_is_zero(turn)) {
            /* The tangent's series is close enough for a substep's turn. */
            BrnQuat by = brn_quat_unit((BrnQuat){brn_d3_scale(turn, 0.5 + brn_d3_squared(turn) / 24), 1});
            const BrnMatrix *was = &partner->origin;
            partner->origin = (BrnMatrix){
                .x = brn_quat_apply(by, was->x), .y = brn_quat_apply(by, was->y), .z = brn_quat_apply(by, was->z)};
            offset = brn_quat_apply(by, offset);
        }
        partner->origin.translation = brn_d3_add(partner->center, offset);
        partner->shift = partner->turn = (BrnDVec3){0};
    }
}

void brn_partners_end(BrnSoftSolver *solver) {
    brn_mechanisms_end(solver);
    for (uint32_t i = 0; i < solver->partners.count; i++) {
        const BrnSoftPartner *partner = &solver->partners.items[i];
        BrnRigid *body = partner->body;
        solver->partner_of.items[body->matter.thing.slot] = 0;
        double size = brn_d3_length(partner->velocity) + brn_d3_length(partner->spin) + brn_d3_length(partner->center);
        if (!partner->pushed || !(size < BRN_MOST_AMOUNT))
            continue;
        BrnMatrix frame = brn_matrix_multiply(&partner->origin, &body->form->mass_frame);
        body->now.frame = brn_frame_of_quat(partner->center, brn_quat_of_frame(&frame));
        body->now.velocity = brn_d3_add(body->now.velocity, brn_d3_sub(partner->velocity, partner->own_velocity));
        body->now.spin = brn_d3_add(body->now.spin, brn_d3_sub(partner->spin, partner->own_spin));
        brn_rigid_wake(body);
        brn_rigid_changed(body);
    }
    BRN_EMPTY(solver->partners);
}
