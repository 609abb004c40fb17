/* A ragdoll is a tree of capsules, fitted to a skin and joined as its skeleton is. Its limbs are ordinary hidden
 * bodies, which contacts, rays and the hand find. Each stands at its joint, and is named after it. */
#ifndef BURIN_PHYSICS_RAGDOLLS_H
#define BURIN_PHYSICS_RAGDOLLS_H

#include <burin/physics/bodies.h>
#include <burin/physics/joints.h>
#include <burin/physics/skins.h>

/* All zero: none. */
typedef struct BrnRagdollId {
    uint32_t slot, generation;
} BrnRagdollId;

enum { BRN_MAX_LIMBS = 256 };

typedef enum BrnRagdollMode {
    BRN_RAGDOLL_LIMP,
    BRN_RAGDOLL_POWERED,   /* Its joints turn toward the pose that it follows. As a whole it still falls. */
    BRN_RAGDOLL_KINEMATIC, /* It takes that pose, and pushes aside what it meets. */
} BrnRagdollMode;

typedef struct BrnMuscles {
    BrnRagdollMode mode;
    double hertz, damping; /* Of the spring at each joint, with all that it carries. 0: 8, and 1. */
    double strength;       /* The most torque at a joint. 0: any. */
} BrnMuscles;

/* How far one limb turns from the pose in which it is added. */
typedef struct BrnLimbRange {
    const char *name;    /* Of its joint. */
    double swing, twist; /* 0: as the ragdoll's. */
    /* With these, it is a knee: it turns only about this axis of bind space, or z in a flat world, and that far. */
    BrnDVec3 hinge;
    double low, high;
} BrnLimbRange;

typedef struct BrnRagdollDesc {
    const BrnSkin *skin; /* Required. It starts in that pose. */
    /* The joints that get limbs. None: those that carry a thousandth of its volume. The rest go with their parents. */
    const char *const *only;
    int only_count;
    double swing, twist; /* How far a limb leans from its bone's line, and turns about it, each way. 0: 0.9, and 0.4. */
    const BrnLimbRange *ranges;
    int range_count;
    double stiffness; /* A joint's friction, as a share of what holds its limb out level. 0: 0.1. Negative: none. */
    double density;   /* As a multiple of water's. 0: 1. */
    double mass;      /* Above 0: of the whole, in place of what the density gives. */
    BrnDVec3 velocity;
    BrnMuscles muscles;
    bool shown;       /* brn_physics_draw draws its capsules. */
    BrnTraits traits; /* Of each limb. */
} BrnRagdollDesc;

BrnRagdollId brn_ragdoll_add(BrnPhysics *world, BrnRagdollDesc desc);
bool brn_ragdoll_remove(BrnPhysics *world, BrnRagdollId ragdoll); /* With its limbs. */

typedef struct BrnLimb {
    BrnBody body;
    BrnJoint joint;    /* To its parent. The calls of joints.h retune it, or take the limb off. */
    int parent;        /* An earlier limb, or -1 for the first. */
    int skin_joint;    /* The one at which it stands. */
    BrnDVec3 from, to; /* Its capsule, from its body's origin. */
    double radius;
} BrnLimb;

int brn_ragdoll_limb_count(const BrnPhysics *world, BrnRagdollId ragdoll);
BrnLimb brn_ragdoll_limb(const BrnPhysics *world, BrnRagdollId ragdoll, int limb);
/* The limb that has the name, or is the body. Finding none gives -1, and is no problem. */
int brn_ragdoll_find(const BrnPhysics *world, BrnRagdollId ragdoll, const char *name);
int brn_ragdoll_limb_of(const BrnPhysics *world, BrnRagdollId ragdoll, BrnBody body);

bool brn_ragdoll_set_muscles(BrnPhysics *world, BrnRagdollId ragdoll, BrnMuscles muscles);

/* These three need a skin with the joints that it was fitted to, and do not read its vertices. */
/* From now on its muscles seek that pose. Limbs that are kinematic travel there in the next brn_physics_step. */
bool brn_ragdoll_follow(BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin);
bool brn_ragdoll_reset(BrnPhysics *world, BrnRagdollId ragdoll, const BrnSkin *skin); /* There at once, and still. */
/* Moves the skin's joints to where the limbs show, at the scale that they had when it was added. */
bool brn_ragdoll_pose(BrnSkin *skin, const BrnPhysics *world, BrnRagdollId ragdoll);

#endif
