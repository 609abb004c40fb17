/* Which bodies may touch: by their groups, and pair by pair. */
#include "physics/bodies/rigid.h"

#include <string.h>

int brn_group_known(const BrnSimulation *sim, const char *name) {
    if (!name || !strcmp(name, "default"))
        return 0;
    for (int i = 1; i < sim->groups.count; i++)
        if (!strcmp(name, sim->groups.names[i]))
            return i;
    return -1;
}

int brn_group_of(const char *call, BrnSimulation *sim, const char *name) {
    int group = brn_group_known(sim, name);
    if (group >= 0 || !name)
        return group;
    BrnGroupTable *groups = &sim->groups;
    if (!BRN_NEED_IN(call, strlen(name) <= BRN_MAX_PHYSICS_NAME, "a group's name is over 255 bytes") ||
        !BRN_NEED_IN(call, groups->count < BRN_MAX_GROUPS, "a world has 64 groups, so there is no room for \"%s\"",
                     name))
        return -1;
    groups->names[groups->count] = strdup(name);
    return BRN_HAD_MEMORY_IN(call, groups->names[groups->count]) ? groups->count++ : -1;
}

const char *brn_group_name(const BrnPhysics *world, int index) {
    const BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || index < 0 || index >= sim->groups.count)
        return NULL;
    return index ? sim->groups.names[index] : "default";
}

static void set_bit(uint64_t *bits, int bit, bool set) { *bits = (*bits & ~(1ULL << bit)) | (uint64_t)set << bit; }

bool brn_groups_collide(BrnPhysics *world, const char *a, const char *b, bool collide) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    int first = sim ? brn_group_of(__func__, sim, a) : -1, second = first >= 0 ? brn_group_of(__func__, sim, b) : -1;
    if (second < 0)
        return false;
    if (brn_groups_meet(sim, first, second) == collide)
        return true;
    set_bit(&sim->groups.apart[first], second, !collide);
    set_bit(&sim->groups.apart[second], first, !collide);
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++) {
        BrnMatter *body = (BrnMatter *)things->items[i];
        if (!body->thing.kind->body || (body->group != first && body->group != second))
            continue;
        body->thing.kind->body->retune(sim, body);
        if (body->thing.kind == &brn_rigid_kind)
            brn_bullet_refilter(((BrnRigid *)body)->bullet);
    }
    return true;
}

static int place_among_apart(const BrnMatter *body, const BrnMatter *other) {
    for (int i = (int)body->apart.count; i-- > 0;)
        if (body->apart.items[i] == other)
            return i;
    return -1;
}

bool brn_may_touch(const BrnSimulation *sim, const BrnMatter *a, const BrnMatter *b) {
    if (!brn_groups_meet(sim, a->group, b->group))
        return false;
    return (a->apart.count < b->apart.count ? place_among_apart(a, b) : place_among_apart(b, a)) < 0;
}

static void let_meet(BrnMatter *body, const BrnMatter *other) {
    int place = place_among_apart(body, other);
    if (place >= 0)
        body->apart.items[place] = body->apart.items[--body->apart.count];
}

bool brn_keep_apart(BrnSimulation *sim, BrnMatter *a, BrnMatter *b, bool apart) {
    if (apart) {
        if (!BRN_RESERVE(a->apart, 2) || !BRN_RESERVE(b->apart, 1))
            return false;
        BRN_PUSH(a->apart, b);
        BRN_PUSH(b->apart, a);
    } else {
        let_meet(a, b);
        let_meet(b, a);
    }
    if (!sim->is_ending && a->thing.kind == &brn_rigid_kind && b->thing.kind == &brn_rigid_kind &&
        ((BrnRigid *)a)->bullet && ((BrnRigid *)b)->bullet)
        brn_bullet_refilter_pair(((BrnRigid *)a)->bullet, ((BrnRigid *)b)->bullet);
    return true;
}

void brn_forget_apart(BrnMatter *body) {
    for (uint32_t i = 0; i < body->apart.count; i++)
        if (body->apart.items[i] != body)
            let_meet(body->apart.items[i], body);
    free(body->apart.items);
    body->apart.items = NULL, body->apart.count = body->apart.capacity = 0;
}
