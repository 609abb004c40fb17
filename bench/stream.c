/* bench_stream [--mib BUDGET] [PACKAGE...]: the first frame, and a flight through each package. docs/benchmarks.md has
 * the method. */
#include "base/clock.h"
#include "base/file.h"
#include "base/sort.h"
#include "base/vector.h"
#include "support/models.h"
#include "support/probes.h"
#include "support/thread_time.h"

#include <burin/stream.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLIGHT_FRAMES = 240 };

static size_t budget_bytes;

static BrnStreamFrame update(BrnStream *stream, const BrnStreamView *view) {
    BrnStreamFrame frame;
    BrnError err;
    bench_require(brn_stream_update(stream, view, &frame, &err), &err);
    return frame;
}

/* From one diagonal outside the box, along that diagonal, through its middle and out of the far corner. */
static BrnStreamView view_at(const BrnStreamFrame *model, double share) {
    BrnStreamView view = {.width = 1920, .height = 1080};
    for (int axis = 0; axis < 3; axis++) {
        double size = model->high[axis] - model->low[axis];
        view.eye[axis] = model->high[axis] + size * (1 - 2 * share);
        view.target[axis] = view.eye[axis] - size;
    }
    return view;
}

static void measure(const char *name, const char *path) {
    BrnStream *stream = NULL;
    BrnError err;
    double start = brn_clock_seconds();
    bench_require(brn_stream_open(&(BrnStreamDesc){.location = path, .budget_bytes = budget_bytes}, &stream, &err),
                  &err);
    BrnStreamFrame first = {0};
    for (; !first.whole; brn_stream_wait(stream, 1))
        first = update(stream, NULL);
    double first_ms = 1e3 * (brn_clock_seconds() - start), times[FLIGHT_FRAMES], errors[FLIGHT_FRAMES],
           picks[FLIGHT_FRAMES], triangles = 0, resident = 0;
    for (int i = 0; i < FLIGHT_FRAMES; i++) {
        BrnStreamView view = view_at(&first, (double)i / FLIGHT_FRAMES);
        double before = thread_ms();
        BrnStreamFrame frame = update(stream, &view);
        times[i] = thread_ms() - before;
        for (; !frame.settled; frame = update(stream, &view)) {
            resident = brn_max(resident, (double)frame.resident_bytes);
            brn_stream_wait(stream, 1);
        }
        resident = brn_max(resident, (double)frame.resident_bytes);
        triangles = brn_max(triangles, (double)frame.triangles);
        errors[i] = frame.error_px;
        BrnRay ray;
        for (int axis = 0; axis < 3; axis++)
            ray.origin[axis] = view.eye[axis], ray.direction[axis] = view.target[axis] - view.eye[axis];
        before = thread_ms();
        brn_stream_pick(stream, 0, &ray);
        picks[i] = thread_ms() - before;
    }
    brn_sort_doubles(times, FLIGHT_FRAMES);
    brn_sort_doubles(picks, FLIGHT_FRAMES);
    brn_sort_doubles(errors, FLIGHT_FRAMES);
    printf("%-28s | %6.0f %8d %6.1f | %7.2f %6.2f | %8.1f %9.0f | %7.2f %7.2f | %8.2f\n", name,
           (double)first.fetched_bytes / 1024, (int)first.requests, first_ms, times[FLIGHT_FRAMES / 2],
           times[FLIGHT_FRAMES - 1], resident / (1 << 20), triangles, errors[FLIGHT_FRAMES / 2],
           errors[FLIGHT_FRAMES - 1], picks[FLIGHT_FRAMES - 1]);
    brn_stream_close(stream);
}

/* Copies of the scan on a square of ground. */
static void measure_field(const char *name, uint32_t triangles, uint32_t side) {
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/burin-bench-%d.glb", folder ? folder : "/tmp", (int)getpid());
    BrnSurface scan = bench_scan(triangles);
    BrnInstance *instances = calloc((size_t)side * side, sizeof *instances);
    bench_require_memory(instances);
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            instances[row * side + column] =
                (BrnInstance){.matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1, 4.0 * column, 0, 4.0 * row}};
    BrnModel *model = NULL;
    BrnError err;
    bench_require(brn_model_create(
                      &(BrnModelDesc){
                          .meshes = &scan.mesh, .mesh_count = 1, .instances = instances, .instance_count = side * side},
                      &model, &err),
                  &err);
    bench_require(brn_build_to_file(model, path, NULL, NULL, &err), &err);
    brn_model_close(model);
    brn_surface_free(&scan);
    free(instances);
    measure(name, path);
    unlink(path);
}

int main(int argc, char **argv) {
    if (argc > 2 && !strcmp(argv[1], "--mib")) {
        budget_bytes = (size_t)strtoul(argv[2], NULL, 10) << 20;
        argc -= 2, argv += 2;
    }
    printf("%-28s | %-22s | %-14s | %-18s | %-15s | %s\n", "", "First whole cut", "Update, ms", "Most", "Error, pixels",
           "Pick, ms");
    printf("%-28s | %6s %8s %6s | %7s %6s | %8s %9s | %7s %7s | %8s\n", "", "KiB", "requests", "ms", "median", "worst",
           "MiB", "triangles", "median", "worst", "worst");
    for (int i = 1; i < argc; i++)
        measure(brn_path_name(argv[i]), argv[i]);
    if (argc == 1) {
        measure_field("1 x 1 million", 1000000, 1);
        measure_field("1,024 x 1 million", 1000000, 32);
        measure_field("10,000 x 100,000", 100000, 100);
    }
    return 0;
}
