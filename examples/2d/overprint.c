/* Three inks in halftone. Each screen has its own angle, and the inks multiply where the discs overlap. */
#include <burin/sketch.h>

static void screen(BrnSketch *s, float x, float y, float radius, float angle, float light) {
    const float pitch = 12;
    int reach = (int)(radius / pitch) + 1;
    brn_push(s);
    brn_translate(s, x, y);
    brn_rotate(s, angle);
    brn_begin_clip(s);
    brn_circle(s, 0, 0, radius);
    brn_end_clip(s);
    for (int row = -reach; row <= reach; row++)
        for (int column = -reach; column <= reach; column++) {
            float u = (float)column * pitch / radius, v = (float)row * pitch / radius;
            float shade = 0.5F + 0.5F * (u * brn_cos(light - angle) + v * brn_sin(light - angle));
            shade += 0.2F * brn_noise(s, u * 1.5F + x, v * 1.5F, s->time * 0.15F);
            brn_circle(s, u * radius, v * radius, pitch * brn_clamp(0.08F + 0.58F * shade, 0.06F, 0.7F));
        }
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    static const uint32_t inks[] = {0xffcf33, 0xff5c7a, 0x1c8fc4};
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xf8f2e4));
    brn_blend(s, BRN_BLEND_MULTIPLY);
    brn_no_stroke(s);
    for (int i = 0; i < 3; i++) {
        float along = (float)i - 1;
        brn_fill(s, brn_hex(inks[i]));
        screen(s, 540 + 150 * along, 540 + 150 * along, 300, 0.26F + 0.52F * (float)i,
               BRN_PI * 0.75F + 1.9F * along + brn_random(s, -0.8F, 0.8F));
        brn_circle(s, 890 + 26 * along, 190 + 26 * along, 52);
        brn_rect(s, 110, 900 + 22 * along, 200 - 50 * along, 34);
    }
}
