/* Chooses the mask. A Walsh-Hadamard transform of the values' counts rates every mask at once. */
#include "games/octal/sparse_space.h"

enum {
    /* With more than one rare heap in this many, a search of every split is quicker. */
    LEAST_SPARSENESS = 8,
};

/* Turns the counts of values into, for each mask, the rare count less the common one. */
static void transform(int32_t *counts, size_t size)
{
    for (size_t bit = 1; bit < size; bit *= 2)
        for (size_t low = 0; low < size; low = (low + bit + 1) & ~bit) {
            const int32_t high = counts[low + bit];
            counts[low + bit] = counts[low] - high;
            counts[low] += high;
        }
}

/* The classes can alternate only if the takes of all splits are even, or all are odd. */
static bool find_take_parity(const struct split_rule *rule, unsigned *parity)
{
    bool occurs[2] = {false, false};
    for (size_t take = 0; take <= rule->longest_take; take++)
        if (rule->digits[take] & LEAVES_TWO_HEAPS)
            occurs[take % 2] = true;
    *parity = occurs[1];
    return occurs[0] != occurs[1];
}

struct sparse_space sparse_space_choose(struct work *work, const struct split_rule *rule,
                                        const uint16_t *values, size_t length, size_t ceiling)
{
    unsigned take = 0;
    const bool may_alternate = find_take_parity(rule, &take);

    /* The heap's parity counts as one more bit, above those of the value. */
    work_charge(work, length + 32 * ceiling);
    int32_t *excess = work_resize(work, NULL, 2 * ceiling, sizeof *excess);
    memset(excess, 0, 2 * ceiling * sizeof *excess);
    for (size_t heap = 1; heap < length; heap++)
        excess[values[heap] + (heap ^ take) % 2 * ceiling]++;
    transform(excess, 2 * ceiling);

    size_t best = 0;
    for (size_t mask = 1; mask < (may_alternate ? 2 : 1) * ceiling; mask++)
        if (mask != ceiling && excess[mask] < excess[best])
            best = mask;
    const size_t rare = (size_t)((int64_t)excess[0] + excess[best]) / 2;
    work_resize(work, excess, 0, sizeof *excess);
    if (rare > length / LEAST_SPARSENESS)
        return (struct sparse_space){0};
    return (struct sparse_space){(unsigned)(best & (ceiling - 1)), best >= ceiling, take};
}
