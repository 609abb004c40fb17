/* A decoded page, made as small as a renderer can still use directly. */
#ifndef BRN_STREAM_RUNTIME_PAGES_H
#define BRN_STREAM_RUNTIME_PAGES_H

#include "package/page.h"

#include <burin/stream.h>

#include <string.h>

/* One allocation, for free. NULL if memory ran out. `decoded` may be filled by hand, within BrnStreamPage's limits and
 * without parts. Its first rows are kept only if it `deforms`. The level and the clusters' errors are left at 0. */
BrnStreamPage *brn_stream_page_make(const BrnPage *decoded, uint32_t first_part, uint32_t id, bool deforms);

/* The same for segments, which `decoded` counts as its triangles, with two indices each. */
BrnStreamPage *brn_edge_page_make(const BrnPage *decoded, uint32_t id);

static inline void brn_stream_page_set_error(BrnStreamPage *page, uint32_t cluster, float error) {
    ((BrnStreamCluster *)page->clusters)[cluster].error = error;
}

static inline BrnVec3 brn_page_position(const BrnStreamPage *page, uint32_t vertex) {
    BrnVec3 position;
    memcpy(&position, page->vertices + (size_t)page->stride * vertex, sizeof position);
    return position;
}

static inline uint32_t brn_page_face(const BrnStreamPage *page, uint32_t triangle) {
    if (page->faces)
        return page->faces[triangle];
    return page->offsets[BRN_ROWS]
               ? page->vertices[(size_t)page->stride * page->indices[3 * (size_t)triangle] + page->offsets[BRN_ROWS]]
               : UINT32_MAX;
}

#endif
