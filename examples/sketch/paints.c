/* Gradients, images, clips and a batch, and every blend mode. */
#include <burin/sketch.h>

static BrnImage checks;
static BrnBatch flower;

void brn_setup(BrnSketch *s) {
    checks = brn_image_create(s, 8, 8, NULL); /* brn_image_load(s, "photo.jpg") reads a file. */
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            brn_image_set(s, checks, x, y, (x + y) % 2 ? brn_gray(1) : brn_hsb((float)x / 8, 0.8F, 1 - (float)y / 10));
    brn_no_stroke(s);
    brn_begin_batch(s);
    brn_symmetry(s, 9, false);
    brn_fill_gradient(s, brn_radial_gradient(0, 0, 80, brn_hex(0xffe066), brn_hex(0xd7263d)));
    brn_oriented_vesica(s, 8, 0, 85, 0, 30);
    flower = brn_end_batch(s);
}

static void go_to(BrnSketch *s, int cell) {
    int column = cell % 5, row = cell / 5;
    brn_reset_transform(s);
    brn_translate(s, 124 + 208 * (float)column, 124 + 208 * (float)row);
}

static void gradients(BrnSketch *s) {
    BrnGradient each[] = {brn_linear_gradient(-90, 0, 90, 0, brn_hex(0x0033ff), brn_hex(0xffee00)),
                          brn_radial_gradient(-30, -30, 40, brn_hex(0xffee00), brn_hex(0xd7263d)),
                          brn_conic_gradient(0, 0, 0.5F, brn_hex(0x14213d), brn_hex(0x7fd8be))};
    each[1].spread = BRN_REFLECT;
    brn_add_stop(&each[2], 0.4F, brn_gray(1));
    brn_add_stop(&each[2], 0.4F, brn_hex(0xd7263d));
    for (int i = 0; i < 3; i++) {
        go_to(s, i);
        brn_fill_gradient(s, each[i]);
        brn_rounded_rect(s, -90, -90, 180, 180, 24);
    }
}

static void images(BrnSketch *s) {
    go_to(s, 3);
    brn_image_part(s, checks, -90, -90, 180, 180, 0, 0, 4, 4);
    brn_push(s);
    go_to(s, 4);
    brn_rotate(s, 0.2F);
    brn_pixelated(s, true);
    brn_tint(s, brn_hex(0xffe8c0));
    brn_image(s, checks, -75, -75, 150, 150);
    go_to(s, 5);
    brn_fill_image(s, checks, 0, 0, 48, 48);
    brn_heart(s, 0, 0, 180);
    brn_pop(s);
}

static void clips_and_batches(BrnSketch *s) {
    brn_push(s);
    go_to(s, 6);
    brn_begin_clip(s);
    brn_circle(s, 0, 0, 90);
    brn_end_clip(s);
    brn_begin_clip_outside(s);
    brn_star(s, 0, 0, 60, 28, 5);
    brn_end_clip(s);
    brn_background(s, brn_hex(0x14213d));
    brn_scale(s, 1.4F, 1.4F);
    brn_batch(s, flower);
    brn_pop(s);
    for (int i = 0; i < 2; i++) {
        go_to(s, 7 + i);
        brn_rotate(s, s->time);
        brn_scale(s, 1, i ? 0.4F : 1);
        brn_batch(s, flower);
    }
    go_to(s, 9);
    BrnVec2 cloud[3000];
    BrnColor colors[3000];
    brn_seed(s, s->seed);
    for (int i = 0; i < 3000; i++) {
        cloud[i] = (BrnVec2){brn_gaussian(s, 0, 28), brn_gaussian(s, 0, 28)};
        colors[i] = brn_mix(brn_hex(0xd7263d), brn_hex(0x0033ff), brn_random(s, 0, 1));
    }
    brn_points(s, cloud, colors, NULL, 3000);
}

void brn_draw(BrnSketch *s) {
    brn_background(s, brn_hex(0xf7f4ec));
    gradients(s);
    images(s);
    clips_and_batches(s);
    for (int blend = BRN_BLEND_NORMAL; blend <= BRN_BLEND_BURN; blend++) {
        go_to(s, 10 + blend);
        brn_fill_gradient(s, brn_linear_gradient(-90, 0, 90, 0, brn_hex(0x102050), brn_hex(0xc8e8ff)));
        brn_rect(s, -90, -90, 180, 180);
        brn_blend(s, blend);
        brn_fill(s, brn_hex(0xe8742a));
        brn_circle(s, -22, -14, 56);
        brn_fill(s, brn_hex(0x3aa66a));
        brn_ngon(s, 24, 20, 60, 6);
        brn_blend(s, BRN_BLEND_NORMAL);
    }
}
