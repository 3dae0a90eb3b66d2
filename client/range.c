/*
 * Prints `values` or `losing` over a range that may be too long for one reply.
 *
 * The range is asked for in *stretches*. Each is the user's request with max= set to a number of
 * rows, and from= set to the heap of the last row so far. So sparse losers cost no empty requests.
 * A stretch starts with the rows of that heap again, and they are dropped.
 *
 * That works only where rows are sorted by the one number that from= bears on. Any other range,
 * such as one of tuples, lists or strings, is asked for whole.
 */
#include <sys/param.h>

#include "client/drivers.h"
#include "client/output/display.h"
#include "client/request/query.h"
#include "client/util/progress.h"
#include "client/util/words.h"

enum {
    FIRST_ROWS = 65536,       /* a shorter range is one request */
    STRETCH_BYTES = 4 * MIB,  /* large, since a search starts afresh for each stretch */
    CAUTIOUS_BYTES = MIB / 4, /* within the least limits.reply_mib, even if the rows grow longer */
    HELD_BYTES = MIB / 4,     /* if a refusal comes before this much output, it is printed alone */
};

struct stretching {
    struct link *link;
    enum link_status status;
    struct query query;
    size_t wanted; /* rows; SIZE_MAX for all */
    size_t done;
    size_t stretch;    /* how many new rows to ask for next */
    size_t repeated;   /* how many old rows will come before them */
    struct text from;  /* of the next stretch; empty for the first */
    struct text *held; /* an `ok` with the rows that are not yet printed */
    bool is_cautious;  /* a stretch was refused, perhaps only for its size */
    bool has_pairs;    /* the rows are two piles, sorted by the larger */
    bool has_printed;
};

/* An option's value. It is SIZE_MAX if huge, and 0 if it is missing or bad. */
static size_t number_in(const struct stretching *range, const char *key)
{
    uint64_t number = 0;
    return words_to_number(syntax_value(range->query.options, key), &number, NULL) ? number : 0;
}

/* Only the user's max= and from= are replaced. An empty or second max= stays, to be refused. */
static struct reply ask_stretch(struct stretching *range, size_t rows)
{
    struct text request = {0};
    text_format(&request, "%s ", range->query.verb->name);
    size_t maxes = 0;
    for (struct span key, value, rest = range->query.options;
         syntax_next_option(&rest, &key, &value);)
        if (!(span_is(key, "max") && value.length > 0 && maxes++ == 0) &&
            !(span_is(key, "from") && range->from.length > 0))
            text_format(&request, "%.*s ", SPAN(words_between(key.start, words_end(value))));
    if (range->from.length > 0)
        text_format(&request, "from=%.*s ", SPAN(text_span(&range->from)));
    text_format(&request, "max=%zu %.*s", range->repeated + rows, SPAN(range->query.operands));
    struct reply reply;
    range->status = link_ask(range->link, text_span(&request), &reply);
    text_free(&request);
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
    const bool has_value = range->query.verb == &values_verb;
    if (syntax_value(range->query.options, "length").length > 0 || words > 2)
        return false;
    if (has_value || words == 1)
        return true;
    struct reply shape;
    range->status = link_describe(range->link, range->query.operands, &shape);
    range->has_pairs = shape.ok && span_is(syntax_value(shape.body, "rising"), "yes");
    return range->has_pairs;
}

static void print_held(struct stretching *range)
{
    const struct reply rows = reply_read(text_span(range->held));
    display_reply(&rows);
    range->held->length = 0;
    range->has_printed = true;
}

/* Holds the new rows of a stretch, and returns how many they are. */
static size_t hold(struct stretching *range, struct span body)
{
    for (size_t i = 0; i < range->repeated; i++)
        reply_next_item(&body, &(struct span){0});
    if (body.length == 0)
        return 0;
    /* The last rows are always held, so that what the caller prints in the end is no empty list. */
    if (range->held->length >= HELD_BYTES)
        print_held(range);
    text_append_string(range->held, range->held->length > 0 ? " ; " : "ok ");
    text_append(range->held, body);
    return reply_count_rows(body);
}

static void show_progress(const struct stretching *range, struct span heap)
{
    const size_t from = number_in(range, "from");
    const size_t upto = number_in(range, "upto");
    size_t reached = 0;
    double share = (double)range->done / (double)range->wanted;
    if (words_to_count(heap, &reached) && from < upto)
        share = MAX(share, (double)(reached - from) / (double)(upto - from));
    progress_count(range->done, (size_t)(100 * share));
}

static void plan_next_stretch(struct stretching *range, struct span body)
{
    const struct span last = reply_last_row(body);
    const struct span heap = heap_of(range, last);
    range->from.length = 0;
    text_append(&range->from, heap);
    range->repeated = !range->has_pairs;
    for (struct span row; range->has_pairs && reply_next_item(&body, &row);)
        range->repeated += span_equals(heap_of(range, row), heap);

    const size_t bytes = range->is_cautious ? CAUTIOUS_BYTES : STRETCH_BYTES;
    const size_t fitting = bytes / (last.length + strlen(" ; "));
    range->stretch = MAX(MIN(2 * range->stretch, fitting), range->repeated);
    show_progress(range, heap);
}

/* Puts this reply in the place of the rows held, which are printed only if others were. */
static void end_with(struct stretching *range, struct reply reply)
{
    if (range->has_printed)
        print_held(range);
    range->held->length = 0;
    reply_append(range->held, &reply);
    range->held->length--;
}

/* Returns false if the range has to be one request after all. */
static bool ask_stretches(struct stretching *range)
{
    while (console_flush()) {
        const size_t asked = MIN(range->stretch, range->wanted - range->done);
        const struct reply reply = ask_stretch(range, asked);
        const bool is_first = range->done == 0;
        if (span_is(reply.code, "limit") && !range->is_cautious) {
            range->is_cautious = true;
            range->stretch = 1;
            continue;
        }
        if (!reply.ok || (is_first && reply.body.length == 0)) {
            end_with(range, reply);
            break;
        }
        const size_t count = hold(range, reply.body);
        range->done += count;
        if (count < asked || range->done == range->wanted)
            break;
        /* The link's reply does not outlast can_go_on(), but the first is held whole. */
        const struct span body = is_first ? reply_read(text_span(range->held)).body : reply.body;
        if (is_first && !can_go_on(range, reply_last_row(body)))
            return range->status != LINK_OK;
        plan_next_stretch(range, body);
    }
    return true;
}

bool range_is_asked(struct span request)
{
    const struct verb *verb = query_read(request).verb;
    return verb == &values_verb || verb == &losing_verb;
}

enum link_status range_ask(struct link *link, struct span request, struct text *rest)
{
    struct stretching range = {
        .link = link, .query = query_read(request), .stretch = FIRST_ROWS, .held = rest};
    /* A request with neither max= nor upto= gets only a few rows. */
    range.wanted = number_in(&range, "max");
    if (syntax_value(range.query.options, "max").length == 0 && number_in(&range, "upto") > 0)
        range.wanted = SIZE_MAX;
    link_start_progress(link);
    if (range.wanted == 0 || !ask_stretches(&range)) {
        struct reply reply;
        range.status = link_ask(link, request, &reply);
        end_with(&range, reply);
    }
    progress_stop();
    text_free(&range.from);
    return range.status;
}
