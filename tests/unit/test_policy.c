/* Who runs, who gives way and who loses a connection, with no threads and no clock. */
#include "daemon/work/policy.h"
#include "support.h"

enum {
    CONNECTIONS = 8,
    JOBS = 64,
    ANN = 1000,
    BO,
    CY,
};

static struct memory memory;
static struct policy policy;
static struct connection_share connections[CONNECTIONS];
static struct job_share jobs[JOBS];
static size_t connection_count;
static size_t job_count;

static void start(size_t workers)
{
    memory = (struct memory){0};
    connection_count = job_count = 0;
    policy_init(&policy, &memory);
    policy_configure(&policy, workers, 0, 1000 * MIB);
    assert_int_equal(memory.limit, 1000 * MIB);
}

static struct connection_share *join(uid_t user)
{
    policy_join(&policy, &connections[connection_count], user);
    return &connections[connection_count++];
}

static void plan(void)
{
    policy_plan(&policy, true);
    for (size_t i = 0; i < job_count; i++)
        if (jobs[i].is_running)
            jobs[i].state = JOB_STARTED;
}

/* Returns the first of them. */
static struct job_share *add(struct connection_share *connection, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        jobs[job_count] = (struct job_share){0};
        policy_add(&policy, connection, &jobs[job_count++]);
    }
    plan();
    return &jobs[job_count - count];
}

static void end(struct job_share *job)
{
    memory_give(&memory, job->held);
    policy_end(&policy, job);
    policy_readmit(&policy, 0);
    plan();
}

static void run_for(struct job_share *job, uint64_t seconds)
{
    assert_true(job->is_running && policy_charge(job, seconds * CLOCK_SECOND, 0));
    plan();
}

static struct job_share *hold(struct job_share *job, size_t mib)
{
    job->held = mib * MIB;
    memory_overdraw(&memory, job->held);
    return job;
}

static struct victim ask_for(struct job_share *job, size_t mib)
{
    job->wanted = mib * MIB;
    job->need = job->held + job->wanted;
    return policy_find_victim(&policy, 0);
}

static void give_way(struct job_share *job)
{
    memory_give(&memory, job->held);
    job->state = JOB_LEAVING;
    job->wanted = 0;
    policy_put_out(job, 0);
    plan();
}

static int leave(void **state UNUSED)
{
    for (size_t i = 0; i < job_count; i++)
        if (jobs[i].connection)
            policy_end(&policy, &jobs[i]);
    for (size_t i = 0; i < connection_count; i++)
        policy_leave(&policy, &connections[i]);
    return !TAILQ_EMPTY(&policy.users) || !TAILQ_EMPTY(&policy.begun) || policy.running_count > 0;
}

TEST(workers_are_split_by_user_and_then_by_connection)
{
    start(8);
    struct connection_share *first = join(ANN);
    add(first, 10);
    assert_int_equal(first->running, 8);
    struct connection_share *second = join(ANN);
    add(second, 10);
    assert_true(first->running == 4 && second->running == 4);
    struct connection_share *other = join(BO);
    add(other, 10);
    assert_true(first->running == 2 && second->running == 2 && other->running == 4);
}

TEST(a_user_with_nothing_running_starts_at_once)
{
    start(1);
    add(join(ANN), 3);
    add(join(BO), 3);
    assert_true(add(join(CY), 1)->is_running);
    assert_int_equal(policy.running_count, 3);
}

TEST(a_modest_job_goes_before_its_users_huge_ones_but_not_the_oldest)
{
    start(2);
    struct job_share *oldest = add(join(ANN), 1);
    struct job_share *huge = add(join(ANN), 1);
    run_for(oldest, 9);
    run_for(huge, 5);
    struct job_share *modest = add(join(ANN), 1);
    run_for(modest, 4);
    assert_true(oldest->is_running && !huge->is_running && modest->is_running);
    run_for(modest, 2);
    assert_true(oldest->is_running && huge->is_running && !modest->is_running);
}

TEST(a_long_step_counts_before_it_is_taken)
{
    start(2);
    add(join(ANN), 1);
    struct job_share *huge = add(join(ANN), 1);
    struct job_share *modest = add(join(ANN), 1);
    assert_false(policy_charge(huge, 1000, 1000) || modest->is_running);
    assert_true(policy_charge(huge, 0, CLOCK_SECOND));
    plan();
    assert_true(modest->is_running && !huge->is_running);
}

