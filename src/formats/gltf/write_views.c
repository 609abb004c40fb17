/* The buffer and its views. Arrays of one stride share a view, since one for each would double the JSON of a scene of
 * small meshes. Their bytes stay where they are until the file is written. */
#include "formats/gltf/writer.h"

#include <stdio.h>

enum { MOST_SHARED_BYTES = 16 << 20 }; /* Some viewers copy or upload a view whole. */

typedef struct View {
    BrnList pieces; /* BrnBytes, each of which starts at a multiple of four bytes. None if it lies in the payload. */
    uint64_t offset, size;
    size_t stride, alignment;
    BrnAccessorUse use;
} View;

static uint64_t aligned(uint64_t size, size_t alignment) { return (size + alignment - 1) / alignment * alignment; }

static View *view_at(const BrnGltfWriter *writer, uint32_t index) { return (View *)writer->views.items + index; }

/* Returns its offset in the view. */
static uint64_t add_piece(BrnWorker *worker, View *view, BrnBytes bytes) {
    *BRN_LIST_ADD(worker, &view->pieces, BrnBytes, 1) = bytes;
    view->size = aligned(view->size, 4) + bytes.size;
    return view->size - bytes.size;
}

uint32_t brn_gltf_add_view(BrnGltfWriter *writer, BrnBytes bytes, BrnAccessorUse use, size_t stride) {
    View *view = BRN_LIST_ADD(writer->job->worker, &writer->views, View, 1);
    *view = (View){.stride = stride, .alignment = 4, .use = use};
    add_piece(writer->job->worker, view, bytes);
    return (uint32_t)writer->views.count - 1;
}

uint32_t brn_gltf_add_wide_view(BrnGltfWriter *writer, BrnBytes bytes, size_t stride) {
    uint32_t index = brn_gltf_add_view(writer, bytes, BRN_ACCESSOR_OTHER, stride);
    view_at(writer, index)->alignment = 8;
    return index;
}

uint32_t brn_gltf_add_payload_view(BrnGltfWriter *writer, uint64_t offset, size_t size) {
    *BRN_LIST_ADD(writer->job->worker, &writer->views, View, 1) =
        (View){.offset = offset, .size = size, .use = BRN_ACCESSOR_OTHER};
    return (uint32_t)writer->views.count - 1;
}

uint32_t brn_gltf_share_view(BrnGltfWriter *writer, BrnBytes bytes, size_t stride, size_t *offset) {
    uint32_t *shared = &writer->shared[stride / 4];
    *offset = 0;
    if (*shared && view_at(writer, *shared - 1)->size + bytes.size <= MOST_SHARED_BYTES)
        *offset = add_piece(writer->job->worker, view_at(writer, *shared - 1), bytes);
    else
        *shared = 1 + brn_gltf_add_view(writer, bytes, stride ? BRN_ACCESSOR_VERTICES : BRN_ACCESSOR_INDICES, stride);
    return *shared - 1;
}

uint64_t brn_gltf_lay_out_views(BrnGltfWriter *writer, BrnGltfRecords *records) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < writer->views.count; i++) {
        View *view = view_at(writer, i);
        if (view->pieces.count) {
            view->offset = aligned(end, view->alignment);
            end = view->offset + view->size;
        }
        /* Burin's readers warn of views that overlap, unless an extension accounts for it. */
        const char *mark = view->pieces.count ? "" : ",\"extensions\":{\"" BRN_GLTF_PACKAGE "\":{}}";
        char stride_member[40] = "", target_member[24] = "";
        if (view->stride)
            (void)snprintf(stride_member, sizeof stride_member, ",\"byteStride\":%zu", view->stride);
        if (view->use != BRN_ACCESSOR_OTHER)
            (void)snprintf(target_member, sizeof target_member, ",\"target\":%d", (int)view->use);
        brn_gltf_add_record(writer, records, "{\"buffer\":0,\"byteOffset\":%llu,\"byteLength\":%llu%s%s%s}",
                            (unsigned long long)view->offset, (unsigned long long)view->size, stride_member,
                            target_member, mark);
    }
    return aligned(end, 4);
}

static void write_payload(BrnFormatJob *job, BrnOutput *output) {
    const BrnPackageExtension *package = job->write.package;
    uint64_t start = brn_output_size(output);
    brn_format_check(job, package->write_payload(package->context, output, &job->error));
    if (brn_output_size(output) - start != package->payload_bytes)
        brn_format_fail(job, BRN_BAD_ARGUMENT, "the package's payload was not the %llu bytes that it declared",
                        (unsigned long long)package->payload_bytes);
}

void brn_gltf_write_buffer(const BrnGltfWriter *writer, BrnOutput *output) {
    static const uint8_t zeros[8] = {0};
    uint64_t start = brn_output_size(output);
    for (uint32_t i = 0; i < writer->views.count; i++) {
        const View *view = view_at(writer, i);
        if (view->pieces.count)
            brn_output_write(output, zeros, start + view->offset - brn_output_size(output));
        for (size_t p = 0; p < view->pieces.count; p++) {
            BrnBytes piece = ((const BrnBytes *)view->pieces.items)[p];
            if (i == 0 && writer->job->write.package)
                write_payload(writer->job, output);
            else
                brn_output_write(output, piece.data, piece.size);
            if (piece.size % 4)
                brn_output_write(output, zeros, 4 - piece.size % 4);
        }
    }
}
