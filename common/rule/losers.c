/*
 * States are settled in dictionary order, as primes are by Eratosthenes. The first state that is
 * not marked is a loser, and every state with a move to it is then marked as a winner. So the work
 * is for each loser, and not for each state.
 *
 * A *ray* is all the multiples of a take whose amounts are 0 or 1, such as (k, k) in Wythoff's
 * game. A loser makes the whole rest of its line win. So it sets one bit for the line, and each
 * later row reads the bits of its lines a word at a time. Every other take is a *jump*, which marks
 * one state.
 */
#include "rule/losers.h"

enum {
    SHORTEST_RAY = 8,
    STEPS_PER_LOSER = 5,
    STEPS_PER_ROW = 10,
};

/* The line of a state is the bit `origin` + the sum of its numbers times `weights`. */
struct losers_ray {
    uint64_t weights[RULE_MOST_WIDTH];
    uint64_t origin;
    uint64_t *lines;
    size_t words;
    unsigned direction; /* a bit for each number that it takes from */
};

struct losers_jump {
    uint64_t bits; /* how far it leads in `wins` */
    struct rule_take take;
};

static void set_bit(uint64_t *words, uint64_t bit)
{
    words[bit / 64] |= UINT64_C(1) << bit % 64;
}

uint64_t rule_losers_bytes(const uint64_t *extents, size_t width)
{
    const uint64_t sizes[] = {rule_volume(extents, width - 1), extents[width - 1] / 64 + 1, 8};
    return rule_volume(sizes, 3);
}

/* If all the amounts that are not 0 are equal, a bit for each of those; and else 0. */
static unsigned direction_of(const struct rule_take *take, size_t width)
{
    unsigned direction = 0;
    for (size_t i = 0; i < width; i++) {
        if (take->amounts[i] && direction &&
            take->amounts[i] != take->amounts[__builtin_ctz(direction)])
            return 0;
        direction |= (unsigned)(take->amounts[i] > 0) << i;
    }
    return direction;
}

/*
 * A line is named by the place where it crosses the last plane of one of its own numbers, the
 * pivot. The pivot is not the last number, so that the lines of a row have consecutive bits.
 */
static struct losers_ray lay_out_ray(const uint64_t *extents, size_t width, unsigned direction)
{
    size_t pivot = (size_t)__builtin_ctz(direction);
    for (size_t i = pivot; i + 1 < width; i++)
        if (direction >> i & 1 && extents[i] < extents[pivot])
            pivot = i;
    struct losers_ray ray = {.direction = direction};
    uint64_t bits = 1;
    for (size_t i = width; i-- > 0;) {
        if (i == pivot)
            continue;
        const bool moves = direction >> i & 1;
        ray.weights[i] = bits;
        ray.weights[pivot] -= moves ? bits : 0;
        bits = rule_volume((const uint64_t[]){bits, extents[i] + (moves ? extents[pivot] : 0)}, 2);
    }
    ray.origin = -ray.weights[pivot] * (extents[pivot] - 1);
    ray.words = bits / 64 + 3; /* a row's last word may read past its lines */
    return ray;
}

/* Sets `is_ray` for each direction, and lays out those that need lines. Returns their number. */
static size_t find_rays(const uint64_t *extents, size_t width, struct rule_takes takes,
                        bool *is_ray, struct losers_ray *rays)
{
    uint64_t multiples[1 << RULE_MOST_WIDTH] = {0};
    for (size_t i = 0; i < takes.count; i++)
        multiples[direction_of(&takes.items[i], width)]++;
    size_t count = 0;
    for (unsigned direction = 1; direction < 1U << width; direction++) {
        uint64_t longest = UINT64_MAX;
        for (size_t i = 0; i < width; i++)
            longest = direction >> i & 1 ? MIN(longest, extents[i] - 1) : longest;
        is_ray[direction] = multiples[direction] == longest && longest >= SHORTEST_RAY;
        if (is_ray[direction] && direction != 1U << (width - 1))
            rays[count++] = lay_out_ray(extents, width, direction);
    }
    return count;
}

