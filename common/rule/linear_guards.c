/* Sums and guards. Each constructor decides at once what needs no look at the variables' values. */
#include <stdlib.h>

#include "language/arithmetic.h"
#include "rule/linear_parts.h"

enum {
    MOST_SIZE = 200000, /* guards and branches */
    NODE_STEPS = 100,
};

const struct guard guard_true = {.kind = GUARD_TRUE};
const struct guard guard_false = {.kind = GUARD_FALSE};
const char linear_list_refusal[] = "the prover reads a list that 'for' builds only if its length "
                                   "is fixed and its items are plain sums";

void linear_refuse(struct translation *t, const char *reason)
{
    if (!t->context.refusal)
        t->context.refusal = reason;
}

bool linear_is_refused(struct translation *t)
{
    work_charge(t->work, NODE_STEPS);
    if (++t->size > MOST_SIZE)
        linear_refuse(t, "it has too many cases for the prover");
    return t->context.refusal != NULL;
}

/* The e with root^e = radix, or 0. */
static unsigned exponent_of(unsigned radix, unsigned root)
{
    unsigned exponent = 0;
    for (; radix % root == 0; radix /= root)
        exponent++;
    return radix == 1 ? exponent : 0;
}

unsigned linear_need_base(struct translation *t, unsigned radix)
{
    unsigned root = radix == LINEAR_ZECKENDORF ? radix : 2;
    while (root < radix && !exponent_of(radix, root))
        root++;
    if (t->context.base != LINEAR_ANY_BASE && t->context.base != root)
        linear_refuse(t, "it needs the digits of two different bases");
    t->context.base = root;
    return root == radix ? 1 : exponent_of(radix, root);
}

size_t linear_new_variable(struct translation *t)
{
    if (t->next_variable == t->context.variable_count)
        t->context.variable_count++;
    return t->next_variable++;
}

void linear_add_hazard(struct translation *t, const struct guard *guard)
{
    guard = guard_exists(t, t->width, t->next_variable, guard_and(t, t->path, guard));
    t->context.hazard = guard_or(t, t->context.hazard, guard);
}

struct value linear_constant(struct translation *t, enum rule_op op, struct value a, struct value b)
{
    if (value_operate(&t->evaluator.arena, op, a, b, &a) != 0)
        linear_refuse(t, "a constant is too large for the prover");
    return a;
}

struct linear_sum sum_of_word(int64_t word)
{
    return (struct linear_sum){.constant = value_of_word(word)};
}

struct linear_sum sum_of_variable(struct translation *t, size_t variable)
{
    struct linear_term *term = work_allocate(t->work, 1, sizeof *term);
    *term = (struct linear_term){variable, 1};
    return (struct linear_sum){term, 1, value_of_word(0)};
}

static int64_t checked_coefficient(struct translation *t, struct value value)
{
    if (!value.big && magnitude(value.word) <= INT32_MAX)
        return value.word;
    linear_refuse(t, "it multiplies or divides by a constant that is too large for the prover");
    return 1;
}

struct linear_sum sum_add(struct translation *t, struct linear_sum a, struct value factor,
                          struct linear_sum b)
{
    const struct value added = linear_constant(t, OP_MULTIPLY, factor, b.constant);
    a.constant = linear_constant(t, OP_ADD, a.constant, added);
    if (b.count == 0)
        return a;
    const int64_t scale = checked_coefficient(t, factor);
    struct linear_term *terms = work_allocate(t->work, a.count + b.count, sizeof *terms);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        const size_t variable = word_min(i < a.count ? a.terms[i].variable : SIZE_MAX,
                                         j < b.count ? b.terms[j].variable : SIZE_MAX);
        int64_t total = 0;
        if (i < a.count && a.terms[i].variable == variable)
            total += a.terms[i++].coefficient;
        if (j < b.count && b.terms[j].variable == variable)
            total += scale * b.terms[j++].coefficient;
        if (total != 0)
            terms[count++] =
                (struct linear_term){variable, checked_coefficient(t, value_of_word(total))};
    }
    return (struct linear_sum){terms, count, a.constant};
}

struct linear_sum sum_subtract(struct translation *t, struct linear_sum a, struct linear_sum b)
{
    return sum_add(t, a, value_of_word(-1), b);
}

