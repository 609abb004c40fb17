/* A model: any file that Burin reads, or the caller's own arrays. Building, simplifying and comparing start from one.
 */
#ifndef BURIN_MODEL_H
#define BURIN_MODEL_H

#include <burin/cad.h>
#include <burin/mesh.h>
#include <burin/status.h>

typedef enum BrnUnit {
    BRN_FILE_UNITS,
    BRN_METRES,    /* A format that has no unit is taken to be in metres, and a note says so. */
    BRN_DIAGONALS, /* Of the box around the placed model. */
} BrnUnit;

typedef struct BrnDistance {
    double value; /* Not negative. */
    BrnUnit unit;
} BrnDistance;

/* Reads "0.5", "0.1%", or a number with um, mm, cm, m, km, in or ft, in any locale. Otherwise BRN_BAD_ARGUMENT. */
BrnStatus brn_distance_parse(const char *text, BrnDistance *out, BrnError *err);

/* Hears from a long call. Either function may be NULL. Neither is ever called twice at once. */
typedef struct BrnListener {
    /* One sentence: what passed through, a warning, or what held a mesh above its target. On the calling thread. */
    void (*note)(void *context, const char *sentence);
    /* stage is "read", "build", "simplify" or "write", and `done` rises from 0 to 1 in each. On any thread. */
    void (*progress)(void *context, const char *stage, double done);
    void *context;
} BrnListener;

/* Calls that take one model or package must not overlap. */
typedef struct BrnModel BrnModel;

typedef struct BrnOpenOptions {
    const char *root; /* A folder, besides its own, in which the model may name files. NULL: none. */
    int threads;      /* 0: one for each core. */
    BrnListener listener;
    BrnDistance tolerance; /* How near the true surface STEP and IFC are tessellated. 0: 0.15 mm and 1 mm. */
} BrnOpenOptions;

/* Reads glTF, GLB, USD, FBX, Collada, 3MF, STEP, IFC, PLY, OBJ or STL. A package gives its finest level. options may be
 * NULL. On failure *out is NULL. */
BrnStatus brn_model_open(const char *path, const BrnOpenOptions *options, BrnModel **out, BrnError *err);

/* Reads several files as one model. Each keeps its coordinates and everything in its scene, under a node named after
 * it. Meshes and objects are numbered in the order of the paths. With one path, this is brn_model_open. */
BrnStatus brn_model_open_files(const char *const *paths, uint32_t count, const BrnOpenOptions *options, BrnModel **out,
                               BrnError *err);

/* One appearance of a mesh. Its index is the object's id. */
typedef struct BrnInstance {
    uint32_t mesh;
    double matrix[12]; /* Where the x, y and z axes go, then the translation. All zero: the identity. */
} BrnInstance;

typedef struct BrnModelDesc {
    const BrnMeshData *meshes; /* The arrays are borrowed until brn_model_close. Parts are numbers below 65,536. */
    uint32_t mesh_count;
    const BrnInstance *instances; /* NULL: each mesh once, where it is. */
    uint32_t instance_count;
    /* One for each mesh, with a row for each vertex, or all zero for a rigid one. Borrowed. The vertices of any level
     * then name their rows in BRN_ROWS. NULL: all are rigid. */
    const BrnMotion *motions;
} BrnModelDesc;

/* Checks the arrays: an empty mesh, an index out of range or a value that is not finite is BRN_BAD_ARGUMENT.
 * Directions are normalised, colours clamped and normals of no length made from the faces, all in a copy. */
BrnStatus brn_model_create(const BrnModelDesc *desc, BrnModel **out, BrnError *err);
BrnStatus brn_model_from_mesh(const BrnMeshData *mesh, BrnModel **out, BrnError *err);
void brn_model_close(BrnModel *model); /* Ignores NULL. */

/* The skin and morph targets that a mesh's BRN_ROWS refer to, until the model is closed. All zero if it has none. */
BrnMotion brn_model_motion(const BrnModel *model, uint32_t mesh);

/* A mesh's faces and edges, until the model is closed. All zero if it is not from CAD. */
BrnCadMesh brn_model_cad(const BrnModel *model, uint32_t mesh);

/* Writes the model in the format that the path's extension names. */
BrnStatus brn_model_save(BrnModel *model, const char *path, BrnError *err);

/* Placed triangles as one mesh, in arrays that the struct owns. */
typedef struct BrnSurface {
    BrnMeshData mesh;        /* mesh.parts counts through the parts of all the model's meshes, in order. */
    const uint32_t *objects; /* 1 per triangle. */
    double origin[3];        /* Add it to each position. Zero unless the model is far from zero. */
    double error;            /* The certified distance from the source, rounding included. */
    void *memory;
} BrnSurface;

/* The model's own triangles. On failure *out is zero. */
BrnStatus brn_model_surface(const BrnModel *model, BrnSurface *out, BrnError *err);
void brn_surface_free(BrnSurface *surface); /* Leaves it zero. Ignores the zero value. */

#endif
