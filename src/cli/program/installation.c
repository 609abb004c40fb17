/* What an unattended sketch needs: a process that starts it again, and a pattern to line its displays up by. */
#include "cli/program/sketch.h"

#include "base/clock.h"
#include "base/status.h"
#include "base/text.h"
#include "host/window/checkpoint.h"

#include <burin/sketch.h>

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 60, STEADY_SECONDS = 120, FAILURES_FROM_ONE_CHECKPOINT = 3, LONGEST_PAUSE = 30 };

static volatile bool *has_run; /* Shared with the supervisor, and NULL without one. */
static volatile sig_atomic_t child, stopping;

void cli_supervised_heartbeat(void) {
    if (has_run) {
        *has_run = true;
        alarm(HANG_SECONDS);
    }
}

static void stop(int signal_number) {
    (void)signal_number;
    stopping = 1;
    if (child > 0)
        kill(child, SIGTERM);
}

/* One that makes the sketch fail again and again is kept, but no longer used. */
static void set_aside(const char *checkpoint, CliReport *report) {
    char note[PATH_MAX + 128];
    brn_print_text(note, sizeof note, "the sketch starts afresh; its checkpoint is now %s.failed", checkpoint);
    if (brn_checkpoint_set_aside(checkpoint))
        cli_report_listener(report).note(report, note);
}

BrnStatus cli_supervise(const char *checkpoint, CliReport *report, BrnError *err) {
    void *shared = mmap(NULL, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory to watch over the sketch");
    has_run = shared;
    cli_on_signal(SIGINT, stop);
    cli_on_signal(SIGTERM, stop);
    cli_on_signal(SIGHUP, stop);
    for (unsigned failures = 0; !stopping;) {
        double start = brn_clock_seconds();
        (void)fflush(NULL);
        pid_t process = child = fork();
        if (!process) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            setpgid(0, 0); /* Ctrl-C reaches it once, through this. */
            alarm(10 * HANG_SECONDS);
            return BRN_OK;
        }
        int ending = -1;
        while (process > 0 && waitpid(process, &ending, 0) < 0 && errno == EINTR) {
        }
        child = 0;
        /* One that has never run says why by itself, and would again. */
        if (!ending || stopping || (!*has_run && WIFEXITED(ending)))
            _exit(WIFEXITED(ending) ? WEXITSTATUS(ending) : 1);
        failures = brn_clock_seconds() - start > STEADY_SECONDS ? 1 : failures + 1;
        char note[128];
        brn_print_text(note, sizeof note, "the sketch %s, and is started again",
                       !WIFSIGNALED(ending)          ? "failed"
                       : WTERMSIG(ending) == SIGALRM ? "hung"
                                                     : "was killed");
        json_array_clear(report->notes);
        cli_report_listener(report).note(report, note);
        if (checkpoint && failures % FAILURES_FROM_ONE_CHECKPOINT == 0)
            set_aside(checkpoint, report);
        sleep(failures - 1 < LONGEST_PAUSE ? failures - 1 : LONGEST_PAUSE);
    }
    _exit(0);
}

/* Circles and diagonals run on unbroken where the bezel is right, and the moving bar where the clocks agree. */
void cli_draw_calibration(BrnSketch *s) {
    const BrnWall *wall = s->user;
    int columns = wall->columns ? wall->columns : 1, rows = wall->columns ? wall->rows : 1;
    float pitch = s->height / (float)(8 * rows), middle_x = s->width / 2, middle_y = s->height / 2;
    brn_background(s, brn_gray(0));
    brn_no_fill(s);
    brn_stroke_width(s, 2);
    brn_stroke(s, brn_gray(0.45F));
    for (int i = 0; (float)i * pitch < s->width + s->height; i++) {
        brn_line(s, (float)i * pitch - s->height, 0, (float)i * pitch, s->height);
        brn_line(s, (float)i * pitch, 0, (float)i * pitch - s->height, s->height);
    }
    brn_stroke(s, brn_gray(1));
    for (int i = 2; (float)i * pitch < hypotf(middle_x, middle_y); i += 2)
        brn_circle(s, middle_x, middle_y, (float)i * pitch);
    brn_rect(s, 1, 1, s->width - 2, s->height - 2);
    brn_no_stroke(s);
    brn_fill(s, brn_hex(0xf2b65a));
    brn_rect(s, 0, s->height * fmodf(s->time / 4, 1), s->width, 4);
    brn_text_size(s, 2 * pitch);
    brn_text_align(s, BRN_CENTER, BRN_MIDDLE);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            float x = s->width * ((float)column + 0.5F) / (float)columns,
                  y = s->height * ((float)row + 0.5F) / (float)rows;
            for (int step = 0; step < 11; step++) {
                brn_fill(s, brn_gray((float)step / 10));
                brn_rect(s, x + pitch * ((float)step - 5.5F) / 2, y + 1.5F * pitch, pitch / 2, pitch / 2);
            }
            brn_textf(s, x, y, "%d", row * columns + column + 1);
        }
}
