/*
 * Narrows a range to the turns that can pass its clauses, so that `for k in 0..n if 2*k <= n and
 * k%2 == 1` costs no more than `for k in 1..n/2 by 2`.
 *
 * This is done each time that the loop starts, when all the outer variables are known numbers. A
 * linear expression is then an arithmetic progression in the turn, and a comparison or a congruence
 * of such expressions is solved for the turn. A test that then holds in all the remaining turns is
 * *implied*, and is not run. A turn is dropped only if nothing that it would run can fault.
 */
#include "rule/program.h"

#include <sys/param.h>

#include "language/arithmetic.h"

enum {
    MOST_CLAUSES = 64, /* that are looked at */
    STEPS_PER_TEST = 6,
};

/* The turns `first`, `first` + `stride`, and so on. No other turn passes the test that gave them.
 */
struct turns {
    uint64_t first;
    uint64_t count;
    uint64_t stride;
    bool is_exact; /* all of them pass it */
};

struct narrower {
    struct rule_machine *machine;
    struct rule_loop *loop;
    size_t end; /* of the variables that have a column */
};

static struct turns all_or_none(uint64_t count, bool passes)
{
    return (struct turns){0, passes ? count : 0, 1, true};
}

static struct turns unknown(uint64_t count)
{
    return (struct turns){0, count, 1, false};
}

/* The least run of consecutive turns that holds both. */
static struct turns hull(struct turns a, struct turns b)
{
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    const uint64_t first = MIN(a.first, b.first);
    const uint64_t last =
        MAX(a.first + (a.count - 1) * a.stride, b.first + (b.count - 1) * b.stride);
    const bool touch = a.stride == 1 && b.stride == 1 && a.first <= b.first + b.count &&
                       b.first <= a.first + a.count;
    return (struct turns){first, last - first + 1, 1, a.is_exact && b.is_exact && touch};
}

static struct turns intersect(struct turns a, struct turns b)
{
    if (a.stride != 1 || b.stride != 1) {
        a = a.count < b.count ? a : b;
        a.is_exact = a.count == 0;
        return a;
    }
    const uint64_t first = MAX(a.first, b.first);
    const uint64_t end = MIN(a.first + a.count, b.first + b.count);
    return (struct turns){first, end > first ? end - first : 0, 1, a.is_exact && b.is_exact};
}

/* The turns in which a progression is at least 0, or those in which it is negative. */
static struct turns solve_sign(struct rule_column x, uint64_t count, bool is_negative)
{
    const bool starts_right = (x.first < 0) == is_negative;
    if (x.step == 0 || (x.step < 0) == (x.first < 0))
        return all_or_none(count, starts_right);
    /* The last turn in which it has the sign that it starts with. */
    const uint64_t distance = (uint64_t)(x.first < 0 ? ~x.first : x.first);
    const uint64_t last = magnitude(x.step) == 1 ? distance : distance / magnitude(x.step);
    const uint64_t before = MIN(last + 1, count);
    return starts_right ? (struct turns){0, before, 1, true}
                        : (struct turns){before, count - before, 1, true};
}

/* The turns in which `a op b` has the given truth, for a comparison of two progressions. */
static struct turns solve_order(enum rule_op op, struct rule_column a, struct rule_column b,
                                uint64_t count, bool truth)
{
    if (op == OP_EQUAL || op == OP_UNEQUAL) {
        const bool is_equal = truth == (op == OP_EQUAL);
        const struct turns one = solve_order(OP_AT_LEAST, a, b, count, is_equal);
        const struct turns other = solve_order(OP_AT_MOST, a, b, count, is_equal);
        return is_equal ? intersect(one, other) : hull(one, other);
    }
    const bool is_mirrored = op == OP_GREATER || op == OP_AT_MOST;
    struct rule_column difference = is_mirrored ? b : a;
    if (!rule_operate_on_progressions(OP_SUBTRACT, &difference, is_mirrored ? a : b))
        return unknown(count);
    return solve_sign(difference, count, truth == (op == OP_LESS || op == OP_GREATER));
}

static bool progression(const struct narrower *narrower, const struct rule_node *node,
                        struct rule_column *column)
{
    return rule_progression(narrower->machine, narrower->loop->node->variable, node, column);
}

