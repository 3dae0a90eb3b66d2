/*
 * Plans which splits to try for each heap.
 *
 * The plan starts from a *sparse space*: a bit mask that divides the values into many common ones
 * and few rare ones. Only a split with a rare piece can leave a common value, so every such split
 * is listed. Most rare values are left by many splits, so a small sample of the splits with a
 * common piece finds nearly all of them. Both lists become *probes*, which the kernel tries for a
 * whole block of heaps at once.
 */
#include "games/octal/split_plan.h"

#include <stdlib.h>

#include "math/walsh.h"

enum {
    /* With more than one rare heap in this many, a search of every split is quicker. */
    LEAST_SPARSENESS = 8,
    LONGEST_RING = 1 << 16,
    /* More probes would find more of the rare values, but would cost more time than they save. */
    COMMON_PROBES_PER_CODE = 6,
    /* The kernel is not worth its time if more than one value in this many has no code. */
    LEAST_SHARE_CODED = 2,
};

/* The classes can alternate only if the takes of all splits are even, or all are odd. */
static bool find_take_parity(const struct split_rule *rule, unsigned *parity)
{
    bool occurs[2] = {false, false};
    for (size_t take = 0; take <= rule->longest_take; take++)
        if (rule->digits[take] & LEAVES_TWO_HEAPS)
            occurs[take % 2] = true;
    *parity = occurs[1];
    return occurs[0] != occurs[1];
}

/*
 * Chooses the mask that leaves the fewest rare heaps. If even that leaves too many, it chooses the
 * mask 0, under which no value is common. A Walsh-Hadamard transform of the values' counts rates
 * every mask at once.
 */
static struct sparse_space choose_space(struct work *work, const struct split_history *history)
{
    const size_t length = history->length;
    const size_t ceiling = history->ceiling;
    unsigned take = 0;
    const bool may_alternate = find_take_parity(history->rule, &take);

    /* The heap's parity counts as one more bit, above those of the value. */
    work_charge(work, length + 32 * ceiling);
    int32_t *excess = work_resize(work, NULL, 2 * ceiling, sizeof *excess);
    memset(excess, 0, 2 * ceiling * sizeof *excess);
    for (size_t heap = 1; heap < length; heap++)
        excess[history->values[heap] + (heap ^ take) % 2 * ceiling]++;
    walsh_transform(excess, 2 * ceiling);

    size_t best = 0;
    for (size_t mask = 1; mask < (may_alternate ? 2 : 1) * ceiling; mask++)
        if (mask != ceiling && excess[mask] < excess[best])
            best = mask;
    const size_t rare = (size_t)((int64_t)excess[0] + excess[best]) / 2;
    work_resize(work, excess, 0, sizeof *excess);
    if (rare > length / LEAST_SPARSENESS)
        return (struct sparse_space){0};
    return (struct sparse_space){(unsigned)(best & (ceiling - 1)), best >= ceiling, take};
}

static bool has_code(struct sparse_space space, unsigned value)
{
    return sparse_code(space, value) < CODE_COUNT;
}

static void enter_in_ring(struct split_plan *plan, size_t heap, unsigned value)
{
    const bool common = heap > 0 && sparse_is_common(plan->space, heap, value);
    const struct code_set set = code_set_of(common ? sparse_code(plan->space, value) : CODE_COUNT);
    const size_t place = heap & (plan->ring.size - 1);
    plan->ring.sets[place] = set;
    if (place < SEQUENCE_BLOCK)
        plan->ring.sets[place + plan->ring.size] = set;
}

static void list_if_rare(struct split_plan *plan, const struct split_rule *rule, size_t heap,
                         unsigned value)
{
    if (!plan->space.mask || heap == 0 || sparse_is_common(plan->space, heap, value))
        return;
    for (size_t take = 0; take <= rule->longest_take; take++)
        if (rule->digits[take] & LEAVES_TWO_HEAPS)
            plan->rare_splits[plan->rare_count++] =
                (struct fixed_split){(uint32_t)(heap + take), (uint16_t)take, (uint16_t)value};
}

void split_plan_reserve(struct work *work, struct table *table, struct split_plan *plan,
                        const struct split_rule *rule)
{
    const size_t most = plan->rare_count + SEQUENCE_BLOCK * (rule->longest_take + (size_t)1);
    plan->rare_splits = table_grow(work, table, plan->rare_splits, most, sizeof *plan->rare_splits);
}

void split_plan_record(struct split_plan *plan, const struct split_rule *rule, size_t heap,
                       unsigned value)
{
    list_if_rare(plan, rule, heap, value);
    if (plan->ring.size)
        enter_in_ring(plan, heap, value);
}

