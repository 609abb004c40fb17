/* Follows a hierarchy's links and decodes its pages. The reader has checked the digests, and each record by itself. */
#include "compile/audit/levels.h"

#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool brn_audit_fault(const BrnAuditLevels *levels, uint32_t group, uint32_t cluster, const char *format, ...) {
    char place[96] = "the scene's levels", what[320];
    if (levels->mesh_index != BRN_PACKAGE_NONE)
        (void)snprintf(place, sizeof place, "mesh %u", levels->mesh_index);
    if (cluster != BRN_PACKAGE_NONE)
        group = levels->clusters[cluster].group;
    size_t used = strlen(place);
    if (group != BRN_PACKAGE_NONE)
        (void)snprintf(place + used, sizeof place - used, ", level %u, group %u", levels->records[group].level,
                       levels->record->first_group + group);
    used = strlen(place);
    if (cluster != BRN_PACKAGE_NONE)
        (void)snprintf(place + used, sizeof place - used, ", cluster %u",
                       levels->records[group].first_cluster + cluster - levels->groups[group].first_member);
    va_list arguments;
    va_start(arguments, format);
    brn_vformat(what, sizeof what, format, arguments);
    va_end(arguments);
    brn_error_set(levels->fault, BRN_CORRUPT, "%s: %s: %s; build the package again",
                  levels->package->reader.source.name, place, what);
    return false;
}

uint32_t brn_audit_cluster_of(const BrnAuditLevels *levels, uint32_t triangle) {
    uint32_t cluster = 0;
    while (triangle >= levels->clusters[cluster].first_triangle + levels->clusters[cluster].triangle_count)
        cluster++;
    return cluster;
}

static bool link_cluster(BrnAuditLevels *levels, uint32_t index, BrnClusterRecord record, uint32_t *links) {
    BrnAuditCluster *cluster = &levels->clusters[index];
    bool in_scene = levels->mesh_index == BRN_PACKAGE_NONE;
    bool drawn = record.kind == BRN_CLUSTER_FINEST || record.kind == BRN_CLUSTER_SIMPLIFIED;
    if (in_scene ? record.kind == BRN_CLUSTER_FINEST : !drawn)
        return brn_audit_fault(levels, 0, index, "its kind, %u, has no place here", record.kind);
    if (record.kind == BRN_CLUSTER_FINEST) {
        cluster->error = levels->record->finest_error;
        return true;
    }
    if (record.kind == BRN_CLUSTER_INSTANCE) {
        cluster->instance = record.link;
        return true;
    }
    uint32_t target = record.link - levels->record->first_group;
    if (target >= levels->group_count || target <= cluster->group)
        return brn_audit_fault(levels, 0, index, "it links to group %u, not to a later one of its hierarchy",
                               record.link);
    links[target]++;
    const BrnGroupRecord *linked = &levels->records[target];
    if (drawn == (linked->bounds.error == INFINITY))
        return brn_audit_fault(levels, 0, index, "it links to group %u, whose error is %g", record.link,
                               linked->bounds.error);
    if (drawn) {
        cluster->producer = target;
        cluster->error = linked->bounds.error;
        if (linked->level >= levels->records[cluster->group].level)
            return brn_audit_fault(levels, 0, index, "its producer is at level %u, which is not finer", linked->level);
    }
    return true;
}

static bool link_group(BrnAuditLevels *levels, uint32_t group, uint32_t *links) {
    const BrnGroupRecord *record = &levels->records[group];
    BrnAuditGroup *range = &levels->groups[group];
    if (links[group] != record->product_count)
        return brn_audit_fault(levels, group, BRN_PACKAGE_NONE, "it claims %u products, and %u clusters link to it",
                               record->product_count, links[group]);
    if ((group < levels->record->root_count) != (links[group] == 0))
        return brn_audit_fault(levels, group, BRN_PACKAGE_NONE,
                               "it has %u products, but the roots are the first %u groups", links[group],
                               levels->record->root_count);
    if (links[group] == 0 && record->bounds.error != INFINITY)
        return brn_audit_fault(levels, group, BRN_PACKAGE_NONE, "it is a root, but its error is not infinite");

    bool has_products = record->bounds.error != INFINITY;
    range[1] = (BrnAuditGroup){range->first_member + record->cluster_count,
                               range->first_product + (has_products ? links[group] : 0), range->first_vertex};
    uint32_t first_triangle = levels->mesh.triangle_count;
    for (uint32_t i = 0; i < record->cluster_count; i++) {
        BrnClusterRecord member = levels->package->reader.directory.clusters[record->first_cluster + i];
        levels->clusters[range->first_member + i] = (BrnAuditCluster){
            group, BRN_PACKAGE_NONE, BRN_PACKAGE_NONE, levels->mesh.triangle_count, member.triangle_count, 0};
        if (!link_cluster(levels, range->first_member + i, member, links))
            return false;
        levels->mesh.triangle_count += member.triangle_count;
        range[1].first_vertex += member.vertex_count;
    }
    if ((record->page_bytes > 0) != (levels->mesh.triangle_count > first_triangle))
        return brn_audit_fault(levels, group, BRN_PACKAGE_NONE, "its page has %u bytes for %u triangles",
                               record->page_bytes, levels->mesh.triangle_count - first_triangle);
    return true;
}

