/* Feedback: each frame is the last one, a little larger and turned, under one new shape. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_translate(s, 540, 540);
    brn_push(s);
    brn_rotate(s, 0.03F);
    brn_scale(s, 1.05F, 1.05F);
    brn_image(s, brn_recall(s, "tunnel"), -540, -540, 1080, 1080);
    brn_pop(s);
    brn_fill(s, brn_hex(0x090714));
    brn_stroke(s, brn_oklch(0.78F, 0.19F, s->time));
    brn_stroke_width(s, 7);
    if (s->frame % 4 == 0)
        brn_ngon(s, 20 * brn_cos(3 * s->time), 20 * brn_sin(3 * s->time), 110, 5);
    BrnImage tunnel = brn_remember(s, "tunnel", brn_end_layer(s));
    brn_background(s, brn_hex(0x090714));
    brn_show(s, tunnel);
}
