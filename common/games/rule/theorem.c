/*
 * Answers from a rule's theorem. Either the rule is maximum nim, or it has a *twin*: a built-in
 * subtraction or octal game that is proved to have the same moves, on the tokens above a *floor*.
 */
#include "games/rule/answers.h"

static struct number above_floor(const struct rule_answers *answers, struct number heap)
{
    const struct number floor = number_of(answers->theorem->floor);
    return number_subtract(answers->work, heap, number_min(answers->work, heap, floor));
}

struct part rule_twin_part(const struct rule_answers *answers, struct number *heap)
{
    *heap = above_floor(answers, *heap);
    return (struct part){answers->twin, heap, 1, 1};
}

struct number rule_theorem_value(struct rule_answers *answers, struct number heap)
{
    if (!answers->twin)
        return maximum_nim_value(&answers->reader, answers->theorem, heap);
    const struct part part = rule_twin_part(answers, &heap);
    struct number value = number_of(0);
    const bool has_value UNUSED = answers->twin->theory->value(answers->work, &part, &value);
    assert(has_value);
    return value;
}

bool rule_twin_leaves(const struct rule_answers *answers, struct number heap, struct number left)
{
    struct work *work = answers->work;
    if (!number_less(work, left, heap) || left.word < answers->theorem->floor)
        return false;
    const struct take take = {0, number_subtract(work, heap, left)};
    const struct part part = rule_twin_part(answers, &heap);
    return !answers->twin->game->refuse(work, &part,
                                        &(struct move){.takes = &take, .take_count = 1});
}

/* The losers of maximum nim form one chain, so a walk through a range goes on from the latest. */
static bool seek_in_chain(struct rule_answers *answers, struct number *start)
{
    const struct number value =
        rule_theorem_target(rule_outcome_question(answers->rules), number_of(0));
    struct number loser = answers->latest_loser;
    if (!number_less(answers->work, loser, *start))
        loser = number_of(0);
    if (!maximum_nim_follow(&answers->reader, answers->theorem, value, *start, &loser))
        return false;
    number_pin(loser);
    answers->latest_loser = *start = loser;
    return true;
}

bool rule_theorem_seek(struct rule_answers *answers, struct start_range range, struct number *start)
{
    struct work *work = answers->work;
    if (!answers->twin)
        return seek_in_chain(answers, start);
    const struct number floor = number_of(answers->theorem->floor);
    /* Below the floor there is no move. */
    if (number_less(work, *start, floor) && answers->rules->play == PLAY_NORMAL)
        return true;
    range.from = above_floor(answers, range.from);
    range.upto = range.bounded ? above_floor(answers, range.upto) : range.upto;
    *start = above_floor(answers, *start);
    const bool is_found = answers->twin->theory->next_loser(work, answers->twin, &range, start);
    *start = number_add(work, *start, floor);
    return is_found;
}

const char *rule_theorem_reason(const struct rule_answers *answers, struct number heap)
{
    struct work *work = answers->work;
    const struct theorem *theorem = answers->theorem;
    if (!answers->twin)
        return "the rule is proved to take 1 to f(n) from n, where f rises by 0 or 1 at each step; "
               "by Levine's theorem the value of n is f(n) where f has just risen, and otherwise "
               "that of n - f(n) - 1";
    const struct part part = rule_twin_part(answers, &heap);
    const char *reason = answers->twin->theory->value_reason(work, &part);
    const char *tokens = theorem->floor == 0
                             ? ""
                             : work_format(work, " on the tokens above %s",
                                           number_brief(work, number_of(theorem->floor)));
    return work_format(work, "the rule is proved to have just the moves of %.200s%s%s%s",
                       theorem->game, tokens, reason ? ", where " : "", reason ? reason : "");
}
