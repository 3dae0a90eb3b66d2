/*
 * Chooses between the search and a law.
 *
 * Neither can tell beforehand what it will cost, so they take turns of growing length. The hunt
 * for a law gets a tenth of the search's steps. It is the other way round once the search has shown
 * that it can hardly finish: it is creeping down from a vast state, or that state's own moves have
 * no end in sight. Both give the same answer, so the choice never shows.
 */
#include "games/registry.h"
#include "games/rule/answers.h"
#include "model/theory.h"

enum {
    FIRST_SEARCH = 200000, /* steps */
    GROWTH = 3,
    SHARE = 10,
    STEPS_PER_LAW_ANSWER = 3000,
    FIRST_RETRY = 64,
    /* States below these are soon all in the rule's table, which is faster than any law. */
    SMALL_HEAP = 4096,
    SMALL_NUMBERS = 256,
    LONG_RECURSION_BITS = 4096,
};

struct rule_answers *rule_answers_of(const struct rules *rules)
{
    struct rule_game *game = rules->detail;
    if (!game->answers) {
        game->answers = work_allocate(game->work, 1, sizeof *game->answers);
        *game->answers = (struct rule_answers){.work = game->work,
                                               .rules = rules,
                                               .game = game,
                                               .reader = {.work = game->work, .text = game->text}};
    }
    return game->answers;
}

void rule_scan_moves(struct rule_answers *answers, const int64_t *state, struct rule_sink *sink)
{
    if (!answers->machine)
        answers->machine =
            rule_machine_new(&answers->game->shared->program, answers->game->interner);
    rule_run_moves(answers->machine, state, sink);
}

static void prove_theorem(struct work *work UNUSED, void *argument)
{
    struct rule_answers *answers = argument;
    answers->theorem = theorem_of(&answers->reader, true);
}

const struct theorem *rule_theorem(struct rule_answers *answers, uint64_t allowance)
{
    static const struct theorem none = {.kind = THEOREM_NONE};
    const struct shape *shape = answers->rules->shape;
    if (!answers->theorem)
        answers->theorem =
            shape->width > 1 || shape->intern ? &none : theorem_of(&answers->reader, false);
    if (!answers->theorem && allowance > 0)
        work_try(answers->work, allowance, prove_theorem, answers);
    if (answers->theorem && answers->theorem->game && !answers->twin) {
        answers->twin = game_read(answers->work, (struct alias_list){0},
                                  span_of(answers->theorem->game), answers->rules->play);
    }
    return answers->theorem;
}

const struct law *rule_automaton(struct rule_answers *answers, enum law_question question,
                                 uint64_t allowance)
{
    struct hunt_result *hunt = &answers->hunts[question];
    const struct span text = answers->reader.text;
    if (!hunt->law && !hunt->obstacle)
        *hunt = law_hunt(answers->work, NULL, text, question, 0);
    if (!hunt->law && !hunt->obstacle && allowance > 0)
        *hunt = law_hunt(answers->work, reader_tree(&answers->reader), text, question, allowance);
    return hunt->law;
}

/* A twin's table may be out of reach where a search is not, so it must show that it answers. */
static void reach_twin(struct work *work UNUSED, void *argument)
{
    const struct rule_inquiry *inquiry = argument;
    rule_theorem_value(inquiry->answers, inquiry->heap[0]);
}

static void make_legal_moves(struct work *work UNUSED, void *reader)
{
    law_option_sets(reader, (struct option_query){0});
}

static uint64_t times(uint64_t steps, uint64_t factor)
{
    return steps > UINT64_MAX / factor ? UINT64_MAX : steps * factor;
}

static bool theorem_answers(const struct rule_inquiry *inquiry, uint64_t allowance)
{
    struct rule_answers *answers = inquiry->answers;
    const struct theorem *theorem = rule_theorem(answers, allowance);
    if (!theorem || theorem->kind == THEOREM_NONE ||
        (inquiry->question == QUESTION_MISERE_OUTCOMES && theorem->kind == THEOREM_OCTAL))
        return false;
    if (answers->twin) {
        const uint64_t steps = times(allowance > FIRST_SEARCH ? allowance : FIRST_SEARCH, SHARE);
        struct rule_inquiry copy = *inquiry;
        return work_try(answers->work, steps, reach_twin, &copy) == TRY_DONE;
    }
    /* Levine's recursion takes quadratic time at the heaps that lose, and an automaton does not. */
    return inquiry->question == QUESTION_VALUES || answers->hunts[inquiry->question].obstacle ||
           number_bits(answers->work, inquiry->heap[0]) <= LONG_RECURSION_BITS;
}

