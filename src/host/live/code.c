#include "host/live/code.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/status.h"
#include "base/text.h"
#include "host/stage.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define INTERRUPT SIGUSR2

/* In a handler's trace, the handler and the kernel's return come before the instruction that it broke in on. */
enum { BROKEN_FRAME = 2, MOST_FRAMES = 64, HANDLER_STACK_BYTES = 256 << 10, RECOVERY_SECONDS = 10 };

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, INTERRUPT};
enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof *SIGNALS };

static BrnCode in_use;

static struct {
    bool installed;
    pthread_t thread;
    struct sigaction before[SIGNAL_COUNT];
    sigjmp_buf way_out;
    _Atomic double entered_at; /* 0 outside the sketch. */
    volatile sig_atomic_t caught;
    void *frames[MOST_FRAMES];
    uintptr_t low, high; /* Of the code's memory. */
} guard;

static bool is_in_sketch(const void *address) {
    return (uintptr_t)address >= guard.low && (uintptr_t)address < guard.high;
}

static void pass_on(int number, siginfo_t *info, void *context) {
    int i = 0;
    while (SIGNALS[i] != number)
        i++;
    if (guard.before[i].sa_flags & SA_SIGINFO) {
        guard.before[i].sa_sigaction(number, info, context);
        return;
    }
    sigaction(number, &guard.before[i], NULL);
    (void)raise(number);
}

/* Tracing a wild jump may fault in its turn, and then comes here again. */
static void on_signal(int number, siginfo_t *info, void *context) {
    if (!pthread_equal(pthread_self(), guard.thread) || guard.entered_at == 0) {
        if (number != INTERRUPT)
            pass_on(number, info, context);
        return;
    }
    if (!guard.caught) {
        guard.caught = number;
        memset(guard.frames, 0, sizeof guard.frames);
        backtrace(guard.frames, MOST_FRAMES);
    } else if (number == INTERRUPT) {
        return;
    }
    if (number == INTERRUPT && !is_in_sketch(guard.frames[BROKEN_FRAME])) { /* A library may hold a lock. */
        guard.caught = 0;
        return;
    }
    siglongjmp(guard.way_out, 1);
}