TEST(a_client_that_does_not_read_runs_nothing)
{
    start(2);
    struct connection_share *deaf = join(ANN);
    assert_int_equal(policy_most_running(&policy, MIB, true), SIZE_MAX);
    deaf->most_running = policy_most_running(&policy, 100 * MIB, true);
    add(deaf, 4);
    assert_int_equal(policy.running_count, 0);
    deaf->most_running = policy_most_running(&policy, 100 * MIB, false);
    plan();
    assert_true(policy.running_count == 1 && jobs[0].is_running);
}

TEST(the_user_who_holds_most_gives_way)
{
    start(8);
    hold(add(join(ANN), 1), 300);
    struct job_share *younger = hold(add(join(ANN), 1), 300);
    struct job_share *asker = hold(add(join(BO), 1), 350);
    assert_null(ask_for(asker, 50).job);
    assert_ptr_equal(ask_for(asker, 100).job, younger);
    assert_ptr_equal(ask_for(asker, 300).job, asker);
}

TEST(a_users_largest_job_gives_way_or_among_equals_the_youngest)
{
    start(8);
    struct job_share *largest = hold(add(join(ANN), 1), 900);
    struct job_share *asker = hold(add(join(ANN), 1), 60);
    struct job_share *youngest = hold(add(join(ANN), 1), 20);
    assert_ptr_equal(ask_for(asker, 30).job, largest);
    largest->state = JOB_LEAVING;
    assert_null(ask_for(asker, 30).job);
    largest->state = JOB_STARTED;
    largest->held = 100 * MIB;
    assert_ptr_equal(ask_for(asker, 30).job, youngest);
}

TEST(a_job_that_gave_way_comes_back_when_it_fits_or_has_waited_long)
{
    start(8);
    struct job_share *huge = hold(add(join(ANN), 1), 900);
    struct job_share *modest = add(join(BO), 1);
    struct job_share *tiny = add(join(BO), 1);
    give_way(huge);
    hold(modest, 200);
    end(tiny);
    assert_false(huge->is_running);
    policy_readmit(&policy, 2 * CLOCK_SECOND);
    plan();
    assert_true(huge->is_running);
    give_way(huge);
    add(join(CY), 1);
    end(modest);
    assert_true(huge->is_running);
}

TEST(buffers_give_way_like_jobs_and_a_job_that_is_alone_is_refused)
{
    start(2);
    struct connection_share *hoarder = join(ANN);
    policy_note_turn(&policy, join(ANN), MIB);
    policy_note_turn(&policy, hoarder, 400 * MIB);
    memory_overdraw(&memory, 900 * MIB);
    struct job_share *asker = add(join(BO), 1);
    assert_ptr_equal(ask_for(asker, 200).connection, hoarder);
    assert_ptr_equal(ask_for(asker, 700).job, asker);
    give_way(asker);
    policy_readmit(&policy, CLOCK_SECOND);
    plan();
    assert_true(ask_for(asker, 700).refused == asker && ask_for(asker, 700).is_busy);
    policy_note_turn(&policy, hoarder, 0);
    assert_true(ask_for(asker, 700).refused == asker && !ask_for(asker, 700).is_busy);
}

TEST(a_pipeline_gives_up_its_later_jobs_and_none_of_its_replies)
{
    start(2);
    struct connection_share *pipeline = join(ANN);
    struct job_share *first = hold(add(pipeline, 1), 100);
    struct job_share *later = hold(add(pipeline, 1), 500);
    assert_true(policy_holds_back(&policy, later, later->held));
    assert_false(policy_holds_back(&policy, later, MIB));
    assert_false(policy_holds_back(&policy, first, first->held));
    assert_ptr_equal(ask_for(first, 800).job, later);
    give_way(later);
    hold(first, 700);
    policy_readmit(&policy, 60 * CLOCK_SECOND);
    assert_int_equal(later->state, JOB_OUT);
}

TEST(a_users_job_waits_once_for_that_users_replies_to_be_read)
{
    start(2);
    struct connection_share *reader = join(ANN);
    policy_note_turn(&policy, reader, 900 * MIB);
    memory_overdraw(&memory, 900 * MIB);
    struct job_share *asker = add(join(ANN), 1);
    assert_ptr_equal(ask_for(asker, 200).job, asker);
    give_way(asker);
    policy_readmit(&policy, CLOCK_SECOND);
    plan();
    assert_ptr_equal(ask_for(asker, 200).connection, reader);
}

