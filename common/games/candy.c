/*
 * The candy game: eat one pile and split the other. A position loses when both piles are "safe",
 * and whether a pile is safe depends on its last digit alone.
 */
#include "model/theory.h"
#include "number/reply.h"
#include "tables/pile_values.h"
#include "tables/value_set.h"

struct safety {
    uint64_t modulus;
    unsigned residues; /* 1 << r, for each safe residue r */
    bool end_loses;
    const char *definition;
    const char *no_safe_split;
    const char *safe_split;
    const char *every_move; /* from two safe piles */
};

static const struct safety safeties[PLAY_COUNT] = {
    [PLAY_NORMAL] =
        {
            .modulus = 5,
            .residues = 1U << 2 | 1U << 3,
            .end_loses = true,
            .definition = "call a pile safe when its last digit is 2, 3, 7 or 8",
            .no_safe_split = "two safe piles add up to a last digit of 0, 1, 4, 5, 6 or 9",
            .safe_split = "any other pile splits into two safe ones, or is 1 and ends the game",
            .every_move = "leaves a pile that is not safe, which the opponent keeps, to end the "
                          "game or hand back two safe piles",
        },
    [PLAY_MISERE] =
        {
            .modulus = 2,
            .residues = 1U << 1,
            .definition = "in misere play, call a pile safe when it is odd",
            .no_safe_split = "two odd piles add up to an even one, and eating the last 1 loses",
            .safe_split = "an even pile splits into two odd ones",
            .every_move = "ends the game and loses, or leaves an even pile, which the opponent "
                          "splits to hand back two safe piles",
        },
};

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules_refuse_parameter(work, rules, parameter);
    rules->detail = work_allocate_zeroed(work, 1, sizeof(struct pile_values));
}

static bool is_over(const struct part *part)
{
    return number_is(part->heaps[0], 0);
}

static const char *fault(struct work *work UNUSED, const struct part *part)
{
    return is_over(part) == number_is(part->heaps[1], 0)
               ? NULL
               : "a pile of candy is 0 only in 'candy 0 0', the end of the game";
}

static void offer_ending(const struct part *part, struct move_sink *sink)
{
    const struct take takes[] = {{0, part->heaps[0]}, {1, part->heaps[1]}};
    if (number_is(part->heaps[0], 1) || number_is(part->heaps[1], 1))
        offer_move(sink, &(struct move){.takes = takes, .take_count = 2, .rank = RANK_FIRST});
}

/* Eating either of two equal piles leaves the same positions. */
static size_t distinct_piles(struct work *work, const struct part *part)
{
    return number_equal(work, part->heaps[0], part->heaps[1]) ? 1 : 2;
}

static void offer_eating(const struct part *part, size_t eaten, uint64_t first, uint64_t step,
                         struct move_sink *sink)
{
    offer_splits(sink, eaten, part->heaps[eaten], part->heaps[!eaten], number_of(first),
                 number_of(step));
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    offer_ending(part, sink);
    for (size_t eaten = 0; eaten < distinct_piles(work, part); eaten++)
        offer_eating(part, eaten, 1, 1, sink);
}

static bool eats_whole(struct work *work, const struct part *part, const struct take *take)
{
    return number_equal(work, take->amount, part->heaps[take->heap]);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct take *takes = move->takes;
    if (move->take_count == 2 && !move_replaces(move) && eats_whole(work, part, &takes[0]) &&
        eats_whole(work, part, &takes[1]))
        return number_is(takes[0].amount, 1) || number_is(takes[1].amount, 1)
                   ? NULL
                   : "both piles are eaten only when one of them is 1";
    if (move->take_count == 1 && number_is(part->heaps[!takes->heap], 1))
        return work_format(
            work,
            "the other pile is 1, which cannot be split: eat both, by take=%s,%s, to end the game",
            number_brief(work, part->heaps[0]), number_brief(work, part->heaps[1]));
    if (move->take_count != 1 || !move_replaces(move) || !eats_whole(work, part, takes))
        return "a move eats one whole pile, and splits the other into two";
    const struct number kept = part->heaps[!takes->heap];
    if (!number_equal(work, number_add(work, move->pieces[0], move->pieces[1]), kept))
        return work_format(work, "the two pieces must add up to the pile that is kept, %s",
                           number_brief(work, kept));
    return NULL;
}

/* Two piles that are not empty can only be pieces. */
static bool guess_eating(struct guess *guess)
{
    const struct number *piles = guess->component.heaps;
    const struct number *shown = guess->shown.heaps;
    if (guess->shown.count != 2 || number_is(shown[0], 0) || number_is(shown[1], 0))
        return shape_pair_guess(guess);
    return guess_split(guess, (struct take){0, piles[0]}, shown) ||
           guess_split(guess, (struct take){1, piles[1]}, shown);
}

static const struct shape candy_shape = {
    .noun = "pile",
    .heaps = 2,
    .width = 1,
    .start = 2,
    .names = "a,b",
    .rising = true,
    .splits = true,
    .mismatch = shape_pair_mismatch,
    .guess = guess_eating,
    .fault = fault,
    .simplify = shape_pair_simplify,
};

/*
 * Grundy values of the candy game. A move keeps one pile and splits it, so the options of (a, b)
 * are the splits of a and those of b: it is enough to store, for each pile, the set of their
 * values.
 */

enum {
    REACH = 20000,
    MOST = 131071,
    PILES_PER_VALUE = 8, /* the values of a pile n stay near n / 13 or below */
};

static size_t largest_value(const struct pile_key *key)
{
    return key->side / PILES_PER_VALUE;
}

static size_t value_in(const uint64_t *sets, size_t words, size_t a, size_t b)
{
    return value_set_mex(sets + a * words, sets + b * words, sets + b * words);
}

