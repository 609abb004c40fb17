/* What is opaque comes first, bin by bin, then glass, then lines, and then what is blended, from the back. Within a bin
 * the order is that of the calls, so a picture repeats exactly. */
#include "render/space/gather/gather.h"

#include <string.h>

static int by_rank(const void *a, const void *b) {
    const BrnRanked *x = a, *y = b;
    return x->rank != y->rank ? (x->rank < y->rank ? -1 : 1) : (x->index > y->index) - (x->index < y->index);
}

static void sort_ranked(BrnGatherer *gatherer) {
    qsort(gatherer->ranked.items, gatherer->ranked.count, sizeof(BrnRanked), by_rank);
}

/* Rises with the number. */
static uint32_t rank_of(float number) {
    uint32_t bits = brn_float_bits(number);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

/* Gives each bin that is not blended its run, and leaves in `starts` where that begins. Returns where they all end. */
static uint32_t lay_out_bins(BrnGatherer *gatherer, uint32_t *starts, uint32_t next) {
    memset(starts, 0, gatherer->bins.count * sizeof *starts);
    for (uint32_t i = 0; i < gatherer->loose.count; i++)
        starts[gatherer->loose.items[i].bin]++;
    for (uint32_t i = 0; i < gatherer->bins.count; i++) {
        const BrnBin *bin = &gatherer->bins.items[i];
        if (bin->stage != BRN_STAGE_BLENDED)
            BRN_PUSH(gatherer->ranked, (BrnRanked){(uint64_t)bin->stage << 48 | (uint64_t)(bin->crowd > 0) << 40 |
                                                       (uint64_t)bin->bank << 32 | bin->features,
                                                   i});
    }
    sort_ranked(gatherer);
    for (uint32_t i = 0; i < gatherer->ranked.count; i++) {
        uint32_t bin = gatherer->ranked.items[i].index, count = starts[bin];
        BRN_PUSH(gatherer->runs, (BrnItemRun){bin, {next, count}});
        starts[bin] = next;
        next += count;
    }
    return next;
}

void brn_gather_order(BrnGatherer *gatherer) {
    uint32_t first = gatherer->items.count;
    uint32_t *starts = BRN_ADD(gatherer->starts, gatherer->bins.count);
    if (!starts || !BRN_RESERVE(gatherer->ranked, 1) || !BRN_RESERVE(gatherer->items, gatherer->loose.count))
        return;
    gatherer->items.count += gatherer->loose.count;
    uint32_t next = lay_out_bins(gatherer, starts, first);
    if (gatherer->ranked.failed)
        return;
    BRN_EMPTY(gatherer->ranked);
    for (uint32_t i = 0; i < gatherer->loose.count; i++) {
        const BrnLooseItem *loose = &gatherer->loose.items[i];
        const BrnBin *bin = &gatherer->bins.items[loose->bin];
        if (bin->stage != BRN_STAGE_BLENDED) {
            gatherer->items.items[starts[loose->bin]++] = loose->item;
            continue;
        }
        float z = brn_item_centre(&gatherer->placements.items[loose->item.placement], &loose->item).z;
        BRN_PUSH(gatherer->ranked, (BrnRanked){(uint64_t)bin->bank << 32 | rank_of(z), i});
    }
    sort_ranked(gatherer);
    for (uint32_t i = 0; i < gatherer->ranked.count; i++, next++) {
        const BrnLooseItem *loose = &gatherer->loose.items[gatherer->ranked.items[i].index];
        gatherer->items.items[next] = loose->item;
        if (gatherer->runs.count && BRN_LAST(gatherer->runs).bin == loose->bin)
            BRN_LAST(gatherer->runs).items.count++;
        else
            BRN_PUSH(gatherer->runs, (BrnItemRun){loose->bin, {next, 1}});
    }
}
