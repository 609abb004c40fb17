/* One frame's walk down the hierarchies, which touches only what is in view.
 *
 * A group opens when all its products are in the cut, they look too coarse, and all that it would put in their place is
 * in memory. So the cut has no cracks whichever pages are missing. A sphere holds those of the groups below it, so one
 * that is out of view can stay closed without holding back any that is in view. */
#include "stream/runtime/runtime.h"

#include <float.h>
#include <string.h>

#define PINNED_NEED 1e30F
/* Across an object that is this many of its radii away, magnification differs by about 4%. */
#define SMALL_OBJECT_DEPTHS 50

/* Notes the need, and says whether the thing is in memory. */
static bool demand(BrnRuntime *runtime, BrnDemand *of, float need, bool *ask) {
    bool first = of->needed_in != runtime->walk;
    *ask = first && brn_may_ask(runtime, of);
    runtime->lacks_failed |= of->failed_in && of->presence != BRN_PRESENT;
    of->need = first ? need : brn_maxf(of->need, need);
    of->needed_in = runtime->walk;
    return of->presence == BRN_PRESENT;
}

static bool have_records(BrnRuntime *runtime, BrnTableKind kind, uint32_t first, uint32_t count, float need) {
    const BrnTable *table = &runtime->reader.root.tables[kind];
    if (!count)
        return true;
    bool all = true, ask = false;
    for (uint32_t i = first / table->slice_records; i <= (first + count - 1) / table->slice_records; i++) {
        if (runtime->reader.fetched[kind][i])
            continue;
        all &= demand(runtime, &runtime->slices[kind][i], need, &ask);
        if (ask) {
            BrnSlice slice = brn_table_slice(table, i);
            BRN_PUSH(runtime->wants,
                     (BrnWant){slice.offset, slice.bytes, kind, i, .demand = &runtime->slices[kind][i]});
        }
    }
    return all;
}

static const BrnClusterRecord *members_of(const BrnRuntime *runtime, const BrnGroupRecord *group) {
    return runtime->reader.directory.clusters + group->first_cluster;
}

/* Its record, its members', their producers', and its mesh's parts. The scene's are every mesh's, which is too many to
 * wait for. */
static bool have_directory_of(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    bool all = hierarchy == &runtime->reader.root.scene ||
               have_records(runtime, BRN_TABLE_PARTS, hierarchy->first_part, hierarchy->part_count, need);
    if (!have_records(runtime, BRN_TABLE_GROUPS, index, 1, need) ||
        !have_records(runtime, BRN_TABLE_CLUSTERS, group->first_cluster, group->cluster_count, need) ||
        runtime->failure.status != BRN_OK ||
        brn_reader_fetch_group(&runtime->reader, hierarchy, index, &runtime->failure) != BRN_OK)
        return false;
    for (const BrnClusterRecord *member = members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++)
        if (member->kind == BRN_CLUSTER_SIMPLIFIED || member->kind == BRN_CLUSTER_BRANCH)
            all &= have_records(runtime, BRN_TABLE_GROUPS, member->link, 1, need);
    return all;
}

static bool have_group(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    BrnGroupState *state = &runtime->groups[index];
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    if (!state->hierarchy && have_directory_of(runtime, hierarchy, index, need))
        state->hierarchy = hierarchy;
    if (state->hierarchy && state->hierarchy != hierarchy) /* Its links were checked for another. */
        brn_reader_fail_link(&runtime->reader, index, &runtime->failure);
    if (state->hierarchy != hierarchy)
        return false;
    bool ask = false, present = !group->page_bytes || demand(runtime, &state->demand, need, &ask);
    state->demand.kept |= isinf(need);
    if (ask)
        BRN_PUSH(runtime->wants,
                 (BrnWant){group->page_offset, group->page_bytes, BRN_WANT_PAGE, index, .demand = &state->demand});
    return present;
}

/* NULL until its records are here. */
static const BrnHierarchyRecord *mesh_of(BrnRuntime *runtime, uint32_t object, float need) {
    const BrnDirectory *directory = &runtime->reader.directory;
    bool here = have_records(runtime, BRN_TABLE_INSTANCES, object, 1, need) &&
                have_records(runtime, BRN_TABLE_MESHES, directory->instances[object].mesh, 1, need);
    return here ? &directory->meshes[directory->instances[object].mesh] : NULL;
}

