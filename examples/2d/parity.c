/* Two sets of ripples in a single path. The even-odd rule turns their overlaps into a moire of chequers. */
#include <burin/sketch.h>

static void disc(BrnPath *path, float x, float y, float radius) {
    brn_path_move(path, x + radius, y);
    brn_path_arc(path, x, y, radius, radius, 0, BRN_TAU);
    brn_path_close(path);
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf2eee5));
    brn_no_stroke(s);
    brn_seamless(s, false);
    brn_translate(s, 540, 540);
    brn_begin_clip(s);
    brn_rect(s, -440, -440, 880, 880);
    brn_end_clip(s);
    brn_rotate(s, brn_random(s, -1.1F, -0.5F));

    float apart = brn_random(s, 170, 230) + 10 * brn_sin(s->time * 0.3F);
    BrnPath *ripples = brn_begin_path(s);
    for (int i = 1; i <= 45; i++) {
        float radius = 38 + 880 * powf((float)i / 45, 1.35F); /* The rings widen as they spread. */
        disc(ripples, -apart, 0, radius);
        disc(ripples, apart, 0, radius);
    }
    brn_fill(s, brn_hex(0x141416));
    brn_fill_rule(s, BRN_EVEN_ODD);
    brn_path(s, ripples);
    brn_fill(s, brn_hex(0xdb3a24));
    brn_circle(s, apart, 0, 44);
    brn_circle(s, -apart, 0, 44);
}
