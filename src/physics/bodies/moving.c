#include "physics/bodies/moving.h"

#include "physics/world/touches.h"

/* Beyond these, sums in Bullet's trees could overflow. */
#define MOST_SPEED 1e18
#define FURTHEST 1e18

static bool may_touch(void *context, void *first, void *second) {
    const BrnRigid *a = first, *b = second;
    if (a->matter.is_sensor || b->matter.is_sensor) {
        const BrnRigid *other = a->matter.is_sensor ? b : a;
        if (other->matter.is_sensor || other->mobility == BRN_BODY_STATIC)
            return false;
    } else if (a->mobility != BRN_BODY_DYNAMIC && b->mobility != BRN_BODY_DYNAMIC) {
        return false;
    }
    return brn_may_touch(context, &a->matter, &b->matter);
}

static void touch(void *context, void *a, void *b, const BrnDVec3 *point, const BrnDVec3 *normal, double speed) {
    BrnRigid *first = a, *second = b;
    brn_note_touch(context, &first->matter, &second->matter, *point, *normal, speed);
    if (first->rolling > 0 && !second->matter.is_sensor)
        first->is_rolling = true;
    if (second->rolling > 0 && !first->matter.is_sensor)
        second->is_rolling = true;
}

BrnBulletListener brn_rigids_listener(BrnSimulation *sim) { return (BrnBulletListener){sim, may_touch, touch}; }

/* A torque of its weight, at that share of its reach. Bullet's own is capped at an impulse that ignores the mass. */
static void resist_rolling(const BrnSimulation *sim, BrnRigid *body) {
    body->is_rolling = false;
    BrnDVec3 axis = brn_d3_unit(body->now.spin);
    double give = brn_d3_dot(axis, brn_rigid_spin_from(body, axis));
    double most = body->rolling * body->form->reach * body->mass * sim->pull * sim->h;
    if (give > 0)
        brn_rigid_push(body, (BrnDVec3){0}, brn_d3_scale(axis, -brn_min(most, brn_d3_length(body->now.spin) / give)));
}

static bool is_sound(const BrnRigidState *state) {
    return brn_d3_dot(state->velocity, state->velocity) + brn_d3_dot(state->spin, state->spin) <
               MOST_SPEED * MOST_SPEED &&
           brn_d3_dot(state->frame.translation, state->frame.translation) + fabs(state->frame.x.x) <
               FURTHEST * FURTHEST;
}

bool brn_rigids_step(const char *call, BrnSimulation *sim) {
    brn_grip_pull(sim);
    brn_touches_keep_resting(sim);
    if (!BRN_HAD_MEMORY_IN(call, brn_bullet_step(sim->bullet, sim->h, sim->desc.iterations)))
        return false;
    bool sound = true, any_fast = false;
    for (uint32_t i = 0; i < sim->things.count; i++) {
        BrnRigid *body = brn_as_rigid(sim->things.items[i]);
        if (!body || body->mobility == BRN_BODY_STATIC)
            continue;
        body->previous = body->now.frame;
        if (body->mobility == BRN_BODY_KINEMATIC)
            brn_journey_move(sim, body);
        else
            brn_bullet_get(body->bullet, &body->now);
        if (body->is_rolling)
            resist_rolling(sim, body);
        if (!is_sound(&body->now)) {
            body->now = (BrnRigidState){.frame = body->previous, .awake = true};
            brn_rigid_changed(body);
            sound = false;
        }
        any_fast |= brn_rigid_moved_fast(sim, body);
    }
    for (uint32_t i = 0; any_fast && i < sim->things.count; i++) {
        BrnRigid *body = brn_as_rigid(sim->things.items[i]);
        if (body && brn_rigid_moved_fast(sim, body))
            brn_rigid_check_path(sim, body);
    }
    return BRN_NEED_IN(call, sound, "a body's motion overflowed, so it was stopped; use smaller forces");
}
