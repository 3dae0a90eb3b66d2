/*
 * The numeration behind Fibonacci nim with a factor K; numeration.h defines it.
 *
 * A heap is written greedily as a sum of terms. The player to move wins exactly if the smallest
 * term may be taken, and the winning takes are the clear tails of that sum. For K = 2, say, 20 = 13
 * + 5 + 2 has the tails 2, 7 and 20. Of those, 2 is clear since 2 * 2 < 5, and 7 is not since 2 * 7
 * > 13.
 *
 * There are three methods. Below K = 2 the terms are the powers of 2, so the bits of a number are
 * its sum. Below K = 5/2 they are the Fibonacci numbers, and zeckendorf.c finds the sum. For a
 * larger K no shortcut is known, and term_walk.c generates the terms in order.
 */
#include "games/fibonacci/numeration.h"

#include "games/fibonacci/zeckendorf.h"

enum {
    STEPS_PER_TERM = 50,
    FIRST_BAND_BITS = 4096,
    BAND_GROWTH = 4,
    LONG_DIGITS = 2000,
    FIRST_TERMS = 12,
    LARGEST_FIRST_INDEX = 90,
};

struct number factor_times(struct work *work, const struct factor *factor, struct number n)
{
    return number_divide(work, number_multiply(work, factor->numerator, n), factor->denominator);
}

/* Below 5/2 the terms depend only on the whole part of K. */
void numeration_init(struct work *work, struct factor_numeration *numeration,
                     const struct factor *factor)
{
    const uint64_t halves = factor_times(work, factor, number_of(2)).word;
    *numeration = (struct factor_numeration){.factor = *factor, .method = TERMS_WALKED};
    if (halves <= 4)
        numeration->method = halves < 4 ? TERMS_BINARY : TERMS_FIBONACCI;
}

static bool tail_is_clear(struct work *work, const struct factor_numeration *numeration,
                          struct number tail, struct number next_term)
{
    return number_less(work, factor_times(work, &numeration->factor, tail), next_term);
}

/* Offers the tail to the sink unless it is too large. Returns whether larger tails are wanted. */
static bool offer_tail(struct work *work, struct tail_sink *sink, struct number tail)
{
    return !number_less(work, sink->most, tail) && sink->accept(sink, tail);
}

static struct number power_of_two(struct work *work, size_t exponent)
{
    if (exponent < 64)
        return number_of(UINT64_C(1) << exponent);
    work_charge(work, exponent / 64);
    mpz_ptr power = number_variable(work, exponent + 1);
    mpz_setbit(power, exponent);
    return number_from_integer(work, power);
}

/* The place of n's lowest 1 from `start` up. There must be one. */
static size_t next_one(struct work *work, struct number n, size_t start)
{
    struct number_view view;
    return mpz_scan1(number_integer(work, n, &view), start);
}

static void binary_tails(struct work *work, struct factor_numeration *numeration, struct number n,
                         struct tail_sink *sink)
{
    const size_t top = number_bits(work, n) - 1;
    const struct number_mark mark = number_mark(work);
    size_t place = next_one(work, n, 0);
    struct number tail = power_of_two(work, place);
    while (place < top && !number_less(work, sink->most, tail)) {
        place = next_one(work, n, place + 1);
        const struct number term = power_of_two(work, place);
        if (tail_is_clear(work, numeration, tail, term) && !offer_tail(work, sink, tail))
            return;
        tail = number_add(work, tail, term);
        number_release(work, mark, &tail, 1);
    }
    offer_tail(work, sink, tail);
}

/*
 * Reads the terms above the smallest. Whether twice a tail is less than the next term shows in the
 * indices alone, so the tails that fail that test, which may be millions, are never added up.
 */
