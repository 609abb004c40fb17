#include "base/tasks.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define SECOND_CHUNK (4 << 20) /* ASan touches an eighth of every allocation. */
#else
#define SECOND_CHUNK                                                                                                   \
    (64 << 20) /* A whole block's work in one run, to be reused as a whole. Only the part in use is touched. */
#define ASAN_POISON_MEMORY_REGION(memory, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes) ((void)0)
#endif

enum { LINE = 64, FIRST_CHUNK = 1 << 20, HUGE_PAGE = 2 << 20, MAX_CHUNKS = 96 };

typedef struct Kept {
    _Alignas(16) struct Kept *previous;
    struct Kept *next;
} Kept;

typedef struct Chunk {
    char *memory, *start;
    size_t bytes;
} Chunk;

typedef struct Job {
    BrnWorker *workers;
    int threads;
    atomic_bool abandoned;
    const atomic_bool *cancelled;
    atomic_flag kept_lock;
    Kept kept; /* The head of a ring. */
} Job;

/* A suspended task's thread runs only that task's descendants, so one stack of scratch serves the whole thread. */
struct BrnWorker {
    Job *job;
    jmp_buf *escape;
    size_t chunk, used;
    Chunk chunks[MAX_CHUNKS];
};

static atomic_long allocations_until_failure = -1;

void brn_job_fail_allocation(long countdown) { allocations_until_failure = countdown; }

void brn_job_abandon(BrnWorker *worker) {
    worker->job->abandoned = true;
    longjmp(*worker->escape, 1);
}

int brn_job_threads(const BrnWorker *worker) { return worker->job->threads; }

static _Thread_local const atomic_bool *cancel_flag;

void brn_job_cancel_when(const atomic_bool *flag) { cancel_flag = flag; }

const atomic_bool *brn_job_cancel_flag(const BrnWorker *worker) { return worker->job->cancelled; }

