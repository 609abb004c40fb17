/* Feedback: each frame is the last one, a little larger and turned, under one new shape. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_translate(s, 540, 540);
    brn_push(s);
    brn_rotate(s, 0.025F);
    brn_scale(s, 1.035F, 1.035F);
    brn_tint(s, brn_gray(0.988F));
    brn_image(s, brn_recall(s, "tunnel"), -540, -540, 1080, 1080);
    brn_pop(s);
    brn_fill(s, brn_hex(0x090714));
    brn_stroke(s, brn_oklch(0.85F, 0.17F, s->time / 2));
    brn_stroke_width(s, s->frame % 6 ? 1.0F : 5.0F);
    brn_ngon(s, 14 * brn_cos(2 * s->time), 14 * brn_sin(2 * s->time), 60, 5);
    BrnImage tunnel = brn_remember(s, "tunnel", brn_end_layer(s));
    brn_background(s, brn_hex(0x090714));
    brn_show(s, tunnel);
}
