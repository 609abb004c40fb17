/* `new`, `run` and `export`. A sketch is compiled into the same program that pkg-config's flags would give, and that
 * does the work. So this command loads no GPU library, and can say what happened when a sketch crashes. */
#include "base/file.h"
#include "base/status.h"
#include "cli/folders.h"
#include "cli/report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char STARTER[] = "#include <burin/sketch.h>\n"
                              "\n"
                              "// Called for every frame. The canvas is 1080 square, with its origin at the top left.\n"
                              "void brn_draw(BrnSketch *s) {\n"
                              "    brn_background(s, brn_hex(0x14161c));\n"
                              "    brn_no_stroke(s);\n"
                              "    brn_translate(s, s->width / 2, s->height / 2);\n"
                              "    for (int i = 1; i <= 400; i++) {\n"
                              "        float out = sqrtf(i / 400.0f);\n"
                              "        brn_rotate(s, BRN_TAU * 0.381966f);\n"
                              "        brn_fill(s, brn_oklch(0.8f, 0.13f, 0.1f + out * 0.6f));\n"
                              "        brn_circle(s, 460 * out, 0, 12 + 6 * brn_sin(s->time * 2 - out * BRN_TAU));\n"
                              "    }\n"
                              "}\n";

BrnStatus cli_new(const CliCall *call, CliReport *report, BrnError *err) {
    const char *folder = call->operands[0];
    size_t length = strlen(folder);
    char path[PATH_MAX];
    if (!length ||
        snprintf(path, sizeof path, "%s%ssketch.c", folder, folder[length - 1] == '/' ? "" : "/") >= PATH_MAX)
        return brn_fail(err, BRN_BAD_ARGUMENT, "new needs the name of a folder");
    if (lstat(path, &(struct stat){0}) == 0)
        return brn_fail(err, BRN_IO, "%s: is there already; choose another folder", path);
    cli_make_folders(path);
    BrnOutput *output = NULL;
    BrnStatus status = brn_output_open(path, &output, err);
    if (status != BRN_OK)
        return status;
    brn_output_write(output, STARTER, sizeof STARTER - 1);
    status = brn_output_commit(&output, 1, err);
    if (status == BRN_OK) {
        cli_set_text(report->fields, "output", path);
        cli_say(report, "Wrote %s. See it with: burin run %s", path, path);
    }
    return status;
}

static int wait_for(pid_t process) {
    int ending = 0;
    while (waitpid(process, &ending, 0) < 0 && errno == EINTR) {
    }
    return ending;
}

