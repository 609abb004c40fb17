/* One offscreen canvas for a test program, and measurements of what is on it. */
#ifndef BRN_TEST_SKETCH_CANVAS_H
#define BRN_TEST_SKETCH_CANVAS_H

#include "support/folder.h"
#include "support/test.h"

#include <burin/sketch.h>

#include <string.h>

enum { SIDE = 200 };

/* A new frame on that background, with a white fill, no stroke, and every other setting as at the start. */
BrnSketch *fresh(BrnColor background);
BrnSketch *next_frame(void);
BrnOffscreen *shared_offscreen(void);

typedef struct Light {
    float at[SIDE][SIDE][4];
} Light;

typedef struct Levels {
    uint8_t at[SIDE][SIDE][4];
} Levels;

/* These end the frame. The result lasts until the next of any. */
const Light *read_light(void);
const Levels *read_levels(void);
double total_light(void); /* Of the red channel. */

typedef struct Span {
    float least, most;
} Span;

/* Of the red channel over a rectangle of pixels. */
Span light_within(const Light *light, int left, int top, int right, int bottom);
/* The largest difference in any channel. */
float largest_difference(const Light *a, const Light *b);

/* What has been reported since this was last called, a line each. */
const char *take_reports(void);

#define assert_near(value, wanted, tolerance) check_near(value, wanted, tolerance, #value, __LINE__)
void check_near(double value, double wanted, double tolerance, const char *what, int line);

#define BLACK brn_gray(0)
#define WHITE brn_gray(1)
#define RUN_TESTS(...)                                                                                                 \
    int main(void) {                                                                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        return cmocka_run_group_tests(tests, NULL, close_canvas);                                                      \
    }
#define TEST(name) cmocka_unit_test_teardown(name, expect_no_reports)
int close_canvas(void **state);
int expect_no_reports(void **state);

#endif
