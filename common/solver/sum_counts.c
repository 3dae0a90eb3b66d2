/*
 * Counts sums of heaps by the xor of their values. For a mask of bits, call a heap even or odd as
 * its value has an even or odd number of them, and let the *bias* be the even heaps less the odd.
 * The same difference among sums follows from the bias alone, and its mean over all masks is the
 * number of sums whose xor is 0. docs/methods/tables.md has the details.
 */
#include <math.h>

#include "math/interner.h"
#include "math/walsh.h"
#include "number/reply.h"
#include "solver/totals.h"

enum {
    /* Costs are estimated in nanoseconds, and then spent as steps of a search. */
    NANOSECONDS_PER_STEP = 100,
    WORD_COST = 12,
    BIG_COST = 100, /* of making a number that is no word */
};

/* A signed number, as what was added and what was taken off. */
struct balance {
    struct number added;
    struct number removed;
};

static void balance_add(struct work *work, struct balance *balance, bool removes, struct number n)
{
    struct number *side = removes ? &balance->removed : &balance->added;
    *side = number_add(work, *side, n);
}

/* Some masks that have the same bias among so many heaps. */
struct harmonic {
    struct number heaps;
    struct number bias;
    struct number masks;
    bool removes;
};

struct spectrum {
    struct work *work;
    const struct sum_query *query;
    struct number heaps;
    size_t bits; /* of a mask */
    struct harmonic *items;
    size_t count;
    size_t capacity;
};

/* A negative bias counts as a positive one, but for the sign among sums of an odd length. */
static struct harmonic *add_harmonic(struct spectrum *spectrum, struct balance bias,
                                     struct number masks)
{
    struct work *work = spectrum->work;
    const bool negative = number_less(work, bias.added, bias.removed);
    const struct number size = negative ? number_subtract(work, bias.removed, bias.added)
                                        : number_subtract(work, bias.added, bias.removed);
    const bool removes = negative && number_bit(work, spectrum->query->heaps, 0);
    number_pin(size);
    number_pin(masks);
    spectrum->items = work_grow(work, spectrum->items, &spectrum->capacity, spectrum->count + 1,
                                sizeof *spectrum->items);
    spectrum->items[spectrum->count] =
        (struct harmonic){spectrum->heaps, size, masks, removes != spectrum->query->winning};
    return &spectrum->items[spectrum->count++];
}

static struct balance listed_bias(const struct histogram *histogram, size_t mask)
{
    struct balance bias = {0};
    for (size_t i = 0; i < histogram->count; i++) {
        const struct histogram_layer *layer = &histogram->layers[i];
        const int64_t count = layer->counts[mask];
        balance_add(histogram->work, &bias, layer->removes != (count < 0),
                    number_multiply(histogram->work, layer->weight,
                                    number_of((uint64_t)(count < 0 ? -count : count))));
    }
    return bias;
}

/* Masks on which every layer agrees share one harmonic. */
static void analyse_lists(struct spectrum *spectrum, struct histogram *histogram)
{
    struct work *work = histogram->work;
    const size_t size = (size_t)1 << spectrum->bits;
    for (size_t i = 0; i < histogram->count; i++) {
        histogram_widen(work, &histogram->layers[i], size);
        work_charge(work, size * spectrum->bits);
        walsh_transform(histogram->layers[i].counts, size);
    }
    struct interner seen = {0};
    const struct number_mark mark = number_mark(work);
    for (size_t mask = 0; mask < size; mask++) {
        uint32_t counts[HISTOGRAM_MOST_LAYERS];
        for (size_t i = 0; i < histogram->count; i++)
            counts[i] = (uint32_t)histogram->layers[i].counts[mask];
        const uint32_t id = interner_add(work, &seen, (struct cell_span){counts, histogram->count});
        if (id == spectrum->count)
            add_harmonic(spectrum, listed_bias(histogram, mask), number_of(0));
        spectrum->items[id].masks.word++;
        number_release(work, mark, NULL, 0);
    }
}

