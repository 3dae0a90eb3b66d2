/*
 * Windows make a long interval of moves cost about as much as one move.
 *
 * The states of an interval lie evenly on a line, such as a row, a column or a diagonal. A *window*
 * is a stretch of one line, with a tally of its states' values. The next state to use that line
 * usually wants nearly the same stretch, so the window only has to slide a little.
 */
#pragma once

#include "math/interner.h"
#include "rule/memo.h"

enum {
    RULE_MOST_WINDOWS = 1024, /* for the intervals of one state */
};

/* One request's windows on a memo. It starts with the first four members set and the rest zero. */
struct rule_windows {
    struct work *work;
    struct table *table;
    const struct rule_memo *memo;
    /*
     * A game of one heap keeps its first few windows in the table. Its intervals may be millions
     * long, so a request that asks for one more heap must not have to fill them again.
     */
    struct rule_window **kept;

    struct interner lines;
    struct rule_window *windows; /* by line */
    size_t capacity;
    size_t bytes;
    struct cell_list key;
    struct cell_list open; /* the lines of the state in hand */
};

/* Begins the next state. */
void rule_windows_begin(struct rule_windows *windows);

/*
 * Opens a window on an interval, whose numbers are below 2^62. Returns how many lanes it holds from
 * the first on. It stops before a state that is not solved; and for outcomes, once it has a loser.
 */
uint64_t rule_windows_open(struct rule_windows *windows, const struct rule_column *columns,
                           uint32_t lanes);

/* The least value from this one on that no open window holds. */
uint32_t rule_windows_absent(const struct rule_windows *windows, uint32_t value);
