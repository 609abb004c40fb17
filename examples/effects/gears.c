/* Each gear is a field: one tooth and one hole, repeated round a disc. Its hub turns from a disc into a star. */
#include <burin/sketch.h>

static void gear(BrnSketch *s, float x, float y, int teeth, float angle, uint32_t color) {
    float radius = 15 * (float)teeth;
    brn_push(s);
    brn_translate(s, x, y);
    brn_rotate(s, angle);
    brn_fill_gradient(s, brn_radial_gradient(0, 0, radius + 40, brn_gray(1), brn_hex(color)));
    brn_begin_field(s, (BrnField){0});
    brn_circle(s, 0, 0, radius);
    brn_field_add(s, 16);
    brn_begin_field(s, (BrnField){.folds = teeth, .grow = 8});
    brn_rect(s, radius - 10, -12, 42, 24);
    brn_end_field(s);
    brn_field_carve(s, 6);
    brn_begin_field(s, (BrnField){.folds = 6});
    brn_circle(s, 0.6F * radius, 0, 0.22F * radius);
    brn_end_field(s);
    brn_begin_field(s, (BrnField){0});
    brn_circle(s, 0, 0, 0.15F * radius);
    brn_field_morph(s, 0.5F + 0.5F * brn_sin(s->time));
    brn_star(s, 0, 0, 0.28F * radius, 0.12F * radius, 6);
    brn_end_field(s);
    brn_end_field(s);
    brn_pop(s);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf1ead9));
    brn_stroke(s, brn_hex(0x22212b));
    brn_stroke_width(s, 4);
    gear(s, 410, 430, 18, s->time / 3, 0xe0a030);
    gear(s, 770, 770, 12, 0.1F - s->time / 2, 0x3f8f9f);
}
