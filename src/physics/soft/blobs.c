/* A blob's public calls, and its place in a snapshot. */
#include "geometry/lists/lists.h"
#include "physics/soft/blob.h"

static void show(BrnSimulation *sim, BrnSoft *soft, const BrnEasel *easel) {
    BrnBlobBody *blob = (BrnBlobBody *)soft;
    brn_blob_path(sim, blob, &blob->shown);
    easel->region(easel->context, &blob->shown);
}

static const BrnSoftKind KIND = {.show = show, .solve = brn_blob_solve, .volume = brn_blob_area, .outlined = true};

static bool is_dial(const char *call, double value, double low, double high, const char *name) {
    return BRN_NEED_IN(call, (value < 0 && value > -BRN_MOST_AMOUNT) || (value >= low && value <= high),
                       "%s must be from %g to %g, or negative for none", name, low, high);
}

static bool settle_feel(const char *call, BrnBlobFeel *feel) {
    BRN_DEFAULT(feel->stiffness, 0.9);
    BRN_DEFAULT(feel->bend, 0.5);
    BRN_DEFAULT(feel->pressure, 100);
    BRN_DEFAULT(feel->memory, 0.3);
    BRN_DEFAULT(feel->damping, 3);
    return brn_amount_is_sound(call, feel->stiffness, 1e-6, 1, "stiffness") &&
           is_dial(call, feel->bend, 1e-6, 1, "bend") && is_dial(call, feel->pressure, 1e-6, 1e9, "pressure") &&
           is_dial(call, feel->memory, 1e-6, 1, "memory") && is_dial(call, feel->damping, 0, 1e6, "damping");
}

static void destroy(BrnSimulation *sim, BrnThing *thing) {
    BrnBlobBody *blob = (BrnBlobBody *)thing;
    free(blob->points.items);
    free(blob->areas.items);
    free(blob->bends.items);
    free(blob->props.items);
    free(blob->islands.items);
    brn_path_free(&blob->shown);
    brn_soft_destroy(sim, &blob->soft);
}

static void archive_rings(BrnArchive *archive, BrnSoft *soft) {
    BRN_ARCHIVE_COUNT(archive, soft->rings, 1);
    uint32_t first = 0;
    for (uint32_t i = 0; i < soft->rings.count && !archive->failed; i++) {
        BrnSoftRing *ring = &soft->rings.items[i];
        ring->first = first;
        brn_archive_indices(archive, &ring->count, 1, soft->count - first + 1);
        brn_archive_bool(archive, &ring->hole);
        brn_archive_check(archive, ring->count >= 3 && (i || !ring->hole), "a blob has a wrong ring");
        first += ring->count;
    }
    brn_archive_check(archive, first && first == soft->count, "a blob's rings do not hold its particles");
}

static void archive_blob(BrnArchive *archive, BrnThing *thing) {
    BrnBlobBody *blob = (BrnBlobBody *)thing;
    BrnSoft *soft = &blob->soft;
    if (!brn_soft_archive(archive, soft, &KIND))
        return;
    BrnBlobFeel *feel = &blob->feel;
    double *numbers[] = {&feel->stiffness, &feel->bend, &feel->pressure, &feel->memory,
                         &feel->damping,   &blob->pull, &soft->density};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        brn_archive_double(archive, numbers[i]);
    archive_rings(archive, soft);
    BRN_ARCHIVE_COUNT(archive, blob->points, 2 * sizeof(double));
    for (uint32_t i = 0; i < blob->points.count; i++) {
        brn_archive_double(archive, &blob->points.items[i].rest.x);
        brn_archive_double(archive, &blob->points.items[i].rest.y);
        brn_archive_bool(archive, &blob->points.items[i].corner);
    }
    bool sound = archive->sim->flat && blob->points.count == soft->count && soft->count <= BRN_MAX_BLOB_PARTICLES &&
                 blob->pull > 0 && soft->density > 0;
    if (archive->reading && brn_archive_check(archive, sound, "a blob has a wrong shape or weight"))
        brn_archive_passed(archive,
                           settle_feel(archive->call, feel) && BRN_HAD_MEMORY_IN(archive->call, brn_blob_derive(blob)));
}

const BrnThingKind brn_blob_kind = {.name = "blob",
                                    .size = sizeof(BrnBlobBody),
                                    .destroy = destroy,
                                    .archive = archive_blob,
                                    .body = &brn_soft_body_kind};

BrnBody brn_blob_add(BrnPhysics *world, BrnBlobDesc desc) {
    BrnSimulation *sim = brn_simulation(__func__, world);
    BRN_DEFAULT(desc.density, 1);
    if (!sim || !BRN_NEED(sim->flat, "a blob needs a flat world; in a space, use cloth with a pressure") ||
        !BRN_NEED_XYZ(__func__, sim, desc.at) || !BRN_NEED_NUMBER(desc.angle) ||
        !BRN_NEED_XYZ(__func__, sim, desc.velocity) || !BRN_NEED_TURN(__func__, sim, desc.spin) ||
        !BRN_NEED_AMOUNT(__func__, desc.spacing, 0, BRN_MOST_AMOUNT) ||
        !BRN_NEED_AMOUNT(__func__, desc.density, 1e-6, 1e6) ||
        (desc.mass != 0 && !BRN_NEED_AMOUNT(__func__, desc.mass, 1e-15, BRN_MOST_AMOUNT)) ||
        !settle_feel(__func__, &desc.feel))
        return (BrnBody){0};
    BrnBlobBody *blob = brn_soft_add(__func__, sim, &brn_blob_kind, &KIND, desc.traits);
    if (!blob)
        return (BrnBody){0};
    blob->feel = desc.feel;
    blob->pull = sim->pull;
    if (!brn_blob_trace(__func__, sim, blob, &desc) || !BRN_HAD_MEMORY(brn_blob_derive(blob))) {
        brn_thing_remove(sim, &blob->soft.matter.thing);
        return (BrnBody){0};
    }
    brn_soft_body_kind.set_velocity(sim, &blob->soft.matter, desc.velocity, desc.spin);
    return brn_body_of(&blob->soft.matter);
}

bool brn_blob_set_feel(BrnPhysics *world, BrnBody blob, BrnBlobFeel feel) {
    BrnBlobBody *found = brn_soft_find(__func__, world, blob, &KIND);
    if (!found || !settle_feel(__func__, &feel))
        return false;
    found->feel = feel;
    brn_soft_wake(&found->soft);
    return brn_blob_derive(found);
}

bool brn_blob_outline(BrnPath *out, const BrnPhysics *world, BrnBody blob) {
    if (!BRN_NEED(out, "out is NULL"))
        return false;
    const BrnBlobBody *found = brn_soft_find(__func__, world, blob, &KIND);
    if (!found)
        return BRN_REFUSED(*out);
    brn_blob_path(world->inside, found, out);
    return BRN_FILLED(*out, true);
}
