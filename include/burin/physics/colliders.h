/* The shapes of rigid bodies. A collider is a value, and bodies with equal ones share their geometry. */
#ifndef BURIN_PHYSICS_COLLIDERS_H
#define BURIN_PHYSICS_COLLIDERS_H

#include <burin/geometry/meshes.h>
#include <burin/geometry/raster.h>

typedef enum BrnColliderKind {
    BRN_COLLIDER_NONE,
    BRN_COLLIDER_BOX,
    BRN_COLLIDER_SPHERE,
    BRN_COLLIDER_CAPSULE,
    BRN_COLLIDER_CYLINDER,
    BRN_COLLIDER_CONE,
    BRN_COLLIDER_HULL,
    BRN_COLLIDER_MESH,
    BRN_COLLIDER_HEIGHTS,
    BRN_COLLIDER_REGION,
    BRN_COLLIDER_CHAIN,
    BRN_COLLIDER_COMPOUND,
} BrnColliderKind;

/* A hull with more corners keeps those that matter most. The other two are refused beyond these. */
enum { BRN_MAX_HULL_CORNERS = 256, BRN_MAX_COLLIDER_PARTS = 1 << 16, BRN_MAX_COLLIDER_HEIGHTS = 2049 * 2049 };

/* The calls below fill one. What it points to need only last until the body is added. */
typedef struct BrnCollider {
    BrnColliderKind kind;
    BrnDVec3 at, turn; /* Within its body or compound. */
    double density;    /* As a multiple of its body's or compound's. 0: 1. */
    const char *asset; /* With a name, a snapshot leaves out its mesh or heights, and asks for them again. */

    BrnDVec3 size;
    double radius, top_radius;
    const BrnMeshData *mesh;
    const BrnRaster *heights;
    const BrnPath *path;
    const struct BrnCollider *parts;
    int part_count;
} BrnCollider;

/* Each is centred on the origin, and the round ones stand along y. A flat world has their outlines, with the top
 * up on the canvas. */
BrnCollider brn_box_collider(double width, double height, double depth);
BrnCollider brn_sphere_collider(double radius);
BrnCollider brn_capsule_collider(double radius, double length); /* The length is between the centres of its ends. */
BrnCollider brn_cylinder_collider(double radius, double height);
BrnCollider brn_cone_collider(double radius, double height);
BrnCollider brn_tapered_capsule_collider(double radius, double top_radius, double length);
BrnCollider brn_tapered_cylinder_collider(double radius, double top_radius, double height);

/* For a space. */
BrnCollider brn_hull_collider(const BrnMeshData *mesh); /* Of its vertices. It needs no triangles. */
/* One that is closed and faces outward is solid, and may be dynamic. Any other is a sheet with two sides. */
BrnCollider brn_mesh_collider(const BrnMeshData *mesh);
/* The surface of brn_terrain_mesh at that size. All under it is solid. It cannot be dynamic. */
BrnCollider brn_heights_collider(const BrnRaster *heights, double width, double height, double depth);

/* For a flat world. */
BrnCollider brn_rect_collider(double width, double height);
BrnCollider brn_circle_collider(double radius);
BrnCollider brn_region_collider(const BrnPath *region);             /* What it fills, with hollows and holes. */
BrnCollider brn_chain_collider(const BrnPath *path, double radius); /* Its lines, that thick to each side. */

BrnCollider brn_compound_collider(const BrnCollider *parts, int count);
BrnCollider brn_placed_collider(BrnCollider collider, BrnDVec3 at, BrnDVec3 turn);

#endif
