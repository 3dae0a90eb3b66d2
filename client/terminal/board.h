/* A position or a game, as the verb `describe` tells it. The client knows no more of any game. */
#pragma once

#include "client/request/form.h"
#include "client/request/query.h"

struct board_part {
    struct span game; /* the word that names it */
    struct game_form form;
    struct span *heaps; /* as a reply writes them */
    size_t count;
    struct span rule; /* these two are for people to read */
    struct span move_help;
};

struct board {
    struct link *link;
    const char *budget; /* the user's scan= and search=, which go with every request */
    struct span position;
    bool misere;
    bool has_sequences; /* some rule has a list or a string in its states */
    bool has_strings;
    struct board_part *parts;
    size_t count;
};

/* Reads a position, or a game without heaps. Returns NULL on failure, and has then complained. */
struct board *board_read(struct link *link, const char *budget, struct span words);

/* The request about the board that starts with this verb and its options. */
struct span board_request(const struct board *board, const char *start);

/* Asks that request. An `err` is shown to the user too. */
struct reply board_ask(const struct board *board, const char *start);

/* Part `number`, counted from 1, or NULL. An empty span is the first. */
const struct board_part *board_part(const struct board *board, struct span number);
