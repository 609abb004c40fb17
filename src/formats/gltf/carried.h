/* Skins, morph targets and custom attributes (scene/carried.h), to and from glTF. In a package, a mesh's extension
 * holds all its rows, laid out as a primitive's "attributes" and "targets" are. */
#ifndef BRN_FORMATS_GLTF_CARRIED_H
#define BRN_FORMATS_GLTF_CARRIED_H

#include "formats/gltf/writer.h"

/* A run of rows. */
typedef struct BrnRowSource {
    json_t *primitive;
    BrnJsonPath where;
    uint32_t element_count; /* Of each of its accessors. */
    const uint32_t *which;  /* The elements that become rows, or NULL for all. */
    uint32_t row_count;
    uint32_t part; /* Or BRN_SCENE_NONE. */
} BrnRowSource;

/* Whether the primitive has anything besides positions and the attributes that are fitted. */
bool brn_gltf_carries(const json_t *primitive);

/* What the primitive is, if it must pass through as it stands and so has no rows, or else NULL. */
const char *brn_gltf_reason_to_pass(BrnFormatJob *job, const json_t *primitive, const char *where);

/* The mesh's extension. Without one, the result has no rows. */
BrnRowSource brn_gltf_package_rows(BrnFormatJob *job, size_t mesh);

/* How many numbers each row of the sources' table will have. Only their `primitive` and `where` are read. */
size_t brn_gltf_carried_width(BrnFormatJob *job, const BrnRowSource *sources, size_t count);
/* In the scene's memory. */
BrnCarried brn_gltf_read_carried(BrnFormatJob *job, const BrnRowSource *sources, size_t count, uint32_t part_count);

/* Adds to a primitive what its vertices carry. */
void brn_gltf_write_carried(BrnGltfWriter *writer, json_t *primitive, const BrnCarried *carried, uint32_t part,
                            const BrnMeshData *vertices);
void brn_gltf_write_package_rows(BrnGltfWriter *writer, json_t *mesh, const BrnCarried *carried);

#endif
