/* The course of one game. */
#include "client/play/match.h"

#include <assert.h>
#include <stdlib.h>

static void free_turn(struct turn *turn)
{
    board_free(&turn->board);
    text_free(&turn->best);
    free(turn);
}

static bool find_best_move(struct dialogue *dialogue, struct span position, struct turn *turn)
{
    if (!dialogue_ask(dialogue, "move %.*s", SPAN(position)))
        return false;
    const struct move_words move = move_words_read(dialogue->reply.body);
    turn->wins = reply_verdict(&dialogue->reply) == VERDICT_WIN;
    if (move_words_exist(&move))
        text_append(&turn->best, dialogue->reply.body);
    return true;
}

bool match_advance(struct match *match, struct span position)
{
    struct turn *turn = allocate(1, sizeof *turn);
    turn->previous = match->turn;
    turn->users = !match->turn || !match->turn->users;
    if (!find_best_move(&match->dialogue, position, turn) ||
        !board_read(&turn->board, &match->dialogue, position)) {
        free_turn(turn);
        return false;
    }
    match->turn = turn;
    return true;
}

const struct turn *match_last_choice(const struct match *match)
{
    assert(match->turn);
    const struct turn *turn = match->turn->previous;
    return turn && !turn->users ? turn->previous : turn;
}

const struct turn *match_missed_win(const struct match *match)
{
    const struct turn *turn = match->turn;
    if (turn->users == turn->wins)
        return NULL;
    while (turn && !(turn->users && turn->wins))
        turn = turn->previous;
    return turn;
}

void match_rewind(struct match *match, const struct turn *turn)
{
    while (match->turn != turn) {
        struct turn *undone = match->turn;
        assert(undone);
        match->turn = undone->previous;
        free_turn(undone);
    }
}
