/* A simulation of its own, in spirals.wgsl: each state is eaten by the next. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_pixelated(s, true);
    brn_show(s, brn_shader(s, "spirals.wgsl"));
}
