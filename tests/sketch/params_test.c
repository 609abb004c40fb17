/* Parameters, their files and their keyframes, through an offscreen canvas. */
#include "sketch/support/canvas.h"

#include <stdio.h>

static BrnOffscreen *offscreen;
static BrnError failure;
static char reported[512];

static void keep_report(void *context, const char *message) {
    (void)context;
    (void)snprintf(reported, sizeof reported, "%s", message);
}

/* Runs a sketch with that file, if any, and those settings, up to that frame. NULL if it failed. */
static BrnSketch *start(void (*draw)(BrnSketch *s), const char *json, const char *const *settings, int frame) {
    brn_offscreen_close(offscreen);
    *reported = '\0';
    const char *path = json ? test_write_text("a.params.json", json) : NULL;
    BrnSketchDesc desc = {.draw = draw, .width = 8, .params = path, .settings = settings, .report = keep_report};
    BrnSketch *s = NULL;
    BrnStatus status = brn_offscreen_open(&desc, &offscreen, &failure);
    for (int i = 0; status == BRN_OK && i <= frame; i++)
        status = brn_offscreen_frame(offscreen, &s, &failure);
    return status == BRN_OK ? s : NULL;
}

static float level;
static void ask_level(BrnSketch *s) { level = brn_param(s, "level", 1, 0, 100); }

static void every_kind_is_set_from_text(void **state) {
    (void)state;
    const char *settings[] = {"a=0.25", "b=-1e6",  "c=7",       "d=on",      "e=Rings",   "f=#ff000080", "g=1,2",
                              "h=3, 4", "i=1,2,3", "j=1,2,3,4", "k=4,3,2,1", "l=0.2,0.4", "m=x=y, é",    NULL};
    BrnSketch *s = start(NULL, NULL, settings, 0);
    assert_true(brn_param(s, "a", 0, 0, 1) == 0.25F && brn_param_number(s, "b", 0) == -1e6F);
    assert_true(brn_param_int(s, "c", 0, 0, 9) == 7 && brn_param_toggle(s, "d", false));
    assert_int_equal(brn_param_choice(s, "e", 0, "dots|lines|rings"), 2);
    BrnColor color = brn_param_color(s, "f", BLACK);
    assert_true(color.r == 1 && color.g == 0 && color.a == 128.0F / 255);
    assert_true(brn_param_vec2(s, "g", (BrnVec2){0}).y == 2 && brn_param_vec3(s, "i", (BrnDVec3){0}).z == 3);
    assert_true(brn_param_pad(s, "h", (BrnVec2){0}, (BrnVec2){0}, (BrnVec2){9, 9}).y == 4);
    assert_true(brn_param_rect(s, "j", (BrnRect){0}).height == 4 && brn_param_insets(s, "k", (BrnInsets){0}).left == 1);
    assert_true(brn_param_range(s, "l", (BrnInterval){0, 1}, 0, 1).to == 0.4F);
    assert_string_equal(brn_param_text(s, "m", ""), "x=y, é");
    assert_true(brn_param(s, "untouched", 0.5F, 0, 1) == 0.5F);
    assert_string_equal(reported, "");
}

static void a_setting_comes_before_keys_and_keys_before_a_file(void **state) {
    (void)state;
    const char *keyed =
        "{\"seed\": 9, \"params\": {\"level\": 2}, \"keyframes\": {\"level\": [{\"time\": 0, \"value\": 3}]}}";
    assert_true(start(ask_level, "{\"params\": {\"level\": 2}}", NULL, 0) && level == 2);
    assert_true(start(ask_level, keyed, NULL, 0)->seed == 9 && level == 3);
    assert_true(start(ask_level, keyed, (const char *[]){"level=4", NULL}, 0) && level == 4);
}

static void keys_ease_from_one_to_the_next(void **state) {
    (void)state;
    /* A quarter of the way. The last is CSS's "ease", whose value there is 0.4085. */
    const struct {
        const char *ease;
        double share;
    } cases[] = {{"\"linear\"", 0.25},   {"\"smooth\"", 0.146447}, {"\"in\"", 1.0 / 64},
                 {"\"out\"", 37.0 / 64}, {"\"hold\"", 0},          {"[0.25, 0.1, 0.25, 1]", 0.4085}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char json[256];
        (void)snprintf(
            json, sizeof json,
            "{\"keyframes\": {\"level\": [{\"time\": 3, \"value\": 90}, {\"time\": 1, \"value\": 10, \"ease\": %s}]}}",
            cases[i].ease);
        assert_non_null(start(ask_level, json, NULL, 90));
        assert_near(level, 10 + 80 * cases[i].share, 0.01);
        assert_true(start(ask_level, json, NULL, 30) && level == 10);
        assert_true(start(ask_level, json, NULL, 200) && level == 90);
    }
    for (BrnEase ease = 0; ease <= BRN_EASE_HOLD; ease++)
        assert_true(brn_ease(ease, -1) == 0 && brn_ease(ease, 0) == 0 && brn_ease(ease, 1) == 1);
}

static void a_bad_file_is_named_with_its_fault(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"{\"params\":\n{\"level\": 2,}}", "line 2"},
        {"{\"level\": 2}", "\"level\" is out of place"},
        {"{\"burin\": 2}", "version 1"},
        {"{\"params\": {\"level\": \"high\"}}", "a number"},
        {"{\"keyframes\": {\"level\": [{\"time\": 0, \"value\": 1, \"ease\": \"wobble\"}]}}", "ease of key 1"},
        {"{\"keyframes\": {\"level\": [{\"time\": 0, \"value\": 1}, {\"time\": 0, \"value\": 2}]}}", "two keys"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(start(ask_level, cases[i][0], NULL, 0));
        assert_non_null(strstr(failure.message, cases[i][1]));
    }
    assert_true(start(ask_level, "\xef\xbb\xbf{\"params\":\r\n{\"level\": 2}}\r\n", NULL, 0) && level == 2);
}

static void state_is_zero_at_first_and_then_kept(void **state) {
    (void)state;
    BrnSketch *s = start(NULL, NULL, NULL, 0);
    int *count = brn_state(s, "count", sizeof *count);
    assert_int_equal((*count)++, 0);
    assert_int_equal(brn_offscreen_frame(offscreen, &s, NULL), BRN_OK);
    assert_int_equal(*(int *)brn_state(s, "count", sizeof *count), 1);
    assert_int_equal(*(int *)brn_state(s, "other", sizeof *count), 0);
}

static void a_name_has_one_kind(void **state) {
    (void)state;
    BrnSketch *s = start(ask_level, NULL, NULL, 0);
    assert_true(brn_param_toggle(s, "level", true));
    assert_non_null(strstr(reported, "another kind"));
}

static int close_own(void **state) {
    (void)state;
    brn_offscreen_close(offscreen);
    offscreen = NULL;
    return 0;
}

#define CLOSING(name) cmocka_unit_test_teardown(name, close_own)
RUN_TESTS(CLOSING(every_kind_is_set_from_text), CLOSING(a_setting_comes_before_keys_and_keys_before_a_file),
          CLOSING(keys_ease_from_one_to_the_next), CLOSING(a_bad_file_is_named_with_its_fault),
          CLOSING(state_is_zero_at_first_and_then_kept), CLOSING(a_name_has_one_kind))
