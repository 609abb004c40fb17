/* Builds the reply of a module that tessellates CAD. This header is also C++. Lengths are in metres.
 *
 * These calls end the job when they fail, by a long jump. Make them on the job's own thread. */
#ifndef BRN_FORMATS_MODULES_CAD_REPLY_H
#define BRN_FORMATS_MODULES_CAD_REPLY_H

#include "formats/modules/exchange.h"

#include <burin/cad.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRN_CAD_NONE UINT32_MAX

typedef struct BrnCadWriter BrnCadWriter;
struct BrnFormatJob;

typedef struct BrnKernelFace {
    BrnFaceKind kind;
    uint32_t entity, material; /* The material may be BRN_CAD_NONE. */
    double origin[3], axis[3], radius;
} BrnKernelFace;

/* One prototype. No vertex is in two faces, and faces that meet have equal positions there. */
typedef struct BrnTessellation {
    uint32_t vertex_count, triangle_count, face_count, edge_count;
    const double *positions;
    const float *normals; /* Zero where the kernel has none. */
    const uint32_t *indices, *triangle_faces;
    const BrnKernelFace *faces;
    const uint32_t *edge_ends, *edge_vertices; /* As in BrnCadMesh. */
    double tolerance;
    const void *shape; /* What the module needs to tessellate it again, or NULL. */
    size_t shape_bytes;
    const double *origin; /* What to take off the positions. NULL: the writer chooses. */
} BrnTessellation;

typedef struct BrnCadNode {
    uint32_t parent, mesh; /* Either may be BRN_CAD_NONE. */
    double matrix[12];     /* From its parent: the three axes, then the translation. */
    /* UTF-8, or NULL. The last is the text of a JSON object of property sets, each an object. */
    const char *name, *class_name, *id, *properties;
} BrnCadNode;

/* What the file is, for the one node that has no parent. */
typedef struct BrnCadSource {
    const char *schema;
    const void *bytes;
    size_t size;
    double tolerance, angle;
} BrnCadSource;

BrnCadWriter *brn_cad_begin(struct BrnFormatJob *job);
/* These return the index of what they add. Equal materials are stored once. The colour is linear, with alpha. */
uint32_t brn_cad_add_material(BrnCadWriter *writer, const char *name, const double color[4]);
uint32_t brn_cad_add_mesh(BrnCadWriter *writer, const char *name, const BrnTessellation *tessellation);
uint32_t brn_cad_add_node(BrnCadWriter *writer, const BrnCadNode *node); /* The first is the root. */
/* Records a face or element that is missing from the result, in one sentence that names it and the cause. */
void brn_cad_add_failure(BrnCadWriter *writer, const char *sentence);
/* Records another file that the model is made of. */
void brn_cad_add_part_file(BrnCadWriter *writer, const char *name, const void *bytes, size_t size);
void brn_cad_finish(BrnCadWriter *writer, const BrnCadSource *source);

#ifdef __cplusplus
}
#endif

#endif
