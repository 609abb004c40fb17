/* What is in memory, and what goes to make room.
 *
 * Pages that the views do not use go first, the longest unused first. Then those that finer ones have replaced sleep.
 * Then a page that is in use gives way to one that is needed a good deal more, the least needed first. No group is
 * needed more than those above it, so detail goes from the bottom up, and the coarsest cut never goes.
 *
 * A fetch only makes sure that room can be had. It is made when something comes, before the walk, so that one is
 * enough.
 */
#include "stream/runtime/runtime.h"

#include <string.h>

enum { USUAL_BYTES_PER_TRIANGLE = 24 };
#define MARGIN 1.25F

/* The directory is never dropped, so it may not take the pages' share past half. */
static size_t counted_bytes(const BrnRuntime *runtime) {
    size_t directory = runtime->directory_bytes + runtime->head_bytes;
    return runtime->page_bytes + (directory < runtime->budget / 2 ? directory : runtime->budget / 2);
}

/* The rest is for the pages that a walk wakes. */
static size_t usable_bytes(const BrnRuntime *runtime) { return runtime->budget - runtime->budget / 64; }

size_t brn_resident_bytes(const BrnRuntime *runtime) {
    return runtime->page_bytes + runtime->directory_bytes + runtime->head_bytes;
}

static size_t slice_memory(const BrnRuntime *runtime, BrnTableKind table, uint32_t index) {
    size_t state = table == BRN_TABLE_GROUPS       ? sizeof(BrnGroupState)
                   : table == BRN_TABLE_CAD_MESHES ? sizeof(BrnHolding)
                                                   : 0;
    return (brn_table_record_size(table) + state) *
           brn_table_slice(&runtime->reader.root.tables[table], index).record_count;
}

size_t brn_memory_for(const BrnRuntime *runtime, const BrnWant *want) {
    if (want->table == BRN_WANT_EDGES)
        return runtime->edges[want->index].bytes ? runtime->edges[want->index].bytes : want->bytes;
    if (want->table != BRN_WANT_PAGE)
        return runtime->directory_bytes + runtime->head_bytes < runtime->budget / 2
                   ? slice_memory(runtime, want->table, want->index)
                   : 0;
    size_t packed = brn_packed_bytes(runtime, want->index);
    if (runtime->groups[want->index].holding.bytes)
        return packed + runtime->groups[want->index].holding.bytes;
    const BrnGroupRecord *group = &runtime->reader.directory.groups[want->index];
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < group->cluster_count; i++)
        triangles += brn_members_of(runtime, group)[i].triangle_count;
    return packed + (size_t)(runtime->decoded_triangles
                                 ? triangles * runtime->decoded_bytes / runtime->decoded_triangles
                                 : triangles * USUAL_BYTES_PER_TRIANGLE);
}

static uint32_t packed_bytes_of(const BrnRuntime *runtime, const BrnHolding *holding) {
    return holding->demand.is_edges || !holding->packed
               ? 0
               : brn_packed_bytes(runtime, (uint32_t)((const BrnGroupState *)holding - runtime->groups));
}

/* The need that is left unmet. */
static float cost_of(const BrnRuntime *runtime, const BrnVictim *victim) {
    return !victim->sleeps && victim->holding->demand.needed_in == runtime->walk ? victim->holding->demand.need : 0;
}

static bool goes_before(const BrnVictim *a, const BrnVictim *b) {
    /* A group is stored before those below it. */
    return a->rank != b->rank ? a->rank<b->rank : (uintptr_t)a->holding>(uintptr_t) b->holding;
}

