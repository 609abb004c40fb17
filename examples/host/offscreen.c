/* Draws into memory from a program of its own, and measures pi from the light of a disc. */
#include <burin/sketch.h>

#include <stdio.h>

static BrnStatus measure_disc(BrnOffscreen *offscreen, double *light, BrnError *err) {
    BrnSketch *s = NULL;
    BrnStatus status = brn_offscreen_frame(offscreen, &s, err);
    if (status != BRN_OK)
        return status;
    brn_background(s, brn_gray(0));
    brn_no_stroke(s);
    brn_circle(s, s->width / 2, s->height / 2, 100 / s->pixel_scale);

    BrnPixels pixels;
    status = brn_offscreen_read(offscreen, BRN_PIXELS_LINEAR, &pixels, err);
    for (int i = 0; i < pixels.width * pixels.height; i++)
        *light += ((const float *)pixels.data)[4 * i];
    return status;
}

int main(void) {
    BrnOffscreen *offscreen = NULL;
    BrnError err;
    double light = 0;
    BrnStatus status = brn_offscreen_open(&(BrnSketchDesc){.width = 256, .height = 256}, &offscreen, &err);
    if (status == BRN_OK)
        status = measure_disc(offscreen, &light, &err);
    brn_offscreen_close(offscreen);
    if (status != BRN_OK)
        return fprintf(stderr, "%s\n", err.message), 1;
    printf("pi is about %.4f\n", light / (100 * 100));
    return fabs(light / (100 * 100) - BRN_PI) > 0.01;
}
