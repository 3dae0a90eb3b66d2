/*
 * Why a state of a rule has its value or its outcome. A small state is explained by its moves, and
 * a large one by the law that was proved. The size alone decides, and never what is cached.
 */
#include "games/rule/answers.h"
#include "model/fields.h"
#include "number/reply.h"

enum {
    SHOWN_MOVES = 12,
    SHOWN_PIECES = 4,
    MOST_SMALL_STATES = 1 << 20,
};

/* Whether many states lie below it, in every number. */
static bool is_large(const struct part *component)
{
    double states = 1;
    for (size_t i = 0; i < component->width; i++)
        states *= (double)component->heaps[i].word + 1;
    return states > MOST_SMALL_STATES && !component->rules->shape->intern;
}

static const char *describe_automaton(struct work *work, const struct law *law)
{
    const char *numeration = numeration_name(work, law->numeration);
    return work_format(work, "an automaton of %u states, which reads the numbers in %s %s%s",
                       (unsigned)law->automaton.states,
                       law->numeration.is_second_order ? "the" : "base", numeration,
                       law->numeration.is_second_order ? " numeration" : "");
}

struct account {
    struct move_sink sink;
    const struct rules *rules;
    const char *text;
    size_t moves;
};

static bool account_for_move(struct move_sink *sink, const struct move *move)
{
    struct account *account = (struct account *)sink;
    struct work *work = sink->work;
    const size_t width = account->rules->shape->width;
    if (account->moves++ == SHOWN_MOVES) {
        account->text = work_format(work, "%s and more", account->text);
        return false;
    }
    const char *pieces = move->piece_count ? "" : "none";
    struct number value = number_of(0);
    for (size_t i = 0; i < move->piece_count; i++) {
        const struct number *piece = move->pieces + i * width;
        value = number_xor(work, value, rule_result(account->rules, QUESTION_VALUES, piece));
        if (i < SHOWN_PIECES)
            pieces = work_format(work, "%s%s%s", pieces, i ? "," : "",
                                 heap_brief(work, account->rules, piece, width));
    }
    account->text = work_format(
        work, "%s%s %s%s (value %s)", account->text, account->moves > 1 ? "," : "", pieces,
        move->piece_count > SHOWN_PIECES ? ",..." : "", number_brief(work, value));
    return true;
}

static const char *reason_by_moves(struct work *work, const struct part *component)
{
    struct account account = {
        {.offer = account_for_move, .work = work}, component->rules, "its moves leave", 0};
    rule_legal_moves(work, component, &account.sink);
    if (account.moves == 0)
        return "it has no move";
    return work_format(
        work, "%s, and their mex, the least value that none has, is %s", account.text,
        number_brief(work, rule_result(component->rules, QUESTION_VALUES, component->heaps)));
}

/* SOURCE_NONE for a small state. */
static struct rule_source full_source(const struct part *component, enum law_question question)
{
    if (!is_large(component))
        return (struct rule_source){SOURCE_NONE, NULL};
    const struct rule_inquiry inquiry = {rule_answers_of(component->rules), question,
                                         .heap = component->heaps, .count = component->width};
    return rule_consult(&inquiry, HUNT_TO_THE_END);
}

const char *rule_value_reason(struct work *work, const struct part *component)
{
    const struct rule_source source = full_source(component, QUESTION_VALUES);
    if (source.kind == SOURCE_NONE)
        return reason_by_moves(work, component);
    if (source.kind != SOURCE_AUTOMATON)
        return rule_theorem_reason(rule_answers_of(component->rules), *component->heaps);
    return work_format(work,
                       "so says %s. It is proved for all states that no move keeps a value, that "
                       "each lower value is left by some move, and that every play ends: %s",
                       describe_automaton(work, source.law), source.law->ending);
}

static void find_value(struct work *work UNUSED, void *argument)
{
    const struct part *component = argument;
    rule_result(component->rules, QUESTION_VALUES, component->heaps);
}

bool rule_is_explained_by_outcomes(const struct part *component)
{
    const struct rules *rules = component->rules;
    struct work *work = rule_answers_of(rules)->work;
    const enum source_kind kind = full_source(component, rule_outcome_question(rules)).kind;
    if (rules->play == PLAY_MISERE)
        return kind != SOURCE_NONE;
    if (kind == SOURCE_AUTOMATON)
        return true;
    const uint64_t spent = work->search->spent;
    struct part copy = *component;
    if (work_try(work, UINT64_MAX, find_value, &copy) == TRY_DONE)
        return false;
    if (work->error != ERROR_LIMIT)
        work_fail_again(work);
    work->search->spent = spent;
    return true;
}

void rule_explain_outcome(struct work *work, const struct part *component)
{
    const struct rules *rules = component->rules;
    const enum law_question question = rule_outcome_question(rules);
    const bool loses = number_is(rule_result(rules, question, component->heaps), 0);
    const enum source_kind kind = full_source(component, question).kind;
    if (rules->play == PLAY_MISERE && kind != SOURCE_AUTOMATON) {
        reply_step(work, "%s", rule_theorem_reason(rule_answers_of(rules), *component->heaps));
        reply_step(work,
                   "in such a game a lone heap loses in misere play just if its value in "
                   "normal play is 1, and this one's is %s1",
                   loses ? "" : "not ");
        return;
    }
    const struct law *law = rule_automaton(rule_answers_of(rules), question, HUNT_TO_THE_END);
    if (!law) {
        reply_step(work, "this state was searched, and %s leaves a state that loses",
                   loses ? "no move" : "some move");
        return;
    }
    reply_step(work, "the rule's %s are given by %s",
               law->kind == LAW_OUTCOMES ? "outcomes" : "values", describe_automaton(work, law));
    reply_step(work,
               "it is proved for all states that no move leads from a P to a P, and that each N "
               "has a move to a P%s",
               law->is_misere ? ", or no move" : "");
    reply_step(work, "every play ends, since %s", law->ending);
    reply_step(work, "the automaton says that %s is %s",
               heap_brief(work, rules, component->heaps, component->width), loses ? "P" : "N");
}
