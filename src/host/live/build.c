#include "host/live/build.h"

#include "base/file.h"
#include "base/process.h"
#include "base/status.h"
#include "base/text.h"
#include "host/bundled.h"
#include "host/live/units.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 8 };

typedef struct Build {
    BrnBuilder *builder;
    BrnBuildKind kind;
    char folder[PATH_MAX];
    char compiler[PATH_MAX];
    bool is_chosen; /* By the user, so no other stands in. */
    int messages;
    BrnError *err;
} Build;

typedef struct Path {
    char text[PATH_MAX + 32];
} Path;

static Path path_of(const Build *build, uint32_t unit, const char *ending) {
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%u%s", build->folder, unit, ending);
    return path;
}

static void choose_compiler(Build *build) {
    bool web = build->kind == BRN_BUILD_WEB;
    const char *chosen = getenv(web ? "ZIG" : "CC");
#ifdef __SANITIZE_ADDRESS__
    chosen = web ? chosen : BRN_BUILD_COMPILER; /* A sanitized library needs its own compiler. */
#endif
    build->is_chosen = chosen && *chosen;
    char link[PATH_MAX];
    if (build->is_chosen || !web || !brn_bundled_path("zig", link) || !realpath(link, build->compiler))
        brn_copy_text(build->compiler, sizeof build->compiler, build->is_chosen ? chosen : web ? "zig" : "cc");
    if (!getenv("PATH")) /* It finds its own assembler and linker there. */
        setenv("PATH", "/usr/local/bin:/usr/bin:/bin", 0);
    if (web && brn_bundled_path("zig-cache", link)) {
        setenv("ZIG_GLOBAL_CACHE_DIR", link, 0);
        setenv("ZIG_LOCAL_CACHE_DIR", link, 0);
    }
}

static BrnArguments first_arguments(const Build *build) {
    BrnArguments arguments = {0};
    brn_argument(&arguments, "%s", build->compiler);
    brn_arguments_split(&arguments, build->kind == BRN_BUILD_WEB     ? "cc -target wasm32-wasi -O2 -g0"
                                    : build->kind == BRN_BUILD_PLAIN ? "-O0 -g -fPIC -pipe"
                                                                     : "-O2 -g -fPIC -pipe");
#ifdef __SANITIZE_ADDRESS__
    brn_arguments_split(&arguments, build->kind == BRN_BUILD_WEB ? "" : "-fsanitize=address,undefined");
#endif
    return arguments;
}

/* Takes the arguments. */
static BrnStatus start(Build *build, BrnArguments arguments, pid_t *process) {
    BrnPlumbing plumbing = {.messages = build->messages, .detached = true};
    int failure = brn_process_start(&arguments, plumbing, process);
    if (failure == ENOENT && !build->is_chosen && build->kind != BRN_BUILD_WEB) {
        char *own = arguments.items[0];
        arguments.items[0] = BRN_BUILD_COMPILER;
        failure = brn_process_start(&arguments, plumbing, process);
        arguments.items[0] = own;
    }
    brn_arguments_free(&arguments);
    if (!failure)
        return BRN_OK;
    *process = 0;
    return build->kind == BRN_BUILD_WEB
               ? brn_fail(build->err, BRN_IO,
                          "a live page is compiled with \"%s\", which cannot be run (%s); install zig 0.15, "
                          "as conda-forge has it, or set ZIG to it, or export with --recorded",
                          build->compiler, strerror(failure))
               : brn_fail(build->err, BRN_IO,
                          "the C compiler \"%s\" cannot be run (%s); install gcc or clang, or set CC to one program",
                          build->compiler, strerror(failure));
}

