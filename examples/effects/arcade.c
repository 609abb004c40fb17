/* A sunset on an old tube, which loses its signal now and then. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_no_stroke(s);
    brn_background(s, brn_hex(0x12052b));
    brn_image(s,
              brn_fx_dithered_ramp(s, .height = 660, .size = 12,
                                   .colors = {brn_hex(0x12052b), brn_hex(0x55197a), brn_hex(0xe0367f)}),
              0, 0, 1080, 660);
    brn_fill_gradient(s, brn_linear_gradient(0, 260, 0, 660, brn_hex(0xffee70), brn_hex(0xff5a50)));
    brn_arc(s, 540, 660, 320, 320, BRN_PI, BRN_TAU, BRN_ARC_CHORD);
    brn_stroke(s, brn_hex(0x30e8ff));
    brn_stroke_width(s, 4);
    for (int i = -12; i <= 12; i++) {
        float y = 660 + 420 * powf(((float)i + 12 + fmodf(2 * s->time, 1)) / 14, 2.5F);
        brn_line(s, 540 + 50 * (float)i, 660, 540 + 260 * (float)i, 1080);
        brn_line(s, 0, y, 1080, y);
    }
    BrnImage signal =
        brn_fx_glitch(s, brn_frame_image(s), .share = fmodf(s->time, 3) > 2.7F ? 0.4F : 0, .phase = 12 * s->time);
    brn_post(s, brn_fx_bloom(s, brn_fx_crt(s, brn_fx_chromatic_aberration(s, signal), .size = 9), .threshold = 0.3F,
                             .amount = 0.6F));
}
