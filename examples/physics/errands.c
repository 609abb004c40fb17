/* Characters go up stairs, through crates, over lifts and across a turntable. The arrows and space take the red one. */
#include <burin/sketch.h>

#include <math.h>

enum { WALKERS = 7, LIFTS = 3 };

static const BrnDVec3 CORNERS[] = {{4, 0, 4}, {4, 0, -4}, {-4, 0, -4}, {-4, 0, 4}};
static BrnPhysics world;
static BrnBody walkers[WALKERS], lifts[LIFTS];
static int goals[WALKERS] = {1, 1, 2, 3, 0, 0, 3};
static bool playing;

static BrnBody add(BrnCollider collider, BrnMobility mobility, BrnDVec3 at, uint32_t color) {
    return brn_body_add(&world, (BrnBodyDesc){collider, mobility, at, .density = 0.015, .traits.color = brn_hex(color)});
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    for (int i = 1; i <= 10; i++)
        add(brn_box_collider(2.4, 0.3 * i, 0.54), BRN_BODY_STATIC, brn_xyz(4, 0.15 * i, 2.87 - 0.54 * i), 0xfff3e0);
    add(brn_box_collider(10.4, 0.4, 2.4), BRN_BODY_STATIC, brn_xyz(0, 2.8, -4), 0xfff3e0);
    for (int i = 0; i < 5; i++)
        add(brn_cylinder_collider(0.25, 2.6), BRN_BODY_STATIC, brn_xyz(2.3 * i - 4.6, 1.3, -3.3), 0xfff3e0);
    for (int i = 0; i < LIFTS; i++)
        lifts[i] = add(brn_box_collider(2.4, 4, 1.75), BRN_BODY_KINEMATIC, brn_xyz(-4, 0.3 - 0.8 * i, 1.8 * i - 1.9), 0x2a9d9a);
    BrnBody table = add(brn_cylinder_collider(2, 0.3), BRN_BODY_KINEMATIC, brn_xyz(0, 0.15, 4), 0x2a9d9a);
    brn_body_set_velocity(&world, table, brn_xyz(0, 0, 0), brn_xyz(0, 1, 0));
    for (int i = 0; i < 12; i++) {
        int layer = i / 2 % 3;
        BrnDVec3 at = i < 6 ? brn_xyz(0.5, 3.3 + 0.6 * layer, -4.35 + 0.7 * (i % 2))
                            : brn_xyz(0, 0.6 + 0.6 * layer, 2.9 + 2.2 * (i % 2));
        add(brn_box_collider(0.6, 0.6, 0.6), BRN_BODY_DYNAMIC, at, i % 3 ? 0xf2b134 : 0xe8893a);
    }
    const BrnDVec3 starts[] = {{4, 0, 3.6}, {4, 2, 0}, {3, 3, -4}, {-4, 3, -4}, {-4, 0, 4}, {0, 0.3, 4}, {-4, 2, 0}};
    for (int i = 0; i < WALKERS; i++) {
        BrnColor color = i ? brn_oklch(brn_random(s, 0.35F, 0.55F), 0.11F, 0.72F) : brn_hex(0xe0392d);
        walkers[i] = brn_character_add(&world, (BrnCharacterDesc){starts[i], .height = 1.5, .radius = 0.33,
                                                                  .gait = {.acceleration = 14}, .traits.color = color});
    }
}

static void run_errand(const BrnSketch *s, int i) {
    BrnCharacterState now = brn_character_state(&world, walkers[i]);
    double x = CORNERS[goals[i]].x - now.at.x, z = CORNERS[goals[i]].z - now.at.z, far = sqrt(x * x + z * z);
    goals[i] = (goals[i] + (far < 0.7)) % 4;
    BrnDVec3 walk = {2.4 * x / fmax(far, 0.1), 0, 2.4 * z / fmax(far, 0.1)};
    bool jumps = hypot(now.stride.x, now.stride.z) < 0.5 && (s->frame + 7 * i) % 30 == 29;
    if (playing && i == 0) {
        int right = brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT);
        int down = brn_down(s, BRN_KEY_DOWN) - brn_down(s, BRN_KEY_UP);
        walk = brn_xyz(4 * right, 0, 4 * down), jumps = brn_pressed(s, ' ');
    }
    brn_character_walk(&world, walkers[i], walk);
    if (jumps)
        brn_character_jump(&world, walkers[i], 1.1);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xe9c4ae));
    brn_camera(s, (BrnCamera){.eye = {11, 19, 27}, .target = {0.3, 1, 0}, .field_of_view = 0.42});
    for (int key = BRN_KEY_LEFT; key <= BRN_KEY_DOWN; key++)
        playing |= brn_down(s, key);
    for (int i = 0; i < WALKERS; i++)
        run_errand(s, i);
    for (int i = 0; i < LIFTS; i++) {
        double y = 0.3 - 0.8 * i + 0.5 * brn_sin(1.5F * s->time) * (i % 2 ? -1 : 1);
        brn_body_move_to(&world, lifts[i], brn_xyz(-4, y, 1.8 * i - 1.9), brn_xyz(0, 0, 0));
    }
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_light(s, brn_xyz(-0.5, 1, 0.7), brn_hex(0xe0d2bc), brn_hex(0x9a94ac));
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    brn_material(s, 0, 0.7F);
    brn_fill(s, brn_hex(0xe9b8a0));
    brn_plane(s, 60, 60);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_gray(1));
    for (int i = 0; i < 2 * WALKERS; i++) {
        brn_reset_transform(s);
        brn_body_transform(s, &world, walkers[i / 2]);
        brn_translate3(s, i % 2 ? 0.12 : -0.12, 1.22, 0.26);
        brn_sphere(s, 0.09F);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
