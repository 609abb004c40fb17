/* The hand's hold on a rigid body: a critically damped spring, which can only take energy away from a still hand. */
#include "physics/bodies/moving.h"
#include "physics/bullet/rows.h"

#define HERTZ 3.0
/* Enough to fling a body, but not to drive it through a wall. */
#define MOST_GRAVITIES 100.0

typedef struct BrnGrip {
    BrnRigid *body;
    BrnBulletTie *tie;
    BrnDVec3 local;
    BrnTieRow rows[6];
} BrnGrip;

bool brn_grip_take(BrnSimulation *sim, BrnRigid *body, BrnDVec3 point) {
    BrnGrip *grip = body->mobility == BRN_BODY_DYNAMIC ? calloc(1, sizeof *grip) : NULL;
    if (!grip)
        return false;
    grip->body = body, grip->local = brn_frame_local(&body->now.frame, point);
    grip->tie = brn_bullet_tie(body->bullet, NULL, UINT64_MAX);
    sim->hand.grip = grip;
    if (!grip->tie)
        brn_grip_release(sim);
    return sim->hand.grip;
}

void brn_grip_pull(BrnSimulation *sim) {
    BrnGrip *grip = sim->hand.grip;
    if (!grip)
        return;
    BrnRigid *body = grip->body;
    brn_rigid_wake(body);
    BrnDVec3 point = brn_matrix_point(&body->now.frame, grip->local), stretch = brn_d3_sub(point, sim->hand.target);
    double omega = 2 * M_PI * HERTZ, h = sim->h, stiffness = body->mass * omega * omega;
    double resistance = 2 * body->mass * omega + h * stiffness;
    double most = MOST_GRAVITIES * brn_max(sim->pull, 9.8 * sim->meter) * body->mass * h;
    /* Fingers also slow its swing. */
    double swing_resistance = 2 * body->mass * body->form->reach * body->form->reach;
    int count = 0;
    for (int axis = 0; axis < 3 && body->mobility == BRN_BODY_DYNAMIC; axis++) {
        BrnDVec3 along = brn_with_along((BrnDVec3){0}, axis, 1);
        if (brn_rigid_give(body, point, along) > 0) {
            grip->rows[count] = (BrnTieRow){.a = {along, brn_d3_cross(brn_rigid_arm(body, point), along)},
                                            .speed = -stiffness * brn_along(stretch, axis) / resistance,
                                            .softness = 1 / (h * resistance),
                                            .least = -most,
                                            .most = most};
            count++;
        }
        if (brn_along(body->turn_freedom, axis) > 0)
            grip->rows[count++] = (BrnTieRow){
                .a.turn = along, .softness = 1 / (h * swing_resistance), .least = -INFINITY, .most = INFINITY};
    }
    brn_bullet_tie_rows(grip->tie, grip->rows, count);
}

void brn_grip_release(BrnSimulation *sim) {
    if (sim->hand.grip)
        brn_bullet_untie(sim->hand.grip->tie);
    free(sim->hand.grip);
    sim->hand.grip = NULL;
}
