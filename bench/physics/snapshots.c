#include "cases.h"

static BrnPhysics crates(int count) {
    BrnPhysics world = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    for (int i = 0; i < count; i++) {
        int column = i % 50, level = i / 50 % 4, row = i / 200;
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(1, 1, 1), .turn = {0, i, 0},
                                           .at = {1.5 * column, 0.5 + level, 1.5 * row}});
    }
    brn_physics_step(&world, 0.025);
    return world;
}

static BrnPhysics scenery(int cells) {
    BrnPhysics world = {0};
    BrnRaster land = {0};
    BrnTriMesh mesh = {0};
    brn_diamond_square(&land, (BrnDiamondSquareDesc){.width = (int)sqrt(cells), .seed = 1});
    brn_terrain_mesh(&mesh, &land, (BrnTerrainMeshDesc){.width = 100});
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_body_add(&world, (BrnBodyDesc){brn_heights_collider(&land, 100, 25, 100), .mobility = BRN_BODY_STATIC});
    brn_body_add(&world, (BrnBodyDesc){brn_mesh_collider(&mesh.data), BRN_BODY_STATIC, .at = {100, 0, 0}});
    brn_raster_free(&land);
    brn_trimesh_free(&mesh);
    return world;
}

static void time_snapshot(BrnPhysics world, bool restores) {
    BrnSnapshot snapshot = {0};
    if (restores)
        brn_physics_capture(&snapshot, &world);
    TIMED(restores ? brn_physics_restore(&world, snapshot, (BrnAssetResolver){0})
                   : brn_physics_capture(&snapshot, &world));
    brn_snapshot_free(&snapshot);
    brn_physics_free(&world);
}

CASE(snapshot_capture, 1000, "bodies", LINEAR) { time_snapshot(crates(size), false); }
CASE(snapshot_restore, 1000, "bodies", N_LOG_N) { time_snapshot(crates(size), true); }
CASE(snapshot_capture_scenery, 16641, "vertices", LINEAR) { time_snapshot(scenery(size), false); }
CASE(snapshot_restore_scenery, 16641, "vertices", N_LOG_N) { time_snapshot(scenery(size), true); }
