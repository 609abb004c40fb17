#include "formats/gltf/gltf.h"
#include "formats/gltf/writer.h"

#include <stdarg.h>
#include <stdio.h>

static uint64_t padded(uint64_t size) { return (size + 3) / 4 * 4; }

static void append(BrnWorker *worker, BrnList *text, const char *more, size_t size) {
    memcpy(BRN_LIST_ADD(worker, text, char, size), more, size);
}

static uint32_t start_record(BrnGltfWriter *writer, BrnGltfRecords *records) {
    append(writer->job->worker, &records->text, ",\n", records->count ? 2 : 0);
    return records->count++;
}

uint32_t brn_gltf_add_record(BrnGltfWriter *writer, BrnGltfRecords *records, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint32_t index = start_record(writer, records);
    append(writer->job->worker, &records->text, text, (size_t)size);
    return index;
}

/* Measuring the text costs as much as making it, so room is guessed first. What stays unused is never touched. */
static void append_json(BrnFormatJob *job, BrnList *text, const json_t *value, size_t flags) {
    enum { USUAL_BYTES = 512 };
    size_t start = text->count;
    size_t room = USUAL_BYTES * (1 + brn_json_count(value, "nodes") + brn_json_count(value, "meshes"));
    size_t size = json_dumpb(value, BRN_LIST_ADD(job->worker, text, char, room), room, flags);
    if (size > room) {
        text->count = start;
        size = json_dumpb(value, BRN_LIST_ADD(job->worker, text, char, size), size, flags);
    }
    if (size == 0)
        brn_job_abandon(job->worker);
    text->count = start + size;
}

static void point_at(BrnGltfWriter *writer, json_t *object, BrnBytes bytes, BrnAccessorUse use, size_t stride) {
    json_object_del(object, "byteOffset");
    brn_json_set(writer->job, object, "bufferView", json_integer(brn_gltf_add_view(writer, bytes, use, stride)));
}

/* Those of a compressed file may be of the values before compression, and glTF wants them exact. */
static void refresh_bounds(BrnFormatJob *job, json_t *copy, const BrnAccessor *a) {
    if (!a->data || a->sparse_count || a->components > 4 ||
        a->element_bytes != a->components * brn_scalar_size(a->type))
        return;
    for (size_t k = 0; k < a->components && json_object_get(copy, "min"); k++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < a->count; i++) {
            double value = brn_scalar_load(a->type, a->data + i * a->stride + k * brn_scalar_size(a->type));
            low = brn_min(value, low);
            high = brn_max(value, high);
        }
        for (int side = 0; side < 2 && isfinite(low) && isfinite(high); side++) {
            json_t *bounds = json_object_get(copy, side ? "max" : "min");
            double bound = side ? high : low;
            if (k < json_array_size(bounds) &&
                json_array_set_new(bounds, k,
                                   a->type == BRN_FLOAT32 ? json_real(bound) : json_integer((json_int_t)bound)))
                brn_job_abandon(job->worker);
        }
    }
}

uint32_t brn_gltf_copy_accessor(void *writer, uint32_t index, BrnAccessorUse use) {
    BrnGltfWriter *w = writer;
    BrnFormatJob *job = w->job;
    if (w->copies[index] != BRN_SCENE_NONE)
        return w->copies[index];
    BrnAccessor a = brn_accessor_open(job, index);
    json_t *copy = brn_json_hold(job, json_deep_copy(brn_json_item(job->scene->document, "accessors", index)));
    refresh_bounds(job, copy, &a);
    size_t stride = use == BRN_ACCESSOR_VERTICES ? padded(a.element_bytes) : a.element_bytes;
    if (a.data && (a.stride != stride || stride != a.element_bytes)) {
        uint8_t *packed = memset(brn_keep(job->worker, NULL, a.count, stride), 0, a.count * stride);
        for (size_t i = 0; i < a.count; i++)
            memcpy(packed + i * stride, a.data + i * a.stride, a.element_bytes);
        a.data = packed;
    }
    if (a.data)
        point_at(w, copy, (BrnBytes){a.data, a.count * stride}, use, use == BRN_ACCESSOR_VERTICES ? stride : 0);
    if (a.sparse_count) {
        const json_t *sparse = json_object_get(copy, "sparse");
        point_at(w, json_object_get(sparse, "indices"),
                 (BrnBytes){a.sparse_indices, (size_t)a.sparse_count * brn_scalar_size(a.sparse_type)},
                 BRN_ACCESSOR_OTHER, 0);
        point_at(w, json_object_get(sparse, "values"), (BrnBytes){a.sparse_values, a.sparse_count * a.element_bytes},
                 BRN_ACCESSOR_OTHER, 0);
    }
    w->copies[index] = start_record(w, &w->accessors);
    append_json(job, &w->accessors.text, copy, JSON_COMPACT);
    return w->copies[index];
}