TEST(a_lower_limit_waits_for_the_jobs_that_exist)
{
    start(2);
    struct job_share *older = add(join(ANN), 1);
    policy_configure(&policy, 2, 0, 100 * MIB);
    end(add(join(ANN), 1));
    assert_true(memory.limit == 1000 * MIB && policy.memory_limit == 100 * MIB);
    memory_overdraw(&memory, 300 * MIB); /* its reply */
    end(older);
    assert_int_equal(memory.limit, 300 * MIB);
    memory_give(&memory, 300 * MIB);
    policy_readmit(&policy, 0);
    assert_int_equal(memory.limit, 100 * MIB);
}

TEST(the_idlest_connection_of_the_user_with_most_gives_its_place)
{
    start(2);
    struct connection_share *busy = join(ANN);
    struct connection_share *recent = join(ANN);
    policy_note_turn(&policy, busy, 100);
    struct connection_share *idlest = join(ANN);
    policy_note_turn(&policy, recent, 0);
    join(BO);
    assert_ptr_equal(policy_displace(&policy, BO), idlest);
    assert_null(policy_displace(&policy, ANN));
    join(BO);
    assert_null(policy_displace(&policy, BO));
    assert_ptr_equal(policy_displace(&policy, CY), idlest);
}

static void check_plan(void)
{
    bool has_waiting = false;
    for (size_t i = 0; i < job_count; i++) {
        const struct connection_share *connection = jobs[i].connection;
        if (!connection)
            continue;
        assert_true(connection->user->running > 0);
        assert_true(TAILQ_FIRST(&connection->jobs)->is_running || !jobs[i].is_running);
        assert_true(policy.running_count <= policy.workers || connection->user->running <= 2);
        has_waiting |= !jobs[i].is_running;
    }
    assert_true(!has_waiting || policy.running_count >= policy.workers);
}

TEST(any_history_leaves_no_user_waiting_and_no_worker_idle)
{
    for (size_t workers = 1; workers < 10; workers++) {
        start(workers);
        for (uid_t i = 0; i < CONNECTIONS; i++)
            join(ANN + i % 3);
        while (job_count < JOBS) {
            struct job_share *job = TAILQ_FIRST(&policy.running);
            for (uint64_t skip = test_random_below(4); job && skip > 0; skip--)
                job = TAILQ_NEXT(job, in_running);
            if (!job)
                add(&connections[test_random_below(CONNECTIONS)], 1);
            else if (test_random_below(4) > 0)
                run_for(job, 1 + test_random_below(3));
            else
                end(job);
            if (test_random_below(4) == 0 && job_count < JOBS)
                add(&connections[test_random_below(CONNECTIONS)], 1);
            check_plan();
        }
        assert_int_equal(leave(NULL), 0);
    }
}

#define POLICY_TEST(name) cmocka_unit_test_teardown(name, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        POLICY_TEST(workers_are_split_by_user_and_then_by_connection),
        POLICY_TEST(a_user_with_nothing_running_starts_at_once),
        POLICY_TEST(a_modest_job_goes_before_its_users_huge_ones_but_not_the_oldest),
        POLICY_TEST(a_long_step_counts_before_it_is_taken),
        POLICY_TEST(a_client_that_does_not_read_runs_nothing),
        POLICY_TEST(the_user_who_holds_most_gives_way),
        POLICY_TEST(a_users_largest_job_gives_way_or_among_equals_the_youngest),
        POLICY_TEST(a_job_that_gave_way_comes_back_when_it_fits_or_has_waited_long),
        POLICY_TEST(buffers_give_way_like_jobs_and_a_job_that_is_alone_is_refused),
        POLICY_TEST(a_pipeline_gives_up_its_later_jobs_and_none_of_its_replies),
        POLICY_TEST(a_users_job_waits_once_for_that_users_replies_to_be_read),
        POLICY_TEST(a_lower_limit_waits_for_the_jobs_that_exist),
        POLICY_TEST(the_idlest_connection_of_the_user_with_most_gives_its_place),
        cmocka_unit_test(any_history_leaves_no_user_waiting_and_no_worker_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
