/* Shadows are sharp where they start, and soften with distance. */
#include <burin/sketch.h>

static BrnOrbit orbit = {.pose = {.distance = 17, .yaw = 0.3, .pitch = 0.8}, .field_of_view = 0.6};

void brn_draw(BrnSketch *s) {
    float turn = 3.7F + s->time / 10;
    brn_background(s, brn_hex(0xe8e0d0));
    brn_orbit(s, &orbit);
    brn_ambient(s, brn_hex(0x8890ac));
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP,
                          {brn_sin(turn), 0.6, brn_cos(turn)},
                          .color = brn_brighten(brn_hex(0xffe6c0), 1.5F),
                          .radius = brn_param(s, "sun radius", 0.04F, 0, 0.15F)});
    brn_shadows(s, (BrnShadows){.contact = 0.15F});
    brn_occlusion(s, 0.6F, 1);
    brn_material(s, 0, 0.9F);
    brn_fill(s, brn_hex(0xe8e0d0));
    brn_plane(s, 60, 60);
    for (int hour = 0; hour < 24; hour++) {
        float height = 0.2F + 0.1F * (float)hour;
        brn_push(s);
        brn_rotate3(s, brn_xyz(0, 1, 0), BRN_TAU * (float)hour / 24 * 0.92F - 1.2F);
        brn_translate3(s, 0, height / 2, 3.9 - 0.05 * hour);
        brn_fill(s, brn_oklch(0.72F, 0.12F, 0.55F - 0.02F * (float)hour));
        brn_box(s, 0.3F, height, 0.3F);
        brn_pop(s);
    }
    brn_translate3(s, 0, 1.6, 0);
    brn_fill(s, brn_hex(0xd94f30));
    brn_cone(s, 0.45F, 3.2F);
}
