/* A game against the daemon, and the parts that it is made of. */
#pragma once

#include "client/terminal/board.h"
#include "client/terminal/screen.h"

/* The options hold the words `play POSITION`. Returns false on failure, which has been reported. */
bool play_run(struct link *link, const struct options *options);

/* Whether the word is one that a player types in place of a move, such as undo. */
bool play_has_action(struct span word);

struct turn {
    struct turn *previous;
    const struct board *board;
    bool users;       /* the user is to move */
    bool wins;        /* the player to move does, with the best play */
    struct span best; /* the daemon's move, `to` and all; empty at the end of the game */
    const struct pool_block *mark; /* the pool up to here holds this turn and the earlier ones */
};

/* coach.c: what a player can ask for between moves. Each function prints, and changes nothing. */

void coach_help(const struct turn *turn);
void coach_hint(const struct turn *turn);
void coach_why(const struct turn *turn);
void coach_moves(const struct turn *turn);

/* draw_board.c: prints a row of tokens for each heap. Those past `most_rows` are only counted. */
void draw_board(const struct board *board, size_t most_rows);

/* move_text.c: writes a move of a reply in the ways that a player can type it. */

/* "take 2 from heap 3 of part 1", "split heap 2 into 1 and 4", or "leave a=1 b=4 in heap 2" */
const char *move_text_english(const struct board *board, struct span move);

/* "1 3 2", or "2 1+4": the numbers alone. One of two piles is named, as in "pile 2: 3". */
const char *move_text_numbers(const struct board *board, struct span move);

/* A heap. Under a rule, a whole state of several fields is written as in "a=3 b=5". */
struct span move_text_state(const struct board_part *part, struct span state);

/* The words in quotes, which are single if the board has strings with double ones. */
const char *move_text_quoted(const struct board *board, const char *words);

/*
 * move_input.c: a move as a player types it. That is in the protocol's words ("heap=2 take=3"), as
 * their numbers alone ("2 3"), or in plain English ("take 3 from pile 2"). It may leave things out.
 */
struct move_input {
    /* Each of these is a list of numbers joined by commas, and is empty if it was not given. */
    struct span part;
    struct span heap;
    struct span take; /* may hold the word "all" */
    struct span split;
    struct span leave; /* may hold whole states, members such as a=3, and the word "none" */
    struct span field; /* the name in "take 3 from a" */

    bool take_is_bare;   /* no word said "take", so it may also be what is left */
    bool may_be_takes;   /* in a game of two piles, "2 3" may be pile 2, or a take from each pile */
    bool has_too_many;   /* some number has no place */
    struct span unknown; /* a word that has no meaning here, at which the reading stopped */
};

struct move_input move_input_read(const struct board *board, struct span line);

/*
 * infer_move.c: the one legal move that the input can mean, as a reply writes it, `to` and all.
 * Otherwise it tells the player why there is none, and returns an empty span.
 */
struct span infer_move(const struct board *board, struct move_input input);
