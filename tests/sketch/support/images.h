/* Images to give to effects, and ways to read what they make. */
#ifndef BRN_TEST_SKETCH_IMAGES_H
#define BRN_TEST_SKETCH_IMAGES_H

#include "sketch/support/canvas.h"

#include "color/spaces.h"

/* A transparent frame. */
static inline BrnSketch *clear_frame(void) { return fresh((BrnColor){0}); }

/* A rectangle on a ground. */
static inline BrnImage patch(BrnSketch *s, BrnColor ground, BrnColor ink, BrnRect area) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_background(s, ground);
    brn_fill(s, ink);
    brn_seamless(s, false);
    brn_rect(s, area.x, area.y, area.width, area.height);
    return brn_end_layer(s);
}

static inline BrnImage flat(BrnSketch *s, BrnColor color) { return patch(s, color, color, (BrnRect){0}); }
/* Black up to the middle, and then white. */
static inline BrnImage edge(BrnSketch *s) { return patch(s, BLACK, WHITE, (BrnRect){100, 0, 100, SIDE}); }

static inline BrnImage disc(BrnSketch *s, BrnColor color, float x, float y, float radius) {
    brn_begin_layer(s, (BrnLayer){0});
    brn_fill(s, color);
    brn_seamless(s, false);
    brn_circle(s, x, y, radius);
    return brn_end_layer(s);
}

/* Shows it alone, and ends the frame. */
static inline const Light *light_of(BrnSketch *s, BrnImage image) {
    brn_clear(s);
    brn_show(s, image);
    return read_light();
}

/* Of one channel, as straight sRGB from 0 to 1. */
static inline double level_at(const Light *light, int x, int y, int channel) {
    const float *pixel = light->at[y][x];
    return channel == 3 ? pixel[3] : brn_srgb_encode(pixel[3] > 0 ? pixel[channel] / pixel[3] : 0);
}

static inline double mean_light(const Light *light, int channel) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += light->at[y][x][channel];
    return sum / (SIDE * SIDE);
}

static inline double mean_level(const Light *light, int channel) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += level_at(light, i % SIDE, i / SIDE, channel);
    return sum / (SIDE * SIDE);
}

/* The standard deviation of red's level. */
static inline double level_spread(const Light *light) {
    double mean = mean_level(light, 0), sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += pow(level_at(light, i % SIDE, i / SIDE, 0) - mean, 2);
    return sqrt(sum / (SIDE * SIDE));
}

/* An effect's result, in a frame of its own. The expression may use `s`. */
#define MADE(...) (s = clear_frame(), light_of(s, __VA_ARGS__))

#define assert_color(light, x, y, rrggbb) check_color(light, x, y, brn_hex(rrggbb), __LINE__)
static inline void check_color(const Light *light, int x, int y, BrnColor wanted, int line) {
    const float channels[] = {wanted.r, wanted.g, wanted.b, wanted.a};
    for (int i = 0; i < 4; i++)
        check_near(255 * level_at(light, x, y, i), 255 * channels[i], 1.6, "a channel", line);
}

#endif
