/* The calls that take a body of any kind. */
#include "physics/bodies/rigid.h"
#include "physics/snapshots/archive.h"

#include <string.h>

static bool traits_are_sound(const char *call, BrnTraits traits) {
    BrnColor color = traits.color;
    return (traits.friction == BRN_SLICK || BRN_NEED_AMOUNT(call, traits.friction, 0, 10)) &&
           BRN_NEED_AMOUNT(call, traits.bounce, 0, 1) && BRN_NEED_AMOUNT(call, traits.lift, -1000, 1000) &&
           BRN_NEED_AMOUNT(call, traits.drag, 0, 30) &&
           BRN_NEED_IN(call, isfinite(color.r + color.g + color.b + color.a), "traits.color is NaN or infinite") &&
           BRN_NEED_IN(call, !traits.name || strlen(traits.name) <= BRN_MAX_PHYSICS_NAME,
                       "traits.name is over 255 bytes");
}

static bool take_traits(const char *call, BrnSimulation *sim, BrnMatter *body, BrnTraits traits) {
    int group = traits_are_sound(call, traits) ? brn_group_of(call, sim, traits.group) : -1;
    if (group < 0)
        return false;
    if (traits.name != body->traits.name) {
        char *name = traits.name ? strdup(traits.name) : NULL;
        if (!BRN_HAD_MEMORY_IN(call, name || !traits.name))
            return false;
        free((char *)body->traits.name);
        traits.name = name;
    }
    traits.group = sim->groups.names[group];
    body->traits = traits;
    body->group = group;
    body->friction = traits.friction == 0 ? 0.5 : brn_max(traits.friction, 0);
    return true;
}

void *brn_matter_add(const char *call, BrnSimulation *sim, const BrnThingKind *kind, BrnTraits traits) {
    BrnMatter *body = brn_thing_add(call, sim, kind);
    if (body && !take_traits(call, sim, body, traits)) {
        brn_thing_remove(sim, &body->thing);
        return NULL;
    }
    return body;
}

BrnMatter *brn_matter_find(const char *call, const BrnPhysics *world, BrnBody body) {
    return brn_thing_find(call, world, body.slot, body.generation, NULL);
}

static void let_go(BrnSimulation *sim) {
    BrnMatter *held = (BrnMatter *)brn_thing_at(sim, sim->hand.body.slot, sim->hand.body.generation);
    if (held)
        held->thing.kind->body->release(sim, held);
    sim->hand = (BrnHand){0};
}

void brn_matter_forget(BrnSimulation *sim, BrnMatter *body) {
    if (brn_same_body(sim->hand.body, brn_body_of(body)))
        let_go(sim);
    brn_forget_apart(body);
    free((char *)body->traits.name);
    body->traits.name = NULL;
}

void brn_matter_archive(BrnArchive *archive, BrnMatter *body) {
    BrnTraits traits = body->traits;
    char *name = (char *)traits.name;
    int group = body->group;
    brn_archive_double(archive, &traits.friction);
    brn_archive_double(archive, &traits.bounce);
    brn_archive_double(archive, &traits.lift);
    brn_archive_double(archive, &traits.drag);
    brn_archive_int(archive, &group, 0, archive->sim->groups.count - 1);
    brn_archive_string(archive, &name);
    brn_archive_u64(archive, &traits.tag);
    float color[] = {traits.color.r, traits.color.g, traits.color.b, traits.color.a};
    brn_archive_floats(archive, color, 4);
    brn_archive_bool(archive, &traits.hidden);
    BrnDVec3 *loads[] = {&body->force, &body->torque, &body->owed_impulse, &body->owed_twist};
    for (int i = 0; i < 4; i++)
        brn_archive_vector(archive, loads[i]);
    if (!archive->reading)
        return;
    traits.color = (BrnColor){color[0], color[1], color[2], color[3]};
    traits.name = name;
    traits.group = archive->sim->groups.names[group];
    if (!archive->failed)
        brn_archive_passed(archive, take_traits(archive->call, archive->sim, body, traits));
    archive->sim->has_forces = true;
    free(name);
}

void brn_bodies_retune(BrnSimulation *sim) {
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i]->kind->body)
            things->items[i]->kind->body->retune(sim, (BrnMatter *)things->items[i]);
}

void brn_bodies_free(BrnBodies *bodies) {
    if (bodies) {
        free(bodies->items);
        *bodies = (BrnBodies){0};
    }
}

bool brn_physics_bodies(BrnBodies *out, const BrnPhysics *world) {
    if (!BRN_NEED(out, "the result is NULL"))
        return false;
    BRN_EMPTY(*out);
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim)
        return false;
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i]->kind->body)
            BRN_PUSH(*out, brn_body_of((BrnMatter *)things->items[i]));
    return BRN_HAD_MEMORY(!out->failed);
}

