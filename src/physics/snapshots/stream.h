/* What an archive keeps from the things that use it. */
#ifndef BRN_PHYSICS_SNAPSHOTS_STREAM_H
#define BRN_PHYSICS_SNAPSHOTS_STREAM_H

#include "base/file.h"
#include "physics/snapshots/archive.h"

#include <burin/physics/snapshots.h>

typedef struct BrnArchiveInside {
    BRN_ARRAY(uint8_t) written;
    BrnBytes unread;
    const BrnThing *current; /* NULL before the first thing, and after the last. */
    BrnAssetResolver assets;
    BrnError failure; /* The first, which is the cause of any others. */

    BRN_ARRAY(void *) shared;        /* In the order first met. NULL while one is being read. */
    BRN_ARRAY(uint32_t) being_read;  /* Their places, innermost last. */
    BRN_ARRAY(uint32_t) shared_hash; /* For writing: places plus 1, by address. Its count is a power of 2. */
} BrnArchiveInside;

__attribute__((format(printf, 3, 4))) void brn_archive_fail(BrnArchive *archive, BrnStatus status, const char *format,
                                                            ...);
bool brn_archive_had_memory(BrnArchive *archive, bool had_memory);
/* The next bytes, to read or to fill at once, or NULL. */
uint8_t *brn_archive_span(BrnArchive *archive, size_t size);
void brn_archive_u32(BrnArchive *archive, uint32_t *value);
/* Whether that many can still be read. */
bool brn_archive_has_room(BrnArchive *archive, size_t count, size_t item_bytes);
/* Frees all but what was written, and leaves the first failure as the problem. True if there was none. */
bool brn_archive_close(BrnArchive *archive);

#endif
