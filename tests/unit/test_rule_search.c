/* Each way to solve a rule, against recursion over the plain evaluator; and a rule's refusals. */
#include <inttypes.h>

#include "language/evaluator.h"
#include "rule/values.h"
#include "support.h"

enum {
    MOST_PIECES = 3,
};

enum game_kind {
    OTHER,       /* the test for a subtraction game must say no */
    SUBTRACTION, /* its outcomes must be sieved */
    MANY_TAKES,  /* and its values must come from the table of its takes */
    UPWARD,      /* its eager table is filled from the last state */
};

/* Each number of a state goes up to `largest`. No move leads past twice that. */
static const struct sample {
    const char *text;
    int64_t largest;
    enum game_kind kind;
} samples[] = {
    {"rule(n -> n-k for k in [2, 3, 70])", 3000, SUBTRACTION},
    {"rule(n -> n-k for k in 3..200)", 700, SUBTRACTION},
    {"rule(n -> k for k in 0..n-5)", 400, SUBTRACTION},
    {"rule(n -> n-k*k for k in 1..isqrt(n))", 2000, MANY_TAKES},
    {"rule(n -> n-k**2 for k in 1..n if k*k <= n)", 700, MANY_TAKES},
    {"rule(n -> n-k*k for k in -40..n if k != 0)", 700, MANY_TAKES},
    {"rule(n -> n-k*k for k in 2.. while k*k <= n)", 2000, MANY_TAKES},
    {"rule(n -> n-t for k in 1..n let t = k*(k+1)/2 if t <= n and k != 2)", 500, MANY_TAKES},
    {"rule(n -> n-k for k in 1..n if is_prime(k))", 500, MANY_TAKES},
    {"rule(a, b -> (k, b) for k in 0..a-1; (a, b-k) for k in 1..b; (a-k, b-k) for k in 1..min(a, "
     "b))",
     70, SUBTRACTION},
    {"rule(a, b -> (a-2*k, b-k) for k in 1..b; (a-1, b-3); (a, b-k) for k in 2..b)", 70,
     SUBTRACTION},
    {"rule(x, y, z -> (x-k, y, z-k) for k in 1..x; (x, y-k, z) for k in 1..y;"
     " (x-k, y-k, z-k) for k in 1..z; (x, y, z-2))",
     17, SUBTRACTION},
    {"rule(a, b -> (a-x*k, b-y*k) for x, y in [(1, 0), (0, 2), (1, 1)] for k in 1..max(a, b))", 50,
     SUBTRACTION},
    {"rule(a, b -> (a-k if m&1 else a, b-k if m&2 else b) for m in 1..3 for k in 1..40)", 50,
     SUBTRACTION},
    {"rule(n -> n-k for k in [2, 5]; n-d for j in 0..1 for d in divisors(6*j))", 2000, SUBTRACTION},

    /* These are nearly subtraction games. */
    {"rule(n -> n-1 if n > 1; n-4)", 3000, OTHER},
    {"rule(n -> n-1; n-4 if n < 2500)", 3000, OTHER},
    {"rule(n -> n-k*k for k in 1..n if k*k < n)", 500, OTHER},
    {"rule(n -> n-(9-k) for k in 1..8 while 9-k <= n)", 2000, OTHER},
    {"rule(n -> n-k for k in 1..n/2)", 600, OTHER},
    {"rule(n -> n-1; n-3 if n > 5 or n == 3)", 3000, OTHER},
    {"rule(a, b -> (a-k, b) for k in 1..b; (a, b-1))", 70, OTHER},

    /* Few moves: with filters, splits, nothing left, short rows, and moves that leave the box. */
    {"rule(n -> n-1; n-popcount(n) if n > 0; n/2 if n%3 == 1)", 4000, OTHER},
    {"rule(n -> n-2; [] if n%7 == 3)", 4000, OTHER},
    {"rule(n -> n-3; [n/3, n-n/3-5] if n%2; [n/2]*3 if n > 3000)", 4000, OTHER},
    {"rule(a, b -> (a-k, k) for k in 1..3 if k != b; (a, b-4))", 90, OTHER},
    {"rule(a, b -> (a-2, b+1); (a, b-3); (a/2, b/2) if a > 0)", 140, OTHER},
    {"rule(n -> m for m in [n-1, n/2, n-popcount(n)] if n > 0 and m%5 != 3)", 4000, OTHER},
    {"rule(a, b -> (x, y) for x, y in [(a-1, b), (a/2, b-1), (a, b-3)])", 70, OTHER},
    {"rule(n -> n-k for k in 1..n%100)", 1500,
     OTHER}, /* many rows, and values on each side of 63 */

    /* Few moves in most states, but values that pass 63 and then a byte. */
    {"rule(n -> n-k for k in 1..(n < 200 ? n : 3); n%200 if n >= 200)", 3000, OTHER},
    {"rule(n -> n-k for k in 1..(n < 100 ? n : 2); [n%100, n/20] if n >= 100)", 2000, OTHER},
    {"rule(n -> n-d for d in digits(n) if d > 0; n-max(digits(n))-sum(digits(n)) if n > 0)", 4000,
     OTHER},

    /* Games that count upward, of which the last does so only at times. */
    {"rule(n -> n+k for k in [1, 3, 4] if n%300 < 290)", 2000, UPWARD},
    {"rule(n -> m for m in [n+1, n+2, 2*n] if 0 < n < 3000)", 3000, UPWARD},
    {"rule(a, b -> (a+1, b/2) if a < 90; (a, b+k) for k in [1, 4] if b < 80)", 70, UPWARD},
    {"rule(a, b -> (a+k, b+1) for k in 0..2 if a+b < 260; (a+1, b) if a < 99)", 140, UPWARD},
    {"rule(n -> n+k for k in [1, 3] if 900 < n < 2000; n-k for k in [1, 4] if n < 900)", 2000,
     OTHER},

    /* Games that are filled in other orders: by a later field first, or along the diagonals. */
    {"rule(l, r -> (l+1, r) if l < r; (l, r-1) if l < r; (l+1, r-1) if l*r%3 and l < r)", 140,
     OTHER},
    {"rule(a, b -> (a+1, b-1); (a-2, b))", 70, OTHER},
    {"rule(x, y -> (x+a, y+b) for a, b in [(-2, 1), (1, -2), (-1, -1)] if x*y%7 != 3)", 70, OTHER},
    {"rule(x, y -> (x+a, y+b) for a, b in [(2, -1), (-1, 2)] if x+y < 60)", 60, OTHER},

    /* Long splits, from either end and with a filter. */
    {"rule(n -> [i, n-i] for i in 1..n-1 if i != n-i)", 400, OTHER},
    {"rule(n -> [i, n-i] for i in 1..n-1 if i != n//3; [n-i, i] for i in 2..n-2 by 3)", 400, OTHER},
    {"rule(n -> [i, n-1-i] for i in 0..n if (i*i+n)%7 == 0)", 400, OTHER},
    {"rule(a, b -> [(i, b), (a-i, b)] for i in 2..a-2; [(i, b/2), (a-1-i, b/3)] for i in 0..a)", 90,
     OTHER},
    {"rule(n -> [n-3-i, i] for i in 0..n-3; [i, n-i] for i in 1..n/2 if (n+i)%5 == 0)", 400, OTHER},

    /* Intervals: two on one line, with strides, under a loop, rising, and along a slanting line. */
    {"rule(n -> n-k for k in n/2+1..n; n-1)", 600, OTHER},
    {"rule(n -> n-k for k in 1..n/5; n-k for k in n/2+1..n-n/5; n-2*k for k in 3..n/3)", 500,
     OTHER},
    {"rule(n -> n-k for j in 1..3 for k in j*n/4+1..j*n/4+n%90)", 600, OTHER},
    {"rule(n -> n+k for k in 1..min(100+n%7, 199-n%200))", 600, OTHER},
    {"rule(n, m -> (n-k, min(2*k, 180)) for k in 1..m; (n-k, k) for k in 1..m)", 90, OTHER},
};

