/* Lasker's nim: take any amount from one heap, or split one in two. */
#include "model/theory.h"

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    offer_splits(sink, 0, number_of(0), part->heaps[0], number_of(1), number_of(1));
    offer_takes_up_to(sink, 0, part->heaps[0]);
}

static const char *refuse(struct work *work UNUSED, const struct part *part UNUSED,
                          const struct move *move)
{
    return move_replaces(move) && !number_is(move->takes->amount, 0)
               ? "a move takes or splits, but not both"
               : NULL;
}

/* What a positive number with this residue mod 4 is shifted by: 3 and 4 swap, 7 and 8, and so on.
 */
static int shift_for(uint64_t residue)
{
    return (residue == 3) - (residue == 0);
}

/* From a heap to its value, and also back. */
static struct number swapped(struct work *work, struct number n)
{
    const int shift = number_is(n, 0) ? 0 : shift_for(number_residue(work, n, 4));
    if (shift == 0)
        return n;
    return shift > 0 ? number_next(work, n) : number_previous(work, n);
}

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = swapped(work, part->heaps[0]);
    return true;
}

/* The values are the heaps themselves, unless the bound parts two that swap. */
static void fill_histogram(struct work *work, const struct rules *rules UNUSED, struct number bound,
                           struct histogram *histogram)
{
    histogram_add_flat(histogram, bound, number_of(1));
    if (!number_is(bound, 0) && number_residue(work, bound, 4) == 0)
        histogram_revalue(histogram, number_previous(work, bound), bound, number_of(1));
}

/*
 * The splits whose smaller piece has a value x that is `shared` plus 4 times a subset of the bits
 * of `choice`. Counting through those subsets gives the pieces in rising order.
 */
static void offer_subsets(struct work *work, struct number heap, struct number shared,
                          struct number choice, struct move_sink *sink)
{
    const size_t bits = number_bits(work, choice) + 3;
    struct number_view view;
    const mpz_srcptr mask = number_integer(work, choice, &view);
    mpz_ptr subset = number_variable(work, bits);
    const struct number_mark mark = number_mark(work);
    do {
        number_release(work, mark, NULL, 0);
        const struct number chosen =
            number_multiply(work, number_from_integer(work, subset), number_of(4));
        const struct number piece = swapped(work, number_add(work, shared, chosen));
        if (number_less(work, heap, number_add(work, piece, piece)))
            return;
        if (!number_is(piece, 0) &&
            !offer_split(sink, 0, number_of(0), piece, number_subtract(work, heap, piece)))
            return;
        mpz_sub(subset, subset, mask);
        mpz_and(subset, subset, mask);
    } while (mpz_sgn(subset) != 0);
}

/*
 * The pieces' values x and y have x xor y = target. Given x mod 4, their sum is known too, and
 * x + y = (x xor y) + 2 (x and y) gives the bits that they share.
 */
static void offer_splits_with(struct work *work, struct number heap, struct number target,
                              uint64_t residue, struct move_sink *sink)
{
    const uint64_t other = residue ^ number_residue(work, target, 4);
    const int shift = shift_for(residue) + shift_for(other);
    const struct number raised = number_add(work, heap, number_of(2));
    const struct number least = number_add(work, target, number_of((unsigned)(2 + shift)));
    if (number_less(work, raised, least))
        return;
    const struct number twice_shared = number_subtract(work, raised, least);
    const struct number shared = number_divide(work, twice_shared, number_of(2));
    if (number_residue(work, twice_shared, 8) != 2 * (residue & other) ||
        !number_is(number_and(work, shared, target), 0))
        return;
    offer_subsets(work, heap, number_add(work, shared, number_of(residue & ~other)),
                  number_divide(work, target, number_of(4)), sink);
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct number heap = part->heaps[0];
    for (uint64_t residue = 0; residue < 4; residue++)
        offer_splits_with(work, heap, target, residue, sink);
    const struct number left = swapped(work, target);
    if (number_less(work, left, heap))
        offer_take(sink, 0, number_subtract(work, heap, left));
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    static const char *const relations[] = {"one less than", "the same as", "one more than"};
    const uint64_t residue = number_residue(work, part->heaps[0], 4);
    if (number_is(part->heaps[0], 0))
        return "it has no move";
    return work_format(work, "a heap that is %lu mod 4 is worth %s its size", residue,
                       relations[1 + shift_for(residue)]);
}

/* One heap can be cut down to 0, or in misere play to 1. */
static const struct theory normal = {
    .value = value,
    .value_reason = value_reason,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .next_loser = theory_next_as_nim,
};

static const struct theory misere = {
    .next_loser = theory_next_as_nim,
    .total_below[MEASURE_LOSERS] = theory_count_as_nim,
};

static const char *as_rule(struct work *work UNUSED, const struct rules *rules UNUSED)
{
    return "rule(n -> n-k for k in 1..n; [i, n-i] for i in 1..n/2)";
}

const struct game lasker_game = {
    .name = "lasker",
    .usage = "lasker HEAP...",
    .summary = "take any amount from one heap, or split one heap in two",
    .move_help =
        "heap=2 take=3 takes 3 from the second heap, and heap=2 take=0 split=1,4 splits it",
    .shape = &splitting_shape,
    .as_rule = as_rule,
    .moves = moves,
    .refuse = refuse,
    .theory = {&normal, &misere},
};
