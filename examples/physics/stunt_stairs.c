/* Ragdolls tumble down stairs: the coral ones limp, the teal ones with muscles that keep running. Drag them. */
#include <burin/sketch.h>

enum { STEPS = 16, FIGURES = 8, FRAMES_APART = 36 };

static const BrnLimbRange KNEES_AND_ELBOWS[] = {{"LeftShin", .hinge = {1, 0, 0}, .high = 2.4},
                                                {"RightShin", .hinge = {1, 0, 0}, .high = 2.4},
                                                {"LeftForearm", .hinge = {-0.6, -0.8, 0}, .high = 2.4},
                                                {"RightForearm", .hinge = {-0.6, 0.8, 0}, .high = 2.4},
                                                {"Spine", .swing = 0.4, .twist = 0.3},
                                                {"Chest", .swing = 0.4, .twist = 0.3}};
static BrnPhysics world;
static BrnRagdollId figures[FIGURES];

void brn_setup(BrnSketch *s) {
    (void)s;
    brn_physics_start(&world, (BrnPhysicsDesc){0});
    brn_ground_add(&world, 0);
    for (int i = 1; i <= STEPS; i++)
        brn_body_add(&world, (BrnBodyDesc){brn_box_collider(40, 0.3, 8), BRN_BODY_STATIC, .traits.friction = 0.3,
                                           .at = {0, 0.3 * i - 0.15, -4 - 0.36 * i}});
}

static void throw_figure(BrnSketch *s, BrnSceneId scene, int i) {
    if (figures[i].generation)
        brn_ragdoll_remove(&world, figures[i]);
    brn_push(s);
    brn_translate3(s, (i % 2 ? 1.0 : -1.0) * brn_random(s, 0.4F, 2), 0.3 * STEPS + 0.1, -0.36 * STEPS);
    brn_rotate3(s, brn_xyz(1, brn_random(s, -2, 2), brn_random(s, -1, 1)), 0.7);
    BrnRagdollDesc figure = {.swing = 1.3,
                             .ranges = KNEES_AND_ELBOWS,
                             .range_count = 6,
                             .velocity = {0, 0, 1.7},
                             .muscles.mode = i % 2 ? BRN_RAGDOLL_POWERED : BRN_RAGDOLL_LIMP,
                             .traits.friction = 0.4};
    figures[i] = brn_scene_ragdoll(s, scene, &world, figure);
    brn_pop(s);
}

static void stride(BrnSketch *s, BrnSceneId scene, float phase) {
    const char *joints[] = {"LeftThigh", "RightThigh", "LeftArm", "RightArm", "LeftShin", "RightShin"};
    float swing = brn_sin(phase), lift = brn_cos(phase);
    float angles[] = {swing - 0.2F, -swing - 0.2F, -swing, swing, 0.8F - 0.7F * lift, 0.8F + 0.7F * lift};
    for (int i = 0; i < 6; i++)
        brn_scene_turn(s, scene, brn_scene_find(s, scene, joints[i]), brn_xyz(1, 0, 0), 0.8 * angles[i]);
}

void brn_draw(BrnSketch *s) {
    BrnSceneId scene = brn_scene_load(s, "stuntman.usda");
    brn_background(s, brn_hex(0xa9c6cc));
    brn_camera(s, (BrnCamera){.eye = {6.5, 7.2, 10}, .target = {0.2, 2, -1.7}, .field_of_view = 0.61});
    if (s->frame % FRAMES_APART == 0)
        throw_figure(s, scene, s->frame / FRAMES_APART % FIGURES);
    stride(s, scene, 7 * s->time);
    for (int i = 1; i < FIGURES && figures[i].generation; i += 2)
        brn_scene_lead_ragdoll(s, scene, &world, figures[i]);
    brn_physics_grab(s, &world);
    brn_physics_update(s, &world);

    brn_light(s, brn_xyz(0.6, 1, 0.55), brn_hex(0xfff0d8), brn_hex(0x8f94ac));
    brn_shadows(s, (BrnShadows){.softness = 0.25F});
    brn_no_stroke(s);
    brn_material(s, 0, 0.9F);
    brn_fill(s, brn_hex(0xece2d2));
    brn_plane(s, 40, 26);
    brn_physics_draw(s, &world);
    brn_material(s, 0, 0.35F);
    for (int i = 0; i < FIGURES && figures[i].generation; i++) {
        brn_fill(s, brn_hex(i % 2 ? 0x147d8a : 0xe4553c));
        brn_scene_from_ragdoll(s, scene, &world, figures[i]);
        brn_scene_styled(s, scene);
    }
}

void brn_cleanup(BrnSketch *s) {
    (void)s;
    brn_physics_free(&world);
}
