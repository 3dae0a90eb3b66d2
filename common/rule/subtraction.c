/*
 * The test has two halves. The first reads the tree, and shows that a move which is legal in one
 * state stays legal, with the same take, when any number of the state rises. The second lists the
 * moves of the box's last state, and checks that each is already legal in the state that equals its
 * take. Together, they show that a take is legal exactly where it fits.
 *
 * The linear form would not do here, since a take may be a square or a prime.
 */
#include "rule/subtraction.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "language/evaluator.h"

enum {
    MOST_TAKES = 1 << 21,
    STEEPEST = 1 << 20, /* products of slopes stay exact */
    STEPS_PER_TURN = 20,
    STEPS_PER_TAKE = 150,
};

/* Bounds on how much an expression changes when one field rises by 1. */
struct slope {
    double low;
    double high;
};

static const struct slope flat = {0, 0}, rising = {0, INFINITY}, unknown = {-INFINITY, INFINITY};

/* A loop that is being run, by the number of its variable. */
struct take_loop {
    int64_t turn;
    int64_t checked; /* the turns that passed its `while` at the state of the last take */
};

struct subtraction_test {
    struct work *work;
    const struct rule_tree *rule;
    const uint64_t *extents;
    struct slope *slopes; /* by variable */
    struct take_loop *loops;
    struct evaluator corner; /* at the box's last state */
    struct evaluator least;  /* at the state that equals a take */
    struct rule_take *takes;
    size_t count;
    size_t capacity;

    /* The move in hand. */
    const struct move_tree *move;
    bool counts_back; /* its turns are numbered from a range's end, as for `k for k in 0..n-1` */
};

static bool is_flat(struct slope slope)
{
    return slope.low == 0 && slope.high == 0;
}

static bool is_small_constant(const struct expression *expression)
{
    return expression->kind == EXPRESSION_CONSTANT && !expression->value.big &&
           expression->value.word != 0 && expression->value.word > -STEEPEST &&
           expression->value.word < STEEPEST;
}

/* The slope of a + factor * b. */
static struct slope combine(struct slope a, double factor, struct slope b)
{
    const double low = a.low + factor * (factor > 0 ? b.low : b.high);
    const double high = a.high + factor * (factor > 0 ? b.high : b.low);
    return (struct slope){low < -STEEPEST ? -INFINITY : MIN(low, STEEPEST),
                          high > STEEPEST ? INFINITY : MAX(high, -STEEPEST)};
}

