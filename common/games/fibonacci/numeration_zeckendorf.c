/* The numeration for 2 <= K < 5/2, whose terms are the Fibonacci numbers. */
#include "games/fibonacci/numeration_method.h"
#include "games/fibonacci/zeckendorf.h"

static struct term_place locate(struct work *work, struct numeration *numeration UNUSED,
                                struct number n)
{
    const struct fibonacci_place place = fibonacci_locate(work, fibonacci_origin(), n);
    return (struct term_place){place.value, place.next, number_of(place.index - 1)};
}

static struct number smallest(struct work *work, struct numeration *numeration UNUSED,
                              struct number n)
{
    return fibonacci_number(work, zeckendorf_smallest(work, n));
}

/*
 * Reads the terms above the smallest. Whether twice a tail is less than the next term shows in the
 * indices alone, so the tails that fail that test, which may be millions, are never added up.
 */
struct tail_reader {
    struct index_sink terms;
    struct work *work;
    const struct numeration *numeration;
    struct tail_sink *sink;
    struct number_mark mark; /* taken after the expansion has made its own numbers */
    struct fibonacci_place place;
    struct number sum; /* the terms below F(first) */
    size_t first;      /* F(first), F(first + 2), ... F(last) are read but not yet added */
    size_t last;       /* 0 before the first term */
    bool light;        /* twice the terms below F(last) are less than F(last - 1) */
    bool wanted;
};

static struct number term_at(struct tail_reader *reader, size_t index)
{
    reader->place = fibonacci_seek(reader->work, reader->place, index);
    return reader->place.value;
}

/* Adds the pending terms, which telescope, and offers the tail that lies below F(next). */
static void close_tail(struct tail_reader *reader, size_t next)
{
    struct work *work = reader->work;
    const bool offered_already = number_is(reader->sum, 0);
    const struct number below = term_at(reader, reader->first - 1);
    const struct number pending = number_subtract(work, term_at(reader, reader->last + 1), below);
    reader->sum = number_add(work, reader->sum, pending);
    reader->first = next;
    if (!offered_already &&
        tail_is_clear(work, reader->numeration, reader->sum, term_at(reader, next)))
        reader->wanted = offer_tail(work, reader->sink, reader->sum);
    const struct number kept[] = {reader->sum, reader->place.value, reader->place.next};
    number_release(work, reader->mark, kept, 3);
}

/*
 * Below a gap of 3 the tail is under F(index - 2), so it is clear. Below a gap of 2 it is F(last)
 * and a rest, and clear when twice the rest is less than F(index) - 2 F(last) = F(last - 1).
 */
static bool read_term(struct index_sink *self, size_t index)
{
    struct tail_reader *reader = (struct tail_reader *)self;
    const size_t gap = index - reader->last;
    if (reader->last == 0) {
        reader->first = index;
        reader->mark = number_mark(reader->work);
    } else {
        if (gap >= 3 || reader->light)
            close_tail(reader, index);
        reader->light = gap >= 4 || (gap == 3 && reader->light);
    }
    reader->last = index;
    return reader->wanted;
}

static void clear_tails(struct work *work, struct numeration *numeration, struct number n,
                        struct tail_sink *sink)
{
    const struct number first = smallest(work, numeration, n);
    if (!offer_tail(work, sink, first) || number_equal(work, first, n))
        return;
    struct tail_reader reader = {
        .terms = {read_term},
        .work = work,
        .numeration = numeration,
        .sink = sink,
        .place = fibonacci_origin(),
        .light = true,
        .wanted = true,
    };
    zeckendorf_expand(work, n, &reader.terms);
    if (reader.wanted)
        offer_tail(work, sink, n);
}

const struct numeration_method zeckendorf_method = {
    .locate = locate,
    .is_term = fibonacci_is_number,
    .smallest = smallest,
    .clear_tails = clear_tails,
};
