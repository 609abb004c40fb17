/* Loose particles, for snapshots. */
#ifndef BRN_PHYSICS_SOFT_PARTICLES_H
#define BRN_PHYSICS_SOFT_PARTICLES_H

#include "physics/world/things.h"

extern const BrnThingKind brn_particles_kind;

#endif
