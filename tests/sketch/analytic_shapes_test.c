/* Each shape against its area by formula, and its analytic stroke against the one made from its outline. */
#include "sketch/support/canvas.h"

static double segment_area(double radius, double half_chord) {
    double angle = asin(half_chord / radius);
    return radius * radius * (angle - sin(angle) * cos(angle));
}

static double lens_area(double length, double width) {
    return 2 * segment_area((length * length + width * width) / (4 * width), length / 2);
}

/* Below: a half circle of radius 3. Above: arcs about (+-c, 0) that meet a tip of radius 1.6 whose centre is 3.4 up. */
static double egg_area(void) {
    double side = (9 + 3.4 * 3.4 - 1.6 * 1.6) / (2 * 1.4), angle = atan2(3.4, side - 3);
    return M_PI * 4.5 + side * side * angle - (side - 3) * 3.4 + 1.6 * 1.6 * (M_PI / 2 - angle);
}

enum { SHAPES = 29 };

/* About the origin, within 70 of it. Returns its area. */
static double draw_shape(BrnSketch *s, int which) {
    const double lobe = 120 / (2 + M_SQRT2), arm = (60 - 15) * M_SQRT2 - 15;
    // clang-format off
    switch (which) {
    case 0: brn_circle(s, 0, 0, 60); return M_PI * 3600;
    case 1: brn_ellipse(s, 0, 0, 65, 35); return M_PI * 65 * 35;
    case 2: brn_rect(s, 50, 40, -100, -80); return 8000;
    case 3: brn_rounded_rect(s, -50, -40, 100, 80, 20); return 8000 - (4 - M_PI) * 400;
    case 4: brn_oriented_box(s, -40, -30, 40, 30, 44); return 4400;
    case 5: brn_arc(s, 0, 0, 60, 50, 1, 5.5F, BRN_ARC_PIE); return 60 * 50 * 4.5 / 2;
    case 6: brn_arc(s, 0, 0, 60, 60, 3, -1, BRN_ARC_CHORD); return 1800 * (4 - sin(4));
    case 7: brn_isosceles(s, 0, 0, 100, 90); return 4500;
    case 8: brn_triangle(s, -50, -40, -20, 50, 60, -40); return 110 * 45;
    case 9: brn_ngon(s, 0, 0, 60, 7); return 7 * 1800 * sin(2 * M_PI / 7);
    case 10: brn_star(s, 0, 0, 60, 32, 5); return 5 * 60 * 32 * sin(M_PI / 5);
    case 11: brn_rhombus(s, 0, 0, 100, 120, 10); return 80 * 100 / 2.0 + 40 * hypot(40, 50) + M_PI * 100;
    case 12: brn_vesica(s, 0, 0, 70, 120, 0); return lens_area(120, 70);
    case 13: brn_oriented_vesica(s, -48, 36, 48, -36, 60); return lens_area(120, 60);
    case 14: brn_moon(s, 0, 0, 60, 45, 75, 0); return M_PI * 3600 - segment_area(60, 36) - segment_area(45, 36);
    case 15: brn_cross(s, 0, 0, 120, 40, 8); return 2 * 4800 - 1600 - 2 * (4 - M_PI) * 64;
    case 16: brn_ring(s, 0, 0, 60, 30); return M_PI * 2700;
    case 17: brn_trapezoid(s, 0, 0, 50, 110, 80); return 6400;
    case 18: brn_parallelogram(s, 0, 0, 70, 80, -30); return 5600;
    case 19: brn_egg(s, 0, 0, 90, 120); return egg_area() * 15 * 15;
    case 20: brn_heart(s, 0, 0, 120); return (4 + M_PI) * lobe * lobe;
    case 21: brn_cut_disk(s, 0, 0, 60, 36); return M_PI * 3600 - segment_area(60, 48);
    case 22: brn_uneven_capsule(s, -30, 0, 34, 30, 0, 20);
        return 54 * sqrt(3600 - 196) + 34 * 34 * acos(-14.0 / 60) + 400 * acos(14.0 / 60);
    case 23: brn_horseshoe(s, 0, 0, 44, 24, BRN_PI, 40); return 24 * (44 * M_PI + 80);
    case 24: brn_parabola(s, 0, 0, 100, 90); return 6000;
    case 25: brn_rounded_x(s, 0, 0, 120, 30); return 900 + 4 * 30 * arm + 2 * M_PI * 225;
    case 26: brn_blobby_cross(s, 0, 0, 130, 13); return 4 * 52 * 26 - 26 * 26 + 2 * M_PI * 169 + 4 * 39 * 39 / 6.0;
    case 27: brn_tunnel(s, 0, 0, 80, 100); return 80 * 60 + M_PI * 800;
    default: brn_stairs(s, 0, 0, 96, 96, 4); return 10 * 24 * 24;
    }
    // clang-format on
}

static BrnSketch *placed(void) {
    BrnSketch *s = fresh(BLACK);
    brn_translate(s, 100.3F, 99.8F);
    brn_rotate(s, 0.2F);
    brn_seamless(s, false);
    return s;
}

