/* What to fetch, and what to drop for it.
 *
 * Pages that the view does not use go first, the longest unused first. Then a page that is in use gives way to one that
 * is needed half as much again, the least needed first. No group is needed more than those above it, so detail goes
 * from the bottom up, and the coarsest cut never goes. */
#include "stream/runtime/runtime.h"

#include <string.h>

/* A request's round trip costs about as much as this gap does to download. */
enum { MOST_GAP_BYTES = 8 << 10, USUAL_BYTES_PER_TRIANGLE = 32 };
#define MARGIN 1.5F

/* The directory is never dropped, so it may not take the pages' share past this. */
static size_t directory_share(const BrnRuntime *runtime) {
    size_t bytes = runtime->directory_bytes + runtime->head_bytes;
    return bytes < runtime->budget / 2 ? bytes : runtime->budget / 2;
}

size_t brn_resident_bytes(const BrnRuntime *runtime) {
    return runtime->page_bytes + runtime->directory_bytes + runtime->head_bytes;
}

static size_t slice_memory(const BrnRuntime *runtime, BrnTableKind table, uint32_t index) {
    size_t each = brn_table_record_size(table) + (table == BRN_TABLE_GROUPS ? sizeof(BrnGroupState) : 0);
    return each * brn_table_slice(&runtime->reader.root.tables[table], index).record_count;
}

/* A page's size is a guess until it has been decoded once. */
static size_t memory_for(const BrnRuntime *runtime, const BrnWant *want) {
    if (want->table != BRN_WANT_PAGE)
        return runtime->directory_bytes + runtime->head_bytes < runtime->budget / 2
                   ? slice_memory(runtime, want->table, want->index)
                   : 0;
    if (runtime->groups[want->index].page_bytes)
        return runtime->groups[want->index].page_bytes;
    const BrnGroupRecord *group = &runtime->reader.directory.groups[want->index];
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < group->cluster_count; i++)
        triangles += runtime->reader.directory.clusters[group->first_cluster + i].triangle_count;
    return (size_t)(runtime->decoded_triangles ? triangles * runtime->decoded_bytes / runtime->decoded_triangles
                                               : triangles * USUAL_BYTES_PER_TRIANGLE);
}

/* The pages that may go, in the order in which they would. */
typedef struct Room {
    BrnRuntime *runtime;
    bool listed, took_from_cut;
    uint32_t next;
} Room;

static int first_to_go(const void *a, const void *b) {
    const BrnGroupState *x = *(BrnGroupState *const *)a, *y = *(BrnGroupState *const *)b;
    if (x->demand.needed_in != y->demand.needed_in)
        return x->demand.needed_in < y->demand.needed_in ? -1 : 1;
    if (x->demand.need != y->demand.need)
        return x->demand.need < y->demand.need ? -1 : 1;
    return (x < y) - (x > y); /* A group is stored before those below it. */
}

static bool gives_way(const BrnRuntime *runtime, const BrnGroupState *state, float need) {
    return !state->demand.kept && (state->demand.needed_in != runtime->walk || MARGIN * state->demand.need < need);
}

/* Called with the greatest need first. */
static void list_victims(Room *room, float need) {
    BrnRuntime *runtime = room->runtime;
    BRN_EMPTY(runtime->victims);
    for (uint32_t i = 0; i < runtime->resident.count; i++)
        if (gives_way(runtime, &runtime->groups[runtime->resident.items[i]], need))
            BRN_PUSH(runtime->victims, &runtime->groups[runtime->resident.items[i]]);
    if (runtime->victims.count)
        qsort(runtime->victims.items, runtime->victims.count, sizeof(BrnGroupState *), first_to_go);
    room->listed = true;
}

static void evict(Room *room, BrnGroupState *state) {
    BrnRuntime *runtime = room->runtime;
    uint32_t moved = runtime->resident.items[state->resident_at] = BRN_LAST(runtime->resident);
    runtime->groups[moved].resident_at = state->resident_at;
    runtime->resident.count--;
    if (state->announced)
        BRN_PUSH(runtime->evicted, state->page->id);
    room->took_from_cut |= state->demand.needed_in == runtime->walk;
    runtime->page_bytes -= state->page->bytes;
    free(state->page);
    state->page = NULL;
    state->announced = false;
    state->demand.presence = BRN_ABSENT;
}

/* Evicts nothing unless that makes enough room. The coarsest cut gets its room whatever the budget. */
static bool make_room(Room *room, size_t bytes, float need) {
    BrnRuntime *runtime = room->runtime;
    size_t wanted = runtime->page_bytes + runtime->reserved_bytes + directory_share(runtime) + bytes;
    if (wanted > runtime->budget && !room->listed)
        list_victims(room, need);
    uint32_t end = room->next;
    for (; wanted > runtime->budget && end < runtime->victims.count &&
           gives_way(runtime, runtime->victims.items[end], need);
         end++)
        wanted -= runtime->victims.items[end]->page->bytes;
    if (wanted > runtime->budget && !isinf(need))
        return false;
    while (room->next < end)
        evict(room, runtime->victims.items[room->next++]);
    return true;
}

