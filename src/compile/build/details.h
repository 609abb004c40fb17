/* What a package of CAD holds besides its clusters: faces, edges, the tree's labels and the property sets. */
#ifndef BRN_COMPILE_BUILD_DETAILS_H
#define BRN_COMPILE_BUILD_DETAILS_H

#include "compile/build/spool.h"

typedef struct BrnDetails {
    BrnCadMeshRecord *meshes; /* One for each of the scene's, or none if it has no CAD. */
    BrnNodeRecord *nodes;     /* Likewise. */
    uint32_t mesh_count, node_count;
    BrnSpooled *pieces; /* In memory, and to be stored in this order. The records' offsets count from the first. */
    size_t piece_count;
} BrnDetails;

/* For a scene with CAD. From brn_keep. */
BrnDetails brn_build_details(BrnWorker *worker, BrnWork *work, BrnScene *scene);
void brn_details_place(BrnDetails *details, uint64_t offset);

#endif
