#include "formats/modules/convert/convert.h"

#include "formats/common/resources.h"
#include "formats/modules/program/program.h"

BrnConversion brn_convert_begin(BrnFormatJob *job) {
    return (BrnConversion){job, job->scene->document, brn_json_hold(job, json_array())};
}

static int reply_with_text(const char *text, size_t size, void *context) {
    (void)context;
    brn_program_reply(text, size);
    return 0;
}

void brn_convert_reply(BrnFormatJob *job, json_t *result) {
    uint64_t buffer_bytes = brn_program_reply(NULL, 0);
    if (json_dump_callback(brn_json_hold(job, result), reply_with_text, NULL, JSON_COMPACT))
        brn_job_abandon(job->worker);
    brn_program_reply(&buffer_bytes, sizeof buffer_bytes);
}

void brn_convert_finish(BrnConversion *c) {
    BrnFormatJob *job = c->job;
    if (brn_json_count(c->document, "meshes") == 0)
        brn_format_fail(job, BRN_UNSUPPORTED, "places no meshes; export it with its geometry, as polygons");
    uint64_t buffer_bytes = brn_program_reply(NULL, 0);
    brn_json_add(job, c->document, "buffers", json_pack("{sI}", "byteLength", (json_int_t)buffer_bytes));
    brn_convert_reply(
        job, json_pack("{sOsOsO}", "document", c->document, "notes", job->scene->notes, "rounding", c->rounding));
}

void brn_convert_name(BrnConversion *c, json_t *object, const char *name) {
    if (name && *name)
        brn_json_set(c->job, object, "name", brn_scene_text(name, strlen(name)));
}

static json_int_t add_view(BrnConversion *c, const void *data, size_t size) {
    json_int_t offset = (json_int_t)brn_program_reply(data, size);
    brn_program_reply("\0\0\0", -size % 4);
    return brn_json_add(c->job, c->document, "bufferViews",
                        json_pack("{sisIsI}", "buffer", 0, "byteOffset", offset, "byteLength", (json_int_t)size));
}

/* glTF wants bounds on positions and on times, which are the floats of these widths. */
static void check_and_bound(BrnConversion *c, json_t *accessor, const float *values, size_t count, uint32_t width) {
    for (uint32_t k = 0; k < width; k++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            if (!isfinite(values[i * width + k]))
                brn_format_fail(c->job, BRN_CORRUPT,
                                "a position, weight or key is NaN or infinite; correct it or export the file again");
            low = brn_minf(low, values[i * width + k]);
            high = brn_maxf(high, values[i * width + k]);
        }
        if (width == 1 || width == 3) {
            brn_json_add(c->job, accessor, "min", json_real(low));
            brn_json_add(c->job, accessor, "max", json_real(high));
        }
    }
}

uint32_t brn_convert_accessor(BrnConversion *c, const void *values, size_t count, BrnScalar type, uint32_t width) {
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_t *accessor = json_pack("{sIsisIss}", "bufferView", add_view(c, values, count * width * brn_scalar_size(type)),
                                 "componentType", BRN_GLTF_FIRST_COMPONENT_TYPE + type, "count", (json_int_t)count,
                                 "type", shapes[width]);
    uint32_t index = brn_json_add(c->job, c->document, "accessors", accessor);
    if (type == BRN_FLOAT32)
        check_and_bound(c, accessor, values, count, width);
    return index;
}

uint32_t brn_convert_image(BrnConversion *c, const char *name, BrnBytes bytes) {
    json_t *image = bytes.data ? json_pack("{sI}", "bufferView", add_view(c, bytes.data, bytes.size))
                               : json_pack("{ss}", "uri", brn_gltf_uri_of_name(c->job->worker, name));
    uint32_t index = brn_json_add(c->job, c->document, "images", image);
    const char *last = brn_path_name(name);
    brn_convert_name(c, image, strrchr(last, '\\') ? strrchr(last, '\\') + 1 : last);
    return index;
}

json_t *brn_convert_texture(BrnConversion *c, uint32_t image, const int wrap[2], json_t *owner, const char *slot) {
    json_t *reference = brn_resource_add_texture(c->job, image, owner, slot);
    if (wrap[0] == BRN_GL_REPEAT && wrap[1] == BRN_GL_REPEAT)
        return reference;
    uint32_t sampler =
        brn_json_add(c->job, c->document, "samplers", json_pack("{sisi}", "wrapS", wrap[0], "wrapT", wrap[1]));
    brn_json_set(c->job, brn_json_item(c->document, "textures", brn_json_count(c->document, "textures") - 1), "sampler",
                 json_integer(sampler));
    return reference;
}

uint32_t brn_convert_mesh(BrnConversion *c, json_t *mesh, double rounding) {
    brn_json_append(c->job, c->rounding, json_real(rounding));
    return brn_json_add(c->job, c->document, "meshes", mesh);
}

static size_t element_bytes(const BrnStream *stream) { return (size_t)stream->width * brn_scalar_size(stream->type); }

void brn_convert_vertices(BrnConversion *c, json_t *primitive, const BrnStream *streams, size_t stream_count,
                          uint32_t vertex_count, uint32_t *indices, size_t index_count) {
    BrnWorker *worker = c->job->worker;
    size_t outer_mark = brn_scratch_mark(worker);
    uint32_t *ids = BRN_SCRATCH_ZERO(worker, uint32_t, vertex_count);
    uint32_t *firsts = BRN_SCRATCH(worker, uint32_t, vertex_count);
    uint32_t count = 0;
    size_t mark = brn_scratch_mark(worker);
    for (const BrnStream *s = streams; s < streams + stream_count; s++) { /* Each splits the groups so far. */
        size_t size = element_bytes(s), words = 1 + size / 4;
        uint32_t *records = BRN_SCRATCH(worker, uint32_t, vertex_count *words);
        for (size_t v = 0; v < vertex_count; v++) {
            records[v * words] = ids[v];
            memcpy(records + v * words + 1, (const char *)s->values + v * size, size);
        }
        count = brn_number_records(worker, records, vertex_count, (uint32_t)words, ids, firsts);
        brn_scratch_release(worker, mark);
    }
    for (const BrnStream *s = streams; s < streams + stream_count; s++) {
        size_t size = element_bytes(s);
        char *values = brn_scratch(worker, count, size);
        for (size_t v = 0; v < count; v++)
            memcpy(values + v * size, (const char *)s->values + firsts[v] * size, size);
        brn_json_set(c->job, s->owner, s->name,
                     json_integer(brn_convert_accessor(c, values, count, s->type, s->width)));
        brn_scratch_release(worker, mark);
    }
    for (size_t i = 0; i < index_count; i++)
        indices[i] = ids[indices[i]];
    brn_json_set(c->job, primitive, "indices",
                 json_integer(brn_convert_accessor(c, indices, index_count, BRN_UINT32, 1)));
    brn_scratch_release(worker, outer_mark);
}
