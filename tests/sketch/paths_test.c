/* Fills and strokes of paths, against formulas and against slow, plain oracles. */
#include "sketch/support/canvas.h"

#include "geometry/path/flatten.h"

static BrnSketch *inked(float width, float alpha) {
    BrnSketch *s = fresh(BLACK);
    brn_no_fill(s);
    brn_stroke(s, brn_rgba(1, 1, 1, alpha));
    brn_stroke_width(s, width);
    return s;
}

static void translucent_ink_has_one_coat_at_joins_and_crossings(void **state) {
    (void)state;
    const BrnVec2 points[] = {{20, 20}, {170, 30}, {170, 170}, {160, 40}, {30, 160}, {31, 161}, {180, 100}, {20, 60}};
    for (int join = BRN_JOIN_MITER; join <= BRN_JOIN_ROUND; join++) {
        BrnSketch *s = inked(24, 0.25F);
        brn_stroke_join(s, join);
        brn_polyline(s, points, 8);
        const Light *light = read_light();
        assert_near(light_within(light, 0, 0, SIDE, SIDE).most, 0.25, 0.001);
        assert_near(light_within(light, 162, 28, 172, 40).least, 0.25, 0.001);
    }
}

static void joins_and_caps_add_their_areas(void **state) {
    (void)state;
    const double joins[] = {100, 50, 25 * M_PI}, caps[] = {0, 100 * M_PI, 400};
    for (int i = 0; i < 9; i++) {
        BrnSketch *s = inked(20, 1);
        brn_stroke_join(s, i % 3);
        brn_stroke_cap(s, i / 3);
        brn_translate(s, 100, 30);
        brn_rotate(s, 0.6F);
        brn_polyline(s, (BrnVec2[]){{0, 0}, {80, 0}, {80, 0}, {80, 90}}, 4);
        assert_near(total_light(), 170 * 20 - 100 + joins[i % 3] + caps[i / 3], 4);
        s = inked(20, 1);
        brn_stroke_cap(s, i / 3);
        if (i % 3 == 0)
            brn_line(s, 30, 40, 150, 130);
        else
            brn_polyline(s, (BrnVec2[]){{50, 50}, {50, 50}}, 2); /* No length: the caps alone. */
        assert_near(total_light(), (i % 3 ? 0 : 3000) + caps[i / 3], 4);
    }
}

static void a_long_mitre_is_bevelled(void **state) {
    (void)state;
    for (int limit = 5; limit <= 6; limit++) { /* This one is 5.1 widths long, and ends at x = 125.5. */
        BrnSketch *s = inked(10, 1);
        brn_miter_limit(s, (float)limit);
        brn_polyline(s, (BrnVec2[]){{0, 80}, {100, 100}, {0, 120}}, 3);
        assert_near(read_light()->at[100][112][0], limit == 6, 0.01);
    }
}

static void dashes_lay_their_share_from_their_offset(void **state) {
    (void)state;
    BrnSketch *s = inked(10, 1);
    brn_dash(s, (float[]){20, 10}, 2, -5);
    brn_line(s, 0, 100, 200, 100);
    const Light *light = read_light();
    for (int x = 0; x < SIDE; x++)
        assert_near(light->at[100][x][0], (x + 25) % 30 < 20, 0.01);

    s = inked(10, 1); /* An odd pattern, round a circle that is twelve of its lengths. */
    brn_dash(s, (float[]){BRN_TAU * 70 / 12}, 1, 13);
    brn_circle(s, 100, 100, 70);
    assert_near(total_light(), M_PI * 700, 12);

    s = inked(10, 1); /* A dash over a closed contour's start turns that corner. */
    brn_dash(s, (float[]){40, 60}, 2, 20);
    brn_rect(s, 50, 50, 100, 100);
    assert_near(total_light(), 1600, 1);

    s = inked(10, 1);
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_dash(s, (float[]){0, 30}, 2, 0);
    brn_line(s, 20, 100, 180, 100);
    assert_near(total_light(), 6 * 25 * M_PI, 6);
}

static void a_profile_and_a_ribbon_vary_the_width(void **state) {
    (void)state;
    BrnSketch *s = inked(40, 1);
    brn_stroke_profile(s, (float[]){0, 1, 0.5F}, 3);
    brn_line(s, 20, 100, 180, 100);
    assert_near(total_light(), 80 * 20 + 80 * 30, 3);
    brn_ribbon(inked(40, 1), (BrnVec2[]){{20, 100}, {60, 100}, {180, 100}}, (float[]){0, 1, 0.5F}, 3);
    assert_near(total_light(), 40 * 20 + 120 * 30, 3);
}

static void a_wide_stroke_of_a_small_loop_has_no_hole(void **state) {
    (void)state;
    BrnSketch *s = inked(100, 0.5F);
    BrnPath *path = brn_begin_path(s);
    brn_path_arc(path, 100, 100, 20, 20, 0, BRN_TAU);
    brn_path_close(path);
    brn_path(s, path);
    assert_near(total_light() / (M_PI * 4900), 0.5, 0.002);
}

