/* The command line of a sketch that is a program of its own. */
#include "cli/program/sketch.h"
#include "cli/sketch_options.h"

#include <string.h>

static CliSketch sketch;

static BrnStatus run(const CliCall *call, CliReport *report, BrnError *err) {
    return cli_sketch_run(&sketch, call, report, err);
}
static BrnStatus export(const CliCall *call, CliReport *report, BrnError *err) {
    return cli_sketch_export(&sketch, call, report, err);
}

CliProgram cli_program = {NULL, "[COMMAND] [options]", "A Burin sketch. Without a command, it runs in a window."};

const CliCommand cli_commands[] = {
    {CLI_RUN_COMMAND(), .example = "./sketch run --seed 7", .run = run},
    {CLI_EXPORT_COMMAND(), .example = "./sketch export -o picture.png --size 2160x2160 --frame 120", .run = export},
    {0},
};

int brn_sketch_main_with(int argc, char **argv, const BrnSketchDesc *desc) {
    char **arguments = argc > 0 && desc ? calloc((size_t)argc + 2, sizeof *arguments) : NULL;
    if (!arguments)
        return EXIT_FAILURE;
    sketch.desc = *desc;
    cli_sketch_place(&sketch, argv[0]);
    sketch.desc.title = desc->title ? desc->title : sketch.desc.title;
    sketch.desc.assets = desc->assets ? desc->assets : sketch.desc.assets;
    cli_program.name = argv[0];

    bool implies_run = argc == 1 || (argv[1][0] == '-' && strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0);
    arguments[0] = argv[0];
    arguments[1] = "run";
    memcpy(arguments + 1 + implies_run, argv + 1, (size_t)argc * sizeof *argv);
    int status = cli_main(argc + implies_run, arguments);
    free(arguments);
    return status;
}

int brn_sketch_main(int argc, char **argv, void (*setup)(BrnSketch *s), void (*draw)(BrnSketch *s)) {
    return brn_sketch_main_with(argc, argv, &(BrnSketchDesc){.setup = setup, .draw = draw});
}
