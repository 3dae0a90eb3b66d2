/* Staircase nim: move tokens down one step. It is nim on the steps 1, 3, 5, ... */
#include "math/nim_sum.h"
#include "model/helpers.h"
#include "number/reply.h"

enum {
    SHOWN_STEPS = 8,
};

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    for (size_t step = 0; step < part->count; step++)
        offer_takes_up_to(sink, step, part->heaps[step]);
}

static const char *refuse(struct work *work UNUSED, const struct part *part UNUSED,
                          const struct move *move)
{
    return move->count == 1 ? NULL : "a move takes tokens from one step only";
}

static void settle(struct work *work, struct part *after, const struct move *move)
{
    const size_t step = move->takes->heap;
    if (step > 0)
        after->heaps[step - 1] = number_add(work, after->heaps[step - 1], move->takes->amount);
}

static struct nim_sum odd_steps(struct work *work, const struct part *part, enum play play)
{
    return nim_sum_of(work, part->heaps, part->count, 2, play == PLAY_MISERE);
}

/* An odd step shrinks by a move of its own, and grows by a move from the step above. */
static void offer_at_step(struct work *work, const struct part *part, const struct nim_sum *sum,
                          size_t step, struct move_sink *sink)
{
    const struct number here = part->heaps[step];
    const struct number above = step + 1 < part->count ? part->heaps[step + 1] : number_of(0);
    if (nim_sum_dwarfs(sum, here) && nim_sum_dwarfs(sum, above))
        return;
    const struct number target = nim_sum_target(work, sum, here);
    if (number_less(work, target, here)) {
        offer_take(sink, step, number_subtract(work, here, target));
        return;
    }
    const struct number growth = number_subtract(work, target, here);
    if (!number_less(work, above, growth))
        offer_take(sink, step + 1, growth);
}

static void offer_cancelling(struct work *work, const struct part *part, const struct nim_sum *sum,
                             struct move_sink *sink)
{
    const struct number_mark mark = number_mark(work);
    for (size_t step = 0; step < part->count; step += 2) {
        work_charge(work, 20);
        offer_at_step(work, part, sum, step, sink);
        number_release(work, mark, NULL, 0);
    }
}

static struct number value(struct work *work, const struct part *part)
{
    return odd_steps(work, part, PLAY_NORMAL).total;
}

static void moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    const struct nim_sum change = {.total = number_xor(work, value(work, part), target)};
    offer_cancelling(work, part, &change, sink);
}

static const char *value_reason(struct work *work, const struct part *part)
{
    const char *steps = number_brief(work, part->heaps[0]);
    for (size_t step = 2; step < part->count && step < 2 * SHOWN_STEPS; step += 2)
        steps = work_format(work, "%s xor %s", steps, number_brief(work, part->heaps[step]));
    return work_format(work, "the steps 1, 3, 5, ... give %s%s", steps,
                       part->count > 2 * SHOWN_STEPS ? " xor ..." : "");
}

static void explain_normal(struct work *work, const struct part *part UNUSED)
{
    reply_step(work, "the game is nim on the odd steps, except that a move from an even step adds "
                     "to the odd step below it");
    reply_step(work, "the winner may use such a move, but it cannot save the loser, since those "
                     "tokens can be moved straight on");
}

static bool loses_misere(struct work *work, const struct part *part)
{
    const struct nim_sum sum = odd_steps(work, part, PLAY_MISERE);
    return number_is(nim_sum_value(&sum), 0);
}

static void winning_misere(struct work *work, const struct part *part, struct move_sink *sink)
{
    const struct nim_sum sum = odd_steps(work, part, PLAY_MISERE);
    offer_cancelling(work, part, &sum, sink);
}

static void explain_misere(struct work *work, const struct part *part)
{
    const struct nim_sum sum = odd_steps(work, part, PLAY_MISERE);
    explain_normal(work, part);
    reply_step(work, "%s, which is %s", value_reason(work, part), number_brief(work, sum.total));
    reply_step(work,
               "%s odd step holds more than 1, so in misere play the player to move loses "
               "exactly when that xor is %d",
               sum.large ? "some" : "no", sum.large == 0);
}

static const struct theory normal = {
    .explain = explain_normal,
    .next_loser = next_as_nim,
    .count_losers = count_as_nim,
};

static const struct theory misere = {loses_misere, winning_misere, explain_misere, next_as_nim,
                                     count_as_nim};

const struct game staircase_game = {
    .name = "staircase",
    .usage = "staircase STEP...",
    .summary = "move tokens from one step to the step below, or off the board from the first",
    .move_help = "heap=3 take=2 moves 2 tokens from the third step to the second",
    .shape = SHAPE_ROW,
    .moves = moves,
    .refuse = refuse,
    .settle = settle,
    .value = value,
    .moves_to = moves_to,
    .value_reason = value_reason,
    .theory = {&normal, &misere},
};
