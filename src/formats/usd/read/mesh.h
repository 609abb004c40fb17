/* Meshes. What one is made from is gathered first, as pointers to values, so that prims made from the same values share
 * one mesh. These structs are compared as bytes, and so have no padding. */
#ifndef BRN_FORMATS_USD_READ_MESH_H
#define BRN_FORMATS_USD_READ_MESH_H

#include "formats/common/draft.h"
#include "formats/usd/read/reader.h"

typedef enum BrnUsdInterpolation {
    BRN_USD_CONSTANT,
    BRN_USD_PER_FACE,
    BRN_USD_PER_POINT,
    BRN_USD_PER_CORNER,
} BrnUsdInterpolation;

typedef struct BrnUsdPrimvar {
    const BrnUsdValue *values, *indices; /* Either may be NULL. */
    BrnUsdInterpolation interpolation;
    uint32_t element_size; /* Values for each face, point or corner. */
} BrnUsdPrimvar;

typedef struct BrnUsdShape {
    const BrnUsdValue *points, *counts, *corners, *holes;
    BrnUsdPrimvar normals;
    size_t is_left_handed;
} BrnUsdShape;

/* The faces of one subset, or the rest. */
typedef struct BrnUsdLook {
    const BrnUsdValue *faces;
    BrnUsdPrimvar uvs[2], color, opacity;
    uint32_t material;
    uint32_t sampled_uvs; /* How many sets its material uses. */
} BrnUsdLook;

/* A morph target. Its weight is 1 where its driver is at `peak`, and falls in a straight line to 0 at its neighbours'.
 */
typedef struct BrnUsdTarget {
    const BrnUsdValue *offsets, *normal_offsets, *points; /* The last lists those that move. NULL: all. */
    const char *driver; /* A blend shape. NULL: the time, and `offsets` then holds positions. */
    const char *name;
    double below, peak, above; /* NaN without a neighbour. */
    double least, most;        /* Of all its driver's peaks. Past these the lines go on. */
} BrnUsdTarget;

typedef struct BrnUsdSkin {
    BrnUsdPrimvar joints, weights;
    const BrnUsdValue *own_names, *names; /* The mesh's order of joints, or NULL, and the skeleton's. */
} BrnUsdSkin;

typedef struct BrnUsdMesh {
    BrnUsdShape shape;
    BrnUsdSkin skin;
    BrnList looks, targets;
    const BrnUsdPrim *prim;
    bool is_sheet; /* Double-sided unless it says otherwise. */
} BrnUsdMesh;

/* gprims.c. False if the type has no surface that Burin knows. */
bool brn_usd_read_gprim(BrnUsdReader *r, BrnUsdPlace *place, const char *type);
/* Fills the shape of a Mesh, whose prim is set. False, after a note, if it has no faces. */
bool brn_usd_read_shape(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh);
/* The prim's own, or a constant one of an ancestor's. */
BrnUsdPrimvar brn_usd_primvar(BrnUsdReader *r, const BrnUsdPlace *place, const char *name, uint32_t width);
/* Whether it has a value for each of the shape's faces, points or corners. */
bool brn_usd_primvar_fits(BrnUsdReader *r, const BrnUsdPrimvar *primvar, const BrnUsdShape *shape);

/* Where the first value for that face, point or corner is. */
static inline size_t brn_usd_primvar_element(const BrnUsdPrimvar *primvar, size_t index) {
    return (primvar->indices ? (size_t)brn_usd_number_at(primvar->indices, index) : index) * primvar->element_size;
}

typedef enum BrnUsdSolidKind {
    BRN_USD_CUBE,
    BRN_USD_PLANE,
    BRN_USD_SPHERE,
    BRN_USD_CYLINDER,
    BRN_USD_CONE,
    BRN_USD_CAPSULE,
} BrnUsdSolidKind;

typedef struct BrnUsdSolid {
    double bottom, top, height; /* The radii of the ends. For a cube or a plane, the first two are its sides. */
    BrnUsdSolidKind kind;
    int axis;
} BrnUsdSolid;

/* solids.c. False and NULL if the type is of no cube, sphere or the like. */
bool brn_usd_measure_solid(BrnUsdReader *r, const BrnUsdPrim *prim, const char *type, BrnUsdSolid *out);
const BrnUsdShape *brn_usd_solid(BrnUsdReader *r, const BrnUsdPrim *prim, const char *type);

/* triangles.c. Adds the mesh to the document and the drafts. BRN_SCENE_NONE if it has no faces. */
uint32_t brn_usd_add_mesh(BrnUsdReader *r, const BrnUsdMesh *mesh);

/* deformation.c. Fills the mesh's skin and targets, and returns the skeleton that it is bound to, or NULL. */
BrnUsdPrim *brn_usd_find_deformation(BrnUsdReader *r, const BrnUsdPlace *place, BrnUsdMesh *mesh);
/* `points` has each vertex's point. NULL: its own number. */
void brn_usd_carry_deformation(BrnUsdReader *r, const BrnUsdMesh *mesh, BrnDraft *draft, const uint32_t *points);
/* The index of a name among the texts, or BRN_SCENE_NONE. */
uint32_t brn_usd_index_of(BrnUsd *usd, const BrnUsdValue *names, const char *name, size_t length);

/* skeleton.c */
void brn_usd_read_skeleton(BrnUsdReader *r, BrnUsdPlace *place);
/* The node gets its skin and weights from brn_usd_deform, since its skeleton may come later. */
void brn_usd_await_skeleton(BrnUsdReader *r, BrnUsdPlace *place, const BrnUsdMesh *mesh, BrnUsdPrim *skeleton);
/* Those from `first` on in the reader's `deformed`, where any whose skeleton has not appeared stay. */
void brn_usd_deform(BrnUsdReader *r, size_t first, bool is_last_chance);

#endif
