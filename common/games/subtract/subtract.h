/* The sets of subtraction games. Each form lists its members and finds values its own way. */
#pragma once

#include "games/subtract/take_values.h"
#include "model/sequenced.h"

struct member_range {
    struct number first;
    struct number last;
};

/* The detail of a subtraction game's rules. */
struct subtract_set {
    struct sequence sequence; /* unused where the values have a closed form */
    const struct set_form *form;
    const struct set_values *values;
    struct span name; /* as the request wrote it */

    /* Of a list: they rise, and do not touch. The base of powers is the rules' parameter. */
    const struct member_range *ranges;
    size_t range_count;

    struct sieve sieve; /* of the primes, as far as moves have needed it */
};

static inline const struct subtract_set *set_in(const struct rules *rules)
{
    return rules->detail;
}

struct set_form {
    /* Offers each member that fits the heap. */
    void (*moves)(struct work *work, const struct part *part, struct move_sink *sink);
    bool (*contains)(struct work *work, const struct rules *rules, struct number take);
};

/* The hooks of struct game, and of struct theory for the heaps of value 0 or 1. */
struct set_values {
    struct number (*value)(struct work *work, const struct part *part);
    void (*moves_to)(struct work *work, const struct part *part, struct number value,
                     struct move_sink *sink);
    const char *(*value_reason)(struct work *work, const struct part *part);
    struct period (*period)(struct work *work, const struct rules *rules);
    /* It may find a heap past the range. */
    bool (*find)(struct work *work, const struct rules *rules, uint32_t value,
                 const struct start_range *range, struct number *heap);
    struct number (*count)(struct work *work, const struct rules *rules, uint32_t value,
                           struct number bound);
};

extern const struct set_form list_form, powers_form, squares_form, fibonacci_form, primes_form;
extern const struct set_values range_values, outlier_values, powers_values, tabled_values;

/* Reads `set->name`, such as "1-5,9", into its ranges. */
void subtract_list_read(struct work *work, struct subtract_set *set);

/* Whether a list is {a, k} or {1, 2, ... m, k}. */
bool subtract_list_has_outlier(struct work *work, const struct subtract_set *set);

/* The sequence of a list's values. */
struct sequence subtract_list_sequence(struct work *work, const struct subtract_set *set);

/* How many numbers below `bound` have one of the `length` residues from `first` on. */
struct number count_in_runs(struct work *work, struct number bound, struct number modulus,
                            struct number first, struct number length);

/* Offers the takes of the range that fit the heap, and says if more are wanted. */
bool offer_member_range(struct move_sink *sink, struct member_range range, struct number heap);
