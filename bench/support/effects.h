/* Any of Burin's effects with its defaults, on a test card. The sheet of the manual and bench_effects share it. */
#ifndef BRN_BENCH_SUPPORT_EFFECTS_H
#define BRN_BENCH_SUPPORT_EFFECTS_H

#include "draw/canvas.h"

#include <burin/sketch.h>

#include <string.h>

/* In the order of the manual, and NULL past the last. */
static inline const BrnEffect *nth_effect(BrnSketch *s, uint32_t index) {
    const BrnShaderFile *file = NULL;
    for (size_t i = 0; (file = brn_own_shader_file(&brn_canvas(s)->imagery.shaders, i));
         index -= file->effects.count, i++)
        if (index < file->effects.count)
            return &file->effects.items[index];
    return NULL;
}

/* A scene, or only its shapes. */
static inline BrnImage test_card(BrnSketch *s, bool whole) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_scale(s, s->width / 100, s->height / 100);
    brn_no_stroke(s);
    brn_fill_gradient(s, brn_linear_gradient(0, 0, 0, 70, brn_hex(0x16306b), brn_hex(0xf6a06b)));
    if (whole)
        brn_rect(s, 0, 0, 100, 100);
    brn_fill_gradient(s, brn_radial_gradient(62, 28, 26, brn_hex(0xffffff), brn_hex(0xffb020)));
    brn_circle(s, 68, 34, 18);
    brn_fill(s, brn_hex(0xd7263d));
    brn_star(s, 26, 32, 18, 8, 5);
    for (int i = 0; whole && i < 5; i++) {
        brn_fill(s, brn_oklch(0.55F - 0.08F * (float)i, 0.1F, 0.45F + 0.04F * (float)i));
        brn_isosceles(s, 25 * (float)i, 80, 60, 44);
    }
    brn_fill(s, brn_gray(0.95F));
    brn_font(s, "sans:bold");
    brn_text_size(s, 25);
    brn_text(s, "Burin", 12, 88);
    return brn_end_layer(s);
}

static inline void put_field(char **call, const void *value, size_t size) {
    memcpy(*call, value, size);
    *call += size;
}

/* As its macro would. */
static inline BrnImage call_with_defaults(BrnSketch *s, const BrnEffect *effect, BrnImage image, BrnImage other) {
    char call[1024] = {0}, *end = call;
    put_field(&end, (const void *)&s, sizeof(BrnSketch *));
    put_field(&end, (const void *)(const char *[]){effect->name}, brn_effect_has_state(effect->kind) * sizeof(char *));
    put_field(&end, (BrnImage[]){image, other},
              (size_t)(!!effect->kind + (effect->kind == BRN_EFFECT_COMBINE)) * sizeof image);
    for (uint32_t i = 0; i < effect->knobs.count; i++) {
        const BrnKnob *knob = &effect->knobs.items[i];
        bool whole = knob->kind >= BRN_KNOB_INT && knob->kind <= BRN_KNOB_CHOICE;
        put_field(&end, whole ? (const void *)&(int){(int)*knob->initial.numbers} : &knob->initial,
                  brn_knob_types[knob->kind].fields * sizeof(float));
    }
    return brn_effect_call(effect->name, call);
}

#endif
