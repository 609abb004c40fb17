/* What carries out a stream's fetches: threads in a native program, and fetch() in a browser. A driver only moves
 * bytes. What to ask for, and when to try again, is the stream's business. */
#ifndef BRN_STREAM_RUNTIME_DRIVER_H
#define BRN_STREAM_RUNTIME_DRIVER_H

#include "stream/runtime/runtime.h"

/* Put it first in a struct of the driver's own. Its functions are called on the stream's thread. */
typedef struct BrnDriver BrnDriver;
struct BrnDriver {
    /* Unless the fetch `has_bytes`: after its `pause_seconds`, reads `size` bytes at `offset` into its `bytes`, or sets
     * its `error`, to BRN_UNSUPPORTED if trying again is of no use. Then, on any thread, calls brn_fetch_decode. At
     * most BRN_MOST_FETCHES are out at once, and the most needed is started first. */
    void (*start)(BrnDriver *driver, BrnFetch *fetch);
    /* A fetch that has ended, well or not, or NULL. */
    BrnFetch *(*take)(BrnDriver *driver);
    /* Until there is one to take, or that long. NULL where nothing may wait. */
    void (*wait)(BrnDriver *driver, double seconds);
    /* Frees the driver. No fetch is touched afterwards. */
    void (*close)(BrnDriver *driver);
};

/* The start of brn_stream_open. */
BrnStatus brn_stream_desc_check(const BrnStreamDesc *desc, BrnError *err);

static inline double brn_stream_timeout(const BrnStreamDesc *desc) {
    return desc->timeout_seconds > 0 ? desc->timeout_seconds : 10;
}

/* The rest of brn_stream_open. The driver is the stream's to close, also if this fails. `name` is for messages, and is
 * borrowed until then. A budget of 0 is the default. */
BrnStatus brn_stream_create(BrnDriver *driver, const char *name, size_t budget_bytes, BrnStream **out, BrnError *err);

#endif
