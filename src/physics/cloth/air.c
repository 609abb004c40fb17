/* The air's force on each triangle grows with the square of their difference in speed: strongly across it, and weakly
 * along it. A wind also carries eddies, as waves that are about as long as the cloth is. */
#include "physics/cloth/cloth.h"

#include <string.h>

#define AIR_DENSITY 0.0012 /* As a multiple of water's. */
#define PLATE_DRAG 1.2     /* The coefficient of a plate that faces the wind. */
#define SHELL_DRAG 0.35    /* The front and the back of a sphere then give it 0.47. */
#define SKIN_DRAG 0.05     /* Of the first two, along the surface. */
#define MOST_SHARE 0.5     /* Of a difference in speed, in one step. With more, a light cloth would overshoot. */
#define EDDY_SPEED 0.55    /* Of the wind's. */

/* In axes that are downwind, across and up. No two waves have a common period. */
static const struct {
    BrnDVec3 waves_per_size, swing;
} EDDIES[] = {
    {{0.83, 0.21, -0.27}, {0, 0.8, 0.1}},
    {{1.41, -0.33, 0.52}, {0.1, 0.55, -0.3}},
    {{0.29, 0.47, 0.19}, {0.45, -0.3, 0.35}},
};
enum { EDDY_COUNT = sizeof EDDIES / sizeof *EDDIES };

static void add_eddies(const BrnSimulation *sim, BrnCloth *cloth, double speed, BrnDVec3 *flow) {
    const BrnSoft *soft = &cloth->soft;
    BrnMatrix axes = {.x = brn_d3_scale(sim->desc.wind, 1 / speed)};
    BrnDVec3 across = brn_d3_cross(sim->up, axes.x);
    axes.y = brn_d3_dot(across, across) > 1e-12 ? brn_d3_unit(across) : brn_d3_across(axes.x);
    axes.z = brn_d3_cross(axes.x, axes.y);
    cloth->eddies += EDDY_SPEED * speed * sim->h / cloth->size;
    for (int i = 0; i < EDDY_COUNT; i++) {
        BrnDVec3 waves = brn_d3_scale(brn_matrix_direction(&axes, EDDIES[i].waves_per_size), 1 / cloth->size);
        BrnDVec3 swing = brn_d3_scale(brn_matrix_direction(&axes, EDDIES[i].swing), cloth->flutter * speed);
        double passed = brn_d3_dot(waves, soft->at[0]) + cloth->eddies * EDDIES[i].waves_per_size.x;
        for (uint32_t p = 0; p < soft->count; p++)
            flow[p] = brn_d3_step(flow[p], swing, brn_gust_wave(brn_d3_dot(waves, soft->at[p]) - passed));
    }
}

void brn_cloth_blow(const BrnSimulation *sim, BrnCloth *cloth) {
    const BrnSoft *soft = &cloth->soft;
    BrnDVec3 *flow = cloth->scratch, *blown = cloth->blown;
    for (uint32_t p = 0; p < soft->count; p++)
        flow[p] = brn_d3_sub(sim->desc.wind, soft->velocity[p]);
    double speed = brn_d3_length(sim->desc.wind);
    if (speed > 0 && cloth->flutter > 0)
        add_eddies(sim, cloth, speed, flow);

    /* Each corner takes a third of a triangle's force, from the flow at that corner. */
    double hold = cloth->air * AIR_DENSITY * sim->water_density * (soft->closed ? SHELL_DRAG : PLATE_DRAG) / 2;
    double *areas = cloth->exposed;
    memset(blown, 0, soft->count * sizeof *blown), memset(areas, 0, soft->count * sizeof *areas);
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 face = brn_d3_face(soft->at[corners[0]], soft->at[corners[1]], soft->at[corners[2]]);
        double twice = brn_d3_length(face), per_area = twice > 0 ? 1 / (6 * twice) : 0;
        for (int k = 0; k < 3; k++) {
            blown[corners[k]] = brn_d3_step(blown[corners[k]], face, brn_d3_dot(face, flow[corners[k]]) * per_area);
            areas[corners[k]] += twice * (1.0 / 6);
        }
    }
    for (uint32_t p = 0; p < soft->count; p++) {
        double rate = soft->pin_of[p] ? 0 : hold * brn_d3_length(flow[p]) / soft->mass[p];
        if (rate * areas[p] * sim->h > MOST_SHARE)
            rate = MOST_SHARE / (areas[p] * sim->h);
        blown[p] = brn_d3_step(brn_d3_scale(blown[p], rate * (1 - SKIN_DRAG)), flow[p], rate * SKIN_DRAG * areas[p]);
    }
}
