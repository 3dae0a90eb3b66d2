/*
 * The mex by sparse space. A common value that no split with a rare piece leaves is left by none,
 * and the least such is the answer, unless a rare value below it is missing too. So each of those
 * is searched for, and almost always found among the first few splits.
 */
#include "games/octal/split_mex.h"

enum {
    /* Without probes, this many splits for each possible value are marked before any search. */
    MARKS_PER_VALUE = 2,
    /* Marking goes twice as far whenever searches have read this many times as many splits. */
    SEARCHED_PER_MARKED = 4,
    FEWEST_MARKED = 256,
    /* Looking up several values before marking any keeps the loads from waiting for the stores. */
    MARK_BATCH = 8,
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

static inline void mark_batch(uint8_t *seen, const unsigned batch[MARK_BATCH])
{
#pragma GCC unroll 8
    for (size_t j = 0; j < MARK_BATCH; j++)
        seen[batch[j]] = 1;
}

static void mark_whole_takes(struct split_mex *mex)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 1; take <= rule->longest_take && take <= heap; take++)
        if (split_rule_takes_whole(rule, heap, take))
            mex->seen[mex->history.values[heap - take]] = 1;
}

static void mark_rare_splits(struct split_mex *mex)
{
    const struct split_plan *plan = mex->plan;
    const size_t heap = mex->history.length;
    const uint16_t *values = mex->history.values;
    const struct fixed_split *splits = plan->rare_splits;
    uint8_t *seen = mex->seen;

    /* A probe's other piece is never empty, so it needs a check only if the two must differ. */
    const size_t unchecked = mex->history.rule->unequal ? 0 : plan->probed;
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

static void mark_row(uint8_t *seen, const uint16_t *values, size_t rest, size_t first, size_t end)
{
    size_t a = first;
    for (; a + MARK_BATCH <= end; a += MARK_BATCH) {
        unsigned batch[MARK_BATCH];
#pragma GCC unroll 8
        for (size_t j = 0; j < MARK_BATCH; j++)
            batch[j] = values[a + j] ^ values[rest - a - j];
        mark_batch(seen, batch);
    }
    for (; a < end; a++)
        seen[values[a] ^ values[rest - a]] = 1;
}

/* Marks the splits whose smaller piece is at least `first` and less than `bound`. */
static void mark_splits(struct split_mex *mex, size_t first, size_t bound)
{
    const struct split_rule *rule = mex->history.rule;
    const size_t heap = mex->history.length;
    for (size_t take = 0; take <= rule->longest_take && take < heap; take++) {
        const size_t middle = split_rule_middle(rule, heap - take);
        const size_t end = middle < bound ? middle + 1 : bound;
        if (rule->digits[take] & LEAVES_TWO_HEAPS && first < end) {
            mark_row(mex->seen, mex->history.values, heap - take, first, end);
            mex->splits_marked += end - first;
        }
    }
}

static void mark_known(struct split_mex *mex)
{
    memset(mex->seen, 0, mex->history.ceiling);
    mark_whole_takes(mex);
    mark_rare_splits(mex);
}

/* The mex, given that it is at least `value`. The splits before piece `unmarked` are marked. */
static unsigned find_from(struct split_mex *mex, unsigned value, size_t unmarked)
{
    const uint8_t *gap = NULL;
    uint64_t searched = mex->splits_searched;
    while ((gap = memchr(mex->seen + value, 0, mex->history.ceiling - value))) {
        value = (unsigned)(gap - mex->seen);
        if (sparse_is_common(mex->plan->space, mex->history.length, value) ||
            !search_splits(mex, value, unmarked))
            return value;
        value++;
        if (mex->splits_searched - searched > SEARCHED_PER_MARKED * (unmarked + FEWEST_MARKED)) {
            mark_splits(mex, unmarked, 2 * unmarked);
            unmarked *= 2;
            searched = mex->splits_searched;
        }
    }
    return (unsigned)mex->history.ceiling;
}

unsigned split_mex_find(struct split_mex *mex)
{
    const size_t unmarked = MARKS_PER_VALUE * mex->history.ceiling;
    mark_known(mex);
    mark_splits(mex, 1, unmarked);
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

unsigned split_mex_finish(struct split_mex *mex, struct code_set common, struct code_set rare)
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
