#include "sketch/support/sampler.h"

#include <stddef.h>

BrnImage sampler_image(BrnSketch *s) {
    return brn_image_create(s, 2, 2, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 255, 255, 255, 255});
}

void draw_sampler(BrnSketch *s, BrnImage image) {
    const BrnVec2 points[] = {{20, 120}, {90, 100}, {60, 190}, {140, 150}, {30, 160}};
    brn_push(s);
    brn_fill(s, brn_rgba(0.9F, 0.5F, 0.2F, 0.7F));
    brn_stroke(s, brn_hex(0x80c0ff));
    brn_stroke_width(s, 3);
    brn_circle(s, 40, 40, 30);
    brn_rounded_rect(s, 60, 15, 60, 40, 9);
    brn_heart(s, 150, 45, 60);
    brn_image(s, image, 150, 150, 40, 40);
    brn_fill_gradient(s, brn_radial_gradient(60, 140, 70, brn_gray(1), brn_hex(0xff2060)));
    brn_curve(s, points, 5, true);
    brn_text_size(s, 22);
    brn_text(s, "Burin", 100, 100);
    brn_stroke_gradient(s, brn_along_gradient(brn_gray(1), brn_hex(0x20ff60)));
    brn_dash(s, (float[]){9, 4}, 2, 0);
    brn_bezier(s, 10, 90, 80, 10, 120, 190, 190, 110);
    brn_dash(s, NULL, 0, 0);
    brn_begin_clip(s);
    brn_star(s, 100, 130, 50, 25, 6);
    brn_end_clip(s);
    brn_no_stroke(s);
    brn_fill(s, brn_rgb(0.4F, 0.3F, 0.8F));
    brn_blend(s, BRN_BLEND_HARD_LIGHT);
    brn_rect(s, 70, 100, 90, 45);
    brn_pop(s);
}
