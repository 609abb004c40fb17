#include "formats/modules/convert/convert.h"

#include "formats/modules/program/program.h"

static uint32_t add_view(BrnConversion *c, const void *data, size_t size) {
    json_int_t offset = (json_int_t)brn_program_reply(data, size);
    brn_program_reply("\0\0\0", -size % 4);
    return brn_json_add(c->job, c->document, "bufferViews",
                        json_pack("{sisIsI}", "buffer", 0, "byteOffset", offset, "byteLength", (json_int_t)size));
}

BrnConversion brn_convert_begin(BrnFormatJob *job) {
    return (BrnConversion){job, job->scene->document, brn_json_hold(job, json_array()), add_view};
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
