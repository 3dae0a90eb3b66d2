/*
 * Builds the table of a splitting game, a block of heaps at a time.
 *
 * A heap of n has about n / 2 splits, so the plain mex takes quadratic time. The sparse space
 * method avoids most splits. The values are divided into common and rare ones, such that two common
 * pieces always leave a rare value. So the few splits with a rare piece show all the common values
 * that a move can leave. The least other common value is the *candidate*. It is the mex, unless
 * some rare value below it is missing too. Each such rare value is searched for, and almost always
 * turns up among the first few splits.
 *
 * Where those searches grow long, as they do in a game with no sparse space, the splits are
 * *sifted*: one pass over them looks for many missing values at once.
 */
#include "games/octal/split_values.h"

#include "games/octal/split_plan.h"

enum {
    /* Larger values do not fit the table. */
    SPLIT_VALUE_LIMIT = 1 << 15,
    /* Without probes, this many splits for each possible value are marked before any search. */
    MARKS_PER_VALUE = 2,
    /* Once a heap's searches have read more splits than this, sifting takes over. */
    MOST_SEARCHED = 2048,
};

struct split_mex {
    struct split_history history; /* its length is the heap being computed */
    const struct split_plan *plan;
    uint8_t *seen; /* scratch space, for the values up to the ceiling */

    /* Counts of the work done, from which the steps are charged. */
    uint64_t splits_marked;
    uint64_t splits_searched;
    uint64_t searches;
};

/* Whether a split leaves the value. Those with a smaller piece below `first` are known not to. */
static bool search_splits(struct split_mex *mex, unsigned value, size_t first)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 0; take <= rule->longest_take && take < heap; take++) {
        const size_t end = split_rule_middle(rule, heap - take) + 1;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS) || first >= end)
            continue;
        const size_t found = mex->plan->kernel->search(mex->history.values, heap - take, first, end,
                                                       (uint16_t)value);
        mex->searches++;
        mex->splits_searched += found - first;
        if (found < end)
            return true;
    }
    return false;
}

static bool can_split(const struct split_rule *rule, size_t heap, struct fixed_split split)
{
    return split.distance < heap &&
           !(rule->unequal && heap - split.distance == split.distance - split.take);
}

static void mark_whole_takes(struct split_mex *mex)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 1; take <= rule->longest_take && take <= heap; take++)
        if (split_rule_takes_whole(rule, heap, take))
            mex->seen[mex->history.values[heap - take]] = 1;
}

/*
 * How many of the first rare splits are sure to be legal, and so need no can_split(). The probes
 * always are. With no probes, the list is still in the order of its heaps, and only the latest of
 * those can leave the other piece empty.
 */
static size_t count_certain_splits(const struct split_plan *plan, const struct split_rule *rule)
{
    if (rule->unequal)
        return 0;
    const size_t latest = rule->longest_take * (rule->longest_take + (size_t)1);
    return plan->probed ? plan->probed : plan->rare_count - word_min(latest, plan->rare_count);
}

static void mark_rare_splits(struct split_mex *mex)
{
    const struct split_plan *plan = mex->plan;
    const size_t heap = mex->history.length;
    const uint16_t *values = mex->history.values;
    const struct fixed_split *splits = plan->rare_splits;
    uint8_t *seen = mex->seen;

    const size_t unchecked = count_certain_splits(plan, mex->history.rule);
    size_t i = 0;
    for (; i + MARK_BATCH <= unchecked; i += MARK_BATCH) {
        unsigned batch[MARK_BATCH];
#pragma GCC unroll 8
        for (size_t j = 0; j < MARK_BATCH; j++)
            batch[j] = splits[i + j].value ^ values[heap - splits[i + j].distance];
        mark_batch(seen, batch);
    }
    for (; i < plan->rare_count; i++)
        if (can_split(mex->history.rule, heap, splits[i]))
            seen[splits[i].value ^ values[heap - splits[i].distance]] = 1;
    mex->splits_marked += plan->rare_count;
}

/* Marks the splits whose smaller piece is less than `bound`. */
static void mark_splits(struct split_mex *mex, size_t bound)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 0; take <= rule->longest_take && take < heap; take++) {
        const size_t middle = split_rule_middle(rule, heap - take);
        const size_t end = middle < bound ? middle + 1 : bound;
        if (rule->digits[take] & LEAVES_TWO_HEAPS) {
            mark_row(mex->seen, mex->history.values, heap - take, 1, end);
            mex->splits_marked += end - 1;
        }
    }
}

static void mark_known(struct split_mex *mex)
{
    memset(mex->seen, 0, mex->history.ceiling);
    mark_whole_takes(mex);
    mark_rare_splits(mex);
}

/* The least value from this one on that is not marked, or the ceiling. */
static unsigned next_unseen(const struct split_mex *mex, unsigned value)
{
    const uint8_t *gap = memchr(mex->seen + value, 0, mex->history.ceiling - value);
    return (unsigned)(gap ? (size_t)(gap - mex->seen) : mex->history.ceiling);
}

