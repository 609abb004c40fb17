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

static double reach_of(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle) {
    return brn_max(brn_max(soft->radius[particle], soft->spacing / 2), 0.02 * sim->meter);
}

static double share_under(const BrnWaterSample *water, double reach) {
    return brn_min(brn_max(0.5 + 0.5 * water->depth / reach, 0), 1);
}

/* A particle displaces its mass over its body's density, as far as it is under, times `scale`. Drag, and buoyancy at
 * the surface, are taken at the step's end, or a light one would be thrown out. Gravity is still to come. */
static void soak(const BrnSimulation *sim, BrnSoft *soft, uint32_t particle, double scale) {
    double reach = reach_of(sim, soft, particle), h = sim->h;
    BrnWaterSample water;
    if (!brn_water_sample(sim, soft->at[particle], reach, &water))
        return;
    double lightness = scale * water.density / (sim->water_density * (soft->density > 0 ? soft->density : 1));
    double under = share_under(&water, reach), displaced = under * lightness, dragged = water.drag * displaced * h;
    double sprung = under > 0 && under < 1 ? 0.5 * sim->pull * lightness * h * h / reach : 0;
    BrnDVec3 carried = brn_d3_step(water.velocity, soft->work->gravity, -h);
    BrnDVec3 through = brn_d3_step(brn_d3_sub(soft->velocity[particle], carried), sim->desc.gravity, -displaced * h);
    through = brn_d3_step(through, sim->up, -brn_d3_dot(through, sim->up) * sprung / (1 + dragged + sprung));
    soft->velocity[particle] = brn_d3_step(carried, through, 1 / (1 + dragged));
}

/* The share of an island's area that is under water, over the share of its outline. */
static double island_scale(const BrnSimulation *sim, const BrnSoft *soft, const BrnSoftRing *ring,
                           const BrnSoftRing *end) {
    double area = 0, sunk = 0, wet = 0, count = 0, top = soft->at[ring->first].y;
    for (; ring < end; ring++)
        for (uint32_t i = 0; i < ring->count; i++) {
            const BrnDVec3 *at = soft->at + ring->first;
            double width = (at[(i + ring->count - 1) % ring->count].x - at[(i + 1) % ring->count].x) / 2;
            double reach = reach_of(sim, soft, ring->first + i);
            BrnWaterSample water;
            area += (at[i].y - top) * width;
            count++;
            if (brn_water_sample(sim, at[i], reach, &water)) {
                sunk += brn_max(water.depth, 0) * width;
                wet += share_under(&water, reach);
            }
        }
    return area > 0 && wet > 0 && wet < count ? brn_min(brn_max(sunk / area, 0), 1) * count / wet : 1;
}

void brn_soft_soak(const BrnSimulation *sim, BrnSoft *soft) {
    for (uint32_t i = 0; !soft->rings.count && i < soft->count; i++)
        soak(sim, soft, i, 1);
    for (uint32_t first = 0, end = 0; first < soft->rings.count; first = end) {
        const BrnSoftRing *rings = soft->rings.items;
        end = brn_island_end(soft, first);
        double scale = island_scale(sim, soft, rings + first, rings + end);
        for (uint32_t i = rings[first].first; i < rings[end - 1].first + rings[end - 1].count; i++)
            soak(sim, soft, i, scale);
    }
}
