/* Twelve finishes on one shape, in a studio of soft boxes. Drag to turn it. */
#include <burin/sketch.h>

static BrnOrbit orbit = {.pose = {.distance = 16.5, .yaw = 0.15, .pitch = 0.75}, .field_of_view = 0.5};

static void choose_finish(BrnSketch *s, int which) {
    static const uint32_t colors[] = {0xe4572e, 0xf2c879, 0xd9dde3, 0x9c1020, 0x3b1a66, 0xffffff,
                                      0xcfeee6, 0xe6ac8e, 0xf1ede4, 0x30303a, 0x173f8a, 0xff9a3c};
    brn_fill(s, brn_hex(colors[which]));
    brn_preset(s, which <= BRN_MARBLE ? (BrnPreset)which : BRN_PLASTIC, 1.2F);
    if (which == 9) {
        brn_material(s, 1, 0.2F);
        brn_fill(s, brn_gray(0.6F));
        brn_finish(s, (BrnFinish){.iridescence = 1, .film_nm = 330});
    } else if (which == 10) {
        brn_finish(s, (BrnFinish){.sparkle = 0.7F, .sparkle_size = 0.012F, .clearcoat = 1});
    } else if (which == 11) {
        brn_finish(s, (BrnFinish){.glow = 0.35F, .rim = brn_hex(0xffe9a8)});
    }
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_orbit(s, &orbit);
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.stops = 0, .turn = s->time / 20, .blur = 0.5F});
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP, .place = {-3, 5, 2}, .color = brn_gray(0.7F), .radius = 0.15F});
    brn_shadows(s, (BrnShadows){0});
    brn_occlusion(s, 0.8F, 1);
    brn_push(s);
    brn_fill(s, brn_gray(0.6F));
    brn_material(s, 0, 1);
    brn_texture(s, BRN_MAP_COLOR,
                brn_fx_checkers(s, .size = 27, .scale = 2, .first = brn_gray(0.8F), .second = brn_gray(1)));
    brn_plane(s, 24, 24);
    brn_pop(s);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) {
            brn_push(s);
            brn_translate3(s, 1.65 * (column - 1.5), 0.65, 2.2 * (row - 0.9));
            choose_finish(s, 4 * row + column);
            brn_sphere(s, 0.65F);
            brn_pop(s);
        }
}
