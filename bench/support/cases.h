/* A table of timings that shows how each grows. */
#ifndef BRN_BENCH_SUPPORT_CASES_H
#define BRN_BENCH_SUPPORT_CASES_H

#include <stdbool.h>

/* How its algorithm's time grows with the size. */
typedef enum Growth { LINEAR, N_LOG_N, N_ROOT_N, QUADRATIC } Growth;

typedef struct Case {
    const char *name, *unit;
    int size; /* A usual one. It is also run at ten times that. */
    Growth growth;
    void (*run)(int size);
} Case;

void add_case(Case added);
void start_clock(void);
void stop_clock_with(const char *failure);
#define stop_clock(succeeded) stop_clock_with((succeeded) ? NULL : brn_problem()->message)
void average_over(int runs); /* Divides the time so far. */
/* Prints those whose names have the word, or with NULL all, at their usual size and at ten times that. */
void run_cases(const char *word);

/* Only what stands in here counts. It is true if it worked. */
#define TIMED(call) (start_clock(), stop_clock(call))

#define CASE(name, usual_size, unit, growth)                                                                           \
    static void run_##name(int size);                                                                                  \
    __attribute__((constructor)) static void add_##name(void) {                                                        \
        add_case((Case){#name, unit, usual_size, growth, run_##name});                                                 \
    }                                                                                                                  \
    static void run_##name(int size)

#endif
