/* The cache of tables: growth, eviction, and threads that build, wait and fail. */
#include <pthread.h>
#include <semaphore.h>

#include "store.h"
#include "support.h"

enum {
    THREADS = 4,
    LARGE = 100000, /* items: three such tables fit the memory, and four do not */
    MEMORY = 3 * MIB,
};

/* One request for a table of the multiples of `factor`. */
struct errand {
    uint64_t factor;
    size_t length;
    struct budget budget;
    bool fails_at_gate;

    bool right;
    size_t length_before;
    struct ending ending;
    pthread_t thread;
};

static struct store store;
static atomic_size_t items_built;

/* A builder that comes to this item says so, and stops until the gate is opened. */
static struct {
    size_t item;
    sem_t reached;
    sem_t opened;
} gate;

static _Thread_local const struct errand *own_errand;

static void pass_gate(struct work *work)
{
    gate.item = SIZE_MAX;
    sem_post(&gate.reached);
    sem_wait(&gate.opened);
    if (own_errand->fails_at_gate)
        work_fail(work, ERROR_TIMEOUT, "the builder gave up");
}

static void extend_multiples(struct work *work, struct table *table, size_t wanted)
{
    const uint64_t *factor = table_key(table);
    uint64_t *multiples = table_reserve(work, table, wanted, sizeof *multiples);
    for (size_t n = table_peek(table).length; n < wanted; n++) {
        if (n == gate.item)
            pass_gate(work);
        work_charge(work, 1);
        multiples[n] = n * *factor;
        items_built++;
        table_publish(table, n + 1);
    }
}

static struct table *open_multiples(struct work *work, uint64_t factor)
{
    static const struct table_kind kind = {.extend = extend_multiples};
    return table_open(work, &kind, &factor, sizeof factor);
}

static bool holds_multiples(struct table_view view, uint64_t factor)
{
    const uint64_t *multiples = view.items;
    for (size_t n = 0; n < view.length; n++)
        if (multiples[n] != n * factor)
            return false;
    return true;
}

static void fetch(struct work *work, void *argument)
{
    struct errand *errand = argument;
    struct table *table = open_multiples(work, errand->factor);
    errand->length_before = table_peek(table).length;
    const struct table_view view = table_reach(work, table, errand->length);
    errand->right = view.length >= errand->length && holds_multiples(view, errand->factor);
}

static void *run_errand(void *argument)
{
    struct errand *errand = argument;
    own_errand = errand;
    errand->ending = store_run(&store, &errand->budget, fetch, errand);
    return NULL;
}

static struct errand run(struct errand errand)
{
    run_errand(&errand);
    return errand;
}

static void start(struct errand *errand)
{
    assert_int_equal(pthread_create(&errand->thread, NULL, run_errand, errand), 0);
}

/* Fetches a table, and returns how much of it was there already. */
static size_t cached_length(uint64_t factor, size_t length)
{
    const struct errand errand = run((struct errand){.factor = factor, .length = length});
    assert_true(errand.right);
    return errand.length_before;
}

static int set_up(void **state UNUSED)
{
    store_open(&store, MEMORY);
    items_built = 0;
    gate.item = SIZE_MAX;
    return sem_init(&gate.reached, 0, 0) || sem_init(&gate.opened, 0, 0);
}

static int tear_down(void **state UNUSED)
{
    assert_int_equal(table_cache_usage(store.cache).bytes, store.memory.used);
    assert_int_equal(store.memory.reclaimer->idle_bytes, store.memory.used);
    assert_int_equal(table_cache_usage(store.cache).progress, 0);
    store_close(&store);
    return sem_destroy(&gate.reached) || sem_destroy(&gate.opened);
}

TEST(a_table_is_kept_and_built_on)
{
    assert_int_equal(cached_length(3, 100), 0);
    assert_int_equal(cached_length(5, 10), 0);
    assert_int_equal(cached_length(3, 250), 100);
    assert_int_equal(items_built, 260);
    assert_int_equal(table_cache_usage(store.cache).tables, 2);
}

static void extend_zeros(struct work *work, struct table *table, size_t wanted)
{
    table_reserve(work, table, wanted, 1);
    table_publish(table, wanted);
}

