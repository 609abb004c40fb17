/* A layer with its sublayers, and theirs. */
#ifndef BRN_FORMATS_USD_STAGE_STACKS_H
#define BRN_FORMATS_USD_STAGE_STACKS_H

#include "formats/usd/stage/stage.h"

typedef struct BrnUsdStack {
    const BrnUsdOpinion *layers; /* The root of each, strongest first. The clocks lead to the first one's. */
    size_t layer_count;
    BrnUsdPrim *root; /* Of the prims that arcs lead to. */
} BrnUsdStack;

BrnUsdStack *brn_usd_stack_of(BrnUsd *usd, BrnUsdAsset *asset);
/* The layer that another names. NULL, after a note, if it is missing or is not USD. */
BrnUsdAsset *brn_usd_named_layer(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name);

double brn_usd_codes_per_second(const BrnUsdAsset *layer);
/* From the times of `inner` to those of `outer`, which includes it with that offset and scale. */
BrnUsdClock brn_usd_clock_between(BrnUsd *usd, const BrnUsdAsset *inner, const BrnUsdAsset *outer, BrnUsdClock given);

static inline BrnUsdClock brn_usd_clock_join(BrnUsdClock outer, BrnUsdClock inner) {
    return (BrnUsdClock){outer.offset + outer.scale * inner.offset, outer.scale * inner.scale};
}

#endif
