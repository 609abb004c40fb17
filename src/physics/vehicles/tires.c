/* Each wheel that finds ground gives the solver four rows: its spring, its bump stop, and its tyre's grip along and
 * across. A tyre's force grows with its slip over its speed, so a row of grip is a damper whose softness is in
 * proportion to the speed. At rest it is rigid, and nothing creeps. The two share one circle of friction, which shrinks
 * once the tyre slides. */
#include "physics/vehicles/machine.h"

#define PEAK_SLIP 0.08      /* Of the speed, along the tyre or across it: where grip is greatest. */
#define SLIDING_GRIP 0.8    /* The share that is left at three times that. */
#define TRACK_SIDE_GRIP 0.5 /* A track grips less across than along, or it could not turn. */
#define LEAST_UPRIGHT 0.3   /* Ground that faces the fork less than this is a wall. */

static BrnRigid *ground_of(const BrnSimulation *sim, const BrnWheelCorner *corner) {
    BrnThing *thing = brn_thing_at(sim, corner->ground.slot, corner->ground.generation);
    return thing && thing->kind == &brn_rigid_kind ? (BrnRigid *)thing : NULL;
}

double brn_machine_speed(const BrnSimulation *sim, const BrnMachine *machine) {
    BrnDVec3 under = {0};
    int down = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnRigid *ground = ground_of(sim, &machine->corners[i]);
        /* What it is running over is no measure. */
        if (ground && (ground->mobility != BRN_BODY_DYNAMIC || ground->mass > machine->body->mass / 4)) {
            under = brn_d3_add(under, brn_rigid_velocity_at(ground, machine->corners[i].point));
            down++;
        }
    }
    return brn_d3_dot(brn_d3_step(machine->body->now.velocity, under, down ? -1.0 / down : 0),
                      brn_rigid_origin(machine->body).z);
}

typedef struct Feeler {
    const BrnSimulation *sim;
    const BrnRigid *body;
} Feeler;

static bool accepts(void *context, const BrnRigid *body) {
    const Feeler *feeler = context;
    return brn_rigid_is_stopped_by(feeler->sim, feeler->body, body);
}

/* Down the fork from above the top of its travel, with a ball or a ray. */
static bool feel(BrnSimulation *sim, const BrnMachine *machine, BrnWheelCorner *corner, const BrnMatrix *origin,
                 bool swept) {
    const BrnWheel *wheel = &corner->wheel;
    BrnDVec3 fork = brn_matrix_direction(origin, brn_fork_of(wheel)), hub = brn_matrix_point(origin, wheel->at);
    double above = wheel->travel + wheel->radius / 2, below = swept ? 0 : wheel->radius;
    BrnProbe probe = {swept ? corner->parts[BRN_PART_FEELER] : NULL, BRN_MATRIX_IDENTITY, brn_d3_scale(fork, -above)};
    probe.start.translation = brn_d3_step(hub, fork, above);
    /* A ray ends at the bottom of the wheel, which is not on a raked fork's line. */
    probe.travel = brn_d3_step(probe.travel, origin->y, -below);
    BrnStrike strike;
    BrnRigid *ground = brn_rigids_cast(sim, &probe, accepts, &(Feeler){sim, machine->body}, &strike);
    if (!ground || brn_d3_dot(strike.normal, fork) < LEAST_UPRIGHT)
        return false;
    if (swept) {
        corner->depth = above * (1 - strike.share);
        corner->point = strike.point;
    } else {
        BrnDVec3 bottom = brn_d3_step(hub, origin->y, -below);
        corner->depth = brn_d3_dot(brn_d3_sub(strike.point, bottom), strike.normal) / brn_d3_dot(fork, strike.normal);
        corner->point = brn_d3_step(bottom, fork, corner->depth);
    }
    corner->under = ground;
    corner->normal = strike.normal;
    return true;
}

