/*
 * The machine, which runs a compiled rule on states of 64-bit words and hands their moves to a
 * sink. It gives the same moves and faults as the plain evaluator, as long as the moves fit.
 *
 * Moves come in *batches*. A batch has a *lane* for each move, and a *column* for each word that
 * the moves leave. The machine has no budget of its own: it charges the work for all that it does.
 */
#pragma once

#include "language/tree.h"
#include "rule/operators.h"
#include "rule/sequences.h"

struct rule_program {
    size_t width;
    size_t start;      /* the fields that have no default */
    const char *names; /* of the fields, as "n,m" */
    enum field_kind kinds[RULE_MOST_WIDTH];
    bool may_split; /* some move may leave more than one state */

    /* Private. */
    struct span text;
    const struct rule_node *defaults; /* linked by `next` */
    const struct rule_node *moves;    /* the same; the `a` of each is its first clause */
    const int64_t *constants;         /* the items of the constant lists */
    size_t variable_count;
    size_t cache_count;
};

/* Reads a rule, and compiles it into the memory of a table, whose builder the request must be. */
struct rule_program rule_compile(struct work *work, struct table *table, struct span text);

/* A live lane is a move to `copies` times its pieces, unless a word is negative. */
struct rule_batch {
    const struct rule_column *columns; /* `width` for each piece */
    size_t pieces;
    uint64_t copies; /* at least 1 */
    uint64_t lanes;  /* at most RULE_BLOCK, unless it is an interval */
    /*
     * An interval has one piece, one copy and no mask. Its columns are progressions, whose steps
     * are not all 0, and no lane holds a negative word.
     */
    bool is_interval;
    const struct rule_mask *mask; /* NULL if all the lanes are live */
};

INLINE uint64_t rule_batch_count(const struct rule_batch *batch)
{
    return batch->mask ? batch->mask->live : batch->lanes;
}

INLINE struct rule_cursor rule_batch_live(const struct rule_batch *batch)
{
    return (struct rule_cursor){.words = batch->mask ? batch->mask->words : NULL,
                                .lanes = batch->lanes};
}

/* Embed it first in a struct of your own. */
struct rule_sink {
    bool (*take)(struct rule_sink *self, const struct rule_batch *batch); /* false: no more */
    bool takes_intervals; /* if not, they come in blocks as all else does */
    bool stops_early;     /* a hint that it often wants only a few moves, so batches start small */
    bool ignores_order;   /* of the pieces of a move, so it needs only one of [a, b] and [b, a] */
};

/* The interner gives the work, and turns lists and strings into words. */
struct rule_machine *rule_machine_new(const struct rule_program *program,
                                      struct rule_interner interner);

/*
 * Hands the moves of a state to a sink, in the rule's order. A fault fails the work only if the
 * sink has had all the moves before it, and wants more. Some moves may come again. A sink must not
 * run the same machine.
 */
void rule_run_moves(struct rule_machine *machine, const int64_t *state, struct rule_sink *sink);

/* Fills in the fields of a state after the first `given`. */
void rule_run_defaults(struct rule_machine *machine, int64_t *state, size_t given);

/*
 * Finds all the moves of up to RULE_BLOCK states at once, in no order. `states` has a column for
 * each field. The sink gets *rows*: batches of one copy, in which lane i is a move of state i or is
 * not live. A fault of the rule does not fail the work. It makes this return false, as does a state
 * with many moves, a move to many pieces, or a sink that wants no more.
 */
bool rule_run_states(struct rule_machine *machine, const struct rule_column *states, size_t lanes,
                     struct rule_sink *sink);

/* Fails with the message "at the state S, the rule ...". */
noreturn void rule_fail_at_state(struct rule_machine *machine, const int64_t *state,
                                 enum error_code code, const char *format, ...) PRINTF_LIKE(4);
