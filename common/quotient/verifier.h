/*
 * Proves that a monoid decides all misere sums of some heaps: that a sum loses exactly when the
 * product of its heaps' elements does. Nothing else about a quotient has to be trusted.
 */
#pragma once

#include "math/interner.h"

/* Of a monoid. 0 is the identity. */
typedef uint16_t element_t;

struct monoid {
    size_t order;
    element_t *products; /* `order` rows of `order` */
    bool *loses;
};

static inline element_t monoid_times(const struct monoid *monoid, size_t x, size_t y)
{
    return monoid->products[x * monoid->order + y];
}

/* Whether it is commutative and associative, with an identity that wins, as the empty sum does. */
bool monoid_is_sound(struct work *work, const struct monoid *monoid);

/*
 * A sum with the element `sum` is *stuck* in a `context` if their product wins, and yet no move in
 * the sum makes it lose. It is the sum of an earlier such record, and one more heap.
 */
struct stuck_sum {
    element_t sum;
    element_t context;
    uint32_t earlier;
    uint32_t heap; /* NO_HEAP for the empty sum */
};

#define NO_HEAP UINT32_MAX

/* Starts with `work` set and the rest zero. Sets of elements are `words` words of bits. */
struct verifier {
    struct work *work;
    uint64_t steps; /* spent so far */
    const struct monoid *monoid;
    size_t words;
    uint64_t *losing; /* for each element, the contexts in which it loses */
    uint64_t *stuck;  /* and those in which a sum that has a move, and this element, is stuck */
    uint64_t *moving; /* the contexts in which the heap in hand has a move that loses */
    bool can_move;
    element_t *links;
    size_t heaps;  /* added so far */
    size_t passed; /* of those, by both tests */

    /* Each pair once, by its least sum, comparing the numbers of the latest heap first. */
    struct stuck_sum *sums;
    size_t count;
    size_t capacity;
};

static inline void verifier_spend(struct verifier *verifier, uint64_t steps)
{
    verifier->steps += steps;
    work_charge(verifier->work, steps);
}

/* Starts again, with no heaps. The monoid must last. */
void verifier_start(struct verifier *verifier, const struct monoid *monoid);

/*
 * Takes the next heap in hand. Each option is the numbers of earlier heaps, and then NO_HEAP.
 * `elements` are those of the earlier heaps.
 */
void verifier_take(struct verifier *verifier, struct cell_span options, const element_t *elements);

/*
 * The element is right for the heap in hand if it passes two tests. The first is that no move leads
 * from a loss to a loss: this returns the first context in which one does, or else the order.
 */
size_t verifier_find_clash(struct verifier *verifier, element_t element);

/*
 * Adds the heap, and returns whether it passes the second: each win that has a move has one to a
 * loss. If not, the last of `sums` is the least that has none, and only verifier_undo() may follow.
 */
bool verifier_add(struct verifier *verifier, element_t element);

/* Whether verifier_add() would return at once, and note no sum. */
bool verifier_covers(const struct verifier *verifier, element_t element);

/* Passes a heap that it covered when the same heaps were added before. */
static inline void verifier_skip(struct verifier *verifier)
{
    verifier->heaps++;
    verifier->passed++;
}

/* Takes back a heap that failed the second test, given the `count` from before it. */
void verifier_undo(struct verifier *verifier, size_t count);
