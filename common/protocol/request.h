/* A request line, read as far as its verb and options. */
#pragma once

#include "protocol/verbs.h"
#include "syntax/operands.h"

struct request {
    enum verb_id verb;
    unsigned given; /* 1 << option, for each that the line has */
    struct span options[OPTION_COUNT];
    struct span rest; /* what is still to be read */
    struct alias_list site;
};

/* Reads the verb and options from request->rest. */
void request_read(struct work *work, struct request *request);

/* Fails if any word is left. */
void request_expect_end(struct work *work, struct request *request);

/* Fails for want of an operand, such as "a position". */
noreturn void request_fail_missing(struct work *work, const struct request *request,
                                   const char *operand);

/* The rest of the line. A game is a position of one part without heaps. */
struct position request_position(struct work *work, struct request *request);
struct position request_game(struct work *work, struct request *request);

static inline bool option_is_given(const struct request *request, enum option option)
{
    return request->given >> option & 1;
}

struct number option_number(struct work *work, const struct request *request, enum option option,
                            uint64_t fallback);

/* The place of its value among the words that the option takes; 0 if it is not given. */
size_t option_choice(struct work *work, const struct request *request, enum option option);

/* For an option whose words are "no|yes". */
static inline bool option_is_yes(struct work *work, const struct request *request,
                                 enum option option)
{
    return option_is_given(request, option) && option_choice(work, request, option) == 1;
}

/* Numbers joined by commas; none if the option is not given. */
struct number_list option_list(struct work *work, const struct request *request,
                               enum option option);
