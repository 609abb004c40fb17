/* The one in-memory scene, which every reader fills and every consumer reads.
 *
 * Triangles are plain arrays. Everything else (nodes, materials, images, animation) is a glTF document, whatever
 * the source's format, so that it can be written again without being understood. */
#ifndef BRN_SCENE_SCENE_H
#define BRN_SCENE_SCENE_H

#include "base/file.h"
#include "base/matrix.h"
#include "base/tasks.h"
#include "scene/carried.h"

#include <burin/cad.h>
#include <burin/mesh.h>
#include <jansson.h>

#define BRN_SCENE_NONE UINT32_MAX

/* Bit 1 << BrnAttribute for each array that the mesh has. */
static inline uint32_t brn_mesh_attribute_bits(const BrnMeshData *mesh) {
    uint32_t bits = 0;
    for (int a = 0; a < BRN_ATTRIBUTE_COUNT; a++)
        bits |= mesh->attributes[a] ? 1U << a : 0;
    return bits;
}

/* The triangles of a mesh that share a material: one glTF primitive. */
typedef struct BrnScenePart {
    uint32_t material;   /* In the document's "materials", or BRN_SCENE_NONE. */
    uint32_t attributes; /* Bit 1 << BrnAttribute for each that it has. The rest hold neutral values, never written. */
    json_t *json;        /* The primitive's "extras" and "extensions", or NULL. The scene holds a reference. */
} BrnScenePart;

/* All the triangles of the document's mesh with the same index. Points and lines stay in the document, so a mesh may
 * have no triangles here.
 *
 * Positions are a float source's, bit for bit. Doubles and text far from zero are stored relative to an origin, which
 * is the translation of the mesh's node, and so is already in its placement's matrix. */
typedef struct BrnSceneMesh {
    BrnMeshData data;                /* data.parts counts from first_part, and may be NULL with one part. */
    double position_error;           /* The farthest that rounding to floats moved a vertex. */
    uint32_t first_part, part_count; /* In BrnScene.parts. */
    BrnCarried carried;              /* What data's BRN_ROWS refer to. Zero if it has none. */
    BrnCadMesh cad;
    BrnBytes shape;        /* What the CAD kernel needs to tessellate it again. Empty if that cannot be done. */
    BrnDVec3 shape_origin; /* Where the mesh's zero lies in the shape's coordinates. */
} BrnSceneMesh;

static inline size_t brn_cad_edge_point_count(const BrnCadMesh *cad) {
    return cad->edge_count ? cad->edge_ends[cad->edge_count - 1] : 0;
}

/* A member of a node in the document, and of no file: its property sets as the text of a JSON object. As values they
 * would take ten times the memory. */
#define BRN_SCENE_PROPERTIES "$properties"

/* One appearance of a mesh that has triangles. Its index is the object's id. */
typedef struct BrnPlacement {
    BrnMatrix matrix; /* From the mesh's positions to the source's coordinates. A skin's first joint gives it. */
    uint32_t mesh;
    uint32_t node;     /* In the document's "nodes". */
    uint32_t instance; /* Which of the node's EXT_mesh_gpu_instancing instances, or BRN_SCENE_NONE. */
    bool animated;     /* An animation moves the node or an ancestor. The matrix is the rest pose. */
} BrnPlacement;

typedef struct BrnScene {
    BrnSceneMesh *meshes;
    BrnScenePart *parts;
    BrnPlacement *placements; /* Of the default scene, depth first. A glTF written from the scene keeps this order. */
    uint32_t mesh_count, part_count, placement_count;

    json_t *document; /* glTF, without triangles or buffers. Every image is in a buffer view. */
    BrnBytes *views;  /* The bytes of each of the document's "bufferViews". */
    uint32_t view_count;
    bool in_metres; /* The source's format defines its unit. */

    /* The source's BURIN_cluster_lod object and the bytes of its "bufferView". NULL and empty unless it is a package.
     */
    json_t *package;
    BrnBytes payload;

    json_t *notes;   /* Strings for the report: what passed through, and what was repaired or left out. */
    json_t *sources; /* The path of each file that was read. Writers refuse to replace these. */
    json_t *noted;   /* The notes again, as keys. */
    _Atomic(struct BrnSceneBlock *) blocks;
} BrnScene;

