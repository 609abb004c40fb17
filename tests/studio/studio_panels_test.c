/* The tree and its search, and the painted panels under the mouse and the keys. */
#include "user.h"

#include "studio/wording.h"

static void search(const char *words) {
    BrnEvent event = {.id = BRN_ID_SEARCH, .kind = BRN_EVENT_EDIT};
    brn_copy_text(event.text, sizeof event.text, words);
    send_event(event);
}

static void a_search_keeps_what_has_every_word_and_its_parents(void **state) {
    (void)state;
    start((BrnStudioDesc){walls_package(), .state = FROM_THE_FRONT});
    assert_string_equal(rows(), "Ground floor|West wall|Tür <b>|Upper floor|East wall|Back wall|");
    send_event((BrnEvent){.id = BRN_ID_NODE + UPPER_FLOOR, .kind = BRN_EVENT_FOLD});
    search("WALL  st");
    assert_string_equal(rows(), "Ground floor|West wall|Upper floor|East wall|");
    assert_string_equal(widget(BRN_ID_FOUND)->text, "2 found");
    search("TÜR");
    assert_string_equal(rows(), "Ground floor|Tür <b>|");
    search("upper");
    assert_string_equal(rows(), "Upper floor|");
    send_event((BrnEvent){.id = BRN_ID_NODE + UPPER_FLOOR, .kind = BRN_EVENT_FOLD});
    assert_string_equal(rows(), "Upper floor|East wall|Back wall|");
    search("roof");
    assert_string_equal(rows(), "");
    assert_string_equal(widget(BRN_ID_FOUND)->text, "Nothing found");
    search("");
    assert_string_equal(rows(), "Ground floor|West wall|Tür <b>|Upper floor|");

    search("west");
    click(place(3, 0, 0));
    assert_string_equal(widget(BRN_ID_SEARCH)->text, "");
    assert_true(widget(BRN_ID_NODE + EAST_WALL)->flags & BRN_ON);
}

static void only_the_rows_in_sight_are_widgets_and_a_pick_is_among_them(void **state) {
    (void)state;
    start((BrnStudioDesc){row_package(), .state = "c600_0_0_20_0_0~m4_0_1"});
    send_event((BrnEvent){BRN_ID_TREE, BRN_EVENT_SCROLL, 0, .count = 3});
    assert_int_equal(widget(BRN_ID_TREE)->count, ROW_LENGTH + 1);
    assert_string_equal(rows(), "Row|Cube 0|Cube 1|");
    click(place(600, 0, 0));
    assert_string_equal(rows(), "Cube 199|Cube 200|Cube 201|");
    key(BRN_KEY_DOWN);
    key(BRN_KEY_DOWN);
    assert_string_equal(rows(), "Cube 200|Cube 201|Cube 202|");
    assert_string_equal(widget(BRN_ID_SELECTION)->text, "Cube 202");
    send_event((BrnEvent){BRN_ID_TREE, BRN_EVENT_SCROLL, UINT32_MAX, .count = 2});
    assert_string_equal(rows(), "Cube 298|Cube 299|");
    key(BRN_KEY_LEFT);
    key(BRN_KEY_LEFT);
    assert_string_equal(rows(), "Row|");
    press(BRN_ID_NODE + ROW_LENGTH + 1); /* There is no such node. */
    assert_string_equal(value_of("Objects"), "300");
}

static void the_tree_waits_until_the_model_has_been_drawn(void **state) {
    (void)state;
    start((BrnStudioDesc){0});
    brn_studio_open(studio, walls_package(), NULL);
    step();
    assert_string_equal(widget(BRN_ID_FOUND)->text, "Loading the tree…");
    settle();
    assert_has(rows(), "West wall|");
}

static BrnVec2 row_at(float x, int row) { return (BrnVec2){x, (float)(BRN_TOP_HEIGHT + 62 + row * BRN_ROW_HEIGHT)}; }

