/* Files that come with the library, in the folder burin-sketch beside it. */
#ifndef BRN_HOST_BUNDLED_H
#define BRN_HOST_BUNDLED_H

#include <limits.h>
#include <stdbool.h>

/* False if there is no such file. */
bool brn_bundled_path(const char *name, char path[PATH_MAX]);

#endif
