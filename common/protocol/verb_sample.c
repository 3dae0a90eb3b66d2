/* `sample`: random starts of a game. */
#include "base/quote.h"
#include "number/numeral.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/starts.h"

enum {
    DEFAULT_STARTS = 20,
    DEFAULT_UPTO = 100,
};

static const struct verb_option option_digits = {
    "digits", "N", "the length of each heap, in place of from= and upto="};
static const struct verb_option option_near = {
    "near", "no|yes", "give N positions that are one token from a P position"};
static const struct verb_option option_outcome = {"outcome", "any|P|N",
                                                  "the outcome that each position has"};
static const struct verb_option option_seed = {"seed", "N",
                                               "the same seed gives the same positions"};

static struct start_range range_of_digits(struct work *work, const struct request *request,
                                          struct start_range range)
{
    const uint64_t digits = option_positive(work, request, &option_digits, 0).word;
    if (option_is_given(request, &option_from) || option_is_given(request, &option_upto))
        work_fail(work, ERROR_SYNTAX, "give digits=, or from= and upto=, but not both");
    if (range.bounded)
        work_fail(work, ERROR_SYNTAX, "digits= means nothing for strings: length= bounds them");
    if (digits > work->limits->digits)
        work_fail_limit(work, &work->limits->digits, "digits= is past");
    range.from = numeral_read(work, span_of(work_format(work, "1e%zu", digits - 1)));
    range.upto = number_previous(work, number_multiply(work, range.from, number_of(10)));
    range.bounded = true;
    return range;
}

static struct start_range read_sample_range(struct work *work, const struct request *request,
                                            const struct rules *game)
{
    struct start_range range = request_starts(work, request, game, 1);
    if (option_is_given(request, &option_digits))
        return range_of_digits(work, request, range);
    if (!range.bounded)
        range.upto = number_max(work, number_of(DEFAULT_UPTO),
                                number_multiply(work, range.from, number_of(10)));
    range.bounded = true;
    return range;
}

static size_t read_heap_count(struct work *work, const struct request *request,
                              const struct rules *game)
{
    const size_t fixed = game->shape->heaps;
    const uint64_t count = option_positive(work, request, &option_heaps, fixed ? fixed : 1).word;
    if (fixed && count != fixed)
        work_fail(work, ERROR_INVALID, "heaps= must be %zu for %s", fixed,
                  quote(game->name).string);
    if (count > work->limits->heaps)
        work_fail_limit(work, &work->limits->heaps, "heaps= is past");
    return count;
}

static enum sample_kind read_sample_kind(struct work *work, const struct request *request)
{
    const enum sample_kind kind = (enum sample_kind)option_choice(work, request, &option_outcome);
    if (!option_is_yes(work, request, &option_near))
        return kind;
    if (kind == SAMPLE_LOSING)
        work_fail(work, ERROR_SYNTAX, "near=yes gives N positions, so it cannot go with outcome=P");
    return SAMPLE_NEAR;
}

static void answer_sample(struct work *work, struct request *request)
{
    const uint64_t largest_prime = UINT64_MAX - 58;
    const enum sample_kind kind = read_sample_kind(work, request);
    const struct rules *game = request_game(work, request);
    const size_t heaps = read_heap_count(work, request, game);
    const struct start_range range = read_sample_range(work, request, game);
    const uint64_t wanted = option_number(work, request, &option_max, DEFAULT_STARTS).word;
    const struct number seed = option_number(work, request, &option_seed, 0);
    if (kind == SAMPLE_NEAR && game->shape->intern)
        work_fail(work, ERROR_UNSUPPORTED, "near=yes is for starts of plain numbers");
    if (wanted > 0)
        reply_expect(work, heaps * number_digits_at_least(range.from));
    struct solver solver = solver_for(work);
    struct starts starts = starts_of(&solver, game, heaps, range);
    starts_sample(&starts, kind, wanted, number_residue(work, seed, largest_prime));
}

const struct verb sample_verb = {
    .name = "sample",
    .summary = "distinct random positions, for tests",
    .example = "sample outcome=P digits=18 max=2 seed=7 wythoff",
    .options = {&option_digits, &option_heaps, &option_max, &option_near, &option_outcome,
                &option_seed, RANGE_OPTIONS},
    .operand = OPERAND_GAME,
    .reply = {{"positions", MEMBER_STARTS}},
    .answer = answer_sample,
};
