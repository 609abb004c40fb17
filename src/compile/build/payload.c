/* Lays out the payload: the root, each table's first slice, the coarsest pages, the other slices, the other pages,
 * the blobs. Every order here follows from the hierarchies alone, so the bytes do not depend on when a page was
 * finished. */
#include "compile/build/builder.h"

#include "compile/build/details.h"

#include <stdlib.h>
#include <string.h>

/* With the first slices, at most 140 KiB, the head stays well inside a first request of 1 MiB. */
enum { HEAD_PAGE_BYTES = 512 << 10 };
static const uint16_t slice_records[BRN_TABLE_KINDS] = {256, 4096, 256, 128, 1024, 64, 64, 256, 256, 1, 64, 64};

typedef struct Ranked {
    double key; /* Falling. */
    uint32_t tie, index;
} Ranked;

typedef struct Layout {
    BrnWorker *worker;
    BrnBuilder *builder;
    BrnRoot root;
    BrnDirectory directory;
    BrnDetails details;
    BrnPayload payload;
} Layout;

static int by_rank(const void *a, const void *b) {
    const Ranked *x = a, *y = b;
    if (x->key != y->key)
        return x->key > y->key ? -1 : 1;
    return (x->tie > y->tie) - (x->tie < y->tie);
}

static bool links_to_group(const BrnClusterRecord *cluster) {
    return cluster->kind == BRN_CLUSTER_SIMPLIFIED || cluster->kind == BRN_CLUSTER_BRANCH;
}

/* Errors never fall toward the root, so sorting by error, with later groups first among equals, keeps the graph's
 * order. */
static BrnHierarchyRecord add_hierarchy(Layout *layout, BrnHierarchyDraft *draft) {
    BrnTable *tables = layout->root.tables;
    BrnHierarchyRecord record = draft->record;
    record.first_group = tables[BRN_TABLE_GROUPS].count;
    for (uint32_t c = 0; c < draft->cluster_count; c++)
        if (links_to_group(&draft->clusters[c]))
            draft->groups[draft->clusters[c].link].product_count++;

    size_t mark = brn_scratch_mark(layout->worker);
    Ranked *order = BRN_SCRATCH(layout->worker, Ranked, record.group_count);
    uint32_t *places = BRN_SCRATCH(layout->worker, uint32_t, record.group_count);
    for (uint32_t g = 0; g < record.group_count; g++) {
        bool is_root = draft->groups[g].product_count == 0;
        record.root_count += is_root;
        order[g] = (Ranked){draft->groups[g].bounds.error, (is_root ? record.group_count : UINT32_MAX) - g, g};
    }
    qsort(order, record.group_count, sizeof *order, by_rank);
    for (uint32_t i = 0; i < record.group_count; i++)
        places[order[i].index] = record.first_group + i;
    for (uint32_t i = 0; i < record.group_count; i++) {
        BrnGroupRecord group = draft->groups[order[i].index];
        const BrnClusterRecord *members = draft->clusters + group.first_cluster;
        group.first_cluster = tables[BRN_TABLE_CLUSTERS].count;
        layout->directory.groups[tables[BRN_TABLE_GROUPS].count++] = group;
        for (uint32_t k = 0; k < group.cluster_count; k++) {
            BrnClusterRecord cluster = members[k];
            cluster.link = links_to_group(&cluster) ? places[cluster.link] : cluster.link;
            layout->directory.clusters[tables[BRN_TABLE_CLUSTERS].count++] = cluster;
        }
    }
    brn_scratch_release(layout->worker, mark);
    return record;
}

