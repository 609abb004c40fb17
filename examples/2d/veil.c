/* A veil of light: each frame adds a few faint loops to the canvas, and a filmic tone map holds the bright folds. */
#include <burin/sketch.h>

enum { POINTS = 140, LOOPS = 610 };

static void loop(BrnSketch *s, float t) {
    BrnVec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float angle = BRN_TAU * (float)i / POINTS, x = brn_cos(angle), y = brn_sin(angle);
        float radius = 200 + 160 * t, sway = 70 + 120 * t;
        points[i].x = 540 + radius * x + sway * brn_noise(s, 1.2F * x, 1.2F * y, 2.4F * t);
        points[i].y = 520 + radius * y + sway * brn_noise(s, 1.2F * x + 30, 1.2F * y, 2.4F * t);
    }
    BrnColor color = t < 0.4F ? brn_mix(brn_hex(0xffb454), brn_hex(0xf0455f), t / 0.4F)
                              : brn_mix(brn_hex(0xf0455f), brn_hex(0x2a8cff), fminf((t - 0.4F) / 0.35F, 1));
    brn_stroke(s, brn_alpha(color, 0.16F * (1.08F - t)));
    brn_polygon(s, points, POINTS);
}

void brn_setup(BrnSketch *s) {
    brn_background(s, brn_hex(0x0a0a14));
    brn_tone_map(s, BRN_TONE_FILMIC, 1.2F);
    brn_blend(s, BRN_BLEND_ADD);
    brn_no_fill(s);
    brn_stroke_join(s, BRN_JOIN_BEVEL);
}

void brn_draw(BrnSketch *s) {
    static int drawn;
    /* Steps of the golden ratio cover the whole veil early, and then fill it in evenly. */
    for (; drawn < LOOPS && drawn < 144 + 2 * s->frame; drawn++)
        loop(s, fmodf((float)drawn * 0.618034F, 1));
}
