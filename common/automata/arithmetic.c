/*
 * The automata of arithmetic.
 *
 * To compare a sum of tracks with a constant, an automaton keeps the value that the sum has if the
 * word ends here, and the value that it has if one more place of zeros follows. The recurrence of
 * the weights gives the next such pair. Once the pair is so high or so low that no further digits
 * can change the verdict, it is forgotten, and so there are finitely many states.
 */
#include "automata/arithmetic.h"

#include "automata/digits.h"
#include "automata/draft.h"

enum {
    LARGEST_INLINE_CONSTANT = 100, /* a larger one costs fewer states on a track of its own */
    LARGEST_SPREAD = 1 << 20, /* of the factors times the radix; so a state's values fit 32 bits */
};

#define CONSTANT_VARIABLE UINT32_MAX
#define HIGH_KEY          (UINT64_C(1) << 31)
#define LOW_KEY           (HIGH_KEY + 1)

void track_sum_add(struct work *work, struct track_sum *sum, size_t variable, int64_t coefficient)
{
    if (sum->count == MOST_TRACKS)
        tracks_fail_too_many(work);
    sum->variables[sum->count] = (uint32_t)variable;
    sum->coefficients[sum->count++] = coefficient;
}

/* That the tracks, each times its factor, add up to the target, or to at most the target. */
struct comparison {
    struct tracks tracks;
    int64_t factors[MOST_TRACKS];
    int64_t rise; /* the sum of the positive factors */
    int64_t fall; /* the size of the sum of the negative ones */
    int64_t target;
    bool is_equation;
};

static struct comparison comparison_of(const struct automata *automata, const struct track_sum *sum,
                                       bool is_equation)
{
    struct work *work = automata->work;
    struct comparison comparison = {.target = -sum->constant.word, .is_equation = is_equation};
    for (size_t i = 0; i < sum->count; i++) {
        int64_t factor = 0;
        for (size_t j = 0; j < sum->count; j++)
            factor += sum->variables[j] == sum->variables[i] ? sum->coefficients[j] : 0;
        if (factor != 0)
            comparison.tracks = tracks_with(work, comparison.tracks, sum->variables[i]);
    }
    for (size_t i = 0; i < sum->count; i++) {
        const size_t track = tracks_find(&comparison.tracks, sum->variables[i]);
        if (track < comparison.tracks.count)
            comparison.factors[track] += sum->coefficients[i];
    }
    for (size_t track = 0; track < comparison.tracks.count; track++) {
        const int64_t factor = comparison.factors[track];
        *(factor > 0 ? &comparison.rise : &comparison.fall) += factor > 0 ? factor : -factor;
    }
    if ((comparison.rise + comparison.fall) * numeration_radix(automata->numeration) >
        LARGEST_SPREAD)
        work_fail(work, ERROR_UNSUPPORTED, "a factor or a divisor is too large for an automaton");
    return comparison;
}

/*
 * With j more places, of weight W, the sum is S + r, where S is its value with j zeros and r lies
 * from -fall * (W - 1) to rise * (W - 1). S - fall * W obeys the recurrence of the weights, so it
 * stays above a bound that is not negative if it starts so for j = 0 and 1. Low sums are alike.
 */
static uint64_t key_of_sum(const struct comparison *comparison, int64_t now, int64_t shifted,
                           int64_t second_weight)
{
    const int64_t rise = comparison->rise;
    const int64_t fall = comparison->fall;
    const int64_t high = comparison->target >= fall ? comparison->target - fall + 1 : 0;
    const int64_t low = comparison->target <= -rise ? comparison->target + rise - 1 : 0;
    if (now - fall >= high && shifted - fall * second_weight >= high)
        return HIGH_KEY;
    if (now + rise <= low && shifted + rise * second_weight <= low)
        return LOW_KEY;
    return (uint64_t)(uint32_t)shifted << 32 | (uint32_t)now;
}

static const struct automaton *compare_small(struct automata *automata,
                                             const struct comparison *comparison)
{
    const struct numeration numeration = automata->numeration;
    const int64_t weight = numeration_second_weight(numeration);
    struct automaton_draft *draft = draft_begin(automata, comparison->tracks);
    const int64_t *sums = draft_digit_sums(automata, &draft->tracks, comparison->factors);
    draft_state(draft, 0);
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint64_t key = draft->keys[state];
        const bool is_settled = key == HIGH_KEY || key == LOW_KEY;
        const int64_t now = (int32_t)(uint32_t)key;
        const int64_t shifted = (int32_t)(uint32_t)(key >> 32);
        const int64_t twice =
            numeration.multiplier * shifted + (numeration.is_second_order ? now : 0);
        const bool is_below = is_settled ? key == LOW_KEY : now < comparison->target;
        const bool is_equal = !is_settled && now == comparison->target;
        uint32_t *row = draft_row(draft, state, is_equal || (is_below && !comparison->is_equation));
        for (uint32_t letter = 0; letter < draft->letters; letter++)
            row[letter] =
                is_settled ? state
                           : draft_state(draft, key_of_sum(comparison, shifted + sums[letter],
                                                           twice + sums[letter] * weight, weight));
    }
    return draft_finish_numerals(automata);
}

