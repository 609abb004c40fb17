/* A web server for a fixed table of files, on the loopback address, through libmicrohttpd. */
#ifndef BRN_FORMATS_MODULES_SERVE_SERVE_H
#define BRN_FORMATS_MODULES_SERVE_SERVE_H

#include <stddef.h>
#include <stdint.h>

typedef struct BrnServedFile {
    const char *name, *type;
    const char *path; /* Opened for each request, so it may be replaced. NULL: the file is the bytes below. */
    const void *bytes;
    size_t size;
    uint64_t digest;
} BrnServedFile;

typedef struct BrnServer {
    const BrnServedFile *files; /* The first is also "/". */
    size_t file_count;
    uint16_t port; /* 0 until it starts: any that is free. */
    void *daemon;
} BrnServer;

/* The module's one symbol, brn_serve. */
typedef struct BrnServe {
    int (*start)(BrnServer *server); /* Returns an errno. Requests are answered on a thread of its own. */
    void (*stop)(BrnServer *server);
} BrnServe;

#endif
