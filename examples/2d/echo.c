/* A word and its echoes: the outlines of the text are stroked again and again along a swinging trail. */
#include <burin/sketch.h>

enum { ECHOES = 72 };

void brn_draw(BrnSketch *s) {
    BrnColor ground = brn_hex(0xd8401f), ink = brn_hex(0x1b1320), cream = brn_hex(0xfbeed5);
    brn_seed(s, s->seed);
    brn_background(s, ground);
    brn_font(s, "serif");
    brn_text_size(s, 370);
    brn_text_align(s, BRN_CENTER, BRN_BASELINE);
    BrnPath *word = brn_begin_path(s);
    brn_text_path(s, word, "echo", 0, 0);

    float phase = brn_random(s, 0, BRN_TAU) + s->time * 0.4F;
    brn_stroke_join(s, BRN_JOIN_ROUND);
    for (int i = ECHOES; i >= 0; i--) {
        float age = (float)i / ECHOES, size = 1 - 0.8F * age;
        brn_push(s);
        brn_translate(s, 540 + 260 * age * brn_sin(7 * age - phase), 960 - 790 * age);
        brn_rotate(s, 0.25F * age * brn_cos(7 * age - phase));
        brn_scale(s, size, size);
        brn_fill(s, i ? brn_mix(ink, ground, age) : cream);
        brn_stroke(s, i ? brn_mix(brn_hex(0xff8a4d), cream, age) : ink);
        brn_stroke_width(s, i ? 0.9F / size : 3);
        brn_path(s, word);
        brn_pop(s);
    }
}
