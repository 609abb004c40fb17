/* A skeleton and the vertices that it moves: what ragdolls are fitted to, and what skinned cloth hangs from. Fill one
 * by hand, or from a scene with sketch/skins.h. */
#ifndef BURIN_PHYSICS_SKINS_H
#define BURIN_PHYSICS_SKINS_H

#include <burin/geometry/lists.h>

enum { BRN_MAX_SKIN_JOINTS = 1 << 16, BRN_MAX_SKIN_INFLUENCES = 64 };

typedef struct BrnSkinJoint {
    const char *name;       /* It may be NULL. */
    int parent;             /* An earlier joint, or -1. */
    BrnMatrix world;        /* Where it is now, in the physics world. It may scale. */
    BrnMatrix inverse_bind; /* From bind space to the joint's own. */
} BrnSkinJoint;

/* A vertex is at the sum, over its joints, of weight x world x inverse_bind x position. */
typedef struct BrnSkin {
    BrnSkinJoint *joints;
    int joint_count;
    const BrnVec3 *positions; /* In bind space. There may be none. */
    int vertex_count;
    int influences;                /* How many of each of the next two a vertex has. */
    const uint16_t *vertex_joints; /* Where the weight is 0, any number will do. */
    const float *weights;          /* Not negative. They count as shares of their sum. */

    void *storage; /* Not NULL: it owns its arrays and names, and needs brn_skin_free. */
} BrnSkin;

/* `out` is zeroed, or was filled before. */
bool brn_skin_copy(BrnSkin *out, const BrnSkin *skin);
void brn_skin_free(BrnSkin *skin);

/* The first joint of that name, or -1. */
int brn_skin_find(const BrnSkin *skin, const char *name);
/* Takes the pose that it has as the one in which its vertices are given: sets each inverse bind from `world`. */
bool brn_skin_bind(BrnSkin *skin);
/* Turns a joint, and all that hangs from it, about its own place. The turn is about the world's axes. */
bool brn_skin_turn(BrnSkin *skin, int joint, BrnDVec3 turn);
/* Its vertices as it is posed. One without weight stays where it is in bind space. */
bool brn_skin_points(BrnPoints3 *out, const BrnSkin *skin);

#endif
