/* Clear, coloured and frosted glass in front of stripes. */
#include <burin/sketch.h>

static void set_stage(BrnSketch *s) {
    brn_push(s);
    brn_fill(s, brn_gray(1));
    brn_material(s, 0, 1);
    brn_texture(s, BRN_MAP_COLOR,
                brn_fx_checkers(s, .size = 36, .scale = 2, .first = brn_hex(0x9aa4b4), .second = brn_hex(0xf2eee4)));
    brn_plane(s, 14, 14);
    brn_translate3(s, 0, 3, -2.5);
    brn_rotate3(s, brn_xyz(1, 0, 0), BRN_TAU / 4);
    brn_texture(s, BRN_MAP_COLOR, brn_fx_bars(s, .size = 24, .angle = 0.5F));
    brn_plane(s, 14, 14);
    brn_pop(s);
}

static void ball(BrnSketch *s, double x, double z, float radius, float roughness, BrnColor absorbed) {
    brn_push(s);
    brn_translate3(s, x, radius, z);
    brn_material(s, 0, roughness);
    brn_finish(s, (BrnFinish){.transmission = 1, .thickness = 2 * radius, .dispersion = 1, .absorbed = absorbed});
    brn_sphere(s, radius);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    brn_camera(s, (BrnCamera){.eye = {brn_sin(s->time / 3), 2.6, 8}, .target = {0, 0.9, 0}, .field_of_view = 0.65});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){0});
    brn_lamp(s, (BrnLamp){BRN_SUN_LAMP, .place = {-2, 4, 3}, .color = brn_gray(0.7F), .radius = 0.06F});
    brn_shadows(s, (BrnShadows){0});
    set_stage(s);
    brn_fill(s, brn_gray(1));
    ball(s, 0.1, -0.4, 1.1F, 0.02F, brn_gray(1));
    ball(s, -1.65, 0.9, 0.62F, 0.02F, brn_hex(0xf0a028));
    ball(s, 1.7, 0.9, 0.66F, 0.35F, brn_hex(0xc8f0e8));
    brn_push(s);
    brn_translate3(s, -0.1, 0.5, 2.4);
    brn_material(s, 0, 0.03F);
    brn_finish(s, (BrnFinish){.transmission = 1, .ior = 1.9F, .iridescence = 1, .film_nm = 380, .no_shadow = true});
    brn_sphere(s, 0.4F);
    brn_pop(s);
}
