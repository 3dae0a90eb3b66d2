/* Guesses a misere quotient heap by heap, and puts each guess to the verifier. */
#pragma once

#include "quotient/verifier.h"

enum {
    QUOTIENT_MOST_ORDER = 1 << 13,
};

/* Embed it first in a struct of your own. */
struct heap_source {
    /* Appends the options of a heap, as verifier_take() reads them. */
    void (*list)(struct heap_source *self, size_t heap, struct cell_list *options);
};

/* The least sum that has an element: that of an earlier element, and one more heap. */
struct least_sum {
    uint32_t earlier;
    uint32_t heap;
};

/* A monoid whose elements are in the order of their least sums, and each heap's element. */
struct candidate {
    struct monoid monoid;
    struct least_sum *least;
    element_t *elements;
    size_t heaps;
};

/* One request's scratch space for guessing. Start with `source` and `verifier.work` set. */
struct quotient_guesser {
    struct heap_source *source;
    struct verifier verifier; /* its `steps` include those of the guessing */
    struct candidate guess;   /* the latest */

    struct cell_list all; /* the options of the first `listed` heaps */
    size_t *ends;
    size_t listed;
    size_t end_capacity;
    struct cell_list one;
};

/* Calls verifier_take() for one heap of the candidate. */
void guesser_take(struct quotient_guesser *guesser, const struct candidate *candidate, size_t heap);

enum guess_result {
    GUESS_PROVED,
    GUESS_MADE, /* it is in `guess` */
    GUESS_TOO_LARGE,
};

/*
 * Call this once the verifier has passed all the candidate's heaps. If an element of the monoid
 * fits the next heap, it is proved and appended to the candidate's elements. Otherwise `guess`
 * becomes a larger candidate, with a new element for that heap.
 */
enum guess_result guesser_extend(struct quotient_guesser *guesser,
                                 const struct candidate *candidate);

/* Proves the candidate, or makes one whose least wrong sum comes later. */
enum guess_result guesser_check(struct quotient_guesser *guesser,
                                const struct candidate *candidate);

/* In text.c: an element as a product of generators, such as ab^2c. */
void quotient_write_element(struct work *work, const struct candidate *proved, element_t element);

/* An item each for the generators, the relations among them, and the losing elements. */
void quotient_write_monoid(struct work *work, const struct candidate *proved);
