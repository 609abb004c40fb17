/* Light spreads beneath wax, jade and skin, and comes through where they are thin. The last is plain, to compare. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    static const uint32_t colors[] = {0xf4dca8, 0x7cc9a0, 0xe8b090, 0xe8b090},
                          scatters[] = {0xffa040, 0x60ffa0, 0xff5030, 0};
    brn_background(s, brn_hex(0x24222c));
    brn_camera(s, (BrnCamera){.eye = {0, 0, 11}, .field_of_view = 0.55});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_ambient(s, brn_gray(0.36F));
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP, .place = {-0.8, 0.45, -0.5 + 0.2 * brn_sin(s->time)},
                          .color = brn_brighten(brn_gray(1), 1.8F)});
    brn_shadows(s, (BrnShadows){0});
    brn_material(s, 0, 0.4F);
    for (int i = 0; i < 4; i++) {
        brn_push(s);
        brn_translate3(s, i % 2 ? 1.5 : -1.5, i < 2 ? 1.5 : -1.5, 0);
        brn_fill(s, brn_hex(colors[i]));
        brn_finish(s, (BrnFinish){.scatter = brn_hex(scatters[i]), .scatter_radius = i < 3 ? 0.22F : 0});
        brn_rotate3(s, brn_xyz(1, 0, 0.4), 0.6);
        brn_begin_sculpture(s, (BrnSculpture){.folds = 7, .twist = 0.7F});
        brn_sculpt(s, (BrnSculpt){.size = 0.15F});
        brn_sphere(s, 0.6F);
        brn_ellipsoid(s, 1.3F, 1.05F, 0.1F);
        brn_end_sculpture(s);
        brn_pop(s);
    }
}
