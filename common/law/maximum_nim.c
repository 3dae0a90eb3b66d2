/*
 * Maximum nim: take 1 to f(n) tokens from n, where f(0) = 0 and f rises by 0 or 1 at each step.
 *
 * By Levine's theorem, the value of n is f(n) where f has just risen, and otherwise that of
 * n - f(n) - 1. So the heaps of one value v form a chain. It starts at the least n with f(n) = v,
 * and each link is the first heap from which the one before is out of reach.
 *
 * In misere play, the least heap with a move loses, and so does each first heap from which the last
 * loser is out of reach. Those are the chain of the value 1.
 */
#include "law/theorems.h"

/* What one step of the recursion takes from the search's budget, where its heap is past a word. */
enum {
    BUDGET_PER_BIG = 7,
    BITS_PER_BUDGET = 1200,
};

/* (factor * n + offset) / divisor, but at least 0. */
static struct number affine(struct work *work, struct number n, int64_t factor, int64_t offset,
                            int64_t divisor)
{
    const struct number size = number_of((uint64_t)(offset < 0 ? -offset : offset));
    n = number_multiply(work, n, number_of((uint64_t)factor));
    n = offset < 0 ? number_subtract(work, n, number_min(work, n, size))
                   : number_add(work, n, size);
    return number_divide(work, n, number_of((uint64_t)divisor));
}

static struct number look_up_line(struct work *work, const struct theorem *theorem, size_t given,
                                  struct number n)
{
    const int64_t rise = theorem->rise;
    const int64_t offset = theorem->offset;
    const int64_t run = theorem->run;
    if (given == REACH_HEAP)
        return number_subtract(work, n, affine(work, n, rise, offset, run));
    if (given == REACH_LEAST)
        return number_max(work, n, affine(work, n, run, offset - rise, run - rise));
    return number_is(n, 0) ? n : affine(work, n, run, rise - 1 - offset, rise);
}

/*
 * Given a heap, the least that it leaves. Given that, or the most that is taken, the least such
 * heap: false if there is none.
 */
static bool look_up(struct law_reader *reader, const struct theorem *theorem, size_t given,
                    struct number n, struct number *found)
{
    struct work *work = reader->work;
    const uint64_t start = work_steps(work);
    if (theorem->run != 0) {
        search_budget_spend(work,
                            n.big ? BUDGET_PER_BIG + number_bits(work, n) / BITS_PER_BUDGET : 1);
        *found = look_up_line(work, theorem, given, n);
        return true;
    }
    struct equation equation = {&theorem->reach, theorem->numeration, UINT64_MAX, {0}};
    digits_write(work, theorem->numeration, n, reader->fields);
    equation_give(&equation, given, reader->fields);
    if (!equation_least(reader_finder(reader), &equation,
                        given == REACH_HEAP ? REACH_LEAST : REACH_HEAP, NULL, false,
                        &reader->value))
        return false;
    *found = digits_read(work, theorem->numeration, &reader->value);
    reader_count_work(reader, start);
    return true;
}

static struct number most_taken(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap)
{
    struct number least = heap;
    look_up(reader, theorem, REACH_HEAP, heap, &least);
    return number_subtract(reader->work, heap, least);
}

/* All the steps down that have one length are made at once. */
struct number maximum_nim_value(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap)
{
    struct work *work = reader->work;
    const struct number_mark mark = number_mark(work);
    for (;;) {
        const struct number most = most_taken(reader, theorem, heap);
        const struct number step = number_next(work, most);
        struct number rise = heap;
        look_up(reader, theorem, REACH_TAKE, most, &rise);
        const struct number past = number_modulo(work, number_subtract(work, heap, rise), step);
        if (number_is(past, 0))
            return most;
        heap = number_subtract(work, number_add(work, rise, past), step);
        number_release(work, mark, &heap, 1);
    }
}

/* Makes all the steps up that end before f rises again, and below `least`. */
static struct number skip_level(struct law_reader *reader, const struct theorem *theorem,
                                struct number heap, struct number least)
{
    struct work *work = reader->work;
    const struct number step = number_next(work, most_taken(reader, theorem, heap));
    struct number end = least;
    look_up(reader, theorem, REACH_TAKE, step, &end);
    const struct number last = number_previous(work, number_min(work, end, least));
    return number_subtract(work, last,
                           number_modulo(work, number_subtract(work, last, heap), step));
}

bool maximum_nim_follow(struct law_reader *reader, const struct theorem *theorem,
                        struct number value, struct number least, struct number *heap)
{
    struct work *work = reader->work;
    const struct number_mark mark = number_mark(work);
    if (number_is(*heap, 0) && !look_up(reader, theorem, REACH_TAKE, value, heap))
        return false;
    while (number_less(work, *heap, least)) {
        if (number_is_word(*heap)) /* f rises too often among larger heaps */
            *heap = skip_level(reader, theorem, *heap, least);
        if (!look_up(reader, theorem, REACH_LEAST, number_next(work, *heap), heap))
            return false;
        number_release(work, mark, heap, 1);
    }
    return true;
}

bool maximum_nim_move(struct law_reader *reader, const struct theorem *theorem, struct number heap,
                      struct number value, struct number *left)
{
    struct work *work = reader->work;
    const struct number most = most_taken(reader, theorem, heap);
    *left = number_of(0);
    return !number_less(work, most, value) &&
           maximum_nim_follow(reader, theorem, value, number_subtract(work, heap, most), left) &&
           number_less(work, *left, heap);
}
