/* Draw lists in the GPU's memory: the frame's and its layers', which are filled again each time, and those of batches,
 * which stay. */
#ifndef BRN_RENDER_MARKS_LISTS_H
#define BRN_RENDER_MARKS_LISTS_H

#include "draw/lower/lower.h"
#include "render/core/uploads.h"

typedef struct BrnGpuList {
    BrnDrawList list;
    BrnBuffer marks, words, paints;
    WGPUBindGroup group;
    WGPUBuffer frame_words; /* The group's, which it holds so that no other can have its address. */
} BrnGpuList;

void brn_frame_list_upload(BrnGpuList *frame, BrnGpu *gpu, BrnUploads *uploads);
void brn_gpu_list_free(BrnGpuList *list);

typedef struct BrnBatchContext {
    BrnGpu *gpu;
    BrnLowerer *lowerer;
    const BrnGpuList *frame;
    BrnLowering lowering; /* The frame's. */
    uint64_t frame_number;
} BrnBatchContext;

/* The draw's batch, lowered for the power of two that its transform is nearest below, which is done once for each.
 * *to_frame leads from that list's coordinates to the frame's. NULL if there is nothing to draw or no memory. */
const BrnGpuList *brn_batch_list(const BrnBatchContext *context, const BrnDraw *draw, BrnAffine *to_frame);

#endif
