/* bench_draw [FOLDER]: 2D drawing beside Cairo and Skia. docs/benchmarks.md has the method. With a folder, it saves
 * what each library drew there. */
#include "draw/scenes.h"

#include "base/clock.h"
#include "host/bundled.h"
#include "host/offscreen.h"
#include "support/probes.h"

#include <stdio.h>

enum { OWN_FRAMES = 15 };

static void draw(BrnSketch *s, const Scene *scene, int frame) {
    brn_no_stroke(s);
    brn_stroke_width(s, scene->size);
    brn_stroke_join(s, BRN_JOIN_ROUND);
    brn_text_size(s, scene->size);
    const BrnVec2 *points = scene->points;
    for (int i = 0; i < scene->count; i++, points += scene->points_each) {
        char line[LINE_BYTES];
        (scene->kind == STROKES ? brn_stroke : brn_fill)(s, scene->colors[i]);
        if (scene->kind == CIRCLES) {
            brn_circle(s, points[0].x, points[0].y, points[1].x);
        } else if (scene->kind < TEXT) {
            (scene->kind == STROKES ? brn_polyline : brn_polygon)(s, points, scene->points_each);
        } else {
            scene_line(scene, i, frame, line);
            brn_text(s, line, points->x, points->y);
        }
    }
}

typedef struct OwnTimes {
    Times cpu;
    double finished; /* Wall time until the device has drawn it. */
} OwnTimes;

static OwnTimes own_times(BrnOffscreen *offscreen, const Scene *scene, bool retained) {
    OwnTimes least = {{INFINITY, INFINITY}, INFINITY};
    BrnBatch batch = {0};
    BrnError err;
    for (int frame = 0; frame < OWN_FRAMES; frame++) {
        BrnSketch *s = NULL;
        bench_require(brn_offscreen_frame(offscreen, &s, &err), &err);
        if (retained && !frame) {
            brn_begin_batch(s);
            draw(s, scene, 0);
            batch = brn_end_batch(s);
        }
        double began = brn_clock_seconds(), start = thread_ms();
        brn_background(s, brn_gray(0));
        if (retained)
            brn_batch(s, batch);
        else
            draw(s, scene, frame);
        double recorded = thread_ms();
        bench_require(brn_offscreen_flush(offscreen, &err), &err);
        least.cpu = (Times){fmin(least.cpu.record, recorded - start), fmin(least.cpu.frame, thread_ms() - start)};
        brn_device_poll(&offscreen->stage.device, true);
        least.finished = fmin(least.finished, 1e3 * (brn_clock_seconds() - began));
    }
    return least;
}

static void draw_alone(BrnSketch *s) {
    brn_background(s, brn_gray(0));
    draw(s, s->user, 0);
}

static const char *picture_path(const char *folder, SceneKind kind, const char *library) {
    static char path[PATH_MAX];
    return folder && snprintf(path, sizeof path, "%s/%d-%s.png", folder, kind, library) < PATH_MAX ? path : NULL;
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : NULL;
    char font[PATH_MAX];
    BrnOffscreen *offscreen = NULL;
    BrnError err = {.message = "the bundled font is missing"};
    bench_require(brn_bundled_path("fonts/DejaVuSans.ttf", font) ? BRN_OK : BRN_IO, &err);
    bench_require(brn_offscreen_open(&(BrnSketchDesc){0}, &offscreen, &err), &err);
    printf("Milliseconds at 1080x1080. Burin draws on %s.\n\n%-26s | %-23s | %-30s | %s\n",
           offscreen->stage.device.name, "", "Recording", "A frame's CPU time", "Until drawn");
    printf("%-26s | %7s %7s %7s | %7s %7s %7s %6s | %7s\n", "", "Burin", "Cairo", "Skia", "Burin", "Cairo", "Skia",
           "Ratio", "Burin");
    for (SceneKind kind = 0; kind < SCENE_KINDS; kind++) {
        Scene scene = scene_make(kind);
        OwnTimes own = own_times(offscreen, &scene, false);
        Times cairo = cairo_times(&scene, font, picture_path(folder, kind, "cairo"));
        Times skia = skia_times(&scene, font, picture_path(folder, kind, "skia"));
        printf("%-26s | %7.3f %7.2f %7.2f | %7.2f %7.2f %7.2f %6.2f | %7.1f\n", scene.name, own.cpu.record,
               cairo.record, skia.record, own.cpu.frame, cairo.frame, skia.frame,
               own.cpu.frame / fmin(cairo.frame, skia.frame), own.finished);
        if (kind == CIRCLES) {
            own = own_times(offscreen, &scene, true);
            printf("%-26s | %7.4f %15s | %7.2f %22s | %7.1f\n", "  the same, as a batch", own.cpu.record, "",
                   own.cpu.frame, "", own.finished);
        }
        if (folder)
            bench_require(brn_export(&(BrnSketchDesc){.draw = draw_alone, .user = &scene}, 0,
                                     picture_path(folder, kind, "burin"), NULL, &err),
                          &err);
        scene_free(&scene);
    }
    brn_offscreen_close(offscreen);
    return 0;
}
