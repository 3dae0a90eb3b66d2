/* Fibonacci nim: take at most K times the last take. docs/fibonacci.md has the proofs. */
#include "games/fibonacci/fibonacci.h"

#include "base/quote.h"
#include "number/numeral.h"

static struct factor read_factor(struct work *work, struct span text)
{
    struct span above;
    struct span below;
    const bool is_fraction = span_cut(text, '/', &above, &below);
    if (above.length == 0 || (is_fraction && below.length == 0) || span_holds(text, '.'))
        work_fail(work, ERROR_SYNTAX,
                  "the K of fibonacci:K is an integer or a fraction such as 5/2, not %s",
                  quote(text).string);
    const struct factor factor = {numeral_read(work, above),
                                  is_fraction ? numeral_read(work, below) : number_of(1)};
    if (number_is(factor.denominator, 0))
        work_fail(work, ERROR_INVALID, "the K of fibonacci:K divides by 0 in %s",
                  quote(text).string);
    if (number_less(work, factor.numerator, factor.denominator))
        work_fail(work, ERROR_INVALID, "the K of fibonacci:K must be at least 1, not %s",
                  quote(text).string);
    return factor;
}

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    const struct factor factor = parameter.start ? read_factor(work, parameter)
                                                 : (struct factor){number_of(2), number_of(1)};
    struct fibonacci_detail *detail = work_allocate(work, 1, sizeof *detail);
    numeration_init(work, &detail->numeration, &factor);
    detail->values = NULL;
    rules->detail = detail;
}

static bool same_rules(struct work *work, const struct rules *a, const struct rules *b)
{
    const struct factor *left = &fibonacci_numeration(a)->factor;
    const struct factor *right = &fibonacci_numeration(b)->factor;
    return number_equal(work, number_multiply(work, left->numerator, right->denominator),
                        number_multiply(work, right->numerator, left->denominator));
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, fibonacci_most(work, part));
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct number take = move->takes[0].amount;
    if (!part->limited)
        return number_less(work, take, part->heaps[0])
                   ? NULL
                   : "the first move may not take the whole heap";
    if (number_less(work, part->limit, take))
        return work_format(work, "a take of %s is over the limit of %s", number_brief(work, take),
                           number_brief(work, part->limit));
    return NULL;
}

static void settle(struct work *work, struct part *after, const struct move *move)
{
    after->limited = true;
    after->limit = fibonacci_limit_after(work, after->rules, move->takes[0].amount);
}

/* Whether the smallest term of the heap is out of reach. */
static bool out_of_reach(struct work *work, const struct rules *rules, struct number heap,
                         struct number limit)
{
    if (number_is(heap, 0) || number_is(limit, 0))
        return true;
    return number_less(work, limit, heap) &&
           number_less(work, limit, numeration_smallest(work, fibonacci_numeration(rules), heap));
}

static bool loses(struct work *work, const struct part *part)
{
    const struct number heap = part->heaps[0];
    if (part->limited)
        return out_of_reach(work, part->rules, heap, part->limit);
    return number_is(heap, 0) || numeration_is_term(work, fibonacci_numeration(part->rules), heap);
}

struct take_sink {
    struct tail_sink tails;
    struct move_sink *moves;
    const struct part *part;
};

static bool offer_as_take(struct tail_sink *self, struct number tail)
{
    const struct take_sink *sink = (struct take_sink *)self;
    const struct part *part = sink->part;
    if (!part->limited && number_equal(sink->moves->work, tail, part->heaps[0]))
        return false;
    return offer_take(sink->moves, 0, tail);
}

/* Offers the legal takes that leave the opponent no way to take the last of these tokens. */
static void offer_clear_tails(struct work *work, const struct part *part, struct number tokens,
                              struct move_sink *moves)
{
    struct take_sink sink = {{offer_as_take, part->limited ? part->limit : tokens}, moves, part};
    if (!number_is(tokens, 0))
        numeration_clear_tails(work, fibonacci_numeration(part->rules), tokens, &sink.tails);
}

static void winning_moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    offer_clear_tails(work, part, part->heaps[0], sink);
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start)
{
    if (number_is(*start, 0))
        return true;
    const struct term_place place = numeration_locate(work, fibonacci_numeration(rules), *start);
    if (number_less(work, place.term, *start))
        *start = place.next;
    return !range->bounded || !number_less(work, range->upto, *start);
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    if (bound.word <= 1)
        return bound;
    const struct number last = number_previous(work, bound);
    return number_next(work, numeration_locate(work, fibonacci_numeration(rules), last).rank);
}

/* Misere play is normal play for all tokens but the last. An opening can take all of those. */
static bool loses_misere(struct work *work, const struct part *part)
{
    const struct number heap = part->heaps[0];
    if (!part->limited || number_is(heap, 0) || number_is(part->limit, 0))
        return false;
    return out_of_reach(work, part->rules, number_previous(work, heap), part->limit);
}

static void winning_moves_misere(struct work *work, const struct part *part, struct move_sink *sink)
{
    if (!number_is(part->heaps[0], 0))
        offer_clear_tails(work, part, number_previous(work, part->heaps[0]), sink);
}

static bool next_loser_misere(struct work *work UNUSED, const struct rules *rules UNUSED,
                              const struct start_range *range UNUSED, struct number *start UNUSED)
{
    return false;
}

static struct number count_losers_misere(struct work *work UNUSED, const struct rules *rules UNUSED,
                                         struct number bound UNUSED)
{
    return number_of(0);
}

static const struct theory normal_theory = {
    .loses = loses,
    .winning_moves = winning_moves,
    .explain = fibonacci_explain,
    .next_loser = next_loser,
    .count_losers = count_losers,
};

static const struct theory misere_theory = {
    .loses = loses_misere,
    .winning_moves = winning_moves_misere,
    .explain = fibonacci_explain_misere,
    .next_loser = next_loser_misere,
    .count_losers = count_losers_misere,
};

const struct game fibonacci_game = {
    .name = "fibonacci",
    .usage = "fibonacci[:K] N[/LIMIT]",
    .summary = "take 1 to LIMIT tokens, and the next limit is K times the take (K is 2 unless "
               "given), but the first move may take anything short of the whole heap",
    .move_help = "say how many tokens to take, as in take=3",
    .shape = SHAPE_LIMITED,
    .configure = configure,
    .same_rules = same_rules,
    .moves = moves,
    .refuse = refuse,
    .settle = settle,
    .value = fibonacci_part_value,
    .moves_to = fibonacci_moves_to,
    .value_reason = fibonacci_value_reason,
    .theory = {[PLAY_NORMAL] = &normal_theory, [PLAY_MISERE] = &misere_theory},
};
