/* Records and blobs that are wanted from outside a walk, and stay wanted until they come. */
#include "stream/runtime/stream.h"

#include "base/status.h"

#include <string.h>

/* The rest of the fetches are left to the pages. */
enum { MOST_BLOB_FETCHES = 4, MOST_LARGE_BLOB_FETCHES = 2 };

bool brn_want_records(BrnRuntime *runtime, BrnTableKind table, uint32_t first, uint32_t count) {
    bool all = runtime->opening == BRN_OPENED;
    if (!all || !count)
        return all;
    uint32_t each = runtime->reader.root.tables[table].slice_records;
    for (uint32_t i = first / each; i <= (first + count - 1) / each; i++) {
        BrnDemand *demand = &runtime->slices[table][i];
        if (demand->presence != BRN_PRESENT && !demand->kept) {
            BRN_PUSH(runtime->slice_errands, (BrnSliceErrand){table, i * each});
            runtime->stale = true;
        }
        demand->kept = true;
        all &= demand->presence == BRN_PRESENT;
    }
    return all;
}

static BrnBlobErrand **find_errand(BrnRuntime *runtime, const BrnBlob *blob) {
    BrnBlobErrand **link = &runtime->blob_errands;
    while (*link && !brn_same_blob(&(*link)->blob, blob))
        link = &(*link)->next;
    return link;
}

/* Returns its bytes, if they came. */
static uint8_t *remove_errand(BrnBlobErrand **link) {
    BrnBlobErrand *errand = *link;
    uint8_t *bytes = errand->bytes;
    *link = errand->next;
    free(errand);
    return bytes;
}

BrnStatus brn_blob_check(const BrnRuntime *runtime, const BrnBlob *blob, const uint8_t *bytes, BrnError *err) {
    return brn_digest(bytes, blob->bytes, 0) == blob->digest
               ? BRN_OK
               : brn_fail(err, BRN_CORRUPT,
                          "%s: the data at byte %llu does not match its digest; copy or build it again", runtime->name,
                          (unsigned long long)(runtime->payload_at + blob->offset));
}

static uint8_t *copy_from_head(const BrnRuntime *runtime, const BrnBlob *blob) {
    if (blob->offset + blob->bytes > runtime->head_bytes ||
        brn_blob_check(runtime, blob, runtime->head + blob->offset, NULL) != BRN_OK)
        return NULL;
    uint8_t *copy = malloc(blob->bytes);
    return copy ? memcpy(copy, runtime->head + blob->offset, blob->bytes) : NULL;
}

bool brn_want_blob(BrnRuntime *runtime, const BrnBlob *blob, uint8_t **bytes) {
    *bytes = NULL;
    if (runtime->opening != BRN_OPENED)
        return false;
    uint64_t size = runtime->reader.root.payload_bytes;
    if (!blob->bytes || blob->bytes > BRN_BLOB_MAX_BYTES || blob->offset > size || blob->bytes > size - blob->offset)
        return true;
    BrnBlobErrand **link = find_errand(runtime, blob);
    if (*link) {
        (*link)->demand.kept = true;
        *bytes = (*link)->bytes ? remove_errand(link) : NULL;
        return *bytes;
    }
    *bytes = copy_from_head(runtime, blob);
    if (*bytes)
        return true;
    *link = malloc(sizeof **link);
    if (*link)
        **link = (BrnBlobErrand){.blob = *blob, .demand.kept = true};
    else
        brn_runtime_out_of_memory(runtime);
    return false;
}

void brn_forget_blob(BrnRuntime *runtime, const BrnBlob *blob) {
    BrnBlobErrand **link = find_errand(runtime, blob);
    runtime->stale |= *link && (*link)->demand.failed_in; /* Its problem is over. */
    if (*link && (*link)->demand.presence == BRN_COMING)
        (*link)->demand.kept = false;
    else if (*link)
        free(remove_errand(link));
}

void brn_free_errands(BrnRuntime *runtime) {
    while (runtime->blob_errands)
        free(remove_errand(&runtime->blob_errands));
    free(runtime->slice_errands.items);
}

void brn_start_blobs(BrnRuntime *runtime) {
    uint32_t under_way = 0, large = 0;
    for (const BrnFetch *fetch = runtime->fetches; fetch < runtime->fetches + BRN_MOST_FETCHES; fetch++) {
        under_way += fetch->busy && fetch->errand;
        large += fetch->busy && fetch->errand && fetch->size > BRN_MOST_FETCH_BYTES;
    }
    for (BrnBlobErrand *errand = runtime->blob_errands; errand && runtime->whole; errand = errand->next) {
        BrnFetch *fetch = under_way < MOST_BLOB_FETCHES ? brn_idle_fetch(runtime) : NULL;
        bool is_large = errand->blob.bytes > BRN_MOST_FETCH_BYTES;
        runtime->lacks_failed |= errand->demand.failed_in && !errand->bytes;
        if (!fetch || !brn_may_ask(runtime, &errand->demand) || (is_large && large == MOST_LARGE_BLOB_FETCHES))
            continue;
        fetch->offset = runtime->payload_at + errand->blob.offset;
        fetch->size = errand->blob.bytes;
        fetch->has_bytes = false;
        if (!brn_start_fetch(runtime, fetch))
            return;
        fetch->errand = errand;
        errand->demand.presence = BRN_COMING;
        under_way++, large += is_large;
    }
}

void brn_take_blob(BrnRuntime *runtime, BrnFetch *fetch) {
    BrnBlobErrand *errand = fetch->errand;
    if (fetch->error.status == BRN_OK) {
        errand->bytes = fetch->bytes;
        fetch->bytes = NULL;
        runtime->errand_came = true;
    } else {
        errand->demand.failed_in = runtime->retry_round;
    }
    errand->demand.presence = errand->bytes ? BRN_PRESENT : BRN_ABSENT;
    if (!errand->demand.kept)
        brn_forget_blob(runtime, &errand->blob);
}
