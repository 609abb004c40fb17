/* A snapshot's content: the world's settings and clock, its groups, its things from the oldest, and what touches what.
 * It is read into a new simulation, which the world adopts only once all of it is there. */
#include "physics/snapshots/container.h"
#include "physics/snapshots/kinds.h"
#include "physics/snapshots/stream.h"
#include "physics/world/matter.h"
#include "physics/world/touches.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static void archive_desc(BrnArchive *archive, BrnPhysicsDesc *desc) {
    brn_archive_bool(archive, &desc->flat);
    brn_archive_double(archive, &desc->units_per_meter);
    brn_archive_vector(archive, &desc->gravity);
    brn_archive_bool(archive, &desc->weightless);
    brn_archive_vector(archive, &desc->wind);
    brn_archive_int(archive, &desc->rate, 0, INT_MAX);
    brn_archive_int(archive, &desc->iterations, 0, INT_MAX);
}

static void archive_clock(BrnArchive *archive) {
    BrnSimulation *sim = archive->sim;
    uint64_t steps = (uint64_t)sim->steps;
    brn_archive_double(archive, &sim->time);
    brn_archive_u64(archive, &steps);
    brn_archive_double(archive, &sim->lead);
    if (brn_archive_check(archive,
                          sim->time >= 0 && sim->time < BRN_MOST_AMOUNT && steps < 1ULL << 62 && sim->lead >= 0 &&
                              sim->lead < 1,
                          "the clock is out of its range"))
        sim->steps = (int64_t)steps;
}

static void archive_groups(BrnArchive *archive) {
    BrnGroupTable *groups = &archive->sim->groups;
    int count = groups->count;
    brn_archive_int(archive, &count, 1, BRN_MAX_GROUPS);
    for (int i = 1; i < count && !archive->failed; i++) {
        char *name = archive->reading ? NULL : groups->names[i];
        brn_archive_string(archive, &name);
        if (!archive->reading)
            continue;
        int index = archive->failed ? 0 : brn_group_of(archive->call, archive->sim, name);
        brn_archive_passed(archive, index >= 0);
        brn_archive_check(archive, index == i, "two groups have one name");
        free(name);
    }
    for (int i = 0; i < count; i++)
        brn_archive_u64(archive, &groups->apart[i]);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < BRN_MAX_GROUPS; b++)
            brn_archive_check(archive, brn_groups_meet(archive->sim, a, b) == brn_groups_meet(archive->sim, b, a),
                              "two groups disagree on whether they collide");
}

static void archive_state(BrnArchive *archive, BrnThing *thing) {
    archive->inside->current = thing;
    if (thing->kind->body)
        brn_matter_archive(archive, (BrnMatter *)thing);
    if (!archive->failed)
        thing->kind->archive(archive, thing);
}

static void write_thing(BrnArchive *archive, BrnThing *thing) {
    BrnArchiveInside *inside = archive->inside;
    char *name = (char *)thing->kind->name;
    uint32_t size = 0;
    if (brn_kind_named(name) != thing->kind)
        brn_archive_fail(archive, BRN_UNSUPPORTED, "snapshots do not hold the kind \"%s\"", name);
    brn_archive_string(archive, &name);
    brn_archive_u32(archive, &thing->slot);
    brn_archive_u32(archive, &thing->generation);
    brn_archive_u32(archive, &size);
    uint32_t start = inside->written.count;
    if (archive->failed)
        return;
    archive_state(archive, thing);
    size = inside->written.count - start;
    memcpy(inside->written.items + start - sizeof size, &size, sizeof size);
    inside->current = NULL;
}

static const BrnThingKind *read_kind(BrnArchive *archive) {
    char *name = NULL;
    brn_archive_string(archive, &name);
    const BrnThingKind *kind = name ? brn_kind_named(name) : NULL;
    if (!kind)
        brn_archive_fail(archive, BRN_UNSUPPORTED, "the snapshot holds an unknown kind of thing, \"%.64s\"",
                         name ? name : "");
    free(name);
    return kind;
}

/* A thing can read only its own bytes, and must read them all. */
static void read_thing(BrnArchive *archive) {
    BrnArchiveInside *inside = archive->inside;
    const BrnThingKind *kind = read_kind(archive);
    uint32_t slot = 0, generation = 0, size = 0;
    brn_archive_u32(archive, &slot);
    brn_archive_u32(archive, &generation);
    brn_archive_u32(archive, &size);
    if (!kind || !brn_archive_has_room(archive, size, 1))
        return;
    BrnSimulation *sim = archive->sim;
    bool is_free = slot < BRN_MAX_BODIES && (slot >= sim->slots.count || !sim->slots.items[slot]);
    if (!brn_archive_check(archive, is_free && generation > sim->generations, "a handle is taken, or out of order"))
        return;
    BrnThing *thing = brn_thing_revive(sim, kind, slot, generation);
    if (!brn_archive_had_memory(archive, thing) || !thing)
        return;
    BrnBytes rest = {inside->unread.data + size, inside->unread.size - size};
    inside->unread.size = size;
    archive_state(archive, thing);
    brn_archive_check(archive, !inside->unread.size, "it has bytes left over");
    inside->unread = rest;
    inside->current = NULL;
}

