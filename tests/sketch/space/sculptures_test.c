/* Sculptures, against areas and against the same shapes as meshes. */
#include "sketch/support/set.h"

static Light kept;

static BrnSketch *unlit_set(void) {
    BrnSketch *s = bare_set(BLACK);
    brn_unlit(s, true);
    return s;
}

static double area(void) { return total_light() / 2500; }
static void face_y(BrnSketch *s) { brn_rotate3(s, brn_xyz(1, 0, 0), M_PI / 2); }

#define AREA_OF(wanted, sculpture, ...)                                                                                \
    (s = unlit_set(), brn_begin_sculpture(s, sculpture), __VA_ARGS__, brn_end_sculpture(s),                            \
     assert_near(area(), wanted, 0.02 * (wanted)))
#define PLAIN(wanted, ...) AREA_OF(wanted, (BrnSculpture){0}, __VA_ARGS__)

static void each_shape_covers_its_outline(void **state) {
    (void)state;
    BrnSketch *s = NULL;
    PLAIN(M_PI, brn_sphere(s, 1));
    PLAIN(6, brn_box(s, 3, 2, 1));
    PLAIN(6, brn_cylinder(s, 1, 3));
    PLAIN(3, brn_cone(s, 1, 3));
    PLAIN(2 * M_PI, face_y(s), brn_torus(s, 1, 0.5F));
    PLAIN(6, face_y(s), brn_plane(s, 3, 2));
    PLAIN(6 - (4 - M_PI) / 4, brn_rounded_box(s, 3, 2, 2, 0.5F));
    PLAIN(1.5 * M_PI, brn_ellipsoid(s, 1.5F, 1, 0.5F));
    PLAIN(2 + M_PI / 4, brn_capsule(s, 0.5F, 2));
    PLAIN(2.5 + M_PI / 4, brn_rod(s, brn_xyz(-1, -0.75, 0), brn_xyz(1, 0.75, 3), 0.5F));
    PLAIN(4.5, brn_octahedron(s, 1.5F));
    PLAIN(2 * sqrt(3), face_y(s), brn_hex_prism(s, 1, 1));
    PLAIN(3, brn_pyramid(s, 2, 3));
    PLAIN(M_PI + M_PI / 4, face_y(s), brn_torus_arc(s, 1, 0.5F, BRN_PI));
    PLAIN(0.8 * (2 * M_PI * 0.8 + 2), brn_link(s, 0.8F, 0.4F, 1));
}

/* One block fills the left, and the next the bottom. */
static void corner(BrnSketch *s, BrnSculpt sculpt) {
    brn_translate3(s, -5, 0, 0);
    brn_box(s, 10, 20, 20);
    brn_sculpt(s, sculpt);
    brn_translate3(s, 5, -5, 0);
    brn_box(s, 20, 10, 20);
}

/* The area of a slice through them. */
static double crossing(BrnSculpt sculpt) {
    BrnSketch *s = unlit_set();
    brn_begin_sculpture(s, (BrnSculpture){0});
    brn_push(s);
    corner(s, sculpt);
    brn_pop(s);
    brn_sculpt(s, (BrnSculpt){.way = BRN_SCULPT_INTERSECT});
    brn_box(s, 9, 9, 0.2F);
    brn_end_sculpture(s);
    return area();
}

static void each_seam_and_mark_adds_or_takes_its_own_area(void **state) {
    (void)state;
    const double fillets[] = {1.0 / 6, 0.5, 25.0 / 64, 0.5 + M_PI / 16};
    for (BrnSeam seam = 0; seam <= BRN_SEAM_COLUMNS; seam++) {
        assert_near(crossing((BrnSculpt){BRN_SCULPT_ADD, 1, seam, 4}), 12 + fillets[seam], 0.07);
        assert_near(crossing((BrnSculpt){BRN_SCULPT_CARVE, 1, seam, 4}), 4 - fillets[seam], 0.07);
        assert_near(crossing((BrnSculpt){BRN_SCULPT_INTERSECT, 1, seam, 4}), 4 - fillets[seam], 0.07);
    }
    assert_near(crossing((BrnSculpt){BRN_SCULPT_MORPH, .size = 0.5F}), 8, 0.07);
    assert_near(crossing((BrnSculpt){BRN_SCULPT_ENGRAVE, .size = 0.7F}), 8 - 0.49, 0.07);
    assert_near(crossing((BrnSculpt){BRN_SCULPT_GROOVE, .size = 0.7F}), 8 - 0.98, 0.07);
    assert_near(crossing((BrnSculpt){BRN_SCULPT_TONGUE, .size = 0.7F}), 8 + 0.98, 0.07);
    assert_near(crossing((BrnSculpt){BRN_SCULPT_PIPE, .size = 0.7F}), 0.49 * M_PI, 0.07);
}

