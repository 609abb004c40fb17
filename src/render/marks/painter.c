#include "render/marks/painter.h"

#include <string.h>

enum { TILE_PIXELS = 16 };

void brn_painter_open(BrnPainter *painter, BrnGpu *gpu, BrnGraph *graph, BrnUploads *uploads, BrnShots *shots,
                      const BrnOutlines *outlines) {
    static const uint16_t two_quads[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    *painter = (BrnPainter){
        .gpu = gpu, .graph = graph, .uploads = uploads, .shots = shots, .lowerer = brn_lowerer_create(outlines)};
    if (!painter->lowerer)
        brn_gpu_out_of_memory(gpu);
    brn_buffer_fit(gpu, &painter->indices, sizeof two_quads, WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst);
    wgpuQueueWriteBuffer(gpu->queue, painter->indices.buffer, 0, two_quads, sizeof two_quads);
}

void brn_painter_begin(BrnPainter *painter) {
    for (uint32_t i = 0; i < painter->steps.count; i++)
        wgpuBindGroupRelease(painter->steps.items[i].group);
    BRN_EMPTY(painter->steps);
    painter->frame_number += painter->lists_used > 0;
    painter->lists_used = 0;
    painter->problem = NULL;
}

void brn_painter_close(BrnPainter *painter) {
    brn_painter_begin(painter);
    brn_lowerer_destroy(painter->lowerer);
    for (uint32_t i = 0; i < painter->lists.count; i++) {
        brn_gpu_list_free(painter->lists.items[i]);
        free(painter->lists.items[i]);
    }
    free(painter->lists.items);
    free(painter->steps.items);
    BRN_GPU_RELEASE(Buffer, painter->indices.buffer);
}

#define BLEND(operation, source, canvas)                                                                               \
    {WGPUBlendOperation_##operation, WGPUBlendFactor_##source, WGPUBlendFactor_##canvas}
#define OVER BLEND(Add, One, OneMinusSrcAlpha)

typedef struct FixedBlend {
    WGPUBlendState state;
    uint32_t features;
} FixedBlend;

static const FixedBlend fixed_blends[] = {
    [BRN_BLEND_NORMAL] = {{OVER, OVER}, BRN_DRAW_PERCEPTUAL},
    [BRN_BLEND_ADD] = {{BLEND(Add, One, One), OVER}, 0},
    [BRN_BLEND_SUBTRACT] = {{BLEND(ReverseSubtract, One, One), OVER}, 0},
    [BRN_BLEND_MULTIPLY] = {{BLEND(Add, Dst, OneMinusSrcAlpha), OVER}, BRN_DRAW_PERCEPTUAL},
    [BRN_BLEND_SCREEN] = {{BLEND(Add, One, OneMinusSrc), OVER}, 0},
    [BRN_BLEND_LIGHTEN] = {{BLEND(Max, One, One), OVER}, 0},
    [BRN_BLEND_DARKEN] = {{BLEND(Min, One, One), OVER}, BRN_DRAW_PERCEPTUAL | BRN_DRAW_OVER_WHITE},
    [BRN_BLEND_EXCLUSION] = {{BLEND(Add, OneMinusDst, OneMinusSrc), OVER}, 0},
    [BRN_BLEND_ERASE] = {{BLEND(Add, Zero, OneMinusSrcAlpha), BLEND(Add, Zero, OneMinusSrcAlpha)}, 0},
};

static BrnPipelineKey key_of(const BrnDraw *draw, bool frame_clip) {
    FixedBlend blend = draw->reads_canvas ? (FixedBlend){{OVER, OVER}, BRN_DRAW_BACKDROP} : fixed_blends[draw->blend];
    uint32_t features = (draw->features & BRN_MARK_FEATURES) | blend.features | (draw->clip ? BRN_DRAW_CLIP : 0) |
                        (frame_clip ? BRN_DRAW_FRAME_CLIP : 0);
    if (draw->blend == BRN_BLEND_ADD || draw->blend == BRN_BLEND_SUBTRACT) /* Areas that are summed leave no seam. */
        features &= ~(uint32_t)BRN_MARK_SEAMLESS;
    bool masked = features & (BRN_MARK_SEAMLESS | BRN_DRAW_CLIP | BRN_DRAW_FRAME_CLIP);
    return (BrnPipelineKey){masked ? BRN_PROGRAM_MASKED_MARKS : BRN_PROGRAM_MARKS, features, BRN_LIGHT_FORMAT,
                            BRN_SAMPLES, .blend = blend.state};
}

static void encode_steps(const BrnGraph *graph, const BrnPass *pass, WGPURenderPassEncoder encoder) {
    const BrnPainter *painter = pass->context;
    wgpuRenderPassEncoderSetIndexBuffer(encoder, painter->indices.buffer, WGPUIndexFormat_Uint16, 0,
                                        painter->indices.size);
    wgpuRenderPassEncoderSetBindGroup(
        encoder, 3, pass->inputs[0] ? brn_graph_texture(graph, pass->inputs[0])->group : painter->gpu->blank.group, 0,
        NULL);
    BrnStep last = {.uniform_offset = UINT32_MAX};
    for (uint32_t i = pass->first; i < pass->first + pass->count; i++) {
        BrnStep step = painter->steps.items[i];
        if (step.pipeline != last.pipeline)
            wgpuRenderPassEncoderSetPipeline(encoder, step.pipeline);
        if (step.uniform_offset != last.uniform_offset)
            wgpuRenderPassEncoderSetBindGroup(encoder, 0, graph->uniforms, 1, &step.uniform_offset);
        if (step.list != last.list) {
            wgpuRenderPassEncoderSetBindGroup(encoder, 1, step.group, 0, NULL);
            wgpuRenderPassEncoderSetVertexBuffer(encoder, 0, step.list->marks.buffer, 0, step.list->marks.size);
        }
        if (step.picture != last.picture)
            wgpuRenderPassEncoderSetBindGroup(encoder, 2, step.picture, 0, NULL);
        if (memcmp(&step.scissor, &last.scissor, sizeof step.scissor) != 0)
            wgpuRenderPassEncoderSetScissorRect(encoder, step.scissor.x, step.scissor.y, step.scissor.width,
                                                step.scissor.height);
        wgpuRenderPassEncoderDrawIndexed(encoder, step.index_count, step.marks.count, 0, 0, step.marks.first);
        last = step;
    }
}

/* The passes being planned. */
typedef struct Plan {
    BrnPainter *painter;
    BrnBatchContext batches;
    BrnPass pass; /* Open. */
    BrnTarget backdrop;
    uint32_t backdrop_count;
} Plan;

/* Where a list is drawn. */
typedef struct Placement {
    const BrnGpuList *list;
    BrnAffine to_frame;
    uint32_t frame_clip;
    BrnBox2 bounds;
} Placement;

/* After the open pass has been added. */
static void reopen(Plan *plan, BrnTarget backdrop) {
    plan->pass = (BrnPass){.label = plan->pass.label,
                           .color = plan->pass.color,
                           .inputs = {backdrop},
                           .encode = encode_steps,
                           .context = plan->painter,
                           .first = plan->painter->steps.count};
}

static void plan_shot(Plan *plan, const BrnRecording *recording, const BrnShot *shot) {
    BrnPainter *painter = plan->painter;
    if (shot->is_hidden)
        return;
    if (plan->pass.count || plan->pass.clears)
        brn_graph_add(painter->graph, plan->pass);
    const char *problem = brn_shots_add(painter->shots, recording, shot, plan->pass.color, plan->batches.lowering.scale,
                                        plan->batches.lowering.origin);
    painter->problem = problem ? problem : painter->problem;
    reopen(plan, 0);
}

/* Ends the open pass, copies part of the canvas, and opens a pass that can read the copy. */
static void copy_backdrop(Plan *plan, BrnScissor part) {
    BrnPainter *painter = plan->painter;
    BrnTarget canvas = plan->pass.color;
    BrnTextureDesc desc = brn_graph_texture(painter->graph, canvas)->desc;
    if (!plan->backdrop)
        plan->backdrop = brn_graph_transient(painter->graph, (BrnTextureDesc){desc.width, desc.height, desc.format, 1});
    brn_graph_add(painter->graph, plan->pass);
    BrnPass copy = brn_whole_pass(painter->graph, painter->gpu, BRN_PROGRAM_BACKDROP, canvas, plan->backdrop);
    copy.area = part;
    brn_graph_add(painter->graph, copy);
    reopen(plan, plan->backdrop);
}

static uint32_t add_uniform(const Plan *plan, const Placement *placement, const BrnDraw *draw) {
    BrnVec2 size = plan->batches.lowering.view.high;
    BrnAffine inverse = brn_affine_inverse(placement->to_frame);
    BrnDrawUniform uniform = {.inverse = {inverse.a, inverse.b, inverse.c, inverse.d},
                              .to_clip = {2 / size.x, -2 / size.y},
                              .clip = draw->clip,
                              .frame_clip = placement->frame_clip,
                              .blend = draw->reads_canvas ? draw->blend : 0};
    BrnVec2 cover = brn_picture_cover(draw->features & BRN_MARK_IMAGE ? draw->picture : NULL);
    memcpy(uniform.cover, &cover, sizeof cover);
    BRN_SET_AFFINE(uniform, placement->to_frame);
    return brn_upload_uniform(plan->painter->uploads, &uniform, sizeof uniform);
}

static void plan_draw(Plan *plan, const Placement *placement, const BrnDraw *draw) {
    BrnPainter *painter = plan->painter;
    BrnBox2 bounds = brn_box2_meet(placement->bounds, brn_affine_box(placement->to_frame, draw->bounds));
    if (!brn_box2_has_area(bounds))
        return;
    BrnScissor scissor = {.x = (uint32_t)bounds.low.x, .y = (uint32_t)bounds.low.y};
    scissor.width = (uint32_t)ceilf(bounds.high.x) - scissor.x;
    scissor.height = (uint32_t)ceilf(bounds.high.y) - scissor.y;
    WGPUBindGroup picture =
        brn_picture_texture(painter->gpu, painter->graph, draw->features & BRN_MARK_IMAGE ? draw->picture : NULL,
                            BRN_USE_PAINT, &painter->problem)
            ->group;
    if (draw->reads_canvas && plan->backdrop_count++ >= BRN_MOST_BACKDROPS) {
        painter->problem = BRN_TOO_MANY_BACKDROPS;
        return;
    }
    if (draw->reads_canvas)
        copy_backdrop(plan, scissor);
    BrnPipelineKey key = key_of(draw, placement->frame_clip);
    if (BRN_RESERVE(painter->steps, 1))
        wgpuBindGroupAddRef(placement->list->group);
    BRN_PUSH(painter->steps, (BrnStep){brn_gpu_pipeline(painter->gpu, &key), placement->list, placement->list->group,
                                       picture, add_uniform(plan, placement, draw),
                                       key.program == BRN_PROGRAM_MASKED_MARKS ? 12 : 6, draw->marks, scissor});
    plan->pass.count = painter->steps.count - plan->pass.first;
}

static void plan_batch(Plan *plan, const BrnDraw *draw) {
    Placement placement = {.frame_clip = draw->clip, .bounds = draw->bounds};
    placement.list = brn_batch_list(&plan->batches, draw, &placement.to_frame);
    if (!placement.list)
        return;
    const BrnDrawList *list = &placement.list->list;
    if (list->problem)
        plan->painter->problem = list->problem;
    for (uint32_t i = 0; i < list->draws.count; i++)
        plan_draw(plan, &placement, &list->draws.items[i]);
}

static BrnGpuList *next_list(BrnPainter *painter) {
    if (painter->lists_used == painter->lists.count) {
        BrnGpuList *list = BRN_RESERVE(painter->lists, 1) ? calloc(1, sizeof *list) : NULL;
        if (!list)
            return NULL;
        painter->lists.items[painter->lists.count++] = list;
    }
    return painter->lists.items[painter->lists_used++];
}

BrnPass brn_paint(BrnPainter *painter, const BrnRecording *recording, BrnPass pass, float scale, BrnVec2 origin,
                  bool opaque) {
    BrnTextureDesc canvas = brn_graph_texture(painter->graph, pass.color)->desc;
    BrnLowering lowering = {scale,  1,     TILE_PIXELS, {{0, 0}, {(float)canvas.width, (float)canvas.height}},
                            opaque, origin};
    BrnGpuList *own = next_list(painter);
    if (!own) {
        brn_gpu_out_of_memory(painter->gpu);
        return pass;
    }
    const BrnDrawList *list = &own->list;
    brn_lower(painter->lowerer, recording, &lowering, &own->list);
    brn_frame_list_upload(own, painter->gpu, painter->uploads);
    painter->problem = list->problem ? list->problem : painter->problem;
    pass.first = painter->steps.count;
    pass.encode = encode_steps;
    pass.context = painter;
    Plan plan = {painter, {painter->gpu, painter->lowerer, own, lowering, painter->frame_number}, .pass = pass};
    for (uint32_t i = 0; i < list->draws.count; i++) {
        const BrnDraw *draw = &list->draws.items[i];
        if (draw->shot)
            plan_shot(&plan, recording, draw->shot);
        else if (draw->batch)
            plan_batch(&plan, draw);
        else
            plan_draw(&plan, &(Placement){own, BRN_AFFINE_IDENTITY, 0, lowering.view}, draw);
    }
    if (painter->steps.failed)
        brn_gpu_out_of_memory(painter->gpu);
    return plan.pass;
}
