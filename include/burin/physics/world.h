/* A world, its clock and its collision groups. */
#ifndef BURIN_PHYSICS_WORLD_H
#define BURIN_PHYSICS_WORLD_H

#include <burin/geometry/lists.h>

/* A place in a flat world. */
static inline BrnDVec3 brn_xy(double x, double y) {
    BrnDVec3 point = {x, y, 0};
    return point;
}

/* Anything that can be touched: a rigid or soft body, a character or a vehicle. All zero: none. */
typedef struct BrnBody {
    uint32_t slot, generation;
} BrnBody;

typedef struct BrnBodies {
    BRN_LIST_OF(BrnBody);
} BrnBodies;

static inline bool brn_same_body(BrnBody a, BrnBody b) { return a.slot == b.slot && a.generation == b.generation; }
void brn_bodies_free(BrnBodies *bodies);

/* A world holds this many bodies and joints together, and this many groups, the default one included. */
enum { BRN_MAX_BODIES = 1 << 20, BRN_MAX_GROUPS = 64 };

typedef struct BrnPhysicsDesc {
    bool flat;              /* This and the next are fixed at the start. */
    double units_per_meter; /* Scales gravity, densities and tolerances. 0: 1, or 100 if flat. */
    BrnDVec3 gravity;       /* Zero: 9.8 metres a second squared, downward. */
    bool weightless;        /* No gravity at all. */
    BrnDVec3 wind;          /* The air's velocity, which cloth and ropes feel. */
    int rate;               /* Steps in a second, from 10 to 2,000. 0: 120. */
    int iterations;         /* Of the rigid solver in a step, up to 1,000. 0: 10. */
} BrnPhysicsDesc;

/* The zero value is not started. `desc` may be changed between steps, and the rest is there to be read. */
typedef struct BrnPhysics {
    BrnPhysicsDesc desc;
    double time; /* As far as it has been simulated. */
    int64_t steps;

    struct BrnSimulation *inside;
    uint32_t generations; /* Kept when it is freed, so that old handles stay stale. */
} BrnPhysics;

bool brn_physics_start(BrnPhysics *world, BrnPhysicsDesc desc); /* Frees what it held. */
/* Moves the clock on, by an hour at most, and takes the fixed steps that reach it. So the result does not depend on how
 * the time is divided. A clock that stops between two steps shows poses between them. */
bool brn_physics_step(BrnPhysics *world, double seconds);
void brn_physics_free(BrnPhysics *world);

bool brn_physics_bodies(BrnBodies *out, const BrnPhysics *world); /* Oldest first. */
/* The oldest of that name. Finding none is no problem. */
BrnBody brn_physics_find(const BrnPhysics *world, const char *name);

/* A group is a name. NULL is the default one, and the two may be the same. At first all groups collide. */
bool brn_groups_collide(BrnPhysics *world, const char *a, const char *b, bool collide);
/* The groups in use, from 0, which is "default". NULL past the last. */
const char *brn_group_name(const BrnPhysics *world, int index);

#endif
