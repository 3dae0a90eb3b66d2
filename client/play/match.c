/* The course of one game. */
#include "client/play/match.h"

#include <stdlib.h>

static void free_turn(struct turn *turn)
{
    board_free(&turn->board);
    text_free(&turn->best);
    free(turn);
}

bool match_advance(struct match *match, struct span position)
{
    struct dialogue *dialogue = &match->dialogue;
    if (!dialogue_ask(dialogue, "move %.*s", SPAN(position)))
        return false;
    struct turn *turn = allocate(1, sizeof *turn);
    turn->previous = match->turn;
    turn->users = !match->turn || !match->turn->users;
    turn->wins = response_verdict(&dialogue->response) == VERDICT_WIN;
    if (response_move(dialogue->response.body).take.length > 0)
        text_append(&turn->best, dialogue->response.body);
    if (!board_read(&turn->board, dialogue, position)) {
        free_turn(turn);
        return false;
    }
    match->turn = turn;
    return true;
}

const struct turn *match_last_choice(const struct match *match)
{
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
        match->turn = undone->previous;
        free_turn(undone);
    }
}
