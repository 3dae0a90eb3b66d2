/*
 * The powers of a base B, of any size. If B is odd so is every take, and a heap's value is its
 * parity. If B is even the takes are 1 or -1 modulo B + 1, and the values go 0, 1, ... 0, 1, 2.
 */
#include <math.h>

#include "games/subtract/subtract.h"

static struct number length_of(struct work *work, const struct rules *rules)
{
    const bool odd = number_residue(work, rules->parameter, 2);
    return odd ? number_of(2) : number_next(work, rules->parameter);
}

static uint32_t value_of(struct work *work, const struct rules *rules, struct number heap)
{
    const struct number residue = number_modulo(work, heap, length_of(work, rules));
    if (number_residue(work, residue, 2))
        return 1;
    return number_equal(work, residue, rules->parameter) ? 2 : 0;
}

/* Offers the powers whose exponents are even, if wanted[0], and odd, if wanted[1]. */
static void offer_powers(struct move_sink *sink, const struct part *part, const bool wanted[2])
{
    struct work *work = sink->work;
    const struct number base = part->rules->parameter;
    const struct number_mark mark = number_mark(work);
    struct number power = number_of(1);
    for (size_t exponent = 0; !number_less(work, part->heaps[0], power); exponent++) {
        if ((wanted[exponent % 2] && !offer_take(sink, 0, power)) || number_is(base, 1))
            break;
        power = number_multiply(work, power, base);
        number_release(work, mark, &power, 1);
    }
    number_release(work, mark, NULL, 0);
}

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    offer_powers(sink, part, (const bool[]){true, true});
}

/* Logarithms name the one exponent that could do, and the power then decides. */
static bool contains(struct work *work, const struct rules *rules, struct number take)
{
    if (number_is(rules->parameter, 1))
        return number_is(take, 1);
    const double exponent = round(number_log10(take) / number_log10(rules->parameter));
    return number_equal(work, take,
                        number_power(work, rules->parameter, number_of((uint64_t)exponent)));
}

const struct set_form subtract_powers_form = {moves, contains};

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = number_of(value_of(work, part->rules, part->heaps[0]));
    return true;
}

static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct number heap = part->heaps[0];
    if (number_is(heap, 0))
        return true;
    const bool wanted[2] = {
        number_is(target, value_of(work, part->rules, number_previous(work, heap))),
        number_is(target, value_of(work, part->rules, number_next(work, heap))),
    };
    if (wanted[0] || wanted[1])
        offer_powers(sink, part, wanted);
    return true;
}

static const char *value_reason(struct work *work, const struct part *part)
{
    static const char *const kinds[] = {"even", "odd", "the base itself"};
    const struct number heap = part->heaps[0];
    const struct number length = length_of(work, part->rules);
    return work_format(work, "%s mod %s = %s, which is %s", number_brief(work, heap),
                       number_brief(work, length),
                       number_brief(work, number_modulo(work, heap, length)),
                       kinds[value_of(work, part->rules, heap)]);
}

static struct period period(struct work *work, const struct rules *rules)
{
    return (struct period){number_of(0), length_of(work, rules)};
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range UNUSED, struct number *heap)
{
    const uint32_t wanted = theory_losing_value(rules);
    while (value_of(work, rules, *heap) != wanted)
        *heap = number_next(work, *heap);
    return true;
}

static void fill_histogram(struct work *work, const struct rules *rules, struct number bound,
                           struct histogram *histogram)
{
    const struct number one = number_of(1);
    const struct number two = number_of(2);
    const struct number length = length_of(work, rules);
    const struct number periods = number_divide(work, bound, length);
    histogram_add_cycle(histogram, length, two, one, periods);
    histogram_add_cycle(histogram, number_modulo(work, bound, length), two, one, one);
    if (number_residue(work, length, 2))
        histogram_revalue(histogram, number_of(0), two, periods);
}

const struct theory subtract_powers_theory = {
    .value = value,
    .value_reason = value_reason,
    .period = period,
    .histogram = fill_histogram,
    .moves_to = moves_to,
    .next_loser = next_loser,
};
