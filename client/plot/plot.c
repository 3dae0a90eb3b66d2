/* The command `plot`: reads its words, and shows or saves the picture. */
#include "client/plot/plot.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/quote.h"
#include "client/plot/draw.h"
#include "client/plot/plot_data.h"
#include "client/util/words.h"

static bool read_bound(struct dialogue *dialogue, const char *key, struct span numeral,
                       uint64_t *bound)
{
    if (numeral.length == 0)
        return complain("%s needs a number", key);
    struct text digits = {0};
    const bool read = dialogue_expand(dialogue, numeral, &digits) &&
                      (words_to_count(text_span(&digits), bound) ||
                       complain("%s must be below 10^18 in a plot", key));
    text_free(&digits);
    return read;
}

static bool read_option(struct plot *plot, struct dialogue *dialogue, struct span option)
{
    struct span value = option;
    if (span_strip(&value, "from="))
        return read_bound(dialogue, "from=", value, &plot->from);
    if (span_strip(&value, "upto=")) {
        plot->bounded = true;
        return read_bound(dialogue, "upto=", value, &plot->upto);
    }
    return dialogue_take_budget(dialogue, option) ||
           complain("plot takes from=, upto=, scan= and search=, not %s", quote(option).string);
}

static bool read_game(struct plot *plot, struct dialogue *dialogue, struct span word)
{
    const struct game *game = dialogue_game(dialogue, word);
    if (game)
        plot->shape = game->shape;
    return game != NULL;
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
    struct dialogue *dialogue = &plot->dialogue;
    bool named = false;
    for (struct span word; (word = span_next_word(&words)).length > 0;) {
        if (span_holds(word, '=')) {
            if (!read_option(plot, dialogue, word))
                return false;
            continue;
        }
        if (named)
            return complain("plot takes one game and no heaps, so %s is too much; "
                            "from= and upto= set the range",
                            quote(word).string);
        named = !span_is(word, "misere");
        plot->misere |= !named;
        if (named && !read_game(plot, dialogue, word))
            return false;
        plot->game =
            words_between(plot->game.start ? plot->game.start : word.start, words_end(word));
    }
    if (!named)
        return complain("plot needs a game, as in: plot wythoff");
    return !plot->bounded || check_range(plot);
}

static bool save(const char *path, struct span document)
{
    if (!strcmp(path, "-"))
        return console_write(document);
    FILE *file = fopen(path, "w");
    bool saved = file && fwrite(document.start, 1, document.length, file) == document.length;
    if (file && fclose(file) != 0)
        saved = false;
    return saved || complain("cannot write %s: %s", quote(span_of(path)).string, strerror(errno));
}

/* A file with the name of another format would be SVG all the same, and no viewer would open it. */
static bool suits_svg(const char *path)
{
    static const char *const others[] = {".png", ".jpg", ".jpeg", ".gif", ".pdf", ".txt"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof others / sizeof *others; i++)
        if (span_is(span_of(ending), others[i]))
            return complain("-o writes SVG, so %s should end in .svg", quote(span_of(path)).string);
    return true;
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
    const bool saved = save(path ? path : "-", text_span(&picture));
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
    return done ? STATUS_OK : link_failure(plot.dialogue.status);
}
