/* Starlings at dusk: one cloud of points, a sheet that noise folds, over a linear gradient and tapered reeds. */
#include <burin/sketch.h>

enum { BIRDS = 24000 };
static BrnVec2 places[BIRDS], strays[BIRDS], birds[BIRDS];
static float sizes[BIRDS];

void brn_setup(BrnSketch *s) {
    for (int i = 0; i < BIRDS; i++) {
        float angle = brn_random(s, 0, BRN_TAU), radius = sqrtf(brn_random(s, 0, 1));
        places[i] = (BrnVec2){radius * brn_cos(angle), radius * brn_sin(angle)};
        strays[i].x = brn_gaussian(s, 0, i % 20 ? 3 : 24);
        strays[i].y = brn_gaussian(s, 0, i % 20 ? 3 : 24);
        sizes[i] = brn_random(s, 1.4F, 2.7F);
    }
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf4eee2));
    brn_begin_clip(s);
    brn_rect(s, 60, 60, 960, 960);
    brn_end_clip(s);

    BrnGradient sky = brn_linear_gradient(0, 60, 0, 1020, brn_hex(0x7f9bb3), brn_hex(0xe9825a));
    brn_add_stop(&sky, 0.45F, brn_hex(0xdcd5cb));
    brn_add_stop(&sky, 0.75F, brn_hex(0xf6cf9f));
    brn_no_stroke(s);
    brn_fill_gradient(s, sky);
    brn_rect(s, 0, 0, 1080, 1080);
    brn_fill(s, brn_hex(0xfff3da));
    brn_circle(s, brn_random(s, 260, 820), 885, 44);

    float t = s->time * 0.05F, roll = 2 * brn_noise(s, 0.5F, 9, t);
    for (int i = 0; i < BIRDS; i++) {
        float u = places[i].x, v = places[i].y, twist = 3 * u + roll;
        float x = 560 + 320 * u + 90 * v * brn_sin(twist) + 130 * brn_noise(s, u * 1.2F, v, t + 0.4F);
        float y = 440 - 110 * u + 170 * v * brn_cos(twist) + 210 * brn_noise(s, u * 1.3F + 20, v * 0.8F, t + 0.4F);
        birds[i] = (BrnVec2){x + strays[i].x, y + strays[i].y};
    }
    brn_stroke(s, brn_hex(0x191726));
    brn_points(s, birds, NULL, sizes, BIRDS);

    brn_stroke_width(s, 3);
    brn_stroke_profile(s, (float[]){1, 0.6F, 0}, 3);
    for (int i = 0; i < 900; i++) {
        float x = brn_random(s, 40, 1040), height = brn_random(s, 20, 85) * (1 + brn_noise(s, x / 170, 4.5F, 0));
        float lean = height * (brn_random(s, -0.2F, 0.4F) + 0.2F * brn_noise(s, x / 300, 0, s->time * 0.4F));
        brn_bezier(s, x, 1022, x, 1022 - height / 2, x + lean / 3, 1022 - height * 0.8F, x + lean, 1022 - height);
    }
    brn_stroke_profile(s, NULL, 0);
}
