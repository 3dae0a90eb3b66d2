/* How far a sequence reaches, what it says past that, and that the cache changes neither. */
#include "store.h"
#include "support.h"

#include "tables/sequence.h"

enum {
    OVERFLOW_AT = 1000,
};

/* Each heap's value is its size. A block costs a sixty-fourth of a few seconds. */
static uint64_t build_dearly(struct work *work UNUSED, struct table *table UNUSED, void *items,
                             size_t from)
{
    uint32_t *values = items;
    for (size_t heap = from; heap < from + SEQUENCE_BLOCK; heap++)
        values[heap] = (uint32_t)heap;
    return SEQUENCE_DEFAULT_STEPS / 64;
}

static uint64_t build_to_overflow(struct work *work, struct table *table, void *items, size_t from)
{
    struct sequence_state *state = table_state(table);
    assert_true(from <= OVERFLOW_AT);
    build_dearly(work, table, items, from);
    if (from + SEQUENCE_BLOCK > OVERFLOW_AT)
        state->overflow = OVERFLOW_AT;
    return 1;
}

static const struct sequence_kind dear =
    SEQUENCE_KIND(struct sequence_state, uint32_t, NULL, build_dearly);
static const struct sequence_kind overflowing =
    SEQUENCE_KIND(struct sequence_state, uint32_t, NULL, build_to_overflow);

struct question {
    const struct sequence_kind *kind;
    uint64_t scan;
    uint64_t heap;
};

static void look_up(struct work *work, void *argument)
{
    const struct question *question = argument;
    struct sequence sequence =
        sequence_of(question->kind, NULL, 0, (struct period_test){PERIOD_OF_TAKES, 1});
    work->tables->scan = question->scan;
    assert_int_equal(sequence_value(work, &sequence, number_of(question->heap)), question->heap);
}

static struct store store;

static struct ending answer(const struct sequence_kind *kind, uint64_t scan, uint64_t heap)
{
    return store_run(&store, NULL, look_up, &(struct question){kind, scan, heap});
}

/* The reply to a request that may take only a few steps, or "" if it needs more. */
static struct short_reply ask_briefly(struct core *core, const char *line, uint64_t steps)
{
    return ask_core(core, (struct budget){.quick_steps = steps}, line);
}

