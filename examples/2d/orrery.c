/* An engraved chart of six planets: dashes make the scales, text follows the orbits, and trails fade along arcs. */
#include <burin/sketch.h>

static const char *const names[] = {"MERCURY", "VENUS", "EARTH", "MARS", "JUPITER", "SATURN"};
static const float sizes[] = {7, 12, 13, 10, 24, 18};

static void scale(BrnSketch *s, float radius, float length, float ticks) {
    brn_push(s);
    brn_stroke_width(s, length);
    brn_dash(s, (float[]){1.3F, BRN_TAU * radius / ticks - 1.3F}, 2, 0);
    brn_circle(s, 0, 0, radius);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    BrnColor night = brn_hex(0x0f1d33), gold = brn_hex(0xe2bd72), ivory = brn_hex(0xf5edda);
    brn_seed(s, s->seed);
    brn_background(s, night);
    brn_translate(s, 540, 540);
    brn_no_fill(s);
    brn_stroke(s, gold);
    brn_ring(s, 0, 0, 484, 478);
    brn_circle(s, 0, 0, 448);
    scale(s, 453, 10, 360);
    scale(s, 463, 30, 36);
    scale(s, 66, 26, 72);
    brn_font(s, "serif");
    brn_text_size(s, 15);
    brn_text_tracking(s, 0.35F);
    float phase = brn_random(s, 0, BRN_TAU);
    for (int i = 0; i < 6; i++) {
        float radius = 122 + 55 * (float)i, angle = phase + 2.4F * (float)i + s->time * 300 / (radius * sqrtf(radius));
        brn_push(s);
        brn_rotate(s, angle);
        brn_stroke_cap(s, BRN_CAP_ROUND);
        brn_stroke_width(s, 1.8F);
        brn_dash(s, (float[]){0, BRN_TAU * radius / roundf(radius * 0.8F)}, 2, 0);
        brn_circle(s, 0, 0, radius);
        brn_dash(s, NULL, 0, 0);
        brn_stroke_width(s, sizes[i] * 1.3F);
        brn_stroke_profile(s, (float[]){0, 0.35F, 1}, 3);
        brn_stroke_gradient(s, brn_along_gradient(brn_hex(0x27496d), brn_hex(i % 2 ? 0xe0653a : 0xe2bd72)));
        brn_arc(s, 0, 0, radius, radius, -2.7F, 0, BRN_ARC_OPEN);
        brn_stroke_profile(s, NULL, 0);
        brn_fill(s, ivory);
        brn_stroke(s, night);
        brn_stroke_width(s, 4);
        brn_stroke_align(s, BRN_STROKE_OUTSIDE);
        brn_circle(s, radius, 0, sizes[i]);
        BrnPath *orbit = brn_begin_path(s);
        brn_path_arc(orbit, 0, 0, radius + 8, radius + 8, 0, BRN_PI);
        brn_text_on_path(s, names[i], orbit, sizes[i] + 14);
        brn_pop(s);
    }
    brn_fill_gradient(s, brn_radial_gradient(0, 0, 46, ivory, gold));
    brn_circle(s, 0, 0, 46);
}