/*
 * For masks whose lowest bit is worth `half`, the values below an end cancel in blocks of twice
 * that. This is what the last block leaves, but for a sign that the end's higher bits decide.
 */
static struct number last_block(struct work *work, struct number end, struct number half)
{
    const struct number block = number_add(work, half, half);
    const struct number rest = number_and(work, end, number_previous(work, block));
    return number_min(work, rest, number_subtract(work, block, rest));
}

/* Adds the masks whose lowest bit is this. `signs` are those that higher bits give the layers. */
static void analyse_bit(struct spectrum *spectrum, const struct histogram *histogram, size_t bit,
                        const struct interner *signs)
{
    struct work *work = histogram->work;
    const struct number two = number_of(2);
    const struct number half = number_power(work, two, number_of(bit));
    const struct number masks =
        number_divide(work, number_power(work, two, number_of(spectrum->bits - 1 - bit)),
                      number_of(signs->count));
    struct number shares[HISTOGRAM_MOST_LAYERS];
    for (size_t i = 0; i < histogram->count; i++)
        shares[i] = number_multiply(work, histogram->layers[i].weight,
                                    last_block(work, histogram->layers[i].end, half));
    for (uint32_t id = 0; id < signs->count; id++) {
        const uint32_t negative = interner_cells(signs, id).items[0];
        struct balance bias = {0};
        for (size_t i = 0; i < histogram->count; i++)
            balance_add(work, &bias, histogram->layers[i].removes != (negative >> i & 1),
                        shares[i]);
        add_harmonic(spectrum, bias, masks);
    }
}

/*
 * Flat layers may have any number of masks, but few ways to give the layers signs. Each bit of a
 * mask flips the layers whose ends have it, so those ways are closed under xor, and equally common.
 */
static void analyse_flats(struct spectrum *spectrum, const struct histogram *histogram)
{
    struct work *work = histogram->work;
    const double each = (double)(BIG_COST + number_product_steps(spectrum->bits) +
                                 number_bits(work, spectrum->heaps));
    search_budget_expect(work,
                         (double)(spectrum->bits * histogram->count) * each / NANOSECONDS_PER_STEP,
                         "counting with such long values");
    struct interner signs = {0};
    interner_add(work, &signs, (struct cell_span){&(uint32_t){0}, 1});
    add_harmonic(spectrum, (struct balance){.added = spectrum->heaps}, number_of(1));
    const struct number_mark mark = number_mark(work);
    for (size_t bit = spectrum->bits; bit-- > 0;) {
        analyse_bit(spectrum, histogram, bit, &signs);
        number_release(work, mark, NULL, 0);
        uint32_t flips = 0;
        for (size_t i = 0; i < histogram->count; i++)
            flips |= (uint32_t)number_bit(work, histogram->layers[i].end, bit) << i;
        for (uint32_t id = (uint32_t)signs.count; id-- > 0;) {
            const uint32_t flipped = interner_cells(&signs, id).items[0] ^ flips;
            interner_add(work, &signs, (struct cell_span){&flipped, 1});
        }
    }
}

static void analyse(struct spectrum *spectrum, struct histogram *histogram)
{
    struct work *work = histogram->work;
    const struct number zeros = histogram_of_value(histogram, 0);
    const struct number ones = histogram_of_value(histogram, 1);
    for (size_t i = 0; i < histogram->count; i++) {
        const struct histogram_layer *layer = &histogram->layers[i];
        const size_t bits =
            number_bits(work, layer->size ? number_of(layer->size - 1) : layer->end);
        spectrum->bits = bits > spectrum->bits ? bits : spectrum->bits;
    }
    if (histogram->count > 0 && histogram->layers->size)
        analyse_lists(spectrum, histogram);
    else
        analyse_flats(spectrum, histogram);

    /* The sums that win are all the others. */
    const struct number all = number_power(work, number_of(2), number_of(spectrum->bits));
    if (spectrum->query->winning)
        add_harmonic(spectrum, (struct balance){.added = spectrum->heaps}, all)->removes = false;
    /* Misere play reverses the outcome of a sum whose values are all 0 or 1, and of no other. */
    if (spectrum->query->misere) {
        struct harmonic *small = add_harmonic(spectrum, (struct balance){zeros, ones}, all);
        small->heaps = number_add(work, zeros, ones);
        small->removes = !small->removes;
    }
}

