/* One function both writes a thing and reads it back, so the two cannot disagree. Numbers are little-endian. What is
 * read may be hostile: check it as you would a description. Once an archive has failed, it reads zeros, or the
 * nearest that is allowed. A bool takes 1 byte; an int, a count, a thing, a shared part and a NULL string take 4. */
#ifndef BRN_PHYSICS_SNAPSHOTS_ARCHIVE_H
#define BRN_PHYSICS_SNAPSHOTS_ARCHIVE_H

#include "physics/world/simulation.h"

struct BrnArchive {
    BrnSimulation *sim;
    const char *call;
    bool reading, failed;
    uint32_t version;
    struct BrnArchiveInside *inside;
};

/* Unless the condition holds, fails with "the snapshot is damaged: WHAT". True if nothing has failed so far. */
bool brn_archive_check(BrnArchive *archive, bool condition, const char *what);
/* The same, for a call that has set the problem itself. */
bool brn_archive_passed(BrnArchive *archive, bool passed);

void brn_archive_bool(BrnArchive *archive, bool *value);
void brn_archive_int(BrnArchive *archive, int *value, int low, int high);
void brn_archive_u64(BrnArchive *archive, uint64_t *value);
#define BRN_ARCHIVE_CHOICE(archive, value, last)                                                                       \
    do {                                                                                                               \
        int choice = (int)(value);                                                                                     \
        brn_archive_int(archive, &choice, 0, last);                                                                    \
        (value) = (__typeof__(value))choice;                                                                           \
    } while (0)
/* These refuse NaN and infinities. */
void brn_archive_doubles(BrnArchive *archive, double *values, size_t count);
void brn_archive_floats(BrnArchive *archive, float *values, size_t count);
static inline void brn_archive_double(BrnArchive *archive, double *value) { brn_archive_doubles(archive, value, 1); }
void brn_archive_vectors(BrnArchive *archive, BrnDVec3 *values, size_t count);
static inline void brn_archive_vector(BrnArchive *archive, BrnDVec3 *value) { brn_archive_vectors(archive, value, 1); }
void brn_archive_frame(BrnArchive *archive, BrnMatrix *frame); /* It must not scale or mirror. */
void brn_archive_indices(BrnArchive *archive, uint32_t *values, size_t count, uint32_t limit); /* Each is below it. */
void brn_archive_string(BrnArchive *archive, char **text); /* It may be NULL. Reading gives one from malloc. */

/* The count of a BRN_ARRAY, which reading makes that long and zeroes. Its items are still to be archived, and each
 * takes at least `item_bytes`, which bounds what a damaged count can allocate. */
#define BRN_ARCHIVE_COUNT(archive, array, item_bytes)                                                                  \
    brn_archive_count(archive, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items, item_bytes)
void brn_archive_count(BrnArchive *archive, void *items, uint32_t *count, uint32_t *capacity, size_t item_size,
                       size_t item_bytes);

/* An older thing of that kind, or NULL. With no kind, any body. `thing` is the address of a pointer to it. */
void brn_archive_thing(BrnArchive *archive, void *thing, const BrnThingKind *kind);
/* A handle as it is, which may be stale. */
void brn_archive_handle(BrnArchive *archive, uint32_t *slot, uint32_t *generation);
/* Written the first time that the archive meets it. Reading gives the same pointer each time: NULL the first time,
 * when the caller reads the thing itself and passes it to brn_archive_keep. True if the caller is to archive it now.
 * Only forms are shared: a second sort would need a table of its own, or damage could swap the two. */
bool brn_archive_shared(BrnArchive *archive, void **shared);
void brn_archive_keep(BrnArchive *archive, void *shared);

/* With a name, only that and a fingerprint are written, and reading asks the sketch for it. Reading fills a zeroed one,
 * and gives a name from malloc. */
void brn_archive_mesh(BrnArchive *archive, BrnTriMesh *mesh, char **asset);
void brn_archive_raster(BrnArchive *archive, BrnRaster *raster, char **asset);
void brn_archive_path(BrnArchive *archive, BrnPath *path);

#endif