static void archive_things(BrnArchive *archive) {
    BrnSimulation *sim = archive->sim;
    const BrnThingList *things = brn_things(sim);
    uint32_t generations = sim->generations;
    int count = (int)things->count;
    brn_archive_u32(archive, &generations);
    brn_archive_int(archive, &count, 0, BRN_MAX_BODIES);
    for (int i = 0; i < count && !archive->failed; i++) {
        if (archive->reading)
            read_thing(archive);
        else
            write_thing(archive, things->items[i]);
    }
    if (brn_archive_check(archive, sim->generations <= generations, "a thing is younger than its world"))
        sim->generations = generations;
}

/* The settings that the last step had come first. `given` may have been changed since, and awaits the next. */
static void archive_world(BrnArchive *archive, BrnPhysicsDesc *given) {
    BrnPhysicsDesc in_force = archive->reading ? (BrnPhysicsDesc){0} : archive->sim->desc;
    if (in_force.weightless) /* Its gravity is zero, but the given one still says which way is up. */
        in_force.gravity = given->gravity;
    archive_desc(archive, &in_force);
    archive_desc(archive, given);
    if (archive->reading && !archive->failed)
        archive->sim = brn_simulation_create(archive->call, in_force);
    if (!brn_archive_passed(archive, archive->sim) || !archive->sim)
        return;
    archive_clock(archive);
    archive_groups(archive);
    archive_things(archive);
    if (!archive->failed)
        brn_touches_archive(archive);
    brn_archive_check(archive, !archive->inside->unread.size, "it has bytes left over");
}

static bool capture(const char *call, BrnSnapshot *out, const BrnPhysics *world) {
    BrnSimulation *sim = brn_simulation(call, world);
    if (!sim)
        return false;
    BrnArchiveInside inside = {0};
    BrnArchive archive = {.sim = sim, .call = call, .version = BRN_SNAPSHOT_VERSION, .inside = &inside};
    BrnPhysicsDesc given = world->desc;
    archive_world(&archive, &given);
    bool captured = brn_archive_close(&archive) &&
                    brn_snapshot_pack(call, (BrnBytes){inside.written.items, inside.written.count}, out);
    free(inside.written.items);
    return captured;
}

static bool restore(const char *call, BrnPhysics *world, BrnBytes snapshot, BrnAssetResolver assets) {
    BrnBytes content;
    BrnArchiveInside inside = {.assets = assets};
    BrnArchive archive = {.call = call, .reading = true, .inside = &inside};
    if (!BRN_NEED_IN(call, world, "the world is NULL") ||
        !brn_snapshot_unpack(call, snapshot, &content, &archive.version))
        return false;
    BrnPhysicsDesc given = {0};
    inside.unread = content;
    archive_world(&archive, &given);
    free((void *)content.data);
    if (!brn_archive_close(&archive)) {
        brn_simulation_free(archive.sim);
        return false;
    }
    brn_physics_adopt(world, archive.sim);
    world->desc = given;
    return true;
}

bool brn_physics_capture(BrnSnapshot *out, const BrnPhysics *world) {
    BrnSnapshot made;
    if (!BRN_NEED(out, "out is NULL") || !capture(__func__, &made, world))
        return false;
    brn_snapshot_free(out);
    *out = made;
    return true;
}

bool brn_physics_restore(BrnPhysics *world, BrnSnapshot snapshot, BrnAssetResolver assets) {
    return restore(__func__, world, (BrnBytes){snapshot.bytes, snapshot.size}, assets);
}

void brn_snapshot_free(BrnSnapshot *snapshot) {
    if (!snapshot)
        return;
    free(snapshot->bytes);
    *snapshot = (BrnSnapshot){0};
}

static bool file_served(const char *call, BrnStatus status, const BrnError *err) {
    if (status != BRN_OK)
        brn_problem_set(status, call, "%s", err->message);
    return status == BRN_OK;
}

bool brn_physics_save(const BrnPhysics *world, const char *path) {
    BrnSnapshot snapshot;
    if (!BRN_NEED(path, "the path is NULL") || !capture(__func__, &snapshot, world))
        return false;
    BrnError err = {0};
    BrnOutput *output = NULL;
    BrnStatus status = brn_output_open(path, &output, &err);
    if (status == BRN_OK) {
        brn_output_write(output, snapshot.bytes, snapshot.size);
        status = brn_output_commit(&output, 1, &err);
    }
    brn_snapshot_free(&snapshot);
    return file_served(__func__, status, &err);
}

bool brn_physics_load(BrnPhysics *world, const char *path, BrnAssetResolver assets) {
    BrnError err = {0};
    BrnBytes file = {0};
    if (!BRN_NEED(path, "the path is NULL") || !file_served(__func__, brn_file_map(path, &file, &err), &err))
        return false;
    char call[256];
    (void)snprintf(call, sizeof call, "%s: %.200s", __func__, path);
    bool restored = restore(call, world, file, assets);
    brn_file_unmap(file);
    return restored;
}
