/* Making colliders, and heaps of the ones that Bullet has no quick way for. */
#include "physics/cases.h"

#include <math.h>

static BrnBody fix(BrnPhysics *world, BrnCollider collider) {
    return brn_body_add(world, (BrnBodyDesc){.collider = collider, .mobility = BRN_BODY_STATIC});
}

static void time_making(bool flat, BrnCollider collider) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = flat});
    TIMED(brn_body_remove(&world, fix(&world, collider)));
    brn_physics_free(&world);
}

CASE(heights_collider, 100000, "heights", N_LOG_N) {
    BrnRaster land = {0};
    brn_diamond_square(&land, (BrnDiamondSquareDesc){.width = (int)sqrt(size)});
    time_making(false, brn_heights_collider(&land, 100, 10, 100));
    brn_raster_free(&land);
}

CASE(mesh_collider, 50000, "triangles", N_LOG_N) {
    BrnTriMesh ball = {0};
    brn_sphere_mesh(&ball, 1, (int)sqrt(size));
    time_making(false, brn_mesh_collider(&ball.data));
    brn_trimesh_free(&ball);
}

CASE(hull_collider, 2000, "points", N_LOG_N) {
    BrnTriMesh ball = {0};
    brn_sphere_mesh(&ball, 1, (int)sqrt(2 * size));
    time_making(false, brn_hull_collider(&ball.data));
    brn_trimesh_free(&ball);
}

CASE(region_collider, 200, "corners", N_LOG_N) {
    BrnPath gear = {0};
    brn_path_star(&gear, 0, 0, 400, 380, size / 2);
    time_making(true, brn_region_collider(&gear));
    brn_path_free(&gear);
}

CASE(star_heap, 100, "bodies", N_LOG_N) {
    BrnPhysics world = {0};
    BrnPath star = {0};
    brn_path_star(&star, 0, 0, 30, 13, 5);
    brn_physics_start(&world, (BrnPhysicsDesc){.flat = true});
    brn_walls_add(&world, (BrnRect){0, -700, 6.4F * (float)size, 700}, true);
    for (int i = 0; i < size; i++) {
        int column = i / 10;
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_region_collider(&star),
                                           .at = brn_xy(32 + 64 * column, -32 - 62 * (i % 10)),
                                           .angle = i,
                                           .never_sleeps = true});
    }
    brn_physics_step(&world, 1);
    time_frames(&world, 30);
    brn_physics_free(&world);
    brn_path_free(&star);
}

/* In two layers, on land whose cells are a quarter of their size. */
static void time_on_land(const BrnCollider *kinds, int kind_count, int count) {
    int side = (int)ceil(sqrt(count / 2.0));
    BrnPhysics world = {0};
    BrnRaster land = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_diamond_square(&land, (BrnDiamondSquareDesc){.width = 5 * side + 20});
    fix(&world, brn_heights_collider(&land, 1.25 * side + 5, 0.6, 0));
    for (int i = 0; i < count; i++) {
        int row = i / side % side, layer = i / side / side;
        BrnDVec3 at = {1.2 * (i % side) - 0.6 * side, 1.2 + 1.2 * layer, 1.2 * row - 0.6 * side};
        brn_body_add(&world, (BrnBodyDesc){
                                 .collider = kinds[i % kind_count], .at = at, .turn = {i, 1, 0}, .never_sleeps = true});
    }
    brn_physics_step(&world, 1);
    time_frames(&world, 30);
    brn_physics_free(&world);
    brn_raster_free(&land);
}

CASE(solids_on_land, 60, "bodies", N_LOG_N) {
    BrnTriMesh gem = {0};
    brn_icosphere_mesh(&gem, 0.5F, 0);
    BrnCollider kinds[] = {brn_box_collider(0.7, 0.7, 0.7), brn_sphere_collider(0.5),
                           brn_capsule_collider(0.25, 0.5), brn_cylinder_collider(0.4, 0.6),
                           brn_cone_collider(0.4, 0.8),     brn_hull_collider(&gem.data)};
    time_on_land(kinds, 6, size);
    brn_trimesh_free(&gem);
}

CASE(meshes_on_land, 4, "bodies", N_LOG_N) {
    BrnTriMesh ring = {0};
    brn_torus_mesh(&ring, 0.4F, 0.15F, 20);
    time_on_land((BrnCollider[]){brn_mesh_collider(&ring.data)}, 1, size);
    brn_trimesh_free(&ring);
}
