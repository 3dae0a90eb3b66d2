/*
 * Enumerates terms from the bottom up, in order of cost.
 *
 * A term is a feature, or an operation on cheaper terms. Two terms with the same results on the
 * rows are observationally equivalent, and only the first is kept, which keeps their number low.
 * Each term has a lower bound that holds on every start. An operation that could fault, such as a
 * division, is only applied where that bound rules the fault out.
 */
#include "formula/terms.h"

enum {
    MOST_TERM_COST = 40,
    TRIES_PER_TERM = 8,
};

struct term_slot {
    uint64_t hash;
    const struct term *term;
};

struct term_index term_index_new(struct arena *arena, size_t most)
{
    const size_t count = (size_t)1 << bit_length((int64_t)(most + most / 2), 0, NULL);
    struct term_slot *slots = arena_allocate(arena, count, sizeof *slots);
    work_charge(arena->work, 4 * count);
    memset(slots, 0, count * sizeof *slots);
    return (struct term_index){slots, count - 1};
}

const struct term **term_index_at(struct term_index *index, uint64_t hash)
{
    size_t i = (hash >> 32) & index->mask;
    while (index->slots[i].term && index->slots[i].hash != hash)
        i = (i + 1) & index->mask;
    index->slots[i].hash = hash;
    return &index->slots[i].term;
}

uint64_t hash_results(const int32_t *results, size_t count, int32_t base)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = (hash + ((uint32_t)results[i] - (uint32_t)base)) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

struct operand {
    const struct term *term;
    struct operand *next;
};

struct enumeration {
    struct grammar *grammar;
    struct arena *arena;
    struct terms terms;
    size_t most;
    size_t tries_left;
    struct operand *operands[MOST_TERM_COST + 1]; /* by what they cost inside another term */
    struct operand *last_operands[MOST_TERM_COST + 1];
    struct term_index index;
    int32_t *results; /* of the term that is being tried */
};

static bool is_full(const struct enumeration *state)
{
    return state->terms.count == state->most || state->tries_left == 0;
}

int term_nested_cost(const struct term *term)
{
    const struct operation *top = term->operation;
    if (!top)
        return term->cost;
    const bool is_unusual = top->vocabulary && top->snippet.cost >= (top->function ? 6 : 5);
    return term->cost + (top->modulus ? 4 : is_unusual ? 2 : 0);
}

static void add_operand(struct enumeration *state, const struct term *term)
{
    const int cost = term_nested_cost(term);
    if (term->is_truth || cost > MOST_TERM_COST)
        return;
    struct operand *operand = arena_allocate(state->arena, 1, sizeof *operand);
    *operand = (struct operand){term, NULL};
    *(state->operands[cost] ? &state->last_operands[cost]->next : &state->operands[cost]) = operand;
    state->last_operands[cost] = operand;
}

/* Keeps the term if its results are new, not constant and not too large. */
static void offer(struct enumeration *state, struct term term)
{
    const size_t count = state->terms.row_count;
    work_charge(state->grammar->work, 40 + 4 * count);
    state->tries_left--;
    bool varies = false;
    bool overflows = false;
    for (size_t i = 0; i < count; i++) {
        varies |= state->results[i] != state->results[0];
        overflows |= state->results[i] == NO_RESULT;
    }
    if (!varies || overflows)
        return;
    /* A truth takes no part in arithmetic, so it must not displace a number. */
    const uint64_t hash = hash_results(state->results, count, term.is_truth);
    const struct term **known = term_index_at(&state->index, hash);
    if (*known && (*known)->cost <= term.cost)
        return;
    term.results = state->results;
    *known = &state->terms.items[state->terms.count];
    state->terms.items[state->terms.count++] = term;
    add_operand(state, *known);
    state->results = arena_allocate(state->arena, count, sizeof *state->results);
}

static void offer_feature(struct enumeration *state, struct feature *feature,
                          const struct row_set *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        state->results[i] = feature_result(state->grammar, feature, rows->items[i]);
    offer(state, (struct term){.feature = feature,
                               .least = feature->least,
                               .cost = feature->snippet.cost,
                               .numbers = feature->numbers,
                               .is_truth = feature->negation != NULL});
}

