/* Drops on a pool, whose waves bend the view of its tiles. The mouse stirs it. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_no_stroke(s);
    /* A drop bobs for a while, and sends out a ring each time. */
    for (int age = s->frame % 25; age < 50 && age <= s->frame; age += 25) {
        float drop = (float)(s->frame - age) / 25;
        if (age % 10 == 0)
            brn_circle(s, 540 + 340 * brn_sin(2.4F * drop), 540 + 340 * brn_sin(3.7F * drop), 16);
    }
    if (brn_down(s, BRN_MOUSE_LEFT))
        brn_circle(s, s->mouse.x, s->mouse.y, 10);
    BrnImage drops = brn_fx_blur(s, brn_end_layer(s), .radius = 6);
    BrnImage waves = brn_fx_resample(s, brn_fx_ripples(s, "pool", drops, .damping = 0.002F, .steps = 2, .scale = 0.3F));
    BrnImage slopes = brn_fx_emboss(s, waves, .width = 4, .amount = 8);
    BrnImage tiles =
        brn_fx_checkers(s, .size = 135, .angle = 0.3F, .first = brn_hex(0x0e6f8e), .second = brn_hex(0x2aa5b5));
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_displace(s, tiles, slopes, .amount = 30));
    brn_blend(s, BRN_BLEND_HARD_LIGHT);
    brn_show(s, slopes);
    brn_blend(s, BRN_BLEND_NORMAL);
}
