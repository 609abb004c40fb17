/* Nothing is decompressed until the checksum holds, and no snapshot swells by more than a fixed ratio. */
#include "physics/snapshots/container.h"

#include "base/problem.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { HEADER_BYTES = 32, PADDING_HEADER_BYTES = 8, ZSTD_LEVEL = 3 };
_Static_assert(sizeof(BrnSnapshotHeader) == HEADER_BYTES, "it is copied as it is");

static const char MAGIC[8] = {'\x89', 'B', 'R', 'N', 'S', 'N', 'A', 'P'};

uint64_t brn_snapshot_checksum(BrnBytes snapshot) {
    uint64_t seed = XXH3_64bits(snapshot.data, offsetof(BrnSnapshotHeader, checksum));
    return XXH3_64bits_withSeed(snapshot.data + HEADER_BYTES, snapshot.size - HEADER_BYTES, seed);
}

/* A frame that zstd skips keeps very regular content, such as level ground, within the ratio. */
static size_t pad(uint8_t *packed, size_t size, size_t content_size) {
    size_t least = (content_size + BRN_SNAPSHOT_MOST_RATIO - 1) / BRN_SNAPSHOT_MOST_RATIO;
    if (size >= least)
        return size;
    uint32_t frame[2] = {ZSTD_MAGIC_SKIPPABLE_START, (uint32_t)(least - size)};
    memcpy(packed + size, frame, PADDING_HEADER_BYTES);
    memset(packed + size + PADDING_HEADER_BYTES, 0, least - size);
    return least + PADDING_HEADER_BYTES;
}

bool brn_snapshot_pack(const char *call, BrnBytes content, BrnSnapshot *out) {
    size_t room = ZSTD_compressBound(content.size);
    uint8_t *bytes = malloc(HEADER_BYTES + room);
    size_t size = bytes ? ZSTD_compress(bytes + HEADER_BYTES, room, content.data, content.size, ZSTD_LEVEL) : 0;
    if (!BRN_HAD_MEMORY_IN(call, bytes && !ZSTD_isError(size)))
        return free(bytes), false;
    size = pad(bytes + HEADER_BYTES, size, content.size);

    BrnSnapshotHeader header = {
        .version = BRN_SNAPSHOT_VERSION, .packed_size = (uint32_t)size, .content_size = content.size};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(bytes, &header, HEADER_BYTES);
    header.checksum = brn_snapshot_checksum((BrnBytes){bytes, HEADER_BYTES + size});
    memcpy(bytes, &header, HEADER_BYTES);
    uint8_t *fitted = realloc(bytes, HEADER_BYTES + size);
    *out = (BrnSnapshot){fitted ? fitted : bytes, HEADER_BYTES + size};
    return true;
}

#define REFUSE(status, ...) (brn_problem_set(status, call, __VA_ARGS__), false)

static bool read_header(const char *call, BrnBytes snapshot, BrnSnapshotHeader *header) {
    if (!snapshot.data || !snapshot.size)
        return REFUSE(BRN_CORRUPT, "it is empty, and not a snapshot");
    if (memcmp(snapshot.data, MAGIC, snapshot.size < sizeof MAGIC ? snapshot.size : sizeof MAGIC) != 0)
        return REFUSE(BRN_CORRUPT, "it is not a snapshot");
    if (snapshot.size < HEADER_BYTES)
        return REFUSE(BRN_CORRUPT, "the snapshot is truncated within its header");
    memcpy(header, snapshot.data, HEADER_BYTES);
    size_t whole = HEADER_BYTES + (size_t)header->packed_size;
    if (header->version > BRN_SNAPSHOT_VERSION)
        return REFUSE(BRN_UNSUPPORTED, "the snapshot is of a newer version, %u; this Burin reads up to %d",
                      header->version, BRN_SNAPSHOT_VERSION);
    if (snapshot.size < whole)
        return REFUSE(BRN_CORRUPT, "the snapshot is truncated: it has %zu of its %zu bytes", snapshot.size, whole);
    if (header->checksum != brn_snapshot_checksum((BrnBytes){snapshot.data, whole}))
        return REFUSE(BRN_CORRUPT, "the snapshot's checksum is wrong, so its bytes have changed");
    if (snapshot.size > whole)
        return REFUSE(BRN_CORRUPT, "the snapshot is damaged: it goes on past its %zu bytes", whole);
    if (header->content_size > BRN_MAX_SNAPSHOT_BYTES)
        return REFUSE(BRN_UNSUPPORTED, "the snapshot's content is past the limit of 1 GiB");
    if (header->content_size > (uint64_t)header->packed_size * BRN_SNAPSHOT_MOST_RATIO)
        return REFUSE(BRN_CORRUPT, "the snapshot's content is past the limit of %d times its packed size",
                      BRN_SNAPSHOT_MOST_RATIO);
    return (header->version && header->content_size) ||
           REFUSE(BRN_CORRUPT, "the snapshot is damaged: it has no version, or no content");
}

bool brn_snapshot_unpack(const char *call, BrnBytes snapshot, BrnBytes *content, uint32_t *version) {
    BrnSnapshotHeader header;
    if (!read_header(call, snapshot, &header))
        return false;
    uint8_t *bytes = malloc(header.content_size);
    size_t size =
        bytes ? ZSTD_decompress(bytes, header.content_size, snapshot.data + HEADER_BYTES, header.packed_size) : 0;
    if (!BRN_HAD_MEMORY_IN(call, bytes && ZSTD_getErrorCode(size) != ZSTD_error_memory_allocation) ||
        !(size == header.content_size ||
          REFUSE(BRN_CORRUPT, "the snapshot is damaged: it does not decompress to its stated size")))
        return free(bytes), false;
    *content = (BrnBytes){bytes, size};
    *version = header.version;
    return true;
}
