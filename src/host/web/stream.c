/* The driver of a stream on a page: web/host/origins.js reads, and hands each fetch back between frames to be decoded.
 */
#include "base/status.h"
#include "host/web/script.h"
#include "stream/runtime/driver.h"

#include <string.h>

typedef struct Driver {
    BrnDriver driver;
    BrnStreamDesc desc;
    void *decoder;
    BrnFetch *finished[BRN_MOST_FETCHES];
    uint32_t finished_count;
    char location[];
} Driver;

/* What the page does for a driver ends with brn_web_cancel. */
BRN_FROM_PAGE(open_origin) void brn_web_open_origin(Driver *driver, const char *location, double timeout_seconds);
/* After the pause, reads `size` bytes, which may be none, and answers with brn_web_fetched. */
BRN_FROM_PAGE(fetch)
void brn_web_fetch(Driver *driver, BrnFetch *fetch, double pause_seconds, double offset, size_t size, void *out);

static void start(BrnDriver *base, BrnFetch *fetch) {
    Driver *driver = (Driver *)base;
    size_t size = fetch->has_bytes || driver->desc.read ? 0 : fetch->size;
    brn_web_fetch(driver, fetch, fetch->pause_seconds, (double)fetch->offset, size, fetch->bytes);
}

/* `problem` is empty if all went well. It is `lasting` if trying again is of no use. */
BRN_TO_PAGE(fetched) void brn_web_fetched(Driver *driver, BrnFetch *fetch, const char *problem, bool lasting) {
    BrnError *err = &fetch->error;
    if (*problem) {
        brn_error_set(err, lasting ? BRN_UNSUPPORTED : BRN_IO, "%s: %s", driver->location, problem);
    } else if (driver->desc.read && !fetch->has_bytes) {
        brn_error_set(err, BRN_IO, "%s: cannot be read", driver->location); /* For a callback that says nothing. */
        err->status = driver->desc.read(driver->desc.context, fetch->offset, fetch->size, fetch->bytes, err);
    }
    brn_fetch_decode(fetch, driver->decoder);
    driver->finished[driver->finished_count++] = fetch;
    brn_web_keep_streaming();
}

static BrnFetch *take(BrnDriver *base) {
    Driver *driver = (Driver *)base;
    return driver->finished_count ? driver->finished[--driver->finished_count] : NULL;
}

static void close_driver(BrnDriver *base) {
    brn_web_cancel(base);
    free(((Driver *)base)->decoder);
    free(base);
}

BrnStatus brn_stream_open(const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    *out = NULL;
    if (brn_stream_desc_check(desc, err) != BRN_OK)
        return BRN_BAD_ARGUMENT;
    size_t size = strlen(desc->location) + 1;
    Driver *driver = malloc(sizeof *driver + size);
    if (!driver)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc->location);
    *driver = (Driver){{start, take, NULL, close_driver}, *desc, .decoder = malloc(brn_page_decoder_bytes())};
    memcpy(driver->location, desc->location, size);
    brn_web_open_origin(driver, driver->location, brn_stream_timeout(desc));
    return brn_stream_create(&driver->driver, driver->location, desc->budget_bytes, out, err);
}
