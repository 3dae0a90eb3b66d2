/*
 * Starts are drawn at random, and steered to a losing one where that is wanted, since those may be
 * rare. Once draws keep failing, a sweep through the range finds all that are left.
 */
#include <math.h>

#include "math/interner.h"
#include "number/reply.h"
#include "solver/starts.h"
#include "syntax/notation.h"

enum {
    MOST_MISSES = 200, /* in a row */
    STEERING_MOVES = 8,
    MOST_WALKED_STARTS = 1 << 20,
};

struct sampler {
    struct work *work;
    struct starts *starts;
    struct start_range range; /* of what is written; the losers beside it may lie just outside */
    struct state_formula *filter; /* likewise */
    enum sample_kind kind;
    uint64_t wanted;
    uint64_t random;
    struct interner seen;
    struct cell_list key;
    struct number *saved; /* room for a start */
    struct position room;
    struct ranking moves; /* emptied for each draw */
};

/* Steele, Lea and Flood's SplitMix64: the same for a seed on every machine, and with every GMP. */
static uint64_t random_word(uint64_t *state)
{
    uint64_t word = *state += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

/* A word more than the bound needs leaves a bias below 2^-64. */
static struct number random_below(struct work *work, uint64_t *state, struct number bound)
{
    if (number_is_word(bound)) {
        const __uint128_t high = (__uint128_t)random_word(state) << 64;
        return number_of((uint64_t)((high | random_word(state)) % bound.word));
    }
    const size_t count = number_bits(work, bound) / GMP_NUMB_BITS + 2;
    mpz_ptr wide = number_variable(work, count * GMP_NUMB_BITS);
    mp_limb_t *limbs = mpz_limbs_write(wide, (mp_size_t)count);
    for (size_t i = 0; i < count; i++)
        limbs[i] = random_word(state);
    mpz_limbs_finish(wide, (mp_size_t)count);
    return number_modulo(work, number_from_integer(work, wide), bound);
}

static bool is_done(const struct sampler *sampler)
{
    return sampler->seen.count >= sampler->wanted;
}

static bool is_rising(const struct sampler *sampler)
{
    return sampler->starts->position.parts->rules->shape->rising;
}

static void put_in_order(const struct sampler *sampler)
{
    struct part *start = sampler->starts->position.parts;
    if (is_rising(sampler))
        start->rules->shape->simplify(sampler->work, start);
}

/* Writes the start in hand, if it is new and will do. A loser is already known to be one. */
static bool offer(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    const bool must_win = sampler->kind == SAMPLE_WINNING || sampler->kind == SAMPLE_NEAR;
    if (is_done(sampler) || !starts_is_within(starts, &sampler->range) ||
        !starts_is_valid(starts) || !starts_passes(starts, sampler->filter) ||
        (must_win && starts_loses(starts)))
        return false;
    const size_t known = sampler->seen.count;
    sampler->key.count = 0;
    cell_list_add_numbers(sampler->work, &sampler->key, starts->position.numbers,
                          starts->position.number_count);
    if (interner_add(sampler->work, &sampler->seen, cell_list_span(&sampler->key)) < known)
        return false;
    reply_item(sampler->work);
    notation_write_heaps(sampler->work, starts->position.parts, DETAIL_WHOLE);
    return true;
}

/* Neighbour 2 i has a token more in heap i, and 2 i + 1 a token fewer. The start is put back. */
static bool offer_neighbour(struct sampler *sampler, size_t neighbour)
{
    struct work *work = sampler->work;
    const struct position *position = &sampler->starts->position;
    struct number *heap = &position->numbers[neighbour / 2];
    if (neighbour % 2 && number_is(*heap, 0))
        return false;
    const size_t bytes = position->number_count * sizeof *heap;
    memcpy(sampler->saved, position->numbers, bytes);
    *heap = neighbour % 2 ? number_previous(work, *heap) : number_next(work, *heap);
    put_in_order(sampler);
    const bool written = offer(sampler);
    memcpy(position->numbers, sampler->saved, bytes);
    return written;
}

/* Among many heaps, any winning move leads to a loser. It will do if it stays in the range. */
static bool move_to_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    struct position *position = &starts->position;
    const struct position whole = starts_position(starts);
    struct analysis analysis;
    solver_analyse(starts->solver, &whole, &analysis);
    if (analysis.loses || whole.number_count != position->number_count) /* it would be no start */
        return analysis.loses;
    sampler->moves.position = &whole;
    sampler->moves.count = 0;
    solver_winning_moves(&analysis, &sampler->moves.sink);
    ranking_sort(&sampler->moves);
    for (size_t i = 0; i < sampler->moves.count; i++) {
        const struct move *move = &sampler->moves.items[i].move;
        position_after(sampler->work, &whole, move, &sampler->room);
        const struct starts after = {
            .solver = starts->solver, .position = sampler->room, .range = starts->range};
        if (after.position.number_count == position->number_count &&
            starts_is_within(&after, &starts->range)) {
            memcpy(position->numbers, sampler->room.numbers,
                   position->number_count * sizeof *position->numbers);
            return true;
        }
    }
    return false;
}

