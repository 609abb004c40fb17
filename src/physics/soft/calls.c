/* The public calls for any soft body. */
#include "geometry/lists/lists.h"
#include "physics/bodies/rigid.h"
#include "physics/soft/soft.h"

bool brn_soft_has(const char *call, const BrnSoft *soft, int particle) {
    return soft && BRN_NEED_IN(call, particle >= 0 && (uint32_t)particle < soft->count,
                               "there is no particle %d: the body has %u", particle, soft->count);
}

static BrnSoft *find_with(const char *call, const BrnPhysics *world, BrnBody body, int particle) {
    BrnSoft *soft = brn_soft_find(call, world, body, NULL);
    return brn_soft_has(call, soft, particle) ? soft : NULL;
}

int brn_soft_count(const BrnPhysics *world, BrnBody soft) {
    const BrnSoft *found = brn_soft_find(__func__, world, soft, NULL);
    return found ? (int)found->count : 0;
}

BrnParticleState brn_soft_particle(const BrnPhysics *world, BrnBody soft, int particle) {
    const BrnSoft *found = find_with(__func__, world, soft, particle);
    if (!found)
        return (BrnParticleState){0};
    const BrnSoftPin *pin = found->pin_of[particle] ? &found->pins.items[found->pin_of[particle] - 1] : NULL;
    return (BrnParticleState){.at = brn_soft_shown(world->inside, found, (uint32_t)particle),
                              .velocity = found->velocity[particle],
                              .mass = found->mass[particle],
                              .radius = found->radius[particle],
                              .pinned = pin && (!pin->body.generation || brn_body_exists(world, pin->body))};
}

bool brn_soft_points(BrnPoints3 *out, const BrnPhysics *world, BrnBody soft) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    BRN_EMPTY(*out);
    const BrnSoft *found = brn_soft_find(__func__, world, soft, NULL);
    if (!found)
        return false;
    for (uint32_t i = 0; i < found->count; i++)
        BRN_PUSH(*out, brn_v3_from(brn_soft_shown(world->inside, found, i)));
    return BRN_FILLED(*out, true);
}

int brn_soft_nearest(const BrnPhysics *world, BrnBody soft, BrnDVec3 point) {
    const BrnSoft *found = brn_soft_find(__func__, world, soft, NULL);
    return found && BRN_NEED_XYZ(__func__, world->inside, point) && found->count
               ? (int)brn_soft_closest(world->inside, found, point)
               : -1;
}

bool brn_soft_pin(BrnPhysics *world, BrnBody soft, int particle) {
    BrnSoft *found = find_with(__func__, world, soft, particle);
    return found && BRN_HAD_MEMORY(brn_soft_pin_to(found, (uint32_t)particle, found->at[particle]));
}

bool brn_soft_move_pin(BrnPhysics *world, BrnBody soft, int particle, BrnDVec3 to) {
    BrnSoft *found = find_with(__func__, world, soft, particle);
    return found && BRN_NEED_XYZ(__func__, world->inside, to) &&
           BRN_HAD_MEMORY(brn_soft_pin_to(found, (uint32_t)particle, to));
}

bool brn_soft_attach(BrnPhysics *world, BrnBody soft, int particle, BrnBody rigid) {
    BrnSoft *found = find_with(__func__, world, soft, particle);
    BrnRigid *body = found ? BRN_FIND(world, rigid, &brn_rigid_kind) : NULL;
    if (!body)
        return false;
    BrnMatrix origin = brn_rigid_origin(body);
    BrnSoftPin pin = {
        .particle = (uint32_t)particle, .body = rigid, .at = brn_frame_local(&origin, found->at[particle])};
    return BRN_HAD_MEMORY(brn_soft_tie(found, pin));
}

bool brn_soft_unpin(BrnPhysics *world, BrnBody soft, int particle) {
    BrnSoft *found = find_with(__func__, world, soft, particle);
    if (found)
        brn_soft_free_pin(found, (uint32_t)particle);
    return found;
}

bool brn_soft_impulse(BrnPhysics *world, BrnBody soft, int particle, BrnDVec3 impulse) {
    BrnSoft *found = find_with(__func__, world, soft, particle);
    if (!found || !BRN_NEED_XYZ(__func__, world->inside, impulse))
        return false;
    found->velocity[particle] = brn_d3_step(found->velocity[particle], impulse, 1 / found->mass[particle]);
    brn_soft_wake(found);
    return true;
}
