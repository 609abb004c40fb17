/* A mesh's connectivity, with equal positions as one point. Triangles that repeat a point do not count. */
#ifndef BRN_COMPILE_REDUCED_TOPOLOGY_H
#define BRN_COMPILE_REDUCED_TOPOLOGY_H

#include "geometry/distance.h"
#include "lod/lod.h"

typedef struct BrnTopology {
    int64_t open_edges; /* With one triangle. */
    int64_t euler;      /* Points less edges plus triangles. */
} BrnTopology;

BrnTopology brn_topology_of(BrnWorker *worker, const BrnMeshData *mesh);

/* Whether each segment, a triangle without area, is exactly a side of one of the mesh's triangles. */
bool brn_segments_are_sides(BrnWorker *worker, const BrnMeshData *mesh, const BrnTriangles *segments,
                            uint32_t point_count);

/* Whether `allows` takes any collapse of a point that is off the open borders. A huge fan is taken without asking. */
bool brn_any_collapse(BrnWorker *worker, const BrnMeshData *mesh, bool (*allows)(void *, const BrnLodFan *),
                      void *context);

#endif
