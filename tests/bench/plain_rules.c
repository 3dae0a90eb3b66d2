/* The tables that a user would write by hand in place of a rule: times one, and prints its last
 * value. */
#include <stdbool.h>
#include <stdint.h>

#include "tool.h"

enum {
    MOST_VALUES = 1 << 20,
    CRAM_WIDTH = 6,
    MOST_TAKE = 22,
};

static uint32_t seen_at[MOST_VALUES];

static uint32_t mex(uint32_t stamp)
{
    uint32_t value = 0;
    while (seen_at[value] == stamp)
        value++;
    return value;
}

static uint32_t split(uint32_t last, uint32_t *values)
{
    for (uint32_t n = 3; n <= last; n++) {
        for (uint32_t i = 0; i <= (n - 3) / 2; i++)
            seen_at[values[i] ^ values[n - 3 - i]] = n;
        values[n] = mex(n);
    }
    return values[last];
}

static uint32_t uneven_split(uint32_t last, uint32_t *values)
{
    for (uint32_t n = 1; n <= last; n++) {
        for (uint32_t i = 1; 2 * i < n; i++)
            if ((n + i) % 5 != 0)
                seen_at[values[i] ^ values[n - i]] = n;
        values[n] = mex(n);
    }
    return values[last];
}

static uint32_t gcd(uint32_t a, uint32_t b)
{
    return b ? gcd(b, a % b) : a;
}

/* Defines the table of the takes k from a heap n that pass a test. */
#define FILTERED(name, test)                                                                       \
    static uint32_t name(uint32_t last, uint32_t *values)                                          \
    {                                                                                              \
        for (uint32_t n = 1; n <= last; n++) {                                                     \
            for (uint32_t k = 1; k <= n; k++)                                                      \
                if (test)                                                                          \
                    seen_at[values[n - k]] = n;                                                    \
            values[n] = mex(n);                                                                    \
        }                                                                                          \
        return values[last];                                                                       \
    }

FILTERED(residue, k % 3 != 0)
FILTERED(bits, (n & k) == 0)
FILTERED(divides, n % k == 0 && k < n)
FILTERED(coprime, gcd(n, k) == 1)
FILTERED(mixed, (n * k + 1) % 7 < 3 || k % 10 == 0)
FILTERED(rough, (n + k) % 2 && (n + k) % 3 && (n + k) % 5)
FILTERED(odious, __builtin_popcount(k) % 2 == 1)

static uint32_t queen(uint32_t last, uint32_t *values)
{
    const uint32_t side = last + 1;
    for (uint32_t place = 1; place < side * side; place++) {
        const uint32_t a = place / side;
        const uint32_t b = place % side;
        for (uint32_t k = 1; k <= a; k++)
            seen_at[values[place - k * side]] = place;
        for (uint32_t k = 1; k <= b; k++)
            seen_at[values[place - k]] = place;
        for (uint32_t k = 1; k <= a && k <= b; k++)
            seen_at[values[place - k * (side + 1)]] = place;
        values[place] = mex(place);
    }
    return values[side * side - 1];
}

static uint32_t few(uint32_t last, uint32_t *space)
{
    uint8_t *values = (uint8_t *)space;
    for (uint32_t n = 1; n <= last; n++) {
        const uint32_t takes[] = {1, 4, (uint32_t)__builtin_popcount(n)};
        unsigned seen = 0;
        for (size_t i = 0; i < 3; i++)
            if (takes[i] <= n)
                seen |= 1U << values[n - takes[i]];
        values[n] = (uint8_t)__builtin_ctz(~seen);
    }
    return values[last];
}

static uint32_t digits(uint32_t last, uint32_t *space)
{
    uint8_t *values = (uint8_t *)space;
    for (uint32_t n = 1; n <= last; n++) {
        unsigned seen = 0;
        for (uint32_t rest = n; rest > 0; rest /= 10)
            if (rest % 10 > 0)
                seen |= 1U << values[n - rest % 10];
        values[n] = (uint8_t)__builtin_ctz(~seen);
    }
    return values[last];
}

static uint32_t ends(uint32_t last, uint32_t *space)
{
    uint8_t *values = (uint8_t *)space;
    const uint32_t side = last + 1;
    for (uint32_t l = side; l-- > 0;) {
        for (uint32_t r = l + 1; r <= last; r++) {
            uint8_t *value = &values[l * side + r];
            unsigned seen = 1U << value[side] | 1U << value[-1];
            if (r - l > 1 && l * r % 3 != 0)
                seen |= 1U << value[side - 1];
            *value = (uint8_t)__builtin_ctz(~seen);
        }
    }
    return values[last];
}

static uint32_t squares(uint32_t last, uint32_t *values)
{
    for (uint32_t n = 1; n <= last; n++) {
        for (uint32_t k = 1; k * k <= n; k++)
            seen_at[values[n - k * k]] = n;
        values[n] = mex(n);
    }
    return values[last];
}

