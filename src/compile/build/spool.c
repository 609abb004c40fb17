#include "compile/build/spool.h"

#include "base/status.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A call to the system costs more than keeping a small page, and so does the file for a small model's few. */
enum { SMALL_BYTES = 2048, KEPT_BYTES = 1 << 20 };

static BrnStatus fail_file(const char *output, BrnError *err) {
    return brn_fail(err, BRN_IO, "%s: cannot write it: %s; check that its folder exists and has room", output,
                    strerror(errno));
}

BrnStatus brn_spool_open(BrnSpool *spool, const char *output, BrnError *err) {
    *spool = (BrnSpool){.output = output, .file = -1};
    char folder[PATH_MAX];
    errno = ENAMETOOLONG;
    if (output &&
        (snprintf(folder, sizeof folder, "%.*s.", (int)(brn_path_name(output) - output), output) >= PATH_MAX ||
         access(folder, W_OK)))
        return fail_file(output, err);
    return BRN_OK;
}

static int create_file(const char *output) {
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    int length = snprintf(path, sizeof path, "%.*s.burin-XXXXXX", (int)(brn_path_name(output) - output), output);
    int file = length < PATH_MAX ? mkstemp(path) : -1;
    if (file >= 0)
        (void)unlink(path);
    return file;
}

void brn_spool_close(BrnSpool *spool) {
    if (spool->output && spool->file >= 0)
        (void)close(spool->file);
    for (uint32_t i = 0; i < spool->count; i++)
        free(spool->items[i].memory);
    free(spool->items);
    *spool = (BrnSpool){0};
}

/* BRN_PACKAGE_NONE without memory. */
static uint32_t add_item(BrnSpool *spool, BrnSpooled *item) {
    if (spool->count == spool->capacity) {
        uint32_t capacity = 2 * spool->capacity + 64;
        BrnSpooled *items = realloc(spool->items, capacity * sizeof *items);
        if (!items)
            return BRN_PACKAGE_NONE;
        spool->items = items;
        spool->capacity = capacity;
    }
    item->offset = spool->file_bytes;
    spool->file_bytes += item->memory ? 0 : item->bytes;
    spool->items[spool->count] = *item;
    return spool->count++;
}

uint32_t brn_spool_store(BrnWorker *worker, BrnWork *work, BrnSpool *spool, const void *bytes, size_t size) {
    BrnSpooled item = {.digest = brn_digest(bytes, size, 0), .bytes = (uint32_t)size};
    if (!spool->output || size <= SMALL_BYTES || atomic_fetch_add(&spool->stored_bytes, size) < KEPT_BYTES) {
        item.memory = malloc(size);
        if (!item.memory)
            brn_job_abandon(worker);
        memcpy(item.memory, bytes, size);
    }
    uint32_t ticket = BRN_PACKAGE_NONE;
    BrnError error = {0};
#pragma omp critical(brn_spool)
    {
        ticket = add_item(spool, &item);
        if (!item.memory && spool->file < 0)
            spool->file = create_file(spool->output);
        if (!item.memory && spool->file < 0)
            fail_file(spool->output, &error);
    }
    if (ticket == BRN_PACKAGE_NONE) {
        free(item.memory);
        brn_job_abandon(worker);
    }
    brn_work_require(worker, work, error.status, &error);
    for (size_t done = 0; !item.memory && done < size;) {
        ssize_t written = pwrite(spool->file, (const uint8_t *)bytes + done, size - done, (off_t)(item.offset + done));
        if (written <= 0)
            brn_work_require(worker, work, fail_file(spool->output, &error), &error);
        done += (size_t)written;
    }
    return ticket;
}

BrnSpooled brn_spool_item(const BrnSpool *spool, uint32_t ticket) {
    BrnSpooled item;
#pragma omp critical(brn_spool)
    item = spool->items[ticket];
    return item;
}

BrnStatus brn_spool_read(const BrnSpool *spool, BrnSpooled item, size_t skip, size_t size, void *out, BrnError *err) {
    if (item.memory)
        memcpy(out, item.memory + skip, size);
    else if (pread(spool->file, out, size, (off_t)(item.offset + skip)) != (ssize_t)size)
        return fail_file(spool->output, err);
    return BRN_OK;
}