/* Returns an errno. The compiler's own messages go to standard error. */
static int run_compiler(const char *compiler, const char *source, const CliFolders *folders, const char *program,
                        int *ending) {
    const char *arguments[] = {compiler,
                               "-O2",
                               "-g",
                               "-Wall",
                               "-Werror=implicit-function-declaration",
                               "-ffp-contract=off",
#ifdef __SANITIZE_ADDRESS__
                               "-fsanitize=address,undefined",
#endif
                               "-I",
                               folders->include,
                               "-xc",
                               source,
                               "-o",
                               program,
                               "-L",
                               folders->lib,
                               "-Xlinker",
                               "-rpath",
                               "-Xlinker",
                               folders->lib,
                               "-Wl,--allow-shlib-undefined",
                               "-lburin-main",
                               "-lburin-sketch",
                               "-lm",
                               NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process = 0;
    int failure = posix_spawnp(&process, compiler, &actions, &attributes, (char **)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure)
        *ending = wait_for(process);
    return failure;
}

static BrnStatus compile(const char *sketch, const CliFolders *folders, const char *program, BrnError *err) {
    char source[PATH_MAX + 2]; /* A compiler would take a name that starts with - or @ for options. */
    (void)snprintf(source, sizeof source, "%s%s", *sketch == '-' || *sketch == '@' ? "./" : "", sketch);
    setenv("PATH", "/usr/local/bin:/usr/bin:/bin", 0); /* It finds its own assembler and linker there. */
    const char *chosen = getenv("CC");
#ifdef __SANITIZE_ADDRESS__
    chosen = BRN_BUILD_COMPILER;
#endif
    chosen = chosen && *chosen ? chosen : NULL;
    int ending = 0, failure = run_compiler(chosen ? chosen : "cc", source, folders, program, &ending);
    if (failure == ENOENT && !chosen)
        failure = run_compiler(BRN_BUILD_COMPILER, source, folders, program, &ending);
    if (failure)
        return brn_fail(err, BRN_IO,
                        "the C compiler \"%s\" cannot be run (%s); install gcc or clang, or set CC to one program",
                        chosen ? chosen : "cc", strerror(failure));
    return ending ? brn_fail(err, BRN_CORRUPT, "%s: does not compile; the compiler's messages are above", sketch)
                  : BRN_OK;
}

/* Gives a descriptor of the program, whose file is gone by then. Signals wait meanwhile, so none is left behind. */
static BrnStatus build(const char *sketch, int *program, BrnError *err) {
    CliFolders folders;
    if (!cli_find_folders("libburin-main.a", &folders))
        return brn_fail(err, BRN_UNSUPPORTED, "this Burin was built without sketches; " CLI_BUILD_FULLY);
    const char *temporary = getenv("TMPDIR");
    char folder[PATH_MAX], path[PATH_MAX + 16];
    (void)snprintf(folder, sizeof folder, "%s/burin-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    BrnStatus status = mkdtemp(folder)
                           ? BRN_OK
                           : brn_fail(err, BRN_IO, "%s: cannot be made (%s); set TMPDIR", folder, strerror(errno));
    if (status == BRN_OK) {
        (void)snprintf(path, sizeof path, "%s/sketch", folder);
        status = compile(sketch, &folders, path, err);
        *program = open(path, O_RDONLY | O_CLOEXEC);
        unlink(path);
        rmdir(folder);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}

/* The program gets the same arguments, with the sketch's path as its own name. */
static _Noreturn void become(int program, const CliCall *call) {
    char **arguments = call->arguments, **at = arguments;
    while (*at != call->operands[0])
        at++;
    arguments[0] = *at;
    for (; *at; at++)
        at[0] = at[1];
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    fexecve(program, arguments, environ);
    perror("burin: the compiled sketch cannot be run; set TMPDIR to a folder that allows programs");
    _exit(1);
}

BrnStatus cli_launch(const CliCall *call, CliReport *report, BrnError *err) {
    const char *sketch = call->operands[0];
    if (strcasecmp(brn_path_extension(sketch), ".c") != 0)
        return brn_fail(err, BRN_BAD_ARGUMENT,
                        "%s: a sketch is a .c file, such as the DIR/sketch.c that \"burin new DIR\" writes", sketch);
    BrnBytes source;
    BrnStatus status = brn_file_map(sketch, &source, err);
    if (status != BRN_OK)
        return status;
    bool wide = source.size && memchr(source.data, 0, source.size < 64 ? source.size : 64);
    brn_file_unmap(source);
    if (wide)
        return brn_fail(err, BRN_CORRUPT, "%s: is UTF-16, or is not text; save it as UTF-8", sketch);
    int program = -1;
    status = build(sketch, &program, err);
    pid_t process = status == BRN_OK ? fork() : -1;
    if (process == 0)
        become(program, call);
    if (status == BRN_OK && process < 0)
        status = brn_fail(err, BRN_IO, "%s: cannot be started (%s)", sketch, strerror(errno));
    if (program >= 0)
        close(program);
    if (status != BRN_OK)
        return status;
    int ending = wait_for(process);
    if (WIFSIGNALED(ending))
        return brn_fail(
            err, BRN_CORRUPT,
            "%s: crashed (%s); to find where, compile it with pkg-config's flags for burin and run it in a debugger",
            sketch, strsignal(WTERMSIG(ending)));
    (void)report;
    exit(WEXITSTATUS(ending)); /* It has said all that there is to say. */
}
