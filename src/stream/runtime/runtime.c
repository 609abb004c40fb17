/* An update, and the life of a fetch. */
#include "stream/runtime/runtime.h"

#include "base/status.h"

#include <string.h>

void brn_runtime_init(BrnRuntime *runtime, const char *name, size_t budget) {
    *runtime = (BrnRuntime){.name = name, .budget = budget, .retry_round = 1, .pinned = BRN_NO_OBJECT};
}

void brn_runtime_free(BrnRuntime *runtime) {
    for (BrnFetch *fetch = runtime->fetches; fetch < runtime->fetches + BRN_MOST_FETCHES; fetch++) {
        for (uint32_t i = 0; i < fetch->orders.count; i++)
            brn_free_holding(&fetch->orders.items[i].result);
        free(fetch->orders.items);
        free(fetch->bytes);
    }
    for (uint32_t i = 0; i < runtime->resident.count; i++)
        brn_free_holding(runtime->resident.items[i]);
    for (int table = 0; table < BRN_TABLE_KINDS; table++)
        free(runtime->slices[table]);
    void *arrays[] = {runtime->head,
                      runtime->groups,
                      runtime->edges,
                      runtime->wants.items,
                      runtime->neighbours.items,
                      runtime->resident.items,
                      runtime->evicted.items,
                      runtime->newcomers.items,
                      runtime->victims.items,
                      runtime->arrived.items,
                      runtime->decoder,
                      runtime->lenses.items,
                      runtime->next_lenses.items,
                      runtime->hidden.words.items,
                      runtime->admitted.keys.items,
                      runtime->admitted.table.items,
                      runtime->opened.items,
                      runtime->scene_opened.items,
                      runtime->draws.items,
                      runtime->unseen.items,
                      runtime->batches.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    brn_free_errands(runtime);
    brn_reader_close(&runtime->reader);
}

void brn_runtime_out_of_memory(BrnRuntime *runtime) {
    brn_error_set(&runtime->failure, BRN_NO_MEMORY, "%s: out of memory while streaming; use a smaller budget",
                  runtime->name);
}

BrnFetch *brn_idle_fetch(BrnRuntime *runtime) {
    for (int i = 0; i < BRN_MOST_FETCHES && runtime->failure.status == BRN_OK; i++)
        if (!runtime->fetches[i].busy)
            return &runtime->fetches[i];
    return NULL;
}

bool brn_start_fetch(BrnRuntime *runtime, BrnFetch *fetch) {
    fetch->bytes = malloc(fetch->size);
    if (!fetch->bytes) {
        brn_runtime_out_of_memory(runtime);
        return false;
    }
    fetch->runtime = runtime;
    fetch->busy = true;
    fetch->failures = 0;
    fetch->pause_seconds = 0;
    fetch->error.status = BRN_OK;
    runtime->started[runtime->started_count++] = fetch;
    runtime->busy_count++;
    runtime->requests += !fetch->has_bytes;
    runtime->fetched_bytes += fetch->has_bytes ? 0 : fetch->size;
    return true;
}

static BrnStatus decode_order(const BrnRuntime *runtime, BrnOrder *order, const uint8_t *bytes, void *memory,
                              BrnError *err) {
    const BrnReader *reader = &runtime->reader;
    const BrnWant *want = &order->want;
    if (want->table == BRN_WANT_PAGE)
        return brn_decode_group(runtime, want->index, bytes, memory, &order->result, err);
    if (want->table == BRN_WANT_EDGES)
        return brn_decode_edges(runtime, want->index, bytes, &order->result, err);
    /* Nothing reads those records until the fetch is back. */
    return brn_slice_decode(&reader->root, want->table, brn_table_slice(&reader->root.tables[want->table], want->index),
                            bytes, brn_directory_table(&reader->directory, want->table), runtime->name, err);
}

void brn_fetch_decode(BrnFetch *fetch, void *memory) {
    const BrnRuntime *runtime = fetch->runtime;
    if (fetch->error.status != BRN_OK)
        return;
    if (fetch->errand)
        brn_blob_check(runtime, &fetch->errand->blob, fetch->bytes, &fetch->error);
    else if (!fetch->orders.count)
        brn_opening_check(runtime, fetch);
    else if (!memory)
        brn_error_set(&fetch->error, BRN_NO_MEMORY, "%s: not enough memory to decode it", runtime->name);
    for (uint32_t i = 0; memory && i < fetch->orders.count; i++) {
        BrnOrder *order = &fetch->orders.items[i];
        const uint8_t *bytes = fetch->bytes + (order->want.offset + runtime->payload_at - fetch->offset);
        order->done = order->done || decode_order(runtime, order, bytes, memory, &fetch->error) == BRN_OK;
    }
}

void brn_runtime_finish(BrnRuntime *runtime, BrnFetch *fetch) {
    fetch->busy = false;
    runtime->busy_count--;
    runtime->stale = true;
    if (fetch->error.status != BRN_OK)
        runtime->problem = fetch->error;
    if (fetch->errand)
        brn_take_blob(runtime, fetch);
    else if (fetch->orders.count)
        brn_take_orders(runtime, fetch);
    else if (fetch->error.status != BRN_OK || brn_opening_take(runtime, fetch) != BRN_OK)
        runtime->failure = fetch->error;
    free(fetch->bytes);
    fetch->bytes = NULL;
    fetch->errand = NULL;
}

void brn_runtime_retry(BrnRuntime *runtime) {
    runtime->retry_round = runtime->retry_round % UINT16_MAX + 1;
    runtime->stale = true;
}

void brn_runtime_reconsider(BrnRuntime *runtime) {
    runtime->stale = true;
    runtime->need_denied = 0;
    runtime->pardons = 0;
}

static void describe(BrnRuntime *runtime, BrnStreamFrame *frame) {
    const BrnRoot *root = &runtime->reader.root;
    BRN_EMPTY(runtime->arrived);
    for (uint32_t i = 0; i < runtime->newcomers.count; i++) {
        BrnHolding *holding = runtime->newcomers.items[i];
        for (uint32_t k = 0; !holding->demand.announced && brn_held_page(holding, k); k++)
            BRN_PUSH(runtime->arrived, brn_held_page(holding, k));
        holding->demand.announced = holding->page;
    }
    if (runtime->arrived.failed || runtime->newcomers.failed || runtime->evicted.failed)
        brn_runtime_out_of_memory(runtime);
    *frame = (BrnStreamFrame){.opened = true,
                              .object_count = root->tables[BRN_TABLE_INSTANCES].count,
                              .page_ids = root->tables[BRN_TABLE_GROUPS].count *
                                          (root->tables[BRN_TABLE_CAD_MESHES].count ? 2 : 1),
                              .draws = runtime->draws.items,
                              .draw_count = runtime->draws.count,
                              .triangles = runtime->triangles,
                              .error_px = runtime->error_px,
                              .evicted = runtime->evicted.items,
                              .arrived = runtime->arrived.items,
                              .evicted_count = runtime->evicted.count,
                              .arrived_count = runtime->arrived.count,
                              .whole = runtime->whole,
                              .settled = !runtime->busy_count && !runtime->errand_came && !runtime->stale,
                              .over_budget = runtime->need_refused > BRN_MOST_EDGE_NEED,
                              .resident_bytes = brn_resident_bytes(runtime),
                              .fetched_bytes = runtime->fetched_bytes,
                              .requests = runtime->requests,
                              .problem = runtime->problem.status != BRN_OK ? runtime->problem.message : NULL};
    memcpy(frame->low, root->low, sizeof frame->low);
    memcpy(frame->high, root->high, sizeof frame->high);
    runtime->newcomers.count = runtime->evicted.count = 0;
    runtime->errand_came = false;
}

static BrnStatus take_views(BrnRuntime *runtime, const BrnStreamView *views, uint32_t count, BrnError *err) {
    BRN_EMPTY(runtime->next_lenses);
    BrnViewLens *lenses = BRN_ADD(runtime->next_lenses, count);
    if (!lenses)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory for %u views", runtime->name, count);
    for (uint32_t i = 0; i < count; i++) {
        BrnStatus status = brn_lens_make(&views[i], &runtime->reader.root, &lenses[i], err);
        if (status != BRN_OK)
            return status;
    }
    if (count == runtime->lenses.count && (!count || !memcmp(lenses, runtime->lenses.items, count * sizeof *lenses)))
        return BRN_OK;
    __typeof__(runtime->lenses) before = runtime->lenses;
    runtime->lenses = runtime->next_lenses;
    runtime->next_lenses = before;
    brn_runtime_reconsider(runtime);
    return BRN_OK;
}

static void choose_cut(BrnRuntime *runtime) {
    brn_make_room(runtime);
    brn_walk(runtime);
    if (runtime->whole && runtime->head_bytes > runtime->budget / 8) { /* It only saves requests. */
        free(runtime->head);
        runtime->head = NULL;
        runtime->head_bytes = 0;
    }
    while (brn_keep_to_budget(runtime))
        brn_walk(runtime);
}

BrnStatus brn_runtime_update(BrnRuntime *runtime, const BrnStreamView *views, uint32_t count, BrnStreamFrame *out,
                             BrnError *err) {
    *out = (BrnStreamFrame){0};
    runtime->started_count = 0;
    BrnStatus status = take_views(runtime, views, count, err);
    if (status != BRN_OK)
        return status;
    BrnFetch *fetch = runtime->opening != BRN_OPENED && !runtime->busy_count ? brn_idle_fetch(runtime) : NULL;
    if (fetch) {
        brn_opening_range(runtime, fetch);
        brn_start_fetch(runtime, fetch);
    }
    if (runtime->opening == BRN_OPENED && runtime->failure.status == BRN_OK) {
        bool walks = runtime->stale;
        runtime->stale = false;
        if (walks)
            choose_cut(runtime);
        brn_start_blobs(runtime);
        if (walks)
            brn_start_wanted(runtime);
        if (!runtime->lacks_failed && !runtime->busy_count)
            runtime->problem.status = BRN_OK;
        describe(runtime, out);
    }
    if (runtime->failure.status == BRN_OK)
        return BRN_OK;
    *out = (BrnStreamFrame){0};
    return brn_fail(err, runtime->failure.status, "%s", runtime->failure.message);
}
