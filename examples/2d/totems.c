/* Stacks of cut-paper shapes, solid and hollow, that balance on one another and sway. */
#include <burin/sketch.h>

static const uint32_t papers[] = {0x1d2b36, 0xd6502d, 0xe3a72f, 0x2e6f6c, 0xe7a797, 0x1d2b36, 0x8fa9a0};

/* Each is `h` tall and centred on the origin. */
static void piece(BrnSketch *s, int kind, float w, float h) {
    /* clang-format off */
    switch (kind) {
    case 0: brn_circle(s, 0, 0, h / 2); break;
    case 1: brn_trapezoid(s, 0, 0, w * 0.4F, w, h); break;
    case 2: brn_parabola(s, 0, 0, w, h); break;
    case 3: brn_rhombus(s, 0, 0, w, h, 4); break;
    case 4: brn_egg(s, 0, 0, h * 0.72F, h); break;
    case 5: brn_tunnel(s, 0, 0, h, h); break;
    case 6: brn_isosceles(s, 0, 0, w, h); break;
    case 7: brn_blobby_cross(s, 0, 0, h, h * 0.09F); break;
    case 8: brn_ngon(s, 0, 0, h / 2, 6); break;
    case 9: brn_star(s, 0, 0, h / 2, h / 3, 14); break;
    case 10: brn_rounded_rect(s, -w / 2, -h / 2, w, h, h / 2); break;
    default: brn_cut_disk(s, 0, h / 2, h, 0);
    }
    /* clang-format on */
}

void brn_draw(BrnSketch *s) {
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf1e8d5));
    brn_no_stroke(s);
    brn_seamless(s, false);
    int kind = 0, paper = 0;
    for (int column = 0; column < 5; column++) {
        brn_push(s);
        brn_translate(s, 190 + 175 * (float)column, 960);
        float room = brn_random(s, 700, 810);
        while (room > 30) {
            kind = (kind + 1 + brn_random_int(s, 11)) % 12;
            paper = (paper + 1 + brn_random_int(s, 3)) % 7;
            float height = kind == 10 ? 26 : kind == 11 ? 72 : brn_random(s, 70, 130);
            float band = kind < 9 && kind != 6 && !brn_random_int(s, 4) ? 11 : 0;
            brn_translate(s, 0, -height / 2);
            brn_push(s);
            brn_scale(s, 1, kind != 4 && brn_random_int(s, 2) ? -1 : 1);
            brn_fill(s, brn_hex(papers[paper]));
            brn_hollow(s, band);
            piece(s, kind, 140 - band, height - band);
            brn_pop(s);
            brn_translate(s, 0, -height / 2);
            brn_rotate(s, 0.012F * brn_noise(s, (float)column * 1.7F, room / 400, s->time * 0.4F));
            room -= height;
        }
        brn_pop(s);
    }
    brn_fill(s, brn_hex(papers[0]));
    brn_rect(s, 90, 960, 900, 14);
}