struct rule_source rule_consult(const struct rule_inquiry *inquiry, uint64_t allowance)
{
    struct rule_answers *answers = inquiry->answers;
    if (inquiry->needs_no_law) {
        const struct theorem *theorem = rule_theorem(answers, allowance);
        if (theorem && theorem->is_by_take)
            return (struct rule_source){SOURCE_THEOREM, NULL};
        const uint64_t steps = allowance > 0 ? allowance : STEPS_PER_LAW_ANSWER;
        const bool is_linear =
            work_try(answers->work, steps, make_legal_moves, &answers->reader) == TRY_DONE;
        return (struct rule_source){is_linear ? SOURCE_AUTOMATON : SOURCE_NONE, NULL};
    }
    const struct law *law = answers->hunts[inquiry->question].law;
    if (law && allowance != HUNT_TO_THE_END)
        return (struct rule_source){SOURCE_AUTOMATON, law};
    if (theorem_answers(inquiry, allowance))
        return (struct rule_source){SOURCE_THEOREM, NULL};
    law = rule_automaton(answers, inquiry->question, allowance);
    if (law)
        return (struct rule_source){SOURCE_AUTOMATON, law};
    /* Maximum nim may have stood back for a hunt that has now failed. */
    const bool is_maximum_nim = !answers->twin && theorem_answers(inquiry, 0);
    return (struct rule_source){is_maximum_nim ? SOURCE_THEOREM : SOURCE_NONE, NULL};
}

static bool is_hopeless(const struct rule_inquiry *inquiry)
{
    const struct rule_answers *answers = inquiry->answers;
    return answers->hunts[inquiry->question].obstacle && answers->theorem && !answers->twin;
}

/* The last resort, where the search has failed. */
static struct rule_source hunt_or_refuse(const struct rule_inquiry *inquiry, const char *failure,
                                         const struct limit_setting *limit)
{
    struct work *work = inquiry->answers->work;
    const struct rule_source source = rule_consult(inquiry, HUNT_TO_THE_END);
    if (source.kind != SOURCE_NONE)
        return source;
    rule_automaton(inquiry->answers, inquiry->question, HUNT_TO_THE_END);
    const char *obstacle = inquiry->answers->hunts[inquiry->question].obstacle;
    snprintf(work->message, sizeof work->message, "%s. No law of its %s was proved: %s", failure,
             inquiry->question == QUESTION_VALUES ? "values" : "outcomes",
             obstacle ? obstacle : "its moves are too much for the prover");
    work->error = ERROR_LIMIT;
    work->limit = limit;
    work_fail_again(work);
}

/* Charges a step for each move, as the least that a search would spend on it. */
struct move_counter {
    struct rule_sink sink;
    struct work *work;
};

static bool count_moves(struct rule_sink *sink, const struct rule_batch *batch)
{
    work_charge(((struct move_counter *)sink)->work, batch->lanes);
    return true;
}

static void scan_moves(struct work *work, void *argument)
{
    const struct rule_inquiry *inquiry = argument;
    int64_t state[RULE_MOST_WIDTH];
    for (size_t i = 0; i < inquiry->count; i++)
        state[i] = (int64_t)inquiry->heap[i].word;
    rule_fill_defaults(inquiry->answers->game, state, inquiry->count);
    rule_scan_moves(inquiry->answers, state,
                    &(struct move_counter){{.take = count_moves}, work}.sink);
}

/* Judged after a turn of so many steps. Size alone says little: a bit mask has few states. */
static bool is_out_of_reach(struct rule_inquiry *inquiry, uint64_t steps)
{
    struct rule_answers *answers = inquiry->answers;
    if (answers->rules->shape->intern)
        return false;
    double box = 1;
    for (size_t i = 0; i < inquiry->count; i++)
        box *= (double)inquiry->heap[i].word + 1;
    return box >= RULE_VAST && (rule_search_outlook(answers->game) >= RULE_VAST ||
                                work_try(answers->work, steps, scan_moves, inquiry) == TRY_SPENT);
}

/* A theorem that is not yet settled gets as much as the hunt, so the two share the tenth. */
static uint64_t allowance_after(struct rule_inquiry *inquiry, uint64_t steps)
{
    if (is_out_of_reach(inquiry, steps))
        return times(steps, SHARE);
    return steps / SHARE / (inquiry->answers->theorem ? 1 : 2);
}

static struct rule_source race(struct rule_inquiry *inquiry, uint64_t steps)
{
    struct rule_answers *answers = inquiry->answers;
    struct work *work = answers->work;
    const uint64_t spent = work->search->spent;
    for (;; steps = is_hopeless(inquiry) ? UINT64_MAX : times(steps, GROWTH)) {
        const enum try_end end = work_try(work, steps, inquiry->search, inquiry);
        if (end == TRY_DONE)
            return (struct rule_source){SOURCE_SEARCH, NULL};
        if (end == TRY_FAILED ? work->error != ERROR_LIMIT : steps == UINT64_MAX)
            work_fail_again(work);
        answers->search_is_out |= end == TRY_FAILED;
        const struct rule_source source =
            end == TRY_FAILED
                ? hunt_or_refuse(inquiry, work_format(work, "%s", work->message), work->limit)
                : rule_consult(inquiry, allowance_after(inquiry, steps));
        if (source.kind != SOURCE_NONE) {
            work->search->spent = spent;
            return source;
        }
    }
}

