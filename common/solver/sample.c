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
static struct number random_below(struct sampler *sampler, struct number bound)
{
    struct work *work = sampler->work;
    uint64_t *state = &sampler->random;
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

static void put_in_order(struct starts *starts)
{
    if (starts->rules->shape->rising)
        starts->rules->shape->simplify(starts->work, &starts->position);
}

/* Writes the start in hand, if it is new and will do. A loser is already known to be one. */
static bool offer(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    const bool must_win = sampler->kind == SAMPLE_WINNING || sampler->kind == SAMPLE_NEAR;
    if (is_done(sampler) || !starts_is_within(starts, &sampler->range) ||
        !starts_is_valid(starts) ||
        !state_is_admitted(sampler->work, sampler->filter, starts_position(starts).parts) ||
        (must_win && starts_loses(starts)))
        return false;
    const size_t known = sampler->seen.count;
    sampler->key.count = 0;
    cell_list_add_numbers(sampler->work, &sampler->key, starts->numbers, starts->count);
    if (interner_add(sampler->work, &sampler->seen, cell_list_span(&sampler->key)) < known)
        return false;
    reply_item(sampler->work);
    notation_write_start(sampler->work, starts->rules, starts->numbers, starts->count);
    return true;
}

/* Neighbour 2 i has a token more in heap i, and 2 i + 1 a token fewer. The start is put back. */
static bool offer_neighbour(struct sampler *sampler, size_t neighbour)
{
    struct work *work = sampler->work;
    struct starts *starts = sampler->starts;
    struct number *heap = &starts->numbers[neighbour / 2];
    if (neighbour % 2 && number_is(*heap, 0))
        return false;
    const size_t bytes = starts->count * sizeof *heap;
    memcpy(sampler->saved, starts->numbers, bytes);
    *heap = neighbour % 2 ? number_previous(work, *heap) : number_next(work, *heap);
    put_in_order(starts);
    const bool written = offer(sampler);
    memcpy(starts->numbers, sampler->saved, bytes);
    return written;
}

/* Among many heaps, any winning move leads to a loser. It will do if it stays in the range. */
static bool move_to_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    const struct position whole = starts_position(starts);
    struct analysis analysis;
    solver_analyse(starts->solver, &whole, &analysis);
    if (analysis.loses || whole.number_count != starts->count) /* it would be no start */
        return analysis.loses;
    sampler->moves.position = &whole;
    sampler->moves.count = 0;
    solver_winning_moves(&analysis, &sampler->moves.sink);
    ranking_sort(&sampler->moves);
    for (size_t i = 0; i < sampler->moves.count; i++) {
        const struct move *move = &sampler->moves.items[i].move;
        const struct position *after = position_after(sampler->work, &whole, move, &sampler->room);
        if (after->number_count == starts->count &&
            range_holds(sampler->work, &starts->range, after->numbers, starts->count)) {
            memcpy(starts->numbers, after->numbers, starts->count * sizeof *starts->numbers);
            return true;
        }
    }
    return false;
}

/* A seek that leaves its row starts the next from its least pile, which many draws would share. */
static bool seek_loser(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    struct number *first = starts->numbers;
    const struct number drawn = *first;
    if (!starts_seek_loser(starts))
        return false;
    if (!starts->rules->shape->rising || !number_less(sampler->work, *first, drawn))
        return true;
    *first = drawn;
    return starts_seek_loser(starts);
}

static bool wants_losers(const struct sampler *sampler)
{
    return sampler->kind == SAMPLE_LOSING || sampler->kind == SAMPLE_NEAR;
}

/* Sets each wheel at random. `choices` is how many numbers the range has. */
static void spin(struct sampler *sampler, struct number choices)
{
    struct work *work = sampler->work;
    struct starts *starts = sampler->starts;
    const struct start_range *range = &starts->range;
    for (struct wheel *wheel = starts->wheels; wheel < starts->wheels + starts->count; wheel++) {
        if (wheel->kind != FIELD_NUMBER)
            wheel->length = 1 + random_below(sampler, number_of(range->length)).word;
        work_charge(work, 50 * wheel->length);
        for (size_t i = 0; i < wheel->length; i++)
            wheel->items[i] = wheel->kind == FIELD_STRING
                                  ? random_below(sampler, number_of(range->letters.length))
                                  : number_add(work, range->from, random_below(sampler, choices));
    }
    starts_read_wheels(starts);
    put_in_order(starts);
}

/* Lists and strings are not steered, since the next loser in their order may be far off. */
static bool steer(struct sampler *sampler)
{
    struct starts *starts = sampler->starts;
    if (!wants_losers(sampler))
        return starts_is_valid(starts) || starts_skip(starts);
    if (starts->rules->shape->intern)
        return starts_is_valid(starts) && starts_loses(starts);
    return starts_are_single(starts) ? seek_loser(sampler) : move_to_loser(sampler);
}

static bool draw(struct sampler *sampler, struct number choices)
{
    spin(sampler, choices);
    if (!steer(sampler))
        return false;
    const struct number neighbours = number_of(2 * sampler->starts->count);
    return sampler->kind == SAMPLE_NEAR
               ? offer_neighbour(sampler, random_below(sampler, neighbours).word)
               : offer(sampler);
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
    const struct number_mark mark = number_mark(sampler->work);
    starts_rewind(starts);
    while (!is_done(sampler) && (!wants_losers(sampler) || starts_seek_loser(starts))) {
        const size_t offers = sampler->kind == SAMPLE_NEAR ? 2 * starts->count : 1;
        for (size_t i = 0; i < offers; i++)
            if (!(sampler->kind == SAMPLE_NEAR ? offer_neighbour(sampler, i) : offer(sampler)))
                starts_spend_try(starts);
        if (!starts_walk_on(starts))
            break;
        starts_release(starts, mark);
    }
}

void starts_sample(struct starts *starts, enum sample_kind kind, uint64_t wanted, uint64_t seed)
{
    struct work *work = starts->work;
    struct start_range *range = &starts->range;
    struct sampler sampler = {
        .work = work,
        .starts = starts,
        .range = *range,
        .kind = kind,
        .wanted = wanted,
        .random = seed,
        .saved = work_allocate(work, starts->count, sizeof *sampler.saved),
        .moves = ranking_new(work, NULL, ORDER_BY_TAKE, STEERING_MOVES),
    };
    if (starts->is_past_end)
        return;
    /* The order shows in what a seed gives, so it changes only where a walk would take too long. */
    const struct number side = number_subtract(work, range->upto, range->from);
    starts->in_dictionary_order |=
        starts->rules->theory->seek && starts_are_single(starts) &&
        pow((double)side.word, (double)starts->count) > MOST_WALKED_STARTS;
    if (kind == SAMPLE_NEAR) {
        range->from = number_is(range->from, 0) ? range->from : number_previous(work, range->from);
        starts->first = range->from;
        range->upto = number_next(work, range->upto);
        range->only = NULL;
        sampler.filter = starts->filter;
        starts->filter = NULL;
    }
    draw_while_lucky(&sampler);
    sweep(&sampler);
}