/* The m > 0 for which a node is `x % m` or `x & m-1`, or else 0. */
static int64_t modulus_of(const struct narrower *narrower, const struct rule_node *node)
{
    struct rule_column m;
    if (node->kind != NODE_OPERATOR || (node->op != OP_MODULO && node->op != OP_AND) ||
        !progression(narrower, node->b, &m) || m.step != 0 || m.first <= 0)
        return 0;
    if (node->op == OP_MODULO)
        return m.first;
    return m.first < INT64_MAX && (m.first & (m.first + 1)) == 0 ? m.first + 1 : 0;
}

/* The turns in which `x % m` is `residue`, or is not. It is solved where x steps by 0, 1 or -1. */
static struct turns solve_residue(const struct narrower *narrower, const struct rule_node *node,
                                  int64_t residue, bool is_equal)
{
    const uint64_t count = narrower->loop->turns;
    const int64_t m = modulus_of(narrower, node);
    struct rule_column x;
    if (m == 0 || !progression(narrower, node->a, &x))
        return unknown(count);
    unsigned faults = 0;
    const int64_t start = modulo(x.first, m, &faults);
    const int64_t step = modulo(x.step, m, &faults);
    if (step == 0 || residue < 0 || residue >= m)
        return all_or_none(count, (start == residue) == is_equal);
    if ((step != 1 && step != m - 1) || (!is_equal && m != 2))
        return unknown(count);
    const int64_t gap = (is_equal ? residue : 1 - residue) - start;
    const uint64_t first = (uint64_t)modulo(step == 1 ? gap : -gap, m, &faults);
    const uint64_t passing = first < count ? (count - 1 - first) / (uint64_t)m + 1 : 0;
    return (struct turns){first, passing, (uint64_t)m, true};
}

static struct turns solve(const struct narrower *narrower, const struct rule_node *test,
                          bool truth);

static struct turns solve_comparison(const struct narrower *narrower, const struct rule_node *test,
                                     bool truth)
{
    const uint64_t count = narrower->loop->turns;
    struct rule_column a;
    struct rule_column b;
    const bool has_a = progression(narrower, test->a, &a);
    const bool has_b = progression(narrower, test->b, &b);
    if (has_a && has_b)
        return solve_order(test->op, a, b, count, truth);
    const struct rule_column known = has_a ? a : b;
    const struct rule_node *other = has_a ? test->b : test->a;
    if (test->op < OP_EQUAL || !(has_a || has_b) || known.step != 0)
        return unknown(count);
    const bool is_equal = truth == (test->op == OP_EQUAL);
    return known.first == 0 ? solve(narrower, other, !is_equal)
                            : solve_residue(narrower, other, known.first, is_equal);
}

/* A member of a sorted list lies between its ends. */
static struct turns solve_member(const struct narrower *narrower, const struct rule_node *test,
                                 struct rule_column x)
{
    const uint64_t count = narrower->loop->turns;
    const int64_t *set = rule_list_items(narrower->machine, test->a->number);
    const struct rule_column least = {.first = set[0]};
    const struct rule_column greatest = {.first = set[rule_list_length(test->a->number) - 1]};
    return intersect(unknown(count), intersect(solve_order(OP_AT_LEAST, x, least, count, true),
                                               solve_order(OP_AT_MOST, x, greatest, count, true)));
}

/* The turns in which a test may have the given truth. In the others it cannot fault. */
static struct turns solve(const struct narrower *narrower, const struct rule_node *test, bool truth)
{
    const uint64_t count = narrower->loop->turns;
    struct rule_column x;
    work_charge(narrower->machine->work, STEPS_PER_TEST);
    if (progression(narrower, test, &x))
        return solve_order(OP_UNEQUAL, x, (struct rule_column){0}, count, truth);
    if (test->kind == NODE_MEMBER && truth && progression(narrower, test->b, &x))
        return solve_member(narrower, test, x);
    if (test->kind != NODE_OPERATOR)
        return unknown(count);
    if (test->op <= OP_UNEQUAL)
        return solve_comparison(narrower, test, truth);
    if (test->op != OP_BOTH && test->op != OP_EITHER)
        return solve_residue(narrower, test, 0, !truth);
    const struct turns a = solve(narrower, test->a, truth);
    const struct turns b = solve(narrower, test->b, truth);
    if (truth != (test->op == OP_BOTH))
        return hull(a, b);
    return intersect(a, a.is_exact || !test->a->may_fail ? b : unknown(count));
}

