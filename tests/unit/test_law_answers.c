/* Answers from laws: against the search at small states, and the built-in games at huge ones. */
#include <stdlib.h>

#include "support.h"

#include "games/registry.h"
#include "games/rule/answers.h"
#include "solver/totals.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* In each, D stands for a random digit from 1 to 3. */
static const char *const families[] = {
    "n -> n-k for k in [D+3, D, 7]",
    "n -> n-k for k in D..D+4",
    "n -> k for k in n-D-4..n-D; n-9",
    "n -> n-k for k in [D+3, D] if n-k > D",
    "n -> n-k for k in 1..(n+D)//(D*D+3)",
    "n -> n-k for k in 1..n if (D+3)*k+3*D <= D*n",
    "n -> n-k for k in 1..max(1, n//(D+6))",
    "n -> k for k in (2*n+2)//3..n-1",
    "n -> n-k for k in D..n by 2",
    "n -> n-D; n//2 if n > 0",
    "n -> k//(D+1) for k in n-1..0 by -1 if k%2 == 0",
    "n -> n-2^k for k in 0.. while 2^k <= n",
    "n -> [i, n-k-i] for k in [2, 1] for i in 0..n-k",
    "n -> [n-D-i, i] for i in 1..n-4; n-1",
    "n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)//2",
    "n -> []; j for j in 0..n-1; [j, k] for j in 0..n-1 for k in 0..j-1",
    "n -> k for k in 0..n-1; [k, n-k] for k in 1..n//2",
    "n -> [] if n%(D+1) == 1; n-D; n-4",
    "a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, b)",
    "a, b -> (a-k, b) for k in 1..D; (a, b-k) for k in b..1 by -1",
    "a, b -> (a-2*i, b+i) for i in 1..a//2; (a+i, b-2*i) for i in 1..b//2",
    "a, b -> (i, p-i) for p in [a, b] for i in 1..p-1",
    "a, b -> (a-x, b-y) for x, y in [(D, 0), (0, D), (D, D)]",
    "n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m)",
};

/* Each family is drawn at least once, however far the tests are scaled down. */
static int family_rounds(void)
{
    const int all = (int)COUNT(families);
    return rounds(all) > all ? rounds(all) : all;
}

static char law_text[300];
static char plain_text[400];
static bool splits;

/* The second has the same moves, but has no linear form, so only a search can answer it. */
static void draw_rule(size_t round)
{
    const char *family = families[round % COUNT(families)];
    char moves[200] = "";
    for (size_t i = 0; family[i]; i++)
        moves[i] = family[i] == 'D' ? (char)('1' + test_random_below(3)) : family[i];
    splits = strstr(moves, "-> [i") || strstr(moves, "-> [n") || strstr(moves, "; [");
    snprintf(law_text, sizeof law_text, "rule(%s)", moves);
    snprintf(plain_text, sizeof plain_text, "rule(%s; [] if gcd(%c, 2) > 2)", moves, *moves);
}

struct move_text {
    struct move_sink sink;
    size_t width;
    const char *text;
};

static bool note_move(struct move_sink *sink, const struct move *move)
{
    struct move_text *moves = (struct move_text *)sink;
    for (size_t i = 0; i < move->piece_count * moves->width; i++)
        moves->text = work_format(sink->work, "%s %d", moves->text, (int)move->pieces[i].word);
    moves->text = work_format(sink->work, "%s;", moves->text);
    return true;
}

static const char *describe(struct work *work, const struct part *state, enum law_question question,
                            struct number wanted)
{
    const uint64_t result = rule_result(state->rules, question, state->heaps).word;
    struct move_text moves = {
        {.offer = note_move, .work = work},
        state->width,
        work_format(work, "%d:", (int)(question == QUESTION_VALUES ? result : result > 0))};
    rule_list_moves(state, question, wanted, &moves.sink);
    return moves.text;
}

static enum law_question asked;
static int by_automaton;
static int by_theorem[THEOREM_MAXIMUM_NIM + 1];

