/* Which splits to try for every heap. The plan is made afresh at each checkpoint. */
#pragma once

#include "games/octal/sparse_space.h"
#include "games/octal/split_kernel.h"

/* A split with one piece fixed. The other is the heap less `distance`: the take and that piece. */
struct fixed_split {
    uint32_t distance;
    uint16_t take;
    uint16_t value; /* of the fixed piece */
};

struct split_plan {
    const struct split_kernel *kernel;
    struct sparse_space space;

    /* Every split with a rare piece: only these leave common values. The first `probed` ... */
    struct fixed_split *rare_splits;
    size_t rare_count;
    size_t probed;
    struct probes rare_probes; /* ... are also here, for the kernel */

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

/* If it is cut short, the plan is of no use until it is made again. */
void split_plan_make(struct work *work, struct table *table, struct split_plan *plan,
                     const struct split_history *history);

/* Makes room to record one more block. */
void split_plan_reserve(struct work *work, struct table *table, struct split_plan *plan,
                        const struct split_rule *rule);

/* Brings the plan up to date with the value of the next heap. */
void split_plan_record(struct split_plan *plan, const struct split_rule *rule, size_t heap,
                       unsigned value);
