/* The model that view, render or serve was given, as something to stream. */
#ifndef BRN_CLI_SOURCE_H
#define BRN_CLI_SOURCE_H

#include "cli/report.h"
#include "compile/streamable.h"

#include <burin/stream.h>

/* Must not move. */
typedef struct CliSource {
    BrnStreamDesc stream;
    bool needs_building;
    BrnBuilt built; /* The caller's to free. */
} CliSource;

BrnBuildOptions cli_build_options(const CliCall *call, CliReport *report);

/* Quick. A note says if it is a package that must be built again, or one that build's options cannot change. */
CliSource cli_source(const CliCall *call, CliReport *report);
/* Fails if it is a package that cannot be opened. */
BrnStatus cli_source_check(const CliSource *source, BrnError *err);
/* In memory, if it needs building. */
BrnStatus cli_source_build(CliSource *source, const CliCall *call, CliReport *report, BrnError *err);

#endif
