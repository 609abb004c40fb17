#include "host/window/input.h"

#include <string.h>

/* 0 for a key that sketches have no name for. */
static int key_of(SDL_Keycode code) {
    static const struct {
        SDL_Keycode code;
        int key;
    } named[] = {{SDLK_LEFT, BRN_KEY_LEFT},      {SDLK_RIGHT, BRN_KEY_RIGHT},        {SDLK_UP, BRN_KEY_UP},
                 {SDLK_DOWN, BRN_KEY_DOWN},      {SDLK_HOME, BRN_KEY_HOME},          {SDLK_END, BRN_KEY_END},
                 {SDLK_PAGEUP, BRN_KEY_PAGE_UP}, {SDLK_PAGEDOWN, BRN_KEY_PAGE_DOWN}, {SDLK_LSHIFT, BRN_KEY_SHIFT},
                 {SDLK_RSHIFT, BRN_KEY_SHIFT},   {SDLK_LCTRL, BRN_KEY_CONTROL},      {SDLK_RCTRL, BRN_KEY_CONTROL},
                 {SDLK_LALT, BRN_KEY_ALT},       {SDLK_RALT, BRN_KEY_ALT},           {SDLK_LGUI, BRN_KEY_COMMAND},
                 {SDLK_RGUI, BRN_KEY_COMMAND},   {SDLK_KP_ENTER, BRN_KEY_ENTER}};
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (named[i].code == code)
            return named[i].key;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return BRN_KEY_F1 + (int)(code - SDLK_F1);
    return code <= BRN_KEY_DELETE ? (int)code : 0;
}

static void take_button(BrnSketch *s, const SDL_MouseButtonEvent *button, BrnAffine to_canvas) {
    bool left_down = button->button == SDL_BUTTON_LEFT ? button->down : brn_down(s, BRN_MOUSE_LEFT);
    if (button->which != SDL_PEN_MOUSEID)
        brn_input_pointer(s, to_canvas, button->x, button->y, left_down);
    if (button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_RIGHT)
        brn_input_key(s, BRN_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT, button->down);
}

/* SDL also reports a pen as a mouse. Its buttons are taken from there, and its place and pressure from its own events.
 */
void brn_input_take(BrnSketch *s, const SDL_Event *event, BrnAffine to_canvas) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        brn_input_key(s, key_of(event->key.key), event->key.down);
        break;
    case SDL_EVENT_TEXT_INPUT: {
        size_t used = strlen(s->typed);
        SDL_utf8strlcpy(s->typed + used, event->text.text, sizeof s->typed - used);
        break;
    }
    case SDL_EVENT_MOUSE_MOTION:
        if (event->motion.which != SDL_PEN_MOUSEID)
            brn_input_pointer(s, to_canvas, event->motion.x, event->motion.y, brn_down(s, BRN_MOUSE_LEFT));
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        take_button(s, &event->button, to_canvas);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        s->scroll_x += event->wheel.x;
        s->scroll_y += event->wheel.y;
        break;
    case SDL_EVENT_PEN_MOTION:
        brn_input_pointer(s, to_canvas, event->pmotion.x, event->pmotion.y, s->mouse.pressure);
        break;
    case SDL_EVENT_PEN_UP:
        brn_input_pointer(s, to_canvas, event->ptouch.x, event->ptouch.y, 0);
        break;
    case SDL_EVENT_PEN_AXIS:
        if (event->paxis.axis == SDL_PEN_AXIS_PRESSURE)
            brn_input_pointer(s, to_canvas, event->paxis.x, event->paxis.y, event->paxis.value);
        break;
    default:
        break;
    }
}