/* An empty scene, or NULL without memory. */
BrnScene *brn_scene_create(void);
void brn_scene_destroy(BrnScene *scene); /* Ignores NULL. */

/* Memory that lasts as long as the scene, followed by 64 readable bytes, or NULL. Any thread may call it. To replace a
 * mesh's geometry, point its `data` at such memory, or at any other that outlives the scene's use. */
void *brn_scene_alloc(BrnScene *scene, size_t count, size_t size);
/* Copies a mesh's arrays into the scene. False without memory. */
bool brn_scene_copy_mesh(BrnScene *scene, const BrnMeshData *mesh, BrnMeshData *out);
/* The same for arrays from brn_keep, which the job no longer has afterwards. */
BrnMeshData brn_scene_take_mesh(BrnWorker *worker, BrnScene *scene, const BrnMeshData *mesh);
/* Maps a file for as long as the scene lasts, and adds it to `sources`. */
BrnStatus brn_scene_map_file(BrnScene *scene, const char *path, BrnBytes *out, BrnError *err);
/* Takes the rest of a file in memory, from a multiple of the page size, as if it came from brn_scene_alloc. */
uint8_t *brn_scene_map_memory(BrnScene *scene, int file, size_t offset, size_t size);

/* Adds a line to `notes`, unless it is there already. Read them with brn_scene_note_at, which ends with NULL. */
__attribute__((format(printf, 2, 3))) void brn_scene_note(BrnScene *scene, const char *format, ...);
const char *brn_scene_note_at(const BrnScene *scene, size_t index);

/* A JSON string from a model's bytes: UTF-8, or else Latin-1. NULL without memory. */
json_t *brn_scene_text(const char *bytes, size_t length);

/* A JSON value as compact text in the scene's memory. NULL if the value is, or without memory. */
const char *brn_scene_json_text(BrnScene *scene, const json_t *value);

/* A scene of one mesh, placed once, with no materials. The arrays are borrowed, and must be valid. A mesh with parts
 * gets one scene part for each number up to its largest. NULL without memory. */
BrnScene *brn_scene_from_mesh(const BrnMeshData *mesh);

/* Adds a mesh with no primitives to the document, and a node of the default scene that places it at `origin`. Takes the
 * reference to `name`, which may be NULL. False without memory. */
bool brn_scene_add_object(BrnScene *scene, json_t *name, BrnDVec3 origin);

/* The name of a placement's node, or else of its mesh, or else "". */
const char *brn_scene_object_name(const BrnScene *scene, uint32_t placement);
bool brn_scene_has_cad(const BrnScene *scene);
/* The largest tolerance of a placed CAD mesh, in the source's units. 0 without any. */
double brn_scene_cad_tolerance(const BrnScene *scene);
/* Plain glTF that was made from CAD says how far it is from that, which then counts as its tolerance. The first is 0 if
 * it does not. The second only ever raises it, and is false without memory. */
double brn_document_error_to_cad(const json_t *document);
bool brn_document_declare_error_to_cad(json_t *document, double error);
/* Triangles over all placements. */
uint64_t brn_scene_placed_triangles(const BrnScene *scene);
/* The exact box around the placed vertices. False if there are none. */
bool brn_scene_bounds(const BrnScene *scene, BrnDVec3 *low, BrnDVec3 *high);

/* Geometry that stands in for the scene's own, such as a cut. It keeps each mesh's coordinates and part numbers, and
 * may have no triangles. The zero value stands for the scene's own. */
typedef struct BrnSceneGeometry {
    const BrnMeshData *meshes; /* One for each mesh, or NULL. */
    const BrnMeshData *placed; /* One for each placement, or NULL. Comes before `meshes`. */
} BrnSceneGeometry;

const BrnMeshData *brn_scene_placed_mesh(const BrnScene *scene, BrnSceneGeometry geometry, uint32_t placement);

#endif
