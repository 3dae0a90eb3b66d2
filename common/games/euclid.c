/* Euclid's game: take a multiple of the smaller pile from the larger, until a pile is 0. */
#include "model/theory.h"
#include "number/reply.h"

enum {
    SHOWN_TERMS = 8,
    COUNT_DIGITS = 5000, /* counting takes five square roots for each digit */
};

/* Offers the take from the larger pile, or from each of two equal ones. */
static bool offer_from_larger(struct work *work, const struct part *part, struct number amount,
                              struct move_sink *sink)
{
    bool wanted = false;
    for (size_t i = 0; i < 2; i++)
        if (!number_less(work, part->heaps[i], part->heaps[!i]))
            wanted = offer_take(sink, i, amount);
    return wanted;
}

static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct pair piles = shape_piles(work, part);
    if (number_is(piles.lower, 0))
        return;
    struct number amount = piles.lower;
    while (!number_less(work, piles.upper, amount) && offer_from_larger(work, part, amount, sink))
        amount = number_add(work, amount, piles.lower);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct number other = part->heaps[!move->takes->heap];
    if (move->take_count > 1 || number_less(work, part->heaps[move->takes->heap], other))
        return "a move takes from the larger pile only";
    if (number_is(other, 0))
        return "the game is over, since a pile is 0";
    if (!number_is(number_modulo(work, move->takes->amount, other), 0))
        return work_format(work, "the take must be a multiple of the smaller pile, %s",
                           number_brief(work, other));
    return NULL;
}

static bool divides(struct work *work, struct number divisor, struct number n)
{
    return number_is(number_modulo(work, n, divisor), 0);
}

/* Whether the piles' ratio is [q; q, ..., q], given their form |B^2 - qAB - A^2|: is it gcd^2? */
static bool is_convergent(struct work *work, struct pair piles, struct number form)
{
    const struct number root = number_root(work, form);
    return number_equal(work, number_multiply(work, root, root), form) &&
           divides(work, root, piles.lower) && divides(work, root, piles.upper);
}

/*
 * The value is the quotient q or one less, by the parity of the place where the continued fraction
 * of B / A first leaves q, q, q, ... That parity is also the side of [q; q, q, ...] on which B / A
 * lies, which one comparison finds; only a fraction that ends without leaving has the other parity.
 */
static struct number value_of(struct work *work, struct pair piles)
{
    if (number_is(piles.lower, 0))
        return piles.lower;
    const struct number quotient = number_divide(work, piles.upper, piles.lower);
    const struct number remainder = number_modulo(work, piles.upper, piles.lower);
    if (number_is(remainder, 0))
        return quotient;
    const struct number product = number_multiply(work, piles.upper, remainder);
    const struct number square = number_multiply(work, piles.lower, piles.lower);
    const bool below = number_less(work, product, square);
    const struct number form =
        number_subtract(work, below ? square : product, below ? product : square);
    /* [1; 1, ..., 1] is properly written with a last 2. */
    const bool never_leaves = quotient.word > 1 && is_convergent(work, piles, form);
    return below != never_leaves ? number_previous(work, quotient) : quotient;
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = value_of(work, shape_piles(work, part));
    return true;
}

/*
 * Normal and misere play differ only at the end of the game: where a pile is empty, and where the
 * piles are equal, so that the only move empties one.
 */
static bool pair_loses(struct work *work, enum play play, struct pair piles)
{
    if (number_is(piles.lower, 0))
        return play == PLAY_NORMAL;
    if (number_equal(work, piles.lower, piles.upper))
        return play == PLAY_MISERE;
    const bool has_choice =
        !number_less(work, piles.upper, number_add(work, piles.lower, piles.lower));
    return !has_choice && number_is(value_of(work, piles), 0);
}

/* Offers the move that leaves this quotient, if there is one and it has the target's value. */
static void offer_leaving(struct work *work, const struct part *part, struct number quotient,
                          struct number target, struct move_sink *sink)
{
    const struct pair piles = shape_piles(work, part);
    const struct number left = number_add(work, number_multiply(work, quotient, piles.lower),
                                          number_modulo(work, piles.upper, piles.lower));
    const struct pair after = {number_min(work, left, piles.lower),
                               number_max(work, left, piles.lower)};
    if (number_less(work, left, piles.upper) &&
        (number_is(target, 0) ? pair_loses(work, part->rules->play, after)
                              : number_equal(work, value_of(work, after), target)))
        offer_from_larger(work, part, number_subtract(work, piles.upper, left), sink);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    if (number_is(shape_piles(work, part).lower, 0))
        return true;
    offer_leaving(work, part, number_next(work, target), target, sink);
    offer_leaving(work, part, target, target, sink);
    if (!number_is(target, 0))
        offer_leaving(work, part, number_of(0), target, sink);
    return true;
}

