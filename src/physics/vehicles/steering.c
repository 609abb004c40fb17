/* Steering is a curvature, from which each wheel takes the angle that points its axle at one centre (Ackermann's rule).
 * A two-wheeler's rider leans it to where gravity and the turn together press straight down through the tyres. */
#include "physics/vehicles/machine.h"

#define HAND_SPEED 4.0 /* Full locks in a second. */
#define LEAN_RATE 6.0  /* The error in the lean shrinks by e this many times a second. */

double brn_machine_lean(const BrnSimulation *sim, const BrnMachine *machine) {
    BrnMatrix origin = brn_rigid_origin(machine->body);
    return brn_angle_of(brn_d3_dot(origin.x, sim->up), brn_d3_dot(origin.y, sim->up));
}

static double lever_of(const BrnMachine *machine, const BrnWheel *wheel) {
    return brn_max(fabs(wheel->at.z - machine->pivot_z), wheel->radius);
}

static double full_lock_curvature(const BrnMachine *machine) {
    double most = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheel *wheel = &machine->corners[i].wheel;
        most = brn_max(most, brn_tangent_of(fabs(wheel->steer)) / lever_of(machine, wheel));
    }
    return most;
}

double brn_machine_tightest(const BrnSimulation *sim, const BrnMachine *machine, double speed) {
    double most = full_lock_curvature(machine), squared = brn_max(speed * speed, 1e-6 * sim->meter * sim->meter);
    if (machine->kind == BRN_VEHICLE_TWO_WHEELED && !machine->handling.unbalanced)
        return brn_min(most, sim->pull * brn_tangent_of(machine->handling.lean) / squared);
    if (machine->handling.unaided || machine->controls.hand_brake > 0)
        return most;
    double grip = 0;
    for (int i = 0; i < machine->count; i++)
        grip = brn_max(grip, machine->corners[i].wheel.grip);
    return brn_min(most, 0.85 * brn_max(grip, 0.5) * sim->pull / squared);
}

void brn_machine_steer(const BrnSimulation *sim, BrnMachine *machine, double speed) {
    bool rides = machine->kind == BRN_VEHICLE_TWO_WHEELED;
    double wanted = machine->controls.steer;
    if (machine->kind == BRN_VEHICLE_TRACKED && !machine->handling.unaided && speed != 0)
        wanted = brn_within(wanted, brn_track_turn_limit(sim, machine) / (speed * speed));
    machine->steering += brn_within(wanted - machine->steering, HAND_SPEED * sim->h / (rides ? 2 : 1));
    double most = machine->kind == BRN_VEHICLE_TRACKED ? 0 : full_lock_curvature(machine);
    double share = most > 0 ? machine->steering * brn_machine_tightest(sim, machine, speed) / most : 0;
    double upright = rides ? brn_max(brn_cosine_of(brn_machine_lean(sim, machine)), 0.3) : 1;
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        const BrnWheel *wheel = &corner->wheel;
        double tangent = share * brn_tangent_of(wheel->steer);
        double lever = lever_of(machine, wheel) * (wheel->at.z < machine->pivot_z ? -1 : 1);
        /* A fork that leans back, or over, turns the tyre on the ground by another angle than its own. */
        corner->now.steer = brn_angle_of(tangent * upright / brn_fork_of(wheel).y,
                                         brn_max(1 + (wheel->at.x - machine->middle_x) * tangent / lever, 0.1));
    }
}

void brn_machine_balance(const BrnSimulation *sim, BrnMachine *machine, double speed) {
    const BrnRigid *body = machine->body;
    BrnMatrix origin = brn_rigid_origin(body);
    double height = 0;
    bool down = false;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        height =
            brn_max(height, fabs(body->form->mass_frame.translation.y - corner->wheel.at.y) + corner->wheel.radius);
        down |= corner->under != NULL;
    }
    double curvature = down ? machine->steering * brn_machine_tightest(sim, machine, speed) : 0;
    double error = brn_angle_of(curvature * speed * speed, sim->pull) - brn_machine_lean(sim, machine);
    BrnDVec3 forward = brn_d3_step(origin.z, sim->up, -brn_d3_dot(origin.z, sim->up));
    double most = 3 * body->mass * sim->pull * height * sim->h;
    machine->balance = (BrnTieRow){.a.turn = brn_d3_unit(forward),
                                   .speed = brn_within(error * LEAN_RATE / (1 + LEAN_RATE * sim->h), 2.5),
                                   .least = -most,
                                   .most = most,
                                   .impulse = brn_within(machine->balance.impulse, most)};
    brn_bullet_tie_rows(machine->balance_tie, &machine->balance, 1);
}