static void painted_panels_take_the_mouse_and_the_keys_from_the_camera(void **state) {
    (void)state;
    start((BrnStudioDesc){row_package(), .state = FROM_THE_FRONT, .back_end = &brn_panel_painter});
    BrnArea area = brn_studio_panel(studio)->free_area;
    assert_true(area.x == BRN_COLUMN_WIDTH && area.width == WIDTH - 2 * BRN_COLUMN_WIDTH);
    assert_int_equal(color_at(row_at(200, 1)), brn_shades[BRN_SHADE_PANEL].color);
    scroll(row_at(100, 1), -2);
    assert_int_equal(widget(BRN_ID_TREE)->first, 6);
    click(row_at(100, 1));
    assert_string_equal(widget(BRN_ID_SELECTION)->text, "Cube 6");
    assert_int_equal(color_at(row_at(200, 1)), brn_shades[BRN_SHADE_CHOSEN].color);
    click(row_at(BRN_COLUMN_WIDTH - 24, 2));
    drag(BRN_MOUSE_LEFT, row_at(BRN_COLUMN_WIDTH - 6, 0), (BrnVec2){WIDTH / 2.0F, 2 * HEIGHT});
    assert_has(rows(), "Cube 299|");
    drag(BRN_MOUSE_LEFT, (BrnVec2){WIDTH - 100, BRN_TOP_HEIGHT + 109}, (BrnVec2){WIDTH / 2.0F, 300});
    assert_string_equal(widget(BRN_ID_PIXELS)->detail, "Finest");

    key('/');
    type("cube 25é");
    key(BRN_KEY_BACKSPACE);
    assert_string_equal(widget(BRN_ID_FOUND)->text, "13 found");
    key(BRN_KEY_ENTER);
    assert_string_equal(brn_studio_state(studio), "c0_0_0_20_0_0~m4_0_0~o25_1_-1_26~h7_1");

    drag(BRN_MOUSE_LEFT, (BrnVec2){BRN_COLUMN_WIDTH, 300}, (BrnVec2){350, 300});
    assert_true(brn_studio_panel(studio)->free_area.x == 350);
    click((BrnVec2){20, 20});
    assert_true(brn_studio_panel(studio)->free_area.x == 0);
}

static void a_tooltip_comes_and_leaves_no_trace(void **state) {
    (void)state;
    start((BrnStudioDesc){walls_package(), .state = FROM_THE_FRONT, .back_end = &brn_panel_painter});
    BrnVec2 under = {WIDTH / 2.0F - 104, BRN_TOP_HEIGHT + 5};
    point_at((BrnVec2){under.x, 20});
    for (int frame = 0; frame < 40; frame++)
        step();
    assert_int_equal(color_at(under), brn_shades[BRN_SHADE_WELL].color);
    point_at(place(0, 0, 0));
    assert_int_equal(color_at(under), brn_shades[BRN_SHADE_BACKDROP].color);
}

static void a_bound_is_never_rounded_down(void **state) {
    (void)state;
    BrnMeasured measured = {0.123456, 0.0012301, true};
    assert_string_equal(brn_measured_words(measured.distance, measured).text, "123.5 mm");
    assert_string_equal(brn_deviation_words(measured).text, "± 1.3 mm");
    assert_string_equal(brn_deviation_words((BrnMeasured){12, 1e-9, false}).text, "± 0.001");
    assert_string_equal(brn_deviation_words((BrnMeasured){12, 0.1, true}).text, "± 0.10 m");
    assert_true(brn_rounded_bound(0.991) == 1);
    assert_string_equal(brn_count_words(1002003).text, "1,002,003");
}

RUN_TESTS(TEST(a_search_keeps_what_has_every_word_and_its_parents),
          TEST(only_the_rows_in_sight_are_widgets_and_a_pick_is_among_them),
          TEST(the_tree_waits_until_the_model_has_been_drawn),
          TEST(painted_panels_take_the_mouse_and_the_keys_from_the_camera), TEST(a_tooltip_comes_and_leaves_no_trace),
          TEST(a_bound_is_never_rounded_down))
