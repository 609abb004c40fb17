/* The streaming runtime, without threads, a clock or any reading of its own. An update hands out fetches: ranges of the
 * file. Its owner reads each, has it checked and decoded, both on any thread, and hands it back. */
#ifndef BRN_STREAM_RUNTIME_RUNTIME_H
#define BRN_STREAM_RUNTIME_RUNTIME_H

#include "base/array.h"
#include "stream/reader.h"
#include "stream/runtime/lens.h"
#include "stream/runtime/pages.h"

enum { BRN_MOST_FETCHES = 8, BRN_MOST_FETCH_BYTES = 256 << 10 };

typedef enum BrnPresence { BRN_ABSENT, BRN_COMING, BRN_PRESENT } BrnPresence;

/* Of a page or a slice of the directory. */
typedef struct BrnDemand {
    float need;         /* The pixels of error that having it removes. Infinite for the coarsest cut. */
    uint32_t needed_in; /* The walk for which that holds. */
    uint32_t failed_in; /* One more than the round of retries. */
    uint8_t presence;
    bool kept; /* For good: it is part of the coarsest cut, or was wanted from outside a walk. */
} BrnDemand;

typedef struct BrnGroupState {
    BrnDemand demand;
    const BrnHierarchyRecord *hierarchy; /* Set once its records are here, and link rightly. */
    BrnStreamPage *page;
    uint32_t page_bytes; /* Decoded, once that is known. */
    uint32_t resident_at;
    bool announced;

    /* For one visit to its hierarchy. */
    bool open;
    uint16_t products;
    uint32_t visit;
    float magnified; /* Pixels to a unit of length. 0: out of view. */
} BrnGroupState;

enum { BRN_WANT_PAGE = BRN_TABLE_KINDS };

typedef struct BrnWant {
    uint64_t offset;
    uint32_t bytes;
    uint32_t table, index; /* A table and a slice, or BRN_WANT_PAGE and a group. */
    BrnDemand *demand;
    size_t reserved; /* Of the budget. */

    bool done; /* These two are set when the fetch is decoded. */
    BrnStreamPage *page;
} BrnWant;

typedef BRN_ARRAY(BrnWant) BrnWants;

typedef enum BrnOpening { BRN_READING_HEADER, BRN_READING_ROOT, BRN_READING_HEAD, BRN_OPENED } BrnOpening;

typedef struct BrnSliceErrand {
    BrnTableKind table;
    uint32_t record;
} BrnSliceErrand;

typedef struct BrnBlobErrand {
    BrnBlob blob;
    BrnDemand demand;
    uint8_t *bytes; /* Until they are taken. */
    struct BrnBlobErrand *next;
} BrnBlobErrand;

typedef struct BrnFetch {
    const struct BrnRuntime *runtime;
    uint64_t offset; /* In the file. */
    size_t size;
    uint8_t *bytes; /* With room for that many. */
    bool has_bytes; /* They came with the head, and need no reading. */
    int failures;
    double pause_seconds;
    BrnWants wants; /* A fetch has these, or an errand, or else opens the package. */
    BrnBlobErrand *errand;
    BrnError error;
    bool busy;
} BrnFetch;

/* The levels that one walk took, by object and group. */
typedef struct BrnAdmitted {
    BRN_ARRAY(uint64_t) keys, table;
} BrnAdmitted;

typedef struct BrnReached {
    uint32_t index;
    float need;
} BrnReached;

