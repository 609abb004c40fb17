/* Balls melt into one sculpture, with their colours, and a mesh shares its depth and shadows. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_camera(s, (BrnCamera){.eye = {0, 5, 8}, .target = {0, 1.5, 0}, .field_of_view = 0.62});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.blur = 0.6F});
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP, .place = {-2, 4, 2}, .color = brn_gray(1), .radius = 0.08F});
    brn_shadows(s, (BrnShadows){0});
    brn_fill(s, brn_hex(0x8fa0ac));
    brn_preset(s, BRN_PLASTIC, 1);
    brn_material(s, 0, 1);
    brn_plane(s, 600, 600);

    brn_preset(s, BRN_LACQUER, 1);
    brn_begin_sculpture(s, (BrnSculpture){0});
    brn_sculpt(s, (BrnSculpt){.size = 0.7F});
    brn_fill(s, brn_hex(0xe8402a));
    brn_ellipsoid(s, 1.5F, 0.3F, 1.5F);
    for (int i = 0; i < 8; i++) {
        float turn = 2.4F * (float)i + s->time / 3, rise = (float)(i + 1) / 8;
        brn_push(s);
        brn_translate3(s, 0.9 * brn_cos(turn), 3 * rise + 0.2 * brn_sin(s->time + (float)i), 0.9 * brn_sin(turn));
        brn_fill(s, brn_oklch(0.62F + 0.22F * rise, 0.18F, 0.07F + 0.2F * rise));
        brn_sphere(s, 0.62F - 0.25F * rise);
        brn_pop(s);
    }
    brn_end_sculpture(s);

    brn_translate3(s, 0, 1.5, 0);
    brn_rotate3(s, brn_xyz(1, 0, 1), 0.35);
    brn_fill(s, brn_hex(0xdfe3ea));
    brn_preset(s, BRN_POLISHED_METAL, 1);
    brn_torus(s, 1.9F, 0.07F);
}