static void fill_private_table(struct work *work, void *length_before)
{
    static const struct table_kind kind = {.extend = extend_zeros};
    struct table *table = table_open_private(work, &kind);
    *(size_t *)length_before = table_peek(table).length;
    table_reach(work, table, LARGE);
}

TEST(a_private_table_is_not_kept)
{
    for (int i = 0; i < 2; i++) {
        size_t length_before = 1;
        assert_int_equal(store_run(&store, NULL, fill_private_table, &length_before).end,
                         WORK_DONE);
        assert_int_equal(length_before, 0);
        assert_int_equal(store.memory.used, 0);
    }
}

static void fill_multiples_of_3(struct work *work, void *argument UNUSED)
{
    table_reach(work, open_multiples(work, 3), LARGE);
}

static void fill_own_table_twice(struct work *work, void *length_before)
{
    work->tables->is_apart = true;
    *(size_t *)length_before = table_peek(open_multiples(work, 3)).length;
    work_apart(work, fill_multiples_of_3, NULL);
    work_apart(work, fill_multiples_of_3, NULL);
}

TEST(a_request_apart_builds_its_table_once_and_leaves_nothing)
{
    cached_length(3, 10);
    const size_t used = store.memory.used;
    size_t length_before = 1;
    assert_int_equal(store_run(&store, NULL, fill_own_table_twice, &length_before).end, WORK_DONE);
    assert_int_equal(length_before, 0);
    assert_int_equal(items_built, 10 + LARGE);
    assert_int_equal(store.memory.used, used);
    assert_int_equal(cached_length(3, 0), 10);
}

static void fill_own_tables_in_turn(struct work *work, void *argument UNUSED)
{
    work->tables->is_apart = true;
    for (int i = 0; i < 10; i++)
        work_apart(work, fill_multiples_of_3, NULL);
}

TEST(a_request_apart_is_not_charged_for_the_tables_that_it_has_let_go)
{
    assert_int_equal(store_run(&store, NULL, fill_own_tables_in_turn, NULL).end, WORK_DONE);
}

static void grow_under_a_view(struct work *work, void *right)
{
    struct table *table = open_multiples(work, 7);
    const struct table_view early = table_reach(work, table, 1000);
    const struct table_view late = table_reach(work, table, LARGE);
    *(bool *)right = early.items != late.items && holds_multiples(early, 7);
}

TEST(a_view_outlasts_growth_and_its_copy_is_then_freed)
{
    bool right = false;
    store_run(&store, NULL, grow_under_a_view, &right);
    assert_true(right);
    assert_in_range(table_cache_usage(store.cache).bytes, 8 * LARGE, 8 * LARGE + 4 * PADDING_BYTES);
}

TEST(the_least_recently_used_table_goes_first)
{
    for (uint64_t factor = 1; factor <= 3; factor++)
        cached_length(factor, LARGE);
    cached_length(1, 0);
    cached_length(4, LARGE);
    assert_int_equal(cached_length(1, 0), LARGE);
    assert_int_equal(cached_length(3, 0), LARGE);
    assert_int_equal(cached_length(2, 0), 0);
}

TEST(tables_are_evicted_only_if_that_makes_room)
{
    cached_length(1, LARGE);
    memory_overdraw(&store.memory, MIB);
    assert_false(memory_reclaim(&store.memory, 2 * MIB + 1));
    assert_int_equal(table_cache_usage(store.cache).tables, 1);
    assert_true(memory_reclaim(&store.memory, 2 * MIB));
    assert_int_equal(table_cache_usage(store.cache).tables, 0);
    memory_give(&store.memory, MIB);
}

static void book_in_two_steps(struct work *work, void *unused UNUSED)
{
    work_book(work, 2 * MIB);
    work_book(work, MIB + 1);
}

TEST(what_cannot_fit_evicts_nothing)
{
    cached_length(1, LARGE);
    assert_int_equal(store_run(&store, NULL, book_in_two_steps, NULL).error, ERROR_LIMIT);
    assert_int_equal(cached_length(1, 0), LARGE);
}

