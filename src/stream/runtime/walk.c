/* One frame's walk down the hierarchies, which touches only what is in view.
 *
 * A group opens when all its products are in the cut, they look too coarse, and all that it would put in their place is
 * in memory. So the cut has no cracks whichever pages are missing. A sphere holds those of the groups below it, so one
 * that is out of view can stay closed without holding back any that is in view. */
#include "stream/runtime/runtime.h"

#include <float.h>
#include <string.h>

/* Across an object that is this many of its radii away, magnification differs by about 4%. */
#define SMALL_OBJECT_DEPTHS 50
/* When the budget is full, most of a walk would go on asking for what cannot be had. */
#define OUT_OF_REACH 0.8F
#define LEAST_EDGED_PX 8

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
        all &= brn_have_members(runtime, scene, index, INFINITY);
        for (uint32_t k = 0; runtime->groups[index].hierarchy == scene && k < group->cluster_count; k++) {
            const BrnClusterRecord *member = &brn_members_of(runtime, group)[k];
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

/* One hierarchy, as one object or the scene places it in one view. */
typedef struct Visit {
    BrnRuntime *runtime;
    const BrnViewLens *lens;
    uint32_t view, object, number;
    const BrnHierarchyRecord *hierarchy;
    const double *matrix;
    double stretch;           /* Of the matrix and the placement together. */
    const BrnMatrix *to_lens; /* Likewise. NULL if every group has the sight `throughout`. */
    BrnSight throughout;
    bool finest, unculled;
    const BrnSphere *pin; /* Every group that touches it opens. */
    float across_px;      /* How large the largest of its roots looks. */
} Visit;

static BrnSphere sphere_of(const Visit *visit, const BrnClusterBounds *bounds) {
    return (BrnSphere){brn_matrix_point(visit->to_lens, brn_d3_load(bounds->center)), bounds->radius * visit->stretch};
}

static inline BrnSight sight_of(const Visit *visit, BrnSphere sphere, double error) {
    const BrnViewLens *lens = visit->lens;
    double height = lens->has_section ? brn_plane_height(&lens->plane, sphere.centre) : -INFINITY;
    double reach = 1.000001 * sphere.radius;
    double magnified = height > reach ? 0
                                      : visit->stretch * brn_lens_magnifies(lens, sphere.centre, sphere.radius,
                                                                            error * visit->stretch);
    return (BrnSight){magnified > 0 || visit->unculled ? (float)brn_min(1.000001 * magnified, 1e20) + FLT_MIN : 0,
                      fabs(height) <= reach};
}

/* Where objects are merged, one may stand in for another. So if some are hidden, the rest may be missing anywhere. */
static float error_of(const BrnGroupState *state, const BrnClusterBounds *bounds) {
    return state->holds == (BRN_HOLDS_SHOWN | BRN_HOLDS_HIDDEN) ? brn_maxf(bounds->error, 2 * bounds->radius)
                                                                : bounds->error;
}

static inline BrnGroupState *look_at(const Visit *visit, uint32_t index) {
    BrnGroupState *state = &visit->runtime->groups[index];
    const BrnClusterBounds *bounds = &visit->runtime->reader.directory.groups[index].bounds;
    if (state->visit == visit->number)
        return state;
    state->visit = visit->number;
    state->open = false;
    state->products = 0;
    if (state->holds == BRN_HOLDS_HIDDEN)
        state->sight = (BrnSight){0};
    else if (!visit->to_lens)
        state->sight = visit->throughout;
    else
        state->sight = sight_of(visit, sphere_of(visit, bounds),
                                isinf(bounds->error) ? visit->hierarchy->finest_error : bounds->error);
    return state;
}

static bool touches_pin(const Visit *visit, const BrnClusterBounds *bounds) {
    if (!visit->pin)
        return false;
    BrnSphere sphere = sphere_of(visit, bounds);
    return brn_d3_distance(sphere.centre, visit->pin->centre) <= sphere.radius + visit->pin->radius;
}

/* Whether the group's products, which are wrong by that many pixels, are good enough. */
static bool admits(const Visit *visit, uint32_t index, float pixels) {
    BrnAdmitted *admitted = &visit->runtime->admitted;
    /* Should two views' keys ever meet, a level is only taken a little early. */
    uint64_t key = (((uint64_t)visit->object << 32 | index) + visit->view * 0xbf58476d1ce4e5b9U) << 1 | 1;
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
    bool always_open = isinf(bounds->error);
    if (state->open || (state->sight.magnified == 0 && !(always_open && state->sight.on_section)))
        return;
    float need = brn_minf(most, BRN_PINNED_NEED);
    if (!always_open && !visit->finest && !touches_pin(visit, bounds)) {
        float pixels = state->sight.magnified * brn_maxf(error_of(state, bounds), bounds->appearance);
        if (admits(visit, index, pixels))
            return;
        need = brn_minf(need, pixels);
    }
    if (!always_open && !state->was_ready && need < OUT_OF_REACH * runtime->need_refused) {
        runtime->passed_over = true;
        return;
    }
    /* The objects of a group that always opens replace nothing, so each is drawn as soon as it can be. */
    state->open = always_open ? brn_have_group(runtime, visit->hierarchy, index, need)
                              : brn_have_members(runtime, visit->hierarchy, index, need);
    state->was_ready = state->open;
    if (state->open)
        BRN_PUSH(runtime->opened, (BrnReached){index, need});
}

static void open_groups(Visit *visit, float need) {
    BrnRuntime *runtime = visit->runtime;
    const BrnGroupRecord *groups = runtime->reader.directory.groups;
    for (uint32_t root = visit->hierarchy->first_group;
         root < visit->hierarchy->first_group + visit->hierarchy->root_count; root++) {
        if (runtime->groups[root].hierarchy != visit->hierarchy)
            continue;
        consider(visit, root, need);
        visit->across_px =
            brn_maxf(visit->across_px, 2 * groups[root].bounds.radius * runtime->groups[root].sight.magnified);
    }
    for (uint32_t i = 0; i < runtime->opened.count; i++) {
        BrnReached opened = runtime->opened.items[i];
        const BrnClusterRecord *member = brn_members_of(runtime, &groups[opened.index]),
                               *end = member + groups[opened.index].cluster_count;
        for (; member < end; member++)
            if ((member->kind == BRN_CLUSTER_SIMPLIFIED || member->kind == BRN_CLUSTER_BRANCH) &&
                ++look_at(visit, member->link)->products == groups[member->link].product_count)
                consider(visit, member->link, opened.need);
    }
}

static void draw_group(const Visit *visit, uint32_t index) {
    BrnRuntime *runtime = visit->runtime;
    const BrnGroupRecord *groups = runtime->reader.directory.groups;
    uint64_t bit = 1, seen = 0, unseen = 0;
    const BrnClusterRecord *member = brn_members_of(runtime, &groups[index]),
                           *end = member + groups[index].cluster_count;
    for (; groups[index].page_bytes && member < end; member++) {
        if (!member->triangle_count)
            continue;
        bool finest = member->kind != BRN_CLUSTER_SIMPLIFIED;
        const BrnGroupState *judge = &runtime->groups[finest ? index : member->link];
        bool in_cut = finest || !judge->open;
        if (in_cut && judge->sight.magnified > 0) {
            seen |= bit;
            runtime->triangles += member->triangle_count;
            float error = finest ? visit->hierarchy->finest_error : error_of(judge, &groups[member->link].bounds);
            runtime->error_px = brn_max(runtime->error_px, (double)judge->sight.magnified * error);
        } else if (in_cut && judge->sight.on_section) {
            unseen |= bit;
        }
        bit <<= 1;
    }
    if (!seen && !unseen)
        return;
    BrnHolding *holding = &runtime->groups[index].holding;
    const BrnStreamPage *page = holding->page ? holding->page : brn_wake(runtime, index);
    holding->demand.drawn = true;
    if (page && seen)
        BRN_PUSH(runtime->draws, (BrnStreamDraw){page, seen, visit->matrix, visit->object, visit->view});
    if (page && unseen)
        BRN_PUSH(runtime->unseen, (BrnStreamDraw){page, unseen, visit->matrix, visit->object, visit->view});
}

static void visit_hierarchy(Visit *visit, float need) {
    visit->number = next_visit(visit->runtime);
    open_groups(visit, need);
    for (uint32_t i = 0; i < visit->runtime->opened.count; i++)
        draw_group(visit, visit->runtime->opened.items[i].index);
}

static void draw_edges(const Visit *visit, uint32_t mesh) {
    BrnRuntime *runtime = visit->runtime;
    float need =
        visit->object == runtime->pinned ? BRN_PINNED_NEED : BRN_MOST_EDGE_NEED * brn_minf(1e-6F * visit->across_px, 1);
    if (!brn_have_edges(runtime, mesh, need))
        return;
    const BrnStreamPage *page = NULL;
    for (uint32_t i = 0; (page = brn_held_page(&runtime->edges[mesh], i)); i++)
        BRN_PUSH(runtime->draws, (BrnStreamDraw){page, UINT64_MAX >> (64 - page->cluster_count), visit->matrix,
                                                 visit->object, visit->view});
}

/* The sphere of the first root of the object's mesh. */
static BrnSphere sphere_of_object(const BrnRuntime *runtime, const BrnViewLens *lens,
                                  const BrnInstanceRecord *instance) {
    const BrnDirectory *directory = &runtime->reader.directory;
    const BrnClusterBounds *root = &directory->groups[directory->meshes[instance->mesh].first_group].bounds;
    BrnMatrix matrix = brn_matrix_of(instance->matrix);
    return (BrnSphere){brn_matrix_point(&lens->to_lens, brn_matrix_point(&matrix, brn_d3_load(root->center))),
                       root->radius * lens->stretch * instance->stretch};
}

/* The directory has no links upward, so the way to a pinned object is found by where it is. */
static bool locate_pin(BrnRuntime *runtime, const BrnViewLens *lens, BrnSphere *out) {
    if (runtime->pinned >= brn_reader_count(&runtime->reader, BRN_TABLE_INSTANCES) ||
        brn_is_hidden(&runtime->hidden, runtime->pinned))
        return false;
    const BrnHierarchyRecord *mesh = brn_have_mesh(runtime, runtime->pinned, BRN_PINNED_NEED);
    if (!mesh || !mesh->root_count ||
        !brn_have_records(runtime, BRN_TABLE_GROUPS, mesh->first_group, 1, BRN_PINNED_NEED))
        return false;
    *out = sphere_of_object(runtime, lens, &runtime->reader.directory.instances[runtime->pinned]);
    return true;
}

static void visit_object(const Visit *scene, uint32_t object, float need) {
    BrnRuntime *runtime = scene->runtime;
    const BrnViewLens *lens = scene->lens;
    const BrnInstanceRecord *instance = &runtime->reader.directory.instances[object];
    const BrnHierarchyRecord *mesh = &runtime->reader.directory.meshes[instance->mesh];
    /* Spheres and errors hold in the rest pose alone. */
    bool deforms = mesh->flags & BRN_HIERARCHY_DEFORMS, moves = deforms || instance->flags & BRN_INSTANCE_ANIMATED;
    Visit visit = {runtime,
                   lens,
                   scene->view,
                   object,
                   .hierarchy = mesh,
                   .matrix = instance->matrix,
                   .stretch = lens->stretch * instance->stretch,
                   .finest = deforms || object == runtime->pinned,
                   .unculled = moves};
    bool uniform = false;
    if (mesh->root_count == 1 && runtime->groups[mesh->first_group].hierarchy == mesh) {
        BrnSphere sphere = sphere_of_object(runtime, lens, instance);
        visit.throughout = sight_of(&visit, sphere, mesh->group_count == 1 ? mesh->finest_error : INFINITY);
        if (visit.throughout.magnified == 0 && !visit.throughout.on_section)
            return;
        uniform = mesh->group_count == 1 || (!lens->orthographic && !visit.throughout.on_section &&
                                             sphere.radius * SMALL_OBJECT_DEPTHS < sphere.centre.z);
    }
    BrnMatrix to_lens;
    if (!uniform) {
        BrnMatrix matrix = brn_matrix_of(instance->matrix);
        to_lens = brn_matrix_multiply(&lens->to_lens, &matrix);
        visit.to_lens = &to_lens;
    }
    uint32_t first_draw = runtime->draws.count;
    visit_hierarchy(&visit, need);
    if (lens->edges && visit.across_px > LEAST_EDGED_PX && runtime->draws.count > first_draw)
        draw_edges(&visit, instance->mesh);
}

static void end_batch(BrnRuntime *runtime, uint32_t group) {
    uint32_t first = runtime->batches.count ? BRN_LAST(runtime->batches).end_draw : 0;
    if (runtime->draws.count > first)
        BRN_PUSH(runtime->batches, (BrnDrawRun){group, first, runtime->draws.count});
}

static void visit_scene(BrnRuntime *runtime, uint32_t view) {
    const BrnViewLens *lens = &runtime->lenses.items[view];
    BrnMatrix matrix = brn_matrix_of(runtime->scene_matrix), to_lens = brn_matrix_multiply(&lens->to_lens, &matrix);
    BrnSphere pin;
    Visit scene = {runtime,
                   lens,
                   view,
                   BRN_NO_OBJECT,
                   .hierarchy = &runtime->reader.root.scene,
                   .matrix = runtime->scene_matrix,
                   .stretch = lens->stretch,
                   .to_lens = &to_lens,
                   .pin = locate_pin(runtime, lens, &pin) ? &pin : NULL};
    visit_hierarchy(&scene, INFINITY);
    end_batch(runtime, BRN_PACKAGE_NONE);

    __typeof__(runtime->opened) opened = runtime->opened; /* Each object's visit takes that array. */
    runtime->opened = runtime->scene_opened;
    runtime->scene_opened = opened;
    for (uint32_t i = 0; i < opened.count && !runtime->opened.failed; i++) {
        const BrnGroupRecord *group = &runtime->reader.directory.groups[opened.items[i].index];
        bool known = runtime->groups[opened.items[i].index].objects_known;
        if (known)
            brn_prefetch_objects(runtime, group);
        for (const BrnClusterRecord *member = brn_members_of(runtime, group), *end = member + group->cluster_count;
             member < end; member++)
            if (member->kind == BRN_CLUSTER_INSTANCE && !brn_is_hidden(&runtime->hidden, member->link) &&
                (known || brn_have_mesh(runtime, member->link, opened.items[i].need)))
                visit_object(&scene, member->link, opened.items[i].need);
        end_batch(runtime, opened.items[i].index);
    }
    if (opened.failed || runtime->opened.failed)
        brn_runtime_out_of_memory(runtime);
}

static void run_slice_errands(BrnRuntime *runtime) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < runtime->slice_errands.count; i++) {
        BrnSliceErrand errand = runtime->slice_errands.items[i];
        if (!brn_have_records(runtime, errand.table, errand.record, 1, BRN_ERRAND_NEED))
            runtime->slice_errands.items[left++] = errand;
    }
    runtime->slice_errands.count = left;
}

