/* Crates, moored buoys and a raft of hinged logs ride a swell. Drag one under, or hold space for a gale. */
#include <burin/sketch.h>

enum { CELLS = 128 };

static BrnPhysics world;
static BrnWaterId sea;
static BrnTriMesh surface;

static void add_buoy(double x, double z, BrnColor color) {
    BrnCollider parts[] = {brn_sphere_collider(0.42),
                           brn_placed_collider(brn_cone_collider(0.3, 1.1), brn_xyz(0, 0.75, 0), brn_xyz(0, 0, 0)),
                           brn_placed_collider(brn_sphere_collider(0.12), brn_xyz(0, 1.35, 0), brn_xyz(0, 0, 0))};
    BrnBody buoy = brn_body_add(&world, (BrnBodyDesc){brn_compound_collider(parts, 3), .at = {x, 0, z}, .density = 0.38,
                                                      .ballast = {0, -0.5, 0}, .traits.color = color});
    brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROPE, buoy, .at = {x, -0.4, z}, .base_at = {x, -4, z}, .length = 4});
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    sea = brn_water_add(&world,
                        (BrnWaterDesc){.swell = 0.45, .wavelength = 7.5, .heading = -0.9, .current = {-0.1, 0, -0.13}});
    BrnBody previous = {0};
    for (int i = 0; i < 9; i++) {
        double x = -1.9 + 0.38 * i;
        BrnBody log =
            brn_body_add(&world, (BrnBodyDesc){brn_cylinder_collider(0.18, brn_random(s, 2.5F, 2.9F)), .at = {x, 0, 0},
                                               .turn = {BRN_PI / 2, 0, 0}, .density = 0.3,
                                               .traits.color = brn_oklch(brn_random(s, 0.55F, 0.68F), 0.08F, 0.17F)});
        if (i)
            brn_joint_add(&world, (BrnJointDesc){.body = log,
                                                 .base = previous,
                                                 .at = {x - 0.19, 0, 0},
                                                 .limit = {.low = -0.08, .high = 0.08}});
        previous = log;
    }
    for (int i = 0; i < 16; i++) {
        float side = brn_random(s, 0.5F, 0.8F), turn = 2.4F * (float)i, out = i ? 2.6F + 0.2F * (float)i : 0;
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(1.3 * side, 0.8 * side, side), .turn = {0, turn, 0},
                                           .at = {out * brn_cos(turn) - 0.4, 0.8 + 0.3 * i, out * brn_sin(turn) - 0.2},
                                           .density = 0.25, .traits.color = brn_hex(i % 3 ? 0xf2e2c0 : 0xf0b03c)});
    }
    add_buoy(2.6, 1.6, brn_hex(0xe03a26));
    add_buoy(-2.2, -4.6, brn_hex(0xe03a26));
    add_buoy(-2.3, 2.9, brn_hex(0xe03a26));
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xbcd6e0));
    brn_camera(s, (BrnCamera){.eye = {6.5, 6.6, 11.5}, .target = {-0.4, -0.2, 0.1}, .field_of_view = 0.62});
    BrnWaterDesc water = brn_water_desc(&world, sea);
    water.swell += ((brn_down(s, ' ') ? 0.9 : 0.45) - water.swell) * 0.02;
    brn_water_set(&world, sea, water);
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_sky(s, (BrnSky){.toward_sun = {-0.35, 0.7, 0.75}, .ground = brn_hex(0x9cc8d8)});
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    brn_no_stroke(s);
    brn_material(s, 0, 0.6F);
    brn_physics_draw(s, &world);

    brn_water_mesh(&surface, &world, sea, (BrnWaterPatch){{-30, 0, -32}, {10, 0, 9}, .cells = CELLS});
    static float heights[(CELLS + 1) * (CELLS + 1)];
    for (int i = 0; i < surface.positions.count; i++)
        heights[i] = surface.positions.items[i].y;
    BrnColor shades[] = {brn_hex(0x0a3c66), brn_hex(0x075a74), brn_hex(0x14968f)};
    brn_trimesh_paint(&surface, heights, surface.positions.count, -0.45F, 0.45F, shades, 3);
    BrnMesh mesh = brn_mesh_create(s, &surface.data);
    brn_material(s, 0, 0.12F);
    brn_fill(s, brn_gray(1));
    brn_mesh(s, mesh);
    brn_mesh_free(s, mesh);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
    brn_trimesh_free(&surface);
}
