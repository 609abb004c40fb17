#ifndef BRN_PHYSICS_SNAPSHOTS_KINDS_H
#define BRN_PHYSICS_SNAPSHOTS_KINDS_H

#include "physics/world/things.h"

const BrnThingKind *brn_kind_named(const char *name); /* Or NULL. */

#endif