static void find_ground(BrnSimulation *sim, const BrnMachine *machine, BrnWheelCorner *corner,
                        const BrnMatrix *origin) {
    corner->under = NULL;
    if (!(machine->handling.swept && feel(sim, machine, corner, origin, true)) &&
        !feel(sim, machine, corner, origin, false)) {
        corner->point = corner->normal = (BrnDVec3){0};
        corner->depth = corner->skid = corner->traction = 0;
        for (int i = 0; i < BRN_WHEEL_ROWS; i++)
            corner->rows[i] = (BrnTieRow){0};
    }
    corner->ground = brn_body_of(corner->under ? &corner->under->matter : NULL);
    /* A wheel that has lost the ground drops, but not in no time. */
    double dropped = corner->under ? 0 : corner->now.compression - 10 * corner->wheel.travel * sim->h;
    corner->now.compression = brn_clamped(brn_max(corner->depth, dropped), 0, corner->wheel.travel);
}

/* The speed of the body over the ground, that way. A ground that is not dynamic is not in the row. */
static BrnTieRow *aim(const BrnMachine *machine, BrnWheelCorner *corner, int index, BrnDVec3 along) {
    BrnTieRow *row = &corner->rows[index];
    *row = (BrnTieRow){.a = {along, brn_d3_cross(brn_rigid_arm(machine->body, corner->point), along)},
                       .impulse = row->impulse};
    if (corner->under->mobility == BRN_BODY_DYNAMIC)
        row->b = (BrnLever){brn_d3_negated(along), brn_d3_cross(along, brn_rigid_arm(corner->under, corner->point))};
    else
        row->speed = brn_d3_dot(brn_rigid_velocity_at(corner->under, corner->point), along);
    return row;
}

/* Gives the impulse that it is expected to bear in this step. */
static double spring(const BrnSimulation *sim, const BrnMachine *machine, BrnWheelCorner *corner, double upright,
                     double rising) {
    const BrnWheel *wheel = &corner->wheel;
    double mass = corner->share * machine->body->mass, omega = 2 * M_PI * wheel->hertz, h = sim->h;
    double bar = corner->partner < 0 ? 0 : brn_max(machine->handling.anti_roll, 0);
    double other = corner->partner < 0 ? 0 : machine->corners[corner->partner].now.compression;
    double stiffness = mass * omega * omega, damper = 2 * mass * omega * brn_max(wheel->damping, 0);
    double force = stiffness * ((1 + bar) * corner->now.compression - bar * other);
    double resistance = (damper + h * stiffness * (1 + bar)) / upright;
    BrnTieRow *row = aim(machine, corner, BRN_ROW_SPRING, corner->normal);
    row->speed += force / resistance;
    row->softness = 1 / (h * resistance);
    row->most = INFINITY;

    BrnTieRow *stop = aim(machine, corner, BRN_ROW_STOP, corner->normal);
    double room = (wheel->travel - corner->depth) * upright;
    stop->speed -= brn_max(room, 0) / h;
    stop->shove = brn_max(-room, 0) * brn_min(20 * h, 0.5);
    stop->most = INFINITY;
    return brn_max(force - resistance * rising, 0) * h + stop->impulse;
}

static void grip(const BrnSimulation *sim, const BrnMachine *machine, BrnWheelCorner *corner, const BrnMatrix *origin) {
    const BrnWheel *wheel = &corner->wheel;
    BrnDVec3 normal = corner->normal, axle = brn_matrix_direction(origin, brn_axle_of(wheel, corner->now.steer));
    BrnDVec3 forward = brn_d3_unit(brn_d3_cross(axle, normal)), side = brn_d3_cross(normal, forward);
    BrnDVec3 over = brn_d3_sub(brn_rigid_velocity_at(machine->body, corner->point),
                               brn_rigid_velocity_at(corner->under, corner->point));
    double upright = brn_d3_dot(normal, brn_matrix_direction(origin, brn_fork_of(wheel)));
    double load = spring(sim, machine, corner, upright, brn_d3_dot(over, normal));

    bool tracked = machine->kind == BRN_VEHICLE_TRACKED;
    corner->ground_speed = brn_d3_dot(over, forward);
    double peak = PEAK_SLIP * brn_max(fabs(corner->ground_speed), 2 * sim->meter);
    double along = (corner->rim_speed - corner->ground_speed) / peak, across = brn_d3_dot(over, side) / peak;
    corner->skid = sqrt(along * along + across * across);
    double fade = tracked ? 0 : brn_max(0, brn_min((corner->skid - 1) / 2, 1));
    double most =
        load * brn_max(wheel->grip, 0) * sqrt(2 * corner->under->matter.friction) * (1 - (1 - SLIDING_GRIP) * fade);
    along /= brn_max(corner->skid, 1);
    across /= brn_max(corner->skid, 1);
    corner->slip_give = most > 0 ? PEAK_SLIP * fabs(corner->ground_speed) / most : 0;
    corner->traction = most * sqrt(brn_max(1 - across * across, 0.04));

    aim(machine, corner, BRN_ROW_ROLL, forward);
    BrnTieRow *row = aim(machine, corner, BRN_ROW_SIDE, side);
    row->softness = corner->slip_give;
    row->most = most * sqrt(brn_max(1 - along * along, 0.04)) * (tracked ? TRACK_SIDE_GRIP : 1);
    row->least = -row->most;
    row->impulse = brn_within(row->impulse, row->most);
}

