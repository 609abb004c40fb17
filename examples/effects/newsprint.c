/* A 3D scene in a layer, printed in four inks on rough paper. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_show(s, brn_fx_spiral(s, .size = 420, .arms = 8, .phase = s->time / 4, .ink = brn_hex(0xffc233),
                              .paper = brn_hex(0xfff0c0)));
    brn_camera(s, (BrnCamera){.eye = {0, 2.5, 4}});
    brn_rotate3(s, brn_xyz(1, 0.3, 1), s->time / 2);
    brn_fill(s, brn_hex(0xf03050));
    brn_torus(s, 1.3F, 0.45F);
    brn_fill(s, brn_hex(0x30a0f0));
    brn_sphere(s, 0.65F);
    BrnImage scene = brn_end_layer(s);
    brn_background(s, brn_gray(1));
    brn_show(s, brn_fx_paper_texture(s, brn_fx_cmyk_halftone(s, scene, .size = 14)));
}
