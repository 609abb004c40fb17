/* Greedy refinement: of the groups that may open, the one whose products look worst opens next. A group may open only
 * when all its products are in the cut, so the result has no cracks whatever the goal, and wherever it stops. */
#include "stream/select.h"

#include "base/vector.h"

#include <stdlib.h>

#define VIEW_PIXELS 1080.0
/* Pixels for each unit of length at unit distance, with a field of 60 degrees. */
#define FOCAL_PIXELS (VIEW_PIXELS / 2 * 1.7320508075688772)

typedef struct GroupState {
    uint32_t product_triangles;
    uint16_t products;
    bool open;
} GroupState;

/* A hierarchy, as one owner sees it. */
typedef struct View {
    const BrnHierarchyRecord *hierarchy;
    GroupState *groups; /* NULL until the cut reaches it. */
    const uint32_t *instances;
    uint32_t instance_count, weight;
    double stretch;
} View;

typedef struct Candidate {
    double badness;
    uint32_t view, group;
} Candidate;

typedef struct Selector {
    BrnWorker *worker;
    BrnReader *reader;
    const BrnSelectOptions *options;
    BrnStatus status;
    BrnError *err;
    View *views;
    uint32_t scene_view;
    Candidate *heap;
    BrnDrawn *opened;
    size_t heap_count, opened_count;
    uint64_t triangles;
    double box_distance; /* From the camera to the box around the source. */
} Selector;

static bool fetch(Selector *selector, BrnTableKind kind, uint32_t first, uint32_t count) {
    if (selector->status == BRN_OK)
        selector->status = brn_reader_fetch(selector->reader, kind, first, count, selector->err);
    return selector->status == BRN_OK;
}

/* NULL on failure. */
static const BrnGroupRecord *fetch_group(Selector *selector, const BrnHierarchyRecord *hierarchy, uint32_t index) {
    if (selector->status == BRN_OK)
        selector->status = brn_reader_fetch_group(selector->reader, hierarchy, index, selector->err);
    return selector->status == BRN_OK ? &selector->reader->directory.groups[index] : NULL;
}

static const BrnHierarchyRecord *fetch_mesh_of(Selector *selector, uint32_t instance) {
    const BrnDirectory *directory = &selector->reader->directory;
    if (selector->status == BRN_OK)
        selector->status = brn_reader_fetch_instance(selector->reader, instance, selector->err);
    return selector->status == BRN_OK ? &directory->meshes[directory->instances[instance].mesh] : NULL;
}

static void fail_link(Selector *selector, uint32_t group) {
    selector->status = brn_reader_fail_link(selector->reader, group, selector->err);
}

/* Makes room for one more item. An array starts with room for 64, and doubles when its count is a power of two. */
static void *grown(BrnWorker *worker, void *items, size_t count, size_t size) {
    return count >= 64 && (count & (count - 1)) == 0 ? brn_keep(worker, items, 2 * count, size) : items;
}

static bool comes_first(Candidate a, Candidate b) {
    if (a.badness != b.badness)
        return a.badness > b.badness;
    return a.group != b.group ? a.group < b.group : a.view < b.view;
}

static void push(Selector *selector, Candidate candidate) {
    Candidate *heap = selector->heap = grown(selector->worker, selector->heap, selector->heap_count, sizeof *heap);
    size_t at = selector->heap_count++;
    for (; at > 0 && comes_first(candidate, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = candidate;
}

static Candidate pop(Selector *selector) {
    Candidate *heap = selector->heap, top = heap[0], last = heap[--selector->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < selector->heap_count; child = 2 * at + 1) {
        child += child + 1 < selector->heap_count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], last))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return top;
}

