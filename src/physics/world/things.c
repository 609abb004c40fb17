#include "physics/world/matter.h"

static bool is_busy(const BrnThingKind *kind) {
    return kind->phases[BRN_PHASE_DRIVE] || kind->phases[BRN_PHASE_JOIN] || kind->phases[BRN_PHASE_SETTLE] ||
           brn_kind_is_soft(kind);
}

static void *occupy(BrnSimulation *sim, const BrnThingKind *kind, uint32_t slot, uint32_t generation) {
    bool has_room = BRN_RESERVE(sim->things, 1) && BRN_RESERVE(sim->busy, sim->things.count + 1) &&
                    (slot < sim->slots.count || BRN_RESERVE(sim->slots, slot + 1 - sim->slots.count)) &&
                    BRN_RESERVE(sim->free_slots, slot > sim->slots.count ? slot - sim->slots.count : 1);
    BrnThing *thing = has_room ? calloc(1, kind->size) : NULL;
    if (!thing)
        return NULL;
    *thing = (BrnThing){.kind = kind, .slot = slot, .generation = generation, .place = sim->things.count};
    for (; sim->slots.count <= slot; sim->slots.count++) {
        sim->slots.items[sim->slots.count] = NULL;
        if (sim->slots.count < slot)
            sim->free_slots.items[sim->free_slots.count++] = sim->slots.count;
    }
    sim->slots.items[slot] = sim->things.items[sim->things.count++] = thing;
    sim->generations = generation;
    sim->busy_is_stale |= is_busy(kind);
    return thing;
}

void *brn_thing_add(const char *call, BrnSimulation *sim, const BrnThingKind *kind) {
    /* A snapshot may have filled a slot that was listed. */
    while (sim->free_slots.count && sim->slots.items[BRN_LAST(sim->free_slots)])
        sim->free_slots.count--;
    uint32_t slot = sim->free_slots.count ? BRN_LAST(sim->free_slots) : sim->slots.count;
    if (slot >= BRN_MAX_BODIES || sim->generations == UINT32_MAX) {
        brn_problem_set(BRN_UNSUPPORTED, call, "a world holds 1,048,576 bodies and joints, and 4 billion in its life");
        return NULL;
    }
    if (sim->gaps > sim->things.count / 2)
        brn_things(sim);
    void *thing = occupy(sim, kind, slot, sim->generations + 1);
    if (!BRN_HAD_MEMORY_IN(call, thing))
        return NULL;
    sim->free_slots.count -= sim->free_slots.count > 0;
    return thing;
}

void *brn_thing_revive(BrnSimulation *sim, const BrnThingKind *kind, uint32_t slot, uint32_t generation) {
    bool is_free = slot < BRN_MAX_BODIES && (slot >= sim->slots.count || !sim->slots.items[slot]);
    return is_free && generation > sim->generations ? occupy(sim, kind, slot, generation) : NULL;
}

bool brn_thing_need(BrnThing *thing, BrnThing *needed) {
    if (!BRN_RESERVE(thing->needs, 1) || !BRN_RESERVE(needed->needed_by, 1))
        return false;
    BRN_PUSH(thing->needs, needed);
    BRN_PUSH(needed->needed_by, thing);
    return true;
}

static void strike_off(BrnThingList *list, const BrnThing *thing) {
    for (uint32_t i = list->count; i-- > 0;)
        if (list->items[i] == thing) {
            list->items[i] = list->items[--list->count];
            return;
        }
}

/* NOLINTNEXTLINE(misc-no-recursion): a gear needs a joint, which needs a body, and no chain is much longer. */
void brn_thing_remove(BrnSimulation *sim, BrnThing *thing) {
    if (thing->is_going)
        return;
    thing->is_going = true;
    while (thing->needed_by.count) {
        BrnThing *dependent = thing->needed_by.items[--thing->needed_by.count];
        if (dependent->is_going)
            strike_off(&dependent->needs, thing);
        brn_thing_remove(sim, dependent);
    }
    for (uint32_t i = 0; i < thing->needs.count; i++)
        strike_off(&thing->needs.items[i]->needed_by, thing);
    if (thing->kind->body)
        brn_matter_forget(sim, (BrnMatter *)thing);
    thing->kind->destroy(sim, thing);
    sim->slots.items[thing->slot] = sim->things.items[thing->place] = NULL;
    BRN_PUSH(sim->free_slots, thing->slot);
    sim->gaps++;
    sim->busy_is_stale |= is_busy(thing->kind);
    free(thing->needs.items);
    free(thing->needed_by.items);
    free(thing);
}

void brn_things_free(BrnSimulation *sim) {
    for (uint32_t i = sim->things.count; i-- > 0;)
        if (sim->things.items[i])
            brn_thing_remove(sim, sim->things.items[i]);
    free(sim->things.items);
    free(sim->slots.items);
    free(sim->busy.items);
    free(sim->free_slots.items);
}

BrnThing *brn_thing_at(const BrnSimulation *sim, uint32_t slot, uint32_t generation) {
    BrnThing *thing = slot < sim->slots.count ? sim->slots.items[slot] : NULL;
    return thing && thing->generation == generation ? thing : NULL;
}

void *brn_thing_find(const char *call, const BrnPhysics *world, uint32_t slot, uint32_t generation,
                     const BrnThingKind *kind) {
    const BrnSimulation *sim = brn_simulation(call, world);
    BrnThing *thing = sim ? brn_thing_at(sim, slot, generation) : NULL;
    const char *wanted = kind ? kind->name : "body";
    bool found = sim && BRN_NEED_IN(call, generation, "the handle of the %s is zero", wanted) &&
                 BRN_NEED_IN(call, thing, "the handle of the %s is stale: it has been removed", wanted) &&
                 BRN_NEED_IN(call, kind ? thing->kind == kind : thing->kind->body != NULL,
                             "the handle is of the kind \"%s\", and \"%s\" is needed", thing->kind->name, wanted);
    return found ? thing : NULL;
}

const BrnThingList *brn_things(BrnSimulation *sim) {
    if (!sim->gaps)
        return &sim->things;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->things.count; i++) {
        BrnThing *thing = sim->things.items[i];
        if (thing) {
            thing->place = kept;
            sim->things.items[kept++] = thing;
        }
    }
    sim->things.count = kept;
    sim->gaps = 0;
    return &sim->things;
}

const BrnThingList *brn_busy_things(BrnSimulation *sim) {
    if (sim->busy_is_stale) {
        const BrnThingList *things = brn_things(sim);
        sim->busy.count = 0;
        for (uint32_t i = 0; i < things->count; i++)
            if (is_busy(things->items[i]->kind))
                BRN_PUSH(sim->busy, things->items[i]);
        sim->busy_is_stale = false;
    }
    return &sim->busy;
}

void brn_things_run(BrnSimulation *sim, BrnStepPhase phase) {
    const BrnThingList *busy = brn_busy_things(sim);
    for (uint32_t i = 0; i < busy->count; i++)
        if (busy->items[i]->kind->phases[phase])
            busy->items[i]->kind->phases[phase](sim, busy->items[i]);
}