static size_t checked_bytes(BrnWorker *worker, size_t count, size_t size) {
    size_t bytes = 0;
    bool made_to_fail = allocations_until_failure >= 0 && atomic_fetch_sub(&allocations_until_failure, 1) == 0;
    bool cancelled = worker->job->cancelled && *worker->job->cancelled;
    if (made_to_fail || cancelled || __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        brn_job_abandon(worker);
    return bytes;
}

/* Page faults cost a tenth of a large build unless the big arrays sit on huge pages. */
void brn_prefer_huge_pages(char *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t skip = -(uintptr_t)memory % HUGE_PAGE;
    if (bytes >= skip + HUGE_PAGE)
        (void)madvise(memory + skip, (bytes - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory, (void)bytes;
#endif
}

static void next_chunk(BrnWorker *worker, size_t bytes) {
    size_t index = worker->chunk + (worker->used > 0);
    if (index == MAX_CHUNKS)
        brn_job_abandon(worker);
    Chunk *chunk = &worker->chunks[index];
    if (chunk->bytes < bytes) {
        size_t usual = index == 0 ? FIRST_CHUNK : (size_t)SECOND_CHUNK * (index < 8 ? index : 8);
        size_t size = bytes > usual ? bytes : usual, alignment = size < HUGE_PAGE ? LINE : HUGE_PAGE;
        free(chunk->memory);
        *chunk = (Chunk){.memory = malloc(size + alignment)};
        if (!chunk->memory)
            brn_job_abandon(worker);
        chunk->start = chunk->memory + -(uintptr_t)chunk->memory % alignment;
        chunk->bytes = size;
        brn_prefer_huge_pages(chunk->start, size);
    }
    worker->chunk = index;
    worker->used = 0;
}

void *brn_scratch(BrnWorker *worker, size_t count, size_t size) {
    size_t bytes = checked_bytes(worker, count, size) + LINE;
    size_t reserved = (bytes + LINE) / LINE * LINE;
    if (worker->used + reserved > worker->chunks[worker->chunk].bytes)
        next_chunk(worker, reserved);
    char *memory = worker->chunks[worker->chunk].start + worker->used;
    worker->used += reserved;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    ASAN_POISON_MEMORY_REGION(memory + bytes, reserved - bytes);
    return memory;
}

void *brn_scratch_filled(BrnWorker *worker, size_t count, size_t size, int byte) {
    void *memory = brn_scratch(worker, count, size);
    return memset(memory, byte, count * size);
}

/* A mark counts the bytes of all the chunks below, so it is one number. */
size_t brn_scratch_mark(const BrnWorker *worker) {
    size_t mark = worker->used;
    for (size_t i = 0; i < worker->chunk; i++)
        mark += worker->chunks[i].bytes;
    return mark;
}

void brn_scratch_release(BrnWorker *worker, size_t mark) {
    size_t chunk = 0;
    while (mark > worker->chunks[chunk].bytes)
        mark -= worker->chunks[chunk++].bytes;
#ifdef __SANITIZE_ADDRESS__
    for (size_t i = chunk, from = mark; i <= worker->chunk; i++, from = 0) {
        size_t to = i == worker->chunk ? worker->used : worker->chunks[i].bytes;
        if (to > from)
            ASAN_POISON_MEMORY_REGION(worker->chunks[i].start + from, to - from);
    }
#endif
    worker->chunk = chunk;
    worker->used = mark;
}

static void set_linked(Job *job, Kept *kept, bool linked) {
    while (atomic_flag_test_and_set(&job->kept_lock)) {
    }
    if (linked) {
        *kept = (Kept){&job->kept, job->kept.next};
        kept->previous->next = kept->next->previous = kept;
    } else {
        kept->previous->next = kept->next;
        kept->next->previous = kept->previous;
    }
    atomic_flag_clear(&job->kept_lock);
}

void *brn_keep(BrnWorker *worker, void *old, size_t count, size_t size) {
    size_t bytes = checked_bytes(worker, count, size) + sizeof(Kept) + LINE;
    Kept *before = old ? (Kept *)old - 1 : NULL;
    if (before)
        set_linked(worker->job, before, false);
    Kept *kept = realloc(before, bytes);
    if (!kept) {
        free(before);
        brn_job_abandon(worker);
    }
    brn_prefer_huge_pages((char *)kept, bytes);
    set_linked(worker->job, kept, true);
    return kept + 1;
}

void *brn_unkeep(BrnWorker *worker, void *memory) {
    set_linked(worker->job, (Kept *)memory - 1, false);
    return (Kept *)memory - 1;
}

void brn_drop(BrnWorker *worker, void *memory) {
    if (memory)
        free(brn_unkeep(worker, memory));
}

static void run_guarded(BrnWorker *worker, BrnTask *task, void *context, size_t index) {
    jmp_buf escape;
    jmp_buf *outer = worker->escape;
    volatile size_t mark = brn_scratch_mark(worker);
    worker->escape = &escape;
    if (!setjmp(escape))
        task(worker, context, index);
    worker->escape = outer;
    brn_scratch_release(worker, mark);
}

typedef struct Loop {
    Job *job;
    BrnTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static BrnWorker *this_worker(const Job *job) {
#ifdef _OPENMP
    if (job->threads > 1)
        return &job->workers[omp_get_thread_num()];
#endif
    return job->workers;
}

static void drain(Loop *loop) {
    BrnWorker *worker = this_worker(loop->job);
    for (size_t index = loop->next++; index < loop->count && !loop->job->abandoned; index = loop->next++)
        run_guarded(worker, loop->task, loop->context, index);
}

void brn_parallel_for(BrnWorker *worker, size_t count, BrnTask *task, void *context) {
    Loop loop = {.job = worker->job, .task = task, .context = context, .count = count};
    size_t threads = (size_t)worker->job->threads < count ? (size_t)worker->job->threads : count;
    if (threads > 1) {
#pragma omp taskgroup
        {
            for (size_t i = 1; i < threads; i++) {
#pragma omp task shared(loop)
                drain(&loop);
            }
            drain(&loop);
        }
    } else {
        drain(&loop);
    }
    if (worker->job->abandoned)
        brn_job_abandon(worker);
}

bool brn_job_run(int threads, BrnTask *task, void *context) {
    Job job = {.threads = 1, .cancelled = cancel_flag, .kept_lock = ATOMIC_FLAG_INIT};
#ifdef _OPENMP
    job.threads = threads > 0 ? threads : omp_get_max_threads();
#else
    (void)threads;
#endif
    job.kept = (Kept){&job.kept, &job.kept};
    job.workers = calloc((size_t)job.threads, sizeof *job.workers);
    if (!job.workers)
        return false;
    for (int i = 0; i < job.threads; i++)
        job.workers[i].job = &job;
#pragma omp parallel num_threads(job.threads) if (job.threads > 1)
#pragma omp single
    run_guarded(this_worker(&job), task, context, 0);

    for (Kept *kept = job.kept.next, *next = NULL; kept != &job.kept; kept = next) {
        next = kept->next;
        free(kept);
    }
    for (int i = 0; i < job.threads; i++)
        for (int k = 0; k < MAX_CHUNKS; k++)
            free(job.workers[i].chunks[k].memory);
    free(job.workers);
    return !job.abandoned;
}
