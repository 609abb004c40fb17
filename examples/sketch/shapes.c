/* Every analytic shape. A click goes from filled and stroked to hollow, and on to dashed; so does each second. */
#include <burin/sketch.h>

static int cell;

static void next(BrnSketch *s, const char *name) {
    brn_reset_transform(s);
    int column = cell % 6, row = cell / 6;
    brn_translate(s, 115 + 170 * (float)column, 120 + 204 * (float)row);
    brn_fill(s, brn_hex(0x5c5a55));
    brn_text(s, name, 0, 92);
    brn_fill(s, brn_oklch(0.8F, 0.11F, (float)cell++ / 30));
}

static void markers(BrnSketch *s) {
    brn_push(s);
    brn_stroke_width(s, 30);
    for (int marker = BRN_MARKER_ROUND; marker <= BRN_MARKER_X; marker++) {
        brn_marker(s, marker);
        brn_point(s, 44 * brn_sin(BRN_TAU * (float)marker / 5), -44 * brn_cos(BRN_TAU * (float)marker / 5));
    }
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    static int clicks;
    clicks += brn_pressed(s, BRN_MOUSE_LEFT);
    int look = (clicks + (int)s->time) % 3;
    brn_background(s, brn_hex(0xf7f4ec));
    brn_text_size(s, 18);
    brn_text_align(s, BRN_CENTER, BRN_BASELINE);
    brn_stroke(s, brn_hex(0x22242b));
    brn_stroke_width(s, look == 1 ? 1.5F : 4);
    brn_hollow(s, look == 1 ? 12 : 0);
    brn_dash(s, (float[]){12, 6}, look == 2 ? 2 : 0, 0);
    cell = 0;
    next(s, "point"), markers(s);
    next(s, "circle"), brn_circle(s, 0, 0, 58);
    next(s, "ellipse"), brn_ellipse(s, 0, 0, 62, 38);
    next(s, "rect"), brn_rect(s, -58, -42, 116, 84);
    next(s, "rounded_rect"), brn_rounded_rect(s, -58, -42, 116, 84, 20);
    next(s, "oriented_box"), brn_oriented_box(s, -42, 34, 42, -34, 48);
    next(s, "arc"), brn_arc(s, 0, 0, 58, 58, 0.6F, BRN_TAU - 0.6F, BRN_ARC_PIE);
    next(s, "isosceles"), brn_isosceles(s, 0, 0, 110, 110);
    next(s, "triangle"), brn_triangle(s, -58, -20, 58, -54, 10, 56);
    next(s, "ngon"), brn_ngon(s, 0, 0, 60, 7);
    next(s, "star"), brn_star(s, 0, 4, 62, 28, 5);
    next(s, "rhombus"), brn_rhombus(s, 0, 0, 90, 120, 8);
    next(s, "vesica"), brn_vesica(s, 0, 0, 70, 120, 8);
    next(s, "oriented_vesica"), brn_oriented_vesica(s, -48, 48, 48, -48, 56);
    next(s, "moon"), brn_moon(s, 8, 0, 58, 48, 30, 4);
    next(s, "cross"), brn_cross(s, 0, 0, 116, 42, 8);
    next(s, "ring"), brn_ring(s, 0, 0, 58, 32);
    next(s, "trapezoid"), brn_trapezoid(s, 0, 0, 60, 120, 90);
    next(s, "parallelogram"), brn_parallelogram(s, 0, 0, 86, 86, 36);
    next(s, "egg"), brn_egg(s, 0, 0, 90, 120);
    next(s, "heart"), brn_heart(s, 0, 0, 120);
    next(s, "cut_disk"), brn_cut_disk(s, 0, 10, 60, 28);
    next(s, "uneven_capsule"), brn_uneven_capsule(s, -22, 22, 36, 38, -38, 18);
    next(s, "horseshoe"), brn_horseshoe(s, 0, -4, 42, 26, 2.6F, 46);
    next(s, "parabola"), brn_parabola(s, 0, 0, 116, 110);
    next(s, "rounded_x"), brn_rounded_x(s, 0, 0, 112, 34);
    next(s, "blobby_cross"), brn_blobby_cross(s, 0, 0, 124, 12);
    next(s, "tunnel"), brn_tunnel(s, 0, 0, 96, 116);
    next(s, "stairs"), brn_stairs(s, 0, 0, 112, 112, 4);
    next(s, "cool_s"), brn_cool_s(s, 0, 0, 130);
}
