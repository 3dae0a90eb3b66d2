/* Asks the daemon for the points of a chart. How a game's numbers are laid out decides which. */
#include "client/plot/plot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "client/util/progress.h"
#include "client/util/words.h"
#include "number/decimal.h"

enum {
    PAGE = 16384,       /* items in a reply, which then fits the least limits.reply_mib */
    QUICK_SCAN = 20000, /* how far a small plot looks for a period */
    USUAL_PERIODS = 3,  /* unless the user gives a range, or they are fewer heaps than: */
    FEWEST_HEAPS = 30,
    MISERE_HEAPS = 30, /* these may need a search, which does not reach much further */
    USUAL_PILES = 60,
    USUAL_OPENINGS = 100,
    MOST_PAIRS = 20000000,
    MOST_SIDE = 1000, /* of a grid that takes a request for each point */
};

static uint64_t next_number(struct span *item)
{
    const struct span word = span_next_word(item);
    return word.length <= DECIMAL_SAFE_DIGITS ? decimal_value(word) : UINT64_MAX;
}

static struct axis asked_range(struct plot *plot, const char *label, uint64_t usual)
{
    return (struct axis){.label = span_of(label),
                         .from = plot->from,
                         .upto = plot->bounded ? plot->upto : plot->from + usual};
}

/* What all charts of losing positions share. */
static void start_losers(struct plot *plot, enum chart_kind kind)
{
    text_format(&plot->chart.title, "Losing positions of %.*s", SPAN(plot->board.position));
    plot->chart.kind = kind;
    plot->chart.legend[INK_PLAIN] = "the player to move loses";
}

static bool find_period(struct plot *plot)
{
    const bool quick = plot->dialogue.scan.length == 0 && plot->from <= QUICK_SCAN &&
                       (!plot->bounded || plot->upto <= QUICK_SCAN / 2);
    struct dialogue *dialogue = &plot->dialogue;
    if (quick
            ? dialogue_try(dialogue, "period scan=%d %.*s", QUICK_SCAN, SPAN(plot->board.position))
            : dialogue_try(dialogue, "period %.*s", SPAN(plot->board.position))) {
        const struct span body = dialogue->reply.body;
        if (words_to_count(syntax_value(body, "preperiod"), &plot->chart.preperiod))
            words_to_count(syntax_value(body, "period"), &plot->chart.period);
    }
    return dialogue->status == LINK_OK;
}

static uint64_t usual_heaps(struct plot *plot)
{
    const struct chart *chart = &plot->chart;
    const uint64_t from = plot->from;
    const uint64_t lead = chart->preperiod > from ? chart->preperiod - from : 0;
    const uint64_t heaps = lead + USUAL_PERIODS * chart->period;
    if (plot->board.misere)
        return MISERE_HEAPS;
    if (chart->period == 0 || heaps > PLOT_MOST_SPAN)
        return plot->canvas.clear_columns;
    const uint64_t short_by = heaps < FEWEST_HEAPS ? FEWEST_HEAPS - heaps : 0;
    return heaps + short_by / chart->period * chart->period - 1;
}

static bool fetch_values(struct plot *plot, uint64_t *values)
{
    const struct axis *x = &plot->chart.x;
    /* The last page is asked first: its table serves the others, or it fails before they run. */
    for (uint64_t page = (x->upto - x->from) / PAGE + 1; page-- > 0;) {
        const uint64_t from = x->from + page * PAGE;
        const uint64_t upto = MIN(from + PAGE - 1, x->upto);
        if (!dialogue_ask(&plot->dialogue, "values from=%" PRIu64 " upto=%" PRIu64 " %.*s", from,
                          upto, SPAN(plot->board.position)))
            return false;
        struct span rest = plot->dialogue.reply.body;
        struct span item;
        for (uint64_t heap = from; heap <= upto && reply_next_item(&rest, &item); heap++) {
            span_next_word(&item);
            values[heap - x->from] = next_number(&item);
        }
    }
    return true;
}

/* One heap: its Grundy values, and their period. */
static bool plot_values(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    text_format(&chart->title, "Grundy values of %.*s", SPAN(plot->board.position));
    if (!find_period(plot))
        return false;
    chart->x = asked_range(plot, "heap", usual_heaps(plot));
    chart->legend[INK_PLAIN] = "Grundy value";
    chart->legend[INK_ACCENT] = "0: the player to move loses";

    const size_t count = chart->x.upto - chart->x.from + 1;
    uint64_t *values = allocate(count, sizeof *values);
    const bool fetched = fetch_values(plot, values);
    chart->y = axis_around("value", values, count);
    chart_frame(chart, &plot->canvas);
    for (size_t i = 0; i < count; i++)
        chart_mark(chart, chart->x.from + i, values[i], values[i],
                   values[i] == 0 ? INK_ACCENT : INK_PLAIN);
    free(values);
    return fetched;
}

