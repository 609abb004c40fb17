/* Motion blur. brn_track tells which solid was which in the frame before. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x171a26));
    brn_camera(s, (BrnCamera){.eye = {0, 7, 11}, .target = {0, -0.2, 0}, .field_of_view = 0.82});
    brn_rig(s, BRN_THREE_POINT);
    brn_ambient(s, brn_hex(0x50566a));
    brn_temporal(s, (BrnTemporal){.shutter = brn_param(s, "shutter", 0.8F, 0, 1)});
    brn_fill(s, brn_hex(0xf4ecd8));
    brn_sphere(s, 0.7F);
    brn_track(s, 1);
    for (int ring = 1; ring <= 4; ring++)
        for (int i = 0; i < 5 + 2 * ring; i++) {
            float turn = BRN_TAU * (float)i / (float)(5 + 2 * ring) + s->time * (float)(ring * ring) * 0.9F;
            brn_push(s);
            brn_rotate3(s, brn_xyz(0, 1, 0), turn);
            brn_translate3(s, 0.55 + 0.9 * ring, 0.15 * ring * brn_sin(2 * turn), 0);
            brn_fill(s, brn_oklch(0.75F, 0.15F, 0.17F * (float)ring - 0.1F + 0.01F * (float)i));
            brn_sphere(s, 0.3F);
            brn_pop(s);
        }
}
