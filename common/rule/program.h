/*
 * The inside of the machine: the nodes of a compiled rule, and the state of a run.
 *
 * Every value is an int64_t, and the checker has made sure which of them stand for a sequence. The
 * machine has two evaluators for the same nodes. The *scalar* one (scalar.c, lists.c, clauses.c)
 * finds one value at a time. The *vector* one (columns.c, blocks.c, lockstep.c) finds a column of
 * values, with a lane for each turn of a loop, and so pays for the interpretation only once in a
 * block of turns.
 *
 * The vector evaluator *speculates*: it may compute a lane that the rule would never reach. So a
 * fault there is not reported. It only halts the block, which the scalar evaluator then runs again.
 */
#pragma once

#include "language/factors.h"
#include "rule/machine.h"

enum {
    RULE_MOST_COLUMNS = 16, /* of the results that are written out, and so need no list */
    RULE_MOST_TRACKED = 63, /* a rule with more variables than this is not optimised */
    RULE_GATHERED = 64,     /* single moves that go to the sink as one batch */
    RULE_CROSSINGS = 7,     /* that a machine remembers */
};

/* The comments say what a node's operands are. */
enum rule_node_kind {
    NODE_CONSTANT, /* number */
    NODE_VARIABLE, /* variable */
    NODE_OPERATOR, /* a op b */
    NODE_CHOICE,   /* a ? b : c */
    NODE_HOISTED,  /* a, in the cache `number` for the loop of `variable`; b is the scope */
    NODE_CELL,     /* the program's constant at `number` + `variable`: see unroll.c */
    NODE_IS_PRIME, /* a */
    NODE_LENGTH,   /* of a */
    NODE_INDEX,    /* a[b] */
    NODE_MEMBER,   /* whether b is in a, a constant list that is sorted */

    /* The vector evaluator runs these in lockstep, unless they are scalar. */
    NODE_EXISTS, /* whether the clauses from a reach their NODE_FOUND; `op` is OP_EITHER */
    NODE_FOLD,   /* the numbers that the clauses from a yield, combined by `op` */

    /* It runs these lane by lane. */
    NODE_OVERFLOW, /* what only the plain evaluator can find, such as a constant past 64 bits */
    NODE_WORD,     /* the sequence a as a word of a state; `number` is the field's kind */
    NODE_LIST,     /* any other `function` of the tree: see lists.c */

    /* Clauses. Each goes on to `next`, and `variable` is the first that is free before it. */
    NODE_RANGE, /* for variable in a..b by c while d; b and d may be NULL */
    NODE_EACH,  /* for `number` variables in the list a */
    NODE_IF,    /* if a op 0, where op is == or !=; its cache is `number` */
    NODE_LET,   /* let variable = a */

    /* A chain of clauses ends with one of these. */
    NODE_FOUND,
    NODE_YIELD,  /* the item a; if that is a list, the loops from the variable `number` keep it */
    NODE_PIECES, /* a move to `number` states, whose words are linked from a; b times, or once */
    NODE_LEAVE,  /* the same, for any list a of states */

    /* Its items' types are linked from a, and the last of them repeats. A number has none. */
    NODE_TYPE,
};

struct rule_node;

typedef int64_t rule_function(struct rule_machine *machine, const struct rule_node *node);

struct rule_node {
    enum rule_node_kind kind;
    enum rule_op op;
    int64_t number;
    rule_function *evaluate; /* of an expression, for the scalar evaluator */
    struct rule_node *a, *b, *c, *d;
    struct rule_node *next; /* the next clause, or the next item */
    size_t variable;
    enum expression_kind function;
    bool is_from_end; /* of a slice's bound */
    bool is_unrolled; /* a range whose variable a NODE_CELL may read, so it must step by 1 */

    /* What the compiler found out about it and its operands. */
    bool is_scalar;   /* the vector evaluator would run some of it lane by lane */
    bool makes_lists; /* also in what is hoisted from it */
    bool is_map;      /* a loop that only yields an item of one variable, and makes no list */
    bool has_loop;    /* so it may take any time */
    bool may_fail;    /* by more than an overflow */
    uint64_t uses;    /* a bit for each variable that it reads and does not set */
    uint64_t steps;   /* that the scalar evaluator charges for it */
    size_t serial;    /* its place in the program */
};

/* Whether it reads no variable from this one on. */
static inline bool rule_is_invariant(const struct rule_node *node, size_t variable)
{
    return node->uses >> variable == 0;
}

static inline bool rule_is_call(const struct rule_node *node, enum expression_kind function)
{
    return node->kind == NODE_LIST && node->function == function;
}

