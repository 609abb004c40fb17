/* Joints hold a rigid body to another, or to the world. Positions and speeds are the body's, seen from its base. */
#ifndef BURIN_PHYSICS_JOINTS_H
#define BURIN_PHYSICS_JOINTS_H

#include <burin/physics/world.h>

/* All zero: none. */
typedef struct BrnJoint {
    uint32_t slot, generation;
} BrnJoint;

typedef struct BrnJoints {
    BRN_LIST_OF(BrnJoint);
} BrnJoints;

/* Beside each is its position, which its limit, spring, motor and friction act on. Angles and travel start at 0. */
typedef enum BrnJointKind {
    BRN_JOINT_HINGE,       /* The angle about the axis, with whole turns counted. */
    BRN_JOINT_SLIDER,      /* The travel along the axis. */
    BRN_JOINT_BALL,        /* The twist about the axis. Its spring and friction act on every turn. */
    BRN_JOINT_SWING_TWIST, /* A ball whose axis keeps within a cone. */
    BRN_JOINT_WELD,        /* None. A spring lets it bend. */
    BRN_JOINT_WHEEL,       /* The wheel's angle. But its spring and limit act on the travel along the axis. */
    BRN_JOINT_SIX_AXIS,    /* That of the first of its axes that is not locked. */
    BRN_JOINT_ROD,         /* The distance between its ends, which is fixed unless it has a spring, limit or motor. */
    BRN_JOINT_ROPE,        /* The same, but it may be shorter than its length. */
    BRN_JOINT_PULLEY,      /* The rope that is out: the body's side, plus `ratio` times the base's. */
    BRN_JOINT_PATH,        /* The distance along the path, with laps counted. */
    BRN_JOINT_GEAR,        /* None. The follower turns `ratio` times as far as the driver, and the other way. */
    BRN_JOINT_RACK,        /* None. The follower slides by `ratio`, the pinion's radius, for each radian. */
} BrnJointKind;

/* There is none while both ends are 0. An end may be infinite. */
typedef struct BrnLimit {
    double low, high;
    double bounce;         /* The share of the speed that comes back, up to 1. */
    double hertz, damping; /* Above 0 hertz its ends are springs. */
} BrnLimit;

static inline BrnLimit brn_limit(double low, double high) {
    BrnLimit limit = {low, high, 0, 0, 0};
    return limit;
}

/* It rings at that frequency whatever the two bodies weigh. */
typedef struct BrnSpring {
    double hertz;   /* 0: there is none. */
    double damping; /* A ratio: at 0 it rings on, and at 1 it just does not overshoot. */
    double rest;    /* The position that it pulls toward, counted from the length of a rod, a rope or a pulley. */
} BrnSpring;

typedef enum BrnMotorMode { BRN_MOTOR_OFF, BRN_MOTOR_SPEED, BRN_MOTOR_POSITION } BrnMotorMode;

typedef struct BrnMotor {
    BrnMotorMode mode; /* With a speed and no mode, it is a speed motor. */
    double speed;      /* For a position motor, the speed at which its target is moving. */
    double position;
    double strength;       /* The most force, or torque. 0: any. */
    double hertz, damping; /* Of the spring that pulls it to the position. 0: 2, and 1. */
    /* With either above 0, the force is these times what is lacking of the position and of the speed. */
    double stiffness, viscosity;
} BrnMotor;

/* One of six ways to move. It is locked unless it is free, or has a limit, a spring or a motor. */
typedef struct BrnJointAxis {
    bool free;
    BrnLimit limit;
    BrnSpring spring;
    BrnMotor motor;
    double friction;
} BrnJointAxis;

/* x is a joint's `axis`, and y its `across`. */
typedef enum BrnJointWay {
    BRN_ALONG_X,
    BRN_ALONG_Y,
    BRN_ALONG_Z,
    BRN_ABOUT_X,
    BRN_ABOUT_Y,
    BRN_ABOUT_Z,
    BRN_JOINT_WAYS
} BrnJointWay;

typedef enum BrnRiding {
    BRN_RIDE_FOLLOWING, /* It turns as the path does. */
    BRN_RIDE_ROLLING,   /* The same, but it may roll about the path. */
    BRN_RIDE_UPRIGHT,   /* It does not turn. */
    BRN_RIDE_LOOSE,     /* It turns freely. */
} BrnRiding;

enum { BRN_MAX_JOINT_POINTS = 1 << 16 };