struct reference {
    struct work *work;
    const struct rule_tree *tree;
    struct evaluator evaluator;
    uint64_t extents[RULE_MOST_WIDTH];
    uint32_t (*results)[2]; /* by place and play: 1 + the value, or 0 */
};

struct option_list {
    struct reference *reference;
    struct option {
        size_t pieces;
        int64_t states[MOST_PIECES][3];
    } * items;
    size_t count;
    size_t capacity;
};

static bool note_option(void *context, struct value result)
{
    struct option_list *list = context;
    const size_t width = list->reference->tree->width;
    list->items = work_grow(list->reference->work, list->items, &list->capacity, list->count + 1,
                            sizeof *list->items);
    struct option *option = &list->items[list->count++];
    option->pieces = value_length(result);
    for (size_t piece = 0; piece < option->pieces; piece++)
        for (size_t i = 0; i < width; i++)
            option->states[piece][i] =
                (width > 1 ? result.items[piece].items[i] : result.items[piece]).word;
    return true;
}

/* The misere value means nothing where a rule splits. */
static const uint32_t *plain_values(struct reference *reference, const int64_t *state)
{
    const size_t width = reference->tree->width;
    const uint64_t place = rule_place(reference->extents, width, state);
    assert_true(place != RULE_OUTSIDE);
    uint32_t *results = reference->results[place];
    if (results[PLAY_NORMAL])
        return results;
    struct option_list list = {.reference = reference};
    for (size_t i = 0; i < width; i++)
        reference->evaluator.variables[i] = value_of_word(state[i]);
    evaluate_moves(&reference->evaluator, reference->tree, note_option, &list);
    bool(*seen)[2] = test_calloc(list.count + 1, sizeof *seen);
    for (size_t i = 0; i < list.count; i++) {
        for (size_t play = 0; play < 2; play++) {
            uint32_t sum = play == PLAY_MISERE && list.items[i].pieces == 0;
            for (size_t piece = 0; piece < list.items[i].pieces; piece++)
                sum ^= plain_values(reference, list.items[i].states[piece])[play] - 1;
            if (sum < list.count)
                seen[sum][play] = true;
        }
    }
    for (size_t play = 0; play < 2; play++) {
        uint32_t mex = 0;
        while (seen[mex][play])
            mex++;
        results[play] = 1 + (play == PLAY_MISERE && list.count == 0 ? 1 : mex);
    }
    test_free(seen);
    return results;
}

