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

/* Sets where each of the mesh's attributes starts in a vertex, and returns the stride. */
uint8_t brn_vertex_layout(const BrnMeshData *mesh, bool deforms, uint8_t offsets[BRN_ATTRIBUTE_COUNT]);
/* Writes its vertices in that layout. */
void brn_pack_vertices(const BrnMeshData *mesh, bool deforms, uint32_t *out);

#endif
