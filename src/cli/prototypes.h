/* What `--checks cad` found for each prototype. */
#ifndef BRN_CLI_PROTOTYPES_H
#define BRN_CLI_PROTOTYPES_H

#include "cli/report.h"

#include <burin/checks.h>

/* Sets "prototypes" in the JSON object, or prints a table. */
void cli_report_prototypes(CliReport *report, json_t *object, const BrnPrototypeReport *prototypes, uint32_t count);

#endif