/* Must not move. */
typedef struct BrnRuntime {
    const char *name;
    size_t budget;
    BrnError failure; /* After which nothing more is done. */
    BrnError problem;

    BrnOpening opening;
    uint64_t payload_at;
    uint8_t *head;
    size_t head_bytes;
    BrnReader reader;
    double scene_matrix[12];
    BrnGroupState *groups;
    BrnDemand *slices[BRN_TABLE_KINDS];

    BrnFetch fetches[BRN_MOST_FETCHES];
    BrnFetch *started[BRN_MOST_FETCHES]; /* By the last update, the most needed first. */
    uint32_t started_count, busy_count;
    BrnWants wants;
    BRN_ARRAY(BrnWant *) by_need;
    BRN_ARRAY(BrnSliceErrand) slice_errands;
    BrnBlobErrand *blob_errands; /* The oldest first. */
    bool errand_came;            /* Since the last update. */
    uint32_t retry_round;
    uint64_t fetched_bytes, requests;

    BRN_ARRAY(uint32_t) resident, evicted, newcomers;
    BRN_ARRAY(BrnGroupState *) victims;
    BRN_ARRAY(const BrnStreamPage *) arrived;
    size_t page_bytes, reserved_bytes, directory_bytes;
    uint64_t decoded_triangles, decoded_bytes;

    uint32_t walk, visit, pinned;
    bool whole;
    bool lacks_failed; /* The last walk needed something that has failed. */
    BrnAdmitted admitted;
    BRN_ARRAY(BrnReached) opened, objects;
    BRN_ARRAY(BrnStreamDraw) draws;
    uint64_t triangles;
    double error_px;
} BrnRuntime;

/* `name` is for messages, and is borrowed. */
void brn_runtime_init(BrnRuntime *runtime, const char *name, size_t budget);
/* No fetch may be in another thread's hands. */
void brn_runtime_free(BrnRuntime *runtime);

/* As brn_stream_update. Afterwards `started` has the fetches to carry out. */
BrnStatus brn_runtime_update(BrnRuntime *runtime, const BrnStreamView *view, BrnStreamFrame *out, BrnError *err);

/* Checks and decodes the fetch's bytes, on any thread, or sets its error. Does nothing if that is set already. `memory`
 * has brn_page_decoder_bytes, or is NULL if they could not be had. The bytes may then be read and decoded again. */
void brn_fetch_decode(BrnFetch *fetch, void *memory);
/* Takes the fetch back, with its error set if it failed. */
void brn_runtime_finish(BrnRuntime *runtime, BrnFetch *fetch);
/* Lets what has failed be asked for again. */
void brn_runtime_retry(BrnRuntime *runtime);

/* What follows is shared by the runtime's own files. */

static inline bool brn_may_ask(const BrnRuntime *runtime, const BrnDemand *demand) {
    return demand->presence == BRN_ABSENT && demand->failed_in != runtime->retry_round + 1;
}

/* opening.c */
void brn_opening_range(const BrnRuntime *runtime, BrnFetch *fetch);
BrnStatus brn_opening_check(const BrnRuntime *runtime, BrnFetch *fetch);
BrnStatus brn_opening_take(BrnRuntime *runtime, BrnFetch *fetch);

/* errands.c */
BrnStatus brn_blob_check(const BrnRuntime *runtime, const BrnBlob *blob, const uint8_t *bytes, BrnError *err);
void brn_start_blobs(BrnRuntime *runtime);
void brn_take_blob(BrnRuntime *runtime, BrnFetch *fetch);
void brn_free_errands(BrnRuntime *runtime);

/* walk.c. Sets the draws, and the wants. `lens` may be NULL. */
void brn_walk(BrnRuntime *runtime, const BrnLens *lens);

/* residency.c */
size_t brn_resident_bytes(const BrnRuntime *runtime);
/* Starts the most needed of the wants that there is room for. True if it evicted a page of the last cut. */
bool brn_start_wanted(BrnRuntime *runtime);
BrnFetch *brn_idle_fetch(BrnRuntime *runtime);
bool brn_start_fetch(BrnRuntime *runtime, BrnFetch *fetch);
void brn_take_wants(BrnRuntime *runtime, BrnWants *wants);
void brn_take_slice(BrnRuntime *runtime, BrnTableKind table, uint32_t index);
void brn_runtime_out_of_memory(BrnRuntime *runtime);

#endif
