/* One letter as chrome, as a gem and as heat. Each filter reads only its shape. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){.width = 540, .height = 540});
    brn_font(s, "serif:bold");
    brn_text_size(s, 480);
    brn_text_align(s, BRN_CENTER, BRN_MIDDLE);
    brn_text(s, "&", 270, 270);
    BrnImage shape = brn_end_layer(s);
    brn_background(s, brn_hex(0x0d0d14));
    brn_image(s, brn_fx_liquid_metal(s, shape, .phase = s->time / 4), 0, 20, 540, 540);
    brn_image(s, brn_fx_gem_smoke(s, shape, .phase = s->time), 540, 20, 540, 540);
    brn_image(s, brn_fx_heatmap(s, shape, .radius = 16, .phase = s->time / 2), 270, 520, 540, 540);
}