static bool have_object(BrnRuntime *runtime, uint32_t object, float need) {
    const BrnHierarchyRecord *mesh = mesh_of(runtime, object, need);
    bool all = mesh;
    for (uint32_t i = 0; mesh && i < mesh->root_count; i++)
        all &= have_group(runtime, mesh, mesh->first_group + i, need);
    return all;
}

/* The group, and the roots of the objects that are its members. */
static bool have_members(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need) {
    bool all = have_group(runtime, hierarchy, index, need);
    const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
    if (hierarchy != &runtime->reader.root.scene || runtime->groups[index].hierarchy != hierarchy)
        return all;
    for (const BrnClusterRecord *member = members_of(runtime, group), *end = member + group->cluster_count;
         member < end; member++)
        if (member->kind == BRN_CLUSTER_INSTANCE)
            all &= have_object(runtime, member->link, need);
    return all;
}

static uint32_t next_visit(BrnRuntime *runtime) {
    if (++runtime->visit == 0) { /* After hours. A stale number must not come round again. */
        for (uint32_t i = 0; i < brn_reader_count(&runtime->reader, BRN_TABLE_GROUPS); i++)
            if (runtime->groups[i].visit)
                runtime->groups[i].visit = 0;
        runtime->visit = 1;
    }
    BRN_EMPTY(runtime->opened);
    return runtime->visit;
}

/* The coarsest cut is asked for whether it is in view or not, so that turning the camera never shows a hole. */
static bool have_coarsest(BrnRuntime *runtime) {
    const BrnHierarchyRecord *scene = &runtime->reader.root.scene;
    uint32_t visit = next_visit(runtime);
    for (uint32_t i = 0; i < scene->root_count; i++)
        BRN_PUSH(runtime->opened, (BrnReached){.index = scene->first_group + i});
    bool all = true;
    for (uint32_t i = 0; i < runtime->opened.count; i++) {
        uint32_t index = runtime->opened.items[i].index;
        const BrnGroupRecord *group = &runtime->reader.directory.groups[index];
        all &= have_members(runtime, scene, index, INFINITY);
        for (uint32_t k = 0; runtime->groups[index].hierarchy == scene && k < group->cluster_count; k++) {
            const BrnClusterRecord *member = &members_of(runtime, group)[k];
            if (member->kind == BRN_CLUSTER_BRANCH && runtime->groups[member->link].visit != visit) {
                runtime->groups[member->link].visit = visit;
                BRN_PUSH(runtime->opened, (BrnReached){.index = member->link});
            }
        }
    }
    return all;
}

