/* Seeded random numbers, noise and small arithmetic. The same seed gives the same bits on every platform. */
#ifndef BURIN_SKETCH_NUMBERS_H
#define BURIN_SKETCH_NUMBERS_H

#include <burin/sketch/frame.h>

#include <math.h>

#define BRN_PI 3.14159265358979323846F
#define BRN_TAU 6.28318530717958647692F

float brn_sin(float radians);
float brn_cos(float radians);

static inline float brn_lerp(float a, float b, float t) { return a + (b - a) * t; }
static inline float brn_clamp(float x, float low, float high) { return x < low ? low : x > high ? high : x; }
static inline float brn_map(float x, float from_low, float from_high, float to_low, float to_high) {
    return brn_lerp(to_low, to_high, (x - from_low) / (from_high - from_low));
}
static inline float brn_smoothstep(float low, float high, float x) {
    float t = brn_clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* How a change spreads over its time. The first three after the straight one are cubic. */
typedef enum BrnEase {
    BRN_EASE_SMOOTH, /* Half a cosine. */
    BRN_EASE_LINEAR,
    BRN_EASE_IN,
    BRN_EASE_OUT,
    BRN_EASE_IN_OUT,
    BRN_EASE_BACK, /* These three overshoot or rebound at the end. */
    BRN_EASE_ELASTIC,
    BRN_EASE_BOUNCE,
    BRN_EASE_HOLD, /* Nothing until the end. */
} BrnEase;

/* Both are exactly 0 up to t = 0, and 1 from t = 1. */
float brn_ease(BrnEase ease, float t);
/* As CSS's cubic-bezier. The two x are from 0 to 1. */
float brn_bezier_ease(float x1, float y1, float x2, float y2, float t);

/* Starts the random numbers again. brn_seed(s, s->seed) at the top of brn_draw repeats them in every frame. */
void brn_seed(BrnSketch *s, uint64_t seed);
float brn_random(BrnSketch *s, float low, float high); /* From low, and short of high. */
int brn_random_int(BrnSketch *s, int count);           /* From 0 to count - 1. */
float brn_gaussian(BrnSketch *s, float mean, float deviation);

/* Smooth, from -1 to 1, with features about one unit across. It depends on s->seed and not on brn_seed. */
float brn_noise(const BrnSketch *s, float x, float y, float z);
/* 1 to 16 octaves of that noise, each twice as fine and half as strong. From -1 to 1. */
float brn_fractal_noise(const BrnSketch *s, float x, float y, float z, int octaves);

#endif
