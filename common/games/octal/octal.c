/*
 * Octal games. The digit at place k of the code says what a take of k tokens may leave: nothing,
 * one heap, or two. Grundy's game is the code 4.0 with unequal pieces. The splits that follow one
 * take are the end of a run of moves, in the sense of model/move.h.
 */
#include "base/quote.h"
#include "games/octal/split_values.h"
#include "model/theory.h"

enum {
    MOST_PLACES = 1000,
};

static const struct split_rule *rule_of(const struct rules *rules)
{
    return sequenced_values(rules)->key;
}

/* A rule with no moves yet. */
static struct split_rule *new_rule(struct work *work, size_t longest_take)
{
    struct split_rule *rule =
        work_allocate_zeroed(work, 1, sizeof *rule + split_rule_size(longest_take));
    rule->longest_take = (uint16_t)longest_take;
    return rule;
}

static void use_rule(struct work *work, struct rules *rules, const struct split_rule *rule)
{
    struct sequence *sequence = work_allocate(work, 1, sizeof *sequence);
    *sequence = sequence_of_splits(rule, KERNEL_FASTEST);
    rules->detail = sequence;
    rules->period_test = sequence->test;
}

/* The larger piece is made only now, since it is as long as the heap. */
static bool offer_piece(struct move_sink *sink, struct number heap, size_t take, uint64_t smaller)
{
    struct work *work = sink->work;
    const struct number_mark mark = number_mark(work);
    const struct number larger = number_subtract(work, heap, number_of(take + smaller));
    const bool more = offer_split(sink, 0, number_of(take), number_of(smaller), larger);
    number_release(work, mark, NULL, 0);
    return more;
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct split_rule *rule = rule_of(part->rules);
    const struct number heap = part->heaps[0];
    work_charge(work, rule->longest_take);
    for (size_t take = 0; take <= rule->longest_take && take <= heap.word; take++) {
        if (split_rule_takes_whole(rule, heap.word, take) && !offer_take(sink, 0, number_of(take)))
            return;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS))
            continue;
        /*
         * A heap past 2^64 is treated as 2^64 - 1 here, since no run lasts long enough to notice.
         */
        for (uint64_t smaller = 1; smaller <= split_rule_middle(rule, heap.word - take); smaller++)
            if (!offer_piece(sink, heap, take, smaller))
                break;
    }
}

/* One heap, its entry in the sequence, and the value that its moves are to leave. */
struct move_aim {
    const struct sequence *sequence;
    struct number heap;
    uint64_t entry;
    uint64_t value;
};

/*
 * Once both pieces are in the period, the splits repeat. So a whole period with no hit ends the
 * run.
 */
static void offer_splits_to(struct move_sink *sink, const struct move_aim *aim, size_t take)
{
    const struct sequence *sequence = aim->sequence;
    const uint64_t rest = aim->entry - take;
    const uint64_t middle = split_rule_middle(sequence->key, rest);
    uint64_t latest = 0;
    for (uint64_t smaller = 1; smaller <= middle; smaller++) {
        const struct table_period period = sequence->period;
        if (period.length && smaller > period.start + period.length &&
            smaller > latest + period.length)
            break;
        work_charge(sink->work, 5);
        if ((sequence_at(sequence, smaller) ^ sequence_at(sequence, rest - smaller)) != aim->value)
            continue;
        if (!offer_piece(sink, aim->heap, take, smaller))
            break;
        latest = smaller;
    }
}

static bool moves_to(struct work *work, const struct part *part, struct number value,
                     struct move_sink *sink)
{
    const struct split_rule *rule = rule_of(part->rules);
    struct sequence *sequence = sequenced_values(part->rules);
    const struct number heap = part->heaps[0];
    const struct move_aim aim = {sequence, heap, sequence_cover(work, sequence, heap), value.word};
    work_charge(work, rule->longest_take);
    for (size_t take = 0; take <= rule->longest_take && take <= aim.entry; take++) {
        if (split_rule_takes_whole(rule, aim.entry, take) &&
            sequence_at(sequence, aim.entry - take) == aim.value &&
            !offer_take(sink, 0, number_of(take)))
            break;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS))
            continue;
        if (!offer_is_wanted(sink, 0, number_of(take)))
            break;
        offer_splits_to(sink, &aim, take);
    }
    return true;
}

static const struct theory octal_theory = {
    .value = sequenced_value,
    .value_reason = sequenced_value_reason,
    .period = sequenced_period,
    .histogram = sequenced_histogram,
    .moves_to = moves_to,
    .next_loser = sequenced_next_loser,
};

