/* The engine, the gears and the brakes. They change the speed of a wheel's rim, and its rolling row then pulls the body
 * toward that speed, as softly as the wheel's own inertia and the tyre's slip allow. So the two are solved together,
 * and a light wheel is stable at any step. */
#include "physics/vehicles/machine.h"

#include "base/powers.h"

#define IDLE_RPM 1000.0
#define MOST_RPM 6000.0
#define GEAR_SPREAD 3.5 /* First gear's ratio over top's. */
#define SHIFT_SECONDS 0.15
#define ENGINE_DRAG 0.06 /* Of its torque, at its fastest, with the throttle shut. */
#define ROLLING_DRAG 0.012
/* The inertia of all the wheels, and of one track, as shares of the vehicle's mass. */
#define WHEEL_SHARE 0.04
#define TRACK_SHARE 0.08

/* The rim's speed with the engine at its fastest. Reverse is as low as first. */
static double reach_of(const BrnHandling *handling, int gear) {
    int below_top = handling->gears - (gear < 1 ? 1 : gear);
    return handling->top_speed / (below_top ? brn_pow(GEAR_SPREAD, (double)below_top / (handling->gears - 1)) : 1);
}

/* How a side's track follows the engine: the inner one stops at half lock, and runs backward beyond. */
static double track_ratio(const BrnMachine *machine, const BrnWheelCorner *corner) {
    bool inner = brn_is_on_left(machine, corner) == (machine->steering < 0);
    return inner ? 1 - 2 * fabs(machine->steering) : 1;
}

/* The part of its track's inertia that goes with the wheel. */
static double track_mass(const BrnMachine *machine, const BrnWheelCorner *corner) {
    int count = 0;
    for (int i = 0; i < machine->count; i++)
        count += brn_is_on_left(machine, &machine->corners[i]) == brn_is_on_left(machine, corner);
    return TRACK_SHARE * machine->body->mass / count;
}

static double wheel_mass(const BrnMachine *machine) { return WHEEL_SHARE * machine->body->mass / machine->count; }

static double driven_speed(const BrnMachine *machine) {
    double sum = 0, weight = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        double ratio = machine->kind == BRN_VEHICLE_TRACKED ? track_ratio(machine, corner) : corner->driven;
        sum += ratio * corner->rim_speed;
        weight += ratio * ratio;
    }
    return sum / weight;
}

double brn_machine_rpm(const BrnMachine *machine) {
    double rpm = MOST_RPM * fabs(driven_speed(machine)) / reach_of(&machine->handling, machine->gear);
    return brn_max(IDLE_RPM, brn_min(rpm, MOST_RPM));
}

typedef struct Effort {
    double impulse; /* What the engine gives in this step, as an impulse at the rims. */
    double reach;   /* The speed that it cannot turn them past in this gear. Negative in reverse. */
    double drag;    /* What it takes from them, with the throttle shut. */
    double brake;   /* From 0 to 1. */
} Effort;

static void shift_gears(const BrnSimulation *sim, BrnMachine *machine, double throttle, double speed) {
    const BrnHandling *handling = &machine->handling;
    machine->shift_left = brn_max(machine->shift_left - sim->h, 0);
    if (throttle != 0 && (throttle < 0) != (machine->gear < 0))
        machine->gear = throttle < 0 ? -1 : 1;
    if (machine->gear < 0 || machine->shift_left > 0)
        return;
    /* Spinning wheels do not change up. */
    double rim = fabs(driven_speed(machine));
    speed = machine->kind == BRN_VEHICLE_TRACKED ? rim : brn_min(fabs(speed), rim);
    if (machine->gear < handling->gears && speed > 0.88 * reach_of(handling, machine->gear)) {
        machine->gear++;
        /* Tracks that are steering drag so hard that a break in the drive would stall them. */
        machine->shift_left = machine->kind == BRN_VEHICLE_TRACKED ? 0 : SHIFT_SECONDS;
    } else if (machine->gear > 1 && speed < 0.7 * reach_of(handling, machine->gear - 1)) {
        machine->gear--;
    }
}

