#include "render/marks/lists.h"

/* Beyond these powers of two a batch is still drawn, but its curves show facets or its tiles alias. */
enum { MOST_LEVEL = 8, LEAST_LEVEL = -12, MOST_ZOOM_LEVEL = 6, KEPT_LEVELS = 4 };

#define BYTES(array) ((array).count * sizeof *(array).items)

static void fit(BrnGpuList *to, BrnGpu *gpu) {
    const BrnDrawList *list = &to->list;
    brn_buffer_fit(gpu, &to->marks, BYTES(list->marks), WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst);
    bool new_words =
        brn_buffer_fit(gpu, &to->words, BYTES(list->words), WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
    if (brn_buffer_fit(gpu, &to->paints, BYTES(list->paints), WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst) ||
        new_words)
        BRN_GPU_RELEASE(Buffer, to->frame_words);
}

static void bind(BrnGpuList *list, BrnGpu *gpu, const BrnGpuList *frame) {
    if (list->frame_words == frame->words.buffer)
        return;
    WGPUBindGroupEntry entries[] = {{.buffer = list->words.buffer, .size = list->words.size},
                                    {.buffer = list->paints.buffer, .size = list->paints.size},
                                    {.buffer = frame->words.buffer, .size = frame->words.size}};
    BRN_GPU_RELEASE(BindGroup, list->group);
    list->group = brn_gpu_group(gpu, BRN_LAYOUT_LIST, entries, 3);
    BRN_GPU_RELEASE(Buffer, list->frame_words);
    wgpuBufferAddRef(list->frame_words = frame->words.buffer);
}

void brn_frame_list_upload(BrnGpuList *frame, BrnGpu *gpu, BrnUploads *uploads) {
    fit(frame, gpu);
    bind(frame, gpu, frame);
    brn_upload(uploads, frame->marks.buffer, frame->list.marks.items, BYTES(frame->list.marks));
    brn_upload(uploads, frame->words.buffer, frame->list.words.items, BYTES(frame->list.words));
    brn_upload(uploads, frame->paints.buffer, frame->list.paints.items, BYTES(frame->list.paints));
}

void brn_gpu_list_free(BrnGpuList *list) {
    BRN_GPU_RELEASE(BindGroup, list->group);
    BRN_GPU_RELEASE(Buffer, list->frame_words);
    BRN_GPU_RELEASE(Buffer, list->marks.buffer);
    BRN_GPU_RELEASE(Buffer, list->words.buffer);
    BRN_GPU_RELEASE(Buffer, list->paints.buffer);
    brn_draw_list_free(&list->list);
}

/* A batch's levels, the last used first. */
typedef struct Level {
    struct Level *next;
    BrnLowering lowering;
    uint64_t used_in;
    BrnGpuList list;
} Level;

static void release_levels(void *first) {
    for (Level *level = first, *next = NULL; level; level = next) {
        next = level->next;
        brn_gpu_list_free(&level->list);
        free(level);
    }
}

static void write_buffer(const BrnGpu *gpu, const BrnBuffer *buffer, const void *data, size_t size) {
    if (size && !brn_gpu_failed(gpu))
        wgpuQueueWriteBuffer(gpu->queue, buffer->buffer, 0, data, size);
}

static Level *make_level(const BrnBatchContext *context, const BrnRetained *batch, const BrnLowering *lowering) {
    Level *level = calloc(1, sizeof *level);
    if (!level)
        return NULL;
    BrnDrawList *list = &level->list.list;
    level->lowering = *lowering;
    brn_lower(context->lowerer, &batch->recording, lowering, list);
    fit(&level->list, context->gpu);
    write_buffer(context->gpu, &level->list.marks, list->marks.items, BYTES(list->marks));
    write_buffer(context->gpu, &level->list.words, list->words.items, BYTES(list->words));
    write_buffer(context->gpu, &level->list.paints, list->paints.items, BYTES(list->paints));
    BrnDrawList copied = *list; /* Only the draws are needed here any more. */
    *list = (BrnDrawList){.draws = copied.draws, .scale = copied.scale, .problem = copied.problem};
    copied.draws.items = NULL;
    brn_draw_list_free(&copied);
    return level;
}

static bool same_lowering(const BrnLowering *a, const BrnLowering *b) {
    return a->scale == b->scale && a->zoom == b->zoom && a->tile_size == b->tile_size && a->opaque == b->opaque;
}

static Level *find_level(const BrnBatchContext *context, BrnRetained *batch, const BrnLowering *lowering) {
    Level head = {.next = batch->resource.rendered}, *before = &head;
    while (before->next && !same_lowering(&before->next->lowering, lowering))
        before = before->next;
    Level *level = before->next ? before->next : make_level(context, batch, lowering);
    if (!level)
        return NULL;
    before->next = level->next;
    level->next = head.next;
    level->used_in = context->frame_number;
    batch->resource.rendered = level;
    batch->resource.release_rendered = release_levels;
    /* Those that this frame has used stay, however many they are. */
    before = level;
    for (int kept = 1; before->next && (kept < KEPT_LEVELS || before->next->used_in + 2 >= context->frame_number);
         kept++)
        before = before->next;
    release_levels(before->next);
    before->next = NULL;
    return level;
}

static int clamp_level(int level, int least, int most) { return level < least ? least : level > most ? most : level; }

const BrnGpuList *brn_batch_list(const BrnBatchContext *context, const BrnDraw *draw, BrnAffine *to_frame) {
    BrnLowering lowering = context->lowering;
    BrnVec2 stretch = brn_v2_scale(brn_affine_stretch(draw->transform), 1 / lowering.scale);
    if (!(stretch.x > 0 && stretch.y < BRN_MOST_COORDINATE))
        return NULL;
    /* The slack keeps a turn, whose stretch is 1 but for rounding, on the level of no transform. */
    int power = clamp_level(ilogbf(stretch.x * 1.001F), LEAST_LEVEL, MOST_LEVEL);
    lowering.scale = ldexpf(lowering.scale, power);
    lowering.zoom = ldexpf(1, clamp_level(ilogbf(stretch.y / 1.001F) + 1 - power, 0, MOST_ZOOM_LEVEL));
    /* A batch has no view to bound its tiles, so they grow with it. */
    lowering.tile_size = ldexpf(lowering.tile_size, power > 1 ? power - 1 : 0);
    lowering.view = BRN_BOX2_ALL;
    lowering.origin = (BrnVec2){0};
    lowering.opaque = draw->opaque;
    Level *level = find_level(context, draw->batch, &lowering);
    if (!level) {
        brn_gpu_out_of_memory(context->gpu);
        return NULL;
    }
    bind(&level->list, context->gpu, context->frame);
    BrnAffine m = draw->transform;
    float scale = level->list.list.scale;
    *to_frame = (BrnAffine){m.a / scale, m.b / scale, m.c / scale, m.d / scale, m.tx, m.ty};
    return &level->list;
}