static double pixels_at(const Selector *selector, const double *matrix, double stretch, const BrnClusterBounds *bounds,
                        double length) {
    if (selector->options->ortho_height > 0)
        return VIEW_PIXELS * length * stretch / selector->options->ortho_height;
    double squared = 0;
    for (int k = 0; k < 3; k++) {
        double offset = matrix[k] * bounds->center[0] + matrix[3 + k] * bounds->center[1] +
                        matrix[6 + k] * bounds->center[2] + matrix[9 + k] - selector->options->camera[k];
        squared += offset * offset;
    }
    /* Nested spheres outgrow the model near the root. No surface is nearer than the model's box, less its error. */
    double distance =
        brn_max(sqrt(squared) - bounds->radius * stretch, selector->box_distance - bounds->error * stretch);
    if (!(length * stretch > 0))
        return 0;
    return distance > 0 ? FOCAL_PIXELS * length * stretch / distance : INFINITY;
}

/* Every term grows toward the root, as the sphere does, so the whole is monotonic. */
static double badness_on_screen(const Selector *selector, const View *view, const BrnClusterBounds *bounds) {
    const BrnReader *reader = selector->reader;
    if (view->hierarchy->flags & BRN_HIERARCHY_DEFORMS)
        return INFINITY;
    bool is_scene = view->hierarchy == &reader->root.scene;
    double length = brn_max(bounds->error, bounds->appearance);
    if (is_scene) {
        const double *origin = reader->root.origin;
        return pixels_at(selector, (double[12]){1, 0, 0, 0, 1, 0, 0, 0, 1, origin[0], origin[1], origin[2]}, 1, bounds,
                         length);
    }
    double worst = view->instance_count ? 0 : INFINITY;
    for (uint32_t i = 0; i < view->instance_count; i++) {
        const BrnInstanceRecord *instance = &reader->directory.instances[view->instances[i]];
        worst = brn_max(worst, pixels_at(selector, instance->matrix, instance->stretch, bounds, length));
    }
    return worst;
}

/* A cluster that `group` produced has joined the cut. */
static void add_product(Selector *selector, uint32_t view_index, uint32_t group, uint32_t triangles) {
    View *view = &selector->views[view_index];
    GroupState *state = &view->groups[group - view->hierarchy->first_group];
    if (!fetch(selector, BRN_TABLE_GROUPS, group, 1))
        return;
    const BrnGroupRecord *record = &selector->reader->directory.groups[group];
    if (state->products == record->product_count || state->open) {
        fail_link(selector, group);
        return;
    }
    state->product_triangles += triangles;
    if (++state->products < record->product_count)
        return;
    double badness = INFINITY;
    if (record->bounds.error < INFINITY)
        badness = selector->options->goal == BRN_CUT_BY_CAMERA ? badness_on_screen(selector, view, &record->bounds)
                                                               : record->bounds.error * view->stretch;
    push(selector, (Candidate){badness, view_index, group});
}

/* Roots wait in the heap like any other group, ahead of all that could stay closed. */
static void reach_view(Selector *selector, uint32_t index, View view) {
    view.groups = BRN_SCRATCH_ZERO(selector->worker, GroupState, view.hierarchy->group_count);
    selector->views[index] = view;
    for (uint32_t i = 0; i < view.hierarchy->root_count; i++)
        push(selector, (Candidate){INFINITY, index, view.hierarchy->first_group + i});
}

static void reach_instance(Selector *selector, const uint32_t *instance) {
    const BrnHierarchyRecord *mesh = fetch_mesh_of(selector, *instance);
    if (mesh)
        reach_view(selector, *instance,
                   (View){.hierarchy = mesh,
                          .instances = instance,
                          .instance_count = 1,
                          .weight = 1,
                          .stretch = selector->reader->directory.instances[*instance].stretch});
}

static uint64_t member_triangles(const Selector *selector, const BrnGroupRecord *group) {
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < group->cluster_count; i++)
        triangles += selector->reader->directory.clusters[group->first_cluster + i].triangle_count;
    return triangles;
}

