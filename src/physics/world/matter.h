/* What bodies of every kind share. */
#ifndef BRN_PHYSICS_WORLD_MATTER_H
#define BRN_PHYSICS_WORLD_MATTER_H

#include "physics/world/simulation.h"

typedef struct BrnForm BrnForm;

typedef struct BrnMatter {
    BrnThing thing;
    BrnTraits traits; /* As given. It owns the name. */
    double friction;
    int group;
    bool is_sensor;
    /* brn_body_force adds to the first. The world turns that into an impulse, which it owes until steps have run. */
    BrnDVec3 force, owed_impulse;
    BrnDVec3 torque, owed_twist;
    BRN_ARRAY(struct BrnMatter *) apart; /* Once for each reason why the two do not collide. */
} BrnMatter;

/* How a body shows itself to a layer that can draw. Each takes the fill, times `shade` where there is one. */
typedef struct BrnEasel {
    void *context;
    void (*form)(void *context, BrnForm *form, const BrnMatrix *origin, float shade);
    void (*mesh)(void *context, const BrnMeshData *mesh);
    void (*region)(void *context, const BrnPath *path);
    void (*lines)(void *context, const BrnPath *path, double width);
    void (*balls)(void *context, const BrnDVec3 *centers, const double *radii, int count); /* Discs, if flat. */
} BrnEasel;

/* A point or a form, carried along a line. */
typedef struct BrnProbe {
    BrnForm *form;   /* NULL: a point. */
    BrnMatrix start; /* Of the form's origin. */
    BrnDVec3 travel;
} BrnProbe;

typedef struct BrnStrike {
    double share; /* Of the travel. */
    BrnDVec3 point, normal;
} BrnStrike;

typedef struct BrnBodyKind {
    bool soft;
    BrnBodyState (*state)(const BrnSimulation *sim, const BrnMatter *body);
    void (*show)(BrnSimulation *sim, BrnMatter *body, const BrnEasel *easel);
    /* It is given all soft bodies, and the rigid ones that are near. */
    bool (*cast)(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe, BrnStrike *out);
    bool (*overlaps)(BrnSimulation *sim, const BrnMatter *body, const BrnProbe *probe);

    /* The arguments are checked. Each wakes it. */
    void (*place)(BrnSimulation *sim, BrnMatter *body, BrnDVec3 at, BrnDVec3 turn);
    void (*set_velocity)(BrnSimulation *sim, BrnMatter *body, BrnDVec3 velocity, BrnDVec3 spin);
    void (*push)(BrnSimulation *sim, BrnMatter *body, BrnDVec3 impulse, BrnDVec3 twist); /* About its centre. */
    void (*retune)(BrnSimulation *sim, BrnMatter *body); /* Its traits, or the world's gravity, have changed. */
    /* From then until `release`, it pulls that point toward the hand's target. False if it cannot be moved. */
    bool (*hold)(BrnSimulation *sim, BrnMatter *body, BrnDVec3 point);
    void (*release)(BrnSimulation *sim, BrnMatter *body);
} BrnBodyKind;

static inline bool brn_kind_is_soft(const BrnThingKind *kind) { return kind->body && kind->body->soft; }

static inline BrnBody brn_body_of(const BrnMatter *body) {
    return body ? (BrnBody){body->thing.slot, body->thing.generation} : (BrnBody){0};
}

/* A zeroed body with those traits, or NULL with the problem set. */
void *brn_matter_add(const char *call, BrnSimulation *sim, const BrnThingKind *kind, BrnTraits traits);
BrnMatter *brn_matter_find(const char *call, const BrnPhysics *world, BrnBody body); /* As brn_thing_find. */
/* The world calls these two, around the kind's own `destroy` and `archive`. */
void brn_matter_forget(BrnSimulation *sim, BrnMatter *body);
void brn_matter_archive(BrnArchive *archive, BrnMatter *body);

void brn_bodies_retune(BrnSimulation *sim);
bool brn_hand_take(BrnSimulation *sim, BrnMatter *body, BrnDVec3 point); /* False if it cannot be moved. */

/* For the time of the next brn_physics_step. */
static inline void brn_matter_load(BrnSimulation *sim, BrnMatter *body, BrnDVec3 force, BrnDVec3 torque) {
    body->force = brn_d3_add(body->force, force);
    body->torque = brn_d3_add(body->torque, torque);
    sim->has_forces = true;
}

/* By their groups, and by brn_keep_apart. */
bool brn_may_touch(const BrnSimulation *sim, const BrnMatter *a, const BrnMatter *b);
/* Each that is true needs one that is false. A snapshot does not hold them. False if memory ran out. */
bool brn_keep_apart(BrnSimulation *sim, BrnMatter *a, BrnMatter *b, bool apart);
void brn_forget_apart(BrnMatter *body);

/* In every step in which the two touch, asleep or not. The fastest of a pair's notes counts. The normal is from a. */
void brn_note_touch(BrnSimulation *sim, const BrnMatter *a, const BrnMatter *b, BrnDVec3 point, BrnDVec3 normal,
                    double speed);

#endif
