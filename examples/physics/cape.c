/* A dancer glides and spins in a cape that her joints carry. Hold space to spin her faster. */
#include <burin/sketch.h>

enum { FEET, WAIST, NECK, JOINTS };
enum { COLUMNS = 56, ROWS = 22 };

static BrnPhysics world;
static BrnSkinJoint joints[JOINTS] = {{.parent = -1}, {.parent = FEET}, {.parent = WAIST}};
static BrnSkin skin = {.joints = joints, .joint_count = JOINTS};
static BrnBody cape, figure;
static double heading;

static void pose(float time) {
    static const double heights[JOINTS] = {0, 1, 1.5};
    BrnDVec3 at = {0.3 * brn_sin(1.1F * time), 0, 0.4 * brn_sin(2.2F * time)};
    for (int j = 0; j < JOINTS; j++)
        joints[j].world = (BrnMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {at.x, heights[j], at.z}};
    brn_skin_turn(&skin, FEET, brn_xyz(0, heading, 0));
    brn_skin_turn(&skin, WAIST, brn_xyz(-0.15 * brn_sin(2.2F * time), 0, 0.2 * brn_sin(1.1F * time)));
}

/* A wide cone, open at the front. */
static BrnVec3 cut(void *context, float u, float v) {
    float angle = BRN_TAU * (0.12F + 0.76F * u), radius = 0.11F + 0.14F * brn_smoothstep(0, 0.15F, v) + 0.75F * v;
    return (void)context, (BrnVec3){radius * brn_sin(angle), 1.5F - 0.95F * v, radius * brn_cos(angle)};
}

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    figure = brn_body_add(&world, (BrnBodyDesc){brn_capsule_collider(0.17, 0.6), BRN_BODY_KINEMATIC, .at.y = 0.8});
    pose(0);
    BrnTriMesh mesh = {0};
    brn_parametric_mesh(&mesh, (BrnParametricDesc){cut, .columns = COLUMNS, .rows = ROWS});
    static float sways[(COLUMNS + 1) * (ROWS + 1)];
    for (int i = 0; i < mesh.positions.count; i++) {
        float down = (1.5F - mesh.positions.items[i].y) / 0.95F;
        sways[i] = down < 0.1F ? 0 : 1.3F * (down - 0.1F);
        brn_trimesh_set_color(&mesh, i, brn_hex(down > 0.88F || down < 0.07F ? 0xf2b84b : 0xc4213a));
    }
    cape = brn_cloth_add(&world,
                         (BrnClothDesc){&mesh.data, .turn.y = 1.1, .fabric = {.bend = 0.035}, .mass = 2.5,
                                        .traits.friction = 0.05, .garment = {&skin, .sways = sways, .back_stop = 0.6}});
    brn_trimesh_free(&mesh);
}

void brn_draw(BrnSketch *s) {
    heading += s->dt * (brn_down(s, ' ') ? 9 : 4.4 * brn_sin(1.5F * s->time));
    pose(s->time);
    BrnDVec3 waist = joints[WAIST].world.translation;
    brn_body_move_to(&world, figure, brn_xyz(waist.x, 0.8, waist.z), brn_xyz(0, heading, 0));
    brn_cloth_follow(&world, cape, &skin);
    brn_physics_update(s, &world);

    brn_background(s, brn_hex(0x101c2c));
    brn_camera(s, (BrnCamera){.eye = {0, 2.5, 5}, .target = {-0.1, 0.85, 0}, .field_of_view = 0.6});
    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = -1.2F});
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP,
                          {-2, 6, 3},
                          .color = brn_hex(0xfff0dc),
                          .radius = 0.1F,
                          .cone = 0.33F,
                          .inner_cone = 0.24F,
                          .steady = true});
    brn_shadows(s, (BrnShadows){0});
    brn_fill(s, brn_hex(0x33566e));
    brn_material(s, 0, 0.6F);
    brn_plane(s, 2000, 2000);
    brn_fill(s, brn_gray(1));
    brn_body_draw(s, &world, cape);
    brn_fill(s, brn_hex(0xf3ead8));
    brn_rod(s, waist, joints[NECK].world.translation, 0.085F);
    brn_transform3(s, joints[NECK].world), brn_translate3(s, 0, 0.19, 0);
    brn_sphere(s, 0.14F);
    brn_reset_transform(s);
    brn_translate3(s, waist.x, 0.5, waist.z), brn_scale3(s, 1, -1, 1);
    brn_cone(s, 0.13F, 1);
}

void brn_cleanup(BrnSketch *s) { (void)s, brn_physics_free(&world); }