static void compare_small_states(struct work *work)
{
    search_budget_set(work, 0);
    const enum play play = asked == QUESTION_MISERE_OUTCOMES ? PLAY_MISERE : PLAY_NORMAL;
    const struct rules *by_law = game_read(work, (struct alias_list){0}, span_of(law_text), play);
    const struct rules *plain = game_read(work, (struct alias_list){0}, span_of(plain_text), play);
    const size_t width = plain->shape->width;
    struct number heap[2] = {number_of(0), number_of(0)};
    const struct rule_inquiry inquiry = {rule_answers_of(by_law), asked, false, heap, width, NULL};
    const enum source_kind kind = rule_consult(&inquiry, 15000000).kind;
    by_automaton += kind == SOURCE_AUTOMATON;
    if (kind == SOURCE_THEOREM)
        by_theorem[inquiry.answers->theorem->kind]++;
    inquiry.answers->search_is_out = true;
    for (uint64_t i = 0; kind != SOURCE_NONE && i < 120; i++) {
        heap[0] = number_of(width == 1 ? i : test_random_below(30));
        heap[1] = number_of(test_random_below(30));
        const struct number wanted = number_of(asked == QUESTION_VALUES ? test_random_below(6) : 0);
        const char *found = describe(work, &(struct part){by_law, heap, 1, width}, asked, wanted);
        const char *expected = describe(work, &(struct part){plain, heap, 1, width}, asked, wanted);
        if (strcmp(found, expected) != 0)
            fail_msg("question %d of %s at %d/%d to %d: %s, not %s", asked, law_text,
                     (int)heap[0].word, (int)heap[1].word, (int)wanted.word, expected, found);
    }
}

TEST(a_law_gives_the_results_and_the_moves_of_the_search)
{
    for (int round = 0; round < family_rounds(); round++) {
        draw_rule((size_t)round);
        for (asked = QUESTION_OUTCOMES; asked <= QUESTION_VALUES; asked++)
            if (!splits || asked != QUESTION_MISERE_OUTCOMES)
                assert_int_equal(run_work(compare_small_states), ERROR_NONE);
    }
    assert_true(by_automaton > 20 && by_theorem[THEOREM_SUBTRACT] > 5 &&
                by_theorem[THEOREM_OCTAL] > 2 && by_theorem[THEOREM_MAXIMUM_NIM] > 2);
}

static void assert_same_reply(const char *first, const char *second)
{
    char *expected = strdup(ask("%s", second));
    const char *found = ask("%s", first);
    if (strcmp(found, expected) != 0)
        fail_msg("%.300s: %.300s, but %.300s: %.300s", first, found, second, expected);
    free(expected);
}

#define FORMAT(...) (formatted((char[2000]){0}, __VA_ARGS__))

PRINTF_LIKE(2) static char *formatted(char *room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, 2000, format, arguments);
    va_end(arguments);
    return room;
}

static int replies_compared;

static void expect_reply(const char *expected, const char *request)
{
    const char *found = ask("%s", request);
    if (strcmp(found, expected) != 0)
        fail_msg("%s: %.500s, not %.500s", request, found, expected);
    replies_compared++;
}

/* Reads the law directly, since a request would walk so short a range. */
static void compare_range(struct work *work)
{
    static const char *const requests[] = {"count", "total of=losing", "total of=least-take",
                                           "total of=greatest-take"};
    static const char *const filters[] = {"", "only(_%3 != 1)", "only(popcount(_)%2 or _ == 40)",
                                          "only(_ < 0)"};
    search_budget_set(work, 0);
    const enum play play = asked == QUESTION_MISERE_OUTCOMES ? PLAY_MISERE : PLAY_NORMAL;
    struct rule_answers *answers =
        rule_answers_of(game_read(work, (struct alias_list){0}, span_of(law_text), play));
    const struct law *law = rule_automaton(answers, asked, 15000000);
    if (!law)
        return;
    const struct rule_tree *tree = reader_tree(&answers->reader);
    const bool is_binary = numeration_equals(law->numeration, NUMERATION_BASE(2));
    char *filter = FORMAT("%s", filters[test_random_below(is_binary ? 4 : 2)]);
    for (char *place = filter; (place = strchr(place, '_'));)
        *place = *tree->fields->name.start;
    struct formula only;
    struct start_range range = {.from = number_of(test_random_below(25)),
                                .upto = number_of(25 + test_random_below(20)),
                                .bounded = true};
    if (*filter) {
        only = language_read_formula(work, span_of(filter), tree->fields, tree->width);
        range.only = &only;
    }
    const char *rest =
        FORMAT("from=%d upto=%d %s %s %s", (int)range.from.word, (int)range.upto.word, filter,
               play == PLAY_MISERE ? "misere" : "", plain_text);

    struct number total;
    for (enum measure measure = MEASURE_LOSERS; measure < COUNT(requests); measure++)
        if (law_total(&answers->reader, law, &range, measure, &total))
            expect_reply(FORMAT("ok %d", (int)total.word),
                         FORMAT("%s %s", requests[measure], rest));
    struct histogram histogram = {.work = work};
    if (asked == QUESTION_VALUES && law_histogram(&answers->reader, law, &range, &histogram)) {
        total = totals_sums(&histogram, &(struct sum_query){.heaps = number_of(3)});
        expect_reply(FORMAT("ok %lu", total.word), FORMAT("count heaps=3 %s", rest));
    }
    struct start_set *losers = law_starts(&answers->reader, law, &range);
    const char *list = "ok";
    for (struct number start[2] = {range.from, range.from}; start_set_seek(losers, start);
         start[tree->start - 1].word++)
        list = work_format(work, "%s%s %d%s", list, list[2] ? " ;" : "", (int)start->word,
                           tree->start > 1 ? FORMAT(" %d", (int)start[1].word) : "");
    expect_reply(list, FORMAT("losing %s", rest));
}

