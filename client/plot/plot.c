/* The command `plot`: reads its words, and shows or saves the picture. */
#include "client/plot/plot.h"

#include <inttypes.h>

#define PAST_BOUNDS UINT64_C(1000000000000000000)

static bool read_bound(struct span key, struct span numeral, uint64_t *bound)
{
    if (numeral.length == 0)
        return complain("%.*s= needs a number", SPAN(key));
    const char *cause = words_to_number(numeral, bound);
    if (cause)
        return complain("%s", cause);
    return *bound < PAST_BOUNDS || complain("%.*s= must be below 10^18 in a plot", SPAN(key));
}

static bool read_option(struct plot *plot, struct span key, struct span value)
{
    plot->bounded |= span_is(key, "upto");
    if (words_include("from upto", key))
        return read_bound(key, value, span_is(key, "from") ? &plot->from : &plot->upto);
    if (span_is(key, "of")) {
        plot->subject = value;
        return words_include("values losing", value) ||
               complain("of= takes values|losing, not %s", quote(value).string);
    }
    return words_include("scan search", key) ||
           complain("plot takes from=, upto=, of=, scan= and search=, not %s",
                    quote(words_between(key.start, words_end(value))).string);
}

static bool read_words(struct plot *plot, struct query query)
{
    for (struct span key, value; syntax_next_option(&query.options, &key, &value);)
        if (!read_option(plot, key, value))
            return false;
    struct scanner at = scanner_first_game(query.operands);
    if (at.kind != WORD_GAME)
        return complain("plot needs a game, as in: plot wythoff");
    scanner_advance(&at);
    if (at.kind != WORD_END)
        return complain("plot takes one game and no heaps, so %s is too much; "
                        "from= and upto= set the range",
                        quote(at.word).string);
    if (plot->bounded && plot->from > plot->upto)
        return complain("from=%" PRIu64 " is past upto=%" PRIu64, plot->from, plot->upto);
    return !plot->bounded || plot->upto - plot->from <= PLOT_MOST_SPAN ||
           complain("a plot spans up to %d heaps: raise from= or lower upto=", PLOT_MOST_SPAN);
}

bool plot_run(struct link *link, const struct options *options)
{
    const char *path = options->output;
    /* A file with the name of another format would be SVG all the same, and no viewer opens it. */
    if (path && words_include(".png .jpg .jpeg .gif .pdf .txt", words_extension(path)))
        return complain("-o writes SVG, so %s should end in .svg", quote(span_of(path)).string);
    const struct query query = query_read(options->words);
    const struct screen screen = screen_measure();
    struct plot plot = {.canvas = path ? draw_svg_canvas : draw_text_canvas(&screen)};
    if (!read_words(&plot, query))
        return false;
    plot.board = board_read(link, query_budget(&query), query.operands);
    if (!plot.board || !plot_data_fetch(&plot))
        return false;
    return path ? display_save(path, draw_svg(&plot.chart)) : draw_text(&plot.chart, &screen);
}
