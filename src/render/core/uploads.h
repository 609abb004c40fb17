/* A frame's data goes to the GPU through one of a ring of mapped buffers. A buffer is mapped again when the GPU has
 * finished its frame, so the ring is also how the renderer knows how far behind the GPU is, without waiting. */
#ifndef BRN_RENDER_CORE_UPLOADS_H
#define BRN_RENDER_CORE_UPLOADS_H

#include "render/core/gpu.h"

enum { BRN_UPLOAD_SLOTS = 3 };

typedef struct BrnUploadSlot {
    BrnBuffer staging;
    bool in_flight;
} BrnUploadSlot;

typedef struct BrnUniform {
    uint8_t bytes[BRN_UNIFORM_BYTES];
} BrnUniform;

typedef struct BrnUploadCopy {
    const void *data;
    size_t size;
    WGPUBuffer to;
} BrnUploadCopy;

/* Must not move, or be freed, while a frame is in flight. */
typedef struct BrnUploads {
    BrnUploadSlot slots[BRN_UPLOAD_SLOTS], *open;
    BRN_ARRAY(BrnUploadCopy) copies;
    BRN_ARRAY(BrnUniform) uniforms;
    BrnBuffer uniform_buffer;
    WGPUBindGroup uniform_group; /* A BRN_LAYOUT_UNIFORM, once the copies are encoded. */
} BrnUploads;

uint32_t brn_uploads_in_flight(const BrnUploads *uploads);

/* The data must stay until the copies are encoded. Its size is a multiple of 4. */
void brn_upload(BrnUploads *uploads, WGPUBuffer to, const void *data, size_t size);
/* Copies it now, and returns its dynamic offset. */
uint32_t brn_upload_uniform(BrnUploads *uploads, const void *data, size_t size);

/* Needs a slot that is not in flight. */
void brn_uploads_encode(BrnUploads *uploads, BrnGpu *gpu, WGPUCommandEncoder encoder);
void brn_uploads_submitted(BrnUploads *uploads);
void brn_uploads_free(BrnUploads *uploads);

#endif
