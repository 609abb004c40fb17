#ifndef BRN_COMPILE_BUILD_BURIED_H
#define BRN_COMPILE_BUILD_BURIED_H

#include "lod/lod.h"

/* For each triangle of the leaves, whether other leaves cover its front. `opaque` has an entry for each of the mesh's
 * parts. In the worker's scratch. */
uint8_t *brn_find_buried(BrnWorker *worker, const BrnMeshData *mesh, const BrnLodLeaf *leaves, uint32_t leaf_count,
                         const uint8_t *opaque);

#endif
