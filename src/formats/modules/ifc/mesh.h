/* The triangles, faces and edges of one shape, built up a solid at a time on any thread. */
#ifndef BRN_FORMATS_MODULES_IFC_MESH_H
#define BRN_FORMATS_MODULES_IFC_MESH_H

#include "base/matrix.h"
#include "formats/modules/cad/reply.h"
#include "scene/arrays.h"

/* But for the last, the lists are the arrays of a BrnTessellation. */
typedef struct BrnIfcMesh {
    BrnList positions, normals; /* BrnDVec3 and BrnVec3. */
    BrnList indices, triangle_faces, faces, edge_ends, edge_vertices;
    BrnList paints;   /* BrnIfcPaint. A face's material is an index into these. */
    double deviation; /* The largest of its solids'. */
} BrnIfcMesh;

/* If `faceted`, the solid's own faces give only materials, and may share vertices; each smooth region of one material
 * becomes a face. */
void brn_ifc_mesh_add(BrnWorker *worker, BrnIfcMesh *mesh, const BrnTessellation *solid, const BrnMatrix *matrix,
                      bool faceted);

#endif
