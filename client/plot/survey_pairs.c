/* Two piles: the losing pairs, which come in the order of their larger pile. */
#include <inttypes.h>
#include <sys/param.h>

#include "client/plot/survey.h"

enum {
    MOST_PAIRS = 20000000,
    USUAL_PILES = 60
};

static bool are_few_enough(const struct survey *survey, const struct axis *larger)
{
    if (!oracle_ask(survey->oracle, "count from=%" PRIu64 " upto=%" PRIu64 " %.*s", larger->from,
                    larger->upto, SPAN(survey->game)))
        return false;
    struct span count = survey->oracle->response.body;
    return survey_next_number(&count) <= MOST_PAIRS ||
           complain("a plot shows up to %d losing pairs: narrow from= and upto=", MOST_PAIRS);
}

static bool ask_pairs(const struct survey *survey, uint64_t from, uint64_t upto, size_t most)
{
    return oracle_ask(survey->oracle, "losing from=%" PRIu64 " upto=%" PRIu64 " max=%zu %.*s", from,
                      upto, most, SPAN(survey->game));
}

/* Marks the pairs of the last reply, and counts them. `larger` is left at the last one's. */
static size_t mark_pairs(const struct survey *survey, uint64_t *larger)
{
    size_t count = 0;
    struct span rest = survey->oracle->response.body;
    for (struct span item; response_next_item(&rest, &item); count++) {
        const uint64_t smaller = survey_next_number(&item);
        *larger = survey_next_number(&item);
        chart_mark(survey->chart, smaller, *larger, *larger, INK_PLAIN);
        chart_mark(survey->chart, *larger, smaller, smaller, INK_PLAIN);
    }
    return count;
}

bool survey_pairs(const struct survey *survey)
{
    struct chart *chart = survey->chart;
    survey_entitle(survey, "Losing positions");
    chart->kind = CHART_SQUARE;
    chart->y = survey_range(survey, "second pile", MIN(USUAL_PILES, survey->canvas->side - 1));
    chart->x = (struct axis){.label = "first pile", .upto = chart->y.upto};
    chart->legend[INK_PLAIN] = "the player to move loses";
    chart_frame(chart, survey->canvas);
    if (!are_few_enough(survey, &chart->y))
        return false;

    /* A page may end among the pairs of one larger pile, so the next starts with them again. */
    size_t page = SURVEY_PAGE;
    for (uint64_t from = chart->y.from;;) {
        uint64_t last = from;
        if (!ask_pairs(survey, from, chart->y.upto, page))
            return false;
        if (mark_pairs(survey, &last) < page)
            return true;
        page *= last == from ? 4 : 1;
        from = last;
    }
}
