/* Layers, feedback, the frame's post, fields, and how long each image lasts. */
#include "sketch/support/images.h"
#include "sketch/support/sampler.h"

#include "host/offscreen.h"

static BrnSketch *s;
#define assert_reported(text) assert_non_null(strstr(take_reports(), text))

static void a_layer_holds_what_the_canvas_would(void **state) {
    (void)state;
    static Light direct;
    s = fresh(brn_hex(0x304050));
    BrnImage image = sampler_image(s);
    draw_sampler(s, image);
    direct = *read_light();
    assert_int_equal(shared_offscreen()->stage.renderer.effects.pipelines.count, 0);

    s = clear_frame();
    brn_translate(s, 50, 0);
    brn_begin_layer(s, (BrnLayer){0});
    brn_begin_layer(s, (BrnLayer){0});
    brn_background(s, brn_hex(0x304050));
    draw_sampler(s, image);
    brn_blend(s, BRN_BLEND_ERASE);
    brn_show(s, brn_end_layer(s));
    BrnImage layer = brn_end_layer(s);
    brn_translate(s, -50, 0);
    assert_near(largest_difference(&direct, light_of(s, layer)), 0, 0.002);
}

static void a_layer_has_its_own_size_and_is_smooth_when_small(void **state) {
    (void)state;
    s = fresh(BLACK);
    brn_begin_layer(s, (BrnLayer){40, 20, 0.5F});
    brn_rect(s, 0, 0, s->width / 2, s->height);
    brn_show(s, brn_end_layer(s));
    assert_true(s->width == SIDE);
    assert_near(total_light(), 400, 25);
    s = fresh(BLACK);
    brn_image(s, brn_fx_checkers(s, .size = 1, .first = BLACK, .second = WHITE), 0, 0, 23, 23);
    Span span = light_within(read_light(), 2, 2, 20, 20);
    assert_true(span.least > 0.48F && span.most < 0.52F);
}

static void feedback_moves_without_blurring_or_growing(void **state) {
    (void)state;
    uint32_t pooled = 0;
    for (int frame = 0; frame <= 100; frame++) {
        s = fresh(BLACK);
        brn_begin_layer(s, (BrnLayer){.width = 150.4F, .height = 77.7F});
        brn_translate(s, 1, 0);
        brn_show(s, brn_recall(s, "trail"));
        if (!frame)
            brn_rect(s, 9, 60, 2, 2);
        brn_show(s, brn_remember(s, "trail", brn_end_layer(s)));
        pooled = frame == 30 ? shared_offscreen()->stage.renderer.graph.pool.count : pooled;
    }
    assert_true(shared_offscreen()->stage.renderer.graph.pool.count <= pooled + 4);
    assert_near(read_light()->at[60][110][0], 1, 0.15);
}

static void an_image_lasts_a_frame_unless_it_is_kept(void **state) {
    (void)state;
    s = clear_frame();
    BrnImage lost = flat(s, WHITE), kept = brn_image_keep(s, brn_fx_invert(s, lost));
    brn_image_get(s, kept, 0, 0);
    assert_reported("only on the GPU");
    assert_color(MADE(kept), 9, 9, 0x000000);
    brn_show(s, lost);
    assert_reported("earlier frame");
    brn_image_free(s, kept);
    brn_fx_blur(s, kept);
    assert_reported("brn_fx_blur");
}

static void the_post_is_shown_and_leaves_the_canvas(void **state) {
    (void)state;
    s = fresh(BLACK);
    brn_post(s, brn_fx_invert(s, brn_frame_image(s)));
    brn_rect(s, 0, 0, 10, 10);
    const Light *light = read_light();
    assert_true(light->at[5][5][0] < 0.001F && light->at[50][50][0] > 0.999F);
    s = next_frame();
    brn_show(s, brn_fx_blur(s, brn_frame_image(s)));
    assert_reported("only for brn_post");
    assert_color(read_light(), 50, 50, 0x000000);
}

static void mistakes_are_reported(void **state) {
    (void)state;
    s = clear_frame();
    brn_fx_blur(s, flat(s, WHITE), .radius = NAN);
    assert_reported("radius is NaN");
    BrnImage deep = flat(s, WHITE);
    for (int i = 0; i < 257; i++)
        deep = brn_fx_invert(s, deep);
    assert_reported("more than 256");
    for (int i = 0; i < 9; i++)
        brn_begin_layer(s, (BrnLayer){0});
    brn_begin_field(s, (BrnField){0});
    read_light();
    assert_reported("no brn_end_layer");
    assert_true(s->width == SIDE);
}

