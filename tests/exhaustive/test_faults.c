/*
 * Requests that are cut short on purpose, at one point after another. Each must end cleanly, give
 * back its memory, and leave the cached tables fit to answer it rightly the next time.
 */
#include <pthread.h>
#include <time.h>

#include "expect.h"
#include "sweep.h"

static const char *const requests[] = {
    "classify fibonacci F20000",
    "moves fibonacci 10^3000",
    "move fibonacci:7/2 10^300",
    "move fibonacci:1000 10^8",
    "zeckendorf as=bits 7^9000",
    "zeckendorf 10^300",
    "moves wythoff 10^3000 3^6000",
    "explain wythoff:3 10^2000 2^7000",
    "move euclid F9000 F9001",
    "moves candy 10^2000 10^2000+1",
    "moves moore:2 2^900 3^600 5^400 7^300",
    "moves lasker 2^700-1 2^699+5",
    "move staircase 10^900 3^2000 7^1000",
    "explain kayles 10^1000 + subtract:1,3,4 10^500 + nim 2^3000",
    "check nim 10^5000 3 to nim 3 3",
    "check take=10^4000 bachet:10^4500 10^5000",
    "moves all=yes max=3000 nim 2000 2000",
    "moves fibonacci 300 + wythoff 60 90 + candy 40 50",
    "value moore:2 9 10 11",
    "value officers 4000",
    "value grundy 4000",
    "value subtract:squares 50000",
    "value subtract:primes 20000",
    "period octal:0.156",
    "period subtract:3,97,200",
    "period scan=3000 octal:0.055",
    "move misere grundy 22 + octal:0.07 9",
    "value misere wythoff:2 30 40",
    "classify misere kayles 10^100 7 3",
    "count upto=10^100 subtract:2,5,7",
    "count upto=10^500 fibonacci",
    "count heaps=30 ordered=no mod=2^70 upto=10^30 kayles",
    "count heaps=5 upto=10^25 misere bachet:10^20",
    "total of=greatest-take upto=10^30 fibonacci",
    "total of=least-take from=10^30 upto=10^30+50 lasker",
    "pattern upto=300 fibonacci:3",
    "losing max=300 fibonacci",
    "losing max=200 euclid",
    "values max=2000 dawson-chess",
    "sample outcome=P digits=500 max=20 seed=1 wythoff",
    "sample outcome=P digits=30 heaps=40 max=20 seed=1 nim",
    "arrange 10^5000 10^4999 7^6000",
    "help",
};

/* A core of its own, with no table cached. */
struct rig {
    struct core *core;
    struct context *context;
    size_t idle_bytes;
};

struct outcome {
    struct answer answer;
    const char *reply;
};

static struct rig rig_new(void)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    struct context *context = context_new(core);
    return (struct rig){core, context, core_memory(core)->used};
}

static struct outcome rig_ask(struct rig rig, const char *request, struct budget budget)
{
    static const char earlier[] = "ok an earlier reply\n";
    struct text reply = {.memory = core_memory(rig.core)};
    text_append_string(&reply, earlier);
    const struct answer answer =
        core_answer(rig.context, &test_settings, span_of(request), &budget, &reply);
    const char *replies = format("%.*s", (int)reply.length, reply.bytes);
    text_free(&reply);

    assert_starts_with(replies, earlier);
    expect_that(core_memory(rig.core)->used == rig.idle_bytes + core_table_usage(rig.core).bytes,
                request, replies, "nothing booked but the tables");
    return (struct outcome){answer, replies + strlen(earlier)};
}

static void expect_reply(struct outcome outcome, const char *request)
{
    const char *wanted = format("%s\n", reply_to(request));
    assert_int_equal(outcome.answer.status, ANSWER_REPLIED);
    expect_that(!strcmp(outcome.reply, wanted), request, outcome.reply, wanted);
}

/* Unless the request was put off in this way, with nothing written, it has its usual reply. */
static bool was_put_off(struct outcome outcome, const char *request, enum answer_status status)
{
    if (outcome.answer.status == status)
        assert_string_equal(outcome.reply, "");
    else
        expect_reply(outcome, request);
    return outcome.answer.status == status;
}

static void rig_finish(struct rig rig, const char *request)
{
    expect_reply(rig_ask(rig, request, (struct budget){0}), request);
    context_free(rig.context);
    core_free(rig.core);
    scratch_clear();
}

/* The next of a rising series of budgets, at most twice the last. */
static size_t somewhat_more(size_t amount)
{
    return amount + 1 + amount * (size_t)draw(30, 100) / 100;
}

static int count_deferrals(struct rig rig, const char *request)
{
    int deferrals = 0;
    for (size_t steps = 1; steps < 1000000000; steps = somewhat_more(steps)) {
        const struct outcome outcome = rig_ask(rig, request, (struct budget){.quick_steps = steps});
        if (!was_put_off(outcome, request, ANSWER_DEFERRED))
            break;
        deferrals++;
    }
    return deferrals;
}

