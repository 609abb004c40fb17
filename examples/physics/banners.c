/* Printed flags in gusts. Hold space for a gale, and drag a flag by its fly. */
#include <burin/sketch.h>

enum { FLAGS = 3, WIDE = 384, HIGH = 256 };

static BrnPhysics world;
static BrnBody flags[FLAGS];
static BrnImage prints[FLAGS];
static const BrnDVec3 TOPS[FLAGS] = {{-1.65, 5.3, 0.3}, {-0.75, 8.3, -1.4}, {0.75, 6.1, -2.6}};

/* A disc, chevrons or waves, in two inks. */
static BrnImage print(BrnSketch *s, int design, BrnColor ground, BrnColor ink) {
    static uint8_t pixels[HIGH][WIDE][4];
    for (int row = 0; row < HIGH; row++)
        for (int column = 0; column < WIDE; column++) {
            float x = (float)column / HIGH, y = (float)row / HIGH - 0.5F;
            float inside = design == 0   ? 0.3F - sqrtf((x - 0.7F) * (x - 0.7F) + y * y)
                           : design == 1 ? brn_sin(13 * (x + fabsf(y))) / 18
                                         : brn_sin(22 * y + brn_sin(10 * x)) / 24;
            BrnColor color = brn_mix(ground, ink, brn_smoothstep(-0.004F, 0.004F, inside));
            for (int i = 0; i < 4; i++)
                pixels[row][column][i] = (uint8_t)(255 * brn_clamp((float[]){color.r, color.g, color.b, 1}[i], 0, 1));
        }
    return brn_image_create(s, WIDE, HIGH, pixels[0][0]);
}

void brn_setup(BrnSketch *s) {
    static const uint32_t inks[FLAGS][2] = {{0xd8382a, 0xfff1d6}, {0xffb81c, 0x1d2440}, {0xfff1d6, 0x0f7f86}};
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    BrnTriMesh mesh = {0};
    brn_plane_mesh(&mesh, 2.4F, 1.6F, 36, 24);
    for (int i = 0; i < FLAGS; i++) {
        BrnDVec3 top = TOPS[i];
        prints[i] = print(s, i, brn_hex(inks[i][0]), brn_hex(inks[i][1]));
        flags[i] = brn_cloth_add(&world, (BrnClothDesc){&mesh.data, .at = {top.x + 1.24, top.y - 0.9, top.z},
                                                        .turn = {BRN_PI / 2, 0, 0},
                                                        .fabric = {.shear = 0.15, .bend = 0.035}, .mass = 0.7});
        brn_cloth_pin_box(&world, flags[i], brn_xyz(top.x, 0, top.z), brn_xyz(top.x + 0.05, top.y, top.z));
    }
    brn_trimesh_free(&mesh);
}

void brn_draw(BrnSketch *s) {
    double gust = (brn_down(s, ' ') ? 20 : 7) + 2.5 * brn_sin(1.3F * s->time + 2.5F);
    world.desc.wind = brn_xyz(gust, 0.6, 2.5 * brn_sin(0.7F * s->time));
    brn_background(s, brn_hex(0x8fb8dd));
    brn_camera(s, (BrnCamera){.eye = {0.6, 1.6, 7.4}, .target = {0.35, 5.2, -0.5}, .field_of_view = 0.62});
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);
    brn_sky(s, (BrnSky){.toward_sun = {-0.8, 0.55, 0.5}, .clouds = 0.2F, .drift = 0.02F * s->time});
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    for (int i = 0; i < FLAGS; i++) {
        brn_push(s);
        brn_fill(s, brn_gray(1));
        brn_material(s, 0, 0.7F);
        brn_finish(s, (BrnFinish){.translucency = 0.2F});
        brn_texture(s, BRN_MAP_COLOR, prints[i]);
        brn_body_draw(s, &world, flags[i]);
        brn_pop(s);
        brn_push(s);
        brn_fill(s, brn_hex(0xf3ede0));
        brn_translate3(s, TOPS[i].x, TOPS[i].y / 2, TOPS[i].z);
        brn_cylinder(s, 0.035F, (float)TOPS[i].y);
        brn_translate3(s, 0, TOPS[i].y / 2 + 0.05, 0);
        brn_fill(s, brn_hex(0xf2c14e));
        brn_material(s, 1, 0.25F);
        brn_sphere(s, 0.08F);
        brn_pop(s);
    }
}

void brn_cleanup(BrnSketch *s) { (void)s, brn_physics_free(&world); }
