#include "cli/studio_options.h"
#include "studio/program/program.h"

CliProgram cli_program = {"burin", "COMMAND FILE [options]",
                          "This is a part of Burin, which runs it for these commands."};

const CliCommand cli_commands[] = {{CLI_VIEW_COMMAND, .run = cli_view}, {CLI_RENDER_COMMAND, .run = cli_render}, {0}};

int main(int argc, char **argv) { return cli_main(argc, argv); }
