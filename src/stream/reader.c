#include "stream/reader.h"

#include "base/status.h"

#include <stdlib.h>

static BrnStatus fail_memory(const BrnByteSource *source, BrnError *err) {
    return brn_fail(err, BRN_NO_MEMORY, "%s: out of memory for the package's directory", source->name);
}

BrnStatus brn_reader_open(BrnReader *reader, BrnByteSource source, BrnError *err) {
    *reader = (BrnReader){.source = source};
    if (source.size < sizeof reader->root)
        return brn_fail(err, BRN_CORRUPT, "%s: the cluster data is cut short; copy or build it again", source.name);
    BrnStatus status = source.read(source.context, 0, sizeof reader->root, &reader->root, err);
    if (status == BRN_OK)
        status = brn_root_check(&reader->root, source.size, source.name, err);
    if (status != BRN_OK)
        return status;

    /* The tables fit the file, and cost no real memory until their slices arrive. */
    void *tables[BRN_TABLE_KINDS];
    bool allocated = true;
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++) {
        const BrnTable *table = &reader->root.tables[kind];
        tables[kind] = calloc(table->count ? table->count : 1, brn_table_record_size((BrnTableKind)kind));
        reader->fetched[kind] = calloc((size_t)brn_table_slice_count(table) + 1, 1);
        allocated = allocated && tables[kind] && reader->fetched[kind];
    }
    reader->directory = (BrnDirectory){
        tables[BRN_TABLE_GROUPS], tables[BRN_TABLE_CLUSTERS],   tables[BRN_TABLE_MESHES], tables[BRN_TABLE_INSTANCES],
        tables[BRN_TABLE_PARTS],  tables[BRN_TABLE_CAD_MESHES], tables[BRN_TABLE_NODES],  tables[BRN_TABLE_MATERIALS],
        tables[BRN_TABLE_IMAGES], tables[BRN_TABLE_TREE],       tables[BRN_TABLE_EXTRAS], tables[BRN_TABLE_LOBES]};
    if (allocated)
        return BRN_OK;
    brn_reader_close(reader);
    return fail_memory(&source, err);
}

void brn_reader_close(BrnReader *reader) {
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++) {
        free(brn_directory_table(&reader->directory, (BrnTableKind)kind));
        free(reader->fetched[kind]);
    }
    *reader = (BrnReader){0};
}

static BrnStatus fetch_slice(BrnReader *reader, BrnTableKind kind, uint32_t index, BrnError *err) {
    BrnSlice slice = brn_table_slice(&reader->root.tables[kind], index);
    uint8_t *bytes = malloc(slice.bytes);
    if (!bytes)
        return fail_memory(&reader->source, err);
    BrnStatus status = reader->source.read(reader->source.context, slice.offset, slice.bytes, bytes, err);
    if (status == BRN_OK)
        status = brn_slice_decode(&reader->root, kind, slice, bytes, brn_directory_table(&reader->directory, kind),
                                  reader->source.name, err);
    free(bytes);
    reader->fetched[kind][index] = status == BRN_OK;
    return status;
}

BrnStatus brn_reader_fetch(BrnReader *reader, BrnTableKind kind, uint32_t first, uint32_t count, BrnError *err) {
    const BrnTable *table = &reader->root.tables[kind];
    if (first > table->count || count > table->count - first)
        return brn_fail(err, BRN_BAD_ARGUMENT, "%s has no %s %u", reader->source.name, brn_table_name(kind),
                        first > table->count ? first : table->count);
    if (count == 0)
        return BRN_OK;
    BrnStatus status = BRN_OK;
    uint32_t last = (first + count - 1) / table->slice_records;
    for (uint32_t index = first / table->slice_records; index <= last && status == BRN_OK; index++)
        if (!reader->fetched[kind][index])
            status = fetch_slice(reader, kind, index, err);
    return status;
}

BrnStatus brn_reader_fetch_all(BrnReader *reader, BrnError *err) {
    BrnStatus status = BRN_OK;
    for (int kind = 0; kind < BRN_TABLE_KINDS && status == BRN_OK; kind++)
        status = brn_reader_fetch(reader, (BrnTableKind)kind, 0, brn_reader_count(reader, (BrnTableKind)kind), err);
    return status;
}

BrnStatus brn_reader_fail_link(const BrnReader *reader, uint32_t group, BrnError *err) {
    return brn_fail(err, BRN_CORRUPT, "%s: group %u is linked wrongly; build it again", reader->source.name, group);
}

