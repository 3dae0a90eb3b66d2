/*
 * `values` and `losing` over a long range, asked for in stretches. A stretch is so many rows (max=)
 * that go on from the last one (from=). So sparse losers cost no empty requests.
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
    HELD_BYTES = MIB / 4,     /* a refusal that comes before so much output comes alone */
};

struct range {
    struct link *link;
    enum link_status status;
    struct query query;
    size_t wanted; /* rows; SIZE_MAX for all */
    size_t done;

    size_t stretch;   /* how many new rows to ask for next */
    bool cautious;    /* a stretch was refused, perhaps only for its size */
    struct text from; /* of the next stretch; empty for the first */
    size_t repeated;  /* the rows that it will bring again: the pairs with the same larger pile */
    bool pairs;

    size_t first_heap; /* and `upto`, for the line of progress */
    size_t upto;
    struct text *held; /* an `ok` with the rows that are not yet printed */
    bool printed;
};

static struct reply ask(struct range *range, struct span request)
{
    struct reply reply = reply_read(span_of("err"));
    if (range->status == LINK_OK)
        range->status = link_ask(range->link, request, &reply);
    return reply;
}

/* An option's value. It is SIZE_MAX if huge, and 0 if it is missing or bad. */
static size_t number_in(struct span numeral)
{
    uint64_t number = 0;
    return words_to_number(numeral, &number, NULL) ? number : 0;
}

/* 0 for a request that sets no end, and so gets only a few rows. */
static size_t rows_wanted(struct range *range)
{
    struct span options = range->query.options;
    for (struct span key, value; syntax_next_option(&options, &key, &value);)
        if (span_is(key, "max"))
            return number_in(value);
    return syntax_value(range->query.options, "upto").length > 0 ? SIZE_MAX : 0;
}

/* The user's request, with a max= and a from= of our own. A second max= stays, to be refused. */
static struct reply ask_stretch(struct range *range, size_t rows)
{
    struct text request = {0};
    text_format(&request, "%s max=%zu ", range->query.verb->name, range->repeated + rows);
    if (range->from.length > 0)
        text_format(&request, "from=%.*s ", (int)range->from.length, range->from.bytes);
    struct span options = range->query.options;
    size_t maxes = 0;
    for (struct span key, value; syntax_next_option(&options, &key, &value);) {
        if (span_is(key, "max") ? maxes++ == 0 : span_is(key, "from") && range->from.length > 0)
            continue;
        text_append(&request, words_between(key.start, words_end(value)));
        text_append_char(&request, ' ');
    }
    text_append(&request, range->query.operands);
    struct reply reply = ask(range, text_span(&request));
    text_free(&request);
    return reply;
}

/* The number in a row that from= bears on. */
static struct span heap_of(const struct range *range, struct span row)
{
    struct span first = span_next_word(&row);
    return range->pairs ? span_next_word(&row) : first;
}

/*
 * Whether from= can go on after rows like this one. It can for one heap, and for the losers of two
 * piles, which are sorted by the larger. In other tuples it bounds every number.
 */
static bool learn_order(struct range *range, struct span row)
{
    bool has_value = range->query.verb == &values_verb;
    struct span first = span_next_word(&row);
    if (has_value)
        span_next_word(&row);
    if (words_trim(row).length == 0)
        return words_are_digits(first);
    if (has_value)
        return false;
    struct reply shape;
    range->status = link_describe(range->link, range->query.operands, &shape);
    range->pairs = shape.ok && span_is(syntax_value(shape.body, "rising"), "yes");
    return range->pairs;
}

static void print_held(struct range *range)
{
    struct reply rows = reply_read(text_span(range->held));
    display_reply(&rows);
    range->held->length = 0;
    range->printed = true;
}

