/* Every kind of thing that a snapshot can hold. It stores their names, so their order here means nothing. */
#include "physics/snapshots/kinds.h"

#include "physics/bodies/rigid.h"
#include "physics/characters/walker.h"
#include "physics/cloth/cloth.h"
#include "physics/joints/joint.h"
#include "physics/ragdolls/ragdoll.h"
#include "physics/ropes/rope.h"
#include "physics/soft/blob.h"
#include "physics/soft/particles.h"
#include "physics/usd/parting.h"
#include "physics/vehicles/machine.h"
#include "physics/water/water.h"

#include <string.h>

/* clang-format off */
static const BrnThingKind *const KINDS[] = {
    &brn_rigid_kind,
    &brn_particles_kind,
    &brn_blob_kind,
    &brn_rope_kind,
    &brn_parting_kind,
    &brn_joint_kind,
    &brn_water_kind,
    &brn_ragdoll_kind,
    &brn_walker_kind,
    &brn_machine_kind,
    &brn_cloth_kind,
};
/* clang-format on */

const BrnThingKind *brn_kind_at(size_t index) { return index < sizeof KINDS / sizeof KINDS[0] ? KINDS[index] : NULL; }

const BrnThingKind *brn_kind_named(const char *name) {
    for (size_t i = 0; brn_kind_at(i); i++)
        if (strcmp(KINDS[i]->name, name) == 0)
            return KINDS[i];
    return NULL;
}
