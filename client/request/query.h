/* What the client can tell about a request from the core's tables, knowing no game's rules. */
#pragma once

#include "client/link/link.h"
#include "protocol/verbs.h"

struct query {
    const struct verb *verb; /* NULL if there is no such verb */
    struct span name;        /* the verb as it was written */
    struct span options;
    struct span operands; /* the position, game or numbers */
};

struct query query_read(struct span line);
struct span query_write(const struct query *query);

/* Gives the option key=value. If the user gave it twice or empty, the core still refuses that. */
void query_set(struct query *query, const char *key, const char *value);

/* The options scan= and search=, if the query has them. They bear on any verb. */
const char *query_budget(const struct query *query);

/* The line with its options, key=value or only(...) and its like, in their place after the verb. */
struct span query_arrange(struct span line);

/* A game's word without its parameter. */
struct span query_game_name(struct span game);

/* The item of a reply to `describe` that lists this game's name, or an empty span. */
struct span query_find_game(struct span games, struct span game);

/* Whether the verb takes heaps or numbers, and none follow. */
bool query_lacks_heaps(const struct query *query);

/* The request whose reply counts all the winning moves from the position of this one. */
struct span query_count_moves(struct span request);

/* The count in the reply to that request. If it is capped, the reply becomes an error. */
bool query_read_count(struct reply *reply, size_t *count);

/*
 * range.c: asks `values` or `losing` over a range that may be too long for one reply. It passes the
 * rows to `take` as they come, until that returns false. Returns the last rows, or the refusal.
 */
struct reply range_ask(struct link *link, struct span request,
                       bool (*take)(void *context, struct span rows), void *context);
