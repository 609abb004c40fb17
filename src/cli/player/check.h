#ifndef BRN_CLI_PLAYER_CHECK_H
#define BRN_CLI_PLAYER_CHECK_H

#include "cli/program/sketch.h"

BrnStatus cli_check(const CliCall *call, CliReport *report, BrnError *err);

#endif
