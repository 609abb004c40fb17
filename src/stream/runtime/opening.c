/* A package is opened in three reads, whatever its size: the GLB's header, the root, and the head. Its JSON is skipped.
 */
#include "stream/runtime/runtime.h"

#include "base/status.h"

#include <string.h>

enum { GLB_HEADER_BYTES = 20, CHUNK_HEADER_BYTES = 8, MOST_HEAD_BYTES = 16 << 20 };

void brn_opening_range(const BrnRuntime *runtime, BrnFetch *fetch) {
    fetch->offset = runtime->payload_at;
    fetch->size = runtime->opening == BRN_READING_HEADER ? GLB_HEADER_BYTES
                  : runtime->opening == BRN_READING_ROOT ? sizeof(BrnRoot)
                                                         : (size_t)runtime->reader.root.head_bytes;
}

static bool is_payload(const BrnFetch *fetch) { return !memcmp(fetch->bytes, BRN_PACKAGE_MAGIC, 8); }

static BrnStatus refuse_other_file(const BrnRuntime *runtime, BrnFetch *fetch) {
    return brn_fail(&fetch->error, BRN_UNSUPPORTED, "%s: is not a package; make one with burin build", runtime->name);
}

static BrnStatus check_root(const BrnRuntime *runtime, BrnFetch *fetch) {
    BrnRoot root;
    memcpy(&root, fetch->bytes, sizeof root);
    if (!is_payload(fetch))
        return refuse_other_file(runtime, fetch);
    BrnStatus status = brn_root_check(&root, UINT64_MAX / 2, runtime->name, &fetch->error);
    bool within = root.head_bytes >= sizeof root && root.head_bytes <= MOST_HEAD_BYTES;
    for (int table = 0; table < BRN_TABLE_KINDS; table++)
        within &= root.tables[table].count <= BRN_MOST_RECORDS;
    if (status == BRN_OK && !within)
        return brn_fail(&fetch->error, BRN_UNSUPPORTED,
                        "%s: its head is past 16 MiB, or a table past 268 million records; build it again",
                        runtime->name);
    return status;
}

static bool is_in_head(const BrnRoot *root, BrnTableKind table) {
    BrnSlice slice = brn_table_slice(&root->tables[table], 0);
    return root->tables[table].count && slice.offset + slice.bytes <= root->head_bytes;
}

BrnStatus brn_opening_check(const BrnRuntime *runtime, BrnFetch *fetch) {
    if (runtime->opening == BRN_READING_ROOT)
        return check_root(runtime, fetch);
    if (runtime->opening == BRN_READING_HEADER && !is_payload(fetch) && memcmp(fetch->bytes, "glTF", 4) != 0)
        return refuse_other_file(runtime, fetch);
    const BrnReader *reader = &runtime->reader;
    BrnStatus status = BRN_OK;
    for (BrnTableKind table = 0; runtime->opening == BRN_READING_HEAD && status == BRN_OK && table < BRN_TABLE_KINDS;
         table++) {
        if (!is_in_head(&reader->root, table))
            continue;
        BrnSlice slice = brn_table_slice(&reader->root.tables[table], 0);
        status = brn_slice_decode(&reader->root, table, slice, fetch->bytes + slice.offset,
                                  brn_directory_table(&reader->directory, table), runtime->name, &fetch->error);
    }
    return status;
}

/* The reader is only ever asked for the root. Slices are put in its tables directly. */
static BrnStatus read_root(void *root, uint64_t offset, size_t size, void *out, BrnError *err) {
    (void)offset, (void)err;
    memcpy(out, root, size);
    return BRN_OK;
}

static BrnStatus take_root(BrnRuntime *runtime, BrnFetch *fetch) {
    BrnReader *reader = &runtime->reader;
    BrnStatus status =
        brn_reader_open(reader, (BrnByteSource){read_root, fetch->bytes, UINT64_MAX / 2, runtime->name}, &fetch->error);
    if (status != BRN_OK)
        return status;
    reader->source.read = NULL;
    runtime->groups = calloc((size_t)brn_reader_count(reader, BRN_TABLE_GROUPS) + 1, sizeof *runtime->groups);
    runtime->edges = calloc((size_t)brn_reader_count(reader, BRN_TABLE_CAD_MESHES) + 1, sizeof *runtime->edges);
    bool allocated = runtime->groups && runtime->edges;
    for (int table = 0; table < BRN_TABLE_KINDS; table++) {
        runtime->slices[table] =
            calloc((size_t)brn_table_slice_count(&reader->root.tables[table]) + 1, sizeof(BrnDemand));
        allocated = allocated && runtime->slices[table];
    }
    for (int axis = 0; axis < 3; axis++) {
        runtime->scene_matrix[4 * axis] = 1;
        runtime->scene_matrix[9 + axis] = reader->root.origin[axis];
    }
    return allocated
               ? BRN_OK
               : brn_fail(&fetch->error, BRN_NO_MEMORY, "%s: out of memory for the package's directory", runtime->name);
}

BrnStatus brn_opening_take(BrnRuntime *runtime, BrnFetch *fetch) {
    BrnOpening stage = runtime->opening++;
    if (stage == BRN_READING_ROOT)
        return take_root(runtime, fetch);
    if (stage == BRN_READING_HEADER) {
        uint32_t json_bytes = 0;
        memcpy(&json_bytes, fetch->bytes + 12, sizeof json_bytes);
        runtime->payload_at = is_payload(fetch) ? 0 : (uint64_t)GLB_HEADER_BYTES + json_bytes + CHUNK_HEADER_BYTES;
        return BRN_OK;
    }
    runtime->head = fetch->bytes;
    runtime->head_bytes = fetch->size;
    fetch->bytes = NULL;
    for (BrnTableKind table = 0; table < BRN_TABLE_KINDS; table++)
        if (is_in_head(&runtime->reader.root, table))
            brn_take_slice(runtime, table, 0);
    return BRN_OK;
}
