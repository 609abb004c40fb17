#include "support/cases.h"

#include "base/array.h"
#include "support/thread_time.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Ten times the data falls out of a cache, which costs up to this much more than the algorithm does. */
#define CACHE_ALLOWANCE 2

static BRN_ARRAY(Case) cases;
static double started_ms, spent_ms;

void add_case(Case added) { BRN_PUSH(cases, added); }
void start_clock(void) { started_ms = thread_ms(); }

void stop_clock_with(const char *failure) {
    spent_ms += thread_ms() - started_ms;
    if (failure) {
        (void)fprintf(stderr, "a case failed: %s\n", failure);
        exit(1);
    }
}

void average_over(int runs) { spent_ms /= runs; }

/* The least of two to five runs. */
static double time_ms(const Case *timed, int size) {
    double least = INFINITY, start = thread_ms();
    for (int i = 0; i < 2 || (i < 5 && thread_ms() - start < 300); i++) {
        spent_ms = 0;
        timed->run(size);
        least = fmin(least, spent_ms);
    }
    return least;
}

void run_cases(const char *word) {
    /* Otherwise only the larger size would pay the system for fresh pages in every run. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    int too_steep = 0;
    printf("%-24s %22s %9s %9s %7s %6s\n", "technique", "usual size", "ms", "10x, ms", "growth", "needs");
    for (const Case *timed = cases.items; timed < cases.items + cases.count; timed++) {
        if (word && !strstr(timed->name, word))
            continue;
        double usual = time_ms(timed, timed->size), large = time_ms(timed, 10 * timed->size);
        double needs =
            (double[]){10, 10 * log(10.0 * timed->size) / log(timed->size), pow(10, 1.5), 100}[timed->growth];
        bool steep = large / usual > CACHE_ALLOWANCE * needs;
        printf("%-24s %9d %-12s %9.2f %9.1f %6.1fx %5.0fx%s\n", timed->name, timed->size, timed->unit, usual, large,
               large / usual, needs, steep ? "  too steep" : "");
        (void)fflush(stdout);
        too_steep += steep;
    }
    printf("%d grow over %d times as fast as their algorithms need. Times are of the calling thread.\n", too_steep,
           CACHE_ALLOWANCE);
    free(cases.items);
}
