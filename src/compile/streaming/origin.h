/* Where a stream's bytes come from: a file, a web server or the caller. */
#ifndef BRN_COMPILE_STREAMING_ORIGIN_H
#define BRN_COMPILE_STREAMING_ORIGIN_H

#include "formats/modules/http/http.h"

#include <burin/stream.h>

typedef struct BrnOrigin {
    BrnStreamDesc desc; /* Its location is the origin's own copy, with .bin in place of .gltf. */
    int file;           /* Or -1. */
    const BrnHttp *http;
    _Atomic uint64_t file_size; /* As the server first gave it. */
    atomic_bool closing;
} BrnOrigin;

/* It is to be closed even if this fails. */
BrnStatus brn_origin_open(BrnOrigin *origin, const BrnStreamDesc *desc, BrnError *err);
void brn_origin_close(BrnOrigin *origin);

/* On any thread, each with a *connection of its own that starts as NULL. BRN_UNSUPPORTED is not worth trying again. */
BrnStatus brn_origin_read(BrnOrigin *origin, void **connection, uint64_t offset, size_t size, void *out, BrnError *err);
void brn_origin_disconnect(const BrnOrigin *origin, void *connection);

#endif
