/* Characters go up stairs, through crates, down lifts and over a turntable. The arrows and space take the red one. */
#include <burin/sketch.h>

#include <math.h>

enum { WALKERS = 7, LIFTS = 3, CREAM = 0xfff3e0, TEAL = 0x2a9d9a };

static const BrnDVec3 CORNERS[] = {{4, 0, 4}, {4, 0, -4}, {-4, 0, -4}, {-4, 0, 4}};
static const BrnDVec3 STARTS[] = {{4, 0, 3.6}, {4, 2, 0}, {3, 3, -4}, {-4, 3, -4}, {-4, 0, 4}, {0, 0.3, 4}, {-4, 2, 0}};
static BrnPhysics world;
static BrnBody walkers[WALKERS], lifts[LIFTS];
static int goals[WALKERS] = {1, 1, 2, 3, 0, 0, 3};
static bool playing;

static BrnBody add(BrnCollider shape, BrnMobility mobility, double x, double y, double z, uint32_t color) {
    return brn_body_add(&world, (BrnBodyDesc){shape, mobility, {x, y, z}, .mass = 3, .traits.color = brn_hex(color)});
}

void brn_setup(BrnSketch *s) {
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    add(brn_box_collider(60, 1, 60), BRN_BODY_STATIC, 0, -0.5, 0, 0xe9b8a0);
    for (int i = 1; i <= 10; i++)
        add(brn_box_collider(2.4, 0.3 * i, 0.54), BRN_BODY_STATIC, 4, 0.15 * i, 2.87 - 0.54 * i, CREAM);
    add(brn_box_collider(10.4, 0.4, 2.4), BRN_BODY_STATIC, 0, 2.8, -4, CREAM);
    for (int i = 0; i < 5; i++)
        add(brn_cylinder_collider(0.25, 2.6), BRN_BODY_STATIC, 2.3 * i - 4.6, 1.3, -3.3, CREAM);
    for (int i = 0; i < LIFTS; i++)
        lifts[i] = add(brn_box_collider(2.4, 4, 1.75), BRN_BODY_KINEMATIC, -4, 0.3 - 0.8 * i, 1.8 * i - 1.9, TEAL);
    BrnBody table = add(brn_cylinder_collider(2, 0.3), BRN_BODY_KINEMATIC, 0, 0.15, 4, TEAL);
    brn_body_set_velocity(&world, table, brn_xyz(0, 0, 0), brn_xyz(0, 1, 0));
    for (int i = 0; i < 12; i++)
        add(brn_box_collider(0.6, 0.6, 0.6), BRN_BODY_DYNAMIC, 0, (i < 6 ? 3.3 : 0.6) + 0.6 * (i % 3),
            i < 6 ? -4.35 + 0.7 * (i % 2) : 2.9 + 2.2 * (i % 2), i % 4 ? 0xf2b134 : 0xe8893a);
    for (int i = 0; i < WALKERS; i++) {
        BrnCharacterDesc desc = {STARTS[i], .height = 1.5, .radius = 0.33, .gait.acceleration = 14};
        desc.traits.color = i ? brn_oklch(brn_random(s, 0.35F, 0.55F), 0.11F, 0.72F) : brn_hex(0xe0392d);
        walkers[i] = brn_character_add(&world, desc);
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xe9c4ae));
    brn_camera(s, (BrnCamera){.eye = {11, 19, 27}, .target = {0.3, 1, 0}, .field_of_view = 0.42});
    int right = brn_down(s, BRN_KEY_RIGHT) - brn_down(s, BRN_KEY_LEFT);
    int down = brn_down(s, BRN_KEY_DOWN) - brn_down(s, BRN_KEY_UP);
    playing |= right || down;
    for (int i = 0; i < WALKERS; i++) {
        BrnCharacterState now = brn_character_state(&world, walkers[i]);
        double x = CORNERS[goals[i]].x - now.at.x, z = CORNERS[goals[i]].z - now.at.z;
        double pace = 2.4 / fmax(hypot(x, z), 0.1);
        goals[i] = (goals[i] + (hypot(x, z) < 0.7)) % 4;
        bool yours = playing && i == 0, stuck = hypot(now.stride.x, now.stride.z) < 0.5;
        brn_character_walk(&world, walkers[i],
                           yours ? brn_xyz(4 * right, 0, 4 * down) : brn_xyz(pace * x, 0, pace * z));
        if (yours ? brn_pressed(s, ' ') : stuck && (s->frame + 7 * i) % 30 == 29)
            brn_character_jump(&world, walkers[i], 1.1);
    }
    for (int i = 0; i < LIFTS; i++) {
        double y = 0.3 - 0.8 * i + 0.5 * brn_sin(1.5F * s->time) * (i % 2 ? -1 : 1);
        brn_body_move_to(&world, lifts[i], brn_xyz(-4, y, 1.8 * i - 1.9), brn_xyz(0, 0, 0));
    }
    brn_physics_update(s, &world);
    brn_light(s, brn_xyz(-0.5, 1, 0.7), brn_hex(0xe0d2bc), brn_hex(0x9a94ac));
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    brn_material(s, 0, 0.7F);
    brn_physics_draw(s, &world);
    brn_fill(s, brn_gray(1));
    for (int eye = 0; eye < 2 * WALKERS; eye++) {
        brn_reset_transform(s);
        brn_body_transform(s, &world, walkers[eye / 2]);
        brn_translate3(s, eye % 2 ? 0.12 : -0.12, 1.22, 0.26);
        brn_sphere(s, 0.09F);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
