/* `losing`, `count` and `values`: a range of a game's starts. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/starts.h"
#include "syntax/notation.h"

enum {
    DEFAULT_ROWS = 20,
    STEPS_PER_ROW = 50,
};

static uint64_t read_rows(struct work *work, const struct request *request)
{
    const uint64_t all = UINT64_MAX;
    return option_number(work, request, &option_max,
                         option_is_given(request, &option_upto) ? all : DEFAULT_ROWS)
        .word;
}

/* In a pair, from= bears on the larger pile only. */
static struct starts read_starts(struct solver *solver, struct request *request,
                                 uint64_t default_from)
{
    const struct position game = request_game(solver->work, request);
    struct start_range range = request_range(solver->work, request, default_from);
    if (game.terms[0].part.rules->game->shape != SHAPE_PAIR)
        return starts_of(solver, &game, 1, range);
    const struct number from = range.from;
    range.from = number_of(0);
    struct starts starts = starts_of(solver, &game, 2, range);
    starts.position.heaps[1] = from;
    return starts;
}

static void answer_losing(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_starts(&solver, request, 1);
    const struct position *start = &starts.position;
    const uint64_t rows = read_rows(work, request);
    const struct number_mark mark = number_mark(work);
    for (uint64_t row = 0; row < rows && starts_seek_loser(&starts); row++) {
        work_charge(work, STEPS_PER_ROW);
        reply_item(work);
        write_heaps(work, start->heaps, start->heap_count, DETAIL_WHOLE);
        starts_advance(&starts);
        number_release(work, mark, start->heaps, start->heap_count);
    }
}

const struct verb losing_verb = {
    .name = "losing",
    .summary = "the losing starts, in order",
    .example = "losing max=5 fibonacci",
    .options = {&option_from, &option_max, &option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"positions", MEMBER_STARTS}},
    .answer = answer_losing,
};

static void answer_count(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_starts(&solver, request, 1);
    if (!starts.range.bounded)
        request_fail_missing(work, request, "upto=");
    reply_item(work);
    reply_number(work, starts_count_losers(&starts));
}

const struct verb count_verb = {
    .name = "count",
    .summary = "how many starts lose",
    .example = "count upto=50 dawson-kayles",
    .options = {&option_from, &option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"count", MEMBER_WORD}},
    .answer = answer_count,
};

/* How many values will be listed. A list that could never fit is refused before it is begun. */
static uint64_t count_value_rows(struct work *work, const struct request *request,
                                 const struct start_range *range)
{
    struct number rows = number_of(read_rows(work, request));
    if (range->bounded) {
        const struct number end = number_max(work, number_next(work, range->upto), range->from);
        rows = number_min(work, rows, number_subtract(work, end, range->from));
    }
    const size_t shortest = number_digits_at_least(range->from) + strlen(" 0 ;");
    if (rows.word > 0)
        reply_expect(work,
                     number_multiply(work, number_previous(work, rows), number_of(shortest)).word);
    return rows.word;
}

static void answer_values(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_starts(&solver, request, 0);
    const struct position *start = &starts.position;
    if (starts_are_pairs(&starts))
        work_fail(work, ERROR_UNSUPPORTED,
                  "'values' lists single heaps, and %s has two piles: ask 'value' for each pair",
                  quote(start->terms[0].name).string);
    const uint64_t rows = count_value_rows(work, request, &starts.range);
    const struct number_mark mark = number_mark(work);
    for (uint64_t row = 0; row < rows; row++) {
        work_charge(work, STEPS_PER_ROW);
        const struct number columns[] = {start->heaps[0], solver_value(&solver, start)};
        reply_item(work);
        write_heaps(work, columns, 2, DETAIL_WHOLE);
        starts_advance(&starts);
        number_release(work, mark, start->heaps, 1);
    }
}

const struct verb values_verb = {
    .name = "values",
    .summary = "each heap with its Grundy value",
    .example = "values max=3 kayles",
    .options = {&option_from, &option_max, &option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"values", MEMBER_VALUES}},
    .answer = answer_values,
};
