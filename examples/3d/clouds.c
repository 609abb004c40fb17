/* Standing stones under a sky whose sun sinks and whose clouds drift. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    float height = brn_param(s, "sun", 0.3F, -0.05F, 1), cover = brn_param(s, "clouds", 0.42F, 0, 1);
    brn_camera(s, (BrnCamera){.eye = {3, 1.5, 13}, .target = {0, 4, 0}, .field_of_view = 1});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    /* The sky is made again only when it changes, so the clouds move in steps. */
    brn_sky(s, (BrnSky){{-1, height, -0.15}, .haze = 0.2F, .clouds = cover, .drift = floorf(s->time) / 50});
    brn_shadows(s, (BrnShadows){.softness = 0.1F});
    brn_air(s, (BrnAir){.aerial = 0.002F});
    brn_material(s, 0, 1);
    brn_fill(s, brn_hex(0x77873f));
    brn_plane(s, 4000, 4000);
    brn_fill(s, brn_hex(0xb5aa98));
    for (int i = 0; i < 7; i++) {
        brn_push(s);
        brn_rotate3(s, brn_xyz(0, 1, 0), BRN_TAU * (float)i / 7 + 0.55);
        brn_translate3(s, 0, 1.6, 5.5);
        brn_begin_sculpture(s, (BrnSculpture){.noise = 0.07F, .noise_size = 0.5F, .mirror_x = true});
        brn_translate3(s, 0.95, 0, 0);
        brn_rounded_box(s, 0.95F, 3.4F, 0.7F, 0.15F);
        brn_translate3(s, -0.95, 1.95, 0);
        brn_rounded_box(s, 3.2F, 0.6F, 0.8F, 0.12F);
        brn_end_sculpture(s);
        brn_pop(s);
    }
}
