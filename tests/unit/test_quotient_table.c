/* A quotient as a shared table: cut short, resumed, raced for, and never swayed by the cache. */
#include "support.h"

#include <pthread.h>

enum {
    THREADS = 4,
};

/* The request is cut short after so many steps, unless that is 0. */
static struct short_reply ask_of(struct core *core, const char *request, uint64_t steps)
{
    return ask_core(core, (struct budget){.quick_steps = steps, .may_wait = true}, request);
}

struct asker {
    struct core *core;
    const char *request;
    struct short_reply reply;
};

static void *run_asker(void *argument)
{
    struct asker *asker = argument;
    asker->reply = ask_of(asker->core, asker->request, 0);
    return NULL;
}

static struct short_reply ask_cold(const char *request)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    const struct short_reply reply = ask_of(core, request, 0);
    core_free(core);
    return reply;
}

TEST(the_cache_changes_no_answer)
{
    const char *const requests[] = {
        "quotient upto=26 dawson-kayles",
        "quotient upto=9 dawson-kayles",
        "explain misere dawson-kayles 4 9 12",
        "explain misere dawson-kayles 26 25",
    };
    struct core *core = core_new(test_settings.limits.memory_mib);
    assert_starts_with(ask_of(core, "quotient upto=30 dawson-kayles", 0).text, "ok order=360 ");
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        assert_string_equal(ask_of(core, requests[i], 0).text, ask_cold(requests[i]).text);
    core_free(core);
}

TEST(a_table_that_many_requests_built_is_the_same)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    for (unsigned heap = 0; heap < 200; heap++) {
        char request[64];
        snprintf(request, sizeof request, "quotient brief=yes upto=%u octal:0.115", heap);
        assert_starts_with(ask_of(core, request, 0).text, "ok order=");
    }
    assert_string_equal(ask_of(core, "quotient octal:0.115", 0).text,
                        ask_cold("quotient octal:0.115").text);
    core_free(core);
}

TEST(threads_build_one_table)
{
    const char *const request = "quotient upto=27 dawson-kayles";
    struct core *core = core_new(test_settings.limits.memory_mib);
    struct asker askers[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        askers[i] = (struct asker){core, .request = request};
        assert_int_equal(pthread_create(&threads[i], NULL, run_asker, &askers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(askers[i].reply.text, ask_cold(request).text);
    }
    assert_int_equal(core_table_usage(core).tables, 1);
    core_free(core);
}

/* Each request gets a little further into the step at which the one before was stopped. */
TEST(a_request_that_is_cut_short_is_resumed)
{
    const char *const request = "quotient upto=27 dawson-kayles";
    struct core *core = core_new(test_settings.limits.memory_mib);
    uint64_t steps = 1000;
    struct short_reply reply;
    while (!*(reply = ask_of(core, request, steps)).text)
        steps += steps / 16;
    assert_string_equal(reply.text, ask_cold(request).text);
    core_free(core);

    core = core_new(test_settings.limits.memory_mib);
    assert_string_equal(ask_of(core, request, 2 * steps).text, "");
    core_free(core);
}

/* A request that would have to work is deferred, and gets no reply. */
TEST(the_second_time_needs_no_work)
{
    const char *const requests[][2] = {
        {"quotient search=1000000 dawson-kayles", "err limit the misere quotient of"},
        {"classify misere dawson-kayles 30 30 29 28 27 26 25 24 23 22 21 20", "ok "},
    };
    const uint64_t steps = 20000000;
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        struct core *core = core_new(test_settings.limits.memory_mib);
        assert_string_equal(ask_of(core, requests[i][0], steps).text, "");
        const struct short_reply first = ask_of(core, requests[i][0], 0);
        assert_starts_with(first.text, requests[i][1]);
        assert_string_equal(ask_of(core, requests[i][0], steps).text, first.text);
        core_free(core);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_changes_no_answer),
        cmocka_unit_test(a_table_that_many_requests_built_is_the_same),
        cmocka_unit_test(threads_build_one_table),
        cmocka_unit_test(a_request_that_is_cut_short_is_resumed),
        cmocka_unit_test(the_second_time_needs_no_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
