/*
 * Guesses a misere quotient by Plambeck and Siegel's method. The verifier checks each guess, so
 * nothing here has to be trusted.
 *
 * A *candidate* is a monoid with an element for each heap. When a candidate is wrong, the verifier
 * gives the least sum whose outcome it gets wrong. The candidate is then repaired in three steps.
 * First it is made larger, by a product with counters that count the copies of a few heaps of that
 * sum. Next, each element of the product is marked as a win or a loss, by the true outcome of its
 * least sum. Last, elements that lose in the same contexts are merged, as in the minimisation of an
 * automaton. The least wrong sum of the new candidate comes later than that of the old one.
 */
#include "quotient/candidate.h"

enum {
    MOST_COUNTERS = 5,
    MOST_COUNTS = 1 << 10,
    MOST_PAIRS = 1 << 23,
};

static void spend(struct quotient_guesser *guesser, uint64_t steps)
{
    verifier_spend(&guesser->verifier, steps);
}

/* Lists the options of all the heaps. Only the repair of a candidate needs them all at once. */
static void list_all(struct quotient_guesser *guesser, size_t heaps)
{
    guesser->ends = work_grow(guesser->verifier.work, guesser->ends, &guesser->end_capacity, heaps,
                              sizeof *guesser->ends);
    for (; guesser->listed < heaps; guesser->listed++) {
        guesser->source->list(guesser->source, guesser->listed, &guesser->all);
        guesser->ends[guesser->listed] = guesser->all.count;
    }
}

static struct cell_span options_of(struct quotient_guesser *guesser, size_t heap)
{
    if (heap < guesser->listed) {
        const size_t start = heap ? guesser->ends[heap - 1] : 0;
        return (struct cell_span){guesser->all.items + start, guesser->ends[heap] - start};
    }
    guesser->one.count = 0;
    guesser->source->list(guesser->source, heap, &guesser->one);
    return (struct cell_span){guesser->one.items, guesser->one.count};
}

void guesser_take(struct quotient_guesser *guesser, const struct candidate *candidate, size_t heap)
{
    verifier_take(&guesser->verifier, options_of(guesser, heap), candidate->elements);
}

/* At most one element fits the heap. Those that verifier_covers() are cheap, so they go first. */
static bool place_heap(struct verifier *verifier, element_t *element)
{
    const size_t order = verifier->monoid->order;
    const size_t known = verifier->count;
    for (int may_walk = !verifier->can_move; may_walk < 2; may_walk++) {
        for (*element = 0; *element < order; ++*element) {
            if (verifier_find_clash(verifier, *element) < order ||
                !(may_walk || verifier_covers(verifier, *element)))
                continue;
            if (verifier_add(verifier, *element))
                return true;
            verifier_undo(verifier, known);
        }
    }
    *element = 0;
    return false;
}

/* Counts the copies of one heap: exactly up to `index`, and from there modulo `period`. */
struct heap_counter {
    uint32_t heap;
    uint32_t index;
    uint32_t period;
};

/* An element of the candidate, and the state of all the counters. */
struct pair_element {
    element_t element;
    uint16_t counts;
};

struct counted_sum {
    struct pair_element pair;
    struct least_sum least;
    bool loses;
};

/* The product of a candidate and some counters, as far as sums of heaps reach it. */
struct product {
    struct quotient_guesser *guesser;
    const struct candidate *base;
    /* A heap adds the same counts as its element's least sum, which keeps most relations true. */
    bool inherits;
    size_t counts;
    uint16_t *count_sums;       /* `counts` rows of `counts` */
    struct pair_element *heaps; /* by heap */
    uint32_t *places;           /* by pair: 1 more than its place in `sums`, or 0 */
    struct counted_sum *sums;   /* in the order of their least sums */
    size_t length;
};

static struct pair_element times(const struct product *product, struct pair_element a,
                                 struct pair_element b)
{
    return (struct pair_element){monoid_times(&product->base->monoid, a.element, b.element),
                                 product->count_sums[a.counts * product->counts + b.counts]};
}

static uint32_t *place_of(const struct product *product, struct pair_element pair)
{
    return &product->places[pair.counts * product->base->monoid.order + pair.element];
}

static uint16_t add_counts(const struct heap_counter *counters, size_t count, size_t a, size_t b)
{
    size_t total = 0;
    size_t weight = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t size = counters[i].index + counters[i].period;
        size_t sum = a / weight % size + b / weight % size;
        while (sum >= size)
            sum -= counters[i].period;
        total += sum * weight;
        weight *= size;
    }
    return (uint16_t)total;
}

