#include "compile/streaming/origin.h"

#include "base/file.h"
#include "base/status.h"
#include "compile/streamable.h"
#include "formats/modules/module.h"
#include "stream/runtime/driver.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

BrnStatus brn_origin_open(BrnOrigin *origin, const BrnStreamDesc *desc, BrnError *err) {
    *origin = (BrnOrigin){.desc = *desc, .file = -1};
    const char *location = origin->desc.location =
        desc->read ? strdup(desc->location) : brn_payload_location(desc->location);
    if (!location)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to open it", desc->location);
    if (desc->read)
        return BRN_OK;
    if (!brn_is_url(location)) {
        origin->file = open(location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        return origin->file >= 0 ? BRN_OK
                                 : brn_fail(err, BRN_IO, "%s: cannot be opened (%s)", location, strerror(errno));
    }
    char path[PATH_MAX];
    void *module = brn_module_path("burin_http.so", path) ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    origin->http = module ? dlsym(module, "brn_http") : NULL;
    return origin->http
               ? BRN_OK
               : brn_fail(
                     err, BRN_UNSUPPORTED,
                     "%s: a URL needs the module burin_http.so, which this Burin lacks; install libcurl4-openssl-dev, or put micromamba on PATH, and run make again",
                     location);
}

void brn_origin_close(BrnOrigin *origin) {
    if (origin->file >= 0)
        close(origin->file);
    free((char *)origin->desc.location);
}

static BrnStatus read_file(const BrnOrigin *origin, uint64_t offset, size_t size, char *out, BrnError *err) {
    ssize_t got = brn_file_read_at(origin->file, out, size, offset);
    if (got < 0)
        return brn_fail(err, BRN_IO, "%s: cannot be read (%s)", origin->desc.location, strerror(errno));
    if ((size_t)got < size)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: is cut short, or is not a package; copy or build it again",
                        origin->desc.location);
    return BRN_OK;
}

BrnStatus brn_origin_read(BrnOrigin *origin, void **connection, uint64_t offset, size_t size, void *out,
                          BrnError *err) {
    const BrnStreamDesc *desc = &origin->desc;
    if (desc->read) {
        brn_error_set(err, BRN_IO, "%s: cannot be read", desc->location); /* For a callback that says nothing. */
        return err->status = desc->read(desc->context, offset, size, out, err);
    }
    if (!origin->http)
        return read_file(origin, offset, size, out, err);
    BrnHttpReply reply;
    origin->http->get(connection,
                      &(BrnHttpRequest){desc->location, offset, size, out, brn_stream_timeout(desc), &origin->closing},
                      &reply);
    uint64_t before = 0;
    /* Digests would refuse its bytes anyway. This only says why. */
    if (reply.file_size && !atomic_compare_exchange_strong(&origin->file_size, &before, reply.file_size) &&
        before != reply.file_size)
        return brn_fail(err, BRN_UNSUPPORTED, "%s: has changed on the server; open it again", desc->location);
    if (!reply.complete)
        return brn_fail(err, reply.lasting ? BRN_UNSUPPORTED : BRN_IO, "%s: cannot be fetched: %s", desc->location,
                        reply.cause);
    return BRN_OK;
}

void brn_origin_disconnect(const BrnOrigin *origin, void *connection) {
    if (origin->http)
        origin->http->close(connection);
}