static int by_offset(const void *a, const void *b) {
    uint64_t x = ((const BrnWant *)a)->offset, y = ((const BrnWant *)b)->offset;
    return (x > y) - (x < y);
}

static int most_needed_first(const void *a, const void *b) {
    const BrnWant *x = *(BrnWant *const *)a, *y = *(BrnWant *const *)b;
    return x->demand->need != y->demand->need ? (x->demand->need > y->demand->need ? -1 : 1) : (x > y) - (x < y);
}

static bool is_in_head(const BrnRuntime *runtime, const BrnWant *want) {
    return want->offset + want->bytes <= runtime->head_bytes && !want->demand->failed_in;
}

/* Adds the want to the fetch, if it lies close enough and there is room. */
static bool join(Room *room, BrnFetch *fetch, const BrnWant *want) {
    BrnRuntime *runtime = room->runtime;
    uint64_t start = want->offset, end = start + want->bytes;
    if (fetch->wants.count) {
        uint64_t old_end = fetch->offset + fetch->size;
        start = start < fetch->offset ? start : fetch->offset;
        end = end > old_end ? end : old_end;
        if (end - start > BRN_MOST_FETCH_BYTES || end - start > fetch->size + want->bytes + MOST_GAP_BYTES ||
            is_in_head(runtime, want) != fetch->has_bytes)
            return false;
    }
    size_t memory = memory_for(runtime, want);
    if (want->demand->presence != BRN_ABSENT || !BRN_RESERVE(fetch->wants, 1) ||
        !make_room(room, memory, want->demand->need))
        return false;
    fetch->offset = start;
    fetch->size = (size_t)(end - start);
    fetch->has_bytes = is_in_head(runtime, want);
    fetch->wants.items[fetch->wants.count++] = *want;
    BRN_LAST(fetch->wants).reserved = memory;
    runtime->reserved_bytes += memory;
    want->demand->presence = BRN_COMING;
    return true;
}

bool brn_start_wanted(BrnRuntime *runtime) {
    BrnWants *wants = &runtime->wants;
    BRN_EMPTY(runtime->by_need);
    BrnWant **by_need = wants->count && brn_idle_fetch(runtime) ? BRN_ADD(runtime->by_need, wants->count) : NULL;
    if (!by_need)
        return false;
    qsort(wants->items, wants->count, sizeof *wants->items, by_offset);
    for (uint32_t i = 0; i < wants->count; i++)
        by_need[i] = &wants->items[i];
    qsort(by_need, wants->count, sizeof(BrnWant *), most_needed_first);
    Room room = {.runtime = runtime};
    BrnFetch *fetch = brn_idle_fetch(runtime);
    for (uint32_t i = 0; fetch && i < wants->count; i++) {
        const BrnWant *first = by_need[i], *last = first;
        if (first->demand->presence != BRN_ABSENT)
            continue;
        if (!join(&room, fetch, first)) /* What is needed less must not take the room that this is waiting for. */
            break;
        while (last + 1 < wants->items + wants->count && join(&room, fetch, last + 1))
            last++;
        while (first > wants->items && join(&room, fetch, first - 1))
            first--;
        const uint8_t *held = fetch->has_bytes ? runtime->head + fetch->offset : NULL;
        fetch->offset += runtime->payload_at;
        if (brn_start_fetch(runtime, fetch) && held)
            memcpy(fetch->bytes, held, fetch->size);
        fetch = brn_idle_fetch(runtime);
    }
    return room.took_from_cut;
}

void brn_take_slice(BrnRuntime *runtime, BrnTableKind table, uint32_t index) {
    runtime->reader.fetched[table][index] = true;
    runtime->slices[table][index].presence = BRN_PRESENT;
    runtime->errand_came |= runtime->slices[table][index].kept;
    runtime->directory_bytes += slice_memory(runtime, table, index);
}

static void take_page(Room *room, BrnGroupState *state, BrnStreamPage *page) {
    BrnRuntime *runtime = room->runtime;
    state->page_bytes = page->bytes;
    runtime->decoded_bytes += page->bytes;
    runtime->decoded_triangles += page->triangle_count;
    /* It may be larger than was guessed. If it does not fit after all, it is not asked for again until it does. */
    if (!BRN_RESERVE(runtime->resident, 1) ||
        !make_room(room, page->bytes, state->demand.kept ? INFINITY : state->demand.need)) {
        free(page);
        return;
    }
    state->page = page;
    state->demand.presence = BRN_PRESENT;
    state->resident_at = runtime->resident.count;
    runtime->resident.items[runtime->resident.count++] = page->id;
    runtime->page_bytes += page->bytes;
    BRN_PUSH(runtime->newcomers, page->id);
}

void brn_take_wants(BrnRuntime *runtime, BrnWants *wants) {
    Room room = {.runtime = runtime};
    for (BrnWant *want = wants->items; want < wants->items + wants->count; want++) {
        runtime->reserved_bytes -= want->reserved;
        want->demand->presence = BRN_ABSENT;
        if (!want->done)
            want->demand->failed_in = runtime->retry_round + 1;
        else if (want->table == BRN_WANT_PAGE)
            take_page(&room, &runtime->groups[want->index], want->page);
        else
            brn_take_slice(runtime, want->table, want->index);
    }
    BRN_EMPTY(*wants);
}
