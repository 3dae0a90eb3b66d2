/* A rule's table, cut short again and again or shared by threads, ends with the same values. */
#include <pthread.h>
#include <stdlib.h>

#include "disturb.h"
#include "rule/values.h"
#include "support.h"

enum {
    ROOM = 64 * MIB,
    READINGS = 60,
};

/* A line and a square that are dense, scattered states, a sliding interval, and a rising game. */
static const struct {
    const char *text;
    int64_t largest;
} rules[] = {
    {"rule(n -> [i, n-3-i] for i in 0..(n-3)/2)", 900},
    {"rule(a, b -> (a-k, b) for k in 1..a; (a-k, b-k) for k in 1..b)", 70},
    {"rule(n, m -> (n-k, (m + 2^(40+k)) % 2^46) for k in [1, 2, 5])", 60},
    {"rule(n -> n-k for k in 1..n/2; n-d for d in prime_factors(n))", 3000},
    {"rule(n -> n-k*k for k in 1..isqrt(n))", 6000},
    {"rule(n -> n+k for k in [1, 3, 4] if n < 5000)", 4000},
};

static uint64_t undisturbed[sizeof rules / sizeof *rules];

static void read_values(struct work *work, void *argument)
{
    struct reading *reading = argument;
    struct rule_game *game = rule_open(work, span_of(rules[reading->game].text));
    const int64_t largest = rules[reading->game].largest;
    reading->digest = 0;
    for (int64_t i = 1; i <= READINGS; i++) {
        const int64_t state[] = {largest * i / READINGS, i * 37 % largest};
        reading->digest = reading->digest * 1000003 + rule_solve(game, RULE_OUTCOME, state);
        reading->digest = reading->digest * 1000003 + rule_solve(game, RULE_VALUE, state);
    }
}

static int set_up(void **state UNUSED)
{
    struct store store;
    store_open(&store, ROOM);
    for (size_t rule = 0; rule < sizeof rules / sizeof *rules; rule++)
        undisturbed[rule] = read_undisturbed(&store, read_values, rule);
    store_close(&store);
    return 0;
}

static void for_each_rule(disturbance *disturb)
{
    for (size_t rule = 0; rule < sizeof rules / sizeof *rules; rule++) {
        struct store store;
        store_open(&store, ROOM);
        assert_int_equal(disturb(&store, read_values, rule), undisturbed[rule]);
        assert_true(table_cache_usage(store.cache).tables <=
                    4); /* the rule's; a sieve, or those of its takes */
        store_close(&store);
    }
}

TEST(a_builder_that_runs_out_of_steps_is_resumed)
{
    for_each_rule(read_short_of_steps);
}

TEST(a_builder_that_runs_out_of_memory_is_resumed)
{
    for_each_rule(read_short_of_memory);
}

TEST(threads_share_one_table)
{
    for_each_rule(read_in_threads);
}

struct rule_question {
    const char *text;
    int64_t heap;
    uint64_t search;
    uint32_t value;
};

static void answer(struct work *work, void *argument)
{
    struct rule_question *question = argument;
    search_budget_set(work, question->search);
    struct rule_game *game = rule_open(work, span_of(question->text));
    if (question->search)
        game->least_search = 0; /* so that a refusal comes quickly */
    question->value = rule_solve(game, RULE_VALUE, &question->heap);
}

struct rule_job {
    struct store store;
    atomic_bool cancelled;
    struct ending ending;
};

static const char nim_the_long_way[] = "rule(n -> n-k for k in 1..n if k | 1)";

static void *run_long_job(void *argument)
{
    struct rule_job *job = argument;
    job->ending = store_run(&job->store, &(struct budget){.cancelled = &job->cancelled}, answer,
                            &(struct rule_question){nim_the_long_way, 1000000, UINT64_MAX, 0});
    return NULL;
}

TEST(the_loop_reads_what_another_thread_has_found_and_a_cancelled_one_leaves)
{
    const struct budget loop = {.quick_steps = 20000};
    struct rule_job job = {.cancelled = false};
    struct rule_question small = {nim_the_long_way, 500, 0, 0};
    struct rule_question large = {nim_the_long_way, 900000, 0, 0};
    store_open(&job.store, ROOM);
    assert_int_equal(store_run(&job.store, &loop, answer, &small).end, WORK_DEFERRED);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_long_job, &job), 0);
    while (table_cache_usage(job.store.cache).progress < 1000)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    enum work_end during = WORK_DEFERRED; /* as it is at the moment of a store */
    for (int tries = 0; tries < 1000 && during == WORK_DEFERRED; tries++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        during = store_run(&job.store, &loop, answer, &small).end;
    }
    job.cancelled = true;
    pthread_join(thread, NULL);
    assert_int_equal(during, WORK_DONE);
    assert_int_equal(job.ending.end, WORK_CANCELLED);
    assert_int_equal(store_run(&job.store, &loop, answer, &small).end, WORK_DONE);
    assert_int_equal(small.value, 500);
    assert_int_equal(store_run(&job.store, &loop, answer, &large).end, WORK_DEFERRED);
    store_close(&job.store);
}

static uint64_t number_after(const char *message, const char *words)
{
    assert_contains(message, words);
    return strtoull(strstr(message, words) + strlen(words), NULL, 10);
}

