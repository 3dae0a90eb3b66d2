/*
 * Grundy values of Wythoff's game. The options of a cell lie on two lines (one pile stays) and in a
 * diagonal band. Each line and band keeps the set of its values so far as bits, so that a mex reads
 * 64 candidates at a time, starting past those that the fullest of the three sets has anyway.
 */
#include "tables/pile_values.h"
#include "tables/value_set.h"

enum {
    MOST_SIDE = 32768,  /* a value is at most the sum of the piles, and must fit a cell */
    WIDEST_BY_CELL = 4, /* past this gap, uniting whole sets costs less than adding each cell */
};

typedef uint16_t cell;

struct state {
    uint64_t *lines;   /* by pile */
    uint64_t *bands;   /* by difference of the piles */
    uint64_t *windows; /* by pile, for a wide gap: the values of the line's last `gap` cells */
};

static size_t set_words(const struct pile_key *key)
{
    return value_set_words(2 * key->side);
}

static size_t place_of(size_t x, size_t y)
{
    return x <= y ? y * (y + 1) / 2 + x : place_of(y, x);
}

/* The next cell on this diagonal reaches, with two takes, this cell and those just behind it. */
static void widen_band(uint64_t *band, const cell *cells, size_t gap, size_t x, size_t y)
{
    for (size_t behind = 0; behind < gap && behind <= x; behind++)
        value_set_add(band, cells[place_of(x - behind, y)]);
    for (size_t behind = 1; behind < gap && behind <= y; behind++)
        value_set_add(band, cells[place_of(x, y - behind)]);
}

/* The values on a line are distinct, so the one that leaves the window can be cleared. */
static const uint64_t *slide_window(const struct pile_key *key, const struct state *state,
                                    const cell *cells, size_t pile, size_t other)
{
    uint64_t *window = state->windows + pile * set_words(key);
    value_bits_add(window, cells[place_of(pile, other)]);
    if (other >= key->gap)
        value_bits_remove(window, cells[place_of(pile, other - key->gap)]);
    return window;
}

static void fill_row(const struct pile_key *key, const struct state *state, cell *cells, size_t y)
{
    const size_t words = set_words(key);
    uint64_t *row = state->lines + y * words;
    for (size_t x = 0; x <= y; x++) {
        uint64_t *column = state->lines + x * words;
        uint64_t *band = state->bands + (y - x) * words;
        const cell value = (cell)value_set_mex(row, column, band);
        cells[place_of(x, y)] = value;
        value_set_add(row, value);
        value_set_add(column, value);
        if (state->windows)
            value_set_unite(band, slide_window(key, state, cells, x, y),
                            slide_window(key, state, cells, y, x), x + y);
        else
            widen_band(band, cells, key->gap, x, y);
    }
}

static void extend(struct work *work, struct table *table, size_t wanted)
{
    const struct pile_key *key = table_key(table);
    struct state *state = table_state(table);
    const size_t words = key->side * set_words(key);
    if (!state->lines)
        state->lines = table_resize(work, table, NULL, words, sizeof *state->lines);
    if (!state->bands)
        state->bands = table_resize(work, table, NULL, words, sizeof *state->bands);
    if (!state->windows && key->gap > WIDEST_BY_CELL)
        state->windows = table_resize(work, table, NULL, words, sizeof *state->windows);
    cell *cells = table_reserve(work, table, place_of(0, wanted), sizeof *cells);
    for (size_t y = table_peek(table).length; y < wanted; y++) {
        work_charge(work, y * (10 + y / VALUE_SET_WORD + (state->windows ? y / 32 : 4 * key->gap)));
        fill_row(key, state, cells, y);
        table_publish(table, y + 1);
    }
}

static const struct table_kind wythoff_kind = {extend, sizeof(struct state)};

/* A wide band costs more for each cell. */
static uint64_t reach_for(uint64_t gap)
{
    return gap <= WIDEST_BY_CELL ? 8000 : 4000;
}

uint64_t wythoff_value(struct work *work, struct pile_values *values, uint64_t gap, uint64_t lower,
                       uint64_t upper)
{
    if (upper >= values->view.length)
        pile_values_reach(
            work, values,
            (struct pile_table){"wythoff", &wythoff_kind, gap, reach_for(gap), MOST_SIDE - 1},
            upper);
    return ((const cell *)values->view.items)[place_of(lower, upper)];
}
