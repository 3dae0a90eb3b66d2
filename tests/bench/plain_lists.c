/*
 * Games on lists and strings, as a user would solve them in C: a recursive mex, with a hash table
 * whose keys are arrays of bytes. It times one game, and prints the value of its start.
 */
#include <stdint.h>

#include "tool.h"

enum {
    MOST_ITEMS = 31,
    MOST_VALUES = 256,
    FIRST_SLOTS = 1024,
};

/* The items past its length are 0. */
struct list {
    uint8_t length;
    uint8_t items[MOST_ITEMS];
};

struct slot {
    struct list key;
    uint32_t next_value; /* one more than the value; 0 in an empty slot */
};

static struct slot *slots;
static size_t slot_count;
static size_t state_count;

/* Sets seen[v] for the value v of each move. */
static void (*mark_moves)(const struct list *h, uint8_t *seen);

static struct slot *slot_of(const struct list *key)
{
    uint64_t words[sizeof *key / sizeof(uint64_t)];
    memcpy(words, key, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    size_t place = hash >> 32 & (slot_count - 1);
    while (slots[place].next_value && memcmp(&slots[place].key, key, sizeof *key) != 0)
        place = (place + 1) & (slot_count - 1);
    return &slots[place];
}

static void grow(void)
{
    struct slot *old = slots;
    const size_t old_count = slot_count;
    slot_count = old ? 2 * old_count : FIRST_SLOTS;
    slots = allocate(slot_count, sizeof *slots);
    for (size_t i = 0; old && i < old_count; i++)
        if (old[i].next_value)
            *slot_of(&old[i].key) = old[i];
    free(old);
}

static uint32_t value_of(const struct list *h)
{
    const uint32_t known = slot_of(h)->next_value;
    if (known)
        return known - 1;
    uint8_t seen[MOST_VALUES] = {0};
    mark_moves(h, seen);
    uint32_t value = 0;
    while (seen[value])
        value++;
    if (2 * ++state_count > slot_count)
        grow();
    *slot_of(h) = (struct slot){*h, value + 1};
    return value;
}

static void chomp(const struct list *h, uint8_t *seen)
{
    for (size_t i = 0; i < h->length; i++) {
        for (uint8_t j = i == 0; j < h->items[i]; j++) {
            struct list next = *h;
            for (size_t k = i; k < h->length && next.items[k] > j; k++)
                next.items[k] = j;
            seen[value_of(&next)] = 1;
        }
    }
}

static void sort(struct list *h)
{
    for (size_t i = 1; i < h->length; i++) {
        const uint8_t item = h->items[i];
        size_t place = i;
        for (; place > 0 && h->items[place - 1] > item; place--)
            h->items[place] = h->items[place - 1];
        h->items[place] = item;
    }
}

static void subsets(const struct list *h, uint8_t *seen)
{
    for (uint32_t set = 1; set < 1U << h->length; set++) {
        struct list next = *h;
        size_t i = 0;
        for (; i < h->length && h->items[i] >= (set >> i & 1); i++)
            next.items[i] -= set >> i & 1;
        if (i == h->length) {
            sort(&next);
            seen[value_of(&next)] = 1;
        }
    }
}

static void swaps(const struct list *h, uint8_t *seen)
{
    for (size_t i = 1; i < h->length && h->items[0] > 0; i++) {
        struct list next = *h;
        next.items[0] = h->items[i];
        next.items[i] = (uint8_t)(h->items[0] - 1);
        seen[value_of(&next)] = 1;
    }
}

static void erasures(const struct list *s, uint8_t *seen)
{
    for (size_t i = 0; i + 1 < s->length; i++) {
        if (s->items[i] == s->items[i + 1])
            continue;
        struct list next = {.length = (uint8_t)(s->length - 2)};
        memcpy(next.items, s->items, i);
        memcpy(next.items + i, s->items + i + 2, next.length - i);
        seen[value_of(&next)] = 1;
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*mark_moves)(const struct list *h, uint8_t *seen);
    } games[] = {{"chomp", chomp}, {"subsets", subsets}, {"swaps", swaps}, {"erasures", erasures}};
    struct list start = {0};
    for (int i = 2; i < argc && start.length < MOST_ITEMS; i++)
        start.items[start.length++] = (uint8_t)count_of(argv[i]);
    for (size_t i = 0; argc > 2 && i < sizeof games / sizeof *games; i++) {
        if (strcmp(argv[1], games[i].name) != 0)
            continue;
        const double started = seconds_now();
        mark_moves = games[i].mark_moves;
        grow();
        const uint32_t value = value_of(&start);
        print_seconds(seconds_now() - started);
        printf("%u\n", value);
        exit(EXIT_SUCCESS);
    }
    errx(EXIT_FAILURE, "usage: chomp|subsets|swaps|erasures ITEM...");
}
