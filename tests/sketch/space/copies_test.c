/* Copies, against the same solids drawn one by one. */
#include "sketch/support/set.h"

#include "base/vector.h"
#include "host/offscreen.h"

enum { COUNT = 60 };

static Light wanted;
static BrnCopy copies[COUNT];

static BrnSketch *lit_set(void) {
    BrnSketch *s = bare_set(BLACK);
    brn_camera(s, perspective());
    brn_light(s, brn_xyz(1, 2, 3), WHITE, linear(0.1F));
    brn_rotate3(s, brn_xyz(0, 1, 1), 0.3);
    brn_seed(s, 5);
    for (int i = 0; i < COUNT; i++)
        copies[i] = (BrnCopy){{brn_random(s, -3, 3), brn_random(s, -3, 3), brn_random(s, -1, 1)},
                              {brn_random(s, -2, 2), brn_random(s, -2, 2), brn_random(s, -2, 2)},
                              {brn_random(s, 0.3F, 1), brn_random(s, 0.3F, 1), brn_random(s, 0.3F, 1)},
                              brn_hsb(brn_random(s, 0, 1), 0.5F, 1)};
    return s;
}

static void piece(BrnSketch *s) {
    brn_translate3(s, 0.2, 0, 0);
    brn_box(s, 0.6F, 0.5F, 0.4F);
    brn_capsule(s, 0.1F, 0.8F);
}

static void copies_look_as_the_same_solids_do_one_by_one(void **state) {
    (void)state;
    BrnSketch *s = lit_set();
    for (const BrnCopy *copy = copies; copy < copies + COUNT; copy++) {
        brn_push(s);
        brn_translate3(s, copy->place.x, copy->place.y, copy->place.z);
        brn_rotate3(s, brn_d3_from(copy->turn), brn_v3_length(copy->turn));
        brn_scale3(s, copy->scale.x, copy->scale.y, copy->scale.z);
        brn_fill(s, copy->tint);
        piece(s);
        brn_pop(s);
    }
    wanted = *read_light();
    BrnCrowd crowd = brn_crowd_create(lit_set(), copies, COUNT);
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        s = lit_set();
        is_kept ? brn_repeat_crowd(s, crowd) : brn_repeat(s, copies, COUNT);
        piece(s);
        assert_at_most(mean_difference(read_light(), &wanted), 0.5);
    }
    brn_crowd_free(s = lit_set(), crowd);
    brn_repeat_crowd(s, crowd);
    assert_reported("freed");
}

static void a_kernel_places_them(void **state) {
    (void)state;
    test_write_text("row.wgsl",
                    "//: kernel; int count=3; int stride=4\nfn shade(id: u32, p: Shade) {\n"
                    "items[4u * id] = vec4f(f32(id) - 0.5, 1.0, 0.0, 0.0); items[4u * id + 2u] = vec4f(0.5);\n}\n");
    BrnSketch *s = bare_set(BLACK);
    brn_unlit(s, true);
    brn_repeat_kernel(s, brn_shader(s, "row.wgsl"), 2);
    brn_box(s, 1, 1, 1);
    assert_near(total_light(), 3 * 25 * 25, 1);
    assert_near(centroid_of(read_light()).x, 125, 0.1);
}

/* There are more than one batch holds. What is hidden is known from the frame before. */
static void only_copies_that_may_show_are_drawn(void **state) {
    (void)state;
    enum { ROWS = 3000, COLUMNS = 100 };
    static BrnCopy many[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            many[row * COLUMNS + column] =
                (BrnCopy){{(float)column - 50.5F, (float)(ROWS - row) - 2.5F, 0}, .scale = {1, 1, 1}};
    for (int frame = 0; frame < 3; frame++) {
        bool is_hidden = frame;
        BrnSketch *s = bare_set(BLACK);
        brn_unlit(s, true);
        if (is_hidden)
            card(s, brn_xyz(0, 0, 3), 6, 6);
        brn_repeat(s, many, ROWS * COLUMNS);
        brn_box(s, 0.4F, 0.4F, 0.4F);
        assert_near(total_light(), is_hidden ? SIDE * SIDE : 16 * 400, 1);
        assert_int_equal(brn_drawn_triangles(s), frame == 2 ? 2 : 16 * 12 + 2 * frame);
    }
}

static void lines_repeat_and_bad_copies_are_named(void **state) {
    (void)state;
    BrnSketch *s = bare_set(BLACK);
    brn_stroke(s, WHITE);
    brn_stroke_width(s, 2);
    brn_push(s);
    brn_repeat(s, (BrnCopy[]){{.scale = {1, 1, 1}}, {{0, 1, 0}, .scale = {2, 2, 2}}}, 2);
    brn_line3(s, brn_xyz(0, 0, 0), brn_xyz(0.5, 0, 0));
    brn_repeat(s, copies, 1);
    assert_reported("another repeat");
    brn_pop(s);
    brn_crowd_create(s, &(BrnCopy){0}, 1);
    assert_reported("scale of 0");
    brn_repeat(s, &(BrnCopy){.place.x = NAN}, 1);
    assert_reported("brn_repeat");
    brn_sphere(s, 1);
    assert_near(total_light(), 150, 2);
}

RUN_TESTS(TEST(copies_look_as_the_same_solids_do_one_by_one), TEST(a_kernel_places_them),
          TEST(only_copies_that_may_show_are_drawn), TEST(lines_repeat_and_bad_copies_are_named))
