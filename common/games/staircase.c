/* Staircase nim: move tokens down one step. It is nim on the steps 1, 3, 5, ... */
#include "math/nim_sum.h"
#include "model/theory.h"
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
    return move->take_count == 1 ? NULL : "a move takes tokens from one step only";
}

static void settle(struct work *work, struct part *after, const struct move *move)
{
    const size_t step = move->takes->heap;
    if (step > 0)
        after->heaps[step - 1] = number_add(work, after->heaps[step - 1], move->takes->amount);
}

/* Each step has its place, so none may be left out. */
static const char *mismatch(struct work *work, const struct part *part, const struct part *shown)
{
    return shown->count == part->count ? shape_heaps_mismatch(work, part, shown) : NO_SUCH_HEAPS;
}

static bool guess_step(struct guess *guess)
{
    return guess->shown.count == guess->component.count
               ? guess_takes(guess, guess->shown.heaps, guess->shown.count)
               : guess_reject(guess, NO_SUCH_COUNT);
}

static const struct shape steps_shape = {
    .noun = "step",
    .width = 1,
    .start = 1,
    .names = "h",
    .kinds = {FIELD_LIST},
    .mismatch = mismatch,
    .guess = guess_step,
    .settle = settle,
};

static struct nim_sum odd_steps(struct work *work, const struct part *part)
{
    return nim_sum_of(work, part->heaps, part->count, 2, part->rules->play == PLAY_MISERE);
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

static bool value(struct work *work, const struct part *part, struct number *value)
{
    *value = odd_steps(work, part).total;
    return true;
}

/* In misere play the target is 0, and the misere sum says what each step must become. */
static bool moves_to(struct work *work, const struct part *part, struct number target,
                     struct move_sink *sink)
{
    struct nim_sum change = odd_steps(work, part);
    change.total = number_xor(work, change.total, target);
    const struct number_mark mark = number_mark(work);
    for (size_t step = 0; step < part->count; step += 2) {
        work_charge(work, 20);
        offer_at_step(work, part, &change, step, sink);
        number_release(work, mark, NULL, 0);
    }
    return true;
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
    const struct nim_sum sum = odd_steps(work, part);
    return number_is(nim_sum_value(&sum), 0);
}

static void explain_misere(struct work *work, const struct part *part)
{
    const struct nim_sum sum = odd_steps(work, part);
    explain_normal(work, part);
    reply_step(work, "%s, which is %s", value_reason(work, part), number_brief(work, sum.total));
    reply_step(work,
               "%s odd step holds more than 1, so in misere play the player to move loses "
               "exactly when that xor is %d",
               sum.large ? "some" : "no", sum.large == 0);
}

static const struct theory normal = {
    .value = value,
    .value_reason = value_reason,
    .moves_to = moves_to,
    .explain = explain_normal,
    .next_loser = theory_next_as_nim,
    .total_below[MEASURE_LOSERS] = theory_count_as_nim,
};

static const struct theory misere = {
    .loses = loses_misere,
    .moves_to = moves_to,
    .explain = explain_misere,
    .next_loser = theory_next_as_nim,
    .total_below[MEASURE_LOSERS] = theory_count_as_nim,
};

const struct game staircase_game = {
    .name = "staircase",
    .usage = "staircase STEP...",
    .summary = "move tokens from one step to the step below, or off the board from the first",
    .move_help = "heap=3 take=2 moves 2 tokens from the third step to the second",
    .shape = &steps_shape,
    .moves = moves,
    .refuse = refuse,
    .theory = {&normal, &misere},
};