struct tail_reader {
    struct index_sink terms;
    struct work *work;
    const struct factor_numeration *numeration;
    struct tail_sink *sink;
    struct number_mark mark; /* taken after the expansion has made its own numbers */
    bool has_mark;
    struct fibonacci_place place;
    struct number sum; /* the terms below F(first) */
    size_t first;      /* F(first), F(first + 2), ... F(last) are read but not yet added */
    size_t last;       /* 0 before the first term */
    bool light;        /* twice the terms below F(last) are less than F(last - 1) */
    bool wanted;
};

static struct number term_at(struct tail_reader *reader, size_t index)
{
    reader->place = fibonacci_seek(reader->work, reader->place, index);
    return reader->place.value;
}

/* Adds the pending terms, whose sum telescopes, and offers the tail that lies below F(next). */
static void close_tail(struct tail_reader *reader, size_t next)
{
    struct work *work = reader->work;
    const bool offered_already = number_is(reader->sum, 0);
    const struct number below = term_at(reader, reader->first - 1);
    const struct number pending = number_subtract(work, term_at(reader, reader->last + 1), below);
    reader->sum = number_add(work, reader->sum, pending);
    reader->first = next;
    if (!offered_already &&
        tail_is_clear(work, reader->numeration, reader->sum, term_at(reader, next)))
        reader->wanted = offer_tail(work, reader->sink, reader->sum);
    const struct number kept[] = {reader->sum, reader->place.value, reader->place.next};
    number_release(work, reader->mark, kept, 3);
}

/*
 * If the index rises by 3 or more, the tail is less than F(index - 2), so it is clear. If it rises
 * by 2, the tail is F(last) plus a rest. It is then clear when twice the rest is less than F(index)
 * - 2 F(last) = F(last - 1).
 */
static bool read_term(struct index_sink *self, size_t index)
{
    struct tail_reader *reader = (struct tail_reader *)self;
    const size_t gap = index - reader->last;
    if (!reader->has_mark)
        reader->mark = number_mark(reader->work);
    reader->has_mark = true;
    if (reader->last == 0) {
        reader->first = index;
    } else {
        if (gap >= 3 || reader->light)
            close_tail(reader, index);
        reader->light = gap >= 4 || (gap == 3 && reader->light);
    }
    reader->last = index;
    return reader->wanted;
}

/*
 * Often only a few tails are wanted, and the smallest term of a long number costs far less than its
 * whole expansion. So the first few terms are subtracted one by one. Returns what remains of the
 * number.
 */
static struct number read_first_terms(struct tail_reader *reader, struct number n)
{
    struct work *work = reader->work;
    const size_t most = number_digits_at_least(n) < LONG_DIGITS ? 0 : FIRST_TERMS;
    for (size_t i = 0; i < most && reader->wanted; i++) {
        const size_t index = zeckendorf_smallest(work, n);
        if (index > LARGEST_FIRST_INDEX)
            break;
        n = number_subtract(work, n, fibonacci_number(work, index));
        read_term(&reader->terms, index);
        reader->has_mark = false;
    }
    return n;
}

static void zeckendorf_tails(struct work *work, struct factor_numeration *numeration,
                             struct number n, struct tail_sink *sink)
{
    const struct number first = numeration_smallest(work, numeration, n);
    if (!offer_tail(work, sink, first) || number_equal(work, first, n))
        return;
    struct tail_reader reader = {
        .terms = {read_term},
        .work = work,
        .numeration = numeration,
        .sink = sink,
        .place = fibonacci_origin(),
        .light = true,
        .wanted = true,
    };
    const struct number rest = read_first_terms(&reader, n);
    if (reader.wanted)
        zeckendorf_expand(work, rest, &reader.terms);
    if (reader.wanted)
        offer_tail(work, sink, n);
}

/* Takes the largest term off `rest` and returns it. Other numbers since the mark are dropped. */
static struct number take_largest(struct work *work, struct factor_numeration *numeration,
                                  struct number *rest, struct number_mark mark)
{
    work_charge(work, STEPS_PER_TERM);
    const struct number term = term_walk_locate(work, numeration, *rest).term;
    *rest = number_subtract(work, *rest, term);
    number_release(work, mark, (struct number[]){term, *rest}, 2);
    return term;
}

