/* KHR_draco_mesh_compression. Every stream goes to the module in one request, and what comes back becomes new views and
 * accessors. Their counts are the stream's, since some writers declare the counts from before compression. */
#include "formats/common/resources.h"
#include "formats/gltf/reader.h"
#include "formats/modules/module.h"

enum { MODE_POINTS = 0, MODE_TRIANGLES = 4, MODE_STRIP = 5 };
/* The decoder's tables take several times the space of what it decodes. */
enum { BASE_MEMORY_BYTES = 256 << 20, MEMORY_PER_DECODED_BYTE = 16 };

static const BrnModule MODULE = {"burin_draco", "Draco compression", .packages = "libdraco-dev"};

typedef struct Compressed {
    json_t *primitive;
    json_t *ids; /* From each compressed attribute's name to its id in the stream. */
    BrnDracoRequest request;
    BrnDracoAttribute *attributes;
    BrnBytes stream;
    size_t first; /* The first of the list with the same stream and accessors. Only that one is decoded. */
    uint32_t vertex_count;
} Compressed;

static BrnJsonPath path_of(const Compressed *c) {
    return brn_json_path("meshes[%u].primitives[%u]", c->request.mesh, c->request.primitive);
}

static uint64_t declared_count(BrnFormatJob *job, uint32_t accessor) {
    return brn_gltf_integer(job, brn_json_item(job->scene->document, "accessors", accessor),
                            brn_json_path("accessors[%u]", accessor).text, "count", BRN_GLTF_REQUIRED);
}

static void describe(BrnGltfReader *reader, Compressed *c, const json_t *extension) {
    BrnFormatJob *job = reader->job;
    BrnJsonPath where = path_of(c);
    BrnJsonPath inner = brn_json_path("%s.extensions." BRN_GLTF_DRACO, where.text);
    uint64_t mode = brn_gltf_integer(job, c->primitive, where.text, "mode", MODE_TRIANGLES);
    if (mode != MODE_POINTS && mode != MODE_TRIANGLES && mode != MODE_STRIP)
        brn_gltf_fail(job, where.text, "mode", "must be points, triangles or a strip with Draco compression");
    c->stream = job->scene->views[brn_gltf_index(job, json_object_get(extension, "bufferView"), inner.text,
                                                 "bufferView", "bufferViews")];
    c->request.stream_bytes = c->stream.size;
    c->request.wants_triangles = mode != MODE_POINTS;
    if (json_object_size(c->ids) == 0)
        brn_gltf_fail(job, inner.text, "attributes", "is missing");
    c->attributes = BRN_KEEP(job->worker, BrnDracoAttribute, json_object_size(c->ids));
    brn_gltf_spend(reader, c->stream.size, 1, where.text);
    const json_t *accessors = json_object_get(c->primitive, "attributes");
    for (void *member = json_object_iter(c->ids); member; member = json_object_iter_next(c->ids, member)) {
        const char *name = json_object_iter_key(member);
        uint32_t index = brn_gltf_index(job, json_object_get(accessors, name),
                                        brn_json_path("%s.attributes", where.text).text, name, "accessors");
        BrnAccessor layout = brn_accessor_layout(job, index);
        uint64_t id = brn_gltf_integer(job, c->ids, inner.text, name, BRN_GLTF_REQUIRED);
        uint32_t stride = (uint32_t)(layout.element_bytes + 3) / 4 * 4;
        c->attributes[c->request.attribute_count++] =
            (BrnDracoAttribute){id < UINT32_MAX ? (uint32_t)id : UINT32_MAX, layout.type, layout.components, stride};
        brn_gltf_spend(reader, declared_count(job, index), stride, where.text);
    }
    uint32_t indices = brn_gltf_optional_index(job, c->primitive, where.text, "indices", "accessors");
    if (indices != BRN_SCENE_NONE)
        brn_gltf_spend(reader, declared_count(job, indices), sizeof(uint32_t), where.text);
}

/* Equal for primitives that decode to the same accessors. In scratch memory. */
static const char *identity(BrnFormatJob *job, const json_t *primitive) {
    const json_t *parts =
        brn_json_hold(job, json_pack("[O?O?O?]", brn_gltf_extension(primitive, BRN_GLTF_DRACO),
                                     json_object_get(primitive, "attributes"), json_object_get(primitive, "mode")));
    size_t size = json_dumpb(parts, NULL, 0, JSON_COMPACT);
    char *text = BRN_SCRATCH_ZERO(job->worker, char, size + 1);
    if (size == 0 || json_dumpb(parts, text, size, JSON_COMPACT) != size)
        brn_job_abandon(job->worker);
    return text;
}

