/* Thin, shiny bars would shimmer. Each frame is blended with those before, and a window shades fewer pixels than it
 * shows. */
#include <burin/sketch.h>

enum { CELLS = 12, LINES = (CELLS + 1) * (CELLS + 1) };

void brn_draw(BrnSketch *s) {
    float turn = 0.35F + s->time / 30;
    brn_background(s, brn_hex(0x1c3844));
    brn_camera(s, (BrnCamera){.eye = {13 * brn_sin(turn), 4.5, 13 * brn_cos(turn)}, .field_of_view = 1.1});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = 2});
    brn_air(s, (BrnAir){.fog = 0.13F, .fog_color = brn_hex(0x1c3844)});
    brn_temporal(s,
                 (BrnTemporal){.antialias = true, .specular = 1, .upscale = brn_param(s, "upscale", 0.75F, 0.5F, 1)});
    brn_fill(s, brn_hex(0xf2b870));
    brn_material(s, 1, 0.35F);
    for (int axis = 0; axis < 3; axis++) {
        brn_rotate3(s, brn_xyz(1, 1, 1), BRN_TAU / 3);
        for (int i = 0; i < LINES; i++) {
            int row = i / (CELLS + 1) - CELLS / 2, column = i % (CELLS + 1) - CELLS / 2;
            float half = sqrtf(fmaxf(40 - (float)(row * row + column * column), 0));
            brn_push(s);
            brn_translate3(s, column, 0, row);
            if (half >= 1)
                brn_cylinder(s, 0.016F, 2 * floorf(half));
            brn_pop(s);
        }
    }
    brn_push(s);
    brn_emissive(s, brn_brighten(brn_hex(0xff5020), 9));
    brn_sphere(s, 1.4F);
    brn_pop(s);
}
