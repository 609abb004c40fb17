/* Compiles a sketch again, on a thread, whenever one of its files is saved. If the optimiser is slow on it, a plain
 * build comes first, and the optimised one after that. */
#ifndef BRN_HOST_LIVE_LIVE_H
#define BRN_HOST_LIVE_LIVE_H

#include "host/live/build.h"
#include "host/live/code.h"

#include <limits.h>
#include <pthread.h>

/* What came of a save. */
typedef struct BrnEdit {
    BrnCode code; /* Or none, and an error. */
    BrnError error;
    char *messages; /* The compiler's, from malloc. Or NULL. */
    double seconds;
    bool is_rebuild; /* The optimised build of the last. */
} BrnEdit;

/* Must not move while it is open. */
typedef struct BrnLive {
    BrnBuilder builder;       /* The thread's, once that has started. */
    char main_file[PATH_MAX]; /* sketch.c, or else the first. */
    double optimised_seconds;
    pthread_t thread;
    bool watches;
    _Atomic bool closing;
    _Atomic double saved_at; /* When the save that is being compiled was seen, or 0. */
    _Atomic(BrnEdit *) latest;
} BrnLive;

/* Compiles the sketch and puts it in use. The compiler's messages go to standard error. To be closed even on failure.
 */
BrnStatus brn_live_open(BrnLive *live, const BrnSources *sources, BrnError *err);
BrnStatus brn_live_watch(BrnLive *live, BrnError *err);
/* True in the first moments of a compile, when a driver that draws on the same cores should leave them to it. */
bool brn_live_needs_cores(const BrnLive *live, double now);
BrnEdit *brn_live_take(BrnLive *live); /* NULL if there is nothing new. */
void brn_edit_free(BrnEdit *edit);     /* With its code, unless that has been taken. Ignores NULL. */
void brn_live_close(BrnLive *live);

#endif
