/*
 * A compiled rule, and the machine that runs it.
 *
 * Every value is an int64_t, and the compiler has checked which of them stand for a list or a
 * tuple. The machine runs the innermost `for` of some clauses a block at a time: each expression
 * then gives a column, with one *lane* for each turn of the loop. Everywhere else there is a single
 * lane.
 */
#pragma once

#include "language/tree.h"
#include "rule/tree.h"

enum {
    RULE_BLOCK = 512, /* lanes */
};

/* The comments say what a node's fields hold. A clause goes on to the clause `c`. */
enum rule_node_kind {
    NODE_CONSTANT,      /* number */
    NODE_VARIABLE,      /* the variable `number` */
    NODE_KEEP,          /* a, which the variable `number` is set to */
    NODE_OPERATOR,      /* a op b */
    NODE_CHOICE,        /* a ? b : c */
    NODE_IS_PRIME,      /* of a */
    NODE_LENGTH,        /* of a */
    NODE_INDEX,         /* a[b] */
    NODE_FOLD,          /* op over the list a; from here on, a node needs a single lane */
    NODE_LIST,          /* `number` items from a on, linked by `next`; a tuple too */
    NODE_REPEAT,        /* the list a, b times */
    NODE_JOIN,          /* the lists a and b */
    NODE_DIVISORS,      /* of a */
    NODE_PRIME_FACTORS, /* of a */
    NODE_DIGITS,        /* of a */
    NODE_COLLECT,       /* the list of what the clauses from a yield */
    NODE_RANGE,         /* a..b by c */
    NODE_FOR,           /* b variables from `number` on, over the range or list a */
    NODE_IF,            /* a op 0, with `number` variables in scope; op is == or != */
    NODE_LET,           /* sets the variable `number` to a */
    NODE_YIELD,         /* a, to its NODE_COLLECT */
    NODE_PIECES,        /* a move to the states of the NODE_LIST a, b times over */
    NODE_LEAVE,         /* the same for any list a */
};

/* It only steers the choice between ways that give the same result. */
enum rule_cost {
    COST_LINEAR, /* sums and products */
    COST_LOW,
    COST_HIGH,
};

/* Nodes refer to one another by index. Node 0 is the constant 0, and stands for none. */
struct rule_node {
    uint8_t kind;
    uint8_t op;
    bool one_lane;     /* it or a node under it needs a single lane */
    uint8_t cost;      /* of an expression, or of the numbers of a NODE_PIECES */
    bool yields_lists; /* of a clause: the lists that it makes may outlast it */
    uint32_t a, b, c;
    uint32_t next;
    int64_t number;
};

struct rule_program {
    size_t width;
    size_t start;      /* the numbers of a state that have no default */
    const char *names; /* of those numbers, as "n,m" */
    enum field_kind kinds[RULE_MOST_WIDTH];
    uint32_t defaults[RULE_MOST_WIDTH];
    uint32_t moves; /* the first clause of each, linked by `next` */
    size_t variable_count;
    const struct rule_node *nodes;
    size_t node_count;
    const int64_t *constants; /* the items of the constant lists */
    size_t constant_count;
};

/* A program that is being made. */
struct rule_draft {
    struct work *work;
    struct rule_program program;
    struct rule_node *nodes; /* the program's */
    size_t capacity;
};

/* Adds a node whose operands are there already, or others that do the same. Returns its index. */
uint32_t rule_draft_add(struct rule_draft *draft, struct rule_node node);

/* Reads a rule and checks it. The program is in the request's memory. */
struct rule_program rule_compile(const struct rule_source *source);

/* The lanes that pass a filter: those whose item is 0, or those whose item is not. */
struct rule_mask {
    const int64_t *items; /* NULL: all pass */
    bool wants_zero;
};

static inline bool rule_mask_passes(struct rule_mask mask, size_t lane)
{
    return (mask.items[lane] == 0) == mask.wants_zero;
}

/* Moves: each lane that passes leaves `copies` times its pieces, unless they hold a negative
 * number. */
