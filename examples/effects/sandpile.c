/* A heap of sand on one spot, which topples until no cell has four grains. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    if (!s->frame)
        brn_rect(s, 520, 520, 40, 40);
    BrnImage heap = brn_end_layer(s);
    BrnImage sand = brn_fx_sandpile(s, "sand", heap, .pour = 900, .steps = 128, .scale = 0.2F);
    brn_background(s, brn_gray(0));
    brn_pixelated(s, true);
    brn_show(s, brn_fx_gradient_map(s, sand,
                                    .colors = {brn_hex(0x14121f), brn_hex(0x2a9d8f), brn_hex(0xf4d58d),
                                               brn_hex(0xc8452f), brn_gray(1)}));
}