static bool is_still_there(const BrnSimulation *sim, const BrnRigid *ground, BrnDVec3 point) {
    BrnMatrix origin = brn_rigid_origin(ground);
    BrnFormGap gap;
    double slack = 0.02 * sim->meter;
    return brn_d3_length(brn_rigid_velocity_at(ground, point)) < slack &&
           brn_form_nearest(ground->form, brn_frame_local(&origin, point), slack, &gap) && gap.distance > -slack;
}

/* Its body is clear of the ground, so Bullet does not wake it when that changes. */
static bool is_disturbed(const BrnSimulation *sim, const BrnMachine *machine) {
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        const BrnRigid *ground = ground_of(sim, corner);
        if (ground ? !is_still_there(sim, ground, corner->point) : corner->ground.generation != 0)
            return true;
    }
    return false;
}

void brn_machine_join(BrnSimulation *sim, BrnThing *thing) {
    BrnMachine *machine = (BrnMachine *)thing;
    BrnRigid *body = machine->body;
    for (int i = 0; i < machine->count; i++)
        machine->corners[i].previous = machine->corners[i].now;
    bool is_driven = machine->controls.throttle != 0 || machine->steering != machine->controls.steer;
    if (body->mobility == BRN_BODY_DYNAMIC && (is_driven || (!body->now.awake && is_disturbed(sim, machine))))
        brn_rigid_wake(body);
    machine->is_stepping = body->mobility == BRN_BODY_DYNAMIC && body->now.awake;
    if (!machine->is_stepping)
        return;

    BrnMatrix origin = brn_rigid_origin(body);
    for (int i = 0; i < machine->count; i++)
        find_ground(sim, machine, &machine->corners[i], &origin);
    double speed = brn_machine_speed(sim, machine);
    brn_machine_steer(sim, machine, speed);
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        if (!corner->under)
            continue;
        grip(sim, machine, corner, &origin);
        if (corner->under->mobility == BRN_BODY_DYNAMIC) {
            if (!corner->under->now.awake)
                brn_rigid_wake(corner->under);
            brn_bullet_retie(corner->tie, corner->under->bullet);
        }
        brn_bullet_tie_rows(corner->tie, corner->rows, BRN_WHEEL_ROWS);
    }
    brn_machine_power(sim, machine, speed);
    if (machine->kind == BRN_VEHICLE_TWO_WHEELED && !machine->handling.unbalanced)
        brn_machine_balance(sim, machine, speed);
}

/* The ties let go, since any ground may be removed before the next step. */
void brn_machine_settle(BrnSimulation *sim, BrnThing *thing) {
    BrnMachine *machine = (BrnMachine *)thing;
    if (!machine->is_stepping)
        return;
    brn_machine_turn_wheels(machine);
    brn_bullet_tie_rows(machine->balance_tie, NULL, 0);
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        corner->rim_speed = machine->body->now.awake ? corner->rim_speed : 0;
        corner->now.rolled += corner->rim_speed * sim->h;
        brn_bullet_tie_rows(corner->tie, NULL, 0);
        if (corner->under && corner->under->mobility == BRN_BODY_DYNAMIC)
            brn_bullet_retie(corner->tie, NULL);
        corner->under = NULL;
    }
}
