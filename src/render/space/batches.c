/* A batch is as many items as one index buffer can name and hold, from one bank. Most shots have one. */
#include "render/space/shots.h"

static WGPUBindGroup map_group(BrnShots *shots, const BrnBin *bin) {
    BrnGpu *gpu = shots->gpu;
    WGPUBindGroupEntry entries[2 * BRN_BOUND_MAPS];
    for (size_t map = 0; map < BRN_BOUND_MAPS; map++) {
        const BrnTexture *texture =
            brn_picture_texture(gpu, shots->graph, bin->maps[map], bin->uses[map], &shots->gatherer.problem);
        entries[2 * map] = (WGPUBindGroupEntry){.textureView = texture->view};
        entries[2 * map + 1] = (WGPUBindGroupEntry){.sampler = brn_gpu_sampler(gpu, bin->samplers[map])};
    }
    return brn_gpu_group(gpu, BRN_LAYOUT_MAPS, entries, sizeof entries / sizeof *entries);
}

static uint32_t index_count_of(const BrnGpuItem *item) {
    return (item->range >> BRN_ITEM_COUNT_SHIFT & 255) * (item->range & BRN_ITEM_WIRES   ? 18
                                                          : item->range & BRN_ITEM_LINES ? 6
                                                                                         : 3);
}

static void push_call(BrnShots *shots, BrnGpuCall call, BrnCallState state) {
    BrnItemBatch *batch = &BRN_LAST(shots->batches);
    bool is_opaque = shots->gatherer.bins.items[state.bin].stage == BRN_STAGE_OPAQUE;
    BRN_PUSH(shots->calls, call);
    BRN_PUSH(shots->call_states, state);
    batch->calls.count++;
    batch->has_opaque |= is_opaque, batch->has_late |= !is_opaque;
}

/* Adds as much of the run to the last batch as fits, and returns how many items that was. */
static uint32_t add_call(BrnShots *shots, BrnItemRun run, WGPUBindGroup maps) {
    const BrnBin *bin = &shots->gatherer.bins.items[run.bin];
    BrnItemBatch *batch = &BRN_LAST(shots->batches);
    uint32_t first = batch->items.count, count = 0;
    for (;
         batch->bank == bin->bank && !batch->copies.count && count < run.items.count && first + count < BRN_BATCH_ITEMS;
         count++) {
        uint32_t more = index_count_of(&shots->gatherer.items.items[run.items.first + count]);
        if (batch->index_count && batch->index_count + more > shots->most_batch_indices)
            break;
        batch->index_count += more;
    }
    if (count)
        push_call(shots,
                  (BrnGpuCall){.instance_count = 1,
                               .first_item = first,
                               .end_item = first + count,
                               .is_lines = bin->stage == BRN_STAGE_LINES},
                  (BrnCallState){run.bin, maps});
    batch->items.count += count;
    return count;
}

static void add_run(BrnShots *shots, BrnItemRun run, WGPUBindGroup maps) {
    while (run.items.count && !shots->batches.failed) {
        uint32_t taken = shots->batches.count ? add_call(shots, run, maps) : 0;
        run.items = (BrnRange){run.items.first + taken, run.items.count - taken};
        if (run.items.count)
            BRN_PUSH(shots->batches, (BrnItemBatch){.items.first = run.items.first,
                                                    .calls.first = shots->calls.count,
                                                    .bank = shots->gatherer.bins.items[run.bin].bank});
    }
}

static void release_copies(void *rendered) {
    BRN_GPU_RELEASE(Buffer, ((BrnBuffer *)rendered)->buffer);
    free(rendered);
}

/* NULL if its kernel has not run. */
static WGPUBuffer buffer_of(BrnShots *shots, BrnCopySet *set) {
    BrnResource *holder = set->store ? set->store : &set->resource;
    if (!set->store && !holder->rendered) {
        holder->rendered = calloc(1, sizeof(BrnBuffer));
        if (!holder->rendered)
            return NULL;
        holder->release_rendered = release_copies;
        brn_buffer_fit(shots->gpu, holder->rendered, holder->bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
        brn_upload(shots->uploads, ((BrnBuffer *)holder->rendered)->buffer, set->words, holder->bytes);
    }
    return holder->rendered ? ((const BrnBuffer *)holder->rendered)->buffer : NULL;
}

/* Each item is a page, and has its last triangle in place of its first. */
static void add_copies(BrnShots *shots, BrnItemRun run, WGPUBindGroup maps) {
    const BrnGatherer *gatherer = &shots->gatherer;
    const BrnBin *bin = &gatherer->bins.items[run.bin];
    WGPUBuffer buffer = buffer_of(shots, bin->copies);
    for (uint32_t first = 0; buffer && first < bin->copies->count && BRN_RESERVE(shots->batches, 1);
         first += BRN_BATCH_ITEMS) {
        uint32_t left = bin->copies->count - first;
        BrnItemBatch *batch = &shots->batches.items[shots->batches.count++];
        *batch = (BrnItemBatch){run.items,
                                {shots->calls.count, 0},
                                {first, left < BRN_BATCH_ITEMS ? left : BRN_BATCH_ITEMS},
                                bin->bank,
                                .copy_buffer = buffer};
        for (uint32_t i = 0; i < run.items.count; i++) {
            const BrnGpuItem *item = &gatherer->items.items[run.items.first + i];
            uint32_t indices = 3 * ((item->range & ((1U << BRN_ITEM_COUNT_SHIFT) - 1)) + 1);
            push_call(shots,
                      (BrnGpuCall){indices, .first_index = 2 * gatherer->placements.items[item->placement].indices,
                                   .base_vertex = i << BRN_INDEX_VERTEX_BITS},
                      (BrnCallState){run.bin, maps});
            batch->index_count += indices;
        }
    }
}

bool brn_shots_make_batches(BrnShots *shots) {
    const BrnGatherer *gatherer = &shots->gatherer;
    WGPUBindGroup *groups = BRN_ADD(shots->groups, gatherer->bins.count);
    if (!groups)
        return false;
    for (uint32_t i = 0; i < gatherer->bins.count; i++)
        groups[i] = map_group(shots, &gatherer->bins.items[i]);
    if (!shots->calls.count) {
        BRN_PUSH(shots->calls, (BrnGpuCall){0});
        BRN_PUSH(shots->call_states, (BrnCallState){0});
    }
    BRN_EMPTY(shots->batches);
    for (const BrnItemRun *run = gatherer->runs.items; run && run < gatherer->runs.items + gatherer->runs.count; run++)
        (gatherer->bins.items[run->bin].copies ? add_copies : add_run)(shots, *run, groups[run->bin]);
    for (uint32_t i = 0, work = 0; i < shots->batches.count; i++) {
        BrnItemBatch *batch = &shots->batches.items[i];
        uint32_t written = batch->copies.count ? batch->copies.count : batch->index_count;
        batch->first_work = work;
        work += batch->copies.count ? batch->copies.count : batch->items.count;
        shots->work_count = work > shots->work_count ? work : shots->work_count;
        shots->most_indices = written > shots->most_indices ? written : shots->most_indices;
    }
    return !shots->batches.failed && !shots->calls.failed && !shots->call_states.failed;
}
