/* What the joints' own files share. */
#ifndef BRN_PHYSICS_JOINTS_LINK_H
#define BRN_PHYSICS_JOINTS_LINK_H

#include "physics/joints/joint.h"
#include "physics/joints/levers.h"
#include "physics/joints/rail.h"

enum { BRN_BASE_END, BRN_BODY_END };
enum { BRN_SHIFT_WAYS = 7, BRN_TURN_WAYS = 7 << BRN_ABOUT_X, BRN_ALL_WAYS = BRN_SHIFT_WAYS | BRN_TURN_WAYS };

/* What may change while a joint lives. A limit's missing end is BRN_MOST_AMOUNT away. */
typedef struct BrnLinkTuning {
    BrnJointAxis axes[BRN_JOINT_WAYS];
    double length, swing, swing_across, break_force, break_torque;
    BrnQuat aim;
    BrnMotor aim_motor;
} BrnLinkTuning;

/* The gauges are the six ways, then plain turns about the body's three axes, and then the cone. */
enum { BRN_PLAIN_TURN = BRN_JOINT_WAYS, BRN_CONE_GAUGE = BRN_PLAIN_TURN + 3, BRN_GAUGES = BRN_CONE_GAUGE + 1 };

/* What a row does for its gauge. Snapshots hold these numbers. */
typedef enum BrnRowDuty {
    BRN_DUTY_HOLD,
    BRN_DUTY_LOW,
    BRN_DUTY_HIGH,
    BRN_DUTY_SPRING,
    BRN_DUTY_MOTOR,
    BRN_DUTY_FRICTION,
    BRN_DUTY_STEADY,
    BRN_DUTIES
} BrnRowDuty;

enum { BRN_ROW_SLOTS = BRN_GAUGES * BRN_DUTIES };

struct BrnLink {
    BrnThing thing;
    BrnJointKind kind;
    BrnRigid *ends[2];   /* A gear's are its driver's and its follower's wheels. */
    BrnMatrix frames[2]; /* From each one's origin. A path lies in the base's. */
    BrnMatrix joined;    /* The base's, as it lay in the world at first. */
    BrnLinkTuning tuning;
    bool collide, taut, broken;
    double ratio;
    BrnDVec3 over[2];
    BrnRail rail;
    BrnRiding riding;
    BrnLink *geared[2]; /* The driver and the follower. */

    double wound; /* The latest angle with its whole turns, the distance along a path, or where gears mesh. */
    BrnDVec3 force, torque;
    double effort;
    BrnTieRow *rows;
    uint8_t slots[BRN_ROW_SLOTS]; /* Of each row: its gauge times BRN_DUTIES, plus its duty. */
    int row_count, row_capacity;

    /* The rest follows from those. */
    BrnMatrix held[2];   /* The frames, from the centres of mass. */
    unsigned open, idle; /* Bits of the ways that are not locked, and of those that a flat world lacks. */
    int twist_axis;
    bool counts_turns, kept_apart;
    BrnRigid *bearers[2]; /* What a gear's wheels turn on. */
    bool reversed[2];     /* Whether a wheel is the base of its joint. */
    BrnLever bearings[2];
    BrnBulletTie *tie;
    BrnDVec3 arm;       /* To where the body was held when the rows were written. */
    bool rows_at_rest;  /* They were written while it slept, so they hold until it wakes. */
    BrnMatrix seen[2];  /* The ends' frames at the latest step. */
    BrnLever speeds[2]; /* Theirs as that step began. */
    bool in_substeps;
};

static inline bool brn_link_is_geared(const BrnLink *link) { return link->kind >= BRN_JOINT_GEAR; }
static inline bool brn_link_has_length(const BrnLink *link) {
    return link->kind >= BRN_JOINT_ROD && link->kind <= BRN_JOINT_PULLEY;
}
static inline bool brn_link_only_pulls(const BrnLink *link) {
    return link->kind == BRN_JOINT_ROPE || (link->kind == BRN_JOINT_PULLEY && !link->taut);
}
static inline bool brn_has_limit(const BrnLimit *limit) { return limit->low != 0 || limit->high != 0; }
static inline bool brn_points_coincide(const BrnSimulation *sim, BrnDVec3 a, BrnDVec3 b) {
    return brn_d3_distance(a, b) < 1e-6 * sim->meter;
}

/* gauges.c. A gauge is one number of a joint's pose, with how it follows the two bodies. */
typedef struct BrnGauge {
    double value;
    BrnLever levers[2];
} BrnGauge;

typedef struct BrnGauges {
    BrnGauge items[BRN_JOINT_WAYS];
    BrnMatrix frames[2]; /* In the world. */
    double wound;
    double bend; /* The curvature of the way that a rod's end or a rider goes. */
} BrnGauges;

BrnMatrix brn_link_pose(const BrnLink *link, int end); /* Of its centre of mass, or the world. */
void brn_link_measure(const BrnLink *link, const BrnMatrix poses[2], BrnGauges *out);
void brn_link_measure_now(const BrnLink *link, BrnGauges *out);
double brn_gauge_speed(const BrnLink *link, const BrnGauge *gauge);
/* How far the gears are from where they mesh. */
BrnGauge brn_gear_gauge(const BrnLink *link, BrnLever bearings[2]);

/* tuning.c */
BrnJointWay brn_link_driven_way(const BrnLink *link); /* Of its position, its motor and its friction. */
BrnJointWay brn_link_sprung_way(const BrnLink *link); /* Of its limit and its spring. */
/* Checks it, and takes it up. The ends, the frames and the kind must be there. */
bool brn_link_tune(const char *call, BrnSimulation *sim, BrnLink *link, const BrnLinkTuning *tuning);
void brn_link_archive_tuning(BrnArchive *archive, BrnLinkTuning *tuning);

/* efforts.c */
void brn_link_write_rows(BrnSimulation *sim, BrnLink *link, double seconds);
bool brn_link_reserve_rows(BrnLink *link, int count);

/* joint.c. Checks a link that has been filled in, and joins it up. */
bool brn_link_fit(const char *call, BrnSimulation *sim, BrnLink *link, const BrnLinkTuning *tuning);
bool brn_link_hold_on(const char *call, BrnSimulation *sim, BrnLink *link);
void brn_link_center_frames(BrnLink *link);
void brn_link_wake(BrnLink *link);

#endif
