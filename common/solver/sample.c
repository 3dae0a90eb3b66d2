/*
 * Starts are drawn at random, and steered to a losing one where that is wanted, since those may be
 * rare. Once draws keep failing, a sweep through the range finds all that are left.
 */
#include "solver/sample.h"

#include "math/random.h"
#include "number/reply.h"
#include "solver/interner.h"
#include "solver/turns.h"
#include "syntax/notation.h"

enum {
    MOST_MISSES = 200, /* in a row */
    STEERING_MOVES = 8,
};

struct sampler {
    struct work *work;
    struct starts *starts;
    struct start_range range; /* of what is written; the losers beside it may lie just outside */
    enum sample_kind kind;
    uint64_t wanted;
    struct random random;
    struct interner seen;
    uint32_t *key;
    size_t key_capacity;
    struct position room;
    struct ranking moves; /* emptied for each draw */
};

static bool is_done(const struct sampler *sampler)
{
    return sampler->seen.count >= sampler->wanted;
}

static void order_pair(const struct sampler *sampler)
{
    struct number *heaps = sampler->starts->position.heaps;
    if (starts_are_pairs(sampler->starts) && number_less(sampler->work, heaps[1], heaps[0])) {
        const struct number larger = heaps[0];
        heaps[0] = heaps[1];
        heaps[1] = larger;
    }
}

/* Each heap as its length and its limbs. */
static struct cells key_of(struct sampler *sampler)
{
    const struct position *position = &sampler->starts->position;
    size_t length = 0;
    for (size_t i = 0; i < position->heap_count; i++) {
        struct number_view view;
        const mpz_srcptr heap = number_integer(sampler->work, position->heaps[i], &view);
        const size_t bytes = mpz_size(heap) * sizeof(mp_limb_t);
        const size_t cells = bytes / sizeof *sampler->key;
        sampler->key = work_grow(sampler->work, sampler->key, &sampler->key_capacity,
                                 length + 1 + cells, sizeof *sampler->key);
        sampler->key[length] = (uint32_t)cells;
        memcpy(sampler->key + length + 1, mpz_limbs_read(heap), bytes);
        length += 1 + cells;
    }
    return (struct cells){sampler->key, length};
}

/* Writes the start in hand, if it is new and will do. A loser is already known to be one. */
static bool offer(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    const bool must_win = sampler->kind == SAMPLE_WINNING || sampler->kind == SAMPLE_NEAR;
    if (is_done(sampler) || !starts_is_within(starts, &sampler->range) ||
        !starts_is_valid(starts) || (must_win && starts_loses(starts)))
        return false;
    const size_t known = sampler->seen.count;
    if (intern(sampler->work, &sampler->seen, key_of(sampler)) < known)
        return false;
    reply_item(sampler->work);
    write_heaps(sampler->work, starts->position.heaps, starts->position.heap_count, DETAIL_WHOLE);
    return true;
}

/* Neighbour 2 i has a token more in heap i, and 2 i + 1 a token fewer. The start is put back. */
static bool offer_neighbour(struct sampler *sampler, size_t neighbour)
{
    struct work *work = sampler->work;
    const struct position *position = &sampler->starts->position;
    struct number *heap = &position->heaps[neighbour / 2];
    if (neighbour % 2 && number_is(*heap, 0))
        return false;
    const size_t bytes = position->heap_count * sizeof *heap;
    memcpy(sampler->room.heaps, position->heaps, bytes);
    *heap = neighbour % 2 ? number_previous(work, *heap) : number_next(work, *heap);
    order_pair(sampler);
    const bool written = offer(sampler);
    memcpy(position->heaps, sampler->room.heaps, bytes);
    return written;
}

