/* Proofs in words. A game's theory gives its own; the account of the other methods is here. */
#include "number/reply.h"
#include "solver/quotient.h"
#include "solver/solver.h"
#include "syntax/notation.h"

enum {
    SHOWN_COMPONENTS = 12,
};

static const char *reason_for_value(struct work *work, const struct part *component)
{
    const struct theory *theory = component->rules->theory;
    return theory->value_reason ? theory->value_reason(work, component)
                                : "the least value that none of its moves leaves";
}

static void state_value(struct work *work, const struct part *component, struct number value)
{
    const char *reason = reason_for_value(work, component);
    reply_item(work);
    notation_write_part(work, component, DETAIL_ABBREVIATED);
    reply_format(work, " has the value %s", number_brief(work, value));
    if (reason)
        reply_format(work, ": %s", reason);
}

/* Values that need no reason are not listed after a game's own preamble. */
static bool values_are_evident(const struct analysis *analysis)
{
    struct component first = {0};
    return analysis->theory->explain && component_next(analysis->position, &first) &&
           !reason_for_value(analysis->solver->work, &first.heaps);
}

static void state_values(const struct analysis *analysis)
{
    struct component component = {0};
    for (size_t i = 0; i < SHOWN_COMPONENTS && component_next(analysis->position, &component); i++)
        state_value(analysis->solver->work, &component.heaps, analysis->values[i]);
    if (analysis->value_count > SHOWN_COMPONENTS)
        reply_step(analysis->solver->work, "and so on for %zu more",
                   analysis->value_count - SHOWN_COMPONENTS);
}

static void state_xor(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    reply_step(work, "the value of the whole is the xor:");
    for (size_t i = 0; i < analysis->value_count && i < SHOWN_COMPONENTS; i++)
        reply_format(work, "%s %s", i ? " xor" : "", number_brief(work, analysis->values[i]));
    reply_format(work, "%s = %s", analysis->value_count > SHOWN_COMPONENTS ? " xor ..." : "",
                 number_brief(work, analysis->sum.total));
}

static void state_misere_rule(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    const char *total = number_brief(work, analysis->sum.total);
    const char *outcome = analysis->loses ? "loses" : "wins";
    reply_step(work, "this plays as misere nim on heaps of those values");
    reply_step(work, "when no value exceeds 1, each move there takes a 1, and with an odd number "
                     "of them the player to move must take the last");
    if (analysis->sum.large == 0) {
        reply_step(work,
                   "here no value exceeds 1, and the number of 1s is %s, so the player to "
                   "move %s",
                   analysis->loses ? "odd" : "even", outcome);
        return;
    }
    reply_step(work, "until then the winner keeps the xor at 0, as in normal play, and so is the "
                     "one to remove the last value above 1, leaving an odd number of 1s");
    reply_step(work, "here a value exceeds 1, and the xor is %s, so the player to move %s", total,
               outcome);
}

static void state_rule(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    const char *subject = analysis->value_count > 1 ? "the xor" : "the value";
    if (analysis->sum.misere) {
        state_misere_rule(analysis);
    } else if (analysis->loses) {
        reply_step(work,
                   "no move keeps a value as it is, so every move makes %s other than 0, and "
                   "the opponent can always bring it back to 0",
                   subject);
    } else {
        reply_step(work,
                   "%s is not 0, and some move makes it 0, from where every move makes it "
                   "other than 0 again",
                   subject);
    }
}

static void state_change(const struct analysis *analysis, const struct move *move)
{
    struct work *work = analysis->solver->work;
    struct component component = {0};
    size_t index = 0;
    while (component_next(analysis->position, &component) &&
           (component.part != move->part || component.first != move->first))
        index++;
    const struct number value = analysis->values[index];
    const struct number others = number_xor(work, analysis->sum.total, value);
    const struct number target = nim_sum_target(work, &analysis->sum, value);
    reply_step(work, "apart from ");
    notation_write_part(work, &component.heaps, DETAIL_ABBREVIATED);
    reply_format(work,
                 ", the xor is %s, so a move there from the value %s to %s leaves %s xor %s = %s",
                 number_brief(work, others), number_brief(work, value), number_brief(work, target),
                 number_brief(work, others), number_brief(work, target),
                 number_brief(work, number_xor(work, others, target)));
}

/* For a lone component: why the move's result is a loss. */
static void state_result(const struct analysis *analysis, const struct move *move)
{
    struct work *work = analysis->solver->work;
    struct position after = {0};
    position_after(work, analysis->position, move, &after);
    struct analysis next;
    solver_analyse(analysis->solver, &after, &next);
    if (values_are_evident(&next))
        return;
    reply_step(work, "so move to ");
    notation_write_position(work, &after, DETAIL_ABBREVIATED);
    state_values(&next);
    if (next.value_count > 1)
        state_xor(&next);
}

