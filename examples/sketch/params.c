/* A flower made of parameters. Tune it in the panel, or with --set petals/count=12. Ctrl+S keeps what you chose. */
#include <burin/sketch.h>

enum { OVALS, DIAMONDS, HEARTS };

void brn_setup(BrnSketch *s) {
    brn_keyframe(s, "petals/open", 0, "0.55", BRN_EASE_BACK);
    brn_keyframe(s, "petals/open", 2, "1", BRN_EASE_LINEAR);
    brn_param_style(s, "petals/turn", (BrnParamStyle){.step = 0.01F, .smoothing = 0.3F});
}

static void petal(BrnSketch *s, int shape, float length) {
    if (shape == OVALS)
        brn_ellipse(s, 0, -length / 2, length / 6, length / 2);
    else if (shape == DIAMONDS)
        brn_rhombus(s, 0, -length / 2, length / 3, length, 6);
    else
        brn_heart(s, 0, -0.75F * length, length / 2);
}

void brn_draw(BrnSketch *s) {
    int count = brn_param_int(s, "petals/count", 9, 3, 24), rings = brn_param_int(s, "petals/rings", 5, 1, 9);
    int shape = brn_param_choice(s, "petals/shape", OVALS, "ovals|diamonds|hearts");
    float open = brn_param(s, "petals/open", 1, 0, 1.2F), turn = brn_param(s, "petals/turn", 0.5F, 0, 1);
    BrnInterval lengths = brn_param_range(s, "petals/length", (BrnInterval){130, 420}, 20, 540);
    BrnInterval hues = brn_param_range(s, "colour/hues", (BrnInterval){0.02F, 0.25F}, 0, 1);
    BrnColor paper = brn_param_color(s, "colour/paper", brn_hex(0x14172b));
    BrnVec2 middle = brn_param_pad(s, "page/middle", (BrnVec2){540, 500}, (BrnVec2){0, 0}, (BrnVec2){1080, 1080});

    /* The angle is the sum of every frame's speed, so it is declared, and a reload does not turn it back. */
    float *angle = brn_state(s, "angle", sizeof *angle);
    if (!angle)
        return;
    if (brn_param_toggle(s, "page/spin", true))
        *angle += s->dt / 8;

    brn_background(s, paper);
    brn_fill(s, brn_hex(0xe8e3d5));
    brn_text_size(s, 44);
    brn_text_align(s, BRN_CENTER, BRN_BASELINE);
    brn_text(s, brn_param_text(s, "page/caption", "Dahlia pinnata"), s->width / 2, 1020);

    brn_translate(s, middle.x, middle.y);
    brn_rotate(s, *angle);
    brn_symmetry(s, count, false);
    brn_stroke(s, paper);
    brn_stroke_width(s, 3);
    for (int ring = 0; ring < rings; ring++) {
        float inward = (float)ring / (float)rings;
        brn_fill(s, brn_oklch(0.58F + 0.36F * inward, 0.17F, brn_lerp(hues.from, hues.to, inward)));
        petal(s, shape, open * brn_lerp(lengths.to, lengths.from, inward));
        brn_rotate(s, turn * BRN_TAU / (float)count);
    }
    brn_symmetry(s, 1, false);
}