/* Among many heaps, any winning move leads to a loser. It will do if it stays in the range. */
static bool move_to_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    struct position *position = &starts->position;
    struct analysis analysis;
    solver_analyse(starts->solver, position, &analysis);
    if (analysis.loses)
        return true;
    sampler->moves.count = 0;
    turns_winning(&analysis, &sampler->moves);
    for (size_t i = 0; i < sampler->moves.count; i++) {
        const struct turn *turn = &sampler->moves.items[i].turn;
        position_after(sampler->work, position, turn, &sampler->room);
        const struct starts after = {starts->solver, sampler->room, starts->range};
        if (!turn->move.splits && starts_is_within(&after, &starts->range)) {
            memcpy(position->heaps, sampler->room.heaps,
                   position->heap_count * sizeof *position->heaps);
            return true;
        }
    }
    return false;
}

/* A seek that leaves its row starts the next from its least pile, which many draws would share. */
static bool seek_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    struct number *first = starts->position.heaps;
    const struct number drawn = *first;
    if (!starts_seek_loser(starts))
        return false;
    if (!starts_are_pairs(starts) || !number_less(sampler->work, *first, drawn))
        return true;
    *first = drawn;
    return starts_seek_loser(starts);
}

static bool wants_losers(const struct sampler *sampler)
{
    return sampler->kind == SAMPLE_LOSING || sampler->kind == SAMPLE_NEAR;
}

static bool draw(struct sampler *sampler, struct number choices)
{
    struct work *work = sampler->work;
    struct starts *starts = sampler->starts;
    const size_t count = starts->position.heap_count;
    work_charge(work, 50 * count);
    for (size_t i = 0; i < count; i++)
        starts->position.heaps[i] =
            number_add(work, starts->range.from, random_below(work, &sampler->random, choices));
    order_pair(sampler);
    if (wants_losers(sampler)) {
        const bool can_seek = count == 1 || starts_are_pairs(starts);
        if (!(can_seek ? seek_loser(sampler) : move_to_loser(sampler)))
            return false;
    }
    if (sampler->kind == SAMPLE_NEAR)
        return offer_neighbour(sampler,
                               random_below(work, &sampler->random, number_of(2 * count)).word);
    return offer(sampler);
}

static void draw_while_lucky(struct sampler *sampler)
{
    struct work *work = sampler->work;
    const struct start_range *range = &sampler->starts->range;
    const struct number choices =
        number_next(work, number_subtract(work, range->upto, range->from));
    /* Fewer tries for long numbers: each costs more, and a miss there means that few are left. */
    const size_t most_misses = MOST_MISSES / (1 + number_digits_at_least(choices) / 1000) + 8;
    const struct number_mark mark = number_mark(work);
    for (size_t misses = 0; misses < most_misses && !is_done(sampler);) {
        misses = draw(sampler, choices) ? 0 : misses + 1;
        number_release(work, mark, NULL, 0);
    }
}

static void sweep(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    const struct position *position = &starts->position;
    const struct number_mark mark = number_mark(sampler->work);
    for (size_t i = 0; i < position->heap_count; i++)
        position->heaps[i] = starts->range.from;
    while (!is_done(sampler) && (!wants_losers(sampler) || starts_seek_loser(starts))) {
        const size_t offers = sampler->kind == SAMPLE_NEAR ? 2 * position->heap_count : 1;
        for (size_t i = 0; i < offers; i++)
            if (!(sampler->kind == SAMPLE_NEAR ? offer_neighbour(sampler, i) : offer(sampler)))
                starts_spend_try(starts);
        if (!starts_advance(starts))
            break;
        number_release(sampler->work, mark, position->heaps, position->heap_count);
    }
}

void sample_starts(struct starts *starts, enum sample_kind kind, uint64_t wanted, uint64_t seed)
{
    struct work *work = starts->solver->work;
    struct start_range *range = &starts->range;
    struct sampler sampler = {
        .work = work,
        .starts = starts,
        .range = *range,
        .kind = kind,
        .wanted = wanted,
        .random = {seed},
        .room = position_room(work, &starts->position),
        .moves = {.work = work, .position = &starts->position, .wanted = STEERING_MOVES},
    };
    if (number_less(work, range->upto, range->from))
        return;
    if (kind == SAMPLE_NEAR) {
        range->from = number_is(range->from, 0) ? range->from : number_previous(work, range->from);
        range->upto = number_next(work, range->upto);
    }
    draw_while_lucky(&sampler);
    sweep(&sampler);
}