/* A BrnViewVisit that copies one of the scene's views whole, once. */
static uint32_t copy_view(void *writer, uint32_t index, bool in_extension) {
    BrnGltfWriter *w = writer;
    BrnFormatJob *job = w->job;
    if (w->view_copies[index] != BRN_SCENE_NONE)
        return w->view_copies[index];
    BrnBytes bytes = job->scene->views[index];
    const uint64_t *in_payload = job->write.package ? job->write.package->view_offsets : NULL;
    if (in_payload && in_payload[index])
        return w->view_copies[index] = brn_gltf_add_payload_view(w, in_payload[index], bytes.size);
    if (!in_extension)
        return w->view_copies[index] = brn_gltf_add_view(w, bytes, BRN_ACCESSOR_OTHER, 0);
    const json_t *view = brn_json_item(job->scene->document, "bufferViews", index);
    size_t stride = brn_gltf_integer(job, view, "bufferViews[]", "byteStride", 0);
    return w->view_copies[index] = brn_gltf_add_wide_view(w, bytes, stride); /* Metadata holds 64-bit values. */
}

/* A cut that gives each instance a node leaves nothing for the instances' feature ids to describe. */
static void drop_orphaned_instance_features(BrnGltfWriter *writer) {
    static const char name[] = "EXT_instance_features";
    for (size_t n = 0; n < brn_json_count(writer->document, "nodes"); n++) {
        if (!brn_gltf_node_extension(writer->job, writer->document, n, name) ||
            brn_gltf_node_extension(writer->job, writer->document, n, BRN_GLTF_INSTANCING))
            continue;
        brn_gltf_remove_extension(brn_gltf_own_node(writer, n), name);
        brn_scene_note(writer->job->scene, "%s was left out where instances became nodes; cut without a camera", name);
    }
}

/* glTF forbids empty arrays. */
static void remove_empty_arrays(json_t *object) {
    const char *key = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(object, next, key, member) {
        if (json_is_array(member) && json_array_size(member) == 0 && strcmp(key, "extras") != 0)
            json_object_del(object, key);
    }
}

/* It has no extension and no empty array, so only brn_gltf_own_node's callers will change it. */
static bool is_plain_node(json_t *node) {
    bool plain = true;
    for (void *at = json_object_iter(node); at && plain; at = json_object_iter_next(node, at)) {
        const json_t *member = json_object_iter_value(at);
        plain = !json_is_object(member) && (!json_is_array(member) || json_array_size(member) > 0);
        for (size_t i = 0; i < json_array_size(member) && plain; i++)
            plain = json_is_number(json_array_get(member, i));
        plain = plain || !strcmp(json_object_iter_key(at), "extras");
    }
    return plain;
}

json_t *brn_gltf_own_node(BrnGltfWriter *writer, size_t index) {
    json_t *nodes = json_object_get(writer->document, "nodes"), *node = json_array_get(nodes, index);
    if (node == brn_json_item(writer->job->scene->document, "nodes", index) &&
        json_array_set_new(nodes, index, json_deep_copy(node)))
        brn_job_abandon(writer->job->worker);
    return json_array_get(nodes, index);
}

/* A copy of the scene's document, without the arrays that are made anew. */
static void start_document(BrnGltfWriter *writer) {
    BrnFormatJob *job = writer->job;
    json_t *document = writer->document = brn_json_hold(job, json_object());
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(job->scene->document, key, member) {
        if (!strcmp(key, "nodes") && json_array_extend(brn_json_set(job, document, key, json_array()), member))
            brn_job_abandon(job->worker);
        if (!json_object_get(document, key) && strcmp(key, "accessors") != 0 && strcmp(key, "bufferViews") != 0 &&
            strcmp(key, "meshes") != 0)
            brn_json_set(job, document, key, json_deep_copy(member));
    }
    job->plain_nodes = true;
    for (size_t n = 0, count = brn_json_count(document, "nodes"); n < count; n++) {
        if (is_plain_node(brn_json_item(document, "nodes", n)))
            continue;
        job->plain_nodes = false;
        remove_empty_arrays(brn_gltf_own_node(writer, n));
    }
    brn_json_set(job, json_object_get(document, "asset"), "generator", json_string("Burin"));
}

static void add_package(BrnGltfWriter *writer, const BrnPackageExtension *package) {
    BrnFormatJob *job = writer->job;
    json_t *extensions = json_object_get(writer->document, "extensions");
    if (!extensions)
        extensions = brn_json_set(job, writer->document, "extensions", json_object());
    json_t *copy = brn_json_set(job, extensions, BRN_GLTF_PACKAGE, json_copy((json_t *)package->json));
    point_at(writer, copy, (BrnBytes){NULL, package->payload_bytes}, BRN_ACCESSOR_OTHER, 0);
    brn_json_add(job, writer->document, "extensionsUsed", json_string(BRN_GLTF_PACKAGE));
}

