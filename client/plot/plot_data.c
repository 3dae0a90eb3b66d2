/* Asks the daemon for the points of a chart. How a game's numbers are laid out decides which. */
#include "client/plot/plot.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

#include "client/util/progress.h"
#include "client/util/words.h"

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
    MOST_HEAT = 240,  /* points on a side of a heat map, whose values then fit one reply */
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

/* Gives the chart its kind, its title and its legend. */
static void start_chart(struct plot *plot, enum chart_kind kind)
{
    struct chart *chart = &plot->chart;
    const bool shows_values = kind == CHART_POINTS || kind == CHART_HEAT;
    chart->kind = kind;
    text_format(&chart->title, "%s of %.*s", shows_values ? "Grundy values" : "Losing positions",
                SPAN(plot->board.position));
    if (kind != CHART_HEAT)
        chart->legend[INK_PLAIN] = shows_values ? "Grundy value" : "the player to move loses";
    if (kind != CHART_SQUARE)
        chart->legend[INK_ACCENT] =
            shows_values ? "0: the player to move loses" : "and loses as an opening too";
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
    start_chart(plot, CHART_POINTS);
    if (!find_period(plot))
        return false;
    chart->x = asked_range(plot, "heap", usual_heaps(plot));

    const size_t count = axis_length(&chart->x);
    uint64_t *values = chart->values = allocate(count, sizeof *values);
    const bool fetched = fetch_values(plot, values);
    chart->y = axis_around("value", values, count);
    chart_frame(chart, &plot->canvas);
    for (size_t i = 0; i < count; i++)
        chart_mark(chart, chart->x.from + i, values[i], values[i],
                   values[i] == 0 ? INK_ACCENT : INK_PLAIN);
    return fetched;
}

/* Asks a verb about the starts from `from` to the chart's top. */
static bool ask_range(struct plot *plot, const char *verb, uint64_t from)
{
    return dialogue_ask(&plot->dialogue, "%s from=%" PRIu64 " upto=%" PRIu64 " %.*s", verb, from,
                        plot->chart.y.upto, SPAN(plot->board.position));
}

/* Marks the pairs of the last reply, and counts them. `second` is left at the last one's. */
static size_t mark_pairs(struct plot *plot, uint64_t *second)
{
    size_t count = 0;
    for (struct span rest = plot->dialogue.reply.body, item; reply_next_item(&rest, &item);
         count++) {
        const uint64_t first = next_number(&item);
        *second = next_number(&item);
        chart_mark(&plot->chart, first, *second, *second, INK_PLAIN);
        if (plot->board.parts->pair)
            chart_mark(&plot->chart, *second, first, first, INK_PLAIN);
    }
    return count;
}

/*
 * Two piles come in the order of the larger, so they can be asked in pages. A page may end among
 * the pairs of one larger pile, and the next then starts with them again. A rule's range bears on
 * both numbers, so it has one page.
 */
static bool fetch_losing_pairs(struct plot *plot)
{
    if (!ask_range(plot, "count", plot->chart.y.from))
        return false;
    if (next_number(&plot->dialogue.reply.body) > MOST_PAIRS)
        return complain("a plot shows up to %d losing pairs: narrow from= and upto=", MOST_PAIRS);
    size_t page = plot->board.parts->pair ? PAGE : MOST_PAIRS + 1;
    for (uint64_t from = plot->chart.y.from, last = from;; from = last) {
        char verb[sizeof "losing max=" + DECIMAL_WORD_SPACE];
        snprintf(verb, sizeof verb, "losing max=%zu", page);
        if (!ask_range(plot, verb, from))
            return false;
        if (mark_pairs(plot, &last) < page)
            return true;
        page *= last == from ? 4 : 1;
    }
}

static bool fetch_pair_values(struct plot *plot)
{
    if (!ask_range(plot, "values", plot->chart.x.from))
        return false;
    for (struct span rest = plot->dialogue.reply.body, item; reply_next_item(&rest, &item);) {
        const uint64_t first = next_number(&item);
        const uint64_t second = next_number(&item);
        const struct chart *chart = &plot->chart;
        if (first >= chart->x.from && second >= chart->y.from &&
            MAX(first, second) <= chart->y.upto)
            *chart_value(chart, first, second) = next_number(&item);
    }
    return true;
}

/* How to ask about each of many points, and what to do with each reply. */
struct point_survey {
    void (*ask)(struct plot *plot, size_t index);
    void (*note)(struct plot *plot, size_t index, struct reply reply);
};

/* Streams the requests. Any table is built before them, where Ctrl-C can stop it. */
static bool run_survey(struct plot *plot, struct point_survey survey, size_t count)
{
    struct dialogue *dialogue = &plot->dialogue;
    if (!dialogue_ask(dialogue, "move brief=yes %.*s %" PRIu64, SPAN(plot->board.position),
                      plot->chart.x.upto))
        return false;
    link_start_progress(dialogue->link);
    size_t received = 0;
    for (size_t sent = 0; received < count; progress_count(++received, 0)) {
        while (sent < count && link_has_room(dialogue->link))
            survey.ask(plot, sent++);
        if (!dialogue_receive(dialogue))
            break;
        survey.note(plot, received, dialogue->reply);
    }
    progress_stop();
    return received == count;
}

