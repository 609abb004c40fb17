#include "sketch/support/canvas.h"

#include <math.h>

#define DEGREES (M_PI / 180)

static BrnPhysics world;

static void start(int rate) {
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){.rate = rate}));
    brn_ground_add(&world, 0);
}

static BrnBody block(BrnMobility mobility, BrnDVec3 at, BrnDVec3 size, double mass) {
    return brn_body_add(&world, (BrnBodyDesc){.collider = brn_box_collider(size.x, size.y, size.z),
                                              .mobility = mobility,
                                              .at = at,
                                              .mass = mass});
}

static BrnBody ledge(double from_x, double height) {
    return block(BRN_BODY_STATIC, brn_xyz(from_x + 10, height / 2, 0), brn_xyz(20, height, 20), 0);
}

/* It rises along x from x = 1. */
static void ramp(double angle) {
    brn_body_add(&world, (BrnBodyDesc){.collider = brn_placed_collider(brn_box_collider(20, 1, 20), brn_xyz(8, -0.5, 0),
                                                                       brn_xyz(0, 0, 0)),
                                       .mobility = BRN_BODY_STATIC,
                                       .at = {1, 0, 0},
                                       .angle = angle});
}

static BrnBody add(BrnDVec3 at, BrnGait gait) {
    BrnBody character = brn_character_add(&world, (BrnCharacterDesc){.at = at, .gait = gait});
    assert_true(brn_body_exists(&world, character));
    return character;
}

static BrnCharacterState after(BrnBody character, double seconds) {
    assert_true(brn_physics_step(&world, seconds));
    return brn_character_state(&world, character);
}

static BrnCharacterState walk(BrnBody character, double x, double z, double seconds) {
    assert_true(brn_character_walk(&world, character, brn_xyz(x, 0, z)));
    return after(character, seconds);
}

static void it_falls_lands_on_its_feet_and_walks_as_told(void **state) {
    (void)state;
    start(0);
    BrnBody hero = add(brn_xyz(0, 2, 0), (BrnGait){0});
    assert_false(brn_character_jump(&world, hero, 1));
    BrnCharacterState now = after(hero, 0.5);
    assert_int_equal(now.footing, BRN_FOOTING_AIR);
    assert_near(now.at.y, 2 - 9.8 / 8, 1e-6);
    now = after(hero, 0.25);
    assert_int_equal(now.footing, BRN_FOOTING_GROUND);
    assert_near(now.at.y, 0, 1e-3);
    assert_true(brn_bodies_touch(&world, hero, now.ground));
    now = walk(hero, 3, -4, 0.5);
    assert_near(now.at.x, 1.5, 1e-3);
    assert_near(now.stride.z, -4, 1e-3);
    assert_near(now.facing.x, 0.6, 1e-6);
    assert_true(brn_character_set_gait(&world, hero, (BrnGait){.acceleration = 10}));
    assert_near(walk(hero, 0, 0, 0.25).velocity.x, 1.5, 1e-3);
    assert_true(brn_character_face(&world, hero, brn_xyz(0, 5, -2)));
    assert_near(after(hero, 0.1).facing.z, -1, 1e-9);
    brn_body_place(&world, hero, brn_xyz(0, 3, 0), brn_xyz(0, 0, 0));
    assert_int_equal(brn_character_state(&world, hero).footing, BRN_FOOTING_AIR);
}

static void a_jump_is_as_high_at_any_rate(void **state) {
    (void)state;
    for (int rate = 30; rate <= 240; rate *= 8) {
        start(rate);
        BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
        assert_true(brn_character_jump(&world, hero, 1.225));
        assert_false(brn_character_jump(&world, hero, 1.225));
        assert_near(after(hero, 0.5).at.y, 1.225, 1e-3);
    }
    start(0);
    block(BRN_BODY_STATIC, brn_xyz(0, 2.5, 0), brn_xyz(4, 1, 4), 0);
    BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
    brn_character_launch(&world, hero, brn_xyz(0, 8, 0));
    assert_int_equal(after(hero, 0.3).footing, BRN_FOOTING_GROUND); /* The ceiling took its speed. */
}

static bool climbs(int rate, double step, double height, double speed, double sideways) {
    start(rate);
    ledge(0.4, height);
    BrnCharacterState now = walk(add(brn_xyz(0, 0, 0), (BrnGait){.step = step}), speed, sideways, 0.6 / speed);
    assert_int_equal(now.footing, BRN_FOOTING_GROUND);
    assert_near(now.at.y, now.at.x > 0.4 ? height : 0, 2e-3);
    return now.at.x > 0.4;
}