static void check_code(struct work *work, struct span code, struct span whole, struct span places)
{
    if (span_count_digits(places) < places.length || whole.length + places.length == 0)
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
    work_charge(work, code.length);
    const struct span whole = (struct span){code.start, span_count_digits(code)};
    struct span places = span_skip(code, whole.length);
    if (!span_strip(&places, "."))
        span_strip(&places, "\u00b7"); /* books raise the point */
    check_code(work, code, whole, places);
    while (places.length > 0 && places.start[places.length - 1] == '0')
        places.length--;
    if (places.length > MOST_PLACES)
        work_fail(work, ERROR_LIMIT, "the octal code %s has %zu places, and the most is %d",
                  quote(code).string, places.length, MOST_PLACES);

    struct split_rule *rule = new_rule(work, places.length);
    rule->digits[0] = read_first_digit(work, code, whole);
    for (size_t i = 0; i < places.length; i++)
        rule->digits[i + 1] = (uint8_t)(places.start[i] - '0');
    return rule;
}

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "octal needs a code, as in octal:0.77");
    use_rule(work, rules, read_code(work, parameter));
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    const struct split_rule *rule = rule_of(b);
    work_charge(work, rule->longest_take / 8);
    return rule_of(a)->longest_take == rule->longest_take &&
           !memcmp(rule_of(a)->digits, rule->digits, rule->longest_take + 1U);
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
    const struct split_rule *rule = rule_of(part->rules);
    const struct number take = move->takes[0].amount;
    const uint8_t digit = take.word <= rule->longest_take ? rule->digits[take.word] : 0;
    if (digit == 0)
        return work_format(work, "no move of this game takes %s", number_brief(work, take));
    if (move_replaces(move) ? digit & LEAVES_TWO_HEAPS
                            : split_rule_takes_whole(rule, part->heaps[0].word, take.word))
        return NULL;
    return work_format(work, "a take of %s must %s", number_brief(work, take), outcomes[digit]);
}

static const char *as_rule(struct work *work, const struct rules *rules)
{
    const struct split_rule *rule = rule_of(rules);
    const char *takes[] = {"", "", ""}; /* the takes that each bit of a digit allows */
    for (size_t take = 0; take <= rule->longest_take; take++)
        for (size_t bit = 0; bit < 3; bit++)
            if (rule->digits[take] >> bit & 1)
                takes[bit] = work_format(work, "%s%zu, ", takes[bit], take);
    return work_format(work,
                       "rule(n -> [] for k in [%s] if n == k; n-k for k in [%s] if n > k; "
                       "[i, n-k-i] for k in [%s] for i in 1..(n-k)/2)",
                       takes[0], takes[1], takes[2]);
}

const struct game octal_game = {
    .name = "octal",
    .usage = "octal:CODE HEAP...",
    .summary = "take k tokens from one heap, as digit k of the code allows: it is the sum of 1 to "
               "empty the heap, 2 to leave one heap and 4 to leave two",
    .move_help = "name the take and any two pieces that it leaves, as in take=1 or take=2 "
                 "split=1,4; among several heaps, heap=2 says which",
    .shape = &splitting_shape,
    .configure = configure,
    .same_rules = same_rules,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {[PLAY_NORMAL] = &octal_theory},
};

static void configure_grundy(struct work *work, struct rules *rules, struct span parameter)
{
    rules_refuse_parameter(work, rules, parameter);
    struct split_rule *rule = new_rule(work, 0);
    rule->unequal = true;
    rule->digits[0] = LEAVES_TWO_HEAPS;
    use_rule(work, rules, rule);
}

static const char *refuse_grundy(struct work *work, const struct part *part UNUSED,
                                 const struct move *move)
{
    if (!move_replaces(move) || !number_is(move->takes[0].amount, 0))
        return "a move splits a heap in two and takes nothing";
    if (number_equal(work, move->pieces[0], move->pieces[1]))
        return "the two pieces must be unequal";
    return NULL;
}

const struct game grundy_game = {
    .name = "grundy",
    .usage = "grundy HEAP...",
    .summary = "split one heap into two unequal heaps",
    .move_help =
        "name the two pieces, as in take=0 split=2,5; among several heaps, heap=2 says which",
    .shape = &splitting_shape,
    .configure = configure_grundy,
    .moves = moves,
    .refuse = refuse_grundy,
    .theory = {[PLAY_NORMAL] = &octal_theory},
};
