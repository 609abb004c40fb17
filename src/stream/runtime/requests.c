/* Turns wants into fetches: the most needed one, together with those that lie close to it in the file. */
#include "stream/runtime/runtime.h"

#include <string.h>

/* A request's round trip costs about as much as this gap does to download. */
enum { MOST_GAP_BYTES = 8 << 10 };
enum { MOST_PARDONS = 8 };

static bool is_in_head(const BrnRuntime *runtime, const BrnWant *want) {
    return want->offset + want->bytes <= runtime->head_bytes && !want->demand->failed_in;
}

/* The coarsest cut, and what the caller has asked for, get their room whatever the budget. */
static bool can_afford(BrnRuntime *runtime, BrnRoom *room, const BrnWant *want, size_t memory) {
    return want->need >= BRN_ERRAND_NEED ||
           (want->need > runtime->need_denied && brn_could_fit(runtime, room, memory, want->need));
}

/* Adds the want to the fetch, if it lies close enough and there is room. */
static bool join(BrnRuntime *runtime, BrnRoom *room, BrnFetch *fetch, const BrnWant *want) {
    uint64_t start = want->offset, end = start + want->bytes;
    if (fetch->orders.count) {
        uint64_t old_end = fetch->offset + fetch->size;
        start = start < fetch->offset ? start : fetch->offset;
        end = end > old_end ? end : old_end;
        if (end - start > BRN_MOST_FETCH_BYTES || end - start > (uint64_t)fetch->size + want->bytes + MOST_GAP_BYTES ||
            is_in_head(runtime, want) != fetch->has_bytes)
            return false;
    }
    size_t memory = brn_memory_for(runtime, want);
    if (!BRN_RESERVE(fetch->orders, 1) || !can_afford(runtime, room, want, memory))
        return false;
    fetch->offset = start;
    fetch->size = (size_t)(end - start);
    fetch->has_bytes = is_in_head(runtime, want);
    BRN_PUSH(fetch->orders, (BrnOrder){*want, .reserved = memory});
    runtime->reserved_bytes += memory;
    want->demand->presence = BRN_COMING;
    return true;
}

/* Of those that are left, which have a need that is not negative. */
static BrnWant *most_needed(BrnRuntime *runtime) {
    BrnWant *best = NULL;
    for (uint32_t i = 0; i < runtime->wants.count; i++)
        if (best ? runtime->wants.items[i].need > best->need : runtime->wants.items[i].need >= 0)
            best = &runtime->wants.items[i];
    return best;
}

static int by_offset(const void *a, const void *b) {
    const BrnWant *x = *(BrnWant *const *)a, *y = *(BrnWant *const *)b;
    return x->offset != y->offset ? (x->offset > y->offset ? 1 : -1) : (x > y) - (x < y);
}

static void join_neighbours(BrnRuntime *runtime, BrnRoom *room, BrnFetch *fetch, const BrnWant *first) {
    BRN_EMPTY(runtime->neighbours);
    for (BrnWant *want = runtime->wants.items; want < runtime->wants.items + runtime->wants.count; want++)
        if (want == first || (want->need >= 0 && want->offset + BRN_MOST_FETCH_BYTES > first->offset &&
                              want->offset < first->offset + BRN_MOST_FETCH_BYTES))
            BRN_PUSH(runtime->neighbours, want);
    if (runtime->neighbours.failed)
        return;
    BrnWant **sorted = runtime->neighbours.items;
    uint32_t count = runtime->neighbours.count, at = 0;
    qsort((void *)sorted, count, sizeof *sorted, by_offset);
    while (at < count && sorted[at] != first)
        at++;
    for (uint32_t i = at + 1; i < count && join(runtime, room, fetch, sorted[i]); i++)
        sorted[i]->need = -1;
    for (uint32_t i = at; i > 0 && join(runtime, room, fetch, sorted[i - 1]); i--)
        sorted[i - 1]->need = -1;
}

void brn_start_wanted(BrnRuntime *runtime) {
    BrnFetch *fetch = brn_idle_fetch(runtime);
    for (uint32_t i = 0; fetch && i < runtime->wants.count; i++)
        runtime->wants.items[i].need = runtime->wants.items[i].demand->need;
    /* What had to go may fit once the rest has come, and levels above it sleep. The limit ends any trading. */
    const BrnWant *next = runtime->busy_count ? NULL : most_needed(runtime);
    if (next && next->need <= runtime->need_denied && runtime->pardons < MOST_PARDONS) {
        runtime->need_denied = 0;
        runtime->pardons++;
    }
    BrnRoom room = {0};
    for (; fetch; fetch = brn_idle_fetch(runtime)) {
        BrnWant *first = most_needed(runtime);
        /* What is needed less must not take the room that this is waiting for. */
        if (!first || !join(runtime, &room, fetch, first)) {
            runtime->need_refused = first ? first->need : 0;
            runtime->stale = !first && runtime->passed_over;
            return;
        }
        first->need = -1;
        join_neighbours(runtime, &room, fetch, first);
        const uint8_t *held = fetch->has_bytes ? runtime->head + fetch->offset : NULL;
        fetch->offset += runtime->payload_at;
        if (brn_start_fetch(runtime, fetch) && held)
            memcpy(fetch->bytes, held, fetch->size);
    }
}