static void inherit_counts(struct product *product)
{
    const struct candidate *base = product->base;
    for (size_t heap = 0; heap < base->heaps; heap++) {
        uint16_t *counts = &product->heaps[heap].counts;
        if (*counts || base->least[base->elements[heap]].heap == heap)
            continue;
        for (size_t x = base->elements[heap]; x != 0; x = base->least[x].earlier)
            *counts = product->count_sums[*counts * product->counts +
                                          product->heaps[base->least[x].heap].counts];
    }
}

static bool product_start(struct product *product, const struct heap_counter *counters,
                          size_t count)
{
    struct work *work = product->guesser->verifier.work;
    const struct candidate *base = product->base;
    product->heaps = work_resize(work, product->heaps, base->heaps, sizeof *product->heaps);
    for (size_t heap = 0; heap < base->heaps; heap++)
        product->heaps[heap] = (struct pair_element){base->elements[heap], 0};
    size_t counts = 1;
    for (size_t i = 0; i < count && counts <= MOST_COUNTS; i++) {
        product->heaps[counters[i].heap].counts = (uint16_t)counts;
        counts *= counters[i].index + counters[i].period;
    }
    const size_t pairs = counts * base->monoid.order;
    if (counts > MOST_COUNTS || pairs > MOST_PAIRS)
        return false;

    spend(product->guesser, 10 * count * counts * counts + pairs + base->heaps);
    product->counts = counts;
    product->count_sums = work_resize(work, product->count_sums, counts * counts, sizeof(uint16_t));
    for (size_t i = 0; i < counts * counts; i++)
        product->count_sums[i] = add_counts(counters, count, i / counts, i % counts);
    if (product->inherits)
        inherit_counts(product);
    product->sums = work_resize(work, product->sums, pairs, sizeof *product->sums);
    product->places = work_resize(work, product->places, pairs, sizeof *product->places);
    memset(product->places, 0, pairs * sizeof *product->places);
    product->sums[0] = (struct counted_sum){.least = {0, NO_HEAP}};
    product->places[0] = 1;
    product->length = 1;
    return true;
}

static void product_free(struct product *product)
{
    void *arrays[] = {product->heaps, product->count_sums, product->sums, product->places};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        work_resize(product->guesser->verifier.work, arrays[i], 0, 1);
}

/* A move leads to a lesser sum, so the pair of each option is marked already. */
static bool has_winning_move(const struct product *product, struct pair_element rest, size_t heap)
{
    const struct cell_span options = options_of(product->guesser, heap);
    struct pair_element pair = rest;
    size_t i = 0;
    for (; i < options.count; i++) {
        if (options.items[i] != NO_HEAP)
            pair = times(product, pair, product->heaps[options.items[i]]);
        else if (product->sums[*place_of(product, pair) - 1].loses)
            break;
        else
            pair = rest;
    }
    spend(product->guesser, 20 + 2 * i);
    return i < options.count;
}

static bool least_sum_loses(const struct product *product, struct least_sum least)
{
    struct pair_element later = {0, 0};
    for (uint32_t tried = NO_HEAP; least.heap != NO_HEAP;
         least = product->sums[least.earlier].least) {
        const struct pair_element rest = times(product, product->sums[least.earlier].pair, later);
        if (least.heap != tried && has_winning_move(product, rest, least.heap))
            return false;
        tried = least.heap;
        later = times(product, later, product->heaps[least.heap]);
    }
    return true;
}

/* Finds every pair that a sum reaches, and marks it as a win or a loss. */
static void product_mark(struct product *product)
{
    for (uint32_t heap = 0; heap < product->base->heaps; heap++) {
        if (*place_of(product, product->heaps[heap]))
            continue;
        for (uint32_t i = 0; i < product->length; i++) {
            const struct pair_element pair =
                times(product, product->sums[i].pair, product->heaps[heap]);
            if (*place_of(product, pair))
                continue;
            const struct least_sum least = {i, heap};
            product->sums[product->length] =
                (struct counted_sum){pair, least, least_sum_loses(product, least)};
            *place_of(product, pair) = (uint32_t)++product->length;
        }
    }
}

/* The product's sums in classes, which are numbered in the order of their first members. */
struct partition {
    element_t *classes;
    element_t *after; /* scratch, by sum */
    uint32_t *firsts;
    size_t count;
};

