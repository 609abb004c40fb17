/* Rigid bodies, and what can be done to a body of any kind. */
#ifndef BURIN_PHYSICS_BODIES_H
#define BURIN_PHYSICS_BODIES_H

#include <burin/physics/colliders.h>
#include <burin/physics/world.h>

#define BRN_SLICK (-1.0) /* A friction of 0. */

/* What a body of any kind has. */
typedef struct BrnTraits {
    double friction;   /* Two that touch have the root of their product. 0: 0.5. */
    double bounce;     /* The share of its speed that comes back, up to 1. Two have the larger. */
    double lift;       /* The share of gravity that it does not feel. At 1 it hovers, and at 2 it falls upward. */
    double drag;       /* It slows by a factor of e this many times a second. */
    const char *group; /* NULL: the default one. */
    const char *name;  /* For brn_physics_find. Both are up to 255 bytes. */
    uint64_t tag;      /* The sketch's own. */
    BrnColor color;    /* Transparent: it is drawn with the fill. */
    bool hidden;       /* brn_physics_draw leaves it out. */
} BrnTraits;

typedef enum BrnMobility {
    BRN_BODY_DYNAMIC,
    BRN_BODY_STATIC,
    BRN_BODY_KINEMATIC, /* It moves as it is told, and nothing stops it. */
} BrnMobility;

/* Along and about the world's axes. They combine with |. */
enum {
    BRN_LOCK_X = 1,
    BRN_LOCK_Y = 2,
    BRN_LOCK_Z = 4,
    BRN_LOCK_TURN_X = 8,
    BRN_LOCK_TURN_Y = 16,
    BRN_LOCK_TURN_Z = 32,
    BRN_LOCK_TURNS = 56,
};

typedef struct BrnBodyDesc {
    BrnCollider collider; /* Required. */
    BrnMobility mobility;
    BrnDVec3 at, turn;
    double angle; /* A further turn about z. */
    BrnDVec3 velocity, spin;
    double density;   /* As a multiple of water's. 0: 1. In a flat world water is a kilogram a square metre. */
    double mass;      /* Above 0: in place of what the density gives. */
    BrnDVec3 ballast; /* Moves its centre of mass by this much, along its own axes. */
    /* In place of the collider's, with a mass: its moments about its own axes, once they are turned by the second. */
    BrnDVec3 inertia, inertia_turn;
    double spin_drag; /* As the traits' drag, for turning. */
    double rolling;   /* The resistance to rolling, as a share of its size. */
    unsigned locks;
    bool sensor;   /* It reports what overlaps it, and stops nothing. A dynamic one is made static. */
    bool discrete; /* Its path between steps is not checked, so at speed it may pass through thin things. */
    bool asleep;   /* Until something touches it. */
    bool never_sleeps;
    BrnTraits traits;
} BrnBodyDesc;

BrnBody brn_body_add(BrnPhysics *world, BrnBodyDesc desc);
/* Two hidden, static bodies: a floor at that y which reaches a kilometre each way, and a flat world's walls. */
BrnBody brn_ground_add(BrnPhysics *world, double y);
BrnBody brn_walls_add(BrnPhysics *world, BrnRect inside, bool open_top);

/* With its joints. */
bool brn_body_remove(BrnPhysics *world, BrnBody body);
/* Asking after a stale handle is no problem. */
bool brn_body_exists(const BrnPhysics *world, BrnBody body);

typedef struct BrnBodyState {
    /* Where it shows at the world's clock. A soft body is at its centre of mass, and is not turned. */
    BrnDVec3 at, turn;
    double angle;        /* About z, from -pi to pi. */
    BrnMatrix transform; /* For brn_transform3. */
    BrnDVec3 center;     /* Of mass. */
    BrnDVec3 velocity, spin;
    BrnDVec3 low, high; /* A box around it. */
    double mass, volume;
    BrnMobility mobility;
    bool awake, soft, sensor;
} BrnBodyState;

BrnBodyState brn_body_state(const BrnPhysics *world, BrnBody body);
BrnTraits brn_body_traits(const BrnPhysics *world, BrnBody body); /* Its strings last until they are changed. */
bool brn_body_set_traits(BrnPhysics *world, BrnBody body, BrnTraits traits);

/* At once, without meeting anything on the way. A soft body is turned by that much from how it lies. */
bool brn_body_place(BrnPhysics *world, BrnBody body, BrnDVec3 at, BrnDVec3 turn);
bool brn_body_set_velocity(BrnPhysics *world, BrnBody body, BrnDVec3 velocity, BrnDVec3 spin);
/* A force lasts for the time of the next brn_physics_step, and an impulse acts at once. */
bool brn_body_force(BrnPhysics *world, BrnBody body, BrnDVec3 force);
bool brn_body_impulse(BrnPhysics *world, BrnBody body, BrnDVec3 impulse);
bool brn_body_wake(BrnPhysics *world, BrnBody body);

/* The rest are for rigid bodies. Points are in the world. */
bool brn_body_force_at(BrnPhysics *world, BrnBody body, BrnDVec3 force, BrnDVec3 point);
bool brn_body_impulse_at(BrnPhysics *world, BrnBody body, BrnDVec3 impulse, BrnDVec3 point);
bool brn_body_torque(BrnPhysics *world, BrnBody body, BrnDVec3 torque);
/* A kinematic body travels there during the next brn_physics_step, pushing what it meets, and stops. */
bool brn_body_move_to(BrnPhysics *world, BrnBody body, BrnDVec3 at, BrnDVec3 turn);
bool brn_body_set_mobility(BrnPhysics *world, BrnBody body, BrnMobility mobility);
bool brn_body_set_mass(BrnPhysics *world, BrnBody body, double mass);
bool brn_body_set_locks(BrnPhysics *world, BrnBody body, unsigned locks);

/* A world has one hand, which pulls a body by a point on a spring. Taking hold lets go of what it held. */
bool brn_hand_hold(BrnPhysics *world, BrnBody body, BrnDVec3 point);
bool brn_hand_move(BrnPhysics *world, BrnDVec3 to);
bool brn_hand_release(BrnPhysics *world);

#endif