static void fill_directory(Layout *layout) {
    BrnWorker *worker = layout->worker;
    BrnBuilder *builder = layout->builder;
    const BrnScene *scene = builder->reduction->scene;
    size_t groups = builder->scene.record.group_count, clusters = builder->scene.cluster_count;
    for (uint32_t m = 0; m < scene->mesh_count; m++) {
        groups += builder->meshes[m].record.group_count;
        clusters += builder->meshes[m].cluster_count;
    }
    BrnDirectory *directory = &layout->directory;
    *directory = layout->details.directory;
    directory->groups = BRN_SCRATCH(worker, BrnGroupRecord, groups);
    directory->clusters = BRN_SCRATCH(worker, BrnClusterRecord, clusters);
    directory->meshes = BRN_SCRATCH(worker, BrnHierarchyRecord, scene->mesh_count);
    directory->instances = BRN_SCRATCH(worker, BrnInstanceRecord, scene->placement_count);
    directory->parts = BRN_SCRATCH(worker, BrnPartRecord, scene->part_count);
    layout->root.scene = add_hierarchy(layout, &builder->scene);
    for (uint32_t m = 0; m < scene->mesh_count; m++)
        directory->meshes[m] = add_hierarchy(layout, &builder->meshes[m]);
    for (uint32_t i = 0; i < scene->placement_count; i++) {
        const BrnPlacement *placement = &scene->placements[i];
        directory->instances[i] = (BrnInstanceRecord){.mesh = placement->mesh,
                                                      .node = placement->node,
                                                      .stretch = brn_round_up(brn_matrix_stretch(&placement->matrix)),
                                                      .flags = placement->animated ? BRN_INSTANCE_ANIMATED : 0};
        memcpy(directory->instances[i].matrix, &placement->matrix, sizeof directory->instances[i].matrix);
    }
    for (uint32_t p = 0; p < scene->part_count; p++)
        directory->parts[p] = (BrnPartRecord){scene->parts[p].material, scene->parts[p].attributes};

    BrnTable *tables = layout->root.tables;
    tables[BRN_TABLE_MESHES].count = scene->mesh_count;
    tables[BRN_TABLE_INSTANCES].count = scene->placement_count;
    tables[BRN_TABLE_PARTS].count = scene->part_count;
    for (int kind = BRN_TABLE_CAD_MESHES; kind < BRN_TABLE_KINDS; kind++)
        tables[kind].count = layout->details.counts[kind];
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++) {
        tables[kind].record_bytes = (uint16_t)brn_table_record_size((BrnTableKind)kind);
        tables[kind].slice_records = slice_records[kind];
    }
}

/* Pages in the order that an ever finer cut first needs them. A mesh is not needed before an instance of it is. */
static Ranked *order_pages(const Layout *layout, size_t *count) {
    const BrnDirectory *directory = &layout->directory;
    uint32_t meshes = layout->root.tables[BRN_TABLE_MESHES].count;
    double *needed_at = BRN_SCRATCH_ZERO(layout->worker, double, meshes);
    Ranked *order = BRN_SCRATCH(layout->worker, Ranked, layout->root.tables[BRN_TABLE_GROUPS].count);
    *count = 0;
    for (uint32_t m = 0; m <= meshes; m++) {
        const BrnHierarchyRecord *hierarchy = m ? &directory->meshes[m - 1] : &layout->root.scene;
        for (uint32_t g = hierarchy->first_group; g < hierarchy->first_group + hierarchy->group_count; g++) {
            const BrnGroupRecord *group = &directory->groups[g];
            double error = group->bounds.error < INFINITY ? group->bounds.error * (double)hierarchy->stretch : INFINITY;
            for (uint32_t c = group->first_cluster; c < group->first_cluster + group->cluster_count; c++) {
                if (directory->clusters[c].kind != BRN_CLUSTER_INSTANCE)
                    continue;
                double *needed = &needed_at[directory->instances[directory->clusters[c].link].mesh];
                *needed = brn_max(*needed, error);
            }
            if (group->page_offset != BRN_PACKAGE_NONE)
                order[(*count)++] = (Ranked){m ? brn_min(error, needed_at[m - 1]) : error, g, g};
            else
                directory->groups[g].page_offset = 0;
        }
    }
    qsort(order, *count, sizeof *order, by_rank);
    return order;
}

/* Returns where the piece starts. */
static uint64_t add_piece(BrnPayload *payload, BrnSpooled piece) {
    size_t index = payload->piece_count++;
    payload->pieces[index] = piece;
    payload->offsets[index + 1] = payload->offsets[index] + piece.bytes;
    return payload->offsets[index];
}

/* A package requires only what its pages use, so that older readers open as many as they can. */
static void note_features(Layout *layout, BrnSpooled page) {
    if (layout->root.required & BRN_REQUIRES_SEAMED_PAGES)
        return;
    uint8_t header[BRN_PAGE_HEADER_BYTES];
    BrnError error;
    brn_work_require(layout->worker, layout->builder->work,
                     brn_spool_read(&layout->builder->spool, page, 0, sizeof header, header, &error), &error);
    layout->root.required |= brn_page_required_features(header);
}

static void add_page(Layout *layout, uint32_t index) {
    BrnGroupRecord *group = &layout->directory.groups[index];
    BrnSpooled page = brn_spool_item(&layout->builder->spool, (uint32_t)group->page_offset);
    group->page_offset = add_piece(&layout->payload, page);
    group->page_bytes = page.bytes;
    group->page_digest = page.digest;
    note_features(layout, page);
}

static void reserve_slices(Layout *layout, bool first_only) {
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++) {
        BrnTable *table = &layout->root.tables[kind];
        uint32_t count = brn_table_slice_count(table);
        *(first_only ? &table->first_offset : &table->rest_offset) =
            layout->payload.offsets[layout->payload.piece_count];
        for (uint32_t i = !first_only; i < count && (i == 0 || !first_only); i++)
            add_piece(&layout->payload, (BrnSpooled){.bytes = brn_table_slice(table, i).bytes});
    }
}

