/* The rigid bodies' part in a step, and what the files of this folder share. */
#ifndef BRN_PHYSICS_BODIES_MOVING_H
#define BRN_PHYSICS_BODIES_MOVING_H

#include "physics/bodies/rigid.h"

/* rigid.c */
bool brn_rigid_may_be(const char *call, const BrnRigid *body, BrnMobility mobility);
bool brn_mass_is_sound(const char *call, double mass);
bool brn_locks_are_sound(const char *call, unsigned locks);

/* moving.c */
BrnBulletListener brn_rigids_listener(BrnSimulation *sim);
bool brn_rigids_step(const char *call, BrnSimulation *sim);

/* journeys.c */
void brn_journeys_plan(BrnSimulation *sim, double seconds); /* Once the clock has moved on by that much. */
void brn_journeys_aim(BrnSimulation *sim);                  /* Each takes the velocity that reaches its goal. */
void brn_journey_move(const BrnSimulation *sim, BrnRigid *body);

/* paths.c */
bool brn_rigid_moved_fast(const BrnSimulation *sim, const BrnRigid *body);
void brn_rigid_check_path(BrnSimulation *sim, BrnRigid *body);

/* probes.c */
bool brn_rigid_overlaps(const BrnRigid *body, const BrnProbe *probe);

/* grip.c */
bool brn_grip_take(BrnSimulation *sim, BrnRigid *body, BrnDVec3 point);
void brn_grip_pull(BrnSimulation *sim);
void brn_grip_release(BrnSimulation *sim);

#endif