static bool is_linked_rightly(const BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group,
                              const BrnClusterRecord *cluster) {
    bool in_scene = hierarchy == &reader->root.scene;
    if (cluster->kind == BRN_CLUSTER_SIMPLIFIED || (cluster->kind == BRN_CLUSTER_BRANCH && in_scene))
        return cluster->link > group && cluster->link >= hierarchy->first_group + hierarchy->root_count &&
               cluster->link < hierarchy->first_group + hierarchy->group_count;
    return cluster->kind == (in_scene ? BRN_CLUSTER_INSTANCE : BRN_CLUSTER_FINEST);
}

BrnStatus brn_reader_fetch_group(BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group,
                                 BrnError *err) {
    BrnStatus status = brn_reader_fetch(reader, BRN_TABLE_GROUPS, group, 1, err);
    if (status != BRN_OK)
        return status;
    const BrnGroupRecord *record = &reader->directory.groups[group];
    status = brn_reader_fetch(reader, BRN_TABLE_CLUSTERS, record->first_cluster, record->cluster_count, err);
    for (uint32_t i = 0; status == BRN_OK && i < record->cluster_count; i++)
        if (!is_linked_rightly(reader, hierarchy, group, &reader->directory.clusters[record->first_cluster + i]))
            status = brn_reader_fail_link(reader, group, err);
    return status;
}

BrnStatus brn_reader_fetch_instance(BrnReader *reader, uint32_t instance, BrnError *err) {
    BrnStatus status = brn_reader_fetch(reader, BRN_TABLE_INSTANCES, instance, 1, err);
    return status == BRN_OK
               ? brn_reader_fetch(reader, BRN_TABLE_MESHES, reader->directory.instances[instance].mesh, 1, err)
               : status;
}

size_t brn_reader_page_bytes(void) { return brn_page_decoder_bytes() + BRN_PAGE_MAX_BYTES; }

static bool page_has_the_clusters(const BrnPage *page, const BrnClusterRecord *clusters, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (clusters[i].triangle_count == 0)
            continue;
        if (found == page->cluster_count ||
            page->first_triangle[found + 1] - page->first_triangle[found] != clusters[i].triangle_count)
            return false;
        found++;
    }
    return found == page->cluster_count;
}

static bool all_below(const uint32_t *values, uint32_t count, uint32_t limit) {
    uint32_t outside = 0;
    for (uint32_t i = 0; i < count; i++)
        outside |= values[i] >= limit;
    return !outside;
}

BrnStatus brn_reader_page(const BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group, void *memory,
                          BrnPage *out, BrnError *err) {
    const BrnGroupRecord *record = &reader->directory.groups[group];
    uint8_t *bytes = (uint8_t *)memory + brn_page_decoder_bytes();
    BrnStatus status = reader->source.read(reader->source.context, record->page_offset, record->page_bytes, bytes, err);
    return status == BRN_OK ? brn_reader_decode_page(reader, hierarchy, group, bytes, memory, out, err) : status;
}

BrnStatus brn_reader_decode_page(const BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group,
                                 const uint8_t *bytes, void *memory, BrnPage *out, BrnError *err) {
    const BrnGroupRecord *record = &reader->directory.groups[group];
    const char *name = reader->source.name;
    if (brn_digest(bytes, record->page_bytes, 0) != record->page_digest)
        return brn_fail(err, BRN_CORRUPT, "%s: page %u does not match its digest; copy or build it again", name, group);
    if (!brn_page_decode(bytes, record->page_bytes, memory, out))
        return brn_fail(err, BRN_CORRUPT, "%s: page %u does not decode; build it again", name, group);

    bool in_scene = group - reader->root.scene.first_group < reader->root.scene.group_count;
    uint32_t triangles = out->mesh.triangle_count;
    if (!page_has_the_clusters(out, reader->directory.clusters + record->first_cluster, record->cluster_count) ||
        !all_below(out->mesh.parts, triangles, hierarchy->part_count) || in_scene != (out->objects != NULL) ||
        (in_scene && !all_below(out->objects, triangles, brn_reader_count(reader, BRN_TABLE_INSTANCES))))
        return brn_fail(err, BRN_CORRUPT, "%s: page %u disagrees with the directory; build it again", name, group);
    return BRN_OK;
}
