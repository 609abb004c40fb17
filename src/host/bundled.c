#include "host/bundled.h"

#include "base/file.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool brn_bundled_path(const char *name, char path[PATH_MAX]) {
    static const char within_library = 0;
    Dl_info symbol;
    char library[PATH_MAX];
    if (!dladdr(&within_library, &symbol) || !realpath(symbol.dli_fname, library))
        return false;
    int length =
        snprintf(path, PATH_MAX, "%.*sburin-sketch/%s", (int)(brn_path_name(library) - library), library, name);
    return length < PATH_MAX && !access(path, R_OK);
}
