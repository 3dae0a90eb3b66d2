/*
 * Proves that a monoid is the misere quotient of some heaps.
 *
 * In misere play, no single number says how a heap acts in a sum. Instead, each heap gets an
 * element of a finite commutative monoid, and some elements are marked as losing. The claim is that
 * a sum of heaps loses exactly when the product of their elements is marked. The verifier proves
 * that claim for all sums, one heap at a time. It is the only part of quotient/ that has to be
 * trusted.
 *
 * A *context* is the element of the rest of a sum. The *current heap* is the one that
 * verifier_take() was last given.
 */
#pragma once

#include "math/interner.h"

/* An element of a monoid. The identity is 0. */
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

/*
 * Whether the monoid is commutative and associative, and its identity wins, as the empty sum does.
 */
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
    /* For each element, the contexts in which a sum that has it, and has a move, is stuck. */
    uint64_t *stuck;
    uint64_t *moving; /* the contexts in which the current heap has a move to a loss */
    bool can_move;
    element_t *links;
    size_t heaps;  /* added so far */
    size_t passed; /* how many of those have passed both tests */

    /*
     * Each stuck pair of an element and a context, listed once with its least sum. Sums are ordered
     * by their copies of the latest heap, then of the heap before it, and so on.
     */
    struct stuck_sum *sums;
    size_t count;
    size_t capacity;
};

static inline void verifier_spend(struct verifier *verifier, uint64_t steps)
{
    verifier->steps += steps;
    work_charge(verifier->work, steps);
}

/* Starts a new proof, with no heaps. The monoid must outlast the proof. */
void verifier_start(struct verifier *verifier, const struct monoid *monoid);

/*
 * Makes the next heap the current one. Each of its options is a list of earlier heaps, ended by
 * NO_HEAP. `elements` has the element of each earlier heap.
 */
void verifier_take(struct verifier *verifier, struct cell_span options, const element_t *elements);

/*
 * An element is right for the current heap if it passes two tests. The first test is that no move
 * leads from a loss to a loss. Returns the first context in which a move does so, or the order of
 * the monoid if there is none.
 */
size_t verifier_find_clash(struct verifier *verifier, element_t element);

/*
 * Adds the current heap, and runs the second test: every win that has a move must have a move to a
 * loss. If the test fails, the last of `sums` is the least counterexample, and only verifier_undo()
 * may follow.
 */
bool verifier_add(struct verifier *verifier, element_t element);

/* Whether verifier_add() would succeed at once, without recording a new stuck sum. */
bool verifier_covers(const struct verifier *verifier, element_t element);

/* Replays a heap for which verifier_covers() was true in an earlier run of the same proof. */
static inline void verifier_skip(struct verifier *verifier)
{
    verifier->heaps++;
    verifier->passed++;
}

/* Takes back a heap that failed the second test, given the `count` from before it. */
void verifier_undo(struct verifier *verifier, size_t count);