static BrnList list_compressed(BrnGltfReader *reader) {
    BrnFormatJob *job = reader->job;
    const json_t *document = job->scene->document;
    json_t *firsts = brn_json_hold(job, json_object());
    BrnList list = {0};
    for (uint32_t m = 0; m < brn_json_count(document, "meshes"); m++) {
        const json_t *mesh = brn_json_item(document, "meshes", m);
        for (uint32_t p = 0; p < brn_json_count(mesh, "primitives"); p++) {
            json_t *primitive = brn_json_item(mesh, "primitives", p);
            const json_t *extension = brn_gltf_extension(primitive, BRN_GLTF_DRACO);
            if (!extension)
                continue;
            const char *key = identity(job, primitive);
            if (!json_object_get(firsts, key))
                brn_json_set(job, firsts, key, json_integer((json_int_t)list.count));
            Compressed *c = BRN_LIST_ADD(job->worker, &list, Compressed, 1);
            *c = (Compressed){primitive,
                              json_object_get(extension, "attributes"),
                              {.mesh = m, .primitive = p},
                              .first = (size_t)json_integer_value(json_object_get(firsts, key))};
            if (c->first == list.count - 1)
                describe(reader, c, extension);
        }
    }
    return list;
}

/* Takes the next `count` elements of the reply as the data of `accessor`, and returns the accessor's index. */
static json_t *add_accessor(BrnFormatJob *job, json_t *accessor, const uint8_t **reply, uint64_t count, uint32_t stride,
                            bool interleaved) {
    json_t *document = job->scene->document;
    uint32_t index = brn_json_add(job, document, "accessors", accessor);
    uint32_t view = brn_resource_add_view(job, (BrnBytes){*reply, count * stride});
    *reply += count * stride;
    if (interleaved)
        brn_json_set(job, brn_json_item(document, "bufferViews", view), "byteStride", json_integer(stride));
    json_object_del(accessor, "byteOffset");
    json_object_del(accessor, "sparse");
    brn_json_set(job, accessor, "bufferView", json_integer(view));
    brn_json_set(job, accessor, "count", json_integer((json_int_t)count));
    return json_integer(index);
}

/* Draco's rounding leaves directions and weights slightly off what glTF demands of a primitive that passes through. */
static void restore_invariants(const Compressed *c, const char *name, const BrnDracoAttribute *layout, float *values) {
    bool tangent = !strcmp(name, "TANGENT") && layout->components == 4;
    bool color = !strncmp(name, "COLOR_", 6);
    bool weights =
        !strcmp(name, "WEIGHTS_0") && !json_object_get(json_object_get(c->primitive, "attributes"), "WEIGHTS_1");
    for (size_t v = 0; layout->type == BRN_FLOAT32 && v < c->vertex_count; v++, values += layout->components) {
        if (tangent)
            brn_attribute_repair(BRN_TANGENT, values);
        double sum = 0;
        for (size_t k = 0; (color || weights) && k < layout->components; k++)
            sum += values[k] = brn_minf(brn_maxf(values[k], 0), 1);
        for (size_t k = 0; weights && sum > 0 && k < layout->components; k++)
            values[k] = (float)(values[k] / sum);
    }
}

static void take_reply(BrnFormatJob *job, Compressed *c, const uint8_t **reply) {
    BrnDracoCounts counts = BRN_LOAD(BrnDracoCounts, *reply);
    *reply += sizeof counts;
    c->vertex_count = counts.vertices;
    json_object_del(c->primitive, "indices");
    if (counts.triangles) {
        json_t *accessor =
            json_pack("{siss}", "componentType", BRN_GLTF_FIRST_COMPONENT_TYPE + BRN_UINT32, "type", "SCALAR");
        brn_json_set(job, c->primitive, "indices",
                     add_accessor(job, accessor, reply, 3 * (uint64_t)counts.triangles, sizeof(uint32_t), false));
        json_object_del(c->primitive, "mode"); /* A strip is decoded as a list. */
    }
    json_t *attributes = json_object_get(c->primitive, "attributes");
    const BrnDracoAttribute *layout = c->attributes;
    for (void *member = json_object_iter(c->ids); member; member = json_object_iter_next(c->ids, member), layout++) {
        const char *name = json_object_iter_key(member);
        const json_t *declared = brn_json_item(job->scene->document, "accessors",
                                               (size_t)json_number_value(json_object_get(attributes, name)));
        restore_invariants(c, name, layout, (float *)*reply);
        brn_json_set(job, attributes, name,
                     add_accessor(job, json_deep_copy(declared), reply, counts.vertices, layout->stride, true));
    }
}