/*
 * The even multisets less the odd: a(K), from (k + 1) a(k + 1) = bias a(k) + (heaps + k - 1)
 * a(k - 1). Under a modulus there is no dividing, so the result is K! a(K).
 */
static struct number multiset_bias(struct work *work, const struct harmonic *harmonic,
                                   uint64_t length, struct number modulus)
{
    const bool exact = number_is(modulus, 0);
    const struct number bias = number_reduce(work, harmonic->bias, modulus);
    const struct number heaps = number_reduce(work, harmonic->heaps, modulus);
    const struct number_mark mark = number_mark(work);
    struct number latest[2] = {number_of(1), bias};
    for (uint64_t k = 1; k < length; k++) {
        work_charge(work, WORD_COST);
        struct number factor = number_add(work, heaps, number_of(k - 1));
        if (!exact)
            factor = number_modulo(work, number_multiply(work, factor, number_of(k)), modulus);
        const struct number sum = number_add(work, number_multiply(work, latest[1], bias),
                                             number_multiply(work, latest[0], factor));
        latest[0] = latest[1];
        latest[1] =
            exact ? number_divide(work, sum, number_of(k + 1)) : number_modulo(work, sum, modulus);
        number_release(work, mark, latest, 2);
    }
    return latest[length > 0];
}

/* The even sums less the odd. */
static struct number sum_bias(struct work *work, const struct sum_query *query,
                              const struct harmonic *harmonic, struct number modulus)
{
    if (query->unordered)
        return multiset_bias(work, harmonic, query->heaps.word, modulus);
    return number_power_modulo(work, number_reduce(work, harmonic->bias, modulus), query->heaps,
                               modulus);
}

/* About how long the number of all sums is in decimal, and never more than it is. */
static double digits_of_sums(struct work *work, const struct sum_query *query, struct number heaps)
{
    if (heaps.word <= 1 || number_is(query->heaps, 0))
        return 0;
    if (!query->unordered)
        return (double)query->heaps.word * number_log10(heaps);
    const struct number others = number_previous(work, heaps);
    const struct number chosen = number_min(work, query->heaps, others);
    return (double)chosen.word *
           (number_log10(number_add(work, others, query->heaps)) - number_log10(chosen));
}

/*
 * Refuses harmonics that cost too much to add up, with numbers that are about `bits` long. A round
 * of the recurrence is some passes over a number, and one of a power two products and remainders.
 */
static void expect_steps(const struct spectrum *spectrum, double bits, bool exact)
{
    struct work *work = spectrum->work;
    const struct sum_query *query = spectrum->query;
    const double limbs = bits / GMP_NUMB_BITS;
    const double overhead = bits > 32 ? 6 * BIG_COST : WORD_COST;
    const double product = (double)number_product_steps((size_t)fmin(bits, 0x1p40));
    const double factor = (double)number_bits(work, spectrum->heaps) / GMP_NUMB_BITS;
    double each = (double)query->heaps.word * (overhead + limbs * (6 + fmin(factor, limbs)));
    if (!query->unordered)
        each = (double)number_bits(work, query->heaps) * (overhead + (exact ? 0 : 8 * product)) +
               product;
    search_budget_expect(work, (double)(spectrum->count + 1) * each / NANOSECONDS_PER_STEP,
                         query->unordered ? "counting with ordered=no" : "this count");
}

static bool is_prime(uint64_t n)
{
    uint64_t factor = 2;
    while (factor * factor <= n && n % factor != 0)
        factor++;
    return factor * factor > n;
}

/*
 * The sum of the harmonics is the count times a divisor: the number of masks, and for multisets
 * under a modulus also K!. This is the part of it whose primes divide the modulus.
 */