static void fill_set(struct work *work, const struct pile_key *key, uint64_t *sets, size_t pile)
{
    const size_t words = value_set_words(largest_value(key));
    if (pile == 1)
        value_set_add(sets + words, 0); /* eating it too leaves the end of the game */
    for (size_t piece = 1; piece <= pile / 2; piece++) {
        const size_t value = value_in(sets, words, piece, pile - piece);
        if (value > largest_value(key))
            work_fail(work, ERROR_LIMIT, "the values of candy outgrow their table at a pile of %zu",
                      pile);
        value_set_add(sets + pile * words, value);
    }
}

static void extend(struct work *work, struct table *table, size_t wanted)
{
    const struct pile_key *key = table_key(table);
    uint64_t *sets =
        table_reserve(work, table, wanted * value_set_words(largest_value(key)), sizeof *sets);
    for (size_t pile = table_peek(table).length; pile < wanted; pile++) {
        work_charge(work, 4 * pile);
        fill_set(work, key, sets, pile);
        table_publish(table, pile + 1);
    }
}

static const struct table_kind candy_kind = {.extend = extend};

/* For piles with 0 < lower <= upper. */
static uint64_t table_value(struct work *work, struct pile_values *values, uint64_t lower,
                            uint64_t upper)
{
    if (upper >= values->view.length)
        pile_values_reach(work, values, (struct pile_table){"candy", &candy_kind, 0, REACH, MOST},
                          upper);
    return value_in(values->view.items, value_set_words(largest_value(&values->key)), lower, upper);
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    const struct pair piles = shape_piles(work, part);
    *value = number_of(table_value(work, part->rules->detail, piles.lower.word, piles.upper.word));
    return true;
}

static bool is_safe_residue(const struct safety *safety, uint64_t residue)
{
    return safety->residues >> residue % safety->modulus & 1;
}

static bool is_safe(struct work *work, const struct safety *safety, struct number pile)
{
    return is_safe_residue(safety, number_residue(work, pile, 10));
}

static bool loses(struct work *work, const struct part *part)
{
    const struct safety *safety = &safeties[part->rules->play];
    if (is_over(part))
        return safety->end_loses;
    return is_safe(work, safety, part->heaps[0]) && is_safe(work, safety, part->heaps[1]);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct safety *safety = &safeties[part->rules->play];
    if (!number_is(target, 0))
        return false;
    if (safety->end_loses)
        offer_ending(part, sink);
    for (size_t eaten = 0; eaten < distinct_piles(work, part); eaten++) {
        const uint64_t digit = number_residue(work, part->heaps[!eaten], 10);
        for (uint64_t first = 1; first < safety->modulus; first++)
            if (is_safe_residue(safety, first) && is_safe_residue(safety, 10 + digit - first))
                offer_eating(part, eaten, first, safety->modulus, sink);
    }
    return true;
}

static void explain(struct work *work, const struct part *part)
{
    const struct safety *safety = &safeties[part->rules->play];
    reply_step(work, "%s", safety->definition);
    for (size_t i = 0; i < 2; i++)
        reply_step(work, "%s ends in %lu, so it is %s", number_brief(work, part->heaps[i]),
                   number_residue(work, part->heaps[i], 10),
                   is_safe(work, safety, part->heaps[i]) ? "safe" : "not safe");
    reply_step(work, "no safe pile splits into two safe ones: %s", safety->no_safe_split);
    reply_step(work, "%s", safety->safe_split);
    if (loses(work, part))
        reply_step(work, "so every move from here %s", safety->every_move);
    else
        reply_step(work, "so keep a pile that is not safe, and go on handing back two safe piles");
}

static struct number next_safe(struct work *work, const struct safety *safety, struct number pile)
{
    while (!is_safe(work, safety, pile))
        pile = number_next(work, pile);
    return pile;
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start)
{
    const struct safety *safety = &safeties[rules->play];
    if (number_is(start[1], 0) && safety->end_loses)
        return true;
    if (!is_safe(work, safety, start[1])) {
        start[0] = range->from;
        start[1] = next_safe(work, safety, start[1]);
    }
    start[0] = next_safe(work, safety, start[0]);
    return true;
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    const struct safety *safety = &safeties[rules->play];
    const struct number rounds = number_divide(work, bound, number_of(safety->modulus));
    const unsigned begun = (1U << number_residue(work, bound, safety->modulus)) - 1;
    const uint64_t per_round = (uint64_t)__builtin_popcount(safety->residues);
    const uint64_t last_round = (uint64_t)__builtin_popcount(safety->residues & begun);
    const struct number safe_piles = number_add(
        work, number_multiply(work, rounds, number_of(per_round)), number_of(last_round));
    return number_add(work, number_triangle(work, safe_piles),
                      number_of(safety->end_loses && bound.word > 0));
}

static const struct theory normal = {
    .value = value,
    .loses = loses,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = next_loser,
    .total_below[MEASURE_LOSERS] = count_losers,
};

static const struct theory misere = {
    .loses = loses,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = next_loser,
    .total_below[MEASURE_LOSERS] = count_losers,
};

static const char *as_rule(struct work *work UNUSED, const struct rules *rules UNUSED)
{
    return "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; (0, 0) if min(a, b) == 1)";
}

const struct game candy_game = {
    .name = "candy",
    .usage = "candy A B",
    .summary = "eat one pile and split the other in two, or eat that too if it is 1",
    .move_help =
        "heap=1 take=7 split=2,3 eats a first pile of 7 and splits the other into 2 and 3, "
        "and heap=1,2 take=7,1 eats the piles 7 and 1",
    .shape = &candy_shape,
    .configure = configure,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {&normal, &misere},
};
