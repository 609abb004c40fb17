/* A small file can ask for any amount of work: its ranges may overlap, its primitives may share one accessor, and an
 * accessor needs no data at all. So the cost is added up from the JSON before any of it is paid. That opens every
 * accessor in use, so damage to what only passes through is also reported now, and not while writing. */
#include "formats/gltf/carried.h"
#include "formats/gltf/reader.h"

enum { MOST_JSON_VALUES = 1 << 26, MOST_JSON_CONTAINERS = 1 << 24 };
enum { BASE_ALLOWANCE_BYTES = 256 << 20, ALLOWANCE_PER_INPUT_BYTE = 128 };
enum { INSTANCE_BYTES = 256 }; /* Its pose and its placement, which is held twice. */
enum { MODE_TRIANGLES = 4 };

void brn_gltf_limit_json(BrnFormatJob *job, BrnBytes text) {
    if (text.size <= MOST_JSON_CONTAINERS)
        return;
    size_t commas = 0, containers = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = text.data[i];
        if (quoted) {
            i += c == '\\';
            quoted = c != '"';
            continue;
        }
        quoted = c == '"';
        commas += c == ',';
        containers += c == '{' || c == '[';
        if (containers > MOST_JSON_CONTAINERS || commas + containers > MOST_JSON_VALUES)
            brn_format_fail(job, BRN_UNSUPPORTED,
                            "JSON byte %zu: past the limit of %d values, or of %d objects and arrays; split the scene",
                            i, MOST_JSON_VALUES, MOST_JSON_CONTAINERS);
    }
}

static uint64_t allowance(const BrnGltfReader *reader) {
    return BASE_ALLOWANCE_BYTES + ALLOWANCE_PER_INPUT_BYTE * reader->input_bytes;
}

static bool try_to_spend(BrnGltfReader *reader, uint64_t count, uint64_t size) {
    bool fits = size == 0 || count <= (allowance(reader) - reader->spent_bytes) / size;
    reader->spent_bytes += fits ? count * size : 0;
    return fits;
}

void brn_gltf_spend(BrnGltfReader *reader, uint64_t count, uint64_t size, const char *where) {
    if (!try_to_spend(reader, count, size))
        brn_format_fail(
            reader->job, BRN_UNSUPPORTED,
            "%s expands the model past the limit of %llu MiB for its size, through compression, "
            "instances, or shared or overlapping ranges; export it uncompressed, with each mesh stored once",
            where, (unsigned long long)(allowance(reader) >> 20));
}

typedef struct Tally {
    BrnGltfReader *reader;
    BrnJsonPath where;
    bool *copied_accessors, *copied_views;
    bool copies;       /* The accessors may be written out whole, each once. */
    uint64_t gathered; /* How many elements are read from each accessor, at most, every time that it is used. */
} Tally;

static uint32_t count_accessor(void *context, uint32_t index, BrnAccessorUse use) {
    (void)use;
    Tally *t = context;
    BrnAccessor a = brn_accessor_open(t->reader->job, index);
    bool first_copy = t->copies && !t->copied_accessors[index];
    t->copied_accessors[index] |= first_copy;
    bool made_dense = t->gathered && (!a.data || a.sparse_count);
    brn_gltf_spend(t->reader, (uint64_t)a.count * (first_copy + made_dense) + a.sparse_count, a.element_bytes,
                   t->where.text);
    brn_gltf_spend(t->reader, a.count < t->gathered ? a.count : t->gathered, a.components * sizeof(float),
                   t->where.text);
    return index;
}

static uint32_t count_view(void *context, uint32_t index, bool in_extension) {
    (void)in_extension;
    Tally *t = context;
    if (!t->copied_views[index])
        brn_gltf_spend(t->reader, t->reader->job->scene->views[index].size, 1,
                       brn_json_element_path("", "bufferViews", index).text);
    t->copied_views[index] = true;
    return index;
}

/* 0 if the member is absent. */
static uint64_t element_count(Tally *t, const json_t *object, const char *where, const char *key) {
    uint32_t index = brn_gltf_optional_index(t->reader->job, object, where, key, "accessors");
    return index == BRN_SCENE_NONE ? 0 : brn_accessor_open(t->reader->job, index).count;
}

