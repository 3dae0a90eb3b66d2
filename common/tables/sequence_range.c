/* Finds and counts the heaps that have one value, by arithmetic once they are inside the cycle. */
#include "tables/sequence.h"

static struct number first_heap_of(struct work *work, const struct sequence *sequence,
                                   struct number entry)
{
    return number_multiply(work, entry, sequence->stretch);
}

/*
 * How far past `entry` the value next occurs, or more than `most` if it is not that near. The table
 * grows only as the search does.
 */
static uint64_t distance_to(struct work *work, struct sequence *sequence, uint32_t value,
                            uint64_t entry, uint64_t most)
{
    for (uint64_t distance = 0; distance <= most; distance++) {
        const struct cycle *cycle = &sequence->cycle;
        if (cycle->length && distance >= cycle->start + cycle->length)
            break;
        if (!cycle->length && entry + distance >= sequence->values.length)
            sequence_cover(work, sequence,
                           first_heap_of(work, sequence, number_of(entry + distance)));
        work_charge(work, 2);
        if (sequence_at(sequence, entry + distance) == value)
            return distance;
    }
    return UINT64_MAX;
}

bool sequence_find(struct work *work, struct sequence *sequence, uint32_t value,
                   struct number *heap, const struct number *last)
{
    const uint64_t covered = sequence_cover(work, sequence, *heap);
    if (sequence_at(sequence, covered) == value)
        return true;

    const struct number entry = number_divide(work, *heap, sequence->stretch);
    uint64_t most = UINT64_MAX;
    if (last)
        most = number_subtract(work, number_divide(work, *last, sequence->stretch), entry).word;
    const uint64_t distance = distance_to(work, sequence, value, covered, most);
    if (distance == UINT64_MAX) {
        /* Only a range that ends before the horizon is known to hold none. */
        if (!number_is(sequence->horizon, 0))
            sequence_cover(work, sequence, last ? *last : sequence->horizon);
        return false;
    }
    *heap = first_heap_of(work, sequence, number_add(work, entry, number_of(distance)));
    sequence_cover(work, sequence, *heap);
    return true;
}

static uint64_t count_in_table(struct work *work, const struct sequence *sequence, uint32_t value,
                               size_t from, size_t to)
{
    work_charge(work, to - from);
    uint64_t count = 0;
    for (size_t entry = from; entry < to; entry++)
        count += value_array_at(&sequence->values, entry) == value;
    return count;
}

/* The entries below the bound are covered. */
static struct number count_entries(struct work *work, const struct sequence *sequence,
                                   uint32_t value, struct number bound)
{
    const struct cycle cycle = sequence->cycle;
    if (!cycle.length || bound.word <= cycle.start + cycle.length)
        return number_of(count_in_table(work, sequence, value, 0, bound.word));

    const struct number inside = number_subtract(work, bound, number_of(cycle.start));
    const struct number turns = number_divide(work, inside, number_of(cycle.length));
    const size_t rest = number_residue(work, inside, cycle.length);
    const uint64_t each_turn =
        count_in_table(work, sequence, value, cycle.start, cycle.start + cycle.length);
    const uint64_t others = count_in_table(work, sequence, value, 0, cycle.start + rest);
    return number_add(work, number_multiply(work, turns, number_of(each_turn)), number_of(others));
}

struct number sequence_count(struct work *work, struct sequence *sequence, uint32_t value,
                             struct number bound)
{
    if (number_is(bound, 0))
        return bound;
    const struct number last = number_previous(work, bound);
    const bool last_has_it = sequence_value(work, sequence, last) == value;
    const struct number last_entry = number_divide(work, last, sequence->stretch);
    const struct number before =
        number_multiply(work, count_entries(work, sequence, value, last_entry), sequence->stretch);
    if (!last_has_it)
        return before;
    return number_add(work, before,
                      number_subtract(work, bound, first_heap_of(work, sequence, last_entry)));
}
