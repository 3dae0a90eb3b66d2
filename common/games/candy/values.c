/*
 * Grundy values of the candy game. A move keeps one pile and splits it, so the options of (a, b)
 * are the splits of a and those of b: it is enough to store, for each pile, the set of their
 * values.
 */
#include "tables/pile_values.h"
#include "tables/value_set.h"

enum {
    REACH = 20000,
    MOST = 131071,
    PILES_PER_VALUE = 8, /* the values of a pile n stay near n / 13 or below */
};

static size_t largest_value(const struct pile_key *key)
{
    return key->side / PILES_PER_VALUE;
}

static size_t value_in(const uint64_t *sets, size_t words, size_t a, size_t b)
{
    return value_set_mex(sets + a * words, sets + b * words, sets + b * words);
}

static void fill_set(struct work *work, const struct pile_key *key, uint64_t *sets, size_t pile)
{
    const size_t words = value_set_words(largest_value(key));
    if (pile == 1)
        value_set_add(sets + words, 0); /* eating it too leaves the end of the game */
    for (size_t piece = 1; piece <= pile / 2; piece++) {
        const size_t value = value_in(sets, words, piece, pile - piece);
        if (value > largest_value(key))
            work_fail(work, ERROR_LIMIT, "the values of candy outgrow their table at a pile of %zu",
                      pile);
        value_set_add(sets + pile * words, value);
    }
}

static void extend(struct work *work, struct table *table, size_t wanted)
{
    const struct pile_key *key = table_key(table);
    uint64_t *sets =
        table_reserve(work, table, wanted * value_set_words(largest_value(key)), sizeof *sets);
    for (size_t pile = table_peek(table).length; pile < wanted; pile++) {
        work_charge(work, 4 * pile);
        fill_set(work, key, sets, pile);
        table_publish(table, pile + 1);
    }
}

static const struct table_kind candy_kind = {.extend = extend};

uint64_t candy_value(struct work *work, struct pile_values *values, uint64_t lower, uint64_t upper)
{
    if (upper >= values->view.length)
        pile_values_reach(work, values, (struct pile_table){"candy", &candy_kind, 0, REACH, MOST},
                          upper);
    return value_in(values->view.items, value_set_words(largest_value(&values->key)), lower, upper);
}
