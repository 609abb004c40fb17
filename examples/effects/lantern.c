/* Light in the plane: two lamps among coloured pillars, with soft shadows and a bounce. The mouse carries one. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_no_stroke(s);
    brn_begin_layer(s, (BrnLayer){.scale = 0.5F});
    for (int i = 0; i < 9; i++) {
        float angle = BRN_TAU * (float)i / 9;
        brn_fill(s, brn_oklch(0.8F, 0.16F, (float)i / 9));
        brn_oriented_box(s, 540 + 250 * brn_cos(angle), 540 + 250 * brn_sin(angle), 540 + 330 * brn_cos(angle + 0.3F),
                         540 + 330 * brn_sin(angle + 0.3F), 26);
    }
    BrnImage walls = brn_end_layer(s);
    brn_begin_layer(s, (BrnLayer){.scale = 0.5F});
    brn_fill(s, brn_brighten(brn_hex(0xffc890), 9));
    bool carried = brn_down(s, BRN_MOUSE_LEFT);
    brn_circle(s, carried ? s->mouse.x : 540 + 80 * brn_cos(s->time),
               carried ? s->mouse.y : 540 + 80 * brn_sin(s->time), 30);
    brn_fill(s, brn_brighten(brn_hex(0x4090ff), 5));
    brn_rect(s, 40, 900, 14, 140);
    BrnImage lamps = brn_end_layer(s);
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_lighting(s, walls, lamps));
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
}
