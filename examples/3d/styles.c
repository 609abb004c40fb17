/* The shadings that are not physical: Phong, toon, Gooch, a matcap, wires, and a rim of light. */
#include <burin/sketch.h>

static BrnImage lit_ball(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){.width = 256, .height = 256});
    brn_background(s, brn_hex(0x2a1420));
    for (int ring = 0; ring < 64; ring++) {
        float t = (float)ring / 63;
        brn_fill(s, brn_oklch(0.3F + 0.68F * t, 0.16F * (1 - t * t), 0.02F + 0.2F * t));
        brn_circle(s, 128 - 40 * t, 128 - 45 * t, 140 * (1 - t) + 8);
    }
    return brn_end_layer(s);
}

void brn_draw(BrnSketch *s) {
    static const char *const names[] = {"Phong", "Toon", "Gooch", "Matcap", "Wires", "Rim"};
    static const uint32_t colors[] = {0x2a9d8f, 0xf4a261, 0x808080, 0xffffff, 0x264653, 0x241a47};
    brn_no_stroke(s);
    brn_background(s, brn_hex(0xf2ece0));
    BrnImage ball = lit_ball(s);
    brn_camera(s, (BrnCamera){.eye = {0, 0, 16}, .field_of_view = 0.55});
    brn_light(s, brn_xyz(-0.5, 0.8, 0.6), brn_gray(0.9F), brn_gray(0.45F));
    brn_material(s, 0, 0.35F);
    brn_stroke_width(s, 0.6F);
    brn_text_size(s, 30);
    brn_text_align(s, BRN_CENTER, BRN_BASELINE);
    for (int i = 0; i < 6; i++) {
        BrnDVec3 place = {2.85 * (i % 3 - 1), i < 3 ? 2.2 : -1.6, 0};
        brn_push(s);
        brn_translate3(s, place.x, place.y, place.z);
        brn_rotate3(s, brn_xyz(1, 0.3, 0.4), 0.9 + 0.3 * brn_sin(s->time));
        brn_fill(s, brn_hex(colors[i]));
        brn_finish(s, i < 5 ? (BrnFinish){.shading = (BrnShading)(BRN_SHADING_PHONG + i)}
                            : (BrnFinish){.rim = brn_hex(0xff7ab8), .rim_power = 2});
        brn_texture(s, BRN_MAP_COLOR, i == 3 ? ball : (BrnImage){0});
        brn_torus(s, 0.82F, 0.42F);
        brn_pop(s);
        BrnVec2 at;
        brn_fill(s, brn_hex(0x3a352c));
        if (brn_project(s, place, &at))
            brn_text(s, names[i], at.x, at.y + 195);
    }
}
