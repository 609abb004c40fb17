/* The runtime, with threads to carry out its fetches. */
#include "base/clock.h"
#include "base/status.h"
#include "compile/streaming/origin.h"
#include "stream/runtime/runtime.h"

#include <pthread.h>
#include <signal.h>

/* They mostly wait, so their number follows what a web server allows one client, and not the cores. */
enum { THREADS = 6, TRIES = 4 };
#define FIRST_PAUSE_SECONDS 0.05
#define RETRY_SECONDS 3.0

typedef struct Queue {
    BrnFetch *items[BRN_MOST_FETCHES];
    uint32_t first, count;
} Queue;

static void enqueue(Queue *queue, BrnFetch *fetch) {
    queue->items[(queue->first + queue->count++) % BRN_MOST_FETCHES] = fetch;
}

static BrnFetch *dequeue(Queue *queue) {
    queue->count--;
    return queue->items[queue->first++ % BRN_MOST_FETCHES];
}

struct BrnStream {
    BrnRuntime runtime;
    BrnOrigin origin;
    pthread_t threads[THREADS];
    int thread_count;
    double retry_at;

    pthread_mutex_t lock; /* Over the queues. */
    pthread_cond_t work, result;
    Queue waiting, finished;
};

/* With the lock held. False once the time is up. */
static bool wait_until(BrnStream *stream, pthread_cond_t *condition, struct timespec deadline) {
    return !pthread_cond_clockwait(condition, &stream->lock, CLOCK_MONOTONIC, &deadline);
}

static struct timespec in_seconds(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double total = (double)now.tv_nsec / 1e9 + brn_min(brn_max(seconds, 0), 1e6);
    return (struct timespec){now.tv_sec + (time_t)total, (long)((total - floor(total)) * 1e9)};
}

static void pause_unless_closing(BrnStream *stream, double seconds) {
    struct timespec deadline = in_seconds(seconds);
    pthread_mutex_lock(&stream->lock);
    while (!stream->origin.closing && wait_until(stream, &stream->work, deadline)) {
    }
    pthread_mutex_unlock(&stream->lock);
}

/* Bytes that were damaged on the way are fetched again, like those that never came. */
static void carry_out(BrnStream *stream, BrnFetch *fetch, void **connection, void *memory) {
    BrnStatus status = BRN_IO;
    for (int tries = 0; status != BRN_OK && status != BRN_UNSUPPORTED && tries < TRIES && !stream->origin.closing;
         tries++) {
        if (tries)
            pause_unless_closing(stream, ldexp(FIRST_PAUSE_SECONDS, 2 * (tries - 1)));
        status = fetch->has_bytes && !tries ? BRN_OK
                                            : brn_origin_read(&stream->origin, connection, fetch->offset, fetch->size,
                                                              fetch->bytes.items, &fetch->error);
        if (status == BRN_OK)
            status = memory ? brn_fetch_decode(&stream->runtime, fetch, memory)
                            : brn_fail(&fetch->error, BRN_NO_MEMORY, "%s: not enough memory to decode it",
                                       stream->runtime.name);
    }
}

static void *serve(void *context) {
    BrnStream *stream = context;
    void *connection = NULL, *memory = malloc(brn_page_decoder_bytes());
    pthread_mutex_lock(&stream->lock);
    while (!stream->origin.closing) {
        if (!stream->waiting.count) {
            pthread_cond_wait(&stream->work, &stream->lock);
            continue;
        }
        BrnFetch *fetch = dequeue(&stream->waiting);
        pthread_mutex_unlock(&stream->lock);
        carry_out(stream, fetch, &connection, memory);
        pthread_mutex_lock(&stream->lock);
        enqueue(&stream->finished, fetch);
        pthread_cond_signal(&stream->result);
    }
    pthread_mutex_unlock(&stream->lock);
    brn_origin_disconnect(&stream->origin, connection);
    free(memory);
    return NULL;
}

