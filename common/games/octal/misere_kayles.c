/*
 * The theorem of Sibert and Conway: misere Kayles has the outcome of normal Kayles, except in a few
 * families of positions whose heaps are all among 1, 4, 5, 9, 12, 17, 20 and 25.
 */
#include "games/octal/misere_kayles.h"

#include <inttypes.h>

#include "games/octal/splitting.h"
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
struct clause {
    enum quantity quantity;
    uint8_t sizes[MOST_SIZES + 1];
};

/* A position is in a family if it meets every clause, and has no other heap. */
struct family {
    struct clause clauses[MOST_CLAUSES];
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
struct census {
    struct sequence *sequence;
    uint32_t value;
    ptrdiff_t heaps; /* that are not empty */
    ptrdiff_t of_size[LARGEST_SPECIAL + 1];
};

/* Adds a heap, or with a `change` of -1 removes it. */
static void census_change(struct work *work, struct census *census, struct number heap, int change)
{
    work_charge(work, 5);
    census->value ^= sequence_value(work, census->sequence, heap);
    if (heap.word > 0)
        census->heaps += change;
    if (heap.word <= LARGEST_SPECIAL)
        census->of_size[heap.word] += change;
}

static struct census census_of(struct work *work, const struct rules *rules,
                               const struct number *heaps, size_t count)
{
    struct census census = {.sequence = sequence_in(rules)};
    for (size_t i = 0; i < count; i++)
        census_change(work, &census, heaps[i], 1);
    return census;
}

static bool is_in_family(const struct census *census, const struct family *family)
{
    ptrdiff_t covered = 0;
    for (size_t i = 0; i < MOST_CLAUSES; i++) {
        const struct clause *clause = &family->clauses[i];
        ptrdiff_t count = 0;
        for (const uint8_t *size = clause->sizes; *size; size++)
            count += census->of_size[*size];
        if (clause->quantity == ONE ? count != 1 : count % 2 != (clause->quantity == ODD))
            return false;
        covered += count;
    }
    return covered == census->heaps;
}

static const struct family *find_family(const struct census *census)
{
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (is_in_family(census, &families[i]))
            return &families[i];
    return NULL;
}

static bool census_loses(const struct census *census)
{
    return (census->value == 0) != (find_family(census) != NULL);
}

static bool loses(struct work *work, const struct part *part)
{
    const struct census census = census_of(work, part->rules, part->heaps, part->count);
    return census_loses(&census);
}

/* Passes on the winning moves of one heap, under its place in the position. */
struct filter {
    struct move_sink sink;
    struct move_sink *outer;
    const struct census *others;
    struct number heap;
    size_t place;
};

static bool pass_if_winning(struct move_sink *sink, const struct move *move)
{
    const struct filter *filter = (const struct filter *)sink;
    struct work *work = sink->work;
    const struct take take = {filter->place, move->takes[0].amount};
    if (filter->heap.word <= LARGEST_NEAR_SPECIAL) {
        struct census after = *filter->others;
        const uint64_t smaller = move->splits ? move->pieces[0].word : 0;
        work_charge(work, 50);
        census_change(work, &after, number_of(smaller), 1);
        census_change(work, &after, number_of(filter->heap.word - take.amount.word - smaller), 1);
        if (!census_loses(&after))
            return true;
    }
    struct move placed = *move;
    placed.takes = &take;
    return offer_move(filter->outer, &placed);
}

static void winning_moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    struct census census = census_of(work, part->rules, part->heaps, part->count);
    for (size_t i = 0; i < part->count; i++) {
        const struct part heap = {.rules = part->rules, .heaps = &part->heaps[i], .count = 1};
        struct filter filter = {{pass_if_winning, work, NULL}, sink, &census, part->heaps[i], i};
        census_change(work, &census, filter.heap, -1);
        if (filter.heap.word <= LARGEST_NEAR_SPECIAL)
            splitting_moves(work, &heap, &filter.sink);
        else
            splitting_moves_to(work, &heap, number_of(census.value), &filter.sink);
        census_change(work, &census, filter.heap, 1);
    }
}

static void describe_clause(struct work *work, const struct clause *clause)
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
    const struct census census = census_of(work, part->rules, part->heaps, part->count);
    const struct family *family = find_family(&census);
    reply_step(work, "in normal play the xor of the heaps' values is %" PRIu32 ", which is %s",
               census.value, census.value ? "N" : "P");
    reply_step(work, "by the Sibert-Conway theorem, misere Kayles has the same outcome except in "
                     "nine families of positions, made of heaps of 1, 4, 5, 9, 12, 17, 20 and 25");
    reply_step(work, "this position is in %s", family ? "the family with " : "none of them");
    for (size_t i = 0; family && i < MOST_CLAUSES && family->clauses[i].sizes[0]; i++) {
        describe_clause(work, &family->clauses[i]);
        reply_string(work, ", and ");
    }
    if (family)
        reply_string(work, "no others");
    reply_step(work, "so in misere play it is %s", census_loses(&census) ? "P" : "N");
}

static bool heap_loses(struct work *work, const struct rules *rules, struct number heap)
{
    return loses(work, &(struct part){.rules = rules, .heaps = &heap, .count = 1});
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
    .winning_moves = winning_moves,
    .explain = explain,
    .next_loser = next_loser,
    .count_losers = count_losers,
};
