/* Files that appear whole or not at all. Where the system allows, one has no name until it is complete, so that not
 * even SIGKILL leaves it behind. Otherwise it has a temporary name, which a signal handler can remove. */
#include "base/file.h"

#include "base/status.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file without a name must stay open, and some systems allow a process only 256. */
enum { OUTPUT_BUFFER = 1 << 16, MOST_DESCRIPTORS_HELD = 192, TEMPORARY_NAME_BYTES = 64 };

/* A signal handler may walk these at any moment, so they are reused and never freed. Whoever takes a path owns it. */
typedef struct Unfinished {
    _Atomic(char *) path;
    struct Unfinished *next;
} Unfinished;

static _Atomic(Unfinished *) unfinished;

static Unfinished *list_unfinished(char *path) {
    for (Unfinished *entry = unfinished; entry; entry = entry->next) {
        char *vacant = NULL;
        if (atomic_compare_exchange_strong(&entry->path, &vacant, path))
            return entry;
    }
    Unfinished *entry = malloc(sizeof *entry);
    if (!entry)
        return NULL;
    atomic_init(&entry->path, path);
    entry->next = unfinished;
    while (!atomic_compare_exchange_weak(&unfinished, &entry->next, entry)) {
    }
    return entry;
}

void brn_output_remove_unfinished(void) {
    for (Unfinished *entry = unfinished; entry; entry = entry->next) {
        const char *path = atomic_exchange(&entry->path, NULL);
        if (path)
            unlink(path);
    }
}

/* The handler sets one and then reads the other, and a commit does the reverse, so at least one sees the other. */
static atomic_int commits_renaming, ending_signal;

bool brn_output_defer_signal(int signal_number) {
    ending_signal = signal_number;
    return commits_renaming > 0;
}

struct BrnOutput {
    FILE *file;
    char *buffer, *path, *temporary;
    char *older; /* A second name for the file that it replaces, while the rest of a set goes in place. */
    Unfinished *entry;
    uint64_t size;
    int failure; /* The first errno. */
    bool replaces;
    bool created; /* Under its temporary name. */
};

void brn_output_discard(BrnOutput *output) {
    if (!output)
        return;
    if (output->file)
        (void)fclose(output->file);
    if (output->created)
        unlink(output->temporary);
    if (output->older)
        unlink(output->older);
    free(output->older);
    char *listed = output->temporary;
    if (!output->entry || atomic_compare_exchange_strong(&output->entry->path, &listed, NULL))
        free(output->temporary);
    free(output->buffer);
    free(output->path);
    free(output);
}

static int folder_length(const BrnOutput *output) { return (int)(brn_path_name(output->path) - output->path); }

static const char *next_temporary_name(BrnOutput *output) {
    static atomic_uint serial;
    (void)snprintf(output->temporary, (size_t)folder_length(output) + TEMPORARY_NAME_BYTES, "%.*s.burin-%ld-%u.tmp",
                   folder_length(output), output->path, (long)getpid(), serial++);
    return output->temporary;
}

/* NULL where the system or the file system has no such files. */
static FILE *open_nameless(BrnOutput *output) {
    FILE *file = NULL;
#ifdef O_TMPFILE
    char *folder = output->temporary;
    (void)snprintf(folder, (size_t)folder_length(output) + 2, "%.*s.", folder_length(output), output->path);
    int descriptor = access("/proc/self/fd", X_OK) ? -1 : open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file)
        close(descriptor);
#else
    (void)output;
#endif
    return file;
}

static bool give_temporary_name(BrnOutput *output) {
    char handle[32];
    (void)snprintf(handle, sizeof handle, "/proc/self/fd/%d", fileno(output->file));
    do
        output->created = !linkat(AT_FDCWD, handle, AT_FDCWD, next_temporary_name(output), AT_SYMLINK_FOLLOW);
    while (!output->created && errno == EEXIST);
    return output->created;
}

