/*
 * The theorem of Sibert and Conway: misere Kayles has the outcome of normal Kayles, except in a few
 * families of positions whose heaps are all among 1, 4, 5, 9, 12, 17, 20 and 25.
 */
#include <inttypes.h>

#include "games/octal/octal.h"
#include "number/reply.h"

enum {
    LARGEST_SPECIAL = 25,
    /* A move from a larger heap leaves a piece that is in no family. */
    LARGEST_NEAR_SPECIAL = 2 * LARGEST_SPECIAL + 2,
    MOST_CLAUSES = 3,
    MOST_SIZES = 3,
};

enum quantity {
    EVEN,
    ODD,
    ONE,
};

/* How many heaps have one of these sizes. The list ends at a 0. */
struct family_clause {
    enum quantity quantity;
    uint8_t sizes[MOST_SIZES + 1];
};

/* A position is in a family if it meets every clause, and has no other heap. */
struct family {
    struct family_clause clauses[MOST_CLAUSES];
};

static const struct family families[] = {
    /* P in normal play, and N in misere. */
    {{{EVEN, {5}}, {EVEN, {1, 4}}}},
    {{{EVEN, {9, 12, 17}}, {EVEN, {1, 4, 20}}}},
    {{{ONE, {25}}, {EVEN, {9, 12, 17}}, {ODD, {1, 4, 20}}}},
    /* N in normal play, and P in misere. */
    {{{EVEN, {5}}, {ODD, {1, 4}}}},
    {{{ODD, {5}}, {ODD, {1, 4}}}},
    {{{ODD, {9}}, {EVEN, {1, 4}}}},
    {{{ONE, {12}}, {EVEN, {1, 4}}}},
    {{{EVEN, {9, 12, 17}}, {ODD, {1, 4, 20}}}},
    {{{ONE, {25}}, {ODD, {9}}, {ODD, {1, 4}}}},
};

/* All that the theorem asks of a position. */
struct heap_counts {
    struct sequence *sequence;
    uint32_t value;
    ptrdiff_t heaps; /* that are not empty */
    ptrdiff_t of_size[LARGEST_SPECIAL + 1];
};

/* Adds a heap, or with a `change` of -1 removes it. */
static void counts_change(struct work *work, struct heap_counts *counts, struct number heap,
                          int change)
{
    work_charge(work, 5);
    counts->value ^= sequence_value(work, counts->sequence, heap);
    if (heap.word > 0)
        counts->heaps += change;
    if (heap.word <= LARGEST_SPECIAL)
        counts->of_size[heap.word] += change;
}

static struct heap_counts counts_of(struct work *work, const struct rules *rules,
                                    const struct number *heaps, size_t count)
{
    struct heap_counts counts = {.sequence = sequenced_values(rules)};
    for (size_t i = 0; i < count; i++)
        counts_change(work, &counts, heaps[i], 1);
    return counts;
}

static bool is_in_family(const struct heap_counts *counts, const struct family *family)
{
    ptrdiff_t covered = 0;
    for (size_t i = 0; i < MOST_CLAUSES; i++) {
        const struct family_clause *clause = &family->clauses[i];
        ptrdiff_t count = 0;
        for (const uint8_t *size = clause->sizes; *size; size++)
            count += counts->of_size[*size];
        if (clause->quantity == ONE ? count != 1 : count % 2 != (clause->quantity == ODD))
            return false;
        covered += count;
    }
    return covered == counts->heaps;
}

static const struct family *find_family(const struct heap_counts *counts)
{
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (is_in_family(counts, &families[i]))
            return &families[i];
    return NULL;
}

static bool counts_loses(const struct heap_counts *counts)
{
    return (counts->value == 0) != (find_family(counts) != NULL);
}

static bool loses(struct work *work, const struct part *part)
{
    const struct heap_counts counts = counts_of(work, part->rules, part->heaps, part->count);
    return counts_loses(&counts);
}

/* Passes on the winning moves of one heap, under its place in the position. */
struct winning_filter {
    struct move_sink sink;
    struct move_sink *outer;
    const struct heap_counts *others;
    struct number heap;
    size_t place;
};

