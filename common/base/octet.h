/* Eight bytes of text in one machine word, the first byte lowest. */
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    OCTET = 8,
    OCTET_RADIX = 100000000, /* one more than the largest octet of digits */
};

static inline uint64_t octet_of(uint8_t byte)
{
    return UINT64_C(0x0101010101010101) * byte;
}

static inline uint64_t octet_load(const char *bytes)
{
    uint64_t octet = 0;
    memcpy(&octet, bytes, OCTET);
    return le64toh(octet);
}

static inline void octet_store(char *bytes, uint64_t octet)
{
    octet = htole64(octet);
    memcpy(bytes, &octet, OCTET);
}

/* Marks the first byte that is less than `bound`, and perhaps later ones; 0 if there is none. */
static inline uint64_t octet_find_below(uint64_t octet, uint8_t bound)
{
    return (octet - octet_of(bound)) & ~octet & octet_of(0x80);
}

static inline size_t octet_first(uint64_t marks)
{
    return (size_t)__builtin_ctzll(marks) / OCTET;
}

static inline bool octet_is_digits(uint64_t octet)
{
    const uint64_t digits = octet ^ octet_of('0');
    return ((digits | (digits + octet_of(6))) & octet_of(0xf0)) == 0;
}

/* The value of eight digits: neighbours are joined into pairs, then fours, then the whole. */
static inline uint64_t octet_value(uint64_t octet)
{
    const uint64_t pairs = (octet & octet_of(0x0f)) * (10 << 8 | 1) >> 8;
    const uint64_t fours = (pairs & UINT64_C(0x00ff00ff00ff00ff)) * (100 << 16 | 1) >> 16;
    return (fours & UINT64_C(0x0000ffff0000ffff)) * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* The eight digits of a value below OCTET_RADIX: the reverse of octet_value(). */
static inline uint64_t octet_digits(uint32_t value)
{
    const uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return (tens | (pairs - 10 * tens) << 8) + octet_of('0');
}
