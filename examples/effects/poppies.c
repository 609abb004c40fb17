/* Watercolour: washes that run into each other, and glazes over them. The mouse paints. */
#include <burin/sketch.h>

static void petals(BrnSketch *s, float x, float y, uint32_t color) {
    for (int i = 0; i < 5; i++) {
        float angle = BRN_TAU * (float)i / 5 + brn_random(s, 0, 0.5F);
        brn_fill(s, brn_alpha(brn_hex(color), brn_random(s, 0.2F, 0.6F)));
        brn_circle(s, x + 75 * brn_cos(angle), y + 65 * brn_sin(angle), brn_random(s, 65, 90));
    }
}

static void stem(BrnSketch *s, float x, float y) {
    brn_fill(s, brn_alpha(brn_hex(0x2a2040), 0.8F));
    brn_circle(s, x, y, 28);
    brn_fill(s, brn_alpha(brn_hex(0x4c8c3c), 0.6F));
    brn_uneven_capsule(s, x, y + 130, 6, brn_lerp(x, 540, 0.5F), 1010, 10);
    brn_oriented_vesica(s, brn_lerp(x, 540, 0.36F), 870, x + 110, 700, 56);
}

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    for (int i = 0; i < 3; i++) {
        float x = 270 + 270 * (float)i, y = i == 1 ? 300 : 450;
        if (!s->frame)
            petals(s, x, y, i == 1 ? 0xf08a24 : 0xe03a3a);
        if (s->frame == 70)
            stem(s, x, y);
    }
    brn_fill(s, brn_alpha(brn_hex(0x3060c0), 0.15F));
    if (brn_down(s, BRN_MOUSE_LEFT))
        brn_circle(s, s->mouse.x, s->mouse.y, 26);
    BrnImage brush = brn_end_layer(s);
    brn_background(s, brn_gray(1));
    brn_show(s, brn_fx_watercolor(s, "sheet", brush, .dry = s->frame == 70, .drying = 2, .scale = 0.35F));
}
