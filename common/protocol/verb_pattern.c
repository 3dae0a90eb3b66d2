/* `pattern`: what a table of small starts shows. */
#include <inttypes.h>

#include "number/reply.h"
#include "protocol/request.h"
#include "solver/pattern.h"
#include "tables/table.h"

/* Tuples get a few thousand starts, however many numbers they have. */
static uint64_t default_upto(size_t numbers)
{
    static const uint64_t by_numbers[] = {1000, 60, 15, 7, 4, 3, 2};
    return by_numbers[word_min(numbers, sizeof by_numbers / sizeof *by_numbers) - 1];
}

/* The digits of an index, as 2/3. */
static void write_tuple(struct work *work, size_t index, size_t base, size_t numbers)
{
    assert(base > 0);
    if (numbers > 1) {
        write_tuple(work, index / base, base, numbers - 1);
        reply_string(work, "/");
    }
    reply_number(work, number_of(index % base));
}

static void write_laws(struct work *work, const struct pattern *pattern)
{
    const struct table_period values = pattern->values;
    const struct table_period outcomes = pattern->outcomes;
    const struct recurrence *recurrence = &pattern->recurrence;
    if (values.length)
        reply_step(work, "values preperiod=%zu period=%zu saltus=%" PRId64, values.start,
                   values.length, pattern->saltus);
    if (outcomes.length)
        reply_step(work, "outcomes preperiod=%zu period=%zu", outcomes.start, outcomes.length);
    for (size_t i = 0; i < pattern->losing_residues.count; i++) {
        reply_string(work, i ? "," : " losing=");
        write_tuple(work, pattern->losing_residues.items[i], outcomes.length, pattern->numbers);
    }
    if (recurrence->length)
        reply_step(work, "losers from=%" PRIu32, pattern->first_loser);
    for (size_t i = 0; i < recurrence->length; i++)
        reply_format(work, "%s%" PRId64, i ? "," : " recurrence=", recurrence->coefficients[i]);
    if (!values.length && !outcomes.length && !recurrence->length)
        reply_step(work, "law found=no");
}

static void write_records(struct work *work, const struct pattern *pattern)
{
    if (pattern->has_values) {
        reply_step(work, "largest value=%" PRIu32 " at=", pattern->largest);
        write_tuple(work, pattern->largest_at, pattern->upto + 1, pattern->numbers);
    }
    if (pattern->zeros > 0) {
        reply_step(work, "zeros count=%zu last=", pattern->zeros);
        write_tuple(work, pattern->last_zero, pattern->upto + 1, pattern->numbers);
    }
    if (pattern->mask)
        reply_step(work, "sparse mask=0x%" PRIx32 " rare=%zu last=%zu", pattern->mask,
                   pattern->rare, pattern->last_rare);
}

static void answer_pattern(struct work *work, struct request *request)
{
    /* How far a misere search gets is part of the reply, so no earlier request may help it. */
    struct span rest = request->rest;
    work->tables->is_apart = syntax_is_misere(syntax_next_word(&rest));
    struct solver solver = solver_for(work);
    const struct rules *game = request_game(work, request);
    const struct shape *shape = game->shape;
    if (shape->intern)
        work_fail(work, ERROR_UNSUPPORTED,
                  "'pattern' is for starts of plain numbers: 'law' finds a formula for lists and "
                  "strings");
    const struct pattern pattern = pattern_find(
        &solver, game, option_number(work, request, &option_upto, default_upto(shape->start)));
    reply_step(work, "checked=%zu", pattern.upto);
    write_laws(work, &pattern);
    write_records(work, &pattern);
}

const struct verb pattern_verb = {
    .name = "pattern",
    .summary = "the periods and recurrences that a table of small starts shows, unproved",
    .example = "pattern upto=100 lasker",
    .options = {&option_upto},
    .operand = OPERAND_GAME,
    .reply = {{"checked", MEMBER_WORD}, {"laws", MEMBER_LAWS}},
    .answer = answer_pattern,
};
