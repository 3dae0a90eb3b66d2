/* `check`: judges a move, given by its own words or by the position that it leaves. */
#include "number/reply.h"
#include "protocol/move_options.h"
#include "solver/solver.h"
#include "syntax/notation.h"

/* A split without take= takes nothing. */
static struct move_numbers read_words(struct work *work, const struct request *request)
{
    struct move_numbers words = {.heaps = option_list(work, request, &option_heap)};
    words.takes = option_list(work, request, &option_take);
    words.pieces = move_options_split(work, request);
    if (words.takes.count == 0 && words.pieces.count == 0)
        work_fail(work, ERROR_SYNTAX, "the move lacks take=, which says how many tokens it takes");
    if (words.takes.count == 0)
        number_list_add(work, &words.takes, number_of(0));
    return words;
}

static const char *move_by_leave(struct work *work, const struct request *request,
                                 const struct part *part, struct move *move)
{
    struct guess guess = {
        .work = work,
        .shown = operands_pieces(work, part->rules, option_value(request, &option_leave))};
    if (part->count > 1 && !option_is_given(request, &option_heap))
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks heap=, which says in which of the %zu heaps it is made",
                  part->count);
    const struct number heap = option_number(work, request, &option_heap, 1);
    const char *no_heap = move_options_no_such(work, "heap", heap, part->count);
    if (no_heap)
        return no_heap;
    guess.component = part_slice(part, heap.word - 1, 1);
    if (!part->rules->shape->guess(&guess))
        return guess.reason;
    guess.move.part = move->part;
    guess.move.first = heap.word - 1;
    *move = guess.move;
    return NULL;
}

static const char *move_from_words(struct work *work, const struct request *request,
                                   const struct position *position, struct move *move)
{
    const bool by_leave = option_is_given(request, &option_leave);
    const bool by_take =
        option_is_given(request, &option_take) || option_is_given(request, &option_split);
    const struct number place = move_options_part(work, request, position);
    const char *no_part = move_options_no_such(work, "part", place, position->count);
    const struct part *part = no_part ? NULL : &position->parts[place.word - 1];
    if (part && (part->rules->shape->leaves ? by_take || !by_leave : by_leave))
        move_options_fail_kind(work, part);
    const struct move_numbers words =
        by_leave ? (struct move_numbers){0} : read_words(work, request);
    if (!part)
        return no_part;
    move->part = place.word - 1;
    return by_leave ? move_by_leave(work, request, part, move)
                    : move_options_place(work, &words, part, move);
}

static void answer_check(struct work *work, struct request *request)
{
    const bool brief = option_is_yes(work, request, &option_brief);
    const struct position *position = operands_position(work, request->site, &request->rest);
    if (!position)
        request_fail_missing(work, request, "a position");
    const bool by_target = syntax_next_word(&request->rest).length > 0;
    const bool by_words =
        option_is_given(request, &option_part) || option_is_given(request, &option_heap) ||
        option_is_given(request, &option_take) || option_is_given(request, &option_split) ||
        option_is_given(request, &option_leave);
    if (by_target == by_words)
        work_fail(work, ERROR_SYNTAX,
                  "'check' needs the move once: as in 'check take=9 fibonacci 85', "
                  "or as in 'check fibonacci 85 to fibonacci 76/18'");
    struct move move;
    const struct position *target = operands_target(work, request->site, &request->rest);
    if (by_target && !target)
        request_fail_missing(work, request, "a position after 'to'");
    request_expect_end(work, request);
    const char *reason = by_target ? solver_infer_move(work, position, target, &move)
                                   : move_from_words(work, request, position, &move);
    if (reason) {
        reply_string(work, " illegal");
        reply_step(work, "%s", reason);
        return;
    }

    struct solver solver = solver_for(work);
    struct position after = {0};
    position_after(work, position, &move, &after);
    reply_string(work, solver_loses(&solver, &after) ? " winning" : " losing");
    if (!by_target && !brief) {
        reply_string(work, " to ");
        notation_write_position(work, &after, DETAIL_WHOLE);
    }
}

const struct verb check_verb = {
    .name = "check",
    .summary = "whether a move is winning, losing or illegal, given as take= or as 'to POSITION'",
    .example = "check fibonacci 85 to fibonacci 76/18",
    .options = {&option_brief, &option_heap, &option_leave, &option_part, &option_split,
                &option_take},
    .operand = OPERAND_POSITION,
    .reply = {{"verdict", MEMBER_VERDICT}, {"to", MEMBER_TO}, {"reason", MEMBER_TEXT}},
    .answer = answer_check,
};