/* Such as "[3; 1, 1, 3]". */
static const char *continued_fraction(struct work *work, struct pair piles)
{
    const char *text = "[";
    for (size_t i = 0; !number_is(piles.lower, 0); i++) {
        const char *separator = i > 1 ? ", " : "; ";
        if (i == SHOWN_TERMS)
            return work_format(work, "%s, ...]", text);
        text = work_format(work, "%s%s%s", text, i ? separator : "",
                           number_brief(work, number_divide(work, piles.upper, piles.lower)));
        piles = (struct pair){number_modulo(work, piles.upper, piles.lower), piles.lower};
    }
    return work_format(work, "%s]", text);
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const struct pair piles = shape_piles(work, part);
    if (number_is(piles.lower, 0))
        return "a pile is 0";
    const struct number quotient = number_divide(work, piles.upper, piles.lower);
    const bool is_whole = number_equal(work, value_of(work, piles), quotient);
    return work_format(work,
                       "the ratio's continued fraction is %s. Count its equal leading terms, and "
                       "the next if that is larger: the count is %s, so the value is %s first term",
                       continued_fraction(work, piles), is_whole ? "odd" : "even",
                       is_whole ? "the" : "one less than the");
}

static bool loses(struct work *work, const struct part *part)
{
    return pair_loses(work, part->rules->play, shape_piles(work, part));
}

static void explain(struct work *work, const struct part *part)
{
    const struct pair piles = shape_piles(work, part);
    const bool is_misere = part->rules->play == PLAY_MISERE;
    reply_step(work, "two unequal piles whose ratio is below the golden ratio allow just one move, "
                     "which leaves a ratio above it");
    reply_step(
        work, is_misere
                  ? "from above it, some move returns below, or leaves equal piles"
                  : "from above it, or from equal piles, some move ends the game or returns below");
    if (number_equal(work, piles.lower, piles.upper)) {
        reply_step(work, "these piles are equal, so taking either ends the game%s",
                   is_misere ? ", which in misere play loses" : "");
        return;
    }
    const struct number quotient = beatty_golden_quotient(work, piles.upper);
    reply_step(work,
               "%s divided by the golden ratio is between %s and %s, so with %s the ratio is %s it",
               number_brief(work, piles.upper), number_brief(work, quotient),
               number_brief(work, number_next(work, quotient)), number_brief(work, piles.lower),
               number_less(work, quotient, piles.lower) ? "below" : "above");
    if (loses(work, part))
        reply_step(work, "so the one move leaves a ratio above it, and the opponent answers");
    else
        reply_step(work, "so %s, or leave a ratio between 1 and the golden ratio",
                   is_misere ? "leave equal piles" : "end the game");
}

static bool next_loser(struct work *work, const struct rules *rules UNUSED,
                       const struct start_range *range, struct number *start)
{
    while (!number_is(start[0], 0)) {
        start[0] =
            number_max(work, start[0], number_next(work, beatty_golden_quotient(work, start[1])));
        if (number_less(work, start[0], start[1]))
            break;
        start[0] = range->from;
        start[1] = number_next(work, start[1]);
    }
    return true;
}

/* Equal piles lose, so each row but that of 0 ends in a loser. */
static bool next_misere_loser(struct work *work, const struct rules *rules UNUSED,
                              const struct start_range *range UNUSED, struct number *start)
{
    start[1] = number_max(work, start[1], number_of(1));
    start[0] =
        number_max(work, start[0], number_next(work, beatty_golden_quotient(work, start[1])));
    return true;
}

/*
 * The sum of floor(k / phi) for k up to n. Counting the same lattice points by rows gives
 * S(n) = n m - m (m + 1) / 2 - S(m), with m = floor(n / phi); so the terms alternate in sign.
 */
static struct number sum_of_quotients(struct work *work, struct number n)
{
    const struct number_mark mark = number_mark(work);
    struct number sums[2] = {number_of(0), number_of(0)};
    for (bool negative = false; !number_is(n, 0); negative = !negative) {
        const struct number m = beatty_golden_quotient(work, n);
        const struct number term =
            number_subtract(work, number_multiply(work, n, m), number_triangle(work, m));
        sums[negative] = number_add(work, sums[negative], term);
        n = m;
        number_release(work, mark, (const struct number[]){sums[0], sums[1], n}, 3);
    }
    return number_subtract(work, sums[0], sums[1]);
}

/*
 * With a larger pile B > 0, the losing smaller piles are those between B / phi and B, and one more:
 * 0 in normal play, or B in misere play. That makes B - floor(B / phi) in all. Normal play also has
 * (0, 0).
 */
static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    if (number_is(bound, 0))
        return bound;
    const struct number last = number_previous(work, bound);
    if (number_log10(bound) > COUNT_DIGITS + 0.5)
        work_fail(work, ERROR_LIMIT, "count reaches 10^%d in euclid", COUNT_DIGITS);
    return number_add(
        work, number_subtract(work, number_triangle(work, last), sum_of_quotients(work, last)),
        number_of(rules->play == PLAY_NORMAL));
}

static const struct theory normal = {
    .value = value,
    .value_reason = value_reason,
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
    .next_loser = next_misere_loser,
    .total_below[MEASURE_LOSERS] = count_losers,
};

const struct game euclid_game = {
    .name = "euclid",
    .usage = "euclid A B",
    .summary = "take a multiple of the smaller pile from the larger, until a pile is 0",
    .move_help = "heap=2 take=6 takes 6 from the second pile",
    .shape = &pair_shape,
    .moves = moves,
    .refuse = refuse,
    .theory = {&normal, &misere},
};
