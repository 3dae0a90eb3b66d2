/* What the client can tell about a request from the core's tables, knowing no game's rules. */
#pragma once

#include "protocol/verbs.h"
#include "syntax/reply_line.h"

struct query {
    const struct verb *verb; /* NULL if there is no such verb */
    struct span name;        /* the verb as it was written */
    struct span rest;        /* all that follows it, which is: */
    struct span options;     /* the options, */
    struct span operands;    /* and the position, game or numbers */
};

struct query query_read(struct span line);

/* Moves the options, key=value or only(...) and its like, to their place after the verb. */
void query_arrange(struct text *line);

/* A game's word without its parameter. */
struct span query_game_name(struct span game);

/* The item of a reply to `describe` that lists this game's name, or an empty span. */
struct span query_find_game(struct span games, struct span game);

/* Whether nothing follows the game of its position. */
bool query_lacks_heaps(const struct query *query);

/* Whether it lacks its heaps or holds a placeholder. */
bool query_reads_records(const struct query *query);

/* Appends the request whose reply counts all the winning moves of the query's position. */
void query_append_count(const struct query *query, struct text *out);

/* The count in the reply to that request. If it is capped, the reply becomes an error. */
bool query_read_count(struct reply *reply, size_t *count);
