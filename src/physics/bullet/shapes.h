/* Bullet's shapes, as C sees them, and what they ask of the forms that they stand for. */
#ifndef BRN_PHYSICS_BULLET_SHAPES_H
#define BRN_PHYSICS_BULLET_SHAPES_H

#include "physics/bullet/bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

struct BrnForm;

typedef struct BrnShapeSummary {
    const struct BrnForm *form;
    double radius; /* Above 0: it is one ball, about its centre of mass. */
    BrnDVec3 half; /* The same for a box. */
} BrnShapeSummary;

BrnBulletShape *brn_bullet_shape_create(const BrnShapeSummary *summary); /* Or NULL. */
void brn_bullet_shape_free(BrnBulletShape *shape);                       /* Ignores NULL. */

/* Visits the triangles of the points' hull, counter-clockwise from outside. False if memory ran out. */
bool brn_bullet_hull(const float *points, int count, void (*visit)(void *context, int a, int b, int c), void *context);
/* The unit vector from a along which b leaves it soonest, for two convex sets that overlap. False if none is found. */
typedef BrnDVec3 BrnSupport(const void *set, BrnDVec3 direction);
bool brn_bullet_way_out(BrnSupport *support, const void *a, const void *b, BrnDVec3 center, double size,
                        BrnDVec3 *normal, BrnDVec3 *on_a);

/* The rest are in colliders/. Places are within a form's mass frame. */
void brn_shape_box(const struct BrnForm *form, const BrnMatrix *frame, BrnDVec3 *low, BrnDVec3 *high);

enum { BRN_MAX_PATCHES = 24, BRN_PATCH_POINTS = 4, BRN_PATCH_ROOM = 12 };

/* In the world. The point is on the first of two forms, and the normal leaves it. */
typedef struct BrnTouchPoint {
    BrnDVec3 at, normal;
    double gap; /* Negative: they overlap. */
} BrnTouchPoint;

/* Points whose normals agree. Once it is complete, it has no more than BRN_PATCH_POINTS. */
typedef struct BrnTouchPatch {
    BrnTouchPoint points[BRN_PATCH_ROOM];
    int count;
} BrnTouchPatch;

typedef struct BrnTouchPatches {
    BrnTouchPatch items[BRN_MAX_PATCHES];
    int count;
} BrnTouchPatches;

typedef struct BrnMovingShape {
    const struct BrnForm *form;
    BrnMatrix frame;      /* Its mass frame, in the world, */
    BrnDVec3 shift, turn; /* and how that is about to move in this step. */
} BrnMovingShape;

/* Where two forms are within reach. A negative reach: where the solver should keep them apart in this step. */
void brn_shapes_touch(const BrnMovingShape *a, const BrnMovingShape *b, double reach, BrnTouchPatches *out);

#ifdef __cplusplus
}
#endif

#endif
