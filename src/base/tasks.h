/* Nested parallel loops, and the memory that they use.
 *
 * Work runs inside a job. The job owns every allocation made through it, so running out of memory needs no check at
 * each call: the allocation abandons its task, each enclosing loop abandons its own, and brn_job_run returns false
 * with nothing leaked. Code inside a job must therefore hold no other resource across an allocation or a loop. */
#ifndef BRN_BASE_TASKS_H
#define BRN_BASE_TASKS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* One thread's view of the job. Valid only in the task that it was handed to. */
typedef struct BrnWorker BrnWorker;
typedef void BrnTask(BrnWorker *worker, void *context, size_t index);

/* Runs task(worker, context, 0) on a team of `threads` (0: one for each core). False if the job was abandoned. */
bool brn_job_run(int threads, BrnTask *task, void *context);

/* Runs task for each index below count, in any order and on any of the job's threads. Loops nest. */
void brn_parallel_for(BrnWorker *worker, size_t count, BrnTask *task, void *context);

/* Ends the job early, as a failed allocation does. The caller records why beforehand. */
_Noreturn void brn_job_abandon(BrnWorker *worker);
int brn_job_threads(const BrnWorker *worker);

/* Once the flag is set, each job that this thread runs is abandoned at its next allocation. */
void brn_job_cancel_when(const atomic_bool *flag);
const atomic_bool *brn_job_cancel_flag(const BrnWorker *worker); /* Or NULL. */

/* Stack memory, freed when the task returns or at brn_scratch_release. Aligned to 64 bytes, and followed by 64 more
 * that vector loads may read. */
void *brn_scratch(BrnWorker *worker, size_t count, size_t size);
void *brn_scratch_filled(BrnWorker *worker, size_t count, size_t size, int byte);
size_t brn_scratch_mark(const BrnWorker *worker);
void brn_scratch_release(BrnWorker *worker, size_t mark);

/* Heap memory that outlives the task: any thread of the job may resize or drop it, and the job's end frees the rest.
 * `old` may be NULL. Followed by 64 readable bytes. */
void *brn_keep(BrnWorker *worker, void *old, size_t count, size_t size);
void brn_drop(BrnWorker *worker, void *memory);
/* Takes that memory from the job, to outlive it. Returns what to free. */
void *brn_unkeep(BrnWorker *worker, void *memory);

#define BRN_SCRATCH(worker, Type, count) ((Type *)brn_scratch(worker, count, sizeof(Type)))
#define BRN_SCRATCH_ZERO(worker, Type, count) ((Type *)brn_scratch_filled(worker, count, sizeof(Type), 0))
#define BRN_SCRATCH_ONES(worker, Type, count) ((Type *)brn_scratch_filled(worker, count, sizeof(Type), 0xff))
#define BRN_KEEP(worker, Type, count) ((Type *)brn_keep(worker, NULL, count, sizeof(Type)))

/* A hint for any large allocation that has not been written yet. */
void brn_prefer_huge_pages(char *memory, size_t bytes);

/* For tests: the allocation that many from now fails, once. Negative: none does. */
void brn_job_fail_allocation(long countdown);

#endif