static void book_quarter(struct work *work, void *unused UNUSED)
{
    work_book(work, MEMORY / 4);
}

TEST(a_quick_request_evicts_nothing)
{
    cached_length(1, 3 * LARGE);
    const struct budget quick = {.quick_steps = MEMORY};
    assert_int_equal(store_run(&store, &quick, book_quarter, NULL).end, WORK_DEFERRED);
    assert_int_equal(table_cache_usage(store.cache).tables, 1);
}

static void read_a_little_and_book_much(struct work *work, void *unused UNUSED)
{
    table_reach(work, open_multiples(work, 1), 10);
    work_book(work, 2 * MIB);
}

TEST(a_table_that_an_earlier_request_made_large_spoils_no_later_one)
{
    cached_length(1, 3 * LARGE);
    assert_int_equal(store_run(&store, NULL, read_a_little_and_book_much, NULL).end, WORK_DONE);
    assert_int_equal(cached_length(1, 2 * LARGE), 10);
    assert_int_equal(cached_length(1, 3 * LARGE), 0);
}

static void hold_four_tables(struct work *work, void *held)
{
    for (size_t *count = held; *count < 4; ++*count)
        table_reach(work, open_multiples(work, *count), LARGE);
}

TEST(what_can_never_fit_is_a_limit)
{
    size_t held = 0;
    assert_int_equal(store_run(&store, NULL, hold_four_tables, &held).error, ERROR_LIMIT);
    assert_int_equal(held, 3);
    assert_int_equal(run((struct errand){.length = 4 * LARGE}).ending.error, ERROR_LIMIT);
    assert_int_equal(run((struct errand){.length = SIZE_MAX}).ending.error, ERROR_LIMIT);
}

static void reopen_then_outgrow(struct work *work, void *unused UNUSED)
{
    for (int i = 0; i < 10; i++)
        table_reach(work, open_multiples(work, 1), LARGE);
    table_reach(work, open_multiples(work, 2), LARGE);
}

static enum error_code stay_busy(struct sharing *self UNUSED, size_t held, size_t wanted)
{
    return held + wanted < MEMORY ? ERROR_BUSY : ERROR_INTERNAL;
}

static void never_pause(struct sharing *self UNUSED, size_t held UNUSED, uint64_t steps UNUSED)
{
}

TEST(what_others_crowd_out_is_for_the_owner_to_judge)
{
    struct sharing sharing = {.await_turn = never_pause, .await_memory = stay_busy};
    const struct budget shared = {.sharing = &sharing};
    assert_true(memory_take(&store.memory, 2 * MIB));
    assert_int_equal(store_run(&store, &shared, reopen_then_outgrow, NULL).error, ERROR_BUSY);
    memory_give(&store.memory, 2 * MIB);
    assert_int_equal(store_run(&store, &shared, reopen_then_outgrow, NULL).end, WORK_DONE);
}

TEST(a_quick_request_reads_but_does_not_build)
{
    const struct errand quick = {.factor = 2, .length = 10, .budget = {.quick_steps = 100000}};
    assert_int_equal(run(quick).ending.end, WORK_DEFERRED);
    cached_length(2, 10);
    assert_true(run(quick).right);
}

/* Starts a builder of 1000 multiples of 9, and returns when it is held up half way. */
static void hold_up(struct errand *builder, bool then_fails)
{
    *builder = (struct errand){.factor = 9, .length = 1000, .fails_at_gate = then_fails};
    gate.item = 500;
    start(builder);
    sem_wait(&gate.reached);
}

static void let_go(struct errand *builder)
{
    sem_post(&gate.opened);
    pthread_join(builder->thread, NULL);
}

TEST(a_building_thread_holds_up_no_reader_and_no_other_table)
{
    struct errand builder;
    hold_up(&builder, false);
    assert_int_equal(table_cache_usage(store.cache).progress, 500);
    assert_int_equal(cached_length(9, 500), 500);
    for (uint64_t factor = 1; factor <= 5; factor++)
        cached_length(factor, LARGE);
    assert_int_equal(cached_length(9, 500), 500);
    let_go(&builder);
    assert_true(builder.right);
}

