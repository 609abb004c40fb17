/* Joins, caps, dashes, profiles, alignment, symmetry, and fills under both rules. The ink is translucent throughout. */
#include <burin/sketch.h>

static void go_to(BrnSketch *s, int column, int row) {
    brn_reset_transform(s);
    brn_translate(s, 150 + 260 * (float)column, 150 + 260 * (float)row);
}

static BrnPath *loop(BrnSketch *s) {
    BrnPath *path = brn_begin_path(s);
    brn_path_move(path, -90, 70);
    brn_path_cubic(path, 240, -140, -240, -140, 90, 70);
    return path;
}

static void joins_and_caps(BrnSketch *s) {
    const BrnVec2 zigzag[] = {{-90, 60}, {-50, -60}, {0, 50}, {60, -60}, {90, 10}, {-80, -10}};
    brn_stroke_width(s, 26);
    for (int i = 0; i < 3; i++) {
        go_to(s, i, 0);
        brn_stroke_join(s, i);
        brn_stroke_cap(s, i == 2 ? BRN_CAP_ROUND : i == 1 ? BRN_CAP_SQUARE : BRN_CAP_BUTT);
        brn_polyline(s, zigzag, 6);
    }
    go_to(s, 3, 0);
    for (int i = 0; i < 16; i++) { /* Thin lines fade, and stay even at every angle. */
        brn_stroke_width(s, 0.1F + 0.15F * (float)i);
        brn_line(s, -100, 100, -100 + 200 * brn_cos((float)i / 10), 100 - 200 * brn_sin((float)i / 10));
    }
}

static void along_the_line(BrnSketch *s) {
    brn_push(s);
    go_to(s, 0, 1);
    brn_stroke_width(s, 14);
    brn_dash(s, (float[]){30, 22, 0, 22}, 4, -40 * s->time);
    brn_path(s, loop(s));
    brn_dash(s, NULL, 0, 0);

    go_to(s, 1, 1);
    brn_stroke_width(s, 36);
    brn_stroke_profile(s, (float[]){0, 0.7F, 1, 0.7F, 0}, 5);
    brn_path(s, loop(s));
    brn_stroke_profile(s, NULL, 0);

    go_to(s, 2, 1);
    brn_stroke_gradient(s, brn_along_gradient(brn_hex(0xf2b134), brn_hex(0x2f4b9c)));
    brn_path(s, loop(s));

    go_to(s, 3, 1);
    brn_stroke_width(s, 12);
    brn_symmetry(s, 6, true);
    brn_ribbon(s, (BrnVec2[]){{14, 4}, {50, 22}, {84, 8}, {108, 26}}, (float[]){0.1F, 1, 0.7F, 0.1F}, 4);
    brn_pop(s);
}

static void alignment(BrnSketch *s) {
    brn_fill(s, brn_hex(0xf2b134));
    brn_stroke_width(s, 18);
    brn_stroke_join(s, BRN_JOIN_MITER);
    for (int i = 0; i < 3; i++) {
        go_to(s, i, 2);
        brn_stroke_align(s, i);
        brn_star(s, -40, -40, 60, 34, 5);
        brn_polygon(s, (BrnVec2[]){{10, 20}, {100, 10}, {90, 100}, {50, 70}, {0, 90}}, 5);
    }
    brn_stroke_align(s, BRN_STROKE_CENTER);
    go_to(s, 3, 2);
    brn_stroke_cap(s, BRN_CAP_BUTT);
    for (int mode = BRN_ARC_OPEN; mode <= BRN_ARC_PIE; mode++) {
        brn_stroke_width(s, 8);
        brn_arc(s, 0, 80 * (float)mode - 70, 90, 40, -3.5F, -0.6F, mode);
    }
}

static void fills(BrnSketch *s) {
    BrnVec2 points[7];
    for (int i = 0; i < 7; i++)
        points[i] = (BrnVec2){105 * brn_sin(BRN_TAU * 3 * (float)i / 7), -105 * brn_cos(BRN_TAU * 3 * (float)i / 7)};
    brn_stroke_width(s, 2);
    for (int rule = BRN_NON_ZERO; rule <= BRN_EVEN_ODD; rule++) {
        go_to(s, rule, 3);
        brn_fill_rule(s, rule);
        brn_polygon(s, points, 7);
    }
    go_to(s, 2, 3);
    brn_curve(s, points, 7, true);
    go_to(s, 3, 3);
    BrnPath *path = brn_begin_path(s);
    brn_path_move(path, -100, 100);
    brn_path_quad(path, 0, -280, 100, 100);
    brn_path_close(path);
    brn_path_move(path, 36, 30);
    brn_path_arc(path, 0, 30, 36, 36, 0, BRN_TAU);
    brn_path(s, path);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf7f4ec));
    brn_no_fill(s);
    brn_stroke(s, brn_alpha(brn_hex(0x14213d), 0.8F));
    joins_and_caps(s);
    along_the_line(s);
    alignment(s);
    fills(s);
}
