/* Turing patterns at five scales, with seven folds, cut to a disc. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnImage shell = brn_fx_turing(s, "shell", .folds = 7, .radius = 1.5F, .ratio = 2.2F, .rate = 0.05F, .scale = 0.3F,
                                   .colors = {brn_hex(0xfff3d6), brn_hex(0xffb870), brn_hex(0x6fc3d6)});
    brn_background(s, brn_hex(0x0a0d12));
    brn_no_stroke(s);
    brn_fill_image(s, brn_fx_sharpen(s, brn_fx_resample(s, shell), .radius = 5), 0, 0, 1080, 1080);
    brn_circle(s, 540, 540, 490);
}
