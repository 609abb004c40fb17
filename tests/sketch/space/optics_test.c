/* Occlusion, reflections, buffers and the lens, against geometry and against many plain pictures. */
#include "sketch/support/set.h"

static Light wanted;

static void buffers_hold_depth_and_normals(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_camera(s, perspective());
    brn_show_buffer(s, BRN_SHOW_DEPTH);
    card(s, brn_xyz(0, 0, -20), 2, 2);
    assert_near(level_of(red_at(0, 0)), 255 * 0.75, 1);
    assert_true(red_at(1, 1) == 1);
    s = bare_set(BLACK);
    brn_show_buffer(s, BRN_SHOW_NORMALS);
    brn_sphere(s, 2);
    const float *normal = light_at(read_light(), 1.2, 0);
    assert_near(normal[0], 0.8, 0.01);
    assert_near(normal[2], 0.9, 0.01);
}

/* Two walls meet at a right angle along the y axis, so each hides half of the sky from the other. */
static void occlusion_darkens_a_corner_smoothly_and_no_open_surface(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_ambient(s, WHITE);
    brn_occlusion(s, 0.6F, 1);
    for (int side = -1; side <= 1; side += 2) {
        brn_push(s);
        brn_rotate3(s, brn_xyz(0, 1, 0), side * M_PI / 4);
        card(s, brn_xyz(0, 0, 0), 8, 8);
        brn_pop(s);
    }
    const Light *light = read_light();
    assert_near(light_at(light, 0.02, 0)[0], 0.5, 0.12);
    assert_near(light_within(light, 0, 0, 70, SIDE).least, 1, 0.005);
    Span along = light_within(light, 108, 40, 109, 160);
    assert_at_most(level_of(along.most) - level_of(along.least), 0.5);

    s = bare_set(BLACK);
    brn_light(s, brn_xyz(0, 0, 1), WHITE, BLACK);
    brn_occlusion(s, 0.6F, 1);
    wall(s);
    brn_box(s, 1, 1, 1);
    assert_near(red_at(0.53, 0), red_at(1.9, 0), 0.001);
}

/* The twin stands where the floor's picture of the block would. */
static const Light *block_on_floor(float reach, float roughness, bool has_twin) {
    BrnSketch *s = bare_set(BLACK);
    brn_camera(s, (BrnCamera){.eye = {0, 3, 10}, .field_of_view = 0.4});
    brn_reflections(s, reach);
    brn_material(s, 1, roughness);
    if (!has_twin)
        brn_plane(s, 20, 20);
    brn_unlit(s, true);
    card(s, brn_xyz(0, 0.5, 0), 1.5F, 1);
    if (has_twin)
        card(s, brn_xyz(0, -0.5, 0), 1.5F, 1);
    return read_light();
}

static void a_mirror_shows_the_twin_and_roughness_spreads_it(void **state) {
    (void)state;
    wanted = *block_on_floor(0, 0, true);
    assert_at_most(mean_difference(block_on_floor(8, 0, false), &wanted), 1.5);
    assert_near(red_at(0, -0.5), 1, 0.03);
    assert_true(light_at(block_on_floor(0.5F, 0, false), 0, -0.5)[0] == 0);
    const Light *rough = block_on_floor(8, 0.3F, false);
    assert_true(light_at(&wanted, 0.6, -0.5)[0] == 1 && light_at(rough, 0.6, -0.5)[0] < 0.85);
    assert_true(light_at(&wanted, 0.78, -0.5)[0] == 0 && light_at(rough, 0.78, -0.5)[0] > 0.05);
}

static void the_fast_tier_reflects_the_same_from_fewer_pixels(void **state) {
    (void)state;
    wanted = *block_on_floor(0, 0, true);
    BrnSpace *space = &brn_canvas(bare_set(BLACK))->space;
    space->given_quality = BRN_QUALITY_FAST;
    const Light *fast = block_on_floor(8, 0, false);
    space->given_quality = BRN_QUALITY_AUTOMATIC;
    assert_at_most(mean_difference(fast, &wanted), 1.5);
    assert_near(light_at(fast, 0, -0.5)[0], 1, 0.03);
}

static void still_life(BrnSketch *s) {
    brn_light(s, brn_xyz(-1, 2, 2), linear(0.6F), linear(0.15F));
    for (int i = 0; i < 5; i++) {
        brn_fill(s, brn_oklch(0.8F, 0.13F, 0.2F * (float)i));
        ball(s, brn_xyz(0.55 * i - 0.9, 0.4 * (i % 2), 3 - 1.8 * i), 0.45F);
    }
    brn_box(s, 0.06F, 4, 0.06F);
    card(s, brn_xyz(0, -2, -8), 9, 4);
}

