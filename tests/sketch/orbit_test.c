/* The orbit rig, judged by where its camera shows things. */
#include "sketch/support/canvas.h"

#include "base/vector.h"
#include "host/input.h"

static BrnSketch *s;
static BrnOrbit orbit;

static void begin(BrnOrbit first) {
    s = fresh(BLACK);
    orbit = first;
    brn_orbit(s, &orbit);
}

static void run(double seconds, int frames) {
    for (int i = 0; i < frames; i++) {
        s->dt = (float)(seconds / frames);
        brn_orbit(s, &orbit);
        brn_input_end_frame(s);
    }
}

static void point(float x, float y) { brn_input_pointer(s, BRN_AFFINE_IDENTITY, x, y, 0); }

/* In one long frame, which cannot flick. */
static void drag(int button, BrnVec2 from, BrnVec2 to) {
    point(from.x, from.y);
    brn_input_key(s, button, true);
    point(to.x, to.y);
    brn_input_key(s, button, false);
    point(0, 0);
    run(2, 1);
}

static void assert_shown_at(BrnDVec3 place, double x, double y) {
    BrnVec2 at;
    assert_true(brn_project(s, place, &at));
    assert_near(at.x, x, 0.02);
    assert_near(at.y, y, 0.02);
}

static BrnDVec3 toward_eye(void) {
    BrnCamera camera = brn_orbit_camera(&orbit);
    return brn_d3_unit(brn_d3_sub(camera.eye, camera.target));
}

static void the_zero_rig_is_the_first_camera_and_at_rest(void **state) {
    (void)state;
    assert_near(brn_d3_distance(brn_orbit_camera(&(BrnOrbit){0}).eye, brn_xyz(2, 1.5, 3)), 0, 1e-9);
    assert_true(brn_orbit_at_rest(&(BrnOrbit){0}));
    begin((BrnOrbit){.pose = {.distance = NAN, .yaw = INFINITY}});
    assert_shown_at(brn_xyz(0, 0, 0), 100, 100);
}

static void a_drag_turns_what_is_near_along_with_it_and_stops_at_the_pole(void **state) {
    (void)state;
    begin((BrnOrbit){.pose.distance = 5});
    drag(BRN_MOUSE_LEFT, (BrnVec2){50, 50}, (BrnVec2){50 + SIDE / 2.4F, 50});
    assert_near(toward_eye().x, -1, 1e-9);
    drag(BRN_MOUSE_LEFT, (BrnVec2){50, 50}, (BrnVec2){50, 900});
    assert_near(toward_eye().y, 1, 1e-12);
    assert_true(brn_orbit_at_rest(&orbit));
}

static void a_pan_and_a_zoom_keep_the_point_under_the_cursor(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        BrnDVec3 target = {1e9, -2e9, 3e9}, near = brn_d3_add(target, brn_xyz(0.3, 0.2, 1));
        begin((BrnOrbit){{target, 5, 0.4, 0.3}, i & 1, i & 2, .x = 20, .y = 10, .width = 170, .height = 180});
        BrnVec2 at;
        brn_project(s, near, &at);
        brn_orbit_focus(&orbit, near);
        run(0.01, 1);
        assert_shown_at(near, at.x, at.y);
        drag(BRN_MOUSE_RIGHT, at, (BrnVec2){60, 150});
        assert_shown_at(near, 60, 150);
        double before = orbit.pose.distance;
        point(60, 150);
        s->scroll_y = 5;
        for (int frame = 0; frame < 6; frame++) {
            run(0.02, 1);
            assert_shown_at(near, 60, 150);
        }
        assert_near(orbit.pose.distance / before, exp(-0.8), 1e-9);
    }
}

static void input_is_taken_only_in_its_area_and_unless_withheld(void **state) {
    (void)state;
    begin((BrnOrbit){.pose.distance = 5, .x = 100, .width = 100, .height = 200});
    drag(BRN_MOUSE_LEFT, (BrnVec2){90, 50}, (BrnVec2){150, 50});
    orbit.ignores_input = true;
    drag(BRN_MOUSE_LEFT, (BrnVec2){110, 50}, (BrnVec2){150, 50});
    point(150, 50);
    s->scroll_y = 1;
    run(1, 1);
    assert_true(orbit.pose.yaw == 0 && orbit.pose.distance == 5);

    orbit.ignores_input = false;
    brn_input_key(s, BRN_MOUSE_LEFT, true);
    run(1, 1);
    orbit.ignores_input = true;
    point(20, 50);
    run(1, 1);
    brn_input_key(s, BRN_MOUSE_LEFT, false);
    run(1, 1);
    assert_true(orbit.pose.yaw > 1);
}