static void each_shape_has_its_area(void **state) {
    (void)state;
    for (int which = 0; which < SHAPES; which++) {
        BrnSketch *s = placed();
        brn_scale(s, 1.25F, -0.8F);
        double area = draw_shape(s, which), light = total_light();
        if (fabs(light / area - 1) > 0.002)
            fail_msg("shape %d: %g, not %g", which, light, area);
    }
    brn_cool_s(placed(), 0, 0, 150);
    assert_near(total_light(), 30 * 15 * 15, 5);
}

static void markers_have_their_areas(void **state) {
    (void)state;
    const double areas[] = {M_PI / 4, 1, 0.5, 7.0 / 16, 7.0 / 16};
    for (int marker = BRN_MARKER_ROUND; marker <= BRN_MARKER_X; marker++) {
        BrnSketch *s = placed();
        brn_stroke(s, WHITE);
        brn_stroke_width(s, 40);
        brn_marker(s, marker);
        brn_point(s, 0, 0);
        brn_points(s, (BrnVec2[]){{50, 0}, {0, 50}}, (BrnColor[]){WHITE, brn_rgb(0, 1, 0)}, (float[]){0.8F, 20}, 2);
        assert_near(total_light() / (1600 + 0.64), areas[marker], 0.003);
    }
}

/* A profile that changes nothing sends the stroke through the tiles. */
static void analytic_strokes_match_the_strokes_of_their_outlines(void **state) {
    (void)state;
    static Light analytic;
    for (int i = 0; i < 3 * SHAPES; i++) {
        for (int tiled = 0; tiled < 2; tiled++) {
            BrnSketch *s = placed();
            brn_no_fill(s);
            brn_stroke(s, WHITE);
            brn_stroke_width(s, 9);
            brn_stroke_join(s, i % 3);
            brn_stroke_profile(s, (float[]){1}, tiled);
            if (i / 3 == 16 && tiled) /* A ring's own stroke is two circles'. */
                brn_circle(s, 0, 0, 60), brn_circle(s, 0, 0, 30);
            else
                draw_shape(s, i / 3);
            if (!tiled)
                analytic = *read_light();
        }
        const Light *tiled = read_light();
        int differing = 0; /* A corner's own pixel sees one edge analytically, and both in a tile. */
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                differing += fabsf(tiled->at[y][x][0] - analytic.at[y][x][0]) > 0.12F;
        if (differing > 20 || largest_difference(tiled, &analytic) > 0.5F)
            fail_msg("shape %d, join %d: %d pixels differ, by up to %g", i / 3, i % 3, differing,
                     largest_difference(tiled, &analytic));
    }
}

static void strokes_lie_where_they_are_aligned(void **state) {
    (void)state;
    const double areas[] = {110 * 110 - 90 * 90, 100 * 100 - 80 * 80, 120 * 120 - 100 * 100};
    for (int i = 0; i < 3 * 3; i++) {
        BrnSketch *s = fresh(BLACK);
        brn_no_fill(s);
        brn_stroke(s, WHITE);
        brn_stroke_width(s, 10);
        brn_stroke_align(s, i % 3);
        if (i / 3 == 0)
            brn_rect(s, 50, 50, 100, 100);
        else if (i / 3 == 1)
            brn_trapezoid(s, 100, 100, 100, 100, 100);
        else
            brn_polygon(s, (BrnVec2[]){{50, 50}, {50, 150}, {150, 150}, {150, 50}}, 4);
        assert_near(total_light(), areas[i % 3], 4);
    }
}

static void an_inside_stroke_stays_within_a_sharp_polygon(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_no_fill(s);
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 40);
    brn_stroke_align(s, BRN_STROKE_INSIDE);
    brn_polygon(s, (BrnVec2[]){{20, 100}, {180, 100}, {180, 130}}, 3);
    assert_near(total_light(), 2400, 25);
}

static void a_hollow_shape_is_a_band_with_a_stroke_on_both_edges(void **state) {
    (void)state;
    for (int i = 0; i < 3 * 2; i++) {
        BrnSketch *s = placed();
        brn_hollow(s, 20);
        if (i % 2) {
            brn_no_fill(s);
            brn_stroke(s, WHITE);
            brn_stroke_width(s, 3);
        }
        const double perimeters[] = {2 * M_PI * 60, 400, 360};
        if (i / 2 == 0)
            brn_circle(s, 0, 0, 60);
        else if (i / 2 == 1)
            brn_rect(s, -50, -50, 100, 100);
        else
            brn_ngon(s, 0, 0, 60, 6);
        assert_near(total_light() / perimeters[i / 2], i % 2 ? 6 : 20, 0.05);
    }
}

static void rounding_keeps_a_footprint(void **state) {
    (void)state;
    for (int i = 0; i < 3 * 3; i++) {
        BrnSketch *s = fresh(BLACK);
        float radius = 6 + 40 * (float)(i % 3);
        if (i / 3 == 0)
            brn_rhombus(s, 100, 100, 120, 160, radius);
        else if (i / 3 == 1)
            brn_vesica(s, 100, 100, 120, 160, radius);
        else
            brn_cross(s, 100, 100, 160, 40, radius);
        const Light *light = read_light();
        assert_true(light->at[20][100][0] > 0.9F && light->at[179][100][0] > 0.9F && light->at[100][40][0] > 0.9F);
        assert_near(light_within(light, 0, 0, SIDE, 20).most, 0, 0.01);
    }
}

