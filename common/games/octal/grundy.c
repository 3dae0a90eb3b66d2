/* Grundy's game: split a heap into two unequal heaps. */
#include "games/octal/splitting.h"
#include "model/helpers.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    parameter_refuse(work, rules, parameter);
    struct split_rule *rule = splitting_rule_new(work, 0);
    rule->unequal = true;
    rule->digits[0] = LEAVES_TWO_HEAPS;
    splitting_configure(work, rules, rule);
}

static const char *refuse(struct work *work, const struct part *part UNUSED,
                          const struct move *move)
{
    if (!move->splits || !number_is(move->takes[0].amount, 0))
        return "a move splits a heap in two and takes nothing";
    if (number_equal(work, move->pieces[0], move->pieces[1]))
        return "the two pieces must be unequal";
    return NULL;
}

const struct game grundy_game = {
    .name = "grundy",
    .usage = "grundy HEAP...",
    .summary = "split one heap into two unequal heaps",
    .move_help =
        "name the two pieces, as in take=0 split=2,5; among several heaps, heap=2 says which",
    .shape = SHAPE_HEAPS,
    .configure = configure,
    .moves = splitting_moves,
    .refuse = refuse,
    .value = sequenced_value,
    .moves_to = splitting_moves_to,
    .value_reason = sequenced_value_reason,
    .period = sequenced_period,
    .theory = {[PLAY_NORMAL] = &splitting_theory},
};
