#include "base/process.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void brn_argument(BrnArguments *arguments, const char *format, ...) {
    char *word = NULL;
    va_list values;
    va_start(values, format);
    if (BRN_RESERVE(*arguments, 2) && vasprintf(&word, format, values) >= 0) {
        arguments->items[arguments->count++] = word;
        arguments->items[arguments->count] = NULL;
    } else {
        arguments->failed = true;
    }
    va_end(values);
}

void brn_arguments_split(BrnArguments *arguments, const char *words) {
    while (words && *(words += strspn(words, " \t\n"))) {
        size_t length = strcspn(words, " \t\n");
        brn_argument(arguments, "%.*s", (int)length, words);
        words += length;
    }
}

void brn_arguments_free(BrnArguments *arguments) {
    for (uint32_t i = 0; i < arguments->count; i++)
        free(arguments->items[i]);
    free(arguments->items);
    *arguments = (BrnArguments){0};
}

static void connect_to(posix_spawn_file_actions_t *actions, int descriptor, int as) {
    if (descriptor > 0)
        posix_spawn_file_actions_adddup2(actions, descriptor, as);
    else
        posix_spawn_file_actions_addopen(actions, as, "/dev/null", O_RDWR, 0);
}

int brn_process_start(BrnArguments *arguments, BrnPlumbing plumbing, pid_t *out) {
    if (arguments->failed || !arguments->count)
        return ENOMEM;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    connect_to(&actions, plumbing.input, STDIN_FILENO);
    connect_to(&actions, plumbing.messages, STDOUT_FILENO);
    connect_to(&actions, plumbing.messages, STDERR_FILENO);
    if (plumbing.file > 0)
        connect_to(&actions, plumbing.file, 3);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (plumbing.detached ? POSIX_SPAWN_SETPGROUP : 0));
    int failure = posix_spawnp(out, arguments->items[0], &actions, &attributes, arguments->items, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool brn_process_succeeds(pid_t process) {
    int ending = -1;
    while (waitpid(process, &ending, 0) < 0 && errno == EINTR) {
    }
    return !ending;
}

int brn_memory_file(void) { return memfd_create("burin", MFD_CLOEXEC); }

char *brn_descriptor_contents(int descriptor, size_t *size) {
    struct stat info;
    char *contents = descriptor < 0 || fstat(descriptor, &info) ? NULL : malloc((size_t)info.st_size + 1);
    ssize_t length = contents ? brn_file_read_at(descriptor, contents, (size_t)info.st_size, 0) : -1;
    if (length < 0) {
        free(contents);
        return NULL;
    }
    contents[length] = '\0';
    if (size)
        *size = (size_t)length;
    return contents;
}

bool brn_write_all(int descriptor, const void *data, size_t size) {
    for (const char *rest = data; size;) {
        ssize_t written = write(descriptor, rest, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            rest += written, size -= (size_t)written;
    }
    return true;
}