static void its_step_is_a_true_limit(void **state) {
    (void)state;
    for (int rate = 30; rate <= 240; rate *= 8) {
        assert_true(climbs(rate, 0, 0.39, 1, 0));
        assert_true(climbs(rate, 0, 0.39, 6, 6));
        assert_false(climbs(rate, 0, 0.41, 2, 0));
        assert_false(climbs(rate, 0, 0.41, 6, 6));
    }
    assert_true(climbs(0, 0.7, 0.6, 3, 0));
    assert_true(climbs(0, 0.1, 0.09, 3, 0));
    assert_false(climbs(0, 0.05, 0.08, 3, 0));
    assert_false(climbs(0, -1, 0.05, 3, 0));
}

static void it_keeps_to_stairs_and_falls_from_a_cliff(void **state) {
    (void)state;
    start(60);
    for (int i = 0; i < 6; i++)
        ledge(1 + 0.3 * i, 0.2 * (i + 1));
    BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){.grace = 0.1});
    for (int i = 0; i < 120; i++)
        assert_int_equal(walk(hero, i < 60 ? 3 : -3, 0, 1.0 / 60).footing, BRN_FOOTING_GROUND);
    assert_near(brn_character_state(&world, hero).at.x, 0, 0.1);
    for (int late = 0; late < 2; late++) {
        brn_body_place(&world, hero, brn_xyz(5, 1.2, 9.9), brn_xyz(0, 0, 0));
        BrnCharacterState now = walk(hero, 0, 3, 0.1);
        assert_int_equal(now.footing, BRN_FOOTING_AIR);
        assert_true(now.at.y > 1.2 - 0.03);
        after(hero, late * 0.1);
        assert_true(brn_character_jump(&world, hero, 1) == !late);
    }
}

static void its_slope_decides_between_climbing_and_sliding(void **state) {
    (void)state;
    for (int able = 0; able < 2; able++) {
        start(60);
        ramp(40 * DEGREES);
        BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){.slope = (able ? 42 : 38) * DEGREES});
        BrnCharacterState now = walk(hero, 3, 0, 1);
        assert_true(able ? now.at.y > 1.6 : now.at.y < 0.01);
        brn_body_place(&world, hero, brn_xyz(6, 5 * tan(40 * DEGREES) + 0.1, 0), brn_xyz(0, 0, 0));
        double before = walk(hero, 0, 0, 0.2).velocity.y;
        now = after(hero, 0.5);
        assert_int_equal(now.footing, able ? BRN_FOOTING_GROUND : BRN_FOOTING_STEEP);
        assert_near(now.ground_normal.y, cos(40 * DEGREES), 1e-3);
        assert_near(now.velocity.y - before, able ? 0 : -4.9 * pow(sin(40 * DEGREES), 2), 0.02);
        if (able)
            assert_near(now.at.x, 6, 1e-6);
        assert_true(brn_character_jump(&world, hero, 1) == able);
    }
}

static void it_slides_along_walls_and_never_passes_one(void **state) {
    (void)state;
    start(60);
    block(BRN_BODY_STATIC, brn_xyz(1, 2, 0), brn_xyz(0.02, 4, 20), 0);
    BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
    BrnCharacterState now = walk(hero, 3, 2, 0.5);
    assert_near(now.at.x, 0.69, 2e-3);
    assert_near(now.at.z, 1, 2e-3);
    assert_near(now.velocity.x, 0, 1e-3);
    assert_near(now.walk.x, 3, 0);
    assert_near(walk(hero, 500, 0, 1.0 / 60).at.x, 0.69, 2e-3);
}