static double root_mean_square(const Light *a, const Light *b) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE * 3; i++)
        sum += pow(a->at[i / 3 / SIDE][i / 3 % SIDE][i % 3] - b->at[i / 3 / SIDE][i / 3 % SIDE][i % 3], 2);
    return sqrt(sum / (SIDE * SIDE * 3));
}

static void the_lens_agrees_with_512_views(void **state) {
    (void)state;
    memset(&wanted, 0, sizeof wanted);
    for (int i = 0; i < 512; i++) {
        double aside = 0.4 * sqrt((i + 0.5) / 512), x = aside * cos(2.39996 * i), y = aside * sin(2.39996 * i);
        BrnSketch *s = bare_set(linear(0.05F));
        BrnCamera camera = perspective();
        camera.eye.x = camera.target.x = x, camera.eye.y = camera.target.y = y;
        camera.shift = (BrnVec2){(float)(50 * x), (float)(-50 * y)};
        brn_camera(s, camera);
        still_life(s);
        add_share(&wanted, read_light(), 1.0F / 512);
    }
    double errors[2];
    for (int live = 0; live < 2; live++) {
        BrnSketch *s = (live ? live_set : bare_set)(linear(0.05F));
        brn_camera(s, perspective());
        brn_lens(s, (BrnLens){.aperture = 0.4F});
        still_life(s);
        errors[live] = root_mean_square(read_light(), &wanted);
    }
    assert_at_most(errors[0], 0.005);
    assert_at_most(errors[1], 0.015);
}

/* It is 5 pixels across, and an aperture of 0.8 spreads it to a radius of 20. */
static const Light *far_lamp(BrnSketch *s, BrnLens lens, double x) {
    brn_camera(s, perspective());
    brn_lens(s, lens);
    brn_unlit(s, true);
    brn_fill(s, linear(50));
    ball(s, brn_xyz(2 * x, 0, -10), 0.1F);
    return read_light();
}

static void a_highlight_keeps_its_light_and_takes_the_shape_of_the_iris(void **state) {
    (void)state;
    double sharp = mean_light(far_lamp(bare_set(BLACK), (BrnLens){0}, 0), 0);
    for (int live = 0; live < 2; live++) {
        const Light *light = far_lamp((live ? live_set : bare_set)(BLACK), (BrnLens){.aperture = 0.8F}, 0);
        Span inside = light_within(light, 92, 92, 108, 108);
        assert_at_most(mean_light(light, 0) / sharp - 1, live ? 0.05 : 0.005);
        assert_at_most((inside.most - inside.least) / (inside.most + inside.least), live ? 0.05 : 0.02);
    }
    const Light *light = far_lamp(bare_set(BLACK), (BrnLens){.aperture = 0.8F, .blades = 4}, 0);
    assert_true(light_at(light, 0.42, 0)[0] > 4 * light_at(light, 0.3, 0.3)[0]);
    light = far_lamp(bare_set(BLACK), (BrnLens){.aperture = 0.8F, .cats_eye = 0.9F}, 1.5);
    assert_true(light_at(light, 1.5, 0.27)[0] > 4 * light_at(light, 1.81, 0)[0]);
}

static void no_tier_or_effect_changes_an_outline_or_2d_drawing(void **state) {
    (void)state;
    for (BrnQuality quality = BRN_QUALITY_FAST; quality <= BRN_QUALITY_FINE; quality++) {
        BrnSketch *s = bare_set(BLACK);
        brn_quality(s, quality);
        brn_unlit(s, true);
        brn_rounded_box(s, 2, 2, 2, 0.5F);
        ball(s, brn_xyz(1.5, 1.5, 0), 0.4F);
        if (quality == BRN_QUALITY_FAST)
            wanted = *read_light();
        assert_near(mean_difference(read_light(), &wanted), 0, 0.01);
    }
    BrnSketch *s = live_set(BLACK);
    brn_rect(s, 0, 0, 10, 10);
    brn_camera(s, perspective());
    brn_lens(s, (BrnLens){.aperture = 0.8F});
    brn_temporal(s, (BrnTemporal){.antialias = true, .upscale = 0.5F, .shutter = 1});
    ball(s, brn_xyz(0, 0, -10), 1);
    brn_rect(s, 95, 95, 10, 10);
    assert_near(total_light(), 200, 0.01);
}

RUN_TESTS(TEST(buffers_hold_depth_and_normals), TEST(occlusion_darkens_a_corner_smoothly_and_no_open_surface),
          TEST(a_mirror_shows_the_twin_and_roughness_spreads_it),
          TEST(the_fast_tier_reflects_the_same_from_fewer_pixels), TEST(the_lens_agrees_with_512_views),
          TEST(a_highlight_keeps_its_light_and_takes_the_shape_of_the_iris),
          TEST(no_tier_or_effect_changes_an_outline_or_2d_drawing))
