/* A soft body's particles and pins. */
#include "physics/soft/work.h"

bool brn_soft_start(const char *call, BrnSimulation *sim, BrnSoft *soft, const BrnSoftKind *kind) {
    soft->kind = kind;
    soft->repinned = true;
    soft->work = calloc(1, sizeof *soft->work);
    if (!sim->softs)
        sim->softs = calloc(1, sizeof *sim->softs);
    return BRN_HAD_MEMORY_IN(call, soft->work && sim->softs);
}

void *brn_soft_add(const char *call, BrnSimulation *sim, const BrnThingKind *thing_kind, const BrnSoftKind *kind,
                   BrnTraits traits) {
    BrnSoft *soft = brn_matter_add(call, sim, thing_kind, traits);
    if (!soft || brn_soft_start(call, sim, soft, kind))
        return soft;
    brn_thing_remove(sim, &soft->matter.thing);
    return NULL;
}

void brn_soft_destroy(BrnSimulation *sim, BrnSoft *soft) {
    (void)sim;
    void *arrays[] = {soft->at,          soft->velocity,       soft->before,        soft->previous,
                      soft->mass,        soft->radius,         soft->inverse_mass,  soft->pin_of,
                      soft->pins.items,  soft->links.items,    soft->tethers.items, soft->segments.items,
                      soft->rings.items, soft->triangles.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    BrnSoftWork *work = soft->work;
    if (!work)
        return;
    brn_box_grid_free(&work->grid);
    free(work->neighbors.items);
    free(work->leeways.items);
    free(work->nears.items);
    free(work->facets.items);
    free(work->ties.items);
    free(work->buoyed.items);
    free(work);
}

void *brn_soft_find(const char *call, const BrnPhysics *world, BrnBody body, const BrnSoftKind *kind) {
    BrnMatter *matter = brn_matter_find(call, world, body);
    bool found = matter && BRN_NEED_IN(call, matter->thing.kind->body == &brn_soft_body_kind, "the body is not soft") &&
                 BRN_NEED_IN(call, !kind || ((BrnSoft *)matter)->kind == kind, "the body is of another kind: %s",
                             matter->thing.kind->name);
    return found ? matter : NULL;
}

/* `items` is the address of a pointer. */
static bool grow(void *items, uint32_t capacity, size_t size) {
    void *larger = realloc(*(void **)items, capacity * size);
    if (larger)
        *(void **)items = larger;
    return larger;
}

bool brn_soft_reserve(const char *call, BrnSoft *soft, size_t more) {
    if (!BRN_NEED_IN(call, more <= BRN_MAX_PARTICLES - soft->count, "a body holds %d particles at most",
                     BRN_MAX_PARTICLES))
        return false;
    uint32_t needed = soft->count + (uint32_t)more, room = needed > 2 * soft->capacity ? needed : 2 * soft->capacity;
    if (needed <= soft->capacity)
        return true;
    bool grown = grow(&soft->at, room, sizeof(BrnDVec3)) && grow(&soft->velocity, room, sizeof(BrnDVec3)) &&
                 grow(&soft->before, room, sizeof(BrnDVec3)) && grow(&soft->previous, room, sizeof(BrnDVec3)) &&
                 grow(&soft->mass, room, sizeof(double)) && grow(&soft->radius, room, sizeof(double)) &&
                 grow(&soft->inverse_mass, room, sizeof(double)) && grow(&soft->pin_of, room, sizeof(uint32_t));
    soft->capacity = grown ? room : soft->capacity;
    return BRN_HAD_MEMORY_IN(call, grown);
}

uint32_t brn_soft_append(BrnSoft *soft, BrnDVec3 at, BrnDVec3 velocity, double mass, double radius) {
    uint32_t i = soft->count++;
    soft->at[i] = soft->before[i] = soft->previous[i] = at;
    soft->velocity[i] = velocity;
    soft->mass[i] = mass;
    soft->inverse_mass[i] = 1 / mass;
    soft->radius[i] = radius;
    soft->pin_of[i] = 0;
    brn_soft_wake(soft);
    return i;
}

static void drop_links(BrnSoftLinks *links, uint32_t particle, uint32_t last) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < links->count; i++) {
        BrnSoftLink link = links->items[i];
        if (link.a == particle || link.b == particle)
            continue;
        link.a = link.a == last ? particle : link.a;
        link.b = link.b == last ? particle : link.b;
        links->items[kept++] = link;
    }
    links->count = kept;
}

void brn_soft_drop(BrnSoft *soft, uint32_t particle) {
    brn_soft_free_pin(soft, particle);
    uint32_t last = --soft->count;
    drop_links(&soft->links, particle, last);
    drop_links(&soft->tethers, particle, last);
    soft->held = soft->held == particle + 1 ? 0 : soft->held == last + 1 ? particle + 1 : soft->held;
    soft->at[particle] = soft->at[last];
    soft->previous[particle] = soft->previous[last];
    soft->velocity[particle] = soft->velocity[last];
    soft->mass[particle] = soft->mass[last];
    soft->inverse_mass[particle] = soft->inverse_mass[last];
    soft->radius[particle] = soft->radius[last];
    soft->pin_of[particle] = soft->pin_of[last];
    if (soft->pin_of[particle])
        soft->pins.items[soft->pin_of[particle] - 1].particle = particle;
    brn_soft_wake(soft);
}

void brn_soft_wake(BrnSoft *soft) {
    soft->asleep = false;
    soft->still_seconds = 0;
    soft->rests_on = 0;
}

bool brn_soft_tie(BrnSoft *soft, BrnSoftPin pin) {
    uint32_t *place = &soft->pin_of[pin.particle];
    if (*place) {
        const BrnSoftPin *old = &soft->pins.items[*place - 1];
        bool same_body = brn_same_body(old->body, pin.body);
        if (same_body && brn_d3_is_zero(brn_d3_sub(old->at, pin.at)))
            return true;
        soft->repinned |= !same_body;
        if (same_body)
            pin.last = old->last, pin.speed = old->speed;
    } else {
        if (!BRN_RESERVE(soft->pins, 1))
            return false;
        *place = ++soft->pins.count;
        soft->repinned = true;
    }
    soft->pins.items[*place - 1] = pin;
    soft->inverse_mass[pin.particle] = 0;
    brn_soft_wake(soft);
    return true;
}

bool brn_soft_pin_to(BrnSoft *soft, uint32_t particle, BrnDVec3 to) {
    return brn_soft_tie(soft, (BrnSoftPin){.particle = particle, .at = to});
}

void brn_soft_free_pin(BrnSoft *soft, uint32_t particle) {
    uint32_t place = soft->pin_of[particle];
    if (!place)
        return;
    BrnSoftPin last = soft->pins.items[--soft->pins.count];
    soft->pins.items[place - 1] = last;
    soft->pin_of[last.particle] = place;
    soft->pin_of[particle] = 0;
    soft->inverse_mass[particle] = 1 / soft->mass[particle];
    soft->repinned = true;
    brn_soft_wake(soft);
}

double brn_soft_mass(const BrnSoft *soft) {
    double mass = 0;
    for (uint32_t i = 0; i < soft->count; i++)
        mass += soft->mass[i];
    return mass;
}

uint32_t brn_soft_closest(const BrnSimulation *sim, const BrnSoft *soft, BrnDVec3 point) {
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < soft->count; i++) {
        double gap = brn_d3_distance(brn_soft_shown(sim, soft, i), point) - soft->radius[i];
        if (gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}