static void platforms_carry_turn_and_shove_it(void **state) {
    (void)state;
    start(60);
    BrnBody deck = block(BRN_BODY_KINEMATIC, brn_xyz(0, 4.5, 0), brn_xyz(6, 1, 6), 0);
    BrnBody hero = add(brn_xyz(2, 5, 0), (BrnGait){0});
    brn_body_set_velocity(&world, deck, brn_xyz(1, 2, 0), brn_xyz(0, M_PI / 2, 0));
    BrnCharacterState now = after(hero, 1);
    assert_near(now.at.x, 1, 5e-3);
    assert_near(now.at.y, 7, 2e-3);
    assert_near(now.at.z, -2, 5e-3);
    assert_near(now.facing.x, 1, 1e-6);
    assert_near(hypot(now.stride.x, now.stride.y), 0, 0.05);
    brn_body_set_velocity(&world, deck, brn_xyz(3, -3, 0), brn_xyz(0, 0, 0));
    assert_near(after(hero, 0.5).at.y, 5.5, 2e-3);
    brn_body_set_velocity(&world, deck, brn_xyz(3, 0, 0), brn_xyz(0, 0, 0));
    after(hero, 0.1);
    brn_character_jump(&world, hero, 1);
    now = after(hero, 1.2);
    assert_true(brn_same_body(now.ground, deck));
    assert_near(now.at.x, brn_body_state(&world, deck).at.x, 0.06);
    brn_body_remove(&world, deck);
    assert_int_equal(after(hero, 0.1).footing, BRN_FOOTING_AIR);

    start(60);
    hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
    brn_body_set_velocity(&world, block(BRN_BODY_KINEMATIC, brn_xyz(-1, 1, 0), brn_xyz(1, 2, 4), 0), brn_xyz(4, 0, 0),
                          brn_xyz(0, 0, 0));
    assert_near(after(hero, 0.5).at.x, 1.8, 5e-3);
}

static double pushed(int rate, double mass, double strength) {
    start(rate);
    BrnBody crate = block(BRN_BODY_DYNAMIC, brn_xyz(1, 0.4, 0), brn_xyz(0.8, 0.8, 0.8), mass);
    walk(add(brn_xyz(0, 0, 0), (BrnGait){.strength = strength}), 2, 0, 1);
    return brn_body_state(&world, crate).at.x - 1;
}

static void it_pushes_with_its_strength_and_no_more(void **state) {
    (void)state;
    assert_near(pushed(30, 4, 0), 1.6, 0.15);
    assert_near(pushed(120, 4, 0), 1.6, 0.15);
    assert_near(pushed(120, 43, 0), 0, 5e-3);
    assert_near(pushed(60, 43, 300), (300.0 / 43 - 4.9) * 0.85 * 0.85 / 2, 0.08);
    assert_near(pushed(60, 4, -1), 0, 5e-3);
}

static void it_steps_onto_a_low_crate_only_if_that_is_stuck(void **state) {
    (void)state;
    for (int stuck = 0; stuck < 2; stuck++) {
        start(60);
        BrnBody crate = block(BRN_BODY_DYNAMIC, brn_xyz(1.5, 0.15, 0), brn_xyz(1, 0.3, 1), 4);
        ledge(stuck ? 2.01 : 9, 2);
        BrnCharacterState now = walk(add(brn_xyz(0, 0, 0), (BrnGait){0}), 2, 0, 1.5);
        assert_true(brn_same_body(now.ground, crate) == stuck);
        assert_near(now.at.y, stuck ? 0.3 : 0, 0.02);
    }
}

static double between(uint32_t *seed, double low, double high) {
    *seed = *seed * 1664525 + 1013904223;
    return low + (high - low) * (*seed >> 8) / (1 << 24);
}

static void among_any_rubble_it_stays_outside_and_never_leaps(void **state) {
    (void)state;
    for (uint32_t scene = 1; scene <= 6; scene++) {
        uint32_t seed = scene * 7919;
        start(60);
        for (int i = 0; i < 30; i++) {
            double x = between(&seed, -4, 4), y = between(&seed, -0.5, 2.5), z = between(&seed, -4, 4);
            double size = between(&seed, 0.2, 0.8), tilt = between(&seed, -2, 2);
            BrnCollider shapes[] = {brn_box_collider(3 * size, size, 1), brn_sphere_collider(size),
                                    brn_cylinder_collider(size, 1)};
            brn_body_add(&world, (BrnBodyDesc){.collider = shapes[i % 3],
                                               .mobility = BRN_BODY_STATIC,
                                               .at = {x, i < 20 ? y / 5 : y, z},
                                               .turn = {tilt, x, z}});
        }
        BrnBody hero = add(brn_xyz(0, 4, 0), (BrnGait){0});
        BrnBodies met = {0};
        BrnDVec3 last = {0, 4, 0};
        double gone = 0;
        for (int i = 0; i < 600; i++) {
            if (i % 30 == 0) {
                double x = between(&seed, -4, 4) - last.x, z = between(&seed, -4, 4) - last.z;
                brn_character_walk(&world, hero, brn_xyz(4 * x / hypot(x, z), 0, 4 * z / hypot(x, z)));
                if (i % 120 == 0)
                    brn_character_jump(&world, hero, 1);
            }
            BrnDVec3 at = after(hero, 1.0 / 60).at;
            assert_true(brn_physics_overlaps(&met, &world,
                                             (BrnQuery){.from = {at.x, at.y + 0.9, at.z},
                                                        .collider = brn_capsule_collider(0.297, 1.2),
                                                        .ignored = &hero,
                                                        .ignored_count = 1}));
            assert_int_equal(met.count, 0);
            assert_near(hypot(at.x - last.x, at.z - last.z), 0, 0.2);
            assert_near(at.y - last.y, 0, 0.42);
            gone += hypot(at.x - last.x, at.z - last.z);
            last = at;
        }
        assert_true(gone > 5);
        brn_bodies_free(&met);
    }
}

