/* Builds the table of a splitting game, a block of heaps at a time. */
#include "games/octal/split_values.h"

#include "games/octal/split_mex.h"

/* Each kernel has tables of its own, so that they can be compared. */
struct split_kind {
    struct sequence_kind sequence;
    enum kernel_choice kernel;
};

struct split_builder {
    struct sequence_state sequence;
    size_t ceiling;
    struct split_plan plan;
};

/* Weighed so that a step takes about a nanosecond with AVX2. */
static uint64_t steps_of(const struct split_mex *mex)
{
    const struct split_plan *plan = mex->plan;
    const uint64_t probes = plan->ring.size ? plan->probed + plan->common_probes.count : 0;
    const uint64_t each_heap = 60 + 2U * mex->history.rule->longest_take + probes / 4;
    return SEQUENCE_BLOCK * each_heap + mex->splits_marked / 2 + mex->splits_searched / 16 +
           mex->searches * 20;
}

static void find_values(struct split_builder *builder, struct split_mex *mex, uint16_t *values)
{
    struct split_plan *plan = &builder->plan;
    struct split_history *history = &mex->history;
    struct code_set common[SEQUENCE_BLOCK];
    struct code_set rare[SEQUENCE_BLOCK];
    const bool probing = plan->ring.size > 0;
    if (probing) {
        plan->kernel->gather(plan->ring, plan->rare_probes, history->length, common);
        plan->kernel->gather(plan->ring, plan->common_probes, history->length, rare);
    }
    for (size_t i = 0; i < SEQUENCE_BLOCK; i++, history->length++) {
        const unsigned value =
            probing ? split_mex_finish(mex, common[i], rare[i]) : split_mex_find(mex);
        if (value >= SPLIT_VALUE_LIMIT) {
            builder->sequence.overflow = history->length;
            return;
        }
        values[history->length] = (uint16_t)value;
        split_plan_record(plan, history->rule, history->length, value);
        while (value >= history->ceiling)
            history->ceiling *= 2;
    }
    builder->ceiling = history->ceiling;
}

static uint64_t build_block(struct work *work, struct table *table, void *values, size_t from)
{
    const struct split_kind *kind = (const struct split_kind *)table_kind_of(table);
    struct split_builder *builder = table_state(table);
    const struct split_rule *rule = table_key(table);
    uint8_t seen[SPLIT_VALUE_LIMIT];
    struct split_mex mex = {
        .history = {rule, values, from, from ? builder->ceiling : 1},
        .plan = &builder->plan,
        .seen = seen,
    };
    if (from == 0)
        builder->plan.kernel = split_kernel_for(kind->kernel);
    if (sequence_is_checkpoint(from))
        split_plan_make(work, table, &builder->plan, &mex.history);
    split_plan_reserve(work, table, &builder->plan, rule);
    find_values(builder, &mex, values);
    return steps_of(&mex);
}

#define SPLIT_KIND SEQUENCE_KIND(struct split_builder, uint16_t, NULL, build_block)

struct sequence sequence_of_splits(const struct split_rule *rule, enum kernel_choice kernel)
{
    static const struct split_kind kinds[KERNEL_CHOICES] = {
        {SPLIT_KIND, KERNEL_FASTEST},
        {SPLIT_KIND, KERNEL_PORTABLE},
        {SPLIT_KIND, KERNEL_AVX2},
        {SPLIT_KIND, KERNEL_AVX512},
    };
    const struct period_test test = {rule->unequal ? PERIOD_OF_UNEQUAL_SPLITS : PERIOD_OF_SPLITS,
                                     rule->longest_take};
    return sequence_of(&kinds[kernel].sequence, rule, split_rule_size(rule->longest_take), test);
}
