/* The losing starts of nim; and values, periods and reasons from a sequence. */
#include "model/theory.h"

#include <inttypes.h>

enum {
    /* A reason lists the values that a heap's moves leave if the heap is no larger than this. */
    LARGEST_LISTED_HEAP = 500,
    LISTED_VALUES = 64,
};

bool theory_next_as_nim(struct work *work UNUSED, const struct rules *rules,
                        const struct start_range *range UNUSED, struct number *start)
{
    if (start->word > theory_losing_value(rules))
        return false;
    *start = number_of(theory_losing_value(rules));
    return true;
}

struct number theory_count_as_nim(struct work *work UNUSED, const struct rules *rules,
                                  struct number bound)
{
    return number_of(bound.word > theory_losing_value(rules));
}

bool sequenced_value(struct work *work, const struct part *heap, struct number *value)
{
    *value = number_of(sequence_value(work, sequenced_values(heap->rules), heap->heaps[0]));
    return true;
}

static struct period period_of(struct work *work, const struct sequence *sequence,
                               struct table_period entries)
{
    return (struct period){number_multiply(work, number_of(entries.start), sequence->stretch),
                           number_multiply(work, number_of(entries.length), sequence->stretch)};
}

struct period sequenced_period(struct work *work, const struct rules *rules)
{
    struct sequence *sequence = sequenced_values(rules);
    return period_of(work, sequence, sequence_period(work, sequence));
}

bool sequenced_next_loser(struct work *work, const struct rules *rules,
                          const struct start_range *range, struct number *start)
{
    return sequence_find(work, sequenced_values(rules), theory_losing_value(rules), start,
                         range->bounded ? &range->upto : NULL);
}

void sequenced_histogram(struct work *work, const struct rules *rules, struct number bound,
                         struct histogram *histogram)
{
    sequence_histogram(work, sequenced_values(rules), bound, histogram);
}

/* Collects the values that the moves of one heap leave. */
struct option_values {
    struct move_sink sink;
    const struct part *part;
    uint64_t values;
    bool too_large;
};

static bool collect_option(struct move_sink *sink, const struct move *move)
{
    struct option_values *options = (struct option_values *)sink;
    struct work *work = sink->work;
    struct sequence *sequence = sequenced_values(options->part->rules);
    const struct number rest =
        number_subtract(work, options->part->heaps[0], move->takes[0].amount);
    const uint32_t value = move_replaces(move) ? sequence_value(work, sequence, move->pieces[0]) ^
                                                     sequence_value(work, sequence, move->pieces[1])
                                               : sequence_value(work, sequence, rest);
    work_charge(work, 20);
    if (value < LISTED_VALUES)
        options->values |= (uint64_t)1 << value;
    else
        options->too_large = true;
    return !options->too_large;
}

/* Such as "0-3, 5, 7". The set is not empty. */
static const char *list_values(struct work *work, uint64_t values)
{
    const char *list = NULL;
    while (values) {
        const int first = __builtin_ctzll(values);
        const uint64_t later = values & (values + (values & -values));
        const int last = 63 - __builtin_clzll(values ^ later);
        const char *run = first == last ? work_format(work, "%d", first)
                                        : work_format(work, "%d-%d", first, last);
        list = list ? work_format(work, "%s, %s", list, run) : run;
        values = later;
    }
    return list;
}

static const char *reason_by_mex(struct work *work, const struct part *part)
{
    const uint64_t value = sequence_value(work, sequenced_values(part->rules), part->heaps[0]);
    struct option_values options = {
        .sink = {.offer = collect_option, .work = work},
        .part = part,
        .too_large = part->heaps[0].word > LARGEST_LISTED_HEAP,
    };
    if (!options.too_large)
        part->rules->game->moves(work, part, &options.sink);
    if (options.too_large)
        return work_format(work, "%" PRIu64 " is the least value that none of its moves leaves",
                           value);
    if (!options.values)
        return "it has no move";
    return work_format(work, "its moves leave the values {%s}, and the least missing is %" PRIu64,
                       list_values(work, options.values), value);
}

const char *sequenced_value_reason(struct work *work, const struct part *part)
{
    const struct number heap = part->heaps[0];
    struct sequence *sequence = sequenced_values(part->rules);
    if (!sequence_repeats_at(work, sequence, heap))
        return reason_by_mex(work, part);
    const struct period period = period_of(work, sequence, sequence->period);
    const struct number past = number_subtract(work, heap, period.preperiod);
    const struct number twin =
        number_add(work, period.preperiod, number_modulo(work, past, period.length));
    const char *until =
        number_is(sequence->missing_take, 0)
            ? "on"
            : work_format(work, "to below %s", number_brief(work, sequence->missing_take));
    return work_format(work, "the values have period %s from heap %s %s, so %s has the value of %s",
                       number_brief(work, period.length), number_brief(work, period.preperiod),
                       until, number_brief(work, heap), number_brief(work, twin));
}