static void it_has_weight_and_can_be_knocked(void **state) {
    (void)state;
    /* A slab that could lift 70 kg stays level under that, and sinks under more. */
    for (int heavy = 0; heavy < 2; heavy++) {
        start(60);
        BrnBody slab = brn_body_add(
            &world,
            (BrnBodyDesc){.collider = brn_box_collider(2, 1, 2), .at = {0, 9.5, 0}, .mass = 70, .traits.lift = 2});
        after(add(brn_xyz(0, 10, 0), (BrnGait){.mass = heavy ? 210 : 70}), 1);
        assert_near(brn_body_state(&world, slab).velocity.y, heavy ? -4.9 : 0, 0.1);
    }
    start(0);
    BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
    BrnBody ball = brn_body_add(&world, (BrnBodyDesc){.collider = brn_sphere_collider(0.5),
                                                      .at = {-1, 1, 0},
                                                      .velocity = {10, 0, 0},
                                                      .mass = 630,
                                                      .traits.lift = 1});
    assert_near(after(hero, 0.05).velocity.x, 9, 0.4);
    assert_near(brn_body_state(&world, ball).velocity.x, 9, 0.4);
}

static void it_meets_characters_groups_and_sensors(void **state) {
    (void)state;
    for (int ghost = 0; ghost < 2; ghost++) {
        start(60);
        brn_character_add(&world, (BrnCharacterDesc){.at = {2, 0, 0}, .traits.group = "others"});
        brn_groups_collide(&world, "others", "heroes", !ghost);
        BrnBody gate = brn_body_add(
            &world, (BrnBodyDesc){.collider = brn_box_collider(0.4, 2, 2), .at = {1, 1, 0}, .sensor = true});
        BrnBody hero = brn_character_add(&world, (BrnCharacterDesc){.traits.group = "heroes"});
        walk(hero, 3, 0, 0.35);
        assert_true(brn_bodies_touch(&world, hero, gate));
        assert_near(after(hero, 0.65).at.x, ghost ? 3 : 1.41, 0.01);
    }
}

static void it_crosses_triangles_smoothly(void **state) {
    (void)state;
    enum { SIDE_COUNT = 17 };
    float values[SIDE_COUNT * SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT * SIDE_COUNT; i++)
        values[i] = (float)(i % SIDE_COUNT) / (SIDE_COUNT - 1);
    BrnRaster heights = {.values = values, .width = SIDE_COUNT, .height = SIDE_COUNT};
    assert_true(brn_physics_start(&world, (BrnPhysicsDesc){.rate = 60}));
    brn_body_add(&world,
                 (BrnBodyDesc){.collider = brn_heights_collider(&heights, 8, 2, 8), .mobility = BRN_BODY_STATIC});
    BrnBody hero = add(brn_xyz(-3, 1, -1), (BrnGait){0});
    after(hero, 0.8);
    for (int i = 0; i < 60; i++) {
        double way = i < 40 ? 1 : -1;
        BrnCharacterState now = walk(hero, 4 * way, way, 1.0 / 60);
        assert_int_equal(now.footing, BRN_FOOTING_GROUND);
        assert_near(now.velocity.x, 4 * way, 0.02);
        assert_near(now.velocity.y, way, 0.02);
    }
}

