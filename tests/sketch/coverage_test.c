/* How light is blended, how much of it an edge gets, and how it reaches a picture. */
#include "sketch/support/canvas.h"

static void half_white_over_black_reads_188(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_fill(s, brn_rgba(1, 1, 1, 0.5F));
    brn_circle(s, 100, 120, 70);
    brn_rect(s, 10, 10, 80, 30);
    const Levels *levels = read_levels();
    for (int y = 0; y < 50; y++)
        for (int x = 0; x < 100; x++) /* The rectangle lies on the pixels, so it has no soft edge. */
            assert_int_equal(levels->at[y][x][0], x >= 10 && x < 90 && y >= 10 && y < 40 ? 188 : 0);
    for (int x = 35; x < 165; x++)
        assert_int_equal(levels->at[120][x][1], 188);
}

static void every_eight_bit_colour_comes_out_exact(void **state) {
    (void)state;
    BrnSketch *s = fresh(brn_hex(0x14161c));
    for (uint32_t level = 0; level < 256; level++) {
        brn_fill(s, brn_hex(level << 16 | (255 - level) << 8));
        brn_rect(s, (float)(level % 128), level < 128 ? 0 : 10, 1, 10);
    }
    const Levels *levels = read_levels();
    for (int level = 0; level < 256; level++)
        assert_memory_equal(levels->at[level < 128 ? 5 : 15][level % 128], ((uint8_t[]){level, 255 - level, 0, 255}),
                            4);
    assert_memory_equal(levels->at[150][150], ((uint8_t[]){0x14, 0x16, 0x1c, 255}), 4);
}

static void a_disc_has_the_light_of_its_area(void **state) {
    (void)state;
    const float radii[] = {90, 31.7F, 8, 3.1F, 2.9F, 1, 0.3F};
    for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
        double area = M_PI * radii[i] * radii[i];
        brn_circle(fresh(BLACK), 100.3F, 99.6F, radii[i]);
        assert_near(total_light() / area, 1, 0.005);
        BrnSketch *s = fresh(BLACK);
        brn_translate(s, 100.2F, 100.9F);
        brn_rotate(s, 0.7F);
        brn_ellipse(s, 0, 0, radii[i], radii[i] / 3);
        assert_near(total_light() / (area / 3), 1, 0.01);
    }
}

static void a_black_dot_darkens_the_picture_by_its_area_at_any_offset(void **state) {
    (void)state;
    const float radii[] = {0.15F, 0.25F, 0.4F, 0.5F, 0.8F, 1, 1.5F, 2.5F, 3.2F, 6};
    for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
        BrnSketch *s = fresh(WHITE);
        brn_fill(s, BLACK);
        for (int row = 0; row < 10; row++)
            for (int column = 0; column < 10; column++)
                brn_circle(s, 10 + 20.1F * (float)column, 10 + 20.1F * (float)row, radii[i]);
        const Levels *levels = read_levels();
        double darkness[10][10] = {0}, area = M_PI * radii[i] * radii[i];
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                darkness[y / 20][x / 20] += 1 - levels->at[y][x][0] / 255.0;
        for (int dot = 0; dot < 100; dot++) /* The second term is the rounding of four pixels. */
            assert_near(darkness[dot / 10][dot % 10], area, 0.01 * area + 2.0 / 255);
    }
}

static void thin_outlines_and_lines_fade_by_their_width(void **state) {
    (void)state;
    const float widths[] = {0.05F, 0.4F, 1, 3};
    for (int i = 0; i < 4 * 4; i++) {
        BrnSketch *s = fresh(BLACK);
        brn_no_fill(s);
        brn_stroke(s, WHITE);
        brn_stroke_width(s, widths[i / 4]);
        const double lengths[] = {2 * M_PI * 70, 150, 150, 6 * 80};
        if (i % 4 == 0)
            brn_circle(s, 100.2F, 100, 70);
        else if (i % 4 == 1)
            brn_line(s, 20.3F, 30, 140.3F, 120);
        else if (i % 4 == 2)
            brn_polyline(s, (BrnVec2[]){{20.3F, 30}, {140.3F, 120}}, 2);
        else
            brn_ngon(s, 100, 100, 80, 6);
        assert_near(total_light() / widths[i / 4] / lengths[i % 4], 1, 0.01);
    }
}

