/* Compiles a sketch's files into a library, or into a page's module. Objects are kept in memory, so that only what has
 * changed is compiled again and nothing is left on disk. */
#ifndef BRN_HOST_LIVE_BUILD_H
#define BRN_HOST_LIVE_BUILD_H

#include "host/live/watch.h"

#include <burin/status.h>

typedef struct BrnSources {
    const char *const *paths; /* C files, or folders of them. */
    uint32_t count;
    const char *flags;   /* The user's, for the compiler and the linker. Or NULL. */
    const char *include; /* The folder of Burin's headers. */
} BrnSources;

typedef enum BrnBuildKind { BRN_BUILD_PLAIN, BRN_BUILD_OPTIMISED, BRN_BUILD_WEB } BrnBuildKind;

typedef struct BrnCompiled {
    char *path;
    BrnWatch inputs; /* It and its headers. */
    char *object;    /* NULL if it did not compile. */
    size_t object_size;
    BrnBuildKind kind;
} BrnCompiled;

/* It starts as zero but for the sources. */
typedef struct BrnBuilder {
    BrnSources sources;
    BRN_ARRAY(BrnCompiled) units;
    char *messages; /* The compiler's, from the last build. Or NULL. */
    bool gives_way; /* A build fails at once if a file changes meanwhile. */
} BrnBuilder;

/* *module is a file in memory. BRN_CORRUPT says that the code is at fault, and any other failure that it is not. */
BrnStatus brn_builder_build(BrnBuilder *builder, BrnBuildKind kind, int *module, BrnError *err);
uint64_t brn_builder_change(const BrnBuilder *builder); /* As brn_watch_change, since the last build. */
bool brn_builder_is_optimised(const BrnBuilder *builder);
void brn_builder_free(BrnBuilder *builder);

#endif
