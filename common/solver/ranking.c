/*
 * Keeps the first K of any number of moves, in the protocol's order.
 *
 * The moves lie in a binary heap of at most K items, with the latest on top. A move that comes
 * after that one is refused, which tells the game to end its run. So `move` on a heap of 10^100
 * sees only a few moves.
 */
#include "solver/ranking.h"

#include <assert.h>

#include "number/reply.h"

enum {
    STEPS_PER_COMPARISON = 10,
    MOST_UNMEASURED = 100000,
};

/* Compares the lists of heaps in dictionary order: 1, then 1,2, then 2. */
static int compare_heaps(const struct move *a, const struct move *b)
{
    for (size_t i = 0; i < a->take_count && i < b->take_count; i++) {
        const int sign = word_compare(a->first + a->takes[i].heap, b->first + b->takes[i].heap);
        if (sign)
            return sign;
    }
    return word_compare(a->take_count, b->take_count);
}

static int compare_places(const struct ranked_move *a, const struct ranked_move *b)
{
    if (a->move.part != b->move.part)
        return word_compare(a->move.part, b->move.part);
    return a->arrival ? word_compare(a->arrival, b->arrival) : compare_heaps(&a->move, &b->move);
}

/* For moves that take the same total from the same heaps. A larger take leaves a smaller heap. */
static int compare_leavings(struct work *work, const struct move *a, const struct move *b)
{
    if (a->piece_count != b->piece_count)
        return word_compare(a->piece_count, b->piece_count);
    if (a->piece_count > 0)
        return number_compare(work, a->pieces[0], b->pieces[0]);
    int sign = 0;
    for (size_t i = 0; i < a->take_count && sign == 0; i++)
        sign = number_compare(work, b->takes[i].amount, a->takes[i].amount);
    return sign;
}

static bool precedes(const struct ranking *ranking, const struct ranked_move *a,
                     const struct ranked_move *b)
{
    struct work *work = ranking->sink.work;
    work_charge(work, STEPS_PER_COMPARISON);
    if (a->move.rank != b->move.rank && ranking->position->count == 1)
        return a->move.rank == RANK_FIRST;
    int sign = ranking->order == ORDER_BY_HEAP ? compare_places(a, b) : 0;
    if (sign == 0)
        sign = number_compare(work, a->total, b->total);
    if (sign == 0)
        sign = compare_places(a, b);
    if (sign == 0)
        sign = compare_leavings(work, &a->move, &b->move);
    return sign < 0;
}

/* The move, with what it is sorted by. It still points into the caller's move. */
static struct ranked_move weigh(struct ranking *ranking, const struct move *move)
{
    if (move->rank == RANK_AS_OFFERED)
        return (struct ranked_move){
            .move = *move, .total = number_of(1), .arrival = ++ranking->arrivals};
    struct number total = move->takes[0].amount;
    for (size_t i = 1; i < move->take_count; i++)
        total = number_add(ranking->sink.work, total, move->takes[i].amount);
    return (struct ranked_move){.move = *move, .total = total};
}

static bool is_among_first(const struct ranking *ranking, const struct ranked_move *candidate)
{
    return ranking->count < ranking->wanted || precedes(ranking, candidate, ranking->items);
}

/* A copy that outlasts the game's loop. It reuses the storage of a move that was dropped. */
static struct ranked_move keep(const struct ranking *ranking, const struct ranked_move *candidate,
                               const struct ranked_move *dropped)
{
    const struct move *move = &candidate->move;
    const size_t numbers = move->piece_count * ranking->position->parts[move->part].width;
    const size_t take_bytes = move->take_count * sizeof *move->takes;
    const size_t size = take_bytes + numbers * sizeof *move->pieces;
    const bool fits = dropped && dropped->storage_size >= size;
    struct ranked_move kept = *candidate;
    kept.storage = fits ? dropped->storage : work_allocate(ranking->sink.work, size, 1);
    kept.storage_size = fits ? dropped->storage_size : size;

    struct take *takes = (struct take *)kept.storage;
    struct number *pieces = (struct number *)(kept.storage + take_bytes);
    for (size_t i = 0; i < move->take_count; i++) {
        takes[i] = move->takes[i];
        number_pin(takes[i].amount);
    }
    for (size_t i = 0; i < numbers; i++) {
        pieces[i] = move->pieces[i];
        number_pin(pieces[i]);
    }
    number_pin(kept.total);
    kept.move.takes = takes;
    kept.move.pieces = pieces;
    return kept;
}

