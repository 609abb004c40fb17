/* Cloth as a thing in the world: making it, its dials, its step and its snapshot. */
#include "geometry/meshes/trimesh.h"
#include "physics/cloth/garment.h"

#include <string.h>

#define USUAL_KILOGRAMS_PER_SQUARE_METER 0.2
#define LEAST_DIAL 1e-3

enum { MOST_CHOSEN_FINENESS = 8 };

static double or_none(double amount, double usual) { return amount == 0 ? usual : brn_max(amount, 0); }

static bool dial_is_sound(const char *call, double dial, bool may_be_none, const char *name) {
    return dial == 0 || (may_be_none && dial < 0 && dial > -BRN_MOST_AMOUNT) ||
           brn_amount_is_sound(call, dial, LEAST_DIAL, 1, name);
}

static bool fabric_is_sound(const char *call, const BrnCloth *cloth, const BrnFabric *fabric) {
    return dial_is_sound(call, fabric->stiffness, false, "stiffness") &&
           dial_is_sound(call, fabric->shear, true, "shear") && dial_is_sound(call, fabric->bend, true, "bend") &&
           brn_amount_is_sound(call, fabric->max_stretch, fabric->max_stretch > 0 ? 1 : -1e6, 1e6, "max_stretch") &&
           brn_amount_is_sound(call, fabric->pressure, 0, 1e6, "pressure") &&
           brn_amount_is_sound(call, fabric->damping, -1e6, 1e6, "damping") &&
           brn_amount_is_sound(call, fabric->air, -1e6, 1e6, "air") &&
           brn_amount_is_sound(call, fabric->flutter, -1e6, 1, "flutter") &&
           brn_amount_is_sound(call, fabric->fineness, 0, BRN_MOST_FINENESS, "fineness") &&
           BRN_NEED_IN(call, fabric->pressure == 0 || !cloth->open_edges,
                       "pressure needs a closed mesh, and this one has %d open edges", cloth->open_edges) &&
           BRN_NEED_IN(call, fabric->pressure == 0 || cloth->soft.closed, "pressure needs a mesh with some volume");
}

/* A strip of a square of side s and weight w, held out level for a length l, droops by w l^3 / (8 s^2 rigidity) of it.
 */
static void apply_fabric(BrnCloth *cloth) {
    const BrnFabric *fabric = &cloth->fabric;
    double stiffness = or_none(fabric->stiffness, 1), shear = or_none(fabric->shear, 0.3);
    double bend = or_none(fabric->bend, 0.05);
    cloth->rigidity = cloth->weight * cloth->size * bend * bend * bend;
    brn_cloth_tune_threads(cloth, stiffness, shear);
    cloth->max_stretch = or_none(fabric->max_stretch, stiffness == 1 ? 1.01 : 0);
    cloth->air = or_none(fabric->air, 1), cloth->flutter = or_none(fabric->flutter, 0.25);
    cloth->soft.damping = or_none(fabric->damping, 1);
    cloth->mass = brn_soft_mass(&cloth->soft);
    memset(cloth->blown, 0, cloth->particle_count * sizeof *cloth->blown);
    cloth->soft.repinned = true;
}

static void show(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel) {
    BrnCloth *cloth = (BrnCloth *)soft;
    if (brn_cloth_surface("brn_body_draw", sim, cloth, &cloth->shown))
        easel->mesh(easel->context, &cloth->shown.data);
}

static void choose_fineness(BrnSimulation *sim, BrnThing *thing) {
    BrnCloth *cloth = (BrnCloth *)thing;
    cloth->soft.cell = cloth->mean_edge;
    cloth->soft.fineness = cloth->fabric.fineness;
    if (cloth->soft.fineness)
        return;
    double needed = brn_max(brn_cloth_fineness_to_bend(cloth), brn_cloth_fineness_to_bear(sim, cloth));
    cloth->soft.fineness = needed < MOST_CHOSEN_FINENESS ? (int)needed + 1 : MOST_CHOSEN_FINENESS;
}