/* The triangles at the roots of the instances that a group links to. */
static uint64_t linked_triangles(Selector *selector, const BrnGroupRecord *group) {
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < group->cluster_count; i++) {
        const BrnClusterRecord *cluster = &selector->reader->directory.clusters[group->first_cluster + i];
        const BrnHierarchyRecord *mesh =
            cluster->kind == BRN_CLUSTER_INSTANCE ? fetch_mesh_of(selector, cluster->link) : NULL;
        for (uint32_t k = 0; mesh && k < mesh->root_count; k++) {
            const BrnGroupRecord *root = fetch_group(selector, mesh, mesh->first_group + k);
            triangles += root ? member_triangles(selector, root) : 0;
        }
    }
    return triangles;
}

static void open_group(Selector *selector, Candidate candidate, const BrnGroupRecord *group) {
    const View *view = &selector->views[candidate.view];
    view->groups[candidate.group - view->hierarchy->first_group].open = true;
    selector->opened = grown(selector->worker, selector->opened, selector->opened_count, sizeof *selector->opened);
    selector->opened[selector->opened_count++] = (BrnDrawn){candidate.view, candidate.group, 0};
    for (uint32_t i = 0; i < group->cluster_count && selector->status == BRN_OK; i++) {
        const BrnClusterRecord *cluster = &selector->reader->directory.clusters[group->first_cluster + i];
        if (cluster->kind == BRN_CLUSTER_SIMPLIFIED || cluster->kind == BRN_CLUSTER_BRANCH)
            add_product(selector, candidate.view, cluster->link, cluster->triangle_count);
        else if (cluster->kind == BRN_CLUSTER_INSTANCE && !selector->views[cluster->link].groups)
            reach_instance(selector, &cluster->link);
        else if (cluster->kind == BRN_CLUSTER_INSTANCE)
            fail_link(selector, candidate.group);
    }
}

static void refine(Selector *selector) {
    const BrnSelectOptions *options = selector->options;
    bool by_count = options->goal == BRN_CUT_BY_TRIANGLES;
    double limit = options->goal == BRN_CUT_BY_CAMERA ? options->pixels : options->error;
    double enough = by_count || limit == 0 ? -1 : limit;
    while (selector->heap_count > 0 && selector->status == BRN_OK) {
        Candidate next = pop(selector);
        if (next.badness <= enough && next.badness < INFINITY)
            break;
        const View *view = &selector->views[next.view];
        const BrnGroupRecord *group = fetch_group(selector, view->hierarchy, next.group);
        if (!group)
            break;
        uint64_t replaced = view->groups[next.group - view->hierarchy->first_group].product_triangles;
        uint64_t after = selector->triangles + view->weight * (member_triangles(selector, group) - replaced);
        if (by_count && next.badness < INFINITY && after + linked_triangles(selector, group) > options->triangles) {
            enough = nextafter(next.badness, -1); /* A smaller group of the same error may still fit. */
            continue;
        }
        selector->triangles = after;
        open_group(selector, next, group);
    }
}

static void reach_every_mesh(Selector *selector, uint32_t mesh_count) {
    const BrnDirectory *directory = &selector->reader->directory;
    uint32_t instance_count = brn_reader_count(selector->reader, BRN_TABLE_INSTANCES);
    if (!fetch(selector, BRN_TABLE_MESHES, 0, mesh_count) || !fetch(selector, BRN_TABLE_INSTANCES, 0, instance_count))
        return;
    uint32_t *starts = BRN_SCRATCH_ZERO(selector->worker, uint32_t, (size_t)mesh_count + 2);
    uint32_t *instances = BRN_SCRATCH(selector->worker, uint32_t, instance_count);
    for (uint32_t i = 0; i < instance_count; i++)
        starts[directory->instances[i].mesh + 2]++;
    for (uint32_t m = 0; m < mesh_count; m++)
        starts[m + 2] += starts[m + 1];
    for (uint32_t i = 0; i < instance_count; i++)
        instances[starts[directory->instances[i].mesh + 1]++] = i;
    for (uint32_t m = 0; m < mesh_count; m++) {
        uint32_t count = starts[m + 1] - starts[m];
        reach_view(selector, m,
                   (View){.hierarchy = &directory->meshes[m],
                          .instances = instances + starts[m],
                          .instance_count = count,
                          .weight = selector->options->scope == BRN_SELECT_STORED ? 1 : count,
                          .stretch = directory->meshes[m].stretch});
    }
}

