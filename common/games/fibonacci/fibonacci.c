/* Fibonacci nim: take at most K times the last take. Proofs: docs/methods/games.md. */
#include "games/fibonacci/fibonacci.h"

#include "base/quote.h"
#include "number/numeral.h"

enum {
    STEPS_PER_LOOKUP = 30,
};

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
    if (fibonacci_is_opening(part))
        return number_less(work, take, part->heaps[0])
                   ? NULL
                   : "the first move may not take the whole heap";
    if (number_less(work, fibonacci_limit(part), take))
        return work_format(work, "a take of %s is over the limit of %s", number_brief(work, take),
                           number_brief(work, fibonacci_limit(part)));
    return NULL;
}

static void settle(struct work *work, struct part *after, const struct move *move)
{
    after->width = 2;
    after->heaps[1] = fibonacci_limit_after(work, after->rules, move->takes[0].amount);
}

static void simplify(struct work *work, struct part *part)
{
    if (!fibonacci_is_opening(part))
        part->heaps[1] = fibonacci_most(work, part);
}

/* The limit may be left out, or capped at the heap. */
static const char *mismatch(struct work *work, const struct part *part, const struct part *shown)
{
    const char *reason = shape_heaps_mismatch(work, part, shown);
    if (reason || shown->count == 0 || fibonacci_is_opening(shown))
        return reason;
    const struct number most = fibonacci_most(work, part);
    const struct number limit = fibonacci_is_opening(part) ? most : fibonacci_limit(part);
    if (number_equal(work, fibonacci_limit(shown), limit) ||
        number_equal(work, fibonacci_limit(shown), most))
        return NULL;
    return work_format(work, "that take leaves a limit of %s", number_brief(work, limit));
}

static bool guess_take(struct guess *guess)
{
    if (guess->shown.count > 1)
        return guess_reject(guess, NO_SUCH_COUNT);
    const struct number left = guess->shown.count ? guess->shown.heaps[0] : number_of(0);
    if (number_equal(guess->work, left, guess->component.heaps[0]))
        return guess_reject(guess, "the move takes nothing");
    return guess_takes(guess, &left, 1);
}

static const struct shape limited_shape = {
    .noun = "heap",
    .heaps = 1,
    .width = 2,
    .start = 1,
    .names = "n,m",
    .has_limit = true,
    .mismatch = mismatch,
    .guess = guess_take,
    .settle = settle,
    .simplify = simplify,
};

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
    if (!fibonacci_is_opening(part))
        return out_of_reach(work, part->rules, heap, fibonacci_limit(part));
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
    if (fibonacci_is_opening(part) && number_equal(sink->moves->work, tail, part->heaps[0]))
        return false;
    return offer_take(sink->moves, 0, tail);
}

/*
 * Offers the legal takes after which the opponent cannot force the taking of the last of these
 * tokens.
 */
static void offer_clear_tails(struct work *work, const struct part *part, struct number tokens,
                              struct move_sink *moves)
{
    struct take_sink sink = {
        {offer_as_take, fibonacci_is_opening(part) ? tokens : fibonacci_limit(part)}, moves, part};
    if (!number_is(tokens, 0))
        numeration_clear_tails(work, fibonacci_numeration(part->rules), tokens, &sink.tails);
}

/* The values of every heap up to the part's. */
static struct table_view values_for(struct work *work, const struct part *part)
{
    struct fibonacci_detail *detail = part->rules->detail;
    const size_t reach = fibonacci_values_reach(work, &detail->numeration.factor);
    if (part->heaps[0].word > reach)
        work_fail_limit(
            work, &work->limits->memory_mib,
            "the values of fibonacci come from a table, which reaches heaps of %zu within", reach);
    if (!detail->values)
        detail->values = fibonacci_values_open(work, &detail->numeration.factor);
    return table_reach(work, detail->values, part->heaps[0].word + 1);
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    const struct table_view values = values_for(work, part);
    *value =
        number_of(fibonacci_value(values, part->heaps[0].word, fibonacci_most(work, part).word));
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    return loses(work, part) ? "it is lost when played alone"
                             : "that is the least value that none of its moves leaves";
}

static void offer_takes_to(struct work *work, const struct part *part, uint64_t target,
                           struct move_sink *sink)
{
    const uint64_t most = fibonacci_most(work, part).word;
    if (most == 0)
        return;
    const struct table_view values = values_for(work, part);
    const struct number_mark mark = number_mark(work);
    for (uint64_t take = 1; take <= most; take++) {
        work_charge(work, STEPS_PER_LOOKUP);
        const uint64_t limit = fibonacci_limit_after(work, part->rules, number_of(take)).word;
        number_release(work, mark, NULL, 0);
        if (fibonacci_value(values, part->heaps[0].word - take, limit) == target &&
            !offer_take(sink, 0, number_of(take)))
            return;
    }
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    if (number_is(target, 0))
        offer_clear_tails(work, part, part->heaps[0], sink);
    else
        offer_takes_to(work, part, target.word, sink);
    return true;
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
    if (fibonacci_is_opening(part) || number_is(heap, 0) || number_is(fibonacci_limit(part), 0))
        return false;
    return out_of_reach(work, part->rules, number_previous(work, heap), fibonacci_limit(part));
}

static bool moves_to_misere(struct work *work, const struct part *part, struct number target UNUSED,
                            struct move_sink *sink)
{
    if (!number_is(part->heaps[0], 0))
        offer_clear_tails(work, part, number_previous(work, part->heaps[0]), sink);
    return true;
}

static bool next_loser_misere(struct work *work UNUSED, const struct rules *rules UNUSED,
                              const struct start_range *range UNUSED, struct number *start UNUSED)
{
    return false;
}

static struct number nothing(struct work *work UNUSED, const struct rules *rules UNUSED,
                             struct number bound UNUSED)
{
    return number_of(0);
}

static const struct theory normal_theory = {
    .value = value,
    .value_reason = value_reason,
    .loses = loses,
    .moves_to = moves_to,
    .explain = fibonacci_explain,
    .next_loser = next_loser,
    .total_below = {count_losers, fibonacci_total_losing, fibonacci_total_least,
                    fibonacci_total_greatest},
};

static const struct theory misere_theory = {
    .loses = loses_misere,
    .moves_to = moves_to_misere,
    .explain = fibonacci_explain_misere,
    .next_loser = next_loser_misere,
    .total_below = {nothing, nothing, fibonacci_total_least_misere,
                    fibonacci_total_greatest_misere},
};

static const char *as_rule(struct work *work, const struct rules *rules)
{
    const struct factor *factor = &fibonacci_numeration(rules)->factor;
    return work_format(work, "rule(n, m=n-1 -> (n-k, %s*k/%s) for k in 1..min(n, m))",
                       number_string(work, factor->numerator),
                       number_string(work, factor->denominator));
}

const struct game fibonacci_game = {
    .name = "fibonacci",
    .usage = "fibonacci[:K] N[/LIMIT]",
    .summary = "take 1 to LIMIT tokens, and the next limit is K times the take (K is 2 unless "
               "given), but the first move may take anything short of the whole heap",
    .move_help = "say how many tokens to take, as in take=3",
    .shape = &limited_shape,
    .configure = configure,
    .same_rules = same_rules,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {[PLAY_NORMAL] = &normal_theory, [PLAY_MISERE] = &misere_theory},
};