TEST(a_law_gives_the_totals_and_the_losers_of_a_walk)
{
    for (int round = 0; round < family_rounds(); round++) {
        draw_rule((size_t)round);
        for (asked = QUESTION_OUTCOMES; asked <= QUESTION_VALUES; asked++)
            if (!splits || asked != QUESTION_MISERE_OUTCOMES)
                assert_int_equal(run_work(compare_range), ERROR_NONE);
    }
    assert_in_range(replies_compared, 150, INT32_MAX);
}

static const char *theorem_for(struct work *work, const char *text)
{
    const struct theorem *theorem =
        theorem_of(&(struct law_reader){.work = work, .text = span_of(text)}, true);
    if (theorem->kind == THEOREM_MAXIMUM_NIM)
        return "maximum-nim";
    return theorem->game ? theorem->game : "none";
}

WORK_TEST(a_theorem_is_recognised_in_any_spelling_and_only_if_it_holds_at_every_size)
{
    static const char *const cases[][2] = {
        {"rule(n -> n-k for k in 0..n if k in [7, 2, 3, 4])", "subtract:2-4,7"},
        {"rule(n -> m for m in 0..n-1 if n-m <= 10^30)",
         "subtract:1-1000000000000000000000000000000"},
        {"rule(n -> [] if n == 1; [0, n-1] if n > 1; n-4)", "subtract:1,4"},
        {"rule(n -> n-k for k in 5..10^19 if k <= n and k < 10^18; n-2)",
         "subtract:5-999999999999999999,2"},
        {"rule(n -> n-k for k in 2..5 if k < n)", "octal:0.02222"},
        {"rule(n -> n-k for k in 2..5 if 2*k <= n)", "none"},
        {"rule(n -> n-1; n-4 if n != 10^40)", "none"},
        {"rule(n -> n-1; n-4; n-2 if n == 10^40)", "none"},
        {"rule(n -> n-k for k in 0..3)", "none"},
        {"rule(n -> n+1 if n == 10^20; n-1)", "none"},
        {"rule(n -> n-k for k in 1..n by 2)", "none"},
        {"rule(n -> n-1 if n > 1; n-2)", "octal:0.23"},
        {"rule(n -> [i, n-2-i] for i in 0..n-2)", "octal:0.07"},
        {"rule(n -> [i, n-i] for i in 1..n/2; n-1)", "octal:4.3"},
        {"rule(n -> [i, n-i] for i in 1..n-1 if 2*i != n)", "none"},
        {"rule(n -> [i, n-2-i] for i in 0..min(n-2, 10^9))", "none"},
        {"rule(n -> n-k for k in 1..n/10^9)", "maximum-nim"},
        {"rule(n -> n-k for k in 2..n/3)", "none"},
        {"rule(n -> n-k for k in 1..n/3 if 4*k > n)", "none"},
        {"rule(n -> n-k for k in 1..max(1, n/2))", "maximum-nim"},
        {"rule(n -> n-k for k in 1..n/2 if k != 10^20)", "none"},
        {"rule(n -> n-k for k in 1..2*(n/4))", "none"},
        {"rule(n -> n-k for k in 1..n/2 - (n > 10^20))", "none"},
        {"rule(n -> n-k for k in 1..min(n/2, 10))", "none"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(theorem_for(work, cases[i][0]), cases[i][1]);
}

static const char *const kayles = "rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2)";
static const char *const fibonacci = "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))";
static const char *const wythoff = "rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; "
                                   "(a-k, b-k) for k in 1..min(a, b))";
static const char *const nim = "rule(n -> n-k for k in 1..n)";

static const char *huge(char *room)
{
    mpz_t n;
    mpz_init(n);
    draw_bits(n, 400);
    mpz_get_str(room, 10, n);
    mpz_clear(n);
    return room;
}

#define HUGE_NUMBER huge((char[200]){0})

TEST(huge_positions_agree_with_the_built_in_games)
{
    const char *const pairs[][2] = {
        {kayles, "kayles"},
        {nim, "nim"},
        {"rule(n -> k for k in 0..n-1; [k, n-k] for k in 1..n/2)", "lasker"},
        {"rule(n -> n-2^k for k in 0..bit_length(n))", "subtract:powers-of-2"},
        {"rule(n -> n-k for k in 10^20..3*10^20)", "subtract:1e20-3e20"},
        {"rule(n -> [i, n-2-i] for i in 1..n-3; n-2 if n > 2; [] if n == 1)", "octal:0.16"},
    };
    for (int round = 0; round < rounds(30); round++) {
        const char *const *pair = pairs[(size_t)round % COUNT(pairs)];
        const char *heaps = FORMAT("%s %s", HUGE_NUMBER, HUGE_NUMBER);
        assert_same_reply(FORMAT("value %s %s", pair[0], heaps),
                          FORMAT("value %s %s", pair[1], heaps));
        const char *move = ask("move %s %s", pair[0], heaps);
        if (move[3] == 'N') {
            const char *after = FORMAT("%s", strstr(move, " to ") + 4);
            assert_string_equal(ask("classify %s %s", pair[1], after + strlen(pair[0])), "ok P");
            assert_string_equal(ask("check %s %s to %s", pair[0], heaps, after), "ok winning");
        }
        const char *n = HUGE_NUMBER;
        assert_same_reply(FORMAT("classify %s 1%s", fibonacci, n),
                          FORMAT("classify fibonacci 1%s", n));
        const char *to = strrchr(ask("move %s 1%s %s", wythoff, n, HUGE_NUMBER), ' ');
        assert_string_equal(ask("classify wythoff %.*s %s", (int)strcspn(to, "/"), FORMAT("%s", to),
                                FORMAT("%s", strchr(to, '/') + 1)),
                            "ok P");
    }
}

TEST(huge_ranges_agree_with_the_built_in_games)
{
    const char *const cases[][3] = {
        {"count from=10^20 upto=10^50", fibonacci, "fibonacci"},
        {"total of=losing upto=10^50", fibonacci, "fibonacci"},
        {"total of=least-take upto=10^50", fibonacci, "fibonacci"},
        {"total of=greatest-take from=77 upto=10^50", fibonacci, "fibonacci"},
        {"losing from=10^50 max=3", fibonacci, "fibonacci"},
        {"losing from=10^50 max=3", "rule(n -> n-k for k in [1, 3, 4])", "subtract:1,3,4"},
        {"count heaps=5 upto=10^50", kayles, "kayles"},
        {"count upto=10^50 misere", kayles, "kayles"},
        {"count heaps=4 upto=10^50", "rule(n -> n-2^k for k in 0..bit_length(n))",
         "subtract:powers-of-2"},
        {"total of=losing upto=10^50 misere", "rule(n -> n-k for k in 1..9)", "bachet:9"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_same_reply(FORMAT("%s %s", cases[i][0], cases[i][1]),
                          FORMAT("%s %s", cases[i][0], cases[i][2]));
        assert_starts_with(ask("%s %s", cases[i][0], cases[i][1]), "ok");
    }
    assert_string_equal(ask("count upto=2^100 rule(n -> n-k for k in 1..n/2)"), "ok 100");
    assert_string_equal(ask("count outcome=N upto=10^30 only(b == a+1) %s", wythoff),
                        FORMAT("ok %s8", "99999999999999999999999999999"));
    assert_string_equal(ask("values max=2 upto=10^30 only(n%%1000 == 0 and n > 10^20) %s", nim),
                        "ok 100000000000000001000 100000000000000001000 ; 100000000000000002000 "
                        "100000000000000002000");
    const char *sample = ask("sample outcome=P digits=6 rule(n -> n-k for k in 1..n/2)");
    assert_int_equal(strlen(sample), strlen("ok 131071 ; 262143 ; 524287"));
    assert_true(strstr(sample, "131071") && strstr(sample, "262143") && strstr(sample, "524287"));
}

TEST(a_sample_of_pairs_finds_every_loser_of_a_small_range_and_some_of_a_huge_one)
{
    assert_int_equal(strlen(ask("sample outcome=P from=10 upto=30 %s", wythoff)),
                     strlen(ask("losing from=10 upto=30 %s", wythoff)));
    const char *pair = FORMAT("%s", ask("sample outcome=P digits=40 max=1 %s", wythoff) + 3);
    assert_int_equal(strlen(pair), 81);
    assert_string_equal(ask("classify wythoff %s", pair), "ok P");
}

TEST(the_takes_of_intervals_add_up_as_those_of_single_moves)
{
    static const char *const loops[] = {"n-k for k in 1..isqrt(9*n)",
                                        "k for k in n/2-isqrt(n)..n-2",
                                        "n-k for k in 1..isqrt(50*n) by 2"};
    for (size_t i = 0; i < 2 * COUNT(loops); i++) {
        const char *request = FORMAT("total of=%s-take upto=2000 rule(n -> %s",
                                     i % 2 ? "least" : "greatest", loops[i / 2]);
        assert_same_reply(FORMAT("%s)", request), FORMAT("%s if gcd(k, 2) < 3)", request));
    }
}

TEST(a_twin_lends_its_period_its_quotient_and_its_misere_sums)
{
    assert_string_equal(ask("period %s", kayles), "ok preperiod=71 period=12");
    assert_same_reply(FORMAT("quotient %s", kayles), "quotient kayles");
    assert_same_reply(FORMAT("classify misere %s 10^30 77 5", kayles),
                      "classify misere kayles 10^30 77 5");
    assert_same_reply("value misere rule(n -> n-1; n-4) 10^30 8",
                      "value misere subtract:1,4 10^30 8");
    assert_starts_with(ask("period %s", nim), "err unsupported");
}

TEST(a_long_run_of_takes_gives_its_moves_in_any_order_of_the_rule)
{
    assert_string_equal(ask("move brief=yes rule(n -> n-k for k in 1..min(n, 10^9)) 10^18"),
                        "ok N leave=999999999999999999");
    assert_string_equal(ask("move brief=yes rule(n -> k for k in n-10^9..n-1) 10^18"),
                        "ok N leave=999999999999999999");
    assert_string_equal(
        ask("moves brief=yes rule(n -> k for k in max(0, n-10^9)..n-3) 1000000003000000005"),
        "ok N count=3 more=no ; leave=1000000003000000000 ; leave=1000000003000000001 ; "
        "leave=1000000003000000002");
}

TEST(a_twin_tells_which_takes_win_in_misere_play)
{
    assert_string_equal(ask("move brief=yes misere %s 10^20", kayles),
                        "ok N leave=1,99999999999999999997");
    assert_string_equal(
        ask("move brief=yes misere rule(n -> k for k in n-10^9..n-1) 1000000001000000007 10^9"),
        "ok N heap=1 leave=1000000000999999999");
    for (int round = 0; round < rounds(10); round++) {
        const int heap = 4097 + (int)test_random_below(50);
        const int other = (int)test_random_below(30);
        const char *found =
            FORMAT("%s", ask("moves brief=yes max=9 misere rule(n -> n-k for k in [5, 2, 6]) %d %d",
                             heap, other));
        assert_string_equal(found, ask("moves brief=yes max=9 misere rule(n -> n-k for k in [5, 2, "
                                       "6] if gcd(n, 2) < 3) %d %d",
                                       heap, other));
    }
}

TEST(a_subtraction_game_may_have_a_floor)
{
    const char *rule = "rule(n -> n-k for k in 1..min(n-1, 10^9))";
    assert_string_equal(ask("move brief=yes %s 1000000001000000005", rule),
                        "ok N leave=1000000001000000001");
    assert_string_equal(ask("check brief=yes leave=1 %s 10^9", rule), "ok winning");
    assert_starts_with(ask("check leave=0 %s 10^9", rule), "ok illegal");
    assert_string_equal(ask("losing from=0 max=4 %s", rule), "ok 0 ; 1 ; 1000000002 ; 2000000003");
    assert_string_equal(ask("losing from=0 max=2 misere %s", rule), "ok 2 ; 1000000003");
    assert_contains(ask("explain misere %s 10^30", rule),
                    "subtract:1-1000000000 on the tokens above 1");
    assert_starts_with(ask("period %s", rule), "err unsupported");
}

TEST(maximum_nim_is_answered_in_misere_play)
{
    const char *rule = "rule(n -> n-k for k in 1..n/7)";
    assert_same_reply(FORMAT("losing upto=9000 misere %s", rule),
                      "losing upto=9000 misere rule(n -> n-k for k in 1..n/7 if gcd(k, 2) < 3)");
    const char *loser = FORMAT("%s", ask("losing from=10^30 max=1 misere %s", rule) + 3);
    assert_string_equal(ask("value %s %s", rule, loser), "ok 1");
    assert_contains(ask("explain misere %s %s", rule, loser), "this one's is 1");
    assert_string_equal(ask("move brief=yes misere %s 11%029d", rule, 0),
                        FORMAT("ok N leave=%s", loser));
}

static uint64_t steps_to_value(struct work *work, const char *text, bool may_hunt)
{
    search_budget_set(work, 0);
    const struct rules *rules = game_read(work, (struct alias_list){0}, span_of(text), PLAY_NORMAL);
    const int64_t heap = INT64_C(1000000000000000000);
    const uint64_t start = work_steps(work);
    if (may_hunt)
        rule_result(rules, QUESTION_VALUES, &(struct number){(uint64_t)heap, NULL});
    else
        rule_solve(rule_open_private(rules->detail), RULE_VALUE, &heap);
    return work_steps(work) - start;
}

WORK_TEST(the_hunt_gets_a_tenth_of_a_search_unless_that_cannot_end)
{
    static const char *const searchable[] = {
        "rule(n -> n-n/1000-1)", "rule(n -> n/k for k in [2, 3, 5, 7, 11] if n > 0)",
        "rule(n -> n-1 if n%2; n/k for k in [2, 3, 7, 10] if n > 0)"};
    for (size_t i = 0; i < COUNT(searchable); i++) {
        const uint64_t alone = steps_to_value(work, searchable[i], false);
        assert_in_range(steps_to_value(work, searchable[i], true), alone, alone + alone / 8);
    }
    static const char *const endless[] = {"rule(n -> n-1; n/2 if n > 1)",
                                          "rule(n -> k for k in 0..n-1 if xor(k, n) < n)"};
    for (size_t i = 0; i < COUNT(endless); i++)
        assert_in_range(steps_to_value(work, endless[i], true), 1, 3000000);
}

TEST(a_check_takes_the_heaps_of_a_split_in_any_order)
{
    assert_string_equal(ask("check leave=10^30,0 %s 10^30+1", kayles),
                        FORMAT("ok losing to %s 0 1%030d", kayles, 0));
    assert_starts_with(ask("check leave=10^30,1 %s 10^30+4", kayles), "ok illegal");
    assert_starts_with(ask("check leave=10^30 %s 10^30+1", kayles), "ok illegal");
}

/* The search answers the first rule, and an automaton the second. */
TEST(a_check_prefers_the_order_shown_and_else_takes_the_first_move)
{
    static const char *const rules[] = {
        "rule(n -> [3, 1, 1] if gcd(n, 2) < 3 and n > 9; [1, 3, 1] if n > 9; [] if n > 9) 100",
        "rule(n -> [3, 1, 1] if n > 9; [1, 3, 1] if n > 9; [] if n > 9) 10^30"};
    for (size_t i = 0; i < COUNT(rules); i++) {
        assert_contains(ask("check leave=1,3,1 %s", rules[i]), ") 1 3 1");
        assert_contains(ask("check leave=1,1,3 %s", rules[i]), ") 3 1 1");
        assert_starts_with(ask("check leave=1,3,3 %s", rules[i]), "ok illegal");
        assert_starts_with(ask("check leave=none %s", rules[i]), "ok winning");
    }
}

TEST(moves_that_repeat_without_end_count_once)
{
    assert_string_equal(ask("moves all=yes brief=yes rule(n -> k%%2 for k in 2..n) 10^40"),
                        "ok N count=2 more=no ; leave=0 ; leave=1");
}

TEST(a_refusal_says_what_stood_in_the_way)
{
    const char *reply = ask("classify rule(n -> n-gcd(n, 6) if n > 0) 10^30");
    assert_starts_with(reply, "err limit");
    assert_contains(reply, "'gcd' is beyond the prover");
    assert_contains(reply, "a search reaches");
}

static void find_value(struct work *work UNUSED, void *argument)
{
    const struct part *part = argument;
    rule_result(part->rules, QUESTION_VALUES, part->heaps);
}

WORK_TEST(a_refusal_comes_soon_however_long_the_numbers_are)
{
    const struct span text = span_of("rule(n -> n-k for k in 1..n/1000000007)");
    const struct rules *rules = game_read(work, (struct alias_list){0}, text, PLAY_NORMAL);
    for (uint64_t digits = 30; digits < 100000; digits *= 10) {
        struct number heap = number_power(work, number_of(10), number_of(digits));
        search_budget_set(work, 100000);
        assert_int_equal(work_try(work, 100000000, find_value, &(struct part){rules, &heap, 1, 1}),
                         TRY_FAILED);
        assert_contains(work->message, "search=");
    }
}

TEST(an_explanation_does_not_depend_on_what_is_cached)
{
    const char *rule =
        "rule(a, b -> (a-2*i, b+i) for i in 1..a/2; (a+i, b-2*i) for i in 1..b/2 if 1)";
    const char *before = FORMAT("%s", ask("explain %s 5 3", rule));
    assert_contains(before, "their mex");
    assert_contains(ask("explain %s 10^30 3", rule), "proved for all states");
    assert_string_equal(ask("explain %s 5 3", rule), before);

    rule = "rule(n -> n-k for k in [2, 5, 6])";
    assert_starts_with(ask("count upto=10^30 only(n%%3 == 0) %s", rule), "ok");
    assert_contains(ask("explain %s 10^30", rule), "just the moves of subtract:2,5,6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_law_gives_the_results_and_the_moves_of_the_search),
        cmocka_unit_test(
            a_theorem_is_recognised_in_any_spelling_and_only_if_it_holds_at_every_size),
        cmocka_unit_test(huge_positions_agree_with_the_built_in_games),
        cmocka_unit_test(a_law_gives_the_totals_and_the_losers_of_a_walk),
        cmocka_unit_test(huge_ranges_agree_with_the_built_in_games),
        cmocka_unit_test(
            a_sample_of_pairs_finds_every_loser_of_a_small_range_and_some_of_a_huge_one),
        cmocka_unit_test(the_takes_of_intervals_add_up_as_those_of_single_moves),
        cmocka_unit_test(a_twin_lends_its_period_its_quotient_and_its_misere_sums),
        cmocka_unit_test(the_hunt_gets_a_tenth_of_a_search_unless_that_cannot_end),
        cmocka_unit_test(a_subtraction_game_may_have_a_floor),
        cmocka_unit_test(maximum_nim_is_answered_in_misere_play),
        cmocka_unit_test(a_twin_tells_which_takes_win_in_misere_play),
        cmocka_unit_test(a_check_takes_the_heaps_of_a_split_in_any_order),
        cmocka_unit_test(a_long_run_of_takes_gives_its_moves_in_any_order_of_the_rule),
        cmocka_unit_test(a_check_prefers_the_order_shown_and_else_takes_the_first_move),
        cmocka_unit_test(moves_that_repeat_without_end_count_once),
        cmocka_unit_test(a_refusal_says_what_stood_in_the_way),
        cmocka_unit_test(a_refusal_comes_soon_however_long_the_numbers_are),
        cmocka_unit_test(an_explanation_does_not_depend_on_what_is_cached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
