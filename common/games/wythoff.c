/*
 * Wythoff's game: take from one pile, or from both amounts that differ by less than A. The
 * losing positions are the Beatty pairs, of which misere play changes the first two.
 */
#include <sys/param.h>

#include "model/theory.h"
#include "number/reply.h"
#include "tables/pile_values.h"
#include "tables/value_set.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules->parameter = parameter.start ? rules_read_number(work, rules, parameter) : number_of(1);
    rules->detail = work_allocate_zeroed(work, 1, sizeof(struct pile_values));
    if (rules->play == PLAY_MISERE && !number_is(rules->parameter, 1))
        rules->theory = &no_theory;
}

/* No run gets this far, so a larger number may stand as this one. */
static int64_t capped(struct number n)
{
    const int64_t cap = INT64_MAX / 8;
    return n.word < (uint64_t)cap ? (int64_t)n.word : cap;
}

static void offer_takes_from_both(const struct part *part, struct move_sink *sink)
{
    const int64_t piles[] = {capped(part->heaps[0]), capped(part->heaps[1])};
    const int64_t slack = capped(part->rules->parameter) - 1;
    const int64_t shorter = MIN(piles[0], piles[1]);
    const int64_t most = shorter == 0 ? 0 : MIN(piles[0] + piles[1], 2 * shorter + slack);
    for (int64_t total = 2; total <= most; total++) {
        const int64_t widest = MIN(total - 1, (total + slack) / 2);
        const int64_t last = total - MIN(widest, piles[1]);
        for (int64_t first = MIN(widest, piles[0]); first >= last; first--) {
            const struct take takes[] = {{0, number_of((uint64_t)first)},
                                         {1, number_of((uint64_t)(total - first))}};
            if (!offer_move(sink, &(struct move){.takes = takes, .take_count = 2}))
                return;
        }
    }
}

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, part->heaps[0]);
    offer_takes_up_to(sink, 1, part->heaps[1]);
    offer_takes_from_both(part, sink);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct number gap = part->rules->parameter;
    if (move->take_count == 1)
        return NULL;
    const struct number a = move->takes[0].amount;
    const struct number b = move->takes[1].amount;
    if (number_less(work, number_max(work, a, b), number_add(work, number_min(work, a, b), gap)))
        return NULL;
    if (number_is(gap, 1))
        return "the takes from the two piles must be equal";
    return work_format(work, "the takes from the two piles must differ by less than %s",
                       number_brief(work, gap));
}

/*
 * Grundy values of Wythoff's game. The options of a cell lie on two lines (one pile stays) and in a
 * diagonal band. Each line and band keeps the set of its values so far as bits, so that a mex reads
 * 64 candidates at a time, starting past those that the fullest of the three sets has anyway.
 */

enum {
    MOST_SIDE = 32768,  /* a value is at most the sum of the piles, and must fit a cell */
    WIDEST_BY_CELL = 4, /* past this gap, uniting whole sets costs less than adding each cell */
};

typedef uint16_t cell;

struct line_sets {
    uint64_t *lines;   /* by pile */
    uint64_t *bands;   /* by difference of the piles */
    uint64_t *windows; /* by pile, for a wide gap: the values of the line's last `gap` cells */
};

static size_t set_words(const struct pile_key *key)
{
    return value_set_words(2 * key->side);
}

static size_t place_of(size_t x, size_t y)
{
    return x <= y ? y * (y + 1) / 2 + x : place_of(y, x);
}

/* The next cell on this diagonal reaches, with two takes, this cell and those just behind it. */
static void widen_band(uint64_t *band, const cell *cells, size_t gap, size_t x, size_t y)
{
    for (size_t behind = 0; behind < gap && behind <= x; behind++)
        value_set_add(band, cells[place_of(x - behind, y)]);
    for (size_t behind = 1; behind < gap && behind <= y; behind++)
        value_set_add(band, cells[place_of(x, y - behind)]);
}

/* The values on a line are distinct, so the one that leaves the window can be cleared. */
static const uint64_t *slide_window(const struct pile_key *key, const struct line_sets *state,
                                    const cell *cells, size_t pile, size_t other)
{
    uint64_t *window = state->windows + pile * set_words(key);
    value_bits_add(window, cells[place_of(pile, other)]);
    if (other >= key->gap)
        value_bits_remove(window, cells[place_of(pile, other - key->gap)]);
    return window;
}

