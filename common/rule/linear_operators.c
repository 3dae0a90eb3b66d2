/* The operators on symbols. One that is linear only piece by piece gives a branch for each. */
#include "rule/linear_parts.h"

enum {
    MOST_COUNT = 64,  /* that a measure is compared with, or divided by */
    MOST_RADIX = 256, /* of a power whose exponent varies */
};

static const char *const measure_refusal =
    "the prover can only compare a count of digits, or an exponent, with a constant";

void branches_add(struct translation *t, struct branches *out, const struct guard *guard,
                  struct symbol symbol)
{
    if (guard == &guard_false || linear_is_refused(t))
        return;
    out->at = work_grow(t->work, out->at, &out->capacity, out->count + 1, sizeof *out->at);
    out->at[out->count++] =
        (struct branch){.guard = guard, .symbol = symbol, .variable_end = t->next_variable};
}

void branches_add_truth(struct translation *t, struct branches *out, const struct guard *guard,
                        const struct guard *truth)
{
    branches_add(t, out, guard_and(t, guard, truth), symbol_of_word(1));
    branches_add(t, out, guard_and(t, guard, guard_not(t, truth)), symbol_of_word(0));
}

struct linear_sum symbol_sum(struct translation *t, struct symbol a)
{
    if (a.measure != MEASURE_NONE)
        linear_refuse(t, measure_refusal);
    return a.sum;
}

size_t linear_variable_for(struct translation *t, struct linear_sum sum, const struct guard **guard)
{
    if (linear_sum_is_variable(&sum))
        return sum.terms[0].variable;
    const size_t x = linear_new_variable(t);
    *guard = guard_and(t, *guard, guard_equal(t, sum_of_variable(t, x), sum));
    return x;
}

static bool is_within(struct symbol a, int64_t least, int64_t most)
{
    return symbol_is_constant(a) && !a.sum.constant.big && a.sum.constant.word >= least &&
           a.sum.constant.word <= most;
}

static struct linear_sum scaled(struct translation *t, struct value factor, struct linear_sum sum)
{
    return sum_add(t, sum_of_word(0), factor, sum);
}

/* radix^(a's measure + shift), for a constant or a logarithm, and a shift that is not negative. */
static struct linear_sum raised(struct translation *t, unsigned radix, struct symbol a,
                                int64_t shift)
{
    return scaled(t, linear_constant(t, OP_POWER, value_of_word(radix), value_of_word(shift)),
                  a.measure ? sum_of_variable(t, a.measured) : sum_of_word(1));
}

static bool is_logarithm(struct symbol a, unsigned radix)
{
    return symbol_is_constant(a) || (a.measure == MEASURE_LOGARITHM && a.radix == radix);
}

static const struct guard *at_most(struct translation *t, struct symbol a, struct symbol b)
{
    if (!a.measure && !b.measure)
        return guard_at_most(t, a.sum, b.sum);
    const struct symbol gap = {.sum = sum_subtract(t, b.sum, a.sum)};
    const int64_t room = gap.sum.constant.word;
    const unsigned radix = a.measure ? a.radix : b.radix;
    if (is_within(gap, -1000, 1000) && is_logarithm(a, radix) && is_logarithm(b, radix))
        return guard_at_most(t, raised(t, radix, a, room < 0 ? -room : 0),
                             raised(t, radix, b, room < 0 ? 0 : room));
    if (!is_within(gap, -MOST_COUNT, MOST_COUNT) || (a.measure && b.measure)) {
        t->wanted_radix = radix;
        linear_refuse(t, measure_refusal);
        return &guard_false;
    }
    const int64_t most = a.measure ? room : -room - 1;
    const struct digit_test few = {DIGITS_FEW_ONES, a.measure ? a.measured : b.measured,
                                   .number = (unsigned)most};
    const struct guard *is_few = most < 0 ? &guard_false : guard_digits(t, few);
    return a.measure ? is_few : guard_not(t, is_few);
}

const struct guard *symbol_compare(struct translation *t, enum rule_op op, struct symbol a,
                                   struct symbol b)
{
    switch (op) {
    case OP_AT_MOST:
        return at_most(t, a, b);
    case OP_AT_LEAST:
        return at_most(t, b, a);
    case OP_LESS:
        return guard_not(t, at_most(t, b, a));
    case OP_GREATER:
        return guard_not(t, at_most(t, a, b));
    case OP_UNEQUAL:
        return guard_not(t, symbol_compare(t, OP_EQUAL, a, b));
    default:
        return a.measure || b.measure ? guard_and(t, at_most(t, a, b), at_most(t, b, a))
                                      : guard_equal(t, a.sum, b.sum);
    }
}

/* The guard that the sum is negative, or that it is not. */
static const struct guard *has_sign(struct translation *t, struct linear_sum sum, bool is_negative)
{
    return is_negative ? guard_at_most(t, sum, sum_of_word(-1))
                       : guard_at_most(t, sum_of_word(0), sum);
}