static void what_is_done_to_the_whole_moves_its_outline(void **state) {
    (void)state;
    BrnSketch *s = NULL;
    AREA_OF(M_PI * 2.25, (BrnSculpture){.grow = 0.5F}, brn_sphere(s, 1));
    AREA_OF(M_PI * 1.44, (BrnSculpture){.shell = 0.4F}, brn_sphere(s, 1));
    AREA_OF(M_PI + 2, (BrnSculpture){.stretch.x = 1}, brn_sphere(s, 1));
    AREA_OF(2 * M_PI * 0.64, (BrnSculpture){.mirror_x = true}, ball(s, brn_xyz(1, 0, 0), 0.8F));
    AREA_OF(6 * M_PI / 4, ((BrnSculpture){.repeats = {3, 2, 1}, .spacing = {1.2F, 1.2F, 1}}), brn_sphere(s, 0.5F));
    AREA_OF(3 * M_PI * 0.36, (BrnSculpture){.folds = 4}, ball(s, brn_xyz(1.3, 0, 0), 0.6F));
    /* A strip that makes half a turn shows 2 over pi of itself, and as much of its edge. */
    AREA_OF(3 * (3 + 0.4) * 2 / M_PI, (BrnSculpture){.twist = BRN_PI / 3}, brn_box(s, 3, 3, 0.4F));
    const BrnSculpture rough[] = {
        {.bend = 0.5F}, {.ripple = 0.2F, .ripple_size = 1}, {.noise = 0.2F, .noise_size = 0.3F}};
    for (int i = 0; i < 3; i++) {
        s = unlit_set();
        brn_begin_sculpture(s, rough[i]);
        brn_box(s, 3, 1, 1);
        brn_end_sculpture(s);
        assert_true(light_within(read_light(), 30, 70, 170, 73).most == 1 &&
                    light_within(read_light(), 90, 0, 110, 63).most == 0);
    }
}

static void a_field_is_shaded_as_a_mesh_is(void **state) {
    (void)state;
    const BrnPreset presets[] = {BRN_PLASTIC, BRN_POLISHED_METAL, BRN_GLASS};
    for (int i = 0; i < 6; i++) {
        BrnSketch *s = bare_set(BLACK);
        brn_camera(s, perspective());
        brn_environment(s, (BrnEnvironment){0});
        brn_fill(s, brn_hex(0xe0c090));
        brn_preset(s, presets[i / 2], 2);
        i % 2 ? brn_ellipsoid(s, 1, 1, 1) : brn_sphere(s, 1);
        if (i % 2)
            assert_at_most(mean_difference(read_light(), &kept), 0.6);
        kept = *read_light();
    }
}

static void fields_and_meshes_cut_each_other_and_colours_melt(void **state) {
    (void)state;
    BrnSketch *s = unlit_set();
    brn_ellipsoid(s, 1.5F, 1.5F, 1.5F);
    brn_fill(s, BLACK);
    card(s, brn_xyz(0, 0, 0.9), 4, 4);
    assert_near(area(), M_PI * 1.44, 0.06);
    s = unlit_set();
    brn_begin_sculpture(s, (BrnSculpture){0});
    brn_sculpt(s, (BrnSculpt){.size = 1});
    ball(s, brn_xyz(-0.8, 0, 0), 0.8F);
    brn_fill(s, BLACK);
    ball(s, brn_xyz(0.8, 0, 0), 0.8F);
    brn_end_sculpture(s);
    assert_near(red_at(0, 0), 0.5, 0.02);
    assert_true(red_at(-1.4, 0) == 1);
}

static void misuse_is_named(void **state) {
    (void)state;
    BrnSketch *s = unlit_set();
    brn_end_sculpture(s);
    assert_reported("no brn_begin_sculpture");
    brn_begin_sculpture(s, (BrnSculpture){.ripple = 1});
    assert_reported("needs a size");
    for (int i = 0; i <= BRN_MAX_SCULPTURE_SHAPES; i++)
        brn_sphere(s, 0.1F);
    assert_reported("more than 256");
    assert_true(area() > 0.02);
    assert_reported("no brn_end_sculpture");
}

RUN_TESTS(TEST(each_shape_covers_its_outline), TEST(each_seam_and_mark_adds_or_takes_its_own_area),
          TEST(what_is_done_to_the_whole_moves_its_outline), TEST(a_field_is_shaded_as_a_mesh_is),
          TEST(fields_and_meshes_cut_each_other_and_colours_melt), TEST(misuse_is_named))
