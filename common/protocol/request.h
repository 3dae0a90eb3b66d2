/* A request line, read as far as its verb and options. */
#pragma once

#include "protocol/verbs.h"
#include "syntax/operands.h"
#include "syntax/syntax.h"

struct given_option {
    const struct verb_option *option;
    struct span value;
};

struct request {
    const struct verb *verb;
    size_t place;                                     /* of the verb, in verbs[] */
    struct given_option given[VERB_MOST_OPTIONS + 2]; /* with room for scan= and search= */
    size_t given_count;
    struct span line;
    struct span rest; /* what is still to be read */
    struct alias_list site;
    size_t answered_end; /* in a batch: where the finished replies end; else 0 */
};

/* Reads the verb and options from request->rest. */
void request_read(struct work *work, struct request *request);

/* Fails if any word is left. */
void request_expect_end(struct work *work, struct request *request);

/* Fails for want of an operand, such as "a position". */
noreturn void request_fail_missing(struct work *work, const struct request *request,
                                   const char *operand);

/* The rest of the line. */
const struct position *request_position(struct work *work, struct request *request);
const struct rules *request_game(struct work *work, struct request *request);

/* In request_starts.c: reads the RANGE_OPTIONS. It refuses one that means nothing for the game. */
struct start_range request_starts(struct work *work, const struct request *request,
                                  const struct rules *game, uint64_t default_from);

/* Considers the name of each option that the verb takes. */
void request_suggest_options(struct suggestion *suggestion, const struct verb *verb);

/* Empty if the option is not given. */
static inline struct span option_value(const struct request *request,
                                       const struct verb_option *option)
{
    for (size_t i = 0; i < request->given_count; i++)
        if (request->given[i].option == option)
            return request->given[i].value;
    return span_of("");
}

static inline bool option_is_given(const struct request *request, const struct verb_option *option)
{
    return option_value(request, option).length > 0;
}

struct number option_number(struct work *work, const struct request *request,
                            const struct verb_option *option, uint64_t fallback);

/* Like option_number(), but it fails if the request gives 0. The fallback may be 0. */
struct number option_positive(struct work *work, const struct request *request,
                              const struct verb_option *option, uint64_t fallback);

/* The place of its value among the words that the option takes; 0 if it is not given. */
size_t option_choice(struct work *work, const struct request *request,
                     const struct verb_option *option);

/* For an option whose words are "no|yes". */
static inline bool option_is_yes(struct work *work, const struct request *request,
                                 const struct verb_option *option)
{
    return option_is_given(request, option) && option_choice(work, request, option) == 1;
}

/* Numbers joined by commas; none if the option is not given. */
struct number_list option_list(struct work *work, const struct request *request,
                               const struct verb_option *option);
