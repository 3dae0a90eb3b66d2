/* The moves of a game that takes from a heap and may split the rest. They form a single run. */
#include "games/octal/splitting.h"

struct split_rule *splitting_rule_new(struct work *work, size_t longest_take)
{
    struct split_rule *rule =
        work_allocate_zeroed(work, 1, sizeof *rule + split_rule_size(longest_take));
    rule->longest_take = (uint16_t)longest_take;
    return rule;
}

void splitting_configure(struct work *work, struct rules *rules, const struct split_rule *rule)
{
    struct sequence *sequence = work_allocate(work, 1, sizeof *sequence);
    *sequence = sequence_of_splits(rule, KERNEL_FASTEST);
    rules->detail = sequence;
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

void splitting_moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct split_rule *rule = splitting_rule(part->rules);
    const struct number heap = part->heaps[0];
    work_charge(work, rule->longest_take);
    for (size_t take = 0; take <= rule->longest_take && take <= heap.word; take++) {
        if (split_rule_takes_whole(rule, heap.word, take) && !offer_take(sink, 0, number_of(take)))
            return;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS))
            continue;
        /* No run gets as far as the middle of a heap that is not a word. */
        for (uint64_t smaller = 1; smaller <= split_rule_middle(rule, heap.word - take); smaller++)
            if (!offer_piece(sink, heap, take, smaller))
                return;
    }
}

/* One heap, its entry in the sequence, and the value that its moves are to leave. */
struct aim {
    const struct sequence *sequence;
    struct number heap;
    uint64_t entry;
    uint64_t value;
};

/* Once both pieces are in the period, the splits repeat too: a round without one is the end. */
static bool offer_splits_to(struct move_sink *sink, const struct aim *aim, size_t take)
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
            return false;
        latest = smaller;
    }
    return true;
}

void splitting_moves_to(struct work *work, const struct part *part, struct number value,
                        struct move_sink *sink)
{
    const struct split_rule *rule = splitting_rule(part->rules);
    struct sequence *sequence = sequence_in(part->rules);
    const struct number heap = part->heaps[0];
    const struct aim aim = {sequence, heap, sequence_cover(work, sequence, heap), value.word};
    work_charge(work, rule->longest_take);
    for (size_t take = 0; take <= rule->longest_take && take <= aim.entry; take++) {
        if (split_rule_takes_whole(rule, aim.entry, take) &&
            sequence_at(sequence, aim.entry - take) == aim.value &&
            !offer_take(sink, 0, number_of(take)))
            return;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS))
            continue;
        if (!sink_wants_take(sink, 0, number_of(take)) || !offer_splits_to(sink, &aim, take))
            return;
    }
}

static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start)
{
    return sequenced_find(work, rules, 0, range, start);
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    return sequenced_count(work, rules, 0, bound);
}

const struct theory splitting_theory = {.next_loser = next_loser, .count_losers = count_losers};
