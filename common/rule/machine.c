/* Evaluates expressions, for all the lanes of a block at once. */
#include "rule/program.h"

#include <assert.h>
#include <inttypes.h>
#include <sys/param.h>

#include "model/game.h"

enum {
    DEFAULT_STATES = 1 << 22,
    DEFAULT_MOVES = 300000000,
    MOVES_PER_STATE = 100, /* that search= allows */
    MOST_ITEMS = 1 << 26,  /* in all the lists that exist at one time */
    STEPS_PER_NODE = 6,
};

uint64_t rule_most_states(const struct work *work)
{
    return MAX(DEFAULT_STATES, work->search ? work->search->asked : 0);
}

struct rule_machine rule_machine_new(struct work *work, const struct rule_program *program)
{
    const uint64_t asked = work->search ? MIN(work->search->asked, INT64_MAX / MOVES_PER_STATE) : 0;
    return (struct rule_machine){.work = work,
                                 .program = program,
                                 .most_moves = MAX(DEFAULT_MOVES, asked * MOVES_PER_STATE),
                                 .first_step = work_steps(work)};
}

void rule_fail_budget(struct work *work, uint64_t most, const char *what)
{
    work_fail(work, ERROR_LIMIT,
              "the rule needs more than %" PRIu64 " %s: search=N allows N states and %d times as "
              "many moves, and 'pattern' looks for a law in the small values",
              most, what, MOVES_PER_STATE);
}

void rule_spend(struct rule_machine *machine, uint64_t moves)
{
    if (moves > machine->most_moves - machine->moves)
        rule_fail_budget(machine->work, machine->most_moves, "moves");
    machine->moves += moves;
}

void rule_fail(const struct rule_machine *machine, enum error_code code, const char *format, ...)
{
    struct work *work = machine->work;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = work_vformat(work, format, arguments);
    va_end(arguments);
    const char *place = machine->state ? "at the state " : "in its constants";
    for (size_t i = 0; machine->state && i < machine->program->width && machine->state[i] >= 0; i++)
        place = work_format(work, "%s%s%" PRId64, place, i ? "/" : "", machine->state[i]);
    work_fail(work, code, "%s, the rule %s", place, problem);
}

static struct rule_column uniform(int64_t number)
{
    return (struct rule_column){.first = number};
}

/* A fault among several lanes only spoils their block, which is then run again in smaller ones. */
static bool is_excused(struct rule_machine *machine)
{
    machine->spoilt = true;
    return machine->lanes > 1;
}

static void report(struct rule_machine *machine, enum rule_op op, unsigned faults)
{
    if (is_excused(machine))
        return;
    if (faults & FAULT_ZERO_DIVISOR)
        rule_fail(machine, ERROR_INVALID, "divides by zero");
    if (faults & FAULT_OVERFLOW)
        rule_fail(machine, ERROR_LIMIT, "overflows: its numbers lie from -2^63 to 2^63-1");
    if (op == OP_ISQRT)
        rule_fail(machine, ERROR_INVALID, "takes the root of a negative number");
    rule_fail(machine, ERROR_INVALID, "has a negative %s", op == OP_POWER ? "exponent" : "shift");
}

int64_t *rule_buffer(struct rule_machine *machine, size_t slot)
{
    machine->spoilt |= machine->is_whole;
    if (machine->spoilt)
        return NULL;
    if (slot >= machine->buffer_count) {
        const size_t old = machine->buffer_count;
        machine->buffers = work_grow(machine->work, machine->buffers, &machine->buffer_count,
                                     slot + 1, sizeof *machine->buffers);
        memset(machine->buffers + old, 0, (machine->buffer_count - old) * sizeof *machine->buffers);
    }
    if (!machine->buffers[slot])
        machine->buffers[slot] = work_allocate(machine->work, RULE_BLOCK, sizeof(int64_t));
    work_charge(machine->work, machine->lanes);
    return machine->buffers[slot];
}

void rule_assign(struct rule_machine *machine, size_t variable, struct rule_column column)
{
    if (machine->lanes == 1) /* an inner loop may read it in many lanes */
        column = uniform(rule_column_at(column, 0));
    int64_t *own = column.items ? rule_buffer(machine, variable) : NULL;
    column.items = own ? memmove(own, column.items, machine->lanes * sizeof *own) : NULL;
    machine->variables[variable] = column;
}