static Effort effort_of(const BrnSimulation *sim, BrnMachine *machine, double speed) {
    double throttle = machine->controls.throttle, brake = machine->controls.brake;
    if (throttle * speed < 0 && fabs(speed) > 0.5 * sim->meter) {
        brake = brn_max(brake, fabs(throttle));
        throttle = 0;
    }
    shift_gears(sim, machine, throttle, speed);
    double reach = reach_of(&machine->handling, machine->gear), revs = brn_machine_rpm(machine) / MOST_RPM;
    double most = machine->handling.torque * sim->h * (2 * M_PI * MOST_RPM / 60) / reach;
    double curve = 1 - 0.9 * (revs - 0.65) * (revs - 0.65);
    return (Effort){.impulse = machine->shift_left > 0 ? 0 : throttle * curve * most,
                    .reach = machine->gear < 0 ? -reach : reach,
                    .drag = throttle == 0 ? ENGINE_DRAG * most * brn_min(fabs(driven_speed(machine)) / reach, 1) : 0,
                    .brake = brake};
}

/* The speed after an impulse has driven a mass toward the limit, but not past it. */
static double driven_to(double speed, double impulse, double mass, double limit) {
    return impulse > 0 ? brn_max(speed, brn_min(speed + impulse / mass, limit))
                       : brn_min(speed, brn_max(speed + impulse / mass, impulse < 0 ? limit : speed));
}

static double braked(double speed, double by) { return speed - brn_within(speed, by); }

/* Both are impulses at the rim. */
static double brake_of(const BrnSimulation *sim, const BrnMachine *machine, const BrnWheelCorner *corner) {
    const BrnWheel *wheel = &corner->wheel;
    double locking = 2.5 * brn_max(wheel->grip, 1) * corner->share * machine->body->mass * sim->pull;
    return sim->h * (wheel->brake == 0 ? locking : brn_max(wheel->brake, 0) / wheel->radius);
}

static double drag_of(const BrnSimulation *sim, const BrnMachine *machine, const BrnWheelCorner *corner) {
    double weight = corner->share * machine->body->mass * sim->pull * sim->h;
    double hand = corner->has_hand_brake ? machine->controls.hand_brake * 3 * brn_max(corner->wheel.grip, 1) : 0;
    return weight * (ROLLING_DRAG + hand);
}

/* What the ground would give a wheel that was held still. */
static double impulse_if_locked(const BrnMachine *machine, const BrnWheelCorner *corner) {
    double give = corner->slip_give + 1 / (corner->share * machine->body->mass);
    return brn_within(-corner->ground_speed / give, corner->traction);
}

static void roll_at(BrnWheelCorner *corner, double rim_speed, double give, double least, double most) {
    BrnTieRow *row = &corner->rows[BRN_ROW_ROLL];
    if (!corner->under)
        return;
    row->speed += rim_speed;
    row->softness = corner->slip_give + give;
    row->least = brn_within(least, corner->traction);
    row->most = brn_within(most, corner->traction);
    row->impulse = brn_max(row->least, brn_min(row->impulse, row->most));
}

static void power_wheels(const BrnSimulation *sim, BrnMachine *machine, Effort effort, double speed) {
    double mass = wheel_mass(machine), driven = 0;
    bool aided = !machine->handling.unaided;
    for (int i = 0; i < machine->count; i++)
        driven += machine->corners[i].driven;
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        double brake = effort.brake * brake_of(sim, machine, corner);
        if (aided && corner->under && fabs(corner->ground_speed) > 1.5 * sim->meter)
            brake = brn_min(brake, 0.85 * corner->traction);
        corner->braking = brake + drag_of(sim, machine, corner);
        if (corner->driven) {
            /* The limits are on the speed that the rim is left with, once the ground has taken its part. */
            double sign = effort.reach < 0 ? -1 : 1, give = 1 / mass, limit = fabs(effort.reach);
            double usable = 0.8 * corner->traction, rolling = sign * (corner->under ? corner->ground_speed : speed);
            limit += give * brn_max(brn_min(sign * corner->rows[BRN_ROW_ROLL].impulse, 0.5 * corner->traction), 0) *
                     (rolling < 0.98 * limit);
            if (aided)
                limit = brn_min(limit, brn_max(rolling, 0) +
                                           (corner->under ? usable * (give + corner->slip_give) : 2 * sim->meter));
            corner->rim_speed = driven_to(corner->rim_speed, effort.impulse / driven, mass, sign * limit);
            corner->braking += aided ? brn_min(effort.drag / driven, 0.3 * corner->traction) : effort.drag / driven;
        }
        double momentum = mass * corner->rim_speed, left = momentum - impulse_if_locked(machine, corner);
        if (fabs(left) <= corner->braking)
            roll_at(corner, 0, 0, momentum - corner->braking, momentum + corner->braking);
        else
            roll_at(corner, (momentum - brn_within(left, corner->braking)) / mass, 1 / mass, -INFINITY, INFINITY);
    }
}

