#include "physics/cases.h"

#include <math.h>

/* A square of about that many particles, each two centimetres from the next. Gives how many are on a side. */
static int square(BrnTriMesh *mesh, int particles) {
    int side = (int)lround(sqrt(particles));
    brn_plane_mesh(mesh, 0.02F * (float)side, 0.02F * (float)side, side - 1, side - 1);
    return side;
}

static void finish(BrnPhysics *world, BrnTriMesh *mesh) { brn_physics_free(world), brn_trimesh_free(mesh); }

static BrnBody add_flag(BrnPhysics *world, BrnTriMesh *mesh, int particles) {
    brn_physics_start(world, (BrnPhysicsDesc){.wind = {6, 0, 1}});
    int side = square(mesh, particles);
    BrnBody flag = brn_cloth_add(world, (BrnClothDesc){&mesh->data, .turn = {M_PI / 2, 0, 0}});
    for (int row = 0; row < side; row++)
        brn_soft_pin(world, flag, row * side);
    brn_physics_step(world, 0.25);
    return flag;
}

CASE(cloth_flag, 1000, "particles", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    add_flag(&world, &mesh, size);
    time_frames(&world, 30);
    finish(&world, &mesh);
}

CASE(cloth_draped, 1000, "particles", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    double width = 0.02 * square(&mesh, size);
    brn_ground_add(&world, -width / 3);
    brn_body_add(&world, (BrnBodyDesc){brn_box_collider(width / 2, width / 2, width / 2), BRN_BODY_STATIC,
                                       .at = {0, -width / 4, 0}});
    brn_cloth_add(&world, (BrnClothDesc){&mesh.data, .at = {0, 0.02, 0}});
    brn_physics_step(&world, 0.4);
    time_frames(&world, 30);
    finish(&world, &mesh);
}

CASE(cloth_balloon, 1000, "particles", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    float radius = (float)sqrt(size / 4000.0);
    brn_sphere_mesh(&mesh, radius, (int)lround(sqrt(2.0 * size)));
    brn_cloth_add(&world, (BrnClothDesc){&mesh.data, .at = {0, radius + 0.1, 0}, .fabric = {.pressure = 20}});
    time_frames(&world, 30);
    finish(&world, &mesh);
}

CASE(cloth_garment, 1000, "particles", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    square(&mesh, size);
    BrnMatrix still = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};
    BrnSkinJoint joints[2] = {{.parent = -1, .world = still}, {.parent = 0, .world = still}};
    joints[1].world.translation.x = 0.2;
    BrnSkin skin = {.joints = joints, .joint_count = 2};
    brn_skin_bind(&skin);
    BrnBody cape =
        brn_cloth_add(&world, (BrnClothDesc){&mesh.data, .garment = {&skin, .sway = 0.1, .back_stop = 0.02}});
    for (int frame = 0; frame < 30; frame++) {
        brn_skin_turn(&skin, 0, brn_xyz(0, 0.03, 0.01));
        TIMED(brn_cloth_follow(&world, cape, &skin) && brn_physics_step(&world, 1.0 / 60));
    }
    average_over(30);
    finish(&world, &mesh);
}

CASE(cloth_add, 1000, "particles", N_LOG_N) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    square(&mesh, size);
    TIMED(brn_cloth_add(&world, (BrnClothDesc){.mesh = &mesh.data}).generation);
    finish(&world, &mesh);
}

CASE(cloth_mesh, 1000, "particles", LINEAR) {
    BrnPhysics world = {0};
    BrnTriMesh mesh = {0};
    BrnBody flag = add_flag(&world, &mesh, size);
    TIMED(brn_cloth_mesh(&mesh, &world, flag));
    finish(&world, &mesh);
}
