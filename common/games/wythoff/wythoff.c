/* Wythoff's game: take from one pile, or from both amounts that differ by less than A. */
#include "games/wythoff/wythoff.h"

#include <sys/param.h>

#include "model/helpers.h"
#include "tables/pile_values.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules->parameter = parameter.start ? parameter_read(work, rules, parameter) : number_of(1);
    rules->detail = work_allocate_zeroed(work, 1, sizeof(struct pile_values));
    if (!number_is(rules->parameter, 1))
        rules->theory[PLAY_MISERE] = NULL;
}

/* No run gets this far, so a larger number may stand as this one. */
static int64_t capped(struct number n)
{
    const int64_t cap = INT64_MAX / 8;
    return n.word < (uint64_t)cap ? (int64_t)n.word : cap;
}

static void offer_takes_from_both(const struct part *part, struct move_sink *sink)
{
    const int64_t piles[] = {capped(part->heaps[0]), capped(part->heaps[1])};
    const int64_t slack = capped(part->rules->parameter) - 1;
    const int64_t shorter = MIN(piles[0], piles[1]);
    const int64_t most = shorter == 0 ? 0 : MIN(piles[0] + piles[1], 2 * shorter + slack);
    for (int64_t total = 2; total <= most; total++) {
        const int64_t widest = MIN(total - 1, (total + slack) / 2);
        const int64_t last = total - MIN(widest, piles[1]);
        for (int64_t first = MIN(widest, piles[0]); first >= last; first--) {
            const struct take takes[] = {{0, number_of((uint64_t)first)},
                                         {1, number_of((uint64_t)(total - first))}};
            if (!offer_move(sink, &(struct move){.takes = takes, .count = 2}))
                return;
        }
    }
}

static void moves(struct work *work UNUSED, const struct part *part, struct move_sink *sink)
{
    offer_takes_up_to(sink, 0, part->heaps[0]);
    offer_takes_up_to(sink, 1, part->heaps[1]);
    offer_takes_from_both(part, sink);
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    const struct number gap = part->rules->parameter;
    if (move->splits)
        return "a pile of this game is never split";
    if (move->count == 1)
        return NULL;
    const struct number a = move->takes[0].amount;
    const struct number b = move->takes[1].amount;
    if (number_less(work, number_max(work, a, b), number_add(work, number_min(work, a, b), gap)))
        return NULL;
    if (number_is(gap, 1))
        return "the takes from the two piles must be equal";
    return work_format(work, "the takes from the two piles must differ by less than %s",
                       number_brief(work, gap));
}

static struct number value(struct work *work, const struct part *part)
{
    const struct pair piles = piles_in_order(work, part);
    return number_of(wythoff_value(work, part->rules->detail, part->rules->parameter.word,
                                   piles.lower.word, piles.upper.word));
}

const struct game wythoff_game = {
    .name = "wythoff",
    .usage = "wythoff[:A] PILE PILE",
    .summary = "take any amount from one pile, or the same amount from both (in wythoff:A, amounts "
               "that differ by less than A)",
    .move_help =
        "heap=2 take=3 takes 3 from the second pile, and heap=1,2 take=3,3 takes 3 from both",
    .shape = SHAPE_PAIR,
    .configure = configure,
    .moves = moves,
    .refuse = refuse,
    .value = value,
    .theory = {&wythoff_theory, &wythoff_theory},
};
