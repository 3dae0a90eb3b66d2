/* Each real builder, cut short again and again or shared by threads, ends with the same table. */
#include <pthread.h>

#include "disturb.h"
#include "plain_mex.h"
#include "support.h"

enum {
    LENGTH = 4608, /* a checkpoint, so that no table is built past it */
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

/* Heap by heap, so that the table grows many times. */
static void read_values(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct sequence sequence = sequence_of_game(work, (enum game_id)reading->game);
    reading->digest = 0;
    for (size_t heap = 0; heap < LENGTH; heap++)
        reading->digest =
            reading->digest * 1000003 + sequence_value(work, &sequence, number_of(heap));
}

/* The steps decide a table's reach, so they must agree too. */
static void read_steps(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct sequence sequence = sequence_of_game(work, (enum game_id)reading->game);
    sequence_cover(work, &sequence, number_of(LENGTH - 1));
    reading->digest = ((const struct sequence_state *)table_state(sequence.table))->steps;
}

static struct {
    uint64_t values;
    uint64_t steps;
} undisturbed[GAME_COUNT];

static int set_up(void **state UNUSED)
{
    struct store store;
    store_open(&store, ROOM);
    for (size_t game = 0; game < GAME_COUNT; game++) {
        undisturbed[game].steps = read_undisturbed(&store, read_steps, game);
        undisturbed[game].values = read_undisturbed(&store, read_values, game);
    }
    store_close(&store);
    return 0;
}

static void for_each_game(disturbance *disturb)
{
    for (size_t game = 0; game < GAME_COUNT; game++) {
        struct store store;
        store_open(&store, ROOM);
        assert_int_equal(disturb(&store, read_values, game), undisturbed[game].values);
        assert_int_equal(read_undisturbed(&store, read_steps, game), undisturbed[game].steps);
        store_close(&store);
    }
}

TEST(builders_that_run_out_of_steps)
{
    for_each_game(read_short_of_steps);
}

TEST(builders_that_run_out_of_memory)
{
    for_each_game(read_short_of_memory);
}

TEST(threads_that_build_in_turns)
{
    for_each_game(read_in_threads);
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
    while (table_cache_usage(job.store.cache).progress <= LENGTH)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    job.cancelled = true;
    pthread_join(thread, NULL);
    assert_int_equal(job.ending.end, WORK_CANCELLED);

    const struct budget may_not_build = {.quick_steps = 1000000};
    struct reading kept = {.game = OFFICERS};
    assert_int_equal(store_run(&job.store, &may_not_build, read_values, &kept).end, WORK_DONE);
    assert_int_equal(kept.digest, undisturbed[OFFICERS].values);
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
    return cmocka_run_group_tests(tests, set_up, NULL);
}