static uint32_t plain_result(struct reference *reference, enum rule_goal goal, const int64_t *state)
{
    const uint32_t value = plain_values(reference, state)[goal >= RULE_MISERE_VALUE] - 1;
    return goal == RULE_OUTCOME || goal == RULE_MISERE_OUTCOME ? value > 0 : value;
}

static struct reference reference_for(struct work *work, const struct sample *sample)
{
    const struct rule_tree *tree = language_read_rule(work, span_of(sample->text));
    struct reference reference = {
        work,
        tree,
        evaluator_new(work, "it", tree->fields, tree->width, tree->variable_count),
        {0},
        NULL};
    for (size_t i = 0; i < tree->width; i++)
        reference.extents[i] = 2 * (uint64_t)sample->largest + 1;
    reference.results = work_allocate_zeroed(work, rule_volume(reference.extents, tree->width),
                                             sizeof *reference.results);
    return reference;
}

static bool advance(int64_t *state, size_t width, int64_t from, int64_t upto)
{
    while (width > 0 && state[width - 1] == upto)
        state[--width] = from;
    return width > 0 && ++state[width - 1];
}

struct question {
    struct rule_game *game;
    enum rule_goal goal;
    int64_t state[RULE_MOST_WIDTH];
    uint32_t result;
};

static void solve(struct work *work UNUSED, void *argument)
{
    struct question *question = argument;
    question->result = rule_solve(question->game, question->goal, question->state);
}

/* The search is cut short at random, and must go on. */
static void check_state(struct reference *reference, struct question *question)
{
    uint64_t steps = 1 + test_random_below(2000);
    for (enum try_end end; (end = work_try(reference->work, steps, solve, question)) != TRY_DONE;) {
        if (end == TRY_FAILED)
            fail_msg("%s: %s", question->game->source.start, reference->work->message);
        steps += 1 + test_random_below(steps);
    }
    const uint32_t expected = plain_result(reference, question->goal, question->state);
    if (question->result != expected)
        fail_msg("%s, goal %d, at %" PRId64 "/%" PRId64 ": %u, not %u",
                 question->game->source.start, question->goal, question->state[0],
                 question->state[1], question->result, expected);
}

