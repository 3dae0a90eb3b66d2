/*
 * Maximum nim: take 1 to f(n) tokens from n, where f(0) = 0 and f rises by 0 or 1 at each step.
 *
 * By Levine's theorem, the value of n is f(n) where f has just risen, and otherwise that of
 * n - f(n) - 1. So the heaps of one value v form a chain. It starts at the least n with f(n) = v,
 * and each link is the first heap from which the one before is out of reach.
 */
#include "law/theorems.h"

/* The least number of one of the automaton's variables, when another is given. */
static bool look_up(struct law_reader *reader, const struct theorem *theorem, size_t given,
                    struct number n, size_t wanted, struct number *found)
{
    struct equation equation = {&theorem->reach, theorem->numeration, UINT64_MAX, {0}};
    digits_write(reader->work, theorem->numeration, n, reader->fields);
    equation_give(&equation, given, reader->fields);
    if (!equation_least(reader_finder(reader), &equation, wanted, NULL, false, &reader->value))
        return false;
    *found = digits_read(reader->work, theorem->numeration, &reader->value);
    return true;
}

static struct number least_left(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap)
{
    look_up(reader, theorem, REACH_HEAP, heap, REACH_LEAST, &heap);
    return heap;
}

struct number maximum_nim_value(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap)
{
    struct work *work = reader->work;
    const struct number_mark mark = number_mark(work);
    for (;;) {
        const struct number least = least_left(reader, theorem, heap);
        if (number_equal(work, least, heap) ||
            number_equal(work, least, least_left(reader, theorem, number_previous(work, heap))))
            return number_subtract(work, heap, least);
        heap = number_previous(work, least);
        number_release(work, mark, &heap, 1);
    }
}

bool maximum_nim_follow(struct law_reader *reader, const struct theorem *theorem,
                        struct number *heap, struct number least)
{
    struct work *work = reader->work;
    const struct number_mark mark = number_mark(work);
    while (number_less(work, *heap, least)) {
        if (!look_up(reader, theorem, REACH_LEAST, number_next(work, *heap), REACH_HEAP, heap))
            return false;
        number_release(work, mark, heap, 1);
    }
    return true;
}

bool maximum_nim_move(struct law_reader *reader, const struct theorem *theorem, struct number heap,
                      struct number value, struct number *left)
{
    const struct number least = least_left(reader, theorem, heap);
    return !number_less(reader->work, number_subtract(reader->work, heap, least), value) &&
           look_up(reader, theorem, REACH_TAKE, value, REACH_HEAP, left) &&
           maximum_nim_follow(reader, theorem, left, least) &&
           number_less(reader->work, *left, heap);
}