static uint32_t admitted_slot(const BrnAdmitted *admitted, uint64_t key) {
    uint32_t mask = admitted->table.count - 1, slot = (uint32_t)(key * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (admitted->table.items[slot] && admitted->table.items[slot] != key)
        slot = (slot + 1) & mask;
    return slot;
}

/* Turns the last walk's keys into a table to look them up in. */
static bool index_admitted(BrnAdmitted *admitted) {
    uint32_t slots = 16;
    while (slots < 2 * admitted->keys.count)
        slots *= 2;
    BRN_EMPTY(admitted->table);
    uint64_t *table = BRN_ADD(admitted->table, slots);
    if (!table)
        return false;
    memset(table, 0, slots * sizeof *table);
    for (uint32_t i = 0; i < admitted->keys.count; i++)
        table[admitted_slot(admitted, admitted->keys.items[i])] = admitted->keys.items[i];
    BRN_EMPTY(admitted->keys);
    return true;
}

/* One hierarchy, as one object or the scene places it. */
typedef struct Visit {
    BrnRuntime *runtime;
    const BrnLens *lens;
    const BrnHierarchyRecord *hierarchy;
    uint32_t number, object;
    const double *matrix;
    BrnPose pose;
    bool finest, unculled;
    float throughout; /* If not 0, the magnification of every group: the object is so small that they hardly differ. */
    bool seeks_pin;   /* Every group that touches this sphere opens, in the lens's coordinates. */
    BrnDVec3 pin_centre;
    double pin_radius;
} Visit;

static float magnification(const Visit *visit, const BrnClusterBounds *bounds) {
    double magnified = brn_lens_magnifies(visit->lens, &visit->pose, bounds,
                                          isinf(bounds->error) ? visit->hierarchy->finest_error : bounds->error);
    return magnified > 0 || visit->unculled ? (float)brn_min(1.000001 * magnified, 1e20) + FLT_MIN : 0;
}

static inline BrnGroupState *look_at(const Visit *visit, uint32_t index) {
    BrnGroupState *state = &visit->runtime->groups[index];
    if (state->visit == visit->number)
        return state;
    state->visit = visit->number;
    state->open = false;
    state->products = 0;
    state->magnified = visit->throughout > 0
                           ? visit->throughout
                           : magnification(visit, &visit->runtime->reader.directory.groups[index].bounds);
    return state;
}

static bool touches_pin(const Visit *visit, const BrnClusterBounds *bounds) {
    return visit->seeks_pin && brn_d3_distance(brn_pose_centre(&visit->pose, bounds), visit->pin_centre) <=
                                   bounds->radius + visit->pin_radius;
}

/* Whether the group's products, which are wrong by that many pixels, are good enough. */
static bool admits(const Visit *visit, uint32_t index, float pixels) {
    BrnAdmitted *admitted = &visit->runtime->admitted;
    uint64_t key = ((uint64_t)visit->object << 32 | index) + 1;
    if (pixels > visit->lens->admit_px &&
        (pixels > visit->lens->replace_px || !admitted->table.items[admitted_slot(admitted, key)]))
        return false;
    BRN_PUSH(admitted->keys, key);
    return true;
}

/* All the group's products are in the cut. `most` keeps a group's need from passing that of the one above it. */
static void consider(const Visit *visit, uint32_t index, float most) {
    BrnRuntime *runtime = visit->runtime;
    BrnGroupState *state = look_at(visit, index);
    const BrnClusterBounds *bounds = &runtime->reader.directory.groups[index].bounds;
    if (state->magnified == 0 || state->open)
        return;
    float need = brn_minf(most, PINNED_NEED);
    bool always_open = isinf(bounds->error);
    if (!always_open && !visit->finest && !touches_pin(visit, bounds)) {
        float pixels = state->magnified * brn_maxf(bounds->error, bounds->appearance);
        if (admits(visit, index, pixels))
            return;
        need = brn_minf(need, pixels);
    }
    /* The objects of a group that always opens replace nothing, so each is drawn as soon as it can be. */
    state->open = always_open ? have_group(runtime, visit->hierarchy, index, need)
                              : have_members(runtime, visit->hierarchy, index, need);
    if (state->open)
        BRN_PUSH(runtime->opened, (BrnReached){index, need});
}

static void open_groups(const Visit *visit, float need) {
    BrnRuntime *runtime = visit->runtime;
    const BrnGroupRecord *groups = runtime->reader.directory.groups;
    for (uint32_t root = visit->hierarchy->first_group;
         root < visit->hierarchy->first_group + visit->hierarchy->root_count; root++)
        if (runtime->groups[root].hierarchy == visit->hierarchy)
            consider(visit, root, need);
    for (uint32_t i = 0; i < runtime->opened.count; i++) {
        BrnReached opened = runtime->opened.items[i];
        const BrnClusterRecord *member = members_of(runtime, &groups[opened.index]),
                               *end = member + groups[opened.index].cluster_count;
        for (; member < end; member++) {
            if (member->kind == BRN_CLUSTER_INSTANCE)
                BRN_PUSH(runtime->objects, (BrnReached){member->link, opened.need});
            else if (member->kind != BRN_CLUSTER_FINEST &&
                     ++look_at(visit, member->link)->products == groups[member->link].product_count)
                consider(visit, member->link, opened.need);
        }
    }
}

static void draw_group(const Visit *visit, uint32_t index) {
    BrnRuntime *runtime = visit->runtime;
    const BrnGroupRecord *groups = runtime->reader.directory.groups;
    BrnStreamDraw draw = {runtime->groups[index].page, 0, visit->matrix, visit->object, 0};
    uint64_t bit = 1;
    const BrnClusterRecord *member = members_of(runtime, &groups[index]), *end = member + groups[index].cluster_count;
    for (; draw.page && member < end; member++) {
        if (!member->triangle_count)
            continue;
        bool finest = member->kind != BRN_CLUSTER_SIMPLIFIED;
        const BrnGroupState *judge = &runtime->groups[finest ? index : member->link];
        if (finest || (!judge->open && judge->magnified > 0)) {
            draw.clusters |= bit;
            runtime->triangles += member->triangle_count;
            runtime->error_px =
                brn_max(runtime->error_px, (double)judge->magnified * (finest ? visit->hierarchy->finest_error
                                                                              : groups[member->link].bounds.error));
        }
        bit <<= 1;
    }
    if (draw.clusters)
        BRN_PUSH(runtime->draws, draw);
}

static void visit_hierarchy(Visit *visit, float need) {
    visit->number = next_visit(visit->runtime);
    open_groups(visit, need);
    for (uint32_t i = 0; i < visit->runtime->opened.count; i++)
        draw_group(visit, visit->runtime->opened.items[i].index);
}

/* The directory has no links upward, so the way to a pinned object is found by where it is. */
static void locate_pin(Visit *scene) {
    BrnRuntime *runtime = scene->runtime;
    const BrnHierarchyRecord *mesh = runtime->pinned < brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES)
                                         ? mesh_of(runtime, runtime->pinned, PINNED_NEED)
                                         : NULL;
    if (!mesh || !mesh->root_count || !have_records(runtime, BRN_TABLE_GROUPS, mesh->first_group, 1, PINNED_NEED))
        return;
    const BrnInstanceRecord *instance = &runtime->reader.directory.instances[runtime->pinned];
    const BrnClusterBounds *bounds = &runtime->reader.directory.groups[mesh->first_group].bounds;
    BrnPose pose = brn_lens_pose(scene->lens, instance->matrix, instance->stretch);
    scene->seeks_pin = true;
    scene->pin_centre = brn_pose_centre(&pose, bounds);
    scene->pin_radius = bounds->radius * pose.stretch;
}

