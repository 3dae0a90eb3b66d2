/* `losing` and `values`: a range of a game's starts. */
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/totals.h"
#include "syntax/notation.h"

enum {
    DEFAULT_ROWS = 20,
    STEPS_PER_ROW = 50,
};

static uint64_t read_rows(struct work *work, const struct request *request,
                          const struct starts *starts)
{
    const uint64_t fallback = starts->range.bounded ? UINT64_MAX : DEFAULT_ROWS;
    return option_number(work, request, &option_max, fallback).word;
}

static void answer_losing(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    const struct rules *game = request_game(work, request);
    struct starts starts = starts_listed(&solver, game, request_starts(work, request, game, 1));
    const uint64_t rows = read_rows(work, request, &starts);
    const struct number_mark mark = number_mark(work);
    for (uint64_t row = 0; row < rows && starts_seek_loser(&starts); row++) {
        work_charge(work, STEPS_PER_ROW);
        reply_item(work);
        notation_write_start(work, game, starts.numbers, starts.count);
        starts_advance(&starts);
        starts_release(&starts, mark);
    }
}

const struct verb losing_verb = {
    .name = "losing",
    .summary = "the losing starts, in order",
    .example = "losing max=5 fibonacci",
    .options = {&option_max, RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"positions", MEMBER_STARTS}},
    .answer = answer_losing,
};

/* How many values will be listed. A list that could never fit is refused before it is begun. */
static uint64_t count_value_rows(struct work *work, const struct request *request,
                                 const struct starts *starts)
{
    const uint64_t rows = word_min(read_rows(work, request, starts),
                                   starts->range.bounded ? totals_size(starts) : UINT64_MAX);
    const size_t shortest = number_digits_at_least(starts->range.from) + strlen(" 0 ;");
    if (rows > 0 && !starts->filter)
        reply_expect(work, number_multiply(work, number_of(rows - 1), number_of(shortest)).word);
    return rows;
}

static void answer_values(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    const struct rules *game = request_game(work, request);
    struct starts starts = starts_all(&solver, game, request_starts(work, request, game, 0));
    uint64_t rows = count_value_rows(work, request, &starts);
    const struct number_mark mark = number_mark(work);
    for (bool more = true; more && rows > 0; more = starts_walk_on(&starts)) {
        work_charge(work, STEPS_PER_ROW);
        starts_release(&starts, mark);
        if (!starts_is_valid(&starts)) {
            starts_spend_try(&starts);
            continue;
        }
        const struct position position = starts_position(&starts);
        reply_item(work);
        notation_write_start(work, game, starts.numbers, starts.count);
        reply_string(work, " ");
        reply_number(work, solver_value(&solver, &position));
        rows--;
    }
}

const struct verb values_verb = {
    .name = "values",
    .summary = "each start with its Grundy value",
    .example = "values max=3 kayles",
    .options = {&option_max, RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"values", MEMBER_VALUES}},
    .answer = answer_values,
};
