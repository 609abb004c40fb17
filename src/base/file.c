#include "base/file.h"

#include "base/status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Smaller files are copied, since a process may hold only so many mappings. */
enum { SMALLEST_MAPPED = 1 << 20 };

/* For the message when a mapped file shrinks. A signal handler reads them. Files past this many go unnamed. */
static struct {
    _Atomic(const uint8_t *) data;
    size_t size;
    char path[256];
} mapped[64];

static void list_mapped(BrnBytes file, const char *path) {
    for (size_t i = 0; i < sizeof mapped / sizeof *mapped; i++) {
        const uint8_t *vacant = NULL;
        if (atomic_compare_exchange_strong(&mapped[i].data, &vacant, file.data)) {
            mapped[i].size = file.size;
            (void)snprintf(mapped[i].path, sizeof mapped[i].path, "%s", path);
            return;
        }
    }
}

const char *brn_file_mapped_at(const void *address) {
    for (size_t i = 0; i < sizeof mapped / sizeof *mapped; i++)
        if (mapped[i].data && (uintptr_t)address - (uintptr_t)mapped[i].data < mapped[i].size)
            return mapped[i].path;
    return NULL;
}

ssize_t brn_file_read_at(int descriptor, void *out, size_t size, uint64_t offset) {
    size_t done = 0;
    while (done < size) {
        ssize_t got = pread(descriptor, (char *)out + done, size - done, (off_t)(offset + done));
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return -1;
        done += got < 0 ? 0 : (size_t)got;
    }
    return (ssize_t)done;
}

static void *copy_file(int descriptor, size_t size) {
    void *data = malloc(size);
    ssize_t got = data ? brn_file_read_at(descriptor, data, size, 0) : -1;
    if (got == (ssize_t)size)
        return data;
    if (got >= 0)
        errno = EIO; /* The file turned out shorter than it was. */
    free(data);
    return NULL;
}

static BrnStatus map_descriptor(int descriptor, const char *path, BrnBytes *out, BrnError *err) {
    struct stat info;
    if (fstat(descriptor, &info) || !S_ISREG(info.st_mode))
        return brn_fail(err, BRN_IO, "%s: is a folder, pipe or device; name a regular file", path);
    size_t size = (size_t)info.st_size;
    if (size == 0)
        return BRN_OK;
    void *data =
        size < SMALLEST_MAPPED ? copy_file(descriptor, size) : mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (!data || data == MAP_FAILED)
        return brn_fail(err, BRN_IO, "%s: cannot be read (%s)", path, strerror(errno));
    *out = (BrnBytes){data, size};
    if (size >= SMALLEST_MAPPED)
        list_mapped(*out, path);
    return BRN_OK;
}

BrnStatus brn_file_map(const char *path, BrnBytes *out, BrnError *err) {
    *out = (BrnBytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK); /* A pipe must not hold it up. */
    if (descriptor < 0)
        return brn_fail(err, BRN_IO, "%s: cannot be opened (%s); check the path", path, strerror(errno));
    BrnStatus status = map_descriptor(descriptor, path, out, err);
    close(descriptor);
    return status;
}

void brn_file_unmap(BrnBytes file) {
    if (file.size < SMALLEST_MAPPED) {
        free((void *)file.data);
        return;
    }
    for (size_t i = 0; i < sizeof mapped / sizeof *mapped; i++)
        if (mapped[i].data == file.data)
            mapped[i].data = NULL;
    munmap((void *)file.data, file.size);
}

bool brn_file_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

const char *brn_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *brn_path_extension(const char *path) {
    const char *dot = strrchr(brn_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}
