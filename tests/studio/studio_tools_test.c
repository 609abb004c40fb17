/* Picking, hiding, the section, the measure tool and the status bar, against models whose answers are known. */
#include "user.h"

#include "base/status.h"
#include "support/step.h"

#include <stdatomic.h>

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };
#define BACKDROP (brn_shades[BRN_SHADE_BACKDROP].color)

static void start_walls(void) { start((BrnStudioDesc){walls_package(), .state = FROM_THE_FRONT}); }
static const char *selected(void) { return widget(BRN_ID_SELECTION)->text; }

static const char *picked_at(double x, double y) {
    click(place(x, y, 0));
    return selected();
}

static void a_click_selects_what_is_nearest_and_a_drag_does_not(void **state) {
    (void)state;
    start_walls();
    assert_string_equal(picked_at(0.9, 0.9), "Tür <b>");
    assert_true(widget(BRN_ID_NODE + DOOR)->flags & BRN_ON);
    assert_string_equal(picked_at(-3, 0), "West wall");
    assert_string_equal(value_of("Fire rating"), "F90");
    assert_string_equal(value_of("Triangles"), "12");
    assert_int_not_equal(color_at(place(-3, 0, 0)), RED);
    assert_int_equal(color_at(place(3, 0, 0)), RED);
    assert_string_equal(picked_at(1.1, 0), "Model");
    drag(BRN_MOUSE_LEFT, place(0, 0, 0), place(3, 0, 0));
    assert_string_equal(selected(), "Model");
    assert_lacks(brn_studio_state(studio), "_20_0_0~");

    /* An orthographic view shows what is behind its eye, so that is picked too. */
    brn_studio_set_state(studio, "c0_0_-30_20_0_0~m4_0_1");
    settle();
    assert_string_equal(picked_at(0, 0), "Tür <b>");
}

static void what_is_hidden_is_neither_drawn_nor_picked(void **state) {
    (void)state;
    start_walls();
    assert_true(widget(BRN_ID_HIDE)->flags & BRN_DISABLED);
    assert_int_equal(color_at(place(0, 0, 0)), GREEN);
    picked_at(0, 0);
    key('h');
    assert_int_equal(color_at(place(0, 0, 0)), BLUE);
    assert_string_equal(widget(BRN_ID_HIDDEN)->detail, "1");
    assert_true(widget(BRN_ID_NODE + DOOR)->flags & BRN_DIM);
    assert_false(widget(BRN_ID_NODE + GROUND_FLOOR)->flags & BRN_DIM);
    assert_string_equal(picked_at(0, 0), "Back wall");

    press(BRN_ID_NODE + GROUND_FLOOR);
    press(BRN_ID_ISOLATE);
    assert_string_equal(widget(BRN_ID_TRIANGLES)->detail, "24");
    assert_string_equal(picked_at(3, 0), "Model");
    assert_string_equal(picked_at(0, 0), "Tür <b>");
    send_event((BrnEvent){.id = BRN_ID_NODE + GROUND_FLOOR, .kind = BRN_EVENT_ACT});
    assert_string_equal(widget(BRN_ID_NOTICE)->text, "Everything is hidden");
    key('a');
    assert_string_equal(widget(BRN_ID_TRIANGLES)->detail, "48");
}

static void fit_frames_the_selection_or_all(void **state) {
    (void)state;
    start_walls();
    press(BRN_ID_NODE + EAST_WALL);
    key('f');
    assert_float_equal(place(3, 0, 0).x, WIDTH / 2.0, 40);
    assert_int_in_range((int)(place(3, -1, 0).y - place(3, 1, 0).y), HEIGHT * 3 / 5, HEIGHT);
    key(BRN_KEY_ESCAPE);
    key('f');
    assert_int_in_range((int)(place(4, 0, 0).x - place(-4, 0, 0).x), WIDTH * 17 / 20, WIDTH);

    /* From the front, the ball of x is at the right of the axis widget. */
    click((BrnVec2){WIDTH - 26, 56});
    assert_has(brn_studio_state(studio), "_90_0~");
    key('z');
    key('5');
    assert_true(place(0, 1, 0).y < place(0, 0, 0).y - 50);
}

