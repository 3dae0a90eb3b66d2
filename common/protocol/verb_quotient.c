/* `quotient`: the misere quotient of all sums of a game's heaps. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/quotient.h"
#include "solver/totals.h"

enum {
    STEPS_PER_START = 16, /* the least that a search spends on a start that has a move */
};

/* Without search=, about as many steps as limits.request_seconds has room for on a slow machine. */
static uint64_t read_budget(struct work *work, const struct request *request)
{
    const uint64_t usual = solver_quotient_budget(work);
    const uint64_t timely = work->limits->request_seconds * CLOCK_SECOND / 2;
    return option_is_given(request, &option_search) || usual > timely ? usual : timely;
}

/* Lays out the starts in the range, and returns how many heaps that go by size they need. */
static size_t include_starts(struct quotient *quotient, struct starts starts)
{
    const struct rules *rules = starts.rules;
    if (!starts.range.bounded && rules->period_test.theorem == PERIOD_UNPROVABLE)
        work_fail(quotient->work, ERROR_LIMIT,
                  "no theorem gives the misere quotient of %s a period: upto=H gives that of its "
                  "starts up to H",
                  quote(rules->name).string);
    if (quotient_is_plain(quotient))
        return starts.range.bounded ? word_min(starts.range.upto.word, UINT32_MAX) + 1 : UINT32_MAX;
    assert(starts.range.bounded); /* only heaps that go by size have a test for a period */
    totals_expect(&starts, STEPS_PER_START);
    do {
        work_charge(quotient->work, STEPS_PER_START);
        if (starts_is_valid(&starts))
            quotient_include(quotient, starts_position(&starts).parts);
    } while (starts_advance(&starts));
    return 0;
}

static void write_summary(struct work *work, const struct quotient *quotient,
                          const struct start_range *range)
{
    const struct monoid *monoid = quotient_monoid(quotient);
    const struct table_period *period = quotient->view.stage->periods;
    size_t losing = 0;
    for (size_t element = 0; element < monoid->order; element++)
        losing += monoid->loses[element];
    reply_step(work, "order=%zu losing=%zu", monoid->order, losing);
    if (range->bounded) {
        reply_string(work, " upto=");
        reply_number(work, range->upto);
    } else {
        reply_format(work, " preperiod=%zu period=%zu", period->start, period->length);
    }
}

/* Without upto=, the list ends with the first round of the period. */
static void write_starts(struct work *work, struct quotient *quotient, struct starts starts)
{
    const struct table_period *period = quotient->view.stage->periods;
    const char *joint = "";
    if (!starts.range.bounded)
        starts.range = (struct start_range){.upto = number_of(period->start + period->length - 1),
                                            .bounded = true};
    reply_step(work, "heaps=");
    reply_expect(work, word_min(starts.range.upto.word, UINT64_MAX / 4) * strlen("1,"));
    do {
        if (!starts_is_valid(&starts))
            continue;
        const struct position start = starts_position(&starts);
        reply_string(work, joint);
        quotient_write_element(work, &quotient->view.stage->proved,
                               quotient_product(quotient, &start));
        joint = ",";
    } while (starts_advance(&starts));
    reply_string(work, *joint ? "" : "none");
}

static void answer_quotient(struct work *work, struct request *request)
{
    const bool is_brief = option_is_yes(work, request, &option_brief);
    const struct rules *game = request_game(work, request);
    const struct start_range range = request_starts(work, request, game, 0);
    const uint64_t budget = read_budget(work, request);
    game = rules_twin(work, game);
    struct solver solver = solver_for(work);
    const struct position no_heaps = position_of(&(struct part){.rules = game, .width = 1});
    struct quotient *quotient = quotient_new(work, &no_heaps);
    const size_t heaps = include_starts(quotient, starts_listed(&solver, game, range));
    if (!quotient_reach(quotient, heaps, budget, false))
        work_fail(work, ERROR_LIMIT, "%s: upto= asks for fewer heaps, and search= sets the work",
                  quotient_shortfall(quotient));
    quotient_reach(quotient, heaps, UINT64_MAX, true); /* it may have gone past upto= */
    write_summary(work, quotient, &range);
    if (!is_brief) {
        quotient_write_monoid(work, &quotient->view.stage->proved);
        write_starts(work, quotient, starts_listed(&solver, game, range));
    }
}

const struct verb quotient_verb = {
    .name = "quotient",
    .summary = "the misere quotient of all sums of the game's heaps, proved",
    .example = "quotient octal:0.75",
    .options = {&option_brief, &option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"order", MEMBER_FIELDS}},
    .answer = answer_quotient,
};
