/* What acts on a soft body's velocities as a whole: damping that spares its rigid motion (Müller, Heidelberger, Hennix
 * and Ratcliff, "Position Based Dynamics", 2007), and water. */
#include "base/powers.h"
#include "physics/soft/work.h"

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

/* False if none is pinned to what does not yield. */
static bool velocity_of_pins(const BrnSoft *soft, BrnDVec3 *out) {
    BrnDVec3 sum = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < soft->pins.count; i++) {
        uint32_t particle = soft->pins.items[i].particle;
        if (soft->inverse_mass[particle] == 0) {
            sum = brn_d3_add(sum, soft->velocity[particle]);
            count++;
        }
    }
    *out = brn_d3_scale(sum, count ? 1.0 / count : 0);
    return count;
}

/* Only pins that are fast can take up momentum, so without them the body keeps all of its own. */
void brn_soft_damp(BrnSoft *soft, double seconds) {
    BrnBulk spared = {0};
    if (!velocity_of_pins(soft, &spared.velocity))
        spared = brn_soft_bulk(soft);
    double kept = brn_exp(-soft->damping * seconds);
    for (uint32_t i = 0; i < soft->count; i++) {
        BrnDVec3 rigid = brn_d3_add(spared.velocity, brn_d3_cross(spared.spin, brn_d3_sub(soft->at[i], spared.center)));
        if (soft->inverse_mass[i] > 0)
            soft->velocity[i] = brn_d3_lerp(rigid, soft->velocity[i], kept);
    }
}

/* By the share of its weight that is borne. The body's middle moves half as far as its top, hence the doubled rate.
 * Sideways, it is the place where they touch that is slowed, so a ball can still roll. */
static void damp_load(const BrnSimulation *sim, const BrnSoft *soft, const BrnBulk *bulk, const BrnNeighbor *touch,
                      BrnSoftPartner *load, double friction) {
    double weight = load->body->mass * sim->pull;
    double share = (1 - brn_exp(-2 * soft->damping * sim->h)) * brn_min(touch->borne / (weight * sim->h), 1);
    double rising = brn_d3_dot(brn_d3_sub(load->velocity, bulk->velocity), sim->up);
    brn_partner_push(load, (BrnDVec3){0}, brn_d3_scale(sim->up, -share * rising * load->body->mass), 0);
    if (load->inverse_inertia.z.z > 0)
        load->spin.z += share / 2 * (bulk->spin.z - load->spin.z);
    BrnDVec3 arm = brn_d3_sub(touch->point, load->center), side = {sim->up.y, -sim->up.x, 0};
    double sway = brn_d3_dot(brn_d3_sub(brn_partner_velocity(load, arm), bulk->velocity), side);
    double give = brn_partner_give(load, arm, side), most = friction * touch->borne;
    if (give > 0)
        brn_partner_push(load, arm, brn_d3_scale(side, brn_max(brn_min(-share * sway / give, most), -most)), 0);
}

/* A load holds most of the energy of a wobble. The ground takes up its momentum, so there must be some. */
void brn_soft_damp_loads(BrnSoftSolver *solver, const BrnSoft *soft) {
    const BrnNeighbor *neighbors = soft->work->neighbors.items, *ground = NULL;
    BrnSoftPartner *partners = solver->partners.items;
    bool bears = false;
    for (uint32_t i = 0; i < soft->work->neighbors.count; i++) {
        bool yields = partners[neighbors[i].partner].yields;
        ground = !yields && neighbors[i].borne < 0 ? &neighbors[i] : ground;
        bears |= yields && neighbors[i].borne > 0;
    }
    if (!ground || !bears)
        return;
    BrnBulk bulk = brn_soft_bulk(soft);
    for (uint32_t i = 0; i < soft->work->neighbors.count; i++)
        if (partners[neighbors[i].partner].yields && neighbors[i].borne > 0)
            damp_load(solver->sim, soft, &bulk, &neighbors[i], &partners[neighbors[i].partner],
                      brn_min(ground->friction, neighbors[i].friction));
}