TEST(a_quick_request_is_deferred_or_answered_alike)
{
    int deferrals = 0;
    for (int i = 0; i < rounds(1) * LENGTH_OF(requests); i++) {
        const char *request = requests[i % LENGTH_OF(requests)];
        const struct rig rig = rig_new();
        deferrals += count_deferrals(rig, request);
        expect_reply(rig_ask(rig, request, (struct budget){0}), request);
        deferrals += count_deferrals(rig, request);
        rig_finish(rig, request);
    }
    assert_true(deferrals > LENGTH_OF(requests));
}

static bool lacked_memory(struct outcome outcome)
{
    const bool refused =
        starts_with(outcome.reply, "err busy ") || (starts_with(outcome.reply, "err limit ") &&
                                                    text_after(outcome.reply, "limits.memory_mib"));
    if (refused)
        assert_string_equal(strchr(outcome.reply, '\n'), "\n");
    return refused;
}

/* Gives the request more and more room, until it is answered. */
static int count_refusals(struct rig rig, const char *request)
{
    struct memory *memory = core_memory(rig.core);
    const size_t usual_limit = memory->limit;
    int refusals = 0;
    for (size_t room = 0;; room = somewhat_more(room + 500), refusals++) {
        assert_true(room < usual_limit);
        memory->limit = rig.idle_bytes + room;
        const struct outcome outcome = rig_ask(rig, request, (struct budget){0});
        if (!lacked_memory(outcome)) {
            expect_reply(outcome, request);
            memory->limit = usual_limit;
            return refusals;
        }
    }
}

TEST(a_request_without_room_is_refused_cleanly)
{
    int refusals = 0;
    for (int i = 0; i < rounds(1) * LENGTH_OF(requests); i++) {
        const char *request = requests[i % LENGTH_OF(requests)];
        const struct rig rig = rig_new();
        refusals += count_refusals(rig, request);
        rig_finish(rig, request);
    }
    assert_true(refusals > LENGTH_OF(requests));
}

TEST(tables_that_evict_one_another_change_no_reply)
{
    const struct rig rig = rig_new();
    for (int i = 0; i < rounds(1) * LENGTH_OF(requests); i++)
        count_refusals(rig, ONE_OF(requests));
    rig_finish(rig, requests[0]);
}

struct canceller {
    struct timespec delay;
    atomic_bool cancelled;
};

static void *cancel_later(void *argument)
{
    struct canceller *canceller = argument;
    nanosleep(&canceller->delay, NULL);
    canceller->cancelled = true;
    return NULL;
}

static struct outcome ask_and_cancel(struct rig rig, const char *request, long nanoseconds)
{
    struct canceller canceller = {.delay.tv_nsec = nanoseconds};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cancel_later, &canceller), 0);
    const struct outcome outcome =
        rig_ask(rig, request, (struct budget){.cancelled = &canceller.cancelled});
    assert_int_equal(pthread_join(thread, NULL), 0);
    return outcome;
}

/* Where the cancellation lands varies from run to run; the result may not. */
TEST(a_request_that_a_thread_cancels_is_dropped_or_answered_alike)
{
    static const atomic_bool already = true;
    int cancellations = 0;
    for (int i = 0; i < rounds(1) * LENGTH_OF(requests); i++) {
        const char *request = requests[i % LENGTH_OF(requests)];
        const struct rig rig = rig_new();
        const struct outcome outcome =
            rig_ask(rig, request, (struct budget){.cancelled = &already});
        cancellations += was_put_off(outcome, request, ANSWER_CANCELLED);
        was_put_off(ask_and_cancel(rig, request, draw(0, 2000000)), request, ANSWER_CANCELLED);
        rig_finish(rig, request);
    }
    /* A request that is over before it first looks at the flag is answered. */
    assert_true(cancellations >= LENGTH_OF(requests) / 8);
}

TEST(work_of_minutes_stops_when_a_thread_cancels_it)
{
    static const char *const endless[] = {
        "period scan=3e7 officers",
        "value scan=3e7 grundy 29e6",
        "value scan=3e7 octal:0.007 29e6",
    };
    for (int i = 0; i < LENGTH_OF(endless); i++) {
        const struct rig rig = rig_new();
        const struct outcome outcome = ask_and_cancel(rig, endless[i], 20000000);
        expect_that(outcome.answer.status == ANSWER_CANCELLED, endless[i], outcome.reply, "none");
        rig_finish(rig, "value officers 300 + grundy 300 + octal:0.007 300");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_request_is_deferred_or_answered_alike),
        cmocka_unit_test(a_request_without_room_is_refused_cleanly),
        cmocka_unit_test(tables_that_evict_one_another_change_no_reply),
        cmocka_unit_test(a_request_that_a_thread_cancels_is_dropped_or_answered_alike),
        cmocka_unit_test(work_of_minutes_stops_when_a_thread_cancels_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
