/* Ten thousand boxes, ten million units from the origin. They are one draw call, and hidden ones are culled. */
#include <burin/sketch.h>

#define FAR 1e7

static BrnOrbit orbit = {.pose = {.target = {FAR, 4, FAR}, .distance = 48, .yaw = 0.7, .pitch = 0.55}};

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x10131a));
    brn_orbit(s, &orbit);
    for (int row = -50; row < 50; row++)
        for (int column = -50; column < 50; column++) {
            float swell = 0.5F + 0.5F * brn_fractal_noise(s, (float)column / 18, (float)row / 18, s->time / 8, 3);
            float height = 1 + 26 * swell * swell * swell;
            brn_reset_transform(s);
            brn_translate3(s, FAR + column, height / 2, FAR + row);
            brn_fill(s, brn_oklch(0.25F + 0.85F * swell, 0.13F, 0.95F + 0.6F * (swell - 0.6F)));
            brn_box(s, 0.88F, height, 0.88F);
        }
    brn_fill(s, brn_gray(1));
    if (brn_drawn_triangles(s)) /* An export renders one frame, so it has none to tell of. */
        brn_textf(s, 30, 56, "%d of 120000 triangles drawn", (int)brn_drawn_triangles(s));
}