static void check_zeros(struct reference *reference, struct rule_game *game, enum rule_goal goal,
                        int64_t from, int64_t upto)
{
    const size_t width = reference->tree->width;
    int64_t expected[RULE_MOST_WIDTH] = {from, from, from};
    int64_t found[RULE_MOST_WIDTH] = {from, from, from};
    bool has_more = true;
    do {
        if (plain_result(reference, goal, expected) != 0)
            continue;
        assert_true(has_more && rule_next_zero(game, goal, from, upto, found));
        assert_memory_equal(found, expected, width * sizeof *found);
        has_more = advance(found, width, from, upto);
    } while (advance(expected, width, from, upto));
    assert_false(has_more && rule_next_zero(game, goal, from, upto, found));
}

/* One table is asked from the top and then everywhere, and another for its zeros in rising order.
 */
static const struct rule_fill *check_goal(struct reference *reference, const struct sample *sample,
                                          enum rule_goal goal)
{
    const size_t width = reference->tree->width;
    const struct rule_game *game = rule_open(reference->work, span_of(sample->text));
    struct question question = {.game = rule_open_private(game), .goal = goal};
    for (int64_t round = 0; round < 20; round++) {
        for (size_t i = 0; i < width; i++)
            question.state[i] =
                sample->largest - (int64_t)test_random_below((uint64_t)round / 2 + 1);
        check_state(reference, &question);
    }
    memset(question.state, 0, sizeof question.state);
    do
        check_state(reference, &question);
    while (advance(question.state, width, 0, sample->largest));
    struct rule_game *eager = rule_open_private(game);
    eager->shared->fills[goal].credit = 1 << 28; /* so that it fills at every chance */
    eager->shared->fills[goal].course.order.downward = sample->kind == UPWARD ? UINT8_MAX : 0;
    check_zeros(reference, eager, goal, (int64_t)test_random_below(3), sample->largest);
    return &eager->shared->fills[goal];
}

static void check_sample(struct work *work, const struct sample *sample, bool knows_kind)
{
    struct reference reference = reference_for(work, sample);
    const bool splits = rule_may_split(rule_open(work, span_of(sample->text)));
    for (enum rule_goal goal = 0; goal < (splits ? RULE_MISERE_VALUE : RULE_GOAL_COUNT); goal++) {
        const struct rule_fill *fill = check_goal(&reference, sample, goal);
        const bool is_outcome = !splits && (goal == RULE_OUTCOME || goal == RULE_MISERE_OUTCOME);
        if (knows_kind && is_outcome &&
            (sample->kind == OTHER ? !fill->is_other_game
                                   : fill->is_other_game || !fill->done.states))
            fail_msg("%s was filled in the wrong way", sample->text);
        if (knows_kind && goal == RULE_VALUE &&
            (!fill->done.states || !fill->takes != (sample->kind != MANY_TAKES)))
            fail_msg("the values of %s were not filled as they should be", sample->text);
    }
}

static size_t sample_in_hand;

static void check_sample_in_hand(struct work *work)
{
    check_sample(work, &samples[sample_in_hand], samples[sample_in_hand].kind != UPWARD);
}

TEST(each_method_agrees_with_the_plain_evaluator)
{
    for (sample_in_hand = 0; sample_in_hand < sizeof samples / sizeof *samples; sample_in_hand++)
        assert_int_equal(run_work(check_sample_in_hand), ERROR_NONE);
}

#define ANY_OF(...)                                                                                \
    ((const char *[]){                                                                             \
        __VA_ARGS__}[test_random_below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))])

/* Most of these are subtraction games, or miss being one by a little. */
static void check_random_rule(struct work *work)
{
    const char *moves = "";
    for (uint64_t left = 1 + test_random_below(3); left > 0; left--) {
        const char *take = ANY_OF("k", "k", "k", "2*k", "k*k", "k+1", "1");
        const char *result = ANY_OF("(a-%s, b)", "(a, b-%s)", "(a-%s, b-k)", "(a-k, b-%s)");
        const char *mark = strchr(result, '%');
        moves = work_format(work, "%s%s%.*s(%s)%s for k in %s..%s%s", moves, *moves ? "; " : "",
                            (int)(mark - result), result, take, mark + 2, ANY_OF("1", "1", "2"),
                            ANY_OF("a+b", "a+b", "max(a, b)", "a", "b", "min(a, b)", "5", "a-1"),
                            ANY_OF("", "", "", "", " if k%3", " if k <= a", " if 2*k <= a+b"));
    }
    const struct sample sample = {work_format(work, "rule(a, b -> %s)", moves), 30, OTHER};
    check_sample(work, &sample, false);
}