/* A seek that leaves its row starts the next from its least pile, which many draws would share. */
static bool seek_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    struct number *first = starts->position.numbers;
    const struct number drawn = *first;
    if (!starts_seek_loser(starts))
        return false;
    if (!is_rising(sampler) || !number_less(sampler->work, *first, drawn))
        return true;
    *first = drawn;
    return starts_seek_loser(starts);
}

static bool wants_losers(const struct sampler *sampler)
{
    return sampler->kind == SAMPLE_LOSING || sampler->kind == SAMPLE_NEAR;
}

static uint64_t random_digit(void *argument, uint64_t bound)
{
    struct sampler *sampler = argument;
    return random_below(sampler->work, &sampler->random, number_of(bound)).word;
}

/* Lists and strings are not steered: the next loser in their order may be far off. */
static bool draw_sequences(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    odometer_spin(starts->odometer, random_digit, sampler);
    starts_read_odometer(starts);
    return (!wants_losers(sampler) || (starts_is_valid(starts) && starts_loses(starts))) &&
           offer(sampler);
}

static bool draw(struct sampler *sampler, struct number choices)
{
    struct work *work = sampler->work;
    struct starts *starts = sampler->starts;
    const size_t count = starts->position.number_count;
    work_charge(work, 50 * count);
    if (starts->odometer)
        return draw_sequences(sampler);
    for (size_t i = 0; i < count; i++)
        starts->position.numbers[i] =
            number_add(work, starts->range.from, random_below(work, &sampler->random, choices));
    put_in_order(sampler);
    if (wants_losers(sampler)) {
        if (!(starts_are_single(starts) ? seek_loser(sampler) : move_to_loser(sampler)))
            return false;
    } else if (!starts_is_valid(starts) && !starts_skip(starts)) {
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
    starts_rewind(starts);
    while (!is_done(sampler) && (!wants_losers(sampler) || starts_seek_loser(starts))) {
        const size_t offers = sampler->kind == SAMPLE_NEAR ? 2 * position->number_count : 1;
        for (size_t i = 0; i < offers; i++)
            if (!(sampler->kind == SAMPLE_NEAR ? offer_neighbour(sampler, i) : offer(sampler)))
                starts_spend_try(starts);
        if (!starts_walk_on(starts))
            break;
        number_release(sampler->work, mark, position->numbers, position->number_count);
    }
}

void starts_sample(struct starts *starts, enum sample_kind kind, uint64_t wanted, uint64_t seed)
{
    struct work *work = starts->solver->work;
    struct start_range *range = &starts->range;
    struct sampler sampler = {
        .work = work,
        .starts = starts,
        .range = *range,
        .kind = kind,
        .wanted = wanted,
        .random = seed,
        .saved = work_allocate(work, starts->position.number_count, sizeof *sampler.saved),
        .moves = ranking_new(work, NULL, ORDER_BY_TAKE, STEERING_MOVES),
    };
    if (number_less(work, range->upto, range->from))
        return;
    /* The order shows in what a seed gives, so it changes only where a walk would take too long. */
    const struct number side = number_subtract(work, range->upto, range->from);
    starts->in_dictionary_order |=
        starts->position.parts->rules->theory->seek && starts_are_single(starts) &&
        pow((double)side.word, (double)starts->position.number_count) > MOST_WALKED_STARTS;
    if (kind == SAMPLE_NEAR) {
        range->from = number_is(range->from, 0) ? range->from : number_previous(work, range->from);
        range->upto = number_next(work, range->upto);
        range->only = NULL;
        sampler.filter = starts->filter;
        starts->filter = NULL;
    }
    draw_while_lucky(&sampler);
    sweep(&sampler);
}