/* ~sum if asked: it turns a negative number into a natural one, and back. */
static struct linear_sum flipped(struct translation *t, struct linear_sum sum, bool is_flipped)
{
    return is_flipped ? sum_subtract(t, sum_of_word(-1), sum) : sum;
}

/* A new variable is the quotient, or ~quotient where that is negative. */
static void divide_sum(struct translation *t, struct branches *out, const struct guard *guard,
                       enum rule_op op, struct linear_sum a, struct value divisor)
{
    const struct linear_sum q = sum_of_variable(t, linear_new_variable(t));
    const bool is_reversed = divisor.word < 0;
    const struct value sign = value_of_word(is_reversed ? -1 : 1);
    const struct linear_sum size = scaled(t, sign, (struct linear_sum){.constant = divisor});
    a = scaled(t, sign, a);
    for (int is_negative = 0; is_negative < 2; is_negative++) {
        if (has_sign(t, a, is_negative) == &guard_false)
            continue;
        const struct linear_sum quotient = flipped(t, q, is_negative);
        const struct linear_sum rest = sum_subtract(t, a, scaled(t, size.constant, quotient));
        const struct guard *fits =
            guard_and(t, has_sign(t, rest, false), has_sign(t, sum_subtract(t, rest, size), true));
        branches_add(t, out, guard_and(t, guard, fits),
                     (struct symbol){.sum = op == OP_DIVIDE ? quotient : scaled(t, sign, rest)});
    }
}

/* That a logarithm, without its constant, has this residue. */
static const struct guard *has_exponent(struct translation *t, struct symbol a, unsigned residue,
                                        unsigned modulus)
{
    struct symbol rest = a;
    rest.measured = linear_new_variable(t);
    return guard_and(t, guard_power(t, rest.measured, a.radix, modulus),
                     guard_equal(t, raised(t, a.radix, rest, residue), raised(t, a.radix, a, 0)));
}

/* A branch for each residue. */
static void reduce_measure(struct translation *t, struct branches *out, const struct guard *guard,
                           struct symbol a, unsigned modulus)
{
    for (unsigned residue = 0; residue < modulus; residue++) {
        const struct guard *holds =
            a.measure == MEASURE_ONES
                ? guard_digits(t, (struct digit_test){DIGITS_ONES_MODULO, a.measured,
                                                      .number = residue, modulus})
                : has_exponent(t, a, residue, modulus);
        const struct value total =
            linear_constant(t, OP_ADD, a.sum.constant, value_of_word(residue));
        branches_add(
            t, out, guard_and(t, guard, holds),
            symbol_of_word(linear_constant(t, OP_MODULO, total, value_of_word(modulus)).word));
    }
}

static bool divide_symbol(struct translation *t, struct branches *out, const struct guard *guard,
                          enum rule_op op, struct symbol a, struct symbol b)
{
    if (!symbol_is_constant(b) || b.sum.constant.word == 0)
        return false;
    if (a.measure && op == OP_MODULO && is_within(b, 1, MOST_COUNT))
        reduce_measure(t, out, guard, a, (unsigned)b.sum.constant.word);
    else
        divide_sum(t, out, guard, op, symbol_sum(t, a), b.sum.constant);
    return true;
}

/* Negative operands and results are flipped, and the truth table with them. */
static void combine_bits(struct translation *t, struct branches *out, const struct guard *guard,
                         unsigned table, struct linear_sum a, struct linear_sum b)
{
    linear_need_base(t, 2);
    for (unsigned signs = 0; signs < 4; signs++) {
        const struct guard *holds =
            guard_and(t, guard, guard_and(t, has_sign(t, a, signs & 1), has_sign(t, b, signs & 2)));
        if (holds == &guard_false)
            continue;
        const unsigned is_negative = table >> signs & 1;
        struct digit_test bits = {.kind = DIGITS_BITWISE};
        for (unsigned i = 0; i < 4; i++)
            bits.number |= ((table >> (i ^ signs) & 1) ^ is_negative) << i;
        bits.x = linear_variable_for(t, flipped(t, a, signs & 1), &holds);
        bits.y = linear_variable_for(t, flipped(t, b, signs & 2), &holds);
        bits.z = linear_new_variable(t);
        branches_add(t, out, guard_and(t, holds, guard_digits(t, bits)),
                     (struct symbol){.sum = flipped(t, sum_of_variable(t, bits.z), is_negative)});
    }
}

