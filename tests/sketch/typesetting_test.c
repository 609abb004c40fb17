/* The figures are DejaVu Sans's own, in 2048ths of an em. */
#include "sketch/support/canvas.h"

#include "host/bundled.h"

static BrnSketch *typesetting(float size) {
    BrnSketch *s = fresh(BLACK);
    brn_text_size(s, size);
    return s;
}

static float width_of(BrnSketch *s, const char *text) { return brn_text_layout(s, text, 0, 0).width; }
static uint32_t id_of(BrnSketch *s, const char *text, int glyph) {
    return brn_text_layout(s, text, 0, 0).glyphs[glyph].id;
}

static void a_glyph_has_its_area_at_every_size_and_angle(void **state) {
    (void)state;
    const float sizes[] = {3, 7.3F, 15.9F, 16, 45, 130, 250};
    for (int i = 0; i < 2 * 7; i++) { /* An I is a rectangle 202 by 1493. */
        float size = sizes[i / 2];
        BrnSketch *s = typesetting(size);
        brn_translate(s, 100.37F, 100.2F);
        brn_rotate(s, (float)(i % 2) * 0.6F);
        brn_text(s, "I", -0.15F * size, 0.365F * size);
        assert_near(total_light() / (202 * 1493 * pow(size / 2048, 2)), 1, 0.01);
    }
}

static void hugely_enlarged_text_has_an_edge_one_pixel_wide(void **state) {
    (void)state;
    BrnSketch *s = typesetting(8);
    brn_scale(s, 2560, 2560); /* Ten pixels to each of the font's units. */
    brn_text(s, "o", -113.0F / 256 + 100.0F / 2560, 559.0F / 256 + 100.0F / 2560);
    const Light *light = read_light();
    assert_near(light->at[100][98][0], 0, 0.01);
    assert_near(light->at[100][101][0], 1, 0.01);
}

static void text_its_outlines_and_its_glyphs_draw_alike(void **state) {
    (void)state;
    static Light whole;
    brn_textf(typesetting(40), 10, 100, "g%d&é", 8);
    whole = *read_light();
    BrnSketch *s = typesetting(40);
    BrnTextLayout layout = brn_text_layout(s, "g8&é", 10, 100);
    for (int i = 0; i < layout.glyph_count; i++)
        brn_glyph(s, layout.glyphs[i].id, layout.glyphs[i].x, layout.glyphs[i].y);
    assert_near(largest_difference(read_light(), &whole), 0, 0.002);
    s = typesetting(40);
    BrnPath *path = brn_begin_path(s);
    brn_text_path(s, path, "g8&é", 10, 100);
    brn_seamless(s, false);
    brn_path(s, path);
    assert_true(total_light() > 500);
    assert_near(largest_difference(read_light(), &whole), 0, 0.08);
}

static void pairs_are_kerned_and_ligatures_formed(void **state) {
    (void)state;
    BrnSketch *s = typesetting(2048);
    assert_near(width_of(s, "A"), 1401, 0.01);
    assert_true(width_of(s, "AV") < width_of(s, "A") + width_of(s, "V") - 100);
    assert_int_equal(brn_text_layout(s, "office", 0, 0).glyph_count, 4);
    assert_near(width_of(s, "\t"), 4 * width_of(s, " "), 0.01);
    brn_text_tracking(s, 0.25F);
    assert_int_equal(brn_text_layout(s, "office", 0, 0).glyph_count, 6);
    assert_near(width_of(s, "AAA"), 3 * 1401 + 2 * 512 + 2 * 57, 1);
}

static void assert_order(BrnSketch *s, const char *text, int count, const int *bytes) {
    BrnTextLayout layout = brn_text_layout(s, text, 0, 0);
    assert_int_equal(layout.glyph_count, count);
    for (int i = 0; i < count; i++)
        assert_int_equal(layout.glyphs[i].byte, bytes[i]);
}

static void right_to_left_text_is_ordered_mirrored_and_joined(void **state) {
    (void)state;
    BrnSketch *s = typesetting(20);
    assert_order(s, "a \u05d0\u05d1 12 z", 9, (int[]){0, 1, 7, 8, 6, 4, 2, 9, 10});
    assert_order(s, "\u05d0 ab", 4, (int[]){3, 4, 2, 0});
    assert_int_equal(id_of(s, "\u05d0(", 0), id_of(s, ")", 0));
    const char *three = "\u0628\u0628\u0628"; /* Final, medial and initial forms. */
    uint32_t alone = id_of(s, "\u0628", 0), forms[] = {id_of(s, three, 0), id_of(s, three, 1), id_of(s, three, 2)};
    assert_true(forms[0] != forms[1] && forms[1] != forms[2] && forms[0] != alone && forms[2] != alone);
}

