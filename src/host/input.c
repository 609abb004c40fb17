#include "host/input.h"

#include "draw/canvas.h"

void brn_input_key(BrnSketch *s, int key, bool down) {
    if (!key || down == (s->keys[key] & BRN_KEY_IS_DOWN))
        return;
    s->keys[key] = (uint8_t)((s->keys[key] ^ BRN_KEY_IS_DOWN) | (down ? BRN_KEY_WENT_DOWN : BRN_KEY_WENT_UP));
    if (key >= BRN_MOUSE_LEFT && key <= BRN_MOUSE_RIGHT)
        *(down ? &s->pressed_at : &s->released_at) = s->mouse;
}

void brn_input_pointer(BrnSketch *s, BrnAffine to_canvas, float x, float y, float pressure) {
    BrnVec2 at = brn_affine_apply(to_canvas, (BrnVec2){x, y});
    s->mouse = (BrnPointer){at.x, at.y, pressure};
    if (s->trail_count == BRN_MAX_TRAIL) { /* In a long frame, it thins out and keeps its shape. */
        s->trail_count /= 2;
        for (int i = 0; i < s->trail_count; i++)
            s->trail[i] = s->trail[2 * i];
    }
    s->trail[s->trail_count++] = s->mouse;
}

void brn_input_end_frame(BrnSketch *s) {
    for (int key = 0; key < BRN_KEY_COUNT; key++)
        s->keys[key] &= BRN_KEY_IS_DOWN;
    s->previous_mouse = s->mouse;
    s->trail_count = 0;
    s->scroll_x = s->scroll_y = 0;
    s->typed[0] = '\0';
    s->dropped = NULL;
}
