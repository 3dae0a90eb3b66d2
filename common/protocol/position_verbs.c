/* The verbs that ask about one position. */
#include "number/reply.h"
#include "protocol/answers.h"
#include "solver/explain.h"
#include "solver/turns.h"
#include "syntax/notation.h"

enum {
    DEFAULT_MOVES = 100,
};

static void write_outcome(struct work *work, bool loses)
{
    reply_string(work, loses ? " P" : " N");
}

/* `room` is NULL for a brief move. */
static void write_move(struct work *work, const struct position *position, const struct turn *turn,
                       struct position *room)
{
    const struct number_mark mark = number_mark(work);
    write_turn(work, position, turn, DETAIL_WHOLE);
    if (room) {
        position_after(work, position, turn, room);
        reply_string(work, " to ");
        write_position(work, room, DETAIL_WHOLE);
    }
    number_release(work, mark, NULL, 0);
}

void answer_classify(struct work *work, struct request *request)
{
    const struct position position = request_position(work, request);
    struct solver solver = solver_for(work);
    write_outcome(work, solver_loses(&solver, &position));
}

void answer_move(struct work *work, struct request *request)
{
    const bool brief = option_is_yes(work, request, OPTION_BRIEF);
    const enum order order = (enum order)option_choice(work, request, OPTION_ORDER);
    const struct position position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver_analyse(&solver, &position, &analysis);
    write_outcome(work, analysis.loses);

    const struct turn *turn = turns_best(&analysis, order);
    reply_string(work, turn ? " " : " end=yes");
    if (turn) {
        struct position room = position_room(work, &position);
        write_move(work, &position, turn, brief ? NULL : &room);
    }
}

/* What is taken from a heap and what is left of it are together about as long as the heap. */
static size_t shortest_item(const struct position *position, bool brief)
{
    size_t length = brief ? strlen(" ; take=1") : strlen(" ; take= to nim");
    for (size_t i = 0; !brief && i < position->heap_count; i++) {
        const size_t digits = number_digits_at_least(position->heaps[i]);
        length += digits > 2 ? digits : 2;
    }
    return length;
}

void answer_moves(struct work *work, struct request *request)
{
    const bool all = option_is_yes(work, request, OPTION_ALL);
    const bool brief = option_is_yes(work, request, OPTION_BRIEF);
    const enum order order = (enum order)option_choice(work, request, OPTION_ORDER);
    const uint64_t most = option_number(work, request, OPTION_MAX, DEFAULT_MOVES).word;
    const struct position position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver_analyse(&solver, &position, &analysis);

    /* One move past the last tells whether there are more. */
    struct ranking moves = {
        .work = work,
        .position = &position,
        .order = order,
        .wanted = most + (most < UINT64_MAX),
        .item_bytes = shortest_item(&position, brief),
    };
    if (all)
        turns_legal(&moves);
    else
        turns_winning(&analysis, &moves);

    const size_t listed = moves.count > most ? most : moves.count;
    struct position room = position_room(work, &position);
    write_outcome(work, analysis.loses);
    reply_format(work, " count=%zu more=%s", listed, listed < moves.count ? "yes" : "no");
    for (size_t i = 0; i < listed; i++) {
        reply_item(work);
        write_move(work, &position, &moves.items[i].turn, brief ? NULL : &room);
    }
}

void answer_explain(struct work *work, struct request *request)
{
    const struct position position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver_analyse(&solver, &position, &analysis);
    write_outcome(work, analysis.loses);
    explain_position(&analysis);
}

void answer_value(struct work *work, struct request *request)
{
    const struct position position = request_position(work, request);
    struct solver solver = solver_for(work);
    reply_item(work);
    reply_number(work, solver_value(&solver, &position));
}