TEST(a_refusal_that_needs_no_work_does_none)
{
    struct core *core = core_new(test_settings.limits.memory_mib);
    const char *const lines[] = {
        "classify subtract:squares 10^9",
        "value subtract:primes 2^25",
        "move scan=1000 subtract:fibonacci 1000",
        "classify scan=2^31 subtract:squares 2^30",
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_contains(ask_briefly(core, lines[i], 20000).text, "heaps below N, up to 1073741824");
    assert_starts_with(ask_briefly(core, "period scan=2^31 kayles", 0).text, "ok preperiod=71");

    const char *const indices = "zeckendorf as=indices 10^200000";
    test_settings.limits.reply_mib = 1;
    assert_string_equal(ask_briefly(core, indices, 10000000).text, "");
    assert_starts_with(ask_briefly(core, indices, 0).text, "err limit");
    assert_starts_with(ask_briefly(core, indices, 10000000).text, "err limit");
    test_settings.limits = default_limits;
    assert_starts_with(ask_briefly(core, indices, 0).text, "ok 956");
    core_free(core);
}

TEST(the_default_work_is_a_fixed_amount)
{
    store_open(&store, MIB);
    const struct ending cold = answer(&dear, 0, 1024);
    assert_string_equal(
        cold.message, "the values of 'this game' are known for heaps below 1024, and no period is "
                      "proved in them: a scan= above 1024 looks further");
    assert_int_equal(answer(&dear, 0, 1023).end, WORK_DONE);

    const struct budget quick = {.quick_steps = 2000};
    struct question far = {&dear, 0, UINT64_MAX};
    assert_string_equal(store_run(&store, &quick, look_up, &far).message, cold.message);

    assert_int_equal(answer(&dear, 5000, 4999).end, WORK_DONE);
    assert_contains(answer(&dear, 5000, 5000).message, "below 5000,");
    assert_int_equal(answer(&dear, 0, 4999).end, WORK_DONE);
    assert_string_equal(answer(&dear, 0, 5000).message, cold.message);
    store_close(&store);
}

TEST(a_value_too_large_ends_the_table_and_spoils_none_before_it)
{
    store_open(&store, MIB);
    assert_int_equal(answer(&overflowing, 0, OVERFLOW_AT - 1).end, WORK_DONE);
    assert_string_equal(
        answer(&overflowing, 100000, OVERFLOW_AT).message,
        "the values of 'this game' are known for heaps below 1000, and no period is "
        "proved in them: the next value is too large for a table, whatever scan= is");
    store_close(&store);
}

/* The reply of a core that has answered nothing but `earlier`. */
static struct short_reply ask_after(const char *earlier, const char *request)
{
    struct core *core = core_new(default_limits.memory_mib);
    ask_briefly(core, earlier, 0);
    const struct short_reply reply = ask_briefly(core, request, 0);
    core_free(core);
    return reply;
}

static unsigned random_size(unsigned most_bits)
{
    return 1 + (unsigned)test_random_below(UINT64_C(2) << test_random_below(most_bits));
}

static struct short_reply random_request(const char *game)
{
    static const char *const on_heaps[] = {"value", "move", "explain", "moves max=5"};
    static const char *const on_ranges[] = {"count upto", "losing max=3 from", "values max=3 from"};
    const unsigned heap = random_size(16);
    const unsigned scan = random_size(12);
    const size_t form = test_random_below(8);
    struct short_reply request;
    if (form < 4)
        snprintf(request.text, sizeof request.text, "%s scan=%u %s %u%s", on_heaps[form], scan,
                 game, heap, heap % 2 ? " 9 + nim 1" : "");
    else if (form < 7)
        snprintf(request.text, sizeof request.text, "%s=%u scan=%u %s", on_ranges[form - 4], heap,
                 scan, game);
    else
        snprintf(request.text, sizeof request.text, "period scan=%u %s", scan, game);
    return request;
}

TEST(a_cached_table_only_turns_a_limit_into_an_answer)
{
    static const char *const tabled[] = {
        "kayles",
        "octal:0.156",
        "officers",
        "grundy",
        "subtract:2,4,7",
        "subtract:6,15,21",
        "subtract:squares",
        "subtract:primes",
        "subtract:40,71,203,377",
        "subtract:1,3,4,100000000000000000000",
    };
    int answered = 0;
    int refused = 0;
    int rescued = 0;
    for (size_t round = 0; round < 600; round++) {
        const char *game = tabled[round % (sizeof tabled / sizeof *tabled)];
        const struct short_reply request = random_request(game);
        struct short_reply earlier;
        snprintf(earlier.text, sizeof earlier.text, "value scan=8000 %s %u", game,
                 8 * random_size(11));
        const struct short_reply cold = ask_after("", request.text);
        const struct short_reply warm = ask_after(earlier.text, request.text);
        if (!strcmp(warm.text, cold.text))
            ++*(warm.text[0] == 'o' ? &answered : &refused);
        else if (!strncmp(cold.text, "err limit", 9) && warm.text[0] == 'o')
            rescued++;
        else
            fail_msg("%s: \"%s\" became \"%s\"", request.text, cold.text, warm.text);
    }
    assert_true(answered > 50 && refused > 50 && rescued > 50);
}

TEST(scan_counts_values)
{
    assert_starts_with(ask_after("", "value scan=100 officers 100").text, "err limit");
    assert_starts_with(ask_after("", "value scan=100 officers 99").text, "ok");
    /* Guy and Smith's test needs 2 * (71 + 12) + 2 values. */
    assert_starts_with(ask_after("", "period scan=167 kayles").text, "err limit");
    assert_string_equal(ask_after("", "period scan=168 kayles").text, "ok preperiod=71 period=12");
    assert_contains(ask("period subtract:squares"), "whatever scan= is");
}

TEST(huge_heaps_by_their_periods)
{
    assert_string_equal(ask("classify misere kayles 10^100 7 3"), "ok P");
    assert_string_equal(ask("count upto=22000000000000000000000 subtract:2,5,7"),
                        "ok 6000000000000000000000");
    const char *move = ask("move kayles 10^1000 + subtract:1,3,4 10^500 + nim 2^3000");
    assert_starts_with(move, "ok N part=3 ");
    assert_string_equal(ask("classify %s", strstr(move, " to ") + 4), "ok P");
}

/* The heaps come in equal pairs, so nim has a winning move, and a short one. */
static void assert_move_is_cheap(const char *nim, const char *game)
{
    struct core *core = core_new(default_limits.memory_mib);
    struct text request = {0};
    text_format(&request, "move brief=yes %s + %s", nim, game);
    for (int heap = 30000; heap < 30500; heap++)
        text_format(&request, " %d %d", heap, heap);
    text_append_char(&request, '\0');
    assert_starts_with(ask_briefly(core, request.bytes, 0).text, "ok ");
    assert_starts_with(ask_briefly(core, request.bytes, 1000000).text, "ok ");
    text_free(&request);
    core_free(core);
}

TEST(a_move_in_hand_spares_the_search_of_later_heaps)
{
    assert_move_is_cheap("nim 64", "subtract:primes");
    assert_move_is_cheap("nim 1", "officers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_that_needs_no_work_does_none),
        cmocka_unit_test(the_default_work_is_a_fixed_amount),
        cmocka_unit_test(a_value_too_large_ends_the_table_and_spoils_none_before_it),
        cmocka_unit_test(a_cached_table_only_turns_a_limit_into_an_answer),
        cmocka_unit_test(scan_counts_values),
        cmocka_unit_test(huge_heaps_by_their_periods),
        cmocka_unit_test(a_move_in_hand_spares_the_search_of_later_heaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