/* Whether the player to move wins at Cram, with these squares free. */
static bool wins_cram(uint32_t squares, const uint32_t *dominoes, size_t count, uint8_t *known)
{
    if (!known[squares]) {
        size_t left = count;
        while (left > 0 && ((squares & dominoes[left - 1]) != dominoes[left - 1] ||
                            wins_cram(squares - dominoes[left - 1], dominoes, count, known)))
            left--;
        known[squares] = left > 0 ? 2 : 1;
    }
    return known[squares] == 2;
}

static uint32_t cram(uint32_t squares, uint32_t *space __attribute__((unused)))
{
    uint32_t dominoes[64];
    size_t count = 0;
    for (uint32_t i = 0; i < squares; i++) {
        if (i % CRAM_WIDTH > 0)
            dominoes[count++] = 3U << (i - 1);
        if (i >= CRAM_WIDTH)
            dominoes[count++] = 1U << i | 1U << (i - CRAM_WIDTH);
    }
    uint8_t *known = allocate((size_t)1 << squares, 1);
    const bool wins = wins_cram((1U << squares) - 1, dominoes, count, known);
    free(known);
    return wins;
}

/* Whether the player to move wins, if each take of 1 to 22 may be made only once. */
static bool wins_unused(uint32_t heap, uint32_t used, uint8_t *known)
{
    if (!known[used]) {
        uint32_t take = MOST_TAKE;
        while (take > 0 && (take > heap || used >> take & 1 ||
                            wins_unused(heap - take, used | 1U << take, known)))
            take--;
        known[used] = take > 0 ? 2 : 1;
    }
    return known[used] == 2;
}

static uint32_t unused(uint32_t heap, uint32_t *space __attribute__((unused)))
{
    uint8_t *known = allocate((size_t)2 << MOST_TAKE, 1);
    const bool wins = wins_unused(heap, 0, known);
    free(known);
    return wins;
}

/* Whether the heap wins in misere play, if a move takes a divisor. */
static uint32_t misere(uint32_t last, uint32_t *wins)
{
    for (uint32_t n = 0; n <= last; n++) {
        wins[n] = n == 0;
        for (uint32_t d = 1; d * d <= n && !wins[n]; d++)
            wins[n] = n % d == 0 && (!wins[n - d] || !wins[n - n / d]);
    }
    return wins[last];
}

/* Project Euler 260: the sum of the losing x <= y <= z, by a flag for each line with a loser. */
static uint32_t three_piles(uint32_t last, uint32_t *space)
{
    const uint32_t side = last + 1;
    uint8_t *one = (uint8_t *)space;
    uint8_t *two = one + side * side;
    uint8_t *all = two + side * side;
    uint32_t sum = 0;
    for (uint32_t x = 0; x < side; x++) {
        for (uint32_t y = x; y < side; y++) {
            for (uint32_t z = y; z < side && !one[x * side + y]; z++) {
                uint8_t *lines[] = {&one[x * side + y],          &one[x * side + z],
                                    &one[y * side + z],          &two[(y - x) * side + z],
                                    &two[(z - y) * side + x],    &two[(z - x) * side + y],
                                    &all[(y - x) * side + z - x]};
                if (*lines[1] || *lines[2] || *lines[3] || *lines[4] || *lines[5] || *lines[6])
                    continue;
                for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
                    *lines[i] = 1;
                sum += x + y + z;
            }
        }
    }
    return sum;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        uint32_t (*build)(uint32_t last, uint32_t *values);
        bool is_square;
    } tables[] = {{"split", split, false},     {"residue", residue, false},
                  {"bits", bits, false},       {"divides", divides, false},
                  {"coprime", coprime, false}, {"mixed", mixed, false},
                  {"odious", odious, false},   {"uneven", uneven_split, false},
                  {"queen", queen, true},      {"few", few, false},
                  {"squares", squares, false}, {"cram", cram, false},
                  {"digits", digits, false},   {"ends", ends, true},
                  {"rough", rough, false},     {"unused", unused, false},
                  {"misere", misere, false},   {"three-piles", three_piles, true}};
    for (size_t i = 0; argc == 3 && i < sizeof tables / sizeof *tables; i++) {
        if (strcmp(argv[1], tables[i].name) != 0)
            continue;
        const size_t side = count_of(argv[2]) + 1;
        uint32_t *values = allocate(side, (tables[i].is_square ? side : 1) * sizeof *values);
        const double start = seconds_now();
        const uint32_t value = tables[i].build((uint32_t)side - 1, values);
        print_seconds(seconds_now() - start);
        printf("%u\n", value);
        exit(EXIT_SUCCESS);
    }
    errx(EXIT_FAILURE, "usage: TABLE LAST");
}