static bool are_few_enough(struct plot *plot, const struct axis *larger)
{
    if (!dialogue_ask(&plot->dialogue, "count from=%" PRIu64 " upto=%" PRIu64 " %.*s", larger->from,
                      larger->upto, SPAN(plot->board.position)))
        return false;
    struct span count = plot->dialogue.reply.body;
    return next_number(&count) <= MOST_PAIRS ||
           complain("a plot shows up to %d losing pairs: narrow from= and upto=", MOST_PAIRS);
}

static bool ask_pairs(struct plot *plot, uint64_t from, uint64_t upto, size_t most)
{
    return dialogue_ask(&plot->dialogue, "losing from=%" PRIu64 " upto=%" PRIu64 " max=%zu %.*s",
                        from, upto, most, SPAN(plot->board.position));
}

/* Marks the pairs of the last reply, and counts them. `larger` is left at the last one's. */
static size_t mark_pairs(struct plot *plot, uint64_t *larger)
{
    size_t count = 0;
    struct span rest = plot->dialogue.reply.body;
    for (struct span item; reply_next_item(&rest, &item); count++) {
        const uint64_t smaller = next_number(&item);
        *larger = next_number(&item);
        chart_mark(&plot->chart, smaller, *larger, *larger, INK_PLAIN);
        chart_mark(&plot->chart, *larger, smaller, smaller, INK_PLAIN);
    }
    return count;
}

/* Two piles: the losing pairs, which come in the order of their larger pile. */
static bool plot_pairs(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    start_losers(plot, CHART_SQUARE);
    chart->y = asked_range(plot, "second pile", MIN(USUAL_PILES, plot->canvas.side - 1));
    chart->x = (struct axis){.label = span_of("first pile"), .upto = chart->y.upto};
    chart_frame(chart, &plot->canvas);
    if (!are_few_enough(plot, &chart->y))
        return false;

    /* A page may end among the pairs of one larger pile, so the next starts with them again. */
    size_t page = PAGE;
    for (uint64_t from = chart->y.from;;) {
        uint64_t last = from;
        if (!ask_pairs(plot, from, chart->y.upto, page))
            return false;
        if (mark_pairs(plot, &last) < page)
            return true;
        page *= last == from ? 4 : 1;
        from = last;
    }
}

static uint64_t highest_losing_limit(const struct reply *reply, uint64_t heap)
{
    struct span take = move_words_read(reply->body).take;
    if (reply_verdict(reply) == VERDICT_LOSE)
        return heap;
    return take.length > 0 ? next_number(&take) - 1 : 0;
}

/* One request for each heap, so they are streamed. */
static bool fetch_limits(struct plot *plot, uint64_t *limits, size_t count)
{
    struct dialogue *dialogue = &plot->dialogue;
    const uint64_t from = plot->chart.x.from;
    for (size_t sent = 0, received = 0; received < count; progress_count(++received, 0)) {
        for (; sent < count && link_has_room(dialogue->link); sent++)
            dialogue_send(dialogue, "move brief=yes %.*s %" PRIu64 "/%" PRIu64,
                          SPAN(plot->board.position), from + sent, from + sent);
        if (!dialogue_receive(dialogue))
            return false;
        limits[received] = highest_losing_limit(&dialogue->reply, from + received);
    }
    return true;
}

/* What the two charts of bars share. Any table is built here, where Ctrl-C can stop it. */
static bool start_bars(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    start_losers(plot, CHART_BARS);
    chart->x = asked_range(plot, "heap", MIN(USUAL_OPENINGS, plot->canvas.rows));
    chart->legend[INK_ACCENT] = "and loses as an opening too";
    return dialogue_ask(&plot->dialogue, "move brief=yes %.*s %" PRIu64, SPAN(plot->board.position),
                        chart->x.upto);
}

