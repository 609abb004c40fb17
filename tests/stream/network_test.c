/* A web server of the test's own, on loopback, that misbehaves on request. */
#include "streaming.h"

#include "formats/modules/module.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum Manner { HONEST, STALLS, DROPS, CORRUPTS, OVERRUNS, BUSY, IGNORES_RANGE, SWAPPED, MISSING } Manner;

static struct {
    int socket;
    pthread_t thread;
    char url[64], *file;
    size_t size;
    _Atomic Manner manner;
    atomic_int every, requests; /* It misbehaves on one request in `every`. */
} server;

static void send_text(int client, const char *text) { (void)send(client, text, strlen(text), MSG_NOSIGNAL); }

/* Returns false to keep the connection open and silent. */
static bool answer(int client) {
    char request[2048] = "", header[256], *end = NULL;
    const char *range = recv(client, request, sizeof request - 1, 0) > 0 ? strstr(request, "Range: bytes=") : NULL;
    size_t first = range ? strtoull(range + 13, &end, 10) : 0,
           size = range ? strtoull(end + 1, NULL, 10) + 1 - first : 0;
    Manner manner = ++server.requests % server.every ? HONEST : server.manner;
    if (manner == MISSING || manner == BUSY)
        send_text(client, manner == BUSY ? "HTTP/1.1 503 Busy\r\n\r\n" : "HTTP/1.1 404 Not Found\r\n\r\n");
    if (manner == STALLS || manner == MISSING || manner == BUSY || !size || first + size > server.size)
        return manner != STALLS;
    if (manner == IGNORES_RANGE || manner == OVERRUNS)
        first = 0, size = server.size;
    (void)snprintf(
        header, sizeof header,
        "HTTP/1.1 %s\r\nContent-Range: bytes %zu-%zu/%zu\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n",
        manner == IGNORES_RANGE ? "200 OK" : "206 Partial Content", first, first + size - 1,
        server.size + (manner == SWAPPED), size);
    send_text(client, header);
    /* Another file has other bytes there. */
    const char *bytes = server.file + first - (manner == SWAPPED || (manner == CORRUPTS && first));
    (void)send(client, bytes, manner == DROPS ? size / 2 : size, MSG_NOSIGNAL);
    return true;
}

static void *serve(void *unused) {
    int held[256], held_count = 0;
    for (int client; (client = accept(server.socket, NULL, NULL)) >= 0;)
        if (answer(client) || held_count == 256)
            close(client);
        else
            held[held_count++] = client;
    while (held_count)
        close(held[--held_count]);
    return unused;
}

static int start_server(void **state) {
    (void)state;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    setenv("no_proxy", "127.0.0.1", 1);
    server.file = test_read_file(ball_package(), &server.size);
    server.socket = socket(AF_INET, SOCK_STREAM, 0);
    if (server.socket < 0 || bind(server.socket, (struct sockaddr *)&address, size) || listen(server.socket, 64) ||
        getsockname(server.socket, (struct sockaddr *)&address, &size))
        return 1;
    (void)snprintf(server.url, sizeof server.url, "http://127.0.0.1:%d/ball.glb?x=1", ntohs(address.sin_port));
    return pthread_create(&server.thread, NULL, serve, NULL);
}

static int stop_server(void **state) {
    (void)state;
    shutdown(server.socket, SHUT_RDWR);
    pthread_join(server.thread, NULL);
    free(server.file);
    return close(server.socket);
}

static void behave(Manner manner, int every) {
    server.manner = manner;
    server.every = every;
    server.requests = 0;
}

static const BrnStreamView FINEST = {.eye = {0, 0, 3}, .width = 100, .height = 100, .admit_px = BRN_FINEST};

static BrnStream *open_url(void) { return open_stream((BrnStreamDesc){.location = server.url, .timeout_seconds = 1}); }

