/* A glTF document and its one buffer, as they are put together. The buffer holds only what the new document refers to,
 * so nothing of the source's geometry is left in it. */
#ifndef BRN_FORMATS_GLTF_WRITER_H
#define BRN_FORMATS_GLTF_WRITER_H

#include "formats/gltf/accessor.h"

/* The items of a JSON array, as text. Accessors are most of a document with many meshes, and as a tree of values they
 * would take ten times the memory. */
typedef struct BrnGltfRecords {
    BrnList text;
    uint32_t count;
} BrnGltfRecords;

enum { BRN_GLTF_SHARED_VIEWS = 5 }; /* One for indices, and one for each stride of 4 to 16 bytes. */

typedef struct BrnGltfWriter {
    BrnFormatJob *job;
    json_t *document; /* Without accessors or views. It shares the scene's nodes: see brn_gltf_own_node. */
    BrnGltfRecords accessors;
    BrnList views;                          /* In the order of the buffer. */
    uint32_t shared[BRN_GLTF_SHARED_VIEWS]; /* One more than the index of each that has room, or 0. */
    uint32_t *copies;                       /* For each of the scene's accessors, its new index or BRN_SCENE_NONE. */
    uint32_t *view_copies;                  /* The same for its views. */
    json_t *edge_material;                  /* Its index, once there is one. */
} BrnGltfWriter;

/* A node of the new document, as an object whose members may be set and removed. */
json_t *brn_gltf_own_node(BrnGltfWriter *writer, size_t index);

/* Adds a record that is under 512 bytes long, and returns its index. */
__attribute__((format(printf, 3, 4))) uint32_t brn_gltf_add_record(BrnGltfWriter *writer, BrnGltfRecords *records,
                                                                   const char *format, ...);

/* write_views.c. The bytes must last until the job ends. stride 0: none. Returns the view's index. */
uint32_t brn_gltf_add_view(BrnGltfWriter *writer, BrnBytes bytes, BrnAccessorUse use, size_t stride);
/* The same for a view that starts at a multiple of eight bytes. */
uint32_t brn_gltf_add_wide_view(BrnGltfWriter *writer, BrnBytes bytes, size_t stride);
/* A view of bytes that a package's payload has. */
uint32_t brn_gltf_add_payload_view(BrnGltfWriter *writer, uint64_t offset, size_t size);
/* Adds vertices of that stride, or with 0 indices, to a view that others share. *offset is their place in it. */
uint32_t brn_gltf_share_view(BrnGltfWriter *writer, BrnBytes bytes, size_t stride, size_t *offset);
/* Once there are no more: gives each view its place and its record, and returns the size of the buffer. */
uint64_t brn_gltf_lay_out_views(BrnGltfWriter *writer, BrnGltfRecords *records);
void brn_gltf_write_buffer(const BrnGltfWriter *writer, BrnOutput *output);

/* A BrnAccessorVisit that copies one of the scene's accessors, once. */
uint32_t brn_gltf_copy_accessor(void *writer, uint32_t index, BrnAccessorUse use);

/* Sets the owner's member to a new accessor of vertices, or if the key is "indices", of those. `data` may be NULL for a
 * sparse one. `more` is any further members, each after a comma. */
void brn_gltf_add_accessor(BrnGltfWriter *writer, json_t *owner, const char *key, const void *data, uint32_t count,
                           BrnScalar type, uint32_t width, const char *more);
/* The "min" and "max" that an accessor of positions needs. */
const char *brn_gltf_box_members(BrnGltfWriter *writer, const float *positions, uint32_t count);

/* write_cad.c. A package holds all this in its payload instead. */
void brn_gltf_write_faces(BrnGltfWriter *writer, json_t *primitive, const BrnCadMesh *cad, const BrnMeshData *vertices);
void brn_gltf_write_edges(BrnGltfWriter *writer, json_t *mesh, const BrnCadMesh *cad);
void brn_gltf_write_properties(BrnGltfWriter *writer);

/* Fills "meshes", and points the nodes at them. */
void brn_gltf_write_meshes(BrnGltfWriter *writer);

#endif
