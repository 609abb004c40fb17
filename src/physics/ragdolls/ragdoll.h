/* A ragdoll names its limbs and joints by handle, so a sketch may remove any of them. */
#ifndef BRN_PHYSICS_RAGDOLLS_RAGDOLL_H
#define BRN_PHYSICS_RAGDOLLS_RAGDOLL_H

#include "physics/joints/joint.h"

#include <burin/physics/ragdolls.h>

typedef struct BrnRagdollLimb {
    BrnLimb shown;
    BrnMatrix stretch; /* Its joint's matrix within its body's frame: a scale, or a mirror. */
    BrnMatrix target;  /* Its body's frame in the pose that it follows. */
    double load;       /* The inertia that its joint's spring is sized for. */
    bool is_hinged;
} BrnRagdollLimb;

typedef struct BrnLimbPair {
    int a, b;
} BrnLimbPair;

typedef struct BrnRagdoll {
    BrnThing thing;
    BrnMuscles muscles;
    int joint_count; /* Of its skin. */
    BRN_ARRAY(BrnRagdollLimb) limbs;
    BRN_ARRAY(BrnLimbPair)
    apart; /* Those that overlapped at the start. Parents and children are their joints' affair. */
} BrnRagdoll;

extern const BrnThingKind brn_ragdoll_kind;

/* Each is NULL once it has been removed. */
BrnRigid *brn_limb_body(const BrnSimulation *sim, const BrnRagdollLimb *limb);
BrnLink *brn_limb_link(const BrnSimulation *sim, const BrnRagdollLimb *limb);
/* Of the body that stands at a joint. */
BrnMatrix brn_limb_frame(const BrnSimulation *sim, const BrnSkinJoint *joint);

/* These set the problem of `call`. */
bool brn_muscles_are_sound(const char *call, BrnMuscles muscles);
bool brn_joint_has_size(const char *call, const BrnSkin *skin, int joint);
/* Gives the joints the motors that its muscles and targets ask for. */
bool brn_ragdoll_flex(const char *call, BrnSimulation *sim, const BrnRagdoll *ragdoll);

/* The public calls, for those that stand on them. */
BrnRagdollId brn_ragdoll_add_in(const char *call, BrnPhysics *world, BrnRagdollDesc desc);
bool brn_ragdoll_follow_in(const char *call, BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin,
                           bool at_once);
bool brn_ragdoll_pose_in(const char *call, BrnSkin *skin, const BrnPhysics *world, BrnRagdollId ragdoll);

#endif
