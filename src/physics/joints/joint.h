/* A joint, for those that make one from inside. */
#ifndef BRN_PHYSICS_JOINTS_JOINT_H
#define BRN_PHYSICS_JOINTS_JOINT_H

#include "physics/bodies/rigid.h"

typedef struct BrnLink BrnLink; /* It starts with a BrnThing, and archives itself. */

extern const BrnThingKind brn_joint_kind;

/* As brn_joint_add, or NULL with the problem set. `frames` may be NULL. Otherwise they are the joint's frame from the
 * base's origin (or in the world) and from the body's, and stand for `at`, `base_at`, `axis` and `across`: x is the
 * axis, y is across, and positions are 0 where the two coincide. A wheel's axle is its y. */
BrnLink *brn_link_add(const char *call, BrnSimulation *sim, const BrnJointDesc *desc, const BrnMatrix frames[2]);
BrnJoint brn_joint_of(const BrnLink *link);

/* These check their arguments, and wake the bodies if they change anything. */
bool brn_link_set_axis(const char *call, BrnSimulation *sim, BrnLink *link, BrnJointWay way, BrnJointAxis axis);
bool brn_link_set_swing(const char *call, BrnSimulation *sim, BrnLink *link, double swing, double swing_across);
/* Toward that rotation of the body's joint frame within the base's. */
bool brn_link_aim(const char *call, BrnSimulation *sim, BrnLink *link, BrnQuat target, BrnMotor motor);

BrnJointAxis brn_link_axis(const BrnLink *link, BrnJointWay way); /* A twist, and a hinge's angle, are about x. */
void brn_link_frames(const BrnLink *link, BrnMatrix frames[2]);   /* As brn_link_add takes them. */

#endif