struct rule_batch {
    const struct rule_column *columns; /* `width` for each piece */
    size_t pieces;
    uint64_t copies;  /* at least 1 */
    uint64_t lanes;   /* at most RULE_BLOCK, unless it is an interval */
    bool is_interval; /* its one column has the step 1 or -1, and no negative number */
    struct rule_mask mask;
};

/* Embed it first in a struct of your own. */
struct rule_sink {
    bool (*take)(struct rule_sink *self, const struct rule_batch *batch); /* false: no more */
    bool takes_intervals; /* if not, they come in blocks as all else does */
};

struct rule_numbers {
    int64_t *items;
    size_t count;
    size_t capacity;
};

struct rule_machine {
    struct work *work;
    const struct rule_program *program;
    uint64_t most_moves;
    uint64_t moves;      /* so far: turns of loops and items of lists count too */
    uint64_t first_step; /* the work's count from which the steps of those moves are reckoned */

    const int64_t *state; /* for messages; NULL while constants are made */
    struct rule_sink *sink;
    bool stopped;
    struct rule_column *variables;
    size_t variable_capacity;
    struct rule_column *columns; /* of a batch */
    size_t column_capacity;
    int64_t **buffers; /* of RULE_BLOCK numbers: one for each variable, and then a stack */
    size_t buffer_count;
    struct rule_numbers lists;   /* the items of the lists that are not constant */
    struct rule_numbers pending; /* the items of those that are being made */
    struct sieve sieve;

    /* The block in hand. */
    uint64_t lanes;
    size_t first_variable; /* those from here on differ between lanes */
    size_t loops;          /* that are open */
    bool is_whole;         /* it is a whole range, of any length, so only progressions will do */
    bool spoilt;           /* it met a fault, perhaps in a lane that would have skipped it */
};

/* In clauses.c. */

/* Hands the moves of a state to a sink, in the rule's order. */
void rule_run_moves(struct rule_machine *machine, const int64_t *state, struct rule_sink *sink);

/* Fills in the numbers of a state after the first `given`. */
void rule_run_defaults(struct rule_machine *machine, int64_t *state, size_t given);

/* The value of an expression that uses no variable from outside. */
int64_t rule_run_constant(struct rule_machine *machine, uint32_t node);

/* `slot` is the first buffer that they may use. */
void rule_run_clauses(struct rule_machine *machine, uint32_t node, size_t slot);

/* In machine.c. */

struct rule_machine rule_machine_new(struct work *work, const struct rule_program *program);

/* An expression's column. Its items are in the buffer `slot`, or are a variable's. */
struct rule_column rule_evaluate(struct rule_machine *machine, uint32_t node, size_t slot);

/* The same where there is one lane. */
int64_t rule_evaluate_one(struct rule_machine *machine, uint32_t node, size_t slot);

/* A buffer for the lanes in hand. NULL if the block is spoilt, as a whole range then is. */
int64_t *rule_buffer(struct rule_machine *machine, size_t slot);

void rule_assign(struct rule_machine *machine, size_t variable, struct rule_column column);

/* A list is the place of its items, and in its low half their count. Lists may move as more come.
 */
static inline size_t rule_list_length(int64_t list)
{
    return (size_t)list & UINT32_MAX;
}

static inline const int64_t *rule_list_items(const struct rule_machine *machine, int64_t list)
{
    const size_t place = (size_t)list >> 32;
    const size_t constants = machine->program->constant_count;
    return place < constants ? machine->program->constants + place
                             : machine->lists.items + (place - constants);
}

/* Adds the lanes of a column to the list that is being made. */
void rule_add_pending(struct rule_machine *machine, struct rule_column column, size_t lanes);

/* Counts moves, and fails past `most_moves`. */
void rule_spend(struct rule_machine *machine, uint64_t moves);

/* Fails with a message that names the state in hand. */
noreturn void rule_fail(const struct rule_machine *machine, enum error_code code,
                        const char *format, ...) PRINTF_LIKE(3);

/* What a request may reach, which its search= raises. */
uint64_t rule_most_states(const struct work *work);
noreturn void rule_fail_budget(struct work *work, uint64_t most, const char *what);
