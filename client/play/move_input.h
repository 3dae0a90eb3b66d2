/*
 * A move as a player types it: in the protocol's words ("heap=2 take=3"), as their numbers alone
 * ("2 3"), or in plain English ("take 3 from pile 2"). It may leave things out.
 */
#pragma once

#include "client/terminal/board.h"

/* Each is a list of numbers joined by commas, and empty if it was not given. */
struct move_input {
    struct text part;
    struct text heap;
    struct text take; /* may hold the word "all" */
    struct text split;
    struct text leave; /* may hold whole states, members such as a=3, and the word "none" */
    struct text field; /* the name in "take 3 from a" */
    bool take_is_bare; /* no word said "take", so it may also be what is left */
    bool may_be_takes; /* in a game of two piles, "2 3" may be pile 2, or a take from each pile */
};

enum move_input_status {
    MOVE_INPUT_READ,
    MOVE_INPUT_UNKNOWN_WORD,
    MOVE_INPUT_TOO_MANY_NUMBERS,
};

/* Call move_input_free() whatever it returns. `culprit` is the word that it could not place. */
enum move_input_status move_input_read(struct move_input *input, const struct board *board,
                                       struct span line, struct span *culprit);
void move_input_free(struct move_input *input);

/* "take 2 from heap 3 of part 1", "split heap 2 into 1 and 4", or "leave a=1 b=4 in heap 2" */
void move_input_english(struct text *out, const struct board *board, struct span move);

/* "1 3 2", or "2 1+4": the numbers alone. One of two piles is named, as in "pile 2: 3". */
void move_input_numbers(struct text *out, const struct board *board, struct span move);

/* infer_move.c: finds the one legal move that the words can mean. */

/* Appends the move as a reply writes it, `to` and all. Otherwise it tells the player why not. */
bool infer_move(struct dialogue *dialogue, const struct board *board,
                const struct move_input *input, struct text *move);