static void ask_limit(struct plot *plot, size_t index)
{
    const uint64_t heap = plot->chart.x.from + index;
    dialogue_send(&plot->dialogue, "move brief=yes %.*s %" PRIu64 "/%" PRIu64,
                  SPAN(plot->board.position), heap, heap);
}

/* Notes the highest limit that loses. */
static void note_limit(struct plot *plot, size_t index, struct reply reply)
{
    struct span take = move_words_read(reply.body).take;
    if (reply_verdict(&reply) == VERDICT_LOSE)
        plot->chart.values[index] = plot->chart.x.from + index;
    else if (take.length > 0)
        plot->chart.values[index] = next_number(&take) - 1;
}

/* A heap and a limit: the limits that lose are those below the heap's smallest winning take. */
static bool plot_limits(struct plot *plot)
{
    struct chart *chart = &plot->chart;
    start_chart(plot, CHART_BARS);
    chart->x = asked_range(plot, "heap", MIN(USUAL_OPENINGS, plot->canvas.rows));
    const size_t count = axis_length(&chart->x);
    uint64_t *limits = chart->values = allocate(count, sizeof *limits);
    const bool fetched = run_survey(plot, (struct point_survey){ask_limit, note_limit}, count);
    chart->y = axis_around("limit", limits, count);
    chart->y.from = 1;
    chart_frame(chart, &plot->canvas);
    for (uint64_t heap = chart->x.from, i = 0; i < count; heap++, i++)
        chart_mark(chart, heap, 1, limits[i], limits[i] + 1 >= heap ? INK_ACCENT : INK_PLAIN);
    return fetched;
}

/* A second number with a default may mean anything, so no point follows from another. */
static void ask_state(struct plot *plot, size_t index)
{
    const struct chart *chart = &plot->chart;
    const size_t rows = axis_length(&chart->y);
    dialogue_send(&plot->dialogue, "%s %.*s %" PRIu64 "/%zu",
                  chart->kind == CHART_HEAT ? "value" : "classify", SPAN(plot->board.position),
                  chart->x.from + index / rows, index % rows);
}

static void note_state(struct plot *plot, size_t index, struct reply reply)
{
    struct chart *chart = &plot->chart;
    const size_t rows = axis_length(&chart->y);
    if (chart->kind == CHART_HEAT)
        chart->values[index] = next_number(&reply.body);
    else if (reply_verdict(&reply) == VERDICT_LOSE)
        chart_mark(chart, chart->x.from + index / rows, index % rows, index % rows, INK_PLAIN);
}

/* The first pile, and a second number that has a default, run from 0. */
static void set_plane(struct plot *plot, const struct board_part *part, bool heat)
{
    struct chart *chart = &plot->chart;
    const size_t fits = heat ? plot->canvas.heat_side : plot->canvas.side;
    chart->x = chart->y = asked_range(plot, "second pile", MIN(USUAL_PILES, fits - 1));
    chart->x.label = span_of("first pile");
    if (part->pair)
        chart->x.from = 0;
    else if (part->start == 1)
        chart->y = (struct axis){.upto = MIN(chart->x.upto, MOST_SIDE)};
}

/* Two numbers: a heat map of their values, or else their losing points. */
static bool plot_plane(struct plot *plot, const struct board_part *part)
{
    struct chart *chart = &plot->chart;
    const bool insists = span_is(plot->subject, "values");
    set_plane(plot, part, true);
    const bool heat = MAX(axis_length(&chart->x), axis_length(&chart->y)) <= MOST_HEAT &&
                      (insists || (plot->subject.length == 0 && !plot->board.misere));
    if (insists && !heat)
        return complain("a heat map has up to %d points on a side: lower upto=", MOST_HEAT);
    if (part->start == 1 && chart->x.upto - chart->x.from > MOST_SIDE)
        return complain("a plot of this game spans up to %d heaps: raise from= or lower upto=",
                        MOST_SIDE);
    set_plane(plot, part, heat);
    start_chart(plot, heat ? CHART_HEAT : CHART_SQUARE);
    chart_frame(chart, &plot->canvas);
    if (part->start == 2)
        return heat ? fetch_pair_values(plot) : fetch_losing_pairs(plot);
    return run_survey(plot, (struct point_survey){ask_state, note_state},
                      axis_length(&chart->x) * axis_length(&chart->y));
}

static bool fetch_chart(struct plot *plot, const struct board_part *part)
{
    if (plot->board.has_sequences)
        return complain("a plot shows numbers, and this game's states have a list or a string");
    if (part->start > 2)
        return complain("a plot shows starts of one number or two, and this game's have %zu",
                        part->start);
    if (part->limited && !span_is(plot->subject, "values"))
        return plot_limits(plot);
    if (part->start == 2 || part->width == 2)
        return plot_plane(plot, part);
    if (span_is(plot->subject, "losing"))
        return complain("of=losing is for games of two numbers; here the values show the losers");
    return plot_values(plot);
}

bool plot_data_fetch(struct plot *plot)
{
    const struct board_part *part = plot->board.parts;
    if (!fetch_chart(plot, part))
        return false;
    if (plot->chart.kind == CHART_HEAT)
        chart_shade(&plot->chart, plot->canvas.shades);
    /* A rule's numbers have names of their own. */
    struct span names = part->leaves ? part->names : span_of(part->limited ? "heap,limit" : "");
    syntax_next_member(&names, &plot->chart.x.label);
    if (plot->chart.kind != CHART_POINTS)
        syntax_next_member(&names, &plot->chart.y.label);
    return true;
}