static double distance_to_line(const BrnVec2 *points, int count, double x, double y) {
    double least = INFINITY;
    for (int i = 1; i < count; i++) {
        double ax = x - points[i - 1].x, ay = y - points[i - 1].y, dx = points[i].x - points[i - 1].x,
               dy = points[i].y - points[i - 1].y;
        double t = fmin(fmax((ax * dx + ay * dy) / (dx * dx + dy * dy), 0), 1);
        least = fmin(least, hypot(ax - t * dx, ay - t * dy));
    }
    return least;
}

static void round_strokes_cover_what_is_within_reach(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        BrnSketch *s = inked(2 + 3 * (float)seed, 0.5F);
        brn_seed(s, seed);
        brn_stroke_join(s, BRN_JOIN_ROUND);
        brn_stroke_cap(s, BRN_CAP_ROUND);
        BrnVec2 points[41] = {{100, 100}};
        int count = seed % 3 == 2 ? 41 : 12;
        for (int i = 1; i < 12; i++) /* Long steps and short ones. */
            points[i] = (BrnVec2){brn_gaussian(s, points[i - 1].x, seed % 2 ? 50 : 6),
                                  brn_gaussian(s, points[i - 1].y, seed % 2 ? 50 : 6)};
        if (seed % 3 == 2) {
            BrnVec2 a = points[0], b = points[1], c = points[2], d = points[3];
            brn_bezier(s, a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
            for (int i = 0; i < count; i++) {
                float t = (float)i / 40, u = 1 - t;
                points[i] = brn_v2_step(
                    brn_v2_step(brn_v2_step(brn_v2_scale(a, u * u * u), b, 3 * u * u * t), c, 3 * u * t * t), d,
                    t * t * t);
            }
        } else if (seed % 3 == 1) {
            brn_polygon(s, points, 11);
            points[11] = points[0];
        } else {
            brn_polyline(s, points, count);
        }
        const Light *light = read_light();
        for (int y = 0; y < SIDE; y += 2)
            for (int x = 0; x < SIDE; x++) {
                double beyond = distance_to_line(points, count, x + 0.5, y + 0.5) - (1 + 1.5 * (double)seed);
                if (fabs(beyond) > 0.95 && fabs(light->at[y][x][0] - (beyond < 0 ? 0.5 : 0)) > 0.003)
                    fail_msg("seed %d at %d, %d: %g, %g past the edge", (int)seed, x, y, light->at[y][x][0], beyond);
            }
    }
}

/* The integral of the winding over a pixel, by clamping each edge into it. */
static double signed_area(const BrnVec2 *points, int count, int x, int y) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        BrnVec2 a = points[i], b = points[(i + 1) % count];
        double top = fmin(fmax(a.y, y), y + 1), bottom = fmin(fmax(b.y, y), y + 1);
        for (int k = 0; k < 32 && top != bottom; k++) {
            double at = top + (bottom - top) * (k + 0.5) / 32;
            sum += (bottom - top) / 32 *
                   fmin(fmax(x + 1 - (a.x + ((double)b.x - a.x) * (at - a.y) / ((double)b.y - a.y)), 0), 1);
        }
    }
    return sum;
}

static void fills_match_their_winding_at_every_pixel(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 32; seed++) {
        BrnSketch *s = fresh(BLACK);
        brn_seed(s, seed);
        brn_seamless(s, false);
        brn_fill_rule(s, seed % 2);
        BrnVec2 points[12];
        float spread = (float[]){6, 50, 150, 3e4F}[seed / 2 % 4];
        for (int i = 0; i < 12; i++) {
            points[i] = (BrnVec2){brn_gaussian(s, 100, spread), brn_gaussian(s, 100, spread)};
            if (seed >= 16) /* On the lines between cells, and on their margins. */
                points[i] = (BrnVec2){16 * rintf(points[i].x / 16) + 0.625F * (float)(brn_random_int(s, 3) - 1),
                                      16 * rintf(points[i].y / 16) + 0.625F * (float)(brn_random_int(s, 3) - 1)};
        }
        brn_polygon(s, points, 12);
        const Light *light = read_light();
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                double area = signed_area(points, 12, x, y),
                       wanted = seed % 2 ? fabs(area - 2 * rint(area / 2)) : fmin(fabs(area), 1);
                if (fabs(light->at[y][x][0] - wanted) > 0.04)
                    fail_msg("seed %d at %d, %d: %g, not %g", (int)seed, x, y, light->at[y][x][0], wanted);
            }
    }
}

