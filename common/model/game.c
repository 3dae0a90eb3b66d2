/* Makes the rules of a game from its parameter, and keeps the budget of a search. */
#include "model/game.h"

#include <assert.h>
#include <inttypes.h>

#include "model/position.h"
#include "number/numeral.h"
#include "tables/table.h"

const struct theory no_theory = {0};

const struct rules *rules_new(struct work *work, const struct game *game, struct span name,
                              struct span parameter, enum play play)
{
    struct rules *rules = work_allocate(work, 1, sizeof *rules);
    *rules = (struct rules){
        .game = game,
        .name = name,
        .spelling = parameter,
        .play = play,
        .shape = game->shape,
        .theory = game->theory[play] ? game->theory[play] : &no_theory,
    };
    work->tables->game = name;
    (game->configure ? game->configure : rules_refuse_parameter)(work, rules, parameter);
    assert(!rules->theory->loses || rules->theory->moves_to);
    assert(play == PLAY_NORMAL || !rules->theory->loses || !rules->theory->value);
    return rules;
}

bool rules_equal(struct work *work, const struct rules *a, const struct rules *b)
{
    if (a == b || a->game != b->game)
        return a == b;
    return a->game->same_rules ? a->game->same_rules(work, a, b)
                               : number_equal(work, a->parameter, b->parameter);
}

struct period_proof {
    const struct rules *rules;
    struct period *period;
};

static void prove_period(struct work *work, void *argument)
{
    const struct period_proof *proof = argument;
    *proof->period = proof->rules->theory->period(work, proof->rules);
}

bool rules_try_period(struct work *work, const struct rules *rules, uint64_t steps,
                      struct period *period)
{
    return rules->theory->period &&
           work_try(work, steps, prove_period, &(struct period_proof){rules, period}) == TRY_DONE;
}

/* Of the string or the comment that the text starts with. A comment leaves its line's end. */
static size_t length_of_verbatim(struct span text)
{
    size_t length = 1;
    while (length < text.length && text.start[length] != '\n')
        if (text.start[length++] == '"' && text.start[0] == '"')
            break;
    return length;
}

struct span rules_normal_form(struct work *work, struct span definition)
{
    char *form = work_allocate(work, definition.length, 1);
    size_t length = 0;
    work_charge(work, definition.length);
    for (size_t i = 0; i < definition.length; i++) {
        const char letter = definition.start[i];
        if (letter > '#' && letter != ';') {
            form[length++] = ascii_lower(letter);
        } else if (letter == '"' || letter == '#') {
            const size_t whole = length_of_verbatim(span_skip(definition, i));
            const size_t kept = letter == '"' ? whole : 0;
            memcpy(form + length, definition.start + i, kept);
            length += kept;
            i += whole - 1;
        } else {
            const bool is_space = ascii_is_space(letter);
            if (length > 0 && form[length - 1] == ' ' && (is_space || letter == ';'))
                length--;
            form[length++] = (char)(is_space ? ' ' : letter);
        }
    }
    return (struct span){form, length};
}

struct number rules_read_number(struct work *work, const struct rules *rules, struct span parameter)
{
    const struct game *game = rules->game;
    if (parameter.length == 0)
        work_fail(work, ERROR_SYNTAX, "'%s' needs a number after a colon, as in %s:3", game->name,
                  game->name);
    const struct number n = numeral_read(work, parameter);
    if (number_is(n, 0))
        work_fail(work, ERROR_INVALID, "the number after '%s:' must be at least 1", game->name);
    return n;
}

void rules_refuse_parameter(struct work *work, struct rules *rules, struct span parameter)
{
    if (parameter.start)
        work_fail(work, ERROR_SYNTAX, "'%s' takes nothing after a colon", rules->game->name);
}

void search_budget_set(struct work *work, uint64_t steps)
{
    work->search = work_allocate(work, 1, sizeof *work->search);
    *work->search = (struct search_budget){.asked = steps, .steps = steps ? steps : DEFAULT_SEARCH};
}

void search_budget_fail(struct work *work)
{
    const char *remark = work->search->remark;
    const uint64_t more = 4 * word_min(work->search->steps, UINT64_MAX / 4);
    work_fail(work, ERROR_LIMIT,
              "no theorem covers this, and a search did not finish within search=%" PRIu64
              " steps%s%s: search=%" PRIu64 " goes further",
              work->search->steps, remark ? ", and " : "", remark ? remark : "",
              more > DEFAULT_SEARCH ? more : DEFAULT_SEARCH);
}

void search_budget_expect(struct work *work, double steps, const char *task)
{
    const struct search_budget *budget = work->search;
    if (steps >= 0x1p64)
        work_fail(work, ERROR_LIMIT, "%s would take more steps than any search= allows", task);
    if ((uint64_t)steps > budget->steps)
        work_fail(work, ERROR_LIMIT,
                  "%s would take more than search=%" PRIu64 " steps: it needs %" PRIu64 " or more",
                  task, budget->steps, (uint64_t)steps);
}

void search_budget_spend_on(struct work *work, uint64_t steps, const struct part *part)
{
    const size_t digits_per_step = 32;
    size_t digits = 0;
    for (size_t i = 0; i < part->count; i++)
        digits += part_least_digits(part, part->heaps[i * part->width]);
    search_budget_spend(work, steps + digits / digits_per_step);
}
