/* The command line of a compiled sketch. Its name is also the window's title, and says where its images and fonts are.
 */
#include "base/clock.h"
#include "base/file.h"
#include "cli/report.h"
#include "cli/shared_options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static BrnSketchDesc sketch;

static BrnSketchDesc described(const CliCall *call, CliReport *report) {
    BrnSketchDesc desc = sketch;
    desc.seed = call->seed;
    desc.width = call->size[0];
    desc.height = call->size[1];
    desc.render_scale = (int)call->render_scale;
    desc.report = cli_report_listener(report).note;
    desc.report_context = report;
    return desc;
}

/* With --json, what the sketch prints goes to standard error. Returns what restore_output needs. */
static int divert_output(const CliCall *call) {
    int saved = call->json ? dup(STDOUT_FILENO) : -1;
    if (saved >= 0)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    return saved;
}

static void restore_output(int saved) {
    if (saved < 0)
        return;
    (void)fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
}

static BrnStatus run(const CliCall *call, CliReport *report, BrnError *err) {
    BrnSketchDesc desc = described(call, report);
    int saved = divert_output(call);
    BrnStatus status = brn_run(&desc, (int)call->frames, err);
    restore_output(saved);
    return status;
}

static BrnStatus export_frame(const CliCall *call, CliReport *report, BrnError *err) {
    BrnSketchDesc desc = described(call, report);
    BrnExportResult result;
    double start = brn_clock_seconds();
    int saved = divert_output(call);
    BrnStatus status = brn_export(&desc, (int)call->frame, call->output, &result, err);
    restore_output(saved);
    if (status != BRN_OK)
        return status;
    double seconds = brn_clock_seconds() - start;
    cli_set_text(report->fields, "output", call->output);
    cli_set_count(report->fields, "width", (uint64_t)result.width);
    cli_set_count(report->fields, "height", (uint64_t)result.height);
    cli_set_count(report->fields, "frame", call->frame);
    cli_set_count(report->fields, "seed", call->seed);
    cli_set_text(report->fields, "device", result.device);
    cli_set_number(report->fields, "seconds", seconds);
    cli_say(report, "%s: %dx%d, frame %d, in %.2f s on %s", call->output, result.width, result.height, (int)call->frame,
            seconds, result.device);
    return BRN_OK;
}

CliProgram cli_program = {NULL, "[COMMAND] [options]", "A Burin sketch. Without a command, it runs in a window."};

const CliCommand cli_commands[] = {
    {CLI_RUN_COMMAND, .example = "./sketch run --seed 7", .run = run},
    {CLI_EXPORT_COMMAND, .example = "./sketch export -o picture.png --size 2160x2160 --frame 120", .run = export_frame},
    {0},
};

int brn_sketch_main(int argc, char **argv, void (*setup)(BrnSketch *s), void (*draw)(BrnSketch *s)) {
    static char folder[PATH_MAX];
    char **arguments = argc > 0 ? calloc((size_t)argc + 2, sizeof *arguments) : NULL;
    if (!arguments)
        return EXIT_FAILURE;
    const char *name = brn_path_name(argv[0]);
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(name - argv[0]) - (name > argv[0]), argv[0]);
    sketch = (BrnSketchDesc){.setup = setup, .draw = draw, .title = name, .assets = *folder ? folder : NULL};
    cli_program.name = !strcasecmp(brn_path_extension(name), ".c") ? "burin" : argv[0];

    bool implies_run = argc == 1 || (argv[1][0] == '-' && strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0);
    arguments[0] = argv[0];
    arguments[1] = "run";
    memcpy(arguments + 1 + implies_run, argv + 1, (size_t)argc * sizeof *argv);
    int status = cli_main(argc + implies_run, arguments);
    free(arguments);
    return status;
}
