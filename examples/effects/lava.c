/* Discs in one field, whose outlines and colours melt together. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x1c0f2e));
    brn_stroke(s, brn_hex(0xfff1dc));
    brn_stroke_width(s, 5);
    brn_begin_field(s, (BrnField){0});
    brn_field_add(s, 120);
    for (int i = 0; i < 11; i++) {
        float phase = 2.4F * (float)i;
        brn_fill(s, brn_oklch(0.72F, 0.19F, 0.9F + 0.03F * (float)i));
        brn_circle(s, 540 + 300 * brn_sin(phase + 0.3F * s->time), 540 + 370 * brn_sin(1.7F * phase + 0.45F * s->time),
                   70 + 7 * (float)i);
    }
    brn_end_field(s);
}
