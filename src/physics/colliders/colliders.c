/* A collider is only filled here. It is checked when a world takes it. */
#include <burin/physics/colliders.h>

static BrnCollider turned(BrnColliderKind kind, double radius, double top_radius, double height) {
    return (BrnCollider){.kind = kind, .radius = radius, .top_radius = top_radius, .size = {0, height, 0}};
}

BrnCollider brn_box_collider(double width, double height, double depth) {
    return (BrnCollider){.kind = BRN_COLLIDER_BOX, .size = {width, height, depth}};
}
BrnCollider brn_sphere_collider(double radius) { return (BrnCollider){.kind = BRN_COLLIDER_SPHERE, .radius = radius}; }
BrnCollider brn_capsule_collider(double radius, double length) {
    return turned(BRN_COLLIDER_CAPSULE, radius, radius, length);
}
BrnCollider brn_cylinder_collider(double radius, double height) {
    return turned(BRN_COLLIDER_CYLINDER, radius, radius, height);
}
BrnCollider brn_cone_collider(double radius, double height) { return turned(BRN_COLLIDER_CONE, radius, 0, height); }
BrnCollider brn_tapered_capsule_collider(double radius, double top_radius, double length) {
    return turned(BRN_COLLIDER_CAPSULE, radius, top_radius, length);
}
BrnCollider brn_tapered_cylinder_collider(double radius, double top_radius, double height) {
    return turned(BRN_COLLIDER_CYLINDER, radius, top_radius, height);
}

BrnCollider brn_hull_collider(const BrnMeshData *mesh) {
    return (BrnCollider){.kind = BRN_COLLIDER_HULL, .mesh = mesh};
}
BrnCollider brn_mesh_collider(const BrnMeshData *mesh) {
    return (BrnCollider){.kind = BRN_COLLIDER_MESH, .mesh = mesh};
}
BrnCollider brn_heights_collider(const BrnRaster *heights, double width, double height, double depth) {
    return (BrnCollider){.kind = BRN_COLLIDER_HEIGHTS, .heights = heights, .size = {width, height, depth}};
}

BrnCollider brn_rect_collider(double width, double height) { return brn_box_collider(width, height, 0); }
BrnCollider brn_circle_collider(double radius) { return brn_sphere_collider(radius); }
BrnCollider brn_region_collider(const BrnPath *region) {
    return (BrnCollider){.kind = BRN_COLLIDER_REGION, .path = region};
}
BrnCollider brn_chain_collider(const BrnPath *path, double radius) {
    return (BrnCollider){.kind = BRN_COLLIDER_CHAIN, .path = path, .radius = radius};
}

BrnCollider brn_compound_collider(const BrnCollider *parts, int count) {
    return (BrnCollider){.kind = BRN_COLLIDER_COMPOUND, .parts = parts, .part_count = count};
}
BrnCollider brn_placed_collider(BrnCollider collider, BrnDVec3 at, BrnDVec3 turn) {
    collider.at = at, collider.turn = turn;
    return collider;
}