TEST(random_rules_agree_with_the_plain_evaluator)
{
    for (int round = 0; round < rounds(25); round++)
        assert_int_equal(run_work(check_random_rule), ERROR_NONE);
}

/* 0 or 1, or else the error. */
static uint32_t reply_of(struct work *work, struct question *question)
{
    return work_try(work, UINT64_MAX, solve, question) == TRY_DONE ? question->result
                                                                   : 2 + work->error;
}

WORK_TEST(a_fault_behind_a_move_is_met_or_missed_whatever_is_cached)
{
    static const char *const rules[] = {
        "rule(n -> n-1; n-2; n/3 if n > 0; n-1 if 1%(n%41 - 40) > 5)",
        "rule(n -> n-3; n/2 if n > 0; n if n%37 == 20)",
        "rule(n -> n-k for k in n/3+1..n/2; n+1 if n%50 == 7; n-1)",
    };
    size_t replies[2] = {0}; /* outcomes past a fault that were found, and that were not */
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        struct rule_game *game = rule_open(work, span_of(rules[i]));
        for (int round = 0; round < 900; round++) {
            const int64_t heap = (int64_t)test_random_below(600);
            struct question warm = {
                game, (enum rule_goal)test_random_below(RULE_GOAL_COUNT), {heap}, 0};
            struct question cold = {rule_open_private(game), warm.goal, {heap}, 0};
            const uint32_t reply = reply_of(work, &warm);
            assert_int_equal(reply, reply_of(work, &cold));
            if (heap > 100 && warm.goal == RULE_OUTCOME)
                replies[reply > 1]++;
        }
    }
    assert_true(replies[0] > 0 && replies[1] > 0);
}

/* The take 3 fits no state of the box, but each state that tries it divides by zero. */
WORK_TEST(a_sieve_does_not_hide_the_fault_of_a_take_that_does_not_fit)
{
    const char *rule = "rule(a, b -> (a-k, b - 6/(3-k)) for k in 1..3; (a, b-1))";
    struct question question = {rule_open(work, span_of(rule)), RULE_OUTCOME, {1, 2}, 0};
    question.game->shared->fills[RULE_OUTCOME].credit = 1 << 28;
    assert_int_equal(reply_of(work, &question), 2 + ERROR_INVALID);
}

/*
 * No fill can help with states so far apart, and the line of play is long enough for the stack to
 * be thinned. The options that are dropped then must not be missed in their parents' results.
 */
WORK_TEST(a_thinned_stack_loses_no_option)
{
    enum {
        LENGTH = 200000,
        SPACING = 1000003
    };
    const char *rule =
        "rule(n -> n - k*1000003 for k in [1, 2, 3, 5] if k == 1 or (n*k + popcount(n))%3)";
    uint32_t *values = work_allocate(work, LENGTH, sizeof *values);
    for (int64_t i = 0; i < LENGTH; i++) {
        const int64_t n = i * SPACING;
        unsigned seen = 0;
        for (int64_t k = 1; k <= 5 && k <= i; k++)
            if (k == 1 || (k != 4 && (n * k + __builtin_popcountll((uint64_t)n)) % 3))
                seen |= 1U << values[i - k];
        values[i] = (uint32_t)__builtin_ctz(~seen);
    }
    struct rule_game *game = rule_open(work, span_of(rule));
    for (int64_t i = LENGTH; i-- > 0;) {
        const int64_t state = i * SPACING;
        assert_int_equal(rule_solve(game, RULE_VALUE, &state), values[i]);
    }
}