/* Gives the result without visiting each lane, if the two ends of the block decide it. */
static bool operate_on_ends(struct rule_machine *machine, enum rule_op op, struct rule_column *a,
                            struct rule_column b)
{
    const struct rule_operator *operation = &rule_operators[op];
    const enum rule_trend trend = operation->trend;
    if (a->items || b.items || trend == TREND_NONE || (trend == TREND_PRODUCT && a->step && b.step))
        return false;
    const uint64_t last = machine->lanes - 1;
    unsigned faults = 0;
    const int64_t at_first = operation->one(a->first, b.first, &faults);
    const int64_t at_last =
        operation->one(rule_column_at(*a, last), rule_column_at(b, last), &faults);
    int64_t step = 0;
    if (at_first != at_last && trend != TREND_ORDER) {
        const int64_t second = operation->one(rule_column_at(*a, 1), rule_column_at(b, 1), &faults);
        step = rule_operators[OP_SUBTRACT].one(second, at_first, &faults);
    }
    if (faults || (at_first != at_last && trend == TREND_ORDER))
        return false;
    *a = (struct rule_column){.first = at_first, .step = step};
    return true;
}

/* Whether all the lanes are true, or all false, as this says. */
static bool is_everywhere(const struct rule_machine *machine, struct rule_column column, bool truth)
{
    const uint64_t lanes = rule_column_is_uniform(column) ? 1 : machine->lanes;
    uint64_t lane = 0;
    while (lane < lanes && lane < RULE_BLOCK && (rule_column_at(column, lane) != 0) == truth)
        lane++;
    return lane == lanes;
}

static struct rule_column operate(struct rule_machine *machine, const struct rule_node *node,
                                  size_t slot)
{
    const struct rule_operator *operation = &rule_operators[node->op];
    struct rule_column a = rule_evaluate(machine, node->a, slot);
    if ((node->op == OP_BOTH || node->op == OP_EITHER) &&
        is_everywhere(machine, a, node->op == OP_EITHER))
        return uniform(node->op == OP_EITHER);
    const struct rule_column b = rule_evaluate(machine, node->b, slot + 1);
    unsigned faults = 0;
    if (rule_column_is_uniform(a) && rule_column_is_uniform(b)) {
        a.first = operation->one(a.first, b.first, &faults);
    } else if (!operate_on_ends(machine, node->op, &a, b)) {
        int64_t *out = rule_buffer(machine, slot);
        if (!out)
            return uniform(0);
        work_charge(machine->work, (operation->steps - 1) * machine->lanes);
        faults = rule_operate(node->op, out, a, b, machine->lanes);
        a = (struct rule_column){.items = out};
    }
    if (faults)
        report(machine, node->op, faults);
    return a;
}

/* A side that no lane takes is skipped. */
static struct rule_column choose(struct rule_machine *machine, const struct rule_node *node,
                                 size_t slot)
{
    const struct rule_column test = rule_evaluate(machine, node->a, slot);
    const bool truth = rule_column_at(test, 0) != 0;
    if (is_everywhere(machine, test, truth))
        return rule_evaluate(machine, truth ? node->b : node->c, slot);
    const struct rule_column yes = rule_evaluate(machine, node->b, slot + 1);
    const struct rule_column no = rule_evaluate(machine, node->c, slot + 2);
    int64_t *out = rule_buffer(machine, slot);
    for (size_t lane = 0, lanes = out ? machine->lanes : 0; lane < lanes; lane++) {
        const int64_t mask = -(int64_t)(rule_column_at(test, lane) != 0);
        out[lane] = (rule_column_at(yes, lane) & mask) | (rule_column_at(no, lane) & ~mask);
    }
    return (struct rule_column){.items = out};
}

static inline int64_t look_up_one(struct rule_machine *machine, enum rule_node_kind kind, int64_t a,
                                  int64_t b)
{
    if (kind == NODE_IS_PRIME)
        return (uint64_t)a < machine->sieve.length
                   ? sieve_is_prime(machine->sieve, (size_t)a)
                   : rule_is_prime(machine->work, &machine->sieve, a);
    if (kind == NODE_LENGTH)
        return (int64_t)rule_list_length(a);
    if ((uint64_t)b < rule_list_length(a))
        return rule_list_items(machine, a)[b];
    if (!is_excused(machine))
        rule_fail(machine, ERROR_INVALID,
                  "has the index %" PRId64 " in a list of %zu, whose indexes start at 0", b,
                  rule_list_length(a));
    return 0; /* as a list, it is empty */
}