static bool check_totals(const BrnAuditLevels *levels) {
    const BrnHierarchyRecord *record = levels->record;
    uint32_t level_count = 0, finest = 0;
    for (uint32_t c = 0; c < levels->cluster_count; c++) {
        const BrnAuditCluster *cluster = &levels->clusters[c];
        if (cluster->triangle_count > 0 && levels->records[cluster->group].level >= level_count)
            level_count = levels->records[cluster->group].level + 1U;
        if (cluster->producer == BRN_PACKAGE_NONE)
            finest += cluster->triangle_count;
    }
    /* A scene that merges nothing has no level with triangles, and may count its objects as one. */
    if ((level_count > 0 ? record->level_count != level_count : record->level_count > 1) ||
        record->triangle_count != finest)
        return brn_audit_fault(levels, BRN_PACKAGE_NONE, BRN_PACKAGE_NONE,
                               "it claims %u levels and %u triangles at the finest, but has %u and %u",
                               record->level_count, record->triangle_count, level_count, finest);
    return true;
}

bool brn_audit_links(BrnAuditLevels *levels) {
    BrnWorker *worker = levels->worker;
    levels->records = levels->package->reader.directory.groups + levels->record->first_group;
    levels->group_count = levels->record->group_count;
    for (uint32_t g = 0; g < levels->group_count; g++)
        levels->cluster_count += levels->records[g].cluster_count;
    if (levels->cluster_count > UINT32_MAX / BRN_PAGE_CLUSTER_VERTICES)
        brn_job_abandon(worker); /* Its vertices could not be numbered, nor would they fit in memory. */
    levels->groups = BRN_SCRATCH_ZERO(worker, BrnAuditGroup, (size_t)levels->group_count + 1);
    levels->clusters = BRN_SCRATCH(worker, BrnAuditCluster, levels->cluster_count);
    levels->products = BRN_SCRATCH(worker, uint32_t, levels->cluster_count);
    uint32_t *links = BRN_SCRATCH_ZERO(worker, uint32_t, levels->group_count);
    for (uint32_t g = 0; g < levels->group_count; g++)
        if (!link_group(levels, g, links))
            return false;
    for (uint32_t c = 0; c < levels->cluster_count; c++) {
        uint32_t producer = levels->clusters[c].producer;
        if (producer != BRN_PACKAGE_NONE)
            levels->products[levels->groups[producer + 1].first_product - links[producer]--] = c;
    }
    return check_totals(levels);
}

typedef struct Decoding {
    BrnAuditLevels *levels;
    float *positions, *rows;
    uint32_t *indices, *parts;
    bool *failed; /* For each group. */
} Decoding;

static uint64_t wedge_digest(const BrnMeshData *mesh, size_t vertex) {
    float values[4 * BRN_ATTRIBUTE_COUNT];
    size_t count = 0;
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++) {
        size_t width = brn_attribute_width(a);
        for (size_t k = 0; mesh->attributes[a] && k < width; k++)
            values[count++] = mesh->attributes[a][width * vertex + k];
    }
    return brn_digest(values, count * sizeof *values, 0);
}

static bool check_vertex_counts(const BrnAuditLevels *levels, uint32_t group, const BrnPage *page, uint8_t *last_user) {
    uint32_t first = levels->groups[group].first_member, used = 0;
    const uint32_t *index = page->mesh.indices;
    for (uint32_t i = 0; i < levels->records[group].cluster_count; i++) {
        BrnClusterRecord record = levels->package->reader.directory.clusters[levels->records[group].first_cluster + i];
        uint32_t count = 0;
        for (int corner = 0; corner < 3 * record.triangle_count; corner++, index++) {
            count += last_user[*index] != i + 1;
            used += last_user[*index] == 0;
            last_user[*index] = (uint8_t)(i + 1);
        }
        if (count > record.vertex_count)
            return brn_audit_fault(levels, group, first + i, "it claims %u vertices and uses %u", record.vertex_count,
                                   count);
    }
    return used == page->mesh.vertex_count ||
           brn_audit_fault(levels, group, BRN_PACKAGE_NONE, "its page holds vertices that no triangle uses");
}

static const BrnCarried *carried_by(const BrnAuditLevels *levels) {
    return &levels->package->model->scene->meshes[levels->mesh_index].carried;
}

