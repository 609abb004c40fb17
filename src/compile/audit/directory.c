/* The directory says many things twice: in the root, in its tables and in the glTF document. They must all agree. */
#include "compile/audit/levels.h"

#include "base/status.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Directory {
    BrnWorker *worker;
    const BrnReader *reader;
    const char *name;
    BrnError *err;
} Directory;

#define FAULT(directory, format, ...)                                                                                  \
    brn_fail((directory)->err, BRN_CORRUPT, "%s: " format "; build the package again", (directory)->name, __VA_ARGS__)

static BrnStatus check_identity(const Directory *directory) {
    const BrnRoot *root = &directory->reader->root;
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++)
        if (root->tables[kind].record_bytes > brn_table_record_size((BrnTableKind)kind))
            return brn_fail(directory->err, BRN_UNSUPPORTED,
                            "%s: its %s records have fields that this Burin cannot audit; update Burin",
                            directory->name, brn_table_name((BrnTableKind)kind));
    if (root->identity != brn_directory_identity(root, &directory->reader->directory))
        return FAULT(directory, "its directory does not match the digest %016" PRIx64 " in its root", root->identity);
    if (root->contents_identity != brn_contents_identity(root, &directory->reader->directory))
        return FAULT(directory, "its contents do not match the digest %08x in its root", root->contents_identity);
    return BRN_OK;
}

typedef struct Range {
    uint64_t first, count;
    uint32_t owner;
} Range;

static int by_first(const void *a, const void *b) {
    const Range *x = a, *y = b;
    if (x->first != y->first)
        return x->first < y->first ? -1 : 1;
    return (x->owner > y->owner) - (x->owner < y->owner);
}

/* The first range that runs into the one before, or NULL. Adds up their sizes. */
static const Range *first_overlap(Range *ranges, size_t count, uint64_t *total) {
    qsort(ranges, count, sizeof *ranges, by_first);
    uint64_t end = 0;
    *total = 0;
    for (size_t i = 0; i < count; i++) {
        if (ranges[i].count == 0)
            continue;
        if (ranges[i].first < end)
            return &ranges[i];
        end = ranges[i].first + ranges[i].count;
        *total += ranges[i].count;
    }
    return NULL;
}

/* Each group belongs to one hierarchy, and each cluster and page to one group. */
static BrnStatus check_ownership(const Directory *directory) {
    const BrnReader *reader = directory->reader;
    uint32_t meshes = brn_reader_count(reader, BRN_TABLE_MESHES), groups = brn_reader_count(reader, BRN_TABLE_GROUPS);
    Range *ranges = BRN_SCRATCH(directory->worker, Range, (size_t)meshes + groups + 1);
    uint64_t total = 0;
    for (uint32_t m = 0; m <= meshes; m++) {
        const BrnHierarchyRecord *record = m < meshes ? &reader->directory.meshes[m] : &reader->root.scene;
        ranges[m] = (Range){record->first_group, record->group_count, m};
    }
    if (first_overlap(ranges, (size_t)meshes + 1, &total) || total != groups)
        return FAULT(directory, "its hierarchies do not divide its %u groups between them", groups);

    const BrnGroupRecord *records = reader->directory.groups;
    for (uint32_t g = 0; g < groups; g++)
        ranges[g] = (Range){records[g].first_cluster, records[g].cluster_count, g};
    const Range *overlap = first_overlap(ranges, groups, &total);
    if (overlap)
        return FAULT(directory, "group %u shares clusters with another", overlap->owner);
    if (total != brn_reader_count(reader, BRN_TABLE_CLUSTERS))
        return FAULT(directory, "its groups hold %" PRIu64 " of its %u clusters", total,
                     brn_reader_count(reader, BRN_TABLE_CLUSTERS));

    for (uint32_t g = 0; g < groups; g++)
        ranges[g] = (Range){records[g].page_offset, records[g].page_bytes, g};
    overlap = first_overlap(ranges, groups, &total);
    return overlap ? FAULT(directory, "the page of group %u overlaps another", overlap->owner) : BRN_OK;
}

/* An array against a vector or matrix. */
static bool same_numbers(const double *numbers, const void *other, size_t count) {
    double others[12];
    memcpy(others, other, count * sizeof *others);
    for (size_t i = 0; i < count; i++)
        if (numbers[i] != others[i])
            return false;
    return true;
}

static BrnStatus check_instances(const Directory *directory, const BrnScene *scene) {
    const BrnReader *reader = directory->reader;
    uint32_t *links = BRN_SCRATCH_ZERO(directory->worker, uint32_t, scene->placement_count);
    for (uint32_t c = 0; c < brn_reader_count(reader, BRN_TABLE_CLUSTERS); c++) {
        const BrnClusterRecord *cluster = &reader->directory.clusters[c];
        if (cluster->kind == BRN_CLUSTER_INSTANCE)
            links[cluster->link]++;
    }
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        const BrnInstanceRecord *instance = &reader->directory.instances[i];
        const BrnPlacement *placement = &scene->placements[i];
        if (instance->mesh != placement->mesh || instance->node != placement->node ||
            !same_numbers(instance->matrix, &placement->matrix, 12) ||
            !(instance->flags & BRN_INSTANCE_ANIMATED) == placement->animated)
            return FAULT(directory, "object %u is not placed as node %u of the glTF document is", i, placement->node);
        double stretch = brn_matrix_stretch(&placement->matrix) * (1 - 1e-9);
        if (!(instance->stretch >= stretch && reader->directory.meshes[instance->mesh].stretch >= instance->stretch))
            return FAULT(directory, "object %u stretches its mesh by %.9g, which is more than is declared", i, stretch);
        if (links[i] != 1)
            return FAULT(directory, "object %u is in the scene's levels %u times", i, links[i]);
    }
    return BRN_OK;
}

