#include "host/courier.h"

#include "base/status.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

enum { MOST_THREADS = 16, MOST_WAITING = 16 };

struct BrnCourier {
    BrnDelivery *deliver;
    void *context;
    pthread_t threads[MOST_THREADS];
    int thread_count, most_waiting;

    pthread_mutex_t lock; /* Over the rest. */
    pthread_cond_t changed;
    void *waiting[MOST_WAITING];
    int first, count;
    bool closing;
    BrnError failure;
};

static void *serve(void *context) {
    BrnCourier *courier = context;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);
    pthread_mutex_lock(&courier->lock);
    while (courier->count || !courier->closing) {
        if (!courier->count) {
            pthread_cond_wait(&courier->changed, &courier->lock);
            continue;
        }
        void *parcel = courier->waiting[courier->first];
        courier->first = (courier->first + 1) % MOST_WAITING;
        courier->count--;
        BrnError error = courier->failure;
        pthread_cond_broadcast(&courier->changed);
        pthread_mutex_unlock(&courier->lock);
        if (error.status == BRN_OK)
            error.status = courier->deliver(courier->context, parcel, &error);
        free(parcel);
        pthread_mutex_lock(&courier->lock);
        if (courier->failure.status == BRN_OK)
            courier->failure = error;
    }
    pthread_mutex_unlock(&courier->lock);
    return NULL;
}

BrnCourier *brn_courier_open(int threads, int most_waiting, BrnDelivery *deliver, void *context) {
    BrnCourier *courier = malloc(sizeof *courier);
    if (!courier)
        return NULL;
    *courier = (BrnCourier){deliver, context, .most_waiting = most_waiting < MOST_WAITING ? most_waiting : MOST_WAITING,
                            .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    for (int i = 0; i < threads && i < MOST_THREADS; i++)
        courier->thread_count += !pthread_create(&courier->threads[courier->thread_count], NULL, serve, courier);
    if (courier->thread_count)
        return courier;
    free(courier);
    return NULL;
}

bool brn_courier_has_room(BrnCourier *courier) {
    pthread_mutex_lock(&courier->lock);
    bool has_room = courier->count < courier->most_waiting;
    pthread_mutex_unlock(&courier->lock);
    return has_room;
}

static BrnStatus status_of(const BrnCourier *courier, BrnError *err) {
    return courier->failure.status == BRN_OK ? BRN_OK
                                             : brn_fail(err, courier->failure.status, "%s", courier->failure.message);
}

BrnStatus brn_courier_send(BrnCourier *courier, void *parcel, BrnError *err) {
    if (!courier || !parcel) {
        free(parcel);
        return brn_fail(err, BRN_NO_MEMORY, "not enough memory or threads to write a frame");
    }
    pthread_mutex_lock(&courier->lock);
    while (courier->count == courier->most_waiting)
        pthread_cond_wait(&courier->changed, &courier->lock);
    courier->waiting[(courier->first + courier->count++) % MOST_WAITING] = parcel;
    pthread_cond_broadcast(&courier->changed);
    BrnStatus status = status_of(courier, err);
    pthread_mutex_unlock(&courier->lock);
    return status;
}

BrnStatus brn_courier_close(BrnCourier *courier, BrnError *err) {
    if (!courier)
        return BRN_OK;
    pthread_mutex_lock(&courier->lock);
    courier->closing = true;
    pthread_cond_broadcast(&courier->changed);
    pthread_mutex_unlock(&courier->lock);
    for (int i = 0; i < courier->thread_count; i++)
        pthread_join(courier->threads[i], NULL);
    BrnStatus status = status_of(courier, err);
    free(courier);
    return status;
}
