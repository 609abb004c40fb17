/* What a snapshot holds of any soft body. */
#include "physics/soft/work.h"

static bool is_place(const BrnSimulation *sim, BrnDVec3 place) {
    return brn_d3_length(place) < 1e3 * BRN_MOST_AMOUNT && (!sim->flat || place.z == 0);
}

static void archive_particles(BrnArchive *archive, BrnSoft *soft) {
    /* The count goes through an array of bytes, so that a damaged one cannot ask for more than the snapshot holds. */
    BRN_ARRAY(uint8_t) counted = {.count = soft->count};
    BRN_ARCHIVE_COUNT(archive, counted, 11 * sizeof(double));
    free(counted.items);
    uint32_t count = counted.count;
    if (archive->failed || !count ||
        (archive->reading && !brn_archive_passed(archive, brn_soft_reserve(archive->call, soft, count))))
        return;
    brn_archive_vectors(archive, soft->at, count);
    brn_archive_vectors(archive, soft->previous, count);
    brn_archive_vectors(archive, soft->velocity, count);
    brn_archive_doubles(archive, soft->mass, count);
    brn_archive_doubles(archive, soft->radius, count);
    for (uint32_t i = 0; archive->reading && !archive->failed && i < count; i++) {
        const BrnSimulation *sim = archive->sim;
        BrnDVec3 previous = soft->previous[i];
        bool sound = is_place(sim, soft->at[i]) && is_place(sim, previous) && is_place(sim, soft->velocity[i]) &&
                     soft->mass[i] > 1e-100 && soft->mass[i] < 1e100 && soft->radius[i] >= 0 &&
                     soft->radius[i] <= BRN_MOST_AMOUNT;
        if (!brn_archive_check(archive, sound, "a particle has a wrong place, mass or radius"))
            return;
        brn_soft_append(soft, soft->at[i], soft->velocity[i], soft->mass[i], soft->radius[i]);
        soft->previous[i] = previous;
    }
}

static void archive_pins(BrnArchive *archive, BrnSoft *soft) {
    BRN_ARCHIVE_COUNT(archive, soft->pins, 3 * sizeof(double));
    for (uint32_t i = 0; i < soft->pins.count; i++) {
        BrnSoftPin *pin = &soft->pins.items[i];
        brn_archive_indices(archive, &pin->particle, 1, soft->count);
        brn_archive_handle(archive, &pin->body.slot, &pin->body.generation);
        brn_archive_vector(archive, &pin->at);
        if (archive->failed)
            return;
        if (!archive->reading)
            continue;
        bool sound = !soft->pin_of[pin->particle] && (pin->body.generation ? brn_d3_length(pin->at) < BRN_MOST_AMOUNT
                                                                           : is_place(archive->sim, pin->at));
        brn_archive_check(archive, sound, "a particle is pinned twice, or to a wrong place");
        soft->pin_of[pin->particle] = i + 1;
        soft->inverse_mass[pin->particle] = 0;
    }
}

bool brn_soft_archive(BrnArchive *archive, BrnSoft *soft, const BrnSoftKind *kind) {
    if (archive->reading && !brn_archive_passed(archive, brn_soft_start(archive->call, archive->sim, soft, kind)))
        return false;
    archive_particles(archive, soft);
    archive_pins(archive, soft);
    brn_archive_bool(archive, &soft->asleep);
    brn_archive_double(archive, &soft->still_seconds);
    return !archive->failed;
}

void brn_soft_archive_links(BrnArchive *archive, const BrnSoft *soft, BrnSoftLinks *links) {
    BRN_ARCHIVE_COUNT(archive, *links, 2 * sizeof(double));
    for (uint32_t i = 0; i < links->count && !archive->failed; i++) {
        BrnSoftLink *link = &links->items[i];
        brn_archive_indices(archive, &link->a, 1, soft->count);
        brn_archive_indices(archive, &link->b, 1, soft->count);
        brn_archive_double(archive, &link->rest);
        brn_archive_double(archive, &link->compliance);
        brn_archive_check(archive, link->rest >= 0 && link->compliance >= 0,
                          "a link's length or compliance is negative");
    }
}
