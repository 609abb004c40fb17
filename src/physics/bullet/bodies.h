/* Bullet's world and its bodies, as C sees them. A frame here is at the centre of mass, along the principal axes. */
#ifndef BRN_PHYSICS_BULLET_BODIES_H
#define BRN_PHYSICS_BULLET_BODIES_H

#include <burin/vector.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BrnBulletWorld BrnBulletWorld;
typedef struct BrnBulletBody BrnBulletBody;
typedef struct BrnBulletShape BrnBulletShape;

enum { BRN_SECONDS_TO_SLEEP = 2 }; /* Bullet's own, for which a body must be still. */

typedef struct BrnRigidState {
    BrnMatrix frame;
    BrnDVec3 velocity, spin;
    double still_seconds;
    bool awake;
} BrnRigidState;

/* `a` and `b` are the owners of two bodies. */
typedef struct BrnBulletListener {
    void *context;
    bool (*may_touch)(void *context, void *a, void *b);
    /* Before the solver has acted. The normal is from a. */
    void (*touch)(void *context, void *a, void *b, const BrnDVec3 *point, const BrnDVec3 *normal, double speed);
} BrnBulletListener;

BrnBulletWorld *brn_bullet_create(BrnBulletListener listener, bool flat, double meter); /* Or NULL. */
void brn_bullet_free(BrnBulletWorld *world);                                            /* Once it is empty. */
void brn_bullet_empty(BrnBulletWorld *world); /* Makes it quick to remove every body. It cannot be stepped again. */
/* It moves only dynamic bodies. False if memory ran out. */
bool brn_bullet_step(BrnBulletWorld *world, double seconds, int iterations);

typedef struct BrnBulletTuning {
    double mass; /* 0: it is not dynamic. */
    BrnDVec3 inertia, freedom, turn_freedom, gravity;
    double friction, bounce;
    double kept_velocity, kept_spin; /* The shares that are left after a second. */
    double sleep_speed, sleep_spin;  /* 0: it never sleeps. */
    bool kinematic, sensor;
} BrnBulletTuning;

BrnBulletBody *brn_bullet_add(BrnBulletWorld *world, BrnBulletShape *shape, void *owner, const BrnBulletTuning *tuning,
                              const BrnRigidState *state); /* Or NULL. */
void brn_bullet_remove(BrnBulletBody *body);
void brn_bullet_tune(BrnBulletBody *body, const BrnBulletTuning *tuning);
void brn_bullet_refilter(BrnBulletBody *body); /* Asks `may_touch` again. */
void brn_bullet_refilter_pair(BrnBulletBody *a, BrnBulletBody *b);
void brn_bullet_put(BrnBulletBody *body, const BrnRigidState *state);
void brn_bullet_get(const BrnBulletBody *body, BrnRigidState *state);

/* Visits the owner of each body whose box is met by this one, as it travels. */
void brn_bullet_near(BrnBulletWorld *world, BrnDVec3 low, BrnDVec3 high, BrnDVec3 travel,
                     void (*visit)(void *context, void *owner), void *context);

#ifdef __cplusplus
}
#endif

#endif
