/* `count` and `total`: one number for a whole range of starts. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/totals.h"

static const struct verb_option option_mod = {"mod", "N", "give the remainder by this number"};
static const struct verb_option option_of = {"of", "losing|least-take|greatest-take",
                                             "what is added up"};
static const struct verb_option option_ordered = {
    "ordered", "yes|no", "whether the same heaps in another order count again"};
static const struct verb_option option_counted = {"outcome", "P|N",
                                                  "the outcome that each position has"};

static struct starts read_bounded_starts(struct solver *solver, struct request *request)
{
    struct work *work = solver->work;
    const struct rules *game = request_game(work, request);
    const struct start_range range = request_starts(work, request, game, 1);
    if (!range.bounded)
        request_fail_missing(work, request, "upto=");
    return starts_listed(solver, game, range);
}

static struct number count_starts(struct starts *starts, bool winning)
{
    if (!winning)
        return totals_measure(starts, MEASURE_LOSERS);
    const struct number all = totals_starts(starts);
    starts_rewind(starts);
    return number_subtract(starts->work, all, totals_measure(starts, MEASURE_LOSERS));
}

/* Without heaps=, the starts are those that `losing` lists, and ordered= cannot change that. */
static void refuse_other_order(struct work *work, const struct rules *rules, bool unordered)
{
    const struct shape *shape = rules->shape;
    const bool has_order = shape->start > 1 || (shape->intern && shape->kinds[0] != FIELD_NUMBER);
    const bool is_listed_once =
        shape->rising || (shape->start == 1 && shape->kinds[0] == FIELD_MULTISET);
    if (has_order && unordered != is_listed_once)
        work_fail(
            work, ERROR_UNSUPPORTED,
            "ordered= bears on the heaps of a sum, with heaps=. The numbers of one start of %s "
            "are counted %s",
            quote(rules->name).string,
            is_listed_once ? "in one order only" : "in every order: only(a <= b) keeps one");
}

static struct number count_sums(struct starts *starts, struct sum_query query)
{
    struct work *work = starts->work;
    const struct rules *rules = starts->rules;
    if (!rules->shape->independent && rules->shape->heaps != 1)
        work_fail(work, ERROR_UNSUPPORTED,
                  "heaps= counts sums of heaps, but the %ss of %s form one game, and no sum",
                  rules->shape->noun, quote(rules->name).string);
    if (number_is(query.heaps, 0))
        return number_of(query.winning == query.misere);
    if (number_is(query.heaps, 1))
        return count_starts(starts, query.winning);
    if (query.misere && !rules->theory->value)
        work_fail(work, ERROR_UNSUPPORTED,
                  "heaps= counts by values, and in misere play they do not decide a sum of %s: "
                  "they do for nim, bachet and subtract",
                  quote(rules->name).string);
    struct histogram histogram = {.work = work};
    totals_histogram(starts, &histogram);
    query.unordered &= histogram_of_heaps(&histogram).word > 1; /* else there is only one order */
    return totals_sums(&histogram, &query);
}

static void write_result(struct work *work, struct number result, struct number modulus)
{
    reply_item(work);
    reply_number(work, number_reduce(work, result, modulus));
}

static void answer_count(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_bounded_starts(&solver, request);
    const struct sum_query query = {
        .heaps = option_number(work, request, &option_heaps, 1),
        .unordered = option_choice(work, request, &option_ordered) == 1,
        .winning = option_choice(work, request, &option_counted) == 1,
        .misere = starts.rules->play == PLAY_MISERE,
        .modulus = option_positive(work, request, &option_mod, 0),
    };
    if (option_is_given(request, &option_ordered) && !option_is_given(request, &option_heaps))
        refuse_other_order(work, starts.rules, query.unordered);
    const struct number count = option_is_given(request, &option_heaps)
                                    ? count_sums(&starts, query)
                                    : count_starts(&starts, query.winning);
    write_result(work, count, query.modulus);
}

const struct verb count_verb = {
    .name = "count",
    .summary = "how many starts lose, or how many sums of them",
    .example = "count upto=50 dawson-kayles",
    .options = {&option_heaps, &option_mod, &option_ordered, &option_counted, RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"count", MEMBER_WORD}},
    .answer = answer_count,
};

static void answer_total(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_bounded_starts(&solver, request);
    if (!option_is_given(request, &option_of))
        request_fail_missing(work, request, "of=losing, of=least-take or of=greatest-take");
    const size_t measure = MEASURE_LOSING_HEAPS + option_choice(work, request, &option_of);
    const struct number modulus = option_positive(work, request, &option_mod, 0);
    write_result(work, totals_measure(&starts, (enum measure)measure), modulus);
}

const struct verb total_verb = {
    .name = "total",
    .summary = "the sum of the losing starts, or of the winning takes of the others",
    .example = "total of=greatest-take upto=100 fibonacci",
    .options = {&option_mod, &option_of, RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"total", MEMBER_WORD}},
    .answer = answer_total,
};
