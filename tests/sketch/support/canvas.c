#include "sketch/support/canvas.h"

#include "draw/canvas.h"

#include <stdio.h>

static BrnOffscreen *offscreen;
static BrnPen first_pen;
static char reports[8192];

static void setup(BrnSketch *s) {
    brn_size(s, SIDE, SIDE);
    brn_no_stroke(s);
    first_pen = brn_canvas(s)->pen;
}

static void keep_report(void *context, const char *message) {
    (void)context;
    size_t used = strlen(reports);
    (void)snprintf(reports + used, sizeof reports - used, "%s\n", message);
}

const char *take_reports(void) {
    static char taken[sizeof reports];
    memcpy(taken, reports, sizeof reports);
    *reports = '\0';
    return taken;
}

int expect_no_reports(void **state) {
    (void)state;
    const char *left = take_reports();
    if (*left)
        print_error("%s", left);
    return *left != '\0';
}

BrnOffscreen *shared_offscreen(void) {
    BrnError err;
    if (!offscreen &&
        brn_offscreen_open(&(BrnSketchDesc){.setup = setup, .report = keep_report, .assets = test_folder()}, &offscreen,
                           &err))
        fail_msg("%s", err.message);
    return offscreen;
}

int close_canvas(void **state) {
    (void)state;
    brn_offscreen_close(offscreen);
    return 0;
}

BrnSketch *next_frame(void) {
    BrnSketch *s = NULL;
    assert_int_equal(brn_offscreen_frame(shared_offscreen(), &s, NULL), BRN_OK);
    return s;
}

BrnSketch *fresh(BrnColor background) {
    BrnSketch *s = next_frame();
    brn_canvas(s)->pen = first_pen;
    brn_tone_map(s, BRN_TONE_CLIP, 1);
    brn_clear(s);
    brn_background(s, background);
    return s;
}

static const void *read_pixels(BrnPixelFormat format) {
    BrnPixels pixels;
    BrnError err;
    if (brn_offscreen_read(offscreen, format, &pixels, &err))
        fail_msg("%s", err.message);
    return pixels.data;
}

const Light *read_light(void) { return read_pixels(BRN_PIXELS_LINEAR); }
const Levels *read_levels(void) { return read_pixels(BRN_PIXELS_SRGB8); }

double total_light(void) {
    const Light *light = read_light();
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += light->at[y][x][0];
    return sum;
}

Span light_within(const Light *light, int left, int top, int right, int bottom) {
    Span span = {INFINITY, -INFINITY};
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            span = (Span){fminf(span.least, light->at[y][x][0]), fmaxf(span.most, light->at[y][x][0])};
    return span;
}

float largest_difference(const Light *a, const Light *b) {
    float most = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            for (int k = 0; k < 4; k++)
                most = fmaxf(most, fabsf(a->at[y][x][k] - b->at[y][x][k]));
    return most;
}

void check_near(double value, double wanted, double tolerance, const char *what, int line) {
    if (!(fabs(value - wanted) <= tolerance))
        fail_msg("line %d: %s is %g, not within %g of %g", line, what, value, tolerance, wanted);
}
