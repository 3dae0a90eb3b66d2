/* Octal games: the digit at place k of the code says what a take of k tokens may leave. */
#include "base/quote.h"
#include "games/octal/misere_kayles.h"
#include "games/octal/splitting.h"

enum {
    MOST_PLACES = 1000,
};

static void check_code(struct work *work, struct span code, struct span whole, struct span places)
{
    if (span_count_digits(whole) < whole.length || span_count_digits(places) < places.length ||
        whole.length + places.length == 0)
        work_fail(work, ERROR_SYNTAX, "%s is not an octal code, such as 0.77, .137 or 4.7",
                  quote(code).string);
    if (span_holds(code, '8') || span_holds(code, '9'))
        work_fail(work, ERROR_SYNTAX, "the octal code %s has a digit past 7", quote(code).string);
    if (whole.length == code.length && whole.length > 1)
        work_fail(work, ERROR_SYNTAX, "the octal code %s lacks its point, as in 0.77",
                  quote(code).string);
}

/* A take of 0 can only split. */
static uint8_t read_first_digit(struct work *work, struct span code, struct span whole)
{
    while (span_strip(&whole, "0"))
        continue;
    if (whole.length > 0 && !span_is(whole, "4"))
        work_fail(work, ERROR_INVALID,
                  "the octal code %s must have 0 or 4 before its point, or the game would not end",
                  quote(code).string);
    return whole.length > 0 ? LEAVES_TWO_HEAPS : 0;
}

static struct split_rule *read_code(struct work *work, struct span code)
{
    struct span whole;
    struct span places;
    work_charge(work, code.length);
    span_cut(code, '.', &whole, &places);
    check_code(work, code, whole, places);
    while (places.length > 0 && places.start[places.length - 1] == '0')
        places.length--;
    if (places.length > MOST_PLACES)
        work_fail(work, ERROR_LIMIT, "the octal code %s has %zu places, and the most is %d",
                  quote(code).string, places.length, MOST_PLACES);

    struct split_rule *rule = splitting_rule_new(work, places.length);
    rule->digits[0] = read_first_digit(work, code, whole);
    for (size_t i = 0; i < places.length; i++)
        rule->digits[i + 1] = (uint8_t)(places.start[i] - '0');
    return rule;
}

static bool has_digits(const struct split_rule *rule, const uint8_t *digits, size_t longest_take)
{
    return rule->longest_take == longest_take && !memcmp(rule->digits, digits, longest_take + 1);
}

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    static const uint8_t kayles[] = {0, 7, 7};
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "octal needs a code, as in octal:0.77");
    const struct split_rule *rule = read_code(work, parameter);
    splitting_configure(work, rules, rule);
    if (has_digits(rule, kayles, sizeof kayles - 1))
        rules->theory[PLAY_MISERE] = &misere_kayles_theory;
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    const struct split_rule *rule = splitting_rule(b);
    work_charge(work, rule->longest_take / 8);
    return has_digits(splitting_rule(a), rule->digits, rule->longest_take);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    static const char *const outcomes[] = {
        [LEAVES_NOTHING] = "empty the heap",
        [LEAVES_ONE_HEAP] = "leave one heap",
        [LEAVES_ONE_HEAP | LEAVES_NOTHING] = "leave the rest unsplit",
        [LEAVES_TWO_HEAPS] = "split the rest in two",
        [LEAVES_TWO_HEAPS | LEAVES_NOTHING] = "empty the heap or split the rest in two",
        [LEAVES_TWO_HEAPS | LEAVES_ONE_HEAP] = "leave one heap or two",
    };
    const struct split_rule *rule = splitting_rule(part->rules);
    const struct number take = move->takes[0].amount;
    const uint8_t digit = take.word <= rule->longest_take ? rule->digits[take.word] : 0;
    if (digit == 0)
        return work_format(work, "no move of this game takes %s", number_brief(work, take));
    if (move->splits ? digit & LEAVES_TWO_HEAPS
                     : split_rule_takes_whole(rule, part->heaps[0].word, take.word))
        return NULL;
    return work_format(work, "a take of %s must %s", number_brief(work, take), outcomes[digit]);
}

const struct game octal_game = {
    .name = "octal",
    .usage = "octal:CODE HEAP...",
    .summary = "take k tokens from one heap, as digit k of the code allows: it is the sum of 1 to "
               "empty the heap, 2 to leave one heap and 4 to leave two",
    .move_help = "name the take and any two pieces that it leaves, as in take=1 or take=2 "
                 "split=1,4; among several heaps, heap=2 says which",
    .shape = SHAPE_HEAPS,
    .configure = configure,
    .same_rules = same_rules,
    .moves = splitting_moves,
    .refuse = refuse,
    .value = sequenced_value,
    .moves_to = splitting_moves_to,
    .value_reason = sequenced_value_reason,
    .period = sequenced_period,
    .theory = {[PLAY_NORMAL] = &splitting_theory},
};
