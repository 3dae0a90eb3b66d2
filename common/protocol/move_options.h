/* The options that spell a move, which `check` and `infer` share. */
#pragma once

#include "protocol/request.h"

extern const struct verb_option option_part, option_heap, option_take, option_split, option_leave;

/* A move's words, as numbers. Heaps count from 1. */
struct move_numbers {
    struct number_list heaps;
    struct number_list takes;
    struct number_list pieces;
};

/* The two pieces of split=, the smaller first; or none. */
struct number_list move_options_split(struct work *work, const struct request *request);

/* The number that part= gives. A sum needs it. */
struct number move_options_part(struct work *work, const struct request *request,
                                const struct position *position);

/* Why there is no heap or part of this number among `count`, or NULL. */
const char *move_options_no_such(struct work *work, const char *noun, struct number place,
                                 size_t count);

/*
 * Completes a move in this part from its takes, and says why it is illegal, or NULL. Without
 * heaps, there is a take for every heap.
 */
const char *move_options_place(struct work *work, const struct move_numbers *words,
                               const struct part *part, struct move *move);

/* Fails since the part's moves are written with the other one of take= and leave=. */
noreturn void move_options_fail_kind(struct work *work, const struct part *part);