static void discard(const struct rule_tools *tools, struct rule_losers *sieve)
{
    table_resize(tools->work, tools->table, sieve->block, 0, 1);
    table_resize(tools->work, tools->table, sieve->wins.words, 0, 1);
    *sieve = (struct rule_losers){0};
}

void rule_losers_start(const struct rule_tools *tools, struct rule_losers *sieve,
                       const uint64_t *extents, struct rule_takes takes)
{
    const size_t width = tools->memo->width;
    assert(width > 0);
    bool is_ray[1 << RULE_MOST_WIDTH] = {false};
    struct losers_ray *rays = work_allocate(tools->work, (size_t)1 << width, sizeof *rays);
    const size_t ray_count = find_rays(extents, width, takes, is_ray, rays);
    size_t bytes = ray_count * sizeof *rays + takes.count * sizeof *sieve->jumps + 1;
    for (size_t i = 0; i < ray_count; i++)
        bytes += MIN(rays[i].words, SIZE_MAX >> 16) * sizeof(uint64_t);

    discard(tools, sieve);
    sieve->block = table_resize(tools->work, tools->table, NULL, bytes, 1);
    sieve->rays = memcpy(sieve->block, rays, ray_count * sizeof *rays);
    sieve->ray_count = ray_count;
    sieve->has_row_ray = is_ray[1U << (width - 1)];
    sieve->jumps = (struct losers_jump *)(sieve->rays + ray_count);
    sieve->row_count = rule_volume(extents, width - 1);
    sieve->wins.row_words = extents[width - 1] / 64 + 1;
    memcpy(sieve->wins.extents, extents, width * sizeof *extents);
    for (size_t i = 0; i < takes.count; i++) {
        const struct rule_take *take = &takes.items[i];
        uint64_t bits = 0;
        for (size_t j = 0; j < width; j++)
            bits =
                bits * (j + 1 < width ? extents[j] : 64 * sieve->wins.row_words) + take->amounts[j];
        if (!is_ray[direction_of(take, width)])
            sieve->jumps[sieve->jump_count++] = (struct losers_jump){bits, *take};
    }
    uint64_t *lines = (uint64_t *)(sieve->jumps + takes.count);
    for (size_t i = 0; i < ray_count; lines += rays[i++].words)
        sieve->rays[i].lines = lines;
    sieve->wins.words =
        table_resize(tools->work, tools->table, NULL, rule_losers_bytes(extents, width), 1);
}

INLINE uint64_t line_of(const struct losers_ray *ray, size_t width, const uint64_t *state)
{
    uint64_t bit = ray->origin;
    for (size_t i = 0; i < width; i++)
        bit += ray->weights[i] * state[i];
    return bit;
}

/* In misere play, a state that is not marked still wins if it has no move. */
static bool has_move(const struct rule_losers *sieve, size_t width, const uint64_t *state,
                     uint64_t *steps)
{
    unsigned filled = 0;
    for (size_t i = 0; i < width; i++)
        filled |= (unsigned)(state[i] > 0) << i;
    bool found = sieve->has_row_ray && state[width - 1] > 0;
    for (size_t i = 0; !found && i < sieve->ray_count; i++)
        found = (sieve->rays[i].direction & ~filled) == 0;
    for (size_t i = 0; !found && i < sieve->jump_count; i++, *steps += 2) {
        found = true;
        for (size_t j = 0; j < width; j++)
            found &= sieve->jumps[i].take.amounts[j] <= state[j];
    }
    return found;
}

