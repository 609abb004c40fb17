/* A small page whose triangles are all flat needs no normals, and then needs each position only once. A box shrinks to
 * two fifths, which decides whether a building of such parts fits its budget. */
#ifndef BRN_STREAM_RUNTIME_FACETS_H
#define BRN_STREAM_RUNTIME_FACETS_H

#include <burin/mesh.h>

#include <stdbool.h>

enum { BRN_MOST_FACETS = 512 };

typedef struct BrnFacets {
    BrnMeshData mesh; /* Positions alone, in the arrays below. */
    float positions[9 * BRN_MOST_FACETS];
    uint32_t indices[3 * BRN_MOST_FACETS];
    uint32_t faces[BRN_MOST_FACETS]; /* Each triangle's second row, if the mesh had rows. */
} BrnFacets;

/* A page may hold any finite number there. */
static inline uint32_t brn_whole_row(float row) { return row > 0 ? (uint32_t)(row < 0x1p24F ? row : 0x1p24F) : 0; }

/* False unless it has normals and perhaps rows, and they say no more than one normal and one row for each triangle. */
bool brn_facets_make(const BrnMeshData *mesh, BrnFacets *out);

#endif
