/*
 * Each theorem comes to one question: does the tail of the table, from some heap on, also occur
 * earlier? If so the values repeat for ever, and a substring search finds every such occurrence.
 */
#include "tables/period.h"

#include <string.h>

enum {
    GLIMPSE_BYTES = 256,
};

/* A period is proved if it starts at `earliest` or later, and its first round ends by `tail`. */
struct evidence {
    size_t earliest;
    size_t tail;
};

static struct evidence evidence_needed(size_t length, struct period_test test)
{
    if (length <= test.longest_take)
        return (struct evidence){0, 0};
    const size_t room = length - test.longest_take;
    switch (test.theorem) {
    case PERIOD_OF_TAKES:
        return (struct evidence){0, room};
    case PERIOD_OF_SPLITS: /* from heap 0 the test would be unsound, since no piece is empty */
        return (struct evidence){1, room / 2};
    case PERIOD_OF_UNEQUAL_SPLITS: /* one period more, so that either piece can give one up */
        return (struct evidence){1, (room - 1) / 3};
    case PERIOD_UNPROVABLE:
        break;
    }
    return (struct evidence){0, 0};
}

size_t period_proof_length(struct table_period period, struct period_test test)
{
    return 3 * (period.start + period.length + 1) + test.longest_take + 1;
}

/* The first heap from `from` on at which the tail occurs: at the latest, the tail itself. */
static size_t find_tail(const struct value_array *values, size_t from, size_t tail)
{
    const char *bytes = values->items;
    const size_t width = values->width;
    const size_t size = values->length * width;
    for (;;) {
        const char *match = memmem(bytes + from * width, size - from * width, bytes + tail * width,
                                   size - tail * width);
        const size_t offset = (size_t)(match - bytes);
        if (offset % width == 0)
            return offset / width;
        from = offset / width + 1;
    }
}

/* Most tables fail this test of the tail's start alone, which is much quicker than the whole. */
static bool may_recur(const struct value_array *values, size_t tail)
{
    const char *bytes = values->items;
    const size_t offset = tail * values->width;
    return values->length * values->width - offset < GLIMPSE_BYTES ||
           memmem(bytes, offset + GLIMPSE_BYTES - 1, bytes + offset, GLIMPSE_BYTES);
}

struct table_period period_find(const struct value_array *values, struct period_test test)
{
    const struct evidence needed = evidence_needed(values->length, test);
    if (needed.tail <= needed.earliest || !may_recur(values, needed.tail))
        return (struct table_period){0, 0};
    size_t start = find_tail(values, needed.earliest, needed.tail);
    if (start == needed.tail)
        return (struct table_period){0, 0};

    /* Every occurrence proves a period, so they are the least period apart. */
    const size_t length = find_tail(values, start + 1, needed.tail) - start;
    while (start > 0 &&
           value_array_at(values, start - 1) == value_array_at(values, start - 1 + length))
        start--;
    return (struct table_period){start, length};
}
