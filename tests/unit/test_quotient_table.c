/* A quotient as a shared table: cut short, resumed, raced for, and never swayed by the cache. */
#include "support.h"

#include <pthread.h>

enum {
    THREADS = 4,
};

struct asker {
    struct core *core;
    const char *request;
    uint64_t steps; /* after which it is cut short, or 0 */
    char reply[4096];
};

static void *run_asker(void *argument)
{
    struct asker *asker = argument;
    struct context *context = context_new(asker->core);
    struct text text = {0};
    core_answer(context, &test_settings, span_of(asker->request),
                &(struct budget){.quick_steps = asker->steps, .may_wait = true}, &text);
    snprintf(asker->reply, sizeof asker->reply, "%.*s", (int)text.length, text_span(&text).start);
    text_free(&text);
    context_free(context);
    return NULL;
}

static struct asker ask_of(struct core *core, const char *request, uint64_t steps)
{
    struct asker asker = {core, request, steps, ""};
    run_asker(&asker);
    return asker;
}

static struct asker ask_cold(const char *request)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    const struct asker asker = ask_of(core, request, 0);
    core_free(core);
    return asker;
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
    assert_starts_with(ask_of(core, "quotient upto=30 dawson-kayles", 0).reply, "ok order=360 ");
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        assert_string_equal(ask_of(core, requests[i], 0).reply, ask_cold(requests[i]).reply);
    core_free(core);
}

TEST(a_table_that_many_requests_built_is_the_same)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    for (unsigned heap = 0; heap < 200; heap++) {
        char request[64];
        snprintf(request, sizeof request, "quotient brief=yes upto=%u octal:0.115", heap);
        assert_starts_with(ask_of(core, request, 0).reply, "ok order=");
    }
    assert_string_equal(ask_of(core, "quotient octal:0.115", 0).reply,
                        ask_cold("quotient octal:0.115").reply);
    core_free(core);
}

TEST(threads_build_one_table)
{
    const char *const request = "quotient upto=27 dawson-kayles";
    struct core *core = core_new(test_settings.limits.memory_mib);
    struct asker askers[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        askers[i] = (struct asker){core, request, 0, ""};
        assert_int_equal(pthread_create(&threads[i], NULL, run_asker, &askers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(askers[i].reply, ask_cold(request).reply);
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
    struct asker asker;
    while (!*(asker = ask_of(core, request, steps)).reply)
        steps += steps / 16;
    assert_string_equal(asker.reply, ask_cold(request).reply);
    core_free(core);

    core = core_new(test_settings.limits.memory_mib);
    assert_string_equal(ask_of(core, request, 2 * steps).reply, "");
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
        assert_string_equal(ask_of(core, requests[i][0], steps).reply, "");
        const struct asker first = ask_of(core, requests[i][0], 0);
        assert_starts_with(first.reply, requests[i][1]);
        assert_string_equal(ask_of(core, requests[i][0], steps).reply, first.reply);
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
