/* The bytes around a snapshot's content. docs/physics-snapshots.md has the format. */
#ifndef BRN_PHYSICS_SNAPSHOTS_CONTAINER_H
#define BRN_PHYSICS_SNAPSHOTS_CONTAINER_H

#include "base/file.h"

#include <burin/physics/snapshots.h>

/* Raise the version with any change to what is archived, and keep reading the earlier ones. */
enum { BRN_SNAPSHOT_VERSION = 1, BRN_SNAPSHOT_MOST_RATIO = 1024 };

typedef struct BrnSnapshotHeader {
    char magic[8];
    uint32_t version;
    uint32_t packed_size; /* Of all that follows the header. */
    uint64_t content_size;
    uint64_t checksum; /* Of all but itself. */
} BrnSnapshotHeader;

/* Each sets the problem of `call` if it fails. What it gives is from malloc. */
bool brn_snapshot_pack(const char *call, BrnBytes content, BrnSnapshot *out);
bool brn_snapshot_unpack(const char *call, BrnBytes snapshot, BrnBytes *content, uint32_t *version);

uint64_t brn_snapshot_checksum(BrnBytes snapshot); /* It must be as long as a header. */

#endif
