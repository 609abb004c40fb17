/* Each camera move, by what it does to the picture, and the points that lights are sampled at. */
#include "sketch/support/canvas.h"

#include "base/vector.h"

static const BrnCamera HOME = {.eye = {0, 0, 10}};

static BrnCamera after(BrnCameraMoveKind kind, double amount, double time) {
    return brn_camera_moved(HOME, (BrnCameraMove){kind, .start = 1, .seconds = 4, .amount = amount}, 1 + time);
}

static float seen_x(BrnCamera camera, BrnDVec3 point) {
    BrnSketch *s = fresh(BLACK);
    BrnVec2 at;
    brn_camera(s, camera);
    assert_true(brn_project(s, point, &at));
    return at.x - SIDE / 2.0F;
}

static void assert_at(BrnDVec3 point, double x, double y, double z) {
    assert_near(brn_d3_distance(point, brn_xyz(x, y, z)), 0, 1e-4);
}

static void moves_end_where_they_say(void **state) {
    (void)state;
    for (BrnCameraMoveKind kind = 0; kind < BRN_CAMERA_HANDHELD; kind++)
        assert_at(after(kind, 0, -1).eye, 0, 0, 10);
    assert_at(after(BRN_CAMERA_TURNTABLE, 0, 5).eye, 10, 0, 0);
    assert_at(after(BRN_CAMERA_ARC, 0, 9).eye, 10, 0, 0);
    assert_at(after(BRN_CAMERA_CRANE, BRN_PI / 6, 4).eye, 0, 5, sqrt(75));
    assert_at(after(BRN_CAMERA_DOLLY, 0.25, 4).eye, 0, 0, 2.5);
    assert_at(after(BRN_CAMERA_TRUCK, 0.5, 4).target, 5, 0, 0);
    assert_at(after(BRN_CAMERA_PAN, BRN_PI / 2, 4).target, 10, 0, 10);
    double sway = brn_d3_length(after(BRN_CAMERA_HANDHELD, 0.01, 2.3).target);
    assert_true(sway > 0 && sway < 0.2);
}

static void lenses_size_the_target(void **state) {
    (void)state;
    BrnDVec3 beside = {1, 0, 0};
    float usual = seen_x(HOME, beside);
    assert_near(seen_x(after(BRN_CAMERA_ZOOM, 3, 4), beside), 3 * usual, 1e-3);
    assert_near(seen_x(after(BRN_CAMERA_DOLLY_ZOOM, 0.5, 2.5), beside), usual, 1e-3);
    assert_near(seen_x(brn_camera_calibrated(fresh(BLACK), HOME, 300, (BrnVec2){120, 100}), beside), 20 + 30, 1e-3);
}

static void a_flight_passes_its_stops(void **state) {
    (void)state;
    const BrnCamera stops[] = {HOME, {.eye = {10, 0, 0}}, {.eye = {0, 0, -10}}};
    for (int i = 0; i < 3; i++)
        assert_at(brn_camera_along(stops, 3, i / 2.0).eye, stops[i].eye.x, 0, stops[i].eye.z);
}

static void a_showcase_yields_to_the_mouse_and_returns(void **state) {
    (void)state;
    BrnShowcase showcase = {.move = {BRN_CAMERA_DOLLY, .amount = 1}, .idle_seconds = 1, .return_seconds = 1};
    double away[3] = {0};
    for (int frame = 0; frame < 180; frame++) {
        BrnSketch *s = frame ? next_frame() : fresh(BLACK);
        s->scroll_y = frame == 5 ? 3 : 0;
        brn_showcase(s, &showcase, HOME);
        away[frame < 5 ? 0 : frame < 50 ? 1 : 2] = fabs(showcase.orbit.pose.distance - 10);
    }
    assert_true(away[0] < 1e-6 && away[1] > 1 && away[2] < 1e-6);
}

static void a_matrix_snakes_and_samples_the_mean_light(void **state) {
    (void)state;
    BrnVec2 points[4];
    BrnColor colors[4];
    float radius = brn_matrix_points(points, 2, 2, (BrnVec2){0, 0}, (BrnVec2){SIDE, SIDE}, true);
    assert_true(radius == 32 && points[1].x == 150 && points[2].x == 150 && points[3].y == 150);
    BrnSketch *s = fresh(BLACK);
    brn_rect(s, 0, 0, 150, 100);
    brn_sample(s, points, 4, radius, colors);
    brn_sample(next_frame(), points, 4, radius, colors);
    assert_true(colors[0].r > 0.99F && colors[2].r < 0.12F);
    assert_near(colors[1].r, 0.735, 0.01);
}

RUN_TESTS(TEST(moves_end_where_they_say), TEST(lenses_size_the_target), TEST(a_flight_passes_its_stops),
          TEST(a_showcase_yields_to_the_mouse_and_returns), TEST(a_matrix_snakes_and_samples_the_mean_light))