/* They take no signals, which are the caller's. */
static void start_threads(BrnStream *stream) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (stream->thread_count < THREADS &&
           !pthread_create(&stream->threads[stream->thread_count], NULL, serve, stream))
        stream->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

BrnStatus brn_stream_open(const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    *out = NULL;
    if (!desc || !desc->location || !(desc->timeout_seconds >= 0 && desc->timeout_seconds <= 1e6))
        return brn_fail(err, BRN_BAD_ARGUMENT, "a stream needs a location, and a timeout from 0 to a million seconds");
    BrnStream *stream = malloc(sizeof *stream);
    if (!stream)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc->location);
    *stream = (BrnStream){
        .lock = PTHREAD_MUTEX_INITIALIZER, .work = PTHREAD_COND_INITIALIZER, .result = PTHREAD_COND_INITIALIZER};
    BrnStatus status = brn_origin_open(&stream->origin, desc, err);
    brn_runtime_init(&stream->runtime, stream->origin.desc.location,
                     desc->budget_bytes ? desc->budget_bytes : 64 << 20);
    if (status == BRN_OK)
        start_threads(stream);
    if (status == BRN_OK && !stream->thread_count)
        status = brn_fail(err, BRN_NO_MEMORY, "%s: no thread can be started to fetch it", desc->location);
    if (status == BRN_OK)
        *out = stream;
    else
        brn_stream_close(stream);
    return status;
}

void brn_stream_close(BrnStream *stream) {
    if (!stream)
        return;
    pthread_mutex_lock(&stream->lock);
    stream->origin.closing = true;
    pthread_cond_broadcast(&stream->work);
    pthread_mutex_unlock(&stream->lock);
    for (int i = 0; i < stream->thread_count; i++)
        pthread_join(stream->threads[i], NULL);
    brn_runtime_free(&stream->runtime);
    brn_origin_close(&stream->origin);
    free(stream);
}

BrnStatus brn_stream_update(BrnStream *stream, const BrnStreamView *view, BrnStreamFrame *out, BrnError *err) {
    BrnRuntime *runtime = &stream->runtime;
    pthread_mutex_lock(&stream->lock);
    Queue finished = stream->finished;
    stream->finished.count = 0;
    pthread_mutex_unlock(&stream->lock);
    double now = brn_clock_seconds();
    while (finished.count) {
        BrnFetch *fetch = dequeue(&finished);
        stream->retry_at = fetch->error.status != BRN_OK ? now + RETRY_SECONDS : stream->retry_at;
        brn_runtime_finish(runtime, fetch);
    }
    if (stream->retry_at > 0 && now >= stream->retry_at) {
        brn_runtime_retry(runtime);
        stream->retry_at = 0;
    }
    BrnStatus status = brn_runtime_update(runtime, view, out, err);
    pthread_mutex_lock(&stream->lock);
    for (uint32_t i = 0; i < runtime->started_count; i++)
        enqueue(&stream->waiting, runtime->started[i]);
    if (runtime->started_count)
        pthread_cond_broadcast(&stream->work);
    pthread_mutex_unlock(&stream->lock);
    return status;
}

void brn_stream_wait(BrnStream *stream, double seconds) {
    struct timespec deadline = in_seconds(seconds);
    pthread_mutex_lock(&stream->lock);
    while (stream->runtime.busy_count && !stream->finished.count && wait_until(stream, &stream->result, deadline)) {
    }
    pthread_mutex_unlock(&stream->lock);
}

void brn_stream_pin(BrnStream *stream, uint32_t object) { stream->runtime.pinned = object; }

bool brn_stream_part(const BrnStream *stream, uint32_t part, BrnStreamPart *out) {
    const BrnReader *reader = &stream->runtime.reader;
    const BrnTable *table = &reader->root.tables[BRN_TABLE_PARTS];
    if (part >= table->count || !reader->fetched[BRN_TABLE_PARTS][part / table->slice_records])
        return false;
    *out = (BrnStreamPart){reader->directory.parts[part].material, reader->directory.parts[part].attributes};
    return true;
}