struct rule_numbers {
    int64_t *items;
    size_t count;
    size_t capacity;
};

/* A loop that is running. */
struct rule_frame {
    uint64_t stamp; /* it is new for each run of the loop */
    size_t kept;    /* the items of `lists` that outlast a turn */
};

struct rule_cache {
    /* The value of a NODE_HOISTED. It holds while its loop has the same stamp. */
    uint64_t stamp;
    int64_t value;

    /* For a NODE_IF that reads only the variable of a range: which of the first numbers pass it. */
    uint64_t tested;
    struct rule_numbers passing;
};

struct rule_machine {
    struct work *work;
    const struct rule_program *program;
    struct rule_interner interner;
    const int64_t *constants; /* the program's */
    struct factor_table factors;

    const int64_t *state;
    size_t known_fields; /* of the state, for a message */
    struct rule_sink *sink;
    bool is_speculating;
    /* By the sink, an overflow, or a fault while it speculates. All values are then junk. */
    bool is_halted;
    bool has_overflowed; /* outside a speculation, so the plain evaluator must take over */
    struct rule_fallback *fallback;

    /* The scalar evaluator's. */
    struct rule_frame *frames; /* by the loop's first variable */
    struct rule_cache *caches;
    uint64_t stamp;
    struct rule_numbers lists;   /* a stack of the items of the lists that are not constant */
    struct rule_numbers pending; /* a stack of the items of the lists that are being made */

    /* The vector evaluator's. */
    struct rule_column *columns; /* by variable */
    int64_t **buffers;           /* a stack; each has room for RULE_BLOCK numbers */
    size_t buffers_used;
    size_t buffer_count;
    size_t buffer_capacity;

    /* By a hash of a curve's node: the turn in which ranges.c last saw it cross a line. */
    uint64_t crossings[RULE_CROSSINGS];

    /* Single moves that the sink has not yet had. */
    struct rule_batch gathered;
    size_t most_gathered;
    int64_t (*gathered_words)[RULE_GATHERED]; /* by column */
    size_t gathered_capacity;
    struct rule_column *result; /* the columns of one move */
    size_t result_capacity;

    int64_t variables[]; /* the scalar evaluator's */
};

/* In machine.c. */

/* Fails the work, or halts the machine and returns 0, which as a list is empty. */
int64_t rule_fault(struct rule_machine *machine, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3);
int64_t rule_operator_fault(struct rule_machine *machine, enum rule_op op, unsigned faults);

/* Each hands moves to the sink, and says whether to go on. */
bool rule_add_move(struct rule_machine *machine, const int64_t *words, size_t pieces,
                   int64_t copies);
bool rule_add_batch(struct rule_machine *machine, const struct rule_batch *batch);

/* The same for the single moves that have been gathered. */
bool rule_flush(struct rule_machine *machine);

/* In exact.c. After an overflow, each of the first two ends the halt. */

/* Runs one of the rule's kinds of move with the plain evaluator, and says whether to go on. */
bool rule_run_exactly(struct rule_machine *machine, size_t move);

/* The default of the first field that is not known. */
int64_t rule_default_exactly(struct rule_machine *machine);

/* The plain evaluator words the message, so that both name a state alike. */
noreturn void rule_fail_plainly(struct rule_machine *machine, const int64_t *state, size_t width,
                                enum error_code code, const char *problem);

/* In scalar.c. */

/* Sets the `evaluate` of a node that has its operands. */
void rule_set_function(struct rule_node *node);

static inline int64_t rule_evaluate(struct rule_machine *machine, const struct rule_node *node)
{
    if (node->kind == NODE_VARIABLE)
        return machine->variables[node->variable];
    return node->kind == NODE_CONSTANT ? node->number : node->evaluate(machine, node);
}

/*
 * A list is the place of its items, and in its low half their count. The place is in the program's
 * constants if the list has the bit RULE_CONSTANT_LIST, and else in `lists`, which moves as it
 * grows.
 */
#define RULE_CONSTANT_LIST (INT64_C(1) << 31)

static inline int64_t rule_list_at(size_t place, size_t length)
{
    return (int64_t)(place << 32 | length);
}

static inline size_t rule_list_length(int64_t list)
{
    return (size_t)(list & (RULE_CONSTANT_LIST - 1));
}

static inline const int64_t *rule_list_items(const struct rule_machine *machine, int64_t list)
{
    return (list & RULE_CONSTANT_LIST ? machine->constants : machine->lists.items) + (list >> 32);
}

