/* Holds finished pages, in the order that they happen to arrive, until their places in the package are known. */
#ifndef BRN_COMPILE_BUILD_SPOOL_H
#define BRN_COMPILE_BUILD_SPOOL_H

#include "compile/work.h"

typedef struct BrnSpooled {
    uint8_t *memory; /* NULL in the file. */
    uint64_t offset, digest;
    uint32_t bytes;
} BrnSpooled;

typedef struct BrnSpool {
    const char *output;            /* NULL: pages stay in memory. */
    _Atomic uint64_t stored_bytes; /* In pages that are not small. */
    int file;                      /* Negative until it is needed. */
    uint64_t file_bytes;
    BrnSpooled *items;
    uint32_t count, capacity;
} BrnSpool;

/* With an output path, most bytes go to a nameless file in its folder, which must have room for the package anyway. */
BrnStatus brn_spool_open(BrnSpool *spool, const char *output, BrnError *err);
void brn_spool_close(BrnSpool *spool); /* Ignores the zero value. */

/* The rest may be called from any thread. Storing returns a ticket, or abandons the job. */
uint32_t brn_spool_store(BrnWorker *worker, BrnWork *work, BrnSpool *spool, const void *bytes, size_t size);
BrnSpooled brn_spool_item(const BrnSpool *spool, uint32_t ticket);
BrnStatus brn_spool_read(const BrnSpool *spool, BrnSpooled item, size_t skip, size_t size, void *out, BrnError *err);

#endif
