/* A ragdoll as a thing, and its limbs. */
#include "physics/ragdolls/ragdoll.h"

#include "physics/snapshots/archive.h"

#include <string.h>

static void *thing_of_kind(const BrnSimulation *sim, uint32_t slot, uint32_t generation, const BrnThingKind *kind) {
    BrnThing *thing = brn_thing_at(sim, slot, generation);
    return thing && thing->kind == kind ? thing : NULL;
}

BrnRigid *brn_limb_body(const BrnSimulation *sim, const BrnRagdollLimb *limb) {
    return thing_of_kind(sim, limb->shown.body.slot, limb->shown.body.generation, &brn_rigid_kind);
}

BrnLink *brn_limb_link(const BrnSimulation *sim, const BrnRagdollLimb *limb) {
    return thing_of_kind(sim, limb->shown.joint.slot, limb->shown.joint.generation, &brn_joint_kind);
}

/* Its limbs go with it, and forget what they were kept apart from. */
static void destroy(BrnSimulation *sim, BrnThing *thing) {
    (void)sim;
    BrnRagdoll *ragdoll = (BrnRagdoll *)thing;
    free(ragdoll->limbs.items);
    free(ragdoll->apart.items);
}

static void archive_limb(BrnArchive *archive, const BrnRagdoll *ragdoll, int index) {
    BrnRagdollLimb *limb = &ragdoll->limbs.items[index];
    brn_archive_handle(archive, &limb->shown.body.slot, &limb->shown.body.generation);
    brn_archive_handle(archive, &limb->shown.joint.slot, &limb->shown.joint.generation);
    brn_archive_int(archive, &limb->shown.parent, index ? 0 : -1, index - 1);
    brn_archive_int(archive, &limb->shown.skin_joint, 0, ragdoll->joint_count - 1);
    BrnDVec3 *vectors[] = {&limb->shown.from, &limb->shown.to,  &limb->stretch.x,
                           &limb->stretch.y,  &limb->stretch.z, &limb->stretch.translation};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        brn_archive_vector(archive, vectors[i]);
        brn_archive_check(archive, brn_d3_length(*vectors[i]) < 10 * BRN_MOST_AMOUNT, "a limb is huge");
    }
    brn_archive_double(archive, &limb->shown.radius);
    brn_archive_frame(archive, &limb->target);
    brn_archive_double(archive, &limb->load);
    brn_archive_bool(archive, &limb->is_hinged);
    brn_archive_check(archive, limb->shown.radius > 0 && limb->load >= 0, "a limb has no size");
    brn_archive_check(archive, !index || limb->shown.skin_joint > limb[-1].shown.skin_joint, "limbs are out of order");
}

static void archive_pair(BrnArchive *archive, const BrnRagdoll *ragdoll, BrnLimbPair *pair) {
    brn_archive_int(archive, &pair->b, 1, (int)ragdoll->limbs.count - 1);
    brn_archive_int(archive, &pair->a, 0, pair->b - 1);
    if (!archive->reading || archive->failed)
        return;
    BrnRigid *a = brn_limb_body(archive->sim, &ragdoll->limbs.items[pair->a]),
             *b = brn_limb_body(archive->sim, &ragdoll->limbs.items[pair->b]);
    if (a && b && brn_archive_check(archive, a != b, "two limbs are one body"))
        brn_archive_passed(
            archive, BRN_HAD_MEMORY_IN(archive->call, brn_keep_apart(archive->sim, &a->matter, &b->matter, true)));
}

static void archive_ragdoll(BrnArchive *archive, BrnThing *thing) {
    BrnRagdoll *ragdoll = (BrnRagdoll *)thing;
    BRN_ARCHIVE_CHOICE(archive, ragdoll->muscles.mode, BRN_RAGDOLL_KINEMATIC);
    brn_archive_double(archive, &ragdoll->muscles.hertz);
    brn_archive_double(archive, &ragdoll->muscles.damping);
    brn_archive_double(archive, &ragdoll->muscles.strength);
    if (!archive->failed)
        brn_archive_passed(archive, brn_muscles_are_sound(archive->call, ragdoll->muscles));
    brn_archive_int(archive, &ragdoll->joint_count, 1, BRN_MAX_SKIN_JOINTS);
    BRN_ARCHIVE_COUNT(archive, ragdoll->limbs, 200);
    brn_archive_check(archive, ragdoll->limbs.count > 0 && ragdoll->limbs.count <= BRN_MAX_LIMBS,
                      "a ragdoll has no limbs, or too many");
    for (uint32_t i = 0; i < ragdoll->limbs.count && !archive->failed; i++)
        archive_limb(archive, ragdoll, (int)i);
    BRN_ARCHIVE_COUNT(archive, ragdoll->apart, 2);
    brn_archive_check(archive, ragdoll->apart.count <= ragdoll->limbs.count * ragdoll->limbs.count / 2,
                      "a ragdoll has more pairs than its limbs make");
    for (uint32_t i = 0; i < ragdoll->apart.count && !archive->failed; i++)
        archive_pair(archive, ragdoll, &ragdoll->apart.items[i]);
}

const BrnThingKind brn_ragdoll_kind = {
    .name = "ragdoll", .size = sizeof(BrnRagdoll), .destroy = destroy, .archive = archive_ragdoll};

bool brn_ragdoll_remove(BrnPhysics *world, BrnRagdollId ragdoll) {
    BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    if (!found)
        return false;
    for (uint32_t i = 0; i < found->limbs.count; i++)
        if (brn_limb_body(world->inside, &found->limbs.items[i]))
            brn_body_remove(world, found->limbs.items[i].shown.body);
    brn_thing_remove(world->inside, &found->thing);
    return true;
}

int brn_ragdoll_limb_count(const BrnPhysics *world, BrnRagdollId ragdoll) {
    const BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    return found ? (int)found->limbs.count : 0;
}

BrnLimb brn_ragdoll_limb(const BrnPhysics *world, BrnRagdollId ragdoll, int limb) {
    const BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    return found && BRN_NEED_COUNT(limb, 0, (int)found->limbs.count - 1) ? found->limbs.items[limb].shown
                                                                         : (BrnLimb){0};
}

int brn_ragdoll_find(const BrnPhysics *world, BrnRagdollId ragdoll, const char *name) {
    const BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    for (uint32_t i = 0; found && name && i < found->limbs.count; i++) {
        const BrnRigid *body = brn_limb_body(world->inside, &found->limbs.items[i]);
        if (body && body->matter.traits.name && !strcmp(body->matter.traits.name, name))
            return (int)i;
    }
    return -1;
}

int brn_ragdoll_limb_of(const BrnPhysics *world, BrnRagdollId ragdoll, BrnBody body) {
    const BrnRagdoll *found = BRN_FIND(world, ragdoll, &brn_ragdoll_kind);
    for (uint32_t i = 0; found && i < found->limbs.count; i++)
        if (brn_same_body(found->limbs.items[i].shown.body, body))
            return (int)i;
    return -1;
}