static double area_of(BrnField field, void (*way)(BrnSketch *s, float amount), float amount, float x) {
    s = fresh(BLACK);
    brn_translate(s, 100, 100);
    brn_begin_field(s, field);
    brn_rect(s, x - 10, -10, 20, 20);
    if (way) {
        way(s, amount);
        brn_polygon(s, (BrnVec2[]){{x, -10}, {x + 20, -10}, {x + 20, 10}, {x, 10}}, 4);
    }
    brn_end_field(s);
    return total_light();
}

static void fields_have_their_areas(void **state) {
    (void)state;
    assert_near(area_of((BrnField){0}, brn_field_add, 0, 0), 600, 2);
    assert_near(area_of((BrnField){0}, brn_field_carve, 0, 0), 200, 2);
    assert_near(area_of((BrnField){0}, brn_field_intersect, 0, 0), 200, 2);
    assert_near(area_of((BrnField){0}, brn_field_morph, 1, 0), 400, 2);
    assert_true(area_of((BrnField){0}, brn_field_add, 8, 0) > 630);
    assert_near(area_of((BrnField){.grow = 10}, NULL, 0, 0), 1200 + 100 * M_PI, 3);
    assert_near(area_of((BrnField){.stretch = {30, 0}}, NULL, 0, 0), 1000, 2);
    assert_near(area_of((BrnField){.mirror_x = true}, NULL, 0, 40), 800, 2);
    assert_near(area_of((BrnField){.folds = 5}, NULL, 0, 60), 2000, 5);
    assert_near(area_of((BrnField){.columns = 4, .rows = 3, .spacing = {40, 40}}, NULL, 0, 0), 4800, 2);

    s = fresh(BLACK);
    brn_begin_field(s, (BrnField){0});
    brn_ellipse(s, 60, 60, 50, 20);
    brn_translate(s, 130, 150);
    brn_scale(s, 3, 2);
    brn_begin_field(s, (BrnField){0});
    brn_circle(s, 0, 0, 10);
    brn_end_field(s);
    brn_end_field(s);
    assert_near(total_light(), M_PI * 1600, 6);
}

static void colours_melt_and_the_stroke_goes_round_the_whole(void **state) {
    (void)state;
    s = fresh(BLACK);
    brn_stroke(s, brn_hex(0x00ff00));
    brn_stroke_width(s, 4);
    brn_begin_field(s, (BrnField){0});
    brn_field_add(s, 30);
    brn_fill(s, brn_hex(0xff0000));
    brn_circle(s, 70.5F, 100, 30);
    brn_fill(s, brn_hex(0x0000ff));
    brn_circle(s, 130.5F, 100, 30);
    brn_end_field(s);
    const Light *light = read_light();
    assert_color(light, 100, 100, 0xbc00bc);
    assert_color(light, 60, 100, 0xff0000);
    assert_color(light, 40, 100, 0x00ff00);
}

/* Across the neck, the distance of the melted field rises only half as fast as a true one. */
static void the_stroke_keeps_its_width_where_shapes_melt(void **state) {
    (void)state;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        s = fresh(BLACK);
        brn_fill(s, BLACK);
        brn_stroke(s, WHITE);
        brn_stroke_width(s, 3);
        brn_translate(s, 100.5F, 100);
        brn_begin_field(s, (BrnField){0});
        brn_circle(s, 45, 0, 40);
        brn_field_add(s, 50);
        brn_translate(s, -145, 0); /* The other disc is the copy, across this origin, of one that is out of sight. */
        brn_rotate(s, BRN_PI);
        brn_begin_field(s, (BrnField){.mirror_x = mirrored, .folds = mirrored ? 1 : 2});
        brn_circle(s, 100, 0, 40);
        brn_end_field(s);
        brn_end_field(s);
        const Light *light = read_light();
        double width = 0;
        for (int y = 0; y < 100; y++)
            width += light->at[y][100][0];
        assert_near(width, 3, 0.3);
    }
}

RUN_TESTS(TEST(a_layer_holds_what_the_canvas_would), TEST(a_layer_has_its_own_size_and_is_smooth_when_small),
          TEST(feedback_moves_without_blurring_or_growing), TEST(an_image_lasts_a_frame_unless_it_is_kept),
          TEST(the_post_is_shown_and_leaves_the_canvas), TEST(mistakes_are_reported), TEST(fields_have_their_areas),
          TEST(colours_melt_and_the_stroke_goes_round_the_whole), TEST(the_stroke_keeps_its_width_where_shapes_melt))
