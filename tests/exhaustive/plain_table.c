#include "plain_table.h"

#include <assert.h>

#include "../unit/plain_game.h"
#include "scratch.h"

static void find_period(struct plain_table *table)
{
    for (int period = 1; period <= table->length / 4; period++) {
        int start = table->length - period;
        while (start > 0 && table->values[start - 1] == table->values[start - 1 + period])
            start--;
        if (start <= table->length / 4) {
            table->preperiod = start;
            table->period = period;
            return;
        }
    }
}

struct plain_table plain_table(const struct rulebook *rules, int length)
{
    assert(length <= LARGEST_HEAP);
    const struct plain_game game = {rules->digits, (size_t)rules->largest_take,
                                    rules->splits_unequally};
    uint32_t *values = scratch_array(length, sizeof *values);
    for (size_t heap = 0; heap < (size_t)length; heap++)
        values[heap] = plain_mex(game, values, heap);
    struct plain_table table = {.length = length, .values = (int *)values};
    find_period(&table);
    return table;
}

/* Takes whole periods off a heap until it is in the first one. Returns what is left. */
static int fold(const struct plain_table *table, mpz_srcptr heap, mpz_ptr periods)
{
    assert(table->period > 0);
    if (mpz_cmp_si(heap, table->preperiod) < 0)
        return (int)mpz_get_si(heap);
    mpz_sub_ui(periods, heap, (unsigned long)table->preperiod);
    return table->preperiod + (int)mpz_fdiv_q_ui(periods, periods, (unsigned long)table->period);
}

int periodic_value(const struct plain_table *table, mpz_srcptr heap)
{
    return table->values[fold(table, heap, scratch_number())];
}

static unsigned long zeros_between(const struct plain_table *table, int first, int bound)
{
    unsigned long zeros = 0;
    for (int heap = first; heap < bound; heap++)
        zeros += table->values[heap] == 0;
    return zeros;
}

mpz_ptr periodic_zeros(const struct plain_table *table, mpz_srcptr bound)
{
    mpz_ptr zeros = scratch_number();
    const int folded = fold(table, bound, zeros);
    mpz_mul_ui(zeros, zeros,
               zeros_between(table, table->preperiod, table->preperiod + table->period));
    mpz_add_ui(zeros, zeros, zeros_between(table, 0, folded));
    return zeros;
}
