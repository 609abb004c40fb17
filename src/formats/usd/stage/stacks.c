#include "formats/usd/stage/stacks.h"

#include "formats/common/resources.h"

#include <strings.h>

enum { USUAL_CODES_PER_SECOND = 24 };

BrnUsdAsset *brn_usd_named_layer(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name) {
    BrnUsdAsset *asset = brn_usd_asset_find(usd, referrer, name);
    if (!asset) {
        brn_resource_note_missing(usd->job, "layer", name);
        return NULL;
    }
    if (strncasecmp(brn_path_extension(asset->name), ".usd", 4) != 0) {
        brn_scene_note(usd->job->scene, "layer \"%.300s\" is not USD and was left out; flatten it with usdcat", name);
        return NULL;
    }
    return brn_usd_layer_open(usd, asset);
}

double brn_usd_codes_per_second(const BrnUsdAsset *layer) {
    double frames = brn_usd_number_or(brn_usd_field_find(layer->root, "framesPerSecond"), USUAL_CODES_PER_SECOND);
    double codes = brn_usd_number_or(brn_usd_field_find(layer->root, "timeCodesPerSecond"), frames);
    return codes > 0 && isfinite(codes) ? codes : USUAL_CODES_PER_SECOND;
}

BrnUsdClock brn_usd_clock_between(BrnUsd *usd, const BrnUsdAsset *inner, const BrnUsdAsset *outer, BrnUsdClock given) {
    if (!isfinite(given.offset + given.scale) || given.scale == 0)
        brn_format_fail(usd->job, BRN_CORRUPT, "the time offset of %.200s is not finite, or its scale is 0; correct it",
                        inner->name);
    given.scale *= brn_usd_codes_per_second(outer) / brn_usd_codes_per_second(inner);
    return given;
}

typedef struct Inclusion {
    const BrnUsdAsset *layer;
    const struct Inclusion *outer;
} Inclusion;

static void add_layer(BrnUsd *usd, BrnList *layers, const Inclusion *inclusion, BrnUsdClock clock) {
    const BrnUsdAsset *layer = inclusion->layer;
    int depth = 0;
    for (const Inclusion *outer = inclusion->outer; outer; outer = outer->outer)
        if (outer->layer == layer || ++depth == BRN_USD_DEEPEST)
            brn_format_fail(usd->job, BRN_CORRUPT,
                            "the sublayer %.200s is in a cycle, or is nested past the limit of %d; remove it",
                            layer->name, BRN_USD_DEEPEST);
    *BRN_LIST_ADD(usd->job->worker, layers, BrnUsdOpinion, 1) = (BrnUsdOpinion){layer->root, layer, clock, NULL};
    if (brn_usd_field_find(layer->root, "layerRelocates") || brn_usd_field_find(layer->root, "relocates"))
        brn_scene_note(usd->job->scene, "USD: relocates are not read; flatten the file with usdcat");
    const BrnUsdValue *names = brn_usd_field(layer->root, "subLayers", BRN_USD_TEXTS);
    const BrnUsdValue *offsets = brn_usd_field(layer->root, "subLayerOffsets", BRN_USD_NUMBERS);
    for (size_t i = 0; names && i < names->count; i++) {
        brn_usd_spend(usd, 1, 1024);
        const BrnUsdAsset *inner = brn_usd_named_layer(usd, layer, brn_usd_text_at(names, i));
        BrnUsdClock given = {0, 1};
        if (offsets && offsets->width == 2 && i < offsets->count)
            given = (BrnUsdClock){brn_usd_number_at(offsets, 2 * i), brn_usd_number_at(offsets, 2 * i + 1)};
        if (inner)
            add_layer(usd, layers, &(Inclusion){inner, inclusion},
                      brn_usd_clock_join(clock, brn_usd_clock_between(usd, inner, layer, given)));
    }
}

BrnUsdStack *brn_usd_stack_of(BrnUsd *usd, BrnUsdAsset *asset) {
    void **slot = brn_usd_slot(usd, &asset->root, "", 0);
    if (*slot)
        return *slot;
    BrnList layers = {0};
    add_layer(usd, &layers, &(Inclusion){asset, NULL}, (BrnUsdClock){0, 1});
    BrnUsdStack *stack = *slot = BRN_USD_NEW(usd, BrnUsdStack, 1);
    stack->layer_count = layers.count;
    stack->layers = brn_usd_adopt(usd, &layers, sizeof(BrnUsdOpinion));
    return stack;
}
