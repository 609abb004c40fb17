/* What `burin` and each of the programs that it starts all take. */
#ifndef BRN_CLI_SHARED_OPTIONS_H
#define BRN_CLI_SHARED_OPTIONS_H

#include "cli/command.h"

#define INTO(member) .field = offsetof(CliCall, member)
#define OPTION(id, ...) static const CliOption id = {__VA_ARGS__}

OPTION(json, .name = "--json", INTO(json), .help = "Print one JSON object on standard output, and nothing else there.");
OPTION(help, .name = "--help", .short_name = "-h", INTO(help), .help = "Print this help.");
OPTION(frames, .name = "--frames", .value = "N", .kind = CLI_COUNT, INTO(frames), .most = INT32_MAX,
       .help = "Close the window after N frames.");

#endif