static BrnVec2 jittered(const BrnSketch *s, int column, int row) {
    float x = (float)column, y = (float)row;
    return (BrnVec2){21.3F * x + 7 * brn_noise(s, x, y, 0), 21.3F * y + 7 * brn_noise(s, x, y, 9)};
}

static void draw_cell(BrnSketch *s, int kind, int column, int row) {
    BrnVec2 a = jittered(s, column, row), b = jittered(s, column + 1, row), c = jittered(s, column + 1, row + 1),
            d = jittered(s, column, row + 1);
    float x = (float)column, y = (float)row;
    BrnPath *path = brn_begin_path(s);
    switch (kind) {
    case 0:
        brn_rect(s, 17.37F * x, 17.125F * y, 17.37F, 17.125F);
        break;
    case 1:
        brn_triangle(s, a.x, a.y, b.x, b.y, c.x, c.y);
        brn_polygon(s, (BrnVec2[]){a, c, d}, 3);
        break;
    case 2:
        brn_ngon(s, 11 * sqrtf(3) * (x + 0.5F * (float)(row & 1)), 16.5F * y, 11, 6);
        break;
    case 3:
        brn_path_move(path, a.x, a.y);
        brn_path_quad(path, a.x + 10, a.y + 6, b.x, b.y);
        brn_path_line(path, c.x, c.y);
        brn_path_quad(path, d.x + 10, d.y + 6, d.x, d.y);
        brn_path(s, path);
        break;
    default:
        if (row == 0)
            brn_arc(s, 0.4F, 0.3F, 300, 300, BRN_TAU * x / 18, BRN_TAU * (x + 1) / 18, BRN_ARC_PIE);
    }
}

static void abutting_fills_show_no_seam(void **state) {
    (void)state;
    for (int i = 0; i < 5 * 4; i++) {
        float alpha = i % 2 ? 0.5F : 1;
        BrnSketch *s = fresh(BLACK);
        brn_fill(s, brn_rgba(1, 1, 1, alpha));
        brn_translate(s, 100, 100);
        brn_rotate(s, i / 2 % 2 ? 0.3F : 0);
        for (int row = -9; row < 9; row++)
            for (int column = -9; column < 9; column++)
                draw_cell(s, i / 4, column, row);
        Span span = light_within(read_light(), 0, 0, SIDE, SIDE);
        float slack = alpha == 1 ? 0.002F : 0.008F; /* At a half, a level and a third. */
        if (span.least < alpha - slack || span.most > alpha + slack)
            fail_msg("case %d: from %g to %g", i, span.least, span.most);
    }
}

static void a_fill_that_is_not_seamless_is_true_to_its_area(void **state) {
    (void)state;
    for (int seamless = 0; seamless < 2; seamless++) {
        BrnSketch *s = fresh(BLACK);
        brn_seamless(s, seamless);
        brn_rect(s, 20.5F, 20.5F, 10, 10);
        assert_near(total_light(), seamless ? 100 + 40.0 / 8 : 100, seamless ? 1 : 0.1);
    }
}

static void an_inside_stroke_hides_the_edge_of_its_fill(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_stroke(s, BLACK);
    brn_stroke_width(s, 4);
    brn_stroke_align(s, BRN_STROKE_INSIDE);
    brn_circle(s, 100, 100, 60);
    assert_near(light_within(read_light(), 157, 90, 165, 110).most, 0, 0.002);
}

static void frames_add_up_until_a_background(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_rect(s, 0, 0, 10, 10);
    assert_near(total_light(), 100, 0.1);
    brn_rect(next_frame(), 20, 0, 10, 10);
    brn_rect(next_frame(), 40, 0, 10, 10);
    assert_near(total_light(), 300, 0.1);
    brn_background(next_frame(), brn_rgba(0, 0, 0, 0.25F));
    assert_near(total_light(), 225, 0.5);
    brn_background(next_frame(), BLACK);
    assert_near(total_light(), 0, 0);
}

static void a_transparent_canvas_gives_straight_alpha(void **state) {
    (void)state;
    BrnSketch *s = fresh(brn_rgba(0, 0, 0, 0));
    brn_fill(s, brn_alpha(brn_hex(0x4080c0), 0.4F));
    brn_rect(s, 0, 0, 50, 50);
    const Levels *levels = read_levels();
    assert_memory_equal(levels->at[20][20], ((uint8_t[]){0x40, 0x80, 0xc0, 102}), 4);
    assert_memory_equal(levels->at[80][80], ((uint8_t[]){0, 0, 0, 0}), 4);
}

