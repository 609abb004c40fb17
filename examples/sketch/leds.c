/* A picture, and below it the LED matrix that samples it. Name a controller to light a real one by Art-Net. */
#include <burin/sketch.h>

enum { COLUMNS = 32, ROWS = 16, LEDS = COLUMNS * ROWS };

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0x000000));
    brn_no_stroke(s);
    for (int i = 0; i < 6; i++) {
        float phase = s->time * (0.4F + 0.1F * (float)i) + 1.9F * (float)i;
        float x = 540 + 400 * brn_sin(phase), y = 270 + 100 * brn_cos(1.7F * phase);
        brn_fill_gradient(s,
                          brn_radial_gradient(x, y, 170, brn_oklch(0.75F, 0.2F, (float)i / 6), brn_rgba(0, 0, 0, 0)));
        brn_circle(s, x, y, 170);
    }

    BrnVec2 points[LEDS];
    BrnColor colors[LEDS];
    float radius = brn_matrix_points(points, COLUMNS, ROWS, (BrnVec2){0, 0}, (BrnVec2){1080, 540}, true);
    brn_sample(s, points, LEDS, radius, colors);
    const char *controller = brn_param_text(s, "controller", "");
    if (*controller)
        brn_dmx(s, (BrnDmxDesc){.address = controller, .order = "GRB"}, colors, LEDS);

    brn_stroke(s, brn_gray(0.15F));
    for (int i = 0; i < LEDS; i++) {
        brn_fill(s, colors[i]);
        brn_circle(s, points[i].x, 540 + points[i].y, 0.7F * radius);
    }
}
