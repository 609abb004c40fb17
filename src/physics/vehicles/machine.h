/* The inside of a vehicle. A wheel's spin is kept as the speed of its rim, so its inertia is a mass. */
#ifndef BRN_PHYSICS_VEHICLES_MACHINE_H
#define BRN_PHYSICS_VEHICLES_MACHINE_H

#include "base/trig.h"
#include "physics/bodies/rigid.h"
#include "physics/bullet/rows.h"

#include <burin/physics/vehicles.h>

enum { BRN_ROW_SPRING, BRN_ROW_STOP, BRN_ROW_ROLL, BRN_ROW_SIDE, BRN_WHEEL_ROWS };
enum { BRN_PART_TIRE, BRN_PART_HUB, BRN_PART_SPOKE, BRN_PART_LINK, BRN_PART_FEELER, BRN_WHEEL_PARTS };

/* What is shown between two steps. */
typedef struct BrnWheelPose {
    double compression, steer;
    double rolled; /* The distance that its rim has gone. */
} BrnWheelPose;

typedef struct BrnWheelCorner {
    BrnWheel wheel;
    BrnWheelPose now, previous;
    double rim_speed;
    BrnBody ground;
    BrnDVec3 point, normal;
    double skid;
    BrnTieRow rows[BRN_WHEEL_ROWS]; /* Their impulses last from step to step. */

    /* These follow from where the wheels are. */
    double share; /* Of the weight, at rest. */
    int axle, partner;
    bool driven, has_hand_brake;
    BrnBulletTie *tie;
    BrnForm *parts[BRN_WHEEL_PARTS];

    /* These last for one step. */
    BrnRigid *under;
    double depth;        /* The compression that the ground asks for, which may be past the travel. */
    double ground_speed; /* Along the way that it rolls. */
    double slip_give;    /* How fast a unit of impulse makes the tyre slip that way, */
    double traction;     /* and the most that it can take. */
    double braking;      /* An impulse at the rim. */
} BrnWheelCorner;

typedef struct BrnMachine {
    BrnThing thing;
    BrnRigid *body;
    BrnVehicleKind kind;
    BrnHandling handling;
    BrnControls controls;
    double steering; /* It follows the control as fast as hands can. */
    int gear;
    double shift_left; /* Seconds. */
    BrnWheelCorner corners[BRN_MAX_WHEELS];
    int count;
    BrnTieRow balance;
    BrnBulletTie *balance_tie;

    double wheelbase, width, pivot_z, middle_x; /* It turns about a point that is level with `pivot_z`. */
    bool is_stepping;
} BrnMachine;

extern const BrnThingKind brn_machine_kind;

static inline double brn_within(double x, double most) { return brn_max(-most, brn_min(x, most)); }
static inline double brn_tangent_of(double angle) { return brn_sine_of(angle) / brn_cosine_of(angle); }
static inline bool brn_is_on_left(const BrnMachine *machine, const BrnWheelCorner *corner) {
    return corner->wheel.at.x > machine->middle_x;
}
/* The most that steering times speed squared can be before tracks slide out of a turn. */
static inline double brn_track_turn_limit(const BrnSimulation *sim, const BrnMachine *machine) {
    return 0.18 * sim->pull * machine->width;
}

/* layout.c. The first is false if a tracked one has no wheels on one side. */
bool brn_machine_lay_out(BrnMachine *machine);
BrnDVec3 brn_fork_of(const BrnWheel *wheel); /* The way that it rises, along the body's axes. */
BrnDVec3 brn_axle_of(const BrnWheel *wheel, double steer);

/* tires.c */
void brn_machine_join(BrnSimulation *sim, BrnThing *thing);
void brn_machine_settle(BrnSimulation *sim, BrnThing *thing);
double brn_machine_speed(const BrnSimulation *sim, const BrnMachine *machine);

/* steering.c */
double brn_machine_lean(const BrnSimulation *sim, const BrnMachine *machine);
double brn_machine_tightest(const BrnSimulation *sim, const BrnMachine *machine, double speed); /* A curvature. */
void brn_machine_steer(const BrnSimulation *sim, BrnMachine *machine, double speed);
void brn_machine_balance(const BrnSimulation *sim, BrnMachine *machine, double speed);

/* drivetrain.c. The first finishes the rolling rows, and the second takes what they did to the wheels. */
void brn_machine_power(const BrnSimulation *sim, BrnMachine *machine, double speed);
void brn_machine_turn_wheels(BrnMachine *machine);
double brn_machine_rpm(const BrnMachine *machine);

/* showing.c */
bool brn_wheel_parts_get(const char *call, BrnSimulation *sim, const BrnWheel *wheel, BrnForm **parts);
BrnMatrix brn_wheel_shown(const BrnSimulation *sim, const BrnMachine *machine, const BrnWheelCorner *corner);
void brn_machine_show(BrnSimulation *sim, BrnThing *thing, const BrnEasel *easel);

#endif
