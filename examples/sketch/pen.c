/* Draws with the mouse or a pen. The wheel changes the width, typing stamps letters, Delete clears and Escape quits. */
#include <burin/sketch.h>

static float width = 24;

void brn_setup(BrnSketch *s) {
    brn_resizable(s);
    brn_background(s, brn_hex(0xf7f4ec));
    brn_stroke(s, brn_hex(0x14213d));
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_fill(s, brn_hex(0xd7263d));
    brn_text_size(s, 96);
}

void brn_draw(BrnSketch *s) {
    width = brn_clamp(width + 2 * s->scroll_y, 2, 200);
    brn_stroke_width(s, width);
    BrnPointer from = s->previous_mouse;
    for (int i = 0; i < s->trail_count; from = s->trail[i++]) {
        BrnPointer to = s->trail[i];
        if (from.pressure > 0 && to.pressure > 0)
            brn_ribbon(s, (BrnVec2[]){{from.x, from.y}, {to.x, to.y}}, (float[]){from.pressure, to.pressure}, 2);
    }
    brn_text(s, s->typed, s->mouse.x, s->mouse.y);
    if (brn_down(s, BRN_KEY_DELETE))
        brn_background(s, brn_hex(0xf7f4ec));
    if (brn_released(s, BRN_KEY_ESCAPE))
        brn_quit(s);
}