static void light_above_white_is_kept_until_it_is_tone_mapped(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_blend(s, BRN_BLEND_ADD);
    brn_rect(s, 0, 0, 50, 50);
    brn_fill(s, brn_brighten(WHITE, 3));
    brn_rect(s, 0, 0, 50, 50);
    assert_near(read_light()->at[9][9][0], 4, 0.02);
    assert_int_equal(read_levels()->at[9][9][0], 255);
    brn_tone_map(next_frame(), BRN_TONE_REINHARD, 0.25F);
    assert_near(read_levels()->at[9][9][0], 187.5, 0.5);
    brn_tone_map(next_frame(), BRN_TONE_FILMIC, 0.25F); /* The fit gives 0.673 for white. */
    assert_near(read_levels()->at[9][9][0], 214, 1);
}

static void a_shallow_gradient_is_dithered_and_keeps_its_mean(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnGradient gradient = brn_linear_gradient(0, 0, SIDE, 0, brn_hex(0x202020), brn_hex(0x242424));
    gradient.space = BRN_MIX_SRGB;
    brn_fill_gradient(s, gradient);
    brn_rect(s, 0, 0, SIDE, SIDE);
    const Levels *levels = read_levels();
    for (int x = 30; x < 170; x++) {
        double mean = 0;
        for (int y = 0; y < SIDE; y++)
            mean += levels->at[y][x][0] / (double)SIDE;
        assert_near(mean, 32 + 4 * (x + 0.5) / SIDE, 0.2); /* Rounding alone would be out by 0.5. */
    }
}

static void a_faint_background_fades_all_the_way(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    for (int frame = 0; frame < 450; frame++, s = next_frame()) {
        brn_background(s, brn_alpha(brn_hex(0xfff8e0), 0.015F));
        if (frame == 45) /* Still at its own rate. */
            assert_near(read_light()->at[9][9][0], 1 - pow(0.985, 46), 0.01);
    }
    assert_memory_equal(read_levels()->at[9][9], ((uint8_t[]){0xff, 0xf8, 0xe0, 255}), 4);
}

static void a_sample_between_two_fills_that_rounding_parts_is_painted(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_polygon(s, (BrnVec2[]){{0, 0}, {100.374F, 0}, {100.374F, 200}, {0, 200}}, 4);
    brn_polygon(s, (BrnVec2[]){{200, 0}, {100.376F, 0}, {100.376F, 200}, {200, 200}}, 4);
    assert_near(light_within(read_light(), 0, 0, SIDE, SIDE).least, 1, 0.002);
}

static void a_shallow_dark_edge_has_no_steps(void **state) {
    (void)state;
    BrnSketch *s = fresh(WHITE);
    brn_fill(s, BLACK);
    brn_triangle(s, 0, 100, 200, 101, 0, 200);
    const Levels *levels = read_levels();
    for (int x = 1; x < 195; x++) /* Four samples alone would step by up to 137. */
        assert_near(levels->at[100][x][0], levels->at[100][x - 1][0], 5);
}

RUN_TESTS(TEST(a_shallow_dark_edge_has_no_steps), TEST(a_sample_between_two_fills_that_rounding_parts_is_painted),
          TEST(a_faint_background_fades_all_the_way), TEST(half_white_over_black_reads_188),
          TEST(every_eight_bit_colour_comes_out_exact), TEST(a_disc_has_the_light_of_its_area),
          TEST(a_black_dot_darkens_the_picture_by_its_area_at_any_offset),
          TEST(thin_outlines_and_lines_fade_by_their_width), TEST(abutting_fills_show_no_seam),
          TEST(a_fill_that_is_not_seamless_is_true_to_its_area), TEST(an_inside_stroke_hides_the_edge_of_its_fill),
          TEST(frames_add_up_until_a_background), TEST(a_transparent_canvas_gives_straight_alpha),
          TEST(light_above_white_is_kept_until_it_is_tone_mapped),
          TEST(a_shallow_gradient_is_dithered_and_keeps_its_mean))