static void a_flat_world_has_them_too(void **state) {
    (void)state;
    for (int tall = 0; tall < 2; tall++) {
        assert_true(brn_physics_start(&world, (BrnPhysicsDesc){.flat = true, .rate = 60}));
        brn_ground_add(&world, 1000);
        brn_body_add(&world, (BrnBodyDesc){.collider = brn_rect_collider(400, tall ? 82 : 78),
                                           .mobility = BRN_BODY_STATIC,
                                           .at = {400, 1000, 0}});
        BrnBody hero = add(brn_xy(0, 1000), (BrnGait){0});
        BrnCharacterState now = walk(hero, 300, 0, 1);
        assert_near(now.at.x, tall ? 170 : 300, tall ? 0.2 : 5);
        assert_near(now.at.y, tall ? 1000 : 961, 0.2);
        assert_true(brn_character_jump(&world, hero, 122.5));
        now = walk(hero, -100, 0, 0.5);
        assert_near(now.at.y, (tall ? 1000 : 961) - 122.5, 0.2);
        assert_near(now.facing.x, -1, 0);
        assert_near(now.at.z + brn_body_state(&world, hero).angle, 0, 0);
    }
}

static void it_repeats_and_is_restored_exactly(void **state) {
    (void)state;
    BrnSnapshot snapshot = {0};
    BrnDVec3 ends[3];
    BrnBody hero = {0};
    for (int run = 0; run < 3; run++) {
        if (run < 2) {
            start(60);
            ledge(1, 0.3);
            hero = add(brn_xyz(0, 0, 0), (BrnGait){.acceleration = 4});
            brn_character_jump(&world, hero, 0.4);
            walk(hero, 3, 1, 0.2);
            assert_true(brn_physics_capture(&snapshot, &world));
        } else {
            assert_true(brn_physics_restore(&world, snapshot, (BrnAssetResolver){0}));
        }
        ends[run] = after(hero, 1).at;
        assert_memory_equal(&ends[run], &ends[0], sizeof ends[0]);
    }
    assert_near(ends[0].y, 0.3, 1e-3);
    brn_snapshot_free(&snapshot);
}

static void refused(bool passed, const char *words) {
    assert_false(passed);
    assert_non_null(strstr(brn_problem()->message, words));
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    start(0);
    const struct {
        BrnCharacterDesc desc;
        const char *words;
    } cases[] = {{{.height = NAN}, "brn_character_add: height"},
                 {{.radius = 1}, "radius"},
                 {{.at.x = INFINITY}, "at"},
                 {{.facing.y = 1}, "facing"},
                 {{.gait.slope = 2}, "gait.slope"},
                 {{.gait.mass = -1}, "gait.mass"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refused(brn_character_add(&world, cases[i].desc).generation, cases[i].words);
    BrnBody hero = add(brn_xyz(0, 0, 0), (BrnGait){0});
    refused(brn_character_walk(&world, hero, brn_xyz(NAN, 0, 0)), "velocity");
    refused(brn_character_launch(&world, hero, brn_xyz(1e9, 0, 0)), "velocity");
    refused(brn_character_jump(&world, hero, -1), "height");
    refused(brn_character_set_gait(&world, hero, (BrnGait){.step = NAN}), "gait.step");
    refused(brn_character_jump(&world, ledge(5, 1), 1), "not a character");
    brn_body_remove(&world, hero);
    refused(brn_character_state(&world, hero).footing, "stale");
    brn_physics_free(&world);
    refused(brn_character_jump(NULL, hero, 1), "brn_character_jump");
}

RUN_TESTS(TEST(it_falls_lands_on_its_feet_and_walks_as_told), TEST(a_jump_is_as_high_at_any_rate),
          TEST(its_step_is_a_true_limit), TEST(it_keeps_to_stairs_and_falls_from_a_cliff),
          TEST(its_slope_decides_between_climbing_and_sliding), TEST(it_slides_along_walls_and_never_passes_one),
          TEST(platforms_carry_turn_and_shove_it), TEST(it_pushes_with_its_strength_and_no_more),
          TEST(it_steps_onto_a_low_crate_only_if_that_is_stuck),
          TEST(among_any_rubble_it_stays_outside_and_never_leaps), TEST(it_has_weight_and_can_be_knocked),
          TEST(it_meets_characters_groups_and_sensors), TEST(it_crosses_triangles_smoothly),
          TEST(a_flat_world_has_them_too), TEST(it_repeats_and_is_restored_exactly), TEST(bad_arguments_are_named))
