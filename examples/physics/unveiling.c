/* Satin settles over a still life, and is drawn off by a corner. Drag it yourself, or press space to drop it again. */
#include <burin/sketch.h>

enum { CELLS = 48, CORNER = CELLS };

static BrnPhysics world;
static BrnTriMesh square;
static BrnBody sheet;
static float dropped_at;

static void drop(const BrnSketch *s) {
    if (brn_body_exists(&world, sheet))
        brn_body_remove(&world, sheet);
    sheet = brn_cloth_add(&world, (BrnClothDesc){&square.data, .at = {-0.15, 2.05, -0.1}, .turn = {0, 0.35, 0},
                                                 .fabric = {.shear = 0.1, .bend = 0.035}, .mass = 4, .thickness = 0.03,
                                                 .traits = {.color = brn_hex(0xb3172f)}});
    dropped_at = s->time;
}

static void stand(BrnCollider collider, BrnDVec3 at, double turn, uint32_t color) {
    brn_body_add(&world, (BrnBodyDesc){collider, BRN_BODY_STATIC, at, {0, turn, 0}, .traits.color = brn_hex(color)});
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    stand(brn_box_collider(0.7, 0.9, 0.7), brn_xyz(-0.45, 0.45, -0.25), 0.5, 0xe9e0d0);
    stand(brn_sphere_collider(0.3), brn_xyz(-0.45, 1.2, -0.25), 0, 0xe0a63c);
    stand(brn_box_collider(0.6, 0.6, 0.6), brn_xyz(0.45, 0.3, 0.1), -0.3, 0x2f6f73);
    brn_plane_mesh(&square, 2.7F, 2.7F, CELLS, CELLS);
    drop(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x17141a));
    brn_camera(s, (BrnCamera){.eye = {0.9, 2.1, 4.6}, .target = {-0.05, 0.9, 0}, .field_of_view = 0.56});
    if (brn_pressed(s, ' ') || s->time > dropped_at + 7)
        drop(s);
    float pulled = s->time - dropped_at - 2.1F;
    if (pulled > 0) {
        BrnDVec3 at = brn_soft_particle(&world, sheet, CORNER).at;
        double step = s->dt * 2.2 * brn_smoothstep(0, 0.6F, pulled);
        brn_soft_move_pin(&world, sheet, CORNER, brn_xyz(at.x + 0.1 * step, at.y + 0.6 * step, at.z - 0.05 * step));
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = -1});
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP,
                          {-3, 5, 3},
                          {0, 0.5, 0},
                          brn_brighten(brn_hex(0xfff0dc), 1.6F),
                          .radius = 0.15F,
                          .cone = 0.45F,
                          .inner_cone = 0.15F,
                          .steady = true});
    brn_shadows(s, (BrnShadows){0});
    brn_air(s, (BrnAir){.fog = 0.05F});
    brn_material(s, 0.15F, 0.42F);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_hex(0x3a343c));
    brn_material(s, 0, 0.9F);
    brn_plane(s, 200, 200);
}

void brn_cleanup(BrnSketch *s) { (void)s, brn_physics_free(&world), brn_trimesh_free(&square); }