/* A frame here waits for its fetches, so each is one round trip. From afar, no object's own record has come. */
static void fitting_a_group_asks_for_all_of_its_objects_at_once(void **state) {
    (void)state;
    start((BrnStudioDesc){crowd_package(), .state = "c0_0_0_1e6_0_0~m0_0_1~o0_7900_-1_-1"});
    brn_panel_send(brn_studio_panel(studio), &(BrnEvent){.id = BRN_ID_FIT, .kind = BRN_EVENT_PRESS});
    int frames = 0;
    for (; frames < 100 && strstr(brn_studio_state(studio), "c0_0_0_"); frames++)
        step();
    assert_int_in_range(frames, 2, 5);
    assert_has(brn_studio_state(studio), "c148.5_117");
}

/* A hatched cap in that colour: the one channel, never at its full. */
static void assert_cap(BrnVec2 at, uint32_t color) {
    uint32_t found = color_at(at);
    assert_int_equal(found & ~color, 0);
    assert_uint_in_range(found, color / 2, color - color / 16);
}

static void a_section_is_capped_from_the_side_that_is_cut_away(void **state) {
    (void)state;
    start_walls();
    key('c');
    assert_true(widget(BRN_ID_SECTION_X + 1)->flags & BRN_ON);
    assert_int_equal(color_at(place(3, 0.5, 0)), BACKDROP);
    assert_int_equal(color_at(place(3, -0.5, 0)), RED);
    key('x');
    assert_string_equal(picked_at(3, -0.5), "Model");

    press(BRN_ID_SECTION_X + 2); /* The model reaches from z = -5 to 1. */
    assert_string_equal(widget(BRN_ID_SECTION_POSITION)->detail, "-2 m");
    assert_int_equal(color_at(place(0, 0, 0)), BLUE);
    send_event((BrnEvent){BRN_ID_SECTION_POSITION, BRN_EVENT_SLIDE, .value = 0.875F});
    assert_string_equal(widget(BRN_ID_SECTION_POSITION)->detail, "250 mm");
    assert_cap(place(0.9, 0.9, 0), GREEN);
    assert_cap(place(-3, 0, 0), RED);
    assert_int_equal(color_at(place(1.5, 0, 0)), BACKDROP);
    press(BRN_ID_FLIP);
    assert_int_equal(color_at(place(0, 0, 0)), GREEN);
}

static void a_cap_that_reaches_behind_the_eye_is_clipped(void **state) {
    (void)state;
    start((BrnStudioDesc){walls_package(), .state = "c0_0.1_-0.5_1_0_0~m0_0_1~s1_0_0"});
    assert_cap((BrnVec2){5, HEIGHT - 5}, GREEN);
    assert_cap(place(0, 0, -0.8), GREEN);
    assert_int_equal(color_at((BrnVec2){WIDTH / 2.0F, HEIGHT / 4.0F}), BACKDROP);
}

typedef struct Reading {
    double distance, deviation;
} Reading;

static Reading reading(uint32_t index) {
    const BrnWidget *tag = widget(BRN_ID_MEASUREMENT + index);
    return (Reading){strtod(tag->text, NULL), strtod(tag->detail + strlen("± "), NULL)};
}

static void a_measurement_has_the_true_distance(void **state) {
    (void)state;
    start_walls();
    key('m');
    click(place(0, 3, 0)); /* It meets nothing. */
    click(place(-3, -0.5, 0));
    point_at(place(0, -0.5, 0));
    assert_string_equal(widget(BRN_ID_MEASUREMENT)->text, "3.0000 m");
    click(place(3, 0.6, 0));
    assert_string_equal(widget(BRN_ID_MEASUREMENT)->text, "6.1000 m");
    assert_true(reading(0).deviation <= 1e-4);
    assert_float_equal(widget(BRN_ID_MEASUREMENT)->x, WIDTH / 2.0, 0.01);
    assert_string_equal(value_of("Along y"), "1.1000 m");
    assert_string_equal(value_of("CAD tolerance"), "");
    assert_string_equal(selected(), "Model");
    key(BRN_KEY_BACKSPACE);
    assert_null(brn_panel_find(brn_studio_panel(studio), BRN_ID_MEASUREMENT));
}

