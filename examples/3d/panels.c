/* A rectangle, a disk and a tube of light, over a floor that is rougher to the right. */
#include <burin/sketch.h>

/* A lamp is not itself seen, so each has a solid that glows in its place. */
static void panel(BrnSketch *s, BrnDVec3 place, double turn, BrnLamp lamp) {
    brn_push(s);
    brn_translate3(s, place.x, place.y, place.z);
    brn_rotate3(s, brn_xyz(0, 1, 0), turn);
    lamp.target = brn_xyz(0, 0, 1);
    brn_lamp(s, lamp);
    brn_fill(s, brn_gray(0));
    brn_emissive(s, lamp.color);
    brn_finish(s, (BrnFinish){.no_shadow = true});
    brn_rotate3(s, lamp.kind == BRN_TUBE_LAMP ? brn_xyz(0, 0, 1) : brn_xyz(1, 0, 0), BRN_TAU / 4);
    if (lamp.kind == BRN_RECT_LAMP)
        brn_plane(s, lamp.width, lamp.height);
    else
        brn_cylinder(s, lamp.radius, lamp.kind == BRN_TUBE_LAMP ? lamp.width : 0.01F);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x1c1c26));
    brn_camera(s, (BrnCamera){.eye = {0, 2.6, 10}, .target = {0, 0.6, 0}, .field_of_view = 0.72});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_shadows(s, (BrnShadows){0});
    brn_ambient(s, brn_gray(0.3F));
    panel(s, brn_xyz(-2.9, 1.6, -0.6), 0.9,
          (BrnLamp){BRN_RECT_LAMP, .color = brn_brighten(brn_hex(0xff7038), 5), .width = 1.3F, .height = 2.8F});
    panel(s, brn_xyz(2.9, 1.5, -0.6), -0.9,
          (BrnLamp){BRN_DISK_LAMP, .color = brn_brighten(brn_hex(0x40a0ff), 6), .radius = 0.95F});
    panel(s, brn_xyz(0, 3.4 + 0.3 * brn_sin(s->time), 1), 0,
          (BrnLamp){BRN_TUBE_LAMP, .color = brn_brighten(brn_hex(0xfff0e0), 25), .width = 2.6F, .radius = 0.04F});
    brn_fill(s, brn_gray(0.65F));
    for (int strip = 0; strip < 9; strip++) {
        brn_push(s);
        brn_translate3(s, 1.6 * (strip - 4), 0, 2);
        brn_material(s, 0.4F, 0.1F + 0.06F * (float)strip);
        brn_plane(s, 1.6F, 12);
        brn_pop(s);
    }
    brn_push(s);
    brn_translate3(s, 0, 0.9, 1);
    brn_fill(s, brn_gray(0.9F));
    brn_preset(s, BRN_LACQUER, 1);
    brn_sphere(s, 0.9F);
    brn_pop(s);
}
