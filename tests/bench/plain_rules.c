/* The tables that a user would write by hand in place of a rule: times one, and prints its last
 * value. */
#include <stdbool.h>
#include <stdint.h>

#include "tool.h"

enum {
    MOST_VALUES = 1 << 20,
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

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        uint32_t (*build)(uint32_t last, uint32_t *values);
        bool is_square;
    } tables[] = {
        {"split", split, false},     {"residue", residue, false},     {"bits", bits, false},
        {"divides", divides, false}, {"coprime", coprime, false},     {"mixed", mixed, false},
        {"odious", odious, false},   {"uneven", uneven_split, false}, {"queen", queen, true}};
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