static void begin(BrnSimulation *sim, BrnSoft *soft) {
    BrnCloth *cloth = (BrnCloth *)soft;
    if (cloth->garment)
        brn_garment_begin(sim, cloth);
    if (cloth->air > 0)
        brn_cloth_blow(sim, cloth);
    soft->density = brn_cloth_floating_density(sim, cloth);
}

/* The air acts through all substeps, as gravity does, so that the two balance at any rate. */
static void predict(BrnSoft *soft, double dt, double share) {
    BrnCloth *cloth = (BrnCloth *)soft;
    (void)share;
    for (uint32_t p = 0; cloth->air > 0 && p < soft->count; p++)
        soft->at[p] = brn_d3_step(soft->at[p], cloth->blown[p], dt * dt);
}

static void solve(BrnSoft *soft, double dt, double share) {
    BrnCloth *cloth = (BrnCloth *)soft;
    if (cloth->fabric.pressure > 0)
        brn_cloth_inflate(cloth, dt);
    if (cloth->rigidity > 0)
        brn_cloth_bend(cloth, dt);
    brn_cloth_pull_threads(cloth, dt);
    if (cloth->fabric.pressure > 0 && !soft->pins.count)
        brn_cloth_count_twist(cloth, dt);
    if (cloth->garment)
        brn_garment_hold(cloth, share);
}

static void end(BrnSimulation *sim, BrnSoft *soft) {
    (void)sim;
    brn_cloth_untwist((BrnCloth *)soft);
}

static void recover(BrnSoft *soft) { ((BrnCloth *)soft)->ghost_twist = (BrnDVec3){0}; }

static void repinned(BrnSimulation *sim, BrnSoft *soft) { brn_cloth_tether(sim, (BrnCloth *)soft); }

static void placed(BrnSoft *soft, const BrnMatrix *by) {
    if (((BrnCloth *)soft)->garment)
        brn_garment_placed((BrnCloth *)soft, by);
}

static double volume(const BrnSoft *soft) {
    const BrnCloth *cloth = (const BrnCloth *)soft;
    return soft->closed ? copysign(1, cloth->volume) * brn_cloth_enclosed(soft, soft->at)
                        : cloth->area * 2 * soft->radius[0];
}

static const BrnSoftKind SOFT_KIND = {.show = show,
                                      .begin = begin,
                                      .predict = predict,
                                      .solve = solve,
                                      .end = end,
                                      .recover = recover,
                                      .repinned = repinned,
                                      .placed = placed,
                                      .volume = volume};

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnCloth *cloth = (BrnCloth *)thing;
    brn_garment_free(cloth);
    brn_trimesh_free(&cloth->mesh), brn_trimesh_free(&cloth->shown);
    brn_temps_free(&cloth->memory);
    free(cloth->ways.queue.items), free(cloth->asset);
    brn_soft_destroy(sim, &cloth->soft);
}

static void archive_cloth(BrnArchive *archive, BrnThing *thing) {
    BrnCloth *cloth = (BrnCloth *)thing;
    BrnFabric *fabric = &cloth->fabric;
    if (!brn_soft_archive(archive, &cloth->soft, &SOFT_KIND))
        return;
    brn_archive_mesh(archive, &cloth->mesh, &cloth->asset);
    double *amounts[] = {&fabric->stiffness, &fabric->shear,   &fabric->bend,  &fabric->max_stretch,
                         &fabric->pressure,  &fabric->damping, &fabric->air,   &fabric->flutter,
                         &cloth->weight,     &cloth->eddies,   &cloth->density};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        brn_archive_double(archive, amounts[i]);
    brn_archive_int(archive, &fabric->fineness, 0, BRN_MOST_FINENESS);
    bool is_garment = cloth->garment;
    brn_archive_bool(archive, &is_garment);
    if (archive->reading) {
        if (!brn_archive_check(archive, !archive->sim->flat, "a flat world has cloth") ||
            !brn_archive_check(archive, cloth->weight > 0 && cloth->density > 0, "cloth has no weight") ||
            !brn_archive_passed(archive, brn_cloth_weave(archive->call, cloth) &&
                                             fabric_is_sound(archive->call, cloth, fabric)) ||
            !brn_archive_check(archive, cloth->particle_count == cloth->soft.count, "cloth does not match its mesh"))
            return;
        apply_fabric(cloth);
    }
    if (is_garment)
        brn_garment_archive(archive, cloth);
}

