/* Type for a page, which has no fonts: shaped lines and their glyphs' outlines, in one block of memory. The arrays
 * follow the header in its order, and have the same layout natively and in WebAssembly. */
#ifndef BRN_HOST_TEXT_TYPE_CASE_H
#define BRN_HOST_TEXT_TYPE_CASE_H

#include "draw/platform.h"

typedef struct BrnTypeCase {
    uint32_t line_count, outline_count, font_count, glyph_count, segment_count, unused;
} BrnTypeCase;

/* In order of key, which for both is the first field. */
typedef struct BrnCaseLine {
    uint64_t key; /* From brn_line_key. */
    uint32_t first_glyph, glyph_count, direction, unused;
} BrnCaseLine;

typedef struct BrnCaseOutline {
    uint64_t key; /* The face, and then the index. */
    uint32_t first_segment, segment_count;
} BrnCaseOutline;

typedef struct BrnCaseFont {
    char name[256]; /* Empty for the default. */
    BrnFace face;
} BrnCaseFont;

static inline uint64_t brn_outline_key(uint32_t face, uint32_t index) { return (uint64_t)face << 32 | index; }

static inline int brn_compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

#endif
