/* A kernel, in slime.wgsl, moves 150,000 agents toward the trail that they have left. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnImage trail = brn_recall(s, "trail");
    brn_begin_layer(s, (BrnLayer){0});
    brn_tint(s, brn_alpha(brn_gray(1), 0.9F));
    brn_show(s, brn_fx_blur(s, trail, .radius = 2));
    brn_tint(s, brn_gray(1));
    brn_blend(s, BRN_BLEND_ADD);
    brn_show(s, brn_shader(s, "slime.wgsl", trail));
    trail = brn_remember(s, "trail", brn_end_layer(s));
    brn_background(s, brn_hex(0x05060a));
    brn_show(s, trail);
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
}