static bool succeeds(const Build *build, pid_t process) {
    while (build->builder->gives_way) {
        int ending = 0;
        if (waitpid(process, &ending, WNOHANG))
            return !ending;
        if (brn_builder_change(build->builder)) {
            kill(-process, SIGTERM);
            break;
        }
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return brn_process_succeeds(process);
}

static BrnStatus start_unit(Build *build, uint32_t index, pid_t *process) {
    const BrnSources *sources = &build->builder->sources;
    const char *path = build->builder->units.items[index].path;
    BrnArguments arguments = first_arguments(build);
    brn_arguments_split(&arguments, "-Wall -Werror=implicit-function-declaration -ffp-contract=off -isystem");
    brn_argument(&arguments, "%s", sources->include);
    if (build->kind != BRN_BUILD_WEB) {
        brn_arguments_split(&arguments, "-MMD -MT x -MF");
        brn_argument(&arguments, "%s", path_of(build, index, ".d").text);
    }
    brn_arguments_split(&arguments, sources->flags);
    brn_arguments_split(&arguments, "-c -xc");
    brn_argument(&arguments, "%s%s", *path == '-' || *path == '@' ? "./" : "", path); /* Or it would be an option. */
    brn_argument(&arguments, "-o%s", path_of(build, index, ".o").text);
    return start(build, arguments, process);
}

static char *contents_of(const char *path, size_t *size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    char *contents = brn_descriptor_contents(descriptor, size);
    if (descriptor >= 0)
        close(descriptor);
    return contents;
}

static bool finish_unit(const Build *build, uint32_t index, pid_t process, struct timespec began) {
    BrnCompiled *unit = &build->builder->units.items[index];
    bool compiled = succeeds(build, process);
    char *rule = contents_of(path_of(build, index, ".d").text, NULL);
    brn_unit_follow(unit, rule, compiled, began);
    free(rule);
    unit->object = compiled ? contents_of(path_of(build, index, ".o").text, &unit->object_size) : NULL;
    unit->kind = build->kind;
    return unit->object;
}

static bool put_back(const Build *build, uint32_t index) {
    const BrnCompiled *unit = &build->builder->units.items[index];
    int descriptor = open(path_of(build, index, ".o").text, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    bool written = descriptor >= 0 && brn_write_all(descriptor, unit->object, unit->object_size);
    if (descriptor >= 0)
        close(descriptor);
    return written;
}

static BrnStatus compile(Build *build) {
    BrnBuilder *builder = build->builder;
    BrnStatus status = BRN_OK;
    const char *faulty = NULL;
    struct timespec began;
    clock_gettime(CLOCK_REALTIME_COARSE, &began);
    for (uint32_t first = 0; first < builder->units.count; first += MOST_AT_ONCE) {
        pid_t processes[MOST_AT_ONCE] = {0};
        for (uint32_t i = first; status == BRN_OK && i < first + MOST_AT_ONCE && i < builder->units.count; i++) {
            BrnCompiled *unit = &builder->units.items[i];
            if (unit->object && unit->kind >= build->kind && put_back(build, i))
                continue;
            free(unit->object);
            unit->object = NULL;
            status = start_unit(build, i, &processes[i - first]);
        }
        for (uint32_t i = 0; i < MOST_AT_ONCE; i++)
            if (processes[i] && !finish_unit(build, first + i, processes[i], began) && !faulty)
                faulty = builder->units.items[first + i].path;
    }
    return status == BRN_OK && faulty
               ? brn_fail(build->err, BRN_CORRUPT, "%s: does not compile; the compiler's messages are above", faulty)
               : status;
}

static BrnStatus link_units(Build *build, int *module) {
    const BrnBuilder *builder = build->builder;
    char host[PATH_MAX];
    if (build->kind == BRN_BUILD_WEB && !brn_bundled_path("page/host.a", host))
        return brn_fail(build->err, BRN_UNSUPPORTED,
                        "this Burin was built without zig, so it makes no live pages; export with --recorded");
    BrnArguments arguments = first_arguments(build);
    for (uint32_t i = 0; i < builder->units.count; i++)
        brn_argument(&arguments, "%s", path_of(build, i, ".o").text);
    if (build->kind == BRN_BUILD_WEB) {
        brn_arguments_split(&arguments, BRN_WASM_LINK_FLAGS " -Wl,--whole-archive");
        brn_argument(&arguments, "%s", host);
        brn_argument(&arguments, "-Wl,--no-whole-archive");
    } else { /* Its own `step` or `y1` must not turn out to be the C library's. */
        brn_arguments_split(&arguments, "-shared -Wl,-Bsymbolic");
    }
    brn_arguments_split(&arguments, builder->sources.flags);
    brn_argument(&arguments, "-o%s", path_of(build, 0, ".module").text);
    pid_t process = 0;
    BrnStatus status = start(build, arguments, &process);
    size_t size = 0;
    char *linked =
        status == BRN_OK && succeeds(build, process) ? contents_of(path_of(build, 0, ".module").text, &size) : NULL;
    *module = linked ? brn_memory_file() : -1;
    if (status == BRN_OK && (*module < 0 || !brn_write_all(*module, linked, size)))
        status = brn_fail(build->err, BRN_CORRUPT, "%s: does not link; the compiler's messages are above",
                          builder->sources.paths[0]);
    free(linked);
    return status;
}

static void remove_folder(const Build *build) {
    for (uint32_t i = 0; i < build->builder->units.count; i++) {
        unlink(path_of(build, i, ".o").text);
        unlink(path_of(build, i, ".d").text);
    }
    unlink(path_of(build, 0, ".module").text);
    rmdir(build->folder);
}

/* Signals wait meanwhile, so that the folder is never left behind. */
BrnStatus brn_builder_build(BrnBuilder *builder, BrnBuildKind kind, int *module, BrnError *err) {
    free(builder->messages);
    builder->messages = NULL;
    BrnStatus status = brn_units_gather(builder, err);
    if (status != BRN_OK)
        return status;
    Build build = {builder, kind, .messages = brn_memory_file(), .err = err};
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(build.folder, sizeof build.folder, "%s/burin-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    choose_compiler(&build);
    (void)fcntl(build.messages, F_SETFL, O_APPEND);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (mkdtemp(build.folder)) {
        status = compile(&build);
        status = status == BRN_OK ? link_units(&build, module) : status;
        remove_folder(&build);
    } else {
        status = brn_fail(err, BRN_IO, "%s: cannot be made (%s); set TMPDIR", build.folder, strerror(errno));
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    builder->messages = brn_descriptor_contents(build.messages, NULL);
    close(build.messages);
    return status;
}
