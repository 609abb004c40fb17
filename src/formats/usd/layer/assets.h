/* The files that USD names, on disk and in packages. */
#ifndef BRN_FORMATS_USD_LAYER_ASSETS_H
#define BRN_FORMATS_USD_LAYER_ASSETS_H

#include "formats/usd/layer/layer.h"

/* One file is one pointer, however it is named. */
typedef struct BrnUsdAsset {
    const char *name;            /* A path, or the name of an entry. */
    struct BrnUsdAsset *package; /* That it is an entry of, or NULL. */
    BrnBytes bytes;              /* Zero until they are asked for. */
    struct BrnUsdAsset *entries; /* Once it has been opened as a package. */
    size_t entry_count;
    BrnUsdSpec *root; /* Once it has been opened as a layer. */
} BrnUsdAsset;

BrnUsdAsset *brn_usd_model_asset(BrnUsd *usd, BrnBytes file);
/* NULL if it is neither in the referrer's package nor in a folder that the model may use. */
BrnUsdAsset *brn_usd_asset_find(BrnUsd *usd, const BrnUsdAsset *referrer, const char *name);
/* Those of a file on disk last as long as the scene, and those of an entry as long as the store. */
BrnBytes brn_usd_asset_bytes(BrnUsd *usd, BrnUsdAsset *asset);
/* The asset with its `root` read, or if it is a package, its first layer. */
BrnUsdAsset *brn_usd_layer_open(BrnUsd *usd, BrnUsdAsset *asset);

typedef struct BrnUsdPackageEntry {
    const char *name;
    const BrnBytes *pieces;
    size_t piece_count;
} BrnUsdPackageEntry;

void brn_usd_package_write(BrnUsd *usd, const BrnUsdPackageEntry *entries, size_t count, BrnOutput *output);

#endif