BrnBody brn_physics_find(const BrnPhysics *world, const char *name) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED(name, "the name is NULL"))
        return (BrnBody){0};
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++) {
        const BrnMatter *body = (BrnMatter *)things->items[i];
        if (body->thing.kind->body && body->traits.name && !strcmp(body->traits.name, name))
            return brn_body_of(body);
    }
    return (BrnBody){0};
}

bool brn_body_exists(const BrnPhysics *world, BrnBody body) {
    const BrnThing *thing = world && world->inside ? brn_thing_at(world->inside, body.slot, body.generation) : NULL;
    return thing && thing->kind->body;
}

bool brn_body_remove(BrnPhysics *world, BrnBody body) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (found)
        brn_thing_remove(world->inside, &found->thing);
    return found;
}

BrnBodyState brn_body_state(const BrnPhysics *world, BrnBody body) {
    const BrnMatter *found = brn_matter_find(__func__, world, body);
    return found ? found->thing.kind->body->state(world->inside, found) : (BrnBodyState){0};
}

BrnTraits brn_body_traits(const BrnPhysics *world, BrnBody body) {
    const BrnMatter *found = brn_matter_find(__func__, world, body);
    return found ? found->traits : (BrnTraits){0};
}

bool brn_body_set_traits(BrnPhysics *world, BrnBody body, BrnTraits traits) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found)
        return false;
    BrnTraits before = found->traits;
    if (!take_traits(__func__, world->inside, found, traits))
        return false;
    bool regrouped = before.group != found->traits.group;
    /* A new colour is no reason to wake. */
    if (regrouped || before.friction != traits.friction || before.bounce != traits.bounce ||
        before.lift != traits.lift || before.drag != traits.drag)
        found->thing.kind->body->retune(world->inside, found);
    if (regrouped && found->thing.kind == &brn_rigid_kind)
        brn_bullet_refilter(((BrnRigid *)found)->bullet);
    return true;
}

bool brn_body_place(BrnPhysics *world, BrnBody body, BrnDVec3 at, BrnDVec3 turn) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found || !BRN_NEED_XYZ(__func__, world->inside, at) || !BRN_NEED_TURN(__func__, world->inside, turn))
        return false;
    found->thing.kind->body->place(world->inside, found, at, turn);
    return true;
}

bool brn_body_set_velocity(BrnPhysics *world, BrnBody body, BrnDVec3 velocity, BrnDVec3 spin) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found || !BRN_NEED_XYZ(__func__, world->inside, velocity) || !BRN_NEED_TURN(__func__, world->inside, spin) ||
        !BRN_NEED(found->thing.kind != &brn_rigid_kind || ((BrnRigid *)found)->mobility != BRN_BODY_STATIC,
                  "the body is static; make it kinematic"))
        return false;
    found->thing.kind->body->set_velocity(world->inside, found, velocity, spin);
    return true;
}

bool brn_body_force(BrnPhysics *world, BrnBody body, BrnDVec3 force) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found || !BRN_NEED_XYZ(__func__, world->inside, force))
        return false;
    brn_matter_load(world->inside, found, force, (BrnDVec3){0});
    return true;
}

bool brn_body_impulse(BrnPhysics *world, BrnBody body, BrnDVec3 impulse) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (!found || !BRN_NEED_XYZ(__func__, world->inside, impulse))
        return false;
    found->thing.kind->body->push(world->inside, found, impulse, (BrnDVec3){0});
    return true;
}

bool brn_body_wake(BrnPhysics *world, BrnBody body) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    if (found)
        found->thing.kind->body->push(world->inside, found, (BrnDVec3){0}, (BrnDVec3){0});
    return found;
}

bool brn_hand_take(BrnSimulation *sim, BrnMatter *body, BrnDVec3 point) {
    let_go(sim);
    sim->hand = (BrnHand){.body = brn_body_of(body), .target = point};
    if (body->thing.kind->body->hold(sim, body, point))
        return true;
    sim->hand = (BrnHand){0};
    return false;
}

bool brn_hand_hold(BrnPhysics *world, BrnBody body, BrnDVec3 point) {
    BrnMatter *found = brn_matter_find(__func__, world, body);
    return found && BRN_NEED_XYZ(__func__, world->inside, point) &&
           BRN_NEED(brn_hand_take(world->inside, found, point), "the body is not one that forces move");
}

bool brn_hand_move(BrnPhysics *world, BrnDVec3 to) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !BRN_NEED_XYZ(__func__, sim, to))
        return false;
    sim->hand.target = to;
    return true;
}

bool brn_hand_release(BrnPhysics *world) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (sim)
        let_go(sim);
    return sim;
}
