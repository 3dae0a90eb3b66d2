/* The order of moves, and a bounded heap that keeps the first of them. */
#include "solver/ranking.h"

#include "number/reply.h"

enum {
    STEPS_PER_COMPARISON = 10,
};

/* 1 before 1,2 before 2. */
static int compare_heaps(const struct turn *a, const struct turn *b)
{
    for (size_t i = 0; i < a->move.count && i < b->move.count; i++) {
        const int sign =
            word_compare(a->first + a->move.takes[i].heap, b->first + b->move.takes[i].heap);
        if (sign)
            return sign;
    }
    return word_compare(a->move.count, b->move.count);
}

static int compare_places(const struct ranked *a, const struct ranked *b)
{
    if (a->turn.term != b->turn.term)
        return word_compare(a->turn.term, b->turn.term);
    return a->arrival ? word_compare(a->arrival, b->arrival) : compare_heaps(&a->turn, &b->turn);
}

/* For moves that take the same total from the same heaps. A larger take leaves a smaller heap. */
static int compare_leavings(struct work *work, const struct move *a, const struct move *b)
{
    if (a->splits != b->splits)
        return a->splits ? 1 : -1;
    if (a->splits)
        return number_compare(work, a->pieces[0], b->pieces[0]);
    int sign = 0;
    for (size_t i = 0; i < a->count && sign == 0; i++)
        sign = number_compare(work, b->takes[i].amount, a->takes[i].amount);
    return sign;
}

static bool precedes(const struct ranking *ranking, const struct ranked *a, const struct ranked *b)
{
    struct work *work = ranking->work;
    work_charge(work, STEPS_PER_COMPARISON);
    if (a->turn.move.first_if_alone != b->turn.move.first_if_alone && ranking->position->count == 1)
        return a->turn.move.first_if_alone;
    int sign = ranking->order == ORDER_BY_HEAP ? compare_places(a, b) : 0;
    if (sign == 0)
        sign = number_compare(work, a->total, b->total);
    if (sign == 0)
        sign = compare_places(a, b);
    if (sign == 0)
        sign = compare_leavings(work, &a->turn.move, &b->turn.move);
    return sign < 0;
}

/* In a sum, the moves of a game with its own order stay together, where a take of 1 would be. */
struct ranked ranking_weigh(struct ranking *ranking, const struct turn *turn)
{
    if (ranking->position->terms[turn->term].part.rules->game->own_order)
        return (struct ranked){*turn, number_of(1), ++ranking->arrivals, NULL};
    struct number total = turn->move.takes[0].amount;
    for (size_t i = 1; i < turn->move.count; i++)
        total = number_add(ranking->work, total, turn->move.takes[i].amount);
    return (struct ranked){*turn, total, 0, NULL};
}

bool ranking_wants(const struct ranking *ranking, const struct ranked *candidate)
{
    return ranking->count < ranking->wanted || precedes(ranking, candidate, ranking->items);
}

/* A copy that outlasts the game's loop. It reuses the takes of a turn that was dropped. */
static struct ranked keep(struct work *work, const struct ranked *candidate,
                          const struct ranked *dropped)
{
    struct ranked kept = *candidate;
    struct move *move = &kept.turn.move;
    kept.storage = dropped && dropped->turn.move.count >= move->count
                       ? dropped->storage
                       : work_allocate(work, move->count, sizeof *move->takes);
    move->takes = memcpy(kept.storage, move->takes, move->count * sizeof *move->takes);
    for (size_t i = 0; i < move->count; i++)
        number_pin(move->takes[i].amount);
    number_pin(move->pieces[0]);
    number_pin(move->pieces[1]);
    number_pin(kept.total);
    return kept;
}

/* Both of these place an item, starting from a vacant slot, and return the slot where it rests. */

static size_t sift_up(struct ranking *ranking, size_t slot, const struct ranked *item)
{
    struct ranked *items = ranking->items;
    for (; slot > 0 && precedes(ranking, &items[(slot - 1) / 2], item); slot = (slot - 1) / 2)
        items[slot] = items[(slot - 1) / 2];
    items[slot] = *item;
    return slot;
}

static size_t sift_down(struct ranking *ranking, size_t count, const struct ranked *item)
{
    struct ranked *items = ranking->items;
    size_t slot = 0;
    for (size_t child = 1; child < count; child = 2 * slot + 1) {
        child += child + 1 < count && precedes(ranking, &items[child], &items[child + 1]);
        if (!precedes(ranking, item, &items[child]))
            break;
        items[slot] = items[child];
        slot = child;
    }
    items[slot] = *item;
    return slot;
}

static void make_heap(struct ranking *ranking)
{
    for (size_t slot = 1; slot < ranking->count; slot++) {
        const struct ranked item = ranking->items[slot];
        sift_up(ranking, slot, &item);
    }
}

/* Until there are enough, turns are only appended: a flood of them then fails without sorting. */
bool ranking_add(struct ranking *ranking, const struct ranked *candidate)
{
    struct work *work = ranking->work;
    if (ranking->count == ranking->wanted) {
        const struct ranked kept = keep(work, candidate, ranking->items);
        return sift_down(ranking, ranking->count, &kept) > 0;
    }
    reply_expect(work, ranking->count * ranking->item_bytes);
    ranking->items = work_grow(work, ranking->items, &ranking->capacity, ranking->count + 1,
                               sizeof *ranking->items);
    const struct ranked kept = keep(work, candidate, NULL);
    ranking->items[ranking->count++] = kept;
    if (ranking->count < ranking->wanted)
        return true;
    make_heap(ranking);
    return ranking->items->storage != kept.storage;
}

void ranking_sort(struct ranking *ranking)
{
    if (ranking->count < ranking->wanted)
        make_heap(ranking);
    for (size_t count = ranking->count; count > 1; count--) {
        const struct ranked last = ranking->items[count - 1];
        ranking->items[count - 1] = ranking->items[0];
        sift_down(ranking, count - 1, &last);
    }
}
