/* Noise as an island: a palette for its heights, shade on its slopes, and steps for the sea's depths. */
#include <burin/sketch.h>

static BrnImage heights, shore, land, sea;

void brn_setup(BrnSketch *s) {
    const float sea_level = 0.42F;
    heights =
        brn_fx_vignette(s, brn_fx_noise(s, .size = 330, .octaves = 6), .amount = 0.85F, .inner = 0.2F, .outer = 1);
    shore = brn_fx_threshold(s, heights, .level = sea_level, .softness = 0.002F);
    land = brn_fx_gradient_map(s, heights, .low = sea_level, .high = 0.72F,
                               .colors = {brn_hex(0xeadfae), brn_hex(0x86ac62), brn_hex(0x4f8552), brn_hex(0xa08a5c),
                                          brn_hex(0x8a6f5c), brn_gray(1)});
    sea = brn_fx_gradient_map(s, brn_fx_posterize(s, heights, .levels = 24), .low = 0.15F, .high = sea_level,
                              .colors = {brn_hex(0x0b2545), brn_hex(0x134a74), brn_hex(0x2a85a8), brn_hex(0x9adbd8)});
}

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_show(s, land);
    brn_blend(s, BRN_BLEND_MULTIPLY);
    brn_show(s, brn_fx_relight(s, heights, .depth = 450, .radius = 1.5F, .angle = s->time / 2 + 2,
                               .color = brn_gray(1.15F)));
    BrnImage relief = brn_end_layer(s);
    brn_background(s, brn_gray(0));
    brn_show(s, sea);
    brn_show(s, brn_fx_mask(s, relief, shore, .by = BRN_MASK_LUMINANCE));
}