static void holes_follow_the_rule_and_the_direction(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        BrnSketch *s = fresh(BLACK);
        brn_seamless(s, false);
        brn_fill_rule(s, i % 2);
        BrnPath *path = brn_begin_path(s);
        brn_path_polyline(path, (BrnVec2[]){{20, 20}, {180, 20}, {180, 180}, {20, 180}}, 4, true);
        brn_path_move(path, 150, 100);
        brn_path_arc(path, 100, 100, 50, 50, 0, i / 2 ? -BRN_TAU : BRN_TAU);
        brn_path(s, path);
        assert_near(total_light(), 160 * 160 - (i ? 2500 * M_PI : 0), 15);
    }
}

static void curves_enclose_their_areas(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_seamless(s, false);
    BrnPath arch = {0}, *both = brn_begin_path(s);
    brn_path_move(&arch, 0, 90);
    brn_path_quad(&arch, 45, -30, 90, 90); /* Two thirds of 90 by 60. */
    brn_path_move(&arch, 100, 90);
    brn_path_cubic(&arch, 100, 10, 190, 10, 190, 90); /* Three fifths of 90 by 80. */
    brn_path_append(both, &arch, (BrnAffine){1, 0, 0, 1, 0, 0});
    brn_path_append(both, &arch, (BrnAffine){0.5F, 0, 0, 1, 0, 100});
    brn_path_free(&arch);
    brn_path(s, both);
    assert_near(total_light(), 1.5 * (3600 + 4320), 25);
}

static void a_spline_passes_smoothly_through_its_points(void **state) {
    (void)state;
    BrnVec2 points[12];
    for (int i = 0; i < 12; i++)
        points[i] = brn_v2_step((BrnVec2){100, 100}, brn_v2_at_turns(i / 12.0), 80);
    BrnSketch *s = fresh(BLACK);
    brn_seamless(s, false);
    brn_curve(s, points, 12, true);
    assert_near(total_light() / (M_PI * 6400), 1, 0.004); /* The polygon has 0.955. */

    BrnPath path = {0};
    points[5] = points[4];
    brn_path_curve(&path, points, 12, false);
    assert_int_equal(path.count, 12);
    for (int i = 1; i < 12; i++) {
        assert_true(brn_v2_equal(path.items[i].to, points[i]));
        if (i < 11)
            assert_near(brn_v2_cross(brn_v2_sub(points[i], path.items[i].control[1]),
                                     brn_v2_sub(path.items[i + 1].control[0], points[i])),
                        0, 1e-3);
    }
    brn_path_free(&path);
}

static void symmetry_repeats_about_the_origin_where_it_was_set(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    brn_translate(s, 100, 100);
    brn_symmetry(s, 4, true);
    brn_translate(s, 50, 10);
    brn_rect(s, 0, 0, 10, 10);
    brn_polygon(s, (BrnVec2[]){{20, 0}, {30, 0}, {30, 10}, {20, 10}}, 4);
    const Light *light = read_light();
    assert_near(light->at[115][155][0] + light->at[85][155][0] + light->at[175][85][0] + light->at[25][85][0], 4, 0.01);
    assert_near(total_light(), 1600, 1);
}

static void a_path_far_larger_than_the_canvas_is_exact_within_it(void **state) {
    (void)state;
    BrnSketch *s = inked(10, 1);
    brn_line(s, -1e9F, 100, 3e9F, 100);
    assert_near(total_light(), 2000, 1);
    s = fresh(BLACK);
    brn_polygon(s, (BrnVec2[]){{-1e12F, -1e12F}, {50, -1e12F}, {50, 1e12F}, {-1e12F, 1e12F}}, 4);
    assert_near(total_light(), 50 * SIDE, 1);
}

static void opposite_windings_that_share_an_edge_leave_no_line(void **state) {
    (void)state;
    BrnSketch *s = fresh(BLACK);
    BrnPath *path = brn_begin_path(s);
    brn_path_polyline(path, (BrnVec2[]){{0, 0}, {100.5F, 0}, {100.5F, 200}, {0, 200}}, 4, true);
    brn_path_polyline(path, (BrnVec2[]){{200, 0}, {100.5F, 0}, {100.5F, 200}, {200, 200}}, 4, true);
    brn_path(s, path);
    assert_near(light_within(read_light(), 0, 0, SIDE, SIDE).least, 1, 0.002);
}

RUN_TESTS(TEST(opposite_windings_that_share_an_edge_leave_no_line),
          TEST(translucent_ink_has_one_coat_at_joins_and_crossings), TEST(joins_and_caps_add_their_areas),
          TEST(a_long_mitre_is_bevelled), TEST(dashes_lay_their_share_from_their_offset),
          TEST(a_profile_and_a_ribbon_vary_the_width), TEST(a_wide_stroke_of_a_small_loop_has_no_hole),
          TEST(round_strokes_cover_what_is_within_reach), TEST(fills_match_their_winding_at_every_pixel),
          TEST(holes_follow_the_rule_and_the_direction), TEST(curves_enclose_their_areas),
          TEST(a_spline_passes_smoothly_through_its_points), TEST(symmetry_repeats_about_the_origin_where_it_was_set),
          TEST(a_path_far_larger_than_the_canvas_is_exact_within_it))
