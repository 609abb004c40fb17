/* What can be done to any soft body: loose particles, a blob, cloth or a rope. Each is made of particles, which are
 * numbered from 0. The calls of bodies.h that are not for rigid bodies alone work on it too. */
#ifndef BURIN_PHYSICS_SOFT_H
#define BURIN_PHYSICS_SOFT_H

#include <burin/physics/bodies.h>

enum { BRN_MAX_PARTICLES = 1 << 20 }; /* In one body. */

typedef struct BrnParticleState {
    BrnDVec3 at; /* Where it shows at the world's clock. */
    BrnDVec3 velocity;
    double mass, radius;
    bool pinned; /* To the world, or to a body. */
} BrnParticleState;

int brn_soft_count(const BrnPhysics *world, BrnBody soft);
BrnParticleState brn_soft_particle(const BrnPhysics *world, BrnBody soft, int particle);
bool brn_soft_points(BrnPoints3 *out, const BrnPhysics *world, BrnBody soft); /* Where they all show. */
int brn_soft_nearest(const BrnPhysics *world, BrnBody soft, BrnDVec3 point);  /* -1 if it has none. */

bool brn_soft_pin(BrnPhysics *world, BrnBody soft, int particle); /* Where it is. */
/* Pins it, and takes it there during the next brn_physics_step. */
bool brn_soft_move_pin(BrnPhysics *world, BrnBody soft, int particle, BrnDVec3 to);
/* Pins it to a rigid body, where it is. Each pulls on the other, until either is removed. */
bool brn_soft_attach(BrnPhysics *world, BrnBody soft, int particle, BrnBody rigid);
bool brn_soft_unpin(BrnPhysics *world, BrnBody soft, int particle);

bool brn_soft_impulse(BrnPhysics *world, BrnBody soft, int particle, BrnDVec3 impulse);

#endif
