/* Rings and balls, from slack to taut, tumble down a stair. Drag one, or hold space to let their air out. */
#include <burin/sketch.h>

enum { LANES = 4, TOYS = 2 * LANES, STEPS = 12 };

static BrnPhysics world;
static BrnBody toys[TOYS];
static const double PRESSURES[LANES] = {2.5, 35, 7, 20};

static void release(int toy, double step) {
    int lane = toy % LANES;
    static const uint32_t colors[LANES] = {0xff5a3c, 0xffc22e, 0x18b5a6, 0xff7fae};
    BrnTriMesh mesh = {0};
    if (lane % 2)
        brn_torus_mesh(&mesh, 0.42F, 0.22F, 28);
    else
        brn_sphere_mesh(&mesh, 0.55F, 28);
    for (int v = 0; v < mesh.positions.count; v++) {
        bool is_stripe = (int)(mesh.uvs.items[v].x * 28 + 0.5F) % 7 < 3;
        brn_trimesh_set_color(&mesh, v, brn_hex(is_stripe ? 0xfff6e8 : colors[(toy + toy / LANES) % LANES]));
    }
    toys[toy] = brn_cloth_add(&world, (BrnClothDesc){&mesh.data, .at = {1.5 * lane - 2.25, 1.3 - 0.5 * step, step},
                                                     .turn = {0, 0, 1.55}, .velocity = {0, 0, 1.8}, .mass = 4});
    brn_trimesh_free(&mesh);
}

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    for (int i = -12; i < STEPS; i++)
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(60, 4, 1),
                                           BRN_BODY_STATIC,
                                           {0, -2 - 0.5 * i, i},
                                           .traits.color = brn_hex(i % 2 ? 0x3550b8 : 0x3c5ac8)});
    for (int toy = 0; toy < TOYS; toy++)
        release(toy, (toy * 5 % TOYS) * 1.1 - 2);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x3550b8));
    brn_camera(s, (BrnCamera){.eye = {11, 5.5, 10.5}, .target = {0.3, 0, 1.3}, .field_of_view = 0.5});
    for (int toy = 0; toy < TOYS; toy++) {
        if (brn_body_state(&world, toys[toy]).at.z > 7.6)
            brn_body_remove(&world, toys[toy]), release(toy, -4.6);
        double pressure = brn_down(s, ' ') ? 0.3 : PRESSURES[toy % LANES];
        brn_cloth_set_fabric(&world, toys[toy], (BrnFabric){.stiffness = 0.85, .shear = 0.9, .pressure = pressure});
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = -0.4F});
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP, {-4, 7, 3}, .color = brn_hex(0xe8dcc8), .radius = 0.03F});
    brn_shadows(s, (BrnShadows){0});
    brn_fill(s, brn_gray(1));
    brn_material(s, 0, 0.3F);
    brn_physics_draw(s, &world);
}

void brn_cleanup(BrnSketch *s) { (void)s, brn_physics_free(&world); }