static void measure_the_ball_across(void) {
    key('1');
    click(place(0, 0, 0));
    key('2');
    click(place(0, 0, 0));
}

static void a_measurement_keeps_the_deviation_of_the_levels_that_it_touched(void **state) {
    (void)state;
    start((BrnStudioDesc){ball_package(), .state = "c0_0_0_20_0_0~m4_0_8"});
    const char *bound = widget(BRN_ID_BOUND)->text;
    assert_has(bound, "Within ");
    double pixel = 1 / (place(1, 0, 0).x - place(0, 0, 0).x), most = strtod(bound + strlen("Within "), NULL) * pixel;
    key('m');
    measure_the_ball_across();
    Reading coarse = reading(0);
    assert_true(coarse.deviation > 1.2 * most && coarse.deviation <= 2.2 * most); /* Both ends count. */
    assert_true(fabs(coarse.distance - 2) > 1e-3 && fabs(coarse.distance - 2) <= coarse.deviation);
    assert_lacks(widget(BRN_ID_MEASUREMENT)->text, " ");

    send_event((BrnEvent){BRN_ID_PIXELS, BRN_EVENT_SLIDE, .value = 0});
    assert_string_equal(widget(BRN_ID_PIXELS)->detail, "Finest");
    measure_the_ball_across();
    assert_string_equal(widget(BRN_ID_MEASUREMENT + 1)->text, "2.0000");
    assert_string_equal(widget(BRN_ID_MEASUREMENT + 1)->detail, "± 0");
    assert_true(reading(0).deviation == coarse.deviation && reading(0).distance == coarse.distance);
}

static void the_selected_object_is_held_at_its_finest_level(void **state) {
    (void)state;
    start((BrnStudioDesc){ball_package(), .state = "c0_0_0_20_0_0~m4_2_1"});
    assert_string_equal(value_of("Triangles"), "110,592");
    assert_true(strlen(widget(BRN_ID_TRIANGLES)->detail) < strlen("110,592"));
    picked_at(0, 0);
    assert_string_equal(widget(BRN_ID_TRIANGLES)->detail, "110,592");
    assert_has(widget(BRN_ID_BOUND)->text, "Exact");
    const BrnWidget *swatch = brn_studio_panel(studio)->widgets;
    while (swatch->kind != BRN_WIDGET_SWATCH)
        swatch++;
    assert_string_equal(swatch->text, "Level 0, finest");
    assert_int_not_equal(swatch[1].kind, BRN_WIDGET_SWATCH);
}

static void a_cad_face_has_its_kind_and_radius_and_the_tolerance_stands_apart(void **state) {
    (void)state;
    test_require_step();
    TestStep file = test_step_begin("pin.step", false);
    int pin = test_step_cylinder(&file, 4, 25);
    test_step_product(&file, "pin", &pin, 1);
    start((BrnStudioDesc){.location = package_of(test_step_finish(&file))});
    assert_true(widget(BRN_ID_EDGES)->flags & BRN_ON);
    key('3');
    BrnVec2 middle = {WIDTH / 2.0F, HEIGHT / 2.0F};
    click(middle);
    assert_string_equal(value_of("Kind"), "Cylinder");
    assert_string_equal(value_of("Radius"), "4 mm");
    double tolerance = strtod(value_of("CAD tolerance"), NULL);
    key('m');
    click(middle);
    key('4');
    click(middle);
    assert_float_equal(reading(0).distance, 8, 2 * tolerance + reading(0).deviation);
    assert_true(reading(0).deviation < tolerance);
    assert_float_equal(strtod(widget(BRN_ID_TOLERANCE)->detail + strlen("± "), NULL), 2.1 * tolerance,
                       0.11 * tolerance);
}

