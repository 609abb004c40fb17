/* bench_solids [PACKAGE...]: what a 3D frame costs the sketch's thread, and how many draw calls it takes. Boxes and
 * spheres first, and then an orbit about each package. docs/benchmarks.md has the method. */
#include "base/clock.h"
#include "host/offscreen.h"
#include "support/probes.h"
#include "support/thread_time.h"

#include <burin/sketch.h>

#include <stdio.h>

enum { FRAMES = 7 };

typedef struct Subject {
    const char *name;
    int count; /* Of primitives. 0: the name is a package's. */
    bool round;
} Subject;

static void draw(BrnSketch *s, Subject subject, int frame) {
    BrnOrbit orbit = {.pose = {.distance = 1, .yaw = 0.6 + 0.01 * frame, .pitch = 0.45}};
    int side = (int)ceil(cbrt(subject.count));
    BrnStreamFrame box = {.high = {side, side, side}};
    BrnModelId model = {0};
    if (!subject.count) {
        model = brn_model_load(s, subject.name);
        box = brn_model_state(s, model).frame;
    }
    brn_orbit_fit(s, &orbit, brn_xyz(box.low[0], box.low[1], box.low[2]),
                  brn_xyz(box.high[0], box.high[1], box.high[2]));
    brn_orbit_jump(&orbit);
    brn_background(s, brn_gray(0));
    brn_camera(s, brn_orbit_camera(&orbit));
    if (!subject.count)
        brn_model(s, model);
    for (int i = 0; i < subject.count; i++) {
        int row = i / side % side, layer = i / side / side;
        brn_push(s);
        brn_translate3(s, i % side, layer, row);
        brn_fill(s, brn_rgb((float)row / (float)side, 0.5F, (float)layer / (float)side));
        subject.round ? brn_sphere(s, 0.5F) : brn_box(s, 0.95F, 0.95F, 0.95F);
        brn_pop(s);
    }
}

static void measure(Subject subject) {
    BrnOffscreen *offscreen = NULL;
    BrnSketch *s = NULL;
    BrnError err;
    bench_require(brn_offscreen_open(&(BrnSketchDesc){0}, &offscreen, &err), &err);
    double record = INFINITY, submit = INFINITY, finished = INFINITY;
    uint32_t calls = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        bench_require(brn_offscreen_frame(offscreen, &s, &err), &err);
        double began = brn_clock_seconds(), start = thread_ms();
        draw(s, subject, frame);
        record = fmin(record, thread_ms() - start);
        bench_require(brn_offscreen_flush(offscreen, &err), &err);
        submit = fmin(submit, thread_ms() - start);
        brn_device_poll(&offscreen->stage.device, true);
        finished = fmin(finished, 1e3 * (brn_clock_seconds() - began));
        const BrnShots *shots = &offscreen->stage.renderer.shots;
        calls = 0;
        for (uint32_t i = 0; i < shots->batches.count; i++)
            calls += shots->batches.items[i].calls.count;
    }
    printf("%-32.32s %9.2f %9.2f %9.0f %11llu %6u\n", subject.name, record, submit, finished,
           (unsigned long long)brn_drawn_triangles(s), calls);
    (void)fflush(stdout);
    brn_offscreen_close(offscreen);
}

int main(int argc, char **argv) {
    printf("%-32s %9s %9s %9s %11s %6s\n", "ms at 1080x1080", "record", "submit", "finished", "triangles", "calls");
    const Subject primitives[] = {
        {"10,000 boxes", 10000, false}, {"100,000 boxes", 100000, false}, {"10,000 spheres", 10000, true}};
    for (int i = 0; i < 3 && argc == 1; i++)
        measure(primitives[i]);
    for (int i = 1; i < argc; i++)
        measure((Subject){.name = argv[i]});
    return 0;
}
