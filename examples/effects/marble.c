/* A shader of its own, in marble.wgsl. Save that while this runs. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_show(s, brn_shader(s, "marble.wgsl", .values = {{"warp", {brn_param(s, "warp", 1.6F, 0, 4)}}}));
}