static const struct guard *guard_new(struct translation *t, struct guard guard)
{
    if (linear_is_refused(t))
        return &guard_false;
    struct guard *copy = work_allocate(t->work, 1, sizeof *copy);
    *copy = guard;
    return copy;
}

const struct guard *guard_digits(struct translation *t, struct digit_test test)
{
    return guard_new(t, (struct guard){.kind = GUARD_DIGITS, .digits = test});
}

const struct guard *guard_power(struct translation *t, size_t x, unsigned radix, unsigned stride)
{
    stride *= linear_need_base(t, radix);
    return guard_digits(t, (struct digit_test){DIGITS_WEIGHT, x, .number = stride});
}

/* `sum <= 0` or `sum == 0`. Signs often decide it, since no variable is negative. */
static const struct guard *constraint(struct translation *t, enum guard_kind kind,
                                      struct linear_sum sum)
{
    bool can_rise = false;
    bool can_fall = false;
    int64_t factor = 0;
    for (size_t i = 0; i < sum.count; i++) {
        can_rise |= sum.terms[i].coefficient > 0;
        can_fall |= sum.terms[i].coefficient < 0;
        factor = gcd(factor, sum.terms[i].coefficient, &(unsigned){0});
    }
    const int64_t sign = sum.constant.word;
    if (sign > 0 && !can_fall)
        return &guard_false;
    if (!can_rise && (sign < 0 || (sign == 0 && (kind == GUARD_AT_MOST || !can_fall))))
        return kind == GUARD_AT_MOST || sign == 0 ? &guard_true : &guard_false;

    assert(factor > 0); /* a sum with no term was decided above */
    const struct value divisor = value_of_word(factor);
    if (kind == GUARD_EQUAL && linear_constant(t, OP_MODULO, sum.constant, divisor).word != 0)
        return &guard_false;
    struct linear_term *terms = work_allocate(t->work, sum.count, sizeof *terms);
    for (size_t i = 0; i < sum.count; i++)
        terms[i] = (struct linear_term){sum.terms[i].variable, sum.terms[i].coefficient / factor};
    const struct value raised = linear_constant(t, OP_ADD, sum.constant, value_of_word(factor - 1));
    sum = (struct linear_sum){terms, sum.count, linear_constant(t, OP_DIVIDE, raised, divisor)};
    return guard_new(t, (struct guard){.kind = kind, .sum = sum});
}

const struct guard *guard_at_most(struct translation *t, struct linear_sum a, struct linear_sum b)
{
    return constraint(t, GUARD_AT_MOST, sum_subtract(t, a, b));
}

const struct guard *guard_equal(struct translation *t, struct linear_sum a, struct linear_sum b)
{
    return constraint(t, GUARD_EQUAL, sum_subtract(t, a, b));
}

const struct guard *guard_and(struct translation *t, const struct guard *a, const struct guard *b)
{
    if (a == &guard_false || b == &guard_true)
        return a;
    if (b == &guard_false || a == &guard_true)
        return b;
    return guard_new(t, (struct guard){.kind = GUARD_AND, .left = a, .right = b});
}

const struct guard *guard_or(struct translation *t, const struct guard *a, const struct guard *b)
{
    if (a == &guard_true || b == &guard_false)
        return a;
    if (b == &guard_true || a == &guard_false)
        return b;
    return guard_new(t, (struct guard){.kind = GUARD_OR, .left = a, .right = b});
}

const struct guard *guard_not(struct translation *t, const struct guard *a)
{
    if (a == &guard_true || a == &guard_false)
        return a == &guard_true ? &guard_false : &guard_true;
    if (a->kind == GUARD_AT_MOST)
        return guard_at_most(t, sum_of_word(1), a->sum);
    return a->kind == GUARD_NOT ? a->left
                                : guard_new(t, (struct guard){.kind = GUARD_NOT, .left = a});
}

const struct guard *guard_exists(struct translation *t, size_t first, size_t end,
                                 const struct guard *body)
{
    for (size_t x = end; x-- > first && body != &guard_true && body != &guard_false;)
        body = guard_new(t, (struct guard){.kind = GUARD_EXISTS, .left = body, .x = x});
    return body;
}
