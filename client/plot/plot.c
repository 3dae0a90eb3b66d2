/* Pictures of losing positions and Grundy values. */
#include "client/plot/plot.h"

#include <errno.h>
#include <stdio.h>

#include "base/quote.h"
#include "client/plot/sketch.h"
#include "client/plot/survey.h"
#include "client/plot/svg.h"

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

static bool plot(struct oracle *oracle, const struct subject *subject, const char *path)
{
    const struct screen screen = screen_measure();
    const struct canvas canvas = path ? svg_canvas : sketch_canvas(&screen);
    struct chart chart = {0};
    struct text picture = {0};
    bool done = survey(oracle, subject, &canvas, &chart);
    if (done && path) {
        svg_draw(&chart, &picture);
        done = save(path, text_span(&picture));
    } else if (done) {
        sketch_draw(&chart, &screen, &picture);
        done = console_write(text_span(&picture));
    }
    text_free(&picture);
    chart_free(&chart);
    return done;
}

enum status plot_run(struct link *link, const struct options *options, struct span words)
{
    if (options->output && !suits_svg(options->output))
        return STATUS_ERROR;
    struct oracle oracle = {.link = link};
    struct subject subject;
    const bool done =
        subject_read(&subject, &oracle, words) && plot(&oracle, &subject, options->output);
    text_free(&subject.words);
    return done ? STATUS_OK : link_failure(oracle.status);
}
