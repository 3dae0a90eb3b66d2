/* Expressions as lists of cases, and conditions as guards. */
#include "base/quote.h"
#include "rule/linear_parts.h"

enum {
    MOST_ITEMS = 4096
};

/* Why an operator is not linear in these operands; or NULL if it never is. */
static const char *operator_obstacle(const struct expression *e)
{
    const enum rule_op op = e->op;
    if (op == OP_POWER && e->operands[1]->kind == EXPRESSION_CONSTANT)
        return "a power of a variable is beyond the prover";
    if (op == OP_MULTIPLY)
        return "a product of two variables is beyond the prover";
    if (op == OP_DIVIDE || op == OP_MODULO)
        return "a divisor that varies is beyond the prover";
    if (op == OP_POWER || op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return "the prover reads a power or a shift that varies only as in "
               "'2^k for k in 0.. while 2^k <= n', and in one base";
    return NULL;
}

static void refuse_word(struct translation *t, const struct expression *e)
{
    const char *obstacle = e->kind == EXPRESSION_OPERATOR ? operator_obstacle(e) : NULL;
    if (e->kind == EXPRESSION_REPEAT)
        obstacle =
            "a list that is repeated a varying or a large number of times is beyond the prover";
    linear_refuse(t, obstacle
                         ? obstacle
                         : work_format(t->work, "%s is beyond the prover", quote(e->word).string));
}

static struct symbol sequence_of(struct symbol *items, size_t length)
{
    return (struct symbol){.items = items, .length = length};
}

/* Each way to choose a case of every operand, as a sequence of them. */
static struct branches operand_cases(struct translation *t, const struct expression *e)
{
    struct branches chosen = {0};
    branches_add(t, &chosen, &guard_true,
                 sequence_of(work_allocate(t->work, e->count + 1, sizeof(struct symbol)), 0));
    for (size_t i = 0; i < e->count && !linear_is_refused(t); i++) {
        const struct branches cases = linear_cases(t, e->operands[i]);
        struct branches longer = {0};
        for (size_t j = 0; j < chosen.count * cases.count && !linear_is_refused(t); j++) {
            const struct branch *start = &chosen.at[j / cases.count];
            const struct branch *last = &cases.at[j % cases.count];
            struct symbol *items = start->symbol.items;
            if (j % cases.count > 0) {
                t->size += e->count;
                items = work_allocate(t->work, e->count, sizeof *items);
                memcpy(items, start->symbol.items, i * sizeof *items);
            }
            items[i] = last->symbol;
            branches_add(t, &longer, guard_and(t, start->guard, last->guard),
                         sequence_of(items, i + 1));
        }
        chosen = longer;
    }
    return chosen;
}

struct folding {
    struct evaluator *evaluator;
    struct expression expression;
    struct value result;
};

static void run_folding(struct work *work UNUSED, void *argument)
{
    struct folding *folding = argument;
    folding->result = evaluate(folding->evaluator, &folding->expression);
}

/* Hands a node whose operands are all constant to the evaluator. That happens in unrolled loops. */
static bool fold_constants(struct translation *t, struct branches *out, const struct expression *e,
                           const struct branch *operands)
{
    for (size_t i = 0; i < e->count; i++)
        if (!symbol_is_constant(operands->symbol.items[i]))
            return false;
    struct expression *constants = work_allocate(t->work, e->count + 1, sizeof *constants);
    const struct expression **pointers = work_allocate(t->work, e->count + 1, sizeof *pointers);
    for (size_t i = 0; i < e->count; i++) {
        constants[i] = (struct expression){.kind = EXPRESSION_CONSTANT,
                                           .type = e->operands[i]->type,
                                           .is_from_end = e->operands[i]->is_from_end,
                                           .value = operands->symbol.items[i].sum.constant};
        pointers[i] = &constants[i];
    }
    struct folding folding = {.evaluator = &t->evaluator, .expression = *e};
    folding.expression.operands = pointers;
    const enum try_end end = work_try(t->work, UINT64_MAX, run_folding, &folding);
    if (end == TRY_DONE)
        branches_add(t, out, operands->guard, (struct symbol){.sum.constant = folding.result});
    else if (end == TRY_FAILED && t->work->error == ERROR_INVALID)
        linear_add_hazard(t, operands->guard);
    else
        work_fail_again(t->work);
    return true;
}

static const struct guard *are_equal(struct translation *t, struct symbol a, struct symbol b)
{
    if (!a.items && !a.sum.constant.items)
        return symbol_compare(t, OP_EQUAL, a, b);
    const struct guard *all = symbol_length(a) == symbol_length(b) ? &guard_true : &guard_false;
    for (size_t i = 0; i < symbol_length(a) && all != &guard_false; i++)
        all = guard_and(t, all, are_equal(t, symbol_item(a, i), symbol_item(b, i)));
    return all;
}

static const struct guard *contains(struct translation *t, struct symbol list, struct symbol item)
{
    const struct guard *any = &guard_false;
    for (size_t i = 0; i < symbol_length(list) && !linear_is_refused(t); i++)
        any = guard_or(t, any, are_equal(t, symbol_item(list, i), item));
    return any;
}

static bool add_fold(struct translation *t, struct branches *out, const struct guard *guard,
                     enum rule_op op, struct symbol list)
{
    struct branches totals = {0};
    bool is_linear = symbol_length(list) > 0 && op != OP_GCD;
    if (is_linear)
        branches_add(t, &totals, guard, symbol_item(list, 0));
    for (size_t i = 1; i < symbol_length(list); i++) {
        const struct branches before = totals;
        totals = (struct branches){0};
        for (size_t j = 0; j < before.count; j++)
            is_linear &= linear_operate(t, &totals, before.at[j].guard, op, before.at[j].symbol,
                                        symbol_item(list, i));
    }
    for (size_t j = 0; j < totals.count; j++)
        branches_add(t, out, totals.at[j].guard, totals.at[j].symbol);
    return is_linear;
}

static void add_items_at(struct translation *t, struct branches *out, const struct guard *guard,
                         struct symbol list, struct symbol index)
{
    const int64_t length = (int64_t)symbol_length(list);
    const struct guard *is_outside =
        guard_or(t, symbol_compare(t, OP_LESS, index, symbol_of_word(0)),
                 symbol_compare(t, OP_AT_LEAST, index, symbol_of_word(length)));
    linear_add_hazard(t, guard_and(t, guard, is_outside));
    for (int64_t i = 0; i < length && !linear_is_refused(t); i++)
        branches_add(t, out,
                     guard_and(t, guard, symbol_compare(t, OP_EQUAL, index, symbol_of_word(i))),
                     symbol_item(list, (size_t)i));
}

/* So many copies of `a`, and then `b`. */
static struct symbol joined(struct translation *t, struct symbol a, size_t copies, struct symbol b)
{
    const size_t repeated = copies * symbol_length(a);
    const size_t length = repeated + symbol_length(b);
    t->size += length;
    struct symbol *items = work_allocate(t->work, length + 1, sizeof *items);
    for (size_t i = 0; i < length; i++)
        items[i] =
            i < repeated ? symbol_item(a, i % symbol_length(a)) : symbol_item(b, i - repeated);
    return sequence_of(items, length);
}

/* Of zeckendorf(n), the prover knows the length and the two ends. */
static bool add_from_terms(struct translation *t, struct branches *out, const struct guard *guard,
                           const struct expression *e, const struct symbol *operands)
{
    const size_t n = operands[0].measured;
    if (e->kind == EXPRESSION_LENGTH) {
        branches_add(t, out, guard, (struct symbol){.measure = MEASURE_ONES, .measured = n});
        return true;
    }
    bool is_highest = e->kind == EXPRESSION_FOLD && e->op == OP_MAX;
    bool is_lowest = e->kind == EXPRESSION_FOLD && e->op == OP_MIN;
    if (e->kind == EXPRESSION_INDEX) {
        const struct symbol index = operands[1];
        is_highest = symbol_is_constant(index) && index.sum.constant.word == 0;
        is_lowest = index.measure == MEASURE_ONES && index.measured == n &&
                    !index.sum.constant.big && index.sum.constant.word == -1;
    }
    linear_add_hazard(t,
                      guard_and(t, guard, guard_equal(t, sum_of_variable(t, n), sum_of_word(0))));
    const struct digit_test term = {is_highest ? DIGITS_HIGHEST_TERM : DIGITS_LOWEST_TERM, n,
                                    .y = linear_new_variable(t)};
    branches_add(t, out, guard_and(t, guard, guard_digits(t, term)),
                 (struct symbol){.sum = sum_of_variable(t, term.y)});
    return is_highest || is_lowest;
}

static void add_terms(struct translation *t, struct branches *out, const struct guard *guard,
                      struct linear_sum n)
{
    linear_need_base(t, LINEAR_ZECKENDORF);
    linear_add_hazard(t, guard_and(t, guard, guard_at_most(t, n, sum_of_word(-1))));
    const size_t x = linear_variable_for(t, n, &guard);
    branches_add(t, out, guard, (struct symbol){.measure = MEASURE_ZECKENDORF, .measured = x});
}

/* Adds the branches of a node for one case of its operands. False if it is not linear there. */
static bool apply(struct translation *t, struct branches *out, const struct expression *e,
                  const struct branch *operands)
{
    const struct guard *guard = operands->guard;
    struct symbol *x = operands->symbol.items;
    for (size_t i = 0; i < e->count; i++)
        if (x[i].measure == MEASURE_ZECKENDORF)
            return i == 0 && add_from_terms(t, out, guard, e, x);
    switch (e->kind) {
    case EXPRESSION_OPERATOR:
        return linear_operate(t, out, guard, e->op, x[0], x[1]);
    case EXPRESSION_ITEMS:
        branches_add(t, out, guard, operands->symbol);
        return true;
    case EXPRESSION_FOLD:
        return add_fold(t, out, guard, e->op, x[0]);
    case EXPRESSION_LENGTH:
        branches_add(t, out, guard, symbol_of_word((int64_t)symbol_length(x[0])));
        return true;
    case EXPRESSION_CONTAINS:
        branches_add_truth(t, out, guard, contains(t, x[0], x[1]));
        return e->operands[0]->type->kind != TYPE_STRING;
    case EXPRESSION_INDEX:
        add_items_at(t, out, guard, x[0], x[1]);
        return true;
    case EXPRESSION_JOIN:
        branches_add(t, out, guard, joined(t, x[0], 1, x[1]));
        return true;
    case EXPRESSION_REPEAT:
        if (!symbol_is_constant(x[1]) || x[1].sum.constant.big ||
            (uint64_t)x[1].sum.constant.word > MOST_ITEMS / (symbol_length(x[0]) + 1))
            return false;
        branches_add(t, out, guard,
                     joined(t, x[0], (size_t)x[1].sum.constant.word, sequence_of(x, 0)));
        return true;
    case EXPRESSION_ZECKENDORF:
        add_terms(t, out, guard, symbol_sum(t, x[0]));
        return true;
    default:
        return false;
    }
}

/* The cases of an expression that is evaluated only where the condition holds. */
static void add_side(struct translation *t, struct branches *out, const struct guard *condition,
                     const struct expression *side)
{
    if (condition == &guard_false)
        return;
    const struct guard *path = t->path;
    t->path = guard_and(t, path, condition);
    const struct branches cases = linear_cases(t, side);
    t->path = path;
    for (size_t i = 0; i < cases.count; i++)
        branches_add(t, out, guard_and(t, condition, cases.at[i].guard), cases.at[i].symbol);
}

/* A comprehension is a list only if it has the same rounds in every state. */
static void add_comprehension(struct translation *t, struct branches *out,
                              const struct expression *e)
{
    const struct branches rounds = linear_rounds(t, e->clauses, e->operands[0], true);
    struct symbol *items = work_allocate(t->work, rounds.count + 1, sizeof *items);
    for (size_t i = 0; i < rounds.count; i++) {
        if (rounds.at[i].guard != &guard_true || rounds.at[i].variable_end > t->next_variable ||
            rounds.at[i].symbol.measure == MEASURE_ZECKENDORF)
            linear_refuse(t, linear_list_refusal);
        items[i] = rounds.at[i].symbol;
    }
    branches_add(t, out, &guard_true, sequence_of(items, rounds.count));
}

static bool is_test(const struct expression *e)
{
    if (e->kind == EXPRESSION_ANY || e->kind == EXPRESSION_ALL)
        return e->operands[0]->kind == EXPRESSION_COMPREHENSION;
    return e->kind == EXPRESSION_OPERATOR && e->op <= OP_EITHER;
}

static bool is_operator(const struct expression *e, enum rule_op op, int64_t constant)
{
    const struct expression *second =
        e->kind == EXPRESSION_OPERATOR && e->op == op ? e->operands[1] : NULL;
    return second && second->kind == EXPRESSION_CONSTANT && !second->value.big &&
           second->value.word == constant;
}

/* Whether it is `a >> k & 1`, or `(a >> k) % 2`, where k varies. */
static bool is_bit_test(const struct expression *e)
{
    if (!is_operator(e, OP_AND, 1) && !is_operator(e, OP_MODULO, 2))
        return false;
    const struct expression *shift = e->operands[0];
    return shift->kind == EXPRESSION_OPERATOR && shift->op == OP_SHIFT_RIGHT &&
           shift->operands[1]->kind != EXPRESSION_CONSTANT;
}

/* That is the truth of `a & 1 << k`, which is linear if k is an exponent. */
static const struct guard *has_bit(struct translation *t, const struct expression *shift)
{
    const struct expression one = {
        .kind = EXPRESSION_CONSTANT, .type = &number_type, .value = value_of_word(1)};
    struct expression bit = *shift;
    bit.op = OP_SHIFT_LEFT;
    bit.operands = (const struct expression *[]){&one, shift->operands[1]};
    struct expression both = *shift;
    both.op = OP_AND;
    both.operands = (const struct expression *[]){shift->operands[0], &bit};
    return linear_truth(t, &both);
}

struct branches linear_cases(struct translation *t, const struct expression *e)
{
    struct branches out = {0};
    if (linear_is_refused(t))
        return out;
    if (e->kind == EXPRESSION_CONSTANT) {
        branches_add(t, &out, &guard_true, (struct symbol){.sum.constant = e->value});
    } else if (e->kind == EXPRESSION_VARIABLE) {
        branches_add(t, &out, &guard_true, t->slots[e->variable]);
    } else if (e->kind == EXPRESSION_CHOICE) {
        const struct guard *condition = linear_truth(t, e->operands[0]);
        add_side(t, &out, condition, e->operands[1]);
        add_side(t, &out, guard_not(t, condition), e->operands[2]);
    } else if (e->kind == EXPRESSION_COMPREHENSION) {
        add_comprehension(t, &out, e);
    } else if (is_bit_test(e)) {
        branches_add_truth(t, &out, &guard_true, has_bit(t, e->operands[0]));
    } else if (is_test(e)) {
        branches_add_truth(t, &out, &guard_true, linear_truth(t, e));
    } else {
        const struct branches operands = operand_cases(t, e);
        for (size_t i = 0; i < operands.count && !linear_is_refused(t); i++)
            if (!fold_constants(t, &out, e, &operands.at[i]) && !apply(t, &out, e, &operands.at[i]))
                refuse_word(t, e);
    }
    return out;
}

/* That `a op b` holds in one of the cases of b. It binds their variables, from `first` on. */
static const struct guard *holds_in_any(struct translation *t, size_t first, enum rule_op op,
                                        struct symbol a, struct branches b)
{
    const struct guard *any = &guard_false;
    for (size_t i = 0; i < b.count; i++) {
        const struct branch *one = &b.at[i];
        const struct guard *holds = guard_and(t, one->guard, symbol_compare(t, op, a, one->symbol));
        any = guard_or(t, any, guard_exists(t, first, one->variable_end, holds));
    }
    t->next_variable = first;
    return any;
}

/* A bound by `min` or `max` needs no cases, and one by a quotient needs no variable for it. */
const struct guard *linear_compare(struct translation *t, enum rule_op op, struct symbol a,
                                   const struct expression *b)
{
    const bool is_operation = b->kind == EXPRESSION_OPERATOR;
    const bool is_upper = op == OP_LESS || op == OP_AT_MOST;
    if (is_operation && (b->op == OP_MIN || b->op == OP_MAX) && op != OP_EQUAL &&
        op != OP_UNEQUAL) {
        const struct guard *left = linear_compare(t, op, a, b->operands[0]);
        const struct guard *right = linear_compare(t, op, a, b->operands[1]);
        return is_upper == (b->op == OP_MIN) ? guard_and(t, left, right) : guard_or(t, left, right);
    }
    const struct expression *divisor = is_operation && b->op == OP_DIVIDE ? b->operands[1] : NULL;
    if (op == OP_AT_MOST && !a.measure && divisor && divisor->kind == EXPRESSION_CONSTANT &&
        divisor->value.word > 0) {
        a.sum = sum_add(t, sum_of_word(0), divisor->value, a.sum);
        return linear_compare(t, op, a, b->operands[0]);
    }
    const size_t first = t->next_variable;
    return holds_in_any(t, first, op, a, linear_cases(t, b));
}

static const struct guard *truth_of_pair(struct translation *t, const struct expression *e)
{
    const bool is_both = e->op == OP_BOTH;
    const struct guard *left = linear_truth(t, e->operands[0]);
    const struct guard *goes_on = is_both ? left : guard_not(t, left);
    if (goes_on == &guard_false)
        return left;
    const struct guard *path = t->path;
    t->path = guard_and(t, path, goes_on);
    const struct guard *right = linear_truth(t, e->operands[1]);
    t->path = path;
    return is_both ? guard_and(t, left, right) : guard_or(t, left, right);
}

const struct guard *linear_truth(struct translation *t, const struct expression *e)
{
    const size_t first = t->next_variable;
    if (!is_test(e))
        return linear_compare(t, OP_UNEQUAL, symbol_of_word(0), e);
    if (e->kind != EXPRESSION_OPERATOR) {
        const struct expression *list = e->operands[0];
        const bool is_any = e->kind == EXPRESSION_ANY;
        const struct guard *found =
            holds_in_any(t, first, is_any ? OP_UNEQUAL : OP_EQUAL, symbol_of_word(0),
                         linear_rounds(t, list->clauses, list->operands[0], false));
        return is_any ? found : guard_not(t, found);
    }
    if (e->op == OP_BOTH || e->op == OP_EITHER)
        return truth_of_pair(t, e);

    const struct branches left = linear_cases(t, e->operands[0]);
    const struct guard *any = &guard_false;
    for (size_t i = 0; i < left.count; i++) {
        const struct guard *holds = linear_compare(t, e->op, left.at[i].symbol, e->operands[1]);
        holds = guard_and(t, left.at[i].guard, holds);
        any = guard_or(t, any, guard_exists(t, first, left.at[i].variable_end, holds));
    }
    t->next_variable = first;
    return any;
}
