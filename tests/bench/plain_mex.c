/* The plain quadratic mex loop: times the first values of Officers, Grundy's game or 0.007. */
#include <stdint.h>

#include "tool.h"

/* A move takes `take` tokens, and leaves the rest in two heaps. */
static const struct plain_game {
    const char *name;
    uint32_t take;
    uint32_t first_heap; /* that has a move */
    uint32_t least_piece;
    uint32_t least_difference;
} games[] = {
    {"officers", 1, 2, 0, 0},
    {"grundy", 0, 3, 1, 1},
    {"octal:0.007", 3, 3, 0, 0},
};

static struct plain_game game_named(const char *name)
{
    for (size_t i = 0; i < sizeof games / sizeof *games; i++)
        if (strcmp(name, games[i].name) == 0)
            return games[i];
    errx(EXIT_FAILURE, "no plain loop for %s", name);
}

int main(int argc, char **argv)
{
    static uint32_t seen_at[UINT16_MAX + 1];
    if (argc != 3)
        errx(EXIT_FAILURE, "usage: GAME COUNT");
    const struct plain_game game = game_named(argv[1]);
    const size_t count = count_of(argv[2]);
    uint16_t *values = allocate(count, sizeof *values);

    const double start = seconds_now();
    for (uint32_t n = game.first_heap; n < count; n++) {
        const uint32_t left = n - game.take;
        const uint32_t middle = (left - game.least_difference) / 2;
        for (uint32_t smaller = game.least_piece; smaller <= middle; smaller++)
            seen_at[values[smaller] ^ values[left - smaller]] = n;
        while (seen_at[values[n]] == n)
            values[n]++;
    }
    print_seconds(seconds_now() - start);
    for (size_t n = 0; n < count; n++)
        printf("%d\n", values[n]);
    exit(EXIT_SUCCESS);
}
