/* A group's sphere holds all that it stands for, so the hierarchy is also a tree of bounds over the source. The ray
 * goes down it depth first, nearest sphere first, and leaves out what lies beyond the best hit so far. */
#include "stream/pick.h"

#include "base/matrix.h"
#include "stream/ray.h"

#include <string.h>

typedef struct Picker {
    BrnWorker *worker;
    BrnReader *reader;
    BrnRayFrame ray;
    void *page_memory;
    BrnHit hit;
    BrnStatus status;
    BrnError *err;
} Picker;

/* One hierarchy in one place. */
typedef struct Descent {
    const BrnHierarchyRecord *hierarchy;
    BrnMatrix matrix; /* To the source's coordinates, less the ray's origin. */
    double stretch;
    uint32_t object;
    uint8_t *seen; /* For each group. */
    struct Entered {
        double distance;
        uint32_t group;
    } *stack;
    uint32_t stack_count;
} Descent;

static bool succeeds(Picker *picker, BrnStatus status) { return (picker->status = status) == BRN_OK; }

static double entry_distance(const Picker *picker, const Descent *descent, const BrnClusterBounds *bounds) {
    return brn_ray_enters(&picker->ray, brn_matrix_point(&descent->matrix, brn_d3_load(bounds->center)),
                          bounds->radius * descent->stretch);
}

/* Stacks the group if the ray enters it, with the nearest on top of those above `floor`. */
static void consider(Picker *picker, Descent *descent, uint32_t group, uint32_t floor) {
    uint8_t *seen = &descent->seen[group - descent->hierarchy->first_group];
    if (*seen || !succeeds(picker, brn_reader_fetch(picker->reader, BRN_TABLE_GROUPS, group, 1, picker->err)))
        return;
    *seen = 1;
    double distance = entry_distance(picker, descent, &picker->reader->directory.groups[group].bounds);
    if (!(distance < picker->hit.distance))
        return;
    uint32_t at = descent->stack_count++;
    for (; at > floor && descent->stack[at - 1].distance < distance; at--)
        descent->stack[at] = descent->stack[at - 1];
    descent->stack[at] = (struct Entered){distance, group};
}

static void try_triangle(Picker *picker, const Descent *descent, const BrnMeshData *mesh, size_t t) {
    BrnDVec3 at[3];
    for (size_t k = 0; k < 3; k++)
        at[k] = brn_matrix_point(&descent->matrix, brn_d3_load(mesh->positions + 3 * (size_t)mesh->indices[3 * t + k]));
    double distance = brn_ray_meets(&picker->ray, at);
    if (!(distance < picker->hit.distance))
        return;
    BrnDVec3 position = brn_ray_at(&picker->ray, distance);
    BrnDVec3 face = brn_d3_face(at[0], at[1], at[2]);
    BrnDVec3 normal = brn_d3_scale(face, copysign(1 / brn_d3_length(face), brn_matrix_determinant(&descent->matrix)));
    const BrnInstanceRecord *instance = &picker->reader->directory.instances[descent->object];
    const float *rows = mesh->attributes[BRN_ROWS];
    picker->hit = (BrnHit){
        .object = descent->object,
        .distance = distance,
        .position = {position.x, position.y, position.z},
        .normal = {normal.x, normal.y, normal.z},
        .error = descent->hierarchy->finest_error * descent->stretch,
        .mesh = instance->mesh,
        .node = instance->node,
        .face = rows ? (uint32_t)brn_minf(brn_maxf(rows[2 * (size_t)mesh->indices[3 * t] + 1], 0), 0x1p24F) : 0};
}

static void try_page(Picker *picker, const Descent *descent, uint32_t group) {
    const BrnGroupRecord *record = &picker->reader->directory.groups[group];
    const BrnClusterRecord *clusters = picker->reader->directory.clusters + record->first_cluster;
    BrnPage page;
    if (!succeeds(picker,
                  brn_reader_page(picker->reader, descent->hierarchy, group, picker->page_memory, &page, picker->err)))
        return;
    for (uint32_t i = 0, first = 0; i < record->cluster_count; first += clusters[i++].triangle_count)
        for (uint32_t t = 0; clusters[i].kind == BRN_CLUSTER_FINEST && t < clusters[i].triangle_count; t++)
            try_triangle(picker, descent, &page.mesh, first + t);
}

static void descend(Picker *picker, Descent descent);

static void enter_instance(Picker *picker, uint32_t object) {
    const BrnDirectory *directory = &picker->reader->directory;
    if (!succeeds(picker, brn_reader_fetch_instance(picker->reader, object, picker->err)))
        return;
    const BrnInstanceRecord *instance = &directory->instances[object];
    Descent descent = {.hierarchy = &directory->meshes[instance->mesh], .stretch = instance->stretch, .object = object};
    memcpy(&descent.matrix, instance->matrix, sizeof descent.matrix);
    descend(picker, descent);
}

static void open_group(Picker *picker, Descent *descent, uint32_t group) {
    if (!succeeds(picker, brn_reader_fetch_group(picker->reader, descent->hierarchy, group, picker->err)))
        return;
    const BrnGroupRecord *record = &picker->reader->directory.groups[group];
    bool has_finest = false;
    for (uint32_t i = 0, floor = descent->stack_count; i < record->cluster_count && picker->status == BRN_OK; i++) {
        const BrnClusterRecord *cluster = &picker->reader->directory.clusters[record->first_cluster + i];
        if (cluster->kind == BRN_CLUSTER_FINEST)
            has_finest = true;
        else if (cluster->kind == BRN_CLUSTER_INSTANCE)
            enter_instance(picker, cluster->link);
        else
            consider(picker, descent, cluster->link, floor);
    }
    if (has_finest && picker->status == BRN_OK)
        try_page(picker, descent, group);
}

static void descend(Picker *picker, Descent descent) {
    const BrnHierarchyRecord *hierarchy = descent.hierarchy;
    size_t mark = brn_scratch_mark(picker->worker);
    descent.matrix.translation = brn_d3_sub(descent.matrix.translation, picker->ray.origin);
    descent.seen = BRN_SCRATCH_ZERO(picker->worker, uint8_t, hierarchy->group_count);
    descent.stack = BRN_SCRATCH(picker->worker, struct Entered, hierarchy->group_count);
    for (uint32_t i = 0; i < hierarchy->root_count && picker->status == BRN_OK; i++)
        consider(picker, &descent, hierarchy->first_group + i, descent.stack_count);
    while (descent.stack_count > 0 && picker->status == BRN_OK) {
        struct Entered next = descent.stack[--descent.stack_count];
        if (next.distance < picker->hit.distance)
            open_group(picker, &descent, next.group);
    }
    brn_scratch_release(picker->worker, mark);
}

BrnStatus brn_pick_ray(BrnWorker *worker, BrnReader *reader, const BrnRay *ray, BrnHit *out, BrnError *err) {
    const double *origin = reader->root.origin;
    Picker picker = {.worker = worker,
                     .reader = reader,
                     .ray = brn_ray_frame(ray),
                     .page_memory = brn_scratch(worker, brn_reader_page_bytes(), 1),
                     .hit = {.object = BRN_NO_OBJECT, .distance = INFINITY},
                     .err = err};
    Descent scene = {.hierarchy = &reader->root.scene, .matrix = BRN_MATRIX_IDENTITY, .stretch = 1};
    scene.matrix.translation = (BrnDVec3){origin[0], origin[1], origin[2]};
    descend(&picker, scene);
    *out = picker.hit;
    return picker.status;
}
