/* `classify`, `value` and `explain`: who wins a position, its value, and why. */
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/solver.h"

static void answer_classify(struct work *work, struct request *request)
{
    const struct position *position = request_position(work, request);
    struct solver solver = solver_for(work);
    reply_string(work, solver_loses(&solver, position) ? " P" : " N");
}

const struct verb classify_verb = {
    .name = "classify",
    .summary = "N if the player to move wins, and P if that player loses",
    .example = "classify fibonacci 89",
    .operand = OPERAND_POSITION,
    .reply = {{"outcome", MEMBER_VERDICT}},
    .answer = answer_classify,
};

static void answer_value(struct work *work, struct request *request)
{
    const struct position *position = request_position(work, request);
    struct solver solver = solver_for(work);
    reply_item(work);
    reply_number(work, solver_value(&solver, position));
}

const struct verb value_verb = {
    .name = "value",
    .summary = "the Grundy value",
    .example = "value kayles 22",
    .operand = OPERAND_POSITION,
    .reply = {{"value", MEMBER_WORD}},
    .answer = answer_value,
};

static void answer_explain(struct work *work, struct request *request)
{
    const struct position *position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver.shows_method = true;
    solver_analyse(&solver, position, &analysis);
    reply_string(work, analysis.loses ? " P" : " N");
    solver_explain(&analysis);
}

const struct verb explain_verb = {
    .name = "explain",
    .summary = "why the position is won or lost",
    .example = "explain fibonacci 85",
    .operand = OPERAND_POSITION,
    .reply = {{"outcome", MEMBER_VERDICT}, {"steps", MEMBER_ITEMS}},
    .answer = answer_explain,
};
