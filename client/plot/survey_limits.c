/* A heap and a limit: the limits that lose are those below the heap's smallest winning take. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "client/output/display.h"
#include "client/plot/survey.h"
#include "client/util/progress.h"

enum {
    USUAL_OPENINGS = 100
};

static void send_heap(const struct survey *survey, uint64_t heap)
{
    struct text request = {0};
    text_format(&request, "move brief=yes %.*s %" PRIu64 "/%" PRIu64, SPAN(survey->game), heap,
                heap);
    link_send(survey->oracle->link, text_span(&request));
    text_free(&request);
}

static uint64_t highest_losing_limit(const struct response *response, uint64_t heap)
{
    struct span take = response_move(response->body).take;
    if (response_verdict(response) == VERDICT_LOSE)
        return heap;
    return take.length > 0 ? survey_next_number(&take) - 1 : 0;
}

/* Whether to go on after this reply. If not, the user has been told. */
static bool may_go_on(struct oracle *oracle, const struct response *response)
{
    if (!response->ok)
        display_response(response);
    return response->ok && !oracle_interrupted(oracle);
}

/* One request for each heap, so they are streamed. What has been sent is always received. */
static bool fetch_limits(const struct survey *survey, uint64_t *limits, size_t count)
{
    struct link *link = survey->oracle->link;
    const uint64_t from = survey->chart->x.from;
    bool going = true;
    for (size_t sent = 0, received = 0; received < (going ? count : sent);) {
        struct exchange exchange;
        if (going && sent < count && link_has_room(link)) {
            send_heap(survey, from + sent++);
        } else if (link_receive(link, &exchange)) {
            const struct response response = response_read(exchange.reply);
            limits[received] = highest_losing_limit(&response, from + received);
            progress_count(++received, 0);
            going = going && may_go_on(survey->oracle, &response);
        } else if (link_wait(link, &(struct pollfd){.fd = -1}) == LINK_LOST) {
            survey->oracle->status = LINK_LOST;
            return false;
        }
    }
    return going;
}

bool survey_limits(const struct survey *survey)
{
    struct chart *chart = survey->chart;
    survey_entitle(survey, "Losing positions");
    chart->kind = CHART_BARS;
    chart->x = survey_range(survey, "heap", MIN(USUAL_OPENINGS, survey->canvas->rows));
    chart->legend[INK_PLAIN] = "the player to move loses";
    chart->legend[INK_ACCENT] = "and loses as an opening too";
    /* Any table is built here, where Ctrl-C can stop it. */
    if (!oracle_ask(survey->oracle, "move brief=yes %.*s %" PRIu64, SPAN(survey->game),
                    chart->x.upto))
        return false;

    const size_t count = chart->x.upto - chart->x.from + 1;
    uint64_t *limits = allocate(count, sizeof *limits);
    link_start_progress(survey->oracle->link);
    const bool fetched = fetch_limits(survey, limits, count);
    progress_stop();
    chart->y = axis_around("limit", limits, count);
    chart->y.from = 1;
    chart_frame(chart, survey->canvas);
    for (uint64_t heap = chart->x.from, i = 0; i < count; heap++, i++)
        chart_mark(chart, heap, 1, limits[i], limits[i] + 1 >= heap ? INK_ACCENT : INK_PLAIN);
    free(limits);
    return fetched;
}
