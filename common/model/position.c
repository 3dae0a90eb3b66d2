/* Finds heaps in a position, and makes moves. */
#include "model/position.h"

struct turn position_place(const struct position *position, size_t heap)
{
    const struct number *wanted = position->heaps + heap;
    size_t low = 0;
    size_t high = position->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (position->terms[middle].part.heaps <= wanted)
            low = middle;
        else
            high = middle;
    }
    return (struct turn){.term = low, .first = (size_t)(wanted - position->terms[low].part.heaps)};
}

void position_link(struct position *position)
{
    struct number *heaps = position->heaps;
    for (size_t i = 0; i < position->count; i++) {
        position->terms[i].part.heaps = heaps;
        heaps += position->terms[i].part.count;
    }
}

static void split_heap(struct part *part, size_t heap, const struct number pieces[2])
{
    struct number *place = part->heaps + heap;
    memmove(place + 1, place, (part->count++ - heap) * sizeof *place);
    place[0] = pieces[0];
    place[1] = pieces[1];
}

void part_after(struct work *work, const struct part *part, size_t first, const struct move *move,
                struct part *after)
{
    const struct game *game = part->rules->game;
    struct number *heaps = after->heaps;
    work_charge(work, part->count);
    memcpy(heaps, part->heaps, part->count * sizeof *heaps);
    *after = *part;
    after->heaps = heaps;
    if (move->splits && game->shape == SHAPE_HEAPS) {
        split_heap(after, first + move->takes->heap, move->pieces);
        return;
    }
    for (size_t i = 0; i < move->count; i++) {
        struct number *heap = &heaps[first + move->takes[i].heap];
        *heap = number_subtract(work, *heap, move->takes[i].amount);
    }
    if (game->settle)
        game->settle(work, after, move);
}

struct position position_room(struct work *work, const struct position *position)
{
    return (struct position){
        .play = position->play,
        .terms = work_allocate(work, position->count, sizeof *position->terms),
        .count = position->count,
        .heaps = work_allocate(work, position->heap_count + 1, sizeof *position->heaps),
    };
}

void position_after(struct work *work, const struct position *position, const struct turn *turn,
                    struct position *room)
{
    work_charge(work, 4 * position->count + position->heap_count);
    room->heap_count = 0;
    for (size_t i = 0; i < position->count; i++) {
        const struct part *part = &position->terms[i].part;
        struct part *after = &room->terms[i].part;
        room->terms[i] = position->terms[i];
        after->heaps = room->heaps + room->heap_count;
        if (i == turn->term)
            part_after(work, part, turn->first, &turn->move, after);
        else
            memcpy(after->heaps, part->heaps, part->count * sizeof *part->heaps);
        room->heap_count += after->count;
    }
}
