/* Which job runs next. */
#include "daemon/work/schedule.h"
#include "support.h"

enum {
    LANES = 3,
    JOBS = 4
};

static struct schedule schedule;
static struct job_queue queues[LANES];
static struct job jobs[LANES][JOBS];

static void begin(size_t workers)
{
    schedule_init(&schedule, workers);
    memset(jobs, 0, sizeof jobs);
    for (size_t i = 0; i < LANES; i++)
        job_queue_init(&queues[i]);
}

static void fill(size_t queue)
{
    for (size_t i = 0; i < JOBS; i++)
        schedule_add(&schedule, &queues[queue], &jobs[queue][i]);
}

static void assert_starts(size_t queue, size_t job)
{
    assert_ptr_equal(schedule_start(&schedule), &jobs[queue][job]);
}

static void assert_none_starts(void)
{
    assert_null(schedule_start(&schedule));
}

TEST(one_queue_uses_every_worker_and_no_more)
{
    begin(3);
    fill(0);
    for (size_t i = 0; i < 3; i++)
        assert_starts(0, i);
    assert_none_starts();
    schedule_finish(&schedule, &jobs[0][1]);
    assert_starts(0, 3);
}

TEST(queues_take_turns)
{
    begin(1);
    for (size_t queue = 0; queue < LANES; queue++)
        fill(queue);
    for (size_t i = 0; i < LANES * JOBS; i++) {
        assert_starts(i % LANES, i / LANES);
        schedule_finish(&schedule, &jobs[i % LANES][i / LANES]);
    }
    assert_false(schedule_has_work(&schedule));
}

TEST(a_free_worker_goes_to_the_queue_with_fewest_running)
{
    begin(2);
    fill(0);
    fill(1);
    assert_starts(0, 0);
    for (size_t i = 0; i < JOBS; i++) {
        assert_starts(1, i);
        schedule_finish(&schedule, &jobs[1][i]);
    }
    assert_starts(0, 1);
}

TEST(each_waiting_queue_gets_one_trial_and_keeps_its_order)
{
    begin(1);
    for (size_t queue = 0; queue < LANES; queue++)
        fill(queue);
    assert_starts(0, 0);
    for (size_t queue = 1; queue < LANES; queue++) {
        assert_starts(queue, 0);
        assert_ptr_equal(schedule.trial, &jobs[queue][0]);
        assert_none_starts();
        schedule_retry(&schedule, &jobs[queue][0]);
    }
    assert_none_starts();
    schedule_finish(&schedule, &jobs[0][0]);
    assert_starts(1, 0);
    assert_null(schedule.trial);
}

TEST(a_borrowed_worker_is_given_back_at_once)
{
    begin(2);
    fill(0);
    assert_starts(0, 0);
    assert_starts(0, 1);
    fill(1);
    fill(2);
    assert_starts(1, 0);
    assert_null(schedule.trial);
    assert_starts(2, 0);
    assert_ptr_equal(schedule.trial, &jobs[2][0]);
    schedule_retry(&schedule, &jobs[2][0]);

    schedule_finish(&schedule, &jobs[0][1]);
    assert_none_starts();
    schedule_finish(&schedule, &jobs[0][0]);
    assert_starts(2, 0);
}

static bool runs(const struct job *job)
{
    return job->queue && !job->is_waiting;
}

TEST(whatever_the_order_every_job_runs_and_threads_suffice)
{
    for (int round = 0; round < 300; round++) {
        begin(1 + test_random_below(3));
        size_t added[LANES] = {0};
        size_t threads = 0;
        for (size_t finished = 0; finished < (size_t)LANES * JOBS;) {
            size_t queue = test_random_below(LANES);
            struct job *job = &jobs[queue][test_random_below(JOBS)];
            if (runs(job)) {
                threads--;
                if (job == schedule.trial && test_random_below(2)) {
                    schedule_retry(&schedule, job);
                } else {
                    schedule_finish(&schedule, job);
                    finished++;
                }
            } else if (added[queue] < JOBS) {
                schedule_add(&schedule, &queues[queue], &jobs[queue][added[queue]++]);
            }
            while (schedule_start(&schedule))
                threads++;
            assert_true(threads <= schedule_threads_wanted(&schedule));
            assert_true(schedule.waiting == 0 || schedule.trial ||
                        schedule.running >= schedule.workers);
        }
        assert_int_equal(schedule.waiting + schedule.running + schedule.borrowed, 0);
    }
}

TEST(a_queue_runs_no_more_than_its_width)
{
    begin(3);
    fill(0);
    queues[0].width = 0;
    assert_none_starts();
    queues[0].width = 1;
    assert_starts(0, 0);
    assert_none_starts();
}

TEST(a_queue_short_of_memory_is_narrow_until_it_is_idle)
{
    begin(3);
    fill(0);
    for (size_t i = 0; i < 3; i++)
        assert_starts(0, i);
    schedule_retry_narrower(&schedule, &jobs[0][1]);
    assert_none_starts();
    schedule_finish(&schedule, &jobs[0][0]);
    assert_starts(0, 1);
    schedule_retry_narrower(&schedule, &jobs[0][1]);
    schedule_finish(&schedule, &jobs[0][2]);
    for (size_t i = 1; i < JOBS; i += 2) {
        assert_starts(0, i);
        assert_none_starts();
        schedule_finish(&schedule, &jobs[0][i]);
    }
    fill(0);
    for (size_t i = 0; i < 3; i++)
        assert_starts(0, i);
}

TEST(jobs_that_come_back_start_in_their_first_order)
{
    begin(3);
    fill(0);
    for (size_t i = 0; i < 3; i++)
        assert_starts(0, i);
    schedule_retry_narrower(&schedule, &jobs[0][0]);
    schedule_finish(&schedule, &jobs[0][2]);
    schedule_redo(&schedule, &queues[0], &jobs[0][2]);
    schedule_retry_narrower(&schedule, &jobs[0][1]);
    for (size_t i = 0; i < JOBS; i++) {
        assert_starts(0, i);
        assert_none_starts();
        schedule_finish(&schedule, &jobs[0][i]);
    }
}

TEST(a_withdrawn_job_holds_its_worker_until_it_finishes)
{
    begin(1);
    fill(0);
    assert_starts(0, 0);
    for (size_t i = 0; i < JOBS; i++)
        assert_int_equal(schedule_withdraw(&schedule, &jobs[0][i]), i > 0);
    assert_int_equal(queues[0].running, 0);
    assert_int_equal(schedule.waiting, 0);
    assert_int_equal(schedule.running, 1);
    schedule_finish(&schedule, &jobs[0][0]);
    assert_int_equal(schedule.running, 0);
    assert_none_starts();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_queue_uses_every_worker_and_no_more),
        cmocka_unit_test(queues_take_turns),
        cmocka_unit_test(a_free_worker_goes_to_the_queue_with_fewest_running),
        cmocka_unit_test(each_waiting_queue_gets_one_trial_and_keeps_its_order),
        cmocka_unit_test(a_borrowed_worker_is_given_back_at_once),
        cmocka_unit_test(whatever_the_order_every_job_runs_and_threads_suffice),
        cmocka_unit_test(a_queue_runs_no_more_than_its_width),
        cmocka_unit_test(a_queue_short_of_memory_is_narrow_until_it_is_idle),
        cmocka_unit_test(jobs_that_come_back_start_in_their_first_order),
        cmocka_unit_test(a_withdrawn_job_holds_its_worker_until_it_finishes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
