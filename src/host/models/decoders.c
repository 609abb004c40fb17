#include "host/models/decoders.h"

#include "formats/image/image.h"

#include <stdlib.h>

void brn_decoders_init(BrnDecoders *decoders) {
    *decoders = (BrnDecoders){
        .lock = PTHREAD_MUTEX_INITIALIZER, .work = PTHREAD_COND_INITIALIZER, .result = PTHREAD_COND_INITIALIZER};
}

static void free_bytes(BrnDecoding *decoding) {
    free(decoding->bytes);
    decoding->bytes = NULL;
}

static void decode(BrnDecoding *decoding) {
    BrnDecodedImage image = {0};
    decoding->error.status =
        brn_image_decode((BrnBytes){decoding->bytes, decoding->size}, "a model's image", &image, &decoding->error);
    decoding->width = image.width, decoding->height = image.height, decoding->rgba = image.rgba;
    free_bytes(decoding);
}

/* False if it is not waiting. */
static bool take_out(BrnDecoders *decoders, BrnDecoding *decoding) {
    BrnDecoding *before = NULL, *at = decoders->first;
    for (; at && at != decoding; at = at->task)
        before = at;
    if (!at)
        return false;
    if (before)
        before->task = at->task;
    else
        decoders->first = at->task;
    decoders->last = at->task ? decoders->last : before;
    return true;
}

static void *serve(void *context) {
    BrnDecoders *decoders = context;
    pthread_mutex_lock(&decoders->lock);
    while (!decoders->closing) {
        BrnDecoding *decoding = decoders->first;
        if (!take_out(decoders, decoding)) {
            pthread_cond_wait(&decoders->work, &decoders->lock);
            continue;
        }
        pthread_mutex_unlock(&decoders->lock);
        decode(decoding);
        pthread_mutex_lock(&decoders->lock);
        decoders->unfinished--;
        decoding->done = true;
        pthread_cond_signal(&decoders->result);
    }
    pthread_mutex_unlock(&decoders->lock);
    return NULL;
}

void brn_decoders_begin(BrnDecoders *decoders, BrnDecoding *decoding) {
    decoding->task = decoding->rgba = NULL;
    decoding->done = false;
    pthread_mutex_lock(&decoders->lock);
    if (decoders->thread_count <= decoders->unfinished && decoders->thread_count < BRN_DECODER_THREADS)
        decoders->thread_count += !pthread_create(&decoders->threads[decoders->thread_count], NULL, serve, decoders);
    if (decoders->thread_count) {
        if (decoders->last)
            decoders->last->task = decoding;
        else
            decoders->first = decoding;
        decoders->last = decoding;
        decoders->unfinished++;
        pthread_cond_signal(&decoders->work);
    } else {
        decode(decoding);
        decoding->done = true;
    }
    pthread_mutex_unlock(&decoders->lock);
}

void brn_decoders_end(BrnDecoders *decoders, BrnDecoding *decoding) {
    pthread_mutex_lock(&decoders->lock);
    bool was_waiting = !decoding->done && take_out(decoders, decoding);
    decoders->unfinished -= was_waiting;
    while (!was_waiting && !decoding->done)
        pthread_cond_wait(&decoders->result, &decoders->lock);
    pthread_mutex_unlock(&decoders->lock);
    free_bytes(decoding);
}

void brn_decoders_free(BrnDecoders *decoders) {
    pthread_mutex_lock(&decoders->lock);
    decoders->closing = true;
    pthread_cond_broadcast(&decoders->work);
    pthread_mutex_unlock(&decoders->lock);
    for (int i = 0; i < decoders->thread_count; i++)
        pthread_join(decoders->threads[i], NULL);
}
