/* Finds the next start that passes a filter, or loses: by a game's theory, or by trying each. */
#include "solver/starts.h"

enum {
    MISSES_BEFORE_SKIP = 64, /* a skip costs as much as so many tests */
};

/* A theory speaks of single starts of numbers, and its `seek` goes in dictionary order. */
static bool suits_theory(const struct starts *starts)
{
    return !starts->rules->shape->intern && starts_are_single(starts) &&
           (starts->in_dictionary_order || starts->count == 1 || !starts->rules->theory->seek);
}

static enum seek_end seek(struct starts *starts, bool must_lose)
{
    const struct rules *rules = starts->rules;
    return rules->theory->seek ? rules->theory->seek(starts->work, rules, &starts->range, must_lose,
                                                     starts->numbers)
                               : SEEK_DECLINED;
}

bool starts_skip(struct starts *starts)
{
    return !starts->filter || !suits_theory(starts) || seek(starts, false) != SEEK_PAST_END;
}

bool starts_walk_on(struct starts *starts)
{
    if (!starts_advance(starts))
        return false;
    if (starts->misses < MISSES_BEFORE_SKIP)
        return true;
    starts->misses = 0;
    return starts_skip(starts);
}

/* Advances to a loser, past none that the filter would keep. */
static enum seek_end jump_to_loser(struct starts *starts)
{
    const struct rules *rules = starts->rules;
    const struct start_range *range = &starts->range;
    enum seek_end end = seek(starts, true);
    if (end == SEEK_DECLINED && !rules->theory->next_loser)
        rules = solver_misere_losers(starts->solver, rules, false);
    if (rules && rules->theory->next_loser)
        end = rules->theory->next_loser(starts->work, rules, range, starts->numbers)
                  ? SEEK_FOUND
                  : SEEK_PAST_END;
    return end == SEEK_FOUND && !starts_is_within(starts, range) ? SEEK_PAST_END : end;
}

bool starts_seek_loser(struct starts *starts)
{
    const struct number_mark mark = number_mark(starts->work);
    for (bool more = starts_is_within(starts, &starts->range); more;
         more = starts_walk_on(starts)) {
        /* A start that the filter leaves out is not solved, unless a jump comes upon it. */
        const enum seek_end end = suits_theory(starts) ? jump_to_loser(starts) : SEEK_DECLINED;
        if (end == SEEK_PAST_END)
            return false;
        if (end == SEEK_FOUND && (!starts->filter || starts_is_valid(starts)))
            return true;
        starts_spend_try(starts);
        starts_release(starts, mark);
        if (end == SEEK_DECLINED && starts_is_valid(starts) && starts_loses(starts))
            return true;
    }
    return false;
}
