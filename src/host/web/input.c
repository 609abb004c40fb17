#include "host/web/input.h"

#include "host/web/script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* From the name in a KeyboardEvent. 0 for a key that sketches have no name for. */
static int key_of(const char *name) {
    static const struct {
        const char *name;
        int key;
    } named[] = {{"Backspace", BRN_KEY_BACKSPACE},
                 {"Tab", BRN_KEY_TAB},
                 {"Enter", BRN_KEY_ENTER},
                 {"Escape", BRN_KEY_ESCAPE},
                 {"Delete", BRN_KEY_DELETE},
                 {"ArrowLeft", BRN_KEY_LEFT},
                 {"ArrowRight", BRN_KEY_RIGHT},
                 {"ArrowUp", BRN_KEY_UP},
                 {"ArrowDown", BRN_KEY_DOWN},
                 {"Home", BRN_KEY_HOME},
                 {"End", BRN_KEY_END},
                 {"PageUp", BRN_KEY_PAGE_UP},
                 {"PageDown", BRN_KEY_PAGE_DOWN},
                 {"Shift", BRN_KEY_SHIFT},
                 {"Control", BRN_KEY_CONTROL},
                 {"Alt", BRN_KEY_ALT},
                 {"Meta", BRN_KEY_COMMAND}};
    if (strlen(name) == 1)
        return tolower((unsigned char)*name);
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (!strcmp(named[i].name, name))
            return named[i].key;
    long number = *name == 'F' ? strtol(name + 1, NULL, 10) : 0;
    return number >= 1 && number <= 12 ? BRN_KEY_F1 + (int)number - 1 : 0;
}

BRN_TO_PAGE(key) void brn_web_key(const char *name, bool down) {
    brn_input_key(brn_web_input()->sketch, key_of(name), down);
}

BRN_TO_PAGE(type) void brn_web_type(const char *text) {
    BrnSketch *s = brn_web_input()->sketch;
    size_t used = strlen(s->typed), size = strlen(text) + 1;
    if (used + size <= sizeof s->typed)
        memcpy(s->typed + used, text, size);
}

/* `buttons` is as in a PointerEvent. */
BRN_TO_PAGE(point) void brn_web_point(float x, float y, float pressure, int buttons) {
    const BrnWebInput *input = brn_web_input();
    brn_input_pointer(input->sketch, input->to_canvas, x, y, pressure);
    brn_input_key(input->sketch, BRN_MOUSE_LEFT, buttons & 1);
    brn_input_key(input->sketch, BRN_MOUSE_RIGHT, buttons & 2);
    brn_input_key(input->sketch, BRN_MOUSE_MIDDLE, buttons & 4);
}

BRN_TO_PAGE(scroll) void brn_web_scroll(float x, float y) {
    brn_web_input()->sketch->scroll_x += x;
    brn_web_input()->sketch->scroll_y += y;
}
