/* Cuts a builder of tables short, or runs several at once. */
#include "disturb.h"

#include <pthread.h>

#include "support.h"

enum {
    THREADS = 4,
    LEAST_FAILURES = 10, /* with fewer, the test would have disturbed too little */
};

uint64_t read_undisturbed(struct store *store, reading_task *task, size_t game)
{
    struct reading reading = {.game = game};
    assert_int_equal(store_run(store, NULL, task, &reading).end, WORK_DONE);
    return reading.digest;
}

uint64_t read_short_of_steps(struct store *store, reading_task *task, size_t game)
{
    struct reading reading = {.game = game};
    for (uint64_t failures = 0;; failures++) {
        const struct budget budget = {.quick_steps = 1 + test_random_below(1000 + 300 * failures),
                                      .may_wait = true};
        const enum work_end end = store_run(store, &budget, task, &reading).end;
        if (end == WORK_DONE) {
            assert_true(failures > LEAST_FAILURES);
            return reading.digest;
        }
        assert_int_equal(end, WORK_DEFERRED);
    }
}

uint64_t read_short_of_memory(struct store *store, reading_task *task, size_t game)
{
    struct reading reading = {.game = game};
    store->memory.reclaimer = NULL; /* an eviction would hide what a failure has left behind */
    for (size_t limit = 0, failures = 0;; limit += 16 + limit / 64, failures++) {
        store->memory.limit = limit;
        const struct ending ending = store_run(store, NULL, task, &reading);
        if (ending.end == WORK_DONE) {
            assert_true(failures > LEAST_FAILURES);
            return reading.digest;
        }
        assert_true(ending.error == ERROR_LIMIT || ending.error == ERROR_BUSY);
    }
}

struct reading_thread {
    pthread_t thread;
    struct store *store;
    reading_task *task;
    struct reading reading;
    enum work_end end;
};

static void *run_reader(void *argument)
{
    struct reading_thread *reader = argument;
    reader->end = store_run(reader->store, NULL, reader->task, &reader->reading).end;
    return NULL;
}

uint64_t read_in_threads(struct store *store, reading_task *task, size_t game)
{
    struct reading_thread readers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        readers[i] = (struct reading_thread){.store = store, .task = task, .reading.game = game};
        assert_int_equal(pthread_create(&readers[i].thread, NULL, run_reader, &readers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(readers[i].thread, NULL);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(readers[i].end, WORK_DONE);
        assert_int_equal(readers[i].reading.digest, readers[0].reading.digest);
    }
    return readers[0].reading.digest;
}