static int by_owner_then_group(const void *a, const void *b) {
    const BrnDrawn *x = a, *y = b;
    if (x->owner != y->owner)
        return x->owner < y->owner ? -1 : 1;
    return (x->group > y->group) - (x->group < y->group);
}

/* Keeps the open groups that have a member whose own producer stayed closed. */
static BrnSelection collect(const Selector *selector) {
    const BrnDirectory *directory = &selector->reader->directory;
    BrnSelection selection = {.drawn = selector->opened, .triangles = selector->triangles};
    for (size_t i = 0; i < selector->opened_count; i++) {
        BrnDrawn drawn = selector->opened[i];
        const View *view = &selector->views[drawn.owner];
        const BrnGroupRecord *group = &directory->groups[drawn.group];
        bool is_scene = drawn.owner == selector->scene_view;
        for (uint32_t k = 0; k < group->cluster_count; k++) {
            const BrnClusterRecord *cluster = &directory->clusters[group->first_cluster + k];
            bool finest = cluster->kind == BRN_CLUSTER_FINEST;
            if (cluster->triangle_count == 0 ||
                (!finest && view->groups[cluster->link - view->hierarchy->first_group].open))
                continue;
            drawn.members |= 1ULL << k;
            double error = finest ? view->hierarchy->finest_error : directory->groups[cluster->link].bounds.error;
            if (is_scene || view->instance_count > 0)
                selection.error = brn_max(error * view->stretch, selection.error);
        }
        drawn.owner = is_scene ? BRN_PACKAGE_NONE : drawn.owner;
        if (drawn.members)
            selection.drawn[selection.drawn_count++] = drawn;
    }
    qsort(selection.drawn, selection.drawn_count, sizeof *selection.drawn, by_owner_then_group);
    return selection;
}

double brn_distance_to_source_box(const double point[3], const BrnRoot *root) {
    double squared = 0;
    for (int k = 0; k < 3; k++) {
        double outside = brn_max(brn_max(root->low[k] - point[k], point[k] - root->high[k]), 0);
        squared += outside * outside;
    }
    return sqrt(squared);
}

BrnStatus brn_select_cut(BrnWorker *worker, BrnReader *reader, const BrnSelectOptions *options, BrnSelection *out,
                         BrnError *err) {
    size_t mark = brn_scratch_mark(worker);
    bool whole_scene = options->scope == BRN_SELECT_SCENE;
    uint32_t owners = brn_reader_count(reader, whole_scene ? BRN_TABLE_INSTANCES : BRN_TABLE_MESHES);
    Selector selector = {.worker = worker, .reader = reader, .options = options, .err = err, .scene_view = owners};
    selector.box_distance = brn_distance_to_source_box(options->camera, &reader->root);
    selector.views = BRN_SCRATCH_ZERO(worker, View, (size_t)owners + 1);
    selector.heap = BRN_KEEP(worker, Candidate, 64);
    selector.opened = BRN_KEEP(worker, BrnDrawn, 64);
    if (whole_scene)
        reach_view(&selector, owners, (View){.hierarchy = &reader->root.scene, .weight = 1, .stretch = 1});
    else
        reach_every_mesh(&selector, owners);
    refine(&selector);
    *out = selector.status == BRN_OK ? collect(&selector) : (BrnSelection){0};
    brn_drop(worker, selector.heap);
    brn_scratch_release(worker, mark);
    return selector.status;
}