static struct number shared_divisor(const struct spectrum *spectrum)
{
    struct work *work = spectrum->work;
    const struct sum_query *query = spectrum->query;
    const uint64_t length = query->unordered ? query->heaps.word : 0;
    struct number shared = number_of(1);
    for (uint64_t prime = 2; prime == 2 || prime <= length; prime++) {
        work_charge(work, WORD_COST);
        if (number_residue(work, query->modulus, prime) != 0 || !is_prime(prime))
            continue;
        uint64_t exponent = prime == 2 ? spectrum->bits : 0;
        for (uint64_t multiples = length / prime; multiples > 0; multiples /= prime)
            exponent += multiples;
        shared = number_multiply(work, shared,
                                 number_power(work, number_of(prime), number_of(exponent)));
    }
    return shared;
}

static struct number add_up(const struct spectrum *spectrum, struct number modulus)
{
    struct work *work = spectrum->work;
    const struct number_mark mark = number_mark(work);
    struct balance sum = {0};
    for (size_t i = 0; i < spectrum->count; i++) {
        const struct harmonic *harmonic = &spectrum->items[i];
        const struct number each = sum_bias(work, spectrum->query, harmonic, modulus);
        balance_add(work, &sum, harmonic->removes, number_multiply(work, each, harmonic->masks));
        number_release(work, mark, (const struct number[]){sum.added, sum.removed}, 2);
    }
    return number_subtract(work, number_add(work, sum.added, modulus),
                           number_reduce(work, sum.removed, modulus));
}

/* The shared part of the divisor widens the modulus and is divided out. The rest is inverted. */
static struct number count_modulo(const struct spectrum *spectrum, struct number masks,
                                  struct number shared)
{
    struct work *work = spectrum->work;
    const struct number modulus = spectrum->query->modulus;
    const struct number wide = number_multiply(work, modulus, shared);
    /* One even heap makes one sum, so its harmonic is the factor that all of them have. */
    const struct harmonic unit = {.heaps = number_of(1), .bias = number_of(1)};
    const struct number divisor =
        number_multiply(work, masks, sum_bias(work, spectrum->query, &unit, wide));
    const struct number inverse =
        number_inverse(work, number_divide(work, divisor, shared), modulus);
    const struct number count = number_divide(work, add_up(spectrum, wide), shared);
    return number_modulo(work, number_multiply(work, count, inverse), modulus);
}

static void expect_digits(struct work *work, double digits)
{
    if (digits > (double)work->limits->digits)
        work_fail_limit(work, &work->limits->digits,
                        "ask with mod= for a remainder: the number of these positions has more "
                        "digits than");
    reply_expect(work, (size_t)digits);
}

struct number totals_sums(struct histogram *histogram, const struct sum_query *query)
{
    struct work *work = histogram->work;
    struct spectrum spectrum = {work, query, .heaps = histogram_of_heaps(histogram)};
    const double digits = digits_of_sums(work, query, spectrum.heaps);
    const double bits = digits * log2(10);
    const bool has_modulus = !number_is(query->modulus, 0);
    if (!has_modulus)
        expect_digits(work, digits);
    analyse(&spectrum, histogram);
    const struct number masks = number_power(work, number_of(2), number_of(spectrum.bits));

    /* A modulus is of no help where it is longer than the count. */
    const double narrow = (double)number_bits(work, query->modulus);
    if (has_modulus && narrow < bits) {
        expect_steps(&spectrum, narrow, false);
        const struct number shared = shared_divisor(&spectrum);
        const double wide = narrow + (double)number_bits(work, shared) - 1;
        expect_steps(&spectrum, fmin(wide, bits), false);
        if (wide < bits)
            return count_modulo(&spectrum, masks, shared);
    }
    expect_steps(&spectrum, bits, true);
    const struct number count = number_divide(work, add_up(&spectrum, number_of(0)), masks);
    if (!has_modulus)
        expect_digits(work, (double)number_digits_at_least(count));
    return number_reduce(work, count, query->modulus);
}
