/* The sizes of a heap's fields, and the take of a move. */
#include "model/sizes.h"

struct number heap_size(struct work *work, const struct rules *rules, const struct number *heap,
                        size_t field)
{
    const struct shape *shape = rules->shape;
    if (!shape_interns(shape, field))
        return heap[field];
    size_t count = 0;
    const int64_t *items = shape->items(rules, heap[field], &count);
    if (shape->kinds[field] == FIELD_STRING)
        return number_of(count);
    struct number sum = number_of(0);
    work_charge(work, count);
    for (size_t i = 0; i < count; i++)
        sum = number_add(work, sum, number_of((uint64_t)items[i]));
    return sum;
}

static struct number piece_size(struct work *work, const struct part *heap, const struct move *move,
                                size_t piece, size_t field)
{
    return heap_size(work, heap->rules, move->pieces + piece * heap->width, field);
}

static bool lowers(struct work *work, const struct part *heap, const struct move *move,
                   size_t field)
{
    const struct number before = heap_size(work, heap->rules, heap->heaps, field);
    for (size_t i = 0; i < move->piece_count; i++)
        if (!number_less(work, piece_size(work, heap, move, i, field), before))
            return false;
    return !number_is(before, 0);
}

size_t move_lowered_field(struct work *work, const struct part *heap, const struct move *move)
{
    for (size_t field = 0; heap->width > 1 && field < heap->width; field++)
        if (lowers(work, heap, move, field))
            return field;
    return 0;
}

bool move_drop(struct work *work, const struct part *heap, const struct move *move, size_t field,
               struct number *drop)
{
    const struct number before = heap_size(work, heap->rules, heap->heaps, field);
    struct number after = number_of(0);
    for (size_t i = 0; i < move->piece_count; i++)
        after = number_add(work, after, piece_size(work, heap, move, i, field));
    const bool grows = number_less(work, before, after);
    *drop = grows ? number_subtract(work, after, before) : number_subtract(work, before, after);
    return !grows;
}

bool part_taken(struct work *work, const struct part *component, const struct move *move,
                struct number *taken)
{
    if (move->take_count == 0)
        return move_drop(work, component, move, move_lowered_field(work, component, move), taken);
    *taken = move->takes[0].amount;
    for (size_t i = 1; i < move->take_count; i++)
        *taken = number_add(work, *taken, move->takes[i].amount);
    return true;
}
