/* Where the three planes through the centre of the source's box cut a mesh. */
#ifndef BRN_COMPILE_REDUCED_SECTIONS_H
#define BRN_COMPILE_REDUCED_SECTIONS_H

#include "compile/reduced/extent.h"
#include "geometry/distance.h"

typedef struct BrnCrossSection {
    BrnTriangles segments;       /* As triangles without area. There may be none, */
    const BrnDistanceTree *tree; /* and this is then NULL. */
    const uint32_t *triangles;   /* For each segment, the mesh's triangle that it lies in. */
} BrnCrossSection;

/* In the worker's scratch. */
BrnCrossSection brn_section_of(BrnWorker *worker, const BrnMeshData *mesh, const BrnExtent *box, int axis);

/* Marks the candidate's triangles that are to blame where its section and the source's are more than `limit` apart. */
void brn_blame_section(BrnWorker *worker, const BrnCrossSection *source, const BrnCrossSection *own,
                       const BrnMeshData *candidate, double limit, bool *faulty);

#endif
