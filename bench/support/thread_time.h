#ifndef BRN_BENCH_SUPPORT_THREAD_TIME_H
#define BRN_BENCH_SUPPORT_THREAD_TIME_H

#include <time.h>

/* CPU time of the calling thread. */
static inline double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