static void apply(struct grammar *grammar, struct operation *operation, const int32_t *a,
                  const int32_t *b, int32_t *results, size_t count)
{
    if (!operation->function) {
        operation_apply(grammar, operation, a, results, count);
        return;
    }
    work_charge(grammar->work, operation->function == gcd ? 16 * count : count);
    unsigned faults = 0;
    for (size_t i = 0; i < count; i++)
        results[i] = narrowed(operation->function(a[i], b[i], &faults));
}

static int32_t lower_bound(struct grammar *grammar, struct operation *operation, int32_t a,
                           int32_t b)
{
    if (operation->traits & TRAIT_DIFFERENCE)
        return UNBOUNDED;
    if (!(operation->traits & TRAIT_MONOTONE))
        return (operation->traits & TRAIT_KEEPS_SIGN) && a > 0 && b > 0;
    if (a < 0 || b < 0)
        return UNBOUNDED;
    int32_t least = 0;
    apply(grammar, operation, &a, &b, &least, 1);
    return least < 0 ? UNBOUNDED : least;
}

/* A unary operation is given its operand twice. */
static void offer_operation(struct enumeration *state, struct operation *operation,
                            const struct term *a, const struct term *b, int cost)
{
    if (is_full(state) || b->least < operation->needs ||
        (operation->needs != UNBOUNDED && a->least < 0))
        return;
    if (term_has(a, TRAIT_SCALE) && (operation->modulus || (operation->traits & TRAIT_SCALE)))
        return;
    apply(state->grammar, operation, a->results, b->results, state->results,
          state->terms.row_count);
    offer(state, (struct term){.operation = operation,
                               .operands = {a, b},
                               .least = lower_bound(state->grammar, operation, a->least, b->least),
                               .cost = cost,
                               .numbers = a->numbers | b->numbers,
                               .is_truth = operation->traits & TRAIT_TRUTH});
}

static void offer_operations(struct enumeration *state, struct operation *operation, int cost,
                             int overlap)
{
    const int left = cost - operation->snippet.cost - overlap;
    const bool is_symmetric = operation->traits & TRAIT_SYMMETRIC;
    for (int first = operation->function ? 1 : left; first > 0 && first <= left; first++)
        for (const struct operand *a = state->operands[first]; a && !is_full(state); a = a->next) {
            if (!operation->function)
                offer_operation(state, operation, a->term, a->term, cost);
            for (const struct operand *b = state->operands[left - first]; b; b = b->next)
                if (term_overlap_cost(a->term, b->term) == overlap &&
                    (a->term < b->term || (a->term > b->term && !is_symmetric)))
                    offer_operation(state, operation, a->term, b->term, cost);
        }
}

struct terms terms_enumerate(struct grammar *grammar, struct arena *arena,
                             const struct row_set *rows, size_t most, int bound)
{
    struct enumeration state = {
        .grammar = grammar,
        .arena = arena,
        .terms = {arena_allocate(arena, most, sizeof(struct term)), 0, rows->count},
        .most = most,
        .tries_left = TRIES_PER_TERM * most,
        .index = term_index_new(arena, most),
        .results = arena_allocate(arena, rows->count, sizeof(int32_t)),
    };
    for (int cost = 0; cost <= MOST_TERM_COST && cost < bound && !is_full(&state); cost++) {
        for (size_t i = 0; i < grammar->feature_count && !is_full(&state); i++)
            if ((grammar->features[i].is_mined ? 0 : grammar->features[i].snippet.cost) == cost)
                offer_feature(&state, &grammar->features[i], rows);
        for (size_t i = 0; i < grammar->operation_count; i++) {
            offer_operations(&state, &grammar->operations[i], cost, 0);
            if (grammar->operations[i].function)
                offer_operations(&state, &grammar->operations[i], cost, OVERLAP_COST);
        }
    }
    return state.terms;
}
