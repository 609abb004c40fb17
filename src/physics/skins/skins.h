/* What the users of a BrnSkin share. */
#ifndef BRN_PHYSICS_SKINS_SKINS_H
#define BRN_PHYSICS_SKINS_SKINS_H

#include "base/matrix.h"

#include <burin/physics/skins.h>

/* These set the problem of `call`. The first looks at the joints alone, and the second at the vertices too. */
bool brn_skeleton_is_sound(const char *call, const BrnSkin *skin);
bool brn_skin_is_sound(const char *call, const BrnSkin *skin);

/* From bind space to the world. */
static inline BrnMatrix brn_skin_matrix(const BrnSkinJoint *joint) {
    return brn_matrix_multiply(&joint->world, &joint->inverse_bind);
}

/* The frame that only moves and turns, and has the matrix's place and its x axis. */
BrnMatrix brn_matrix_unscaled(const BrnMatrix *matrix);

#endif
