/* A fluid, into which a swaying jet pours dye. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    float sway = 0.6F * brn_sin(2.2F * s->time);
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    brn_fill(s, brn_oklch(0.8F, 0.17F, s->time / 3));
    brn_circle(s, 540, 940, 34);
    BrnImage jet = brn_end_layer(s);
    brn_background(s, brn_hex(0x06070c));
    brn_show(s, brn_fx_fluid(s, "smoke", jet, .push = {900 * brn_sin(sway), -900 * brn_cos(sway)}, .lift = 300,
                             .fade = 0.3F));
}