/* How far it goes on after a drag of a fifth of a second, and then that long a pause. */
static double flick(int rate, double pause) {
    begin((BrnOrbit){.pose.distance = 5});
    point(190, 100);
    brn_input_key(s, BRN_MOUSE_LEFT, true);
    for (int frame = 1; frame <= rate / 5; frame++) {
        point(190 - 500.0F * (float)frame / (float)rate, 100);
        if (frame == rate / 5 && pause == 0)
            brn_input_key(s, BRN_MOUSE_LEFT, false);
        run(1.0 / rate, 1);
    }
    run(pause, (int)(pause * rate));
    brn_input_key(s, BRN_MOUSE_LEFT, false);
    double released = orbit.pose.yaw;
    assert_int_equal(brn_orbit_at_rest(&orbit), pause > 0);
    run(3, 3 * rate);
    assert_true(brn_orbit_at_rest(&orbit));
    return orbit.pose.yaw - released;
}

static void glides_and_flicks_are_the_same_at_any_frame_rate(void **state) {
    (void)state;
    double yaws[2];
    for (int i = 0; i < 2; i++) {
        begin((BrnOrbit){.pose.distance = 5});
        brn_orbit_look(&orbit, BRN_VIEW_RIGHT);
        run(0.1, i ? 24 : 1);
        yaws[i] = atan2(toward_eye().x, toward_eye().z);
    }
    assert_near(yaws[0], 1, 0.3);
    assert_near(yaws[1], yaws[0], 1e-6);
    double slow = flick(30, 0);
    assert_true(slow > 1);
    assert_near(flick(240, 0), slow, 1e-3);
    assert_near(flick(60, 0.5), 0, 0);
}

static void each_view_looks_along_its_axis_by_the_shorter_way(void **state) {
    (void)state;
    static const BrnDVec3 eyes[2][7] = {
        {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 1}},
        {{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1, -1, 1}}};
    for (int z_up = 0; z_up < 2; z_up++)
        for (BrnOrbitView view = 0; view <= BRN_VIEW_ISOMETRIC; view++) {
            begin((BrnOrbit){.pose = {.distance = 5, .yaw = 40}, .z_up = z_up});
            brn_orbit_look(&orbit, view);
            assert_true(fabs(orbit.pose.yaw - 40) <= M_PI);
            brn_orbit_jump(&orbit);
            assert_near(brn_d3_distance(toward_eye(), brn_d3_unit(eyes[z_up][view])), 0, 1e-9);
        }
}

static void a_fitted_box_nearly_fills_the_view(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        begin((BrnOrbit){.orthographic = i & 1, .width = i & 2 ? 60 : 200, .height = i & 2 ? 200 : 60});
        brn_orbit_fit(s, &orbit, brn_xyz(1e7, 0, 0), brn_xyz(1e7 + 30, 2, 9));
        brn_orbit_fit(s, &orbit, brn_xyz(INFINITY, 0, 0), brn_xyz(-INFINITY, 0, 0));
        run(5, 5);
        double most = 0;
        for (int corner = 0; corner < 8; corner++) {
            BrnVec2 at;
            assert_true(brn_project(s, brn_xyz(corner & 1 ? 1e7 + 30 : 1e7, corner & 2, corner & 4 ? 9 : 0), &at));
            most = fmax(most, fmax(fabs(2.0 * at.x / orbit.width - 1), fabs(2.0 * at.y / orbit.height - 1)));
        }
        assert_near(most, 0.92, 1e-3);
    }
}

RUN_TESTS(TEST(the_zero_rig_is_the_first_camera_and_at_rest),
          TEST(a_drag_turns_what_is_near_along_with_it_and_stops_at_the_pole),
          TEST(a_pan_and_a_zoom_keep_the_point_under_the_cursor),
          TEST(input_is_taken_only_in_its_area_and_unless_withheld),
          TEST(glides_and_flicks_are_the_same_at_any_frame_rate),
          TEST(each_view_looks_along_its_axis_by_the_shorter_way), TEST(a_fitted_box_nearly_fills_the_view))
