/* Asks the daemon for the points of a chart. How a game's numbers are laid out decides which. */
#include "client/plot/plot.h"

#include "client/link/progress.h"

enum {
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

/* A rule's numbers have names of their own, which take the place of the usual labels. */
static struct span label_of(const struct plot *plot, size_t field, const char *usual)
{
    const struct game_form *form = &plot->board->parts->form;
    return form->is_rule ? words_member(form->names, ',', field) : span_of(usual);
}

static struct axis asked_range(const struct plot *plot, struct span label, uint64_t usual)
{
    return (struct axis){label, plot->from,
                         .upto = plot->bounded ? plot->upto : plot->from + usual};
}

/* Gives the chart its kind, its title and its legend. */
static void start_chart(struct plot *plot, enum chart_kind kind)
{
    struct chart *chart = &plot->chart;
    const bool shows_values = kind == CHART_POINTS || kind == CHART_HEAT;
    chart->kind = kind;
    chart->title = pool_span("%s of %.*s", shows_values ? "Grundy values" : "Losing positions",
                             SPAN(plot->board->position));
    if (kind != CHART_HEAT)
        chart->legend[INK_PLAIN] = shows_values ? "Grundy value" : "the player to move loses";
    if (kind != CHART_SQUARE)
        chart->legend[INK_ACCENT] =
            shows_values ? "0: the player to move loses" : "and loses as an opening too";
}

/* A game with no period is plotted without one. Returns false only if the link fails. */
static bool find_period(struct plot *plot)
{
    const struct board *board = plot->board;
    const bool quick = syntax_value(span_of(board->budget), "scan").length == 0 &&
                       plot->from <= QUICK_SCAN && (!plot->bounded || plot->upto <= QUICK_SCAN / 2);
    const char *start = quick ? pool_format("period scan=%d", QUICK_SCAN) : "period";
    const struct reply reply = link_ask(board->link, board_request(board, start));
    if (reply.ok && words_to_count(syntax_value(reply.body, "preperiod"), &plot->chart.preperiod))
        words_to_count(syntax_value(reply.body, "period"), &plot->chart.period);
    return link_status(board->link) == LINK_OK || display_reply(reply);
}

static uint64_t usual_heaps(struct plot *plot)
{
    const struct chart *chart = &plot->chart;
    const uint64_t from = plot->from;
    const uint64_t lead = chart->preperiod > from ? chart->preperiod - from : 0;
    const uint64_t heaps = lead + USUAL_PERIODS * chart->period;
    if (plot->board->misere)
        return MISERE_HEAPS;
    if (chart->period == 0 || heaps > PLOT_MOST_SPAN)
        return plot->canvas.clear_columns;
    const uint64_t short_by = heaps < FEWEST_HEAPS ? FEWEST_HEAPS - heaps : 0;
    return heaps + short_by / chart->period * chart->period - 1;
}

/* Puts rows of `values` or `losing` into the chart. */
static bool take_rows(void *context, struct span rows)
{
    struct plot *plot = context;
    struct chart *chart = &plot->chart;
    for (struct span row; reply_next_item(&rows, &row);) {
        const uint64_t first = next_number(&row);
        const uint64_t second = next_number(&row);
        const bool is_inside = first >= chart->x.from && first <= chart->x.upto;
        if (chart->kind == CHART_POINTS && is_inside)
            chart->values[first - chart->x.from] = second;
        if (chart->kind == CHART_HEAT && is_inside && second >= chart->y.from &&
            second <= chart->y.upto)
            *chart_value(chart, first, second) = next_number(&row);
        if (chart->kind == CHART_SQUARE)
            chart_mark(chart, first, second, second, INK_PLAIN);
        if (chart->kind == CHART_SQUARE && plot->board->parts->form.is_pair)
            chart_mark(chart, second, first, first, INK_PLAIN);
    }
    return true;
}

static const char *over_range(const char *verb, uint64_t from, uint64_t upto)
{
    return pool_format("%s from=%" PRIu64 " upto=%" PRIu64, verb, from, upto);
}

static bool fetch_rows(struct plot *plot, const char *verb, const struct axis *axis)
{
    /* The last heap is asked first: its table serves the others, or it fails before they run. */
    if (plot->chart.kind == CHART_POINTS &&
        !board_ask(plot->board, over_range(verb, axis->upto, axis->upto)).ok)
        return false;
    const struct span request =
        board_request(plot->board, over_range(verb, axis->from, axis->upto));
    const struct reply rest = range_ask(plot->board->link, request, take_rows, plot);
    return rest.ok ? take_rows(plot, rest.body) : display_reply(rest);
}

static bool fetch_losing_pairs(struct plot *plot)
{
    const struct axis *y = &plot->chart.y;
    struct reply count = board_ask(plot->board, over_range("count", y->from, y->upto));
    if (count.ok && next_number(&count.body) > MOST_PAIRS)
        return complain("a plot shows up to %d losing pairs: narrow from= and upto=", MOST_PAIRS);
    return count.ok && fetch_rows(plot, "losing", y);
}

/*
 * A state whose second number has a default is no start, so it takes a request of its own. Such
 * *points* are numbered column by column. A bar has just one, whose limit is its whole heap.
 */
static void ask_point(const struct plot *plot, size_t index, size_t rows)
{
    static const char *const verbs_by_kind[] = {
        [CHART_SQUARE] = "classify", [CHART_HEAT] = "value", [CHART_BARS] = "move brief=yes"};
    const struct pool_block *mark = pool_mark();
    const struct chart *chart = &plot->chart;
    const uint64_t x = chart->x.from + index / rows;
    struct text *request = pool_text();
    text_format(request, "%s%s %.*s %" PRIu64, verbs_by_kind[chart->kind], plot->board->budget,
                SPAN(plot->board->position), x);
    syntax_add_field(request, decimal_of_word(chart->kind == CHART_BARS ? x : index % rows,
                                              (char[DECIMAL_WORD_SPACE]){0}));
    link_send(plot->board->link, text_span(request));
    pool_release(mark);
}

/* A bar reaches the highest limit that loses, which is just below the least winning take. */
static void note_point(struct chart *chart, size_t index, size_t rows, struct reply reply)
{
    const uint64_t x = chart->x.from + index / rows;
    const bool loses = reply_verdict(&reply) == VERDICT_LOSE;
    struct span take = move_words_read(reply.body).take;
    if (chart->kind == CHART_HEAT)
        chart->values[index] = next_number(&reply.body);
    else if (chart->kind == CHART_BARS && (loses || take.length > 0))
        chart->values[index] = loses ? x : next_number(&take) - 1;
    else if (chart->kind == CHART_SQUARE && loses)
        chart_mark(chart, x, index % rows, index % rows, INK_PLAIN);
}

/* Streams the requests. Any table is built before them, where Ctrl-C can stop it. */
static bool fetch_points(struct plot *plot, size_t rows)
{
    struct link *link = plot->board->link;
    const struct span largest = board_request(plot->board, "move brief=yes");
    struct reply reply =
        link_ask(link, pool_span("%.*s %" PRIu64, SPAN(largest), plot->chart.x.upto));
    const size_t count = axis_length(&plot->chart.x) * rows;
    progress_start(link);
    for (size_t sent = 0, received = 0; reply.ok && received < count; received++) {
        while (sent < count && link_has_room(link))
            ask_point(plot, sent++, rows);
        reply = link_await(link);
        if (reply.ok)
            note_point(&plot->chart, received, rows, reply);
        progress_count(received + 1, 0);
    }
    progress_stop();
    return reply.ok || display_reply(reply);
}

/* Over each heap, its Grundy value; or in a game with a limit, a bar of the limits that lose. */
static bool plot_heaps(struct plot *plot, bool has_bars)
{
    struct chart *chart = &plot->chart;
    start_chart(plot, has_bars ? CHART_BARS : CHART_POINTS);
    if (!has_bars && !find_period(plot))
        return false;
    chart->x = asked_range(plot, label_of(plot, 0, "heap"),
                           has_bars ? MIN(USUAL_OPENINGS, plot->canvas.rows) : usual_heaps(plot));
    const size_t count = axis_length(&chart->x);
    uint64_t *values = chart->values = pool_array(count, sizeof *values);
    if (!(has_bars ? fetch_points(plot, 1) : fetch_rows(plot, "values", &chart->x)))
        return false;
    chart->y = axis_around(has_bars ? "limit" : "value", values, count);
    if (has_bars)
        chart->y.from = 1;
    chart_frame(chart, &plot->canvas);
    for (uint64_t heap = chart->x.from, i = 0; i < count; heap++, i++) {
        const bool loses = has_bars ? values[i] + 1 >= heap : values[i] == 0;
        chart_mark(chart, heap, has_bars ? 1 : values[i], values[i],
                   loses ? INK_ACCENT : INK_PLAIN);
    }
    return true;
}

/* The first pile, and a second number that has a default, run from 0. */
static void set_plane(struct plot *plot, const struct game_form *form, bool heat)
{
    struct chart *chart = &plot->chart;
    const size_t fits = heat ? plot->canvas.heat_side : plot->canvas.side;
    chart->x = chart->y =
        asked_range(plot, label_of(plot, 1, form->is_limited ? "limit" : "second pile"),
                    MIN(USUAL_PILES, fits - 1));
    chart->x.label = label_of(plot, 0, form->is_limited ? "heap" : "first pile");
    if (form->is_pair)
        chart->x.from = 0;
    else if (form->start == 1)
        chart->y = (struct axis){chart->y.label, .upto = MIN(chart->x.upto, MOST_SIDE)};
}

/* Two numbers: a heat map of their values, or else their losing points. */
static bool plot_plane(struct plot *plot, const struct game_form *form)
{
    struct chart *chart = &plot->chart;
    const bool insists = span_is(plot->subject, "values");
    set_plane(plot, form, true);
    const bool heat = MAX(axis_length(&chart->x), axis_length(&chart->y)) <= MOST_HEAT &&
                      (insists || (plot->subject.length == 0 && !plot->board->misere));
    if (insists && !heat)
        return complain("a heat map has up to %d points on a side: lower upto=", MOST_HEAT);
    if (form->start == 1 && chart->x.upto - chart->x.from > MOST_SIDE)
        return complain("a plot of this game spans up to %d heaps: raise from= or lower upto=",
                        MOST_SIDE);
    set_plane(plot, form, heat);
    start_chart(plot, heat ? CHART_HEAT : CHART_SQUARE);
    chart_frame(chart, &plot->canvas);
    bool fetched;
    if (form->start != 2)
        fetched = fetch_points(plot, axis_length(&chart->y));
    else
        fetched = heat ? fetch_rows(plot, "values", &chart->x) : fetch_losing_pairs(plot);
    if (heat)
        chart_shade(chart, plot->canvas.shades);
    return fetched;
}

bool plot_data_fetch(struct plot *plot)
{
    const struct game_form *form = &plot->board->parts->form;
    if (plot->board->has_sequences)
        return complain("a plot shows numbers, and this game's states have a list or a string");
    if (form->start > 2)
        return complain("a plot shows starts of one number or two, and this game's have %zu",
                        form->start);
    if (form->is_limited && !span_is(plot->subject, "values"))
        return plot_heaps(plot, true);
    if (form->start == 2 || form->width == 2)
        return plot_plane(plot, form);
    if (span_is(plot->subject, "losing"))
        return complain("of=losing is for games of two numbers; here the values show the losers");
    return plot_heaps(plot, false);
}