/* Their costs grow as the first, the second and the 3/2 power of the heap. */
TEST(the_search_that_a_refusal_advises_is_enough_for_an_empty_table)
{
    const struct rule_question questions[] = {
        {"rule(n -> n-1; n-popcount(n) if n > 0)", 2000000, 40000, 0},
        {"rule(n -> n-k for k in 1..n if n & k == 0)", 6000, 40000, 0},
        {"rule(n -> n-k*k for k in 1..isqrt(n))", 100000, 40000, 0},
    };
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        struct rule_question question = questions[i];
        struct store store;
        store_open(&store, ROOM);
        const struct ending ending = store_run(&store, NULL, answer, &question);
        store_close(&store);
        assert_int_equal(ending.error, ERROR_LIMIT);
        assert_in_range(number_after(ending.message, "with "), 1, question.heap);
        assert_contains(ending.message, "should be enough");
        question.search = number_after(ending.message, "search=");
        store_open(&store, ROOM);
        assert_int_equal(store_run(&store, NULL, answer, &question).end, WORK_DONE);
        store_close(&store);
    }
}

TEST(a_retry_goes_on_as_the_refusal_says)
{
    struct store store;
    store_open(&store, ROOM);
    struct rule_question question = {"rule(n -> n-k for k in 1..n if n & k == 0)", 8000, 40000, 0};
    uint64_t solved = 0;
    for (struct ending ending; (ending = store_run(&store, NULL, answer, &question)).error;) {
        assert_contains(ending.message, "a retry goes on");
        assert_true(number_after(ending.message, "with ") > solved);
        solved = number_after(ending.message, "with ");
    }
    assert_true(solved > 0);
    store_close(&store);
}

TEST(a_long_game_that_the_memory_cannot_hold_is_told_so)
{
    struct store store;
    store_open(&store, ROOM);
    struct rule_question question = {"rule(n -> n-1)", 1000000000, 40000, 0};
    const struct ending ending = store_run(&store, NULL, answer, &question);
    assert_in_range(number_after(ending.message, "limits.memory_mib = "), 2000, 4000);
    assert_in_range(number_after(ending.message, "also need search="), 100000000, 1000000000);
    store_close(&store);
}

/* Each state's interval is far from the last one's, unless they are solved from the bottom up. */
TEST(intervals_beside_a_short_move_are_not_quadratic)
{
    struct store store;
    store_open(&store, ROOM);
    struct rule_question question = {"rule(n -> n-k for k in n/2+1..n; n-1)", 200000, 2000000, 0};
    assert_int_equal(store_run(&store, NULL, answer, &question).end, WORK_DONE);
    assert_int_equal(question.value, 32);
    store_close(&store);
}

static void answer_and_count(struct work *work, void *argument)
{
    static uint64_t steps;
    const struct rule_question *question = argument;
    answer(work, argument);
    steps += work_steps(work);
    assert_true(steps < 2000 * (uint64_t)question->heap + 1000000);
}

/* A window that started empty would cost each request as much as its interval is long. */
TEST(requests_in_rising_order_are_not_quadratic)
{
    struct store store;
    store_open(&store, ROOM);
    struct rule_question question = {"rule(n -> n-k for k in 1..n/2)", 0, 0, 0};
    while (++question.heap < 20000)
        assert_int_equal(store_run(&store, NULL, answer_and_count, &question).end, WORK_DONE);
    store_close(&store);
}

/* Its box would hold a hundred times as many states as it can reach. */
TEST(a_long_game_with_a_stride_is_not_filled)
{
    struct store store;
    store_open(&store, ROOM);
    struct rule_question question = {"rule(n -> n-100; n-300 if n%7 > 0)", 10000000, 0, 0};
    assert_int_equal(store_run(&store, NULL, answer, &question).end, WORK_DONE);
    assert_true(table_cache_usage(store.cache).bytes < (size_t)question.heap);
    store_close(&store);
}

/* Its stack would take 24 bytes for each move if it were not thinned. */
TEST(a_long_game_takes_little_memory)
{
    struct store store;
    store_open(&store, 12 * MIB);
    struct rule_question question = {"rule(n -> n-1)", 700001, 0, 0};
    assert_int_equal(store_run(&store, NULL, answer, &question).end, WORK_DONE);
    assert_int_equal(question.value, 1);
    assert_true(table_cache_usage(store.cache).bytes < 5 * (size_t)question.heap);
    store_close(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_builder_that_runs_out_of_steps_is_resumed),
        cmocka_unit_test(a_builder_that_runs_out_of_memory_is_resumed),
        cmocka_unit_test(threads_share_one_table),
        cmocka_unit_test(the_loop_reads_what_another_thread_has_found_and_a_cancelled_one_leaves),
        cmocka_unit_test(the_search_that_a_refusal_advises_is_enough_for_an_empty_table),
        cmocka_unit_test(a_retry_goes_on_as_the_refusal_says),
        cmocka_unit_test(a_long_game_that_the_memory_cannot_hold_is_told_so),
        cmocka_unit_test(intervals_beside_a_short_move_are_not_quadratic),
        cmocka_unit_test(requests_in_rising_order_are_not_quadratic),
        cmocka_unit_test(a_long_game_with_a_stride_is_not_filled),
        cmocka_unit_test(a_long_game_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
