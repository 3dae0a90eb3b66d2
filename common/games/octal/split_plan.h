/* Which splits to try for every heap. The plan is made afresh at each checkpoint. */
#pragma once

#include "games/octal/split_values.h"

/*
 * Sparse space: a division of values into common and rare, such that two common pieces always make
 * a rare value. Any such division gives exact tables; one with few rare heaps gives fast ones.
 */
struct sparse_space {
    unsigned mask;       /* a value is common if it has an odd number of these bits; 0: none is */
    unsigned alternates; /* 1 if the two classes change places at every other heap */
    unsigned take;       /* they do so at the heaps that are an odd distance from this */
};

static inline bool sparse_is_common(struct sparse_space space, size_t heap, unsigned value)
{
    return ((unsigned)__builtin_parity(value & space.mask) ^
            (space.alternates & (unsigned)(heap ^ space.take))) != 0;
}

/*
 * The parity of a value's masked bits tells its class. So within one class, the mask's lowest bit
 * follows from the others, and can be dropped. The remaining bits are the value's *code*. Codes are
 * in the same order as their values, and the code of an xor is the xor of the codes.
 */
static inline unsigned sparse_code(struct sparse_space space, unsigned value)
{
    const unsigned below = (space.mask & -space.mask) - 1;
    return (value & below) | (value >> 1 & ~below);
}

static inline unsigned sparse_value(struct sparse_space space, size_t heap, bool common,
                                    unsigned code)
{
    const unsigned dropped = space.mask & -space.mask;
    const unsigned value = (code & (dropped - 1)) | (code & -dropped) << 1;
    return sparse_is_common(space, heap, value) == common ? value : value | dropped;
}

/* A split with one piece fixed. The other is the heap less `distance`: the take and that piece. */
struct fixed_split {
    uint32_t distance;
    uint16_t take;
    uint16_t value; /* of the fixed piece */
};

struct split_plan {
    const struct split_kernel *kernel;
    struct sparse_space space;

    /* Every split with a rare piece. Only these can leave a common value. */
    struct fixed_split *rare_splits;
    size_t rare_count;
    size_t probed;
    struct probes rare_probes; /* the first `probed` of those, in the form that the kernel reads */

    /* Some splits with a common piece of each value, which between them leave most rare values. */
    struct probes common_probes;

    struct code_ring ring; /* the common heaps; its size is 0 if the kernel gathers nothing */
};

/* What a plan is made from. */
struct split_history {
    const struct split_rule *rule;
    const uint16_t *values;
    size_t length;
    size_t ceiling; /* a power of two above every value */
};

/* If this call is cut short, the plan is unusable until the call is made again. */
void split_plan_make(struct work *work, struct table *table, struct split_plan *plan,
                     const struct split_history *history);

/* Makes room to record one more block. */
void split_plan_reserve(struct work *work, struct table *table, struct split_plan *plan,
                        const struct split_rule *rule);

/* Brings the plan up to date with the value of the next heap. */
void split_plan_record(struct split_plan *plan, const struct split_rule *rule, size_t heap,
                       unsigned value);
