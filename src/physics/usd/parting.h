/* Two bodies that do not collide, for as long as both last. */
#ifndef BRN_PHYSICS_USD_PARTING_H
#define BRN_PHYSICS_USD_PARTING_H

#include "physics/world/matter.h"

extern const BrnThingKind brn_parting_kind;

bool brn_parting_add(const char *call, BrnSimulation *sim, BrnMatter *a, BrnMatter *b);

#endif
