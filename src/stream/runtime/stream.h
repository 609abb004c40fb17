/* A stream from the inside, for what reads more of a package than its triangles. */
#ifndef BRN_STREAM_RUNTIME_STREAM_H
#define BRN_STREAM_RUNTIME_STREAM_H

#include "stream/runtime/driver.h"

/* One view's, kept for as long as the cut stays. */
typedef struct BrnSectionCache {
    uint32_t walk;
    BRN_ARRAY(BrnContour) contours;
    BRN_ARRAY(float) errors; /* For each contour. */
    BRN_ARRAY(BrnDVec3) points;
    double error;
} BrnSectionCache;

struct BrnStream {
    BrnRuntime runtime;
    BrnDriver *driver;
    double retry_at;
    BRN_ARRAY(BrnSectionCache) sections;

    void *contents; /* The state behind burin/contents.h. */
    void (*free_contents)(void *contents);
};

void brn_free_sections(BrnStream *stream);

/* None of these waits. What they lack is fetched by later updates, after the coarsest cut, however often that fails.
 * The stream is not settled until the update after the one that brings it, so one want can lead to the next. */

/* True once the records are in runtime->reader.directory, where they stay. They must lie within the table. */
bool brn_want_records(BrnRuntime *runtime, BrnTableKind table, uint32_t first, uint32_t count);

/* True once the blob has come and matches its digest. *bytes is then the caller's to free, and asking again fetches it
 * again. It is NULL for a blob that is empty or lies outside the package. Blobs do not count toward the budget. */
bool brn_want_blob(BrnRuntime *runtime, const BrnBlob *blob, uint8_t **bytes);
/* For one that was wanted and will not be taken. Ignores any other. */
void brn_forget_blob(BrnRuntime *runtime, const BrnBlob *blob);

static inline bool brn_same_blob(const BrnBlob *a, const BrnBlob *b) {
    return a->offset == b->offset && a->bytes == b->bytes;
}

#endif