/* Places and directions are in the world, as the bodies stand now. */
typedef struct BrnJointDesc {
    BrnJointKind kind;
    BrnBody body, base; /* No base: the world. */
    BrnDVec3 at;        /* Where the body is held. */
    /* Zero: z for a hinge, x for a slider or six axes, up for a wheel, and toward the body's centre for a ball. */
    BrnDVec3 axis;
    BrnDVec3 across; /* Six axes' y, or a wheel's axle. Zero: the world's y, or z for a wheel, as nearly as can be. */

    BrnLimit limit;
    BrnSpring spring;
    BrnMotor motor;
    double friction;                   /* The force or torque that it takes to move it. */
    double break_force, break_torque;  /* It breaks under more. 0: never. */
    bool collide;                      /* The two still collide. Those on a rope or a pulley always do. */
    double swing, swing_across;        /* The cone's half angle. 0: pi / 4. And toward `across`. 0: the same. */
    BrnJointAxis axes[BRN_JOINT_WAYS]; /* For six axes. A flat world has x, y and the turn about z. */

    BrnDVec3 base_at;         /* The other end of a rod, a rope or a pulley. */
    double length;            /* Of these. 0: as they are. */
    BrnDVec3 over, base_over; /* A pulley's rope runs over these two, which are fixed in the world. */
    bool taut;                /* A pulley that also pushes. */
    double ratio;             /* Of a pulley, gears or a rack. 0: 1. A negative one reverses the last two. */

    const BrnDVec3 *points; /* A smooth path through these, which moves with the base. It is joined nearest to `at`. */
    int point_count;
    bool closed;
    BrnRiding riding;

    BrnJoint driver, follower; /* Gears and racks join two hinges, wheels or sliders, in place of bodies. */
} BrnJointDesc;

BrnJoint brn_joint_add(BrnPhysics *world, BrnJointDesc desc);
bool brn_joint_remove(BrnPhysics *world, BrnJoint joint);       /* With the gears on it. */
bool brn_joint_exists(const BrnPhysics *world, BrnJoint joint); /* Asking after a stale handle is no problem. */
/* A body's joints, or with no body all of them, oldest first. */
bool brn_physics_joints(BrnJoints *out, const BrnPhysics *world, BrnBody body);
void brn_joints_free(BrnJoints *joints);

typedef struct BrnJointState {
    BrnJointKind kind;
    BrnBody body, base;
    BrnDVec3 at, base_at, axis; /* Where its two ends show at the world's clock, and its axis on the base. */
    BrnDVec3 over, base_over;   /* Of a pulley. */
    /* The rest are as the latest step left them. */
    double position, speed;
    double length;                                            /* Of a rod, a rope, a pulley or a path. */
    double swing;                                             /* How far the body's axis leans from the base's. */
    double positions[BRN_JOINT_WAYS], speeds[BRN_JOINT_WAYS]; /* For the kinds up to six axes. */
    BrnDVec3 force, torque;                                   /* On the body, about where it is held. */
    double effort;                                            /* The motor's force or torque. */
    bool broken;                                              /* It holds nothing, and stays until it is removed. */
} BrnJointState;

BrnJointState brn_joint_state(const BrnPhysics *world, BrnJoint joint);
/* The place on a path joint's path that far along it, as it shows. */
BrnDVec3 brn_joint_path_point(const BrnPhysics *world, BrnJoint joint, double distance);

/* Each wakes the bodies, if it changes anything. */
bool brn_joint_set_motor(BrnPhysics *world, BrnJoint joint, BrnMotor motor);
bool brn_joint_set_limit(BrnPhysics *world, BrnJoint joint, BrnLimit limit);
bool brn_joint_set_spring(BrnPhysics *world, BrnJoint joint, BrnSpring spring);
bool brn_joint_set_friction(BrnPhysics *world, BrnJoint joint, double friction);
bool brn_joint_set_length(BrnPhysics *world, BrnJoint joint, double length);
bool brn_joint_set_swing(BrnPhysics *world, BrnJoint joint, double swing, double swing_across);
bool brn_joint_set_axis(BrnPhysics *world, BrnJoint joint, BrnJointWay way, BrnJointAxis axis);
bool brn_joint_set_breaking(BrnPhysics *world, BrnJoint joint, double force, double torque);
/* Turns a ball, a swing-twist or six axes toward that turn from how it was joined, as far as its limits allow. The
 * turn is about the world's axes as they were then. The motor gives the spring and the strength. Off: it lets go. */
bool brn_joint_aim(BrnPhysics *world, BrnJoint joint, BrnDVec3 turn, BrnMotor motor);

#endif