static double reach_of(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle) {
    return brn_max(brn_max(soft->radius[particle], soft->spacing / 2), 0.02 * sim->meter);
}

double brn_soft_wetness(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle, BrnWaterSample *water) {
    double reach = reach_of(sim, soft, particle);
    if (!brn_water_sample(sim, soft->at[particle], reach, water))
        return 0;
    return brn_clamped(0.5 + 0.5 * water->depth / reach, 0, 1);
}

/* A particle displaces its mass over its body's density, as far as it is under, times `scale`. Drag, and buoyancy at
 * the surface, are taken at the step's end, or a light one would be thrown out. What they add is spread over the
 * substeps, as gravity is, so that the two balance at every moment. */
static BrnDVec3 acceleration(const BrnSimulation *sim, const BrnSoft *soft, uint32_t particle, double scale) {
    BrnWaterSample water;
    double under = brn_soft_wetness(sim, soft, particle, &water), reach = reach_of(sim, soft, particle), h = sim->h;
    if (under == 0 || soft->inverse_mass[particle] == 0)
        return (BrnDVec3){0};
    double lightness = scale * water.density / (sim->water_density * (soft->density > 0 ? soft->density : 1));
    double displaced = under * lightness, dragged = water.drag * displaced * h;
    double sprung = under < 1 ? 0.5 * sim->pull * lightness * h * h / reach : 0;
    BrnDVec3 carried = brn_d3_step(water.velocity, soft->work->gravity, -h);
    BrnDVec3 through = brn_d3_step(brn_d3_sub(soft->velocity[particle], carried), sim->desc.gravity, -displaced * h);
    through = brn_d3_step(through, sim->up, -brn_d3_dot(through, sim->up) * sprung / (1 + dragged + sprung));
    return brn_d3_scale(brn_d3_sub(brn_d3_step(carried, through, 1 / (1 + dragged)), soft->velocity[particle]), 1 / h);
}

/* The share of an island's area that is under water, over the share of its outline. */
static double island_scale(const BrnSimulation *sim, const BrnSoft *soft, const BrnSoftRing *ring,
                           const BrnSoftRing *end) {
    double area = 0, sunk = 0, wet = 0, count = 0, top = soft->at[ring->first].y;
    for (; ring < end; ring++)
        for (uint32_t i = 0; i < ring->count; i++) {
            const BrnDVec3 *at = soft->at + ring->first;
            double width = (at[(i + ring->count - 1) % ring->count].x - at[(i + 1) % ring->count].x) / 2;
            BrnWaterSample water;
            double under = brn_soft_wetness(sim, soft, ring->first + i, &water);
            area += (at[i].y - top) * width;
            count++;
            wet += under;
            sunk += under > 0 ? brn_max(water.depth, 0) * width : 0;
        }
    return area > 0 && wet > 0 && wet < count ? brn_clamped(sunk / area, 0, 1) * count / wet : 1;
}

bool brn_soft_soak(const BrnSimulation *sim, BrnSoft *soft) {
    BRN_EMPTY(soft->work->buoyed);
    if (!sim->waters.count)
        return true;
    BrnDVec3 *buoyed = BRN_ADD(soft->work->buoyed, soft->count);
    if (!buoyed)
        return false;
    for (uint32_t i = 0; !soft->rings.count && i < soft->count; i++)
        buoyed[i] = acceleration(sim, soft, i, 1);
    for (uint32_t first = 0, end = 0; first < soft->rings.count; first = end) {
        const BrnSoftRing *rings = soft->rings.items;
        end = brn_island_end(soft, first);
        double scale = island_scale(sim, soft, rings + first, rings + end);
        for (uint32_t i = rings[first].first; i < rings[end - 1].first + rings[end - 1].count; i++)
            buoyed[i] = acceleration(sim, soft, i, scale);
    }
    return true;
}
