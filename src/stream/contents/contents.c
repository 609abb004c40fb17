/* The summary, materials and images. */
#include "stream/contents/contents.h"

static void free_state(void *contents) {
    BrnContentsState *state = contents;
    brn_tree_free(&state->tree);
    brn_properties_free(&state->properties);
    for (int i = 0; i < BRN_KEPT_FACE_LISTS; i++)
        free(state->faces[i].bytes);
    free(state);
}

BrnContentsState *brn_contents_state(BrnStream *stream) {
    if (!stream->contents && stream->runtime.opening == BRN_OPENED) {
        stream->contents = calloc(1, sizeof(BrnContentsState));
        if (stream->contents)
            stream->free_contents = free_state;
        else
            brn_runtime_out_of_memory(&stream->runtime);
    }
    return stream->contents;
}

BrnContents brn_stream_contents(const BrnStream *stream) {
    if (stream->runtime.opening != BRN_OPENED)
        return (BrnContents){0};
    const BrnRoot *root = &stream->runtime.reader.root;
    const BrnContentsState *state = stream->contents;
    return (BrnContents){.material_count = root->tables[BRN_TABLE_MATERIALS].count,
                         .image_count = root->tables[BRN_TABLE_IMAGES].count,
                         .source_triangles = root->source_triangles,
                         .placed_triangles = root->placed_triangles,
                         .in_metres = root->flags & BRN_ROOT_IN_METRES,
                         .has_cad = root->required & BRN_REQUIRES_CAD,
                         .bare = brn_root_is_bare(root),
                         .problem = state && state->problem.status != BRN_OK ? state->problem.message : NULL};
}

bool brn_stream_material(BrnStream *stream, uint32_t material, BrnMaterial *out) {
    BrnRuntime *runtime = &stream->runtime;
    if (material < brn_stream_contents(stream).material_count &&
        brn_want_records(runtime, BRN_TABLE_MATERIALS, material, 1)) {
        *out = runtime->reader.directory.materials[material].material;
        return true;
    }
    *out = brn_plain_material();
    return runtime->opening == BRN_OPENED && material >= brn_reader_count(&runtime->reader, BRN_TABLE_MATERIALS);
}

bool brn_stream_lobes(BrnStream *stream, uint32_t material, BrnLobes *out) {
    BrnRuntime *runtime = &stream->runtime;
    bool is_open = runtime->opening == BRN_OPENED;
    bool is_held = is_open && material < brn_reader_count(&runtime->reader, BRN_TABLE_LOBES);
    bool has_come = is_held && brn_want_records(runtime, BRN_TABLE_LOBES, material, 1);
    *out = has_come ? runtime->reader.directory.lobes[material] : brn_no_lobes();
    return is_open && has_come == is_held;
}

bool brn_stream_take_image(BrnStream *stream, uint32_t image, uint8_t **bytes, size_t *size) {
    BrnRuntime *runtime = &stream->runtime;
    *bytes = NULL;
    *size = 0;
    if (image >= brn_stream_contents(stream).image_count)
        return runtime->opening == BRN_OPENED;
    const BrnBlob *blob = &runtime->reader.directory.images[image];
    if (!brn_want_records(runtime, BRN_TABLE_IMAGES, image, 1) || !brn_want_blob(runtime, blob, bytes))
        return false;
    *size = blob->bytes;
    return true;
}