/* Holds the rows that were not in the stretch before, and returns how many they are. */
static size_t hold(struct range *range, struct span body)
{
    struct span row;
    for (size_t i = 0; i < range->repeated; i++)
        reply_next_item(&body, &row);
    if (body.length == 0)
        return 0;
    /* The last rows stay, so that what the caller prints in the end is no empty list. */
    if (range->held->length >= HELD_BYTES)
        print_held(range);
    text_append_string(range->held, range->held->length > 0 ? " ; " : "ok ");
    text_append(range->held, body);
    return reply_count_rows(body);
}

/* Appends the number after this one, which may have millions of digits. */
static void append_next(struct text *out, struct span digits)
{
    size_t kept = digits.length;
    while (kept > 0 && digits.start[kept - 1] == '9')
        kept--;
    text_append(out, kept > 0 ? (struct span){digits.start, kept} : span_of("0"));
    out->bytes[out->length - 1]++;
    for (; kept < digits.length; kept++)
        text_append_char(out, '0');
}

static void plan_next_stretch(struct range *range, struct span body)
{
    struct span last = reply_last_row(body);
    struct span heap = heap_of(range, last);
    range->from.length = 0;
    if (range->pairs)
        text_append(&range->from, heap);
    else
        append_next(&range->from, heap);
    range->repeated = 0;
    for (struct span row; range->pairs && reply_next_item(&body, &row);)
        range->repeated += span_matches(heap_of(range, row), heap);

    size_t bytes = range->cautious ? CAUTIOUS_BYTES : STRETCH_BYTES;
    size_t fitting = bytes / (last.length + strlen(" ; "));
    range->stretch = MAX(MIN(2 * range->stretch, fitting), range->repeated + 1);
}

static void show_progress(struct range *range, struct span body)
{
    size_t heap = 0;
    words_to_count(heap_of(range, reply_last_row(body)), &heap);
    double share = (double)range->done / (double)range->wanted;
    if (range->first_heap < heap && heap <= range->upto)
        share = MAX(share,
                    (double)(heap - range->first_heap) / (double)(range->upto - range->first_heap));
    progress_count(range->done, (size_t)(100 * share));
}

/* After the first stretch, whose rows are held. Returns false if no second can follow it. */
static bool prepare(struct range *range)
{
    struct span body = reply_read(text_span(range->held)).body;
    if (!learn_order(range, reply_last_row(body)))
        return false;
    struct span upto = syntax_value(range->query.options, "upto");
    range->upto = number_in(upto);
    words_to_count(heap_of(range, body), &range->first_heap);
    return true;
}

/* Puts this reply in the place of the rows held, which are printed only if others were. */
static void end_with(struct range *range, struct reply reply)
{
    if (range->printed)
        print_held(range);
    range->held->length = 0;
    reply_append(range->held, &reply);
    range->held->length--;
}

/* Returns false if the range has to be one request after all. */
static bool ask_stretches(struct range *range)
{
    while (console_flush()) {
        size_t asked = MIN(range->stretch, range->wanted - range->done);
        struct reply reply = ask_stretch(range, asked);
        if (span_is(reply.code, "limit") && !range->cautious) {
            range->cautious = true;
            range->stretch = 1;
            continue;
        }
        bool first = range->done == 0;
        if (!reply.ok || (first && reply.body.length == 0)) {
            end_with(range, reply);
            break;
        }
        size_t count = hold(range, reply.body);
        range->done += count;
        if (count < asked || range->done == range->wanted)
            break;
        if (first && !prepare(range))
            return false;
        /* The link's reply is gone, if prepare() has asked anything. */
        struct span body = first ? reply_read(text_span(range->held)).body : reply.body;
        plan_next_stretch(range, body);
        show_progress(range, body);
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
    struct range range = {
        .link = link, .query = query_read(request), .stretch = FIRST_ROWS, .held = rest};
    link_start_progress(link);
    range.wanted = rows_wanted(&range);
    if (range.wanted == 0 || !ask_stretches(&range))
        end_with(&range, ask(&range, request));
    progress_stop();
    text_free(&range.from);
    return range.status;
}
