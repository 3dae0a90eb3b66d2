/* `move` and `moves`: the moves of a position. */
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/solver.h"
#include "syntax/notation.h"

enum {
    DEFAULT_MOVES = 100,
};

static const struct verb_option option_all = {"all", "no|yes",
                                              "list the legal moves, not just the winning ones"};
static const struct verb_option option_order = {
    "order", "take|heap", "sort by the tokens taken, or by part and heap first"};
static const struct verb_option option_sizes = {
    "sizes", "no|yes|take", "give each move's take=, and its heap's size as before= and after="};

/* How a request wants its moves written. */
struct move_style {
    bool is_brief;
    enum sizes sizes;
};

static struct move_style read_style(struct work *work, const struct request *request)
{
    return (struct move_style){option_is_yes(work, request, &option_brief),
                               (enum sizes)option_choice(work, request, &option_sizes)};
}

FLAT static void write_move(struct work *work, const struct position *position,
                            const struct move *move, struct move_style style, struct position *room)
{
    const struct number_mark mark = number_mark(work);
    notation_write_move(work, position, move, DETAIL_WHOLE);
    if (style.sizes != SIZES_NONE)
        notation_write_sizes(work, position, move, style.sizes);
    if (!style.is_brief) {
        position_after(work, position, move, room);
        reply_string(work, " to ");
        notation_write_position(work, room, DETAIL_WHOLE);
    }
    number_release(work, mark, NULL, 0);
}

static void answer_move(struct work *work, struct request *request)
{
    const struct move_style style = read_style(work, request);
    const enum order order = (enum order)option_choice(work, request, &option_order);
    const struct position *position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver_analyse(&solver, position, &analysis);
    reply_string(work, analysis.loses ? " P" : " N");

    const struct move *move = solver_best_move(&analysis, order);
    reply_string(work, move ? " " : " end=yes");
    if (move) {
        struct position room = {0};
        write_move(work, position, move, style, &room);
    }
}

const struct verb move_verb = {
    .name = "move",
    .summary = "the first winning move, or in a lost position the first legal one",
    .example = "move nim 3 4 5",
    .options = {&option_brief, &option_order, &option_sizes},
    .operand = OPERAND_POSITION,
    .reply = {{"outcome", MEMBER_VERDICT}, {"move", MEMBER_MOVE}},
    .answer = answer_move,
};

/* What is taken from a heap and what is left of it are together about as long as the heap. */
static size_t shortest_item(const struct position *position, bool brief)
{
    size_t length = brief ? strlen(" ; take=1") : strlen(" ; take= to nim");
    for (size_t i = 0; !brief && i < position->count; i++) {
        const struct part *part = &position->parts[i];
        for (size_t j = 0; j < part->count * part->width; j++) {
            const size_t digits = part_least_digits(part, part->heaps[j]);
            length += digits > 2 ? digits : 2;
        }
    }
    return length;
}

static struct ranking list_moves(const struct analysis *analysis, struct ranking blank, bool all)
{
    for (;; blank.is_measured = true) {
        struct ranking moves = blank;
        if (all)
            solver_legal_moves(analysis->position, &moves.sink);
        else
            solver_winning_moves(analysis, &moves.sink);
        ranking_sort(&moves);
        if (!moves.is_partial)
            return moves;
    }
}

static void answer_moves(struct work *work, struct request *request)
{
    const bool all = option_is_yes(work, request, &option_all);
    const struct move_style style = read_style(work, request);
    const enum order order = (enum order)option_choice(work, request, &option_order);
    const uint64_t most = option_number(work, request, &option_max, DEFAULT_MOVES).word;
    const struct position *position = request_position(work, request);
    struct solver solver = solver_for(work);
    struct analysis analysis;
    solver_analyse(&solver, position, &analysis);

    /* One move past the last tells whether there are more. */
    struct ranking wanted = ranking_new(work, position, order, most + (most < UINT64_MAX));
    wanted.item_bytes = shortest_item(position, style.is_brief);
    const struct ranking moves = list_moves(&analysis, wanted, all);

    const size_t listed = moves.count > most ? most : moves.count;
    struct position room = {0};
    reply_string(work, analysis.loses ? " P" : " N");
    reply_format(work, " count=%zu more=%s", listed, listed < moves.count ? "yes" : "no");
    for (size_t i = 0; i < listed; i++) {
        reply_item(work);
        write_move(work, position, &moves.items[i].move, style, &room);
    }
}

const struct verb moves_verb = {
    .name = "moves",
    .summary = "the winning moves, in order",
    .example = "moves fibonacci 17",
    .options = {&option_all, &option_brief, &option_max, &option_order, &option_sizes},
    .operand = OPERAND_POSITION,
    .reply = {{"outcome", MEMBER_VERDICT},
              {"count", MEMBER_WORD},
              {"more", MEMBER_TRUTH},
              {"moves", MEMBER_MOVES}},
    .answer = answer_moves,
};
