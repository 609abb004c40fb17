/* Conway's Life, whose dead cells fade through feedback. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnImage soup = s->frame ? (BrnImage){0} : brn_fx_noise(s, .size = 11, .octaves = 1);
    BrnImage cells = brn_fx_life(s, "life", soup);
    BrnImage ember = brn_fx_dissolve(s, cells, brn_recall(s, "embers"), .share = 0.85F);
    brn_remember(s, "embers", ember);
    brn_background(s, brn_gray(0));
    brn_pixelated(s, true);
    brn_show(s, brn_fx_gradient_map(s, ember,
                                    .colors = {brn_hex(0x0b1020), brn_hex(0x1d4e89), brn_hex(0x7ae7c7), brn_gray(1)}));
}
