/* The crate format, .usdc, from version 0.4.
 *
 * Six tables at the end of the file hold its tree. Each field's value is a 64-bit word, which holds a small value
 * itself, or else says where in the file the value lies. */
#ifndef BRN_FORMATS_USD_LAYER_CRATE_H
#define BRN_FORMATS_USD_LAYER_CRATE_H

#include "formats/usd/layer/layer.h"

#define BRN_CRATE_MAGIC "PXR-USDC"

/* A value's word: three flags, a BrnUsdType, and 48 bits of payload. */
#define BRN_CRATE_ARRAY (UINT64_C(1) << 63)
#define BRN_CRATE_INLINE (UINT64_C(1) << 62)
#define BRN_CRATE_COMPRESSED (UINT64_C(1) << 61)
#define BRN_CRATE_ARRAY_EDIT (UINT64_C(1) << 60)
enum { BRN_CRATE_TYPE_SHIFT = 48 };

enum { BRN_CRATE_HEADER_BYTES = 88, BRN_CRATE_SECTION_NAME_BYTES = 16, BRN_CRATE_LEAST_COMPRESSED = 16 };
/* What a path's jump says. Above 0 it has both, and that is how far ahead its sibling is. */
enum { BRN_CRATE_LEAF = -2, BRN_CRATE_HAS_CHILD = -1, BRN_CRATE_HAS_SIBLING = 0 };
/* The first byte of a list says which of its parts follow. */
enum {
    BRN_CRATE_IS_EXPLICIT = 1,
    BRN_CRATE_EXPLICIT_ITEMS = 2,
    BRN_CRATE_ADDED_ITEMS = 4,
    BRN_CRATE_DELETED_ITEMS = 8,
    BRN_CRATE_ORDERED_ITEMS = 16,
    BRN_CRATE_PREPENDED_ITEMS = 32,
    BRN_CRATE_APPENDED_ITEMS = 64,
};

typedef struct BrnCratePath {
    uint32_t parent, token;
    bool is_known, is_property;
    BrnUsdSpec *spec;
    const BrnUsdPath *path; /* Once a value has named it. */
} BrnCratePath;

typedef struct BrnUsdCrate {
    BrnUsd *usd;
    const char *name;
    BrnBytes bytes;
    int version; /* The minor one. */
    const char **tokens;
    const uint8_t *strings; /* A token's index for each, in 32 bits. */
    BrnCratePath *paths;
    uint64_t token_count, string_count, path_count;
} BrnUsdCrate;

typedef struct BrnCrateCursor {
    BrnUsdCrate *crate;
    uint64_t at;
} BrnCrateCursor;

_Noreturn void brn_crate_fail(const BrnCrateCursor *c, const char *problem);
/* Steps over that many bytes, and returns them. */
const uint8_t *brn_crate_take(BrnCrateCursor *c, uint64_t count, uint64_t size);
#define BRN_CRATE_READ(c, Type) BRN_LOAD(Type, brn_crate_take(c, 1, sizeof(Type)))
const char *brn_crate_token(const BrnCrateCursor *c, uint64_t index);

/* These read a compressed size and what follows it. The results are in the store. */
uint8_t *brn_crate_bytes(BrnCrateCursor *c, uint64_t size);
/* Each of `size` bytes: 4 or 8. */
void *brn_crate_integers(BrnCrateCursor *c, uint64_t count, size_t size);

/* The inverses, with the size in front. */
BrnBytes brn_crate_compress(BrnUsd *usd, BrnBytes bytes);
BrnBytes brn_crate_compress_integers(BrnUsd *usd, const int32_t *values, size_t count);

#endif
