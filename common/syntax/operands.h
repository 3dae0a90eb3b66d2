/* Reads what follows a verb's options. */
#pragma once

#include "model/position.h"
#include "protocol/request.h"

/* The rest of the line. */
struct position read_position(struct work *work, struct request *request);

/* Up to the end of the line or the word `to`, which is left unread. */
struct position read_position_before_to(struct work *work, struct request *request);

/* What follows `to`. It may lack heaps, and need not be a position of its game. */
struct position read_target(struct work *work, struct request *request);

/* The rest of the line as one game, perhaps under `misere`: a position of one term without heaps.
 */
struct position read_game(struct work *work, struct request *request);
