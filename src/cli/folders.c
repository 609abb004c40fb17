#include "cli/folders.h"

#include "base/status.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Beside the command in a build folder, and one level up from it in an installation. */
bool cli_find_folders(const char *file, CliFolders *folders) {
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own))
        return false;
    *strrchr(own, '/') = '\0';
    (void)snprintf(folders->include, sizeof folders->include, "%s/include", own);
    if (access(folders->include, R_OK))
        (void)snprintf(folders->include, sizeof folders->include, "%s/../include", own);
    for (int installed = 0; installed < 2; installed++) {
        (void)snprintf(folders->lib, sizeof folders->lib, "%s%s", own, installed ? "/../lib" : "");
        (void)snprintf(folders->found, sizeof folders->found, "%s/%s", folders->lib, file);
        if (!access(folders->found, R_OK))
            return true;
    }
    return false;
}

BrnStatus cli_become(const char *program, const CliCall *call, BrnError *err) {
    CliFolders folders;
    if (!cli_find_folders(program, &folders))
        return brn_fail(err, BRN_UNSUPPORTED,
                        "%s needs wgpu-native, SDL3 and the other libraries of sketches, which this Burin was built "
                        "without; " CLI_BUILD_FULLY,
                        call->command->name);
    char *own_name = call->arguments[0];
    call->arguments[0] = folders.found; /* It finds its fonts and the software driver by this. */
    execv(folders.found, call->arguments);
    call->arguments[0] = own_name;
    return brn_fail(err, BRN_IO, "%s: cannot be run (%s); build or install Burin again", folders.found,
                    strerror(errno));
}

int cli_make_folders(char *path) {
    int made = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made += !mkdir(path, 0777);
        *slash = '/';
    }
    return made;
}

void cli_unmake_folders(char *path, int count) {
    for (char *slash = strrchr(path, '/'); slash && count; slash = strrchr(path, '/')) {
        *slash = '\0';
        count -= !rmdir(path);
    }
}
