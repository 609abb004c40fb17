/* Drops on a pool, whose waves bend the view of its tiles. The mouse stirs it. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    if (s->frame % 14 == 0)
        brn_circle(s, brn_random(s, 100, 980), brn_random(s, 100, 980), 16);
    if (brn_down(s, BRN_MOUSE_LEFT))
        brn_circle(s, s->mouse.x, s->mouse.y, 10);
    BrnImage drops = brn_fx_blur(s, brn_end_layer(s), .radius = 5);
    BrnImage waves = brn_fx_resample(s, brn_fx_ripples(s, "pool", drops, .damping = 0.002F));
    BrnImage tiles =
        brn_fx_grid_lines(s, .size = 90, .thickness = 6, .ink = brn_hex(0xdff6f5), .paper = brn_hex(0x1a8fa8));
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_displace(s, tiles, brn_fx_emboss(s, waves, .amount = 4), .amount = 40));
    brn_blend(s, BRN_BLEND_OVERLAY);
    brn_show(s, brn_fx_emboss(s, waves, .amount = 3));
    brn_blend(s, BRN_BLEND_NORMAL);
}
