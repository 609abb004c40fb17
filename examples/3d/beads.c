/* A string of beads through a wide lens of six blades. Far lamps take the shape of its opening. */
#include <burin/sketch.h>

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x0c0a12));
    brn_camera(s, (BrnCamera){.eye = {0, 1.5, 6}, .target = {0, 0.55, 0}, .field_of_view = 0.55});
    brn_tone_map(s, BRN_TONE_FILMIC, 1);
    brn_environment(s, (BrnEnvironment){.hidden = true, .stops = -0.4F});
    brn_lens(
        s, (BrnLens){.aperture = brn_param(s, "aperture", 0.17F, 0, 0.3F), .focus = 5.5F, .blades = 6, .angle = 0.2F});
    brn_seed(s, 4);
    for (int i = 0; i < 46; i++) {
        float z = 3.2F - 0.3F * (float)i;
        brn_push(s);
        brn_translate3(s, 0.95 * brn_sin(0.9F * z - 0.4F) * (1 - z / 9), 0.2, z);
        brn_fill(s, brn_hex(i % 3 == 1 ? 0xf2c879 : i % 3 ? 0x0f7f86 : 0xb3202c));
        brn_preset(s, i % 3 == 1 ? BRN_POLISHED_METAL : BRN_LACQUER, 0.4F);
        brn_sphere(s, 0.2F);
        brn_pop(s);
        brn_push(s);
        brn_translate3(s, brn_random(s, -7, 7), brn_random(s, 0.6F, 6), brn_random(s, -22, -14));
        brn_emissive(s, brn_brighten(brn_oklch(0.85F, 0.12F, brn_random(s, 0.05F, 0.25F)), brn_random(s, 10, 50)));
        brn_sphere(s, 0.06F);
        brn_pop(s);
    }
    brn_fill(s, brn_hex(0x2a2230));
    brn_material(s, 0, 0.9F);
    brn_plane(s, 40, 26);
}
