/* Lamps with a measured spread, from downlight.ies, wash a wall. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_camera(s, (BrnCamera){.eye = {2.5, 1.7, 7.5}, .target = {0, 1.6, 0}, .field_of_view = 0.68});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_ambient(s, brn_hex(0x605a66));
    brn_shadows(s, (BrnShadows){.softness = 0.3F, .contact = 0.1F});
    brn_occlusion(s, 0.5F, 1);
    brn_reflections(s, 6);
    for (int i = -1; i <= 1; i++) {
        brn_push(s);
        brn_translate3(s, 1.8 * i, 3.7, 0.5);
        brn_lamp(s, (BrnLamp){BRN_POINT_LAMP, .target = {0, -1, -0.05}, brn_brighten(brn_hex(0xffd9a8), 22),
                              .profile = "downlight.ies"});
        brn_translate3(s, 0, -3.35, 0);
        brn_fill(s, brn_gray(0.8F));
        brn_box(s, 0.6F, 0.7F, 0.6F);
        brn_translate3(s, 0, 0.6, 0);
        brn_fill(s, brn_oklch(0.6F, 0.13F, 0.1F + 0.45F * (float)i));
        brn_preset(s, BRN_LACQUER, 0.5F);
        i < 0 ? brn_cone(s, 0.22F, 0.5F) : i ? brn_cylinder(s, 0.16F, 0.5F) : brn_sphere(s, 0.25F);
        brn_pop(s);
    }
    brn_fill(s, brn_hex(0x54463c));
    brn_material(s, 0, 0.15F);
    brn_plane(s, 20, 20);
    brn_translate3(s, 0, 3, -0.1);
    brn_fill(s, brn_hex(0xd8d0c4));
    brn_material(s, 0, 1);
    brn_box(s, 20, 6, 0.2F);
}
