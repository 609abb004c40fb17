/* The text that restores a view. */
#include "user.h"

#include "studio/state.h"

#include <stdio.h>

static const char SAFE_IN_A_URL[] = "abcdefghijklmnopqrstuvwxyz0123456789-._~";
static char shared[BRN_STUDIO_STATE_BYTES];

static void share(void *context, const char *state) { brn_copy_text(context, BRN_STUDIO_STATE_BYTES, state); }

static void a_shared_state_restores_the_picture(void **state) {
    (void)state;
    start((BrnStudioDesc){walls_package(), .share = share, .context = shared});
    drag(BRN_MOUSE_LEFT, (BrnVec2){300, 300}, (BrnVec2){333, 321});
    scroll((BrnVec2){500, 280}, 1);
    press(BRN_ID_NODE + WEST_WALL);
    key('h');
    press(BRN_ID_NODE + EAST_WALL);
    key('c');
    key('g');
    press(BRN_ID_COLORING + BRN_COLOR_BY_OBJECT);
    send_event((BrnEvent){BRN_ID_PIXELS, BRN_EVENT_SLIDE, .value = 0.5F});
    press(BRN_ID_SHARE);
    assert_has(shared, "~m0_4_2~s1_0_0~o2_1_-1_4~h0_1");
    assert_true(strlen(shared) < 100 && !shared[strspn(shared, SAFE_IN_A_URL)]);
    BrnVec2 corner = place(4, -1, 1), hidden = place(-3, 0, 0), kept = place(3, -0.5, 1);
    uint32_t color = color_at(kept);

    start((BrnStudioDesc){walls_package(), .state = shared});
    assert_string_equal(brn_studio_state(studio), shared);
    assert_true(hypotf(place(4, -1, 1).x - corner.x, place(4, -1, 1).y - corner.y) < 0.05);
    assert_string_equal(widget(BRN_ID_SELECTION)->text, "East wall");
    assert_int_equal(color_at(kept), color);
    assert_int_equal(color_at(hidden), brn_shades[BRN_SHADE_BACKDROP].color);
    brn_studio_set_state(studio, NULL);
    settle();
    assert_string_equal(widget(BRN_ID_TRIANGLES)->detail, "48");
}

static void a_view_far_from_the_origin_keeps_its_digits(void **state) {
    (void)state;
    BrnViewState view = {.orbit.pose = {{6378137.0123456, -1e-9, 4e12}, 0.5, 100, -1},
                         .selection = BRN_NO_SELECTION,
                         .pixels = 1},
                 read = {0};
    brn_view_state_write(&view, shared, sizeof shared);
    assert_false(shared[strspn(shared, SAFE_IN_A_URL)]);
    brn_view_state_read(&read, shared, 0);
    assert_true(fabs(read.orbit.pose.target.x - view.orbit.pose.target.x) < 1e-5 && read.orbit.pose.target.z == 4e12);
    assert_true(fabs(cos(read.orbit.pose.yaw) - cos(100)) < 1e-4);
}

static void hidden_runs_agree_with_a_plain_set_and_as_many_as_fit_are_written(void **state) {
    (void)state;
    enum { OBJECTS = 64 };
    BrnViewState view = {.selection = BRN_NO_SELECTION}, read = {0};
    bool plain[OBJECTS] = {0};
    for (uint32_t round = 0, bits = 1; round < 2000; round++) {
        bits = bits * 1664525 + 1013904223;
        uint32_t first = (bits >> 8) % OBJECTS, end = first + (bits >> 16) % 9, members = 0, changes = 0;
        end = end < OBJECTS ? end : OBJECTS;
        brn_runs_set(&view.hidden, first, end, bits >> 31);
        memset(plain + first, (int)(bits >> 31), end - first);
        for (uint32_t i = 0; i < OBJECTS; i++) {
            assert_int_equal(brn_runs_hold(&view.hidden, i, i + 1), plain[i]);
            members += plain[i];
            changes += plain[i] && !(i && plain[i - 1]);
        }
        assert_true(view.hidden.members == members && view.hidden.count == 2 * changes);
    }
    for (uint32_t i = 1; i < 2000; i++)
        brn_runs_set(&view.hidden, 100 * i, 100 * i + 7, true);
    assert_false(brn_view_state_write(&view, shared, sizeof shared));
    brn_view_state_read(&read, shared, 1000000);
    assert_uint_in_range(read.hidden.count, 700, view.hidden.count - 1);
    assert_memory_equal(read.hidden.bounds, view.hidden.bounds, read.hidden.count * sizeof(uint32_t));
    free(view.hidden.bounds);
    free(read.hidden.bounds);
}