/* Whether the splits fill the window. Those with a smaller piece below `first` add nothing. */
static bool fill_window(struct split_mex *mex, struct value_window window, size_t first)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 0; take <= rule->longest_take && take < heap; take++) {
        const size_t end = split_rule_middle(rule, heap - take) + 1;
        if (!(rule->digits[take] & LEAVES_TWO_HEAPS) || first >= end)
            continue;
        mex->searches++;
        for (size_t a = first, stop; a < end; a = stop) {
            stop = word_min(a + SIFT_STRETCH, end);
            mex->plan->kernel->sift(mex->history.values, heap - take, a, stop, window);
            if (!memchr(window.seen + window.base, 0, WINDOW_SLOTS))
                return true;
            mex->splits_searched += stop - a;
        }
    }
    return false;
}

/* The mex is no larger than the least common value that is not marked, or else the ceiling. */
static unsigned find_candidate(const struct split_mex *mex, unsigned value)
{
    const struct sparse_space space = mex->plan->space;
    for (; space.mask && value < mex->history.ceiling; value++)
        if (!mex->seen[value] && sparse_is_common(space, mex->history.length, value))
            return value;
    return (unsigned)mex->history.ceiling;
}

/*
 * Like find_from(), but it looks for a window of values at a time. The window is a copy, because
 * some kernels also mark values outside it, and the cost must be the same with every kernel.
 */
static unsigned sift_from(struct split_mex *mex, unsigned value, size_t unmarked)
{
    assert(value > 0);
    const unsigned candidate = find_candidate(mex, value);
    uint8_t copy[SPLIT_VALUE_LIMIT + WINDOW_SLOTS];
    bool full = true;
    while ((value = next_unseen(mex, value)) < candidate && full) {
        const struct value_window window = {copy, value - 1};
        const size_t count = word_min(WINDOW_SLOTS - 2, candidate - value);
        memset(copy + window.base, 1, WINDOW_SLOTS);
        memcpy(copy + value, mex->seen + value, count);
        full = fill_window(mex, window, unmarked);
        memcpy(mex->seen + value, copy + value, count);
    }
    return value;
}

/* The mex, given that it is at least `value`. The splits before piece `unmarked` are marked. */
static unsigned find_from(struct split_mex *mex, unsigned value, size_t unmarked)
{
    const uint64_t most = mex->splits_searched + MOST_SEARCHED;
    for (; (value = next_unseen(mex, value)) < mex->history.ceiling; value++) {
        if (mex->splits_searched > most)
            return sift_from(mex, value, unmarked);
        if (sparse_is_common(mex->plan->space, mex->history.length, value) ||
            !search_splits(mex, value, unmarked))
            break;
    }
    return value;
}

static unsigned find_mex(struct split_mex *mex)
{
    const size_t unmarked = MARKS_PER_VALUE * mex->history.ceiling;
    mark_known(mex);
    mark_splits(mex, unmarked);
    return find_from(mex, 0, unmarked);
}

/* The least code that is not in the set, or CODE_COUNT. */
static unsigned least_absent(struct code_set set)
{
    if (~set.words[0])
        return (unsigned)__builtin_ctzll(~set.words[0]);
    return ~set.words[1] ? 64 + (unsigned)__builtin_ctzll(~set.words[1]) : CODE_COUNT;
}

/* The set of the value's code if it is common, and otherwise the empty set. */
static inline struct code_set if_common(struct sparse_space space, size_t heap, unsigned value)
{
    const unsigned rare = !sparse_is_common(space, heap, value);
    return code_set_of(sparse_code(space, value) | rare * CODE_COUNT);
}

/* The common values left by the splits with a rare piece that the kernel does not try. */
static struct code_set try_unprobed_splits(struct split_mex *mex)
{
    const struct split_plan *plan = mex->plan;
    const size_t heap = mex->history.length;
    struct code_set common = {{0, 0}};
    for (size_t i = plan->probed; i < plan->rare_count; i++) {
        const struct fixed_split split = plan->rare_splits[i];
        if (!can_split(mex->history.rule, heap, split))
            continue;
        const unsigned value = split.value ^ mex->history.values[heap - split.distance];
        common = code_set_union(common, if_common(plan->space, heap, value));
    }
    mex->splits_marked += 6 * (plan->rare_count - plan->probed);
    return common;
}

/* The mex, faster, given the codes of the common and of the rare values that the probes leave. */
static unsigned finish_mex(struct split_mex *mex, struct code_set common, struct code_set rare)
{
    const struct sparse_space space = mex->plan->space;
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    common = code_set_union(common, try_unprobed_splits(mex));
    for (size_t take = 1; take <= rule->longest_take && take <= heap; take++) {
        if (!split_rule_takes_whole(rule, heap, take))
            continue;
        const unsigned value = mex->history.values[heap - take];
        const struct code_set left = code_set_of(sparse_code(space, value));
        if (sparse_is_common(space, heap, value))
            common = code_set_union(common, left);
        else
            rare = code_set_union(rare, left);
    }

    const unsigned candidate = sparse_value(space, heap, true, least_absent(common));
    for (unsigned code; (code = least_absent(rare)) < CODE_COUNT;) {
        const unsigned value = sparse_value(space, heap, false, code);
        if (value > candidate)
            break;
        if (!search_splits(mex, value, 1))
            return value;
        rare = code_set_union(rare, code_set_of(code));
    }
    if (candidate < CODED_VALUES)
        return candidate;
    mark_known(mex);
    return find_from(mex, CODED_VALUES, 1);
}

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
        const unsigned value = probing ? finish_mex(mex, common[i], rare[i]) : find_mex(mex);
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