static void the_bound_says_when_the_budget_holds_it_above_the_target(void **state) {
    (void)state;
    start((BrnStudioDesc){ball_package(), .budget_bytes = 64 << 10, .pixels = 0.25});
    assert_has(widget(BRN_ID_BOUND)->text, "Above target, as the 64 KiB budget is full: within ");
    assert_true(widget(BRN_ID_BOUND)->flags & BRN_WARNING);
    send_event((BrnEvent){BRN_ID_PIXELS, BRN_EVENT_SLIDE, .value = 1});
    assert_has(widget(BRN_ID_BOUND)->text, "Within ");
    assert_false(widget(BRN_ID_BOUND)->flags & BRN_WARNING);
}

static atomic_bool unplugged;

static BrnStatus read_unless_unplugged(void *package, uint64_t offset, size_t size, void *out, BrnError *err) {
    return unplugged ? brn_fail(err, BRN_CORRUPT, "the cable is out")
                     : brn_package_read(package, offset, size, out, err);
}

static void the_bound_says_when_detail_cannot_be_fetched(void **state) {
    (void)state;
    BrnPackage *package = NULL;
    assert_int_equal(brn_package_open(ball_package(), NULL, &package, NULL), BRN_OK);
    start((BrnStudioDesc){"ball", read_unless_unplugged, package, .state = "m0_0_16"});
    unplugged = true;
    /* A picture in memory must be whole, so each frame is covered before it is rendered. */
    for (int frame = 0; frame < 3; frame++) {
        brn_studio_set_state(studio, frame ? "m0_0_0" : "m0_0_16");
        step();
    }
    assert_has(widget(BRN_ID_BOUND)->text, "Above target, as detail cannot be fetched: within ");
    assert_has(widget(BRN_ID_BOUND)->tip, "the cable is out");
    assert_false(brn_studio_at_rest(studio));
    assert_int_equal(finish(NULL), 0);
    brn_package_close(package);
}

static void it_is_empty_or_says_why_not_and_takes_a_dropped_file(void **state) {
    (void)state;
    start((BrnStudioDesc){0});
    assert_string_equal(widget(BRN_ID_NOTICE)->text, "Drop a model here");
    for (const char *each = "hicmf1/"; *each; each++)
        key(*each);
    assert_string_equal(brn_studio_state(studio), "");
    sketch->dropped = test_write_text("broken.glb", "not a model");
    settle();
    assert_has(widget(BRN_ID_NOTICE_TEXT)->text, "broken.glb");
    sketch->dropped = walls_package();
    settle();
    assert_string_equal(widget(BRN_ID_TITLE)->text, "walls.gltf.glb");
    assert_string_equal(value_of("Size along x"), "8 m");
    assert_null(brn_panel_find(brn_studio_panel(studio), BRN_ID_NOTICE));
}

static void nothing_is_drawn_while_nothing_changes(void **state) {
    (void)state;
    start((BrnStudioDesc){walls_package(), .state = FROM_THE_FRONT "~s2_0_0", .back_end = &brn_panel_painter});
    point_at(place(0, 0, 0));
    for (int frame = 0; frame < 100; frame++) {
        sketch->mouse.x++;
        step();
        assert_false(last_frame_drew());
    }
    assert_cap(place(0, 0, 0), GREEN);
    brn_studio_redraw(studio);
    step();
    assert_true(last_frame_drew());
}

RUN_TESTS(TEST(a_click_selects_what_is_nearest_and_a_drag_does_not), TEST(what_is_hidden_is_neither_drawn_nor_picked),
          TEST(fit_frames_the_selection_or_all), TEST(fitting_a_group_asks_for_all_of_its_objects_at_once),
          TEST(a_section_is_capped_from_the_side_that_is_cut_away), TEST(a_cap_that_reaches_behind_the_eye_is_clipped),
          TEST(a_measurement_has_the_true_distance),
          TEST(a_measurement_keeps_the_deviation_of_the_levels_that_it_touched),
          TEST(the_selected_object_is_held_at_its_finest_level),
          TEST(a_cad_face_has_its_kind_and_radius_and_the_tolerance_stands_apart),
          TEST(the_bound_says_when_the_budget_holds_it_above_the_target),
          TEST(the_bound_says_when_detail_cannot_be_fetched),
          TEST(it_is_empty_or_says_why_not_and_takes_a_dropped_file), TEST(nothing_is_drawn_while_nothing_changes))
