#include "formats/modules/http/http.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PARTIAL_CONTENT = 206 };

typedef struct Transfer {
    CURL *curl;
    const BrnHttpRequest *request;
    size_t received;
} Transfer;

static long status_of(CURL *curl) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

/* Anything but the range that was asked for ends the transfer, so a server cannot make it download without end. */
static size_t receive(char *bytes, size_t one, size_t count, void *context) {
    Transfer *transfer = context;
    (void)one;
    if (status_of(transfer->curl) != PARTIAL_CONTENT || count > transfer->request->size - transfer->received)
        return 0;
    memcpy((char *)transfer->request->out + transfer->received, bytes, count);
    transfer->received += count;
    return count;
}

static int is_cancelled(void *context, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    (void)a, (void)b, (void)c, (void)d;
    return *((Transfer *)context)->request->cancelled;
}

static CURL *connect_to(const BrnHttpRequest *request) {
    static const char SYSTEM_CERTIFICATES[] = "/etc/ssl/certs/ca-certificates.crt";
    CURL *curl = curl_easy_init();
    long seconds = (long)request->timeout_seconds + ((double)(long)request->timeout_seconds < request->timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, seconds);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "burin/" BRN_VERSION);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    if (!access(SYSTEM_CERTIFICATES, R_OK)) /* A bundled libcurl would look in the folder that it was built in. */
        curl_easy_setopt(curl, CURLOPT_CAINFO, SYSTEM_CERTIFICATES);
    return curl;
}

static uint64_t file_size_of(CURL *curl) {
    struct curl_header *range = NULL;
    const char *slash = curl_easy_header(curl, "Content-Range", 0, CURLH_HEADER, -1, &range) == CURLHE_OK
                            ? strchr(range->value, '/')
                            : NULL;
    return slash ? strtoull(slash + 1, NULL, 10) : 0;
}

static void get(void **connection, const BrnHttpRequest *request, BrnHttpReply *reply) {
    if (!*connection)
        *connection = connect_to(request);
    Transfer transfer = {*connection, request, 0};
    char range[48];
    (void)snprintf(range, sizeof range, "%" PRIu64 "-%" PRIu64, request->offset, request->offset + request->size - 1);
    curl_easy_setopt(transfer.curl, CURLOPT_RANGE, range);
    curl_easy_setopt(transfer.curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(transfer.curl, CURLOPT_XFERINFODATA, &transfer);
    CURLcode result = curl_easy_perform(transfer.curl);
    long status = status_of(transfer.curl);
    *reply =
        (BrnHttpReply){.complete = result == CURLE_OK && transfer.received == request->size,
                       .lasting = status == 200 || (status >= 400 && status < 500 && status != 408 && status != 429),
                       .file_size = file_size_of(transfer.curl)};
    if (status >= 400)
        (void)snprintf(reply->cause, sizeof reply->cause, "the server answers with HTTP status %ld", status);
    else
        (void)snprintf(
            reply->cause, sizeof reply->cause, "%s",
            status == 200 ? "the server ignores Range requests; use one that honours them, or download the file"
            : result == CURLE_OK || result == CURLE_WRITE_ERROR ? "the server did not send the range that was asked for"
                                                                : curl_easy_strerror(result));
}

static void close_connection(void *connection) { curl_easy_cleanup(connection); }

const BrnHttp brn_http = {get, close_connection};
