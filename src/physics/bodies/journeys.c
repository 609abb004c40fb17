/* Kinematic bodies. One that is given a place in each frame is aimed beyond it by as much as the simulation is ahead of
 * the clock. So it keeps an even speed, and does not shake its load, when frames and steps do not line up. */
#include "physics/bodies/moving.h"

/* In frames. A jump within a very short one is not to be carried further than this. */
#define MOST_AHEAD 16

void brn_rigid_head_for(BrnRigid *body, const BrnMatrix *origin) {
    body->journey.asked = brn_matrix_multiply(origin, &body->form->mass_frame);
    body->journey.is_asked = true;
}

static void plan(BrnJourney *journey, double ahead) {
    const BrnMatrix *last = &journey->last_asked, *asked = &journey->asked;
    if (journey->is_asked && journey->was_asked && ahead > 0)
        journey->goal = brn_frame_moved(asked, brn_d3_scale(brn_d3_sub(asked->translation, last->translation), ahead),
                                        brn_d3_scale(brn_frame_turn_to(last, asked), ahead));
    else if (journey->is_asked || journey->was_asked)
        journey->goal = journey->is_asked ? *asked : *last;
    journey->has_goal |= journey->is_asked || journey->was_asked;
    journey->last_asked = journey->asked;
    journey->was_asked = journey->is_asked;
    journey->is_asked = false;
}

static BrnRigid *as_kinematic(BrnThing *thing) {
    BrnRigid *body = brn_as_rigid(thing);
    return body && body->mobility == BRN_BODY_KINEMATIC ? body : NULL;
}

void brn_journeys_plan(BrnSimulation *sim, double seconds) {
    for (uint32_t i = 0; seconds > 0 && i < sim->things.count; i++) {
        BrnRigid *body = as_kinematic(sim->things.items[i]);
        if (body)
            plan(&body->journey, brn_min(sim->lead * sim->h / seconds, MOST_AHEAD));
    }
}

static bool moves(const BrnRigid *body) {
    return !brn_d3_is_zero(body->now.velocity) || !brn_d3_is_zero(body->now.spin);
}

static void aim(const BrnSimulation *sim, BrnRigid *body) {
    BrnJourney *journey = &body->journey;
    if (journey->has_goal) {
        double rate = 1 / (sim->steps_left * sim->h);
        body->now.velocity = brn_d3_scale(brn_d3_sub(journey->goal.translation, body->now.frame.translation), rate);
        body->now.spin = brn_d3_scale(brn_frame_turn_to(&body->now.frame, &journey->goal), rate);
    } else if (journey->stops) {
        body->now.velocity = body->now.spin = (BrnDVec3){0};
    }
    journey->stops = false;
    body->now.awake |= moves(body);
    brn_rigid_changed(body);
}

void brn_journeys_aim(BrnSimulation *sim) {
    for (uint32_t i = 0; i < sim->things.count; i++) {
        BrnRigid *body = as_kinematic(sim->things.items[i]);
        if (body)
            aim(sim, body);
    }
}

void brn_journey_move(const BrnSimulation *sim, BrnRigid *body) {
    BrnJourney *journey = &body->journey;
    bool arrives = journey->has_goal && sim->steps_left == 1;
    body->now.frame = arrives ? journey->goal
                              : brn_frame_moved(&body->now.frame, brn_d3_scale(body->now.velocity, sim->h),
                                                brn_d3_scale(body->now.spin, sim->h));
    journey->has_goal &= !arrives;
    journey->stops = arrives;
    body->now.awake = moves(body);
    brn_rigid_changed(body);
}
