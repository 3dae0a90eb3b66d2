/* The verbs that ask about a whole game, or a range of its starts. */
#include "base/quote.h"
#include "number/numeral.h"
#include "number/reply.h"
#include "protocol/answers.h"
#include "solver/sample.h"
#include "syntax/notation.h"

enum {
    DEFAULT_ROWS = 20,
    DEFAULT_SAMPLE_UPTO = 100,
    STEPS_PER_ROW = 50,
};

static struct start_range read_range(struct work *work, const struct request *request,
                                     uint64_t default_from)
{
    struct start_range range = {.bounded = option_is_given(request, OPTION_UPTO)};
    range.from = option_number(work, request, OPTION_FROM, default_from);
    range.upto = option_number(work, request, OPTION_UPTO, 0);
    return range;
}

static uint64_t read_rows(struct work *work, const struct request *request)
{
    const uint64_t all = UINT64_MAX;
    return option_number(work, request, OPTION_MAX,
                         option_is_given(request, OPTION_UPTO) ? all : DEFAULT_ROWS)
        .word;
}

static const struct game *game_of(const struct position *game)
{
    return game->terms[0].part.rules->game;
}

/* In a pair, from= bears on the larger pile only. */
static struct starts read_starts(struct solver *solver, struct request *request,
                                 uint64_t default_from)
{
    const struct position game = request_game(solver->work, request);
    struct start_range range = read_range(solver->work, request, default_from);
    if (game_of(&game)->shape != SHAPE_PAIR)
        return starts_of(solver, &game, 1, range);
    const struct number from = range.from;
    range.from = number_of(0);
    struct starts starts = starts_of(solver, &game, 2, range);
    starts.position.heaps[1] = from;
    return starts;
}

void answer_losing(struct work *work, struct request *request)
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

void answer_count(struct work *work, struct request *request)
{
    struct solver solver = solver_for(work);
    struct starts starts = read_starts(&solver, request, 1);
    if (!starts.range.bounded)
        request_fail_missing(work, request, "upto=");
    reply_item(work);
    reply_number(work, starts_count_losers(&starts));
}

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

void answer_values(struct work *work, struct request *request)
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

void answer_period(struct work *work, struct request *request)
{
    const struct position game = request_game(work, request);
    if (game.play == PLAY_MISERE)
        work_fail(work, ERROR_UNSUPPORTED, "'period' is for normal play, so it takes no 'misere'");
    if (!game_of(&game)->period)
        work_fail(work, ERROR_UNSUPPORTED, "the values of %s are no sequence with a period",
                  quote(game.terms[0].name).string);
    const struct period period = game_of(&game)->period(work, game.terms[0].part.rules);
    reply_string(work, " preperiod=");
    reply_number(work, period.preperiod);
    reply_string(work, " period=");
    reply_number(work, period.length);
}

static struct start_range range_of_digits(struct work *work, const struct request *request)
{
    const uint64_t digits = option_number(work, request, OPTION_DIGITS, 0).word;
    if (option_is_given(request, OPTION_FROM) || option_is_given(request, OPTION_UPTO))
        work_fail(work, ERROR_SYNTAX, "give digits=, or from= and upto=, but not both");
    if (digits == 0)
        work_fail(work, ERROR_SYNTAX, "digits= must be at least 1");
    if (digits > work->limits->digits)
        work_fail(work, ERROR_LIMIT, "digits= is past limits.digits = %zu", work->limits->digits);
    const struct number least = numeral_read(work, span_of(work_format(work, "1e%zu", digits - 1)));
    const struct number most = number_previous(work, number_multiply(work, least, number_of(10)));
    return (struct start_range){least, most, true};
}

static struct start_range read_sample_range(struct work *work, const struct request *request)
{
    if (option_is_given(request, OPTION_DIGITS))
        return range_of_digits(work, request);
    struct start_range range = read_range(work, request, 1);
    if (!range.bounded)
        range.upto = number_max(work, number_of(DEFAULT_SAMPLE_UPTO),
                                number_multiply(work, range.from, number_of(10)));
    range.bounded = true;
    return range;
}

static size_t read_heap_count(struct work *work, const struct request *request,
                              const struct position *game)
{
    const size_t fixed = shape_heap_count(game_of(game)->shape);
    const uint64_t count = option_number(work, request, OPTION_HEAPS, fixed ? fixed : 1).word;
    if (count == 0)
        work_fail(work, ERROR_SYNTAX, "heaps= must be at least 1");
    if (fixed && count != fixed)
        work_fail(work, ERROR_INVALID, "heaps= must be %zu for %s", fixed,
                  quote(game->terms[0].name).string);
    if (count > work->limits->heaps)
        work_fail(work, ERROR_LIMIT, "heaps= is past limits.heaps = %zu", work->limits->heaps);
    return count;
}

static enum sample_kind read_sample_kind(struct work *work, const struct request *request)
{
    const enum sample_kind kind = (enum sample_kind)option_choice(work, request, OPTION_OUTCOME);
    if (!option_is_yes(work, request, OPTION_NEAR))
        return kind;
    if (kind == SAMPLE_LOSING)
        work_fail(work, ERROR_SYNTAX, "near=yes gives N positions, so it cannot go with outcome=P");
    return SAMPLE_NEAR;
}

void answer_sample(struct work *work, struct request *request)
{
    const uint64_t largest_prime = UINT64_MAX - 58;
    const enum sample_kind kind = read_sample_kind(work, request);
    const struct position game = request_game(work, request);
    const size_t heaps = read_heap_count(work, request, &game);
    const struct start_range range = read_sample_range(work, request);
    const uint64_t wanted = option_number(work, request, OPTION_MAX, DEFAULT_ROWS).word;
    const struct number seed = option_number(work, request, OPTION_SEED, 0);
    if (wanted > 0)
        reply_expect(work, heaps * number_digits_at_least(range.from));
    struct solver solver = solver_for(work);
    struct starts starts = starts_of(&solver, &game, heaps, range);
    sample_starts(&starts, kind, wanted, number_residue(work, seed, largest_prime));
}