static bool decode_page(BrnWorker *worker, const Decoding *decoding, const BrnAuditLevels *levels, uint32_t group) {
    BrnPage page;
    void *memory = brn_scratch(worker, brn_reader_page_bytes(), 1);
    if (brn_reader_page(&levels->package->reader, levels->record, levels->record->first_group + group, memory, &page,
                        levels->fault) != BRN_OK ||
        !check_vertex_counts(levels, group, &page, BRN_SCRATCH_ZERO(worker, uint8_t, page.mesh.vertex_count)))
        return false;
    uint32_t first_vertex = levels->groups[group].first_vertex;
    size_t first = levels->clusters[levels->groups[group].first_member].first_triangle,
           count = page.mesh.triangle_count;
    memcpy(decoding->positions + 3 * (size_t)first_vertex, page.mesh.positions,
           3 * sizeof(float) * page.mesh.vertex_count);
    const float *rows = page.mesh.attributes[BRN_ROWS];
    if (decoding->rows && rows)
        memcpy(decoding->rows + 2 * (size_t)first_vertex, rows, 2 * sizeof(float) * page.mesh.vertex_count);
    if (decoding->rows && !levels->objects && !brn_carried_has_rows(carried_by(levels), &page.mesh))
        return brn_audit_fault(levels, group, BRN_PACKAGE_NONE, "its page names rows that its mesh does not carry");
    for (uint32_t v = 0; v < page.mesh.vertex_count; v++)
        levels->wedges[first_vertex + v] = wedge_digest(&page.mesh, v);
    for (size_t i = 0; i < 3 * count; i++)
        decoding->indices[3 * first + i] = first_vertex + page.mesh.indices[i];
    memcpy(decoding->parts + first, page.mesh.parts, count * sizeof(uint32_t));
    if (levels->objects)
        memcpy(levels->objects + first, page.objects, count * sizeof(uint32_t));
    return true;
}

static void decode_quietly(BrnWorker *worker, void *context, size_t group) {
    const Decoding *decoding = context;
    BrnAuditLevels quiet = *decoding->levels;
    quiet.fault = NULL;
    decoding->failed[group] =
        quiet.records[group].page_bytes > 0 && !decode_page(worker, decoding, &quiet, (uint32_t)group);
}

/* The roots come first, so they are a prefix of the arrays. */
static void keep_top(BrnAuditLevels *levels) {
    const BrnAuditGroup *end = &levels->groups[levels->record->root_count];
    BrnAuditTop *top = &levels->top;
    top->bounds.error = levels->record->finest_error;
    for (uint32_t c = 0; c < end->first_member; c++) {
        const BrnAuditCluster *cluster = &levels->clusters[c];
        top->mesh.triangle_count += cluster->triangle_count;
        if (cluster->producer != BRN_PACKAGE_NONE && cluster->error >= top->bounds.error)
            top->bounds = levels->records[cluster->producer].bounds;
    }
    size_t floats = 3 * (size_t)end->first_vertex, corners = 3 * (size_t)top->mesh.triangle_count;
    top->mesh.vertex_count = end->first_vertex;
    top->mesh.positions =
        memcpy(BRN_KEEP(levels->worker, float, floats), levels->mesh.positions, floats * sizeof(float));
    top->mesh.indices =
        memcpy(BRN_KEEP(levels->worker, uint32_t, corners), levels->mesh.indices, corners * sizeof(uint32_t));
}

bool brn_audit_pages(BrnAuditLevels *levels) {
    BrnWorker *worker = levels->worker;
    size_t vertices = levels->groups[levels->group_count].first_vertex, triangles = levels->mesh.triangle_count;
    bool has_rows = (levels->mesh_index != BRN_PACKAGE_NONE && carried_by(levels)->motion.row_count) ||
                    brn_reader_count(&levels->package->reader, BRN_TABLE_CAD_MESHES) > 0;
    Decoding decoding = {levels,
                         BRN_SCRATCH_ZERO(worker, float, 3 * vertices),
                         has_rows ? BRN_SCRATCH_ZERO(worker, float, 2 * vertices) : NULL,
                         BRN_SCRATCH(worker, uint32_t, 3 * triangles),
                         BRN_SCRATCH(worker, uint32_t, triangles),
                         BRN_SCRATCH(worker, bool, levels->group_count)};
    levels->mesh.vertex_count = (uint32_t)vertices;
    levels->mesh.positions = decoding.positions;
    levels->mesh.attributes[BRN_ROWS] = decoding.rows;
    levels->mesh.indices = decoding.indices;
    levels->mesh.parts = decoding.parts;
    levels->wedges = BRN_SCRATCH(worker, uint64_t, vertices);
    if (levels->mesh_index == BRN_PACKAGE_NONE)
        levels->objects = BRN_SCRATCH(worker, uint32_t, triangles);

    brn_parallel_for(worker, levels->group_count, decode_quietly, &decoding);
    for (uint32_t g = 0; g < levels->group_count; g++) {
        /* Decoding the first failure again gives the same message on any thread count. */
        if (decoding.failed[g] && !decode_page(worker, &decoding, levels, g))
            return false;
        levels->report->pages += levels->records[g].page_bytes > 0;
    }
    keep_top(levels);
    return true;
}
