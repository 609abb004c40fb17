/* A gradient and a word, half of them behind fluted glass. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_begin_layer(s, (BrnLayer){0});
    brn_show(s, brn_fx_mesh_gradient(s, .phase = s->time));
    brn_fill(s, brn_hex(0x1a1033));
    brn_font(s, "serif:bold");
    brn_text_size(s, 330);
    brn_text_align(s, BRN_CENTER, BRN_MIDDLE);
    brn_text(s, "flute", 540 + 60 * brn_sin(s->time), 540);
    BrnImage scene = brn_end_layer(s);
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    brn_rect(s, 540, 0, 540, 1080);
    BrnImage pane = brn_end_layer(s), ribs = brn_fx_fluted_glass(s, brn_fx_blur(s, scene, .radius = 4), .size = 45);
    brn_show(s, scene);
    brn_show(s, brn_fx_mask(s, ribs, pane));
}
