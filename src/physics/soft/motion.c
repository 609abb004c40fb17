/* What acts on a soft body's velocities as a whole: damping that spares its rigid motion (Müller, Heidelberger, Hennix
 * and Ratcliff, "Position Based Dynamics", 2007), and water. */
#include "base/powers.h"
#include "physics/soft/work.h"
#include "physics/water/water.h"

/* A little is added to the diagonal, so that particles in a line, which have no inertia about it, still have one. */
static BrnMatrix inverse_of(BrnMatrix inertia) {
    double trace = inertia.x.x + inertia.y.y + inertia.z.z;
    if (!(trace > 0))
        return (BrnMatrix){0};
    BrnDVec3 x = brn_d3_scale(inertia.x, 1 / trace), y = brn_d3_scale(inertia.y, 1 / trace);
    BrnDVec3 z = brn_d3_scale(inertia.z, 1 / trace);
    x.x += 1e-9;
    y.y += 1e-9;
    z.z += 1e-9;
    double scale = 1 / (brn_d3_dot(x, brn_d3_cross(y, z)) * trace);
    return (BrnMatrix){.x = brn_d3_scale(brn_d3_cross(y, z), scale),
                       .y = brn_d3_scale(brn_d3_cross(z, x), scale),
                       .z = brn_d3_scale(brn_d3_cross(x, y), scale)};
}

BrnBulk brn_soft_bulk(const BrnSoft *soft) {
    BrnBulk bulk = {0};
    if (!soft->count)
        return bulk;
    for (uint32_t i = 0; i < soft->count; i++) {
        bulk.mass += soft->mass[i];
        bulk.center = brn_d3_step(bulk.center, soft->at[i], soft->mass[i]);
        bulk.velocity = brn_d3_step(bulk.velocity, soft->velocity[i], soft->mass[i]);
    }
    bulk.center = brn_d3_scale(bulk.center, 1 / bulk.mass);
    bulk.velocity = brn_d3_scale(bulk.velocity, 1 / bulk.mass);
    BrnDVec3 momentum = {0}, squares = {0}, products = {0};
    for (uint32_t i = 0; i < soft->count && soft->count > 1; i++) {
        BrnDVec3 arm = brn_d3_sub(soft->at[i], bulk.center), weighted = brn_d3_scale(arm, soft->mass[i]);
        momentum = brn_d3_add(momentum, brn_d3_cross(weighted, brn_d3_sub(soft->velocity[i], bulk.velocity)));
        squares = brn_d3_add(squares, brn_d3_times(weighted, arm));
        products = brn_d3_sub(products, brn_d3_times(weighted, (BrnDVec3){arm.y, arm.z, arm.x}));
    }
    bulk.inverse_inertia = inverse_of((BrnMatrix){.x = {squares.y + squares.z, products.x, products.z},
                                                  .y = {products.x, squares.x + squares.z, products.y},
                                                  .z = {products.z, products.y, squares.x + squares.y}});
    bulk.spin = brn_matrix_direction(&bulk.inverse_inertia, momentum);
    return bulk;
}

void brn_soft_damp(BrnSoft *soft, double seconds) {
    BrnBulk bulk = brn_soft_bulk(soft);
    double kept = brn_exp(-soft->damping * seconds);
    for (uint32_t i = 0; i < soft->count; i++) {
        BrnDVec3 rigid = brn_d3_add(bulk.velocity, brn_d3_cross(bulk.spin, brn_d3_sub(soft->at[i], bulk.center)));
        soft->velocity[i] = brn_d3_lerp(rigid, soft->velocity[i], kept);
    }
}

/* A particle displaces its mass over its body's density, as deep as it is under. */
void brn_soft_soak(const BrnSimulation *sim, BrnSoft *soft, double seconds) {
    double density = sim->water_density * (soft->density > 0 ? soft->density : 1);
    for (uint32_t i = 0; i < soft->count; i++) {
        double reach = brn_max(soft->radius[i], 0.02 * sim->meter);
        BrnWaterSample water;
        if (!brn_water_sample(sim, soft->at[i], reach, &water))
            continue;
        double under = brn_min(brn_max(0.5 + 0.5 * water.depth / reach, 0), 1);
        double displaced = under * water.density / density; /* As a multiple of its own mass. */
        /* The buoyancy is taken where the particle will be, or a light one would be thrown out of the water. */
        double stiffness = under > 0 && under < 1 ? 0.5 * sim->pull * water.density / (density * reach) : 0;
        double dragged = water.drag * displaced * seconds, held = stiffness * seconds * seconds;
        BrnDVec3 through = brn_d3_sub(soft->velocity[i], water.velocity);
        through = brn_d3_scale(brn_d3_step(through, sim->desc.gravity, -displaced * seconds), 1 / (1 + dragged));
        BrnDVec3 fall = brn_d3_scale(soft->work->gravity, seconds);
        /* Gravity is still to come, and is resisted too. */
        through = brn_d3_step(through, fall, -dragged / (1 + dragged));
        through = brn_d3_step(through, sim->up, -brn_d3_dot(brn_d3_add(through, fall), sim->up) * held / (1 + dragged + held));
        soft->velocity[i] = brn_d3_add(water.velocity, through);
    }
}