/* The start is thinned while its first line of play is solved, and is then opened again. */
TEST(a_state_that_is_opened_again_keeps_its_options)
{
    const char *rule = "rule(n, r -> ((140000+k)*1000003, k) for k in [4, 2, 1] if r == 0;"
                       " (n - 1000003, r) if gcd(r, r) > 0)";
    assert_string_equal(ask("value %s 0 0", rule), "ok 2");
}

WORK_TEST(a_game_that_counts_upward_is_filled_from_its_last_state)
{
    const struct sample sample = {"rule(n -> m for m in [n+1, n+3, 2*n] if 0 < n < 40000)", 40000,
                                  UPWARD};
    struct reference reference = reference_for(work, &sample);
    struct question question = {rule_open(work, span_of(sample.text)), RULE_VALUE, {1}, 0};
    solve(work, &question);
    const struct rule_fill *fill = &question.game->shared->fills[RULE_VALUE];
    assert_true(fill->course.order.downward && fill->done.states > 40000);
    for (question.state[0] = sample.largest; question.state[0] > 0; question.state[0]--)
        check_state(&reference, &question);
}

static void check_course(struct work *work, const struct rule_course *course, size_t width,
                         int64_t (*moves)[RULE_MOST_WIDTH], size_t move_count)
{
    const uint64_t volume = rule_volume(course->extents, width);
    bool *is_done = work_allocate_zeroed(work, volume, sizeof *is_done);
    uint64_t states = 0;
    for (uint64_t position = 0; position < rule_course_length(course, width);) {
        const struct rule_run run = rule_course_run(course, width, position);
        const uint64_t lanes = 1 + test_random_below(run.length);
        for (uint64_t lane = 0; lane < lanes && !run.is_gap; lane++, states++) {
            int64_t state[RULE_MOST_WIDTH];
            rule_read_lane(run.states, width, lane, state);
            const uint64_t place = rule_place(course->extents, width, state);
            assert_true(place != RULE_OUTSIDE && !is_done[place]);
            for (size_t move = 0; move < move_count; move++) {
                int64_t option[RULE_MOST_WIDTH];
                for (size_t i = 0; i < width; i++)
                    option[i] = state[i] + moves[move][i];
                const uint64_t other = rule_place(course->extents, width, option);
                assert_true(other == RULE_OUTSIDE || is_done[other]);
            }
            is_done[place] = true;
        }
        position += lanes;
    }
    assert_int_equal(states, volume);
}

/* The moves of each trial all lower the sum, or all raise it, so some order suits them. */
WORK_TEST(a_course_has_each_state_once_and_after_its_options)
{
    static const int64_t origin[RULE_MOST_WIDTH];
    size_t by_sum = 0;
    for (int round = 0; round < 1000; round++) {
        const size_t width = 1 + test_random_below(4);
        const int64_t sign = test_random_below(2) ? 1 : -1;
        int64_t moves[4][RULE_MOST_WIDTH];
        struct rule_trends trends = {0};
        struct rule_course course = {0};
        for (size_t move = 0; move < 4; move++) {
            moves[move][0] = sign;
            for (size_t i = 1; i < width; i++)
                moves[move][0] -= moves[move][i] = (int64_t)test_random_below(3) - 1;
            rule_trends_add(&trends, width, origin, moves[move]);
        }
        for (size_t i = 0; i < width; i++)
            course.extents[i] = 1 + test_random_below(6);
        course.order = rule_choose_order(course.order, &trends, width);
        by_sum += course.order.is_by_sum;
        check_course(work, &course, width, moves, 4);
    }
    assert_in_range(by_sum, 50, 950);
}

TEST(a_move_to_the_same_state_is_invalid_at_any_size)
{
    static const char *const requests[] = {
        "value rule(n -> n-k for k in 0..3) 1e9",
        "classify misere rule(n -> n-k for k in 0..3) 1e9",
        "classify rule(n -> n-k for k in 0..n/2) 1e18",
        "value rule(n -> n-k for k in 1..10^5; n) 1e18",
        "move rule(n -> n/d for d in divisors(n)) 999999999",
        "value rule(a, b -> (a-1, b); (a, k) for k in 0..b) 1e9 1e9",
        "classify misere rule(n -> n-1; n+1 if n < 5) 3 4",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        assert_starts_with(ask("%s", requests[i]), "err invalid ");
        assert_contains(ask("%s", requests[i]), "same state, but a game must end");
    }
}

