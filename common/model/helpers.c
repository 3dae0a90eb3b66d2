/* Pieces that several games share. */
#include "model/helpers.h"

#include "number/numeral.h"

struct number parameter_read(struct work *work, const struct rules *rules, struct span parameter)
{
    const struct game *game = rules->game;
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "'%s' needs a number after a colon, as in %s:3", game->name,
                  game->name);
    const struct number n = numeral_read(work, parameter);
    if (number_is(n, 0))
        work_fail(work, ERROR_INVALID, "the number after '%s:' must be at least 1", game->name);
    return n;
}

void parameter_refuse(struct work *work, struct rules *rules, struct span parameter)
{
    if (parameter.start)
        work_fail(work, ERROR_SYNTAX, "'%s' takes nothing after a colon", rules->game->name);
}

struct pair piles_in_order(struct work *work, const struct part *part)
{
    const bool swapped = number_less(work, part->heaps[1], part->heaps[0]);
    return (struct pair){part->heaps[swapped], part->heaps[!swapped]};
}

struct number triangle_number(struct work *work, struct number n)
{
    return number_divide(work, number_multiply(work, n, number_next(work, n)), number_of(2));
}

const char *unless_game_ends(const struct rules *rules)
{
    return rules->play == PLAY_MISERE ? ", or has no move and wins" : "";
}

bool next_as_nim(struct work *work UNUSED, const struct rules *rules,
                 const struct start_range *range UNUSED, struct number *start)
{
    const uint64_t loser = rules->play == PLAY_MISERE;
    if (start->word > loser)
        return false;
    *start = number_of(loser);
    return true;
}

struct number count_as_nim(struct work *work UNUSED, const struct rules *rules, struct number bound)
{
    return number_of(bound.word > (rules->play == PLAY_MISERE));
}
