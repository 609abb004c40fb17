/* Meshes that the canvas keeps by a digest of their source, for as long as they go on being drawn. */
#ifndef BRN_DRAW_SPACE_KEPT_H
#define BRN_DRAW_SPACE_KEPT_H

#include "draw/space/solid.h"

typedef struct BrnKeptMesh {
    uint64_t digest;
    uint32_t frame_number; /* When it was last asked for. */
    BrnPagedMesh *mesh;
} BrnKeptMesh;

typedef struct BrnKeptMeshes {
    BRN_ARRAY(BrnKeptMesh) list; /* By digest. */
    uint32_t swept_in;
} BrnKeptMeshes;

/* Where that mesh is kept, until the next call. It holds NULL at first, for the caller to fill. NULL: no memory. */
BrnPagedMesh **brn_kept_mesh(BrnKeptMeshes *kept, uint64_t digest, uint32_t frame_number);
void brn_kept_meshes_free(BrnKeptMeshes *kept);

#endif
