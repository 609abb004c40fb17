/* How Burin's costs grow, and what it reads and writes a second: bench_scale [--large]. docs/benchmarks.md explains the
 * figures. */
#include "support/models.h"
#include "support/probes.h"

#include "base/clock.h"
#include "base/isa.h"
#include "compile/handles.h"

#include <malloc.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROUNDS = 3, TRIANGLES = 1000000, LARGE_TRIANGLES = 15000000, TINY_MESHES = 20000 };

typedef struct Path {
    char text[4096];
} Path;

static Path folder;

static Path path_of(const char *name) {
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%.4000s/%s", folder.text, name);
    return path;
}

static void require_system(bool succeeded, const char *what) {
    if (!succeeded) {
        perror(what);
        exit(1);
    }
}

/* The command pays for its first touch of each page, so a timed call here must not reuse the last one's. */
static void forget_memory(void) { (void)malloc_trim(0); }

static void save(const BrnMeshData *mesh, const char *path) {
    BrnError err;
    BrnModel *model = bench_model(mesh);
    bench_require(brn_model_save(model, path, &err), &err);
    brn_model_close(model);
}

/* Builds from file to file, as the command does. Each phase has its best time of the rounds. */
static BrnBuildReport build_file(const char *input, BrnBuildOptions options, int rounds) {
    Path output = path_of("package.glb");
    BrnBuildReport best = {.seconds = {INFINITY, INFINITY, INFINITY}};
    for (int round = 0; round < rounds; round++) {
        BrnError err;
        BrnBuildReport report;
        forget_memory();
        bench_require(brn_build_file(input, output.text, &options, &report, &err), &err);
        unlink(output.text);
        best = (BrnBuildReport){report.package,
                                {fmin(best.seconds.read, report.seconds.read),
                                 fmin(best.seconds.hierarchy, report.seconds.hierarchy),
                                 fmin(best.seconds.write, report.seconds.write)}};
    }
    return best;
}

typedef struct Cost {
    double read, hierarchy, write; /* Microseconds a triangle. */
} Cost;

/* `reference` is NULL for the first row. */
static Cost print_build(const char *label, const char *input, int threads, int rounds, const Cost *reference) {
    BrnBuildReport report = build_file(input, (BrnBuildOptions){.threads = threads}, rounds);
    double scale = 1e6 / (double)report.package.source_triangles;
    Cost cost = {scale * report.seconds.read, scale * report.seconds.hierarchy, scale * report.seconds.write};
    reference = reference ? reference : &cost;
    printf("%-20s %7d %-8s %9llu | %6.3f %9.3f %6.3f | %9.2f %6.2f\n", label, threads, brn_isa_name(brn_isa()),
           (unsigned long long)report.package.source_triangles, cost.read, cost.hierarchy, cost.write,
           cost.hierarchy / reference->hierarchy,
           (cost.read + cost.hierarchy + cost.write) / (reference->read + reference->hierarchy + reference->write));
    return cost;
}

static void print_builds(const char *scan, bool large) {
    printf("%-47s | %-23s | %s\n", "", "microseconds a triangle", "over the first row");
    printf("%-20s %7s %-8s %9s | %6s %9s %6s | %9s %6s\n", "build", "threads", "kernels", "triangles", "read",
           "hierarchy", "write", "hierarchy", "whole");
    Cost first = print_build("scan", scan, 1, ROUNDS, NULL);
    Cost shared = print_build("scan", scan, omp_get_max_threads(), ROUNDS, &first);
    BrnIsa widest = brn_isa();
    for (int isa = (int)widest - 1; isa >= 0; isa--) {
        setenv("BURIN_ISA", brn_isa_name((BrnIsa)isa), 1);
        print_build("scan", scan, 1, ROUNDS, &first);
    }
    setenv("BURIN_ISA", brn_isa_name(widest), 1);

    Path other = path_of("other.glb");
    for (int hard = 0; hard < 2; hard++) {
        bench_write_tiny_meshes(TINY_MESHES, hard, other.text);
        print_build(hard ? "20,000 hard meshes" : "20,000 smooth meshes", other.text, 1, ROUNDS, &first);
    }
    if (large) {
        BrnSurface surface = bench_scan(LARGE_TRIANGLES);
        save(&surface.mesh, other.text);
        brn_surface_free(&surface);
        print_build("large scan", other.text, 1, 1, &first);
    }
    unlink(other.text);
    printf("%d threads make the hierarchy %.2f times as fast as one\n", omp_get_max_threads(),
           first.hierarchy / shared.hierarchy);
}

