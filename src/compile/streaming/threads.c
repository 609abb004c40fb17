/* The driver of a native stream: threads that read and decode. */
#include "base/status.h"
#include "compile/streaming/origin.h"
#include "stream/runtime/driver.h"

#include <pthread.h>
#include <signal.h>

/* They mostly wait, so their number follows what a web server allows one client, and not the cores. */
enum { THREADS = 6 };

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

typedef struct Pool {
    BrnDriver driver;
    BrnOrigin origin;
    pthread_t threads[THREADS];
    int thread_count;

    pthread_mutex_t lock; /* Over the queues. */
    pthread_cond_t work, result;
    Queue waiting, finished;
} Pool;

/* With the lock held. False once the time is up. */
static bool wait_until(Pool *pool, pthread_cond_t *condition, struct timespec deadline) {
    return !pthread_cond_clockwait(condition, &pool->lock, CLOCK_MONOTONIC, &deadline);
}

static struct timespec in_seconds(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double total = (double)now.tv_nsec / 1e9 + brn_min(brn_max(seconds, 0), 1e6);
    return (struct timespec){now.tv_sec + (time_t)total, (long)((total - floor(total)) * 1e9)};
}

static void pause_unless_closing(Pool *pool, double seconds) {
    struct timespec deadline = in_seconds(seconds);
    pthread_mutex_lock(&pool->lock);
    while (!pool->origin.closing && wait_until(pool, &pool->work, deadline)) {
    }
    pthread_mutex_unlock(&pool->lock);
}

static void carry_out(Pool *pool, BrnFetch *fetch, void **connection, void *memory) {
    if (fetch->pause_seconds > 0)
        pause_unless_closing(pool, fetch->pause_seconds);
    if (pool->origin.closing)
        return;
    if (!fetch->has_bytes)
        fetch->error.status =
            brn_origin_read(&pool->origin, connection, fetch->offset, fetch->size, fetch->bytes, &fetch->error);
    brn_fetch_decode(fetch, memory);
}

static void *serve(void *context) {
    Pool *pool = context;
    void *connection = NULL, *memory = malloc(brn_page_decoder_bytes());
    pthread_mutex_lock(&pool->lock);
    while (!pool->origin.closing) {
        if (!pool->waiting.count) {
            pthread_cond_wait(&pool->work, &pool->lock);
            continue;
        }
        BrnFetch *fetch = dequeue(&pool->waiting);
        pthread_mutex_unlock(&pool->lock);
        carry_out(pool, fetch, &connection, memory);
        pthread_mutex_lock(&pool->lock);
        enqueue(&pool->finished, fetch);
        pthread_cond_signal(&pool->result);
    }
    pthread_mutex_unlock(&pool->lock);
    brn_origin_disconnect(&pool->origin, connection);
    free(memory);
    return NULL;
}

/* They take no signals, which are the caller's. */
static void start_threads(Pool *pool) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (pool->thread_count < THREADS && !pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool))
        pool->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void start_fetch(BrnDriver *driver, BrnFetch *fetch) {
    Pool *pool = (Pool *)driver;
    pthread_mutex_lock(&pool->lock);
    enqueue(&pool->waiting, fetch);
    pthread_cond_broadcast(&pool->work); /* One that is pausing would swallow a signal. */
    pthread_mutex_unlock(&pool->lock);
}

static BrnFetch *take_fetch(BrnDriver *driver) {
    Pool *pool = (Pool *)driver;
    pthread_mutex_lock(&pool->lock);
    BrnFetch *fetch = pool->finished.count ? dequeue(&pool->finished) : NULL;
    pthread_mutex_unlock(&pool->lock);
    return fetch;
}

static void wait_for_fetch(BrnDriver *driver, double seconds) {
    Pool *pool = (Pool *)driver;
    struct timespec deadline = in_seconds(seconds);
    pthread_mutex_lock(&pool->lock);
    while (!pool->finished.count && wait_until(pool, &pool->result, deadline)) {
    }
    pthread_mutex_unlock(&pool->lock);
}

static void close_pool(BrnDriver *driver) {
    Pool *pool = (Pool *)driver;
    pthread_mutex_lock(&pool->lock);
    pool->origin.closing = true;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    brn_origin_close(&pool->origin);
    free(pool);
}

BrnStatus brn_stream_open(const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    *out = NULL;
    if (brn_stream_desc_check(desc, err) != BRN_OK)
        return BRN_BAD_ARGUMENT;
    Pool *pool = malloc(sizeof *pool);
    if (!pool)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc->location);
    *pool = (Pool){.driver = {start_fetch, take_fetch, wait_for_fetch, close_pool},
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .work = PTHREAD_COND_INITIALIZER,
                   .result = PTHREAD_COND_INITIALIZER};
    BrnStatus status = brn_origin_open(&pool->origin, desc, err);
    if (status == BRN_OK)
        start_threads(pool);
    if (status == BRN_OK && !pool->thread_count)
        status = brn_fail(err, BRN_NO_MEMORY, "%s: no thread can be started to fetch it", desc->location);
    if (status == BRN_OK)
        return brn_stream_create(&pool->driver, pool->origin.desc.location, desc->budget_bytes, out, err);
    close_pool(&pool->driver);
    return status;
}
