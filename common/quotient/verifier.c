/*
 * The proof is an induction on moves. The monoid is right if (1) no move leads from a sum that it
 * calls a loss to another such sum, and (2) each sum that it calls a win has a move to a loss, or
 * has no move at all.
 *
 * Condition (2) speaks of infinitely many sums. To test it, call a sum *stuck* in the context z if
 * its product with z wins, and no move within the sum makes that product lose. A counterexample to
 * (2) is then a sum that is stuck in the identity. A sum A plus a heap h is stuck in z exactly when
 * A is stuck in zh and h is stuck in zA. That depends only on the element of A, and not on its
 * heaps. So a search over pairs of an element and a context covers all sums, and there are at most
 * order^2 such pairs.
 */
#include "quotient/verifier.h"

#include <sys/param.h>

enum {
    WORD = 64,
    STEPS_PER_SUM = 10,
    STEPS_PER_CELL = 5, /* listing it included */
    SUMS_PER_CHARGE = 256,
};

static bool has(const uint64_t *set, size_t element)
{
    return set[element / WORD] >> element % WORD & 1;
}

static void flip(uint64_t *set, size_t element)
{
    set[element / WORD] ^= UINT64_C(1) << element % WORD;
}

static bool associates(const struct monoid *monoid, size_t middle)
{
    for (size_t x = 0; x < monoid->order; x++) {
        const element_t left = monoid_times(monoid, x, middle);
        for (size_t y = 0; y < monoid->order; y++)
            if (monoid_times(monoid, left, y) !=
                monoid_times(monoid, x, monoid_times(monoid, middle, y)))
                return false;
    }
    return true;
}

/* Light's test: if (xa)y = x(ay) holds for each generator a, it holds for their products too. */
bool monoid_is_sound(struct work *work, const struct monoid *monoid)
{
    const size_t order = monoid->order;
    bool *is_product = work_allocate_zeroed(work, order, sizeof *is_product);
    for (size_t x = 0; x < order; x++) {
        work_charge(work, is_product[x] ? order : order * order);
        if (monoid_times(monoid, 0, x) != x || (!is_product[x] && !associates(monoid, x)))
            return false;
        for (size_t y = 0; y <= x; y++) {
            if (monoid_times(monoid, x, y) != monoid_times(monoid, y, x))
                return false;
            is_product[monoid_times(monoid, x, y)] = true;
        }
    }
    return !monoid->loses[0];
}

static void append(struct verifier *verifier, struct stuck_sum sum)
{
    if (verifier->count == verifier->capacity)
        verifier->sums = work_grow(verifier->work, verifier->sums, &verifier->capacity,
                                   verifier->count + 1, sizeof sum);
    verifier->sums[verifier->count++] = sum;
}

static uint64_t losing_word(const struct monoid *monoid, size_t x, size_t i)
{
    uint64_t word = 0;
    for (size_t z = MIN((i + 1) * WORD, monoid->order); z-- > i * WORD;)
        word = 2 * word + monoid->loses[monoid_times(monoid, x, z)];
    return word;
}

void verifier_start(struct verifier *verifier, const struct monoid *monoid)
{
    struct work *work = verifier->work;
    const size_t order = monoid->order;
    const size_t words = (order + WORD - 1) / WORD;
    const size_t total = (2 * order + 1) * words;
    verifier_spend(verifier, order * order);
    verifier->monoid = monoid;
    verifier->words = words;
    verifier->links = work_resize(work, verifier->links, 2 * order, sizeof *verifier->links);
    verifier->losing = work_resize(work, verifier->losing, total, sizeof *verifier->losing);
    verifier->stuck = verifier->losing + order * words;
    verifier->moving = verifier->stuck + order * words;
    memset(verifier->losing, 0, total * sizeof *verifier->losing);
    verifier->count = verifier->heaps = verifier->passed = 0;
    for (size_t x = 0; x < order; x++) {
        for (size_t i = 0; i < words; i++)
            verifier->losing[x * words + i] = losing_word(monoid, x, i);
        if (!monoid->loses[x])
            append(verifier, (struct stuck_sum){0, (element_t)x, 0, NO_HEAP});
    }
}