const BrnThingKind brn_cloth_kind = {.name = "cloth",
                                     .size = sizeof(BrnCloth),
                                     .destroy = destroy,
                                     .archive = archive_cloth,
                                     .phases[BRN_PHASE_DRIVE] = choose_fineness,
                                     .body = &brn_soft_body_kind};

static bool desc_is_sound(const char *call, const BrnSimulation *sim, BrnClothDesc desc) {
    const BrnGarmentDesc *garment = &desc.garment;
    return BRN_NEED_IN(call, !sim->flat, "cloth needs a space; a flat world has blobs and ropes") &&
           brn_mesh_is_sound(call, desc.mesh) && BRN_NEED_XYZ(call, sim, desc.at) &&
           BRN_NEED_TURN(call, sim, desc.turn) && BRN_NEED_XYZ(call, sim, desc.velocity) &&
           (desc.mass == 0 || BRN_NEED_AMOUNT(call, desc.mass, 1e-12, BRN_MOST_AMOUNT)) &&
           (desc.density == 0 || BRN_NEED_AMOUNT(call, desc.density, 1e-6, 1e6)) &&
           BRN_NEED_AMOUNT(call, desc.thickness, 0, BRN_MOST_AMOUNT) &&
           BRN_NEED_AMOUNT(call, desc.pin_count, 0, BRN_MAX_ITEMS) &&
           BRN_NEED_IN(call, desc.pins || !desc.pin_count, "pins is NULL") &&
           BRN_NEED_IN(call, !desc.asset || (*desc.asset && strlen(desc.asset) <= BRN_MAX_PHYSICS_NAME),
                       "an asset's name has from 1 to %d bytes", BRN_MAX_PHYSICS_NAME) &&
           BRN_NEED_IN(call,
                       garment->skin || !(garment->joints || garment->weights || garment->sways || garment->sway != 0 ||
                                          garment->back_stop != 0),
                       "a garment needs a skin");
}

static bool add_particles(const char *call, const BrnSimulation *sim, BrnCloth *cloth, const BrnClothDesc *desc,
                          const BrnMatrix *frame) {
    BrnSoft *soft = &cloth->soft;
    double displaced = fabs(cloth->volume) * sim->water_density, mass = desc->mass, thickness = desc->thickness;
    BRN_DEFAULT(mass, displaced * desc->density);
    BRN_DEFAULT(mass, USUAL_KILOGRAMS_PER_SQUARE_METER * cloth->area / (sim->meter * sim->meter));
    BRN_DEFAULT(thickness, brn_min(cloth->mean_edge / 3, 0.03 * sim->meter));
    cloth->density = desc->density > 0 ? desc->density : soft->closed ? mass / displaced : 1;
    cloth->weight = mass * sim->pull;
    /* So that flags in a row do not wave as one. */
    cloth->eddies = brn_d3_dot(desc->at, (BrnDVec3){3.1, 4.3, 5.9}) / cloth->size;
    if (!brn_soft_reserve(call, soft, cloth->particle_count))
        return false;
    for (uint32_t p = 0; p < cloth->particle_count; p++)
        brn_soft_append(soft, brn_matrix_point(frame, cloth->rest[p]), desc->velocity, mass * cloth->areas[p],
                        thickness / 2);
    return true;
}

static bool add_pins(const char *call, BrnCloth *cloth, const BrnClothDesc *desc) {
    for (int i = 0; i < desc->pin_count; i++) {
        int vertex = desc->pins[i];
        if (!BRN_NEED_IN(call,
                         vertex >= 0 && vertex < cloth->mesh.positions.count &&
                             cloth->particle_of[vertex] != BRN_NO_PARTICLE,
                         "pin %d is vertex %d, which no triangle of the mesh has", i, vertex))
            return false;
        uint32_t particle = cloth->particle_of[vertex];
        if (!BRN_HAD_MEMORY_IN(call, brn_soft_pin_to(&cloth->soft, particle, cloth->soft.at[particle])))
            return false;
    }
    return true;
}

