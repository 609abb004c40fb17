#ifndef BRN_CLI_FOLDERS_H
#define BRN_CLI_FOLDERS_H

#include "cli/command.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct CliFolders {
    char include[PATH_MAX + 16], lib[PATH_MAX + 16];
    char found[2 * PATH_MAX];
} CliFolders;

/* Burin's own folders, if `file` is in that of its libraries. */
bool cli_find_folders(const char *file, CliFolders *folders);
/* Runs the call in that program from the folder of libraries, in place of this one, which loads no GPU library. */
BrnStatus cli_become(const char *program, const CliCall *call, BrnError *err);

/* Makes those that the path's file lies in, and returns how many were not there. Whatever is wrong with one is found
 * when the file is opened. */
int cli_make_folders(char *path);
/* Removes that many again, if they are empty, and cuts the path short. */
void cli_unmake_folders(char *path, int count);

#endif
