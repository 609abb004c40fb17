/* Brush strokes that follow a field of noise and stop before they touch. A stroke profile tapers each one. */
#include <burin/sketch.h>
#include <string.h>

enum { CELL = 3, CELLS = 1080 / CELL, STEPS = 100, STROKES = 16000 };
static bool taken[CELLS][CELLS];

static int trace(BrnSketch *s, BrnVec2 at, BrnVec2 *points, int most) {
    int count = 0;
    while (count < most && fabsf(at.x - 540) < 450 && fabsf(at.y - 540) < 450 &&
           !taken[(int)at.y / CELL][(int)at.x / CELL]) {
        points[count++] = at;
        float heading = 3.4F * brn_noise(s, at.x / 480, at.y / 480, 0.5F) - 0.5F;
        at = (BrnVec2){at.x + 4 * brn_cos(heading), at.y + 4 * brn_sin(heading)};
    }
    return count;
}

static void claim(BrnVec2 at, int reach) {
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            taken[(int)at.y / CELL + y][(int)at.x / CELL + x] |= x * x + y * y <= reach * reach + 1;
}

void brn_draw(BrnSketch *s) {
    static const uint32_t inks[] = {0x12263f, 0x12263f, 0x1f4e79, 0x4f8aa8, 0x9fc1c4};
    brn_seed(s, s->seed);
    memset(taken, 0, sizeof taken);
    brn_background(s, brn_hex(0xf3ecdd));
    brn_stroke_cap(s, BRN_CAP_ROUND);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_stroke_profile(s, (float[]){0.02F, 0.25F, 0.5F, 0.75F, 0.93F, 1, 0.9F, 0.6F, 0.05F}, 9);
    for (int i = 0; i < STROKES; i++) {
        BrnVec2 points[STEPS], start;
        start.x = brn_random(s, 90, 990);
        start.y = brn_random(s, 90, 990);
        int reach = i < 120 ? 7 : i < 900 ? 3 : 1; /* Broad strokes first; fine ones fill the gaps. */
        int count = trace(s, start, points, 30 + brn_random_int(s, STEPS - 30));
        if (count < 4 + 6 * reach)
            continue;
        for (int k = 0; k < count; k++)
            claim(points[k], 1 + (int)roundf((float)reach * brn_sin(2.7F * (float)k / (float)count)));
        float swell = 0.9F + 0.1F * brn_sin(s->time + start.x / 120);
        brn_stroke_width(s, (1 + 3.6F * (float)reach) * swell);
        brn_stroke(s, brn_hex(brn_random_int(s, 14) ? inks[brn_random_int(s, 5)] : 0xe0532f));
        brn_polyline(s, points, count);
    }
}
