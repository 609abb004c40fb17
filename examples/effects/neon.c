/* A sign that is brighter than white, and the glow that the whole frame gets for it. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x07060d));
    brn_no_fill(s);
    brn_stroke_width(s, 7);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_stroke(s, brn_brighten(brn_hex(0x20c8ff), 5));
    brn_rounded_rect(s, 120, 330, 840, 420, 70);
    BrnPath *letters = brn_begin_path(s);
    brn_font(s, "sans:bold");
    brn_text_size(s, 240);
    brn_text_align(s, BRN_CENTER, BRN_MIDDLE);
    brn_text_path(s, letters, "OPEN", 540, 540);
    brn_stroke(s, brn_brighten(brn_hex(0xff3070), 6 + 2 * brn_noise(s, 9 * s->time, 0.5F, 0.5F)));
    brn_path(s, letters);
    brn_post(s, brn_fx_vignette(s, brn_fx_bloom(s, brn_frame_image(s), .radius = 30, .threshold = 0.3F)));
    brn_tone_map(s, BRN_TONE_FILMIC, 1.2F);
}
