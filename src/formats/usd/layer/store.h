/* The memory of one reading or writing of USD, and the limit on it.
 *
 * Compression, references and instances all multiply what a file holds, so whatever they make or repeat is paid for
 * from one allowance, which grows with the files that are opened. */
#ifndef BRN_FORMATS_USD_LAYER_STORE_H
#define BRN_FORMATS_USD_LAYER_STORE_H

#include "formats/common/job.h"
#include "formats/modules/exchange.h"

/* Of prims, of brackets, and of arcs that lead to arcs. */
enum { BRN_USD_DEEPEST = 256 };

/* Equal paths are the same pointer. */
typedef struct BrnUsdPath {
    const struct BrnUsdPath *parent; /* NULL for the root. */
    const char *name;
    uint32_t depth;
    bool is_property;
} BrnUsdPath;

typedef struct BrnUsd {
    BrnFormatJob *job;
    uint64_t allowance_bytes, spent_bytes;
    BrnList blocks;
    uint8_t *free_start;
    size_t free_bytes;
    struct BrnUsdEntry **slots;
    size_t slot_count, entry_count;
    const BrnUsdCodecs *codecs;
    BrnUsdPath root;
} BrnUsd;

BrnUsd brn_usd_begin(BrnFormatJob *job);
void brn_usd_end(BrnUsd *usd); /* Frees its memory ahead of the job's. */

/* Counts memory, or work as the bytes that would take as long to fill. Fails past the allowance. */
void brn_usd_spend(BrnUsd *usd, uint64_t count, uint64_t size);
/* Zeroed, and paid for. */
void *brn_usd_alloc(BrnUsd *usd, uint64_t count, uint64_t size);
#define BRN_USD_NEW(usd, Type, count) ((Type *)brn_usd_alloc(usd, count, sizeof(Type)))
/* With a NUL after it. */
void *brn_usd_copy(BrnUsd *usd, const void *bytes, size_t size);
/* Takes a list's items without copying them, and pays for them. */
void *brn_usd_adopt(BrnUsd *usd, BrnList *list, size_t item_size);
__attribute__((format(printf, 2, 3))) char *brn_usd_format(BrnUsd *usd, const char *format, ...);

/* One table serves every look-up. `owner` is any address that tells one use from another. A new slot holds NULL, and
 * a slot never moves. */
void **brn_usd_slot(BrnUsd *usd, const void *owner, const void *key, size_t key_bytes);
void *brn_usd_find(const BrnUsd *usd, const void *owner, const void *key, size_t key_bytes);
/* A slot that holds an index, which is BRN_SCENE_NONE when it is new. */
uint32_t *brn_usd_index_slot(BrnUsd *usd, const void *owner, const void *key, size_t key_bytes);

const BrnUsdPath *brn_usd_path_child(BrnUsd *usd, const BrnUsdPath *parent, const char *name, size_t length,
                                     bool is_property);
bool brn_usd_path_within(const BrnUsdPath *path, const BrnUsdPath *ancestor); /* Also when they are equal. */
const char *brn_usd_path_text(BrnUsd *usd, const BrnUsdPath *path);

/* Fails, saying what to install, without the module. */
const BrnUsdCodecs *brn_usd_load_codecs(BrnUsd *usd);

#endif
