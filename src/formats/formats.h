/* Reads and writes the scene as glTF, GLB, USD, PLY, OBJ and STL, and reads FBX, Collada, 3MF, STEP and IFC. The file's
 * extension, in any case, names the format. */
#ifndef BRN_FORMATS_FORMATS_H
#define BRN_FORMATS_FORMATS_H

#include "scene/scene.h"

#include <burin/model.h>

typedef enum BrnFormat {
    BRN_FORMAT_UNKNOWN,
    BRN_FORMAT_GLB,
    BRN_FORMAT_GLTF,
    BRN_FORMAT_PLY,
    BRN_FORMAT_OBJ,
    BRN_FORMAT_STL,
    BRN_FORMAT_USD,
    BRN_FORMAT_USDA,
    BRN_FORMAT_USDC,
    BRN_FORMAT_USDZ,
} BrnFormat;

BrnFormat brn_format_of(const char *path);   /* Unknown unless it can be written. */
bool brn_format_has_nodes(BrnFormat format); /* Otherwise it holds the placed triangles. */

typedef struct BrnReadOptions {
    const char *root;      /* A folder, besides its own, in which the model may name files. NULL: none. */
    bool skip_normals;     /* Leave a mesh that has no normals at all as it is. Bad ones are always mended. */
    BrnDistance tolerance; /* As in BrnOpenOptions, */
    int threads;           /* as is this. Only the CAD kernels use more than one. */
} BrnReadOptions;

/* Every mesh comes back valid: indices in range, finite values, unit normals. The scene may have no triangles. A
 * package gives its preview, with BrnScene.package set. options may be NULL. On failure *out is NULL. */
BrnStatus brn_scene_read(const char *path, const BrnReadOptions *options, BrnScene **out, BrnError *err);

/* Before they are merged: moves each IFC file whose map conversion differs from the first one's into that one's frame.
 */
BrnStatus brn_scenes_align(BrnScene *const *scenes, const char *const *paths, uint32_t count, BrnError *err);

typedef struct BrnRetessellation {
    uint32_t mesh; /* One that has a `shape`. */
    double tolerance, angle;
} BrnRetessellation;

/* Tessellates meshes again, in parallel. out[i] is in the scene's memory, with the coordinates, faces and parts of the
 * scene's mesh. It has no triangles if a face failed that has some in the scene. `name` is for messages. */
BrnStatus brn_scene_retessellate(BrnScene *scene, const char *name, const BrnRetessellation *asks, uint32_t count,
                                 int threads, BrnSceneMesh *out, BrnError *err);

/* What makes a glTF file a package. The payload becomes buffer view 0, at the very start of the only buffer: the BIN
 * chunk of a .glb, or NAME.bin beside NAME.gltf. Meshes, parts and placements keep their numbers when it is read again:
 * a part with no triangles left is written as one triangle without area. */
typedef struct BrnPackageExtension {
    json_t *json; /* The BURIN_cluster_lod object, borrowed. The writer's copy gains "bufferView": 0. */
    uint64_t payload_bytes;
    /* Called once. Writes exactly payload_bytes with brn_output_write. */
    BrnStatus (*write_payload)(void *context, BrnOutput *output, BrnError *err);
    void *context;
    /* NULL, or for each of the scene's views, where the payload has the same bytes, or else 0. */
    const uint64_t *view_offsets;
} BrnPackageExtension;

typedef struct BrnWriteOptions {
    BrnSceneGeometry geometry;
    /* How far PLY and OBJ may move a vertex to store it as floats; past that they store doubles. 0: not at all. */
    double tolerance;
    double error;                       /* Of the geometry, from the scene's source. glTF from CAD declares it. */
    const BrnPackageExtension *package; /* glTF and GLB only, without geometry.placed. NULL: an ordinary file. */
    BrnOutputSet *pending;              /* Takes the files, for the caller to commit. NULL: they appear at once. */
} BrnWriteOptions;

typedef struct BrnWriteResult {
    uint64_t bytes;     /* Over all the files. */
    uint64_t triangles; /* Placed. */
    double rounding;    /* The farthest that a vertex moved. 0 for glTF and USD. Only STL can exceed the tolerance. */
} BrnWriteResult;

/* glTF and USD keep the scene's structure. The others hold the placed triangles in the source's coordinates. Images
 * lie beside an OBJ, with NAME.mtl, and beside USD that is no .usdz. The files appear whole or not at all, and never
 * replace one that the scene was read from. What the format cannot hold is added to the scene's notes, its only change.
 * options and result may be NULL. */
BrnStatus brn_scene_write(BrnScene *scene, const char *path, const BrnWriteOptions *options, BrnWriteResult *result,
                          BrnError *err);

/* A text file as UTF-8, whatever its byte-order mark says, with a NUL after it. *text is the caller's to free. */
BrnStatus brn_text_load(const char *path, char **text, size_t *size, BrnError *err);

#endif