TEST(a_waiting_thread_can_be_cancelled)
{
    static const atomic_bool cancelled = true;
    struct errand builder;
    hold_up(&builder, false);
    struct errand waiter = {.factor = 9, .length = 501, .budget = {.cancelled = &cancelled}};
    assert_int_equal(run(waiter).ending.end, WORK_CANCELLED);
    let_go(&builder);
}

/* The gate opens only after the waiter has looked at its budget this often. */
static void open_gate_late(struct sharing *self UNUSED, size_t held UNUSED, uint64_t steps UNUSED)
{
    static int looks;
    if (++looks == 20)
        sem_post(&gate.opened);
}

static void fetch_within_few_steps(struct work *work, void *errand)
{
    if (work_try(work, 5000, fetch, errand) != TRY_DONE)
        work_fail_again(work);
}

TEST(a_thread_pays_no_steps_for_waiting)
{
    struct sharing sharing = {.await_turn = open_gate_late};
    struct errand builder;
    struct errand waiter = {.factor = 9, .length = 1000, .budget = {.sharing = &sharing}};
    hold_up(&builder, false);
    store_run(&store, &waiter.budget, fetch_within_few_steps, &waiter);
    let_go(&builder);
    assert_true(waiter.right && waiter.length_before == 500);
}

TEST(waiting_threads_go_on_from_where_a_builder_failed)
{
    struct errand builder;
    struct errand waiters[THREADS];
    hold_up(&builder, true);
    for (size_t i = 0; i < THREADS; i++) {
        waiters[i] = (struct errand){.factor = 9, .length = 1000 * (i + 1)};
        start(&waiters[i]);
    }
    let_go(&builder);
    assert_int_equal(builder.ending.error, ERROR_TIMEOUT);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(waiters[i].thread, NULL);
        assert_true(waiters[i].right);
    }
    assert_int_equal(items_built, 1000 * THREADS);
}

/* Many more tables than fit, of many lengths. Counts the errands that were answered. */
static void *churn(void *tally)
{
    int *answered = tally;
    for (size_t round = 0; round < 150 && *answered >= 0; round++) {
        const size_t mix = (round * 2654435761U + (uintptr_t)tally) / 4;
        const struct errand errand =
            run((struct errand){.factor = mix % 23, .length = mix % (LARGE / 3)});
        if (errand.ending.error != ERROR_LIMIT)
            *answered = errand.right ? *answered + 1 : -1;
    }
    return NULL;
}

TEST(threads_build_and_evict_at_once)
{
    pthread_t threads[THREADS];
    int answered[THREADS] = {0};
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, churn, &answered[i]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_true(answered[i] > 0);
    }
    assert_true(table_cache_usage(store.cache).tables < 23);
}

#define CACHE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CACHE_TEST(a_table_is_kept_and_built_on),
        CACHE_TEST(a_private_table_is_not_kept),
        CACHE_TEST(a_request_apart_builds_its_table_once_and_leaves_nothing),
        CACHE_TEST(a_request_apart_is_not_charged_for_the_tables_that_it_has_let_go),
        CACHE_TEST(a_view_outlasts_growth_and_its_copy_is_then_freed),
        CACHE_TEST(the_least_recently_used_table_goes_first),
        CACHE_TEST(tables_are_evicted_only_if_that_makes_room),
        CACHE_TEST(what_cannot_fit_evicts_nothing),
        CACHE_TEST(a_quick_request_evicts_nothing),
        CACHE_TEST(a_table_that_an_earlier_request_made_large_spoils_no_later_one),
        CACHE_TEST(what_can_never_fit_is_a_limit),
        CACHE_TEST(what_others_crowd_out_is_for_the_owner_to_judge),
        CACHE_TEST(a_quick_request_reads_but_does_not_build),
        CACHE_TEST(a_building_thread_holds_up_no_reader_and_no_other_table),
        CACHE_TEST(a_waiting_thread_can_be_cancelled),
        CACHE_TEST(a_thread_pays_no_steps_for_waiting),
        CACHE_TEST(waiting_threads_go_on_from_where_a_builder_failed),
        CACHE_TEST(threads_build_and_evict_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
