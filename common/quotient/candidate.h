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

/* One request's space for the work. Starts with `source` and `verifier.work` set. */
struct quotient_guesser {
    struct heap_source *source;
    struct verifier verifier; /* its steps count those of guessing too */
    struct candidate guess;   /* the latest */

    struct cell_list all; /* of the first `listed` heaps */
    size_t *ends;
    size_t listed;
    size_t end_capacity;
    struct cell_list one;
};

/* Has the verifier take a heap of the candidate in hand. */
void guesser_take(struct quotient_guesser *guesser, const struct candidate *candidate, size_t heap);

enum guess_result {
    GUESS_PROVED,
    GUESS_MADE, /* it is in `guess` */
    GUESS_TOO_LARGE,
};

/*
 * The verifier has passed the candidate's heaps. Proves an element for the next heap, and stores it
 * after the others; or if none serves, makes a guess in which that heap has a new one.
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