/* Splits each class by the class that one more copy of the heap leads to. */
static bool split_by(const struct product *product, struct partition *partition, size_t heap)
{
    enum {
        NONE = UINT16_MAX
    };
    /* For each old class, the latest new class that was split from it. */
    element_t latest[QUOTIENT_MOST_ORDER];
    element_t siblings[QUOTIENT_MOST_ORDER];
    spend(product->guesser, 8 * product->length);
    memset(latest, 0xff, partition->count * sizeof *latest);
    for (size_t i = 0; i < product->length; i++) {
        const struct pair_element pair =
            times(product, product->sums[i].pair, product->heaps[heap]);
        partition->after[i] = partition->classes[*place_of(product, pair) - 1];
    }
    partition->count = 0;
    for (uint32_t i = 0; i < product->length; i++) {
        element_t *family = &latest[partition->classes[i]];
        element_t class = *family;
        while (class != NONE && partition->after[partition->firsts[class]] != partition->after[i])
            class = siblings[class];
        if (class == NONE) {
            if (partition->count == QUOTIENT_MOST_ORDER)
                return false;
            class = (element_t)partition->count++;
            partition->firsts[class] = i;
            siblings[class] = *family;
            *family = class;
        }
        partition->classes[i] = class;
    }
    return true;
}

/* Heaps commute, so classes that one heap no longer splits stay so while others split them. */
static bool reduce(const struct product *product, struct partition *partition)
{
    partition->count = 2;
    for (size_t i = 0; i < product->length; i++)
        partition->classes[i] = product->sums[i].loses;
    for (size_t i = 1; i < product->length; i++) {
        const struct least_sum least = product->sums[i].least;
        for (size_t before = 0; least.earlier == 0 && before != partition->count;) {
            before = partition->count;
            if (!split_by(product, partition, least.heap))
                return false;
        }
    }
    return true;
}

static element_t class_of(const struct product *product, const struct partition *partition,
                          struct pair_element pair)
{
    return partition->classes[*place_of(product, pair) - 1];
}

static void write_guess(const struct product *product, const struct partition *partition)
{
    struct work *work = product->guesser->verifier.work;
    struct candidate *guess = &product->guesser->guess;
    struct monoid *monoid = &guess->monoid;
    const size_t order = partition->count;
    spend(product->guesser, order * order);
    monoid->order = order;
    monoid->products = work_resize(work, monoid->products, order * order, sizeof(element_t));
    monoid->loses = work_resize(work, monoid->loses, order, sizeof *monoid->loses);
    guess->least = work_resize(work, guess->least, order, sizeof *guess->least);
    guess->heaps = product->base->heaps;
    guess->elements = work_resize(work, guess->elements, guess->heaps, sizeof *guess->elements);
    for (size_t heap = 0; heap < guess->heaps; heap++)
        guess->elements[heap] = class_of(product, partition, product->heaps[heap]);

    for (size_t x = 0; x < order; x++) {
        const struct counted_sum *sum = &product->sums[partition->firsts[x]];
        const element_t earlier = partition->classes[sum->least.earlier];
        element_t *row = monoid->products + x * order;
        monoid->loses[x] = sum->loses;
        guess->least[x] = (struct least_sum){earlier, sum->least.heap};
        /* A generator's row comes from the product, and any other from two rows above it. */
        for (size_t y = 0; earlier == 0 && y < order; y++)
            row[y] = class_of(product, partition,
                              times(product, sum->pair, product->sums[partition->firsts[y]].pair));
        for (size_t y = 0; earlier != 0 && y < order; y++)
            row[y] = monoid_times(monoid, guess->elements[sum->least.heap],
                                  monoid_times(monoid, earlier, y));
    }
}

static enum guess_result guess_from(struct product *product)
{
    struct work *work = product->guesser->verifier.work;
    uint32_t firsts[QUOTIENT_MOST_ORDER] = {0};
    element_t *classes = work_resize(work, NULL, 2 * product->length, sizeof *classes);
    struct partition partition = {classes, classes + product->length, firsts, 0};
    const bool fits = reduce(product, &partition);
    if (fits)
        write_guess(product, &partition);
    work_resize(work, classes, 0, 1);
    product_free(product);
    return fits ? GUESS_MADE : GUESS_TOO_LARGE;
}

enum guess_result guesser_extend(struct quotient_guesser *guesser,
                                 const struct candidate *candidate)
{
    guesser_take(guesser, candidate, candidate->heaps);
    if (place_heap(&guesser->verifier, &candidate->elements[candidate->heaps]))
        return GUESS_PROVED;
    struct candidate wider = *candidate;
    const struct heap_counter counter = {(uint32_t)wider.heaps++, 2, 2};
    struct product product = {.guesser = guesser, .base = &wider};
    list_all(guesser, wider.heaps);
    if (!product_start(&product, &counter, 1))
        return GUESS_TOO_LARGE;
    product_mark(&product);
    return guess_from(&product);
}

