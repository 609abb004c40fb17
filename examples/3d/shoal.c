/* A kernel, in shoal.wgsl, places 12,000 copies. The CPU never sees where they are. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x04202e));
    BrnImage shoal = brn_shader(s, "shoal.wgsl");
    brn_camera(s, (BrnCamera){.eye = {0, 5, 12}, .target = {0, -0.3, 0}, .field_of_view = 0.88});
    brn_light(s, brn_xyz(-0.2, 1, 0.5), brn_brighten(brn_hex(0xe8fff8), 1.6F), brn_hex(0x2a6880));
    brn_air(s, (BrnAir){.fog = 0.05F, .fog_color = brn_hex(0x04202e)});
    brn_fill(s, brn_gray(1));
    brn_material(s, 0.3F, 0.4F);
    brn_repeat_kernel(s, shoal, 6);
    brn_cone(s, 0.03F, 0.24F);
}