int64_t rule_index_fault(struct rule_machine *machine, int64_t index, size_t length);

/* How many of some sorted numbers are less than x. */
static inline size_t rule_count_below(const int64_t *items, size_t count, int64_t x)
{
    size_t below = 0;
    for (; count > 1; count -= count / 2)
        below += items[below + count / 2] < x ? count / 2 : 0;
    return below + (count > 0 && items[below] < x);
}

/* The kinds from NODE_IS_PRIME to NODE_MEMBER, which both evaluators inline. */
static inline int64_t rule_look_up(struct rule_machine *machine, enum rule_node_kind kind,
                                   int64_t a, int64_t b)
{
    if (kind == NODE_IS_PRIME)
        return rule_is_prime(machine->work, &machine->factors, a);
    const size_t length = rule_list_length(a);
    if (kind == NODE_LENGTH)
        return (int64_t)length;
    const int64_t *items = rule_list_items(machine, a);
    if (kind == NODE_INDEX)
        return (uint64_t)b < length ? items[b] : rule_index_fault(machine, b, length);
    const size_t below = rule_count_below(items, length, b);
    return below < length && items[below] == b;
}

/* In lists.c. */

rule_function *rule_list_function(enum expression_kind function);
rule_function rule_evaluate_word;
rule_function rule_evaluate_fold;

/* The word that stands in a state for the value of a field. */
int64_t rule_word_of(struct rule_machine *machine, enum field_kind kind, int64_t field);

bool rule_grow(struct rule_machine *machine, struct rule_numbers *numbers, uint64_t more);

/* Room for more numbers on a stack, or NULL after a fault. */
static inline int64_t *rule_extend(struct rule_machine *machine, struct rule_numbers *numbers,
                                   uint64_t more)
{
    if (more > numbers->capacity - numbers->count && !rule_grow(machine, numbers, more))
        return NULL;
    numbers->count += more;
    return numbers->items + numbers->count - more;
}

/* A new list with these items, which must not lie in `lists`. */
int64_t rule_list_of(struct rule_machine *machine, const int64_t *items, size_t length);

void rule_sort_numbers(struct work *work, int64_t *items, size_t count);

/* In number_lists.c. */

rule_function rule_evaluate_divisors;
rule_function rule_evaluate_prime_factors;
rule_function rule_evaluate_digits;
rule_function rule_evaluate_zeckendorf;

/* In clauses.c. */

/* Runs a chain of clauses. It returns false if they found what they look for, or were halted. */
bool rule_run_clauses(struct rule_machine *machine, const struct rule_node *clause);

/* Hands over the move to so many copies of a list of states, and says whether to go on. */
bool rule_leave(struct rule_machine *machine, int64_t states, int64_t copies);

/* Starts a new run of the loop of a variable. */
static inline void rule_enter_loop(struct rule_machine *machine, size_t variable)
{
    machine->frames[variable] = (struct rule_frame){++machine->stamp, machine->lists.count};
}

/* Keeps the lists made so far from being dropped by the loops of the variables first to end-1. */
static inline void rule_keep_lists(struct rule_machine *machine, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        machine->frames[i].kept = machine->lists.count;
}

/* How many numbers a range has. */
uint64_t rule_count_turns(struct rule_machine *machine, int64_t from, int64_t to, int64_t step);

/* Whether an item of a list is as long as the loop has variables. If not, that is a fault. */
bool rule_can_unpack(struct rule_machine *machine, const struct rule_node *loop, int64_t item);

/* The turns of a `for`. */
struct rule_loop {
    const struct rule_node *node;
    struct rule_column range; /* of a NODE_RANGE */
    int64_t list;             /* of a NODE_EACH */
    uint64_t turns;
    const struct rule_node *condition; /* its `while`, unless that is known to hold */
    bool is_endless;                   /* it would go on past its turns, and so overflow */
    uint64_t implied;                  /* a bit for each clause of its body that always passes */
};

/* How some turns of a loop have ended. */
enum rule_flow {
    FLOW_ON,
    FLOW_BREAK, /* the loop's `while` failed */
    FLOW_STOP,  /* as when rule_run_clauses() returns false */
    FLOW_AGAIN, /* a speculation failed, and had no effect */
};

/* In ranges.c. */

/*
 * Drops the turns of a range that cannot pass its clauses. If the rest are an interval of moves
 * that the sink takes, it hands them over, and leaves no turns.
 */
void rule_narrow(struct rule_machine *machine, struct rule_loop *loop);

/* In columns.c. */

