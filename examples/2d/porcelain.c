/* A blue and white plate. Half of one motif is painted in each band, and mirrored symmetry makes the rest. */
#include <burin/sketch.h>

/* A leafy sprig that climbs the x axis, which is the mirror. */
static void sprig(BrnSketch *s, float inner, float outer, float width) {
    int leaves = 4 + brn_random_int(s, 3);
    float step = (outer - inner) / (float)(leaves + 1), sweep = brn_random(s, 1, 1.5F);
    brn_line(s, inner, 0, outer - step, 0);
    for (int i = 0; i < leaves; i++) {
        float x = inner + step * ((float)i + 0.3F);
        float reach = width * (0.45F + 0.55F * brn_sin(BRN_PI * ((float)i + 0.4F) / (float)leaves));
        brn_oriented_vesica(s, x, 1, x + step * sweep, reach, step * 0.42F);
    }
    brn_oriented_vesica(s, outer - step * 1.4F, 0, outer, 0, step * 0.45F);
}

void brn_draw(BrnSketch *s) {
    BrnColor cobalt = brn_hex(0x14307f), wash = brn_hex(0x7f9fd6), glaze = brn_hex(0xf8f6ef);
    brn_seed(s, s->seed);
    brn_background(s, brn_hex(0xdca23e));
    brn_translate(s, 540, 540);
    brn_no_stroke(s);
    brn_seamless(s, false);
    BrnGradient shadow = brn_radial_gradient(12, 18, 490, brn_hex(0x7a4a14), brn_hex(0xdca23e));
    brn_add_stop(&shadow, 0.88F, brn_hex(0x7a4a14));
    brn_fill_gradient(s, shadow);
    brn_circle(s, 12, 18, 490);
    brn_fill(s, glaze);
    brn_circle(s, 0, 0, 460);
    brn_fill(s, cobalt);
    brn_ring(s, 0, 0, 450, 404);
    brn_ring(s, 0, 0, 398, 396);
    brn_ring(s, 0, 0, 236, 234);
    brn_ring(s, 0, 0, 228, 190);

    brn_rotate(s, s->time * 0.02F);
    int folds = 10 + 2 * brn_random_int(s, 3);
    float half = BRN_PI / (float)folds;
    brn_symmetry(s, folds * 5, false);
    brn_fill(s, glaze);
    brn_moon(s, 427, 0, 16, 14, 8, 0);
    brn_circle(s, 434, 0, 5);
    brn_symmetry(s, folds * 3, false);
    brn_blobby_cross(s, 209, 0, 26, 1.5F);

    brn_symmetry(s, folds, true);
    brn_stroke(s, cobalt);
    brn_stroke_width(s, 1.5F);
    brn_fill_gradient(s, brn_radial_gradient(0, 0, 400, glaze, cobalt));
    sprig(s, 238, 388, 190 * half);
    for (int i = 0; i < 5; i++) {
        float length = 182 * powf(0.76F, (float)i), angle = i % 2 ? half : 0;
        brn_fill_gradient(s, brn_radial_gradient(0, 0, length, i % 2 ? wash : cobalt, i % 2 ? cobalt : glaze));
        brn_oriented_vesica(s, 0, 0, length * brn_cos(angle), length * brn_sin(angle), length * half * 1.3F);
    }
    brn_rotate(s, half);
    brn_fill(s, wash);
    brn_star(s, 360, 0, 22, 11, 8);
    for (int i = 0; i < 5; i++)
        brn_circle(s, 322 - 17 * (float)i, 0, 5.5F - (float)i);
}