static void install_guard(void) {
    static char stack[HANDLER_STACK_BYTES];
    stack_t current;
    guard.installed = true;
    guard.thread = pthread_self();
    backtrace(guard.frames, 1); /* The first loads a library, which a handler may not. */
    if (!sigaltstack(NULL, &current) && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(SIGNALS[i], &action, &guard.before[i]);
}

/* Gives "FILE:LINE", or the sketch's name if that cannot be had. */
static void find_place(char *place, size_t size) {
    int frame = BROKEN_FRAME, answer = brn_memory_file();
    while (frame < MOST_FRAMES && !is_in_sketch(guard.frames[frame]))
        frame++;
    BrnArguments arguments = {0};
    brn_arguments_split(&arguments, "addr2line -s -e " BRN_GIVEN_FILE);
    if (frame < MOST_FRAMES) /* A caller's address is that of what follows the call. */
        brn_argument(&arguments, "%zx", (size_t)((uintptr_t)guard.frames[frame] - guard.low) - (frame > BROKEN_FRAME));
    pid_t process = 0;
    bool found = frame < MOST_FRAMES &&
                 !brn_process_start(&arguments, (BrnPlumbing){.messages = answer, .file = in_use.module}, &process) &&
                 brn_process_succeeds(process);
    char *line = found ? brn_descriptor_contents(answer, NULL) : NULL;
    if (line)
        line[strcspn(line, "(\n")] = '\0';
    if (line && *line && line[strlen(line) - 1] == ' ')
        line[strlen(line) - 1] = '\0';
    brn_copy_text(place, size, line && *line && !strchr(line, '?') ? line : in_use.name);
    free(line);
    brn_arguments_free(&arguments);
    close(answer);
}

static void recover(BrnSketch *s) {
    /* If the crash was inside malloc, the next waits for ever. The process then ends, which closes its recordings. */
    unsigned pending = alarm(RECOVERY_SECONDS);
    BrnCanvas *canvas = brn_canvas(s);
    char place[256], when[32] = "the set-up", message[sizeof(BrnError)];
    find_place(place, sizeof place);
    if (!canvas->in_setup)
        brn_print_text(when, sizeof when, "frame %d", s->frame);
    if (guard.caught == INTERRUPT)
        brn_print_text(message, sizeof message, "%s: did not finish %s, and was stopped there", place, when);
    else
        brn_print_text(message, sizeof message, "%s: crashed (%s) in %s", place, strsignal(guard.caught), when);
    brn_stage_fail(brn_stage_of(s), BRN_CORRUPT, message);
    uint32_t reports = canvas->report_count;
    canvas->report_count = BRN_MOST_REPORTS; /* What it left open is no news. */
    brn_canvas_end_frame(canvas);
    canvas->report_count = reports;
    brn_canvas_taken(canvas); /* A call may have left half of a mark. */
    alarm(pending);
}

static void call_guarded(void (*function)(BrnSketch *s), BrnSketch *s) {
    if (!function)
        return;
    guard.caught = 0;
    if (sigsetjmp(guard.way_out, 0)) {
        guard.entered_at = 0;
        recover(s);
        return;
    }
    guard.entered_at = brn_clock_seconds();
    function(s);
    guard.entered_at = 0;
}

void brn_code_interrupt(double after_seconds) {
    double entered_at = guard.entered_at;
    if (entered_at != 0 && brn_clock_seconds() - entered_at > after_seconds)
        pthread_kill(guard.thread, INTERRUPT);
}

static BrnStatus load(BrnCode *code, BrnError *err) {
    char path[64]; /* With the process's number, a debugger finds it too. */
    brn_print_text(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), code->module);
    code->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!code->library) {
        const char *problem = dlerror();
        problem += strncmp(problem, path, strlen(path)) ? 0 : strlen(path) + 2;
        return brn_fail(err, BRN_CORRUPT,
                        "%s: %s; name every file of the sketch or their folder, and any library with --flags",
                        code->name, problem);
    }
    *(void **)&code->setup = dlsym(code->library, "brn_setup");
    *(void **)&code->draw = dlsym(code->library, "brn_draw");
    *(void **)&code->cleanup = dlsym(code->library, "brn_cleanup");
    return code->draw ? BRN_OK
                      : brn_fail(err, BRN_CORRUPT, "%s: has no brn_draw; a sketch defines void brn_draw(BrnSketch *s)",
                                 code->name);
}

BrnStatus brn_code_open(BrnCode *code, const char *name, int module, BrnError *err) {
    *code = (BrnCode){name, .module = module};
    BrnStatus status = load(code, err);
    if (status != BRN_OK)
        brn_code_close(code);
    return status;
}

void brn_code_close(BrnCode *code) {
    if (code->library)
        dlclose(code->library);
    if (code->module > 0)
        close(code->module);
    *code = (BrnCode){0};
}

static int find_extent(struct dl_phdr_info *info, size_t size, void *map) {
    (void)size;
    for (int i = 0; info->dlpi_addr == ((struct link_map *)map)->l_addr && i < info->dlpi_phnum; i++) {
        uintptr_t end = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr + info->dlpi_phdr[i].p_memsz;
        guard.low = info->dlpi_addr;
        guard.high = end > guard.high ? end : guard.high;
    }
    return 0;
}

static void locate(void) {
    struct link_map *map = NULL;
    guard.low = guard.high = 0;
    if (in_use.library && !dlinfo(in_use.library, RTLD_DI_LINKMAP, &map))
        dl_iterate_phdr(find_extent, map);
}

void brn_code_use(BrnCode code) {
    if (!guard.installed)
        install_guard();
    brn_code_close(&in_use);
    in_use = code;
    locate();
}

const BrnCode *brn_code_in_use(void) { return &in_use; }

static void set_up(BrnSketch *s) { call_guarded(in_use.setup, s); }
static void draw(BrnSketch *s) { call_guarded(in_use.draw, s); }
static void clean_up(BrnSketch *s) { call_guarded(in_use.cleanup, s); }

/* Loading it again gives every static its first value. */
static void reset(void *user) {
    (void)user;
    if (in_use.library)
        dlclose(in_use.library);
    in_use.setup = in_use.draw = in_use.cleanup = NULL;
    load(&in_use, NULL);
    locate();
}

void brn_code_describe(BrnSketchDesc *desc) {
    desc->setup = set_up, desc->draw = draw, desc->cleanup = clean_up, desc->reset = reset;
}
