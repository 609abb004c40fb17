/* Files that are looked at now and then to see if they have changed. Unlike notifications, that works however an editor
 * saves, and on any file system. */
#ifndef BRN_HOST_LIVE_WATCH_H
#define BRN_HOST_LIVE_WATCH_H

#include "base/array.h"

typedef struct BrnWatched {
    char *path;
    uint64_t stamp;
} BrnWatched;

typedef BRN_ARRAY(BrnWatched) BrnWatch;

/* Of the file as it is now, which need not exist. Never 0. */
uint64_t brn_file_stamp(const char *path);
void brn_watch_add(BrnWatch *watch, const char *path);       /* As it is now, unless it is there. */
bool brn_watch_has(const BrnWatch *watch, const char *path); /* By whatever name. */
/* 0 if none has changed. Otherwise a number that stays the same until one changes again. */
uint64_t brn_watch_change(const BrnWatch *watch);
void brn_watch_free(BrnWatch *watch); /* Leaves it empty. */

#endif
