/* Conditions and ranges are as in RFC 9110, sections 13 and 14. The entity tag is the only validator, as a date cannot
 * tell two builds in one second apart. A request's path is only ever compared with the table's names. */
#include "formats/modules/serve/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 256, IDLE_SECONDS = 60 };
#define DIGITS "0123456789"

typedef struct MHD_Connection Connection;
typedef struct MHD_Response Response;

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Takes the response, which is NULL if memory ran out. `headers` has names and values in turn, up to a NULL name. */
static enum MHD_Result respond(Connection *connection, unsigned status, Response *response,
                               const char *const *headers) {
    if (!response)
        return MHD_NO;
    bool whole = MHD_add_response_header(response, "X-Content-Type-Options", "nosniff") &&
                 MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin") &&
                 MHD_add_response_header(response, "Cache-Control", "no-cache");
    for (; whole && *headers; headers += 2)
        whole = MHD_add_response_header(response, headers[0], headers[1]);
    enum MHD_Result result = whole ? MHD_queue_response(connection, status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static Response *from_memory(const void *bytes, size_t size) {
    return MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_PERSISTENT);
}

/* `name` and `value` are one more header, or NULL. */
static enum MHD_Result refuse(Connection *connection, unsigned status, const char *why, const char *name,
                              const char *value) {
    return respond(connection, status, from_memory(why, strlen(why)),
                   (const char *[]){"Content-Type", "text/plain; charset=utf-8", name, value, NULL});
}

/* A page elsewhere can make its own name lead here, but its requests then carry that name. Any port will do, since a
 * tunnel changes it. */
static bool is_loopback(const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t length = strlen(names[i]);
        if (!strncasecmp(host, names[i], length))
            return !host[length] || (host[length] == ':' && !host[length + 1 + strspn(host + length + 1, DIGITS)]);
    }
    return false;
}

static bool lists_tag(const char *list, const char *tag, bool weak_counts) {
    const char *found = strstr(list, tag);
    return !strcmp(list, "*") || (found && (weak_counts || found == list || found[-1] != '/'));
}

typedef struct Part {
    unsigned status;
    uint64_t offset, size;
} Part;

/* A server may send the whole in place of what it does not understand, and of several ranges. */
static Part part_in_range(const char *range, uint64_t size) {
    Part whole = {MHD_HTTP_OK, 0, size};
    if (strncasecmp(range, "bytes=", 6) != 0)
        return whole;
    const char *from = range + 6, *dash = from + strspn(from, DIGITS);
    if (*dash != '-' || dash[1 + strspn(dash + 1, DIGITS)] || (dash == from && !dash[1]))
        return whole;
    uint64_t first = strtoull(from, NULL, 10), last = dash[1] ? strtoull(dash + 1, NULL, 10) : UINT64_MAX;
    if (dash == from) {
        first = last < size ? size - last : 0;
        last = UINT64_MAX;
    }
    if (first >= size || last < first)
        return (Part){MHD_HTTP_RANGE_NOT_SATISFIABLE, 0, 0};
    return (Part){MHD_HTTP_PARTIAL_CONTENT, first, (last < size ? last + 1 : size) - first};
}

static Part choose_part(Connection *connection, bool is_get, const char *tag, uint64_t size) {
    const char *match = header(connection, "If-Match"), *none_match = header(connection, "If-None-Match");
    const char *range = header(connection, "Range"), *range_match = header(connection, "If-Range");
    if (match && !lists_tag(match, tag, false))
        return (Part){MHD_HTTP_PRECONDITION_FAILED, 0, 0};
    if (none_match && lists_tag(none_match, tag, true))
        return (Part){MHD_HTTP_NOT_MODIFIED, 0, size}; /* The library sends this length, and no body. */
    return is_get && range && (!range_match || !strcmp(range_match, tag)) ? part_in_range(range, size)
                                                                          : (Part){MHD_HTTP_OK, 0, size};
}

