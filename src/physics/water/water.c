/* Adding, changing and archiving a water. */
#include "physics/water/water.h"

#include "physics/snapshots/archive.h"
#include "physics/world/matter.h"

static bool is_sound(const char *call, const BrnSimulation *sim, const BrnWaterDesc *desc) {
    const double most = BRN_MOST_AMOUNT;
    double wavelength = desc->wavelength > 0 ? desc->wavelength : BRN_USUAL_WAVELENGTH * sim->meter;
    return BRN_NEED_AMOUNT(call, desc->level, -most, most) && BRN_NEED_XYZ(call, sim, desc->low) &&
           BRN_NEED_XYZ(call, sim, desc->high) &&
           BRN_NEED_IN(call, desc->low.x <= desc->high.x && desc->low.y <= desc->high.y && desc->low.z <= desc->high.z,
                       "low must not be beyond high on any axis") &&
           BRN_NEED_AMOUNT(call, desc->density, 0, 1e6) && BRN_NEED_XYZ(call, sim, desc->current) &&
           BRN_NEED_AMOUNT(call, desc->drag, -1e6, 1e6) && BRN_NEED_AMOUNT(call, desc->spin_drag, -1e6, 1e6) &&
           BRN_NEED_AMOUNT(call, desc->swell, 0, most) && BRN_NEED_AMOUNT(call, desc->wavelength, 0, most) &&
           BRN_NEED_IN(call, wavelength >= 1e-6 * sim->meter, "wavelength must be a millionth of a metre or more") &&
           BRN_NEED_IN(call, desc->swell <= wavelength / 4, "swell must be at most a quarter of the wavelength, %g",
                       wavelength) &&
           BRN_NEED_AMOUNT(call, desc->period, 0, most) &&
           BRN_NEED_IN(call, desc->period == 0 || desc->period >= 1e-3, "period must be a millisecond or more") &&
           BRN_NEED_AMOUNT(call, desc->heading, -1e6, 1e6);
}

static bool enlist(const char *call, BrnSimulation *sim, BrnWater *water) {
    if (!BRN_NEED_IN(call, sim->waters.count < BRN_MAX_WATERS, "a world holds %d waters at most", BRN_MAX_WATERS) ||
        !BRN_HAD_MEMORY_IN(call, BRN_RESERVE(sim->waters, 1)))
        return false;
    sim->waters.items[sim->waters.count++] = water;
    brn_water_derive(sim, water);
    return true;
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sim->waters.count; i++)
        if (&sim->waters.items[i]->thing != thing)
            sim->waters.items[kept++] = sim->waters.items[i];
    sim->waters.count = kept;
}

static void archive_water(BrnArchive *archive, BrnThing *thing) {
    BrnWater *water = (BrnWater *)thing;
    BrnWaterDesc *desc = &water->desc;
    double *numbers[] = {&desc->level,      &desc->density, &desc->drag,    &desc->spin_drag, &desc->swell,
                         &desc->wavelength, &desc->period,  &desc->heading, &water->cycles};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        brn_archive_double(archive, numbers[i]);
    brn_archive_vector(archive, &desc->low);
    brn_archive_vector(archive, &desc->high);
    brn_archive_vector(archive, &desc->current);
    if (archive->reading && brn_archive_check(archive, fabs(water->cycles) < BRN_MOST_AMOUNT, "a wave's phase is huge"))
        brn_archive_passed(archive,
                           is_sound(archive->call, archive->sim, desc) && enlist(archive->call, archive->sim, water));
}

/* A body may be in several, so the oldest acts for all. */
static void drive(BrnSimulation *sim, BrnThing *thing) {
    if (thing == &sim->waters.items[0]->thing)
        brn_water_float_bodies(sim);
}

const BrnThingKind brn_water_kind = {.name = "water",
                                     .size = sizeof(BrnWater),
                                     .destroy = destroy,
                                     .archive = archive_water,
                                     .phases = {[BRN_PHASE_DRIVE] = drive}};

static void wake_within(BrnSimulation *sim, BrnBox3 box) {
    const BrnThingList *things = brn_things(sim);
    for (uint32_t i = 0; i < things->count; i++) {
        const BrnBodyKind *kind = things->items[i]->kind->body;
        if (!kind)
            continue;
        BrnMatter *body = (BrnMatter *)things->items[i];
        BrnBodyState state = kind->state(sim, body);
        if (state.mobility == BRN_BODY_DYNAMIC && brn_box3_meets(box, (BrnBox3){state.low, state.high}))
            kind->push(sim, body, (BrnDVec3){0}, (BrnDVec3){0});
    }
}

BrnWaterId brn_water_add(BrnPhysics *world, BrnWaterDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    BrnWater *water = sim && is_sound(__func__, sim, &desc) ? brn_thing_add(__func__, sim, &brn_water_kind) : NULL;
    if (!water)
        return (BrnWaterId){0};
    water->desc = desc;
    if (!enlist(__func__, sim, water)) {
        brn_thing_remove(sim, &water->thing);
        return (BrnWaterId){0};
    }
    wake_within(sim, water->box);
    return (BrnWaterId){water->thing.slot, water->thing.generation};
}

bool brn_water_remove(BrnPhysics *world, BrnWaterId water) {
    BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    if (!found)
        return false;
    wake_within(world->inside, found->box);
    brn_thing_remove(world->inside, &found->thing);
    return true;
}

BrnWaterDesc brn_water_desc(const BrnPhysics *world, BrnWaterId water) {
    const BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    return found ? found->desc : (BrnWaterDesc){0};
}

static bool differ(BrnDVec3 a, BrnDVec3 b) { return !brn_d3_is_zero(brn_d3_sub(a, b)); }

bool brn_water_set(BrnPhysics *world, BrnWaterId water, BrnWaterDesc desc) {
    BrnWater *found = BRN_FIND(world, water, &brn_water_kind);
    if (!found || !is_sound(__func__, world->inside, &desc))
        return false;
    BrnSimulation *sim = world->inside;
    BrnWater old = *found;
    found->desc = desc;
    brn_water_derive(sim, found);
    found->cycles += (old.frequency - found->frequency) * sim->time;

    BrnBox3 box = brn_box3_join(old.box, found->box);
    if (found->density != old.density || differ(desc.current, old.desc.current) || differ(desc.low, old.desc.low) ||
        differ(desc.high, old.desc.high)) {
        wake_within(sim, box);
    } else if (desc.level != old.desc.level || desc.swell != old.desc.swell) { /* What stays under feels nothing. */
        box.low.y = brn_min(desc.level - desc.swell, old.desc.level - old.desc.swell);
        box.high.y = brn_max(desc.level + desc.swell, old.desc.level + old.desc.swell);
        wake_within(sim, box);
    }
    return true;
}
