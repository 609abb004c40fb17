/* bench_effects [NAME...]: what each effect adds to a frame, and for those named each pass. docs/benchmarks.md has the
 * method. */
#include "support/effects.h"

#include "base/clock.h"
#include "host/offscreen.h"
#include "support/passes.h"
#include "support/probes.h"

#include <stdio.h>

enum { LEAST_FRAMES = 3, MOST_FRAMES = 25 };

typedef struct Trial {
    const BrnEffect *effect; /* With its defaults, or */
    float radius;            /* a blur, or */
    int filters;             /* that many colour filters. */
} Trial;

static BrnImage card, shapes;

static void make_cards(BrnSketch *s) {
    card = brn_image_keep(s, test_card(s, true));
    shapes = brn_image_keep(s, test_card(s, false));
}

static BrnImage colour_filters(BrnSketch *s, int count) {
    BrnImage image = brn_fx_grade(s, card, .contrast = 1.2F);
    if (count == 1)
        return image;
    image = brn_fx_sepia(s, brn_fx_vibrance(s, brn_fx_levels(s, image, .gamma = 1.2F)), .amount = 0.3F);
    return brn_fx_vignette(s, image);
}

static BrnImage apply(BrnSketch *s, Trial trial) {
    if (!trial.effect)
        return trial.filters ? colour_filters(s, trial.filters) : brn_fx_blur(s, card, .radius = trial.radius);
    bool takes_shapes = brn_effect_has_state(trial.effect->kind) || !strcmp(trial.effect->name, "lighting");
    return call_with_defaults(s, trial.effect, takes_shapes ? shapes : card, shapes);
}

/* Only the effect's passes run: the image is remembered and not drawn. */
static double milliseconds(BrnOffscreen *offscreen, Trial trial) {
    double least = INFINITY, spent = 0;
    BrnError err;
    for (int frame = 0; frame < LEAST_FRAMES || (frame < MOST_FRAMES && spent < 0.5); frame++) {
        BrnSketch *s = NULL;
        bench_require(brn_offscreen_frame(offscreen, &s, &err), &err);
        double began = brn_clock_seconds();
        brn_remember(s, "result", apply(s, trial));
        bench_require(brn_offscreen_flush(offscreen, &err), &err);
        brn_device_poll(&offscreen->stage.device, true);
        least = fmin(least, brn_clock_seconds() - began);
        spent += frame ? brn_clock_seconds() - began : 0;
    }
    return 1e3 * least;
}

static void compare(BrnOffscreen *offscreen, const char *what, Trial small, Trial large) {
    double first = milliseconds(offscreen, small), second = milliseconds(offscreen, large);
    printf("%-36s %7.1f and %.1f: %.2f times\n", what, first, second, second / first);
}

int main(int argc, char **argv) {
    BrnOffscreen *offscreen = NULL;
    BrnSketch *s = NULL;
    BrnError err;
    bench_require(brn_offscreen_open(&(BrnSketchDesc){.setup = make_cards}, &offscreen, &err), &err);
    bench_require(brn_offscreen_frame(offscreen, &s, &err), &err);
    printf("Milliseconds at 1080x1080, on %s.\n\n", offscreen->stage.device.name);
    compare(offscreen, "A blur of radius 4, and of 64", (Trial){.radius = 4}, (Trial){.radius = 64});
    compare(offscreen, "One colour filter, and five", (Trial){.filters = 1}, (Trial){.filters = 5});
    const BrnEffect *effect = NULL;
    for (uint32_t i = 0; (effect = nth_effect(s, i)); i++) {
        bool wanted = argc == 1;
        for (int word = 1; word < argc; word++)
            wanted |= !strcmp(argv[word], effect->name);
        if (wanted)
            printf("%-24s %-11s %7.1f\n", effect->name, brn_effect_kinds[effect->kind],
                   milliseconds(offscreen, (Trial){.effect = effect}));
        if (wanted && argc > 1) {
            bench_require(brn_offscreen_frame(offscreen, &s, &err), &err);
            brn_remember(s, "result", apply(s, (Trial){.effect = effect}));
            bench_require(print_passes(offscreen, &err), &err);
        }
    }
    brn_offscreen_close(offscreen);
    return 0;
}