static struct number walked_smallest(struct work *work, struct factor_numeration *numeration,
                                     struct number n)
{
    const struct number_mark mark = number_mark(work);
    struct number term = n;
    while (!number_is(n, 0))
        term = take_largest(work, numeration, &n, mark);
    return term;
}

/* The clear tails, other than n itself, that have more than `above` and at most `upto` bits. */
struct band {
    size_t above;
    size_t upto;
    struct number *tails; /* the largest first */
    size_t count;
    size_t capacity;
};

static void add_tail(struct work *work, struct band *band, struct number tail)
{
    band->tails = work_grow(work, band->tails, &band->capacity, band->count + 1, sizeof tail);
    band->tails[band->count++] = tail;
}

static void fill_band(struct work *work, struct factor_numeration *numeration, struct number n,
                      struct band *band)
{
    struct number_mark mark = number_mark(work);
    for (;;) {
        const struct number term = take_largest(work, numeration, &n, mark);
        const size_t bits = number_bits(work, n);
        if (bits <= band->above)
            return;
        if (bits <= band->upto && tail_is_clear(work, numeration, n, term)) {
            add_tail(work, band, n);
            number_release(work, mark, &n, 1);
            mark = number_mark(work);
        }
    }
}

/*
 * The greedy algorithm finds the tails largest first, but they are wanted smallest first. Keeping
 * them all would take memory quadratic in the digits. So the algorithm runs once for each band of
 * lengths, for as long as more tails are wanted.
 */
static void walked_tails(struct work *work, struct factor_numeration *numeration, struct number n,
                         struct tail_sink *sink)
{
    const size_t most_bits = number_bits(work, number_min(work, n, sink->most));
    struct band band = {.upto = FIRST_BAND_BITS};
    for (; band.above < most_bits; band.above = band.upto, band.upto *= BAND_GROWTH) {
        fill_band(work, numeration, n, &band);
        while (band.count > 0)
            if (!offer_tail(work, sink, band.tails[--band.count]))
                return;
    }
    offer_tail(work, sink, n);
}

struct term_place numeration_locate(struct work *work, struct factor_numeration *numeration,
                                    struct number n)
{
    assert(!number_is(n, 0));
    if (numeration->method == TERMS_WALKED)
        return term_walk_locate(work, numeration, n);
    if (numeration->method == TERMS_FIBONACCI) {
        const struct fibonacci_place place = fibonacci_locate(work, fibonacci_origin(), n);
        return (struct term_place){place.value, place.next, number_of(place.index - 1)};
    }
    const size_t bits = number_bits(work, n);
    return (struct term_place){power_of_two(work, bits - 1), power_of_two(work, bits),
                               number_of(bits)};
}

bool numeration_is_term(struct work *work, struct factor_numeration *numeration, struct number n)
{
    if (numeration->method == TERMS_FIBONACCI)
        return fibonacci_is_number(work, n);
    return number_equal(work, numeration_locate(work, numeration, n).term, n);
}

struct number numeration_smallest(struct work *work, struct factor_numeration *numeration,
                                  struct number n)
{
    assert(!number_is(n, 0));
    if (numeration->method == TERMS_FIBONACCI)
        return fibonacci_number(work, zeckendorf_smallest(work, n));
    if (numeration->method == TERMS_BINARY)
        return power_of_two(work, next_one(work, n, 0));
    return walked_smallest(work, numeration, n);
}

void numeration_clear_tails(struct work *work, struct factor_numeration *numeration,
                            struct number n, struct tail_sink *sink)
{
    assert(!number_is(n, 0));
    if (numeration->method == TERMS_FIBONACCI)
        zeckendorf_tails(work, numeration, n, sink);
    else if (numeration->method == TERMS_BINARY)
        binary_tails(work, numeration, n, sink);
    else
        walked_tails(work, numeration, n, sink);
}