/* Marks what has a move to the loser at this bit of `wins`, and returns the steps of that. */
INLINE uint64_t mark_winners(const struct rule_losers *sieve, size_t width, const uint64_t *loser,
                             uint64_t bit)
{
    uint64_t room[RULE_MOST_WIDTH];
    for (size_t i = 0; i < width; i++)
        room[i] = sieve->wins.extents[i] - loser[i];
    uint64_t *words = sieve->wins.words;
    const struct losers_jump *jump = sieve->jumps;
    for (const struct losers_jump *end = jump + sieve->jump_count;
         jump < end && jump->take.amounts[0] < room[0]; jump++) {
        bool fits = true;
        for (size_t i = 1; i < width; i++)
            fits &= jump->take.amounts[i] < room[i];
        if (fits)
            set_bit(words, bit + jump->bits);
    }
    for (size_t i = 0; i < sieve->ray_count; i++)
        set_bit(sieve->rays[i].lines, line_of(&sieve->rays[i], width, loser));
    return STEPS_PER_LOSER + (size_t)(jump - sieve->jumps) * MIN(width, 3) + 4 * sieve->ray_count;
}

/* Settles the row in hand for about so many steps, and returns those that it took. */
INLINE uint64_t sieve_row(struct rule_losers *sieve, size_t width, bool is_misere,
                          uint64_t most_steps)
{
    const size_t row_words = sieve->wins.row_words;
    uint64_t *row = sieve->wins.words + sieve->row * row_words;
    const uint64_t end = sieve->wins.extents[width - 1];
    uint64_t state[RULE_MOST_WIDTH];
    memcpy(state, sieve->next, width * sizeof *state);
    uint64_t next = state[width - 1];
    uint64_t steps = 0;
    while (next < end && steps < most_steps) {
        const uint64_t unmarked = ~row[next / 64] >> next % 64;
        next += unmarked ? (uint64_t)__builtin_ctzll(unmarked) : 64 - next % 64;
        steps++;
        if (!unmarked || next >= end)
            continue;
        state[width - 1] = next;
        if (is_misere && !has_move(sieve, width, state, &steps)) {
            set_bit(row, next++);
            continue;
        }
        steps += mark_winners(sieve, width, state, 64 * sieve->row * row_words + next);
        if (sieve->has_row_ray) {
            row[next / 64] |= ~UINT64_C(1) << next % 64;
            memset(row + next / 64 + 1, 0xff, (row_words - next / 64 - 1) * sizeof *row);
        }
        next++;
    }
    sieve->next[width - 1] = next;
    return steps;
}

/* Moves on to the next row, and marks its states whose lines have a loser. */
static uint64_t begin_row(struct rule_losers *sieve, size_t width)
{
    if (++sieve->row == sieve->row_count)
        return 0;
    sieve->next[width - 1] = 0;
    for (size_t i = width - 1; i-- > 0 && ++sieve->next[i] == sieve->wins.extents[i];)
        sieve->next[i] = 0;
    const size_t row_words = sieve->wins.row_words;
    uint64_t *row = sieve->wins.words + sieve->row * row_words;
    for (size_t i = 0; i < sieve->ray_count; i++) {
        const uint64_t bit = line_of(&sieve->rays[i], width, sieve->next);
        const uint64_t *lines = sieve->rays[i].lines + bit / 64;
        for (size_t word = 0; word < row_words; word++)
            row[word] |= lines[word] >> bit % 64 | lines[word + 1] << 1 << (63 - bit % 64);
    }
    return STEPS_PER_ROW + (2 + sieve->ray_count) * row_words;
}

void rule_losers_run(const struct rule_tools *tools, struct rule_losers *sieve, uint64_t pause)
{
    const uint64_t steps_at_once = 10000;
    const size_t width = tools->memo->width;
    const bool is_misere = tools->memo->is_misere;
    while (sieve->row < sieve->row_count && work_steps(tools->work) < pause) {
        uint64_t steps = width == 1 ? sieve_row(sieve, 1, is_misere, steps_at_once)
                                    : sieve_row(sieve, width, is_misere, steps_at_once);
        if (sieve->next[width - 1] >= sieve->wins.extents[width - 1])
            steps += begin_row(sieve, width);
        work_charge(tools->work, steps);
    }
    if (sieve->row == sieve->row_count) {
        rule_memo_adopt(tools->work, tools->table, tools->memo, sieve->wins);
        sieve->wins.words = NULL;
        discard(tools, sieve);
    }
}
