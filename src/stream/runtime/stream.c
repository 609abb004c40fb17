/* The public calls, and when a fetch is tried again. */
#include "stream/runtime/stream.h"

#include "base/clock.h"
#include "base/status.h"

enum { TRIES = 4, DEFAULT_BUDGET = 64 << 20 };
#define FIRST_PAUSE_SECONDS 0.05
#define RETRY_SECONDS 3.0

BrnStatus brn_stream_desc_check(const BrnStreamDesc *desc, BrnError *err) {
    if (!desc || !desc->location || !(desc->timeout_seconds >= 0 && desc->timeout_seconds <= 1e6))
        return brn_fail(err, BRN_BAD_ARGUMENT, "a stream needs a location, and a timeout from 0 to a million seconds");
    return BRN_OK;
}

BrnStatus brn_stream_create(BrnDriver *driver, const char *name, size_t budget_bytes, BrnStream **out, BrnError *err) {
    BrnStream *stream = *out = calloc(1, sizeof *stream);
    if (!stream) {
        brn_error_set(err, BRN_NO_MEMORY, "%s: not enough memory to open it", name);
        driver->close(driver);
        return BRN_NO_MEMORY;
    }
    stream->driver = driver;
    brn_runtime_init(&stream->runtime, name, budget_bytes ? budget_bytes : DEFAULT_BUDGET);
    return BRN_OK;
}

void brn_stream_close(BrnStream *stream) {
    if (!stream)
        return;
    stream->driver->close(stream->driver);
    if (stream->free_contents)
        stream->free_contents(stream->contents);
    brn_free_sections(stream);
    brn_runtime_free(&stream->runtime);
    free(stream);
}

/* Bytes that were damaged on the way are fetched again, like those that never came. */
static void take_fetches(BrnStream *stream) {
    double now = brn_clock_seconds();
    BrnFetch *ended[BRN_MOST_FETCHES];
    uint32_t count = 0;
    while (count < BRN_MOST_FETCHES && (ended[count] = stream->driver->take(stream->driver)))
        count++;
    for (uint32_t i = 0; i < count; i++) {
        BrnFetch *fetch = ended[i];
        BrnStatus status = fetch->error.status;
        if (status != BRN_OK && status != BRN_UNSUPPORTED && ++fetch->failures < TRIES) {
            fetch->pause_seconds = ldexp(FIRST_PAUSE_SECONDS, 2 * (fetch->failures - 1));
            fetch->has_bytes = false;
            fetch->error.status = BRN_OK;
            stream->driver->start(stream->driver, fetch);
            continue;
        }
        stream->retry_at = status != BRN_OK ? now + RETRY_SECONDS : stream->retry_at;
        brn_runtime_finish(&stream->runtime, fetch);
    }
    if (stream->retry_at > 0 && now >= stream->retry_at) {
        brn_runtime_retry(&stream->runtime);
        stream->retry_at = 0;
    }
}

BrnStatus brn_stream_update(BrnStream *stream, const BrnStreamView *view, BrnStreamFrame *out, BrnError *err) {
    return brn_stream_update_views(stream, view, view ? 1 : 0, out, err);
}

BrnStatus brn_stream_update_views(BrnStream *stream, const BrnStreamView *views, uint32_t count, BrnStreamFrame *out,
                                  BrnError *err) {
    BrnRuntime *runtime = &stream->runtime;
    take_fetches(stream);
    BrnStatus status = brn_runtime_update(runtime, views, count, out, err);
    for (uint32_t i = 0; i < runtime->started_count; i++)
        stream->driver->start(stream->driver, runtime->started[i]);
    return status;
}

void brn_stream_wait(BrnStream *stream, double seconds) {
    if (stream->runtime.busy_count && stream->driver->wait)
        stream->driver->wait(stream->driver, seconds);
}

void brn_stream_pin(BrnStream *stream, uint32_t object) {
    if (stream->runtime.pinned != object)
        brn_runtime_reconsider(&stream->runtime);
    stream->runtime.pinned = object;
}

bool brn_stream_part(const BrnStream *stream, uint32_t part, BrnStreamPart *out) {
    const BrnReader *reader = &stream->runtime.reader;
    const BrnTable *table = &reader->root.tables[BRN_TABLE_PARTS];
    if (part >= table->count || !reader->fetched[BRN_TABLE_PARTS][part / table->slice_records])
        return false;
    *out = (BrnStreamPart){reader->directory.parts[part].material, reader->directory.parts[part].attributes};
    return true;
}
