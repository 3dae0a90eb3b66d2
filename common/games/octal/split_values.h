/* The Grundy values of games that may split a heap: the octal games and Grundy's game. */
#pragma once

#include "games/octal/split_kernel.h"
#include "tables/sequence.h"

/* The bits of an octal digit: what the take at its place may leave. */
enum {
    LEAVES_NOTHING = 1,
    LEAVES_ONE_HEAP = 2,
    LEAVES_TWO_HEAPS = 4,
};

/* The struct's bytes are the key of its table, so it must have no padding. */
struct split_rule {
    uint16_t longest_take;
    uint8_t unequal;  /* whether the two heaps must differ */
    uint8_t digits[]; /* for the takes 0 to `longest_take` */
};

static inline size_t split_rule_size(size_t longest_take)
{
    return offsetof(struct split_rule, digits) + longest_take + 1;
}

/* Whether the take, which is at most the heap, may leave the rest unsplit. */
static inline bool split_rule_takes_whole(const struct split_rule *rule, uint64_t heap, size_t take)
{
    return rule->digits[take] & (take == heap ? LEAVES_NOTHING : LEAVES_ONE_HEAP);
}

/* The largest that the smaller piece of `rest` tokens may be. */
static inline uint64_t split_rule_middle(const struct split_rule *rule, uint64_t rest)
{
    return (rest - (rule->unequal && rest > 0)) / 2;
}

/* The rule lasts as long as the request, and the kernel is one that this processor can run. */
struct sequence sequence_of_splits(const struct split_rule *rule, enum kernel_choice kernel);