static void share(BrnFormatJob *job, const Compressed *first, Compressed *c) {
    static const char *const keys[] = {"attributes", "indices", "mode"};
    c->vertex_count = first->vertex_count;
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
        json_object_del(c->primitive, keys[k]);
        if (json_object_get(first->primitive, keys[k]))
            brn_json_set(job, c->primitive, keys[k], json_deep_copy(json_object_get(first->primitive, keys[k])));
    }
}

typedef struct Decoded {
    BrnFormatJob *job;
    const Compressed *compressed;
} Decoded;

/* Morph targets, and any attribute outside the stream, are matched to its vertices by number. */
static uint32_t check_count(void *context, uint32_t index, BrnAccessorUse use) {
    const Decoded *d = context;
    if (use == BRN_ACCESSOR_VERTICES && declared_count(d->job, index) != d->compressed->vertex_count)
        brn_gltf_fail(d->job, path_of(d->compressed).text, "",
                      brn_format_string(d->job, "has %u vertices in its Draco stream, and accessors[%u] does not",
                                        d->compressed->vertex_count, index));
    return index;
}

static bool has_fallback(BrnFormatJob *job, const Compressed *c) {
    bool complete = !brn_gltf_requires(job->scene->document, BRN_GLTF_DRACO);
    for (void *member = json_object_iter(c->ids); member; member = json_object_iter_next(c->ids, member)) {
        const json_t *index =
            json_object_get(json_object_get(c->primitive, "attributes"), json_object_iter_key(member));
        const json_t *accessor = brn_json_item(job->scene->document, "accessors", (size_t)json_number_value(index));
        complete = complete && json_object_get(accessor, "bufferView");
    }
    return complete;
}

static void decode(BrnGltfReader *reader, Compressed *list, size_t count) {
    BrnFormatJob *job = reader->job;
    BrnBytes *pieces = BRN_SCRATCH_ZERO(job->worker, BrnBytes, 3 * count);
    for (size_t i = 0; i < count; i++) {
        const Compressed *c = &list[i];
        if (c->first != i)
            continue;
        pieces[3 * i] = (BrnBytes){(const uint8_t *)&c->request, sizeof c->request};
        pieces[3 * i + 1] =
            (BrnBytes){(const uint8_t *)c->attributes, c->request.attribute_count * sizeof *c->attributes};
        pieces[3 * i + 2] = c->stream;
    }
    uint64_t memory_bytes = BASE_MEMORY_BYTES + MEMORY_PER_DECODED_BYTE * reader->spent_bytes;
    const uint8_t *reply = brn_module_run(job, &MODULE, pieces, 3 * count, memory_bytes).data;
    for (size_t i = 0; i < count; i++) {
        if (list[i].first == i)
            take_reply(job, &list[i], &reply);
        else
            share(job, &list[list[i].first], &list[i]);
        brn_accessors_of_primitive(job, list[i].primitive, path_of(&list[i]).text, check_count,
                                   &(Decoded){job, &list[i]});
    }
}

void brn_gltf_decode_draco(BrnGltfReader *reader) {
    BrnFormatJob *job = reader->job;
    size_t mark = brn_scratch_mark(job->worker);
    BrnList list = list_compressed(reader);
    Compressed *items = list.items;
    bool optional = true;
    for (size_t i = 0; i < list.count; i++)
        optional = optional && has_fallback(job, &items[i]);
    if (list.count && (!optional || brn_module_exists(job, &MODULE)))
        decode(reader, items, list.count);
    for (size_t i = 0; i < list.count; i++)
        brn_gltf_remove_extension(items[i].primitive, BRN_GLTF_DRACO);
    brn_gltf_undeclare_extension(job->scene->document, BRN_GLTF_DRACO);
    brn_scratch_release(job->worker, mark);
}
