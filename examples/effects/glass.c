/* Discs of colour that drift behind a pane of fluted glass. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    static const uint32_t colors[] = {0xf2542d, 0x0e9594, 0xffc233, 0x23194d};
    brn_no_stroke(s);
    brn_begin_layer(s, (BrnLayer){0});
    brn_background(s, brn_hex(0xf6ecdc));
    for (int i = 0; i < 4; i++) {
        float angle = BRN_TAU * (float)i / 4 + s->time / 5;
        brn_fill(s, brn_hex(colors[i]));
        brn_circle(s, 540 + 250 * brn_cos(angle), 540 + 250 * brn_sin(angle), 300 - 45 * (float)i);
    }
    BrnImage scene = brn_end_layer(s);
    brn_begin_layer(s, (BrnLayer){0});
    brn_rounded_rect(s, 300, 90, 660, 900, 24);
    BrnImage pane = brn_end_layer(s);
    BrnImage ribs =
        brn_fx_fluted_glass(s, brn_fx_blur(s, scene, .radius = 9), .size = 60, .amount = 3.5F, .shine = 0.2F);
    brn_background(s, brn_gray(0));
    brn_show(s, scene);
    brn_show(s, brn_fx_mask(s, ribs, pane));
}
