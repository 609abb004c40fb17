/* The streaming runtime, without threads, a clock or any reading of its own. An update hands out fetches: ranges of the
 * file. Its owner reads each, has it checked and decoded, both on any thread, and hands it back. */
#ifndef BRN_STREAM_RUNTIME_RUNTIME_H
#define BRN_STREAM_RUNTIME_RUNTIME_H

#include "base/array.h"
#include "stream/reader.h"
#include "stream/runtime/lens.h"
#include "stream/runtime/pages.h"

enum { BRN_MOST_RECORDS = 1 << 28, BRN_MOST_FETCHES = 8, BRN_MOST_FETCH_BYTES = 256 << 10 };

typedef enum BrnPresence { BRN_ABSENT, BRN_COMING, BRN_PRESENT } BrnPresence;

/* Above any number of pixels. The coarsest cut's need is infinite. */
#define BRN_PINNED_NEED 1e30F
#define BRN_ERRAND_NEED 1e31F
/* Below any page's. Edges have a share of it, by how large their object looks. */
#define BRN_MOST_EDGE_NEED 1e-20F

/* Of a page, a mesh's edges, a slice of the directory or a blob. */
typedef struct BrnDemand {
    float need;         /* The pixels of error that having it removes. */
    uint32_t needed_in; /* The walk for which that holds. */
    uint16_t failed_in; /* The round of retries, or 0. */
    uint8_t presence;
    bool kept : 1;  /* For good: it is part of the coarsest cut, or was wanted from outside a walk. */
    bool drawn : 1; /* In that walk. */
    bool announced : 1, is_edges : 1;
} BrnDemand;

/* A page that finer ones have replaced must stay, for the cut to fall back on. When room is short it sleeps: only its
 * packed bytes are kept, and the walk that next draws it decodes them. */
typedef struct BrnHolding {
    BrnDemand demand;
    uint32_t bytes;      /* Decoded, once that is known. */
    BrnStreamPage *page; /* NULL while it is absent or sleeps. */
    union {
        uint8_t *packed;      /* If it can sleep. */
        BrnStreamPage **more; /* For edges that take several pages: the others, and then NULL. */
    };
} BrnHolding;

enum { BRN_HOLDS_SHOWN = 1, BRN_HOLDS_HIDDEN = 2 };

typedef struct BrnSight {
    float magnified; /* Pixels to a unit of length. 0: out of view, cut away or hidden. */
    bool on_section; /* In view or not. */
} BrnSight;

typedef struct BrnGroupState {
    BrnHolding holding;
    const BrnHierarchyRecord *hierarchy; /* Set once its records are here, and link rightly. */

    /* For one visit to its hierarchy. */
    uint32_t visit;
    BrnSight sight;
    uint16_t products;
    bool open : 1;

    bool objects_known : 1; /* The records of its objects and their roots are all here. */
    bool was_ready : 1;     /* When last asked, all that it opens to was in memory. */
    uint8_t holds; /* Which objects a group of the scene stands for. 0 while none is hidden, or that is not known. */
} BrnGroupState;

enum { BRN_WANT_PAGE = BRN_TABLE_KINDS, BRN_WANT_EDGES };

typedef struct BrnWant {
    uint64_t offset;
    uint32_t bytes;
    uint32_t table, index; /* A table and a slice, BRN_WANT_PAGE and a group, or BRN_WANT_EDGES and a mesh. */
    float need;
    BrnDemand *demand;
} BrnWant;

/* A want that is on its way. */
typedef struct BrnOrder {
    BrnWant want;
    size_t reserved; /* Of the budget. */
    bool done;       /* These two are set when the fetch is decoded. */
    BrnHolding result;
} BrnOrder;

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
    BRN_ARRAY(BrnOrder) orders; /* A fetch has these, or an errand, or else opens the package. */
    BrnBlobErrand *errand;
    BrnError error;
    bool busy;
} BrnFetch;

/* The levels that one walk took, by view, object and group. */
typedef struct BrnAdmitted {
    BRN_ARRAY(uint64_t) keys, table;
} BrnAdmitted;

typedef struct BrnReached {
    uint32_t index;
    float need;
} BrnReached;

/* Draws in a row, of the objects that are members of one of the scene's groups, or of the scene's own pages. */
typedef struct BrnDrawRun {
    uint32_t group; /* Or BRN_PACKAGE_NONE. */
    uint32_t first_draw, end_draw;
} BrnDrawRun;

