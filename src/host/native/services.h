#ifndef BRN_HOST_NATIVE_SERVICES_H
#define BRN_HOST_NATIVE_SERVICES_H

#include "host/live/watch.h"
#include "host/models/decoders.h"
#include "host/models/streams.h"
#include "host/stage.h"
#include "host/text/baking.h"
#include "host/text/shaper.h"

#include <limits.h>
#include <netdb.h>

typedef enum BrnAssetKind {
    BRN_ASSET_IMAGE,
    BRN_ASSET_SOUND,
    BRN_ASSET_MODEL,
    BRN_ASSET_TEXT,
    BRN_ASSET_BAKED /* Plus a BrnBakedKind. */
} BrnAssetKind;

typedef struct BrnAsset {
    char *name; /* As the sketch has it. */
    BrnAssetKind kind;
} BrnAsset;

typedef struct BrnPeer {
    char *address;
    int port, socket;
    struct addrinfo *found; /* NULL if there is no such address. */
} BrnPeer;

struct BrnServices {
    BrnShaper shaper;
    BrnBaking *baking; /* If it is set, it is told of each line that is shaped. */
    BRN_ARRAY(BrnAsset) assets;
    BrnWatch files; /* Where they are, or would be. */
    BrnStreams streams;
    BrnDecoders decoders;
    BRN_ARRAY(BrnPeer) peers;
};

/* Notes that the sketch uses the file, and returns its path: beside the sketch if it is there, and otherwise the name.
 */
const char *brn_asset_path(BrnStage *stage, const char *name, BrnAssetKind kind, char path[PATH_MAX]);
/* Fails if the path leads to something that the sketch reads, or is run from. */
BrnStatus brn_check_not_input(BrnStage *stage, const char *path, BrnError *err);

#endif