/* The operators that need the machine's lists or its sieve. */
static struct rule_column look_up(struct rule_machine *machine, const struct rule_node *node,
                                  size_t slot)
{
    const enum rule_node_kind kind = node->kind;
    const struct rule_column a = rule_evaluate(machine, node->a, slot);
    const struct rule_column b = rule_evaluate(machine, node->b, slot + 1);
    if (rule_column_is_uniform(a) && rule_column_is_uniform(b))
        return uniform(look_up_one(machine, kind, a.first, b.first));
    int64_t *out = rule_buffer(machine, slot);
    const size_t lanes = out ? machine->lanes : 0;
    if (kind == NODE_IS_PRIME) {
        for (size_t lane = 0; lane < lanes; lane++)
            out[lane] = look_up_one(machine, NODE_IS_PRIME, rule_column_at(a, lane), 0);
    } else {
        for (size_t lane = 0; lane < lanes; lane++)
            out[lane] =
                look_up_one(machine, kind, rule_column_at(a, lane), rule_column_at(b, lane));
    }
    return (struct rule_column){.items = out};
}

/* Room for more numbers. */
static int64_t *extend(struct rule_machine *machine, struct rule_numbers *numbers, uint64_t more)
{
    if (more > MOST_ITEMS - numbers->count)
        rule_fail(machine, ERROR_LIMIT, "makes lists of more than %d items", MOST_ITEMS);
    work_charge(machine->work, more);
    if (numbers->count + more >= numbers->capacity)
        numbers->items = work_grow(machine->work, numbers->items, &numbers->capacity,
                                   numbers->count + more + 1, sizeof *numbers->items);
    numbers->count += more;
    return numbers->items + numbers->count - more;
}

void rule_add_pending(struct rule_machine *machine, struct rule_column column, size_t lanes)
{
    int64_t *items = extend(machine, &machine->pending, lanes);
    for (size_t lane = 0; lane < lanes; lane++)
        items[lane] = rule_column_at(column, lane);
}

/* The list of the last so many items in machine->lists. */
static int64_t newest_list(const struct rule_machine *machine, size_t length)
{
    const size_t place = machine->program->constant_count + machine->lists.count - length;
    return (int64_t)(place << 32 | length);
}

/* The list of the pending items from this one on, which are pending no longer. */
static int64_t close_list(struct rule_machine *machine, size_t first)
{
    const size_t length = machine->pending.count - first;
    int64_t *items = extend(machine, &machine->lists, length);
    if (length > 0)
        memcpy(items, machine->pending.items + first, length * sizeof *items);
    machine->pending.count = first;
    return newest_list(machine, length);
}

static int64_t make_list(struct rule_machine *machine, const struct rule_node *node, size_t slot)
{
    const struct rule_node *nodes = machine->program->nodes;
    const size_t first = machine->pending.count;
    if (node->kind == NODE_COLLECT)
        rule_run_clauses(machine, node->a, slot);
    for (uint32_t item = node->a; node->kind == NODE_LIST && item; item = nodes[item].next)
        rule_add_pending(machine, rule_evaluate(machine, item, slot), 1);
    return close_list(machine, first);
}

/* `copies` times the list a, and then the list b. */
static int64_t join(struct rule_machine *machine, int64_t a, int64_t copies, int64_t b)
{
    const size_t period = rule_list_length(a);
    const size_t repeated = period * (size_t)MIN(MAX(copies, 0), MOST_ITEMS + 1);
    const size_t length = repeated + rule_list_length(b);
    int64_t *items = extend(machine, &machine->lists, length);
    rule_spend(machine, length);
    for (size_t i = 0; i < length; i++)
        items[i] = i < repeated ? rule_list_items(machine, a)[i % period]
                                : rule_list_items(machine, b)[i - repeated];
    return newest_list(machine, length);
}

static int64_t list_digits(struct rule_machine *machine, int64_t n)
{
    size_t length = 1;
    for (int64_t rest = n; rest >= 10; rest /= 10)
        length++;
    int64_t *digits = extend(machine, &machine->lists, length);
    for (size_t i = length; i-- > 0; n /= 10)
        digits[i] = n % 10;
    return newest_list(machine, length);
}

