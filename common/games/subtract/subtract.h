/* The sets of subtraction games. Each form lists its members and finds values its own way. */
#pragma once

#include "model/theory.h"
#include "tables/sieve.h"
#include "tables/takes.h"

struct member_range {
    struct number first;
    struct number last;
};

/* Values that follow from a heap's residue: see closed_forms.c. */
struct closed_form {
    struct number unit;
    struct number round;   /* the period that the set has without an outlier */
    struct number outlier; /* 0 if it has none that counts, and then `levels` is 0 too */
    struct number levels;  /* how many values a round has */
    struct number length;  /* the least period; 0 until the form is needed */
};

/* The detail of a subtraction game's rules. */
struct subtract_set {
    struct sequence sequence; /* unused where the values have a closed form */
    const struct set_form *form;
    struct span name; /* as the request wrote it */

    /* Those of a list rise, and do not touch. Powers have the two ranges 1 and the base. */
    const struct member_range *ranges;
    size_t range_count;
    struct closed_form closed;

    struct sieve sieve; /* of the primes, as far as moves have needed it */
};

static inline const struct subtract_set *subtract_set_of(const struct rules *rules)
{
    return rules->detail;
}

struct set_form {
    /* Offers each member that fits the heap. */
    void (*moves)(struct work *work, const struct part *part, struct move_sink *sink);
    bool (*contains)(struct work *work, const struct rules *rules, struct number take);
};

extern const struct set_form subtract_list_form, subtract_powers_form;

/* Each serves misere play too, where a heap acts as the nim heap of its value. */
extern const struct theory subtract_closed_theory, subtract_tabled_theory, bachet_theory;

/* Reads `set->name`, such as "1-5,9", into its ranges. */
void subtract_list_read(struct work *work, struct subtract_set *set);

/* Whether a list is one range, {a, k} or {1, 2, ... m, k}. */
bool subtract_list_has_closed_form(struct work *work, const struct subtract_set *set);

/* The sequence of a list's values. */
struct sequence subtract_list_sequence(struct work *work, const struct subtract_set *set);

/* Offers the takes of the range that fit the heap, and says if more are wanted. */
bool subtract_offer_range(struct move_sink *sink, struct member_range range, struct number heap);

/* Offers the powers whose exponents are even, if wanted[0], and odd, if wanted[1]. */
void subtract_offer_powers(struct move_sink *sink, const struct part *part, const bool wanted[2]);

/* In primes.c. */
struct sequence sequence_of_prime_takes(void);
