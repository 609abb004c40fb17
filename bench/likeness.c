/* bench_likeness [--size N] [--pixels P] [--keep DIR] FILE...: at three distances, how each model's picture differs
 * from that of its finest level. With --keep, the pictures go to DIR. */
#include "sketch/support/likeness.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int side = 800;
static double pixels;
static const char *folder;

static void setup(BrnSketch *s) { brn_size(s, (float)side, (float)side); }

static BrnStatus measure(BrnOffscreen *offscreen, const char *path, BrnError *err) {
    BrnSketch *s = NULL;
    BrnStatus status = brn_offscreen_frame(offscreen, &s, err);
    BrnModelId model = brn_model_stream(s, &(BrnStreamDesc){.location = path, .budget_bytes = SIZE_MAX / 2});
    for (int i = 0; i < LIKENESS_DISTANCES && status == BRN_OK; i++) {
        char keep[4000];
        (void)snprintf(keep, sizeof keep, "%s/%s.%d", folder ? folder : "", brn_path_name(path), i);
        Likeness found;
        status = measure_likeness(offscreen, model, likeness_distances[i], pixels, folder ? keep : NULL, &found, err);
        if (status == BRN_OK)
            printf("%-28.28s %8.1f %9llu %9llu %6.2f %6.2f %7u %8.2f%% %5.2f %3u of %u\n", brn_path_name(path),
                   likeness_distances[i], (unsigned long long)found.triangles,
                   (unsigned long long)found.finest_triangles, found.bound_px, found.moved_px, found.drawn_pixels,
                   100 * found.within_8, found.mean, found.wrong_picks, found.picks);
        (void)fflush(stdout);
    }
    brn_model_free(s, model);
    return status;
}

int main(int argc, char **argv) {
    int first = 1;
    for (; first + 1 < argc && argv[first][0] == '-'; first += 2) {
        side = !strcmp(argv[first], "--size") ? (int)strtol(argv[first + 1], NULL, 10) : side;
        pixels = !strcmp(argv[first], "--pixels") ? strtod(argv[first + 1], NULL) : pixels;
        folder = !strcmp(argv[first], "--keep") ? argv[first + 1] : folder;
    }
    BrnError err = {.message = "usage: bench_likeness [--size N] [--pixels P] [--keep DIR] FILE..."};
    BrnOffscreen *offscreen = NULL;
    BrnStatus status =
        first < argc ? brn_offscreen_open(&(BrnSketchDesc){.setup = setup}, &offscreen, &err) : BRN_BAD_ARGUMENT;
    if (status == BRN_OK)
        printf("%-28s %8s %9s %9s %6s %6s %7s %9s %5s %s\n", "model", "distance", "triangles", "finest", "bound",
               "moved", "pixels", "within 8", "mean", "wrong picks");
    for (int i = first; i < argc && status == BRN_OK; i++)
        status = measure(offscreen, argv[i], &err);
    brn_offscreen_close(offscreen);
    if (status != BRN_OK)
        (void)fprintf(stderr, "%s\n", err.message);
    return status != BRN_OK;
}