static void fill_row(const struct pile_key *key, const struct line_sets *state, cell *cells,
                     size_t y)
{
    const size_t words = set_words(key);
    uint64_t *row = state->lines + y * words;
    for (size_t x = 0; x <= y; x++) {
        uint64_t *column = state->lines + x * words;
        uint64_t *band = state->bands + (y - x) * words;
        const cell value = (cell)value_set_mex(row, column, band);
        cells[place_of(x, y)] = value;
        value_set_add(row, value);
        value_set_add(column, value);
        if (state->windows)
            value_set_unite(band, slide_window(key, state, cells, x, y),
                            slide_window(key, state, cells, y, x), x + y);
        else
            widen_band(band, cells, key->gap, x, y);
    }
}

static void extend(struct work *work, struct table *table, size_t wanted)
{
    const struct pile_key *key = table_key(table);
    struct line_sets *state = table_state(table);
    const size_t words = key->side * set_words(key);
    if (!state->lines)
        state->lines = table_resize(work, table, NULL, words, sizeof *state->lines);
    if (!state->bands)
        state->bands = table_resize(work, table, NULL, words, sizeof *state->bands);
    if (!state->windows && key->gap > WIDEST_BY_CELL)
        state->windows = table_resize(work, table, NULL, words, sizeof *state->windows);
    cell *cells = table_reserve(work, table, place_of(0, wanted), sizeof *cells);
    for (size_t y = table_peek(table).length; y < wanted; y++) {
        work_charge(work, y * (10 + y / VALUE_SET_WORD + (state->windows ? y / 32 : 4 * key->gap)));
        fill_row(key, state, cells, y);
        table_publish(table, y + 1);
    }
}

static const struct table_kind wythoff_kind = {extend, sizeof(struct line_sets)};

/* A wide band costs more for each cell. */
static uint64_t reach_for(uint64_t gap)
{
    return gap <= WIDEST_BY_CELL ? 8000 : 4000;
}

/* For piles with lower <= upper, where two takes may differ by less than `gap`. */
static uint64_t table_value(struct work *work, struct pile_values *values, uint64_t gap,
                            uint64_t lower, uint64_t upper)
{
    if (upper >= values->view.length)
        pile_values_reach(
            work, values,
            (struct pile_table){"wythoff", &wythoff_kind, gap, reach_for(gap), MOST_SIDE - 1},
            upper);
    return ((const cell *)values->view.items)[place_of(lower, upper)];
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    const struct pair piles = shape_piles(work, part);
    *value = number_of(table_value(work, part->rules->detail, part->rules->parameter.word,
                                   piles.lower.word, piles.upper.word));
    return true;
}

/* Whether misere play's (0, 1) and (2, 2) stand in for (0, 0) and (1, 2), up to this pile. */
static bool is_exception(const struct rules *rules, struct number pile)
{
    return rules->play == PLAY_MISERE && pile.word <= 2;
}

/* The losing pairs by rising size. */
static struct pair loser_at(struct work *work, const struct rules *rules, struct number index)
{
    if (rules->play == PLAY_MISERE && index.word < 2)
        return (struct pair){number_of(2 * index.word), number_of(index.word + 1)};
    return beatty_pair(work, rules->parameter, index);
}

/* The losing pair whose piles differ by this many gaps. */
static struct pair loser_apart(struct work *work, const struct rules *rules, struct number gaps)
{
    const bool swapped = rules->play == PLAY_MISERE && gaps.word < 2;
    return loser_at(work, rules, swapped ? number_of(1 - gaps.word) : gaps);
}

static struct number partner_of(struct work *work, const struct rules *rules, struct number pile)
{
    if (is_exception(rules, pile))
        return pile.word == 2 ? pile : number_of(1 - pile.word);
    return beatty_partner(work, rules->parameter, pile);
}

static bool loses(struct work *work, const struct part *part)
{
    const struct pair piles = shape_piles(work, part);
    if (is_exception(part->rules, piles.upper))
        return number_equal(work, partner_of(work, part->rules, piles.lower), piles.upper);
    return beatty_is_pair(work, part->rules->parameter, piles);
}

static void offer_both_down_to(struct work *work, const struct part *part, struct pair target,
                               struct move_sink *sink)
{
    const bool swapped = number_less(work, part->heaps[1], part->heaps[0]);
    struct take takes[2];
    for (size_t i = 0; i < 2; i++) {
        const struct number left = i == swapped ? target.lower : target.upper;
        if (!number_less(work, left, part->heaps[i]))
            return;
        takes[i] = (struct take){i, number_subtract(work, part->heaps[i], left)};
    }
    offer_move(sink, &(struct move){.takes = takes, .take_count = 2});
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct rules *rules = part->rules;
    if (!number_is(target, 0))
        return false;
    for (size_t i = 0; i < 2; i++) {
        const struct number partner = partner_of(work, rules, part->heaps[!i]);
        if (number_less(work, partner, part->heaps[i]))
            offer_take(sink, i, number_subtract(work, part->heaps[i], partner));
    }

