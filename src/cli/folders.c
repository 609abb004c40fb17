#include "cli/folders.h"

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
    for (int installed = 0; installed < 2; installed++) {
        (void)snprintf(folders->include, sizeof folders->include, "%s%s", own, installed ? "/../include" : "/include");
        (void)snprintf(folders->lib, sizeof folders->lib, "%s%s", own, installed ? "/../lib" : "");
        (void)snprintf(folders->found, sizeof folders->found, "%s/%s", folders->lib, file);
        if (!access(folders->found, R_OK))
            return true;
    }
    return false;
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
