/* Moore's nim: take any amounts from 1 to K heaps. */
#include "games/moore/moore.h"

#include <stdlib.h>

static void configure(struct work *work, struct rules *rules, struct span parameter)
{
    rules->parameter = rules_read_number(work, rules, parameter);
    rules->detail = work_allocate_zeroed(work, 1, sizeof(struct moore_space));
}

/* Sets a take of 1 from the first heap, from this one on, that has a token. */
static bool begin_take(struct work *work, const struct part *part, size_t heap, struct take *take)
{
    const size_t first = heap;
    while (heap < part->count && number_is(part->heaps[heap], 0))
        heap++;
    work_charge(work, heap - first);
    *take = (struct take){heap, number_of(1)};
    return heap < part->count;
}

static bool advance_take(struct work *work, const struct part *part, struct take *take)
{
    if (take->amount.word == part->heaps[take->heap].word)
        return begin_take(work, part, take->heap + 1, take);
    take->amount.word++;
    return true;
}

/* In the dictionary order of their lists of takes. */
static void moves(struct work *work, const struct part *part, struct move_sink *sink)
{
    const size_t most = moore_breadth(part);
    struct take *takes = work_allocate(work, most, sizeof *takes);
    size_t count = begin_take(work, part, 0, takes);
    while (count > 0 && moore_offer(sink, takes, count)) {
        if (count < most && begin_take(work, part, takes[count - 1].heap + 1, &takes[count]))
            count++;
        else
            while (count > 0 && !advance_take(work, part, &takes[count - 1]))
                count--;
    }
}

static const char *refuse(struct work *work, const struct part *part, const struct move *move)
{
    if (move->take_count <= moore_breadth(part))
        return NULL;
    return work_format(work, "that takes from %zu heaps, and the most is %zu", move->take_count,
                       moore_breadth(part));
}

#define IMPOSSIBLE (SIZE_MAX / 2)

/* Where the heaps that are not empty stand, from 1; with a place before them all and one after. */
struct places {
    size_t *items;
    size_t count;
};

static struct places places_in(struct work *work, const struct part *part)
{
    struct places places = {work_allocate(work, part->count + 2, sizeof *places.items), 0};
    for (size_t place = 0; place <= part->count + 1; place++)
        if (place == 0 || place > part->count || !number_is(part->heaps[place - 1], 0))
            places.items[places.count++] = place;
    return places;
}

/*
 * The copy's n-th place stands for the part's (n + shift)-th, where `shift` heaps before it were
 * emptied. Heaps that were empty already are in neither list, so they cost nothing.
 */
struct matching {
    struct work *work;
    const struct part *part;
    const struct part *copy;
    struct places old;
    struct places new;
    size_t shifts;
};

/* 0 if the heap is as it was, and 1 if it has shrunk. The last place holds no heap. */
static size_t cost_of(const struct matching *matching, size_t n, size_t shift)
{
    if (n + 1 == matching->new.count)
        return 0;
    const int sign =
        number_compare(matching->work, matching->copy->heaps[matching->new.items[n] - 1],
                       matching->part->heaps[matching->old.items[n + shift] - 1]);
    return sign > 0 ? IMPOSSIBLE : sign < 0;
}

/* One row of the table: for each shift, the fewest shrunk heaps so far, and the shift before. */
static void match_place(const struct matching *matching, size_t n, const size_t *before,
                        size_t *fewest, uint32_t *origins)
{
    const size_t *old = matching->old.items + n - 1;
    const size_t stride = matching->new.items[n] - matching->new.items[n - 1];
    size_t best = IMPOSSIBLE;
    size_t origin = 0;
    for (size_t shift = 0, next = 0; shift < matching->shifts; shift++) {
        /* The zeros that the copy shows in between need as many heaps to stand for. */
        for (; old[next] + stride <= old[shift + 1]; next++) {
            if (before[next] < best) {
                best = before[next];
                origin = next;
            }
        }
        fewest[shift] = best + cost_of(matching, n, shift);
        origins[shift] = (uint32_t)origin;
    }
}

/*
 * The heaps of `copy`, with a 0 put back for each one left out, so that the fewest differ from the
 * part's. NULL if some heap would have to grow. It costs the number of heaps times the number that
 * were emptied.
 */
static const struct number *restore_zeros(struct work *work, const struct part *part,
                                          const struct part *copy)
{
    struct matching matching = {work, part, copy, places_in(work, part), places_in(work, copy), 0};
    const size_t rows = matching.new.count;
    if (rows > matching.old.count)
        return NULL;
    const size_t shifts = matching.shifts = matching.old.count - rows + 1;
    uint32_t *origins = work_allocate(work, rows, shifts * sizeof *origins);
    size_t *fewest[] = {work_allocate(work, shifts, sizeof(size_t)),
                        work_allocate(work, shifts, sizeof(size_t))};
    for (size_t shift = 0; shift < shifts; shift++)
        fewest[0][shift] = shift ? IMPOSSIBLE : 0;
    for (size_t n = 1; n < rows; n++) {
        work_charge(work, 10 * shifts);
        match_place(&matching, n, fewest[(n - 1) % 2], fewest[n % 2], origins + n * shifts);
    }
    size_t shift = shifts - 1;
    if (fewest[(rows - 1) % 2][shift] >= IMPOSSIBLE)
        return NULL;

    struct number *heaps = work_allocate_zeroed(work, part->count, sizeof *heaps);
    for (size_t n = rows - 2; n > 0; n--) {
        shift = origins[(n + 1) * shifts + shift];
        heaps[matching.old.items[n + shift] - 1] = copy->heaps[matching.new.items[n] - 1];
    }
    return heaps;
}

static bool guess_takes_from_any(struct guess *guess)
{
    const struct part *part = &guess->component;
    const struct part *shown = &guess->shown;
    if (shown->count > part->count)
        return guess_reject(guess, NO_SUCH_COUNT);
    const struct number *left =
        shown->count == part->count ? shown->heaps : restore_zeros(guess->work, part, shown);
    return left ? guess_takes(guess, left, part->count) : guess_reject(guess, NO_SUCH_HEAPS);
}

static int compare_words(const void *a, const void *b)
{
    return word_compare(((const struct number *)a)->word, ((const struct number *)b)->word);
}

/* A search holds no number past 2^64, so comparing the words is enough. */
static void sort_heaps(struct work *work UNUSED, struct part *part)
{
    qsort(part->heaps, part->count, sizeof *part->heaps, compare_words);
}

static const struct shape group_shape = {
    .noun = "heap",
    .width = 1,
    .start = 1,
    .names = "h",
    .kinds = {FIELD_LIST},
    .mismatch = shape_heaps_mismatch,
    .guess = guess_takes_from_any,
    .simplify = sort_heaps,
};

const struct game moore_game = {
    .name = "moore",
    .usage = "moore:K HEAP...",
    .summary = "take any amounts from 1 to K heaps",
    .move_help = "heap=1,3 take=2,5 takes 2 from the first heap and 5 from the third",
    .shape = &group_shape,
    .configure = configure,
    .moves = moves,
    .refuse = refuse,
    .theory = {&moore_theory, &moore_misere_theory},
};
