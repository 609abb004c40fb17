#include "host/models/streams.h"

#include "base/status.h"
#include "base/tasks.h"
#include "compile/streamable.h"

#include <pthread.h>
#include <string.h>

typedef struct BrnBuilding {
    BrnStream *stream;
    pthread_t thread;
    atomic_bool cancelled;
    pthread_mutex_t lock; /* Over `done`, after which the rest does not change. */
    pthread_cond_t ending;
    bool done;
    BrnBuilt built;
    BrnError error;
    char path[];
} BrnBuilding;

static void *build(void *context) {
    BrnBuilding *building = context;
    brn_job_cancel_when(&building->cancelled);
    building->error.status = brn_built_make(building->path, NULL, &building->built, &building->error);
    pthread_mutex_lock(&building->lock);
    building->done = true;
    pthread_cond_broadcast(&building->ending);
    pthread_mutex_unlock(&building->lock);
    return NULL;
}

static void wait_for(BrnBuilding *building) {
    pthread_mutex_lock(&building->lock);
    while (!building->done)
        pthread_cond_wait(&building->ending, &building->lock);
    pthread_mutex_unlock(&building->lock);
}

static BrnStatus read_when_built(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    BrnBuilding *building = context;
    wait_for(building);
    return building->error.status == BRN_OK
               ? brn_built_read(&building->built, offset, size, out, err)
               : brn_fail(err, BRN_UNSUPPORTED, "%s", building->error.message); /* Which is not tried again. */
}

/* The build ends first, since closing the stream waits for its reads. */
static void end_building(BrnStreams *streams, BrnBuilding *building) {
    building->cancelled = true;
    pthread_join(building->thread, NULL);
    brn_stream_close(building->stream);
    json_array_extend(streams->sources, building->built.sources);
    brn_built_free(&building->built);
    free(building);
}

static BrnStatus open_building(BrnStreams *streams, BrnStreamDesc desc, BrnStream **out, BrnError *err) {
    size_t path_size = strlen(desc.location) + 1;
    BrnBuilding *building = BRN_RESERVE(streams->buildings, 1) ? malloc(sizeof *building + path_size) : NULL;
    if (!building)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc.location);
    *building = (BrnBuilding){.lock = PTHREAD_MUTEX_INITIALIZER, .ending = PTHREAD_COND_INITIALIZER};
    memcpy(building->path, desc.location, path_size);
    if (pthread_create(&building->thread, NULL, build, building)) {
        free(building);
        return brn_fail(err, BRN_NO_MEMORY, "%s: no thread can be started to build it", desc.location);
    }
    desc.read = read_when_built;
    desc.context = building;
    BrnStatus status = brn_stream_open(&desc, out, err);
    building->stream = *out;
    if (status == BRN_OK)
        BRN_PUSH(streams->buildings, building);
    else
        end_building(streams, building);
    return status;
}

BrnStatus brn_streams_open(BrnStreams *streams, const BrnStreamDesc *desc, BrnStream **out, BrnError *err) {
    *out = NULL;
    if (!desc || !desc->location || desc->read)
        return brn_stream_open(desc, out, err);
    streams->sources = streams->sources ? streams->sources : json_array();
    if (json_array_append_new(streams->sources, json_string_nocheck(desc->location)))
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc->location);
    return brn_readiness(desc->location) == BRN_READY ? brn_stream_open(desc, out, err)
                                                      : open_building(streams, *desc, out, err);
}

void brn_streams_close(BrnStreams *streams, BrnStream *stream) {
    for (uint32_t i = 0; i < streams->buildings.count; i++)
        if (streams->buildings.items[i]->stream == stream) {
            end_building(streams, streams->buildings.items[i]);
            streams->buildings.items[i] = streams->buildings.items[--streams->buildings.count];
            return;
        }
    brn_stream_close(stream);
}

bool brn_streams_read(BrnStreams *streams, const char *path) {
    bool read = brn_sources_include(streams->sources, path);
    for (uint32_t i = 0; !read && i < streams->buildings.count; i++) {
        wait_for(streams->buildings.items[i]);
        read = brn_sources_include(streams->buildings.items[i]->built.sources, path);
    }
    return read;
}

void brn_streams_free(BrnStreams *streams) {
    free(streams->buildings.items);
    json_decref(streams->sources);
    *streams = (BrnStreams){0};
}
