/* What a shot's passes tell the GPU. */
#include "render/space/shots.h"

void brn_encode_culling(const BrnGraph *graph, const BrnPass *pass, WGPUComputePassEncoder encoder) {
    const BrnShots *shots = pass->context;
    const BrnShotStep *step = &shots->steps.items[pass->first];
    wgpuComputePassEncoderSetBindGroup(encoder, 0, graph->uniforms, 1, &step->uniform_offset);
    wgpuComputePassEncoderSetBindGroup(encoder, 1, shots->bank_groups[step->batch.bank], 0, NULL);
    wgpuComputePassEncoderSetBindGroup(encoder, 2, shots->pyramids[step->pyramid].group, 0, NULL);
    const BrnProgram programs[] = {BRN_PROGRAM_CULL, BRN_PROGRAM_SUM_BLOCKS, BRN_PROGRAM_WRITE_INDICES};
    const uint32_t groups[] = {brn_ceiling(step->batch.items.count, BRN_BLOCK_ITEMS), 1,
                               brn_ceiling(step->batch.items.count, BRN_BLOCK_ITEMS / BRN_ITEM_THREADS)};
    for (int i = 0; i < 3; i++) {
        wgpuComputePassEncoderSetPipeline(encoder, shots->gpu->kernels[programs[i]]);
        wgpuComputePassEncoderDispatchWorkgroups(encoder, groups[i], 1, 1);
    }
}

void brn_encode_calls(const BrnGraph *graph, const BrnPass *pass, WGPURenderPassEncoder encoder) {
    const BrnShots *shots = pass->context;
    const BrnShotStep *step = &shots->steps.items[pass->first];
    wgpuRenderPassEncoderSetScissorRect(encoder, pass->area.x, pass->area.y, pass->area.width, pass->area.height);
    wgpuRenderPassEncoderSetIndexBuffer(encoder, shots->indices.buffer, WGPUIndexFormat_Uint32, 0, shots->indices.size);
    wgpuRenderPassEncoderSetBindGroup(encoder, 0, graph->uniforms, 1, &step->uniform_offset);
    wgpuRenderPassEncoderSetBindGroup(encoder, 1, shots->bank_groups[step->batch.bank], 0, NULL);
    BrnCallState last = {0};
    for (uint32_t i = step->batch.calls.first; i < step->batch.calls.first + step->batch.calls.count; i++) {
        BrnCallState state = shots->call_states.items[i];
        if (step->opaque_only && !state.opaque)
            break;
        if (state.pipeline != last.pipeline)
            wgpuRenderPassEncoderSetPipeline(encoder, state.pipeline);
        if (state.maps != last.maps)
            wgpuRenderPassEncoderSetBindGroup(encoder, 2, state.maps, 0, NULL);
        wgpuRenderPassEncoderDrawIndexedIndirect(encoder, shots->call_buffer.buffer, i * (uint64_t)sizeof(BrnGpuCall));
        last = state;
    }
}

void brn_encode_pyramid(const BrnGraph *graph, const BrnPass *pass, WGPUComputePassEncoder encoder) {
    const BrnShots *shots = pass->context;
    const BrnShotStep *steps = &shots->steps.items[pass->first];
    const BrnTexture *depth = brn_graph_texture(graph, pass->inputs[0]);
    wgpuComputePassEncoderSetBindGroup(encoder, 1, depth->group, 0, NULL);
    wgpuComputePassEncoderSetBindGroup(encoder, 2, shots->pyramids[steps->pyramid].group, 0, NULL);
    wgpuComputePassEncoderSetPipeline(encoder, shots->gpu->kernels[BRN_PROGRAM_PYRAMID]);
    for (uint32_t level = 0, cell = BRN_PYRAMID_STEP; level < BRN_PYRAMID_LEVELS; level++, cell *= BRN_PYRAMID_STEP) {
        wgpuComputePassEncoderSetBindGroup(encoder, 0, graph->uniforms, 1, &steps[level].uniform_offset);
        wgpuComputePassEncoderDispatchWorkgroups(encoder, brn_ceiling(depth->desc.width, cell * BRN_PYRAMID_TILE),
                                                 brn_ceiling(depth->desc.height, cell * BRN_PYRAMID_TILE), 1);
    }
}
