/* Reads a package's root, directory and pages through a callback, fetching only what is asked for. */
#ifndef BRN_STREAM_READER_H
#define BRN_STREAM_READER_H

#include "package/format.h"
#include "package/page.h"

/* Where the payload's bytes come from. Offsets count from the root. */
typedef struct BrnByteSource {
    /* Fills `out` or fails. The range lies within `size`. Called on the threads that call the reader. */
    BrnStatus (*read)(void *context, uint64_t offset, size_t size, void *out, BrnError *err);
    void *context;
    uint64_t size;
    const char *name; /* For messages. Borrowed. */
} BrnByteSource;

typedef struct BrnReader {
    BrnByteSource source;
    BrnRoot root;
    BrnDirectory directory; /* A record holds nothing until it has been fetched. */
    uint8_t *fetched[BRN_TABLE_KINDS];
} BrnReader;

/* Reads and checks the root. On failure there is nothing to close. */
BrnStatus brn_reader_open(BrnReader *reader, BrnByteSource source, BrnError *err);
void brn_reader_close(BrnReader *reader); /* Ignores the zero value. */

static inline uint32_t brn_reader_count(const BrnReader *reader, BrnTableKind kind) {
    return reader->root.tables[kind].count;
}

/* Makes a range of records readable, checking them as brn_slice_decode does. One thread at a time. */
BrnStatus brn_reader_fetch(BrnReader *reader, BrnTableKind kind, uint32_t first, uint32_t count, BrnError *err);
BrnStatus brn_reader_fetch_all(BrnReader *reader, BrnError *err);

/* Fetches one of the hierarchy's groups with its clusters, and checks that each is of a kind that belongs there and
 * that links to groups go to later ones of the hierarchy, which are not roots. */
BrnStatus brn_reader_fetch_group(BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group, BrnError *err);
/* With its mesh. */
BrnStatus brn_reader_fetch_instance(BrnReader *reader, uint32_t instance, BrnError *err);
BrnStatus brn_reader_fail_link(const BrnReader *reader, uint32_t group, BrnError *err);

/* The size of the memory that brn_reader_page needs. Align it as malloc does. */
size_t brn_reader_page_bytes(void);

/* Reads and decodes the page of one of the hierarchy's groups, whose record and clusters have been fetched. Checks its
 * digest, that its clusters are the directory's, and its part and object numbers. Any number of threads may call it. */
BrnStatus brn_reader_page(const BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group, void *memory,
                          BrnPage *out, BrnError *err);
/* The same for bytes that have been read. `memory` has brn_page_decoder_bytes. */
BrnStatus brn_reader_decode_page(const BrnReader *reader, const BrnHierarchyRecord *hierarchy, uint32_t group,
                                 const uint8_t *bytes, void *memory, BrnPage *out, BrnError *err);

#endif