/* The largest power of two that the history fills, or 0 if codes would be of little use. */
static size_t ring_size(struct sparse_space space, const struct split_history *history)
{
    if (space.mask % CODED_VALUES == 0)
        return 0;
    size_t size = LONGEST_RING;
    while (size > history->length)
        size /= 2;
    size_t coded = 0;
    for (size_t heap = history->length - size; heap < history->length; heap++)
        coded += has_code(space, history->values[heap]);
    return coded >= size / LEAST_SHARE_CODED ? size : 0;
}

static void fill_ring(struct work *work, struct table *table, struct split_plan *plan,
                      const struct split_history *history)
{
    const size_t size = plan->ring.size;
    plan->ring.sets =
        table_resize(work, table, plan->ring.sets, size + SEQUENCE_BLOCK, sizeof *plan->ring.sets);
    for (size_t heap = history->length - size; heap < history->length; heap++)
        enter_in_ring(plan, heap, history->values[heap]);
}

/* For each heap of a block, the larger piece must be known beforehand, and still in the ring. */
static bool can_probe(const struct split_plan *plan, struct fixed_split split)
{
    return split.distance >= SEQUENCE_BLOCK && split.distance < plan->ring.size &&
           has_code(plan->space, split.value);
}

static int compare_probes(const void *left, const void *right)
{
    const struct split_probe *a = left;
    const struct split_probe *b = right;
    return a->group != b->group ? a->group - b->group : (int)a->distance - (int)b->distance;
}

static void make_probes(struct work *work, struct table *table, struct probes *probes,
                        const struct split_plan *plan, const struct fixed_split *splits,
                        size_t count)
{
    probes->items = table_grow(work, table, probes->items, count + 1, sizeof *probes->items);
    probes->count = count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t code = (uint8_t)sparse_code(plan->space, splits[i].value);
        probes->items[i] =
            (struct split_probe){splits[i].distance, code, code & plan->kernel->group_bits};
    }
    qsort(probes->items, count, sizeof *probes->items, compare_probes);
}

static void probe_rare_splits(struct work *work, struct table *table, struct split_plan *plan)
{
    struct fixed_split *splits = plan->rare_splits;
    for (size_t i = 0; i < plan->rare_count; i++)
        if (can_probe(plan, splits[i])) {
            const struct fixed_split split = splits[i];
            splits[i] = splits[plan->probed];
            splits[plan->probed++] = split;
        }
    make_probes(work, table, &plan->rare_probes, plan, splits, plan->probed);
}

/*
 * Each code gets the same number of probes, so that each rare value is about as likely to be found.
 */
static void probe_common_splits(struct work *work, struct table *table, struct split_plan *plan,
                                const struct split_history *history)
{
    const struct split_rule *rule = history->rule;
    struct fixed_split splits[CODE_COUNT * COMMON_PROBES_PER_CODE];
    size_t count = 0;
    uint8_t chosen[CODE_COUNT] = {0};
    for (uint32_t piece = 1; piece < plan->ring.size; piece++) {
        const unsigned value = history->values[piece];
        const unsigned code = sparse_code(plan->space, value);
        if (code >= CODE_COUNT || !sparse_is_common(plan->space, piece, value))
            continue;
        for (uint32_t take = 0; take <= rule->longest_take && chosen[code] < COMMON_PROBES_PER_CODE;
             take++) {
            const struct fixed_split split = {piece + take, (uint16_t)take, (uint16_t)value};
            const bool stays_smaller = piece + split.distance < history->length;
            if (rule->digits[take] & LEAVES_TWO_HEAPS && stays_smaller && can_probe(plan, split)) {
                splits[count++] = split;
                chosen[code]++;
            }
        }
    }
    make_probes(work, table, &plan->common_probes, plan, splits, count);
}

void split_plan_make(struct work *work, struct table *table, struct split_plan *plan,
                     const struct split_history *history)
{
    plan->space = choose_space(work, history);
    plan->rare_count = plan->probed = 0;
    for (size_t heap = 0; plan->space.mask && heap < history->length; heap++) {
        if (heap % SEQUENCE_BLOCK == 0)
            split_plan_reserve(work, table, plan, history->rule);
        list_if_rare(plan, history->rule, heap, history->values[heap]);
    }

    plan->ring.size = ring_size(plan->space, history);
    if (plan->ring.size) {
        fill_ring(work, table, plan, history);
        probe_rare_splits(work, table, plan);
        probe_common_splits(work, table, plan, history);
    }
}
