/* The recorder's 3D state. */
#ifndef BRN_DRAW_SPACE_SPACE_H
#define BRN_DRAW_SPACE_SPACE_H

#include "draw/space/solid.h"

/* The part of the pen that only solids use. */
typedef struct BrnSpacePen {
    BrnMatrix transform;
    BrnPlane section;
    BrnSurfaceFinish surface;
    BrnImage maps[BRN_MAP_COUNT];
} BrnSpacePen;

typedef enum BrnPrimitiveKind {
    BRN_PRIMITIVE_BOX,
    BRN_PRIMITIVE_SPHERE,
    BRN_PRIMITIVE_CYLINDER,
    BRN_PRIMITIVE_CONE,
    BRN_PRIMITIVE_TORUS,
    BRN_PRIMITIVE_PLANE,
    BRN_PRIMITIVE_SEGMENT,
} BrnPrimitiveKind;

typedef struct BrnPrimitiveKey {
    BrnPrimitiveKind kind;
    uint32_t sides;
    float tube; /* Of a torus whose radius is 1. */
} BrnPrimitiveKey;

enum { BRN_KEPT_PRIMITIVES = 64 };

typedef struct BrnKeptPrimitive {
    BrnPrimitiveKey key;
    BrnPagedMesh *mesh;
} BrnKeptPrimitive;

typedef struct BrnNamedModel {
    char *location;
    BrnModelId model;
} BrnNamedModel;

typedef struct BrnSpace {
    BrnCamera camera; /* As it was given. */
    BrnLighting lighting;
    bool shot_open;                                   /* The recording's last takes further solids. */
    BrnKeptPrimitive primitives[BRN_KEPT_PRIMITIVES]; /* The last used first. */
    BRN_ARRAY(BrnNamedModel) named_models;
    uint64_t drawn_triangles;
    float view_margin; /* The share of its width by which an eye may see more than the camera. */
} BrnSpace;

typedef struct BrnCanvas BrnCanvas;
typedef struct BrnInk BrnInk;

/* camera.c */
BrnCamera brn_camera_filled(const BrnCanvas *canvas);
/* From the camera's coordinates, which have x right and y up and look along -z, to the scene's. An orthographic
 * camera's start at its target, since its eye may be anywhere. */
BrnMatrix brn_camera_frame(const BrnCamera *filled);
/* Units of the canvas to one of the scene: at a depth of 1, or for an orthographic camera at any. */
double brn_camera_focal(const BrnCamera *filled);
/* Where on the canvas it looks. */
static inline BrnVec2 brn_camera_centre(const BrnCamera *filled) {
    return (BrnVec2){filled->x + filled->width / 2 + filled->shift.x, filled->y + filled->height / 2 + filled->shift.y};
}

/* solids.c */
void brn_space_start(BrnCanvas *canvas);
void brn_space_end_frame(BrnCanvas *canvas);
void brn_space_free(BrnSpace *space);
/* The pen's, to change. */
BrnSpacePen *brn_space_pen(BrnCanvas *canvas);
/* Gives the solid its finish, and holds what it needs. False, and reported, if it cannot be drawn. */
bool brn_record_solid(BrnCanvas *canvas, const char *call, BrnSolid solid, BrnResource *shape);
/* `mesh` is NULL if memory ran out, and `matrix` includes the pen's. */
void brn_record_mesh(BrnCanvas *canvas, const char *call, BrnPagedMesh *mesh, BrnMatrix matrix, const BrnInk *ink);

/* models.c. For between frames, so that a slow frame rate does not hold each round of fetches back. True if some stream
 * has more on its way. */
bool brn_space_keep_streaming(BrnCanvas *canvas);

/* meshes.c. NULL if memory ran out. */
BrnPagedMesh *brn_paged_mesh(const BrnMeshData *data);
BrnPagedMesh *brn_paged_segment(void); /* From the origin to (1, 0, 0). */

static inline bool brn_point_sound(BrnDVec3 point) { return fabs(point.x) + fabs(point.y) + fabs(point.z) < 1e15; }

#endif
