/* The program that `burin run` and `burin export` become. It compiles a sketch into a library and loads that, which
 * finds the sketch's API in this program. */
#include "base/status.h"
#include "cli/folders.h"
#include "cli/player/check.h"
#include "cli/sketch_options.h"

typedef BrnStatus Play(CliSketch *sketch, const CliCall *call, CliReport *report, BrnError *err);

static BrnStatus compile_and(Play *play, const CliCall *call, CliReport *report, BrnError *err) {
    static CliFolders folders;
    static CliSketch sketch;
    static BrnLive live;
    if (!cli_find_folders("burin-player", &folders))
        return brn_fail(err, BRN_IO, "Burin's headers are missing; build or install it again");
    BrnStatus status = brn_live_open(
        &live, &(BrnSources){call->operands, call->operand_count, call->sketch.flags, folders.include}, err);
    if (status == BRN_OK) {
        sketch.live = &live;
        brn_code_describe(&sketch.desc);
        cli_sketch_place(&sketch, live.main_file);
        status = play(&sketch, call, report, err);
    }
    brn_live_close(&live);
    return status;
}

static BrnStatus run(const CliCall *call, CliReport *report, BrnError *err) {
    return compile_and(cli_sketch_run, call, report, err);
}
static BrnStatus export(const CliCall *call, CliReport *report, BrnError *err) {
    return compile_and(cli_sketch_export, call, report, err);
}

CliProgram cli_program = {"burin", "COMMAND FILE [options]",
                          "This is a part of Burin, which runs it for these commands."};

const CliCommand cli_commands[] = {
    {CLI_RUN_SOURCES, .run = run}, {CLI_EXPORT_SOURCES, .run = export}, {CLI_CHECK_COMMAND, .run = cli_check}, {0}};

int main(int argc, char **argv) { return cli_main(argc, argv); }
