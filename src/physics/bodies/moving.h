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
void brn_rigids_aim(BrnSimulation *sim); /* Kinematic bodies take the velocity that reaches their goals. */
bool brn_rigids_step(const char *call, BrnSimulation *sim);

/* paths.c. Takes a body that has just moved fast back to the first thing in its way. */
void brn_rigid_check_path(BrnSimulation *sim, BrnRigid *body);

/* probes.c */
bool brn_rigid_overlaps(const BrnRigid *body, const BrnProbe *probe);

/* grip.c */
bool brn_grip_take(BrnSimulation *sim, BrnRigid *body, BrnDVec3 point);
void brn_grip_pull(BrnSimulation *sim);
void brn_grip_release(BrnSimulation *sim);

#endif
