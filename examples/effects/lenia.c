/* Lenia: blots of noise become colonies of smooth cells. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnImage seeds = {0};
    if (!s->frame) {
        BrnImage blots = brn_fx_threshold(s, brn_fx_noise(s, .size = 260, .octaves = 1), .level = 0.56F);
        seeds = brn_fx_mask(s, brn_fx_noise(s, .size = 30, .octaves = 1), blots, .by = BRN_MASK_LUMINANCE);
    }
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_gradient_map(s, brn_fx_resample(s, brn_fx_lenia(s, "lenia", seeds))));
}
