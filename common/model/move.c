/* The common kinds of move, and their runs. */
#include "model/move.h"

#include <stdlib.h>

static int compare_heaps(const void *a, const void *b)
{
    return word_compare(((const struct take *)a)->heap, ((const struct take *)b)->heap);
}

void move_sort_takes(struct take *takes, size_t count)
{
    qsort(takes, count, sizeof *takes, compare_heaps);
}

bool offer_is_wanted(struct move_sink *sink, size_t heap, struct number amount)
{
    const struct take take = {heap, amount};
    return move_is_wanted(sink, &(struct move){.takes = &take, .take_count = 1});
}

bool offer_take(struct move_sink *sink, size_t heap, struct number amount)
{
    const struct take take = {heap, amount};
    return offer_move(sink, &(struct move){.takes = &take, .take_count = 1});
}

void offer_takes_up_to(struct move_sink *sink, size_t heap, struct number most)
{
    /* No request lasts for 2^64 moves, so a word can count them. */
    for (uint64_t amount = 1; amount <= most.word; amount++)
        if (!offer_take(sink, heap, number_of(amount)))
            return;
}

bool offer_split(struct move_sink *sink, size_t heap, struct number amount, struct number smaller,
                 struct number larger)
{
    const struct take take = {heap, amount};
    const struct number pieces[] = {smaller, larger};
    const struct move move = {.takes = &take, .take_count = 1, .pieces = pieces, .piece_count = 2};
    return offer_move(sink, &move);
}

void offer_splits(struct move_sink *sink, size_t heap, struct number amount, struct number rest,
                  struct number first, struct number step)
{
    struct work *work = sink->work;
    const struct number_mark mark = number_mark(work);
    struct number smaller = first;
    while (number_less(work, smaller, rest)) {
        const struct number larger = number_subtract(work, rest, smaller);
        if (number_less(work, larger, smaller) || !offer_split(sink, heap, amount, smaller, larger))
            break;
        smaller = number_add(work, smaller, step);
        number_release(work, mark, &smaller, 1);
    }
    number_release(work, mark, NULL, 0);
}
