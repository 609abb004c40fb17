/* One pass over the threads holds a load only so far above the cloth's own weight, and then lets it through. So cloth
 * that can bear one takes finer steps while heavy bodies are near. It looks ahead, and does not wait for the strain,
 * since a spring that stiffens once it is stretched gains energy. */
#include "physics/bodies/rigid.h"
#include "physics/cloth/cloth.h"

#define BEARABLE_STRAIN 0.03 /* A trampoline that is at this under a load's weight catches it from two metres. */
#define NOTICE_SECONDS 0.05

enum { PARTS = 64 }; /* Loads are summed in whole numbers, so that their order does not matter. */

typedef struct Scales {
    const BrnSimulation *sim;
    const BrnCloth *cloth;
    BrnBox3 box;
    double parts_per_kilogram;
    int64_t parts;
} Scales;

static void weigh(void *context, BrnRigid *body) {
    Scales *scales = context;
    double ahead = brn_d3_length(body->now.velocity) * NOTICE_SECONDS;
    if (body->mobility == BRN_BODY_DYNAMIC && brn_box3_meets(brn_box3_grow(scales->box, ahead), brn_rigid_box(body)) &&
        brn_may_touch(scales->sim, &scales->cloth->soft.matter, &body->matter))
        scales->parts += (int64_t)brn_min(body->mass * scales->parts_per_kilogram, 1e9);
}

double brn_cloth_fineness_to_bear(BrnSimulation *sim, const BrnCloth *cloth) {
    const BrnSoft *soft = &cloth->soft;
    if (cloth->garment || !(soft->pins.count || cloth->fabric.pressure > 0))
        return 0;
    double cells = soft->triangles.count / 6.0;
    double own_strain = sim->pull * cells / (cloth->size * BRN_SUBSTEP_RATE * BRN_SUBSTEP_RATE);
    Scales scales = {sim, cloth, BRN_BOX3_EMPTY, PARTS * own_strain / (BEARABLE_STRAIN * cloth->mass), 0};
    for (uint32_t p = 0; p < soft->count; p++)
        scales.box = brn_box3_add(scales.box, soft->at[p]);
    scales.box = brn_box3_grow(scales.box, soft->radius[0] + cloth->size / 20);
    brn_rigids_in(sim, brn_box3_grow(scales.box, 2 * sim->meter), weigh, &scales);
    return sqrt((double)scales.parts / PARTS);
}
