/* Noise as land: a palette for its heights, lines at its levels, and shade on its slopes. All are made once. */
#include <burin/sketch.h>

static BrnImage land, map, lines;

void brn_setup(BrnSketch *s) {
    land = brn_fx_noise(s, .size = 480, .octaves = 5);
    map = brn_fx_gradient_map(s, land, .low = 0.2F, .high = 0.8F,
                              .colors = {brn_hex(0x16476b), brn_hex(0x3d8fb0), brn_hex(0xa8dadc), brn_hex(0xf0e6b8),
                                         brn_hex(0x8fb56a), brn_hex(0xa88655), brn_gray(1)});
    lines = brn_fx_levels(s, brn_fx_contour(s, land, .levels = 22, .width = 2, .ink = brn_gray(0)), .black = -0.1F,
                          .white = 0.25F);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_show(s, map);
    brn_blend(s, BRN_BLEND_SOFT_LIGHT);
    brn_show(s, brn_fx_emboss(s, land, .amount = 20, .angle = s->time - 2.4F));
    brn_blend(s, BRN_BLEND_MULTIPLY);
    brn_show(s, lines);
    brn_blend(s, BRN_BLEND_NORMAL);
}