/* A sum as the number of copies of each heap. */
static bool is_less(const uint32_t *a, const uint32_t *b, size_t heaps)
{
    while (heaps > 1 && a[heaps - 1] == b[heaps - 1])
        heaps--;
    return a[heaps - 1] < b[heaps - 1];
}

/* Puts the least sum that the candidate gets wrong in `least`, if there is one. */
static bool find_wrong_sum(struct quotient_guesser *guesser, const struct candidate *candidate,
                           uint32_t *least, uint32_t *sum)
{
    struct verifier *verifier = &guesser->verifier;
    const size_t bytes = candidate->heaps * sizeof *sum;
    bool passed = true;
    memset(least, 0xff, bytes);
    verifier_start(verifier, &candidate->monoid);
    for (uint32_t heap = 0; passed && heap < candidate->heaps; heap++) {
        const element_t element = candidate->elements[heap];
        guesser_take(guesser, candidate, heap);
        const size_t clash = verifier_find_clash(verifier, element);
        if (clash < candidate->monoid.order) {
            memset(sum, 0, bytes);
            sum[heap]++;
            for (size_t x = clash; x != 0; x = candidate->least[x].earlier)
                sum[candidate->least[x].heap]++;
            if (is_less(sum, least, candidate->heaps))
                memcpy(least, sum, bytes);
        }
        passed = verifier_add(verifier, element);
    }
    if (!passed) {
        memset(sum, 0, bytes);
        const struct stuck_sum *stuck = &verifier->sums[verifier->count - 1];
        for (; stuck->heap != NO_HEAP; stuck = &verifier->sums[stuck->earlier])
            sum[stuck->heap]++;
        if (is_less(sum, least, candidate->heaps))
            memcpy(least, sum, bytes);
    }
    return least[0] != UINT32_MAX;
}

/*
 * A counter that tells `copies` from fewer. A wrong sum with many copies hints at a longer period.
 */
static struct heap_counter counter_for(uint32_t heap, uint32_t copies)
{
    const uint32_t index = copies > 3 ? copies - 1 : 2;
    return (struct heap_counter){heap, index, index < 8 ? 2 : index < 16 ? 4 : 12};
}

/* Whether the product with these counters gives the wrong sum its true outcome. */
static bool mends(struct product *product, const uint32_t *wrong,
                  const struct heap_counter *counters, size_t count)
{
    if (!product_start(product, counters, count))
        return false;
    struct pair_element pair = {0, 0};
    for (size_t heap = 0; heap < product->base->heaps; heap++)
        for (size_t i = 0; i < wrong[heap]; i++)
            pair = times(product, pair, product->heaps[heap]);
    product_mark(product);
    return product->sums[*place_of(product, pair) - 1].loses !=
           product->base->monoid.loses[pair.element];
}

/* Tries each way to choose `wanted` counters in all, the rest from the heaps below `heaps`. */
static bool choose_counters(struct product *product, const uint32_t *wrong,
                            struct heap_counter *counters, size_t count, size_t wanted,
                            size_t heaps)
{
    if (count == wanted)
        return mends(product, wrong, counters, count);
    for (uint32_t heap = (uint32_t)heaps; heap-- > 0;) {
        if (!wrong[heap])
            continue;
        counters[count] = counter_for(heap, wrong[heap]);
        if (choose_counters(product, wrong, counters, count + 1, wanted, heap))
            return true;
    }
    return false;
}

/*
 * Repairs the candidate with the fewest counters that correct the wrong sum. Without `inherits`, a
 * counter for each heap of that sum is sure to be enough.
 */
static enum guess_result mend(struct quotient_guesser *guesser, const struct candidate *candidate,
                              const uint32_t *wrong)
{
    struct product product = {.guesser = guesser, .base = candidate};
    struct heap_counter counters[MOST_COUNTERS];
    for (int round = 0; round < 2; round++) {
        product.inherits = round == 0;
        for (size_t wanted = 1; wanted <= MOST_COUNTERS; wanted++)
            if (choose_counters(&product, wrong, counters, 0, wanted, candidate->heaps))
                return guess_from(&product);
    }
    product_free(&product);
    return GUESS_TOO_LARGE;
}

enum guess_result guesser_check(struct quotient_guesser *guesser, const struct candidate *candidate)
{
    struct work *work = guesser->verifier.work;
    list_all(guesser, candidate->heaps);
    uint32_t *wrong = work_resize(work, NULL, 2 * candidate->heaps, sizeof *wrong);
    const bool is_wrong = find_wrong_sum(guesser, candidate, wrong, wrong + candidate->heaps);
    const enum guess_result result = is_wrong ? mend(guesser, candidate, wrong) : GUESS_PROVED;
    work_resize(work, wrong, 0, 1);
    return result;
}
