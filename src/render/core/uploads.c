#include "render/core/uploads.h"

#include <string.h>

uint32_t brn_uploads_in_flight(const BrnUploads *uploads) {
    uint32_t count = 0;
    for (int i = 0; i < BRN_UPLOAD_SLOTS; i++)
        count += uploads->slots[i].in_flight;
    return count;
}

void brn_upload(BrnUploads *uploads, WGPUBuffer to, const void *data, size_t size) {
    if (size)
        BRN_PUSH(uploads->copies, (BrnUploadCopy){data, size, to});
}

uint32_t brn_upload_uniform(BrnUploads *uploads, const void *data, size_t size) {
    BrnUniform uniform = {0};
    memcpy(uniform.bytes, data, size);
    if (!uploads->uniforms.count || memcmp(&BRN_LAST(uploads->uniforms), &uniform, sizeof uniform) != 0)
        BRN_PUSH(uploads->uniforms, uniform);
    return (uploads->uniforms.count - 1) * BRN_UNIFORM_BYTES;
}

static void add_uniforms(BrnUploads *uploads, BrnGpu *gpu) {
    if (!uploads->uniforms.count) /* Every frame copies something, so that its slot stays busy until it is done. */
        BRN_PUSH(uploads->uniforms, (BrnUniform){0});
    if (uploads->uniforms.failed)
        brn_gpu_out_of_memory(gpu);
    size_t size = uploads->uniforms.count * sizeof(BrnUniform);
    if (brn_buffer_fit(gpu, &uploads->uniform_buffer, size, WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst)) {
        BRN_GPU_RELEASE(BindGroup, uploads->uniform_group);
        uploads->uniform_group = brn_gpu_group(
            gpu, BRN_LAYOUT_UNIFORM,
            &(WGPUBindGroupEntry){.buffer = uploads->uniform_buffer.buffer, .size = BRN_UNIFORM_BYTES}, 1);
    }
    brn_upload(uploads, uploads->uniform_buffer.buffer, uploads->uniforms.items, size);
}

void brn_uploads_encode(BrnUploads *uploads, BrnGpu *gpu, WGPUCommandEncoder encoder) {
    add_uniforms(uploads, gpu);
    if (uploads->copies.failed)
        brn_gpu_out_of_memory(gpu);
    size_t total = 0;
    for (uint32_t i = 0; i < uploads->copies.count; i++)
        total += uploads->copies.items[i].size;
    BrnUploadSlot *slot = uploads->slots;
    while (slot->in_flight && slot < uploads->slots + BRN_UPLOAD_SLOTS - 1)
        slot++;
    brn_buffer_fit(gpu, &slot->staging, total, WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc);
    uint8_t *mapped = brn_gpu_failed(gpu) ? NULL : wgpuBufferGetMappedRange(slot->staging.buffer, 0, total);
    for (size_t i = 0, offset = 0; mapped && i < uploads->copies.count; offset += uploads->copies.items[i++].size) {
        const BrnUploadCopy *copy = &uploads->copies.items[i];
        memcpy(mapped + offset, copy->data, copy->size);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, slot->staging.buffer, offset, copy->to, 0, copy->size);
    }
    if (mapped)
        wgpuBufferUnmap(slot->staging.buffer);
    uploads->open = slot;
    BRN_EMPTY(uploads->copies);
    BRN_EMPTY(uploads->uniforms);
}

static void slot_returned(WGPUMapAsyncStatus status, WGPUStringView message, void *context, void *unused) {
    (void)message, (void)unused;
    BrnUploadSlot *slot = context;
    slot->in_flight = false;
    if (status != WGPUMapAsyncStatus_Success) /* So that it is made again. */
        slot->staging.size = 0;
}

void brn_uploads_submitted(BrnUploads *uploads) {
    BrnUploadSlot *slot = uploads->open;
    slot->in_flight = true;
    wgpuBufferMapAsync(slot->staging.buffer, WGPUMapMode_Write, 0, slot->staging.size,
                       (WGPUBufferMapCallbackInfo){
                           .mode = WGPUCallbackMode_AllowProcessEvents, .callback = slot_returned, .userdata1 = slot});
}

void brn_uploads_free(BrnUploads *uploads) {
    for (int i = 0; i < BRN_UPLOAD_SLOTS; i++)
        BRN_GPU_RELEASE(Buffer, uploads->slots[i].staging.buffer);
    BRN_GPU_RELEASE(BindGroup, uploads->uniform_group);
    BRN_GPU_RELEASE(Buffer, uploads->uniform_buffer.buffer);
    free(uploads->uniforms.items);
    free(uploads->copies.items);
}