void brn_walk(BrnRuntime *runtime) {
    const BrnHierarchyRecord *scene = &runtime->reader.root.scene;
    runtime->walk++;
    runtime->triangles = 0;
    runtime->lacks_failed = runtime->passed_over = false;
    BRN_EMPTY(runtime->wants);
    BRN_EMPTY(runtime->draws);
    BRN_EMPTY(runtime->unseen);
    BRN_EMPTY(runtime->batches);
    runtime->whole = runtime->whole || have_coarsest(runtime);
    runtime->error_px = runtime->whole ? 0 : INFINITY;
    run_slice_errands(runtime);
    if (runtime->lenses.count && index_admitted(&runtime->admitted)) {
        if (runtime->whole && scene->level_count)
            brn_have_records(runtime, BRN_TABLE_PARTS, scene->first_part, scene->part_count, BRN_PINNED_NEED);
        brn_mark_hidden_groups(runtime);
        for (uint32_t view = 0; view < runtime->lenses.count; view++)
            visit_scene(runtime, view);
    }
    if (runtime->draws.failed || runtime->unseen.failed || runtime->batches.failed || runtime->opened.failed ||
        runtime->admitted.table.failed || runtime->wants.failed || runtime->slice_errands.failed)
        brn_runtime_out_of_memory(runtime);
}
