/* The core's one entry point: a request line goes in, and one reply line comes out. */
#pragma once

#include "games/registry.h"
#include "protocol/verbs.h"
#include "tables/table.h"

/* What all threads share: the memory account and the cached tables. */
struct core;

/* One thread's scratch space. */
struct context;

struct core_settings {
    struct limits limits;
    struct alias_list aliases;
};

enum answer_status {
    ANSWER_REPLIED,   /* one line was appended, with its LF */
    ANSWER_QUIT,      /* the same, and the connection is to close */
    ANSWER_SILENT,    /* a blank line or a comment; from here on, nothing was appended */
    ANSWER_STATS,     /* a well-formed `stats`, which only the caller can answer */
    ANSWER_DEFERRED,  /* it needs more than budget.quick_steps: ask again without them */
    ANSWER_CANCELLED, /* budget.cancelled was set */
};

struct answer {
    enum answer_status status;
    enum error_code error;
    size_t verb;                       /* its place in verbs[], or VERB_NONE */
    const struct limit_setting *limit; /* that the error is due to, or NULL */
};

struct core *core_new(size_t memory_mib);
void core_free(struct core *core);

/* The caller books its own buffers here, and stores a new limit when the setting changes. */
struct memory *core_memory(struct core *core);
struct table_usage core_table_usage(struct core *core);

struct context *context_new(struct core *core);
void context_free(struct context *context);

/* Answers one line, given without its LF. A CR at its end is dropped. */
struct answer core_answer(struct context *context, const struct core_settings *settings,
                          struct span line, const struct budget *budget, struct text *reply);

/* Appends the reply to a line past limits.line_mib, for a caller that will not hold all of it. */
void core_refuse_long_line(const struct limits *limits, struct text *reply);

/* Whether the line gets no reply. */
bool core_is_silent(struct span line);

/*
 * Appends what is wrong with the alias, and returns ERROR_NONE if it may go in the `games` setting.
 * A rule that is legal but almost surely not meant (see work->is_slip) may go there, since a stored
 * file must open. Only a request that uses such a rule fails.
 */
enum error_code core_check_alias(struct context *context, const struct limits *limits,
                                 const struct game_alias *alias, struct text *problem);