static struct slope either(struct slope a, struct slope b)
{
    return (struct slope){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Only operations that cannot fault have a known slope, unless their operands are flat. */
static struct slope slope_of_operator(const struct subtraction_test *test,
                                      const struct expression *expression, struct slope a,
                                      struct slope b)
{
    const struct expression *left = expression->operands[0];
    const struct expression *right = expression->operands[1];
    switch (expression->op) {
    case OP_ADD:
        return combine(a, 1, b);
    case OP_SUBTRACT:
        return combine(a, -1, b);
    case OP_MULTIPLY:
        if (is_small_constant(left))
            return combine(flat, (double)left->value.word, b);
        return is_small_constant(right) ? combine(flat, (double)right->value.word, a) : unknown;
    case OP_DIVIDE:
        return is_small_constant(right) && right->value.word > 0 && a.low >= 0 ? rising : unknown;
    case OP_MIN:
    case OP_MAX:
        return either(a, b);
    case OP_ISQRT:
    case OP_BIT_LENGTH:
        return left->kind == EXPRESSION_VARIABLE && left->variable < test->rule->width ? rising
                                                                                       : unknown;
    default:
        return unknown;
    }
}

static struct slope slope_of(const struct subtraction_test *test,
                             const struct expression *expression)
{
    if (expression->kind == EXPRESSION_VARIABLE)
        return test->slopes[expression->variable];
    if (expression->kind == EXPRESSION_OPERATOR) {
        const struct slope a = slope_of(test, expression->operands[0]);
        const struct slope b = slope_of(test, expression->operands[1]);
        return is_flat(a) && is_flat(b) ? flat : slope_of_operator(test, expression, a, b);
    }
    if (expression->kind == EXPRESSION_CHOICE && is_flat(slope_of(test, expression->operands[0])))
        return either(slope_of(test, expression->operands[1]),
                      slope_of(test, expression->operands[2]));
    for (size_t i = expression->lowest_variable; i < test->rule->variable_count; i++)
        if (!is_flat(test->slopes[i]))
            return unknown;
    return flat;
}

/* Whether a condition that holds goes on holding. */
static bool lasts(const struct subtraction_test *test, const struct expression *condition)
{
    const enum rule_op op = condition->kind == EXPRESSION_OPERATOR ? condition->op : OP_COUNT;
    const struct expression *const *operands = condition->operands;
    if (op == OP_BOTH)
        return lasts(test, operands[0]) && lasts(test, operands[1]);
    const bool is_less = op == OP_LESS || op == OP_AT_MOST;
    if (is_less || op == OP_GREATER || op == OP_AT_LEAST)
        return combine(slope_of(test, operands[is_less]), -1, slope_of(test, operands[!is_less]))
                   .low >= 0;
    return is_flat(slope_of(test, condition));
}

/* A range as its turns are counted: from `start`, by `step`, as far as `end` if it has one. */
struct take_range_view {
    const struct expression *start;
    const struct expression *end;
    int64_t step;
};

static struct take_range_view view_of(const struct subtraction_test *test,
                                      const struct clause *range)
{
    const int64_t step = range->step->value.word;
    if (test->counts_back && llabs(step) == 1 && range->to && !range->condition)
        return (struct take_range_view){range->to, range->from, -step};
    return (struct take_range_view){range->from, range->to, step};
}

/* Whether each turn of a clause goes on being made. It notes the slope of the clause's variable. */
static bool clause_lasts(struct subtraction_test *test, const struct clause *clause)
{
    if (clause->kind == CLAUSE_IF)
        return lasts(test, clause->condition);
    struct slope *slope = &test->slopes[clause->variable];
    if (clause->kind != CLAUSE_RANGE) {
        *slope = slope_of(test, clause->value);
        return clause->kind == CLAUSE_LET ? slope->low >= 0 : is_flat(*slope);
    }
    if (!is_small_constant(clause->step))
        return false;
    const struct take_range_view range = view_of(test, clause);
    const struct slope start = slope_of(test, range.start);
    const struct slope length = range.end ? combine(slope_of(test, range.end), -1, start) : flat;
    *slope = start;
    return start.low == start.high && combine(flat, (double)range.step, length).low >= 0 &&
           (!clause->condition || lasts(test, clause->condition));
}

/* The expression for one number of the state that the move leaves, or NULL. */
static const struct expression *result_of(const struct subtraction_test *test, size_t field)
{
    const struct expression *states = test->move->result;
    if (states->kind != EXPRESSION_ITEMS || states->count != 1)
        return NULL;
    const struct expression *state = states->operands[0];
    if (test->rule->width == 1)
        return state;
    return state->kind == EXPRESSION_ITEMS ? state->operands[field] : NULL;
}

static bool move_lasts(struct subtraction_test *test)
{
    const struct rule_tree *rule = test->rule;
    for (size_t field = 0; field < rule->width; field++) {
        for (size_t i = 0; i < rule->variable_count; i++)
            test->slopes[i] = (struct slope){i == field, i == field};
        for (const struct clause *clause = test->move->clauses; clause; clause = clause->next)
            if (!clause_lasts(test, clause))
                return false;
        for (size_t i = 0; i < rule->width; i++) {
            const struct expression *result = result_of(test, i);
            const struct slope slope = result ? slope_of(test, result) : unknown;
            if (slope.low != (i == field) || slope.high != (i == field))
                return false;
        }
    }
    return true;
}

/* Sets a move as the one in hand, and says whether the first half of the test holds for it. */
static bool choose_move(struct subtraction_test *test, size_t index)
{
    test->move = &test->rule->moves[index];
    work_charge(test->work, test->rule->width * test->rule->variable_count * STEPS_PER_TAKE);
    test->counts_back = false;
    if (move_lasts(test))
        return true;
    test->counts_back = true;
    return move_lasts(test);
}

static int64_t evaluate_word(struct evaluator *evaluator, const struct expression *expression)
{
    const struct value value = evaluate(evaluator, expression);
    if (value.big || value.word > INT64_MAX / 4 || value.word < INT64_MIN / 4)
        work_fail(evaluator->arena.work, ERROR_LIMIT, "a take is too large to list");
    return value.word;
}

/* Sets a range's variable for a turn, and says whether the range has that turn. */
static bool enter_turn(const struct subtraction_test *test, struct evaluator *evaluator,
                       const struct clause *clause, int64_t turn)
{
    const struct take_range_view range = view_of(test, clause);
    const int64_t item = evaluate_word(evaluator, range.start) + turn * range.step;
    const int64_t end = range.end ? evaluate_word(evaluator, range.end) : item;
    work_charge(test->work, STEPS_PER_TURN);
    evaluator->variables[clause->variable] = value_of_word(item);
    return (range.step > 0 ? item <= end : item >= end) &&
           (!clause->condition || evaluate_truth(evaluator, clause->condition));
}

/* Whether the turns in hand are also made at the state of the `least` evaluator. */
static bool is_legal_at_least(struct subtraction_test *test)
{
    struct evaluator *least = &test->least;
    bool is_legal = true;
    for (const struct clause *clause = test->move->clauses; clause && is_legal;
         clause = clause->next) {
        if (clause->kind == CLAUSE_IF) {
            is_legal = evaluate_truth(least, clause->condition);
        } else if (clause->kind == CLAUSE_LET) {
            least->variables[clause->variable] = evaluate(least, clause->value);
        } else if (clause->kind == CLAUSE_EACH) {
            memcpy(&least->variables[clause->variable], &test->corner.variables[clause->variable],
                   clause->count * sizeof *least->variables);
        } else {
            struct take_loop *loop = &test->loops[clause->variable];
            for (; clause->condition && is_legal && loop->checked < loop->turn; loop->checked++)
                is_legal = enter_turn(test, least, clause, loop->checked);
            is_legal = is_legal && enter_turn(test, least, clause, loop->turn);
        }
    }
    arena_release(&least->arena, (struct arena_mark){0});
    return is_legal;
}

/* Notes the take of the turns in hand, if it fits the box. Says false if it spoils the test. */
static bool note_take(struct subtraction_test *test)
{
    const size_t width = test->rule->width;
    int64_t left[RULE_MOST_WIDTH];
    bool fits = true; /* a later number may still fault, so all are evaluated */
    for (size_t i = 0; i < width; i++) {
        const struct value result = evaluate(&test->corner, result_of(test, i));
        fits &= result.word >= 0;
        left[i] = result.big ? INT64_MAX : result.word;
    }
    if (!fits)
        return true;
    struct rule_take take = {0};
    bool takes_some = false;
    bool has_risen = true;
    for (size_t i = 0; i < width; i++) {
        if ((uint64_t)left[i] >= test->extents[i])
            return false;
        take.amounts[i] = (uint32_t)(test->extents[i] - 1 - (uint64_t)left[i]);
        takes_some |= take.amounts[i] > 0;
        has_risen &= take.amounts[i] >= test->least.variables[i].word;
        test->least.variables[i] = value_of_word(take.amounts[i]);
    }
    for (size_t i = 0; !has_risen && i < test->rule->variable_count; i++)
        test->loops[i].checked = 0;
    work_charge(test->work, STEPS_PER_TAKE);
    test->takes = work_grow(test->work, test->takes, &test->capacity, test->count + 1, sizeof take);
    test->takes[test->count++] = take;
    return takes_some && test->count < MOST_TAKES && is_legal_at_least(test);
}

/* Whether an expression in one variable alone never faults or falls, as that rises from 0. */
static bool grows(const struct expression *expression, size_t variable)
{
    if (expression->kind == EXPRESSION_CONSTANT)
        return expression->value.word > 0;
    if (expression->kind != EXPRESSION_OPERATOR)
        return expression->kind == EXPRESSION_VARIABLE && expression->variable == variable;
    const enum rule_op op = expression->op;
    const struct expression *right = expression->operands[1];
    const bool is_by_constant = right->kind == EXPRESSION_CONSTANT;
    return (op == OP_ADD || op == OP_MULTIPLY ||
            ((op == OP_DIVIDE || op == OP_POWER) && is_by_constant)) &&
           grows(expression->operands[0], variable) && grows(right, variable);
}

/*
 * The result of a move in a game of one heap, if once it is negative a range's later turns can
 * neither make a move nor fault; or NULL. So `n - k*k for k in 1..n` is run only to the root of n.
 */
static const struct expression *falling_result(const struct subtraction_test *test,
                                               const struct clause *range)
{
    const struct expression *result = result_of(test, 0);
    if (range->kind != CLAUSE_RANGE || range->condition || view_of(test, range).step < 0 ||
        result->kind != EXPRESSION_OPERATOR || result->op != OP_SUBTRACT ||
        result->operands[0]->kind != EXPRESSION_VARIABLE || result->operands[0]->variable != 0 ||
        test->rule->width > 1 || !grows(result->operands[1], range->variable))
        return NULL;
    for (const struct clause *clause = range->next; clause; clause = clause->next) {
        const struct expression *filter = clause->kind == CLAUSE_IF ? clause->condition : NULL;
        if (!filter || filter->kind != EXPRESSION_OPERATOR || filter->op > OP_UNEQUAL)
            return NULL;
        for (size_t i = 0; i < filter->count; i++)
            if (filter->operands[i]->kind != EXPRESSION_VARIABLE &&
                !grows(filter->operands[i], range->variable))
                return NULL;
    }
    return result;
}

/* Gives a loop's item to its names, and says whether their number is right. */
static bool unpack(struct value *variables, size_t count, struct value item)
{
    if (count > 1 && value_length(item) != count)
        return false;
    memcpy(variables, count > 1 ? item.items : &item, count * sizeof item);
    return true;
}

/* Runs the clauses from this one on at the box's last state. Says false if the test is spoilt. */
static bool list_takes(struct subtraction_test *test, const struct clause *clause)
{
    struct evaluator *corner = &test->corner;
    if (!clause)
        return note_take(test);
    if (clause->kind == CLAUSE_IF)
        return !evaluate_truth(corner, clause->condition) || list_takes(test, clause->next);
    const struct value value =
        clause->kind == CLAUSE_RANGE ? value_of_word(0) : evaluate(corner, clause->value);
    struct value *variable = &corner->variables[clause->variable];
    if (clause->kind == CLAUSE_LET) {
        *variable = value;
        return list_takes(test, clause->next);
    }
    const bool is_list = clause->kind == CLAUSE_EACH;
    const struct arena_mark mark = arena_mark(&corner->arena);
    struct take_loop *loop = &test->loops[clause->variable];
    const struct expression *falling = falling_result(test, clause);
    for (*loop = (struct take_loop){0};; loop->turn++) {
        arena_release(&corner->arena, mark);
        if (is_list ? loop->turn == value.word : !enter_turn(test, corner, clause, loop->turn))
            return true;
        if (falling && variable->word >= 0 && evaluate(corner, falling).word < 0)
            return true;
        if (is_list && !unpack(variable, clause->count, value.items[loop->turn]))
            return false;
        if (!list_takes(test, clause->next))
            return false;
    }
}

static int compare_takes(const void *left, const void *right)
{
    const struct rule_take *a = left;
    const struct rule_take *b = right;
    size_t i = 0;
    while (i + 1 < RULE_MOST_WIDTH && a->amounts[i] == b->amounts[i])
        i++;
    return word_compare(a->amounts[i], b->amounts[i]);
}

bool rule_takes_within(struct work *work, const struct rule_tree *rule, const uint64_t *extents,
                       struct rule_takes *takes)
{
    const size_t variables = rule->variable_count;
    struct subtraction_test test = {
        .work = work,
        .rule = rule,
        .extents = extents,
        .slopes = work_allocate(work, variables, sizeof *test.slopes),
        .loops = work_allocate(work, variables, sizeof *test.loops),
        .corner = evaluator_new(work, "the rule", rule->fields, rule->width, variables),
        .least = evaluator_new(work, "the rule", rule->fields, rule->width, variables),
    };
    for (size_t i = 0; i < rule->width; i++)
        test.corner.variables[i] = test.least.variables[i] = value_of_word((int64_t)extents[i] - 1);
    for (size_t i = 0; i < rule->move_count; i++)
        if (!choose_move(&test, i))
            return false;
    for (size_t i = 0; i < rule->move_count; i++)
        if (!choose_move(&test, i) || !list_takes(&test, test.move->clauses))
            return false;
    if (test.count > 1)
        qsort(test.takes, test.count, sizeof *test.takes, compare_takes);
    *takes = (struct rule_takes){test.takes, 0};
    for (size_t i = 0; i < test.count; i++)
        if (i == 0 || compare_takes(&test.takes[i], &takes->items[takes->count - 1]) != 0)
            takes->items[takes->count++] = test.takes[i];
    return true;
}
