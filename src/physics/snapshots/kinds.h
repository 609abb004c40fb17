#ifndef BRN_PHYSICS_SNAPSHOTS_KINDS_H
#define BRN_PHYSICS_SNAPSHOTS_KINDS_H

#include "physics/world/things.h"

/* Each gives NULL if there is none. */
const BrnThingKind *brn_kind_at(size_t index);
const BrnThingKind *brn_kind_named(const char *name);

#endif