    /* Taking from both changes the difference by less than a gap. */
    const struct pair piles = shape_piles(work, part);
    const struct number difference = number_subtract(work, piles.upper, piles.lower);
    const struct number gaps = number_divide(work, difference, rules->parameter);
    if (number_less(work, number_multiply(work, gaps, rules->parameter), difference))
        offer_both_down_to(work, part, loser_apart(work, rules, number_next(work, gaps)), sink);
    offer_both_down_to(work, part, loser_apart(work, rules, gaps), sink);
    return true;
}

static void state_theorem(struct work *work, const struct rules *rules)
{
    const char *gap = number_brief(work, rules->parameter);
    if (number_is(rules->parameter, 1))
        reply_step(work, "the losing pairs are (floor(n phi), floor(n phi) + n) for n = 0, 1, 2, "
                         "..., where phi is the golden ratio");
    else
        reply_step(work,
                   "the losing pairs are (a, a + %s n) for n = 0, 1, 2, ..., where a is the "
                   "least number in no earlier pair",
                   gap);
    if (rules->play == PLAY_MISERE)
        reply_step(work, "in misere play, (0, 1) and (2, 2) replace (0, 0) and (1, 2)");
    reply_step(work,
               "each number is in exactly one pair, and the pairs' differences are %s apart, "
               "so no move leads from one pair to another",
               gap);
}

struct describer {
    struct move_sink sink;
    const struct part *part;
};

static bool describe_move(struct move_sink *sink, const struct move *move)
{
    struct work *work = sink->work;
    const struct number *piles = ((const struct describer *)sink)->part->heaps;
    struct number left[] = {piles[0], piles[1]};
    for (size_t i = 0; i < move->take_count; i++) {
        const struct take *take = &move->takes[i];
        left[take->heap] = number_subtract(work, piles[take->heap], take->amount);
    }
    const struct pair pair = shape_piles(work, &(struct part){.heaps = left});
    if (move->take_count == 1)
        reply_step(work, "cutting %s down to %s", number_brief(work, piles[move->takes->heap]),
                   number_brief(work, left[move->takes->heap]));
    else
        reply_step(work, "taking from both, down to the pair whose difference is %s,",
                   number_brief(work, number_subtract(work, pair.upper, pair.lower)));
    reply_format(work, " reaches the losing pair (%s, %s)", number_brief(work, pair.lower),
                 number_brief(work, pair.upper));
    return true;
}

static void explain(struct work *work, const struct part *part)
{
    const struct pair piles = shape_piles(work, part);
    const struct number partner = partner_of(work, part->rules, piles.lower);
    const char *difference = number_brief(work, number_subtract(work, piles.upper, piles.lower));
    state_theorem(work, part->rules);
    reply_step(work, "%s is paired with %s", number_brief(work, piles.lower),
               number_brief(work, partner));

    if (number_equal(work, partner, piles.upper)) {
        reply_step(work,
                   "so this is a losing pair, with the difference %s: every move leaves the "
                   "pairs, and the opponent has a move back to a smaller one%s",
                   difference, theory_unless_game_ends(part->rules));
        return;
    }
    reply_step(work, "so these piles, which differ by %s, are not a losing pair", difference);
    moves_to(work, part, number_of(0),
             &(struct describer){{.offer = describe_move, .work = work}, part}.sink);
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    if (is_exception(rules, bound))
        return number_of(bound.word == 2);
    return beatty_count_uppers(work, rules->parameter, bound);
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start)
{
    struct number index = count_losers(work, rules, start[1]);
    if (!is_exception(rules, range->from))
        index = number_max(work, index, beatty_count_lowers(work, rules->parameter, range->from));
    for (;; index = number_next(work, index)) {
        const struct pair pair = loser_at(work, rules, index);
        const bool same_row = number_equal(work, pair.upper, start[1]);
        if (!number_less(work, pair.lower, same_row ? start[0] : range->from)) {
            start[0] = pair.lower;
            start[1] = pair.upper;
            return true;
        }
    }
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

static const char *as_rule(struct work *work, const struct rules *rules)
{
    return work_format(
        work,
        "rule(a, b -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b; "
        "(a-k, b-k-d) for d in 1-gap..gap-1 for k in 1..a if k+d > 0 where gap = %s)",
        number_string(work, rules->parameter));
}

const struct game wythoff_game = {
    .name = "wythoff",
    .usage = "wythoff[:A] PILE PILE",
    .summary = "take any amount from one pile, or the same amount from both (in wythoff:A, amounts "
               "that differ by less than A)",
    .move_help =
        "heap=2 take=3 takes 3 from the second pile, and heap=1,2 take=3,3 takes 3 from both",
    .shape = &pair_shape,
    .configure = configure,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {&normal, &misere},
};
