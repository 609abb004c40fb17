/* Starting and freeing a world, and checking what is given to one. */
#include "physics/bodies/moving.h"
#include "physics/soft/solver.h"
#include "physics/world/touches.h"

#include <string.h>

#define GRAVITY 9.8

BrnSimulation *brn_simulation(const char *call, const BrnPhysics *world) {
    return BRN_NEED_IN(call, world && world->inside, "the world is not started") ? world->inside : NULL;
}

bool brn_vector_is_sound(const char *call, const BrnSimulation *sim, BrnDVec3 vector, bool is_turn, const char *name) {
    bool fits = !sim->flat || (is_turn ? vector.x == 0 && vector.y == 0 : vector.z == 0);
    return BRN_NEED_IN(call, fabs(vector.x) + fabs(vector.y) + fabs(vector.z) < BRN_MOST_AMOUNT,
                       "%s is NaN, infinite or beyond 1e15", brn_argument_name(name)) &&
           BRN_NEED_IN(call, fits, "in a flat world, %s must %s", brn_argument_name(name),
                       is_turn ? "be about z alone" : "have a z of 0");
}

bool brn_amount_is_sound(const char *call, double amount, double low, double high, const char *name) {
    return BRN_NEED_IN(call, amount >= low && amount <= high, "%s must be from %g to %g", brn_argument_name(name), low,
                       high);
}

static BrnPhysicsDesc with_defaults(BrnPhysicsDesc desc) {
    BRN_DEFAULT(desc.units_per_meter, desc.flat ? 100 : 1);
    BRN_DEFAULT(desc.rate, 120);
    BRN_DEFAULT(desc.iterations, 10);
    if (brn_d3_is_zero(desc.gravity))
        desc.gravity.y = (desc.flat ? GRAVITY : -GRAVITY) * desc.units_per_meter;
    return desc;
}

bool brn_simulation_describe(const char *call, BrnSimulation *sim, BrnPhysicsDesc desc) {
    desc = with_defaults(desc);
    if (!BRN_NEED_AMOUNT(call, desc.units_per_meter, 1e-3, 1e6) ||
        !BRN_NEED_IN(call, desc.flat == sim->flat && desc.units_per_meter == sim->meter,
                     "flat and units_per_meter cannot change once a world is started") ||
        !BRN_NEED_XYZ(call, sim, desc.gravity) || !BRN_NEED_XYZ(call, sim, desc.wind) ||
        !BRN_NEED_AMOUNT(call, desc.rate, 10, 2000) || !BRN_NEED_AMOUNT(call, desc.iterations, 1, 1000))
        return false;
    /* What is measured against weight keeps a meaning when gravity is all but gone. */
    sim->pull = brn_max(brn_d3_length(desc.gravity), 1e-9 * sim->meter);
    sim->up = brn_d3_length(desc.gravity) > 0 ? brn_d3_unit(brn_d3_negated(desc.gravity)) : (BrnDVec3){0, 1, 0};
    if (desc.weightless)
        desc.gravity = (BrnDVec3){0};
    bool pulls_anew = !brn_d3_is_zero(brn_d3_sub(desc.gravity, sim->desc.gravity));
    sim->desc = desc;
    sim->h = 1.0 / desc.rate;
    if (pulls_anew)
        brn_bodies_retune(sim);
    return true;
}

BrnSimulation *brn_simulation_create(const char *call, BrnPhysicsDesc desc) {
    BrnSimulation *sim = calloc(1, sizeof *sim);
    if (!BRN_HAD_MEMORY_IN(call, sim))
        return NULL;
    sim->flat = desc.flat;
    sim->meter = with_defaults(desc).units_per_meter;
    sim->water_density = (sim->flat ? 1 : 1000 / sim->meter) / (sim->meter * sim->meter);
    sim->groups.count = 1;
    if (brn_simulation_describe(call, sim, desc)) {
        sim->touches = brn_touches_create();
        sim->bullet = brn_bullet_create(brn_rigids_listener(sim), sim->flat, sim->meter);
        if (BRN_HAD_MEMORY_IN(call, sim->touches && sim->bullet))
            return sim;
    }
    brn_simulation_free(sim);
    return NULL;
}

void brn_simulation_free(BrnSimulation *sim) {
    if (!sim)
        return;
    sim->is_ending = true;
    if (sim->bullet)
        brn_bullet_empty(sim->bullet);
    brn_things_free(sim);
    brn_softs_free(sim);
    brn_forms_free(sim);
    brn_bullet_free(sim->bullet);
    brn_touches_free(sim->touches);
    for (int i = 0; i < sim->groups.count; i++)
        free(sim->groups.names[i]);
    free(sim->waters.items);
    free(sim);
}

void brn_physics_free(BrnPhysics *world) {
    if (!world)
        return;
    uint32_t generations = world->inside ? world->inside->generations : world->generations;
    brn_simulation_free(world->inside);
    *world = (BrnPhysics){.generations = generations};
}

void brn_physics_adopt(BrnPhysics *world, BrnSimulation *sim) {
    BrnPhysicsDesc desc = world->desc;
    brn_physics_free(world);
    if (sim->generations < world->generations)
        sim->generations = world->generations;
    *world = (BrnPhysics){.desc = desc, .time = sim->time, .steps = sim->steps, .inside = sim};
}

bool brn_physics_start(BrnPhysics *world, BrnPhysicsDesc desc) {
    BrnSimulation *sim = BRN_NEED(world, "the world is NULL") ? brn_simulation_create(__func__, desc) : NULL;
    if (!sim)
        return false;
    brn_physics_adopt(world, sim);
    world->desc = desc;
    return true;
}
