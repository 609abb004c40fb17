/* From the document's buffers to the bytes of each buffer view. */
#include "formats/common/resources.h"
#include "formats/gltf/reader.h"

#include <stdlib.h>

typedef struct Buffer {
    BrnBytes bytes;
    bool found;
} Buffer;

static Buffer load_buffer(BrnGltfReader *reader, size_t index, BrnBytes binary_chunk) {
    BrnFormatJob *job = reader->job;
    const json_t *buffer = brn_json_item(job->scene->document, "buffers", index);
    BrnJsonPath where = brn_json_path("buffers[%zu]", index);
    BrnBytes bytes = binary_chunk;
    bool found = json_object_get(buffer, "uri") ? brn_gltf_load_uri(reader, buffer, where.text, "uri", &bytes)
                                                : index == 0 && binary_chunk.data;
    uint64_t length = brn_gltf_integer(job, buffer, where.text, "byteLength", BRN_GLTF_REQUIRED);
    if (found && length > bytes.size)
        brn_format_fail(job, BRN_CORRUPT, "%s has %zu of its %llu bytes; copy or export it again", where.text,
                        bytes.size, (unsigned long long)length);
    return (Buffer){{bytes.data ? bytes.data : (const uint8_t *)"", length}, found};
}

static void require(BrnFormatJob *job, const Buffer *buffers, uint32_t index) {
    const char *uri = json_string_value(json_object_get(brn_json_item(job->scene->document, "buffers", index), "uri"));
    if (!buffers[index].found && !uri)
        brn_gltf_fail(job, brn_json_path("buffers[%u]", index).text, "uri", "is missing");
    if (!buffers[index].found)
        brn_format_fail(
            job, BRN_IO,
            "buffers[%u].uri: \"%.200s\" is not in the model's folder; put it there, or allow its folder with --root",
            index, uri);
}

/* The bytes that an object's "buffer", "byteOffset" and "byteLength" name. */
static BrnBytes slice(BrnFormatJob *job, const Buffer *buffers, const json_t *object, const char *where) {
    uint32_t index = brn_gltf_index(job, json_object_get(object, "buffer"), where, "buffer", "buffers");
    require(job, buffers, index);
    BrnBytes buffer = buffers[index].bytes;
    uint64_t offset = brn_gltf_integer(job, object, where, "byteOffset", 0);
    uint64_t length = brn_gltf_integer(job, object, where, "byteLength", BRN_GLTF_REQUIRED);
    if (offset > buffer.size || length > buffer.size - offset)
        brn_gltf_fail(job, where, "", "reaches past the end of its buffer");
    return (BrnBytes){buffer.data + offset, length};
}

typedef struct Range {
    uint64_t buffer, start, end;
    size_t view;
} Range;

static int compare_ranges(const void *left, const void *right) {
    const Range *a = left, *b = right;
    if (a->buffer != b->buffer)
        return a->buffer < b->buffer ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->view < b->view ? -1 : 1;
}

/* glTF allows views to share bytes, but unless they are interleaved or the same, it is more often a wrong offset. */
static void note_overlap(BrnFormatJob *job) {
    const BrnScene *scene = job->scene;
    Range *ranges = BRN_SCRATCH(job->worker, Range, scene->view_count);
    size_t count = 0;
    for (size_t i = 0; i < scene->view_count; i++) {
        const json_t *view = brn_json_item(scene->document, "bufferViews", i);
        if (json_object_get(view, "byteStride") || json_object_get(view, "extensions") || !scene->views[i].size)
            continue;
        uint64_t start = brn_gltf_integer(job, view, "", "byteOffset", 0);
        ranges[count++] = (Range){brn_gltf_integer(job, view, "", "buffer", 0), start, start + scene->views[i].size, i};
    }
    size_t ordered = 1;
    while (ordered < count && compare_ranges(&ranges[ordered - 1], &ranges[ordered]) < 0)
        ordered++;
    if (ordered < count)
        qsort(ranges, count, sizeof *ranges, compare_ranges);
    for (const Range *a = ranges, *b = a + 1; b < ranges + count; a = b++) {
        if (a->buffer == b->buffer && b->start < a->end && (a->start != b->start || a->end != b->end)) {
            brn_scene_note(job->scene,
                           "bufferViews[%zu] and bufferViews[%zu] overlap; if the model looks wrong, export it again",
                           a->view, b->view);
            return;
        }
    }
}

void brn_gltf_load_views(BrnGltfReader *reader, BrnBytes binary_chunk) {
    BrnFormatJob *job = reader->job;
    json_t *document = job->scene->document;
    size_t mark = brn_scratch_mark(job->worker);
    Buffer *buffers = BRN_SCRATCH(job->worker, Buffer, brn_json_count(document, "buffers"));
    for (size_t i = 0; i < brn_json_count(document, "buffers"); i++)
        buffers[i] = load_buffer(reader, i, binary_chunk);
    size_t count = brn_json_count(document, "bufferViews");
    const json_t **compressions = BRN_SCRATCH(job->worker, const json_t *, count);
    bool compressed = false;
    for (size_t i = 0; i < count; i++) {
        compressions[i] = brn_gltf_meshopt_extension(job, brn_json_item(document, "bufferViews", i));
        if (!compressions[i])
            continue;
        compressed = true;
        BrnJsonPath where = brn_json_path("bufferViews[%zu] (meshopt)", i);
        brn_gltf_spend(reader, brn_gltf_meshopt_size(job, compressions[i], where.text), 1, where.text);
    }
    /* The fallback of a compressed file need not be there. */
    for (uint32_t i = 0; !compressed && i < brn_json_count(document, "buffers"); i++)
        require(job, buffers, i);
    for (size_t i = 0; i < count; i++) {
        const json_t *compression = compressions[i];
        BrnJsonPath where =
            compression ? brn_json_path("bufferViews[%zu] (meshopt)", i) : brn_json_element_path("", "bufferViews", i);
        BrnBytes bytes =
            slice(job, buffers, compression ? compression : brn_json_item(document, "bufferViews", i), where.text);
        brn_resource_add_view(job, compression ? brn_gltf_meshopt_decode(job, compression, where.text, bytes) : bytes);
    }
    note_overlap(job);
    brn_scratch_release(job->worker, mark);
    json_object_del(document, "buffers");
    brn_gltf_meshopt_undeclare(document);
}
