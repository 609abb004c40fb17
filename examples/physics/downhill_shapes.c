/* Every kind of solid tumbles down a height field, and starts again from the top. Drag one, or drag the land to look.
 */
#include <burin/sketch.h>

enum { SIDE = 128, KINDS = 9, COUNT = 8 * KINDS };

static BrnPhysics world;
static BrnBody bodies[COUNT];
static BrnOrbit orbit = {.pose = {.target = {0, 5, 0}, .distance = 23, .yaw = 0.2, .pitch = 0.42},
                         .field_of_view = 0.7};

static double land_at(const BrnSketch *s, float x, float z) {
    return 5 - 0.5F * z + 0.012F * x * x + 0.5F * brn_noise(s, x / 3, z / 3, 0) +
           0.08F * brn_sin(2.5F * z + brn_sin(x));
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnRaster land = {0};
    brn_raster_create(&land, SIDE, SIDE);
    for (int row = 0; land.values && row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            land.values[row * SIDE + column] = (float)land_at(s, brn_map((float)column, 0, SIDE - 1, -20, 20),
                                                              brn_map((float)row, 0, SIDE - 1, -20, 20));
    brn_body_add(&world, (BrnBodyDesc){.collider = brn_heights_collider(&land, 40, 1, 40),
                                       .mobility = BRN_BODY_STATIC,
                                       .traits = {.friction = 0.35, .color = brn_hex(0xd9a984)}});
    BrnTriMesh gem = {0}, ring = {0};
    brn_icosphere_mesh(&gem, 0.55F, 0), brn_torus_mesh(&ring, 0.42F, 0.17F, 20);
    BrnCollider rod = brn_capsule_collider(0.13, 1);
    BrnCollider jack[] = {rod, brn_placed_collider(rod, brn_xyz(0, 0, 0), brn_xyz(BRN_TAU / 4, 0, 0)),
                          brn_placed_collider(rod, brn_xyz(0, 0, 0), brn_xyz(0, 0, BRN_TAU / 4))};
    BrnCollider kinds[KINDS] = {brn_box_collider(0.75, 0.75, 0.75), brn_sphere_collider(0.48),
                                brn_capsule_collider(0.3, 0.6),     brn_cylinder_collider(0.48, 0.45),
                                brn_cone_collider(0.45, 1),         brn_tapered_capsule_collider(0.42, 0.2, 0.55),
                                brn_hull_collider(&gem.data),       brn_mesh_collider(&ring.data),
                                brn_compound_collider(jack, 3)};
    for (int i = 0; i < COUNT; i++) {
        int row = i / 7;
        float x = 2.1F * (float)(i % 7 - 3), z = 2.2F * (float)row - 18;
        BrnColor color = brn_hex((uint32_t[]){0xd8432e, 0x17708c, 0xf2b02c, 0x22304f, 0xfaf4e8}[i % 5]);
        bodies[i] = brn_body_add(&world, (BrnBodyDesc){.collider = kinds[i % KINDS],
                                                       .at = brn_xyz(x, land_at(s, x, z) + brn_random(s, 1, 3), z),
                                                       .turn = brn_xyz(i, 2 * i, 1),
                                                       .traits = {.friction = 0.35, .bounce = 0.3, .color = color}});
    }
    brn_raster_free(&land), brn_trimesh_free(&gem), brn_trimesh_free(&ring);
    brn_light(s, brn_xyz(-2, 2.6, 0.9), brn_hex(0xffeccf), brn_hex(0x8f9fc4));
    brn_shadows(s, (BrnShadows){.softness = 0.2F});
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xc6d6de));
    brn_camera(s, brn_orbit_camera(&orbit));
    orbit.ignores_input = brn_physics_grab(s, &world).generation != 0;
    brn_orbit(s, &orbit);
    brn_physics_update(s, &world);
    for (int i = 0; i < COUNT; i++)
        if (brn_body_state(&world, bodies[i]).at.z > 12) {
            brn_body_place(&world, bodies[i], brn_xyz(brn_random(s, -8, 8), 15, -14), brn_xyz(i, 1, 0));
            brn_body_set_velocity(&world, bodies[i], brn_xyz(0, -1, 2), brn_xyz(4, 0, 0));
        }
    brn_material(s, 0, 0.6F);
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
