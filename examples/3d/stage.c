/* Three spots in haze. The middle one projects a cookie. */
#include <burin/sketch.h>

static BrnImage rosette(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){.width = 256, .height = 256});
    brn_background(s, brn_gray(0));
    brn_no_stroke(s);
    brn_fill(s, brn_gray(1));
    brn_translate(s, 128, 128);
    brn_circle(s, 0, 0, 38);
    for (int petal = 0; petal < 9; petal++) {
        brn_rotate(s, BRN_TAU / 9);
        brn_circle(s, 88, 0, 17);
    }
    return brn_end_layer(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x181a28));
    BrnImage cookie = rosette(s);
    brn_camera(s, (BrnCamera){.eye = {0, 3.4, 12}, .target = {0, 2.3, 0}, .field_of_view = 0.72});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_ambient(s, brn_hex(0x3c4058));
    brn_shadows(s, (BrnShadows){.softness = 0.15F});
    brn_air(s, (BrnAir){.beams = 0.12F, .fog = 0.02F, .fog_color = brn_hex(0x181a28), .forward = 0.3F});
    brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP,
                          {0, 7, 0},
                          .color = brn_brighten(brn_hex(0xffe2b0), 400),
                          .roll = s->time / 3,
                          .cone = 0.45F,
                          .inner_cone = 0.42F,
                          .cookie = cookie});
    for (int side = -1; side <= 1; side += 2)
        brn_lamp(s, (BrnLamp){BRN_SPOT_LAMP,
                              {4.6 * side, 6.4, -2},
                              {-side * (0.8 + 0.5 * brn_sin(s->time)), 0, 1.2},
                              brn_brighten(brn_hex(side < 0 ? 0xff3070 : 0x2080ff), 600),
                              .cone = 0.2F,
                              .inner_cone = 0.15F});
    brn_fill(s, brn_gray(0.3F));
    brn_material(s, 0, 0.6F);
    brn_plane(s, 400, 400);
    brn_translate3(s, 0, 2.3, 0);
    brn_fill(s, brn_gray(0.6F));
    brn_material(s, 0.3F, 0.35F);
    for (int ring = 0; ring < 3; ring++) {
        brn_rotate3(s, ring % 2 ? brn_xyz(0, 0.3, 1) : brn_xyz(1, 0, 0), 0.4 + s->time / 5);
        brn_torus(s, 1.2F - 0.32F * (float)ring, 0.09F);
    }
}