static bool pass_if_winning(struct move_sink *sink, const struct move *move)
{
    const struct winning_filter *filter = (const struct winning_filter *)sink;
    struct work *work = sink->work;
    const struct take take = move->takes[0];
    if (filter->heap.word <= LARGEST_NEAR_SPECIAL) {
        struct heap_counts after = *filter->others;
        const uint64_t smaller = move_replaces(move) ? move->pieces[0].word : 0;
        work_charge(work, 50);
        counts_change(work, &after, number_of(smaller), 1);
        counts_change(work, &after, number_of(filter->heap.word - take.amount.word - smaller), 1);
        if (!counts_loses(&after))
            return true;
    }
    struct move placed = *move;
    placed.first = filter->place;
    return offer_move(filter->outer, &placed);
}

static bool moves_to(struct work *work, const struct part *part, struct number target UNUSED,
                     struct move_sink *sink)
{
    struct heap_counts counts = counts_of(work, part->rules, part->heaps, part->count);
    for (size_t i = 0; i < part->count; i++) {
        const struct part heap = part_slice(part, i, 1);
        struct winning_filter filter = {
            {pass_if_winning, work, NULL}, sink, &counts, part->heaps[i], i};
        counts_change(work, &counts, filter.heap, -1);
        if (filter.heap.word <= LARGEST_NEAR_SPECIAL)
            part->rules->game->moves(work, &heap, &filter.sink);
        else
            octal_theory.moves_to(work, &heap, number_of(counts.value), &filter.sink);
        counts_change(work, &counts, filter.heap, 1);
    }
    return true;
}

static void describe_clause(struct work *work, const struct family_clause *clause)
{
    static const char *const quantities[] = {
        [EVEN] = "an even number of heaps",
        [ODD] = "an odd number of heaps",
        [ONE] = "one heap",
    };
    reply_format(work, "%s of %d", quantities[clause->quantity], clause->sizes[0]);
    for (const uint8_t *size = clause->sizes + 1; *size; size++)
        reply_format(work, "%s %d", size[1] ? "," : " or", *size);
}

static void explain(struct work *work, const struct part *part)
{
    const struct heap_counts counts = counts_of(work, part->rules, part->heaps, part->count);
    const struct family *family = find_family(&counts);
    reply_step(work, "in normal play the xor of the heaps' values is %" PRIu32 ", which is %s",
               counts.value, counts.value ? "N" : "P");
    reply_step(work, "by the Sibert-Conway theorem, misere Kayles has the same outcome except in "
                     "nine families of positions, made of heaps of 1, 4, 5, 9, 12, 17, 20 and 25");
    reply_step(work, "this position is in %s", family ? "the family with " : "none of them");
    for (size_t i = 0; family && i < MOST_CLAUSES && family->clauses[i].sizes[0]; i++) {
        describe_clause(work, &family->clauses[i]);
        reply_string(work, ", and ");
    }
    if (family)
        reply_string(work, "no others");
    reply_step(work, "so in misere play it is %s", counts_loses(&counts) ? "P" : "N");
}

static bool heap_loses(struct work *work, const struct rules *rules, struct number heap)
{
    return loses(work, &(struct part){rules, &heap, 1, 1});
}

/* Past the special sizes the normal outcome holds, and in normal play every heap is a win. */
static bool next_loser(struct work *work, const struct rules *rules,
                       const struct start_range *range, struct number *start)
{
    const uint64_t last = range->bounded ? range->upto.word : UINT64_MAX;
    for (; start->word <= LARGEST_SPECIAL && start->word <= last; start->word++)
        if (heap_loses(work, rules, *start))
            return true;
    return false;
}

static struct number count_losers(struct work *work, const struct rules *rules, struct number bound)
{
    uint64_t count = 0;
    for (uint64_t heap = 0; heap <= LARGEST_SPECIAL && heap < bound.word; heap++)
        count += heap_loses(work, rules, number_of(heap));
    return number_of(count);
}

const struct theory misere_kayles_theory = {
    .loses = loses,
    .moves_to = moves_to,
    .explain = explain,
    .next_loser = next_loser,
    .total_below[MEASURE_LOSERS] = count_losers,
};