BrnBody brn_cloth_add(BrnPhysics *world, BrnClothDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    if (!sim || !desc_is_sound(__func__, sim, desc))
        return (BrnBody){0};
    BrnCloth *cloth = brn_soft_add(__func__, sim, &brn_cloth_kind, &SOFT_KIND, desc.traits);
    if (!cloth)
        return (BrnBody){0};
    BrnMatrix frame = brn_frame_at(desc.at, desc.turn);
    cloth->fabric = desc.fabric;
    cloth->asset = desc.asset ? strdup(desc.asset) : NULL;
    if (!BRN_HAD_MEMORY(cloth->asset || !desc.asset) || !brn_trimesh_copy(&cloth->mesh, desc.mesh) ||
        !brn_cloth_weave(__func__, cloth) || !fabric_is_sound(__func__, cloth, &desc.fabric) ||
        !add_particles(__func__, sim, cloth, &desc, &frame) || !add_pins(__func__, cloth, &desc) ||
        (desc.garment.skin && !brn_garment_add(__func__, cloth, &desc, &frame))) {
        brn_thing_remove(sim, &cloth->soft.matter.thing);
        return (BrnBody){0};
    }
    apply_fabric(cloth);
    return brn_body_of(&cloth->soft.matter);
}

int brn_cloth_particle(const BrnPhysics *world, BrnBody cloth, int vertex) {
    const BrnCloth *found = BRN_FIND(world, cloth, &brn_cloth_kind);
    if (!found || !BRN_NEED_COUNT(vertex, 0, found->mesh.positions.count - 1))
        return -1;
    return found->particle_of[vertex] == BRN_NO_PARTICLE ? -1 : (int)found->particle_of[vertex];
}

int brn_cloth_pin_box(BrnPhysics *world, BrnBody cloth, BrnDVec3 low, BrnDVec3 high) {
    BrnSoft *soft = BRN_FIND(world, cloth, &brn_cloth_kind);
    if (!soft || !BRN_NEED_XYZ(__func__, world->inside, low) || !BRN_NEED_XYZ(__func__, world->inside, high))
        return 0;
    /* A mesh has only the precision of floats. */
    BrnBox3 box = brn_box3_grow((BrnBox3){low, high}, 1e-6 * ((BrnCloth *)soft)->size);
    int count = 0;
    for (uint32_t p = 0; p < soft->count; p++)
        if (brn_box3_meets(box, (BrnBox3){soft->at[p], soft->at[p]}))
            count += BRN_HAD_MEMORY(brn_soft_pin_to(soft, p, soft->at[p]));
    return count;
}

BrnFabric brn_cloth_fabric(const BrnPhysics *world, BrnBody cloth) {
    const BrnCloth *found = BRN_FIND(world, cloth, &brn_cloth_kind);
    return found ? found->fabric : (BrnFabric){0};
}

static bool same_fabric(const BrnFabric *a, const BrnFabric *b) {
    return a->stiffness == b->stiffness && a->shear == b->shear && a->bend == b->bend &&
           a->max_stretch == b->max_stretch && a->pressure == b->pressure && a->damping == b->damping &&
           a->air == b->air && a->flutter == b->flutter && a->fineness == b->fineness;
}

bool brn_cloth_set_fabric(BrnPhysics *world, BrnBody cloth, BrnFabric fabric) {
    BrnCloth *found = BRN_FIND(world, cloth, &brn_cloth_kind);
    if (!found || !fabric_is_sound(__func__, found, &fabric))
        return false;
    if (!same_fabric(&fabric, &found->fabric)) {
        found->fabric = fabric;
        apply_fabric(found);
        brn_soft_wake(&found->soft);
    }
    return true;
}