static void explain_values(const struct analysis *analysis, const struct move *best)
{
    if (!values_are_evident(analysis))
        state_values(analysis);
    if (analysis->value_count > 1)
        state_xor(analysis);
    state_rule(analysis);
    if (!analysis->loses)
        (analysis->value_count > 1 ? state_change : state_result)(analysis, best);
}

static void write_result(struct work *work, const struct position *position,
                         const struct move *move, struct position *after)
{
    position_after(work, position, move, after);
    notation_write_move(work, position, move, DETAIL_ABBREVIATED);
    reply_string(work, " to ");
    notation_write_position(work, after, DETAIL_ABBREVIATED);
}

/* Shows how the opponent answers each of the first few moves of a lost position. */
static void show_answers(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    const struct position *position = analysis->position;
    struct ranking moves = ranking_new(work, position, ORDER_BY_TAKE, SHOWN_COMPONENTS + 1);
    struct position after = {0};
    solver_legal_moves(position, &moves.sink);
    ranking_sort(&moves);
    for (size_t i = 0; i < moves.count && i < SHOWN_COMPONENTS; i++) {
        struct analysis next;
        reply_item(work);
        write_result(work, position, &moves.items[i].move, &after);
        solver_analyse(analysis->solver, &after, &next);
        const struct move *answer = solver_best_move(&next, ORDER_BY_TAKE);
        reply_string(work,
                     answer ? " is answered by " : " leaves the opponent no move, which wins");
        if (answer)
            notation_write_move(work, &after, answer, DETAIL_ABBREVIATED);
    }
    if (moves.count > SHOWN_COMPONENTS)
        reply_step(work, "and so on for the other moves");
}

static void explain_search(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    reply_step(work, "misere values do not xor, so this position was searched: a player wins who "
                     "has no move, or a move to a position that loses");
    reply_step(work, analysis->loses ? "here every move leaves a position that wins"
                                     : "here some move leaves a position that loses");
    if (analysis->loses)
        show_answers(analysis);
}

static void explain_quotient(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    struct quotient *quotient = analysis->solver->quotient;
    const struct candidate *proved = &quotient->view.stage->proved;
    reply_step(
        work,
        "misere values do not xor, but each heap has an element in a monoid of order %zu, the "
        "misere quotient, and a sum is proved to lose exactly when the product is a losing element",
        proved->monoid.order);
    size_t count = 0;
    for (struct component component = {0}; component_next(analysis->position, &component);
         count++) {
        if (count < SHOWN_COMPONENTS) {
            reply_item(work);
            notation_write_part(work, &component.heaps, DETAIL_ABBREVIATED);
            reply_string(work, " has the element ");
            quotient_write_element(work, proved, quotient_heap(quotient, &component.heaps).element);
        }
    }
    if (count > SHOWN_COMPONENTS)
        reply_step(work, "and so on for %zu more", count - SHOWN_COMPONENTS);
    reply_step(work, "the product is ");
    quotient_write_element(work, proved, quotient_product(quotient, analysis->position));
    reply_string(work, analysis->loses ? ", a losing element, and no move leads from one to another"
                                       : ", which is no losing element, so some move leads to one");
}

static void explain_twins(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    struct position twins;
    solver_twins(analysis->solver, analysis->position, &twins);
    reply_step(work,
               "a rule here is proved to have just the moves of a built-in game, so this is ");
    notation_write_position(work, &twins, DETAIL_ABBREVIATED);
    reply_format(work, ", which %s: explain that position to see why",
                 analysis->loses ? "loses" : "wins");
}

void solver_explain(const struct analysis *analysis)
{
    struct work *work = analysis->solver->work;
    if (analysis->method == METHOD_TWINS)
        explain_twins(analysis);
    const struct move *best = solver_best_move(analysis, ORDER_BY_TAKE);
    if (!best) {
        reply_step(work, "the player to move has no move, and so %s",
                   analysis->loses ? "loses" : "wins in misere play");
        return;
    }
    if (analysis->theory->explain)
        analysis->theory->explain(work, &analysis->whole);
    if (analysis->method == METHOD_VALUES)
        explain_values(analysis, best);
    else if (analysis->method == METHOD_QUOTIENT)
        explain_quotient(analysis);
    else if (analysis->method == METHOD_SEARCH)
        explain_search(analysis);
    if (!analysis->loses) {
        struct position after = {0};
        reply_step(work, "the first winning move is ");
        write_result(work, analysis->position, best, &after);
    }
}
