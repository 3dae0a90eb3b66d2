/* One heap: its Grundy values, and their period. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "client/plot/survey.h"
#include "client/util/words.h"

enum {
    QUICK_SCAN = 20000, /* how far a small plot looks for a period */
    USUAL_PERIODS = 3,  /* unless the user gives a range, or they are fewer heaps than: */
    FEWEST_HEAPS = 30,
    MISERE_HEAPS = 30, /* these may need a search, which does not reach much further */
};

static bool find_period(const struct survey *survey)
{
    const struct subject *subject = survey->subject;
    const bool quick = survey->oracle->scan.length == 0 && subject->from <= QUICK_SCAN &&
                       (!subject->bounded || subject->upto <= QUICK_SCAN / 2);
    struct oracle *oracle = survey->oracle;
    if (quick ? oracle_try(oracle, "period scan=%d %.*s", QUICK_SCAN, SPAN(survey->game))
              : oracle_try(oracle, "period %.*s", SPAN(survey->game))) {
        const struct span body = oracle->response.body;
        if (words_to_count(response_value(body, "preperiod="), &survey->chart->preperiod))
            words_to_count(response_value(body, "period="), &survey->chart->period);
    }
    return oracle->status == LINK_OK;
}

static uint64_t usual_heaps(const struct survey *survey)
{
    const struct chart *chart = survey->chart;
    const uint64_t from = survey->subject->from;
    const uint64_t lead = chart->preperiod > from ? chart->preperiod - from : 0;
    const uint64_t heaps = lead + USUAL_PERIODS * chart->period;
    if (survey->subject->misere)
        return MISERE_HEAPS;
    if (chart->period == 0 || heaps > SUBJECT_MOST_SPAN)
        return survey->canvas->clear_columns;
    const uint64_t short_by = heaps < FEWEST_HEAPS ? FEWEST_HEAPS - heaps : 0;
    return heaps + short_by / chart->period * chart->period - 1;
}

static bool fetch_values(const struct survey *survey, uint64_t *values)
{
    const struct axis *x = &survey->chart->x;
    /* The last page is asked first: its table serves the others, or it fails before they run. */
    for (uint64_t page = (x->upto - x->from) / SURVEY_PAGE + 1; page-- > 0;) {
        const uint64_t from = x->from + page * SURVEY_PAGE;
        const uint64_t upto = MIN(from + SURVEY_PAGE - 1, x->upto);
        if (!oracle_ask(survey->oracle, "values from=%" PRIu64 " upto=%" PRIu64 " %.*s", from, upto,
                        SPAN(survey->game)))
            return false;
        struct span rest = survey->oracle->response.body;
        struct span item;
        for (uint64_t heap = from; heap <= upto && response_next_item(&rest, &item); heap++) {
            span_next_word(&item);
            values[heap - x->from] = survey_next_number(&item);
        }
    }
    return true;
}

bool survey_values(const struct survey *survey)
{
    struct chart *chart = survey->chart;
    survey_entitle(survey, "Grundy values");
    if (!find_period(survey))
        return false;
    chart->x = survey_range(survey, "heap", usual_heaps(survey));
    chart->legend[INK_PLAIN] = "Grundy value";
    chart->legend[INK_ACCENT] = "0: the player to move loses";

    const size_t count = chart->x.upto - chart->x.from + 1;
    uint64_t *values = allocate(count, sizeof *values);
    const bool fetched = fetch_values(survey, values);
    chart->y = axis_around("value", values, count);
    chart_frame(chart, survey->canvas);
    for (size_t i = 0; i < count; i++)
        chart_mark(chart, chart->x.from + i, values[i], values[i],
                   values[i] == 0 ? INK_ACCENT : INK_PLAIN);
    free(values);
    return fetched;
}
