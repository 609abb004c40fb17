/* A collider once it is checked and copied, with its mass and Bullet's shape. Equal colliders share one. Places are
 * relative to the body's own origin. */
#ifndef BRN_PHYSICS_COLLIDERS_FORM_H
#define BRN_PHYSICS_COLLIDERS_FORM_H

#include "physics/bullet/bodies.h"
#include "physics/world/simulation.h"

typedef struct BrnForm {
    uint64_t digest; /* Of its content. */
    BrnBox3 box;
    double volume;         /* The area, in a flat world. */
    double weighted;       /* The volume with each part's own density counted. */
    BrnMatrix mass_frame;  /* At the centre of mass, along the principal axes. In a flat world it is not turned. */
    BrnDVec3 unit_inertia; /* Of a kilogram. */
    BrnDVec3 core;         /* The centre and the radius of a large ball that lies inside. */
    double core_radius;
    double reach;          /* The furthest that it is from its centre of mass. */
    bool is_scenery;       /* It has triangles or heights, and cannot be a probe. */
    const char *immovable; /* Why it cannot be dynamic, or NULL. */
    BrnBulletShape *shape; /* Relative to the mass frame. */
    struct BrnFormInside *inside;
    BrnMatrix restored_mass_frame; /* What the snapshot that it came from had. Another release may choose other axes. */
} BrnForm;

/* Where a body's mass differs from its collider's. */
typedef struct BrnBalance {
    BrnDVec3 ballast;
    BrnDVec3 unit_inertia, turn; /* Along its axes, turned by that. Zero: the collider's. */
} BrnBalance;

/* One more hold on the world's form for it, or NULL with the problem set. */
BrnForm *brn_form_get(const char *call, BrnSimulation *sim, const BrnCollider *collider, BrnBalance balance);
void brn_form_release(BrnSimulation *sim, BrnForm *form); /* Ignores NULL. */
void brn_forms_free(BrnSimulation *sim);
/* A form is written once, however many hold it. Reading gives a hold, or NULL once the archive has failed. */
void brn_form_archive(BrnArchive *archive, BrnForm **form);

/* Made on first use, and NULL if memory ran out. The surface has normals, and is closed unless it is scenery. */
const BrnMeshData *brn_form_surface(BrnForm *form);
const BrnPath *brn_form_outline(BrnForm *form); /* In a flat world. */

typedef struct BrnFormGap {
    double distance; /* Negative: inside. */
    BrnDVec3 normal; /* The way out. */
} BrnFormGap;

/* False if the point is further out than `reach`. It is quick, being asked for each particle in each step. */
bool brn_form_nearest(const BrnForm *form, BrnDVec3 point, double reach, BrnFormGap *out);
bool brn_form_contains(const BrnForm *form, BrnDVec3 point);
/* Where a probe first goes into the form, whose origin is there. It ignores a surface that it is leaving or moving
 * along, and a point ignores a convex piece that it starts in. It is as exact at any size. */
struct BrnProbe;
struct BrnStrike;
bool brn_form_cast(const BrnForm *form, const BrnMatrix *origin, const struct BrnProbe *probe, struct BrnStrike *out);
/* The volume that lies behind the plane, and its centroid. */
double brn_form_volume_behind(BrnForm *form, BrnPlane plane, BrnDVec3 *centroid);

#endif
