/* Each pendulum makes one more swing in a minute than the one before, so waves form and dissolve. Drag a bob. */
#include <burin/sketch.h>

enum { BOBS = 24 };
static BrnPhysics world;
static BrnJoint threads[BOBS];

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    for (int i = 0; i < BOBS; i++) {
        double period = 60.0 / (26 + i), length = 9.8 * period * period / (BRN_TAU * BRN_TAU), angle = 0.45;
        BrnDVec3 top = {0, length + 0.13, 0.13 * (11.5 - i)};
        BrnDVec3 at = {length * sin(angle), top.y - length * cos(angle), top.z};
        BrnColor color = brn_oklch(0.76F, 0.15F, 0.22F - 0.55F * (float)i / BOBS);
        BrnBody bob = brn_body_add(&world, (BrnBodyDesc){brn_sphere_collider(0.06), .at = at, .traits.color = color});
        threads[i] = brn_joint_add(&world, (BrnJointDesc){BRN_JOINT_ROPE, .body = bob, .at = at, .base_at = top});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x12151f));
    brn_camera(s, (BrnCamera){.eye = {0.55, 2.5, 3.6}, .target = {0.02, 0.42, 0.72}, .field_of_view = 0.58});
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = -0.8F});
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP, .place = {-0.8, 5, 1}, .color = brn_brighten(brn_hex(0xffeedd), 60),
                          .cone = 0.5F, .inner_cone = 0.1F, .radius = 0.1F});
    brn_shadows(s, (BrnShadows){0});
    brn_fill(s, brn_hex(0x27324a));
    brn_material(s, 0, 0.9F);
    brn_plane(s, 40, 40);
    brn_material(s, 0.2F, 0.2F);
    brn_physics_draw(s, &world);

    brn_fill(s, brn_hex(0xe0b873));
    brn_material(s, 1, 0.3F);
    BrnDVec3 before = brn_joint_state(&world, threads[0]).base_at;
    for (int i = 0; i < BOBS; i++) {
        BrnJointState thread = brn_joint_state(&world, threads[i]);
        brn_stroke(s, brn_hex(0xb9a583));
        brn_stroke_width(s, 1.3F);
        brn_line3(s, thread.base_at, thread.at);
        brn_stroke_width(s, 5);
        brn_line3(s, before, thread.base_at);
        brn_no_stroke(s);
        before = thread.base_at;
        brn_push(s);
        brn_translate3(s, before.x, before.y, before.z);
        brn_sphere(s, 0.018F);
        brn_pop(s);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
