/* The storage of large numbers, and their conversion between decimal and binary. */
#include "number/big.h"

#include <limits.h>
#include <stdlib.h>

#include "number/decimal.h"

enum {
    MALLOC_STEPS = 50,
    MALLOC_OVERHEAD = 32,
    SIZE_CLASSES = 32,
    /* GMP's temporaries, as a multiple of a product's size. Conversions take the most. */
    SCRATCH_FACTOR = 9,
    DECIMAL_PIECE_BITS = 1 << 18,
};

static struct number number_of_big(struct big *big)
{
    return (struct number){UINT64_MAX, big};
}

static void big_free(struct work *work, struct big *big)
{
    if (big->has_integer)
        mpz_clear(big->integer);
    work_unbook(work, big->booked);
    free(big->buffer);
    explicit_bzero(&big->serial, sizeof big->serial);
    free(big);
}

static void free_list(struct work *work, struct big *big)
{
    while (big) {
        struct big *next = big->next;
        big_free(work, big);
        big = next;
    }
}

static void close_store(struct cleanup *cleanup)
{
    struct number_store *store = (struct number_store *)cleanup;
    free_list(store->work, store->newest);
    free_list(store->work, store->pinned);
}

static struct number_store *store_of(struct work *work)
{
    if (!work->numbers) {
        work->numbers = work_allocate(work, 1, sizeof *work->numbers);
        *work->numbers = (struct number_store){.work = work};
        work_on_end(work, &work->numbers->cleanup, close_store);
    }
    return work->numbers;
}

static struct big *big_new(struct work *work)
{
    struct number_store *store = store_of(work);
    work_charge(work, MALLOC_STEPS);
    struct big *big = work_malloc(work, sizeof *big);
    *big = (struct big){.serial = ++store->made, .booked = sizeof *big, .next = store->newest};
    store->newest = big;
    return big;
}

static void drop_newest(struct work *work, struct big *big)
{
    assert(big == work->numbers->newest);
    work->numbers->newest = big->next;
    big_free(work, big);
}

void big_book(struct work *work, struct big *big, size_t bytes)
{
    work_book(work, bytes);
    big->booked += bytes;
}

/*
 * Rounds a size up by at most a sixteenth. A number that grows slowly then fits the hole that the
 * last one left. Otherwise such holes would stay resident without being booked.
 */
static size_t size_class(size_t bits)
{
    const size_t grain = (size_t)1 << (GMP_NUMB_BITS - __builtin_clzll(bits / SIZE_CLASSES + 1));
    return (bits / grain + 1) * grain;
}

static void add_integer(struct work *work, struct big *big, size_t bits)
{
    const size_t room = size_class(bits + GMP_NUMB_BITS); /* GMP wants a limb for a carry */
    big_book(work, big, room / CHAR_BIT + MALLOC_OVERHEAD);
    mpz_init2(big->integer, room);
    big->has_integer = true;
}

static void add_buffer(struct work *work, struct big *big, size_t length)
{
    big->buffer = work_malloc(work, length);
    big->booked += length;
}

struct big *big_for_integer(struct work *work, size_t bits)
{
    struct big *big = big_new(work);
    add_integer(work, big, bits);
    return big;
}

struct big *big_for_digits(struct work *work, size_t length)
{
    struct big *big = big_new(work);
    add_buffer(work, big, length);
    return big;
}

struct number big_finish_integer(struct work *work, struct big *big)
{
    if (!mpz_fits_ulong_p(big->integer))
        return number_of_big(big);
    const uint64_t word = mpz_get_ui(big->integer);
    drop_newest(work, big);
    return number_of(word);
}

static bool read_word(struct span digits, uint64_t *word)
{
    if (digits.length <= DECIMAL_SAFE_DIGITS) {
        *word = decimal_value(digits);
        return true;
    }
    if (digits.length > DECIMAL_SAFE_DIGITS + 1)
        return false;
    const uint64_t tens = decimal_value((struct span){digits.start, DECIMAL_SAFE_DIGITS});
    const uint64_t units = decimal_value(span_skip(digits, DECIMAL_SAFE_DIGITS));
    return !__builtin_mul_overflow(tens, 10, word) && !__builtin_add_overflow(*word, units, word);
}

struct number big_finish_digits(struct work *work, struct big *big, struct span digits)
{
    uint64_t word = 0;
    big->digits = decimal_trim(digits);
    if (!read_word(big->digits, &word))
        return number_of_big(big);
    drop_newest(work, big);
    return number_of(word);
}

struct number number_from_digits(struct work *work, struct span digits)
{
    if (digits.length <= DECIMAL_SAFE_DIGITS)
        return number_of(decimal_value(digits));
    return big_finish_digits(work, big_new(work), digits);
}