/* Keeps only these turns, and says whether it could. */
static bool restrict_to(const struct narrower *narrower, struct turns turns)
{
    struct rule_machine *machine = narrower->machine;
    const size_t first = narrower->loop->node->variable;
    const int64_t stride = turns.count > 1 ? (int64_t)turns.stride : 1;
    int64_t step = 0;
    if (machine->is_halted)
        return false;
    for (size_t i = first; stride > 1 && i < narrower->end; i++)
        if (__builtin_mul_overflow(machine->columns[i].step, stride, &step))
            return false;
    for (size_t i = first; i < narrower->end; i++) {
        struct rule_column *column = &machine->columns[i];
        if (!column->items) {
            *column = rule_column_from(*column, turns.first);
            column->step *= stride;
        }
    }
    narrower->loop->range = machine->columns[first];
    narrower->loop->turns = turns.count;
    return true;
}

/* Ends the range where its `while` first fails, if that can be found. */
static bool narrow_condition(const struct narrower *narrower)
{
    struct rule_loop *loop = narrower->loop;
    const struct turns failing = solve(narrower, loop->condition, false);
    if (!failing.is_exact || narrower->machine->is_halted)
        return false;
    if (failing.count > 0) {
        loop->turns = failing.first;
        loop->is_endless = false;
    }
    loop->condition = NULL;
    return true;
}

/* Says whether the clause is now known to pass in every turn. */
static bool narrow_clause(struct narrower *narrower, const struct rule_node *clause)
{
    if (clause->kind == NODE_IF) {
        const struct turns passing = solve(narrower, clause->a, clause->op == OP_UNEQUAL);
        return restrict_to(narrower, passing) && passing.is_exact;
    }
    static const int64_t no_progression;
    struct rule_column column;
    if (!progression(narrower, clause->a, &column) ||
        !rule_progression_fits(column, narrower->loop->turns))
        column = (struct rule_column){.items = &no_progression};
    narrower->machine->columns[narrower->end++] = column;
    return !column.items;
}

/* Drops the turns whose result has a negative number. Says whether the rest form an interval. */
static bool narrow_result(const struct narrower *narrower, const struct rule_node *result,
                          struct rule_column *columns)
{
    struct turns turns = all_or_none(narrower->loop->turns, true);
    bool is_linear = true;
    bool moves = false;
    size_t count = 0;
    for (const struct rule_node *word = result->a; word; word = word->next) {
        if (progression(narrower, word, &columns[count]))
            turns = intersect(turns, solve_sign(columns[count++], narrower->loop->turns, false));
        else if (word->may_fail)
            return false;
        else
            is_linear = false;
    }
    if (!restrict_to(narrower, turns) || turns.count == 0)
        return false;
    for (size_t i = 0; i < count; i++) {
        is_linear &= rule_progression_fits(columns[i], turns.first + turns.count);
        moves |= columns[i].step != 0;
        columns[i] = rule_column_from(columns[i], turns.first);
    }
    return is_linear && moves && result->number == 1;
}

/* Says whether the loop's moves are now an interval, with these columns. */
static bool narrow(struct narrower *narrower, struct rule_column *columns)
{
    struct rule_loop *loop = narrower->loop;
    if (loop->condition && !narrow_condition(narrower))
        return false;
    const struct rule_node *clause = loop->node->next;
    bool is_all_implied = true;
    for (size_t i = 0; clause->kind == NODE_IF || clause->kind == NODE_LET;
         i++, clause = clause->next) {
        if (i == MOST_CLAUSES || loop->turns == 0 || narrower->machine->is_halted)
            return false;
        const bool is_implied = narrow_clause(narrower, clause);
        if (!is_implied && clause->may_fail)
            return false;
        is_all_implied &= is_implied;
        loop->implied |= (uint64_t)(is_implied && clause->kind == NODE_IF) << i;
    }
    return clause->kind == NODE_PIECES && !clause->b && loop->turns > 0 &&
           narrow_result(narrower, clause, columns) && is_all_implied;
}

void rule_narrow(struct rule_machine *machine, struct rule_loop *loop)
{
    const bool was_speculating = machine->is_speculating;
    struct narrower narrower = {machine, loop, loop->node->variable + 1};
    struct rule_column columns[RULE_MOST_COLUMNS];
    machine->columns[loop->node->variable] = loop->range;
    machine->is_speculating = true;
    const bool is_interval = narrow(&narrower, columns);
    machine->is_speculating = was_speculating;
    machine->is_halted = false;
    if (!is_interval || !machine->sink->takes_intervals)
        return;
    rule_add_batch(machine, &(struct rule_batch){.columns = columns,
                                                 .pieces = 1,
                                                 .copies = 1,
                                                 .lanes = loop->turns,
                                                 .is_interval = true});
    loop->turns = 0;
}