/*
 * A law that is known answers at once. But over many states in a row the search may be much the
 * faster, so it is tried now and then, and it stays in the lead for as long as it succeeds.
 */
static bool law_goes_first(const struct rule_inquiry *inquiry, uint64_t largest)
{
    const struct rule_answers *answers = inquiry->answers;
    const uint64_t streak = answers->law_streak;
    if (inquiry->needs_no_law || answers->rules->shape->intern)
        return false;
    if (largest >= RULE_VAST || answers->search_is_out)
        return true;
    if (streak == 0)
        return !answers->search_leads &&
               largest >= (inquiry->count == 1 ? SMALL_HEAP : SMALL_NUMBERS);
    return streak < FIRST_RETRY || (streak & (streak - 1)) != 0;
}

struct rule_source rule_settle(struct rule_inquiry *inquiry)
{
    struct rule_answers *answers = inquiry->answers;
    struct work *work = answers->work;
    struct number largest = number_of(0);
    for (size_t i = 0; i < inquiry->count; i++)
        largest = inquiry->heap[i].word > largest.word ? inquiry->heap[i] : largest;
    struct rule_source source = {SOURCE_NONE, NULL};
    if (largest.word > INT64_MAX) {
        source = inquiry->needs_no_law ? source : rule_consult(inquiry, 0);
        if (source.kind == SOURCE_NONE)
            source = hunt_or_refuse(inquiry,
                                    work_format(work,
                                                "a search reaches at most some 10^8 states, of "
                                                "numbers below 2^63, and %s is past that",
                                                number_brief(work, largest)),
                                    NULL);
    } else if (law_goes_first(inquiry, largest.word)) {
        source = rule_consult(inquiry, 0);
    }
    if (source.kind == SOURCE_NONE)
        source = race(inquiry, FIRST_SEARCH + answers->law_streak * STEPS_PER_LAW_ANSWER);
    answers->search_leads = source.kind == SOURCE_SEARCH;
    answers->law_streak = answers->search_leads ? 0 : answers->law_streak + 1;
    return source;
}

struct result_inquiry {
    struct rule_inquiry inquiry;
    int64_t state[RULE_MOST_WIDTH];
    uint32_t result;
};

static void search_result(struct work *work UNUSED, void *argument)
{
    struct result_inquiry *asked = argument;
    asked->result = rule_solve(asked->inquiry.answers->game, rule_goal_for(asked->inquiry.question),
                               asked->state);
}

OUT_OF_LINE static struct number settle_result(struct result_inquiry *asked)
{
    struct rule_answers *answers = asked->inquiry.answers;
    const struct number *heap = asked->inquiry.heap;
    const enum law_question question = asked->inquiry.question;
    const struct rule_source source = rule_settle(&asked->inquiry);
    if (source.kind == SOURCE_SEARCH)
        return number_of(asked->result);
    if (source.kind == SOURCE_AUTOMATON)
        return question == QUESTION_VALUES
                   ? law_value(&answers->reader, source.law, heap)
                   : number_of(!law_loses(&answers->reader, source.law, heap));
    const struct number value = rule_theorem_value(answers, *heap);
    return question == QUESTION_MISERE_OUTCOMES ? number_of(!number_is(value, 1)) : value;
}

struct number rule_result(const struct rules *rules, enum law_question question,
                          const struct number *heap)
{
    struct result_inquiry asked;
    if (rule_heap_fits(rules, heap)) {
        rule_state_of_heap(rules, heap, asked.state);
        if (rule_known(rules->detail, rule_goal_for(question), asked.state, &asked.result))
            return number_of(asked.result);
    }
    asked.inquiry = (struct rule_inquiry){rule_answers_of(rules), question,     false, heap,
                                          rules->shape->width,    search_result};
    return settle_result(&asked);
}

const struct rule_tree *rule_tree_of(const struct rules *rules)
{
    return rules->game->moves == rule_legal_moves ? reader_tree(&rule_answers_of(rules)->reader)
                                                  : NULL;
}

struct hunt_result rule_hunt(const struct rules *rules, enum law_question question)
{
    struct rule_answers *answers = rule_answers_of(rules);
    rule_automaton(answers, question, HUNT_TO_THE_END);
    return answers->hunts[question];
}

enum theorem_kind rule_theorem_kind(const struct rules *rules)
{
    const struct theorem *theorem = rule_theorem(rule_answers_of(rules), HUNT_TO_THE_END);
    return theorem ? theorem->kind : THEOREM_NONE;
}