void verifier_take(struct verifier *verifier, struct cell_span options, const element_t *elements)
{
    const size_t order = verifier->monoid->order;
    const size_t words = verifier->words;
    element_t *is_left = memset(verifier->links, 0, order * sizeof *is_left);
    element_t product = 0;
    verifier_spend(verifier, 200 + STEPS_PER_CELL * options.count + order * (2 + words / 8));
    for (size_t i = 0; i < options.count; i++) {
        if (options.items[i] == NO_HEAP) {
            is_left[product] = true;
            product = 0;
        } else {
            assert(options.items[i] < verifier->heaps);
            product = monoid_times(verifier->monoid, product, elements[options.items[i]]);
        }
    }
    verifier->can_move = options.count > 0;
    memset(verifier->moving, 0, words * sizeof *verifier->moving);
    for (size_t x = 0; x < order; x++)
        for (size_t i = 0; is_left[x] && i < words; i++)
            verifier->moving[i] |= verifier->losing[x * words + i];
}

size_t verifier_find_clash(struct verifier *verifier, element_t element)
{
    verifier_spend(verifier, 2 + verifier->words / 4);
    for (size_t i = 0; i < verifier->words; i++) {
        const uint64_t both = verifier->losing[element * verifier->words + i] & verifier->moving[i];
        if (both)
            return i * WORD + (size_t)__builtin_ctzll(both);
    }
    return verifier->monoid->order;
}

/* Word i of the set of contexts in which the current heap is stuck. */
static uint64_t stuck_word(const struct verifier *verifier, element_t element, size_t i)
{
    const size_t left = verifier->monoid->order - i * WORD;
    const uint64_t all = left < WORD ? (UINT64_C(1) << left) - 1 : UINT64_MAX;
    return all & ~verifier->moving[i] & ~verifier->losing[element * verifier->words + i];
}

/* The heap adds nothing new if, wherever it is stuck, a known sum with its element is stuck too. */
bool verifier_covers(const struct verifier *verifier, element_t element)
{
    for (size_t i = 0; i < verifier->words; i++)
        if (stuck_word(verifier, element, i) & ~verifier->stuck[element * verifier->words + i])
            return false;
    return true;
}

/* Adds the current heap to each stuck sum, and again to each new stuck sum that results. */
static bool walk(struct verifier *verifier, uint32_t heap, element_t element)
{
    const struct monoid *monoid = verifier->monoid;
    const size_t order = monoid->order;

    /* For each context, a linked list of the z with element * z = context. `order` ends a list. */
    element_t *first = verifier->links;
    element_t *next = first + order;
    for (size_t z = 0; z < order; z++)
        first[z] = (element_t)order;
    for (size_t z = order; z-- > 0;) {
        next[z] = first[monoid_times(monoid, element, z)];
        first[monoid_times(monoid, element, z)] = (element_t)z;
    }

    for (size_t i = 0; i < verifier->count; i++) {
        if (i % SUMS_PER_CHARGE == 0)
            verifier_spend(verifier, STEPS_PER_SUM * SUMS_PER_CHARGE);
        const struct stuck_sum earlier = verifier->sums[i];
        const element_t sum = monoid_times(monoid, element, earlier.sum);
        uint64_t *known = verifier->stuck + sum * verifier->words;
        for (element_t z = first[earlier.context]; z < order; z = next[z]) {
            if (has(known, z) || has(verifier->moving, monoid_times(monoid, earlier.sum, z)))
                continue;
            flip(known, z);
            append(verifier, (struct stuck_sum){sum, z, (uint32_t)i, heap});
            if (z == 0)
                return false;
        }
    }
    return true;
}

/* A heap with no move is as good as none, so it must have the identity. */
bool verifier_add(struct verifier *verifier, element_t element)
{
    const uint32_t heap = (uint32_t)verifier->heaps++;
    if (verifier->can_move && !verifier_covers(verifier, element) && !walk(verifier, heap, element))
        return false;
    verifier->passed += verifier->can_move
                            ? verifier_find_clash(verifier, element) == verifier->monoid->order
                            : element == 0;
    return true;
}

void verifier_undo(struct verifier *verifier, size_t count)
{
    verifier->heaps--;
    while (verifier->count > count) {
        const struct stuck_sum last = verifier->sums[--verifier->count];
        assert(last.heap != NO_HEAP);
        flip(verifier->stuck + last.sum * verifier->words, last.context);
    }
}