static void an_unreliable_server_costs_only_retries(void **state) {
    (void)state;
    for (Manner manner = HONEST; manner <= BUSY; manner++) {
        behave(manner, manner == STALLS ? 9 : 3);
        BrnStream *stream = open_url();
        BrnStreamFrame frame = settle_stream(stream, &FINEST, assert_a_whole_ball);
        while (frame.problem) /* The same range was unlucky four times running. */
            frame = settle_stream(stream, &FINEST, NULL);
        assert_int_equal(frame.triangles, BALL_TRIANGLES);
        assert_int_equal((uint64_t)server.requests > frame.requests, manner != HONEST);
        brn_stream_close(stream);
    }
}

static void a_server_that_cannot_serve_it_is_named(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        behave(i ? MISSING : IGNORES_RANGE, 1);
        BrnStream *stream = open_url();
        BrnStreamFrame frame = step_stream(stream, NULL);
        BrnError err;
        brn_stream_wait(stream, 30);
        assert_int_not_equal(brn_stream_update(stream, NULL, &frame, &err), BRN_OK);
        assert_non_null(strstr(err.message, i ? "HTTP status 404" : "ignores Range"));
        assert_int_equal(server.requests, 1);
        brn_stream_close(stream);
    }
}

static void a_file_that_goes_bad_in_flight_leaves_a_whole_cut_and_a_message(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        behave(HONEST, 1);
        BrnStream *stream = open_url();
        settle_stream(stream, NULL, NULL);
        behave(i ? CORRUPTS : SWAPPED, 1);
        BrnStreamFrame frame = settle_stream(stream, &FINEST, assert_a_whole_ball);
        assert_true(frame.whole && frame.triangles < BALL_TRIANGLES && frame.error_px > 0);
        assert_non_null(strstr(frame.problem ? frame.problem : "", i ? "digest" : "has changed on the server"));
        behave(HONEST, 1);
        for (int tries = 0; i && frame.problem && tries < 300; tries++) {
            usleep(100000);
            frame = settle_stream(stream, &FINEST, NULL);
        }
        assert_true(!i || frame.triangles == BALL_TRIANGLES);
        brn_stream_close(stream);
    }
}

static void a_silent_server_holds_up_neither_an_update_nor_the_close(void **state) {
    (void)state;
    behave(STALLS, 1);
    BrnStream *stream = open_stream((BrnStreamDesc){.location = server.url, .timeout_seconds = 1e6});
    BrnStreamFrame frame;
    while (!server.requests) /* Were either to wait, the test would never end. */
        assert_int_equal(brn_stream_update(stream, &FINEST, &frame, NULL), BRN_OK);
    assert_int_equal(brn_stream_update(stream, &FINEST, &frame, NULL), BRN_OK);
    assert_false(frame.opened);
    brn_stream_close(stream);
}

static BrnStatus read_memory(void *context, uint64_t offset, size_t size, void *out, BrnError *err) {
    (void)err;
    if (++*(atomic_int *)context == 5)
        return BRN_IO;
    memcpy(out, server.file + offset, size);
    return BRN_OK;
}

static void bytes_may_come_from_the_caller(void **state) {
    (void)state;
    atomic_int reads = 0;
    BrnStream *stream = open_stream((BrnStreamDesc){.location = "memory", .read = read_memory, .context = &reads});
    assert_int_equal(settle_stream(stream, &FINEST, NULL).triangles, BALL_TRIANGLES);
    brn_stream_close(stream);
}

int main(void) {
    char path[PATH_MAX];
    if (!brn_module_path("burin_http.so", path))
        return 77;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unreliable_server_costs_only_retries),
        cmocka_unit_test(a_server_that_cannot_serve_it_is_named),
        cmocka_unit_test(a_file_that_goes_bad_in_flight_leaves_a_whole_cut_and_a_message),
        cmocka_unit_test(a_silent_server_holds_up_neither_an_update_nor_the_close),
        cmocka_unit_test(bytes_may_come_from_the_caller),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
