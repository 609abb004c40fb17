/* The surface is three crossed waves of Airy's linear theory for deep water: under each, the water goes round in
 * circles that shrink with depth. Their lengths have no common measure, so the pattern does not repeat. */
#include "base/trig.h"
#include "physics/water/water.h"

static const struct {
    double share, length, turns;
} WAVES[BRN_SWELL_WAVES] = {{0.56, 1, 0}, {0.28, 0.613, 0.11}, {0.16, 0.371, -0.18}};

static double rate_of(double drag) { return drag == 0 ? 2 : brn_max(drag, 0); }

void brn_water_derive(const BrnSimulation *sim, BrnWater *water) {
    const BrnWaterDesc *desc = &water->desc;
    water->rise = sim->flat ? -1 : 1;
    water->box = (BrnBox3){desc->low, desc->high};
    for (int axis = 0; axis < 3; axis++)
        if (brn_along(desc->low, axis) == brn_along(desc->high, axis))
            water->box = (BrnBox3){brn_with_along(water->box.low, axis, -INFINITY),
                                   brn_with_along(water->box.high, axis, INFINITY)};
    *(sim->flat ? &water->box.low.y : &water->box.high.y) = desc->level + water->rise * desc->swell;
    water->density = (desc->density > 0 ? desc->density : 1) * sim->water_density;
    water->drag = rate_of(desc->drag), water->spin_drag = rate_of(desc->spin_drag);

    /* The Earth's gravity, so that a change of the world's does not make the surface jump. */
    double wavelength = desc->wavelength > 0 ? desc->wavelength : BRN_USUAL_WAVELENGTH * sim->meter;
    water->frequency = desc->period > 0 ? 1 / desc->period : sqrt(9.8 * sim->meter / (2 * M_PI * wavelength));
    for (int i = 0; i < BRN_SWELL_WAVES; i++) {
        double heading = desc->heading / (2 * M_PI), turns = heading + WAVES[i].turns;
        BrnDVec3 way = {brn_cos_turns(turns), 0, -brn_sin_turns(turns)};
        if (sim->flat) /* The shortest runs against the others. */
            way = brn_xy((brn_cos_turns(heading) < 0) == (i == BRN_SWELL_WAVES - 1) ? 1 : -1, 0);
        water->waves[i] = (BrnSwellWave){way, WAVES[i].share * desc->swell, 1 / (WAVES[i].length * wavelength),
                                         1 / sqrt(WAVES[i].length)};
    }
}

/* Within 0.015 of e to the -x, from 0 up. */
static double fade(double x) { return 1 / (1 + x * (1 + x * (0.5 + x * (1.0 / 6 + x / 24)))); }

/* The plane that best fits a wave under a bell-shaped weight is its tangent plane, lowered by this factor. The bell
 * has the spread of the box. So a raft much longer than a wave does not feel it. */
static double felt_share(const BrnSwellWave *wave, const BrnFootprint *footprint) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double phase = 2 * M_PI * wave->per_unit * brn_d3_dot(wave->way, footprint->halves[i]);
        sum += phase * phase;
    }
    return fade(sum / 6);
}

BrnSwell brn_water_swell(const BrnWater *water, double time, BrnDVec3 point, const BrnFootprint *footprint) {
    BrnSwell swell = {water->desc.level, {0, water->rise, 0}, water->desc.current, {0, 0, 0}};
    if (water->desc.swell == 0)
        return swell;
    double cycles = water->cycles + water->frequency * time,
           under = brn_max(water->rise * (water->desc.level - point.y) - water->desc.swell, 0);
    for (const BrnSwellWave *wave = water->waves; wave < water->waves + BRN_SWELL_WAVES; wave++) {
        double phase = wave->per_unit * brn_d3_dot(wave->way, point) - wave->pace * cycles,
               amplitude = footprint ? wave->amplitude * felt_share(wave, footprint) : wave->amplitude;
        double sine = amplitude * brn_sin_turns(phase), cosine = amplitude * brn_cos_turns(phase);
        double number = 2 * M_PI * wave->per_unit, spin = 2 * M_PI * wave->pace * water->frequency,
               speed = spin * fade(number * under);
        swell.height += water->rise * sine;
        swell.normal = brn_d3_step(swell.normal, wave->way, -number * cosine);
        swell.velocity = brn_d3_step(swell.velocity, wave->way, speed * sine);
        swell.velocity.y -= water->rise * speed * cosine;
        swell.acceleration = brn_d3_step(swell.acceleration, wave->way, -spin * speed * cosine);
        swell.acceleration.y -= water->rise * spin * speed * sine;
    }
    return swell;
}

bool brn_water_sample(const BrnSimulation *sim, BrnDVec3 point, double reach, BrnWaterSample *out) {
    bool found = false;
    for (uint32_t i = 0; i < sim->waters.count; i++) {
        const BrnWater *water = sim->waters.items[i];
        if (water->rise * (point.y - water->desc.level) > water->desc.swell + reach || !brn_water_spans(water, point))
            continue;
        BrnSwell swell = brn_water_swell(water, sim->time, point, NULL);
        double depth = water->rise * (swell.height - point.y);
        bool is_in_both = found && depth > 0 && out->depth > 0 && water->density != out->density;
        if (depth < -reach || (found && (is_in_both ? water->density < out->density : depth <= out->depth)))
            continue;
        *out = (BrnWaterSample){depth, water->density, swell.velocity, water->drag};
        found = true;
    }
    return found;
}

bool brn_water_stirs(const BrnSimulation *sim, BrnBox3 box) {
    for (uint32_t i = 0; i < sim->waters.count; i++)
        if (sim->waters.items[i]->desc.swell > 0 && brn_water_surface_meets(sim->waters.items[i], box))
            return true;
    return false;
}