/* Triangles a second over every page of a package with one mesh, digests included. */
static double decode_rate(BrnPackage *package) {
    BrnError err;
    BrnReader *reader = &package->reader;
    bench_require(brn_reader_fetch_all(reader, &err), &err);
    const BrnHierarchyRecord *hierarchy = &reader->directory.meshes[0];
    void *memory = malloc(brn_reader_page_bytes());
    bench_require_memory(memory);
    double best = 0;
    for (int round = 0; round < 3 * ROUNDS; round++) {
        double start = brn_clock_seconds(), triangles = 0;
        for (uint32_t g = 0; g < hierarchy->group_count; g++) {
            BrnPage page;
            bench_require(brn_reader_page(reader, hierarchy, hierarchy->first_group + g, memory, &page, &err), &err);
            triangles += page.mesh.triangle_count;
        }
        best = fmax(best, triangles / (brn_clock_seconds() - start));
    }
    free(memory);
    return best;
}

static void print_package(const char *name, const char *label, const char *input, BrnDistance precision) {
    Path output = path_of("package.glb");
    BrnError err;
    BrnBuildReport report;
    BrnPackage *package = NULL;
    bench_require(brn_build_file(input, output.text, &(BrnBuildOptions){.precision = precision}, &report, &err), &err);
    bench_require(brn_package_open(output.text, NULL, &package, &err), &err);
    printf("%-10s %-24s %16.2f %28.1f\n", name, label,
           (double)report.package.bytes / (double)report.package.source_triangles, decode_rate(package) / 1e6);
    brn_package_close(package);
    unlink(output.text);
}

static void print_packages(const char *name, const BrnMeshData *mesh) {
    Path input = path_of("model.glb");
    save(mesh, input.text);
    print_package(name, "exact", input.text, (BrnDistance){0});
    print_package(name, "1/65536 of the diagonal", input.text, (BrnDistance){1.0 / 65536, BRN_DIAGONALS});
    unlink(input.text);
}

/* Times the call that a build reports as its reading. The file is in the system's cache. */
static void print_read_rate(const BrnMeshData *mesh, const char *name) {
    Path path = path_of(name);
    save(mesh, path.text);
    struct stat file;
    require_system(stat(path.text, &file) == 0, path.text);
    double megabytes = (double)file.st_size / 1e6;
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        BrnError err;
        BrnModel *model = NULL;
        forget_memory();
        double start = brn_clock_seconds();
        bench_require(brn_model_open(path.text, NULL, &model, &err), &err);
        best = fmin(best, brn_clock_seconds() - start);
        brn_model_close(model);
    }
    printf("%-10s %6.1f %6.0f\n", name, megabytes, megabytes / best);
    unlink(path.text);
}

int main(int argc, char **argv) {
    bool large = argc == 2 && !strcmp(argv[1], "--large");
    if (argc > 1 && !large) {
        (void)fputs("Usage: bench_scale [--large]\n", stderr);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder.text, sizeof folder.text, "%s/burin-bench-XXXXXX", temporary ? temporary : P_tmpdir);
    require_system(mkdtemp(folder.text), folder.text);

    BrnSurface surface = bench_scan(TRIANGLES);
    Path scan = path_of("scan.glb");
    save(&surface.mesh, scan.text);
    print_builds(scan.text, large);

    unlink(scan.text);

    printf("\n%-10s %-24s %16s %28s\n", "package", "positions", "bytes a triangle", "million decoded a second");
    print_packages("scan", &surface.mesh);
    BrnSurface designed[] = {bench_machined(), bench_assembly()};
    for (int i = 0; i < 2; i++) {
        print_packages(i ? "assembly" : "machined", &designed[i].mesh);
        brn_surface_free(&designed[i]);
    }

    static const char *const names[] = {"scan.ply", "scan.stl", "scan.glb", "scan.obj"};
    printf("\n%-10s %6s %6s\n", "reading", "MB", "MB/s");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        print_read_rate(&surface.mesh, names[i]);
    brn_surface_free(&surface);
    return rmdir(folder.text) != 0;
}