TEST(an_outcome_needs_few_states_in_either_order_of_the_moves)
{
    const char *divide = "n/d for d in divisors(n) if d > 1 and d%2 == 1";
    assert_starts_with(ask("classify rule(n -> %s; n-1 if n > 1) 999999999", divide), "ok N");
    assert_starts_with(ask("classify rule(n -> n-1 if n > 1; %s) 1999999874", divide), "ok P");
}

TEST(a_search_below_the_default_lowers_nothing_and_is_never_advised)
{
    const char *rule = "rule(n -> n-1; n-3; n-gcd(n, 4) if n > 0)";
    assert_starts_with(ask("value search=10 %s 300000", rule), "ok ");
    assert_contains(ask("classify search=10 misere grundy 200"), "search=40000000 goes further");
}

TEST(a_cached_rule_does_not_vouch_for_a_slip_in_letter_case)
{
    assert_starts_with(ask("classify rule(n -> n-k for k in 1..2 for k in 1..k) 4"), "ok N");
    assert_starts_with(ask("classify rule(n -> n-k for K in 1..2 for k in 1..k) 4"), "err syntax");
}

/* The rule is so long that its constant loops may take fewer steps than the primes cost to sieve.
 */
WORK_TEST(a_fault_is_met_or_missed_whether_or_not_the_primes_are_cached)
{
    const char *sum = "0";
    for (int i = 2; i < 60; i++)
        sum = work_format(work, "%s + n%%%d", sum, i);
    enum try_end ends[2];
    for (int round = 0; round < 2; round++) {
        const char *text = work_format(work,
                                       "rule(n -> n-1-10*i-j for i in 0..9 for j in 0..9"
                                       " if is_prime(i+j) >= 0 if %s >= 0 if 1/(n-100) + %d"
                                       " if n == 200)",
                                       sum, 2 + round);
        struct question question = {rule_open(work, span_of(text)), RULE_OUTCOME, {200}, 0};
        ends[round] = work_try(work, UINT64_MAX, solve, &question);
        assert_true(rule_is_prime(work, &(struct factor_table){0}, 7));
    }
    assert_int_equal(ends[0], ends[1]);
}

WORK_TEST(a_number_has_the_same_factors_without_the_table)
{
    struct factor_table tables[2] = {{.credit = UINT32_MAX}, {.stays_empty = true}};
    for (int64_t n = 1; n < 200000; n += n < 1000 ? 1 : 1 + (int64_t)test_random_below(100)) {
        int64_t primes[2][RULE_MOST_FACTORS];
        const size_t count = rule_factorise(work, &tables[0], n, primes[0]);
        assert_int_equal(rule_factorise(work, &tables[1], n, primes[1]), count);
        assert_memory_equal(primes[0], primes[1], count * sizeof **primes);
        assert_int_equal(rule_is_prime(work, &tables[1], n), count == 1);
    }
    assert_true(tables[0].end > 199000 && tables[1].end == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_agrees_with_the_plain_evaluator),
        cmocka_unit_test(random_rules_agree_with_the_plain_evaluator),
        cmocka_unit_test(a_fault_behind_a_move_is_met_or_missed_whatever_is_cached),
        cmocka_unit_test(a_sieve_does_not_hide_the_fault_of_a_take_that_does_not_fit),
        cmocka_unit_test(a_thinned_stack_loses_no_option),
        cmocka_unit_test(a_state_that_is_opened_again_keeps_its_options),
        cmocka_unit_test(a_game_that_counts_upward_is_filled_from_its_last_state),
        cmocka_unit_test(a_course_has_each_state_once_and_after_its_options),
        cmocka_unit_test(a_move_to_the_same_state_is_invalid_at_any_size),
        cmocka_unit_test(an_outcome_needs_few_states_in_either_order_of_the_moves),
        cmocka_unit_test(a_search_below_the_default_lowers_nothing_and_is_never_advised),
        cmocka_unit_test(a_cached_rule_does_not_vouch_for_a_slip_in_letter_case),
        cmocka_unit_test(a_fault_is_met_or_missed_whether_or_not_the_primes_are_cached),
        cmocka_unit_test(a_number_has_the_same_factors_without_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
