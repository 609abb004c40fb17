/* A spiral galaxy: its stars are recorded once as a batch of added light, which is then tilted and turned. */
#include <burin/sketch.h>

static BrnBatch disc, field;

static void glow(BrnSketch *s, float x, float y, float radius, BrnColor color) {
    BrnGradient light = brn_radial_gradient(x, y, radius, color, brn_alpha(color, 0));
    for (int i = 1; i < 16; i++)
        brn_add_stop(&light, (float)i / 16, brn_alpha(color, color.a * powf(1 - (float)i / 16, 4)));
    brn_fill_gradient(s, light);
    brn_circle(s, x, y, radius);
}

void brn_setup(BrnSketch *s) {
    brn_tone_map(s, BRN_TONE_REINHARD, 2);
    brn_blend(s, BRN_BLEND_ADD);
    brn_seamless(s, false);
    brn_no_stroke(s);
    brn_begin_batch(s);
    glow(s, 0, 0, 600, brn_hex(0x2a3868));
    glow(s, 0, 0, 200, brn_brighten(brn_hex(0xffb877), 1.2F));
    glow(s, 0, 0, 60, brn_brighten(brn_hex(0xffe2b8), 8));
    for (int i = 0; i < 70000; i++) {
        float radius = fabsf(brn_gaussian(s, 130, 175)), spread = i % 3 ? 0.25F : 0.9F;
        float angle = BRN_PI * (float)(i % 2) + 4.2F * logf(1 + radius / 70) + brn_gaussian(s, 0, spread);
        float x = radius * brn_cos(angle), y = radius * brn_sin(angle);
        float clump = brn_fractal_noise(s, x / 45, y / 45, 0.5F, 3);
        BrnColor color = brn_mix(brn_hex(0xffc48a), brn_hex(0x74a9ff), brn_smoothstep(50, 260, radius));
        if (clump > 0.36F && radius > 150)
            color = brn_hex(0xff7fa8);
        if (i % 47 == 0) /* Gas. */
            glow(s, x, y, 20 + radius / 7, brn_alpha(color, 0.04F * brn_smoothstep(560, 200, radius)));
        brn_fill(s, brn_alpha(color, brn_clamp(0.25F + 0.7F * clump, 0.02F, 1)));
        brn_circle(s, x, y, 0.5F + 1.1F * powf(brn_random(s, 0, 1), 10));
    }
    disc = brn_end_batch(s);

    brn_begin_batch(s);
    for (int i = 0; i < 700; i++) {
        float x = brn_random(s, 0, 1080), y = brn_random(s, 0, 1080), size = powf(brn_random(s, 0, 1), 14);
        brn_fill(s, brn_brighten(brn_hex(0xdfe6ff), 0.25F + 2 * size));
        brn_star(s, x, y, 1.2F + 7 * size, 0.6F + 0.5F * size, 4);
    }
    field = brn_end_batch(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x04050b));
    brn_batch(s, field);
    brn_translate(s, 540, 540);
    brn_rotate(s, -0.55F);
    brn_scale(s, 1.1F, 0.75F);
    brn_rotate(s, -0.03F * s->time);
    brn_batch(s, disc);
}
