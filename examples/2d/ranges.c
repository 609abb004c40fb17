/* Mountain ranges in mist, seen through a round window: noisy paths that fade down a gradient, within a clip. */
#include <burin/sketch.h>

enum { RANGES = 8 };

static void range(BrnSketch *s, float nearness) {
    float base = 450 + 430 * nearness, height = 150 + 90 * nearness;
    float drift = s->time * (0.004F + 0.02F * nearness);
    BrnPath *ridge = brn_begin_path(s);
    brn_path_move(ridge, 60, 1080);
    for (int i = 0; i <= 480; i++) {
        float x = 60 + 2 * (float)i;
        brn_path_line(ridge, x, base + height * brn_fractal_noise(s, x / 290 + drift, nearness * 23 + 0.4F, 0.3F, 6));
    }
    brn_path_line(ridge, 1020, 1080);

    BrnColor rock = brn_mix(brn_hex(0xa9b8b9), brn_hex(0x081a26), nearness);
    BrnColor mist = brn_mix(brn_hex(0xf1e2cc), brn_hex(0x2b5563), nearness * nearness);
    brn_fill_gradient(s, brn_linear_gradient(0, base - height * 0.25F, 0, base + height * 0.55F, rock, mist));
    brn_path(s, ridge);
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0x10202b));
    brn_push(s);
    brn_no_stroke(s);
    brn_seamless(s, false);
    brn_begin_clip(s);
    brn_circle(s, 540, 540, 450);
    brn_end_clip(s);

    brn_fill_gradient(s, brn_linear_gradient(0, 90, 0, 480, brn_hex(0xe8c7a0), brn_hex(0xf8efdd)));
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill_gradient(s, brn_linear_gradient(0, 280, 0, 470, brn_hex(0xcf3b27), brn_hex(0xee9a6a)));
    brn_circle(s, brn_random(s, 380, 700), 370, 92);
    for (int i = 0; i < RANGES; i++)
        range(s, (float)i / (RANGES - 1));
    brn_pop(s);

    brn_no_fill(s);
    brn_stroke(s, brn_hex(0xc9a566));
    brn_stroke_width(s, 4);
    brn_circle(s, 540, 540, 450);
    brn_stroke_width(s, 1);
    brn_circle(s, 540, 540, 466);
}