static void a_part_that_is_not_sound_is_left_out(void **state) {
    (void)state;
    static const char *const parts[] = {"",
                                        "~~~",
                                        "c",
                                        "cnan_0_0_1_0_0",
                                        "c0_0_0_inf_0_0",
                                        "c0_0_0_0_0_0",
                                        "c0_0_0_-1_0_0",
                                        "c1e300_0_0_1_0_0",
                                        "c0x10_0_0_1_0_0",
                                        "c0_0_0_1_0_91",
                                        "c0_0_0_1_0",
                                        "c0_0_0_1_0_0_0",
                                        "c 1_0_0_1_0_0",
                                        "m16_0_1",
                                        "m0_5_1",
                                        "m0_0.5_1",
                                        "m0_0_-2",
                                        "m0_0_1e-30",
                                        "s3_0_0",
                                        "s-1_0_0",
                                        "s0_1e99_0",
                                        "s0_0_2",
                                        "o4_1_0_0",
                                        "o1_4294967295_0_0",
                                        "o-1_1_0_0",
                                        "o0_1_1e10_0",
                                        "o0_0_-1_99",
                                        "h5_1",
                                        "h0_5",
                                        "h-1_2",
                                        "h1",
                                        "h4294967295_2",
                                        "<script>alert(1)</script>",
                                        "%s%n\xff\xfe"};
    start((BrnStudioDesc){walls_package(), .state = FROM_THE_FRONT});
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        (void)snprintf(shared, sizeof shared, FROM_THE_FRONT "~%s", parts[i]);
        brn_studio_set_state(studio, shared);
        settle();
        assert_string_equal(brn_studio_state(studio), FROM_THE_FRONT);
    }
    static char endless[3 * BRN_STUDIO_STATE_BYTES] = FROM_THE_FRONT "~s0_0_";
    memset(endless + strlen(endless), '0', sizeof endless - strlen(endless) - 1);
    brn_studio_set_state(studio, endless);
    settle();
    assert_string_equal(brn_studio_state(studio), FROM_THE_FRONT);
}

/* The teardown fails if any of these leads to a bad drawing call. */
static void extreme_states_are_drawn_and_can_be_left(void **state) {
    (void)state;
    static const char *const states[] = {
        "c1e14_-1e14_1e14_1e14_360_90~s0_-1e14_0", "c0_0_0_1e-300_0_-90~m15_3_4096~s2_0_1",
        "c1e14_0_0_1e-9_0_0~m6_0_0.016~s1_0_0",    "c0_0_0_1e-12_45_45~s1_0_0",
        "o0_1_4294967294_4294967294~h0_0_0_0_0_4", "o1_3_7_2"};
    start((BrnStudioDesc){.location = walls_package(), .back_end = &brn_panel_painter});
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        brn_studio_set_state(studio, states[i]);
        settle();
        scroll((BrnVec2){500, 300}, -50);
        drag(BRN_MOUSE_RIGHT, (BrnVec2){500, 300}, (BrnVec2){9000, 300});
        key(BRN_KEY_ESCAPE);
        key('f');
        assert_float_equal(place(0, 0, -2).x, WIDTH / 2.0, 0.5);
    }
}

RUN_TESTS(TEST(a_shared_state_restores_the_picture), TEST(a_view_far_from_the_origin_keeps_its_digits),
          TEST(hidden_runs_agree_with_a_plain_set_and_as_many_as_fit_are_written),
          TEST(a_part_that_is_not_sound_is_left_out), TEST(extreme_states_are_drawn_and_can_be_left))
