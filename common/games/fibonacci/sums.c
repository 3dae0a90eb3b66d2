/* Fibonacci nim in a sum: values from the table, and the value 0 from the theory at any size. */
#include "games/fibonacci/fibonacci.h"
#include "games/fibonacci/numeration.h"

enum {
    STEPS_PER_LOOKUP = 30,
};

static const struct theory *theory_of(const struct part *part)
{
    return part->rules->theory[PLAY_NORMAL];
}

static size_t reach_of(struct work *work, const struct part *part)
{
    return fibonacci_values_reach(work, &fibonacci_numeration(part->rules)->factor);
}

/* The values of every heap up to the part's. */
static struct table_view values_for(struct work *work, const struct part *part)
{
    if (part->heaps[0].word > reach_of(work, part))
        work_fail(work, ERROR_LIMIT,
                  "the values of fibonacci come from a table, which reaches heaps of %zu within "
                  "limits.memory_mib = %zu",
                  reach_of(work, part), work->limits->memory_mib);
    struct fibonacci_detail *detail = part->rules->detail;
    if (!detail->values)
        detail->values = fibonacci_values_open(work, &detail->numeration.factor);
    return table_reach(work, detail->values, part->heaps[0].word + 1);
}

struct number fibonacci_part_value(struct work *work, const struct part *part)
{
    if (part->heaps[0].word > reach_of(work, part) && theory_of(part)->loses(work, part))
        return number_of(0);
    const struct table_view values = values_for(work, part);
    return number_of(fibonacci_value(values, part->heaps[0].word, fibonacci_most(work, part).word));
}

void fibonacci_moves_to(struct work *work, const struct part *part, struct number value,
                        struct move_sink *sink)
{
    if (number_is(value, 0)) {
        theory_of(part)->winning_moves(work, part, sink);
        return;
    }
    const uint64_t most = fibonacci_most(work, part).word;
    if (most == 0)
        return;
    const struct table_view values = values_for(work, part);
    const struct number_mark mark = number_mark(work);
    for (uint64_t take = 1; take <= most; take++) {
        work_charge(work, STEPS_PER_LOOKUP);
        const uint64_t limit = fibonacci_limit_after(work, part->rules, number_of(take)).word;
        number_release(work, mark, NULL, 0);
        if (fibonacci_value(values, part->heaps[0].word - take, limit) == value.word &&
            !offer_take(sink, 0, number_of(take)))
            return;
    }
}

const char *fibonacci_value_reason(struct work *work, const struct part *part)
{
    return theory_of(part)->loses(work, part)
               ? "it is lost when played alone"
               : "that is the least value that none of its moves leaves";
}
