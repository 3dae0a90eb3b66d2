/*
 * Narrows a range to the turns that can pass its clauses, so that `for k in 0..n if 2*k <= n and
 * k%2 == 1` costs no more than `for k in 1..n/2 by 2`.
 *
 * This is done each time that the loop starts, when all the outer variables are known numbers. A
 * linear expression is then an arithmetic progression in the turn, and a comparison or a congruence
 * of such expressions is solved for the turn. Where one side is not linear but only rises, as in
 * `k*k <= n`, the turn at which it crosses the other is found by binary search. A test that then
 * holds in all the remaining turns is *implied*, and is not run. A turn is dropped only if nothing
 * that it would run can fault.
 */
#include "rule/program.h"

#include "language/arithmetic.h"

enum {
    MOST_CLAUSES = 64, /* that are looked at */
    STEPS_PER_RANGE = 30,
    STEPS_PER_TEST = 12,
};

/* The turns `first`, `first` + `stride`, and so on. No other turn passes their test. */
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

/* The turns from `middle` on, or those before it. */
INLINE struct turns part_at(uint64_t middle, uint64_t count, bool is_later)
{
    return is_later ? (struct turns){middle, count - middle, 1, true} : all_or_none(middle, true);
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

INLINE struct turns intersect(struct turns a, struct turns b)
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
INLINE struct turns solve_sign(struct rule_column x, uint64_t count, bool is_negative)
{
    const bool starts_right = (x.first < 0) == is_negative;
    if (x.step == 0 || (x.step < 0) == (x.first < 0))
        return all_or_none(count, starts_right);
    /* The last turn in which it has the sign that it starts with. */
    const uint64_t distance = (uint64_t)(x.first < 0 ? ~x.first : x.first);
    const uint64_t step = magnitude(x.step);
    const uint64_t last = step <= 2 ? distance >> step / 2 : distance / step;
    return part_at(MIN(last + 1, count), count, !starts_right);
}

static bool progression(const struct narrower *narrower, const struct rule_node *node,
                        struct rule_column *column)
{
    return rule_progression(narrower->machine, narrower->loop->node->variable, node, column);
}

/* Whether an expression such as k*k or 2**k is at least `least`, and never falls in the loop. */
static bool rises(const struct narrower *narrower, const struct rule_node *node, int64_t least)
{
    struct rule_column x;
    if (progression(narrower, node, &x))
        return x.first >= least && x.step >= 0;
    if (node->kind != NODE_OPERATOR || least > 0)
        return false;
    const bool is_by_constant = node->b->kind == NODE_CONSTANT && node->b->number > 0;
    if (node->op == OP_DIVIDE || (node->op == OP_POWER && is_by_constant))
        return is_by_constant && rises(narrower, node->a, 0);
    return (node->op == OP_ADD || node->op == OP_MULTIPLY || node->op == OP_SHIFT_LEFT ||
            node->op == OP_POWER) &&
           rises(narrower, node->a, node->op == OP_POWER) && rises(narrower, node->b, 0);
}

/* One side of a comparison: a progression, or else an expression that rises. */
struct side {
    struct rule_column line;
    const struct rule_node *curve;
};

/* Whether the curve is past the line in a turn. Where it overflows, that is only likely. */
static bool is_past(const struct narrower *narrower, struct side sides, bool may_touch,
                    uint64_t turn)
{
    struct rule_machine *machine = narrower->machine;
    for (size_t i = narrower->loop->node->variable; i < narrower->end; i++)
        if (!machine->columns[i].items)
            machine->variables[i] = rule_column_at(machine->columns[i], turn);
    work_charge(machine->work, STEPS_PER_TEST + sides.curve->steps);
    machine->is_halted = false;
    const int64_t height = rule_evaluate(machine, sides.curve);
    const int64_t line = rule_column_at(sides.line, turn);
    return machine->is_halted || height > line || (may_touch && height == line);
}

/*
 * The turns from the one in which a curve gets past a line, or those before it. It first tries the
 * turn that it found last time, and then a galloping search.
 */
static struct turns solve_crossing(const struct narrower *narrower, struct side sides,
                                   bool may_touch, bool wants_past)
{
    const uint64_t count = narrower->loop->turns;
    if (narrower->machine->is_halted || sides.line.step > 0 ||
        !rule_progression_fits(sides.line, count))
        return unknown(count);
    uint64_t *last = &narrower->machine->crossings[sides.curve->serial % RULE_CROSSINGS];
    const bool is_same = *last > 0 && *last < count &&
                         !is_past(narrower, sides, may_touch, *last - 1) &&
                         is_past(narrower, sides, may_touch, *last);
    if (!is_same && !is_past(narrower, sides, may_touch, count - 1))
        return all_or_none(count, !wants_past);
    uint64_t low = is_same ? *last : 0;
    uint64_t high = is_same ? *last : count - 1;
    while (low < high) {
        const uint64_t middle = low + MIN(low, (high - low) / 2);
        if (is_past(narrower, sides, may_touch, middle))
            high = middle;
        else
            low = middle + 1;
    }
    *last = low;
    is_past(narrower, sides, may_touch, low);
    const bool is_sure = !narrower->machine->is_halted;
    narrower->machine->is_halted = false;
    return is_sure ? part_at(low, count, wants_past) : unknown(count);
}

/* The turns in which `a op b` has the given truth. At most one side is a curve. */
static struct turns solve_order(const struct narrower *narrower, enum rule_op op, struct side a,
                                struct side b, bool truth)
{
    if (op == OP_EQUAL || op == OP_UNEQUAL) {
        const bool is_equal = truth == (op == OP_EQUAL);
        const struct turns one = solve_order(narrower, OP_AT_LEAST, a, b, is_equal);
        const struct turns other = solve_order(narrower, OP_AT_MOST, a, b, is_equal);
        return is_equal ? intersect(one, other) : hull(one, other);
    }
    if (op != OP_LESS)
        return op == OP_AT_LEAST
                   ? solve_order(narrower, OP_LESS, a, b, !truth)
                   : solve_order(narrower, OP_LESS, b, a, truth == (op == OP_GREATER));
    if (a.curve)
        return solve_crossing(narrower, (struct side){b.line, a.curve}, true, !truth);
    if (b.curve)
        return solve_crossing(narrower, (struct side){a.line, b.curve}, false, truth);
    if (!rule_operate_on_progressions(OP_SUBTRACT, &a.line, &a.line, &b.line, 1))
        return unknown(narrower->loop->turns);
    return solve_sign(a.line, narrower->loop->turns, truth);
}

static struct side level(int64_t number)
{
    return (struct side){.line.first = number};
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

static struct turns solve_comparison(const struct narrower *narrower, enum rule_op op,
                                     const struct rule_node *sides, bool truth)
{
    struct side a = {0};
    struct side b = {0};
    a.curve = progression(narrower, sides->a, &a.line) ? NULL : sides->a;
    b.curve = progression(narrower, sides->b, &b.line) ? NULL : sides->b;
    const struct rule_node *curve = a.curve ? a.curve : b.curve;
    const struct rule_column line = a.curve ? b.line : a.line;
    if (a.curve && b.curve)
        return unknown(narrower->loop->turns);
    if (!curve || rises(narrower, curve, 0))
        return solve_order(narrower, op, a, b, truth);
    if (op < OP_EQUAL || line.step != 0)
        return unknown(narrower->loop->turns);
    const bool is_equal = truth == (op == OP_EQUAL);
    return line.first == 0 ? solve(narrower, curve, !is_equal)
                           : solve_residue(narrower, curve, line.first, is_equal);
}

/* A member of a sorted list lies between its ends. */
static struct turns solve_member(const struct narrower *narrower, int64_t list, struct side x)
{
    const int64_t *set = rule_list_items(narrower->machine, list);
    const struct side greatest = level(set[rule_list_length(list) - 1]);
    return intersect(unknown(narrower->loop->turns),
                     intersect(solve_order(narrower, OP_AT_LEAST, x, level(set[0]), true),
                               solve_order(narrower, OP_AT_MOST, x, greatest, true)));
}

/* The turns in which a test may have the given truth. In the others it cannot fault. */
static struct turns solve(const struct narrower *narrower, const struct rule_node *test, bool truth)
{
    const uint64_t count = narrower->loop->turns;
    struct side x = {0};
    work_charge(narrower->machine->work, STEPS_PER_TEST);
    if (progression(narrower, test, &x.line))
        return solve_order(narrower, OP_UNEQUAL, x, level(0), truth);
    if (test->kind == NODE_MEMBER && truth && progression(narrower, test->b, &x.line))
        return solve_member(narrower, test->a->number, x);
    if (test->kind != NODE_OPERATOR)
        return unknown(count);
    if (test->op <= OP_UNEQUAL)
        return solve_comparison(narrower, test->op, test, truth);
    if (test->op != OP_BOTH && test->op != OP_EITHER)
        return solve_residue(narrower, test, 0, !truth);
    const struct turns a = solve(narrower, test->a, truth);
    const struct turns b = solve(narrower, test->b, truth);
    if (truth != (test->op == OP_BOTH))
        return hull(a, b);
    return intersect(a, a.is_exact || !test->a->may_fail ? b : unknown(count));
}

/* Keeps only these turns, and says whether it could. */
INLINE bool restrict_to(const struct narrower *narrower, struct turns turns)
{
    struct rule_machine *machine = narrower->machine;
    const size_t first = narrower->loop->node->variable;
    const int64_t stride = turns.count > 1 ? (int64_t)turns.stride : 1;
    int64_t step = 0;
    if (machine->is_halted)
        return false;
    if (turns.count == narrower->loop->turns)
        return true;
    for (size_t i = first; stride > 1 && i < narrower->end; i++)
        if (__builtin_mul_overflow(machine->columns[i].step, stride, &step))
            return false;
    for (size_t i = first; i < narrower->end; i++) {
        struct rule_column *column = &machine->columns[i];
        if (!column->items) {
            column->first = rule_column_at(*column, turns.first);
            column->step *= stride;
        }
    }
    narrower->loop->range.first = machine->columns[first].first;
    narrower->loop->range.step = machine->columns[first].step;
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

/* Drops the turns whose result has a negative number. Says whether it is then linear. */
static bool narrow_result(const struct narrower *narrower, const struct rule_node *result,
                          struct rule_column *columns)
{
    struct turns turns = all_or_none(narrower->loop->turns, true);
    bool is_linear = true;
    bool moves = false;
    size_t count = 0;
    for (const struct rule_node *word = result->a; word; word = word->next) {
        if (progression(narrower, word, &columns[count])) {
            turns = intersect(turns, solve_sign(columns[count++], narrower->loop->turns, false));
            continue;
        }
        const struct turns natural = word->kind == NODE_OPERATOR && word->op == OP_SUBTRACT
                                         ? solve_comparison(narrower, OP_AT_LEAST, word, true)
                                         : unknown(narrower->loop->turns);
        if (word->may_fail && !natural.is_exact)
            return false;
        turns = intersect(turns, natural);
        is_linear = false;
    }
    if (!restrict_to(narrower, turns) || turns.count == 0)
        return false;
    for (size_t i = 0; i < count; i++) {
        is_linear &= rule_progression_fits(columns[i], turns.first + turns.count);
        moves |= columns[i].step != 0;
        columns[i].first = rule_column_at(columns[i], turns.first);
    }
    return is_linear && moves;
}

/*
 * In `[i, n-i] for i in 1..n-1`, the later turns only repeat the earlier ones with the pieces
 * swapped. They are dropped if all the earlier turns are known to pass the filters.
 */
static void drop_mirror_images(const struct narrower *narrower, const struct rule_column *columns)
{
    struct rule_loop *loop = narrower->loop;
    const size_t width = narrower->machine->program->width;
    const uint64_t turns = loop->turns;
    bool is_repeated = turns > 1;
    for (size_t i = 0; i < width; i++)
        is_repeated &= columns[i].first == rule_column_at(columns[width + i], turns - 1) &&
                       columns[width + i].first == rule_column_at(columns[i], turns - 1);
    loop->turns = turns / 2;
    for (const struct rule_node *clause = loop->node->next; is_repeated && clause->next;
         clause = clause->next) {
        if (clause->kind == NODE_IF) {
            const struct turns passing = solve(narrower, clause->a, clause->op == OP_UNEQUAL);
            is_repeated = passing.is_exact && passing.count == loop->turns;
        }
    }
    loop->turns = is_repeated && !narrower->machine->is_halted ? turns - turns / 2 : turns;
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
    if (clause->kind != NODE_PIECES || clause->b || loop->turns == 0 ||
        !narrow_result(narrower, clause, columns))
        return false;
    if (clause->number == 2 && narrower->machine->sink->ignores_order)
        drop_mirror_images(narrower, columns);
    return clause->number == 1 && is_all_implied;
}

void rule_narrow(struct rule_machine *machine, struct rule_loop *loop)
{
    const bool was_speculating = machine->is_speculating;
    struct narrower narrower = {machine, loop, loop->node->variable + 1};
    struct rule_column columns[RULE_MOST_COLUMNS];
    machine->columns[loop->node->variable] = loop->range;
    work_charge(machine->work, STEPS_PER_RANGE);
    machine->is_speculating = true;
    const bool is_interval = narrow(&narrower, columns);
    machine->is_halted = false;
    rule_use_cached_filter(machine, loop);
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