/* The tracks are geared together, so they have one speed between them. */
typedef struct Tracks {
    double mass, momentum; /* The second is what is left once the ground has taken its part. */
} Tracks;

static Tracks tracks_of(const BrnMachine *machine) {
    Tracks tracks = {0};
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        double ratio = track_ratio(machine, corner), mass = track_mass(machine, corner);
        tracks.mass += ratio * ratio * mass;
        tracks.momentum += ratio * (mass * corner->rim_speed - corner->rows[BRN_ROW_ROLL].impulse);
    }
    return tracks;
}

/* A row cannot reach the other wheels of its track, so each is told the speed that the tracks would end with if the
 * ground took what it last did, and answers for any change with its own part of their inertia. */
static void power_tracks(const BrnSimulation *sim, BrnMachine *machine, Effort effort) {
    double braking = effort.drag, if_locked = 0;
    for (int i = 0; i < machine->count; i++) {
        const BrnWheelCorner *corner = &machine->corners[i];
        braking += effort.brake * brake_of(sim, machine, corner) + drag_of(sim, machine, corner);
        if_locked += track_ratio(machine, corner) *
                     (track_mass(machine, corner) * corner->rim_speed - impulse_if_locked(machine, corner));
    }
    Tracks tracks = tracks_of(machine);
    double coasting = tracks.momentum / tracks.mass;
    double limit = brn_within(effort.reach, machine->handling.top_speed * (1 - 0.8 * fabs(machine->controls.steer)));
    if (!machine->handling.unaided) {
        /* They run only a little faster than the ground lets them, or than the turn allows. */
        double sum = 0, weight = 0, sign = effort.reach < 0 ? -1 : 1;
        for (int i = 0; i < machine->count; i++) {
            const BrnWheelCorner *corner = &machine->corners[i];
            double ratio = corner->under ? track_ratio(machine, corner) : 0;
            sum += ratio * corner->ground_speed;
            weight += ratio * ratio;
        }
        if (machine->controls.steer != 0)
            limit = brn_within(limit, 1.2 * sqrt(brn_track_turn_limit(sim, machine) / fabs(machine->controls.steer)));
        if (weight > 0)
            limit = brn_within(limit, 1.1 * brn_max(sign * sum / weight, 0) + 1.5 * sim->meter);
    }
    double powered = driven_to(coasting, effort.impulse, tracks.mass, limit);
    double added = (powered - coasting) * tracks.mass, ending = braked(powered, braking / tracks.mass);
    bool locked = fabs(if_locked + added) <= braking;
    for (int i = 0; i < machine->count; i++) {
        BrnWheelCorner *corner = &machine->corners[i];
        double ratio = track_ratio(machine, corner), mass = track_mass(machine, corner);
        double held = corner->share * braking;
        corner->rim_speed += ratio * (powered - coasting);
        corner->braking = held;
        if (locked)
            roll_at(corner, 0, 0, mass * corner->rim_speed - held, mass * corner->rim_speed + held);
        else
            roll_at(corner, ratio * ending + corner->rows[BRN_ROW_ROLL].impulse / mass, 1 / mass, -INFINITY, INFINITY);
    }
}

void brn_machine_power(const BrnSimulation *sim, BrnMachine *machine, double speed) {
    Effort effort = effort_of(sim, machine, speed);
    if (machine->kind == BRN_VEHICLE_TRACKED)
        power_tracks(sim, machine, effort);
    else
        power_wheels(sim, machine, effort, speed);
}

void brn_machine_turn_wheels(BrnMachine *machine) {
    if (machine->kind != BRN_VEHICLE_TRACKED) {
        double mass = wheel_mass(machine);
        for (int i = 0; i < machine->count; i++) {
            BrnWheelCorner *corner = &machine->corners[i];
            corner->rim_speed =
                braked(corner->rim_speed - corner->rows[BRN_ROW_ROLL].impulse / mass, corner->braking / mass);
        }
        return;
    }
    Tracks tracks = tracks_of(machine);
    double braking = 0;
    for (int i = 0; i < machine->count; i++)
        braking += machine->corners[i].braking;
    for (int i = 0; i < machine->count; i++)
        machine->corners[i].rim_speed =
            track_ratio(machine, &machine->corners[i]) * braked(tracks.momentum, braking) / tracks.mass;
}
