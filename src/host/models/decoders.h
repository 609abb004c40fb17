/* Decodes models' images, first come first served, on a few threads that start when there is work for them. */
#ifndef BRN_HOST_MODELS_DECODERS_H
#define BRN_HOST_MODELS_DECODERS_H

#include "draw/platform.h"

#include <pthread.h>

enum { BRN_DECODER_THREADS = 4 };

/* Must not move. The calls belong to one thread. */
typedef struct BrnDecoders {
    pthread_t threads[BRN_DECODER_THREADS];
    int thread_count;

    pthread_mutex_t lock; /* Over the rest. */
    pthread_cond_t work, result;
    BrnDecoding *first, *last; /* Those that wait, linked by `task`. */
    int unfinished;
    bool closing;
} BrnDecoders;

void brn_decoders_init(BrnDecoders *decoders);
void brn_decoders_begin(BrnDecoders *decoders, BrnDecoding *decoding);
/* Waits if it is being decoded at this moment. Its pixels, if it has any, are the caller's. */
void brn_decoders_end(BrnDecoders *decoders, BrnDecoding *decoding);
void brn_decoders_free(BrnDecoders *decoders); /* Once they have all been ended. */

#endif
