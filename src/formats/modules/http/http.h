/* Ranges of a file on a web server, through libcurl. */
#ifndef BRN_FORMATS_MODULES_HTTP_HTTP_H
#define BRN_FORMATS_MODULES_HTTP_HTTP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct BrnHttpRequest {
    const char *url;
    uint64_t offset;
    size_t size; /* Above 0. */
    void *out;
    double timeout_seconds;
    const atomic_bool *cancelled;
} BrnHttpRequest;

typedef struct BrnHttpReply {
    bool complete;
    bool lasting;       /* Asking again will not help. */
    uint64_t file_size; /* 0 if the server did not say. */
    char cause[300];
} BrnHttpReply;

/* The module's one symbol, brn_http. */
typedef struct BrnHttp {
    /* *connection starts as NULL, belongs to one thread, and is kept alive from one request to the next. */
    void (*get)(void **connection, const BrnHttpRequest *request, BrnHttpReply *reply);
    void (*close)(void *connection); /* Ignores NULL. */
} BrnHttp;

#endif
