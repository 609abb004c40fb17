/* Any model as something that a stream can read: a package as it is, and anything else built in memory. */
#ifndef BRN_COMPILE_STREAMABLE_H
#define BRN_COMPILE_STREAMABLE_H

#include <burin/compile.h>

#include <jansson.h>
#include <stdbool.h>

bool brn_is_url(const char *location);
/* Where a package's root and pages are: NAME.bin for NAME.gltf, and otherwise itself. From malloc, or NULL. */
char *brn_payload_location(const char *location);

typedef enum BrnReadiness {
    BRN_READY,   /* A URL, a package, or a file that cannot be opened, which its stream will say. */
    BRN_BARE,    /* A package that would stream without its materials and names. */
    BRN_UNBUILT, /* Any other file, or a package that is cut short, which its build will say. */
} BrnReadiness;

/* Reads a few hundred bytes. */
BrnReadiness brn_readiness(const char *location);

/* What a package's .bin would hold, and nothing else of the model. */
typedef struct BrnBuilt {
    const char *name;
    uint8_t *bytes;
    size_t size;
    json_t *sources; /* The paths that were read. */
} BrnBuilt;

/* Borrows the path. *out is to be freed even if this fails. */
BrnStatus brn_built_make(const char *path, const BrnBuildOptions *options, BrnBuilt *out, BrnError *err);
void brn_built_free(BrnBuilt *built);
/* A BrnStreamDesc's `read`, whose context is a BrnBuilt. */
BrnStatus brn_built_read(void *context, uint64_t offset, size_t size, void *out, BrnError *err);
/* True if one of those paths leads to the file. */
bool brn_sources_include(const json_t *sources, const char *path);

#endif
