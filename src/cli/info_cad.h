#ifndef BRN_CLI_INFO_CAD_H
#define BRN_CLI_INFO_CAD_H

#include "cli/report.h"

#include <burin/package.h>

/* What `info` says of a package's sources, prototypes and tree. Nothing if it has no CAD. */
BrnStatus cli_report_cad(const CliCall *call, CliReport *report, BrnPackage *package, const BrnPackageInfo *info,
                         BrnError *err);

#endif
