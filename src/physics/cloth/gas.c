/* Boyle's law in a closed surface: pressure times volume stays as it was. A substep finds the pressure that will hold
 * once it has moved the skin, which is stable at any strength. Since the push never weakens as the volume falls, even
 * through zero, a body that is crushed flat comes back. */
#include "physics/cloth/cloth.h"

#include <string.h>

#define MOST_SQUEEZE 50.0 /* The pressure rises no further than this many times. */

double brn_cloth_enclosed(const BrnSoft *soft, const BrnDVec3 *places) {
    double sum = 0;
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 face = brn_d3_face(places[corners[0]], places[corners[1]], places[corners[2]]);
        sum += brn_d3_dot(brn_d3_sub(places[corners[0]], places[0]), face);
    }
    return sum / 6;
}

void brn_cloth_inflate(BrnCloth *cloth, double dt) {
    BrnSoft *soft = &cloth->soft;
    BrnDVec3 *at = soft->at, *faces = cloth->scratch; /* Six times the volume's gradient. */
    memset(faces, 0, soft->count * sizeof *faces);
    for (uint32_t c = 0; c < soft->triangles.count; c += 3) {
        const uint32_t *corners = soft->triangles.items + c;
        BrnDVec3 face = brn_d3_face(at[corners[0]], at[corners[1]], at[corners[2]]);
        for (int k = 0; k < 3; k++)
            faces[corners[k]] = brn_d3_add(faces[corners[k]], face);
    }
    double volume = 0, swelling = 0; /* The second is what a unit of pressure adds to the first. */
    for (uint32_t p = 0; p < soft->count; p++) {
        volume += brn_d3_dot(faces[p], brn_d3_sub(at[p], at[0]));
        swelling += brn_d3_dot(faces[p], faces[p]) * soft->inverse_mass[p];
    }
    double outward = copysign(1, cloth->volume), full = fabs(cloth->volume);
    volume = brn_max(outward * volume / 18, full / MOST_SQUEEZE), swelling *= dt * dt / 36;
    double gas = cloth->fabric.pressure * cloth->weight / cloth->area * full;
    double pressure = 2 * gas / (volume + sqrt(volume * volume + 4 * swelling * gas));
    double push = outward * pressure * dt * dt / 6;
    for (uint32_t p = 0; p < soft->count; p++)
        at[p] = brn_d3_step(at[p], faces[p], push * soft->inverse_mass[p]);
}