/* A heap and a limit: the limits that lose are those below the heap's smallest winning take. */
static bool plot_limits(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    if (!start_bars(plot))
        return false;
    const size_t count = chart->x.upto - chart->x.from + 1;
    uint64_t *limits = allocate(count, sizeof *limits);
    link_start_progress(plot->dialogue.link);
    const bool fetched = fetch_limits(plot, limits, count);
    progress_stop();
    chart->y = axis_around("limit", limits, count);
    chart->y.from = 1;
    chart_frame(chart, &plot->canvas);
    for (uint64_t heap = chart->x.from, i = 0; i < count; heap++, i++)
        chart_mark(chart, heap, 1, limits[i], limits[i] + 1 >= heap ? INK_ACCENT : INK_PLAIN);
    free(limits);
    return fetched;
}

/* Each column is asked as its opening, which chooses the ink, and then row by row. */
static bool fetch_states(struct plot *plot)
{
    struct dialogue *dialogue = &plot->dialogue;
    struct chart *chart = &plot->chart;
    const size_t height = chart->y.upto + 2;
    const size_t count = (chart->x.upto - chart->x.from + 1) * height;
    enum ink ink = INK_PLAIN;
    for (size_t sent = 0, received = 0; received < count; progress_count(++received, 0)) {
        for (; sent < count && link_has_room(dialogue->link); sent++) {
            const uint64_t heap = chart->x.from + sent / height;
            if (sent % height == 0)
                dialogue_send(dialogue, "classify %.*s %" PRIu64, SPAN(plot->board.position), heap);
            else
                dialogue_send(dialogue, "classify %.*s %" PRIu64 "/%zu", SPAN(plot->board.position),
                              heap, sent % height - 1);
        }
        if (!dialogue_receive(dialogue))
            return false;
        const bool loses = reply_verdict(&dialogue->reply) == VERDICT_LOSE;
        const size_t row = received % height;
        if (row == 0)
            ink = loses ? INK_ACCENT : INK_PLAIN;
        else if (loses)
            chart_mark(chart, chart->x.from + received / height, row - 1, row - 1, ink);
    }
    return true;
}

/* A heap with a second number that may mean anything, so that no point follows from another. */
static bool plot_states(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    if (plot->bounded && plot->upto - plot->from > MOST_SIDE)
        return complain("a plot of this game spans up to %d heaps: raise from= or lower upto=",
                        MOST_SIDE);
    if (!start_bars(plot))
        return false;
    /* The rows start at 0, so one heap fewer keeps a cell for each. */
    chart->x.upto -= !plot->bounded && chart->x.upto == plot->canvas.rows;
    chart->y =
        (struct axis){.label = span_of("second number"), .upto = MIN(chart->x.upto, MOST_SIDE)};
    chart_frame(chart, &plot->canvas);
    link_start_progress(plot->dialogue.link);
    const bool fetched = fetch_states(plot);
    progress_stop();
    return fetched;
}

/* Two numbers in a start, each in its place. The range bears on both, so it has no pages. */
static bool plot_grid(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    start_losers(plot, CHART_SQUARE);
    chart->x = asked_range(plot, "first number", MIN(USUAL_PILES, plot->canvas.side - 1));
    chart->y = asked_range(plot, "second number", chart->x.upto - chart->x.from);
    chart_frame(chart, &plot->canvas);
    if (!are_few_enough(plot, &chart->y) ||
        !ask_pairs(plot, chart->y.from, chart->y.upto, MOST_PAIRS))
        return false;
    for (struct span rest = plot->dialogue.reply.body, item; reply_next_item(&rest, &item);) {
        const uint64_t first = next_number(&item);
        const uint64_t second = next_number(&item);
        chart_mark(chart, first, second, second, INK_PLAIN);
    }
    return true;
}

static bool fetch_chart(struct plot *plot, const struct board_part *part)
{
    if (part->start > 2)
        return complain("a plot shows starts of one number or two, and this game's have %zu",
                        part->start);
    if (part->start == 2)
        return part->pair ? plot_pairs(plot) : plot_grid(plot);
    if (part->width == 2)
        return part->limited ? plot_limits(plot) : plot_states(plot);
    return plot_values(plot);
}

bool plot_data_fetch(struct plot *plot)
{
    if (!fetch_chart(plot, plot->board.parts))
        return false;
    /* A rule has names of its own for its numbers. */
    struct span names = plot->board.parts->leaves ? plot->board.parts->names : span_of("");
    syntax_next_member(&names, &plot->chart.x.label);
    if (plot->chart.kind != CHART_POINTS)
        syntax_next_member(&names, &plot->chart.y.label);
    return true;
}
