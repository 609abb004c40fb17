/* A sketch's streams. A file that is not ready to stream is built on a thread, and its stream's reads wait for that. */
#ifndef BRN_HOST_MODELS_STREAMS_H
#define BRN_HOST_MODELS_STREAMS_H

#include "base/array.h"

#include <burin/stream.h>

#include <jansson.h>

/* The zero value is empty. The calls belong to one thread. */
typedef struct BrnStreams {
    BRN_ARRAY(struct BrnBuilding *) buildings;
    json_t *sources; /* The paths that were read, but for those that an open stream's build has. */
} BrnStreams;

BrnStatus brn_streams_open(BrnStreams *streams, const BrnStreamDesc *desc, BrnStream **out, BrnError *err);
void brn_streams_close(BrnStreams *streams, BrnStream *stream); /* Cancels its build. Ignores NULL. */
/* True if the file is a model, or one that a model names. Waits for the builds. */
bool brn_streams_read(BrnStreams *streams, const char *path);
void brn_streams_free(BrnStreams *streams); /* Once they are all closed. */

#endif
