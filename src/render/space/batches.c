/* A batch is as many items as one index buffer can name and hold, from one bank. Most shots have one. */
#include "render/space/shots.h"

static WGPUBindGroup map_group(BrnShots *shots, const BrnBin *bin) {
    BrnGpu *gpu = shots->gpu;
    WGPUBindGroupEntry entries[2 * BRN_MAP_COUNT];
    for (size_t map = 0; map < BRN_MAP_COUNT; map++) {
        const BrnTexture *texture = brn_picture_texture(gpu, shots->graph, bin->maps[map], brn_use_of_map((BrnMap)map),
                                                        &shots->gatherer.problem);
        entries[2 * map] = (WGPUBindGroupEntry){.textureView = texture->view};
        entries[2 * map + 1] = (WGPUBindGroupEntry){.sampler = brn_gpu_sampler(gpu, bin->samplers[map])};
    }
    return brn_gpu_group(gpu, BRN_LAYOUT_MAPS, entries, sizeof entries / sizeof *entries);
}

static WGPURenderPipeline pipeline_of(BrnGpu *gpu, const BrnBin *bin) {
    static const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                            WGPUBlendFactor_OneMinusSrcAlpha};
    BrnPipelineKey key = {bin->stage == BRN_STAGE_LINES ? BRN_PROGRAM_LINES : BRN_PROGRAM_SOLIDS,
                          bin->features,
                          BRN_LIGHT_FORMAT,
                          BRN_SAMPLES,
                          .depth = bin->stage == BRN_STAGE_OPAQUE ? BRN_DEPTH_WRITTEN : BRN_DEPTH_TESTED,
                          .one_sided = bin->one_sided};
    if (bin->stage != BRN_STAGE_OPAQUE)
        key.blend = (WGPUBlendState){over, over};
    return brn_gpu_pipeline(gpu, &key);
}

static uint32_t index_count_of(const BrnGpuItem *item) {
    return (item->range >> BRN_ITEM_COUNT_SHIFT & 255) * (item->range & BRN_ITEM_LINES ? 6 : 3);
}

/* Adds as much of the run to the last batch as fits, and returns how many items that was. */
static uint32_t add_call(BrnShots *shots, BrnItemRun run, WGPUBindGroup maps) {
    const BrnBin *bin = &shots->gatherer.bins.items[run.bin];
    BrnItemBatch *batch = &BRN_LAST(shots->batches);
    uint32_t first = batch->items.count, count = 0;
    for (; batch->bank == bin->bank && count < run.items.count && first + count < BRN_BATCH_ITEMS; count++) {
        uint32_t more = index_count_of(&shots->gatherer.items.items[run.items.first + count]);
        if (batch->index_count && batch->index_count + more > shots->most_batch_indices)
            break;
        batch->index_count += more;
    }
    if (!count)
        return 0;
    BRN_PUSH(shots->calls, (BrnGpuCall){.instance_count = 1,
                                        .first_item = first,
                                        .end_item = first + count,
                                        .is_lines = bin->stage == BRN_STAGE_LINES});
    BRN_PUSH(shots->call_states, (BrnCallState){pipeline_of(shots->gpu, bin), maps, bin->stage == BRN_STAGE_OPAQUE});
    batch->items.count += count;
    batch->calls.count++;
    batch->has_opaque |= bin->stage == BRN_STAGE_OPAQUE;
    shots->most_indices = batch->index_count > shots->most_indices ? batch->index_count : shots->most_indices;
    return count;
}

bool brn_shots_make_batches(BrnShots *shots) {
    const BrnGatherer *gatherer = &shots->gatherer;
    WGPUBindGroup *groups = BRN_ADD(shots->map_groups, gatherer->bins.count);
    if (!groups)
        return false;
    for (uint32_t i = 0; i < gatherer->bins.count; i++)
        groups[i] = map_group(shots, &gatherer->bins.items[i]);
    if (!shots->calls.count) {
        BRN_PUSH(shots->calls, (BrnGpuCall){0});
        BRN_PUSH(shots->call_states, (BrnCallState){0});
    }
    BRN_EMPTY(shots->batches);
    for (uint32_t i = 0; i < gatherer->runs.count; i++) {
        for (BrnItemRun run = gatherer->runs.items[i]; run.items.count && !shots->batches.failed;) {
            uint32_t taken = shots->batches.count ? add_call(shots, run, groups[run.bin]) : 0;
            run.items = (BrnRange){run.items.first + taken, run.items.count - taken};
            if (run.items.count)
                BRN_PUSH(shots->batches, (BrnItemBatch){.items.first = run.items.first,
                                                        .calls.first = shots->calls.count,
                                                        .bank = gatherer->bins.items[run.bin].bank});
        }
    }
    return !shots->batches.failed && !shots->calls.failed && !shots->call_states.failed;
}
