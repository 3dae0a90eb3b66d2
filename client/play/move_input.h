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
    struct text leave; /* may hold heaps of several numbers, and the word "none" */
    bool take_is_bare; /* no word said "take", so it may also be what is left */
    bool comma_added;  /* "3 3" was read as "3,3" */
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

/* Whether it says how much to take, even in a game whose moves say what they leave. */
static inline bool move_input_names_take(const struct move_input *input)
{
    return input->take.length > 0 &&
           (!input->take_is_bare || span_is(text_span(&input->take), "all"));
}

/* "take 2 from heap 3 of part 1", "split heap 2 into 1 and 4", or "leave 1 and 4 in heap 2" */
void move_input_english(struct text *out, const struct board *board, struct span move);

/* "1 3 2", or "2 1+4": the numbers alone. */
void move_input_numbers(struct text *out, struct span move);

/* Adds a list's members up. False if one of them is too large to count. */
bool move_input_sum(struct span list, size_t *sum);

/*
 * spell_move.c: the protocol's words for a typed move, once its part and its heaps are chosen.
 * Whether they are a legal move is for the daemon to say.
 */

/* Appends the list for take=. */
void spell_takes(const struct move_input *input, const struct board_part *part, struct span heaps,
                 struct text *takes);

/* Appends the list for leave=, if the input leads to one. `heap` is as it stands now. */
void spell_leave(const struct move_input *input, const struct board_part *part, struct span heap,
                 struct text *leave);

/* Whether a move that leaves these pieces of the heap agrees with all that the input says. */
bool spell_fits(const struct move_input *input, const struct board_part *part, struct span heap,
                struct span leave);

/* infer_move.c: finds the one legal move that the words can mean, by asking about each. */

/* Appends the move as a reply writes it, `to` and all. Otherwise it tells the player why not. */
bool infer_move(struct dialogue *dialogue, const struct board *board,
                const struct move_input *input, struct text *move);
