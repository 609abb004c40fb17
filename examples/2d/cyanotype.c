/* A sun print of wild carrot: curved stems and radiating umbels, white on a brushed wash of Prussian blue. */
#include <burin/sketch.h>

static void umbel(BrnSketch *s, float x, float y, float heading, float length, int depth) {
    int rays = depth ? 19 : 12;
    for (int i = 0; i < rays; i++) {
        float turn = ((float)i / (float)(rays - 1) - 0.5F) * (depth ? 2.5F : 3.6F) + brn_random(s, -0.06F, 0.06F);
        float reach = length * brn_random(s, 0.7F, 1), angle = heading + turn;
        float tip_x = x + reach * brn_cos(angle - 0.15F * turn), tip_y = y + reach * brn_sin(angle - 0.15F * turn);
        float bow_x = x + reach * 0.6F * brn_cos(angle), bow_y = y + reach * 0.6F * brn_sin(angle);
        brn_stroke_width(s, depth ? 1.1F : 0.4F);
        brn_bezier(s, x, y, bow_x, bow_y, bow_x, bow_y, tip_x, tip_y);
        if (depth) {
            umbel(s, tip_x, tip_y, angle - 0.4F * turn, length * 0.17F, depth - 1);
        } else {
            brn_stroke_width(s, brn_random(s, 0.06F, 0.13F) * length);
            brn_point(s, tip_x, tip_y);
        }
    }
}

void brn_draw(BrnSketch *s) {
    static const float heads[][3] = {{770, 300, 140}, {240, 570, 120}, {610, 800, 105},
                                     {410, 385, 220}, {750, 620, 175}, {340, 800, 135}};
    BrnColor blue = brn_hex(0x0f3566), paper = brn_hex(0xf3f0e6);
    brn_seed(s, s->seed);
    brn_background(s, paper);
    brn_stroke_cap(s, BRN_CAP_ROUND);
    for (int i = 0; i < 1400; i++) {
        float y = 70 + 940 * (float)i / 1400, left = brn_gaussian(s, 62, 6), right = brn_gaussian(s, 1018, 6);
        float ragged = 18 * brn_noise(s, y / 50, 0.5F, 0.5F);
        brn_stroke(s, brn_mix(blue, brn_hex(0x1a4c86), brn_random(s, 0, 0.3F) + (float)i / 2200));
        brn_stroke_width(s, brn_random(s, 1.4F, 2.6F));
        brn_bezier(s, left + ragged, y, 380, y - 12, 700, y + 10, right - ragged, y - 3);
    }
    for (int i = 0; i < 6; i++) {
        float x = heads[i][0] + brn_random(s, -20, 20) + 14 * brn_noise(s, (float)i, 0.5F, s->time * 0.3F);
        float y = heads[i][1] + brn_random(s, -20, 20), root = brn_lerp(540, x, 0.4F), lean = (x - 540) / 650;
        brn_stroke(s, i < 3 ? brn_hex(0x6f9bc4) : paper); /* Plants that lay off the paper print faintly. */
        brn_stroke_width(s, heads[i][2] / 45);
        brn_bezier(s, root, 1009, root, 940, x - 110 * lean, y + 110, x, y);
        umbel(s, x, y, lean - BRN_PI / 2, heads[i][2], 1);
    }
}
