/* The command `plot`: reads its words, and shows or saves the picture. */
#include "client/plot/plot.h"

#include <inttypes.h>

#include "base/quote.h"
#include "client/util/words.h"

#define PAST_BOUNDS UINT64_C(1000000000000000000)

static bool read_bound(struct span key, struct span numeral, uint64_t *bound)
{
    if (numeral.length == 0)
        return complain("%.*s= needs a number", SPAN(key));
    struct text cause = {0};
    const bool is_number =
        words_to_number(numeral, bound, &cause) || complain("%.*s", SPAN(text_span(&cause)));
    text_free(&cause);
    return is_number &&
           (*bound < PAST_BOUNDS || complain("%.*s= must be below 10^18 in a plot", SPAN(key)));
}

static bool read_option(struct plot *plot, struct span key, struct span value)
{
    plot->bounded |= span_is(key, "upto");
    if (span_is(key, "from") || span_is(key, "upto"))
        return read_bound(key, value, span_is(key, "from") ? &plot->from : &plot->upto);
    if (span_is(key, "of")) {
        plot->subject = value;
        return span_is(value, "values") || span_is(value, "losing") ||
               complain("of= takes values|losing, not %s", quote(value).string);
    }
    const struct span word = words_between(key.start, words_end(value));
    return dialogue_take_budget(&plot->dialogue, word) ||
           complain("plot takes from=, upto=, of=, scan= and search=, not %s", quote(word).string);
}

static bool read_game(struct plot *plot, struct span words)
{
    struct scanner at = scanner_first_game(words);
    if (at.kind != WORD_GAME)
        return complain("plot needs a game, as in: plot wythoff");
    scanner_advance(&at);
    if (at.kind != WORD_END)
        return complain("plot takes one game and no heaps, so %s is too much; "
                        "from= and upto= set the range",
                        quote(at.word).string);
    return board_read(&plot->board, &plot->dialogue, words);
}

static bool check_range(const struct plot *plot)
{
    if (plot->from > plot->upto)
        return complain("from=%" PRIu64 " is past upto=%" PRIu64, plot->from, plot->upto);
    return plot->upto - plot->from <= PLOT_MOST_SPAN ||
           complain("a plot spans up to %d heaps: raise from= or lower upto=", PLOT_MOST_SPAN);
}

static bool read_words(struct plot *plot, struct span words)
{
    for (struct span key, value; syntax_next_option(&words, &key, &value);)
        if (!read_option(plot, key, value))
            return false;
    return read_game(plot, words_trim(words)) && (!plot->bounded || check_range(plot));
}

/* A file with the name of another format would be SVG all the same, and no viewer would open it. */
static bool suits_svg(const char *path)
{
    return !words_include(".png .jpg .jpeg .gif .pdf .txt", words_extension(path)) ||
           complain("-o writes SVG, so %s should end in .svg", quote(span_of(path)).string);
}

static bool draw(struct plot *plot, const char *path)
{
    const struct screen screen = screen_measure();
    plot->canvas = path ? draw_svg_canvas : draw_text_canvas(&screen);
    if (!plot_data_fetch(plot))
        return false;
    struct text picture = {0};
    if (path)
        draw_svg(&plot->chart, &picture);
    else
        draw_text(&plot->chart, &screen, &picture);
    const bool saved = display_save(path ? path : "-", text_span(&picture));
    text_free(&picture);
    return saved;
}

enum status plot_run(struct link *link, const struct options *options, struct span words)
{
    if (options->output && !suits_svg(options->output))
        return STATUS_ERROR;
    struct plot plot = {.dialogue = {.link = link}};
    const bool done = read_words(&plot, words) && draw(&plot, options->output);
    chart_free(&plot.chart);
    board_free(&plot.board);
    return done ? STATUS_OK : link_failure(plot.dialogue.status);
}
