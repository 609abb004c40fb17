/* The search for one prototype's lightest candidate. Lengths are in the mesh's units. */
#ifndef BRN_COMPILE_REDUCED_SEARCH_H
#define BRN_COMPILE_REDUCED_SEARCH_H

#include "compile/reduced/reduced.h"

/* The prototype as the CAD kernel tessellated it again. */
typedef struct BrnRemesh {
    BrnMeshData mesh;
    double tolerance, angle;
} BrnRemesh;

typedef struct BrnSearchDesc {
    const BrnSceneMesh *source; /* It has triangles. */
    BrnLodInput input;
    double limit;
    BrnReducedEffort effort;
    const BrnRemesh *remeshes;
    uint32_t remesh_count;
} BrnSearchDesc;

/* Fills in the record's method, reason, error, retessellation and checks. The result is the source, a remesh, or from
 * brn_keep. */
BrnMeshData brn_search_prototype(BrnWorker *worker, const BrnSearchDesc *desc, BrnPrototypeReport *record);

#endif
