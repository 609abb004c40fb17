/* A fractal, seen through a kaleidoscope and within itself. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    BrnVec2 constant = {-0.8F + 0.002F * brn_cos(s->time / 3), 0.156F + 0.002F * brn_sin(s->time / 3)};
    BrnImage lace =
        brn_fx_kaleidoscope(s, brn_fx_julia(s, .constant = constant, .center = {-0.3F, 0}, .zoom = 3), .folds = 8);
    brn_background(s, brn_gray(0));
    brn_show(s, brn_fx_droste(s, lace, .ratio = 4, .arms = brn_param_int(s, "arms", 0, -2, 2), .phase = s->time / 4));
}