/* Faces, edges and images start on a whole word, so that they can be used where they lie. */
static void add_details(Layout *layout) {
    static uint8_t padding[BRN_DETAILS_ALIGNMENT];
    BrnPayload *payload = &layout->payload;
    uint32_t gap = -payload->offsets[payload->piece_count] % sizeof padding;
    if (gap && layout->details.piece_count)
        add_piece(payload, (BrnSpooled){padding, .bytes = gap});
    brn_details_place(&layout->details, payload->offsets[payload->piece_count]);
    for (size_t i = 0; i < layout->details.piece_count; i++)
        add_piece(payload, layout->details.pieces[i]);
}

static size_t piece_at(const BrnPayload *payload, uint64_t offset) {
    size_t low = 0, high = payload->piece_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(payload->offsets[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

static void seal(Layout *layout) {
    BrnRoot *root = &layout->root;
    BrnPayload *payload = &layout->payload;
    root->payload_bytes = payload->offsets[payload->piece_count];
    root->identity = brn_directory_identity(root, &layout->directory);
    root->contents_identity = brn_contents_identity(root, &layout->directory);
    root->digest = brn_digest(root, offsetof(BrnRoot, digest), 0);
    payload->pieces[0].memory = memcpy(BRN_SCRATCH(layout->worker, BrnRoot, 1), root, sizeof *root);
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++) {
        for (uint32_t i = 0; i < brn_table_slice_count(&root->tables[kind]); i++) {
            BrnSlice slice = brn_table_slice(&root->tables[kind], i);
            uint8_t *bytes = BRN_SCRATCH(layout->worker, uint8_t, slice.bytes);
            brn_slice_encode(root, (BrnTableKind)kind, slice,
                             brn_directory_table(&layout->directory, (BrnTableKind)kind), bytes);
            payload->pieces[piece_at(payload, slice.offset)].memory = bytes;
        }
    }
}

BrnPayload brn_build_payload(BrnWorker *worker, BrnBuilder *builder) {
    const BrnScale *scale = &builder->reduction->scale;
    Layout layout = {worker, builder,
                     .root = {.version = BRN_PACKAGE_VERSION,
                              .source_triangles = builder->source_triangles,
                              .placed_triangles = brn_scene_placed_triangles(builder->reduction->scene),
                              .low = {scale->low.x, scale->low.y, scale->low.z},
                              .high = {scale->high.x, scale->high.y, scale->high.z},
                              .origin = {builder->origin.x, builder->origin.y, builder->origin.z},
                              .flags = scale->in_metres ? BRN_ROOT_IN_METRES : 0}};
    memcpy(layout.root.magic, BRN_PACKAGE_MAGIC, sizeof layout.root.magic);
    layout.details = builder->details;
    layout.root.required = layout.details.counts[BRN_TABLE_CAD_MESHES] ? BRN_REQUIRES_CAD : 0;
    fill_directory(&layout);
    size_t page_count = 0, page = 0;
    const Ranked *pages = order_pages(&layout, &page_count);
    size_t pieces = 2 + page_count + layout.details.piece_count;
    for (int kind = 0; kind < BRN_TABLE_KINDS; kind++)
        pieces += brn_table_slice_count(&layout.root.tables[kind]);
    BrnPayload *payload = &layout.payload;
    *payload = (BrnPayload){&builder->spool, BRN_SCRATCH(worker, BrnSpooled, pieces),
                            BRN_SCRATCH_ZERO(worker, uint64_t, pieces + 1), 0};

    add_piece(payload, (BrnSpooled){.bytes = sizeof layout.root});
    reserve_slices(&layout, true);
    uint64_t head_end = payload->offsets[payload->piece_count] + HEAD_PAGE_BYTES;
    while (page < page_count && payload->offsets[payload->piece_count] < head_end)
        add_page(&layout, pages[page++].index);
    layout.root.head_bytes = payload->offsets[payload->piece_count];
    reserve_slices(&layout, false);
    while (page < page_count)
        add_page(&layout, pages[page++].index);
    add_details(&layout);
    seal(&layout);
    return *payload;
}

static BrnStatus read_payload(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    const BrnPayload *payload = context;
    BrnStatus status = BRN_OK;
    for (size_t i = piece_at(payload, offset), done = 0; done < size && status == BRN_OK; i++) {
        size_t skip = offset + done - payload->offsets[i], left = payload->pieces[i].bytes - skip;
        size_t taken = left < size - done ? left : size - done;
        status = brn_spool_read(payload->spool, payload->pieces[i], skip, taken, (uint8_t *)out + done, err);
        done += taken;
    }
    return status;
}

BrnByteSource brn_payload_source(BrnPayload *payload, const char *name) {
    return (BrnByteSource){read_payload, payload, payload->offsets[payload->piece_count], name};
}
