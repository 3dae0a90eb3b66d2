/* The rules that all games share, and the making of a move. */
#include "model/position.h"

#include <assert.h>

bool part_equals(struct work *work, const struct part *a, const struct part *b)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count * a->width; i++)
        is_same = number_equal(work, a->heaps[i], b->heaps[i]);
    return is_same;
}

void position_link(struct position *position)
{
    struct number *numbers = position->numbers;
    for (size_t i = 0; i < position->count; i++) {
        position->parts[i].heaps = numbers;
        numbers += position->parts[i].count * position->parts[i].width;
    }
    assert(numbers == position->numbers + position->number_count);
}

/* A take comes out of its heap's first number. */
static struct number *taken_from(const struct part *part, const struct move *move, size_t take)
{
    const size_t heap = move->first + move->takes[take].heap;
    assert(heap < part->count);
    return &part->heaps[heap * part->width];
}

static const char *refuse_takes(struct work *work, const struct part *part, const struct move *move)
{
    const struct shape *shape = part->rules->shape;
    for (size_t i = 0; i < move->take_count; i++) {
        const struct take *take = &move->takes[i];
        const struct number heap = *taken_from(part, move, i);
        if (i > 0 && take->heap == take[-1].heap)
            return work_format(work, "heap %zu is named twice", take->heap + 1);
        if (number_less(work, heap, take->amount))
            return work_format(work, "a take of %s is more than the %s in %s",
                               number_brief(work, take->amount), number_brief(work, heap),
                               part->count > 1 ? work_format(work, "heap %zu", take->heap + 1)
                                               : "the heap");
    }
    if (move->piece_count == 0)
        return number_is(move->takes->amount, 0) ? "the move changes nothing" : NULL;
    if (!shape->splits)
        return work_format(work, "a %s of this game is never split", shape->noun);
    return number_is(move->pieces[0], 0) ? "neither piece of a split may be empty" : NULL;
}

/* Among independent heaps, the one that is taken from becomes the move's component. */
static const char *confine_to_heap(struct work *work, const struct part *part, struct move *move)
{
    if (move->take_count > 1)
        return "a move is made in one heap only";
    struct take *take = work_allocate(work, 1, sizeof *take);
    *take = (struct take){0, move->takes->amount};
    move->first += move->takes->heap;
    move->takes = take;
    if (move->piece_count == 0)
        return NULL;
    const struct number left = number_subtract(work, *taken_from(part, move, 0), take->amount);
    if (number_equal(work, number_sum(work, move->pieces, move->piece_count), left))
        return NULL;
    return work_format(work, "the two pieces must add up to the %s that the take leaves",
                       number_brief(work, left));
}

const char *part_refuse(struct work *work, const struct part *part, struct move *move)
{
    const bool independent = part->rules->shape->independent;
    assert(move->take_count > 0 && !part->rules->shape->leaves);
    const char *reason = refuse_takes(work, part, move);
    if (!reason && independent)
        reason = confine_to_heap(work, part, move);
    const struct part component = independent ? part_slice(part, move->first, 1) : *part;
    return reason ? reason : part->rules->game->refuse(work, &component, move);
}

static struct number *copy_heaps(struct number *to, struct part heaps)
{
    return mempcpy(to, heaps.heaps, heaps.count * heaps.width * sizeof *to);
}

/* `after` starts as a copy of the part that points to the room for its heaps. */
static void make_move(struct work *work, const struct part *part, const struct move *move,
                      struct part *after)
{
    const struct shape *shape = part->rules->shape;
    if (move_replaces(move)) {
        const size_t next = shape->independent ? move->first + 1 : part->count;
        struct number *pieces = copy_heaps(after->heaps, part_slice(part, 0, move->first));
        const size_t numbers = move->piece_count * part->width;
        for (size_t i = 0; i < numbers; i++)
            pieces[i] = move->pieces[i];
        copy_heaps(pieces + numbers, part_slice(part, next, part->count - next));
        after->count = move->first + move->piece_count + part->count - next;
        return;
    }
    copy_heaps(after->heaps, *part);
    for (size_t i = 0; i < move->take_count; i++) {
        struct number *heap = taken_from(after, move, i);
        *heap = number_subtract(work, *heap, move->takes[i].amount);
    }
    if (shape->settle)
        shape->settle(work, after, move);
}

static void make_room(struct work *work, struct position *room, size_t parts, size_t numbers)
{
    work_charge(work, 4 * parts + numbers);
    if (parts > room->part_capacity)
        room->parts =
            work_grow(work, room->parts, &room->part_capacity, parts, sizeof *room->parts);
    if (numbers > room->number_capacity)
        room->numbers =
            work_grow(work, room->numbers, &room->number_capacity, numbers, sizeof *room->numbers);
    room->count = parts;
    room->number_count = 0;
}

struct position *position_after(struct work *work, const struct position *position,
                                const struct move *move, struct position *room)
{
    assert(room != position && move->part < position->count);
    const size_t width = position->parts[move->part].rules->shape->width;
    make_room(work, room, position->count,
              position->number_count + (1 + move->piece_count) * width);
    room->play = position->play;
    for (size_t i = 0; i < position->count; i++) {
        const struct part *part = &position->parts[i];
        struct part *after = &room->parts[i];
        *after = *part;
        after->heaps = room->numbers + room->number_count;
        if (i == move->part)
            make_move(work, part, move, after);
        else
            copy_heaps(after->heaps, *part);
        room->number_count += after->count * after->width;
    }
    return room;
}

struct position *part_after(struct work *work, const struct part *part, const struct move *move,
                            struct position *room)
{
    struct part alone = *part;
    struct move within = *move;
    within.part = 0;
    const struct position position = position_of(&alone);
    return position_after(work, &position, &within, room);
}