static void visit_object(BrnRuntime *runtime, const BrnLens *lens, BrnReached object) {
    const BrnHierarchyRecord *mesh = mesh_of(runtime, object.index, object.need);
    if (!mesh)
        return;
    const BrnInstanceRecord *instance = &runtime->reader.directory.instances[object.index];
    /* Spheres and errors hold in the rest pose alone. */
    bool deforms = mesh->flags & BRN_HIERARCHY_DEFORMS, moves = deforms || instance->flags & BRN_INSTANCE_ANIMATED;
    Visit visit = {runtime,
                   lens,
                   mesh,
                   0,
                   object.index,
                   instance->matrix,
                   brn_lens_pose(lens, instance->matrix, instance->stretch),
                   .finest = deforms || object.index == runtime->pinned,
                   .unculled = moves};
    const BrnClusterBounds *root = &runtime->reader.directory.groups[mesh->first_group].bounds;
    if (mesh->root_count == 1 && runtime->groups[mesh->first_group].hierarchy == mesh &&
        root->radius * instance->stretch * SMALL_OBJECT_DEPTHS < brn_pose_centre(&visit.pose, root).z &&
        !lens->orthographic) {
        visit.throughout = magnification(&visit, root);
        if (visit.throughout == 0)
            return;
    }
    visit_hierarchy(&visit, object.need);
}

static void run_slice_errands(BrnRuntime *runtime) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < runtime->slice_errands.count; i++) {
        BrnSliceErrand errand = runtime->slice_errands.items[i];
        if (!have_records(runtime, errand.table, errand.record, 1, PINNED_NEED))
            runtime->slice_errands.items[left++] = errand;
    }
    runtime->slice_errands.count = left;
}

void brn_walk(BrnRuntime *runtime, const BrnLens *lens) {
    runtime->walk++;
    runtime->triangles = 0;
    runtime->lacks_failed = false;
    BRN_EMPTY(runtime->wants);
    BRN_EMPTY(runtime->draws);
    BRN_EMPTY(runtime->objects);
    runtime->whole = runtime->whole || have_coarsest(runtime);
    runtime->error_px = runtime->whole ? 0 : INFINITY;
    run_slice_errands(runtime);
    if (lens && index_admitted(&runtime->admitted)) {
        Visit scene = {runtime,
                       lens,
                       &runtime->reader.root.scene,
                       0,
                       BRN_NO_OBJECT,
                       runtime->scene_matrix,
                       .pose = brn_lens_pose(lens, runtime->scene_matrix, 1)};
        if (runtime->whole && scene.hierarchy->level_count)
            have_records(runtime, BRN_TABLE_PARTS, scene.hierarchy->first_part, scene.hierarchy->part_count,
                         PINNED_NEED);
        locate_pin(&scene);
        visit_hierarchy(&scene, INFINITY);
        for (uint32_t i = 0; i < runtime->objects.count && !runtime->opened.failed; i++)
            visit_object(runtime, lens, runtime->objects.items[i]);
    }
    if (runtime->draws.failed || runtime->objects.failed || runtime->opened.failed || runtime->admitted.table.failed ||
        runtime->wants.failed || runtime->slice_errands.failed)
        brn_runtime_out_of_memory(runtime);
}