/* Returns how many vertices it adds to its mesh, at most. */
static uint32_t count_primitive(Tally *t, json_t *primitive) {
    BrnFormatJob *job = t->reader->job;
    const json_t *attributes = json_object_get(primitive, "attributes");
    uint64_t mode = brn_gltf_integer(job, primitive, t->where.text, "mode", MODE_TRIANGLES);
    uint64_t vertices =
        element_count(t, attributes, brn_json_member_path(t->where.text, "attributes").text, "POSITION");
    bool indexed = json_object_get(primitive, "indices");
    uint64_t corners = indexed ? element_count(t, primitive, t->where.text, "indices") : vertices;
    t->copies = brn_gltf_reason_to_pass(job, primitive, t->where.text);
    t->gathered = t->copies ? 0 : corners + 1;
    brn_accessors_of_primitive(job, primitive, t->where.text, count_accessor, t);
    if (t->copies)
        return 0;
    uint64_t more_indices = (mode == MODE_TRIANGLES ? 1 : 3) - indexed;
    brn_gltf_spend(t->reader, corners, more_indices * sizeof(uint32_t), t->where.text);
    return corners < 3 ? 0 : (uint32_t)(vertices < corners ? vertices : corners);
}

static void count_carried(Tally *t, const BrnRowSource *sources, size_t count, const char *where) {
    uint64_t rows = 0;
    for (size_t i = 0; i < count; i++)
        rows += sources[i].row_count;
    size_t width = brn_gltf_carried_width(t->reader->job, sources, count);
    if (!try_to_spend(t->reader, rows, width * sizeof(float)))
        brn_format_fail(t->reader->job, BRN_UNSUPPORTED,
                        "%s expands the model past the limit of %llu MiB for its size: its skin, morph targets and "
                        "custom attributes are %llu rows of %zu numbers; split it",
                        where, (unsigned long long)(allowance(t->reader) >> 20), (unsigned long long)rows, width);
}

static void count_mesh(Tally *t, size_t index) {
    BrnFormatJob *job = t->reader->job;
    const json_t *mesh = brn_json_item(job->scene->document, "meshes", index);
    BrnJsonPath where = brn_json_element_path("", "meshes", index);
    const json_t *primitives = brn_gltf_objects(job, mesh, where.text, "primitives");
    size_t mark = brn_scratch_mark(job->worker), count = 0;
    BrnRowSource *sources = BRN_SCRATCH(job->worker, BrnRowSource, json_array_size(primitives) + 1);
    BrnRowSource packaged = brn_gltf_package_rows(job, index);
    bool carries = packaged.row_count > 0;
    if (carries) {
        sources[count++] = packaged;
        t->where = packaged.where;
        t->gathered = packaged.row_count;
        t->copies = false;
        brn_accessors_of_primitive(job, packaged.primitive, t->where.text, count_accessor, t);
    }
    for (size_t p = 0; p < json_array_size(primitives); p++) {
        json_t *primitive = json_array_get(primitives, p);
        t->where = brn_json_element_path(where.text, "primitives", p);
        sources[count] = (BrnRowSource){primitive, t->where, .row_count = count_primitive(t, primitive)};
        count += sources[count].row_count > 0;
        carries |= !t->copies && brn_gltf_carries(primitive);
    }
    if (carries)
        count_carried(t, sources, count, where.text);
    brn_scratch_release(job->worker, mark);
}

static void count_instances(Tally *t, size_t node) {
    const json_t *instancing =
        brn_gltf_node_extension(t->reader->job, t->reader->job->scene->document, node, BRN_GLTF_INSTANCING);
    json_t *attributes = json_object_get(instancing, "attributes");
    if (json_object_size(attributes) == 0)
        return;
    t->where = brn_json_path("nodes[%zu].extensions." BRN_GLTF_INSTANCING, node);
    uint64_t count = element_count(t, attributes, brn_json_member_path(t->where.text, "attributes").text,
                                   json_object_iter_key(json_object_iter(attributes)));
    brn_gltf_spend(t->reader, count, INSTANCE_BYTES, t->where.text);
}

void brn_gltf_limit_expansion(BrnGltfReader *reader) {
    BrnFormatJob *job = reader->job;
    json_t *document = job->scene->document;
    Tally t = {reader, .copied_accessors = BRN_SCRATCH_ZERO(job->worker, bool, brn_json_count(document, "accessors")),
               .copied_views = BRN_SCRATCH_ZERO(job->worker, bool, job->scene->view_count)};
    reader->spent_bytes = 0;
    for (size_t m = 0; m < brn_json_count(document, "meshes"); m++)
        count_mesh(&t, m);
    for (size_t n = 0; n < brn_json_count(document, "nodes"); n++)
        count_instances(&t, n);
    t.where = brn_json_path("an accessor of a skin, an animation or instances");
    t.copies = true;
    t.gathered = 0;
    brn_accessors_outside_meshes(job, document, count_accessor, &t);
    brn_gltf_visit_views(job, document, count_view, &t);
}