/* Lanes in which the variables from `first` to `end`-1 differ. They are in machine->columns. */
struct rule_block {
    size_t first;
    size_t end;
    struct rule_mask mask; /* in a lane that is not live, a column holds junk */
};

void rule_add_buffer(struct rule_machine *machine);

/* Pushes a buffer. To pop buffers, set machine->buffers_used back. */
static inline int64_t *rule_buffer(struct rule_machine *machine)
{
    if (machine->buffers_used == machine->buffer_count)
        rule_add_buffer(machine);
    return machine->buffers[machine->buffers_used++];
}

void rule_evaluate_varying(struct rule_machine *machine, const struct rule_block *block,
                           const struct rule_node *node, struct rule_column *column);

/* Finds an expression's column. It may push buffers. */
INLINE void rule_evaluate_column(struct rule_machine *machine, const struct rule_block *block,
                                 const struct rule_node *node, struct rule_column *column)
{
    if (machine->is_halted) {
        *column = (struct rule_column){0};
    } else if (rule_is_invariant(node, block->first)) {
        work_charge(machine->work, node->steps);
        *column = (struct rule_column){.first = rule_evaluate(machine, node)};
    } else if (node->kind == NODE_VARIABLE) {
        *column = machine->columns[node->variable];
    } else {
        rule_evaluate_varying(machine, block, node, column);
    }
}

/* The same with the scalar evaluator, one lane at a time. It pushes one buffer. */
void rule_evaluate_by_lane(struct rule_machine *machine, const struct rule_block *block,
                           const struct rule_node *node, struct rule_column *column);

/* Finds the column only if it is a progression whose first term and step fit in 64 bits. */
bool rule_progression(struct rule_machine *machine, size_t first_variable,
                      const struct rule_node *node, struct rule_column *column);

/* Finds `a op b`. `result` may be a or b. It may pop the buffers from `base` on, and push one. */
void rule_combine(struct rule_machine *machine, const struct rule_block *block, enum rule_op op,
                  const struct rule_column *a, const struct rule_column *b, size_t base,
                  struct rule_column *result);

/* Keeps the lanes in which a test is 0, or those in which it is not. */
void rule_select(struct rule_machine *machine, struct rule_block *block,
                 const struct rule_column *test, bool wants_zero);

/* Sets the scalar evaluator's variables to those of a lane. */
void rule_load_lane(struct rule_machine *machine, const struct rule_block *block, size_t lane);

/* In blocks.c. */

/* Runs some turns of a loop with the vector evaluator. */
enum rule_flow rule_run_block(struct rule_machine *machine, const struct rule_loop *loop,
                              uint64_t first, uint64_t lanes);

/*
 * A filter that reads only the variable of a range, as `if is_prime(k)` does, is run once for each
 * k, and not in each state. This turns the range into the list of the k that pass. It speculates.
 */
void rule_use_cached_filter(struct rule_machine *machine, struct rule_loop *loop);

void rule_unpack_items(struct rule_machine *machine, const struct rule_block *block,
                       const struct rule_node *loop);

/* Sets the variables of a loop, once the column of its first variable holds its items. */
static inline void rule_assign_items(struct rule_machine *machine, struct rule_block *block,
                                     const struct rule_node *loop)
{
    block->end = loop->variable + (size_t)loop->number;
    if (loop->number > 1)
        rule_unpack_items(machine, block, loop);
}

/* Runs an `if` or a `let` in a block. */
void rule_apply_clause(struct rule_machine *machine, struct rule_block *block,
                       const struct rule_node *clause);

/* The moves of a block that has come to a NODE_PIECES, whose words are these columns. */
static inline struct rule_batch rule_batch_of(const struct rule_block *block,
                                              const struct rule_node *result,
                                              const struct rule_column *columns)
{
    return (struct rule_batch){.columns = columns,
                               .pieces = (size_t)result->number,
                               .copies = 1,
                               .lanes = block->mask.lanes,
                               .mask = block->mask.live < block->mask.lanes ? &block->mask : NULL};
}

/* In lockstep.c. Where a loop is too long for that, both go lane by lane. */

/* Finds the column of a NODE_EXISTS or a NODE_FOLD. */
void rule_fold_in_lockstep(struct rule_machine *machine, const struct rule_block *block,
                           const struct rule_node *node, struct rule_column *column);

/* Keeps the lanes in which a NODE_EXISTS finds something, or those in which it finds nothing. */
void rule_select_in_lockstep(struct rule_machine *machine, struct rule_block *block,
                             const struct rule_node *exists, bool wants_none);
