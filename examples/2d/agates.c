/* Polished stones. A banded image is generated once, and each smooth outline is filled from its own part of it. */
#include <burin/sketch.h>

enum { SIDE = 900, CORNERS = 7 };
static BrnImage rock;

void brn_setup(BrnSketch *s) {
    static const uint32_t minerals[] = {0x12303b, 0x1f6670, 0x8fbcb4, 0xf6efe0, 0xe3a554, 0xb4492b, 0xf6efe0, 0x24485a};
    BrnColor bands[512];
    for (int i = 0; i < 512; i++) {
        BrnColor color = brn_mix(brn_hex(minerals[i / 64]), brn_hex(minerals[(i / 64 + 1) % 8]), (float)(i % 64) / 64);
        bands[i] = brn_brighten(color, 0.85F + 0.6F * brn_noise(s, (float)i / 9, 0.5F, 0.5F));
    }
    float start = 1.12F + brn_random(s, 0, 1);
    rock = brn_image_create(s, SIDE, SIDE, NULL);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            /* Bands grow around the middle of each of nine cells. */
            float u = (float)x / 300, v = (float)y / 300;
            float distance = hypotf(u - floorf(u) - 0.5F, v - floorf(v) - 0.5F);
            float depth = 1.3F * distance + 0.3F * brn_fractal_noise(s, u * 2.2F, v * 2.2F, 0.5F, 3);
            depth += start + 0.37F * floorf(u) + 0.21F * floorf(v);
            brn_image_set(s, rock, x, y, bands[(int)(depth * 512) % 512]);
        }
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0x17181b));
    brn_stroke(s, brn_hex(0xd2ab62));
    brn_stroke_width(s, 3);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            float x = 300 * (float)column, y = 300 * (float)row;
            BrnVec2 outline[CORNERS];
            for (int i = 0; i < CORNERS; i++) {
                float angle = BRN_TAU * ((float)i + brn_random(s, -0.2F, 0.2F)) / CORNERS;
                float radius = brn_random(s, 124, 146);
                outline[i] = (BrnVec2){radius * brn_cos(angle), 0.88F * radius * brn_sin(angle)};
            }
            brn_push(s);
            brn_translate(s, 240 + x, 240 + y);
            brn_rotate(s, brn_random(s, -1, 1) + 0.15F * brn_sin(s->time * 0.3F + x + y));
            brn_fill_image(s, rock, -150 - x, -150 - y, SIDE, SIDE);
            brn_curve(s, outline, CORNERS, true);
            brn_blend(s, BRN_BLEND_SOFT_LIGHT); /* The polish. */
            brn_fill_gradient(s, brn_radial_gradient(-50, -50, 220, brn_gray(0.8F), brn_gray(0.25F)));
            brn_curve(s, outline, CORNERS, true);
            brn_pop(s);
        }
}
