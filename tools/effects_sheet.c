/* Draws every filter and generator with its defaults: effects_sheet OUT.png [FIRST COUNT] */
#include "../bench/support/effects.h"

#include <stdio.h>

enum { CELL = 540, LABEL = 70 };

static uint32_t first, count = UINT32_MAX;

static bool is_shown(const BrnEffect *effect) { return !brn_effect_has_state(effect->kind); }

static BrnImage sample_of(BrnSketch *s, const BrnEffect *effect) {
    bool lights = !strcmp(effect->name, "lighting");
    brn_begin_layer(s, (BrnLayer){.width = 1080, .height = 1080});
    BrnImage card = test_card(s, !lights && !strstr("liquid_metal heatmap gem_smoke distance_field", effect->name));
    brn_begin_layer(s, (BrnLayer){0});
    if (lights) {
        brn_fill(s, brn_brighten(brn_hex(0xffe0b0), 12));
        brn_circle(s, 460, 580, 40);
    } else {
        brn_show(s,
                 !strcmp(effect->name, "mask") ? test_card(s, false) : brn_fx_noise(s, .size = 400, .colored = true));
    }
    BrnImage other = brn_end_layer(s);
    brn_show(s, call_with_defaults(s, effect, card, other));
    return brn_end_layer(s);
}

static void setup(BrnSketch *s) {
    const BrnEffect *shown[256], *effect = NULL;
    uint32_t found = 0;
    for (uint32_t i = first; found < count && found < 256 && (effect = nth_effect(s, i)); i++)
        if (is_shown(effect))
            shown[found++] = effect;
    uint32_t columns = 1;
    while (columns * columns < found)
        columns++;
    uint32_t rows = (found + columns - 1) / columns;
    brn_size(s, (float)(columns * (CELL + 20) + 20), (float)(rows * (CELL + LABEL) + 20));
    brn_background(s, brn_gray(0.13F));
    brn_no_stroke(s);
    brn_text_size(s, 42);
    for (uint32_t i = 0; i < found; i++) {
        uint32_t x = 20 + i % columns * (CELL + 20), y = 20 + i / columns * (CELL + LABEL);
        brn_image(s, sample_of(s, shown[i]), (float)x, (float)y, CELL, CELL);
        brn_text(s, shown[i]->name, (float)x, (float)y + CELL + 46);
    }
}

int main(int argc, char **argv) {
    if (argc == 4)
        first = (uint32_t)strtoul(argv[2], NULL, 10), count = (uint32_t)strtoul(argv[3], NULL, 10);
    BrnError err = {.message = "usage: effects_sheet OUT.png [FIRST COUNT]"};
    if (argc % 2 == 0 && brn_export(&(BrnSketchDesc){setup, .width = 1800}, 0, argv[1], NULL, &err) == BRN_OK)
        return 0;
    (void)fprintf(stderr, "%s\n", err.message);
    return 1;
}
