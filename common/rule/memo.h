/* The values of a rule's states: in a dense box from 0 where they fill one, and hashed elsewhere.
 */
#pragma once

#include <pthread.h>

#include "rule/machine.h"
#include "tables/table.h"

/* A *cell* is 0 for a state that is not yet solved, and else its value with this bit. */
#define CELL_KNOWN   (UINT32_C(1) << 31)
#define CELL_VALUE   (CELL_KNOWN - 1)
#define CELL_NO_MOVE UINT32_MAX /* of a lane that is masked, or holds a negative number */

struct rule_box {
    uint32_t *cells; /* the last number changes fastest */
    uint64_t extents[RULE_MOST_WIDTH];
};

/* The table's builder writes under the lock, and anyone else reads under it. */
struct rule_memo {
    pthread_mutex_t lock;
    size_t width;
    size_t count;
    uint32_t largest; /* value */
    struct rule_box box;
    size_t boxed;
    uint32_t *slots; /* each is a cell and then its state */
    size_t slot_count;
    size_t hashed;
    uint64_t seed;                   /* so that no rule can aim its states at one slot */
    int64_t corner[RULE_MOST_WIDTH]; /* the largest of each number among all the states */
};

void rule_memo_init(struct rule_memo *memo, size_t width);

/* For a reader that is not the builder. An event loop does not wait, but defers its request. */
void rule_memo_lock(struct work *work, struct rule_memo *memo);

/* The state's cell, read under the lock. */
uint32_t rule_memo_peek(struct work *work, struct rule_memo *memo, const int64_t *state);

uint32_t rule_memo_cell(const struct rule_memo *memo, const int64_t *state);

/* The cell of each lane's result: known if all its pieces are, with the xor of their values. */
void rule_memo_read(const struct rule_memo *memo, const struct rule_batch *batch, uint32_t *cells);

/* Cells of the box at even distances. */
struct rule_line {
    const uint32_t *cells;
    ptrdiff_t stride;
};

/* The cells of one piece in all the lanes, if they form a line. If not, `cells` is NULL. */
struct rule_line rule_memo_line(const struct rule_memo *memo, const struct rule_column *columns,
                                uint64_t lanes);

/* `goal` is the state that was asked for: the box may as well grow to hold it. */
void rule_memo_store(struct work *work, struct table *table, struct rule_memo *memo,
                     const int64_t *state, uint32_t value, const int64_t *goal);

/* In window.c. */

enum {
    WINDOW_LEVELS = 9, /* enough for any value */
};

/*
 * Which values occur in an interval of heaps that slides one way. Each heap that enters gets the
 * next tick, and each value keeps the tick of its latest heap. It starts zeroed.
 */
struct rule_window {
    int64_t first; /* these are heaps times the direction */
    int64_t next;
    int direction;
    uint32_t tick;  /* of the heap before `next` */
    uint32_t since; /* the tick at which the interval in hand starts */
    size_t capacity;
    uint32_t *levels[WINDOW_LEVELS]; /* the ticks by value, and then lower bounds for groups */
};

/* An interval of heaps times a direction, 1 or -1. */
struct rule_interval {
    int64_t first;
    int64_t last;
    int direction;
};

/* Whether it can reach the interval by sliding on. */
bool rule_window_serves(const struct rule_window *window, struct rule_interval interval);

/* Moves it to the interval, or says false and stops with `next` at a heap that is not solved. */
bool rule_window_slide(struct work *work, struct table *table, struct rule_window *window,
                       const struct rule_memo *memo, struct rule_interval interval);

/* The least value from this one on that no heap of its interval has. */
size_t rule_window_absent(const struct rule_window *window, size_t value);