static BrnStatus check_meshes(const Directory *directory, const BrnScene *scene) {
    const BrnReader *reader = directory->reader;
    uint32_t *placed = BRN_SCRATCH_ZERO(directory->worker, uint32_t, scene->mesh_count);
    for (uint32_t i = 0; i < scene->placement_count; i++)
        placed[scene->placements[i].mesh]++;
    uint64_t source_triangles = 0, placed_triangles = 0;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        const BrnHierarchyRecord *record = &reader->directory.meshes[m];
        const BrnSceneMesh *mesh = &scene->meshes[m];
        if (record->instance_count != placed[m] || record->part_count != mesh->part_count ||
            (record->part_count > 0 && record->first_part != mesh->first_part) ||
            (record->group_count == 0) != (mesh->data.triangle_count == 0))
            return FAULT(directory, "mesh %u has other objects or parts than in the glTF document", m);
        if (!(record->flags & BRN_HIERARCHY_DEFORMS) == brn_motion_deforms(&mesh->carried.motion))
            return FAULT(directory, "its directory and its glTF document disagree on whether mesh %u deforms", m);
        source_triangles += record->triangle_count;
        placed_triangles += (uint64_t)record->triangle_count * placed[m];
    }
    for (uint32_t p = 0; p < scene->part_count; p++)
        if (reader->directory.parts[p].material != scene->parts[p].material)
            return FAULT(directory, "part %u has another material than in the glTF document", p);
    if (source_triangles != reader->root.source_triangles || placed_triangles != reader->root.placed_triangles)
        return FAULT(directory, "its root miscounts the %" PRIu64 " triangles of its meshes, or the %" PRIu64 " placed",
                     source_triangles, placed_triangles);
    return BRN_OK;
}

static BrnStatus check_document(const Directory *directory, const BrnPackage *package) {
    const BrnScene *scene = package->model->scene;
    const BrnReader *reader = directory->reader;
    if (brn_reader_count(reader, BRN_TABLE_MESHES) != scene->mesh_count ||
        brn_reader_count(reader, BRN_TABLE_INSTANCES) != scene->placement_count ||
        brn_reader_count(reader, BRN_TABLE_PARTS) != scene->part_count)
        return FAULT(directory, "its directory does not have the glTF document's %u meshes, %u parts and %u objects",
                     scene->mesh_count, scene->part_count, scene->placement_count);
    BrnStatus status = check_meshes(directory, scene);
    return status == BRN_OK ? check_instances(directory, scene) : status;
}

#define OTHER_SOURCE(directory, source, format, ...)                                                                   \
    brn_fail((directory)->err, BRN_CORRUPT, "%s: " format " in %s; name the file that the package was built from",     \
             (directory)->name, __VA_ARGS__, (source)->name)

static BrnStatus check_source(const Directory *directory, const BrnScene *own, const BrnModel *source) {
    const BrnReader *reader = directory->reader;
    const BrnScene *scene = source->scene;
    uint32_t meshes = brn_reader_count(reader, BRN_TABLE_MESHES),
             objects = brn_reader_count(reader, BRN_TABLE_INSTANCES);
    if (meshes != scene->mesh_count || objects != scene->placement_count)
        return OTHER_SOURCE(directory, source, "it has %u meshes and %u objects, against %u and %u", meshes, objects,
                            scene->mesh_count, scene->placement_count);
    for (uint32_t m = 0; m < meshes; m++)
        if (reader->directory.meshes[m].triangle_count != scene->meshes[m].data.triangle_count)
            return OTHER_SOURCE(directory, source, "mesh %u has %u triangles, against %u", m,
                                reader->directory.meshes[m].triangle_count, scene->meshes[m].data.triangle_count);
    for (uint32_t m = 0; m < meshes; m++)
        if (!brn_carried_equal(&own->meshes[m].carried, &scene->meshes[m].carried))
            return OTHER_SOURCE(directory, source, "mesh %u has another skin, morph target or custom attribute", m);
    for (uint32_t i = 0; i < objects; i++) {
        const BrnInstanceRecord *instance = &reader->directory.instances[i];
        if (instance->mesh != scene->placements[i].mesh ||
            !same_numbers(instance->matrix, &scene->placements[i].matrix, 12))
            return OTHER_SOURCE(directory, source, "object %u is placed otherwise", i);
    }
    BrnDVec3 low, high;
    if (brn_scene_bounds(scene, &low, &high) &&
        !(same_numbers(reader->root.low, &low, 3) && same_numbers(reader->root.high, &high, 3)))
        return OTHER_SOURCE(directory, source, "its box is not the one from (%g, %g, %g) to (%g, %g, %g)", low.x, low.y,
                            low.z, high.x, high.y, high.z);
    return BRN_OK;
}

BrnStatus brn_audit_directory(BrnWorker *worker, const BrnPackage *package, const BrnModel *source, BrnError *err) {
    Directory directory = {worker, &package->reader, package->reader.source.name, err};
    BrnStatus status = check_identity(&directory);
    if (status == BRN_OK)
        status = check_ownership(&directory);
    if (status == BRN_OK)
        status = check_document(&directory, package);
    return status == BRN_OK && source ? check_source(&directory, package->model->scene, source) : status;
}
