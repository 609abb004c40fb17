/* Boyle's law in a closed surface: pressure times volume stays as it was. A substep finds the pressure that will hold
 * once it has moved the skin, which is stable at any strength. Since the push never weakens as the volume falls, even
 * through zero, a body that is crushed flat comes back. */
#include "physics/cloth/cloth.h"
#include "physics/soft/work.h"

#define MOST_SQUEEZE 50.0 /* The pressure rises no further than this many times. */

void brn_cloth_inflate(BrnCloth *cloth, double dt) {
    BrnSoft *soft = &cloth->soft;
    BrnDVec3 *at = soft->at, *faces = cloth->scratch;
    brn_cloth_faces(soft, at, faces);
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

/* The gas and a taut skin move each particle far out and back in every substep, along lines that differ a little. That
 * leaves a steady torque, which would set a ball rolling by itself, so it is counted and taken away. */
void brn_cloth_count_twist(BrnCloth *cloth, double dt) {
    const BrnSoft *soft = &cloth->soft;
    BrnDVec3 twist = {0};
    for (uint32_t p = 0; p < soft->count; p++) {
        BrnDVec3 free_velocity = brn_d3_step(soft->velocity[p], cloth->blown[p], dt);
        BrnDVec3 moved = brn_d3_step(brn_d3_sub(soft->at[p], soft->before[p]), free_velocity, -dt);
        twist = brn_d3_step(twist, brn_d3_cross(brn_d3_sub(soft->before[p], soft->before[0]), moved), soft->mass[p]);
    }
    cloth->ghost_twist = brn_d3_step(cloth->ghost_twist, twist, 1 / dt);
}

void brn_cloth_untwist(BrnCloth *cloth) {
    BrnSoft *soft = &cloth->soft;
    if (brn_d3_is_zero(cloth->ghost_twist))
        return;
    BrnBulk bulk = brn_soft_bulk(soft);
    BrnDVec3 spin = brn_matrix_direction(&bulk.inverse_inertia, cloth->ghost_twist);
    for (uint32_t p = 0; p < soft->count; p++)
        soft->velocity[p] = brn_d3_sub(soft->velocity[p], brn_d3_cross(spin, brn_d3_sub(soft->at[p], bulk.center)));
    cloth->ghost_twist = (BrnDVec3){0};
}