static void lines_break_and_align(void **state) {
    (void)state;
    BrnSketch *s = typesetting(2048);
    brn_text_align(s, BRN_RIGHT, BRN_BOTTOM);
    BrnTextLayout layout = brn_text_layout(s, "A\r\n\nA", 0, 0);
    assert_int_equal(layout.line_count, 3);
    assert_near(layout.x, -1401, 0.01);
    assert_near(layout.glyphs[1].y, -483, 0.01);
    assert_near(layout.y, -3 * (1901 + 483), 0.01);

    brn_text_align(s, BRN_CENTER, BRN_BASELINE);
    brn_text_leading(s, 2);
    float two_words = width_of(s, "one two");
    brn_text_wrap(s, two_words);
    layout = brn_text_layout(s, "one two  one mmmmmmm", 0, 0);
    assert_int_equal(layout.line_count, 4); /* The last word is too long for a line. */
    assert_near(layout.width, two_words, 0.01);
    assert_int_equal(layout.glyphs[7].byte, 9);
    assert_near(layout.glyphs[7].y, 4096, 0.01);
    assert_near(layout.glyphs[0].x, -two_words / 2, 0.01);
}

static void text_follows_a_path_and_stops_at_its_end(void **state) {
    (void)state;
    static Light turned;
    BrnSketch *s = typesetting(30);
    brn_translate(s, 100, 30);
    brn_rotate(s, BRN_PI / 2);
    brn_text(s, "Down", 0, 0);
    turned = *read_light();
    s = typesetting(30);
    BrnPath *path = brn_begin_path(s);
    brn_path_move(path, 100, 10);
    brn_path_line(path, 100, 30 + width_of(s, "Down"));
    brn_text_on_path(s, "Down and out", path, 20);
    assert_true(total_light() > 300);
    assert_near(largest_difference(read_light(), &turned), 0, 0.005);
}

static void fonts_are_found_by_name_and_by_file(void **state) {
    (void)state;
    BrnSketch *s = typesetting(2048);
    char path[PATH_MAX];
    assert_true(brn_bundled_path("fonts/DejaVuSansMono.ttf", path));
    const char *names[] = {"monospace", "dejavu sans mono:bold", path};
    uint32_t ids[3];
    for (int i = 0; i < 3; i++) {
        brn_font(s, names[i]);
        assert_near(width_of(s, "iW"), 2 * 1233, 0.01);
        ids[i] = id_of(s, "i", 0);
    }
    assert_int_not_equal(ids[0], ids[1]);
    uint32_t borrowed = id_of(s, "\u05d0", 0); /* That font has no Hebrew. */
    brn_font(s, NULL);
    assert_int_equal(borrowed, id_of(s, "\u05d0", 0));
}

static void a_bad_font_is_named_once_and_the_default_stands_in(void **state) {
    (void)state;
    BrnSketch *s = typesetting(2048);
    test_write_text("broken.ttf", "not a font");
    const char *names[] = {"No Such Family", "missing.otf", "broken.ttf"};
    for (int i = 0; i < 6; i++) {
        brn_font(s, names[i % 3]);
        assert_near(width_of(s, "A"), 1401, 0.01);
        assert_int_equal(strstr(take_reports(), names[i % 3]) != NULL, i < 3);
    }
    assert_int_equal(id_of(s, "\xff", 0), id_of(s, "\ufffd", 0));
    brn_text(s, "\U0010fffd", 0, 0);
    assert_non_null(strstr(take_reports(), "in no installed font"));
}

RUN_TESTS(TEST(a_glyph_has_its_area_at_every_size_and_angle), TEST(hugely_enlarged_text_has_an_edge_one_pixel_wide),
          TEST(text_its_outlines_and_its_glyphs_draw_alike), TEST(pairs_are_kerned_and_ligatures_formed),
          TEST(right_to_left_text_is_ordered_mirrored_and_joined), TEST(lines_break_and_align),
          TEST(text_follows_a_path_and_stops_at_its_end), TEST(fonts_are_found_by_name_and_by_file),
          TEST(a_bad_font_is_named_once_and_the_default_stands_in))
