/* Each real builder, cut short again and again or shared by threads, ends with the same table. */
#include <pthread.h>

#include "plain_mex.h"
#include "store.h"
#include "support.h"

enum {
    LENGTH = 4608, /* a checkpoint, so that no table is built past it */
    THREADS = 4,
    ROOM = 64 * MIB,
};

enum game_id {
    OFFICERS,
    GRUNDY,
    WITHOUT_SPARSE_SPACE,
    LIST,
    SQUARES,
    FIBONACCI,
    PRIMES,
    GAME_COUNT,
};

static struct sequence sequence_of_game(struct work *work, enum game_id game)
{
    static const struct take_range list[] = {{2, 5}, {40, 40}, {300, 900}, {2000, 2100}};
    switch (game) {
    case OFFICERS:
        return sequence_of_splits(split_rule_of(work, "0.6", false), KERNEL_FASTEST);
    case GRUNDY:
        return sequence_of_splits(split_rule_of(work, "4.", true), KERNEL_FASTEST);
    case WITHOUT_SPARSE_SPACE:
        return sequence_of_splits(split_rule_of(work, "0.007", false), KERNEL_FASTEST);
    case LIST:
        return sequence_of_takes(list, sizeof list / sizeof *list);
    case SQUARES:
        return sequence_of_square_takes();
    case FIBONACCI:
        return sequence_of_fibonacci_takes();
    default:
        return sequence_of_prime_takes();
    }
}

struct reading {
    struct store *store;
    enum game_id game;
    uint64_t digest;
    uint64_t steps; /* they decide a table's reach, so they must agree too */
};

/* Heap by heap, so that the table grows many times. */
static void read_values(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct sequence sequence = sequence_of_game(work, reading->game);
    reading->digest = 0;
    for (size_t heap = 0; heap < LENGTH; heap++)
        reading->digest =
            reading->digest * 1000003 + sequence_value(work, &sequence, number_of(heap));
}

static void read_steps(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct sequence sequence = sequence_of_game(work, reading->game);
    sequence_cover(work, &sequence, number_of(LENGTH - 1));
    reading->steps = ((const struct sequence_state *)table_state(sequence.table))->steps;
}

static struct reading undisturbed[GAME_COUNT];

static int read_undisturbed(void **state UNUSED)
{
    struct store store;
    store_open(&store, ROOM);
    for (enum game_id game = 0; game < GAME_COUNT; game++) {
        undisturbed[game].game = game;
        assert_int_equal(store_run(&store, NULL, read_steps, &undisturbed[game]).end, WORK_DONE);
        assert_int_equal(store_run(&store, NULL, read_values, &undisturbed[game]).end, WORK_DONE);
    }
    store_close(&store);
    return 0;
}

static void for_each_game(void (*disturb)(struct reading *reading))
{
    for (enum game_id game = 0; game < GAME_COUNT; game++) {
        struct store store;
        store_open(&store, ROOM);
        struct reading reading = {&store, game, 0, 0};
        disturb(&reading);
        assert_int_equal(store_run(&store, NULL, read_steps, &reading).end, WORK_DONE);
        assert_int_equal(reading.digest, undisturbed[game].digest);
        assert_int_equal(reading.steps, undisturbed[game].steps);
        store_close(&store);
    }
}

static void run_out_of_steps(struct reading *reading)
{
    for (int failures = 0;; failures++) {
        const uint64_t most = 1000 + 300 * (uint64_t)failures;
        const struct budget budget = {.quick_steps = 1 + test_random_below(most), .may_wait = true};
        const enum work_end end = store_run(reading->store, &budget, read_values, reading).end;
        if (end == WORK_DONE) {
            assert_true(failures > 10);
            return;
        }
        assert_int_equal(end, WORK_DEFERRED);
    }
}

TEST(builders_that_run_out_of_steps)
{
    for_each_game(run_out_of_steps);
}

/* Nothing is evicted, and the limit creeps up, so that one allocation after another fails. */
static void run_out_of_memory(struct reading *reading)
{
    struct memory *memory = &reading->store->memory;
    memory->reclaimer = NULL;
    for (size_t limit = 0, failures = 0;; limit += 16 + limit / 64, failures++) {
        memory->limit = limit;
        const struct ending ending = store_run(reading->store, NULL, read_values, reading);
        if (ending.end == WORK_DONE) {
            assert_true(failures > 10);
            return;
        }
        assert_true(ending.error == ERROR_LIMIT || ending.error == ERROR_BUSY);
    }
}

TEST(builders_that_run_out_of_memory)
{
    for_each_game(run_out_of_memory);
}

static void *read_in_thread(void *argument)
{
    struct reading *reading = argument;
    store_run(reading->store, NULL, read_values, reading);
    return NULL;
}

static void share(struct reading *reading)
{
    pthread_t threads[THREADS];
    struct reading readings[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        readings[i] = *reading;
        assert_int_equal(pthread_create(&threads[i], NULL, read_in_thread, &readings[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(readings[i].digest, readings[0].digest);
    }
    *reading = readings[0];
}

TEST(threads_that_build_in_turns)
{
    for_each_game(share);
}

struct long_job {
    struct store store;
    atomic_bool cancelled;
    struct ending ending;
};

static void seek_officers_period(struct work *work, void *unused UNUSED)
{
    struct sequence sequence = sequence_of_game(work, OFFICERS);
    work->tables->scan = SEQUENCE_MOST;
    sequence_period(work, &sequence);
}

static void *run_long_job(void *argument)
{
    struct long_job *job = argument;
    const struct budget budget = {.cancelled = &job->cancelled};
    job->ending = store_run(&job->store, &budget, seek_officers_period, NULL);
    return NULL;
}

TEST(a_thread_that_is_cancelled_leaves_its_values)
{
    struct long_job job = {.cancelled = false};
    store_open(&job.store, ROOM);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_long_job, &job), 0);
    while (table_cache_progress(job.store.cache) <= LENGTH)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    job.cancelled = true;
    pthread_join(thread, NULL);
    assert_int_equal(job.ending.end, WORK_CANCELLED);

    const struct budget may_not_build = {.quick_steps = 1000000};
    struct reading kept = {.game = OFFICERS};
    assert_int_equal(store_run(&job.store, &may_not_build, read_values, &kept).end, WORK_DONE);
    assert_int_equal(kept.digest, undisturbed[OFFICERS].digest);
    store_close(&job.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builders_that_run_out_of_steps),
        cmocka_unit_test(builders_that_run_out_of_memory),
        cmocka_unit_test(threads_that_build_in_turns),
        cmocka_unit_test(a_thread_that_is_cancelled_leaves_its_values),
    };
    return cmocka_run_group_tests(tests, read_undisturbed, NULL);
}
