/* Every primitive, from matt at the back to polished metal at the front. Drag to turn it. */
#include <burin/sketch.h>

static BrnOrbit orbit = {.pose = {.distance = 15, .yaw = 0.5, .pitch = 0.6}, .field_of_view = 0.7};
static BrnImage checks;

void brn_setup(BrnSketch *s) {
    checks = brn_image_create(s, 8, 8, NULL);
    for (int i = 0; i < 64; i++)
        brn_image_set(s, checks, i % 8, i / 8, brn_gray((i + i / 8) % 2 ? 1 : 0.85F));
}

static void primitive(BrnSketch *s, int which) {
    if (which == 0)
        brn_box(s, 0.8F, 1, 0.8F);
    else if (which == 1)
        brn_sphere(s, 0.5F);
    else if (which == 2)
        brn_cylinder(s, 0.45F, 1);
    else if (which == 3)
        brn_cone(s, 0.5F, 1);
    else
        brn_torus(s, 0.4F, 0.16F);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x1a1d24));
    brn_orbit(s, &orbit);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 5; column++) {
            brn_push(s);
            brn_translate3(s, 1.4 * (column - 2), 0.5, 1.5 * (row - 1.5));
            if (column == 4)
                brn_rotate3(s, brn_xyz(1, 0, 0.3), 1 + s->time);
            brn_fill(s, brn_alpha(brn_oklch(0.8F, 0.12F, (float)column / 6 + 0.05F), row == 1 ? 0.6F : 1));
            brn_material(s, row == 3 ? 1 : 0, 1 - 0.27F * (float)row);
            primitive(s, column);
            brn_pop(s);
        }
    brn_push(s);
    brn_fill(s, brn_gray(0.42F));
    brn_material(s, 0, 1);
    brn_pixelated(s, true);
    brn_texture(s, BRN_MAP_COLOR, checks);
    brn_plane(s, 7.6F, 6.8F);
    brn_pop(s);
}
