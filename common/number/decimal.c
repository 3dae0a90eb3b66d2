/* Arithmetic on decimal digits that needs no conversion to binary. */
#include "number/decimal.h"

#include "base/octet.h"

bool decimal_read(struct span word, uint64_t *value)
{
    assert(word.length <= DECIMAL_SAFE_DIGITS);
    uint64_t sum = 0;
    size_t i = 0;
    for (; i + OCTET <= word.length && octet_is_digits(octet_load(word.start + i)); i += OCTET)
        sum = sum * OCTET_RADIX + octet_value(octet_load(word.start + i));
    for (; i < word.length && ascii_is_digit(word.start[i]); i++)
        sum = sum * 10 + (uint64_t)(word.start[i] - '0');
    *value = sum;
    return i == word.length;
}

uint64_t decimal_value(struct span digits)
{
    uint64_t value = 0;
    decimal_read(digits, &value);
    return value;
}

size_t decimal_length(uint64_t word)
{
    static const uint64_t powers[DECIMAL_SAFE_DIGITS + 1] = {
        0,
        10U,
        100U,
        1000U,
        10000U,
        100000U,
        1000000U,
        10000000U,
        100000000U,
        1000000000U,
        10000000000U,
        100000000000U,
        1000000000000U,
        10000000000000U,
        100000000000000U,
        1000000000000000U,
        10000000000000000U,
        100000000000000000U,
        1000000000000000000U,
        10000000000000000000U,
    };
    /* 1233 / 4096 is just under log10(2), so this is the length or one less. */
    const size_t guess = (size_t)(64 - __builtin_clzll(word | 1)) * 1233 >> 12;
    return guess + (word >= powers[guess]);
}

void decimal_write(uint64_t word, size_t length, char *digits)
{
    for (; length >= OCTET; length -= OCTET, word /= OCTET_RADIX)
        octet_store(digits + length - OCTET, octet_digits((uint32_t)(word % OCTET_RADIX)));
    for (uint32_t head = (uint32_t)word; length > 0; length--, head /= 10)
        digits[length - 1] = (char)('0' + head % 10);
}

struct span decimal_of_word(uint64_t word, char space[DECIMAL_WORD_SPACE])
{
    const size_t length = decimal_length(word);
    decimal_write(word, length, space);
    return (struct span){space, length};
}

struct span decimal_trim(struct span digits)
{
    while (digits.length > 0 && digits.start[0] == '0')
        digits = span_skip(digits, 1);
    return digits;
}

uint64_t decimal_residue(struct span digits, uint64_t divisor)
{
    const size_t chunk = (size_t)2 * OCTET;
    const uint64_t radix = (uint64_t)OCTET_RADIX * OCTET_RADIX;
    if (radix % divisor == 0 && digits.length > chunk)
        digits = span_skip(digits, digits.length - chunk); /* the earlier digits do not matter */

    /* A division is slow, so the high word is instead folded into the low one, by its residue. */
    const uint64_t high_radix = (uint64_t)(((__uint128_t)radix << 64) % divisor);
    const size_t head = digits.length % chunk;
    __uint128_t sum = decimal_value((struct span){digits.start, head});
    for (size_t i = head; i < digits.length; i += chunk) {
        const uint64_t next = octet_value(octet_load(digits.start + i)) * OCTET_RADIX +
                              octet_value(octet_load(digits.start + i + OCTET));
        sum = (sum >> 64) * high_radix + (__uint128_t)(uint64_t)sum * radix + next;
        if (high_radix > INT64_MAX) /* the next fold could overflow */
            sum %= divisor;
    }
    return (uint64_t)(sum % divisor);
}

void decimal_add(char *digits, size_t length, uint64_t word)
{
    while (word > 0) {
        char *const digit = &digits[--length];
        const uint64_t sum = (uint64_t)(*digit - '0') + word % 10;
        *digit = (char)('0' + sum % 10);
        word = word / 10 + sum / 10;
    }
}

void decimal_subtract(char *digits, size_t length, uint64_t word)
{
    while (word > 0) {
        char *const digit = &digits[--length];
        const uint64_t borrowed = 10 + (uint64_t)(*digit - '0') - word % 10;
        *digit = (char)('0' + borrowed % 10);
        word = word / 10 + (borrowed < 10);
    }
}