/* Both of these place an item, starting from a vacant slot, and return the slot where it rests. */

static size_t sift_up(struct ranking *ranking, size_t slot, const struct ranked_move *item)
{
    struct ranked_move *items = ranking->items;
    for (; slot > 0 && precedes(ranking, &items[(slot - 1) / 2], item); slot = (slot - 1) / 2)
        items[slot] = items[(slot - 1) / 2];
    items[slot] = *item;
    return slot;
}

static size_t sift_down(struct ranking *ranking, size_t count, const struct ranked_move *item)
{
    struct ranked_move *items = ranking->items;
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
        const struct ranked_move item = ranking->items[slot];
        sift_up(ranking, slot, &item);
    }
}

/*
 * A move takes many times more memory here than bytes in the reply. So where max= is huge, a first
 * pass only adds up the lengths of the moves, and fails if the reply cannot hold them. Returns
 * whether to keep this move.
 */
static bool measure(struct ranking *ranking, const struct move *move)
{
    struct work *work = ranking->sink.work;
    reply_expect(work, ranking->count * ranking->item_bytes);
    if (ranking->wanted <= MOST_UNMEASURED || ranking->is_measured ||
        ranking->wanted - 1 <= work->limits->reply_mib * MIB / ranking->item_bytes)
        return true;
    work_charge(work, STEPS_PER_COMPARISON);
    const struct part *part = &ranking->position->parts[move->part];
    ranking->least_bytes += ranking->item_bytes;
    for (size_t i = 0; i < move->piece_count; i++)
        ranking->least_bytes += part_least_digits(part, move->pieces[i * part->width]) - 1;
    reply_expect(work, ranking->least_bytes);
    ranking->is_partial = ranking->count == MOST_UNMEASURED;
    return !ranking->is_partial;
}

/* Until there are enough, moves are only appended: a flood of them then fails without sorting. */
static bool add(struct ranking *ranking, const struct ranked_move *candidate)
{
    struct work *work = ranking->sink.work;
    if (ranking->count == ranking->wanted) {
        const struct ranked_move kept = keep(ranking, candidate, ranking->items);
        return sift_down(ranking, ranking->count, &kept) > 0;
    }
    if (!measure(ranking, &candidate->move))
        return true;
    ranking->items = work_grow(work, ranking->items, &ranking->capacity, ranking->count + 1,
                               sizeof *ranking->items);
    const struct ranked_move kept = keep(ranking, candidate, NULL);
    ranking->items[ranking->count++] = kept;
    if (ranking->count < ranking->wanted)
        return true;
    make_heap(ranking);
    return ranking->count > 1 && precedes(ranking, &kept, ranking->items);
}

FLAT static bool offer(struct move_sink *sink, const struct move *move)
{
    struct ranking *ranking = (struct ranking *)sink;
    const struct ranked_move candidate = weigh(ranking, move);
    return is_among_first(ranking, &candidate) && add(ranking, &candidate);
}

static bool wants(struct move_sink *sink, const struct move *move)
{
    struct ranking *ranking = (struct ranking *)sink;
    const struct ranked_move candidate = weigh(ranking, move);
    return is_among_first(ranking, &candidate);
}

struct ranking ranking_new(struct work *work, const struct position *position, enum order order,
                           size_t wanted)
{
    return (struct ranking){{offer, work, wants}, position, order, .wanted = wanted};
}

void ranking_sort(struct ranking *ranking)
{
    if (ranking->count < ranking->wanted)
        make_heap(ranking);
    for (size_t count = ranking->count; count > 1; count--) {
        const struct ranked_move last = ranking->items[count - 1];
        ranking->items[count - 1] = ranking->items[0];
        sift_down(ranking, count - 1, &last);
    }
    for (size_t i = 1; i < ranking->count; i++)
        assert(precedes(ranking, &ranking->items[i - 1], &ranking->items[i]));
}
