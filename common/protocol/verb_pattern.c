/* `pattern`: the laws that a table of starts obeys. */
#include "protocol/request.h"
#include "solver/totals.h"

/* Tuples get a few thousand starts, however many numbers they have. */
static uint64_t default_upto(size_t numbers)
{
    static const uint64_t by_numbers[] = {1000, 60, 15, 7, 4, 3, 2};
    return by_numbers[word_min(numbers, sizeof by_numbers / sizeof *by_numbers) - 1];
}

static void answer_pattern(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    solver.shows_method = true; /* by whether it has values */
    const struct position game = request_game(work, request);
    const uint64_t fallback = default_upto(game.parts->rules->shape->start);
    const struct start_range range = {.upto = option_number(work, request, &option_upto, fallback),
                                      .bounded = true};
    struct starts starts = starts_listed(&solver, &game, range);
    totals_pattern(&starts);
}

const struct verb pattern_verb = {
    .name = "pattern",
    .summary = "the laws that a table of starts obeys, which are seen and not proved",
    .example = "pattern upto=100 lasker",
    .options = {&option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"checked", MEMBER_WORD}, {"laws", MEMBER_LAWS}},
    .answer = answer_pattern,
};