struct number number_from_integer(struct work *work, mpz_srcptr integer)
{
    if (mpz_fits_ulong_p(integer))
        return number_of(mpz_get_ui(integer));
    struct big *big = big_for_integer(work, mpz_sizeinbase(integer, 2));
    mpz_set(big->integer, integer);
    return number_of_big(big);
}

mpz_ptr number_variable(struct work *work, size_t bits)
{
    return big_for_integer(work, bits)->integer;
}

size_t number_product_steps(size_t bits)
{
    const size_t limbs = bits / GMP_NUMB_BITS + 1;
    const size_t depth = (size_t)(GMP_NUMB_BITS - __builtin_clzll(limbs));
    return limbs * depth * depth;
}

/* Pays for a product or, with `levels`, for as many of them in one call of GMP. */
static void charge_products(struct work *work, size_t bits, size_t levels)
{
    const size_t limbs = bits / GMP_NUMB_BITS + 1;
    const size_t scratch = SCRATCH_FACTOR * limbs * sizeof(mp_limb_t);
    struct number_store *store = store_of(work);
    if (scratch > store->headroom) {
        work_book(work, scratch - store->headroom);
        store->headroom = scratch;
    }
    work_charge(work, number_product_steps(bits) * levels);
}

void number_charge_product(struct work *work, size_t bits)
{
    charge_products(work, bits, 1);
}

/* Writing in decimal halves a long number again and again, at about a product for each level. */
static void charge_decimal(struct work *work, size_t bits)
{
    const size_t pieces = bits / DECIMAL_PIECE_BITS + 1;
    charge_products(work, bits, (size_t)(GMP_NUMB_BITS - __builtin_clzll(pieces)));
}

/* The zeros that end a round number such as 1e1000000, or 0 if they are not most of it. */
static size_t round_zeros(struct span digits)
{
    size_t length = digits.length;
    while (digits.start[length - 1] == '0')
        length--;
    return length < digits.length / 2 ? digits.length - length : 0;
}

/* A power of ten is several times cheaper to make than to convert. */
static void append_zeros(mpz_ptr integer, size_t zeros)
{
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, zeros);
    mpz_mul(integer, integer, power);
    mpz_clear(power);
}

static void convert_to_integer(struct work *work, struct big *big)
{
    const size_t bits = big->digits.length * 10 / 3 + (size_t)2 * GMP_NUMB_BITS;
    number_charge_product(work, bits);
    const size_t zeros = round_zeros(big->digits);
    const size_t length = big->digits.length - zeros;
    struct big *scratch = big_for_digits(work, length);
    unsigned char *values = (unsigned char *)scratch->buffer;
    add_integer(work, big, bits);

    const char *digits = big->digits.start;
    for (size_t i = 0; i < length; i++)
        values[i] = (unsigned char)(digits[i] - '0');
    mp_limb_t *limbs = mpz_limbs_write(big->integer, (mp_size_t)(bits / GMP_NUMB_BITS));
    mpz_limbs_finish(big->integer, mpn_set_str(limbs, values, length, 10));
    drop_newest(work, scratch);
    if (zeros > 0)
        append_zeros(big->integer, zeros);
}

mpz_srcptr number_integer(struct work *work, struct number n, struct number_view *view)
{
    if (number_is_word(n)) {
        view->limb = n.word;
        return mpz_roinit_n(view->integer, &view->limb, 1);
    }
    assert(n.big->serial != 0);
    if (!n.big->has_integer)
        convert_to_integer(work, n.big);
    return n.big->integer;
}

struct span number_unconverted(struct number n)
{
    return big_is_text_only(n.big) ? n.big->digits : span_of("");
}

struct span number_decimal(struct work *work, struct number n)
{
    if (number_is_word(n))
        return decimal_of_word(n.word, work_allocate(work, DECIMAL_WORD_SPACE, 1));
    struct big *big = n.big;
    assert(big->serial != 0);
    if (big->digits.length == 0) {
        charge_decimal(work, mpz_sizeinbase(big->integer, 2));
        add_buffer(work, big, mpz_sizeinbase(big->integer, 10) + 2);
        big->digits = span_of(mpz_get_str(big->buffer, 10, big->integer));
    }
    return big->digits;
}

void number_pin(struct number n)
{
    assert(!n.big || n.big->serial != 0);
    if (n.big)
        n.big->pinned = true;
}

static bool is_kept(const struct big *big, const struct number *kept, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (kept[i].big == big)
            return true;
    return false;
}

void number_wide_release(struct work *work, struct number_mark mark, const struct number *kept,
                         size_t count)
{
    struct number_store *store = work->numbers;
    assert(mark.made <= store->made);
    struct big **link = &store->newest;
    while (*link && (*link)->serial > mark.made) {
        struct big *big = *link;
        if (big->pinned) {
            *link = big->next;
            big->next = store->pinned;
            store->pinned = big;
        } else if (is_kept(big, kept, count)) {
            link = &big->next;
        } else {
            *link = big->next;
            big_free(work, big);
        }
    }
}
