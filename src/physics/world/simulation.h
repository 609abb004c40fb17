/* The inside of a BrnPhysics. All of it is in the world's own units. */
#ifndef BRN_PHYSICS_WORLD_SIMULATION_H
#define BRN_PHYSICS_WORLD_SIMULATION_H

#include "base/problem.h"
#include "physics/world/frames.h"
#include "physics/world/things.h"

#include <burin/physics.h>

enum { BRN_MAX_PHYSICS_NAME = 255 };

typedef struct BrnGroupTable {
    char *names[BRN_MAX_GROUPS]; /* The first is NULL. */
    uint64_t apart[BRN_MAX_GROUPS];
    int count;
} BrnGroupTable;

/* What brn_hand_hold holds. The body's kind does the pulling. */
typedef struct BrnHand {
    BrnBody body;
    BrnDVec3 target;
    bool is_mouse;
    double depth;         /* Along the camera's axis. */
    struct BrnGrip *grip; /* On a rigid body. */
} BrnHand;

struct BrnSimulation {
    BrnPhysicsDesc desc; /* Checked, with its defaults. Its gravity is zero if it is weightless. */
    bool flat;
    double meter;         /* In units. */
    double h;             /* A step, in seconds. */
    double water_density; /* Kilograms to a cubic unit, or a square one. */
    BrnDVec3 up;          /* Of unit length: against gravity, or the usual gravity if there is none. */
    double pull;          /* The size of that gravity. Never 0. */

    double time; /* At the start of the step under way, and else at the end of the last. */
    int64_t steps;
    double lead;    /* How far that is ahead of the clock, in steps: from 0 to below 1. */
    int steps_left; /* In this brn_physics_step, the one under way included. */

    BrnThingList slots, things; /* By handle, and by age. Both have gaps. */
    BRN_ARRAY(uint32_t) free_slots;
    uint32_t generations, gaps;
    BrnThingList busy;
    bool busy_is_stale;
    bool has_forces; /* Some body may be owed one. */
    bool is_ending;  /* All is being freed, so nothing needs waking. */

    BrnGroupTable groups;
    BrnHand hand;
    struct BrnBulletWorld *bullet;
    struct BrnTouches *touches;
    struct BrnFormTable *forms;          /* The colliders' own, from their first use. */
    struct BrnSoftSolver *softs;         /* The same for the soft bodies. */
    BRN_ARRAY(struct BrnWater *) waters; /* Each lists itself here. */
};

/* NULL, with the problem set, if it is not started. */
BrnSimulation *brn_simulation(const char *call, const BrnPhysics *world);
/* An empty one, or NULL with the problem set. */
BrnSimulation *brn_simulation_create(const char *call, BrnPhysicsDesc desc);
bool brn_simulation_describe(const char *call, BrnSimulation *sim, BrnPhysicsDesc desc); /* Checks it, and takes it. */
bool brn_physics_advance(const char *call, BrnPhysics *world, double seconds);           /* brn_physics_step. */
void brn_simulation_free(BrnSimulation *sim);
/* Frees what the world held, and gives it this. Its `desc` is the caller's to set. */
void brn_physics_adopt(BrnPhysics *world, BrnSimulation *sim);
/* How far the clock is from the last step but one to the last. */
static inline double brn_shown_share(const BrnSimulation *sim) { return 1 - sim->lead; }

/* The group of that name, added if it is new. -1, with the problem set, if there is no room. */
int brn_group_of(const char *call, BrnSimulation *sim, const char *name);
int brn_group_known(const BrnSimulation *sim, const char *name); /* -1 if no body or rule has named it. */
static inline bool brn_groups_meet(const BrnSimulation *sim, int a, int b) { return !(sim->groups.apart[a] >> b & 1); }

/* These name the argument, and set the problem of `call`. A flat world's vectors have no z, and its turns only that. */
bool brn_vector_is_sound(const char *call, const BrnSimulation *sim, BrnDVec3 vector, bool is_turn, const char *name);
bool brn_amount_is_sound(const char *call, double amount, double low, double high, const char *name);
#define BRN_NEED_XYZ(call, sim, vector) brn_vector_is_sound(call, sim, vector, false, #vector)
#define BRN_NEED_TURN(call, sim, turn) brn_vector_is_sound(call, sim, turn, true, #turn)
#define BRN_NEED_AMOUNT(call, amount, low, high) brn_amount_is_sound(call, amount, low, high, #amount)
#define BRN_MOST_AMOUNT 1e15

#endif
