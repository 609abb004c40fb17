/* A square divided into smaller ones, each swept by a conic gradient from one corner, like folded paper. */
#include <burin/sketch.h>

static const uint32_t dyes[] = {0x16233f, 0x16233f, 0x27607a, 0xd8482e, 0xeea23c, 0x7c2a44};

static void tile(BrnSketch *s, float x, float y, float size) {
    if (size > 400 || (size > 100 && brn_random(s, 0, 1) < size / 420)) {
        for (int i = 0; i < 4; i++)
            tile(s, x + (i % 2 ? size : -size) / 4, y + (i < 2 ? size : -size) / 4, size / 2);
        return;
    }
    BrnColor dye = brn_hex(dyes[brn_random_int(s, 6)]), light = brn_hex(0xfbe9cf);
    float half = size / 2, breath = brn_noise(s, x / 400, y / 400, s->time * 0.2F);
    brn_push(s);
    brn_translate(s, x, y);
    brn_rotate(s, BRN_PI / 2 * (float)brn_random_int(s, 4));
    BrnColor shadow = brn_hex(dyes[0]);
    brn_fill_gradient(s, brn_linear_gradient(-half, half, half, -half, shadow, brn_mix(shadow, dye, 0.8F)));
    brn_rect(s, -half, -half, size, size);
    /* The corner sees a quarter of the turn. */
    BrnGradient sweep = brn_conic_gradient(-half, -half, -0.1F, dye, light);
    brn_add_stop(&sweep, 0.05F + 0.04F * breath, dye);
    brn_add_stop(&sweep, 0.27F, light);
    brn_fill_gradient(s, sweep);
    brn_arc(s, -half, -half, size, size, 0, BRN_PI / 2, BRN_ARC_PIE);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf5efe4));
    brn_no_stroke(s);
    tile(s, 540, 540, 896);
}