typedef struct BrnHidden {
    BRN_ARRAY(uint64_t) words; /* A bit for each object. */
    bool rest;                 /* For those past the words. */
    bool changed;              /* Since the scene's groups were marked. */
} BrnHidden;

typedef struct BrnVictim {
    BrnHolding *holding;
    uint64_t rank;  /* The lowest goes first. */
    uint32_t bytes; /* That it frees. */
    bool sleeps;    /* In place of going. */
} BrnVictim;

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
    BrnHolding *edges; /* For each CAD mesh. */
    BrnDemand *slices[BRN_TABLE_KINDS];

    BrnFetch fetches[BRN_MOST_FETCHES];
    BrnFetch *started[BRN_MOST_FETCHES]; /* By the last update, the most needed first. */
    uint32_t started_count, busy_count;
    BRN_ARRAY(BrnWant) wants;
    BRN_ARRAY(BrnWant *) neighbours;
    BRN_ARRAY(BrnSliceErrand) slice_errands;
    BrnBlobErrand *blob_errands; /* The oldest first. */
    bool errand_came;            /* Since the last update. */
    uint16_t retry_round;
    uint64_t fetched_bytes, requests;

    BRN_ARRAY(BrnHolding *) resident, newcomers;
    BRN_ARRAY(BrnVictim) victims;
    BRN_ARRAY(uint32_t) evicted;
    BRN_ARRAY(const BrnStreamPage *) arrived;
    size_t page_bytes, reserved_bytes, directory_bytes;
    uint64_t decoded_triangles, decoded_bytes;
    bool has_grown;     /* Since room was last made. */
    float need_denied;  /* The greatest that has had to go since the views changed. No page is fetched for less. */
    uint32_t pardons;   /* How often that has been forgotten since. */
    float need_refused; /* The greatest for which there was no room when fetches were last started, or 0. */
    bool passed_over;   /* The last walk did not ask for some things, as they are needed far less than that. */
    void *decoder;      /* For waking pages. */

    BRN_ARRAY(BrnViewLens) lenses, next_lenses;
    BrnHidden hidden;
    uint32_t walk, visit, pinned;
    bool stale; /* A walk with the same lenses might not repeat the last. */
    bool whole;
    bool lacks_failed; /* The last walk needed something that has failed. */
    BrnAdmitted admitted;
    BRN_ARRAY(BrnReached) opened, scene_opened;
    BRN_ARRAY(BrnStreamDraw) draws;
    BRN_ARRAY(BrnStreamDraw) unseen; /* The rest of the cut where a section passes through it. */
    BRN_ARRAY(BrnDrawRun) batches;
    uint64_t triangles;
    double error_px;
} BrnRuntime;

/* `name` is for messages, and is borrowed. */
void brn_runtime_init(BrnRuntime *runtime, const char *name, size_t budget);
/* No fetch may be in another thread's hands. */
void brn_runtime_free(BrnRuntime *runtime);

/* As brn_stream_update_views. Afterwards `started` has the fetches to carry out. */
BrnStatus brn_runtime_update(BrnRuntime *runtime, const BrnStreamView *views, uint32_t count, BrnStreamFrame *out,
                             BrnError *err);
/* The caller wants something else of the cut. */
void brn_runtime_reconsider(BrnRuntime *runtime);

/* Checks and decodes the fetch's bytes, on any thread, or sets its error. Does nothing if that is set already. `memory`
 * has brn_page_decoder_bytes, or is NULL if they could not be had. The bytes may then be read and decoded again. */
void brn_fetch_decode(BrnFetch *fetch, void *memory);
/* Takes the fetch back, with its error set if it failed. */
void brn_runtime_finish(BrnRuntime *runtime, BrnFetch *fetch);
/* Lets what has failed be asked for again. */
void brn_runtime_retry(BrnRuntime *runtime);

/* What follows is shared by the runtime's own files. */

static inline bool brn_may_ask(const BrnRuntime *runtime, const BrnDemand *demand) {
    return demand->presence == BRN_ABSENT && demand->failed_in != runtime->retry_round;
}

static inline const BrnClusterRecord *brn_members_of(const BrnRuntime *runtime, const BrnGroupRecord *group) {
    return runtime->reader.directory.clusters + group->first_cluster;
}

static inline bool brn_is_hidden(const BrnHidden *hidden, uint32_t object) {
    return object / 64 < hidden->words.count ? hidden->words.items[object / 64] >> object % 64 & 1 : hidden->rest;
}

