/* Moore's nim: take any amounts from 1 to K heaps. */
#include "games/moore/moore.h"

#include "model/helpers.h"

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules->parameter = parameter_read(work, rules, parameter);
    rules->detail = work_allocate_zeroed(work, 1, sizeof(struct moore_space));
}

/* Sets a take of 1 from the first heap, from this one on, that has a token. */
static bool begin_take(struct work *work, const struct part *part, size_t heap, struct take *take)
{
    const size_t first = heap;
    while (heap < part->count && number_is(part->heaps[heap], 0))
        heap++;
    work_charge(work, heap - first);
    *take = (struct take){heap, number_of(1)};
    return heap < part->count;
}

static bool advance_take(struct work *work, const struct part *part, struct take *take)
{
    if (take->amount.word == part->heaps[take->heap].word)
        return begin_take(work, part, take->heap + 1, take);
    take->amount.word++;
    return true;
}

/* In the dictionary order of their lists of takes. */
static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const size_t reach = moore_reach(part);
    struct take *takes = work_allocate(work, reach, sizeof *takes);
    size_t count = begin_take(work, part, 0, takes);
    while (count > 0 && offer_move(sink, &(struct move){.takes = takes, .count = count})) {
        if (count < reach && begin_take(work, part, takes[count - 1].heap + 1, &takes[count]))
            count++;
        else
            while (count > 0 && !advance_take(work, part, &takes[count - 1]))
                count--;
    }
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    if (move->count <= moore_reach(part))
        return NULL;
    return work_format(work, "that takes from %zu heaps, and the most is %zu", move->count,
                       moore_reach(part));
}

const struct game moore_game = {
    .name = "moore",
    .usage = "moore:K HEAP...",
    .summary = "take any amounts from 1 to K heaps",
    .move_help = "heap=1,3 take=2,5 takes 2 from the first heap and 5 from the third",
    .shape = SHAPE_GROUP,
    .own_order = true,
    .configure = configure,
    .moves = moves,
    .refuse = refuse,
    .value = moore_part_value,
    .knows_value = moore_knows_value,
    .moves_to = moore_moves_to,
    .knows_moves_to = moore_knows_moves_to,
    .theory = {&moore_theory, &moore_theory},
};