static void sink(BrnVictim *heap, uint32_t count, uint32_t at) {
    BrnVictim sinking = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && goes_before(&heap[child + 1], &heap[child]);
        if (!goes_before(&heap[child], &sinking))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

/* As a heap, since few of many are wanted. */
static void list_victims(BrnRuntime *runtime, BrnRoom *room) {
    BRN_EMPTY(runtime->victims);
    for (uint32_t i = 0; i < runtime->resident.count; i++) {
        BrnHolding *holding = runtime->resident.items[i];
        const BrnDemand *demand = &holding->demand;
        if (demand->kept)
            continue;
        uint32_t packed = packed_bytes_of(runtime, holding), awake = holding->page ? holding->bytes : 0, need_bits = 0;
        memcpy(&need_bits, &demand->need, sizeof need_bits);
        uint32_t age = runtime->walk - demand->needed_in;
        uint64_t rank = (uint64_t)~age << 32 | need_bits;
        bool sleeps = !age && packed && awake && !demand->drawn;
        if (sleeps)
            BRN_PUSH(runtime->victims, (BrnVictim){holding, rank - need_bits - 1, awake, true});
        BRN_PUSH(runtime->victims, (BrnVictim){holding, rank, packed + (sleeps ? 0 : awake), false});
    }
    room->listed = true;
    room->unsorted = runtime->victims.count;
    for (uint32_t i = room->unsorted / 2; i-- > 0;)
        sink(runtime->victims.items, room->unsorted, i);
}

/* The one that goes after that many others, or NULL. Those that have left the heap lie behind it, the first last. */
static const BrnVictim *victim_after(BrnRuntime *runtime, BrnRoom *room, uint32_t others) {
    if (!room->listed)
        list_victims(runtime, room);
    if (others >= runtime->victims.count)
        return NULL;
    BrnVictim *heap = runtime->victims.items;
    while (room->unsorted >= runtime->victims.count - others) {
        BrnVictim first = heap[0];
        heap[0] = heap[--room->unsorted];
        sink(heap, room->unsorted, 0);
        heap[room->unsorted] = first;
    }
    return &heap[runtime->victims.count - 1 - others];
}

bool brn_could_fit(BrnRuntime *runtime, BrnRoom *room, size_t bytes, float need) {
    uint64_t wanted = (uint64_t)counted_bytes(runtime) + runtime->reserved_bytes + bytes;
    while (wanted > usable_bytes(runtime) + (uint64_t)room->freed) {
        const BrnVictim *victim = victim_after(runtime, room, room->counted);
        if (!victim || !(MARGIN * cost_of(runtime, victim) < need))
            return false;
        room->counted++;
        room->freed += victim->bytes;
        room->need = cost_of(runtime, victim);
    }
    return MARGIN * room->need < need;
}

static void evict(BrnRuntime *runtime, const BrnVictim *victim) {
    BrnHolding *holding = victim->holding;
    for (uint32_t i = 0; holding->demand.announced && brn_held_page(holding, i); i++)
        BRN_PUSH(runtime->evicted, brn_held_page(holding, i)->id);
    holding->demand.announced = false;
    runtime->page_bytes -= victim->bytes;
    runtime->need_denied = brn_maxf(runtime->need_denied, cost_of(runtime, victim));
    if (victim->sleeps) {
        brn_free_pages(holding);
        return;
    }
    brn_free_holding(holding);
    holding->demand.presence = BRN_ABSENT;
}

/* Until that much more would fit. True if it took from the last cut. */
static bool evict_for(BrnRuntime *runtime, size_t more) {
    BrnRoom room = {0};
    bool took_from_cut = false;
    const BrnVictim *victim = NULL;
    while ((uint64_t)counted_bytes(runtime) + more > usable_bytes(runtime) &&
           (victim = victim_after(runtime, &room, room.counted++))) {
        took_from_cut |= !victim->sleeps && victim->holding->demand.needed_in == runtime->walk;
        evict(runtime, victim);
    }
    if (!room.counted)
        return false;
    uint32_t left = 0;
    for (uint32_t i = 0; i < runtime->resident.count; i++)
        if (runtime->resident.items[i]->demand.presence == BRN_PRESENT)
            runtime->resident.items[left++] = runtime->resident.items[i];
    runtime->resident.count = left;
    return took_from_cut;
}

void brn_make_room(BrnRuntime *runtime) {
    if (runtime->has_grown)
        evict_for(runtime, runtime->reserved_bytes);
    runtime->has_grown = false;
}

bool brn_keep_to_budget(BrnRuntime *runtime) {
    return counted_bytes(runtime) > runtime->budget && evict_for(runtime, 0) && runtime->failure.status == BRN_OK;
}

const BrnStreamPage *brn_wake(BrnRuntime *runtime, uint32_t group) {
    BrnHolding *holding = &runtime->groups[group].holding;
    runtime->decoder = runtime->decoder ? runtime->decoder : malloc(brn_page_decoder_bytes());
    if (!runtime->decoder)
        brn_runtime_out_of_memory(runtime);
    if (runtime->failure.status != BRN_OK ||
        brn_decode_group(runtime, group, holding->packed, runtime->decoder, holding, &runtime->failure) != BRN_OK)
        return NULL;
    runtime->page_bytes += holding->bytes;
    BRN_PUSH(runtime->newcomers, holding);
    return holding->page;
}

void brn_take_slice(BrnRuntime *runtime, BrnTableKind table, uint32_t index) {
    runtime->reader.fetched[table][index] = true;
    runtime->slices[table][index].presence = BRN_PRESENT;
    runtime->errand_came |= runtime->slices[table][index].kept;
    runtime->directory_bytes += slice_memory(runtime, table, index);
}

static void take_holding(BrnRuntime *runtime, BrnHolding *holding, BrnHolding *result) {
    if (!BRN_RESERVE(runtime->resident, 1)) {
        brn_free_holding(result);
        brn_runtime_out_of_memory(runtime);
        return;
    }
    bool is_edges = result->demand.is_edges;
    result->demand = holding->demand;
    *holding = *result;
    holding->demand.is_edges = is_edges;
    holding->demand.presence = BRN_PRESENT;
    holding->demand.drawn = true; /* It is not to sleep before a walk has seen it. */
    runtime->page_bytes += holding->bytes + packed_bytes_of(runtime, holding);
    if (!is_edges) {
        runtime->decoded_bytes += holding->bytes;
        runtime->decoded_triangles += holding->page->triangle_count;
    }
    BRN_PUSH(runtime->resident, holding);
    BRN_PUSH(runtime->newcomers, holding);
}

void brn_take_orders(BrnRuntime *runtime, BrnFetch *fetch) {
    for (BrnOrder *order = fetch->orders.items; order < fetch->orders.items + fetch->orders.count; order++) {
        const BrnWant *want = &order->want;
        runtime->reserved_bytes -= order->reserved;
        want->demand->presence = BRN_ABSENT;
        if (!order->done)
            want->demand->failed_in = runtime->retry_round;
        else if (want->table == BRN_WANT_PAGE)
            take_holding(runtime, &runtime->groups[want->index].holding, &order->result);
        else if (want->table == BRN_WANT_EDGES)
            take_holding(runtime, &runtime->edges[want->index], &order->result);
        else
            brn_take_slice(runtime, want->table, want->index);
    }
    BRN_EMPTY(fetch->orders);
    runtime->has_grown = true;
}