static const struct automaton *compare(struct automata *automata, const struct track_sum *sum,
                                       bool is_equation)
{
    const struct value constant = sum->constant;
    if (!constant.big && constant.word >= -LARGEST_INLINE_CONSTANT &&
        constant.word <= LARGEST_INLINE_CONSTANT) {
        const struct comparison comparison = comparison_of(automata, sum, is_equation);
        return compare_small(automata, &comparison);
    }
    struct track_sum longer = *sum;
    longer.constant = value_of_word(0);
    track_sum_add(automata->work, &longer, CONSTANT_VARIABLE, constant.word > 0 ? 1 : -1);
    struct value size;
    value_operate(&automata->arena, OP_ABS, constant, constant, &size);
    const struct automaton *a = automaton_and(
        automata, automaton_number(automata, CONSTANT_VARIABLE, value_number(automata->work, size)),
        compare(automata, &longer, is_equation));
    return automaton_exists(automata, a, CONSTANT_VARIABLE);
}

const struct automaton *automaton_zero(struct automata *automata, const struct track_sum *sum)
{
    return compare(automata, sum, true);
}

const struct automaton *automaton_at_most_zero(struct automata *automata,
                                               const struct track_sum *sum)
{
    return compare(automata, sum, false);
}

const struct automaton *automaton_equal(struct automata *automata, size_t x, size_t y)
{
    const struct track_sum sum = {2, {(uint32_t)x, (uint32_t)y}, {1, -1}, value_of_word(0)};
    return automaton_zero(automata, &sum);
}

const struct automaton *automaton_at_most(struct automata *automata, size_t x, size_t y)
{
    const struct track_sum sum = {2, {(uint32_t)x, (uint32_t)y}, {1, -1}, value_of_word(0)};
    return automaton_at_most_zero(automata, &sum);
}

const struct automaton *automaton_less(struct automata *automata, size_t x, size_t y)
{
    const struct track_sum sum = {2, {(uint32_t)x, (uint32_t)y}, {1, -1}, value_of_word(1)};
    return automaton_at_most_zero(automata, &sum);
}

/* A state is how many of the digits are yet to be read. */
const struct automaton *automaton_number(struct automata *automata, size_t x, struct number n)
{
    struct digits digits = {0};
    digits_write(automata->work, automata->numeration, n, &digits);
    struct automaton_draft *draft = draft_begin(automata, (struct tracks){1, {(uint32_t)x}});
    draft_state(draft, digits.length);
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint64_t left = draft->keys[state];
        uint32_t *row = draft_row(draft, state, left == 0);
        for (uint32_t digit = 0; digit < draft->letters; digit++) {
            const bool is_next = left - 1 < digits.length && digit == digits.at[left - 1];
            row[digit] =
                state == 0 && digit == 0 ? 0 : draft_state(draft, is_next ? left - 1 : NO_STATE);
        }
    }
    return draft_finish(automata);
}

/* The letters of two binary tracks, x and y, and how far the search for the term y has come. */
enum {
    NEITHER_DIGIT,
    X_DIGIT,
    Y_DIGIT,
    BOTH_DIGITS
};
enum {
    BEFORE_X,
    AFTER_TERM,
    BEFORE_TERM
};

static uint32_t step_to_term(const struct digit_test *test, uint32_t state, uint32_t letter)
{
    if (test->kind == DIGITS_HIGHEST_TERM)
        return letter == (state == BEFORE_X ? BOTH_DIGITS : X_DIGIT) ? AFTER_TERM : NO_STATE;
    if (state == AFTER_TERM || letter == Y_DIGIT)
        return NO_STATE;
    return letter == BOTH_DIGITS ? AFTER_TERM : BEFORE_TERM;
}

/* A test starts in state 0, and a step to NO_STATE refuses the word. */
static uint32_t step_of_test(const struct digit_test *test, uint32_t state, uint32_t letter)
{
    switch (test->kind) {
    case DIGITS_WEIGHT: /* after the 1, the states count the zeros in a cycle */
        if (state == 0)
            return letter <= 1 ? letter : NO_STATE;
        return letter == 0 ? state % test->number + 1 : NO_STATE;
    case DIGITS_BITWISE:
        return (test->number >> letter % 4 & 1) == letter / 4 ? state : NO_STATE;
    case DIGITS_FEW_ONES:
        return state + letter <= test->number ? state + letter : NO_STATE;
    case DIGITS_ONES_MODULO:
        return (state + letter) % test->modulus;
    default:
        return letter == NEITHER_DIGIT ? state : step_to_term(test, state, letter);
    }
}

static bool passes_test(const struct digit_test *test, uint32_t state)
{
    if (test->kind == DIGITS_WEIGHT || test->kind == DIGITS_ONES_MODULO)
        return state == (test->kind == DIGITS_WEIGHT ? 1 : test->number);
    return state != NO_STATE && (test->kind != DIGITS_LOWEST_TERM || state != BEFORE_TERM);
}

const struct automaton *automaton_of_digits(struct automata *automata, struct digit_test test)
{
    const size_t tracks = test.kind == DIGITS_BITWISE ? 3 : 1 + (test.kind >= DIGITS_LOWEST_TERM);
    struct automaton_draft *draft = draft_begin(automata, tracks_below(tracks));
    draft_state(draft, 0);
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint32_t key = (uint32_t)draft->keys[state];
        uint32_t *row = draft_row(draft, state, passes_test(&test, key));
        for (uint32_t letter = 0; letter < draft->letters; letter++)
            row[letter] =
                draft_state(draft, key == NO_STATE ? key : step_of_test(&test, key, letter));
    }
    const uint32_t variables[] = {(uint32_t)test.x, (uint32_t)test.y, (uint32_t)test.z};
    return automaton_rename(automata, draft_finish_numerals(automata), variables);
}