/* Returns an errno. The name is listed before the file exists, so no signal can fall between the two. */
static int create_temporary(BrnOutput *output, mode_t mode) {
    output->buffer = malloc(OUTPUT_BUFFER);
    output->temporary = calloc((size_t)folder_length(output) + TEMPORARY_NAME_BYTES, 1);
    if (!output->buffer || !output->temporary)
        return ENOMEM;
    output->entry = list_unfinished(output->temporary);
    if (!output->entry)
        return ENOMEM;
    output->file = open_nameless(output);
    while (!output->file) {
        output->file = fopen(next_temporary_name(output), "wbxe");
        output->created = output->file != NULL;
        if (!output->file && errno != EEXIST)
            return errno;
    }
    (void)setvbuf(output->file, output->buffer, _IOFBF, OUTPUT_BUFFER);
    if (output->replaces)
        (void)fchmod(fileno(output->file), mode & 0777); /* Some file systems have no modes. */
    return 0;
}

BrnStatus brn_file_create_new(const char *path, char *chosen, int *descriptor, BrnError *err) {
    const char *extension = brn_path_extension(path);
    for (int number = 1;; number++) {
        int length = number == 1
                         ? snprintf(chosen, PATH_MAX, "%s", path)
                         : snprintf(chosen, PATH_MAX, "%.*s-%d%s", (int)(extension - path), path, number, extension);
        errno = ENAMETOOLONG;
        *descriptor = length < PATH_MAX ? open(chosen, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (*descriptor >= 0)
            return BRN_OK;
        if (errno != EEXIST)
            return brn_fail(err, BRN_IO, "%s: cannot be written (%s); check that its folder exists and is writable",
                            path, strerror(errno));
    }
}

BrnStatus brn_output_open(const char *path, BrnOutput **out, BrnError *err) {
    *out = NULL;
    struct stat info = {0};
    bool replaces = !stat(path, &info);
    if (!replaces && errno != ENOENT)
        return brn_fail(err, BRN_IO, "%s: cannot be written (%s); choose another name", path, strerror(errno));
    if (replaces && !S_ISREG(info.st_mode))
        return brn_fail(err, BRN_IO, "%s: is a folder, pipe or device; name a regular file", path);
    if (replaces && access(path, W_OK))
        return brn_fail(err, BRN_IO, "%s: is read-only; make it writable or choose another name", path);
    BrnOutput *output = calloc(1, sizeof *output);
    if (!output)
        return brn_fail(err, BRN_NO_MEMORY, "%s: not enough memory to write it", path);
    output->replaces = replaces;
    output->path = replaces ? realpath(path, NULL) : strdup(path); /* Write through a link, not over it. */
    int failure = output->path ? create_temporary(output, info.st_mode) : ENOMEM;
    if (failure) {
        brn_output_discard(output);
        return brn_fail(err, BRN_IO, "%s: cannot be written (%s); check that its folder exists and is writable", path,
                        strerror(failure));
    }
    *out = output;
    return BRN_OK;
}

static void remember_failure(BrnOutput *output, bool failed) {
    if (failed && !output->failure)
        output->failure = errno ? errno : EIO;
}

void brn_output_write(BrnOutput *output, const void *data, size_t size) {
    output->size += size;
    if (size && !output->failure)
        remember_failure(output, fwrite(data, 1, size, output->file) != size);
}

void brn_output_print(BrnOutput *output, const char *format, ...) {
    if (output->failure)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(output->file, format, arguments);
    va_end(arguments);
    remember_failure(output, length < 0);
    output->size += length < 0 ? 0 : (uint64_t)length;
}

void brn_output_base64(BrnOutput *output, const void *data, size_t size) {
    char digits[4096];
    for (size_t done = 0, piece = 0; done < size; done += piece) {
        piece = size - done < sizeof digits / 4 * 3 ? size - done : sizeof digits / 4 * 3;
        brn_base64_encode(digits, (const uint8_t *)data + done, piece);
        brn_output_write(output, digits, brn_base64_length(piece));
    }
}

void brn_output_write_at(BrnOutput *output, uint64_t offset, const void *data, size_t size) {
    uint64_t end = offset + size > output->size ? offset + size : output->size;
    remember_failure(output, fseeko(output->file, (off_t)offset, SEEK_SET) != 0);
    brn_output_write(output, data, size);
    output->size = end;
}

int brn_output_descriptor(const BrnOutput *output) { return fileno(output->file); }

uint64_t brn_output_size(const BrnOutput *output) { return output->size; }

static void flush(BrnOutput *output) {
    if (!output->file)
        return;
    remember_failure(output, fflush(output->file) != 0);
    if (output->replaces) /* So that a power cut leaves the old file or the new one. */
        remember_failure(output, fsync(fileno(output->file)) && errno != EINVAL);
}

static void name_and_close(BrnOutput *output) {
    if (!output->file)
        return;
    if (!output->created && !output->failure)
        remember_failure(output, !give_temporary_name(output));
    remember_failure(output, fclose(output->file) != 0);
    free(output->buffer);
    output->file = NULL;
    output->buffer = NULL;
}

void brn_output_close(BrnOutput *output) {
    flush(output);
    if (output->file && (output->created || fileno(output->file) >= MOST_DESCRIPTORS_HELD))
        name_and_close(output);
}

/* Without hard links, the file is replaced all the same but cannot be brought back. */
static void keep_older(BrnOutput *output) {
    size_t size = strlen(output->temporary) + sizeof "~";
    output->older = malloc(size);
    if (output->older && snprintf(output->older, size, "%s~", output->temporary) > 0 &&
        !link(output->path, output->older))
        return;
    free(output->older);
    output->older = NULL;
}

/* Returns the output that could not be renamed, after taking back those before it, or NULL. */
static const BrnOutput *put_in_place(BrnOutput *const *outputs, size_t count) {
    size_t placed = 0;
    for (; placed < count; placed++) {
        BrnOutput *output = outputs[placed];
        if (output->replaces && placed + 1 < count)
            keep_older(output);
        remember_failure(output, rename(output->temporary, output->path) != 0);
        if (output->failure)
            break;
        output->created = false;
    }
    for (size_t i = 0; placed < count && i < placed; i++) {
        if (outputs[i]->older)
            (void)rename(outputs[i]->older, outputs[i]->path);
        else if (!outputs[i]->replaces)
            unlink(outputs[i]->path);
    }
    return placed < count ? outputs[placed] : NULL;
}

BrnStatus brn_output_commit(BrnOutput *const *outputs, size_t count, BrnError *err) {
    const BrnOutput *failed = NULL;
    for (size_t i = 0; i < count && !failed; i++) {
        flush(outputs[i]);
        failed = outputs[i]->failure ? outputs[i] : NULL;
    }
    for (size_t i = 0; i < count && !failed; i++) { /* Only now, since flushing can take seconds. */
        name_and_close(outputs[i]);
        failed = outputs[i]->failure ? outputs[i] : NULL;
    }
    commits_renaming++;
    if (!failed && !ending_signal)
        failed = put_in_place(outputs, count);
    BrnStatus status = BRN_OK;
    if (failed)
        status = brn_fail(err, BRN_IO, "%s: could not be written (%s); make room or choose another place", failed->path,
                          strerror(failed->failure));
    for (size_t i = 0; i < count; i++)
        brn_output_discard(outputs[i]);
    if (--commits_renaming == 0 && ending_signal)
        (void)raise(ending_signal);
    return status;
}

BrnStatus brn_output_set_finish(BrnOutputSet *set, BrnStatus status, BrnError *err) {
    if (status == BRN_OK)
        status = brn_output_commit(set->outputs, set->count, err);
    else
        for (size_t i = 0; i < set->count; i++)
            brn_output_discard(set->outputs[i]);
    free(set->outputs);
    *set = (BrnOutputSet){0};
    return status;
}

BrnStatus brn_output_set_add(BrnOutputSet *set, BrnOutput *output, BrnError *err) {
    brn_output_close(output);
    BrnOutput **outputs = output->failure ? NULL : realloc(set->outputs, (set->count + 1) * sizeof(BrnOutput *));
    if (!outputs) {
        output->failure = output->failure ? output->failure : ENOMEM;
        return brn_output_commit(&output, 1, err); /* Which reports the failure and frees it. */
    }
    set->outputs = outputs;
    outputs[set->count++] = output;
    return BRN_OK;
}
