/* The numeration for any other K: the greedy sum, on terms that are walked. */
#include "games/fibonacci/numeration_method.h"
#include "games/fibonacci/term_walk.h"

enum {
    STEPS_PER_TERM = 50,
    FIRST_BAND_BITS = 4096,
    BAND_GROWTH = 4,
};

/* Takes the largest term off `rest` and returns it. Other numbers since the mark are dropped. */
static struct number take_largest(struct work *work, struct numeration *numeration,
                                  struct number *rest, struct number_mark mark)
{
    work_charge(work, STEPS_PER_TERM);
    const struct number term = term_walk_locate(work, numeration, *rest).term;
    *rest = number_subtract(work, *rest, term);
    number_release(work, mark, (struct number[]){term, *rest}, 2);
    return term;
}

static struct number smallest(struct work *work, struct numeration *numeration, struct number n)
{
    const struct number_mark mark = number_mark(work);
    struct number term = n;
    while (!number_is(n, 0))
        term = take_largest(work, numeration, &n, mark);
    return term;
}

/* The clear tails, short of n itself, with more than `above` bits and at most `upto`. */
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

static void fill_band(struct work *work, struct numeration *numeration, struct number n,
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
 * The greedy sum meets the tails largest first, and to keep them all would take memory quadratic in
 * the digits. So it is run once for each band of lengths, as long as more tails are wanted.
 */
static void clear_tails(struct work *work, struct numeration *numeration, struct number n,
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

const struct numeration_method walking_method = {
    .locate = term_walk_locate,
    .smallest = smallest,
    .clear_tails = clear_tails,
};
