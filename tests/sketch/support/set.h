/* A bare set for 3D, and ways to compare its pictures. */
#ifndef BRN_TEST_SKETCH_SET_H
#define BRN_TEST_SKETCH_SET_H

#include "sketch/support/images.h"

#include "draw/canvas.h"

static inline BrnColor linear(float light) { return brn_linear_rgb(light, light, light); }

/* Looks down -z, with 50 pixels to a unit, at matt white in the dark. */
static inline BrnSketch *bare_set(BrnColor background) {
    BrnSketch *s = fresh(background);
    BrnCanvas *canvas = brn_canvas(s);
    brn_default_light(s);
    canvas->space.lighting.setting = (BrnSetting){0};
    canvas->platform.patient = true;
    *brn_space_pen(canvas) = (BrnSpacePen){.transform = BRN_MATRIX_IDENTITY};
    brn_camera(s, (BrnCamera){.eye = {0, 0, 10}, .ortho_height = 4});
    brn_material(s, 0, 1);
    brn_ambient(s, BLACK);
    return s;
}

/* The same, as a window draws it. */
static inline BrnSketch *live_set(BrnColor background) {
    BrnSketch *s = bare_set(background);
    brn_canvas(s)->platform.patient = false;
    return s;
}

/* 10 away, with 50 pixels to a unit at the origin. */
static inline BrnCamera perspective(void) { return (BrnCamera){.eye = {0, 0, 10}, .field_of_view = 2 * atan(0.2)}; }

/* It faces +z. */
static inline void card(BrnSketch *s, BrnDVec3 middle, float width, float height) {
    brn_push(s);
    brn_translate3(s, middle.x, middle.y, middle.z);
    brn_rotate3(s, brn_xyz(1, 0, 0), M_PI / 2);
    brn_plane(s, width, height);
    brn_pop(s);
}

static inline void wall(BrnSketch *s) { card(s, brn_xyz(0, 0, 0), 6, 6); }

static inline void ball(BrnSketch *s, BrnDVec3 middle, float radius) {
    brn_push(s);
    brn_translate3(s, middle.x, middle.y, middle.z);
    brn_sphere(s, radius);
    brn_pop(s);
}

static inline double x_of(int column) { return (column + 0.5) / 50 - 2; }
static inline double y_of(int row) { return 2 - (row + 0.5) / 50; }
static inline const float *light_at(const Light *light, double x, double y) {
    return light->at[(int)(100 - 50 * y)][(int)(100 + 50 * x)];
}
static inline float red_at(double x, double y) { return light_at(read_light(), x, y)[0]; }
static inline double level_of(double light) { return 255 * brn_srgb_encode((float)fmin(fmax(light, 0), 1)); }

/* Of the colour channels, in levels of 255. */
static inline double mean_difference(const Light *a, const Light *b) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE * 3; i++)
        sum += fabs(level_of(a->at[i / 3 / SIDE][i / 3 % SIDE][i % 3]) -
                    level_of(b->at[i / 3 / SIDE][i / 3 % SIDE][i % 3]));
    return sum / (SIDE * SIDE * 3);
}

/* Of red, in pixels. */
static inline BrnVec2 centroid_of(const Light *light) {
    double x = 0, y = 0, total = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double red = light->at[row][column][0];
            x += red * (column + 0.5), y += red * (row + 0.5), total += red;
        }
    return (BrnVec2){(float)(x / total), (float)(y / total)};
}

static inline void add_share(Light *sum, const Light *light, float share) {
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        sum->at[i / 4 / SIDE][i / 4 % SIDE][i % 4] += share * light->at[i / 4 / SIDE][i / 4 % SIDE][i % 4];
}

static inline BrnImage one_color(BrnSketch *s, uint8_t r, uint8_t g, uint8_t b) {
    return brn_image_create(s, 1, 1, (uint8_t[]){r, g, b, 255});
}

#define assert_reported(words) assert_non_null(strstr(take_reports(), words))
/* Prints a figure that the manual gives. */
#define assert_at_most(value, most) check_at_most(value, most, #value, __LINE__)
static inline void check_at_most(double value, double most, const char *what, int line) {
    print_message("%s: %.4g\n", what, value);
    check_near(value, 0, most, what, line);
}

#endif
