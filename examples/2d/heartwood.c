/* A print from the end of a log. It grows a ring at a time, each a ribbon whose width follows the weather. */
#include <burin/sketch.h>

enum { POINTS = 360, YEARS = 84 };
static float radii[POINTS + 1];
static int year;

static BrnVec2 place(int i) {
    float angle = BRN_TAU * (float)i / POINTS;
    return (BrnVec2){505 + radii[i] * brn_cos(angle), 560 + radii[i] * brn_sin(angle)};
}

static void grow(BrnSketch *s) {
    BrnVec2 points[POINTS + 1];
    float widths[POINTS + 1], age = (float)year / YEARS;
    float rain = (6.2F - 2.8F * age) * (1 + 0.7F * brn_noise(s, age * 14, 7.5F, 0.5F)) * brn_random(s, 0.8F, 1.2F);
    for (int i = 0; i <= POINTS; i++) {
        float angle = BRN_TAU * (float)i / POINTS, x = brn_cos(angle), y = brn_sin(angle);
        float lobes = brn_fractal_noise(s, x * (0.4F + 1.8F * age), y * (0.4F + 1.8F * age), age * 3, 4);
        float growth = rain * (1 + 0.08F * x - 0.06F * y + 0.5F * lobes);
        radii[i] += growth;
        points[i] = place(i);
        widths[i] = growth * fmaxf(0.08F, 0.42F + 0.5F * brn_noise(s, x * 30 * age, y * 30 * age, (float)year * 1.3F));
        if (year >= YEARS - 5) /* Bark. */
            widths[i] *= 3.2F;
    }
    brn_stroke(s, brn_mix(brn_hex(0xa8391b), brn_hex(0x1f1713), brn_smoothstep(0.1F, 0.6F, age)));
    brn_ribbon(s, points, widths, POINTS + 1);
}

/* A split from drying, which widens toward the bark. */
static void crack(BrnSketch *s) {
    int spoke = brn_random_int(s, POINTS);
    float start = brn_random(s, 0.05F, 0.8F);
    BrnVec2 points[40], rim = place(spoke);
    for (int i = 0; i < 40; i++) {
        float t = brn_lerp(start, 1.03F, (float)i / 39), wander = 7 * brn_fractal_noise(s, t * 9, (float)spoke, 0, 3);
        points[i] = (BrnVec2){brn_lerp(505, rim.x, t) + wander, brn_lerp(560, rim.y, t) - wander};
    }
    brn_push(s);
    brn_stroke(s, brn_hex(0xf1e8d6));
    brn_stroke_width(s, 18 * (1 - start) * (1 - start) + 2);
    brn_stroke_profile(s, (float[]){0, 0.35F, 1}, 3);
    brn_polyline(s, points, 40);
    brn_pop(s);
}

void brn_setup(BrnSketch *s) {
    brn_background(s, brn_hex(0xf1e8d6));
    brn_stroke_join(s, BRN_JOIN_ROUND);
}

void brn_draw(BrnSketch *s) {
    for (; year < YEARS && year < 24 + s->frame / 3; year++)
        grow(s);
    if (s->frame > 190 && s->frame < 240 && s->frame % 8 == 0)
        crack(s);
}
