/*
 * Asks `values` or `losing` over a range that may be too long for one reply.
 *
 * The range is asked for in *stretches*. Each is the user's request with max= set to a number of
 * rows, and from= set to the heap of the last row so far. So sparse losers cost no empty requests.
 * A stretch starts with the rows of that heap again, and they are dropped.
 *
 * That works only where rows are sorted by the one number that from= bears on. Any other range,
 * such as one of tuples, lists or strings, is asked for whole.
 */
#include "client/request/query.h"

#include "client/link/progress.h"

enum {
    FIRST_ROWS = 65536,       /* a shorter range is one request */
    STRETCH_BYTES = 4 * MIB,  /* large, since a search starts afresh for each stretch */
    CAUTIOUS_BYTES = MIB / 4, /* within the least limits.reply_mib, even if the rows grow longer */
    HELD_BYTES = MIB / 4,     /* if a refusal comes before this much output, it comes alone */
};

struct stretching {
    struct link *link;
    struct query query;
    size_t wanted; /* rows; SIZE_MAX for all */
    size_t done;
    size_t stretch;    /* how many new rows to ask for next */
    size_t repeated;   /* how many old rows will come before them */
    struct text *from; /* of the next stretch; empty for the first */
    struct text *held; /* the rows that have not been passed on */
    bool is_cautious;  /* a stretch was refused, perhaps only for its size */
    bool has_pairs;    /* the rows are two piles, sorted by the larger */
};

/* An option's value. It is SIZE_MAX if huge, and 0 if it is missing or bad. */
static size_t number_in(const struct stretching *range, const char *key)
{
    uint64_t number = 0;
    const struct span value = syntax_value(range->query.options, key);
    return value.length == 0 || words_to_number(value, &number) ? 0 : number;
}

/* Asks for the next stretch, and drops its repeated rows. After a refusal it tries just one row. */
static struct reply ask_stretch(struct stretching *range)
{
    const struct pool_block *mark = pool_mark();
    struct query query = range->query;
    query_set(&query, "max", pool_format("%zu", range->repeated + range->stretch));
    if (range->from->length > 0)
        query_set(&query, "from", pool_copy(text_span(range->from)).start);
    struct reply reply = link_ask(range->link, query_write(&query));
    pool_release(mark);
    if (span_is(reply.code, "limit") && !range->is_cautious) {
        range->is_cautious = true;
        range->stretch = 1;
        return ask_stretch(range);
    }
    for (size_t i = 0; reply.ok && i < range->repeated; i++)
        reply_next_item(&reply.body, &(struct span){0});
    return reply;
}

/* The number in a row that from= bears on. */
static struct span heap_of(const struct stretching *range, struct span row)
{
    const struct span first = span_next_word(&row);
    return range->has_pairs ? span_next_word(&row) : first;
}

/* Whether from= can go on after a row like this one. It may ask the link. */
static bool can_go_on(struct stretching *range, struct span row)
{
    size_t words = 0;
    for (struct span word; (word = span_next_word(&row)).length > 0; words++)
        if (!words_are_digits(word))
            return false;
    if (syntax_value(range->query.options, "length").length > 0 || words > 2)
        return false;
    if (range->query.verb == &values_verb || words == 1)
        return true;
    const struct reply shape = link_describe(range->link, range->query.operands);
    range->has_pairs = shape.ok && span_is(syntax_value(shape.body, "rising"), "yes");
    return range->has_pairs;
}

/* `rows` are the new rows of the last stretch. */
static void plan_next_stretch(struct stretching *range, struct span rows)
{
    const struct span last = reply_last_row(rows);
    const struct span heap = heap_of(range, last);
    if (!span_equals(heap, text_span(range->from)))
        range->repeated = !range->has_pairs;
    for (struct span row; range->has_pairs && reply_next_item(&rows, &row);)
        range->repeated += span_equals(heap_of(range, row), heap);
    range->from->length = 0;
    text_append(range->from, heap);

    const size_t bytes = range->is_cautious ? CAUTIOUS_BYTES : STRETCH_BYTES;
    range->stretch =
        MAX(MIN(2 * range->stretch, bytes / (last.length + 3)), MAX(range->repeated, 1));

    const size_t from = number_in(range, "from");
    const size_t upto = number_in(range, "upto");
    const size_t reached = words_count_or_max(heap);
    const double by_heap =
        reached < SIZE_MAX && from < upto ? (double)(reached - from) / (double)(upto - from) : 0;
    progress_count(range->done,
                   (size_t)(100 * MAX(by_heap, (double)range->done / (double)range->wanted)));
}

/* Holds the new rows of a stretch. Returns them as they are held, where they outlast the reply. */
static struct span hold(struct stretching *range, struct span rows)
{
    words_join(range->held, " ; ", rows);
    range->done += rows.length > 0 ? reply_count_rows(rows) : 0;
    return span_skip(text_span(range->held), range->held->length - rows.length);
}

/* The last rows are always held, so that a range with rows never ends in an empty list. */
static struct reply ask_stretches(struct stretching *range, bool (*take)(void *, struct span),
                                  void *context)
{
    for (bool has_passed_on = false;;) {
        const size_t before = range->done;
        range->stretch = MIN(range->stretch, range->wanted - before);
        const struct reply reply = ask_stretch(range);
        const bool is_due = range->held->length >= HELD_BYTES && reply.body.length > 0;
        if (reply.ok ? is_due : has_passed_on) {
            has_passed_on = true;
            if (!take(context, text_span(range->held)))
                return (struct reply){false, span_of(""), span_of("")};
            range->held->length = 0;
        }
        if (!reply.ok)
            return reply;
        const struct span rows = hold(range, reply.body);
        if (range->done - before < range->stretch || range->done == range->wanted)
            return (struct reply){true, reply.code, text_span(range->held)};
        if (before == 0 && !can_go_on(range, reply_last_row(rows)))
            return link_ask(range->link, query_write(&range->query));
        plan_next_stretch(range, rows);
    }
}

struct reply range_ask(struct link *link, struct span request,
                       bool (*take)(void *context, struct span rows), void *context)
{
    struct stretching range = {link, query_read(request), .stretch = FIRST_ROWS,
                               .from = pool_text(), .held = pool_text()};
    /* A request with neither max= nor upto= gets only a few rows. */
    range.wanted = number_in(&range, "max");
    if (syntax_value(range.query.options, "max").length == 0 && number_in(&range, "upto") > 0)
        range.wanted = SIZE_MAX;
    if (range.wanted == 0)
        return link_ask(link, request);
    progress_start(link);
    const struct reply reply = ask_stretches(&range, take, context);
    progress_stop();
    return reply;
}
