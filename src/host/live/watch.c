#include "host/live/watch.h"

#include "base/file.h"
#include "package/format.h"

#include <string.h>
#include <sys/stat.h>

uint64_t brn_file_stamp(const char *path) {
    struct stat info = {0};
    (void)stat(path, &info);
    const int64_t facts[] = {(int64_t)info.st_ino, info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    return brn_digest(facts, sizeof facts, 0) | 1;
}

void brn_watch_add(BrnWatch *watch, const char *path) {
    for (uint32_t i = 0; i < watch->count; i++)
        if (!strcmp(watch->items[i].path, path))
            return;
    char *copy = BRN_RESERVE(*watch, 1) ? strdup(path) : NULL;
    if (copy)
        watch->items[watch->count++] = (BrnWatched){copy, brn_file_stamp(path)};
}

bool brn_watch_has(const BrnWatch *watch, const char *path) {
    for (uint32_t i = 0; i < watch->count; i++)
        if (brn_file_same(watch->items[i].path, path))
            return true;
    return false;
}

uint64_t brn_watch_change(const BrnWatch *watch) {
    uint64_t change = 0;
    for (uint32_t i = 0; i < watch->count; i++) {
        uint64_t stamp = brn_file_stamp(watch->items[i].path);
        if (stamp != watch->items[i].stamp)
            change = 2 * change + stamp;
    }
    return change;
}

void brn_watch_free(BrnWatch *watch) {
    for (uint32_t i = 0; i < watch->count; i++)
        free(watch->items[i].path);
    free(watch->items);
    *watch = (BrnWatch){0};
}