static void a_needle_of_a_vesica_keeps_its_area(void **state) {
    (void)state;
    brn_vesica(placed(), 0, 0, 0.05F, 180, 0.01F);
    assert_near(total_light(), 180 * (0.02 + 0.03 * 2 / 3), 0.3);
}

/* Sizes from nothing to too much, as an animation passes through them. */
static void no_size_gives_a_report_or_light_outside_the_shape(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    const float sizes[] = {0, 1e-3F, 5, 10, 10.001F, 20};
    brn_translate(s, 100, 100);
    brn_stroke(s, WHITE);
    for (int i = 0; i < 6 * 6 * 6 * 6; i++) {
        float a = sizes[i % 6], b = sizes[i / 6 % 6], c = sizes[i / 36 % 6], d = sizes[i / 216];
        brn_moon(s, 0, 0, a, b, c - 10, d);
        brn_horseshoe(s, 0, 0, a, b, c / 3, d);
        if (d > 0)
            continue;
        brn_rhombus(s, 0, 0, a, b, c), brn_vesica(s, 0, 0, a, b, c), brn_cross(s, 0, 0, a, b, c);
        brn_uneven_capsule(s, 0, 0, a, b, 0, c), brn_star(s, 0, 0, a, b, 3), brn_trapezoid(s, 0, 0, a, b, c);
        brn_egg(s, 0, 0, a, b), brn_cut_disk(s, 0, 0, a, b - 10), brn_parabola(s, 0, 0, a, b), brn_heart(s, 0, 0, a);
        brn_rounded_x(s, 0, 0, a, b), brn_blobby_cross(s, 0, 0, a, b), brn_tunnel(s, 0, 0, a, b);
        brn_ellipse(s, 0, 0, a, b), brn_ring(s, 0, 0, a, b), brn_arc(s, 0, 0, a, b, 0, c, i % 3);
        brn_rounded_rect(s, 0, 0, a, b, c), brn_line(s, 0, 0, a, b), brn_stairs(s, 0, 0, a, b, 2);
    }
    const Light *light = read_light();
    assert_near(light_within(light, 0, 0, SIDE, 60).most + light_within(light, 0, 145, SIDE, SIDE).most, 0, 0);
    assert_near(light_within(light, 90, 90, 110, 110).least, 1, 0.01); /* NaN would stay in the canvas for good. */
    assert_near(light_within(light, 0, 0, SIDE, SIDE).most, 1, 0.01);
}

static void strokes_hold_at_extreme_scales(void **state) {
    (void)state;
    double areas[2];
    for (int i = 0; i < 2; i++) {
        float unit = i ? 1e-7F : 1;
        BrnSketch *s = placed();
        brn_scale(s, 1 / unit, 1 / unit);
        brn_stroke(s, WHITE);
        brn_stroke_width(s, 6 * unit);
        brn_star(s, 0, 0, 70 * unit, 35 * unit, 5);
        areas[i] = total_light();
    }
    assert_near(areas[1], areas[0], 1);
    BrnSketch *s = fresh(BLACK);
    brn_no_fill(s);
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 4);
    brn_ellipse(s, 100 - 1.2e5F, 100 + 8e4F, 2e5F, 1e5F); /* Through the middle, with a slope of 3/8. */
    assert_near(total_light(), 4 * hypot(200, 75), 15);
}

static void a_hollow_shape_keeps_its_stroke_across_a_bevel(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_no_fill(s);
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 4);
    brn_hollow(s, 30);
    brn_isosceles(s, 100, 110, 40, 160); /* The bevel lies 1.9 above its tip. */
    assert_near(light_within(read_light(), 95, 27, 105, 29).least, 1, 0.01);
}

static void a_mitre_leaves_no_ink_far_from_its_corner(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 4);
    brn_cut_disk(s, 100, 100, 60, 28);
    assert_near(light_within(read_light(), 0, 0, 37, SIDE).most, 0, 0);
}

RUN_TESTS(TEST(a_mitre_leaves_no_ink_far_from_its_corner), TEST(a_hollow_shape_keeps_its_stroke_across_a_bevel),
          TEST(strokes_hold_at_extreme_scales), TEST(each_shape_has_its_area), TEST(markers_have_their_areas),
          TEST(analytic_strokes_match_the_strokes_of_their_outlines), TEST(strokes_lie_where_they_are_aligned),
          TEST(an_inside_stroke_stays_within_a_sharp_polygon),
          TEST(a_hollow_shape_is_a_band_with_a_stroke_on_both_edges), TEST(rounding_keeps_a_footprint),
          TEST(a_needle_of_a_vesica_keeps_its_area), TEST(no_size_gives_a_report_or_light_outside_the_shape))