/* runtime.c */
BrnFetch *brn_idle_fetch(BrnRuntime *runtime);
bool brn_start_fetch(BrnRuntime *runtime, BrnFetch *fetch);
void brn_runtime_out_of_memory(BrnRuntime *runtime);

/* opening.c */
void brn_opening_range(const BrnRuntime *runtime, BrnFetch *fetch);
BrnStatus brn_opening_check(const BrnRuntime *runtime, BrnFetch *fetch);
BrnStatus brn_opening_take(BrnRuntime *runtime, BrnFetch *fetch);

/* errands.c */
BrnStatus brn_blob_check(const BrnRuntime *runtime, const BrnBlob *blob, const uint8_t *bytes, BrnError *err);
void brn_start_blobs(BrnRuntime *runtime);
void brn_take_blob(BrnRuntime *runtime, BrnFetch *fetch);
void brn_free_errands(BrnRuntime *runtime);

/* needs.c. Each says whether something is in memory, notes how much this walk needs it, and wants it if it is not. */
bool brn_have_records(BrnRuntime *runtime, BrnTableKind kind, uint32_t first, uint32_t count, float need);
bool brn_have_group(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need);
/* The group, and the roots of the objects that are its members. */
bool brn_have_members(BrnRuntime *runtime, const BrnHierarchyRecord *hierarchy, uint32_t index, float need);
bool brn_have_edges(BrnRuntime *runtime, uint32_t mesh, float need);
/* The object's mesh, or NULL. */
const BrnHierarchyRecord *brn_have_mesh(BrnRuntime *runtime, uint32_t object, float need);

/* For a group whose objects are known. */
void brn_prefetch_objects(const BrnRuntime *runtime, const BrnGroupRecord *group);

/* hidden.c */
/* Brings each BrnGroupState.holds up to date, or wants the records for that. */
void brn_mark_hidden_groups(BrnRuntime *runtime);

/* walk.c. Sets the draws of every lens, and the wants. */
void brn_walk(BrnRuntime *runtime);

/* holdings.c. The first two run on any thread, and leave nothing to free if they fail. */
BrnStatus brn_decode_group(const BrnRuntime *runtime, uint32_t group, const uint8_t *bytes, void *memory,
                           BrnHolding *out, BrnError *err);
BrnStatus brn_decode_edges(const BrnRuntime *runtime, uint32_t mesh, const uint8_t *bytes, BrnHolding *out,
                           BrnError *err);
/* NULL past the last. */
static inline BrnStreamPage *brn_held_page(const BrnHolding *holding, uint32_t index) {
    return !index ? holding->page : holding->demand.is_edges && holding->more ? holding->more[index - 1] : NULL;
}
void brn_free_pages(BrnHolding *holding);
void brn_free_holding(BrnHolding *holding);
/* What a group keeps in order to sleep. 0 if it cannot. */
uint32_t brn_packed_bytes(const BrnRuntime *runtime, uint32_t group);

/* residency.c */
size_t brn_resident_bytes(const BrnRuntime *runtime);
void brn_take_orders(BrnRuntime *runtime, BrnFetch *fetch);
void brn_take_slice(BrnRuntime *runtime, BrnTableKind table, uint32_t index);
/* The page of a group that is present. NULL if the runtime has failed. */
const BrnStreamPage *brn_wake(BrnRuntime *runtime, uint32_t group);
/* Before a walk, for what has come or is coming. */
void brn_make_room(BrnRuntime *runtime);
/* After one, if it has woken too much. True if that took from the cut. */
bool brn_keep_to_budget(BrnRuntime *runtime);
/* What it would count toward the budget. For a page that has never been decoded, a guess. */
size_t brn_memory_for(const BrnRuntime *runtime, const BrnWant *want);

/* How much could be made to go, counted without evicting anything. The zero value is a fresh count. */
typedef struct BrnRoom {
    bool listed;
    uint32_t unsorted, counted; /* Of the victims. */
    size_t freed;
    float need; /* The greatest among those counted. */
} BrnRoom;

/* Whether the next update can make room for that much more. */
bool brn_could_fit(BrnRuntime *runtime, BrnRoom *room, size_t bytes, float need);

/* requests.c. Starts the most needed of the wants that there is room for. */
void brn_start_wanted(BrnRuntime *runtime);

#endif
