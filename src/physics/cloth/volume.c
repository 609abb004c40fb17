/* What a closed surface holds, and how much of that is under water, by the divergence theorem. */
#include "physics/cloth/cloth.h"

#include <string.h>

#define MOST_CORRECTION 8.0

double brn_cloth_enclosed(const BrnSoft *soft, const BrnDVec3 *places) {
    double sum = 0;
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 face = brn_d3_face(places[corners[0]], places[corners[1]], places[corners[2]]);
        sum += brn_d3_dot(brn_d3_sub(places[corners[0]], places[0]), face);
    }
    return sum / 6;
}

void brn_cloth_faces(const BrnSoft *soft, const BrnDVec3 *places, BrnDVec3 *faces) {
    memset(faces, 0, soft->count * sizeof *faces);
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 face = brn_d3_face(places[corners[0]], places[corners[1]], places[corners[2]]);
        for (int k = 0; k < 3; k++)
            faces[corners[k]] = brn_d3_add(faces[corners[k]], face);
    }
}

/* The solver lifts each particle that is wet, so by the share of the skin. This turns that into the share of the
 * volume. */
double brn_cloth_floating_density(const BrnSimulation *sim, BrnCloth *cloth) {
    const BrnSoft *soft = &cloth->soft;
    if (!soft->closed || !sim->waters.count)
        return cloth->density;
    brn_cloth_faces(soft, soft->at, cloth->scratch);
    double skin = 0, sunk = 0, whole = 0;
    for (uint32_t p = 0; p < soft->count; p++) {
        double facing = brn_d3_dot(cloth->scratch[p], sim->up);
        whole += facing * brn_d3_dot(brn_d3_sub(soft->at[p], soft->at[0]), sim->up);
        BrnWaterSample water;
        double under = brn_soft_wetness(sim, soft, p, &water);
        if (under == 0)
            continue;
        skin += cloth->areas[p] * under;
        sunk -= facing * brn_max(water.depth, 0);
    }
    double correction = skin * whole / sunk;
    return cloth->density * (correction > 0 ? brn_max(brn_min(correction, MOST_CORRECTION), 1 / MOST_CORRECTION) : 1);
}
