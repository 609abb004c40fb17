/* Strings of lights at several depths, through a lens whose focus moves. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnImage passes[2];
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        brn_begin_layer(s, (BrnLayer){0});
        brn_background(s, is_depth ? brn_gray(1) : brn_hex(0x0b0d1c));
        brn_no_stroke(s);
        for (int row = 6; row >= 0; row--)
            for (int i = 0; i < 9 + 2 * row; i++) {
                float along = ((float)i + 0.5F) / (float)(9 + 2 * row), depth = (float)row / 6;
                brn_fill(s, is_depth ? brn_gray(depth)
                                     : brn_brighten(brn_oklch(0.8F, 0.15F, 0.37F * (float)i + depth), 2));
                brn_circle(s, 1080 * along, 820 - 740 * depth + 160 * brn_sin(BRN_PI * along), 26 - 16 * depth);
            }
        passes[is_depth] = brn_end_layer(s);
    }
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_defocus(s, passes[0], passes[1], .focus = 0.5F - 0.5F * brn_cos(s->time / 2), .range = 0.8F,
                               .radius = 30));
}
