/* Sends the requests for a file's records. Where their game is long, many share one copy of it. */
#pragma once

#include "client/request/request_template.h"
#include "client/util/queue.h"

/* A struct that is zeroed but for its link passes each request straight on. */
struct batch {
    struct link *link;
    struct template game;  /* which no record changes, after the word `batch`; or empty */
    struct template words; /* the request, with a short name for that game */

    struct text start;    /* of a `batch` request, up to the game's end; empty while it is short */
    size_t direct;        /* requests that were passed on, and have no reply yet */
    struct queue waiting; /* the others, a line each */
    size_t sent;          /* how many of them are in the batch that the link has */
    bool sends_one;       /* the next batch has just one request */
    struct span unread;   /* the replies to the last batch that are yet to be received */
};

/* Finds a game in the request that could be long, and is the same for all records below a head. */
void batch_prepare(struct batch *batch, struct request_template *template);

/* Fills in the game, after a head has been read. While a game is shared, all replies must be in. */
void batch_take_head(struct batch *batch);

/* Whether the requests must now be made of batch->words. */
static inline bool batch_is_sharing(const struct batch *batch)
{
    return batch->start.length > 0;
}

/* These are like the link's. The request of an exchange lacks its game if that is shared. */
bool batch_has_room(const struct batch *batch);
void batch_send(struct batch *batch, struct span request);
bool batch_receive(struct batch *batch, struct exchange *exchange);

/* Hands the link the requests that wait, unless it has a batch already. Returns whether it did. */
bool batch_flush(struct batch *batch);
