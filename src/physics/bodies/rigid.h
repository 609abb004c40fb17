/* A rigid body. Bullet moves it, and `now` follows after each step. */
#ifndef BRN_PHYSICS_BODIES_RIGID_H
#define BRN_PHYSICS_BODIES_RIGID_H

#include "physics/bullet/bodies.h"
#include "physics/colliders/form.h"
#include "physics/world/matter.h"

/* What makes more of a rigid body: a character, a vehicle. It needs the body. Each hook may be NULL. */
typedef struct BrnRole {
    BrnThing *thing;
    void (*show)(BrnSimulation *sim, BrnThing *thing, const BrnEasel *easel); /* After the body itself. */
    void (*placed)(BrnSimulation *sim, BrnThing *thing);                      /* By brn_body_place. */
} BrnRole;

/* Where a kinematic body is going. Each is a frame. */
typedef struct BrnJourney {
    BrnMatrix asked, last_asked; /* For the end of the next brn_physics_step, and of the last. */
    BrnMatrix goal;              /* For the end of its steps, which may be later. */
    bool is_asked, was_asked, has_goal;
    bool stops; /* It has just arrived. */
} BrnJourney;

typedef struct BrnRigid {
    BrnMatter matter;
    BrnForm *form;
    BrnBulletBody *bullet;
    BrnRigidState now;  /* After a change, call brn_rigid_changed. */
    BrnMatrix previous; /* The frame a step earlier. */
    BrnMobility mobility;
    unsigned locks;
    double mass, spin_drag, rolling;
    bool discrete, never_sleeps;
    BrnJourney journey;
    /* How it yields: 0 if it is not dynamic, or is locked. The inertia is along the frame's axes. */
    BrnDVec3 inverse_mass, inverse_inertia, turn_freedom;
    bool is_rolling; /* It has `rolling`, and touches something in this step. */
    BrnRole role;
} BrnRigid;

extern const BrnThingKind brn_rigid_kind;

static inline BrnRigid *brn_as_rigid(BrnThing *thing) {
    return thing && thing->kind == &brn_rigid_kind ? (BrnRigid *)thing : NULL;
}

BrnRigid *brn_rigid_add(const char *call, BrnSimulation *sim, const BrnBodyDesc *desc); /* Or NULL, with the problem. */

/* Of the body's own origin: at the last step, and at the clock. */
BrnMatrix brn_rigid_origin(const BrnRigid *body);
BrnMatrix brn_rigid_shown(const BrnSimulation *sim, const BrnRigid *body);
BrnMatrix brn_rigid_origin_at(const BrnRigid *body, const BrnMatrix *frame);
static inline BrnBox3 brn_rigid_box(const BrnRigid *body) {
    BrnMatrix origin = brn_rigid_origin(body);
    return brn_box3_placed(body->form->box, &origin);
}

/* Of its centre, in the last step. */
static inline BrnDVec3 brn_rigid_travel(const BrnRigid *body) {
    return brn_d3_sub(body->now.frame.translation, body->previous.translation);
}
static inline bool brn_rigid_is_stopped_by(const BrnSimulation *sim, const BrnRigid *body, const BrnRigid *other) {
    return other != body && !other->matter.is_sensor && brn_may_touch(sim, &body->matter, &other->matter);
}

static inline BrnDVec3 brn_rigid_arm(const BrnRigid *body, BrnDVec3 point) {
    return brn_d3_sub(point, body->now.frame.translation);
}
static inline BrnDVec3 brn_rigid_velocity_at(const BrnRigid *body, BrnDVec3 point) {
    return brn_d3_add(body->now.velocity, brn_d3_cross(body->now.spin, brn_rigid_arm(body, point)));
}
/* The change of spin that an angular impulse makes. */
static inline BrnDVec3 brn_rigid_spin_from(const BrnRigid *body, BrnDVec3 twist) {
    BrnDVec3 local = brn_matrix_along_axes(&body->now.frame, brn_d3_times(twist, body->turn_freedom));
    return brn_d3_times(brn_matrix_direction(&body->now.frame, brn_d3_times(local, body->inverse_inertia)),
                        body->turn_freedom);
}
/* The speed that a unit of impulse, at the point and along the unit vector, gives that point that way. */
static inline double brn_rigid_give(const BrnRigid *body, BrnDVec3 point, BrnDVec3 along) {
    BrnDVec3 lever = brn_d3_cross(brn_rigid_arm(body, point), along);
    return brn_d3_dot(along, brn_d3_times(along, body->inverse_mass)) +
           brn_d3_dot(lever, brn_rigid_spin_from(body, lever));
}

/* Gives `now` to Bullet. A body that is asleep stays so, and loses its velocity at the next step. */
void brn_rigid_changed(BrnRigid *body);
void brn_rigid_wake(BrnRigid *body); /* It also starts the wait for sleep again. */
/* These do nothing to one that is not dynamic. They do not wake it. */
void brn_rigid_push(BrnRigid *body, BrnDVec3 impulse, BrnDVec3 twist);
void brn_rigid_push_at(BrnRigid *body, BrnDVec3 impulse, BrnDVec3 point);
void brn_rigid_place(BrnSimulation *sim, BrnRigid *body, const BrnMatrix *origin);
/* A kinematic body is there once the next brn_physics_step ends. */
void brn_rigid_head_for(BrnRigid *body, const BrnMatrix *origin);
/* After a change to its mobility, locks, mass or traits. */
void brn_rigid_retune(BrnSimulation *sim, BrnRigid *body);

/* probes.c. These visit the bodies whose boxes are met, sensors too, and filter nothing. */
typedef void BrnRigidVisitor(void *context, BrnRigid *body);
void brn_rigids_in(BrnSimulation *sim, BrnBox3 box, BrnRigidVisitor *visit, void *context);
void brn_rigids_along(BrnSimulation *sim, const BrnProbe *probe, BrnRigidVisitor *visit, void *context);
/* Where the probe first goes in. It ignores a surface that it is leaving, or moving along. */
bool brn_rigid_cast(const BrnRigid *body, const BrnProbe *probe, BrnStrike *out);
/* The first among those that `accepts`, or NULL. */
BrnRigid *brn_rigids_cast(BrnSimulation *sim, const BrnProbe *probe,
                          bool (*accepts)(void *context, const BrnRigid *body), void *context, BrnStrike *out);
typedef void BrnGapVisitor(void *context, BrnDVec3 point, BrnDVec3 normal, double gap); /* Negative: inside. */
/* Visits where the form is within `reach` of the body, or inside it. Points are on the body, and normals leave it. */
void brn_rigid_gaps(const BrnRigid *body, const BrnForm *form, const BrnMatrix *origin, double reach,
                    BrnGapVisitor *visit, void *context);

#endif