/* Takes the descriptor, which is -1 for a file in memory. */
static enum MHD_Result send_file(Connection *connection, bool is_get, const BrnServedFile *file, int descriptor,
                                 uint64_t size, const char *tag) {
    Part part = choose_part(connection, is_get, tag, size);
    Response *body = NULL;
    if (part.status < MHD_HTTP_BAD_REQUEST)
        body = descriptor < 0 ? from_memory((const char *)file->bytes + part.offset, part.size)
                              : MHD_create_response_from_fd_at_offset64(part.size, descriptor, part.offset);
    if (!body && descriptor >= 0)
        close(descriptor);
    if (part.status == MHD_HTTP_PRECONDITION_FAILED)
        return refuse(connection, part.status, "The file has changed.\n", "ETag", tag);
    char range[80];
    if (part.status == MHD_HTTP_RANGE_NOT_SATISFIABLE) {
        (void)snprintf(range, sizeof range, "bytes */%" PRIu64, size);
        return refuse(connection, part.status, "The file has no such range.\n", "Content-Range", range);
    }
    (void)snprintf(range, sizeof range, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, part.offset,
                   part.offset + part.size - 1, size);
    return respond(connection, part.status, body,
                   (const char *[]){"Content-Type", file->type, "ETag", tag, "Accept-Ranges", "bytes",
                                    part.status == MHD_HTTP_PARTIAL_CONTENT ? "Content-Range" : NULL, range, NULL});
}

static enum MHD_Result open_and_send(Connection *connection, bool is_get, const BrnServedFile *file) {
    char tag[80];
    if (!file->path) {
        (void)snprintf(tag, sizeof tag, "\"%" PRIx64 "\"", file->digest);
        return send_file(connection, is_get, file, -1, file->size, tag);
    }
    struct stat info;
    int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* A pipe must not hold up the server. */
    if (descriptor < 0 || fstat(descriptor, &info) || !S_ISREG(info.st_mode) || fcntl(descriptor, F_SETFL, 0)) {
        if (descriptor >= 0)
            close(descriptor);
        return refuse(connection, MHD_HTTP_NOT_FOUND, "The file can no longer be read.\n", NULL, NULL);
    }
    (void)snprintf(tag, sizeof tag, "\"%jx-%jx-%jx.%lx\"", (uintmax_t)info.st_ino, (uintmax_t)info.st_size,
                   (uintmax_t)info.st_mtim.tv_sec, (unsigned long)info.st_mtim.tv_nsec);
    return send_file(connection, is_get, file, descriptor, (uint64_t)info.st_size, tag);
}

static enum MHD_Result answer(void *context, Connection *connection, const char *path, const char *method,
                              const char *version, const char *upload, size_t *upload_size, void **request) {
    (void)version, (void)upload;
    const BrnServer *server = context;
    const char *host = header(connection, "Host");
    bool is_get = !strcmp(method, "GET");
    if (!host || !is_loopback(host))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Ask for this server as 127.0.0.1 or localhost.\n", NULL, NULL);
    if (!is_get && strcmp(method, "HEAD") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "This server only sends files.\n", "Allow", "GET, HEAD");
    if (!*request || *upload_size) { /* An answer before the request's end would close the connection. */
        *request = context;
        *upload_size = 0;
        return MHD_YES;
    }
    for (size_t i = 0; *path == '/' && i < server->file_count; i++)
        if (!path[1] || !strcmp(path + 1, server->files[i].name))
            return open_and_send(connection, is_get, &server->files[i]);
    return refuse(connection, MHD_HTTP_NOT_FOUND, "This server has only the Studio and one package.\n", NULL, NULL);
}

/* The socket is made here because the library does not say why it could not bind one. */
static int start(BrnServer *server) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(server->port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return errno;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener, (struct sockaddr *)&address, length) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&address, &length)) {
        int failure = errno;
        close(listener);
        return failure;
    }
    server->port = ntohs(address.sin_port);
    server->daemon =
        MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, server,
                         MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon ? 0 : ENOMEM;
}

static void stop(BrnServer *server) { MHD_stop_daemon(server->daemon); }

const BrnServe brn_serve = {start, stop};
