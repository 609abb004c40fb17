/* Three thousand stalks in gusts, each a rod that is clamped in the ground. The mouse turns the wind. */
#include <burin/sketch.h>

#include <math.h>

enum { PLOTS = 4, STALKS = 750, POINTS = 7 };

static BrnPhysics world;
static BrnBody plots[PLOTS];
static BrnMesh ear;

void brn_setup(BrnSketch *s) {
    static BrnDVec3 points[STALKS][POINTS];
    const uint32_t colors[PLOTS] = {0xd9a441, 0xe8c66a, 0xb98a35, 0x9c9a45};
    BrnTriMesh ball = {0};
    brn_sphere_mesh(&ball, 1, 6);
    ear = brn_mesh_create(s, &ball.data);
    brn_trimesh_free(&ball);
    brn_physics_start(&world, (BrnPhysicsDesc){.rate = 60});
    for (int plot = 0; plot < PLOTS; plot++) {
        for (int i = 0; i < STALKS; i++) {
            double out = 2.6 * sqrtf(brn_random(s, 0, 1)), height = brn_random(s, 0.75F, 1.1F);
            float around = brn_random(s, 0, BRN_TAU);
            double x = out * brn_cos(around), z = out * brn_sin(around);
            double lean_x = brn_random(s, -0.1F, 0.1F), lean_z = brn_random(s, -0.1F, 0.1F);
            for (int k = 0; k < POINTS; k++) {
                double up = k / (POINTS - 1.0);
                points[i][k] = brn_xyz(x + lean_x * up * up, height * up, z + lean_z * up * up);
            }
        }
        plots[plot] = brn_rope_add(&world, (BrnRopeDesc){.points = *points,
                                                         .count = POINTS,
                                                         .strands = STALKS,
                                                         .start.clamped = true,
                                                         .radius = 0.008,
                                                         .tip_radius = 0.004,
                                                         .density = 0.3,
                                                         .bend = 0.46 + 0.01 * plot,
                                                         .gusts = 1,
                                                         .quick = true,
                                                         .traits.color = brn_hex(colors[plot])});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x1d2b3a));
    brn_camera(s, (BrnCamera){.eye = {1.2, 6.4, 7.6}, .target = {0.15, 0.3, 0.15}, .field_of_view = 0.64});
    brn_light(s, brn_xyz(-1, 0.8, 0.6), brn_brighten(brn_hex(0xffefd2), 1.25F), brn_hex(0x8c8888));
    brn_shadows(s, (BrnShadows){.softness = 0.2F});
    float heading = brn_down(s, BRN_MOUSE_LEFT) ? BRN_TAU * s->mouse.x / s->width : 0.5F;
    world.desc.wind = brn_xyz(5 * brn_cos(heading), 0, -5 * brn_sin(heading));
    brn_physics_update(s, &world);
    brn_material(s, 0, 0.7F);
    brn_physics_draw(s, &world);

    /* An ear rides on the last segment of each stalk. */
    for (int plot = 0; plot < PLOTS; plot++)
        for (int i = 0; i < STALKS; i++) {
            brn_push(s);
            brn_fill(
                s, brn_oklch(0.93F - 0.05F * (float)plot, 0.09F + 0.018F * (float)plot, 0.26F - 0.022F * (float)plot));
            brn_transform3(s, brn_rope_segment(&world, plots[plot], (i + 1) * (POINTS - 1) - 1).frame);
            brn_translate3(s, 0, 0.07, 0);
            brn_scale3(s, 0.018, 0.085, 0.011);
            brn_mesh(s, ear);
            brn_pop(s);
        }
    brn_fill(s, brn_hex(0x4a3324));
    brn_translate3(s, 0, -0.15, 0);
    brn_cylinder(s, 2.75F, 0.3F);
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
