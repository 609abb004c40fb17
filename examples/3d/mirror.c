/* Towers on a wet floor, which reflects what is in the picture. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_camera(s,
               (BrnCamera){.eye = {2 * brn_sin(s->time / 8), 2.4, 14.5}, .target = {0, 0.4, 0}, .field_of_view = 0.65});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_sky(s, (BrnSky){{-1, 0.07, 0.5}, .haze = 0.2F, .stops = 0.5F});
    brn_reflections(s, 20);
    brn_material(s, 0, 0.5F);
    brn_shadows(s, (BrnShadows){.softness = 0.3F});
    for (int i = 0; i < 21; i++) {
        float t = (float)i / 20,
              height = 0.6F + 3.2F * brn_sin(t * BRN_TAU / 2) * (0.75F + 0.25F * brn_sin(19 * t + s->time));
        brn_push(s);
        brn_translate3(s, 7.6 * (t - 0.5), height / 2, 1.4 * brn_cos(2.4F * (float)i));
        brn_fill(s, brn_oklch(0.8F, 0.11F, 0.95F + 0.7F * t));
        brn_finish(s, (BrnFinish){.glow = i % 4 == 1 ? 1.2F : 0});
        brn_box(s, 0.4F, height, 0.4F);
        brn_pop(s);
    }
    brn_fill(s, brn_gray(0.7F));
    brn_material(s, 1, brn_param(s, "roughness", 0.14F, 0, 0.7F));
    brn_plane(s, 2000, 2000);
}