/* The document's text in runs, which are written as they lie. */
typedef struct Text {
    BrnBytes runs[8];
    size_t count, size;
} Text;

static void add_run(Text *text, const void *bytes, size_t size) {
    text->runs[text->count++] = (BrnBytes){bytes, size};
    text->size += size;
}

static void add_records(Text *text, const char *opening, const BrnGltfRecords *records) {
    if (records->count == 0)
        return;
    add_run(text, opening, strlen(opening));
    add_run(text, records->text.items, records->text.count);
    add_run(text, "]", 1);
}

static Text document_text(const BrnGltfWriter *writer, const BrnGltfRecords *views, size_t flags) {
    BrnList members = {0};
    append(writer->job->worker, &members, "{", 1);
    append_json(writer->job, &members, writer->document, flags | JSON_EMBED);
    Text text = {0};
    add_run(&text, members.items, members.count);
    add_records(&text, ",\"accessors\":[\n", &writer->accessors);
    add_records(&text, ",\"bufferViews\":[\n", views);
    add_run(&text, "}", 1);
    return text;
}

static void write_text(BrnOutput *output, const Text *text) {
    for (size_t i = 0; i < text->count; i++)
        brn_output_write(output, text->runs[i].data, text->runs[i].size);
}

static void write_glb(const BrnGltfWriter *writer, const BrnGltfRecords *views, uint64_t size, BrnOutput *output) {
    Text json = document_text(writer, views, JSON_COMPACT);
    size_t spaces = -(20 + json.size + 8) % 8; /* So that a view is as well aligned in the file as in the buffer. */
    uint64_t total = 20 + json.size + spaces + (size ? 8 + size : 0);
    if (total > UINT32_MAX)
        brn_format_fail(writer->job, BRN_UNSUPPORTED, "would be over 4 GiB, which a .glb cannot be; name it .gltf");
    uint32_t header[] = {BRN_GLB_MAGIC, 2, (uint32_t)total, (uint32_t)(json.size + spaces), BRN_GLB_JSON};
    brn_output_write(output, header, sizeof header);
    write_text(output, &json);
    brn_output_write(output, "       ", spaces);
    if (size == 0)
        return;
    uint32_t chunk[] = {(uint32_t)size, BRN_GLB_BIN};
    brn_output_write(output, chunk, sizeof chunk);
    brn_gltf_write_buffer(writer, output);
}

static void write_gltf(const BrnGltfWriter *writer, const BrnGltfRecords *views, uint64_t size, BrnOutput *output) {
    BrnFormatJob *job = writer->job;
    if (size) {
        const char *path = brn_format_sibling(job, ".bin");
        brn_json_set(job, brn_json_item(writer->document, "buffers", 0), "uri",
                     json_string(brn_gltf_uri_of_name(job->worker, brn_path_name(path))));
        brn_gltf_write_buffer(writer, brn_format_output(job, path));
    }
    Text json = document_text(writer, views, JSON_INDENT(1));
    write_text(output, &json);
    brn_output_write(output, "\n", 1);
}

void brn_gltf_write(BrnFormatJob *job) {
    const BrnScene *scene = job->scene;
    BrnOutput *output = brn_format_output(job, job->path);
    BrnGltfWriter writer = {
        job, .copies = BRN_SCRATCH_ONES(job->worker, uint32_t, brn_json_count(scene->document, "accessors"))};
    start_document(&writer);
    json_t *document = writer.document;
    if (job->write.package)
        add_package(&writer, job->write.package);
    double tolerance = job->write.package ? 0 : brn_scene_cad_tolerance(scene);
    if (tolerance > 0 && !brn_document_declare_error_to_cad(document, tolerance + job->write.error))
        brn_job_abandon(job->worker);
    brn_gltf_write_meshes(&writer);
    brn_gltf_write_properties(&writer);
    brn_accessors_outside_meshes(job, document, brn_gltf_copy_accessor, &writer);
    drop_orphaned_instance_features(&writer);
    writer.view_copies = BRN_SCRATCH_ONES(job->worker, uint32_t, scene->view_count);
    brn_gltf_visit_views(job, document, copy_view, &writer);
    BrnGltfRecords views = {0};
    uint64_t size = brn_gltf_lay_out_views(&writer, &views);
    if (size)
        brn_json_add(job, document, "buffers", json_pack("{sI}", "byteLength", (json_int_t)size));
    remove_empty_arrays(document);
    for (size_t i = 0; i < brn_json_count(document, "scenes"); i++)
        remove_empty_arrays(brn_json_item(document, "scenes", i));
    if (brn_format_of(job->path) == BRN_FORMAT_GLB)
        write_glb(&writer, &views, size, output);
    else
        write_gltf(&writer, &views, size, output);
}
