/* A vehicle is a dynamic body in a space, on sprung wheels that an engine turns. Along the body's own axes +z is
 * forward, +y is up and +x is the driver's left. The calls of bodies.h read, push, place and remove it. */
#ifndef BURIN_PHYSICS_VEHICLES_H
#define BURIN_PHYSICS_VEHICLES_H

#include <burin/physics/bodies.h>

enum { BRN_MAX_WHEELS = 16 };

typedef struct BrnWheel {
    BrnDVec3 at;     /* Of its hub when it hangs free. */
    double radius;   /* 0: 0.35 m. */
    double width;    /* For drawing. 0: two thirds of its radius. */
    double steer;    /* Its angle at full lock, up to 1.4. Negative: the other way, as a rear wheel's is. */
    bool driven;     /* If none is, the rearmost axle is. Tracks turn all their wheels. */
    bool hand_brake; /* If none has one, the rearmost axle has. */
    double brake;    /* A torque. 0: enough to lock it. Negative: none. */
    double grip;     /* Its friction on ground of the default friction. 0: 1.1. BRN_SLICK: none. */
    double travel;   /* How far it can rise. 0: 0.3 m. */
    double hertz;    /* Of the body on its springs, which sag by gravity / (2 pi hertz) squared. 0: 1.5. */
    double damping;  /* At 1 it just does not overshoot. 0: 0.5. Negative: none. */
    double rake;     /* Leans its fork back. 0: none, or 30 degrees at the front of a two-wheeler. Negative: none. */
} BrnWheel;

typedef enum BrnVehicleKind {
    BRN_VEHICLE_WHEELED,
    BRN_VEHICLE_TRACKED,     /* The wheels on each side share a track. It steers by slowing the inner one. */
    BRN_VEHICLE_TWO_WHEELED, /* A rider keeps it up, and leans it into turns. */
} BrnVehicleKind;

/* All of this may be changed later. */
typedef struct BrnHandling {
    double torque;    /* The engine's most. 0: 500 newton metres. */
    double top_speed; /* The gears are made to suit. 0: 30 metres a second. */
    int gears;        /* Up to 12. 0: 5. */
    double anti_roll; /* The stiffness of each axle's bar, as a share of a spring's. 0: 0.5. Negative: none. */
    double lean;      /* The furthest that a two-wheeler is leaned, up to 1.2. 0: 40 degrees. */
    bool unaided;     /* Wheels may spin and lock, and it has full lock at any speed. */
    bool unbalanced;  /* A two-wheeler has no rider. */
    bool swept;       /* Each wheel feels the ground with a ball, and not a ray, so it rolls over edges and gaps. */
} BrnHandling;

typedef struct BrnVehicleDesc {
    /* With no mass or density it is 1,500 kg. With no ballast its centre of mass is lowered to near the hubs. */
    BrnBodyDesc body;
    BrnVehicleKind kind;
    BrnWheel wheels[BRN_MAX_WHEELS]; /* In any order. Axles and tracks are found from their places. */
    int wheel_count;
    BrnHandling handling;
} BrnVehicleDesc;

/* A box of that size on wheels that suit it, to add as it is or to change first. It stands on y = 0 until `body.at` is
 * moved. Its mass and its engine suit a size in metres, in a world that has that many units to one (0: 1). */
BrnVehicleDesc brn_vehicle_of_size(BrnVehicleKind kind, BrnDVec3 size, double units_per_meter);
BrnBody brn_vehicle_add(BrnPhysics *world, BrnVehicleDesc desc);
bool brn_vehicle_set_handling(BrnPhysics *world, BrnBody vehicle, BrnHandling handling);
bool brn_vehicle_set_wheel(BrnPhysics *world, BrnBody vehicle, int index, BrnWheel wheel);

/* Each is clamped to its range. */
typedef struct BrnControls {
    double throttle;          /* From -1 to 1. Against the way that it is rolling, it brakes first. */
    double steer;             /* From -1, left, to 1, right. */
    double brake, hand_brake; /* From 0 to 1. */
} BrnControls;

bool brn_vehicle_drive(BrnPhysics *world, BrnBody vehicle, BrnControls controls); /* Until it is told others. */
/* The steering that heads it for a point. */
double brn_vehicle_steer_toward(const BrnPhysics *world, BrnBody vehicle, BrnDVec3 point);

typedef struct BrnVehicleState {
    double speed; /* Forward, over its ground. */
    double rpm;   /* From 1,000 to 6,000. */
    int gear;     /* From 1, or -1 in reverse. */
    double lean;  /* To the right. */
    int wheel_count, wheels_down;
    BrnControls controls;
    BrnHandling handling; /* With its defaults. */
} BrnVehicleState;

typedef struct BrnWheelState {
    BrnWheel wheel;      /* With its defaults. */
    BrnMatrix transform; /* Where it shows at the world's clock. Its axle is y, as brn_cylinder's is. */
    double compression;  /* From 0 to its travel. */
    double steer;        /* To the right. */
    double spin;         /* Forward, in radians a second. */
    int axle;            /* From 0, at the front. */
    bool driven;
    BrnBody ground; /* This and the rest are zero in the air. */
    BrnDVec3 point, normal;
    double load; /* A force. */
    double skid; /* From 1 up it is sliding, and would leave a mark. */
} BrnWheelState;

BrnVehicleState brn_vehicle_state(const BrnPhysics *world, BrnBody vehicle);
BrnWheelState brn_wheel_state(const BrnPhysics *world, BrnBody vehicle, int index);

#endif