/* popcount, or bit_length: the logarithm of the least power of 2 above the magnitude. */
static void count_bits(struct translation *t, struct branches *out, const struct guard *guard,
                       enum rule_op op, struct linear_sum a)
{
    linear_need_base(t, 2);
    for (int is_negative = 0; is_negative < 2; is_negative++) {
        const struct linear_sum size = scaled(t, value_of_word(is_negative ? -1 : 1), a);
        const struct guard *holds = guard_and(t, guard, has_sign(t, a, is_negative));
        if (op == OP_POPCOUNT) {
            const size_t x = linear_variable_for(t, size, &holds);
            branches_add(t, out, holds, (struct symbol){.measure = MEASURE_ONES, .measured = x});
            continue;
        }
        const size_t x = linear_new_variable(t);
        const struct linear_sum power = sum_of_variable(t, x);
        const struct guard *is_next =
            guard_and(t, has_sign(t, sum_subtract(t, size, power), true),
                      guard_at_most(t, power, sum_add(t, sum_of_word(1), value_of_word(2), size)));
        is_next = guard_and(t, is_next, guard_power(t, x, 2, 1));
        branches_add(t, out, guard_and(t, holds, is_next),
                     (struct symbol){.measure = MEASURE_LOGARITHM, .measured = x, .radix = 2});
    }
}

/*
 * factor * base^exponent, which is linear if the exponent is a logarithm to that base. If it is
 * not, the enclosing loop is asked to try again with a counter that runs through powers.
 */
static bool add_power(struct translation *t, struct branches *out, const struct guard *guard,
                      struct symbol factor, struct symbol base, struct symbol exponent)
{
    if (!symbol_is_constant(factor) || !is_within(base, 2, MOST_RADIX))
        return false;
    const unsigned radix = (unsigned)base.sum.constant.word;
    if (!is_logarithm(exponent, radix) ||
        !is_within((struct symbol){.sum = exponent.sum}, -30, 30)) {
        t->wanted_radix = radix;
        return false;
    }
    const int64_t shift = exponent.sum.constant.word;
    struct linear_sum power = raised(t, radix, exponent, shift < 0 ? 0 : shift);
    if (shift < 0) {
        linear_add_hazard(t, guard_and(t, guard, at_most(t, exponent, symbol_of_word(-1))));
        const struct symbol lower = {.measure = MEASURE_LOGARITHM,
                                     .measured = linear_new_variable(t)};
        guard = guard_and(t, guard, guard_equal(t, raised(t, radix, lower, -shift), power));
        power = raised(t, radix, lower, 0);
    }
    branches_add(t, out, guard, (struct symbol){.sum = scaled(t, factor.sum.constant, power)});
    return true;
}

static bool shift_symbol(struct translation *t, struct branches *out, const struct guard *guard,
                         enum rule_op op, struct symbol a, struct symbol b)
{
    if (!is_within(b, 0, 1000))
        return op == OP_SHIFT_LEFT && !symbol_is_constant(b) &&
               add_power(t, out, guard, a, symbol_of_word(2), b);
    const struct symbol power = {.sum = raised(t, 2, b, b.sum.constant.word)};
    return linear_operate(t, out, guard, op == OP_SHIFT_LEFT ? OP_MULTIPLY : OP_DIVIDE, a, power);
}

/* a + factor * b. A measure may have a constant added to it. */
static struct symbol add_symbols(struct translation *t, struct symbol a, struct value factor,
                                 struct symbol b)
{
    if (b.measure && symbol_is_constant(a) && !factor.big && factor.word == 1)
        return add_symbols(t, b, factor, a);
    a.sum = sum_add(t, symbol_is_constant(b) ? a.sum : symbol_sum(t, a), factor, symbol_sum(t, b));
    return a;
}

bool linear_operate(struct translation *t, struct branches *out, const struct guard *guard,
                    enum rule_op op, struct symbol a, struct symbol b)
{
    const struct symbol zero = symbol_of_word(0);
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
        branches_add(t, out, guard, add_symbols(t, a, value_of_word(op == OP_ADD ? 1 : -1), b));
        return true;
    case OP_MULTIPLY:
        if (!symbol_is_constant(a))
            return symbol_is_constant(b) && linear_operate(t, out, guard, op, b, a);
        branches_add(t, out, guard, add_symbols(t, zero, a.sum.constant, b));
        return true;
    case OP_DIVIDE:
    case OP_MODULO:
        return divide_symbol(t, out, guard, op, a, b);
    case OP_POWER:
        return add_power(t, out, guard, symbol_of_word(1), a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift_symbol(t, out, guard, op, a, b);
    case OP_AND:
        combine_bits(t, out, guard, 0x8, symbol_sum(t, a), symbol_sum(t, b));
        return true;
    case OP_OR:
    case OP_XOR:
        combine_bits(t, out, guard, op == OP_OR ? 0xe : 0x6, symbol_sum(t, a), symbol_sum(t, b));
        return true;
    case OP_ABS:
        return linear_operate(t, out, guard, OP_MAX, a, add_symbols(t, zero, value_of_word(-1), a));
    case OP_MIN:
    case OP_MAX: {
        const struct guard *is_ordered = at_most(t, a, b);
        branches_add(t, out, guard_and(t, guard, is_ordered), op == OP_MIN ? a : b);
        branches_add(t, out, guard_and(t, guard, guard_not(t, is_ordered)), op == OP_MIN ? b : a);
        return true;
    }
    case OP_POPCOUNT:
    case OP_BIT_LENGTH:
        count_bits(t, out, guard, op, symbol_sum(t, a));
        return true;
    default:
        return false;
    }
}