static int64_t list_factors(struct rule_machine *machine, enum rule_node_kind kind, int64_t n)
{
    int64_t primes[RULE_MOST_FACTORS];
    const size_t count = n ? rule_factorise(machine->work, &machine->sieve, n, primes) : 0;
    size_t length = 0;
    if (kind == NODE_DIVISORS && n > 0) {
        length = rule_count_divisors(primes, count);
        work_charge(machine->work, 8 * length);
        rule_list_divisors(primes, count, extend(machine, &machine->lists, 2 * length));
        machine->lists.count -= length;
    }
    for (size_t i = 0; kind == NODE_PRIME_FACTORS && i < count; i++) {
        if (i == 0 || primes[i] != primes[i - 1]) {
            *extend(machine, &machine->lists, 1) = primes[i];
            length++;
        }
    }
    return newest_list(machine, length);
}

static int64_t fold(struct rule_machine *machine, enum rule_op op, int64_t list)
{
    const size_t length = rule_list_length(list);
    const bool is_extreme = op == OP_MIN || op == OP_MAX;
    if (is_extreme && length == 0)
        rule_fail(machine, ERROR_INVALID, "takes the %s of an empty list",
                  op == OP_MIN ? "min" : "max");
    rule_spend(machine, length);
    work_charge(machine->work, length * (2 + rule_operators[op].steps));
    unsigned faults = 0;
    int64_t result = is_extreme ? rule_list_items(machine, list)[0] : 0;
    for (size_t i = 0; i < length; i++)
        result = rule_operators[op].one(result, rule_list_items(machine, list)[i], &faults);
    if (faults)
        report(machine, op, faults);
    return result;
}

static int64_t evaluate_lists(struct rule_machine *machine, const struct rule_node *node,
                              size_t slot)
{
    assert(machine->lanes == 1);
    if (node->kind == NODE_LIST || node->kind == NODE_COLLECT)
        return make_list(machine, node, slot);
    const int64_t a = rule_evaluate_one(machine, node->a, slot);
    const int64_t b = rule_evaluate_one(machine, node->b, slot);
    if (node->kind == NODE_FOLD)
        return fold(machine, node->op, a);
    if (node->kind == NODE_REPEAT || node->kind == NODE_JOIN)
        return node->kind == NODE_REPEAT ? join(machine, a, b, 0) : join(machine, a, 1, b);
    if (a < 0)
        rule_fail(machine, ERROR_INVALID, "asks for the %s of %" PRId64 ", which is negative",
                  node->kind == NODE_DIGITS ? "digits" : "factors", a);
    return node->kind == NODE_DIGITS ? list_digits(machine, a)
                                     : list_factors(machine, node->kind, a);
}

/* Arithmetic is most of the work, and is much quicker without columns. */
int64_t rule_evaluate_one(struct rule_machine *machine, uint32_t node, size_t slot)
{
    const struct rule_node *self = &machine->program->nodes[node];
    if (self->kind == NODE_CONSTANT)
        return self->number;
    if (self->kind == NODE_VARIABLE)
        return rule_column_at(machine->variables[self->number], 0);
    if (self->kind != NODE_OPERATOR)
        return rule_column_at(rule_evaluate(machine, node, slot), 0);
    work_charge(machine->work, STEPS_PER_NODE);
    const int64_t a = rule_evaluate_one(machine, self->a, slot);
    if (self->op == (a ? OP_EITHER : OP_BOTH))
        return a != 0;
    const int64_t b = rule_evaluate_one(machine, self->b, slot);
    unsigned faults = 0;
    const int64_t result = rule_operators[self->op].one(a, b, &faults);
    if (faults)
        report(machine, self->op, faults);
    return result;
}

struct rule_column rule_evaluate(struct rule_machine *machine, uint32_t node, size_t slot)
{
    const struct rule_node *self = &machine->program->nodes[node];
    if (self->kind == NODE_CONSTANT)
        return uniform(self->number);
    if (self->kind == NODE_VARIABLE)
        return machine->variables[self->number];
    work_charge(machine->work, STEPS_PER_NODE);
    switch (self->kind) {
    case NODE_KEEP:
        rule_assign(machine, (size_t)self->number, rule_evaluate(machine, self->a, slot));
        return machine->variables[self->number];
    case NODE_OPERATOR:
        return machine->lanes > 1 ? operate(machine, self, slot)
                                  : uniform(rule_evaluate_one(machine, node, slot));
    case NODE_CHOICE:
        return choose(machine, self, slot);
    case NODE_IS_PRIME:
    case NODE_LENGTH:
    case NODE_INDEX:
        return look_up(machine, self, slot);
    default:
        return uniform(evaluate_lists(machine, self, slot));
    }
}
