/* The values of sets that have no closed form, from a table. */
#include "games/subtract/subtract.h"

enum {
    /* Enough for any two words, and for huge members whose quotients would fit a table. */
    MOST_EUCLID_STEPS = 100,
    /* A search for moves asks this often whether they are still wanted. */
    MISSES_PER_QUESTION = 32,
};

/* A common divisor: the greatest, unless that takes long to find. */
static struct number common_divisor(struct work *work, struct number a, struct number b)
{
    for (size_t step = 0; step < MOST_EUCLID_STEPS; step++) {
        if (number_is(b, 0))
            return a;
        const struct number rest = number_modulo(work, a, b);
        a = b;
        b = rest;
    }
    return number_of(1);
}

/* If d divides every member, heap n plays as heap n / d does with the members divided by d. */
static struct number scale_of(struct work *work, const struct subtract_set *set)
{
    const struct number_mark mark = number_mark(work);
    struct number scale = number_of(0);
    for (size_t i = 0; i < set->range_count && !number_is(scale, 1); i++) {
        scale = number_equal(work, set->ranges[i].first, set->ranges[i].last)
                    ? common_divisor(work, set->ranges[i].first, scale)
                    : number_of(1);
        number_release(work, mark, &scale, 1);
    }
    return scale;
}

static uint64_t scaled(struct work *work, struct number member, struct number scale)
{
    return number_is(scale, 1) ? member.word : number_divide(work, member, scale).word;
}

/*
 * Members that no table of this request could reach are left out. The others may well have a short
 * period, which then holds for every heap up to the first that was left out.
 */
struct sequence subtract_list_sequence(struct work *work, const struct subtract_set *set)
{
    const struct number scale = scale_of(work, set);
    const uint32_t longest = (uint32_t)sequence_longest_table(work);
    struct take_range *ranges = work_allocate(work, set->range_count, sizeof *ranges);
    size_t count = 0;
    struct number missing_take = number_of(0);
    for (size_t i = 0; i < set->range_count && number_is(missing_take, 0); i++) {
        const uint64_t first = scaled(work, set->ranges[i].first, scale);
        const uint64_t last = scaled(work, set->ranges[i].last, scale);
        if (first < longest)
            ranges[count++] =
                (struct take_range){(uint32_t)first, last < longest ? (uint32_t)last : longest - 1};
        if (last >= longest)
            missing_take = first < longest ? number_of(longest) : set->ranges[i].first;
    }
    struct sequence sequence = sequence_of_takes(ranges, count);
    sequence.stretch = scale;
    sequence.missing_take = missing_take;
    return sequence;
}

/* Passes on the takes that leave one value. */
struct value_filter {
    struct move_sink sink;
    struct move_sink *outer;
    const struct sequence *sequence;
    uint64_t entry;
    uint64_t value;
    uint64_t misses;
};

static bool pass_if_on_value(struct move_sink *sink, const struct move *move)
{
    struct value_filter *filter = (struct value_filter *)sink;
    const uint64_t take = scaled(sink->work, move->takes[0].amount, filter->sequence->stretch);
    work_charge(sink->work, 10);
    if (sequence_at(filter->sequence, filter->entry - take) == filter->value)
        return offer_move(filter->outer, move);
    return filter->misses++ % MISSES_PER_QUESTION ||
           offer_is_wanted(filter->outer, 0, move->takes[0].amount);
}

static bool moves_to(struct work *work, const struct part *part, struct number value,
                     struct move_sink *sink)
{
    struct sequence *sequence = sequenced_values(part->rules);
    const uint64_t entry = sequence_cover(work, sequence, part->heaps[0]);
    struct value_filter filter = {
        {pass_if_on_value, work, NULL}, sink, sequence, entry, value.word, 0};
    subtract_set_of(part->rules)->form->moves(work, part, &filter.sink);
    return true;
}

const struct theory subtract_tabled_theory = {
    .value = sequenced_value,
    .value_reason = sequenced_value_reason,
    .period = sequenced_period,
    .histogram = sequenced_histogram,
    .moves_to = moves_to,
    .next_loser = sequenced_next_loser,
};
