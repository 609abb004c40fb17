/* An update, and the life of a fetch. */
#include "stream/runtime/runtime.h"

#include "base/status.h"

#include <string.h>

void brn_runtime_init(BrnRuntime *runtime, const char *name, size_t budget) {
    *runtime = (BrnRuntime){.name = name, .budget = budget, .pinned = BRN_NO_OBJECT};
}

void brn_runtime_free(BrnRuntime *runtime) {
    for (BrnFetch *fetch = runtime->fetches; fetch < runtime->fetches + BRN_MOST_FETCHES; fetch++) {
        for (uint32_t i = 0; i < fetch->wants.count; i++)
            free(fetch->wants.items[i].page);
        free(fetch->wants.items);
        free(fetch->bytes);
    }
    for (uint32_t i = 0; i < runtime->resident.count; i++)
        free(runtime->groups[runtime->resident.items[i]].page);
    for (int table = 0; table < BRN_TABLE_KINDS; table++)
        free(runtime->slices[table]);
    void *arrays[] = {runtime->head,
                      runtime->groups,
                      runtime->wants.items,
                      runtime->by_need.items,
                      runtime->resident.items,
                      runtime->evicted.items,
                      runtime->newcomers.items,
                      runtime->victims.items,
                      runtime->arrived.items,
                      runtime->admitted.keys.items,
                      runtime->admitted.table.items,
                      runtime->opened.items,
                      runtime->objects.items,
                      runtime->draws.items};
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

static void describe_clusters(const BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, BrnStreamPage *page) {
    const BrnDirectory *directory = &runtime->reader.directory;
    const BrnGroupRecord *group = &directory->groups[page->id];
    page->level = group->level < UINT8_MAX ? (uint8_t)group->level : UINT8_MAX;
    for (uint32_t i = 0, cluster = 0; i < group->cluster_count; i++) {
        const BrnClusterRecord *member = &directory->clusters[group->first_cluster + i];
        if (member->triangle_count)
            brn_stream_page_set_error(page, cluster++,
                                      member->kind == BRN_CLUSTER_SIMPLIFIED
                                          ? directory->groups[member->link].bounds.error
                                          : hierarchy->finest_error);
    }
}

static BrnStatus decode_want(const BrnRuntime *runtime, BrnWant *want, const uint8_t *bytes, void *memory,
                             BrnError *err) {
    const BrnReader *reader = &runtime->reader;
    if (want->table != BRN_WANT_PAGE) /* Nothing reads those records until the fetch is back. */
        return brn_slice_decode(&reader->root, want->table,
                                brn_table_slice(&reader->root.tables[want->table], want->index), bytes,
                                brn_directory_table(&reader->directory, want->table), runtime->name, err);
    const BrnHierarchyRecord *hierarchy = runtime->groups[want->index].hierarchy;
    BrnPage decoded;
    BrnStatus status = brn_reader_decode_page(reader, hierarchy, want->index, bytes, memory, &decoded, err);
    if (status != BRN_OK)
        return status;
    want->page =
        brn_stream_page_make(&decoded, hierarchy->first_part, want->index, hierarchy->flags & BRN_HIERARCHY_DEFORMS);
    if (!want->page)
        return brn_fail(err, BRN_NO_MEMORY, "%s: out of memory for page %u", runtime->name, want->index);
    describe_clusters(runtime, hierarchy, want->page);
    return BRN_OK;
}

void brn_fetch_decode(BrnFetch *fetch, void *memory) {
    const BrnRuntime *runtime = fetch->runtime;
    if (fetch->error.status != BRN_OK)
        return;
    if (fetch->errand)
        brn_blob_check(runtime, &fetch->errand->blob, fetch->bytes, &fetch->error);
    else if (!fetch->wants.count)
        brn_opening_check(runtime, fetch);
    else if (!memory)
        brn_error_set(&fetch->error, BRN_NO_MEMORY, "%s: not enough memory to decode it", runtime->name);
    for (uint32_t i = 0; memory && i < fetch->wants.count; i++) {
        BrnWant *want = &fetch->wants.items[i];
        const uint8_t *bytes = fetch->bytes + (want->offset + runtime->payload_at - fetch->offset);
        want->done = want->done || decode_want(runtime, want, bytes, memory, &fetch->error) == BRN_OK;
    }
}

void brn_runtime_finish(BrnRuntime *runtime, BrnFetch *fetch) {
    fetch->busy = false;
    runtime->busy_count--;
    if (fetch->error.status != BRN_OK)
        runtime->problem = fetch->error;
    if (fetch->errand)
        brn_take_blob(runtime, fetch);
    else if (fetch->wants.count)
        brn_take_wants(runtime, &fetch->wants);
    else if (fetch->error.status != BRN_OK || brn_opening_take(runtime, fetch) != BRN_OK)
        runtime->failure = fetch->error;
    free(fetch->bytes);
    fetch->bytes = NULL;
    fetch->errand = NULL;
}

void brn_runtime_retry(BrnRuntime *runtime) { runtime->retry_round++; }

static void describe(BrnRuntime *runtime, BrnStreamFrame *frame) {
    const BrnRoot *root = &runtime->reader.root;
    BRN_EMPTY(runtime->arrived);
    for (uint32_t i = 0; i < runtime->newcomers.count; i++) {
        BrnGroupState *state = &runtime->groups[runtime->newcomers.items[i]];
        if (state->page && !state->announced)
            BRN_PUSH(runtime->arrived, state->page);
        state->announced = state->page;
    }
    if (runtime->arrived.failed || runtime->newcomers.failed || runtime->evicted.failed)
        brn_runtime_out_of_memory(runtime);
    *frame = (BrnStreamFrame){.opened = true,
                              .object_count = root->tables[BRN_TABLE_INSTANCES].count,
                              .page_ids = root->tables[BRN_TABLE_GROUPS].count,
                              .draws = runtime->draws.items,
                              .draw_count = runtime->draws.count,
                              .triangles = runtime->triangles,
                              .error_px = runtime->error_px,
                              .evicted = runtime->evicted.items,
                              .arrived = runtime->arrived.items,
                              .evicted_count = runtime->evicted.count,
                              .arrived_count = runtime->arrived.count,
                              .whole = runtime->whole,
                              .settled = !runtime->busy_count && !runtime->errand_came,
                              .resident_bytes = brn_resident_bytes(runtime),
                              .fetched_bytes = runtime->fetched_bytes,
                              .requests = runtime->requests,
                              .problem = runtime->problem.status != BRN_OK ? runtime->problem.message : NULL};
    memcpy(frame->low, root->low, sizeof frame->low);
    memcpy(frame->high, root->high, sizeof frame->high);
    runtime->newcomers.count = runtime->evicted.count = 0;
    runtime->errand_came = false;
}

BrnStatus brn_runtime_update(BrnRuntime *runtime, const BrnStreamView *view, BrnStreamFrame *out, BrnError *err) {
    BrnLens lens;
    *out = (BrnStreamFrame){0};
    runtime->started_count = 0;
    BrnStatus status = view ? brn_lens_make(view, &runtime->reader.root, &lens, err) : BRN_OK;
    if (status != BRN_OK)
        return status;
    BrnFetch *fetch = runtime->opening != BRN_OPENED && !runtime->busy_count ? brn_idle_fetch(runtime) : NULL;
    if (fetch) {
        brn_opening_range(runtime, fetch);
        brn_start_fetch(runtime, fetch);
    }
    if (runtime->opening == BRN_OPENED && runtime->failure.status == BRN_OK) {
        brn_walk(runtime, view ? &lens : NULL);
        if (runtime->whole && runtime->head_bytes > runtime->budget / 8) { /* It only saves requests. */
            free(runtime->head);
            runtime->head = NULL;
            runtime->head_bytes = 0;
        }
        brn_start_blobs(runtime);
        if (brn_start_wanted(runtime))
            brn_walk(runtime, view ? &lens : NULL);
        if (!runtime->lacks_failed && !runtime->busy_count)
            runtime->problem.status = BRN_OK;
        describe(runtime, out);
    }
    if (runtime->failure.status == BRN_OK)
        return BRN_OK;
    *out = (BrnStreamFrame){0};
    return brn_fail(err, runtime->failure.status, "%s", runtime->failure.message);
}
